"""Tables found in a column of text by the gaps that successive lines share."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from tablesift.meaning.captions import is_aside, is_note, is_numbered_caption
from tablesift.meaning.units import is_unit_line
from tablesift.readers.pdf.aligned import Region
from tablesift.readers.pdf.columns import has_figures
from tablesift.readers.pdf.lines import Line
from tablesift.readers.pdf.page import Ruling
from tablesift.readers.pdf.phrases import is_figure, is_period

# In font sizes.
_WIDEST_ROW_PITCH = 4.4
_WIDEST_HEADER_PITCH = 2.9
_WRAP_PITCH = 1.75
_COLUMN_GAP = 0.8
_MOST_LOOSE_LINES = 14

_is_dotted_number = re.compile(r"[1-9]\d?(?:\.[1-9]\d?){1,3}\.?").fullmatch
_ends_sentence = re.compile(
    r"[。；]$|(?:如下|以下|下表|列示|包括)[^，。]{0,6}[:：]$|(?:follow(?:s|ing)|below)\b.{0,40}:$"
).search


class Occupied:
    """The stretches of x that a table's columns take up so far."""

    def __init__(self, lines: list[Line]) -> None:
        self.lefts: list[float] = []
        self.rights: list[float] = []
        for line in sorted(lines, key=lambda line: -len(line.runs)):
            self.add(line)

    def _reach(self, left: float, right: float) -> tuple[int, int]:
        return bisect_left(self.rights, left), bisect_left(self.lefts, right)

    def add(self, line: Line) -> None:
        for run in line.runs:
            first, stop = self._reach(run.left, run.right)
            if stop == first:
                self.lefts.insert(first, run.left)
                self.rights.insert(first, run.right)
            elif stop == first + 1:
                self.lefts[first] = min(self.lefts[first], run.left)
                self.rights[first] = max(self.rights[first], run.right)

    def bridges(self, line: Line) -> int:
        """How many gutters the line's phrases cross."""
        reaches = [self._reach(run.left + 1, run.right - 1) for run in line.runs]
        return sum(stop - first - 1 for first, stop in reaches if stop > first)

    def admits(self, line: Line) -> bool:
        """Whether a line of several phrases keeps to these columns."""
        touched = {self._reach(run.left - 1, run.right + 1) for run in line.runs}
        return 3 * self.bridges(line) < len(self.lefts) and (len(touched) > 1 or line.left > self.rights[0])

    def is_flush(self, line: Line) -> bool:
        """Whether a lone phrase starts or ends where a column does."""
        edges = [(line.left, left) for left in self.lefts[1:]] + [(line.right, right) for right in self.rights[1:]]
        return any(abs(own - edge) < 0.6 * line.size for own, edge in edges)

    def holds(self, line: Line) -> bool:
        """Whether a lone phrase lies in one column."""
        inside = line.left > self.lefts[0] - 3 * line.size and line.left < self.rights[-1]
        return inside and not self.bridges(line)


def is_split(line: Line) -> bool:
    runs = line.runs
    if len(runs) < 2 or _is_heading(line):
        return False
    widest = max(b.left - a.right for a, b in zip(runs, runs[1:], strict=False))
    return widest > _COLUMN_GAP * line.size or sum(is_figure(run.text) for run in runs) > max(1, len(runs) / 2)


def _is_heading(line: Line) -> bool:
    if len(line.runs) != 2:
        return False
    number, title = line.runs
    return (
        title.left - number.right < 3 * line.size and bool(_is_dotted_number(number.text)) and title.text[:2].isalpha()
    )


def is_break(line: Line) -> bool:
    """A line that no table runs through."""
    text = line.text
    if len(line.runs) == 1 and (_ends_sentence(text) or is_unit_line(text)):
        return True
    return (
        is_numbered_caption(text)
        or _is_heading(line)
        or (len(line.runs) < 3 and is_note(text) and not has_figures(line))
    )


def find_regions(lines: list[Line], rulings: list[Ruling]) -> Iterator[tuple[int, int, Region]]:
    """Each region with its start and stop in `lines`. Tables of figures are sought first, then tables of words."""
    split = [is_split(line) for line in lines]
    taken = [False] * len(lines)
    for needs_figures in (True, False):
        for seed, line in enumerate(lines):
            if taken[seed] or not split[seed] or (needs_figures and not has_figures(line)) or is_break(line):
                continue
            if not needs_figures and is_aside(line.text):
                continue
            occupied = _sample_columns(lines, seed)
            stop, tail = grow_down(lines, seed + 1, occupied, taken, needs_figures)
            start, lead = grow_up(lines, seed, occupied, taken, rulings)
            # The titles may show columns that the first rows leave empty.
            if stop < seed + 4 and (titles := next(filter(is_split, reversed(lines[start:seed])), None)):
                occupied.add(titles)
                stop, tail = grow_down(lines, seed + 1, occupied, taken, needs_figures)
            taken[start + lead : stop - tail] = [True] * (stop - tail - start - lead)
            yield start, stop, Region(lines[start:stop], None, lead, tail)


