"""Rulings that touch, as grids: the walls and floors between the slots."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import itemgetter

from tablesift.core.model import Box
from tablesift.readers.paged.geometry.page import Ruling, Run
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
Walls = list[list[bool]]
"""By border, and by slot along it: whether a ruling passes there."""


class Lattice:
    def __init__(self, xs: list[float], ys: list[float], sides: Walls, floors: Walls) -> None:
        self.xs, self.ys = xs, ys
        self.sides, self.floors = sides, floors

    @property
    def box(self) -> Box:
        return self.xs[0], self.ys[0], self.xs[-1], self.ys[-1]

    def merged_cells(self) -> dict[int, Span]:
        """For each slot of a cell that covers several, by `row * columns + column`, that cell."""
        sides, floors = self.sides, self.floors
        n_rows, n_cols = len(floors) - 1, len(sides) - 1
        merged: dict[int, Span] = {}
        if all(map(all, sides[1:-1] + floors[1:-1])):
            return merged
        for row in range(n_rows):
            for col in range(n_cols):
                right, bottom = col + 1, row + 1
                if (sides[right][row] and floors[bottom][col]) or row * n_cols + col in merged:
                    continue
                while right < n_cols and not sides[right][row] and row * n_cols + right not in merged:
                    right += 1
                while bottom < n_rows and self._is_open_under(bottom, col, right):
                    bottom += 1
                span = row, col, bottom - row, right - col
                if span[2] * span[3] > 1:
                    merged.update({r * n_cols + c: span for r in range(row, bottom) for c in range(col, right)})
        return merged

    def _is_open_under(self, border: int, col: int, stop: int) -> bool:
        """Whether some columns have no floor at a border, and no wall between them in the row under it."""
        return not any(self.floors[border][col:stop]) and not any(side[border] for side in self.sides[col + 1 : stop])


def drawn_share(walls: Walls) -> float:
    return sum(border.count(True) for border in walls) / (len(walls) * len(walls[0]))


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
            lattices.append(Lattice(xs, ys, _walls(down, xs, ys), _walls(across, ys, xs)))
    return sorted(lattices, key=lambda grid: (grid.xs[-1] - grid.xs[0]) * (grid.ys[-1] - grid.ys[0]))


def find_shaded_lattices(fills: list[Box], size: float) -> list[Lattice]:
    """The grids that the edges of shaded rectangles make."""
    cells = _shaded_cells(fills)
    sides = join_pieces([Ruling(x, box[1], box[3]) for box in cells for x in (box[0], box[2])])
    return find_lattices(_tops_and_feet(cells), sides, size)


def level_edges(fills: list[Box]) -> list[Ruling]:
    """The tops and feet of shaded rectangles."""
    return _tops_and_feet(_shaded_cells(fills))


def _tops_and_feet(cells: list[Box]) -> list[Ruling]:
    return join_pieces([Ruling(y, box[0], box[2]) for box in cells for y in (box[1], box[3])])


def _shaded_cells(fills: list[Box]) -> list[Box]:
    """Without the rectangles that only shade a line of text inside another."""
    fills = sorted(fills[:_MOST_RULINGS], key=itemgetter(1))
    tops = [box[1] for box in fills]
    inner: set[int] = set()
    for left, top, right, bottom in fills:
        for at in range(bisect_right(tops, top - 1), bisect_left(tops, bottom + 1)):
            start, _, end, foot = fills[at]
            if (
                left + 1 < start
                and end < right - 1
                and foot < bottom + 1
                and end - start > _SHADED_LINE * (right - left)
            ):
                inner.add(at)
    return [box for at, box in enumerate(fills) if at not in inner]


def _touching_groups(
    horizontals: list[Ruling], verticals: list[Ruling], reach: float
) -> list[tuple[list[Ruling], list[Ruling]]]:
    """Sets of horizontals are bits of an integer, so that groups merge in one operation."""
    ys = [ruling.at for ruling in horizontals]
    extents: dict[tuple[int, int], int] = {}
    for i, ruling in enumerate(horizontals):
        extent = round(ruling.start - reach), round(ruling.end + reach)
        extents[extent] = extents.get(extent, 0) | 1 << i
    spread = [(float(left), float(right), bits) for (left, right), bits in extents.items()]
    groups: list[tuple[int, list[Ruling]]] = []
    for vertical in verticals:
        level = (1 << bisect_left(ys, vertical.end + reach)) - (1 << bisect_left(ys, vertical.start - reach))
        x = vertical.at
        touched = level & sum([bits for left, right, bits in spread if left <= x <= right])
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


def _walls(rulings: list[Ruling], borders: list[float], crossing: list[float]) -> Walls:
    """A ruling counts for the slots whose middles it passes."""
    middles = [(a + b) / 2 for a, b in pairwise(crossing)]
    walls = [[False] * len(middles) for _ in borders]
    for ruling in rulings:
        first, stop = bisect_left(middles, ruling.start), bisect_left(middles, ruling.end)
        walls[bisect_left(borders, ruling.at + 0.01) - 1][first:stop] = [True] * (stop - first)
    return walls
