"""Tables found in a column of text by the gaps that successive lines share."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest

from tablesift.language.kinds import is_period
from tablesift.meaning.captions import is_aside, is_numbered_caption
from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.occupied import Occupied
from tablesift.readers.paged.geometry.page import Ruling
from tablesift.readers.paged.geometry.phrases import is_figure
from tablesift.readers.paged.geometry.roles import (
    ends_sentence,
    has_figures,
    is_break,
    is_header,
    is_numbered_title,
    is_split,
)
from tablesift.readers.paged.structure.aligned import Region

# In font sizes.
_WIDEST_ROW_PITCH = 4.4
_WIDEST_HEADER_PITCH = 2.9
_WIDEST_PITCH_UNDER_TITLES = 7.0
_UNDERLINE_DEPTH = 1.2
_WRAP_PITCH = 1.75
_MOST_LOOSE_LINES = 14
_MOST_LABEL_LINES = 4
_LEVEL = 0.9
_SAMPLED_DEPTH = 5
_OUTDENT = 3
_OVERHANG = 6
_OVERHANG_OF_TITLES = 24
_TITLE_OVER_STUB = 18
_FLUSH = 0.1
_RULED_OFF_PITCH = 2
_PAGE_TITLE_PITCH = 1.3

# Shares and ratios.
_SET_OFF = 1.25
_SAME_TYPE = 0.08
_LARGEST_TITLE_TYPE = 1.22
_RULING_SHORTFALL = 0.1
_CENTRED = 0.06


def find_regions(lines: list[Line], rulings: list[Ruling]) -> Iterator[Region]:
    """Tables of figures are sought first, then tables of words."""
    split = [is_split(line) for line in lines]
    taken = [False] * len(lines)
    for needs_figures in (True, False):
        for seed, line in enumerate(lines):
            if taken[seed] or not split[seed] or (needs_figures and not has_figures(line)) or is_break(line):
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
        if not is_over_label or not _may_wrap(other, below, other, occupied):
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
        if taken[i] or pitch > _WIDEST_ROW_PITCH * line.size or i - stop > _MOST_LOOSE_LINES:
            break
        in_last_columns = line.left > occupied.rights[0] and occupied.holds(line) and pitch < _WRAP_PITCH * line.size
        if not in_last_columns and is_break(line):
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
    while tail < len(lines) and not taken[tail] and _may_wrap(lines[tail - 1], lines[tail], lines[tail], occupied):
        tail += 1
    return tail, tail - stop


def _may_wrap(upper: Line, lower: Line, line: Line, occupied: Occupied) -> bool:
    close = lower.base - upper.base < _WRAP_PITCH * line.size and abs(upper.size - lower.size) < _SAME_TYPE * line.size
    return close and occupied.holds(line) and (line.left > occupied.rights[0] or not is_break(line))


def _opens_header(lines: list[Line], numeric_rights: list[float]) -> bool:
    """Where titles are set at the foot of their cells, the first line may have none over the figures."""
    for line, below in zip_longest(lines, lines[1:]):
        if is_header(line, numeric_rights):
            return True
        if has_figures(line) or not below or not is_split(below) or _pitch(line, below) > _WRAP_PITCH:
            break
    return False


def grow_up(
    lines: list[Line], stop: int, occupied: Occupied, taken: list[bool], rulings: list[Ruling], in_header: bool = False
) -> tuple[int, int]:
    """Where the table whose body opens at `stop` starts, header included, and how many first lines are doubtful."""
    climb, start = _Climb(occupied, rulings, in_header), stop
    for i in range(stop - 1, -1, -1):
        line, below = lines[i], lines[i + 1]
        if taken[i] or not climb.reaches(line, below, start - i - 1):
            break
        if is_numbered_title([line, below]) or is_numbered_caption(line.text):
            break
        if is_split(line):
            if not climb.takes_titles(line, below, start - i > 1):
                break
            start = i
        elif line.left > climb.stub_right:
            if not climb.takes_spanning_title(line, below, start - i > 1):
                break
            start = i
        elif not climb.passes_label(line, below):
            break
    lead = start
    if start == stop:
        while lead and not taken[lead - 1] and _may_wrap(lines[lead - 1], lines[lead], lines[lead - 1], occupied):
            lead -= 1
    return lead, start - lead


class _Climb:
    """Judges the lines above a table's body, from the nearest upwards."""

    def __init__(self, occupied: Occupied, rulings: list[Ruling], in_header: bool) -> None:
        self._occupied, self._rulings = occupied, rulings
        self._left, self._right = occupied.lefts[0], occupied.rights[-1]
        self._in_header = in_header
        self.stub_right = occupied.rights[0] if len(occupied.rights) > 1 else occupied.lefts[0]

    def reaches(self, line: Line, below: Line, labels_passed: int) -> bool:
        most_labels, widest = (4, _WIDEST_HEADER_PITCH) if self._in_header else (8, _WIDEST_ROW_PITCH)
        if self._in_header and self._is_underlined_header(line, below):
            widest = _WIDEST_ROW_PITCH
        elif not self._in_header and self._are_sure_titles(line, below):
            widest = _WIDEST_PITCH_UNDER_TITLES
        # The first rows may leave the last columns empty.
        overhang = _OVERHANG if self._in_header or len(line.runs) < 2 else _OVERHANG_OF_TITLES
        is_near = labels_passed <= most_labels and _pitch(line, below) <= widest
        return (
            is_near
            and line.size <= _LARGEST_TITLE_TYPE * below.size
            and line.right <= self._right + overhang * line.size
        )

    def takes_titles(self, line: Line, below: Line, after_label: bool) -> bool:
        self._right = max(self._right, line.right)
        has_stub = line.left < self.stub_right
        if line.right < self.stub_right or (has_stub and line.runs[0].right > self._occupied.lefts[-1]):
            return False
        if self._in_header:
            pitch = _pitch(line, below)
            if (len(line.runs) < 3 and is_unit_line(line.text)) or (after_label and pitch > _WRAP_PITCH):
                return False
            if (
                has_stub
                and pitch > _RULED_OFF_PITCH
                and self._is_ruled_off(line, below)
                and not self._is_underlined_header(line, below)
            ):
                return False
        self._in_header = True
        return True

    def takes_spanning_title(self, line: Line, below: Line, after_label: bool) -> bool:
        first_figures = self._occupied.lefts[:2][-1]
        if ends_sentence(line.text) or line.left < first_figures - _TITLE_OVER_STUB * line.size:
            return False
        is_apart = _pitch(line, below) > _WRAP_PITCH
        if not is_apart and self._has_own_ruling(line):
            return True  # its own short ruling makes even a unit a title
        if not self._in_header:
            return not (is_apart and line.right > self._right and is_unit_line(line.text))
        return not (is_unit_line(line.text) or (after_label and is_apart) or self._is_page_title(line, below))

    def passes_label(self, line: Line, below: Line) -> bool:
        """Whether a line in the first column may be a section row, or part of the corner cell."""
        if self._in_header:
            return self._occupied.holds(line) and not is_break(line) and _pitch(line, below) <= _WRAP_PITCH
        return self._occupied.holds(line) and (not is_break(line) or is_unit_line(line.text))

    def _are_sure_titles(self, line: Line, below: Line) -> bool:
        """Whether the line ends in titles of figures that are periods, or underlined."""
        titles = line.runs[-2:]
        if len(titles) < 2 or titles[0].left < self.stub_right or has_figures(line):
            return False
        return all(is_period(run.text) or self._has_ruling(line, below, run.centre, run.centre) for run in titles)

    def _has_own_ruling(self, line: Line) -> bool:
        under = (r for r in self._rulings if 0 < r.at - line.base < _UNDERLINE_DEPTH * line.size)
        return any(self.stub_right < r.start < line.left and r.end > line.right - line.size for r in under)

    def _is_ruled_off(self, line: Line, below: Line) -> bool:
        slack = _RULING_SHORTFALL * (self._right - self._left)
        return self._has_ruling(line, below, self._left + slack, self._right - slack)

    def _is_underlined_header(self, line: Line, below: Line) -> bool:
        """Whether the true titles stand here, and what was taken for titles is the first line of a row."""
        if len(line.runs) <= len(below.runs) + 1 or has_figures(line) or not self._is_ruled_off(line, below):
            return False
        return not any(line.base + line.size < ruling.at < below.base for ruling in self._rulings)

    def _has_ruling(self, line: Line, below: Line, start: float, end: float) -> bool:
        return any(line.base < r.at < below.base and r.start < start and r.end > end for r in self._rulings)

    def _is_page_title(self, line: Line, below: Line) -> bool:
        """A title or date centred over the whole table, unlike a header that spans its figures."""
        if self._is_ruled_off(line, below):
            return True
        if any(abs(run.right - line.right) < _FLUSH * line.size < abs(run.left - line.left) for run in below.runs):
            return False  # the upper line of a title that is set to the right
        centre, width = (self._left + self._right) / 2, self._right - self._left
        is_centred = line.left < centre - line.size and abs((line.left + line.right) / 2 - centre) < _CENTRED * width
        return (
            is_centred
            and _pitch(line, below) > _PAGE_TITLE_PITCH
            and not self._has_ruling(line, below, line.left, line.right)
        )


def _pitch(line: Line, below: Line) -> float:
    return (below.base - line.base) / max(line.size, below.size)
