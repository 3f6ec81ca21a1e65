"""A document as the index holds it. Workers make entries, so that the process that writes has little to do."""

import sqlite3
from pathlib import Path
from zlib import decompress

from msgspec import Struct, json
from msgspec.structs import astuple, replace

from tablesift.core.errors import Status
from tablesift.core.model import Table
from tablesift.core.outcome import Outcome
from tablesift.core.rules import Selection
from tablesift.language.text import squeeze
from tablesift.readers.recognised import pack_folder, unpack_folder
from tablesift.similarity.shape import row_labels, shape_of, traits_of
from tablesift.similarity.terms import joined_terms, joined_values
from tablesift.storage.catalogue import Place, Version
from tablesift.storage.database import pack

Terms = tuple[str, str, str, str, str]
"""A table's row in `words`, and its traits."""


class IndexedDocument(Struct, frozen=True):
    tables: list[tuple[str, bytes, bytes]]
    """The id, shape and record of each."""
    titles: bytes
    cell_texts: bytes
    texts: bytes
    terms: bytes
    """Kept because a full-text table that stores no text must be told what to delete."""
    recognised: bytes | None = None
    """Its pages as OCR read them, for the next version of the extractor."""


def make_entry(selection: Selection) -> IndexedDocument:
    document = selection.document
    tables, terms, titles = [], [], []
    for table in document.tables:
        labels = row_labels(table)
        shape = shape_of(table, labels)
        tables.append((table.id, json.encode(shape), pack(replace(table, file=""))))
        traits = " ".join(trait for group in traits_of(shape, labels).values() for trait in group)
        terms.append((*_words(table), traits))
        lines = list(dict.fromkeys(filter(None, (table.caption, *table.lines_above))))
        titles.append((squeeze("\0".join(lines)), lines))
    cell_texts = [squeeze("\0".join([cell.text for cell in table.cells])) for table in document.tables]
    recognised = pack_folder(Path(document.recognised)) if document.recognised else None
    return IndexedDocument(tables, pack(titles), pack(cell_texts), pack(document.texts), pack(terms), recognised)


def _words(table: Table) -> tuple[str, str, str, str]:
    header, body, numbers = [], [], []
    for cell in table.cells:
        if cell.row < table.header_rows:
            header.append(cell.text)
        elif cell.value is None:
            body.append(cell.text)
        else:
            numbers.append(cell.value)
            if cell.text != cell.value and cell.text.replace(",", "") != cell.value:
                body.append(cell.text)
    above = [line for line in table.lines_above if line != table.caption]
    cells = f"{joined_terms([*body, *above, *table.notes])} {joined_values(numbers)}"
    return joined_terms([table.caption]), joined_terms(header), joined_terms(table.section), cells


def put_document(
    db: sqlite3.Connection,
    place: Place,
    version: Version,
    digest: bytes | None,
    outcome: Outcome,
    entry: IndexedDocument,
) -> None:
    """In place of any that has its path."""
    delete_document(db, place.path)
    status = outcome.status if outcome.failed else Status.OK
    facts = (digest, status.value, outcome.reason, json.encode(outcome.unreadable_pages).decode(), outcome.tables)
    document = db.execute(
        "INSERT INTO documents (file, position, path, reached, folder, mount, size, modified, encoding, extractor,"
        f" digest, status, reason, unreadable_pages, n_tables) VALUES ({', '.join('?' * 15)})",
        (*astuple(place), *astuple(version), *facts),
    ).lastrowid
    db.execute(
        "INSERT INTO contents VALUES (?, ?, ?, ?, ?)",
        (document, entry.titles, entry.cell_texts, entry.texts, entry.terms),
    )
    if entry.recognised:
        db.execute("INSERT OR REPLACE INTO recognised VALUES (?, ?)", (document, entry.recognised))
    first = db.execute("SELECT coalesce(max(id), 0) + 1 FROM tables").fetchone()[0]
    numbered = list(enumerate(entry.tables, first))
    db.executemany("INSERT INTO tables VALUES (?, ?, ?, ?)", [(at, document, *table[:2]) for at, table in numbered])
    db.executemany("INSERT INTO records VALUES (?, ?)", [(at, table[2]) for at, table in numbered])
    _post_terms(db, None, first, entry.terms)


def load_entry(db: sqlite3.Connection, document: int) -> IndexedDocument:
    tables = db.execute(
        "SELECT name, shape, record FROM tables JOIN records USING (id) WHERE document = ? ORDER BY id", [document]
    ).fetchall()
    query = "SELECT titles, cell_texts, texts, terms, pages FROM contents LEFT JOIN recognised USING (document)"
    return IndexedDocument(tables, *db.execute(f"{query} WHERE document = ?", [document]).fetchone())


def restore_recognised(db: sqlite3.Connection, path: bytes, root: Path) -> None:
    """Puts the recognised pages of a document where a run finds them."""
    for (pages,) in db.execute("SELECT pages FROM recognised JOIN documents ON document = id WHERE path = ?", [path]):
        unpack_folder(pages, root)


def delete_document(db: sqlite3.Connection, path: bytes) -> None:
    query = "SELECT id, terms FROM documents JOIN contents ON document = id WHERE path = ?"
    for document, terms in db.execute(query, [path]).fetchall():
        first = db.execute("SELECT coalesce(min(id), 0) FROM tables WHERE document = ?", [document]).fetchone()[0]
        _post_terms(db, "delete", first, terms)
        db.execute("DELETE FROM records WHERE id IN (SELECT id FROM tables WHERE document = ?)", [document])
        db.execute("DELETE FROM tables WHERE document = ?", [document])
        db.execute("DELETE FROM contents WHERE document = ?", [document])
        db.execute("DELETE FROM recognised WHERE document = ?", [document])
        db.execute("DELETE FROM documents WHERE id = ?", [document])


def drop_deleted_terms(db: sqlite3.Connection) -> None:
    """Until its parts are merged, a full-text table keeps a deleted term, with a note that it was deleted."""
    for table in ("words", "captions", "traits"):
        db.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def _post_terms(db: sqlite3.Connection, command: str | None, first: int, packed: bytes) -> None:
    rows = list(enumerate(json.decode(decompress(packed), type=list[Terms]), first))
    db.executemany(
        "INSERT INTO words (words, rowid, caption, headers, section, cells) VALUES (?, ?, ?, ?, ?, ?)",
        [(command, at, *terms[:4]) for at, terms in rows],
    )
    db.executemany(
        "INSERT INTO captions (captions, rowid, caption) VALUES (?, ?, ?)",
        [(command, at, terms[0]) for at, terms in rows if terms[0]],
    )
    db.executemany(
        "INSERT INTO traits (traits, rowid, tokens) VALUES (?, ?, ?)", [(command, at, terms[4]) for at, terms in rows]
    )
