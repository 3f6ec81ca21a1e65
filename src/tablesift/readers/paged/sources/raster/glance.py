"""Whether a picture is worth examining, judged in a millisecond or two and with none of OCR's libraries.

A table is lines of text that stand in columns, with nothing among them but rulings and shading.
"""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tablesift.readers.paged.sources.raster.ink import CELL, LOWEST_LINE, Bytes, Ink, grown, runs

DENSITY = 1.4
"""Pixels to a point, at which the lengths below hold."""
_SMALLEST_SIDE = 36
_LINE_HEIGHTS = 6, 12
_LOWEST_TYPE = 5
_HIGHEST_LINE = 18
_PAGE_HIGH = 400
_PAGE_AREA = 450_000
_WORD = 20
_LONG_RULING = 100
_NARROWEST_HALF = 200
_NARROWEST_GUTTER = 12
# In heights of a line.
_WIDEST_BLANK = 4.5
_WIDEST_ROW = 9
_WIDE_GAP = 2
_TO_RULING = 3
# Counts.
_FEWEST_TEXT_CELLS = 100
_PHRASE_EDGES = 3
_ROWS_BACK = 3
_FEW_ROWS = 4
_FEW_MATCHES = 3
_SOME_MATCHES = 7
_MANY_MATCHES = 10
_LINES_OF_A_PAGE = 10
_COUNTLESS_MATCHES = 30
_MATCHES_A_ROW = 1.5
_RULINGS = 3
# Shares of the picture's text, of a row's phrases or of a block.
_FAINTEST_LINE = 0.06
_ROW_WIDTH = 0.15
_RULING_WIDTH = 0.9
_MOST_OF_IT = 0.45
_RULED_ROWS = 0.6
_STRIKING_WIDTH = 0.6
_STRUCK_ROWS = 0.35
_WORDED_ROWS = 0.25
_DENSE = 0.22
_MET = 0.6
_FULL_HEIGHT = 0.6
# Clutter is a share of the text, with each kind of it weighed.
_UPRIGHT_WEIGHT = 0.4
_SOLID_WEIGHT = 0.2
_TIDY = 0.06
_TIDY_PAGE = 0.085
_CLUTTER_A_MATCH = 0.0015
_CLUTTER_A_RULED_MATCH = 0.01
_MOST_CLUTTER = 0.05
# Of colours.
_PAPER = 0.3
_DIMMEST_PAPER = 95
_TINT = 24
_PALEST_PRINT = 200
_COLOURFUL = 0.6

Phrases = list[tuple[int, int]]
"""The first cell of each, and the one after its last."""


