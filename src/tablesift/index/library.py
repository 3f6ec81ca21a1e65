"""An index as the library's users see it."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, Unpack

from msgspec import Struct

from tablesift.index.catalogue import StoredDocument, find_document, list_documents, storable
from tablesift.index.database import reading
from tablesift.index.example import find_example
from tablesift.index.like import ranked_by_likeness
from tablesift.index.likeness import Example, Likeness, Pair, pair_columns
from tablesift.index.stored import load_document, load_table, stored_files
from tablesift.index.words import holding_words, ranked_by_words
from tablesift.model import Document, Table, UsageError

if TYPE_CHECKING:
    from tablesift.batch import Settings, Sources, StrPath
    from tablesift.index.update import Update
    from tablesift.rules import Rules, Selection

T = TypeVar("T")

HITS = 20
LEAST_SCORE = 0.25
LEAST_SCORE_TO_STACK = 0.5
_SCORED_A_HIT = 25


class Hit(Struct, frozen=True):
    table: Table
    score: float
    """From 0 to 1."""
    found_in: str | None = None
    """Of a search by words: `caption`, `header or section`, `cells`, or `parts` where Chinese was found in pieces."""
    likeness: Likeness | None = None
    columns: tuple[Pair, ...] = ()

    @property
    def name(self) -> str:
        """As `like` takes it."""
        return f"{self.table.file}#{self.table.id}"


class Index:
    """Holds nothing open, so any thread may call it at any time, also during an update."""

    def __init__(self, path: "StrPath") -> None:
        self.path = Path(path).expanduser()

    def update(self, sources: "Sources" = (), *, forget: "Sources" = (), **settings: "Unpack[Settings]") -> "Update":
        """Adds the sources to those it has, reads what is new or changed in all of them, and forgets what is deleted.

        Makes the index if there is none. What was read before a cancel stays.
        """
        from tablesift.index.update import update_index

        return update_index(self.path, sources, forget, **settings)

    def documents(self) -> list[StoredDocument]:
        """In source order, each with its `outcome` and its `path`."""
        with reading(self.path) as db:
            return list_documents(db)

    def document(self, file: "StrPath") -> Document:
        """With all its tables and the text of its pages."""
        with reading(self.path) as db:
            name = self._name(db, file)
        return load_document(self.path, name)

    def table(self, file: "StrPath", id: str) -> Table:
        with reading(self.path) as db:
            name = self._name(db, file)
            if (at := _number_of(db, name, id)) is None:
                raise UsageError(f"{file} has no table “{id}”")
            return load_table(db, at, name)

    def select(self, rules: "Rules", files: Iterable[str] | None = None) -> "Iterator[Selection]":
        """What the rules take from each document, in this process: quicker than `extract` for a few hundred."""
        from tablesift.rules import clues_for, load_rules, select

        loaded = load_rules(rules)
        clues = clues_for(loaded)
        names = stored_files(self.path) if files is None else files
        return (select(load_document(self.path, file, clues), loaded) for file in names)

    def search(self, words: str, *, limit: int | None = HITS, per_file: int | None = None) -> list[Hit]:
        """The tables that hold all the words, best first."""
        return list(self.hits(words, limit=limit, per_file=per_file))

    def like(
        self,
        example: "Table | StrPath",
        words: str = "",
        *,
        limit: int | None = HITS,
        per_file: int | None = None,
        min_score: float | None = None,
    ) -> list[Hit]:
        """The other tables that resemble a table, `FILE` or `FILE#ID`, best first. They must also hold any words."""
        return list(self.hits(words, example, limit=limit, per_file=per_file, min_score=min_score))

    def example(self, example: "Table | StrPath") -> Table:
        """The table that `FILE` or `FILE#ID` names, in the index or outside it."""
        if isinstance(example, Table):
            return example
        with reading(self.path) as db:
            return find_example(db, os.fspath(example))

    def hits(
        self,
        words: str = "",
        like: "Table | StrPath | None" = None,
        *,
        limit: int | None = None,
        per_file: int | None = None,
        min_score: float | None = None,
        with_example: bool = False,
    ) -> Iterator[Hit]:
        """As `search` and `like`, one at a time, for more hits than memory would hold."""
        _check_numbers(limit, per_file, min_score)
        example = None if like is None else self.example(like)
        with reading(self.path) as db:
            if example is None:
                by_words = ((at, (score, place)) for at, score, place in ranked_by_words(db, words))
                for table, (score, place) in _tables(db, by_words, limit, per_file):
                    yield Hit(table, score, place)
                return
            among = holding_words(db, words) if words.strip() else None
            shortlist = None if limit is None or per_file else max(limit, HITS) * _SCORED_A_HIT
            least = LEAST_SCORE if min_score is None else min_score
            ranked = ranked_by_likeness(db, Example(example), least, among, shortlist)
            own = _number_of(db, example.file, example.id)
            ranked = [one for one in ranked if one[0] == own and with_example] + [
                one for one in ranked if one[0] != own
            ]
            for table, likeness in _tables(db, ranked, limit, per_file):
                yield Hit(table, likeness.score, None, likeness, pair_columns(example, table))

    def _name(self, db: sqlite3.Connection, file: "StrPath") -> str:
        if (document := find_document(db, os.fspath(file))) is None:
            raise UsageError(f"{file} is not in the index {self.path}")
        return document.file


def _check_numbers(limit: int | None, per_file: int | None, min_score: float | None) -> None:
    for name, number in (("--limit", limit), ("--per-file", per_file)):
        if number is not None and not 0 < number < 10**12:
            raise UsageError(f"{name} must be 1 or more, not {number}")
    if min_score is not None and not 0 <= min_score <= 1:
        raise UsageError(f"--min-score must be from 0 to 1, not {min_score}")


def _number_of(db: sqlite3.Connection, file: str, table_id: str) -> int | None:
    query = "SELECT tables.id FROM tables JOIN documents ON documents.id = document WHERE file = ? AND name = ?"
    return next((int(at) for (at,) in db.execute(query, [storable(file), storable(table_id)])), None)


def _tables(
    db: sqlite3.Connection, ranked: Iterable[tuple[int, T]], limit: int | None, per_file: int | None
) -> Iterator[tuple[Table, T]]:
    def chosen() -> Iterator[tuple[Table, T]]:
        counts: Counter[str] = Counter()
        for at, facts in ranked:
            query = "SELECT file FROM tables JOIN documents ON documents.id = document WHERE tables.id = ?"
            (file,) = db.execute(query, [at]).fetchone()
            counts[file] += 1
            if per_file is None or counts[file] <= per_file:
                yield load_table(db, at, file), facts

    return islice(chosen(), limit)
