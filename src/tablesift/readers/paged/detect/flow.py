"""Tables found in a column of text by the gaps that successive lines share."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest

from tablesift.language.words.layout import CROSSES, TICKS
from tablesift.meaning.captions import is_aside
from tablesift.readers.paged.detect.titles_above import WIDEST_ROW_PITCH, WRAP_PITCH, grow_up, may_wrap, pitch_between
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.occupied import Occupied
from tablesift.readers.paged.geometry.page import Ruling
from tablesift.readers.paged.geometry.phrases import is_amount, is_figure
from tablesift.readers.paged.geometry.roles import (
    has_figures,
    is_break,
    is_header,
    is_numbered_text,
    is_numbered_title,
    is_split,
)
from tablesift.readers.paged.structure.aligned import Region

# In font sizes.
_LEVEL = 0.9
_SAMPLED_DEPTH = 5
_OUTDENT = 3

# Shares and ratios.
_SET_OFF = 1.25

# Counts.
_MOST_LOOSE_LINES = 14
_MOST_LABEL_LINES = 4

_MARKS = frozenset(CROSSES + TICKS)


def find_regions(lines: list[Line], rulings: list[Ruling]) -> Iterator[Region]:
    """Tables of figures are sought first, then tables of words."""
    split = [is_split(line) for line in lines]
    taken = [False] * len(lines)
    for needs_figures in (True, False):
        for seed, line in enumerate(lines):
            if taken[seed] or not split[seed] or (needs_figures and not _opens_figures(line)) or is_break(line):
                continue
            if not needs_figures and (is_aside(line.text) or is_numbered_title(lines[seed : seed + 3])):
                continue
            occupied = _sample_columns(lines, seed)
            stop, tail = grow_down(lines, seed + 1, occupied, taken, needs_figures)
            start, lead = grow_up(lines, seed, occupied, taken, rulings)
            # The titles may show columns that the first rows leave empty.
            if stop < seed + 4 and (titles := next(filter(is_split, reversed(lines[start:seed])), None)):
                occupied.add(titles)
                stop, tail = grow_down(lines, seed + 1, occupied, taken, needs_figures)
            taken[start + lead : stop - tail] = [True] * (stop - tail - start - lead)
            yield Region(lines[start:stop], None, lead, tail)


def _opens_figures(line: Line) -> bool:
    """A lone cross or tick is as likely in a table of words, which must not be cut at it."""
    figures = [run.text for run in line.runs[1:] if is_amount(run.text)]
    return len(figures) > 1 or any(text not in _MARKS for text in figures)


def _sample_columns(lines: list[Line], seed: int) -> Occupied:
    """The columns of a first row, whose label may stand on the lines around its figures, or be missing."""
    line = lines[seed]
    occupied = Occupied([line])
    for other in lines[max(0, seed - 1) : seed + 4]:
        is_level = abs(other.base - line.base) < _LEVEL * line.size
        is_next_row = (
            is_figure(line.runs[0].text) and 0 < other.base - line.base < _SAMPLED_DEPTH * line.size and is_split(other)
        )
        if (is_level or is_next_row) and not occupied.bridges(other):
            occupied.add(other)
    if is_figure(line.runs[0].text):
        return occupied
    # The last line of a wrapped label may be short and hang far in.
    for below, other in pairwise(reversed(lines[max(0, seed - _MOST_LABEL_LINES) : seed + 1])):
        is_over_label = len(other.runs) == 1 and other.left < occupied.rights[0] and other.right > occupied.lefts[0]
        if not is_over_label or not may_wrap(other, below, other, occupied):
            break
        occupied.add(other)
    return occupied


def grow_down(lines: list[Line], start: int, occupied: Occupied, taken: list[bool], numeric: bool) -> tuple[int, int]:
    """Where the table that reaches `start` stops, and how many of its last lines are doubtful."""
    stop, wide = start, 0
    numeric_rights = [run.right for run in lines[start - 1].runs[1:] if is_figure(run.text)] if numeric else []
    least_pitch = float("inf")
    for i in range(start, len(lines)):
        line, pitch = lines[i], lines[i].base - lines[i - 1].base
        if taken[i] or pitch > WIDEST_ROW_PITCH * line.size or i - stop > _MOST_LOOSE_LINES:
            break
        in_last_columns = line.left > occupied.rights[0] and occupied.holds(line) and pitch < WRAP_PITCH * line.size
        if not in_last_columns and is_break(line):
            break
        if numeric and line.runs[0].right < occupied.lefts[0] and is_numbered_text(line) and not has_figures(line):
            break
        if is_split(line) or (
            is_figure(line.runs[-1].text) and line.left > occupied.rights[0] and occupied.is_flush(line)
        ):
            is_set_off = i > stop or pitch > _SET_OFF * least_pitch
            if not occupied.admits(line) or (is_set_off and _opens_header(lines[i : i + 3], numeric_rights)):
                break
            occupied.add(line)
            stop, wide = i + 1, 0
        elif not occupied.holds(line):
            wide += 1
            if wide > 1 or line.right > occupied.lefts[-1] or line.left < occupied.lefts[0] - _OUTDENT * line.size:
                break
        least_pitch = min(least_pitch, max(pitch, line.size))
    tail = stop
    while tail < len(lines) and not taken[tail] and may_wrap(lines[tail - 1], lines[tail], lines[tail], occupied):
        tail += 1
    return tail, tail - stop


def _opens_header(lines: list[Line], numeric_rights: list[float]) -> bool:
    """Where titles are set at the foot of their cells, the first line may have none over the figures."""
    for line, below in zip_longest(lines, lines[1:]):
        if is_header(line, numeric_rights):
            return True
        if has_figures(line) or not below or not is_split(below) or pitch_between(line, below) > WRAP_PITCH:
            break
    return False
