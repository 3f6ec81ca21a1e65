"""Rulings that touch, as grids: two matrices of walls between the slots."""

from bisect import bisect_left
from itertools import pairwise

import numpy as np
from msgspec import Struct

from tablesift.core.model import Box
from tablesift.readers.paged.geometry.page import Floats, Mask, Ruling, Run
from tablesift.readers.paged.geometry.rulings import join_pieces

# In font sizes.
_TOUCH = 0.33
_SAME_BORDER = 0.38
_OVERHANG = 0.8
_MOST_RULINGS = 3000
_SHORTEST_FLOOR = 0.9
_SHORTEST_WALL = 0.7

# In points.
_LEAST_TOUCH = 2.0

# Shares and ratios.
_SHADED_LINE = 0.5

Span = tuple[int, int, int, int]
"""Row, column, rows spanned, columns spanned."""
Contents = dict[Span, list[Run]]
"""The runs of each cell that has any."""


class Lattice(Struct):
    xs: list[float]
    ys: list[float]
    sides: Mask
    """By row and border in `xs`: whether a wall stands there."""
    floors: Mask
    """By border in `ys` and column."""

    @property
    def box(self) -> Box:
        return self.xs[0], self.ys[0], self.xs[-1], self.ys[-1]

    def merged_cells(self) -> dict[int, Span]:
        """For each slot of a cell that covers several, by `row * columns + column`, that cell."""
        n_rows, n_cols = len(self.ys) - 1, len(self.xs) - 1
        if self.sides[:, 1:-1].all() and self.floors[1:-1].all():
            return {}
        open_right, open_below = np.zeros((2, n_rows, n_cols), bool)
        open_right[:, :-1], open_below[:-1] = ~self.sides[:, 1:-1], ~self.floors[1:-1]
        merged: dict[int, Span] = {}
        right, below = open_right.ravel().tolist(), open_below.ravel().tolist()
        for slot in np.flatnonzero(open_right | open_below).tolist():
            if slot in merged:
                continue
            across = down = 1
            while right[slot + across - 1] and slot + across not in merged:
                across += 1
            at = slot
            while all(below[at : at + across]) and all(right[at + n_cols : at + n_cols + across - 1]):
                at, down = at + n_cols, down + 1
            span = (*divmod(slot, n_cols), down, across)
            for first in range(slot, at + 1, n_cols):
                merged.update(dict.fromkeys(range(first, first + across), span))
        return merged


def find_lattices(horizontals: list[Ruling], verticals: list[Ruling], size: float) -> list[Lattice]:
    """From the smallest to the largest, so that a table inside a frame is met first."""
    horizontals = [ruling for ruling in horizontals if ruling.end - ruling.start > _SHORTEST_FLOOR * size]
    verticals = [ruling for ruling in verticals if ruling.end - ruling.start > _SHORTEST_WALL * size]
    if not (0 < len(horizontals) < _MOST_RULINGS and 0 < len(verticals) < _MOST_RULINGS):
        return []
    lattices = []
    for across, down in _touching_groups(horizontals, verticals, max(_LEAST_TOUCH, _TOUCH * size)):
        xs, ys = _borders(down, across, size), _borders(across, down, size)
        if len(xs) > 1 and len(ys) > 1:
            lattices.append(Lattice(xs, ys, _walls(down, xs, ys).T, _walls(across, ys, xs)))
    return sorted(lattices, key=lambda grid: (grid.xs[-1] - grid.xs[0]) * (grid.ys[-1] - grid.ys[0]))


def fill_edges(fills: Floats) -> tuple[list[Ruling], list[Ruling]]:
    """The outlines of shaded rectangles, less those that only shade a line of text inside another."""
    fills = fills[:_MOST_RULINGS]
    left, top, right, bottom = fills.T[:, :, None]
    inside = (left > left.T + 1) & (right < right.T - 1) & (top > top.T - 1) & (bottom < bottom.T + 1)
    fills = fills[~(inside & (right - left > _SHADED_LINE * (right - left).T)).any(axis=1)]
    return (
        join_pieces(*np.concatenate((fills[:, [0, 1, 2, 1]], fills[:, [0, 3, 2, 3]])).T),
        join_pieces(*np.concatenate((fills[:, [1, 0, 3, 0]], fills[:, [1, 2, 3, 2]])).T),
    )


def _touching_groups(
    horizontals: list[Ruling], verticals: list[Ruling], reach: float
) -> list[tuple[list[Ruling], list[Ruling]]]:
    """Sets of horizontals are bits of an integer, so that groups merge in one operation."""
    ys = [ruling.at for ruling in horizontals]
    extents: dict[tuple[int, int], int] = {}
    for i, ruling in enumerate(horizontals):
        extent = round(ruling.start - reach), round(ruling.end + reach)
        extents[extent] = extents.get(extent, 0) | 1 << i
    groups: list[tuple[int, list[Ruling]]] = []
    for vertical in verticals:
        level = (1 << bisect_left(ys, vertical.end + reach)) - (1 << bisect_left(ys, vertical.start - reach))
        touched = level & sum([bits for (left, right), bits in extents.items() if left <= vertical.at <= right])
        if touched:
            own = [vertical]
            for group in [group for group in groups if group[0] & touched]:
                groups.remove(group)
                touched, own = touched | group[0], group[1] + own
            groups.append((touched, own))
    return [([ruling for i, ruling in enumerate(horizontals) if bits >> i & 1], sorted(own)) for bits, own in groups]


def _borders(parallel: list[Ruling], crossing: list[Ruling], size: float) -> list[float]:
    """Where rulings stand, a double line counting once; and the ends of crossing rulings, where a side is open."""
    borders: list[float] = []
    last = float("-inf")
    for ruling in parallel:
        if ruling.at - last > _SAME_BORDER * size:
            borders.append(ruling.at)
        last = ruling.at
    start, end = min([ruling.start for ruling in crossing]), max([ruling.end for ruling in crossing])
    if start < borders[0] - _OVERHANG * size:
        borders.insert(0, start)
    if end > last + _OVERHANG * size:
        borders.append(end)
    return borders


def _walls(rulings: list[Ruling], borders: list[float], crossing: list[float]) -> Mask:
    """By border and by slot along it: whether a ruling passes the slot's middle."""
    count = len(crossing) - 1
    walls = bytearray(len(borders) * count)
    middles = [(a + b) / 2 for a, b in pairwise(crossing)]
    for ruling in rulings:
        border = (bisect_left(borders, ruling.at + 0.01) - 1) * count
        first, stop = bisect_left(middles, ruling.start), bisect_left(middles, ruling.end)
        walls[border + first : border + stop] = b"\1" * (stop - first)
    return np.frombuffer(walls, bool).reshape(-1, count)
