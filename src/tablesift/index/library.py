"""An index as the library's users see it."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct

from tablesift.core.errors import UsageError
from tablesift.core.model import Document, Table
from tablesift.index.example import Examples, find_examples
from tablesift.index.ranking import HITS, Choice, rank
from tablesift.similarity.columns import Pair, pair_columns
from tablesift.similarity.likeness import Likeness
from tablesift.storage.catalogue import StoredDocument, find_document, list_documents
from tablesift.storage.database import reading
from tablesift.storage.documents import load_document, load_table, number_of, stored_files

if TYPE_CHECKING:
    from tablesift.batch import Settings, Sources, StrPath
    from tablesift.index.stack import Stack
    from tablesift.index.update import Update
    from tablesift.rules import Rules, Selection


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
            if (at := number_of(db, name, id)) is None:
                raise UsageError(f"{file} has no table “{id}”")
            return load_table(db, at, name)

    def select(self, rules: "Rules", files: Iterable[str] | None = None) -> "Iterator[Selection]":
        """What the rules take from each document, in this process: quicker than `extract` for a few hundred."""
        from tablesift.rules import clues_for, load_rules, select

        loaded = load_rules(rules)
        clues = clues_for(loaded)
        names = stored_files(self.path, [loaded.file] if loaded.file else []) if files is None else files
        return (select(load_document(self.path, file, clues), loaded) for file in names)

    def search(self, words: str, **choice: Unpack[Choice]) -> list[Hit]:
        """The tables that hold all the words, best first: 20 unless a `limit` is given."""
        return self._hits(words, None, choice)

    def like(self, example: "Table | StrPath", words: str = "", **choice: Unpack[Choice]) -> list[Hit]:
        """The other tables that resemble a table, `FILE` or `FILE#ID`, best first. They must also hold any words."""
        return self._hits(words, self.example(example), choice)

    def example(self, example: "Table | StrPath") -> Table:
        """The table that `FILE` or `FILE#ID` names, in the index or outside it."""
        if isinstance(example, Table):
            return example
        with reading(self.path) as db:
            return find_examples(db, example)[0]

    def export(
        self,
        output: "StrPath",
        words: str = "",
        like: "Table | StrPath | None" = None,
        *,
        format: str | None = None,
        **choice: Unpack[Choice],
    ) -> list[tuple[str, str]]:
        """Writes all the hits of `search` or `like` as `extract` would. Returns the file and id of each."""
        from tablesift.index.export import export_matches, protect_inputs

        example = None if like is None else self.example(like)
        with reading(self.path) as db:
            protect_inputs(self.path, output, example)
            return export_matches(db, rank(db, words, example, choice), output, format)

    def stack(
        self,
        example: Examples,
        words: str = "",
        *,
        unlike: Examples = (),
        output: "StrPath | None" = None,
        **choice: Unpack[Choice],
    ) -> "Stack":
        """The same table from every document, chosen as by `learn_rule`, as one table with the example's columns."""
        from tablesift.index.choosing import choose_tables
        from tablesift.index.stack import Stack

        with reading(self.path) as db:
            like = find_examples(db, example)
            accounts = choose_tables(db, like, find_examples(db, unlike), words, choice)
            stack = Stack(self.path.absolute(), db, like[0], accounts)
        if output is not None:
            stack.write(output)
        return stack

    def _hits(self, words: str, example: Table | None, choice: Choice) -> list[Hit]:
        choice.setdefault("limit", HITS)
        hits = []
        with reading(self.path) as db:
            for match in rank(db, words, example, choice):
                table = load_table(db, match.number, match.file)
                columns = pair_columns(example, table) if example else ()
                hits.append(Hit(table, match.score, match.found_in, match.likeness, columns))
        return hits

    def _name(self, db: sqlite3.Connection, file: "StrPath") -> str:
        if (document := find_document(db, os.fspath(file))) is None:
            raise UsageError(f"{file} is not in the index {self.path}")
        return document.file
