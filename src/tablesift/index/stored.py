"""Documents and tables out of an index, just as their readers gave them."""

import sqlite3
from pathlib import Path
from zlib import decompress

from msgspec import json
from msgspec.structs import replace

from tablesift.index.database import reading
from tablesift.model import Clues, Document, PageText, Status, Table, UnreadableError

_decode_table = json.Decoder(Table).decode
_decode_texts = json.Decoder(tuple[PageText, ...]).decode
_decode_titles = json.Decoder(list[tuple[str, list[str]]]).decode


def stored_files(index: Path) -> list[str]:
    """In source order."""
    with reading(index) as db:
        return [file for (file,) in db.execute("SELECT file FROM documents ORDER BY position, id")]


def load_document(index: Path, file: str, clues: Clues | None = None) -> Document:
    """With clues, only the tables that could be wanted are unpacked."""
    with reading(index) as db:
        row = db.execute(
            "SELECT id, status, reason, unreadable_pages, titles, cell_texts, texts"
            " FROM documents JOIN contents ON document = id WHERE file = ?",
            [file],
        ).fetchone()
        if row is None:
            raise UnreadableError(Status.DAMAGED, f"it is not in the index {index}")
        document, status, reason, unreadable_pages, titles, cell_texts, texts = row
        ids = [at for (at,) in db.execute("SELECT id FROM tables WHERE document = ? ORDER BY id", [document])]
        if clues is not None:
            ids = [ids[at] for at in sorted(_by_titles(clues, titles) | _by_cells(clues, cell_texts))]
        return Document(
            file=file,
            status=Status(status),
            reason=reason,
            tables=tuple(load_table(db, at, file) for at in ids),
            texts=_decode_texts(decompress(texts)),
            unreadable_pages=tuple(json.decode(unreadable_pages)),
        )


def load_table(db: sqlite3.Connection, at: int, file: str) -> Table:
    (record,) = db.execute("SELECT record FROM records WHERE id = ?", [at]).fetchone()
    return replace(_decode_table(decompress(record)), file=file)


def _by_titles(clues: Clues, packed: bytes) -> set[int]:
    tables = _decode_titles(decompress(packed)) if clues.titles else []
    found = set()
    for clue in clues.titles:
        near = {at for text in clue.literals or [""] for at, (squeezed, _) in enumerate(tables) if text in squeezed}
        found |= {at for at in near - found if any(map(clue.accepts, tables[at][1]))}
    return found


def _by_cells(clues: Clues, packed: bytes) -> set[int]:
    tables = json.decode(decompress(packed), type=list[str]) if clues.cell_texts else []
    return {at for group in clues.cell_texts for at, cells in enumerate(tables) if all(text in cells for text in group)}
