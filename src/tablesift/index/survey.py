"""What the sources of an index hold now, and which of its documents are deleted rather than out of reach."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tablesift.batch.sources import ARCHIVE_SUFFIX, Source, find_sources
from tablesift.core.errors import UnreadableError, UsageError
from tablesift.core.mark import is_our_output
from tablesift.core.names import archive_of
from tablesift.index.roots import Root
from tablesift.storage.catalogue import Place, StoredDocument, storable


class Found(Struct, frozen=True):
    source: Source
    place: Place
    root: Root


class Survey:
    def __init__(self, index: Path, roots: list[Root], stored: list[StoredDocument]) -> None:
        self.found: dict[bytes, Found] = {}
        """By path, in source order."""
        self.missing: set[Root] = set()
        self.others: list[str] = []
        """The files of other types."""
        self._fruitful: set[Root] = set()
        self._listing = cache(_listing)
        self._is_sound_archive = cache(_is_sound_archive)
        self._mount: Callable[[Path], Path] = cache(lambda at: at if _is_mount(at) else self._mount(at.parent))
        for root in roots:
            self._search(root, index)
        reached = {found.place.reached for found in self.found.values()}
        absent = [document for document in stored if document.place.path not in self.found]
        self.deleted = [one for one in absent if one.place.reached in reached or self._is_deleted(one)]
        self._deleted = {document.place.path for document in self.deleted}
        self.unreachable = [document for document in absent if document.place.path not in self._deleted]
        self._kept_from = {document.place.folder for document in self.unreachable}
        self._name_apart(stored)

    def is_out_of_reach(self, root: Root) -> bool:
        """Whether it shows nothing now, while the index keeps documents from it."""
        if root in self._fruitful:
            return False
        return os.fsencode(root.path) in self._kept_from or (root in self.missing and root.key not in self._deleted)

    def _search(self, root: Root, index: Path) -> None:
        others: list[str] = []
        try:
            sources = find_sources(root.name if root.is_url else root.path, [index], others)
        except (UsageError, OSError):
            if os.path.isfile(root.path):  # noqa: PTH113
                raise
            self.missing.add(root)
            return
        self.others += [_as_named(file, root) for file in others]
        is_folder = os.path.isdir(root.path)  # noqa: PTH112
        for source in sources:
            if source.kind == "index":
                raise UsageError(f"{root.name} is an index; give the documents themselves")
            place = self._place(source, root, is_folder)
            self._fruitful.add(root)
            first = self.found.setdefault(place.path, Found(source, place, root))
            if root.encoding:  # It may be stated for one file of a folder that is a source too.
                self.found[place.path] = replace(first, root=root)

    def _place(self, source: Source, root: Root, is_folder: bool) -> Place:
        if source.kind == "url":
            return Place(source.file, len(self.found), root.key, root.key, b"", b"")
        reached, file = Path(source.file), _as_named(source.file, root)
        folder = root.path if is_folder else (archive_of(reached) or reached).parent
        paths = (source.path, reached, folder, self._mount(source.on_disk.parent))
        return Place(file, len(self.found), *map(os.fsencode, paths))

    def _is_deleted(self, document: StoredDocument) -> bool:
        """Only a folder that can be listed shows that something in it is gone."""
        place = document.place
        reached, folder, mount = (Path(os.fsdecode(path)) for path in (place.reached, place.folder, place.mount))
        # Where a drive is not mounted, an empty folder stands in its place.
        if not place.folder or not self._listing(folder) or not _is_mount(mount):
            return False
        for name in reached.relative_to(storable(str(folder))).parts:
            if (names := self._listing(folder)) is None:
                return self._is_sound_archive(folder)
            if name not in names:
                return True
            folder /= names[name]
        # It is there, but no document: an output took its place, or it stood for a folder or an archive that
        # could not be listed.
        return self._listing(folder) is not None or self._is_sound_archive(folder) or is_our_output(folder)

    def _name_apart(self, stored: list[StoredDocument]) -> None:
        """Sources named from different working folders may give two documents one name; the first keeps it."""
        owners = {one.file: one.place.path for one in stored if one.place.path not in self._deleted}
        for path, found in self.found.items():
            if owners.setdefault(found.place.file, path) != path:
                self.found[path] = replace(found, place=replace(found.place, file=storable(os.fsdecode(path))))


def _as_named(file: str, root: Root) -> str:
    """Relative, if its source was given so."""
    if Path(os.path.expanduser(root.name)).is_absolute():  # noqa: PTH111
        return file
    return file.removeprefix(storable(str(root.base).rstrip(os.sep) + os.sep))


def _listing(folder: Path) -> dict[str, str] | None:
    try:
        return {storable(name): name for name in os.listdir(folder)}  # noqa: PTH208
    except OSError:
        return None


def _is_sound_archive(path: Path) -> bool:
    from tablesift.batch.archives import list_members

    try:
        return path.suffix.lower() == ARCHIVE_SUFFIX and list_members(path) is not None
    except UnreadableError:
        return False


def _is_mount(folder: Path) -> bool:
    return folder == folder.parent or os.path.ismount(folder)
