"""The tables of an index, found by their words and read without their cells: most are only glanced at."""

import re
import sqlite3
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from random import Random
from typing import TypeVar
from zlib import decompress

import numpy as np
from msgspec import Raw, defstruct, json
from msgspec.structs import asdict, fields, replace
from numpy.typing import NDArray

from tablesift.core.model import Table
from tablesift.language.text import squeeze
from tablesift.learning.wording import is_parents, names_of
from tablesift.rules.match import Candidate
from tablesift.similarity.shape import Shape, key, row_labels, shape_of
from tablesift.similarity.terms import terms
from tablesift.storage.catalogue import list_documents
from tablesift.storage.documents import load_table, number_of

T = TypeVar("T")
Numbers = NDArray[np.int64]

_NAMING_CLOSENESS = 0.7
_DOCUMENTS_SAMPLED = 80
_COLUMNS_OF_A_FRAME = 5
_TITLES_OF_AN_INNER_HEADER = 3
_LONGEST_TITLE = 24
_MOST_CELLS = 1000

_Outline = defstruct(
    "_Outline",
    [(one.name, one.type, one.default) for one in fields(Table) if not one.required]
    + [("id", str), ("n_rows", int), ("n_cols", int)],
    kw_only=True,
)
_decode_outline = json.Decoder(_Outline).decode
_decode_shape = json.Decoder(Shape).decode
_decode_cell_texts = json.Decoder(list[str]).decode
_decode_titles = json.Decoder(list[tuple[str, Raw]]).decode
_figure = re.compile(r"(?<![^\0])[-−(（$¥€£]*(?!(?:19|20)\d\d(?![^\0]))\d[\d,.]*[%)）]*(?![^\0])").search


class Card(Candidate):
    """A table without its cells, but with their text."""

    def __init__(self, number: int, document: int, table: Table, shape: Shape, squeezed_cells: str) -> None:
        super().__init__(table)
        self.number = number
        """In the index; below zero for an example from outside it."""
        self.document = document
        self.shape = shape
        self.squeezed_cells = squeezed_cells
        self.names = names_of(table)

    @property
    def near_names(self) -> list[str]:
        """Without the headings of whole chapters."""
        return [line for line, closeness in self.names if closeness >= _NAMING_CLOSENESS]

    @cached_property
    def is_parents(self) -> bool:
        return is_parents(self.table)

    @cached_property
    def has_figures(self) -> bool:
        return _figure(self.squeezed_cells) is not None


