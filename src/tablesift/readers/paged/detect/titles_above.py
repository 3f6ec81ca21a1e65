"""How far a table reaches above its first figures: over its section rows, up to its titles."""

from tablesift.language.kinds import is_period
from tablesift.meaning.captions import is_numbered_caption
from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.occupied import Occupied
from tablesift.readers.paged.geometry.page import Ruling, Run
from tablesift.readers.paged.geometry.roles import (
    ends_sentence,
    has_colon,
    has_figures,
    is_break,
    is_numbered_text,
    is_numbered_title,
    is_split,
)
from tablesift.readers.paged.geometry.wrapping import is_left_hanging

# In font sizes.
WIDEST_ROW_PITCH = 4.4
WRAP_PITCH = 1.75
_WIDEST_HEADER_PITCH = 2.9
_WIDEST_PITCH_UNDER_TITLES = 7.0
_UNDERLINE_DEPTH = 1.2
_OVERHANG = 6
_OVERHANG_OF_TITLES = 24
_TITLE_OVER_STUB = 18
_FLUSH = 0.1
_RULED_OFF_PITCH = 2
_PAGE_TITLE_PITCH = 1.3

# Shares and ratios.
_SAME_TYPE = 0.08
_LARGEST_TITLE_TYPE = 1.22
_RULING_SHORTFALL = 0.1
_CENTRED = 0.06

# Counts.
_FLUSH_TITLES = 3


def may_wrap(upper: Line, lower: Line, line: Line, occupied: Occupied) -> bool:
    close = lower.base - upper.base < WRAP_PITCH * line.size and abs(upper.size - lower.size) < _SAME_TYPE * line.size
    return close and occupied.holds(line) and (line.left > occupied.rights[0] or not is_break(line))


def grow_up(
    lines: list[Line], stop: int, occupied: Occupied, taken: list[bool], rulings: list[Ruling], in_header: bool = False
) -> tuple[int, int]:
    """Where the table whose body opens at `stop` starts, header included, and how many first lines are doubtful."""
    climb, start = _Climb(occupied, rulings, in_header, lines[stop].size), stop
    for i in range(stop - 1, -1, -1):
        line, below = lines[i], lines[i + 1]
        if taken[i] or not climb.reaches(line, below, start - i - 1):
            break
        if is_numbered_caption(line.text):
            break
        if climb.is_row_of_labels(line):
            start = i if is_split(line) else start
        elif is_numbered_title([line, below]):
            break
        elif is_split(line) or climb.has_flush_titles(line):
            if not climb.takes_titles(line, below, start - i > 1):
                break
            start = i
        elif line.left > climb.stub_right and not climb.is_loose_unit(line, below):
            if not climb.takes_spanning_title(line, below, start - i > 1):
                break
            start = i
        elif not climb.passes_label(line, below):
            break
    lead = start
    if start == stop:
        while lead and not taken[lead - 1] and may_wrap(lines[lead - 1], lines[lead], lines[lead - 1], occupied):
            lead -= 1
    return lead, start - lead


