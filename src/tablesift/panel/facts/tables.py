"""Facts in tables: a label that has the wording, with its value beside it or under it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.model import Cell, Table
from tablesift.core.slots import Grid
from tablesift.facts import answers
from tablesift.facts.model import Answer, fits, measured
from tablesift.facts.prose import comparable
from tablesift.facts.sentences import A_LIMIT, Question, from_choice
from tablesift.facts.wording import Wording
from tablesift.language.kinds import is_nil, numbering
from tablesift.language.skeleton import skeleton
from tablesift.language.text import fold, join_lines
from tablesift.meaning.identity import Identity
from tablesift.meaning.labels import column_unit, is_reference_column, label_unit, own_unit
from tablesift.meaning.units import Unit, find_unit
from tablesift.panel.periods import is_change, is_year_to_date, read_columns
from tablesift.rules.match import any_found

_LONGEST_LABEL = 200
_LABELS_BACK = 2


class Labelled(NamedTuple):
    is_exact: bool
    """Whether the label has no words before the wording."""
    page: int | None
    answer: Answer | None
    """None where the cell is blank."""


class FactTable:
    def __init__(self, table: Table, identity: Identity) -> None:
        self._table, self._identity, self._grid = table, identity, Grid(table)
        worded = (cell for cell in table.cells if cell.value is None and 0 < len(cell.text) <= _LONGEST_LABEL)
        self._labels = [(cell, comparable(cell.text)) for cell in worded]
        self._bare = skeleton("|".join([text for _, text in self._labels]))

    def find(self, wording: Wording, question: Question, columns: Sequence[str]) -> Iterator[Labelled]:
        """`columns` are patterns for the title of the column to prefer."""
        for at, (cell, own) in enumerate(self._labels) if wording.may_be_in(self._bare) else ():
            # A gap may reach back to earlier labels: 前五名客户销售额 | 1,200 | 占销售总额比例 | 12%.
            for first in range(at, max(at - _LABELS_BACK * bool(wording.head.gaps), 0) - 1, -1):
                text = " ".join(label for _, label in self._labels[first : at + 1])
                if found := wording.head.regex.search(text):
                    break
            if not found or found.end() <= len(text) - len(own) or question.is_vetoed(text):
                continue
            is_whole = not text[answers.skip_links(text, found.end())[0] :].strip("?？.。% ")
            if is_whole and (cells := self._value_cells(cell, question)) is not None:
                number = numbering(text)
                is_exact = first == at and not text[number.end() if number else 0 : found.start()].strip()
                yield Labelled(is_exact, cell.page, self._answer(cell, self._own(cells, columns), question))

    def _value_cells(self, label: Cell, question: Question) -> list[Cell] | None:
        """Up to the next label, blank ones too. None if it heads a column of several values, or stands alone."""
        table, grid = self._table, self._grid
        cols = range(label.col + label.colspan, table.n_cols)
        wanted = (col for col in cols if not (table.columns and is_reference_column(table.columns[col])))
        beside = list(dict.fromkeys(grid.at(label.row, col) for col in wanted))
        first = next((cell for cell in beside if cell.text), None)
        if label.row < table.header_rows and not (first and self._may_be_value(first, question) and label.col == 0):
            is_single = table.n_rows == table.header_rows + 1
            return [grid.at(table.header_rows, label.col)] if is_single else None
        if question.kind == "text":
            # Without titles, what follows the value is the next label.
            return (beside if table.header_rows or len(beside) < 3 else [first or beside[0]]) or None
        stop = next((at for at, cell in enumerate(beside) if not self._may_be_value(cell, question)), len(beside))
        return beside[:stop] or None

    def _may_be_value(self, cell: Cell, question: Question) -> bool:
        if cell.value is not None or is_nil(cell.text) or question.kind == "text":
            return True
        text = comparable(cell.text)
        start = answers.skip_links(text, 0)[0]
        return bool(answers.read_choice(text, 0, bare=True) or answers.read_quantity(text, start, question.notation))

    def _own(self, cells: list[Cell], columns: Sequence[str]) -> list[Cell]:
        """Those in the preferred column, or else for the report's own period."""
        if len(cells) > 1 and columns:
            above = {cell: [self._grid.at(row, cell.col).text for row in range(cell.row)] for cell in cells}
            if named := [cell for cell in cells if any(any_found(columns, fold(text)) for text in above[cell])]:
                return named
        if not self._table.columns or cells[0].row < self._table.header_rows:
            return cells
        own = [cell for cell in cells if self._is_current[cell.col]]
        paths = self._table.columns
        return [cell for cell in own if is_year_to_date(fold("".join(paths[cell.col])))] or own

    @cached_property
    def _is_current(self) -> list[bool]:
        columns = read_columns(self._table.columns, self._identity)
        return [column.is_current and not is_change(column.measure) for column in columns]

    def _answer(self, label: Cell, cells: list[Cell], question: Question) -> Answer | None:
        filled = [cell for cell in cells if cell.text and (not is_nil(cell.text) or question.kind == "yes/no")]
        if question.kind in ("yes/no", "number") and (boxes := self._boxes(filled)):
            filled = [replace(filled[0], text=boxes)]
        read = [(cell, answer) for cell in filled if (answer := self._read(label, cell, question))]
        if not read:
            return None
        cell, answer = read[0]
        if any(not answer.agrees_with(other) for _, other in read[1:]):
            answer.doubts += ("its row has several values",)
        answer.doubts += (cell.doubt,) if cell.doubt else ()
        answer.page, answer.is_corrected = cell.page, cell.is_corrected
        answer.sentence = " | ".join(join_lines(one.text.splitlines()) for one in (label, cell))
        return answer

    def _boxes(self, cells: list[Cell]) -> str | None:
        """The options of a choice that has a cell for each, or a column for each under Yes and No."""
        paths = self._table.columns or [()] * self._table.n_cols
        titled = " ".join(f"{' '.join(paths[cell.col][-1:])} {cell.text}" for cell in cells)
        for text in (titled, " ".join(cell.text for cell in cells)):
            choice = answers.read_choice(comparable(text), 0, bare=False)
            if choice and choice.end == len(text):
                return text
        return None

    def _read(self, label: Cell, cell: Cell, question: Question) -> Answer | None:
        text, printed = comparable(cell.text), join_lines(cell.text.splitlines())
        if question.kind == "text":
            options = answers.ticked_options(text, 0)
            value = printed if options is None else "; ".join(cell.text[start:end].strip() for start, end in options)
            return Answer(value=value, text=printed) if value else None
        if question.kind in ("yes/no", "number") and (choice := answers.read_choice(text, 0, bare=True)):
            return from_choice(choice, cell.text)
        start, is_bound = answers.skip_links(text, 0)
        quantity = answers.read_quantity(text, start, question.notation)
        if question.kind == "yes/no" or (quantity is None and cell.value is None):
            return None
        number = quantity.number if quantity and cell.value is None else Decimal(cell.value or 0)
        unit = (quantity and quantity.unit) or self._unit_around(label, cell, question)
        if not fits(unit, question.kind):
            return None
        answer = measured(number, printed, unit, question.kind)
        if quantity and cell.value is None:
            answer.doubts += (A_LIMIT,) * (is_bound or quantity.is_bound)
            rest = text[answers.skip_links(text, quantity.end)[0] :]
            answer.doubts += ("its cell has several figures",) * any(map(str.isdigit, rest))
        return answer

    def _unit_around(self, label: Cell, cell: Cell, question: Question) -> Unit | None:
        """A table in 万元 may well have a row that counts people."""
        table = self._table
        stated = find_unit(table.unit) if table.unit else None
        whole = stated and stated.unit._replace(scale=table.scale, currency=table.currency)
        path = table.columns[cell.col] if table.columns else ()
        near = (label_unit(join_lines(label.text.splitlines())), column_unit(path))
        if question.kind == "count" and whole and whole.kind not in ("count", "shares"):
            whole = None
        return own_unit(near, whole if fits(whole, question.kind) else None)
