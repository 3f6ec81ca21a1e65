"""Horizontal rulings and edges of shading, as seen from the lines of a table."""

from bisect import bisect_left

from tablesift.readers.paged.geometry.page import Ruling, Run, Stretch
from tablesift.readers.paged.geometry.rulings import by_start

# In font sizes.
_UNDERLINE_DEPTH = 0.22
_UNDERLINE_OVERHANG = 0.4
_GAP_BETWEEN_CELLS = 0.45
_ABOVE_BASELINE = 0.1
_ABOVE_NEXT_BASELINE = 0.4

# In points.
_UNDERLINE_LEAD = 1.5
# Shares and ratios.
_OFF_CENTRE = 0.15
FULL_WIDTH = 0.85
"""The share of a table's width above which a ruling crosses all of it."""


class Barriers:
    def __init__(self, rulings: list[Ruling], left: float, right: float) -> None:
        self._rulings = sorted(rulings)
        self._ats = [ruling.at for ruling in self._rulings]
        self.width = right - left

    def drop_underlines(self, runs: list[Run]) -> None:
        """The underline of a link parts nothing."""
        for run in runs:
            first, stop = (
                bisect_left(self._ats, run.base),
                bisect_left(self._ats, run.base + _UNDERLINE_DEPTH * run.size),
            )
            for i in range(stop - 1, first - 1, -1):
                if (
                    self._rulings[i].start > run.left - _UNDERLINE_LEAD
                    and self._rulings[i].end < run.right + _UNDERLINE_OVERHANG * run.size
                ):
                    del self._rulings[i], self._ats[i]

    def between(self, upper: Stretch, lower: Stretch) -> list[Ruling]:
        first = bisect_left(self._ats, upper.base - _ABOVE_BASELINE * upper.size)
        return self._rulings[first : bisect_left(self._ats, lower.base - _ABOVE_NEXT_BASELINE * lower.size)]

    def part(self, upper: Run, lower: Run) -> bool:
        """Whether a ruling runs between two texts of one column."""
        x = (max(upper.left, lower.left) + min(upper.right, lower.right)) / 2
        return any(ruling.start < x < ruling.end for ruling in self.between(upper, lower))

    def is_over(self, run: Run, line: Stretch) -> bool:
        """Whether a ruling passes over the run, higher up than the line."""
        return any(r.start < run.centre < r.end for r in self._rulings[: bisect_left(self._ats, line.base)])

    def underline(self, run: Run, lower: Stretch) -> Ruling | None:
        """The ruling under a title, with the pieces that go on from it across the gaps between cells."""
        pieces = sorted(self.between(run, lower), key=by_start)
        own = next((ruling for ruling in pieces if ruling.start < run.centre < ruling.end), None)
        if own is None:
            return None
        start, end, gap = own.start, own.end, _GAP_BETWEEN_CELLS * run.size
        for ruling in pieces:
            end = max(end, ruling.end) if ruling.at == own.at and start < ruling.start < end + gap else end
        for ruling in reversed(pieces):
            start = min(start, ruling.start) if ruling.at == own.at and start - gap < ruling.end < end else start
        is_centred = abs((start + end) / 2 - run.centre) < _OFF_CENTRE * (end - start)
        return Ruling(own.at, start, end) if is_centred else own

    def share(self, upper: Stretch, lower: Stretch) -> float:
        """The share of the table's width that is ruled off between two lines."""
        covered, reached = 0.0, float("-inf")
        for start, end in sorted((ruling.start, ruling.end) for ruling in self.between(upper, lower)):
            covered += max(0.0, end - max(start, reached))
            reached = max(reached, end)
        return covered / self.width
