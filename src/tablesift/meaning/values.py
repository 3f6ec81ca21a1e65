"""Gives each cell of a table's body its value and its own scale."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from tablesift.meaning import words
from tablesift.meaning.labels import column_unit, inherited_unit, is_reference_column, label_unit, own_unit
from tablesift.meaning.numbers import Notation, has_digit, parse_number
from tablesift.meaning.units import Unit, is_unit_line
from tablesift.model import Cell

Paths = Sequence[tuple[str, ...]]
_names_a_group = re.compile(words.GROUP_HEADING).search
_row_of = attrgetter("row")


class _OtherNotationError(Exception):
    """A cell is a number only under a decimal mark other than the document's."""


def with_values(
    body: Sequence[Cell], paths: Paths, unit: Unit | None, notations: Sequence[Notation]
) -> tuple[list[Cell], set[str]]:
    """The cells with value and scale, and the currencies that the cells themselves name."""
    try:
        return _Body(paths, unit, [notations[0]] * len(paths), notations[1:]).read(body)
    except _OtherNotationError:
        return _Body(paths, unit, _column_notations(body, len(paths), notations), ()).read(body)


def _column_notations(body: Sequence[Cell], n_cols: int, notations: Sequence[Notation]) -> list[Notation]:
    """For each column, the notation that reads most of its cells; then most of the table's; then the document's."""
    read: defaultdict[Notation, Counter[int]] = defaultdict(Counter)
    for cell in body:
        if cell.value is None and has_digit(cell.text):
            for notation in notations:
                if notation.is_plain(cell.text) or parse_number(cell.text, notation):
                    read[notation][cell.col] += 1
    totals = {notation: read[notation].total() for notation in notations}
    return [max(notations, key=lambda notation: (read[notation][col], totals[notation])) for col in range(n_cols)]


@lru_cache(maxsize=1024)
def _scales(row: Unit | None, columns: tuple[Unit | None, ...], table: Unit | None) -> list[int | float | None]:
    units = (own_unit((row, column), table) for column in columns)
    return [unit.scale if unit else None for unit in units]


class _Body:
    """Reads rows from the top, keeping the units that headings and inner header rows set for the rows below."""

    def __init__(
        self, paths: Paths, unit: Unit | None, notations: Sequence[Notation], rivals: Sequence[Notation]
    ) -> None:
        self.table_unit = unit
        self.notations = notations
        self.rivals = rivals
        self.column_units = tuple(map(column_unit, paths))
        self.references = {col for col, path in enumerate(paths) if is_reference_column(path)}
        self.is_plain: list[Callable[[str], object]] = [notation.is_plain for notation in notations]
        self.plain_scales = _scales(None, self.column_units, unit)
        self.heading: Unit | None = None
        self.spanning: list[Cell] = []
        self.currencies: set[str] = set()

    def read(self, body: Sequence[Cell]) -> tuple[list[Cell], set[str]]:
        # Runs once for every cell of every table, so the commonest case is written out in place.
        cells: list[Cell] = []
        add, is_plain, notations, references = cells.append, self.is_plain, self.notations, self.references
        for row, row_cells in groupby(body, _row_of):
            labels = self._spanning_labels(row) if self.spanning else []
            scales = self.plain_scales
            has_number = False
            for cell in row_cells:
                text, col = cell.text, cell.col
                value: str | None
                own = None
                if col in references or not text:
                    add(cell if cell.value is None else _with(cell, None, None))
                    continue
                if cell.value is None and is_plain[col](text):
                    notation = notations[col]
                    value = text.replace(notation.separator, "").replace(notation.mark, ".")
                elif cell.value is not None and is_plain[col](text):
                    value = cell.value
                elif cell.value is not None or has_digit(text):
                    value, own = self._read_number(cell)
                else:
                    value = None
                if value is None:
                    add(cell)
                    if len(text) > 1 or text not in "-–—/":
                        labels.append(cell)
                        if cell.rowspan > 1:
                            self.spanning.append(cell)
                    continue
                if labels:
                    scales = self._row_scales(labels, scales if has_number else self.plain_scales)
                    labels = []
                has_number = True
                add(Cell(row, col, cell.rowspan, cell.colspan, text, value, own or scales[col], cell.page, cell.bbox))
            if labels and not has_number:
                self._read_heading(labels)
        return cells, self.currencies

    def _read_number(self, cell: Cell) -> tuple[str | None, int | float | None]:
        """The value, and the scale if the cell states one."""
        number = parse_number(cell.text, self.notations[cell.col])
        if number is None:
            for rival in self.rivals:
                if number := parse_number(cell.text, rival):
                    if cell.value is None:
                        raise _OtherNotationError
                    break
        unit = number.unit if number else None
        if unit and unit.currency:
            self.currencies.add(unit.currency)
        return cell.value or (number.value if number else None), unit.scale if unit else None

    def _spanning_labels(self, row: int) -> list[Cell]:
        self.spanning = [cell for cell in self.spanning if cell.row + cell.rowspan > row]
        return [cell for cell in self.spanning if not self.column_units[cell.col]]

    def _row_scales(self, labels: list[Cell], so_far: list[int | float | None]) -> list[int | float | None]:
        """The scales of the numbers that follow these labels in their row."""
        for label in reversed(labels):
            if unit := label_unit(label.text):
                return _scales(unit, self.column_units, self.table_unit)
        if self.heading and (unit := inherited_unit(self.heading, labels[0].text)):
            return _scales(unit, self.column_units, self.table_unit)
        return so_far

    def _read_heading(self, labels: list[Cell]) -> None:
        """A row without numbers heads the rows below it, or gives their columns new titles."""
        if len(labels) == 1:
            unit = label_unit(labels[0].text)
            self.heading = unit if unit and _is_heading_unit(unit, labels[0].text) else None
            return
        stated = {cell.col: unit for cell in labels[1:] if (unit := label_unit(cell.text))}
        if len(labels) > 2 and stated:
            units = list(self.column_units)
            for cell in labels:
                units[cell.col : cell.col + cell.colspan] = [stated.get(cell.col)] * cell.colspan
            self.column_units = tuple(units)
            self.plain_scales = _scales(None, self.column_units, self.table_unit)


def _is_heading_unit(unit: Unit, label: str) -> bool:
    """An item whose figures are blank (资本化的比重（%）) looks like a heading, but must not pass its unit on."""
    if unit.kind == "percent":
        return bool(is_unit_line(label) or _names_a_group(label.casefold()))
    return unit.kind in ("per share", "shares", "money", "amount")


def _with(cell: Cell, value: str | None, scale: int | float | None) -> Cell:
    return Cell(cell.row, cell.col, cell.rowspan, cell.colspan, cell.text, value, scale, cell.page, cell.bbox)