def _sample_columns(lines: list[Line], seed: int) -> Occupied:
    """The columns of a first row, whose label may stand on the lines around its figures, or be missing."""
    line = lines[seed]
    occupied = Occupied([line])
    for other in lines[max(0, seed - 1) : seed + 4]:
        is_level = abs(other.base - line.base) < 0.9 * line.size
        is_next_row = is_figure(line.runs[0].text) and 0 < other.base - line.base < 5 * line.size and is_split(other)
        if (is_level or is_next_row) and not occupied.bridges(other):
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
            is_set_off = i > stop or pitch > 1.25 * least_pitch
            if not occupied.admits(line) or (is_set_off and _is_header(line, numeric_rights)):
                break
            occupied.add(line)
            stop, wide = i + 1, 0
        elif not occupied.holds(line):
            wide += 1
            if wide > 1 or line.right > occupied.lefts[-1] or line.left < occupied.lefts[0] - 3 * line.size:
                break
        least_pitch = min(least_pitch, max(pitch, line.size))
    tail = stop
    while tail < len(lines) and not taken[tail] and _may_wrap(lines[tail - 1], lines[tail], lines[tail], occupied):
        tail += 1
    return tail, tail - stop


def _may_wrap(upper: Line, lower: Line, line: Line, occupied: Occupied) -> bool:
    close = lower.base - upper.base < _WRAP_PITCH * line.size and abs(upper.size - lower.size) < 0.08 * line.size
    return close and occupied.holds(line) and (line.left > occupied.rights[0] or not is_break(line))


def _is_header(line: Line, numeric_rights: list[float]) -> bool:
    """Whether titles stand where the table has figures, so that another table starts."""
    over = [run for run in line.runs if any(run.left < x < run.right + 3 * run.size for x in numeric_rights)]
    return bool(over) and not has_figures(line) and all(is_period(run.text) or not is_figure(run.text) for run in over)


def grow_up(
    lines: list[Line], stop: int, occupied: Occupied, taken: list[bool], rulings: list[Ruling]
) -> tuple[int, int]:
    """Where the table whose body opens at `stop` starts, header included, and how many first lines are doubtful."""
    start = stop
    stub_right = occupied.rights[0] if len(occupied.rights) > 1 else occupied.lefts[0]
    left, right = occupied.lefts[0], occupied.rights[-1]
    for i in range(stop - 1, -1, -1):
        line, below = lines[i], lines[i + 1]
        size, pitch = max(line.size, below.size), below.base - line.base
        in_header = any(map(is_split, lines[start:stop]))
        if (
            taken[i]
            or start - i > (5 if in_header else 9)
            or pitch > (_WIDEST_HEADER_PITCH if in_header else _WIDEST_ROW_PITCH) * size
        ):
            break
        if line.size > 1.22 * below.size or line.right > right + (6 if in_header or len(line.runs) < 2 else 24) * size:
            break
        right = max(right, line.right) if len(line.runs) > 1 else right
        if is_split(line) and not is_numbered_caption(line.text):
            stub, *titles = line.runs
            opens_wide = stub.left < stub_right and stub.right > occupied.lefts[-1]
            if (
                opens_wide
                or titles[-1].right < stub_right
                or (is_unit_line(line.text) and len(titles) < 2 and in_header)
            ):
                break
            if in_header and (
                start - i > 1
                and pitch > _WRAP_PITCH * size
                or _is_closed(line, below, rulings, left, right)
                and stub.left < stub_right
                and pitch > 2 * size
            ):
                break
            start = i
        elif line.left > stub_right:
            if _ends_sentence(line.text) or line.left < occupied.lefts[min(1, len(occupied.lefts) - 1)] - 12 * size:
                break
            if is_unit_line(line.text) and (
                in_header or start == stop and pitch > _WRAP_PITCH * size and line.right > right
            ):
                break
            if in_header and (
                start - i > 1 and pitch > _WRAP_PITCH * size or _is_page_title(line, below, rulings, left, right)
            ):
                break
            start = i
        elif is_break(line) and not (is_unit_line(line.text) and not in_header) or not occupied.holds(line):
            break
        elif in_header and pitch > _WRAP_PITCH * size:
            break
    lead = start
    while (
        lead
        and not taken[lead - 1]
        and start == stop
        and _may_wrap(lines[lead - 1], lines[lead], lines[lead - 1], occupied)
    ):
        lead -= 1
    return lead, start - lead


def _is_closed(line: Line, below: Line, rulings: list[Ruling], left: float, right: float) -> bool:
    """Whether a ruling as wide as the table lies between the lines."""
    slack = 0.1 * (right - left)
    return any(line.base < r.at < below.base and r.start < left + slack and r.end > right - slack for r in rulings)


def _is_page_title(line: Line, below: Line, rulings: list[Ruling], left: float, right: float) -> bool:
    """A title or date centred over the whole table, unlike a header that spans its figures."""
    if _is_closed(line, below, rulings, left, right):
        return True
    is_underlined = any(line.base < r.at < below.base and r.start < line.left and r.end > line.right for r in rulings)
    return (
        not is_underlined
        and line.left < (left + right) / 2 - line.size
        and below.base - line.base > 1.3 * line.size
        and abs((line.left + line.right - left - right) / 2) < 0.06 * (right - left)
    )
