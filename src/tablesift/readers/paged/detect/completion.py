"""Nothing stranded: a table takes the columns, labels, rows and titles around it that line up with it.

Each finder stops where its own evidence ends, be that a ruling, a fill or a gap. Here every table is grown by the
text alone, and read again; the new reading stands unless it fuses figures or breaks sums.
"""

from collections.abc import Iterator
from itertools import compress, count, pairwise, product

from mypy_extensions import mypyc_attr

from tablesift.core.model import Box
from tablesift.core.once import once
from tablesift.language.kinds import is_period
from tablesift.meaning.captions import is_aside
from tablesift.meaning.numbers import has_digit
from tablesift.meaning.sums import find_sums
from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.detect.plausibility import plausible_fragment
from tablesift.readers.paged.detect.title_signs import (
    are_titles,
    has_periods,
    is_row_of_data,
    is_titled,
    keeps_titles,
    repeats_titles,
)
from tablesift.readers.paged.detect.titles_above import grow_up
from tablesift.readers.paged.geometry.fragment import Fragment, tables_among
from tablesift.readers.paged.geometry.lines import Line, group_lines, make_line
from tablesift.readers.paged.geometry.occupied import Occupied
from tablesift.readers.paged.geometry.page import Page, Run, enclose, split_by_box
from tablesift.readers.paged.geometry.phrases import is_amount, is_figure, phrase_lines, split_phrases
from tablesift.readers.paged.geometry.roles import ends_sentence, has_colon, has_figures, is_break, is_fields, is_split
from tablesift.readers.paged.structure.aligned import Region
from tablesift.readers.paged.structure.lattice import level_edges

# In font sizes.
_LEVEL = 0.3
_FLUSH = 1.0
_WIDEST_PITCH = 5.5
_WIDEST_PITCH_OF_FULL_ROWS = 8.0
_WIDEST_TITLE_PITCH = 2.2
_WIDEST_GUTTER = 16.0
_OUTER_RULING = 3.0
_OVERHANG = 3.0

# Shares and ratios.
_MOST = 0.6
_NEARLY_ALL = 0.85
_OTHER_TYPE = 0.25

# Counts.
_MOST_LABEL_LINES = 6
_FEWEST_LEVEL_ROWS = 5
_MOST_TITLE_LINES = 4
_FEW_CELLS = 3

_DASHES = frozenset("-–—")


def complete(
    page: Page, fragments: list[Fragment], lines: list[Line], bounded: list[Fragment]
) -> tuple[list[Fragment], list[Line]]:
    """The fragments and loose lines of one zone, once its tables have grown. Rulings bounded those in `bounded`."""
    for table in sorted(fragments, key=lambda table: (table.weak, table.ys[0], table.xs[0])):
        if not any(table is other for other in fragments):
            continue
        if table.weak and all(other.weak for other in fragments):
            break
        growth = _Growth(page, table, tables_among(fragments), lines)
        is_bounded = any(table is other for other in bounded)
        if any(_is_quantity(run.text) for run in reversed(table.runs)):
            growth.grow(may_lack_titles=is_bounded)
        elif is_bounded and not table.gridded:
            growth.fill_frame()
        if growth.box == table.box or all(part.weak for part in growth.parts):
            continue
        rival = plausible_fragment(page, Region(growth.lines, growth.box))
        if rival and not rival.weak and _is_as_good(rival, tables_among(growth.parts)):
            fragments = [other for other in fragments if not _is_inside(other, growth.box)] + [rival]
            lines = [rest for line in lines if (rest := _outside(line, growth.box))]
    return fragments, lines


def _is_quantity(text: str) -> bool:
    """An amount that is no nil."""
    return is_amount(text) and bool(has_digit(text))


def _is_value(text: str) -> bool:
    """A figure, or one with a remark, as in 1,200 (L)."""
    return is_figure(text) or is_figure(text.partition(" ")[0])


def _is_as_good(rival: Fragment, parts: list[Fragment]) -> bool:
    """Whether it gives no fewer figures a cell of their own, and breaks no sum that held."""
    if _whole_figures(rival) < sum(map(_whole_figures, parts)):
        return False
    proved = sum(len(find_sums(part.cells).proved) for part in parts)
    return not proved or len(find_sums(rival.cells).proved) >= _MOST * proved


