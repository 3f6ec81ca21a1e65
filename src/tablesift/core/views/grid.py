"""A table slot by slot, for formats that write every cell, the empty ones included."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablesift.core.model import Cell, Table


def slot_rows(table: Table) -> Iterator[list[Cell | None]]:
    """For each row, the cell that covers each column: a merged cell is in all its slots, and an empty slot has None."""
    starting = {row: list(cells) for row, cells in groupby(table.cells, attrgetter("row"))}
    cells: list[Cell] = []
    for row in range(table.n_rows):
        cells = [cell for cell in cells if cell.row + cell.rowspan > row] + starting.get(row, [])
        slots: list[Cell | None] = [None] * table.n_cols
        for cell in cells:
            slots[cell.col : cell.col + cell.colspan] = [cell] * cell.colspan
        yield slots
