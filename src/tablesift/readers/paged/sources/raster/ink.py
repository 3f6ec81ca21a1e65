"""The ink of a small grey picture sorted into text, straight lines and the rest, by NumPy alone.

Masks have a row for each row of pixels, and a column for each `CELL` pixels. Lengths are in pixels, at 1.4 to a point.
"""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tablesift.readers.paged.geometry.page import Mask

Bytes = NDArray[np.uint8]
Ints = NDArray[np.intp]

CELL = 4
"""Four truth values are read as one 32-bit number, whose bits count them."""
# Out of 255.
_EDGE = 28
_FAINT_EDGE = 14
_OTHER_COLOUR = 20
_SAME_COLOUR = 8

_TALLER_THAN_TYPE = 22
_WIDER_THAN_TYPE = 24
LOWEST_LINE = 3
_TEXT_EDGES = 4
"""In three cells of a row. A curve or a ruling has two."""
_STRIPS = 8
_STEEPEST = 0.035
_RISE_STEP = 3


class Ink:
    """Its masks are levelled, so that the lines of a slightly skewed scan each take the same rows."""

    def __init__(self, grey: Bytes) -> None:
        width = (grey.shape[1] - 1) // CELL * CELL
        self._grey = grey[:, :width]
        strokes = _count_edges(self._grey, grey[:, 1 : width + 1], _EDGE)
        uprights = _longer_than(strokes > 0, _TALLER_THAN_TYPE)
        strokes *= ~uprights
        nearby = strokes.copy()
        nearby[:, 1:] += strokes[:, :-1]
        nearby[:, :-1] += strokes[:, 1:]
        text = (nearby >= _TEXT_EDGES) & (strokes > 0)
        text &= _longer_than(grown(text, 0, 1), LOWEST_LINE)
        self._strips = _find_drops(text)
        self.strokes = self._levelled(strokes)
        """The number of short upright edges in each cell."""
        self.text: Mask = self._levelled(text.view(np.uint8)).view(bool)
        self.uprights: Mask = self._levelled(uprights.view(np.uint8)).view(bool)

    def _levelled(self, cells: Bytes) -> Bytes:
        if not (deepest := max(drop for _, drop in self._strips)):
            return cells
        level = np.zeros((len(cells) + deepest, cells.shape[1]), np.uint8)
        for columns, drop in self._strips:
            level[drop : drop + len(cells), columns] = cells[:, columns]
        return level

    def _level_edges(self, contrast: int) -> Bytes:
        edges = np.zeros((len(self._grey), self._grey.shape[1] // CELL), np.uint8)
        edges[1:-1] = _count_edges(self._grey[2:], self._grey[:-2], contrast)
        return self._levelled(edges)

    @cached_property
    def levels(self) -> Mask:
        """Level rulings, however faint, and the edges of bands."""
        is_edge = grown(self._level_edges(_FAINT_EDGE) > CELL // 2, 1, 0)
        return _longer_than(is_edge.T, _WIDER_THAN_TYPE // CELL).T

    @cached_property
    def strays(self) -> Ints:
        """For each row, the cells with an edge that is part of no text and of no level or upright line."""
        edges = self._level_edges(_EDGE)
        explained = grown(self.text, LOWEST_LINE, 2) | grown(self.uprights | self.levels, 1, 1)
        counts: Ints = np.count_nonzero(((edges | self.strokes) > 0) & ~explained, axis=1)
        return counts

    @cached_property
    def solids(self) -> Ints:
        """For each row, the cells of flat shapes such as bars: in a table, a colour fills its row or its column."""
        grey = self._grey[1::CELL, 1::CELL].astype(np.int16)
        of_row = np.sort(grey, axis=1)[:, [grey.shape[1] // 2]]
        of_column = np.sort(grey, axis=0)[len(grey) // 2]
        solid = np.minimum(np.abs(grey - of_row), np.abs(grey - of_column)) > _OTHER_COLOUR
        solid[1:, 1:] &= np.abs(grey[1:, 1:] - grey[:-1, :-1]) < _SAME_COLOUR
        solid[1:, 1:] &= np.abs(grey[1:, 1:] - grey[1:, :-1]) < _SAME_COLOUR
        counts = np.count_nonzero(solid[1:] & solid[:-1] & np.roll(solid[1:], 1, axis=1), axis=1).repeat(CELL)
        above = (len(self.text) - len(counts)) // 2
        return np.pad(counts, (above, len(self.text) - len(counts) - above))


def grown(mask: Mask, rows: int, columns: int) -> Mask:
    """By so many on each side."""
    mask = mask.copy()
    for lines, steps in ((mask, rows), (mask.T, columns)):
        for _ in range(steps):
            lines[1:] |= lines[:-1]
            lines[:-1] |= lines[1:]
    return mask


def runs(marked: Mask) -> Ints:
    """Rows of the start and the stop of each run of true values."""
    return np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2)


def _count_edges(one: Bytes, other: Bytes, contrast: int) -> Bytes:
    is_edge = np.maximum(one, other) - np.minimum(one, other) > contrast
    counts: Bytes = np.bitwise_count(is_edge.view(np.uint32))
    return counts


def _longer_than(mask: Mask, length: int) -> Mask:
    """The parts that go on downwards for at least so many rows."""
    steps = [min(1 << power, length - (1 << power)) for power in range((length - 1).bit_length())]
    mask = mask.copy("K")
    for step in steps:
        mask[:-step] &= mask[step:]
        mask[-step:] = False
    for step in steps:
        mask[step:] |= mask[:-step]
    return mask


def _find_drops(text: Mask) -> list[tuple[slice, int]]:
    """Upright strips, each with how far it must be moved down for the text to gather in the fewest rows."""
    high, wide = text.shape
    cuts = np.arange(_STRIPS + 1) * wide // _STRIPS
    most = int(_STEEPEST * wide * CELL)
    rises = np.array(sorted(range(-(most - most % _RISE_STEP), most + 1, _RISE_STEP), key=abs))
    drops = np.rint(rises[:, None] * np.linspace(0, 1, _STRIPS)).astype(np.intp) - np.minimum(rises, 0)[:, None]
    profiles = np.pad(np.add.reduceat(text, cuts[:-1], axis=1, dtype=np.int32).T, ((0, 0), (most, most)))
    rows = sliding_window_view(profiles, high + most, axis=1)[np.arange(_STRIPS), most - drops].sum(axis=1)
    return list(zip(map(slice, cuts[:-1], cuts[1:]), drops[(rows * rows).sum(axis=1).argmax()].tolist(), strict=True))