class _Climb:
    """Judges the lines above a table's body, from the nearest upwards."""

    def __init__(self, occupied: Occupied, rulings: list[Ruling], in_header: bool, size: float) -> None:
        self._occupied, self._rulings, self._size = occupied, rulings, size
        self._left, self._right = occupied.lefts[0], occupied.rights[-1]
        self._in_header = in_header
        self._needs_sure_titles = False
        """Since a line was passed that could as well be text over the table."""
        self.stub_right = occupied.rights[0] if len(occupied.rights) > 1 else occupied.lefts[0]

    def reaches(self, line: Line, below: Line, labels_passed: int) -> bool:
        most_labels, widest = (4, _WIDEST_HEADER_PITCH) if self._in_header else (8, WIDEST_ROW_PITCH)
        if self._in_header and self._is_underlined_header(line, below):
            widest = WIDEST_ROW_PITCH
        elif not self._in_header and self._are_sure_titles(line, below):
            widest = _WIDEST_PITCH_UNDER_TITLES
        elif self._needs_sure_titles and not self._in_header and (is_split(line) or line.left > self.stub_right):
            is_underlined = line.left > self.stub_right and self._is_underlined(line.runs[-1], line, below)
            if not is_underlined and (is_split(line) or not is_unit_line(line.text)):
                return False
        # The first rows may leave the last columns empty.
        overhang = _OVERHANG if self._in_header or len(line.runs) < 2 else _OVERHANG_OF_TITLES
        # A unit in small type may stand under the titles.
        size = max(below.size, self._size) if len(line.runs) > 1 else below.size
        is_near = labels_passed <= most_labels and pitch_between(line, below) <= widest
        return is_near and line.size <= _LARGEST_TITLE_TYPE * size and line.right <= self._right + overhang * line.size

    def is_row_of_labels(self, line: Line) -> bool:
        """Whether a line under the titles keeps to several columns of words, and leaves those of figures empty."""
        is_before_figures = self.stub_right < line.right < self._occupied.labels_end
        return is_before_figures and not self._in_header and self._occupied.holds(line) and not is_break(line)

    def is_loose_unit(self, line: Line, below: Line) -> bool:
        """Whether it is a unit that is the table's only if titles stand over it."""
        is_apart = pitch_between(line, below) > WRAP_PITCH and line.right > self._right
        return not self._in_header and (is_apart or self._needs_sure_titles) and is_unit_line(line.text)

    def has_flush_titles(self, line: Line) -> bool:
        """Whether its last phrases each start or end with a column, however narrow the gaps between them."""
        fewest = 2 if line.left > self.stub_right else _FLUSH_TITLES + 1
        return len(line.runs) >= fewest and all(map(self._occupied.is_flush, line.runs[-_FLUSH_TITLES:]))

    def takes_titles(self, line: Line, below: Line, after_label: bool) -> bool:
        self._right = max(self._right, line.right)
        has_stub = line.left < self.stub_right
        if line.right < self.stub_right or (has_stub and line.runs[0].right > self._occupied.lefts[-1]):
            return False
        if self._in_header:
            pitch = pitch_between(line, below)
            is_unit = is_unit_line(line.text) and not self._are_units_of_columns(line, below)
            if len(line.runs) < 3 and (is_unit or ends_sentence(line.text)):
                return False
            if is_numbered_text(line) or (after_label and pitch > WRAP_PITCH):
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
        is_apart = pitch_between(line, below) > WRAP_PITCH
        if not is_apart and self._has_own_ruling(line):
            return True  # its own short ruling makes even a unit a title
        if not self._in_header or (not is_apart and is_left_hanging(line.text) and is_unit_line(line.text)):
            return True  # "Thousands of" over "U.S. dollars" is one title
        return not (is_unit_line(line.text) or (after_label and is_apart) or self._is_page_title(line, below))

    def passes_label(self, line: Line, below: Line) -> bool:
        """Whether a line in the first column may be a section row, or part of the corner cell."""
        if self._in_header:
            return self._occupied.holds(line) and not is_break(line) and pitch_between(line, below) <= WRAP_PITCH
        is_in_stub = line.left < self.stub_right and self._occupied.holds(line)
        if is_in_stub and (not is_break(line) or is_unit_line(line.text)):
            return True
        # A heading that runs into the figures, a lead-in or a unit may stand between the titles and the rows.
        is_first, self._needs_sure_titles = not self._needs_sure_titles, True
        if is_unit_line(line.text):
            return True
        return is_first and line.right < self._occupied.lefts[-1] and (not is_break(line) or line.text[-1] == ":")

    def _are_sure_titles(self, line: Line, below: Line) -> bool:
        """Whether the line ends in titles of figures: repeated, flush with their columns, periods or underlined."""
        titles = line.runs[-2:]
        if len(titles) < 2 or titles[0].left < self.stub_right or has_figures(line):
            return False
        if titles[0].text == titles[1].text or self.has_flush_titles(line):
            return True
        return all(is_period(run.text) or self._is_underlined(run, line, below) for run in titles)

    def _are_units_of_columns(self, line: Line, below: Line) -> bool:
        """Each is flush with a column or underlined, unlike a remark such as 单位：元."""
        return not has_colon(line) and all(
            self._occupied.is_flush(run) or (run.left > self.stub_right and self._is_underlined(run, line, below))
            for run in line.runs
        )

    def _is_underlined(self, title: Run, line: Line, below: Line) -> bool:
        return self._has_ruling(line, below, title.centre, title.centre)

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
            and pitch_between(line, below) > _PAGE_TITLE_PITCH
            and not self._has_ruling(line, below, line.left, line.right)
        )


def pitch_between(line: Line, below: Line) -> float:
    return (below.base - line.base) / max(line.size, below.size)
