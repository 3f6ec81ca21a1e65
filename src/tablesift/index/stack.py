"""Tables that match an example as one table: their columns aligned, and each row with its source."""

import csv
import os
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from tablesift.core import messages
from tablesift.core.atomic import replacing, replacing_all
from tablesift.core.errors import UsageError
from tablesift.core.mark import STACK_TITLES
from tablesift.core.model import Cell, Table
from tablesift.core.names import short_names
from tablesift.core.views.grid import slot_rows
from tablesift.index.choosing import Account
from tablesift.index.export import protect_inputs
from tablesift.index.ranking import Match
from tablesift.language.text import squeeze
from tablesift.meaning.identity import code_and_date
from tablesift.similarity.columns import pair_columns, pair_paths
from tablesift.storage.documents import load_record, load_texts, unpack_table
from tablesift.writers import excel, write_tables
from tablesift.writers.folder import csv_text

OWN_TITLES = "Own titles"
_ACCOUNT_TITLES = (*STACK_TITLES, "Status", "Remark")
_FORMATS = (".xlsx", ".csv", ".jsonl", ".parquet", ".html", ".md")


class _Part(NamedTuple):
    match: Match
    record: bytes
    """Packed, since thousands of tables may wait here."""
    code: str | None
    date: str | None


class Stack:
    """The example's columns come first; a column that answers to none of them is added, so that no cell is lost."""

    def __init__(self, index: Path, db: sqlite3.Connection, example: Table, accounts: list[Account]) -> None:
        self._index = index
        self._example = example
        self._parts: list[_Part] = []
        self.documents = accounts
        """What each document gave, or why nothing."""
        for file, own in groupby([account.match for account in accounts if account.match], attrgetter("file")):
            code, date = code_and_date(file, load_texts(db, file))
            self._parts += [_Part(match, load_record(db, match.number), code, date) for match in own]
        self._names = short_names(account.file for account in accounts)
        self._paths = _paths(example)
        self._targets = [self._place(table) for table in self._tables()]
        self._has_own_titles = any(map(self._own_titles, self._tables(), self._targets))
        self.sources = [(part.match.file, part.match.id) for part in self._parts]
        """The file and id of each table, in source order."""

    @property
    def titles(self) -> list[str]:
        own = [" / ".join(path) or messages.translate(f"Column {col}") for col, path in enumerate(self._paths, 1)]
        return [*map(messages.title, STACK_TITLES), *own, *[messages.title(OWN_TITLES)] * self._has_own_titles]

    def to_table(self) -> Table:
        rows = list(self._rows())
        return self._table(len(rows), tuple(cell for row in rows for cell in row if cell))

    def to_pandas(self) -> Any:
        return self.to_table().to_pandas()

    def write(self, output: str | os.PathLike[str]) -> None:
        """To a .xlsx or .csv file as one plain sheet, or as a table in any other format that `extract` writes.

        The account of the documents is a second sheet of a workbook, and otherwise the file that `account_file` names.
        """
        suffix = Path(output).suffix.lower()
        if suffix not in _FORMATS:
            raise UsageError(f"cannot write {output}: a stack's name must end in {', '.join(_FORMATS)}")
        protect_inputs(self._index, output, self._example)
        if (account := account_file(output)) is None:
            with replacing(Path(output)) as draft:
                self._write_workbook(draft)
            return
        with replacing_all(Path(output), [account]) as drafts:
            _write_csv(drafts[account], [map(messages.title, _ACCOUNT_TITLES), *self._account_rows()])
            if suffix == ".csv":
                _write_csv(
                    drafts[Path(output)], ([cell.text if cell else None for cell in row] for row in self._rows())
                )
            else:
                write_tables([self.to_table()], drafts[Path(output)])

    def _account_rows(self) -> Iterator[list[str | None]]:
        stacked = zip(self._parts, self._tables(), strict=True)
        for account in self.documents:
            source: tuple[str | None, ...] = (self._names[account.file], *[None] * (len(STACK_TITLES) - 1))
            if account.match:
                part, table = next(stacked)
                source = self._source(part, table, min(table.pages, default=0))
            yield [*source, messages.translate(account.status), messages.translate(account.remark)]

    def _source(self, part: _Part, table: Table, page: int) -> tuple[str | None, ...]:
        """What stands under `STACK_TITLES`."""
        name, score = self._names[table.file], f"{part.match.score:.2f}"
        return name, part.code, part.date, table.id, str(page or ""), table.caption, table.unit, score

    def _tables(self) -> Iterator[Table]:
        return (unpack_table(part.record, part.match.file) for part in self._parts)

    def _place(self, table: Table) -> list[int]:
        """The column of the stack for each column of the table."""
        targets = {pair.column: pair.example for pair in pair_columns(self._example, table)}
        paths, first = _paths(table), self._example.n_cols
        left = [col for col in range(table.n_cols) if col not in targets]
        for pair in pair_paths(self._paths[first:], [paths[col] for col in left]):
            targets[left[pair.column]] = first + pair.example
        for col in left:
            if col not in targets:
                targets[col] = len(self._paths)
                self._paths.append(paths[col])
        return [targets[col] for col in range(table.n_cols)]

    def _own_titles(self, table: Table, targets: list[int]) -> str:
        titles = [
            (" / ".join(self._paths[at]), " / ".join(own)) for at, own in zip(targets, _paths(table), strict=True)
        ]
        return "; ".join(f"{title} ← {own}" for title, own in titles if own and squeeze(title) != squeeze(own))

    def _rows(self) -> Iterator[list[Cell | None]]:
        titles = self.titles
        yield [Cell(0, col, 1, 1, title) for col, title in enumerate(titles)]
        row = 0
        for part, table, targets in zip(self._parts, self._tables(), self._targets, strict=True):
            own_titles = self._own_titles(table, targets)
            for own_row, slots in islice(enumerate(slot_rows(table)), table.header_rows, None):
                # A label merged down the rows belongs to each of them; a figure must not be counted twice.
                cells = [
                    cell
                    for col, cell in enumerate(slots)
                    if cell and cell.text and cell.col == col and (cell.row == own_row or cell.value is None)
                ]
                if not cells:
                    continue
                row += 1
                texts = self._source(part, table, max(cell.page or 0 for cell in cells))
                line: list[Cell | None] = [None] * len(titles)
                for col, text in [*enumerate(texts), (len(titles) - 1, own_titles)]:
                    if text:
                        is_number = col < len(STACK_TITLES) and STACK_TITLES[col] in ("Page", "Score")
                        line[col] = Cell(row, col, 1, 1, text, text if is_number else None)
                for cell in cells:
                    col = len(STACK_TITLES) + targets[cell.col]
                    line[col] = replace(cell, row=row, col=col, rowspan=1, colspan=1)
                yield line

    def _table(self, n_rows: int, cells: tuple[Cell, ...]) -> Table:
        columns = tuple((title,) for title in self.titles)
        return Table(
            file=self._example.file,
            id="stack",
            caption=self._example.caption,
            n_rows=n_rows,
            n_cols=len(columns),
            header_rows=1,
            columns=columns,
            cells=cells,
        )

    def _write_workbook(self, path: Path) -> None:
        titles, layout = self.titles, self._table(0, ())
        if len(titles) > excel.MOST_COLUMNS:
            raise UsageError(f"the stack has {len(titles):,} columns, too many for a workbook; write it as .csv")
        book = excel.Book(path)
        sheets = [book.add_sheet(messages.title("stack"), titles)]
        for row, slots in islice(enumerate(self._rows()), 1, None):
            if sheets[-1].row == excel.MOST_ROWS:
                sheets.append(book.add_sheet(messages.title("stack"), titles))
            sheets[-1].put_slots(dict(enumerate(slots)), row, layout)
            sheets[-1].row += 1
        for sheet in sheets:
            sheet.worksheet.autofilter(0, 0, sheet.row - 1, len(titles) - 1)
        account = book.add_sheet(messages.title("documents"), list(map(messages.title, _ACCOUNT_TITLES)))
        for texts in self._account_rows():
            account.add_row(texts)
        book.close()


def account_file(output: str | os.PathLike[str]) -> Path | None:
    return None if Path(output).suffix.lower() == ".xlsx" else Path(output).with_suffix(".documents.csv")


def _write_csv(path: Path, rows: Iterable[Iterable[str | None]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream).writerows([csv_text(text or "") for text in row] for row in rows)


def _paths(table: Table) -> list[tuple[str, ...]]:
    return list(table.columns) if table.header_rows and table.columns else [()] * table.n_cols
