"""Documents and tables out of an index, just as their readers gave them."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from zlib import decompress, decompressobj

from msgspec import Struct, json
from msgspec.structs import replace

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Clues, Document, PageText, Table
from tablesift.core.names import archive_of, real_path
from tablesift.language.sought import sought
from tablesift.storage.catalogue import storable
from tablesift.storage.database import reading

_START_OF_A_RECORD = 160
_find_pages = re.compile(rb'"pages":\[([0-9,]+)\]').search
_decode_table = json.Decoder(Table).decode
_decode_texts = json.Decoder(tuple[PageText, ...]).decode
_decode_titles = json.Decoder(list[tuple[str, list[str]]]).decode


def stored_files(index: Path, leave_out: Iterable[str | Path] = ()) -> list[str]:
    """In source order. A rules workbook that lay among the documents is one to leave out."""
    unwanted = {os.fsencode(os.path.realpath(path)) for path in leave_out}
    with reading(index) as db:
        rows = db.execute("SELECT file, path FROM documents ORDER BY position, id")
        return [file for file, path in rows if path not in unwanted]


def source_files(index: Path) -> Iterator[Path]:
    """The index and the files of its documents: where they were read, and where they are if they moved with it."""
    yield index
    with reading(index) as db:
        homes = {Path(os.fsdecode(home)) for (home,) in db.execute("SELECT home FROM sources")}
        paths = [Path(os.fsdecode(path)) for (path,) in db.execute("SELECT path FROM documents WHERE length(folder)")]
    now = real_path(index).parent
    for path in paths:
        yield archive_of(path) or path
        for home in homes - {now}:
            with suppress(ValueError):  # They were on different drives.
                moved = now / os.path.relpath(path, home)
                yield archive_of(moved) or moved


def load_document(index: Path, file: str, clues: Clues | None = None) -> Document:
    """With clues, only the tables that could be wanted are unpacked."""
    with reading(index) as db:
        row = db.execute(
            "SELECT id, status, reason, unreadable_pages, titles, cell_texts"
            " FROM documents JOIN contents ON document = id WHERE file = ?",
            [file],
        ).fetchone()
        if row is None:
            raise UnreadableError(Status.DAMAGED, f"it is not in the index {index}")
        document, status, reason, unreadable_pages, titles, cell_texts = row
        query = "SELECT record FROM tables JOIN records USING (id) WHERE document = ? ORDER BY id"
        records = [record for (record,) in db.execute(query, [document])]
        texts = load_texts(db, file)
        if clues is not None:
            wanted = _by_titles(clues, titles) | _by_cells(clues, cell_texts)
            wanted |= _by_pages(clues, texts, records) | _by_section(clues, records)
            records = [records[at] for at in sorted(wanted)]
        return Document(
            file=file,
            status=Status(status),
            reason=reason,
            tables=tuple(unpack_table(record, file) for record in records),
            texts=texts,
            unreadable_pages=tuple(json.decode(unreadable_pages)),
        )


def stored_digest(index: Path, file: str) -> bytes | None:
    with reading(index) as db:
        return next((digest for (digest,) in db.execute("SELECT digest FROM documents WHERE file = ?", [file])), None)


def load_table(db: sqlite3.Connection, at: int, file: str) -> Table:
    return unpack_table(load_record(db, at), file)


def load_record(db: sqlite3.Connection, at: int) -> bytes:
    return bytes(db.execute("SELECT record FROM records WHERE id = ?", [at]).fetchone()[0])


def unpack_table(record: bytes, file: str) -> Table:
    return replace(_decode_table(decompress(record)), file=file)


def load_texts(db: sqlite3.Connection, file: str) -> tuple[PageText, ...]:
    row = db.execute("SELECT texts FROM documents JOIN contents ON document = id WHERE file = ?", [file]).fetchone()
    return _decode_texts(decompress(row[0]))


def number_of(db: sqlite3.Connection, file: str, table_id: str) -> int | None:
    """A table's number in the index."""
    query = "SELECT tables.id FROM tables JOIN documents ON documents.id = document WHERE file = ? AND name = ?"
    return next((int(at) for (at,) in db.execute(query, [storable(file), storable(table_id)])), None)


class _Placed(Struct):
    section: tuple[str, ...] = ()


def _by_pages(clues: Clues, texts: Sequence[PageText], records: list[bytes]) -> set[int]:
    wanted = {number for clue in clues.pages for number in clue.choose(texts)}
    last = max(wanted, default=0)
    # Tables are in the order of their first pages, and most come after the statements.
    pages = takewhile(lambda own: not own or own[0] <= last, map(_pages_of, records if clues.pages else ()))
    return {at for at, own in enumerate(pages) if not own or not wanted.isdisjoint(own)}


def _pages_of(record: bytes) -> list[int]:
    """They stand near its start, so the rest stays packed. None are known of a table with very many."""
    found = _find_pages(decompressobj().decompress(record, _START_OF_A_RECORD))
    return list(map(int, found[1].split(b","))) if found else []


def _by_section(clues: Clues, records: list[bytes]) -> set[int]:
    tests = [clue.accepts for clue in clues.titles if clue.covers_section]
    sections = (json.decode(decompress(record), type=_Placed).section for record in records if tests)
    return {at for at, section in enumerate(sections) if any(test(heading) for test in tests for heading in section)}


def _by_titles(clues: Clues, packed: bytes) -> set[int]:
    literals = sought(frozenset(text for clue in clues.titles for text in clue.literals or [""]))
    found: set[int] = set()
    for at, (squeezed, lines) in enumerate(_decode_titles(decompress(packed)) if clues.titles else []):
        if present := literals.found_in(squeezed):
            likely = (clue for clue in clues.titles if not clue.literals or not present.isdisjoint(clue.literals))
            if any(clue.accepts(line) for clue in likely for line in lines):
                found.add(at)
    return found


def _by_cells(clues: Clues, packed: bytes) -> set[int]:
    tables = json.decode(decompress(packed), type=list[str]) if clues.cell_texts else []
    return {at for group in clues.cell_texts for at, cells in enumerate(tables) if all(text in cells for text in group)}
