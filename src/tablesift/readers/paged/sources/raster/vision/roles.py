"""Labels, figures and prose told apart by their looks, so that each is recognised only when it is needed."""

from statistics import median_low
from typing import NamedTuple

import numpy as np

from tablesift.readers.paged.geometry.page import Floats, Mask
from tablesift.readers.paged.sources.raster.scan import Role
from tablesift.readers.paged.sources.raster.vision.pixels import Boxes, Pixels, sides, stretches, within
from tablesift.readers.paged.sources.raster.vision.sheet import Sheet

# In heights of a line.
_SHORTEST_PROSE = 15
_WIDEST_LEADING = 1.9
_DEEPEST_INDENT = 4
_HIGHEST_DIGITS = 1.35
_CHINESE_CROSSINGS = 2.25
"""How many strokes a column of pixels crosses, on average, in Chinese; digits and letters have fewer."""


def find_roles(sheet: Sheet) -> list[Role]:
    boxes, height = sheet.boxes, sheet.height
    is_prose = _prose(boxes, sheet.verticals, height)
    roles = []
    is_inner = _follow_others(boxes, height)
    at, start, end = sheet.verticals.T
    walls = (at < boxes[:, :1]) & (start < boxes[:, 1:2]) & (end > boxes[:, 3:])
    # A label may stand in the second cell, after a number or a note.
    is_entry = walls.sum(axis=1) > 2
    for box, prose, inner, entry in zip(boxes, is_prose.tolist(), is_inner.tolist(), is_entry.tolist(), strict=True):
        # Capitals look like digits, but a title or a label opens its line.
        is_figure = inner and looks_like_figure(within(sheet.grey, box) < sheet.level - 25, height)
        roles.append(
            Role.PROSE if prose else Role.FIGURE if is_figure else Role.ENTRY if entry and inner else Role.LABEL
        )
    return roles


def _follow_others(boxes: Boxes, height: float) -> Mask:
    """Whether each box is short, and has another to its left at about its level."""
    middles = (boxes[:, 1] + boxes[:, 3]) / 2
    order = middles.argsort()
    firsts, stops = (np.searchsorted(middles[order], middles + side * height) for side in (-1.2, 1.2))
    rights = boxes[order, 2]
    leftmost = np.array([rights[first:stop].min() for first, stop in zip(firsts, stops, strict=True)])
    follows: Mask = (leftmost < boxes[:, 0]) & (sides(boxes)[0] < _SHORTEST_PROSE * height)
    return follows


def _prose(boxes: Boxes, verticals: Floats, height: float) -> Mask:
    """Long lines that stand in line with another long one, above or below."""
    long = np.flatnonzero(sides(boxes)[0] > _SHORTEST_PROSE * height)
    left, top, right, bottom = boxes[long].T[:, :, None]
    leads = (bottom - 0.5 * height < top.T) & (bottom + _WIDEST_LEADING * height > top.T)
    leads &= (np.abs(left.T - left) < _DEEPEST_INDENT * height) & (right + _DEEPEST_INDENT * height > right.T)
    # The upper line is full: nothing in its column reaches much further.
    same_column = np.abs(left.T - left) < _DEEPEST_INDENT * height
    leads &= right - left > 0.8 * np.where(same_column, (right - left).T, 0).max(axis=1, keepdims=True, initial=0)
    at, start, end = verticals.T
    walls = (start < top) & (end > bottom)
    in_cell = (walls & (at < left)).any(axis=1) & (walls & (at > right)).any(axis=1) & (walls.sum(axis=1) > 2)
    is_prose = np.zeros(len(boxes), bool)
    is_prose[long] = (leads.any(axis=0) | leads.any(axis=1)) & ~in_cell
    return is_prose


def looks_chinese(ink: Pixels) -> bool:
    crossings = np.count_nonzero(ink[1:] > ink[:-1]) + np.count_nonzero(ink[0])
    return bool(crossings > _CHINESE_CROSSINGS * np.count_nonzero(ink.any(axis=0)))


def looks_like_figure(ink: Pixels, height: float) -> bool:
    """Digits are narrow and all of one height, which lower-case letters and Chinese characters are not."""
    high = len(ink)
    if high < 0.4 * height or not ink.any():
        return True
    tall = [glyph for glyph in glyph_extents(ink) if glyph.high > 0.5 * high]
    if not tall or high > _HIGHEST_DIGITS * height or looks_chinese(ink):
        return False
    top, bottom = median_low(glyph.top for glyph in tall), median_low(glyph.bottom for glyph in tall)
    # The first and the last may be brackets.
    uneven = sum(max(abs(glyph.top - top), abs(glyph.bottom - bottom)) > 0.1 * high for glyph in tall[1:-1])
    is_narrow = sum(glyph.wide < 0.82 * (bottom - top) for glyph in tall) > 0.3 * len(tall)
    return is_narrow and top < 0.17 * high and uneven <= 0.1 * len(tall)


class Extent(NamedTuple):
    top: int
    bottom: int
    wide: int

    @property
    def high(self) -> int:
        return self.bottom - self.top


def glyph_extents(ink: Pixels) -> list[Extent]:
    """One for each stretch of columns that have ink."""
    starts, stops = stretches(ink).T
    rows = np.logical_or.reduceat(ink, starts, axis=1)
    tops, bottoms = rows.argmax(axis=0), len(ink) - rows[::-1].argmax(axis=0)
    return list(map(Extent, tops.tolist(), bottoms.tolist(), (stops - starts).tolist()))
