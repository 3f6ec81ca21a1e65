"""The table that `FILE` or `FILE#ID` names."""

import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from tablesift.core.errors import UnreadableError, UsageError
from tablesift.core.model import Table
from tablesift.core.names import archive_of
from tablesift.language.text import is_url
from tablesift.readers import DOCUMENT_SUFFIXES
from tablesift.storage.catalogue import find_document
from tablesift.storage.documents import load_table, number_of

_MOST_LISTED = 20

Example = Table | str | os.PathLike[str]
Examples = Example | Iterable[Example]


def find_examples(db: sqlite3.Connection, examples: Examples, password: str | None = None) -> list[Table]:
    listed = [examples] if isinstance(examples, Table | str | os.PathLike) else examples
    return [one if isinstance(one, Table) else _find_example(db, os.fspath(one), password) for one in listed]


def _find_example(db: sqlite3.Connection, name: str, password: str | None) -> Table:
    """From the index if the document is there and has not changed since; else the document is read."""
    # Both a file and a sheet may have # in their names.
    cuts = [(name, "")] + [(name[:at], name[at + 1 :]) for at, char in enumerate(name) if char in "#＃"]
    for file, table_id in cuts:
        stored = find_document(db, file)
        if stored and not stored.changed and not stored.outcome.failed:
            if (at := number_of(db, stored.file, table_id)) is not None:
                return load_table(db, at, stored.file)
            query = "SELECT tables.id FROM tables JOIN documents ON documents.id = document WHERE file = ? ORDER BY 1"
            rows = db.execute(query, [stored.file])
            return _choose([load_table(db, at, stored.file) for (at,) in rows], file, table_id)
        if stored or (is_url(file) and "#" not in file) or os.path.isfile(file) or _is_member(file):  # noqa: PTH113
            table = _choose(_read(str(stored.path) if stored and stored.path else file, password), file, table_id)
            return replace(table, file=stored.file) if stored else table
    raise UsageError(f"there is no file “{name.partition('#')[0]}”, in the index or outside it")


def _is_member(file: str) -> bool:
    return Path(file).suffix.lower() in DOCUMENT_SUFFIXES and archive_of(Path(file)) is not None


def _read(file: str, password: str | None) -> list[Table]:
    from tablesift.extraction import read

    try:
        return read(file, password=password)
    except UnreadableError as error:
        raise UsageError(f"cannot read the example {file}: {error}") from None


def _choose(tables: list[Table], file: str, table_id: str) -> Table:
    from tablesift.core.views.text import printable

    chosen = [table for table in tables if table_id in ("", table.id)]
    if len(chosen) == 1:
        return chosen[0]
    if not tables:
        raise UsageError(f"the example {file} holds no table")
    trouble = f"has no table “{table_id}”" if table_id else f"holds {len(tables):,} tables"
    lines = [f"{file} {trouble}; name one as FILE#ID, as a search by words shows it:"]
    lines += [
        printable(f"  {file}#{table.id}  {(table.caption or '')[:60]}").rstrip() for table in tables[:_MOST_LISTED]
    ]
    raise UsageError("\n".join(lines + ["  …"] * (len(tables) > _MOST_LISTED)))
