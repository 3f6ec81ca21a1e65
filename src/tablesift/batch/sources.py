"""From what the user names to the list of documents."""

import glob
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablesift.core.errors import Status, UnreadableError, UsageError
from tablesift.core.mark import is_our_output, written_into
from tablesift.core.names import archive_of, real_path
from tablesift.language.text import is_url
from tablesift.readers import DOCUMENT_SUFFIXES

StrPath = str | os.PathLike[str]
Sources = StrPath | Iterable["StrPath | Source"]

ARCHIVE_SUFFIX = ".zip"
SOURCE_SUFFIXES = DOCUMENT_SUFFIXES | {ARCHIVE_SUFFIX}
_OF_THE_SYSTEM = {"$recycle.bin", "recycler", "system volume information", "thumbs.db", "desktop.ini", "__macosx"}
_HIDDEN_BY_WINDOWS = stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_SYSTEM


class Source(Struct, frozen=True):
    file: str
    """The name in records: the path as the user reached it, or the URL."""
    path: Path
    """Absolute. It may lead through an archive. For a document in an index, the index; unused for a URL."""
    size: int = 0
    modified: int = 0
    """In nanoseconds; for a member of an archive, the archive's."""
    kind: Literal["file", "url", "index"] = "file"
    member: tuple[Path, int] | None = None
    """Its archive, and its number there."""
    refusal: tuple[Status, str] | None = None
    """Why it cannot be read, where the search has shown that."""

    @property
    def on_disk(self) -> Path:
        return self.member[0] if self.member else self.path

    @contextmanager
    def as_file(self, password: str | None) -> Iterator[Path]:
        """A path at which it can be read for as long as the block lasts. Raises `UnreadableError`."""
        if self.refusal:
            raise UnreadableError(*self.refusal)
        if not self.member:
            yield self.path
            return
        from tablesift.batch.archives import unpacked

        with unpacked(*self.member, self.path.suffix, password) as copy:
            yield copy


def find_sources(sources: Sources, leave_out: Iterable[StrPath] = (), others: list[str] | None = None) -> list[Source]:
    """Each document once, in the order given; those of a folder or an archive in the order of their paths.

    `leave_out` holds the files and folders that a search of a folder must pass over. The names of the files that it
    passes over for their type are added to `others`.
    """
    search = _Search(set(map(real_path, leave_out)))
    found: dict[tuple[Path, str], Source] = {}
    for given in [sources] if isinstance(sources, str | os.PathLike) else sources:
        for source in [given] if isinstance(given, Source) else search.expand(os.fspath(given)):
            # Links to one file are documents of their own, since each has its name.
            name = os.path.normcase(os.path.abspath(source.file)) if source.kind == "file" else source.file  # noqa: PTH100
            found.setdefault((source.path, name), source)
    if others is not None:
        read = {source.on_disk for source in found.values()} | {source.path for source in found.values()}
        others += [other.file for path, other in search.others.items() if path not in read]
    return list(found.values())


def nothing_to_read(others: list[str]) -> UsageError:
    only = f", only {len(others):,} of other types, such as {others[0]}" if others else ""
    return UsageError(f"found no PDF, Word, Excel, CSV or HTML documents there{only}")


def release(sources: Iterable[Source]) -> None:
    """Closes what reading them in this process has left open."""
    if any(source.member for source in sources):
        from tablesift.batch.archives import close_archive

        close_archive()


