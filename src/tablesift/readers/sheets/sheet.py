"""A worksheet as the user sees it, whichever format held it."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from tablesift.core.cells import CELLS_A_BLOCK, END, joined, parted
from tablesift.language.cleaning import split_lines
from tablesift.readers import limits
from tablesift.readers.sheets.store import Ints, SheetCells, Texts, distinct, keys_of, run_bounds, spread

BOLD_WEIGHT = 700

_PLAIN_BYTES = b"\0" + bytes(range(ord(" "), ord("~") + 1))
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
    cells: SheetCells
    defined: dict[Area, int] = {}
    """The tables that the workbook itself defines, with their header rows."""


class SheetBuilder:
    """Takes cells one by one or many at once, in any order. Those that show nothing are left out."""

    def __init__(self) -> None:
        self._keys, self._looks = array("q"), array("i")
        self._texts, self._values = Texts(), Texts()
        self._waiting: list[tuple[int, int, str, str | None, int]] = []

    def __len__(self) -> int:
        return len(self._keys) + len(self._waiting)

    def add(self, row: int, col: int, shown: tuple[str, str | None], look: int) -> None:
        self._waiting.append((row, col, *shown, look))
        if len(self._waiting) >= CELLS_A_BLOCK:
            self._flush()

    def extend(
        self, rows: Ints, cols: Ints, texts: Sequence[str], values: Sequence[str | None], looks: Ints | None
    ) -> None:
        if (together := joined(texts)).count(0) > len(texts):
            together = joined([text.replace(END, "") for text in texts])
        self.extend_joined(rows, cols, together, joined([one or "" for one in values]) if any(values) else b"", looks)

    def extend_joined(self, rows: Ints, cols: Ints, texts: bytes, values: bytes, looks: Ints | None) -> None:
        """The texts and values are as a `Block` holds them."""
        keys = keys_of(rows, cols)
        if texts.startswith(b"\0") or b"\0\0" in texts:
            data = np.frombuffer(texts, np.uint8)
            ends = (data == 0).nonzero()[0]
            shows = data[ends - 1] != 0
            keys, looks = keys[shows], None if looks is None else looks[shows]
            texts, values = np.delete(data, ends[~shows]).tobytes(), joined(compress(parted(values), shows.tolist()))
        # Values and looks are kept only from the first cell that has one; those before it are made up for.
        if values:
            self._values.extend(bytes(len(self._keys) - len(self._values)) + values)
        if looks is not None and looks.any():
            self._looks.frombytes(bytes(4 * (len(self._keys) - len(self._looks))) + looks.astype(np.int32).tobytes())
        self._keys.frombytes(keys.tobytes())
        self._texts.extend(texts)
        limits.CELLS.check(len(self._keys))
        limits.UNPACKED_SIZE.check(len(self._texts.data))

    def finish(self, name: str | None, merged: Iterable[Area] = ()) -> Sheet:
        """Puts the cells in order, which few files fail to do themselves, and merges them."""
        self._flush()
        keys, looks = np.frombuffer(self._keys, np.int64), None
        if self._values:
            self._values.extend(bytes(len(keys) - len(self._values)))
        if self._looks:
            self._looks.frombytes(bytes(4 * (len(keys) - len(self._looks))))
            looks = np.frombuffer(self._looks, np.int32)
        cells = SheetCells(keys, self._texts, self._values, looks)
        if (keys[1:] <= keys[:-1]).any():
            order = keys.argsort(kind="stable")
            cells = cells.only(order[run_bounds(keys[order])[1:] - 1])  # Of two at one place, the later stays.
        areas = _without_overlaps(merged, cells)
        return Sheet(name, _merged(cells, areas) if areas else cells)

    def _flush(self) -> None:
        if self._waiting:
            rows, cols, texts, values, looks = zip(*self._waiting, strict=True)
            self._waiting = []
            self.extend(np.array(rows, np.int32), np.array(cols, np.int32), texts, values, np.array(looks))


def _without_overlaps(merged: Iterable[Area], cells: SheetCells) -> list[Area]:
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
        elif rival.left <= area.left and rival[:2] != area[:2] and cells.find(area.top, area.left) is not None:
            kept.pop(rival, None)
    return list(kept)


def _merged(cells: SheetCells, areas: Sequence[Area]) -> SheetCells:
    """Gives each area's first text its spans. Like a spreadsheet program, hides the other texts in it."""
    tops, lefts, bottoms, rights = np.array(areas, np.int32).T
    places = distinct(cells.rows_at(slice(None)))
    firsts = places.searchsorted(tops)
    stops = np.maximum(places.searchsorted(bottoms), firsts)
    limits.CELLS.check(int((stops - firsts).sum()))
    # An entry for each area in each row that has cells.
    owners, rows = np.repeat(np.arange(len(areas)), stops - firsts), places[spread(firsts, stops)]
    firsts = cells.keys.searchsorted(keys_of(rows, lefts[owners]))
    stops = np.maximum(cells.keys.searchsorted(keys_of(rows, rights[owners])), firsts)
    inside, owners = spread(firsts, stops), np.repeat(owners, stops - firsts)
    leading = run_bounds(owners)[:-1]
    shown, owners = inside[leading], owners[leading]
    cells.spans = np.ones((2, len(cells)), np.int32)
    cells.spans[:, shown] = bottoms[owners] - cells.rows_at(shown), rights[owners] - cells.cols_at(shown)
    return cells.without(np.delete(inside, leading)) if len(inside) > len(shown) else cells


def look_of(fill: int, is_bold: bool) -> int:
    """0 for a plain cell. `fill` is any number that tells one fill from another, and 0 for none."""
    return fill << 1 | is_bold


def cell_text(stored: str) -> str:
    """Trimmed, with single spaces, and with its line breaks."""
    return stored.strip() if is_tidy(stored) else "\n".join(split_lines(stored))


def are_tidy(texts: bytes) -> bool:
    """Whether a block's texts are all as `cell_text` would leave them."""
    if not texts.translate(None, _PLAIN_BYTES).decode().isprintable():
        return False
    data = np.frombuffer(texts, np.uint8)
    spaces = (data == ord(" ")).nonzero()[0]
    return bool(data[spaces - 1].all() and (data[spaces + 1] > ord(" ")).all())


def is_tidy(stored: str) -> bool:
    """Whether it needs no more than trimming."""
    return stored.isprintable() and "  " not in stored


@lru_cache(maxsize=limits.COLUMNS.most)
def column_index(letters: str) -> int:
    return ord(letters[-1]) - ord("A") + (26 * (column_index(letters[:-1]) + 1) if letters[:-1] else 0)


def column_name(index: int) -> str:
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
