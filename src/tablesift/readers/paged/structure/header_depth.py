"""How many lines of an aligned table are its header."""

from itertools import pairwise
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from tablesift.core.once import once
from tablesift.language.kinds import is_period
from tablesift.meaning.header_rows import is_sure_amount
from tablesift.readers.paged.geometry.barriers import FULL_WIDTH, Barriers
from tablesift.readers.paged.geometry.page import Ruling
from tablesift.readers.paged.geometry.phrases import is_title_mark
from tablesift.readers.paged.geometry.verdict import Verdict, decide
from tablesift.readers.paged.structure.table_line import TableLine, clash

# In font sizes.
_PAST_FIGURES = 0.2

# Shares and ratios.
_BLANK_LINE = 1.5
_FIGURES_AMONG_TITLES = 0.25

# Counts.
_DEEPEST_HEADER = 9
_MOST_LINES_OF_FIGURES = 3
_SHORTEST_AMOUNT = 6


class Depth(NamedTuple):
    lines: int
    is_ruled_off: bool


def header_depth(lines: list[TableLine], barriers: Barriers, shading: list[Ruling]) -> Verdict[Depth]:
    top = _Top(lines, barriers, shading)
    return decide(top, _TESTS, Verdict(Depth(0, False), "no titles stand over its figures"))


@mypyc_attr(native_class=False)
class _Top:
    """A table's lines, by their indexes."""

    def __init__(self, lines: list[TableLine], barriers: Barriers, shading: list[Ruling]) -> None:
        self.lines, self.barriers, self.shading = lines, barriers, shading
        self.data = [i for i, line in enumerate(lines) if _is_data(line, lines[i + 1 : i + 2])]
        while len(self.data) > 1 and _ends_titles(lines[self.data[0]], lines[self.data[-1]]):
            del self.data[0]
        self.first_data = self.data[0] if self.data else len(lines)
        self.ruled = [
            i
            for i, (a, b) in enumerate(pairwise(lines[: _DEEPEST_HEADER + 1]), 1)
            if any(r.end - r.start > FULL_WIDTH * barriers.width for r in barriers.between(a, b))
            or (
                a.pieces[0].first == 0
                and len(a.pieces) > 1
                and all(barriers.underline(piece.run, b) for piece in a.pieces)
            )
        ]
        """The lines under a ruling that crosses the table, or under a row of titles that each have their own."""

    @once
    def numeric(self) -> dict[int, float]:
        """The columns of figures, with their right ends."""
        pieces = (piece for i in self.data for piece in self.lines[i].pieces)
        return {piece.first: piece.run.right for piece in pieces if piece.figure and piece.first}

    @once
    def titled(self) -> list[int]:
        """The lines that follow one with a title over figures."""
        return [i + 1 for i, line in enumerate(self.lines[: self.first_data]) if _has_title(line, self.numeric)]

    @property
    def has_titles(self) -> bool:
        return bool(self.titled) and self.titled[-1] <= _DEEPEST_HEADER

    def has_columns_before(self, stop: int) -> bool:
        return any(len(line.pieces) > 1 for line in self.lines[:stop])

    def has_labels_around(self, i: int) -> bool:
        return self.lines[i].pieces[0].first == 0 == self.lines[i - 1].pieces[0].first


def _words_under_ruling(top: _Top) -> Depth | None:
    if top.data:
        return None
    first = next(filter(top.has_columns_before, top.ruled), 0)
    return Depth(first, True) if 0 < first <= len(top.lines) / 2 + 1 else Depth(0, False)


def _figures_as_titles(top: _Top) -> Depth | None:
    """Titles may be figures themselves (1, 5, 10): the first ruling, when several rows follow it, tells."""
    if not top.ruled or not top.first_data < top.ruled[0] <= top.first_data + _MOST_LINES_OF_FIGURES:
        return None
    depth, stop = [*top.ruled, len(top.lines)][:2]
    titles = top.lines[:depth]
    if any(clash(a, b) for a, b in pairwise(titles)) or sum(depth <= i < stop for i in top.data) < 2:
        return None
    pieces = [piece for line in titles for piece in line.pieces if piece.first]
    figures = [piece.run.text for piece in pieces if piece.figure]
    are_titles = all(len(text) < _SHORTEST_AMOUNT for text in figures) or 2 * len(figures) < len(pieces)
    last = [piece.run.text for piece in top.lines[top.first_data].pieces if piece.first]
    is_row = sum(bool(is_sure_amount(text)) for text in last) > len(last) / 2
    return Depth(depth, True) if are_titles and not is_row else None


def _untitled_figures(top: _Top) -> Depth | None:
    first = top.first_data
    if top.titled or top.ruled[:1] != [first] or len(top.lines[first - 1].pieces) < 2:
        return None
    return Depth(first, True) if len(top.ruled) < len(top.data) / 2 else None


def _closing_ruling(top: _Top) -> Depth | None:
    """A heading in the body may be centred over the figures, too, so titles below the ruling do not undo it."""
    lines = top.lines
    for i in top.ruled if top.has_titles else ():
        if i > top.first_data or not top.has_columns_before(i):
            continue
        if i > top.titled[-1] and all(r in top.shading for r in top.barriers.between(lines[i - 1], lines[i])):
            break
        if all(len(lines[later - 1].pieces) == 1 for later in top.titled if later > i):
            return Depth(i, True)
        if len(lines[i].pieces) >= len(top.numeric) and top.has_labels_around(i):
            return Depth(i, True)
    return None


def _blank_line(top: _Top) -> Depth | None:
    """It parts the header from the first lines of a tall row."""
    for i in range(1, top.titled[-1]) if top.has_titles else ():
        pitch, *later = [b.base - a.base for a, b in pairwise(top.lines[i - 1 : top.first_data + 1])]
        if later and top.has_labels_around(i) and pitch > _BLANK_LINE * max(later):
            return Depth(i, False)
    return None


def _last_titles(top: _Top) -> Depth | None:
    return Depth(top.titled[-1], False) if top.has_titles else None


_TESTS = (
    ("it has no figures, so only a ruling can end its header", _words_under_ruling),
    ("short figures stand over its first ruling", _figures_as_titles),
    ("a ruling stands over its first figures", _untitled_figures),
    ("a ruling closes its titles", _closing_ruling),
    ("a blank line follows its titles", _blank_line),
    ("titles stand over its figures", _last_titles),
)


def _is_data(line: TableLine, following: list[TableLine]) -> bool:
    figures = [piece for piece in line.pieces if piece.figure and piece.first and not is_period(piece.run.text)]
    are_few = len(figures) < _FIGURES_AMONG_TITLES * len(line.pieces) and line.pieces[0].first > 0
    return bool(figures) and (
        not are_few or any(len(line.pieces) == len(other.pieces) and clash(line, other) for other in following)
    )


def _ends_titles(line: TableLine, row: TableLine) -> bool:
    """Whether its only figures are marks or days, and it has as many words where a row has figures."""
    figures = [piece.run.text for piece in line.pieces if piece.figure and not is_period(piece.run.text)]
    if not all(map(is_title_mark, figures)):
        return False
    columns = {piece.first for piece in row.pieces if piece.figure and piece.first}
    words = sum(not piece.figure and piece.first in columns for piece in line.pieces)
    return words >= len(figures) + (line.pieces[0].first == 0)


def _has_title(line: TableLine, numeric: dict[int, float]) -> bool:
    return any(
        piece.first and col in numeric and piece.run.left < numeric[col] + _PAST_FIGURES * piece.run.size
        for piece in line.pieces
        for col in range(piece.first, piece.last + 1)
    )
