"""A table slot by slot, for formats that write every cell, the empty ones included."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablesift.core.model import Cell, Table

_row_of = attrgetter("row")


def has_spans(cells: Iterable[Cell]) -> bool:
    """Whether any of them spans columns."""
    return max(map(attrgetter("colspan"), cells), default=1) > 1


def slot_rows(table: Table, cells: Iterable[Cell] | None = None) -> Iterator[list[Cell | None]]:
    """For each row, the cell that covers each column: a merged cell is in all its slots, and an empty slot has None.

    `cells`, in row order, stand in for the table's own.
    """
    groups = groupby(sorted(table.cells, key=_row_of) if cells is None else cells, _row_of)
    next_row, starting = next(groups, (None, ()))
    covering: list[Cell] = []
    for row in range(table.n_rows):
        covering = [cell for cell in covering if cell.row + cell.rowspan > row]
        if row == next_row:
            covering += starting
            next_row, starting = next(groups, (None, ()))
        slots: list[Cell | None] = [None] * table.n_cols
        for cell in covering:
            if cell.colspan == 1:
                slots[cell.col] = cell
            else:
                slots[cell.col : cell.col + cell.colspan] = [cell] * cell.colspan
        yield slots
