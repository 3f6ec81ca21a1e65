"""A table slot by slot, for formats that write every cell, the empty ones included."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from tablesift.core.cells import PackedCells

if TYPE_CHECKING:
    from tablesift.core.model import Cell, Table

_row_of = attrgetter("row")


def slot_rows(table: Table) -> Iterator[list[Cell | None]]:
    """For each row, the cell that covers each column: a merged cell is in all its slots, and an empty slot has None."""
    groups = groupby(table.cells if isinstance(table.cells, PackedCells) else sorted(table.cells, key=_row_of), _row_of)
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
