"""The sources that an index remembers."""

import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from tablesift.batch import Source, Sources, StrPath
from tablesift.core.errors import UsageError
from tablesift.core.names import archive_of
from tablesift.language.text import is_url
from tablesift.storage.catalogue import StoredDocument


class Root(Struct, frozen=True):
    """A source as it was named, which every later update looks at again."""

    name: str
    base: Path
    """The working folder at the time."""
    home: Path
    """The folder of the index at the time."""
    encoding: str | None = None

    @property
    def is_url(self) -> bool:
        return is_url(self.name)

    @property
    def path(self) -> Path:
        return self.base / os.path.expanduser(self.name)  # noqa: PTH111

    @property
    def key(self) -> bytes:
        return os.fsencode(self.name if self.is_url else os.path.realpath(self.path))


def name_roots(sources: Sources, home: Path, encoding: str | None = None) -> list[Root]:
    """The documents of a `Source` whose name is relative are named from the folder that its path then starts in."""
    names: Iterable[StrPath | Source] = [sources] if isinstance(sources, str | os.PathLike) else sources
    roots = [Root(*_name_and_base(name), home, encoding) for name in names]
    if not all(root.name for root in roots):
        raise UsageError("a source's name is empty")
    return roots


def _name_and_base(source: StrPath | Source) -> tuple[str, Path]:
    if isinstance(source, Source):
        return source.file, (source.path, *source.path.parents)[len(Path(source.file).parts)]
    return os.fspath(source), Path.cwd()


def load_roots(db: sqlite3.Connection) -> list[Root]:
    rows = db.execute("SELECT name, base, home, encoding FROM sources ORDER BY position")
    return [
        Root(os.fsdecode(name), Path(os.fsdecode(base)), Path(os.fsdecode(home)), encoding)
        for name, base, home, encoding in rows
    ]


def save_roots(db: sqlite3.Connection, roots: Iterable[Root]) -> None:
    db.execute("DELETE FROM sources")
    rows = [(os.fsencode(root.name), os.fsencode(root.base), os.fsencode(root.home), root.encoding) for root in roots]
    db.executemany("INSERT INTO sources (name, base, home, encoding) VALUES (?, ?, ?, ?)", rows)


def merge_roots(known: list[Root], named: list[Root]) -> list[Root]:
    """Those named now keep their order, and stand where the first of them stood."""
    now = {root.key: root for root in named}
    keys = [root.key for root in known]
    first = next((at for at, key in enumerate(keys) if key in now), len(known))
    later = [root for root, key in zip(known[first:], keys[first:], strict=True) if key not in now]
    return [*known[:first], *now.values(), *later]


def forget_roots(forget: list[Root], known: list[Root], stored: list[StoredDocument]) -> tuple[list[Root], set[bytes]]:
    """The sources that stay, and the paths of the documents that go unless one of those still leads to them."""
    unwanted: set[bytes] = set()
    for root in forget:
        staying = [other for other in known if not Path(os.fsdecode(other.key)).is_relative_to(os.fsdecode(root.key))]
        paths = paths_from([root], stored)
        if len(staying) == len(known) and (not paths or os.path.exists(root.path)):  # noqa: PTH110
            names = ", ".join(other.name for other in known[:10])
            raise UsageError(f"cannot forget “{root.name}”, which is no source of the index; its sources are {names}")
        known, unwanted = staying, unwanted | paths
    return known, unwanted


def paths_from(roots: list[Root], stored: list[StoredDocument]) -> set[bytes]:
    keys = {root.key for root in roots}
    if not keys:
        return set()
    return {
        document.place.path
        for document in stored
        for path in (document.place.path, os.path.realpath(document.place.folder or document.place.path))
        if path in keys or not keys.isdisjoint(map(os.fsencode, Path(os.fsdecode(path)).parents))
    }


def follow(root: Root, home: Path, stored: list[StoredDocument]) -> Root:
    """The source where it is now, if most of its documents were moved or copied together with the index."""
    if home == root.home or root.is_url:
        return root

    def moved(path: Path) -> Path:
        return Path(os.path.normpath(home / os.path.relpath(path, root.home)))

    # As paths, not as bytes: the index may have been made on a system with another separator.
    places = [(Path(os.fsdecode(one.place.folder)), Path(os.fsdecode(one.place.reached))) for one in stored]
    own = [reached for folder, reached in places if folder == root.path or reached.is_relative_to(root.path)]
    try:
        if 2 * sum(bool(moved(reached).is_file() or archive_of(moved(reached))) for reached in own) <= len(own):
            return root
        now = Root(root.name, moved(root.base), home, root.encoding)
        if now.key != os.fsencode(os.path.realpath(moved(root.path))):
            now = Root(str(moved(root.path)), home, home, root.encoding)
    except (OSError, ValueError):  # Such as a source on another drive than the index.
        return root
    return root if now.key == root.key else now
