"""The columns of a table that has no full grid, from the gaps that its lines share."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from operator import sub

from tablesift.readers.paged.geometry.lines import Line, fuse
from tablesift.readers.paged.geometry.page import Glyphs, Ruling, Run
from tablesift.readers.paged.geometry.phrases import is_figure
from tablesift.readers.paged.structure.table_line import Piece, TableLine

# In font sizes.
_CLEAR_GAP = 1.3
_JUTTING = 0.3
_FLUSH = 0.4
_WORD_SPACE = 0.27
_SPANNING_WEIGHT = 0.3
_LEAST_SUPPORT = 0.55

# In points.
_NARROWEST_GUTTER = 0.3
_WIDEST_REWARDED = 30.0
_TOUCH = 0.5

# Shares and ratios.
_WIDER_SPACE = 1.3
_REWARD_FOR_WIDTH = 1e-3


class Columns:
    def __init__(self, dividers: list[float], lefts: list[float], rights: list[float]) -> None:
        """`lefts` and `rights` are how far each column's own text reaches."""
        self.dividers, self.lefts, self.rights = dividers, lefts, rights

    def centre(self, first: int, last: int) -> float:
        return (self.lefts[first] + self.rights[last]) / 2


class _Cover:
    """A weighted stretch of x, and the indexes of the possible dividers that it lies over."""

    def __init__(self, left: float, right: float, weight: float, places: list[float]) -> None:
        self.left, self.right, self.weight = left, right, weight
        self.first, self.stop = bisect_left(places, left), bisect_left(places, right)


def find_dividers(lines: list[Line], verticals: list[Ruling], body_start: int) -> list[float]:
    """Place one divider at a time where it parts most neighbours and cuts fewest phrases."""
    edges = sorted([edge for line in lines for run in line.runs for edge in (run.left, run.right)])
    gutters = [(left, right - left) for left, right in pairwise(edges) if right - left > _NARROWEST_GUTTER]
    places = [left + width / 2 for left, width in gutters]
    gaps: list[_Cover] = []
    phrases: list[_Cover] = []
    for i, line in enumerate(lines):
        weight = 1.0 if i >= body_start and len(line.runs) > 1 else _SPANNING_WEIGHT
        phrases += [_Cover(run.left, run.right, weight, places) for run in line.runs]
        gaps += [_Cover(a.right, b.left, _support(a, b), places) for a, b in pairwise(line.runs) if a.right < b.left]
    if not places:
        return []
    rewards = [_REWARD_FOR_WIDTH * min(width, _WIDEST_REWARDED) for _, width in gutters]
    costs: list[float] = list(map(sub, _weigh(phrases, len(places)), rewards))
    dividers: list[float] = []
    for x in sorted(ruling.at for ruling in verticals):
        if len(rest := _unparted(gaps, x)) < len(gaps):
            dividers.append(x)
            gaps = rest
    while gaps:
        gains: list[float] = list(map(sub, _weigh(gaps, len(places)), costs))
        x = places[gains.index(best := max(gains))]
        if best < _LEAST_SUPPORT or len(rest := _unparted(gaps, x)) == len(gaps):
            break
        dividers.append(x)
        gaps = rest
    return _without_untitled_twins(sorted(dividers), lines, body_start)


def _support(before: Run, after: Run) -> float:
    return 1.0 if is_figure(after.text) else min(1.0, (after.left - before.right) / (_CLEAR_GAP * before.size))


def _unparted(gaps: list[_Cover], x: float) -> list[_Cover]:
    return [gap for gap in gaps if not gap.left < x < gap.right]


def _weigh(covers: list[_Cover], count: int) -> Iterator[float]:
    """The weight that lies over each of `count` places."""
    opened, closed = [0.0] * (count + 1), [0.0] * (count + 1)
    for cover in covers:
        opened[cover.first] += cover.weight
        closed[cover.stop] += cover.weight
    return accumulate(map(sub, opened[:-1], closed))


def _without_untitled_twins(dividers: list[float], lines: list[Line], body_start: int) -> list[float]:
    """A title that is set to one side of its figures makes no column of its own."""
    if not body_start or len(dividers) < 2:
        return dividers
    filled = {bisect_right(dividers, run.centre) for line in lines[body_start:] for run in line.runs}
    empty = [col for col in range(1, len(dividers) + 1) if col not in filled]
    if not empty:
        return dividers
    titled = [{bisect_right(dividers, run.centre) for run in line.runs} for line in lines[:body_start]]
    for col in empty:
        own = [cols for cols in titled if col in cols]
        for twin in (col + 1, col - 1):
            if twin and twin in filled and not any(twin in cols for cols in own):
                at = min(col, twin)
                return _without_untitled_twins(dividers[:at] + dividers[at + 1 :], lines, body_start)
    return dividers


