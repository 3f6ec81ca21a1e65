"""Hits written out, a document at a time."""

import os
import sqlite3
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from tablesift.core.atomic import refuse_inputs
from tablesift.core.model import Document, Table
from tablesift.core.rules import Selection
from tablesift.index.ranking import Match
from tablesift.storage.documents import load_table, load_texts, source_files
from tablesift.writers import Plan, choose_writer
from tablesift.writers.base import StreamWriter


def protect_inputs(index: Path, output: str | os.PathLike[str], example: Table | None) -> None:
    refuse_inputs([Path(output)], chain(source_files(index), [Path(example.file)] if example else []))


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