class _Search:
    def __init__(self, unwanted: set[Path]) -> None:
        self._unwanted = unwanted
        self.others: dict[Path, Source] = {}

    def expand(self, name: str) -> Iterator[Source]:
        path = Path(name).expanduser() if name.startswith(("~/", "~\\")) else Path(name)
        if is_url(name):
            yield Source(name, Path(), kind="url")
        elif name and path.is_dir():
            yield from self._in_folder(path, real_path(path), frozenset())
        elif name and path.exists():
            yield from self._in_named_file(_file(path, real_path(path)))
        # The shells of Windows leave wildcards to the program.
        elif matches := _matches(path) if "*" in name or "?" in name else []:
            for match in matches:
                if not (_is_hidden(match.name) or real_path(match) in self._unwanted or is_our_output(match)):
                    yield from self.expand(str(match))
        elif (archive := archive_of(path)) and (
            members := list(self._in_archive(_file(archive, real_path(archive)), path.relative_to(archive)))
        ):
            yield from members
        else:
            raise UsageError(f"there is no file or folder “{name}”")

    def _in_named_file(self, source: Source) -> Iterable[Source]:
        if Path(source.file).suffix.lower() == ARCHIVE_SUFFIX:
            empty = replace(source, refusal=(Status.UNSUPPORTED, "an archive that holds no documents"))
            return list(self._in_archive(source)) or [empty]
        if not _is_index(source.path):
            return [source]
        from tablesift.storage.documents import stored_files

        files = stored_files(source.path, self._unwanted)
        return [Source(file, source.path, 0, source.modified, "index") for file in files]

    def _in_folder(self, folder: Path, real: Path, above: frozenset[Path]) -> Iterator[Source]:
        # A link back to a folder above must not lead round in circles.
        above |= {real}
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            yield _file(folder, real)  # Reading it will fail, and give it a status.
            return
        ours = written_into(folder)
        for entry in entries:
            path, is_folder = folder / entry.name, os.path.isdir(entry)  # noqa: PTH112
            # A folder may be a junction of Windows, which does not count as a link.
            target = real_path(path) if is_folder or entry.is_symlink() else real / entry.name
            if _is_hidden(entry.name) or _belongs_to_windows(entry) or entry.name in ours:
                continue
            if target in self._unwanted or target in above:
                continue
            if is_folder:
                yield from self._in_folder(path, target, above)
            elif not is_our_output(path):
                yield from self._in_found_file(_file(path, target), path.suffix.lower())

    def _in_found_file(self, source: Source, suffix: str) -> list[Source]:
        if suffix in DOCUMENT_SUFFIXES:
            return [source]
        if suffix == ARCHIVE_SUFFIX and (members := list(self._in_archive(source))):
            return members
        self.others.setdefault(source.path, source)
        return []

    def _in_archive(self, archive: Source, under: Path = Path()) -> Iterator[Source]:
        from tablesift.batch.archives import list_members

        try:
            members = list_members(archive.path)
        except UnreadableError as error:
            yield replace(archive, refusal=(error.status, error.reason))
            return
        if members is None:
            yield archive
        for name, entry, size in members or ():
            inner = Path(name)
            if any(map(_is_hidden, inner.parts)) or not inner.is_relative_to(under):
                continue
            file, suffix = str(Path(archive.file, inner)), inner.suffix.lower()
            source = Source(file, archive.path / inner, size, archive.modified, member=(archive.path, entry))
            if suffix == ARCHIVE_SUFFIX:
                yield replace(source, refusal=(Status.UNSUPPORTED, "an archive inside an archive: unpack it"))
            elif suffix in DOCUMENT_SUFFIXES or inner == under:
                yield source
            else:
                self.others.setdefault(source.path, source)


def _matches(pattern: Path) -> list[Path]:
    """Brackets are part of a name, as in `年报[2024]`; only if that finds nothing are they a pattern."""
    base = next((parent for parent in pattern.parents if os.path.isdir(parent)), Path())  # noqa: PTH112
    rest = str(pattern.relative_to(base)) if pattern.is_relative_to(base) else str(pattern)
    found = glob.glob(rest.replace("[", "[[]"), root_dir=base) or glob.glob(rest, root_dir=base)  # noqa: PTH207
    return [base / name for name in sorted(found)]


def _is_index(path: Path) -> bool:
    if path.suffix.lower() in DOCUMENT_SUFFIXES:
        return False
    from tablesift.storage.database import is_database

    return is_database(path)


def _is_hidden(name: str) -> bool:
    """Also Office's lock files, the resource forks of macOS and the recycle bin."""
    return name.startswith((".", "~$")) or name.lower() in _OF_THE_SYSTEM


def _belongs_to_windows(entry: os.DirEntry[str]) -> bool:
    attributes = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) if os.name == "nt" else 0
    return attributes & _HIDDEN_BY_WINDOWS == _HIDDEN_BY_WINDOWS


def _file(path: Path, real: Path) -> Source:
    # A name that is no valid Unicode could not be written to any output.
    name = str(path).encode(errors="backslashreplace").decode()
    try:
        status = real.stat()
    except OSError:
        return Source(name, real)
    return Source(name, real, status.st_size, status.st_mtime_ns)
