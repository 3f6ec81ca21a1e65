"""Hits written out, a document at a time."""

import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from tablesift.core.errors import UsageError
from tablesift.core.model import Document, Table
from tablesift.core.rules import Selection
from tablesift.index.ranking import Match
from tablesift.storage.catalogue import list_documents
from tablesift.storage.documents import load_table, load_texts
from tablesift.writers import Plan, choose_writer
from tablesift.writers.base import StreamWriter


def refuse_inputs(db: sqlite3.Connection, output: str | os.PathLike[str], example: Table | None) -> None:
    real = os.path.realpath(output)
    index = db.execute("SELECT cast(file AS BLOB) FROM pragma_database_list").fetchone()[0]
    inputs = [os.fsdecode(index), *([example.file] if example else [])]
    is_input = real in map(os.path.realpath, inputs) or list_documents(db, "path = ?", os.fsencode(real))
    if is_input and Path(output).is_file():
        raise UsageError(f"{output} is an input of this search; choose another name for the output")


def export_matches(
    db: sqlite3.Connection, matches: Iterable[Match], output: str | os.PathLike[str], format: str | None
) -> list[tuple[str, str]]:
    """Best first. A workbook or a folder lists documents, so there the hits of one follow its best."""
    writer_type = choose_writer(output, format)
    is_stream = issubclass(writer_type, StreamWriter)
    groups: dict[object, list[Match]] = {}
    for match in matches:
        groups.setdefault(match.number if is_stream else match.file, []).append(match)
    files = [group[0].file for group in groups.values()]
    with writer_type.writing(Plan(Path(output), None, files)) as writer:
        for file, group in zip(files, groups.values(), strict=True):
            tables = tuple(load_table(db, match.number, file) for match in group)
            # A workbook takes the stock code and the date from the text.
            selection = Selection(Document(file=file, tables=tables, texts=() if is_stream else load_texts(db, file)))
            writer.write(selection)
    return [(match.file, match.id) for group in groups.values() for match in group]
