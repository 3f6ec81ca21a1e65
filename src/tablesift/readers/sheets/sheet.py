"""A worksheet as the user sees it, whichever format held it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tablesift.core.model import Cell
from tablesift.language.cleaning import split_lines
from tablesift.readers import limits
from tablesift.readers.grids import col_of, row_of

BOLD_WEIGHT = 700

_place_of = attrgetter("row", "col")
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)")


class Area(NamedTuple):
    """0-based; `bottom` and `right` are one past the end."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def parse(cls, reference: str) -> "Area":
        corners = _REFERENCE.findall(reference.upper())
        (left, top), (right, bottom) = corners[0], corners[-1]
        return cls(int(top) - 1, column_index(left), int(bottom), column_index(right) + 1)

    def __str__(self) -> str:
        return f"{column_name(self.left)}{self.top + 1}:{column_name(self.right - 1)}{self.bottom}"


class Sheet(Struct):
    name: str | None
    cells: list[Cell] = []
    """The cells that show something, in row order, at their places on the sheet."""
    looks: dict[tuple[int, int], int] = {}
    """Of the cells that are bold or filled, by row and column."""
    defined: dict[Area, int] = {}
    """The tables that the workbook itself defines, with their header rows."""

    def add(self, row: int, col: int, shown: tuple[str, str | None], look: int) -> None:
        if shown[0]:
            self.cells.append(Cell(row, col, 1, 1, *shown))
            if look:
                self.looks[row, col] = look

    def between(self, top: int, bottom: int) -> slice:
        return slice(bisect_left(self.cells, top, key=row_of), bisect_left(self.cells, bottom, key=row_of))

    def finish(self, merged: Iterable[Area]) -> None:
        """Puts the cells in order, which few files fail to do themselves, and merges them."""
        rows = list(map(row_of, self.cells))
        if rows != sorted(rows):
            self.cells.sort(key=_place_of)
        self._merge(self._without_overlaps(merged))

    def _without_overlaps(self, merged: Iterable[Area]) -> list[Area]:
        """Of two merges that overlap, the earlier on the sheet stays, unless it would hide the other's text."""
        areas = sorted(set(merged), key=lambda area: (area.top, area.left, -area.bottom, -area.right))
        kept: dict[Area, None] = {}
        # The merges that may reach the row at hand, from left to right; no two share a column.
        open_areas: list[Area] = []
        for area in areas:
            first = bisect_right(open_areas, area.left, key=attrgetter("right"))
            beside = slice(first, bisect_left(open_areas, area.right, first, key=attrgetter("left")))
            rival = next((other for other in open_areas[beside] if other.bottom > area.top), None)
            if rival is None:
                open_areas[beside] = [area]
                kept[area] = None
            elif rival.left <= area.left and rival[:2] != area[:2] and self._has_text(area.top, area.left):
                kept.pop(rival, None)
        return list(kept)

    def _has_text(self, row: int, col: int) -> bool:
        at = bisect_left(self.cells, (row, col), key=_place_of)
        return (row, col) in map(_place_of, self.cells[at : at + 1])

    def _merge(self, areas: Iterable[Area]) -> None:
        """Gives each area's first text its spans. Like a spreadsheet program, hides the other texts in it."""
        hidden: set[int] = set()
        searched = 0
        cells = self.cells
        starts: dict[int, tuple[int, int]] = {}
        rows: list[int] = []
        for area in areas:
            if not starts:
                rows = sorted(set(map(row_of, cells)))
                starts = {row: ((span := self.between(row, row + 1)).start, span.stop) for row in rows}
            inside: list[int] = []
            for row in rows[bisect_left(rows, area.top) : bisect_right(rows, area.bottom - 1)]:
                first, stop = starts[row]
                first = bisect_left(cells, area.left, first, stop, key=col_of)
                inside += range(first, bisect_left(cells, area.right, first, stop, key=col_of))
                searched += 1
            limits.CELLS.check(searched := searched + len(inside))
            if inside:
                cell = cells[inside[0]]
                cells[inside[0]] = replace(cell, rowspan=area.bottom - cell.row, colspan=area.right - cell.col)
                hidden.update(inside[1:])
        if hidden:
            self.cells = [cell for index, cell in enumerate(cells) if index not in hidden]


def look_of(fill: int, is_bold: bool) -> int:
    """0 for a plain cell. `fill` is any number that tells one fill from another, and 0 for none."""
    return fill << 1 | is_bold


def cell_text(stored: str) -> str:
    """Trimmed, with single spaces, and with its line breaks."""
    return stored.strip() if is_tidy(stored) else "\n".join(split_lines(stored))


def is_tidy(stored: str) -> bool:
    """Whether it needs no more than trimming."""
    return stored.isprintable() and "  " not in stored


@lru_cache(maxsize=limits.COLUMNS.most)
def column_index(letters: str) -> int:
    return ord(letters[-1]) - ord("A") + (26 * (column_index(letters[:-1]) + 1) if letters[:-1] else 0)


def column_name(index: int) -> str:
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