class Shelf:
    """Documents are counted from 0, in source order; an example from outside is a document after the last."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.outcomes = [document.outcome for document in list_documents(db)]
        self.sample = spread([at for at, outcome in enumerate(self.outcomes) if outcome.tables], _DOCUMENTS_SAMPLED)
        """The documents that are studied closely; what is learned there is then applied to all."""
        self.cards: dict[int, Card] = {}
        """Those read so far, by number."""
        self._outside: dict[int, Table] = {}
        self._holders: dict[str, Numbers] = {}
        self._ids = [at for (at,) in db.execute("SELECT id FROM documents ORDER BY position, id")]
        # The tables of a document have consecutive numbers.
        query = "SELECT coalesce(min(id), 0) FROM tables WHERE document = ?"
        self._firsts = [int(db.execute(query, [at]).fetchone()[0]) for at in self._ids]
        ends = [first + outcome.tables for first, outcome in zip(self._firsts, self.outcomes, strict=True)]
        self.document_of: Numbers = np.full(max(ends, default=0), -1)
        """For each number; -1 where no table has it."""
        for document, (first, end) in enumerate(zip(self._firsts, ends, strict=True)):
            self.document_of[first:end] = document

    def place(self, table: Table) -> Card:
        """The card of a table, which need not be in the index."""
        number = number_of(self._db, table.file, table.id)
        if number is not None and load_table(self._db, number, table.file).to_rows() == table.to_rows():
            return self.read([number])[0]
        number = -len(self._outside) - 1
        self._outside[number] = table
        shape = _with_inner_headers(shape_of(table, row_labels(table)), table)
        cells = squeeze("\0".join(cell.text for cell in table.cells))
        self.cards[number] = Card(number, len(self.outcomes) - number - 1, table, shape, cells)
        return self.cards[number]

    def read(self, numbers: Iterable[int]) -> list[Card]:
        numbers = sorted(numbers)
        last, cell_texts = -1, []
        for number, table, shape in self.outlines(number for number in numbers if number not in self.cards):
            if (document := int(self.document_of[number])) != last:
                last, cell_texts = document, _decode_cell_texts(self._content("cell_texts", document))
            if table.header_rows < 2 and table.n_cols >= _COLUMNS_OF_A_FRAME:
                shape = _with_inner_headers(shape, load_table(self._db, number, table.file))
            self.cards[number] = Card(number, document, table, shape, cell_texts[number - self._firsts[document]])
        return [self.cards[number] for number in numbers]

    def outlines(self, numbers: Iterable[int]) -> Iterable[tuple[int, Table, Shape]]:
        query = (
            "SELECT value, record, shape FROM json_each(?)"
            " JOIN tables ON tables.id = value JOIN records ON records.id = value"
        )
        for number, record, shape in self._db.execute(query, [json.encode(list(numbers)).decode()]):
            file = self.outcomes[self.document_of[number]].file
            yield (
                number,
                Table(file=file, cells=(), **asdict(_decode_outline(decompress(record)))),
                _decode_shape(shape),
            )

    def whole(self, card: Card) -> Table:
        return self._outside.get(card.number) or load_table(self._db, card.number, card.table.file)

    def holding(self, columns: str, query: str) -> Numbers:
        """The tables that answer a full-text query in these columns of `words`."""
        if (query := f"{{{columns}}}: ({query})") not in self._holders:
            found = self._db.execute("SELECT json_group_array(rowid) FROM words WHERE words MATCH ?", [query])
            self._holders[query] = np.array(json.decode(found.fetchone()[0]), dtype=np.int64)
        return self._holders[query]

    def showing(self, texts: Iterable[str], in_cells: bool) -> Numbers:
        """For each number, how many of the texts its title lines or headings, or also its cells, may show."""
        texts = list(texts)
        shown = np.zeros((len(texts), len(self.document_of)), dtype=bool)
        for row, text in zip(shown, texts, strict=True):
            if found := terms(text, ends=False):
                row[self.holding("section", " AND ".join(f'"{term}" *' for term in found))] = True
        squeezed = list(map(squeeze, texts))
        for document, first in enumerate(self._firsts):
            tables = [titles for titles, _ in _decode_titles(self._content("titles", document))]
            if in_cells:
                cells = _decode_cell_texts(self._content("cell_texts", document))
                tables = list(map("\0".join, zip(tables, cells, strict=True)))
            for row, text in zip(shown, squeezed, strict=True):
                row[[at for at, table in enumerate(tables, first) if text in table]] = True
        return np.asarray(shown.sum(axis=0), dtype=np.int64)

    def _content(self, column: str, document: int) -> bytes:
        query = f"SELECT {column} FROM contents WHERE document = ?"
        return decompress(self._db.execute(query, [self._ids[document]]).fetchone()[0])


def spread(items: Sequence[T], most: int) -> list[T]:
    """As many as allowed, from all along the list. Not at even steps, which might meet one year of each company."""
    return [items[at] for at in sorted(Random(0).sample(range(len(items)), min(most, len(items))))]


def _with_inner_headers(shape: Shape, table: Table) -> Shape:
    """Where several tables share one frame, rows of words alone that lead to figures are headers too."""
    rows = [list(cells) for _, cells in groupby(table.cells[:_MOST_CELLS], lambda cell: cell.row)]
    titles: list[str] = []
    levels = []
    for cells in rows[table.header_rows :]:
        if not any(cell.value for cell in cells):
            titles += [key(cell.text) for cell in cells if 0 < len(cell.text) <= _LONGEST_TITLE]
        elif titles:
            levels += [tuple(titles)] * (len(titles) >= _TITLES_OF_AN_INNER_HEADER)
            titles = []
    return replace(shape, levels=(*shape.levels, *levels))