def place_phrases(
    lines: list[Line], dividers: list[float], glyphs: Glyphs, body_start: int
) -> tuple[list[TableLine], Columns]:
    rows = [line.runs for line in lines]
    columns = _measure(rows[body_start:], rows[:body_start], dividers)
    # A phrase alone on its line is a heading.
    rows = [[part for run in runs for part in _cut(run, columns, glyphs)] if len(runs) > 1 else runs for runs in rows]
    if sum(map(len, rows)) > sum(len(line.runs) for line in lines):
        columns = _measure(rows[body_start:], rows[:body_start], dividers)
    placed = []
    for line, runs in zip(lines, rows, strict=True):
        pieces: list[Piece] = []
        for run in runs:
            first, last = bisect_right(dividers, run.left + _TOUCH), bisect_left(dividers, run.right - _TOUCH)
            if first != last:
                first, last = _narrow(run, min(first, last), max(first, last), columns)
            if pieces and first <= pieces[-1].last:
                before = pieces[-1]
                if before.first < first and before.last == first:
                    before.last -= 1
                elif first < last and before.last == first:
                    first += 1
                else:
                    pieces.pop()
                    run, first, last = fuse([before.run, run]), before.first, max(last, before.last)
            pieces.append(Piece(run, first, last, is_figure(run.text)))
        placed.append(TableLine(line, pieces))
    return placed, columns


def _measure(body: list[list[Run]], header: list[list[Run]], dividers: list[float]) -> Columns:
    count = len(dividers) + 1
    lefts, rights = [float("inf")] * count, [float("-inf")] * count
    # The lowest header line counts too, since a title is often wider than its figures.
    for runs in body + header[-1:]:
        for run in runs:
            col = bisect_right(dividers, run.left)
            if col == count - 1 or run.right <= dividers[col]:
                if run.left < lefts[col]:
                    lefts[col] = run.left
                if run.right > rights[col]:
                    rights[col] = run.right
    for col in range(count):
        if lefts[col] > rights[col]:
            lefts[col] = dividers[col - 1] + 1 if col else dividers[0] - 2
            rights[col] = dividers[col] - 1 if col < count - 1 else dividers[-1] + 2
    return Columns(dividers, lefts, rights)


def _narrow(run: Run, first: int, last: int, columns: Columns) -> tuple[int, int]:
    """A phrase that only juts into the gutter does not span the next column."""
    if run.right < columns.lefts[last] + _JUTTING * run.size and run.left < columns.rights[last - 1]:
        last -= 1
    if first < last and run.left > columns.rights[first] - _JUTTING * run.size and run.right > columns.lefts[first + 1]:
        first += 1
    return first, last


def _cut(run: Run, columns: Columns, glyphs: Glyphs) -> list[Run]:
    """Texts of close columns that were taken for one phrase: at a divider they have a wide space, or both are flush."""
    if " " not in run.text:
        return [run]
    crossed = range(bisect_right(columns.dividers, run.left), bisect_left(columns.dividers, run.right))
    if not crossed:
        return [run]
    words = glyphs.words(run)
    gaps = [b.left - a.right for a, b in pairwise(words)]
    slack = _FLUSH * run.size
    cuts = {
        i: col
        for i, (a, b) in enumerate(pairwise(words))
        for col in crossed
        if a.right < columns.lefts[col + 1] + slack and b.left > columns.rights[col] - slack
    }
    usual = min([gap for i, gap in enumerate(gaps) if i not in cuts], default=_WORD_SPACE * run.size)
    ends_flush = abs(run.right - columns.rights[crossed[-1] + 1]) < slack
    kept = [
        i + 1
        for i, col in cuts.items()
        if gaps[i] > _WIDER_SPACE * usual
        or (is_figure(words[i + 1].text) and is_figure(words[i].text) and words[i].text[-1] != ",")
        or (
            ends_flush
            and col > 0
            and not words[i + 1].text[0].islower()
            and abs(words[i].right - columns.rights[col]) < slack
        )
    ]
    return [fuse(words[start:stop]) for start, stop in pairwise([0, *kept, len(words)])] if kept else [run]