def _whole_figures(fragment: Fragment) -> int:
    return sum(is_amount(cell.text) for cell in fragment.cells)


def _is_inside(fragment: Fragment, box: Box) -> bool:
    left, top, right, bottom = fragment.box
    overlaps = left < box[2] and right > box[0] and top < box[3] and bottom > box[1]
    return overlaps and bool(split_by_box(fragment.runs, box)[0])


def _outside(line: Line, box: Box) -> Line | None:
    inside, outside = split_by_box(line.runs, box)
    return line if not inside else make_line(outside) if outside else None


@mypyc_attr(native_class=False)
class _Growth:
    """A box that grows from one table over the loose text and the other tables of its zone."""

    def __init__(self, page: Page, table: Fragment, tables: list[Fragment], loose: list[Line]) -> None:
        self._page, self._size = page, table.size
        self.box, self.parts = table.box, [table]
        self._others = [other for other in tables if other is not table]
        self._loose = [run for line in loose for run in line.runs]

    @once
    def lines(self) -> list[Line]:
        """The phrases in the box."""
        runs = [run for part in tables_among(self.parts) for run in part.runs] + split_by_box(self._loose, self.box)[0]
        # The runs of one aligned fragment are phrases already.
        is_cut = len(self.parts) == 1 and not self.parts[0].gridded
        return group_lines(runs) if is_cut else phrase_lines(runs, self._page.glyphs)

    @once
    def _rows(self) -> list[Line]:
        return [line for line in self.lines if any(is_amount(run.text) for run in reversed(line.runs))]

    @property
    def _is_closed(self) -> bool:
        """Whether it is still one grid with a ruling over and under it."""
        table = self.parts[0]
        return self.box == table.box and not table.open_top and not table.open_bottom and self._is_framed(table)

    def _is_framed(self, table: Fragment) -> bool:
        """Whether it is a grid of drawn walls, not of shading or of one boxed column."""
        left, top, right, bottom = table.box
        walls = (
            r for r in self._page.drawing.verticals if left - 1 < r.at < right + 1 and r.start < bottom and r.end > top
        )
        return table.gridded and len({round(r.at) for r in walls}) >= table.n_cols - 1 > 0

    def grow(self, may_lack_titles: bool) -> None:
        first = self.box
        while self._take_beside(is_right=True) or self._take_beside(is_right=False):
            pass
        while self._take_rows(is_down=True):
            pass
        has_titles = keeps_titles(self.parts)
        if not has_titles:
            while self._take_rows(is_down=False):
                pass
        if may_lack_titles or self.box != first or not has_titles:
            self._take_titles()
        if self.box[1] == first[1] and repeats_titles(self.parts[0]):
            self._take_group_titles()

    def fill_frame(self) -> None:
        """Words give no sign of lining up. But rulings that leave out the first columns end where the outer ones do."""
        left, top, right, bottom = self.box
        drawing, size = self._page.drawing, self._size
        edges = [*drawing.horizontals, *level_edges(drawing.fills)]
        wider = [r for r in edges if abs(r.end - right) < _FLUSH * size and r.start < left - _OVERHANG * size]
        above = [r for r in wider if -size < top - r.at < _OUTER_RULING * size]
        below = [r for r in wider if -size < r.at - bottom < _OUTER_RULING * size]
        for upper, lower in product(sorted(above), below):
            if abs(upper.start - lower.start) < _FLUSH * size:
                if runs := self._around((upper.start, upper.at, right, lower.at)):
                    self._take(runs)
                return

    def _take(self, runs: list[Run]) -> bool:
        """Grows over the runs, and over the whole of any table that it then reaches into."""
        before, boxes = self.box, [enclose(runs)]
        while boxes:
            lefts, tops, rights, bottoms = zip(self.box, *boxes, strict=True)
            self.box = min(lefts), min(tops), max(rights), max(bottoms)
            reached = [other for other in self._others if _is_inside(other, self.box)]
            self._others = [other for other in self._others if not any(other is part for part in reached)]
            self.parts += reached
            boxes = [part.box for part in reached]
            if reached:
                before = (0, 0, 0, 0)
        for stale in ("lines", "_rows"):
            vars(self).pop(stale, None)
        return self.box != before

    def _around(self, box: Box) -> list[Run]:
        """The runs in a box that are not the table's yet."""
        near = [other for other in self._others if other.ys[0] < box[3] and other.ys[-1] > box[1]]
        loose = split_by_box(split_by_box(self._loose, box)[0], self.box)[1]
        return loose + [run for other in near for run in split_by_box(other.runs, box)[0]]

    def _take_beside(self, is_right: bool) -> bool:
        """Figures that go on from the table's rows, or labels that begin them."""
        left, top, right, bottom = self.box
        strip = self._around((left, top, float("inf"), bottom) if is_right else (-1.0, top, right, bottom))
        if not strip:
            return False
        pairs = list(self._neighbours(phrase_lines(strip, self._page.glyphs), is_right))
        if not pairs:
            return False
        found = [run for _, run in pairs]
        low, high = min(run.left for run in found), max(run.right for run in found)
        column = group_lines([run for run in strip if low < run.centre < high])
        in_turn = sum(run.follows(end) if is_right else end.follows(run) for end, run in pairs) > _MOST * len(pairs)
        are_figures = sum(is_figure(run.text) for run in found) > _MOST * len(found)
        fills_rows = len(pairs) > _MOST * min(len(self._rows), len(column)) and len(pairs) > (len(self._rows) > 1)
        is_foreign = any(_is_inside(other, (low, top, high, bottom)) for other in self._others)
        if is_right:
            is_near = min(run.left - end.right for end, run in pairs) < _WIDEST_GUTTER * self._size
            fits = are_figures and (in_turn or (fills_rows and is_near and not is_foreign))
        elif sum(is_figure(row.runs[0].text) for row in self._rows) > _MOST * len(self._rows):
            fits = in_turn or (len(pairs) > _MOST * len(self._rows) and not is_foreign and not are_figures)
        else:
            is_ragged = sum(line.right > high - _FLUSH * self._size for line in column) < len(column) / 2
            begins_rows = len(pairs) >= max(_FEWEST_LEVEL_ROWS, _NEARLY_ALL * len(self._rows)) and is_ragged
            fits = (
                (in_turn or (begins_rows and not is_foreign)) and not are_figures and len(pairs) > _MOST * len(column)
            )
        return fits and self._take(found)

    def _neighbours(self, lines: list[Line], is_right: bool) -> Iterator[tuple[Run, Run]]:
        """For each row that has one, its end and the next phrase on its level."""
        for row in self._rows:
            for line in lines:
                if abs(line.base - row.base) < _LEVEL * self._size:
                    yield (row.runs[-1], line.runs[0]) if is_right else (row.runs[0], line.runs[-1])
                    break

    def _lines_beyond(self, is_down: bool) -> list[Line]:
        """From the nearest outwards."""
        left, top, right, bottom = self.box
        reach, overhang = _MOST_LABEL_LINES * _WIDEST_TITLE_PITCH * self._size, _OVERHANG * self._size
        start, stop = (bottom, bottom + reach) if is_down else (top - reach, top)
        runs = self._around((left - overhang, start, right + overhang, stop))
        lines = group_lines(runs)[:: 1 if is_down else -1][: _MOST_LABEL_LINES + _MOST_TITLE_LINES]
        for line in lines:
            if len(line.runs) > 1:
                line.runs = split_phrases(line, self._page.glyphs) or line.runs
        return lines

    def _take_rows(self, is_down: bool) -> bool:
        """The next line whose figures stand in the table's columns, if only labels lie before it."""
        beyond = self._lines_beyond(is_down)[: _MOST_LABEL_LINES + 1]
        if not (self._rows and any(is_amount(run.text) for line in beyond for run in line.runs)):
            return False
        occupied = Occupied(self._rows)
        end = max((self.box[0] + self.box[2]) / 2, occupied.labels_end)
        reach_columns = (is_amount(line.runs[-1].text) or (is_split(line) and line.right > end) for line in beyond)
        at = next(compress(count(), reach_columns), None)
        if at is None:
            return False
        *labels, row = beyond[: at + 1]
        is_data = has_figures(row) and any(_is_quantity(run.text) or run.text in _DASHES for run in row.runs[1:])
        if not is_data and not (len(row.runs) == 1 and "," in row.text and is_amount(row.text)):
            return False
        owner = next((other for other in self._others if _is_inside(other, enclose(row.runs))), None)
        if owner and (not is_down or is_titled(owner) or (labels and self._is_framed(owner))):
            return False
        steps = pairwise([self.lines[-1 if is_down else 0], *labels, row])
        widest = _WIDEST_PITCH if len(row.runs) <= _FEW_CELLS else _WIDEST_PITCH_OF_FULL_ROWS
        if any(abs(a.base - b.base) > widest * self._size for a, b in steps) or occupied.bridges(row):
            return False
        if labels and (self._is_closed or not all(self._is_label(line, occupied) for line in labels)):
            return False
        if not self._is_in_line(row) or not self._is_alike(row):
            return False
        return self._take([run for line in beyond[: at + 1] for run in line.runs])

    def _is_in_line(self, row: Line) -> bool:
        """Whether most of its cells are flush with the table's: figures with figures, and words with words."""
        own = [(run, _is_value(run.text)) for line in self._rows for run in line.runs]
        cells = [(run, _is_value(run.text)) for run in row.runs]
        flush = [
            is_value
            for run, is_value in cells[0 if cells[0][1] else 1 :]
            if any(is_value == is_figures and run.is_aligned_with(other) for other, is_figures in own)
        ]
        return any(flush) and len(flush) > _MOST * (len(cells) - 1)

    def _is_label(self, line: Line, occupied: Occupied) -> bool:
        """Whether a line with no figures may be a row: a heading, or a part of a wrapped label."""
        is_in_stub = line.left < occupied.rights[0] or (line.right < occupied.labels_end and occupied.holds(line))
        if not is_in_stub or line.right >= occupied.lefts[-1] or not self._is_alike(line):
            return False
        if is_break(line):
            return bool(ends_sentence(line.text)) and occupied.holds(line)
        return bool(is_period(line.text)) or not is_aside(line.text)

    def _is_alike(self, line: Line) -> bool:
        return abs(line.size / self._size - 1) <= _OTHER_TYPE

    def _take_titles(self) -> None:
        above = self._lines_beyond(is_down=False)[::-1]
        has_header = keeps_titles(self.parts)
        is_begun = has_header or bool(self.parts[0].header_rows)
        if not above or (is_begun and self.box[1] - above[-1].base > _WIDEST_TITLE_PITCH * self._size):
            return
        if has_header and self._is_closed and not any(is_split(line) and has_periods(line) for line in above[-1:]):
            return
        data = [other for other in self._others if any(map(is_row_of_data, group_lines(other.runs)))]
        taken = _are_taken(above, data)
        occupied = Occupied(self._rows)
        if not occupied.lefts:
            return
        rulings = self._page.drawing.horizontals
        first = next(filter(self._is_alike, self.lines), self.lines[0])  # raised marks may make a line of their own
        start, lead = grow_up([*above, first], len(above), occupied, taken, rulings, has_header)
        titles = above[start + lead :]
        is_whole = has_header or self._is_closed
        if self.parts[0].gridded and any(
            line.base < self._page.view.margin or (is_whole and len(line.runs) < 2) for line in titles[-1:]
        ):
            return  # a running header, or a caption
        if any(are_titles(line, occupied, has_header) for line in titles) and not any(map(is_fields, titles)):
            self._take([run for line in titles for run in line.runs])

    def _take_group_titles(self) -> None:
        """Titles that repeat are told apart by a level over them, though a unit, a gap or a frame may lie between."""
        above = self._lines_beyond(is_down=False)[::-1]
        at = len(above) - 1 - (bool(above) and len(above[-1].runs) == 1 and is_unit_line(above[-1].text))
        if at < 0 or not self._rows or self.box[1] - above[at].base > _WIDEST_PITCH * self._size:
            return
        groups, occupied, taken = above[at], Occupied(self._rows), _are_taken(above, self._others)
        is_other_text = taken[at] or has_colon(groups) or is_break(groups)
        if is_other_text or not is_split(groups) or groups.left < occupied.rights[0]:
            return
        start, lead = grow_up(above, at, occupied, taken, self._page.drawing.horizontals, in_header=True)
        self._take([run for line in above[start + lead :] for run in line.runs])


def _are_taken(lines: list[Line], tables: list[Fragment]) -> list[bool]:
    """For each line, whether it is a row of figures or lies in one of the tables."""
    return [is_row_of_data(line) or any(_is_inside(table, enclose(line.runs)) for table in tables) for line in lines]
