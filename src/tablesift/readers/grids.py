"""Rids a table of the rows and columns that only serve its layout."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from tablesift.core.model import Cell, Draft
from tablesift.readers import limits

row_of, col_of, text_of = attrgetter("row"), attrgetter("col"), attrgetter("text")

_Row = TypeVar("_Row")
_STYLED_ROWS = 8
_SLIVERED = 1.5
"""A grid with no more than this many times the columns that it needs is taken as meant."""
_OPENING = frozenset(("$", "US$", "HK$", "€", "£", "¥", "(", "$(", "$ ("))
_CLOSING = frozenset((")", "%", ")%", "%)", ") %"))
_SIGNS = _OPENING | _CLOSING
_is_figure = re.compile(r"[-−–—$( ]*[\d.,]*[ )]*").fullmatch


def count_styled(rows: Sequence[_Row], stands_out: Callable[[_Row], bool]) -> int:
    """The leading rows that stand out; 0 when so many do that they cannot be a header."""
    return next((index for index, row in enumerate(rows[:_STYLED_ROWS]) if not stands_out(row)), 0)


def new_draft(cells: list[Cell], n_rows: int, n_cols: int) -> Draft:
    limits.COLUMNS.check(n_cols)
    limits.SLOTS.check(n_rows * n_cols)
    return Draft(id="", kind="native", n_rows=n_rows, n_cols=n_cols, cells=cells)


def as_text(cells: Iterable[Cell]) -> str:
    return "\n".join([" ".join(map(text_of, row)) for _, row in groupby(cells, row_of)])


def settle(draft: Draft) -> None:
    """For a grid drawn cell by cell: blank cells keep their rows and columns, unless they are spacers."""
    cols = _drawn_columns(draft.cells)
    draft.cells = [cell for cell in draft.cells if cell.text]
    if attach_signs(draft):
        drop_spacers(draft)
    else:
        keep(draft, range(draft.n_rows), cols)


def _drawn_columns(cells: Sequence[Cell]) -> list[int]:
    """Where the rows' borders lie slightly apart, Word's grid has slivers between the columns. They are left out."""
    cols, fewest = sorted(set(map(col_of, cells))), _fewest_columns(cells)
    return fewest if len(cols) > len(fewest) * _SLIVERED else cols


def attach_signs(draft: Draft) -> bool:
    """Joins a $, % or bracket that has a column to itself with its number. Tells whether there were any."""
    if _SIGNS.isdisjoint(map(text_of, draft.cells)):
        return False
    used = {cell.col for cell in draft.cells if cell.colspan == 1 and cell.text not in _SIGNS}
    cells: list[Cell] = []
    for _, row in groupby(draft.cells, row_of):
        start = len(cells)
        for cell in row:
            last = cells[-1] if len(cells) > start else None
            if last and last.text in _OPENING and last.col not in used and _is_figure(cell.text):
                cells[-1] = replace(cell, text=last.text + cell.text)
            elif last and cell.text in _CLOSING and cell.col not in used and _is_figure(last.text.lstrip("USHK€£¥")):
                cells[-1] = replace(last, text=last.text + cell.text)
            else:
                cells.append(cell)
    any_attached = len(cells) < len(draft.cells)
    draft.cells = cells
    return any_attached


def drop_spacers(draft: Draft) -> None:
    """Drops blank rows and, if any column is blank, keeps the fewest columns that still hold every text apart."""
    cols = sorted(set(map(col_of, draft.cells)))
    if len(cols) < draft.n_cols:
        cols = _fewest_columns(draft.cells)
    keep(draft, sorted(set(map(row_of, draft.cells))), cols)


def _fewest_columns(cells: Iterable[Cell]) -> list[int]:
    """Such that every cell touches one."""
    cols: list[int] = []
    for end, start in sorted({(cell.col + cell.colspan, cell.col) for cell in cells}):
        if not cols or cols[-1] < start:
            cols.append(end - 1)
    return cols


def keep(draft: Draft, rows: Sequence[int], cols: Sequence[int]) -> None:
    """Keeps only these rows and columns, in rising order, and the cells that touch them."""
    if len(rows) == draft.n_rows and len(cols) == draft.n_cols:
        return
    cells = []
    for cell in draft.cells:
        top, left = bisect_left(rows, cell.row), bisect_left(cols, cell.col)
        bottom, right = bisect_left(rows, cell.row + cell.rowspan), bisect_left(cols, cell.col + cell.colspan)
        if bottom > top and right > left:
            cells.append(replace(cell, row=top, col=left, rowspan=bottom - top, colspan=right - left))
    draft.cells, draft.n_rows, draft.n_cols = cells, len(rows), len(cols)
    draft.styled_rows = bisect_left(rows, draft.styled_rows)
    if draft.header_rows:
        draft.header_rows = bisect_left(rows, draft.header_rows) or None
