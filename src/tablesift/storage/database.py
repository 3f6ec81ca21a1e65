"""The index file: its tables, its version, and how it is opened. docs/search.md describes the format."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError, json

from tablesift.core.errors import UsageError
from tablesift.storage.privacy import create_privately

APPLICATION_ID = int.from_bytes(b"TSFT")
FORMAT_VERSION = 1
_SECONDS_TO_WAIT = 30

_SCHEMA = (
    """CREATE TABLE sources (
        position INTEGER PRIMARY KEY, name BLOB NOT NULL, base BLOB NOT NULL, home BLOB NOT NULL, encoding TEXT)""",
    """CREATE TABLE documents (
        id INTEGER PRIMARY KEY, file TEXT NOT NULL, position INTEGER NOT NULL,
        path BLOB NOT NULL UNIQUE, reached BLOB NOT NULL, folder BLOB NOT NULL, mount BLOB NOT NULL,
        size INTEGER NOT NULL, modified INTEGER NOT NULL, digest BLOB, encoding TEXT, extractor TEXT NOT NULL,
        status TEXT NOT NULL, reason TEXT NOT NULL, unreadable_pages TEXT NOT NULL, n_tables INTEGER NOT NULL)""",
    "CREATE INDEX documents_by_file ON documents (file)",
    "CREATE INDEX documents_by_content ON documents (size, digest)",
    """CREATE TABLE contents (
        document INTEGER PRIMARY KEY, titles BLOB NOT NULL, cell_texts BLOB NOT NULL, texts BLOB NOT NULL,
        terms BLOB NOT NULL)""",
    "CREATE TABLE tables (id INTEGER PRIMARY KEY, document INTEGER NOT NULL, name TEXT NOT NULL, shape BLOB NOT NULL)",
    "CREATE INDEX tables_by_document ON tables (document)",
    "CREATE TABLE records (id INTEGER PRIMARY KEY, record BLOB NOT NULL)",
    """CREATE VIRTUAL TABLE words USING fts5 (
        caption, headers, section, cells, content='', tokenize="ascii tokenchars '.'")""",
    """CREATE VIRTUAL TABLE captions USING fts5 (caption, content='', tokenize="ascii tokenchars '.'")""",
    "CREATE VIRTUAL TABLE traits USING fts5 (tokens, content='', detail=none, columnsize=0, tokenize=ascii)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_RECOGNISED = "CREATE TABLE IF NOT EXISTS recognised (document INTEGER PRIMARY KEY, pages BLOB NOT NULL)"
"""Only an update uses it, so an index of this format may lack it."""


def pack(value: object) -> bytes:
    return zlib.compress(json.encode(value), 1)


@contextmanager
def reading(index: Path) -> Iterator[sqlite3.Connection]:
    """Everything read in the block is from one moment, whatever an update writes meanwhile."""
    if not index.is_file():
        raise UsageError(f"there is no index “{index}”; make one with: tablesift index FOLDER -o {index}")
    with _connected(index) as db:
        db.execute("BEGIN")
        _check_format(db, index)
        yield db


@contextmanager
def writing(index: Path) -> Iterator[sqlite3.Connection]:
    """Makes the index if there is none. Changes belong in a `transaction`."""
    if not index.parent.is_dir():
        raise UsageError(f"cannot write {index}: there is no folder {index.parent}")
    if not is_database(index) and index.is_file() and index.stat().st_size:
        raise UsageError(f"{index} is not a tablesift index")
    create_privately(index)
    with _connected(index) as db:
        db.execute("PRAGMA secure_delete = ON")
        with transaction(db):
            if not db.execute("SELECT 1 FROM sqlite_master").fetchone() and not _pragma(db, "application_id"):
                for statement in _SCHEMA:
                    db.execute(statement)
            _check_format(db, index)
            db.execute(_RECOGNISED)
        # A write-ahead log lets others read meanwhile. At rest the index does without, so that it is one file and
        # opens from a read-only folder.
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000")
        try:
            yield db
        finally:
            with suppress(sqlite3.OperationalError):  # Someone is reading; the last to leave removes the log.
                db.executescript("PRAGMA busy_timeout = 200; PRAGMA journal_mode = DELETE")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def rewrite(db: sqlite3.Connection) -> None:
    """Leaves nothing in the file or its log but what the index holds now, whatever version deleted the rest."""
    try:
        db.execute("VACUUM")
    except sqlite3.OperationalError as error:
        # It needs room for a copy. What this run deleted is overwritten even without.
        if error.sqlite_errorname != "SQLITE_FULL":
            raise
    db.executescript(
        f"PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = {_SECONDS_TO_WAIT * 1000}"
    )


def is_database(path: Path) -> bool:
    """Not so the empty file that a run leaves when it is killed at its very start.

    Only SQLite may look: on POSIX, closing a file in any other way drops the locks of an update in another thread.
    """
    try:
        if not path.is_file():
            return False
        with closing(sqlite3.connect(path, _SECONDS_TO_WAIT)) as db:
            return _pragma(db, "page_count") > 0
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname not in ("SQLITE_NOTADB", "SQLITE_CANTOPEN")


@contextmanager
def _connected(index: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(index, _SECONDS_TO_WAIT, isolation_level=None)) as db:
            yield db
    except (sqlite3.DatabaseError, zlib.error, DecodeError) as error:
        raise UsageError(_explained(index, error)) from error


def _explained(index: Path, error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_NOTADB":
        return f"{index} is not a tablesift index"
    if name.startswith("SQLITE_CORRUPT") or not isinstance(error, sqlite3.Error):
        return f"the index {index} is damaged ({error}); delete it and run tablesift index again"
    if name.startswith("SQLITE_BUSY"):
        return f"another program keeps the index {index} locked; close it and try again"
    return f"cannot use the index {index}: {error}"


def _check_format(db: sqlite3.Connection, index: Path) -> None:
    if _pragma(db, "application_id") != APPLICATION_ID:
        raise UsageError(f"{index} is not a tablesift index")
    if (version := _pragma(db, "user_version")) > FORMAT_VERSION:
        raise UsageError(
            f"{index} was written by a newer tablesift (index format {version}, and this one reads {FORMAT_VERSION});"
            " upgrade tablesift"
        )


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])
