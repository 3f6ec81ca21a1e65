"""The columns that a table's lines show so far, against which further lines are tried."""

from bisect import bisect_left

from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.page import Stretch
from tablesift.readers.paged.geometry.phrases import is_amount

# In font sizes.
_FLUSH = 0.6
_OUTDENT = 3

# Counts.
_COLUMNS_A_BRIDGE = 3


class Occupied:
    """The stretches of x that a table's columns take up so far."""

    def __init__(self, lines: list[Line]) -> None:
        self.lefts: list[float] = []
        self.rights: list[float] = []
        self._first_figure: float | None = None
        for line in sorted(lines, key=lambda line: -len(line.runs)):
            self.add(line)

    def _reach(self, left: float, right: float) -> tuple[int, int]:
        return bisect_left(self.rights, left), bisect_left(self.lefts, right)

    @property
    def labels_end(self) -> float:
        """Where the figures begin. Before them may stand several columns of words, such as a label in two languages."""
        return self.rights[0] if self._first_figure is None else self._first_figure

    def add(self, line: Line) -> None:
        for run in line.runs[1:]:
            if self._first_figure is not None and run.left >= self._first_figure:
                break
            if is_amount(run.text):
                self._first_figure = run.left
        for run in line.runs:
            first, stop = self._reach(run.left, run.right)
            if stop == first:
                self.lefts.insert(first, run.left)
                self.rights.insert(first, run.right)
            elif stop == first + 1:
                if run.left < self.lefts[first]:
                    self.lefts[first] = run.left
                if run.right > self.rights[first]:
                    self.rights[first] = run.right

    def bridges(self, line: Line) -> int:
        """How many gutters the line's phrases cross."""
        reaches = [self._reach(run.left + 1, run.right - 1) for run in line.runs]
        return sum(stop - first - 1 for first, stop in reaches if stop > first)

    def admits(self, line: Line) -> bool:
        """Whether a line of several phrases keeps to these columns."""
        touched = {self._reach(run.left - 1, run.right + 1) for run in line.runs}
        return _COLUMNS_A_BRIDGE * self.bridges(line) < len(self.lefts) and (
            len(touched) > 1 or line.left > self.rights[0]
        )

    def is_flush(self, line: Stretch) -> bool:
        """Whether a lone phrase starts or ends where a column does."""
        edges = [(line.left, left) for left in self.lefts[1:]] + [(line.right, right) for right in self.rights[1:]]
        return any(abs(own - edge) < _FLUSH * line.size for own, edge in edges)

    def holds(self, line: Line) -> bool:
        """Whether a lone phrase lies in one column."""
        inside = line.left > self.lefts[0] - _OUTDENT * line.size and line.left < self.rights[-1]
        return inside and not self.bridges(line)
