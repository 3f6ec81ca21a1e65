"""What the sources of an index hold now, and which of its documents are deleted rather than out of reach."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tablesift.batch.sources import Source, find_sources
from tablesift.index.catalogue import Place, StoredDocument, storable
from tablesift.model import UsageError


class Root(Struct, frozen=True):
    """A source as it was named, which every later update looks at again."""

    name: str
    base: Path
    """The working folder at the time."""
    encoding: str | None = None

    @property
    def is_url(self) -> bool:
        return self.name.lower().startswith(("http://", "https://"))

    @property
    def path(self) -> Path:
        return self.base / os.path.expanduser(self.name)  # noqa: PTH111

    @property
    def key(self) -> bytes:
        return os.fsencode(self.name if self.is_url else os.path.realpath(self.path))


class Found(Struct, frozen=True):
    source: Source
    place: Place
    root: Root


def load_roots(db: sqlite3.Connection) -> list[Root]:
    rows = db.execute("SELECT name, base, encoding FROM sources ORDER BY position")
    return [Root(os.fsdecode(name), Path(os.fsdecode(base)), encoding) for name, base, encoding in rows]


def save_roots(db: sqlite3.Connection, roots: Iterable[Root]) -> None:
    db.execute("DELETE FROM sources")
    rows = [(os.fsencode(root.name), os.fsencode(root.base), root.encoding) for root in roots]
    db.executemany("INSERT INTO sources (name, base, encoding) VALUES (?, ?, ?)", rows)


def merge_roots(known: list[Root], named: list[Root]) -> list[Root]:
    """Those named now keep their order, and stand where the first of them stood."""
    now = {root.key: root for root in named}
    keys = [root.key for root in known]
    first = next((at for at, key in enumerate(keys) if key in now), len(known))
    later = [root for root, key in zip(known[first:], keys[first:], strict=True) if key not in now]
    return [*known[:first], *now.values(), *later]


class Survey:
    def __init__(self, roots: list[Root], stored: list[StoredDocument]) -> None:
        self.found: dict[bytes, Found] = {}
        """By path, in source order."""
        self.missing: list[Root] = []
        self._fruitful: set[Root] = set()
        self._listing = cache(_listing)
        self._mount: Callable[[Path], Path] = cache(lambda at: at if _is_mount(at) else self._mount(at.parent))
        for root in roots:
            self._search(root)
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

    def _search(self, root: Root) -> None:
        try:
            sources = find_sources(root.name if root.is_url else root.path)
        except (UsageError, OSError):
            if os.path.isfile(root.path):  # noqa: PTH113
                raise
            self.missing.append(root)
            return
        is_folder = os.path.isdir(root.path)  # noqa: PTH112
        for source in sources:
            if source.kind == "index":
                raise UsageError(f"{root.name} is an index; give the documents themselves")
            if source.kind == "url":
                place = Place(source.file, len(self.found), root.key, root.key, b"", b"")
            else:
                reached = Path(source.file)
                is_relative = not Path(root.name).expanduser().is_absolute()
                file = source.file.removeprefix(storable(f"{root.base}{os.sep}")) if is_relative else source.file
                paths = (
                    source.path,
                    reached,
                    root.path if is_folder else reached.parent,
                    self._mount(source.path.parent),
                )
                place = Place(file, len(self.found), *map(os.fsencode, paths))
            self._fruitful.add(root)
            self.found.setdefault(place.path, Found(source, place, root))

    def _is_deleted(self, document: StoredDocument) -> bool:
        """Only a folder that can be listed shows that something in it is gone."""
        place = document.place
        reached, folder, mount = (Path(os.fsdecode(path)) for path in (place.reached, place.folder, place.mount))
        # Where a drive is not mounted, an empty folder stands in its place.
        if not place.folder or not self._listing(folder) or not _is_mount(mount):
            return False
        for name in reached.relative_to(folder).parts:
            if (names := self._listing(folder)) is None:
                return False
            if name not in names:
                return True
            folder /= name
        # A folder that could not be listed was recorded as a file that could not be read.
        return self._listing(folder) is not None

    def _name_apart(self, stored: list[StoredDocument]) -> None:
        """Sources named from different working folders may give two documents one name; the first keeps it."""
        owners = {one.file: one.place.path for one in stored if one.place.path not in self._deleted}
        for path, found in self.found.items():
            if owners.setdefault(found.place.file, path) != path:
                self.found[path] = replace(found, place=replace(found.place, file=storable(os.fsdecode(path))))


def _listing(folder: Path) -> frozenset[str] | None:
    try:
        return frozenset(map(storable, os.listdir(folder)))  # noqa: PTH208
    except OSError:
        return None


def _is_mount(folder: Path) -> bool:
    return folder == folder.parent or os.path.ismount(folder)