def is_photograph(pixels: Bytes) -> bool:
    """Whether little of a page is paper and it shows no table."""
    dimmest, brightest = _channel_extremes(pixels, 16)
    if np.mean((dimmest > _DIMMEST_PAPER) & (brightest - dimmest < 0.4 * brightest)) > _PAPER:
        return False
    step = max(1, max(pixels.shape) // 1000)
    # The size of its print is not known.
    return not any(may_show_table(pixels[::every, ::every]) for every in (2 * step, step))


def is_artwork(pixels: Bytes) -> bool:
    """Whether a page is mostly printed in colour, as no scan of text is, and shows no table."""
    dimmest, brightest = _channel_extremes(pixels, 4)
    is_tinted = brightest - dimmest > _TINT
    is_printed = is_tinted | (dimmest < _PALEST_PRINT)
    return bool(is_tinted.sum() > _COLOURFUL * is_printed.sum()) and not may_show_table(pixels)


def _channel_extremes(pixels: Bytes, step: int) -> tuple[Bytes, Bytes]:
    blue, green, red = (pixels[::step, ::step, channel] for channel in range(3))
    return np.minimum(np.minimum(blue, green), red), np.maximum(np.maximum(blue, green), red)


def may_show_table(pixels: Bytes) -> bool:
    """Upright, sideways in a tall picture, or beside a chart in a wide one."""
    grey = np.ascontiguousarray(pixels[..., 1])
    if min(grey.shape) < _SMALLEST_SIDE:
        return False
    whole = _Glance(grey)
    if whole.has_large_table() or whole.is_tidy_table() or whole.is_page():
        return True
    if len(grey) > _PAGE_HIGH:
        turned = _Glance(np.ascontiguousarray(grey.T))
        if turned.has_large_table() or turned.is_page():
            return True
    gutter = whole.find_gutter()
    return bool(gutter) and any(_Glance(half).has_large_table() for half in (grey[:, :gutter], grey[:, gutter:]))


class _Row(NamedTuple):
    """A line of several phrases."""

    top: int
    bottom: int
    phrases: Phrases
    matches: int
    """The phrases that line up with one above them."""


class _Glance:
    def __init__(self, grey: Bytes) -> None:
        self._ink = ink = Ink(grey)
        self._text = counts = np.count_nonzero(ink.text, axis=1)
        lines = runs(counts > max(1, _FAINTEST_LINE * counts.max()))
        self._lines = lines[lines[:, 1] - lines[:, 0] >= LOWEST_LINE]

    def has_large_table(self) -> bool:
        """Many phrases that line up speak for themselves, whatever else the picture shows."""
        return any(map(self._holds_large_table, self._blocks))

    def _holds_large_table(self, rows: list[_Row]) -> bool:
        matches = sum(row.matches for row in rows[1:])
        if len(rows) < _FEW_ROWS or matches < _SOME_MATCHES:
            return False
        rulings, allowed = self._count_rulings(rows), 0.0
        if rulings > max(_RULINGS, _RULED_ROWS * len(rows)) and matches > len(rows):
            allowed = _CLUTTER_A_RULED_MATCH * matches
        elif matches > max(_MANY_MATCHES, _MATCHES_A_ROW * len(rows)):
            is_set_apart = matches > _COUNTLESS_MATCHES or self._is_most(rows) or rulings > 1
            allowed = is_set_apart * min(_MOST_CLUTTER, _CLUTTER_A_MATCH * matches)
        if allowed and self._is_text(rows) and self._clutter(rows[0].top, rows[-1].bottom, _height(rows)) < allowed:
            return True
        # The labels of a chart may be close above or below.
        cut = max(range(1, len(rows)), key=lambda at: rows[at].top - rows[at - 1].bottom)
        is_gap = rows[cut].top - rows[cut - 1].bottom > _WIDE_GAP * self._line_height
        return is_gap and (self._holds_large_table(rows[:cut]) or self._holds_large_table(rows[cut:]))

    def is_tidy_table(self) -> bool:
        """A few may be a legend or the labels of an axis, so they count only in a picture with nothing but text."""
        tables = [rows for rows in self._blocks if self._is_small_table(rows) and self._is_text(rows)]
        return any(self._clutter(0, len(self._text), _height(rows)) < _TIDY for rows in tables)

    def is_page(self) -> bool:
        """A scanned page under a heading is examined whatever its lines look like."""
        is_large = CELL * self._ink.text.size > _PAGE_AREA and len(self._lines) >= _LINES_OF_A_PAGE
        return is_large and self._clutter(0, len(self._text), 0) < _TIDY_PAGE

    def _is_small_table(self, rows: list[_Row]) -> bool:
        matches = sum(row.matches for row in rows)
        if matches >= max(_FEW_MATCHES, len(rows) - 1):
            return matches > _MANY_MATCHES or self._is_most(rows) or self._count_rulings(rows) >= _RULINGS
        # In a grid, titles may be centred over figures that are not.
        if self._count_rulings(rows) < _RULINGS:
            return False
        heights = np.count_nonzero(grown(self._ink.uprights[rows[0].top : rows[-1].bottom], 0, 1), axis=0)
        return len(runs(heights > _FULL_HEIGHT * _height(rows))) >= _RULINGS

    def find_gutter(self) -> int | None:
        """The middle of the widest blank strip that parts a wide picture into two of some size."""
        is_blank = np.count_nonzero(self._ink.strokes | self._ink.uprights, axis=0) == 0
        side = _NARROWEST_HALF // CELL
        gaps = runs(is_blank[side:-side]) if self._blocks else ()
        start, stop = max(gaps, key=np.ptp, default=(0, 0))
        return int(_NARROWEST_HALF + CELL * (start + stop) // 2) if CELL * (stop - start) > _NARROWEST_GUTTER else None

    @cached_property
    def _width(self) -> int:
        return int(np.ptp(np.flatnonzero(self._ink.text.any(axis=0)))) + 1

    @cached_property
    def _line_height(self) -> float:
        heights = np.sort(self._lines[:, 1] - self._lines[:, 0])
        return float(heights[len(heights) // 2].clip(*_LINE_HEIGHTS))

    def _phrases(self) -> list[Phrases]:
        """Of each line."""
        strokes = np.pad(self._ink.strokes, ((0, 1), (1, 1)))
        inked = np.add.reduceat(strokes, self._lines.ravel(), axis=0, dtype=np.int32)[::2] > _PHRASE_EDGES
        inked[:, 1:-1] |= inked[:, 2:] & inked[:, :-2]
        phrases: list[Phrases] = [[] for _ in self._lines]
        for start, stop in runs(inked.ravel()).tolist():
            line, first = divmod(start, inked.shape[1])
            phrases[line].append((first, first + stop - start))
        return phrases

    @cached_property
    def _blocks(self) -> list[list[_Row]]:
        """Rows that are close under each other."""
        if len(self._lines) < 2 or self._text.sum() < _FEWEST_TEXT_CELLS:
            return []
        blocks: list[list[_Row]] = [[]]
        last = 0
        for (top, bottom), phrases in zip(self._lines.tolist(), self._phrases(), strict=True):
            rows = blocks[-1]
            if rows and max((top - last) / _WIDEST_BLANK, (top - rows[-1].bottom) / _WIDEST_ROW) > self._line_height:
                blocks.append(rows := [])
            last = bottom
            if len(phrases) > 1 and phrases[-1][1] - phrases[0][0] > _ROW_WIDTH * self._width:
                matches = max((_count_matches(phrases, row.phrases) for row in rows[-_ROWS_BACK:]), default=0)
                rows.append(_Row(top, bottom, phrases, matches))
        return [rows for rows in blocks if len(rows) > 1]

    def _is_most(self, rows: list[_Row]) -> bool:
        return bool(_height(rows) > _MOST_OF_IT * (self._lines[-1, 1] - self._lines[0, 0]))

    def _count_rulings(self, rows: list[_Row]) -> int:
        """Between the rows and round them."""
        reach = int(_TO_RULING * self._line_height)
        widths = np.count_nonzero(self._ink.levels[max(0, rows[0].top - reach) : rows[-1].bottom + reach], axis=1)
        return len(runs(widths > _RULING_WIDTH * _breadth(rows)))

    def _is_text(self, rows: list[_Row]) -> bool:
        """Not curves or hatching, nor an axis with lines through its labels, nor Chinese set downwards in boxes."""
        struck = sum(map(self._is_struck, rows))
        worded = sum(any(CELL * (stop - start) > _WORD for start, stop in row.phrases) for row in rows)
        area = sum((row.bottom - row.top) * (stop - start) for row in rows for start, stop in row.phrases)
        is_dense = self._text[rows[0].top : rows[-1].bottom].sum() > _DENSE * area
        is_dense &= 2 * sum(row.bottom - row.top >= _LOWEST_TYPE for row in rows) >= len(rows)
        return bool(is_dense and struck < _STRUCK_ROWS * len(rows) and worded >= _WORDED_ROWS * len(rows))

    def _is_struck(self, row: _Row) -> bool:
        """Whether a ruling runs through the gaps between its phrases."""
        levels = self._ink.levels[(row.top + row.bottom) // 2]
        gaps = np.concatenate([levels[stop:start] for (_, stop), (start, _) in pairwise(row.phrases)])
        return bool(gaps.mean() > _STRIKING_WIDTH)

    def _clutter(self, top: int, bottom: int, height: int) -> float:
        """Curves, marks, bars and boxes from `top` to `bottom`, as a share of the text, for a table of this height."""
        ink, rows = self._ink, slice(max(0, top - CELL), bottom + CELL)
        strays = ink.strays.copy()
        for first, stop in self._lines.tolist():
            # A lone digit has too few strokes to pass for text.
            if stop - first < _HIGHEST_LINE:
                strays[max(0, first - 2) : stop + 2] = 0
        uprights = ink.uprights[rows]
        is_short = np.count_nonzero(grown(uprights, 0, 1), axis=0) < min(_LONG_RULING, _FULL_HEIGHT * height)
        shapes = _UPRIGHT_WEIGHT * np.count_nonzero(uprights & is_short) + _SOLID_WEIGHT * ink.solids[rows].sum()
        return float((strays[rows].sum() + shapes) / self._text[rows].sum())


def _height(rows: list[_Row]) -> int:
    return rows[-1].bottom - rows[0].top


def _breadth(rows: list[_Row]) -> int:
    """In cells."""
    return max(row.phrases[-1][1] for row in rows) - min(row.phrases[0][0] for row in rows)


def _count_matches(one: Phrases, other: Phrases) -> int:
    """The phrases that share an edge or their middle, if the two rows have their gaps in the same places."""
    few, many = sorted((one, other), key=len)
    met: dict[tuple[int, int], tuple[int, int]] = {}
    at = 0
    for start, stop in few:
        while at < len(many) and many[at][1] <= start:
            at += 1
        if at < len(many) and many[at][0] < stop and (at + 1 == len(many) or many[at + 1][0] >= stop):
            met[many[at]] = start, stop
    if len(met) < max(2, _MET * len(few)):
        return 0
    return sum(min(abs(a - x), abs(b - y), abs(a + b - x - y) // 2) <= 1 for (a, b), (x, y) in met.items())
