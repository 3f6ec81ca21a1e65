"""From what the user names to the list of documents."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tablesift.core.errors import UsageError
from tablesift.core.mark import is_our_output, written_into
from tablesift.language.text import is_url
from tablesift.readers import DOCUMENT_SUFFIXES

StrPath = str | os.PathLike[str]
Sources = StrPath | Iterable[StrPath]


class Source(Struct, frozen=True):
    file: str
    """The name in records: the path as the user reached it, or the URL."""
    path: Path
    """Absolute. For a document in an index, the index; unused for a URL."""
    size: int = 0
    modified: int = 0
    """In nanoseconds."""
    kind: Literal["file", "url", "index"] = "file"


def find_sources(sources: Sources, leave_out: Iterable[StrPath] = ()) -> list[Source]:
    """Each document once, in the order given; a folder's in the order of their paths.

    `leave_out` holds the files and folders that a search of a folder must pass over.
    """
    names = [os.fspath(source) for source in ([sources] if isinstance(sources, str | os.PathLike) else sources)]
    unwanted = {Path(path).resolve() for path in leave_out}
    found: dict[tuple[Path, str], Source] = {}
    for given in names:
        for source in _expand(given, unwanted):
            # Links to one file are documents of their own, since each has its name.
            name = os.path.normcase(os.path.abspath(source.file)) if source.kind == "file" else source.file  # noqa: PTH100
            found.setdefault((source.path, name), source)
    return list(found.values())


def _expand(name: str, unwanted: set[Path]) -> Iterator[Source]:
    path = Path(name).expanduser() if name.startswith(("~/", "~\\")) else Path(name)
    if is_url(name):
        yield Source(name, Path(), kind="url")
    elif name and path.is_dir():
        yield from _search(path, path.resolve(), unwanted)
    elif name and path.exists():
        yield from _documents_in(_file(path, path.resolve()), unwanted)
    # The shells of Windows leave wildcards to the program.
    elif matches := sorted(glob.glob(str(path))) if "*" in name or "?" in name else []:  # noqa: PTH207
        for match in map(Path, matches):
            if not (_is_hidden(match.name) or match.resolve() in unwanted or is_our_output(match)):
                yield from _expand(str(match), unwanted)
    else:
        raise UsageError(f"there is no file or folder “{name}”")


def _documents_in(source: Source, unwanted: set[Path]) -> Iterator[Source]:
    if not _is_index(source.path):
        yield source
        return
    from tablesift.storage.documents import stored_files

    for file in stored_files(source.path, unwanted):
        yield Source(file, source.path, 0, source.modified, "index")


def _is_index(path: Path) -> bool:
    if path.suffix.lower() in DOCUMENT_SUFFIXES:
        return False
    from tablesift.storage.database import is_database

    return is_database(path)


def _search(folder: Path, real: Path, unwanted: set[Path]) -> Iterator[Source]:
    # A link back to a folder above must not lead round in circles.
    unwanted = unwanted | {real}
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield _file(folder, real)  # Reading it will fail, and give it a status.
        return
    ours = written_into(folder)
    for entry in entries:
        path = folder / entry.name
        target = Path(os.path.realpath(path)) if entry.is_symlink() else real / entry.name
        if _is_hidden(entry.name) or entry.name in ours or target in unwanted:
            continue
        if os.path.isdir(entry):  # noqa: PTH112
            yield from _search(path, target, unwanted)
        elif path.suffix.lower() in DOCUMENT_SUFFIXES and not is_our_output(path):
            yield _file(path, target)


def _is_hidden(name: str) -> bool:
    """Also Office's lock files and the resource forks of macOS."""
    return name.startswith((".", "~$"))


def _file(path: Path, real: Path) -> Source:
    # A name that is no valid Unicode could not be written to any output.
    name = str(path).encode(errors="backslashreplace").decode()
    try:
        stat = real.stat()
    except OSError:
        return Source(name, real)
    return Source(name, real, stat.st_size, stat.st_mtime_ns)
