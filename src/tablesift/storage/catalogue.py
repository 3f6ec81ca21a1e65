"""The documents that an index holds, with where each came from."""

import os
import sqlite3
from pathlib import Path

from msgspec import Struct, json

from tablesift.core.errors import Status, UsageError
from tablesift.core.names import archive_of
from tablesift.core.outcome import Outcome


class Place(Struct, frozen=True):
    """Paths are absolute and in bytes, since a file's name need not be valid Unicode. A URL is its own path."""

    file: str
    position: int
    path: bytes
    """With links followed: what tells one document from another."""
    reached: bytes
    """As a source led to it."""
    folder: bytes
    """The folder that was named, or its own."""
    mount: bytes


class Version(Struct, frozen=True):
    """All that a document's tables depend on."""

    size: int
    modified: int
    encoding: str | None
    extractor: str


class StoredDocument(Struct, frozen=True):
    outcome: Outcome
    place: Place
    version: Version

    @property
    def file(self) -> str:
        return self.outcome.file

    @property
    def path(self) -> Path | None:
        """Where the document was when it was read; None for a URL."""
        return Path(os.fsdecode(self.place.path)) if self.place.folder else None

    @property
    def outdated(self) -> bool:
        """Whether another extractor read it, so that the next update reads it again."""
        from tablesift.storage.fingerprint import fingerprint

        return not self.version.extractor.startswith(fingerprint())

    @property
    def changed(self) -> bool:
        """Whether its file is there, and is no longer as it was read."""
        if self.path is None:
            return False
        try:
            if archive := archive_of(self.path):
                return archive.stat().st_mtime_ns != self.version.modified
            stat = self.path.stat()
        except OSError:
            return False
        return (stat.st_size, stat.st_mtime_ns) != (self.version.size, self.version.modified)

    @property
    def is_there(self) -> bool:
        return self.path is not None and (archive_of(self.path) or self.path).exists()


def list_documents(db: sqlite3.Connection, where: str = "1", *values: object) -> list[StoredDocument]:
    rows = db.execute(
        "SELECT file, position, path, reached, folder, mount, size, modified, encoding, extractor,"
        f" status, reason, unreadable_pages, n_tables FROM documents WHERE {where} ORDER BY position, id",
        values,
    )
    return [StoredDocument(_outcome(row[0], *row[10:]), Place(*row[:6]), Version(*row[6:10])) for row in rows]


def find_document(db: sqlite3.Connection, name: str) -> StoredDocument | None:
    """By its name in the index, by any path to it or, where no such file exists, by the end of its name."""
    real = os.fsencode(os.path.realpath(name))
    if found := list_documents(db, "file = ?", storable(name)) or list_documents(db, "path = ?", real):
        return found[0]
    if os.path.exists(name):  # noqa: PTH110
        return None
    end = "/" + storable(name).replace("\\", "/")
    found = list_documents(db, r"substr('/' || replace(file, '\', '/'), ?) = ?", -len(end), end)
    if len(found) > 1:
        raise UsageError(f"“{name}” may be {found[0].file} or {found[1].file}; give more of its path")
    return found[0] if found else None


def storable(name: str) -> str:
    return name.encode(errors="backslashreplace").decode()


def _outcome(file: str, status: str, reason: str, unreadable_pages: str, tables: int) -> Outcome:
    return Outcome(
        file=file,
        status=Status.NO_MATCH if status == Status.OK and not tables else Status(status),
        reason=reason,
        unreadable_pages=tuple(json.decode(unreadable_pages)),
        tables=tables,
    )
