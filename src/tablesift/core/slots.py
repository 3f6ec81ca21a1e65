"""A table's cells by row and column."""

from functools import cached_property

from tablesift.core.model import Cell, Table
from tablesift.core.views.grid import slot_rows


class Grid:
    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def _rows(self) -> list[list[Cell | None]]:
        return list(slot_rows(self.table))

    def row_cells(self, row: int) -> list[Cell]:
        """Those with a text, each once, with those merged down from above."""
        return list({cell.col: cell for cell in self._rows[row] if cell and cell.text}.values())

    def at(self, row: int, col: int) -> Cell:
        """An empty slot gives an empty cell on the page of its row."""
        return self._rows[row][col] or Cell(row, col, 1, 1, "", page=next((c.page for c in self._rows[row] if c), None))
