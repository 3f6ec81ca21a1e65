"""Where one table ends and the next below it begins.

Each place where that may happen is judged by adding up three signs: how much the next rows look like a header, how
much their columns differ from those above, and how firmly the sheet sets them apart.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, takewhile

import numpy as np

from tablesift.language.kinds import is_period, is_total
from tablesift.meaning.captions import is_note, is_numbered_caption
from tablesift.meaning.header_rows import Row, has_figures, is_placeholder, is_title_word, marks_off
from tablesift.meaning.numbers import has_digit
from tablesift.meaning.units import is_unit_line
from tablesift.readers.sheets.regions.columns import Columns, LookOf, covered_columns, holds_figure, look_of_row, texts
from tablesift.readers.sheets.regions.margins import are_lines, is_fields
from tablesift.readers.sheets.rows import Rows
from tablesift.readers.sheets.store import run_bounds

_SAMPLED_ROWS = 6
_HEADER_ROWS = 5
_FEWEST_ENTRIES = 3
_SPACER_ROWS = 3
"""The most blank rows inside a table, unless its columns go on exactly as before."""
_LONGEST_GAP = 9
_WIDE_ROW = 500
_ROUTINE_BREAKS = 12
"""After so many breaks of one kind inside a table, the rest are taken to be inside it too."""
_LONGEST_LAYOUT = 1000
"""More rows than this without a break were written by a program, and are not searched for a second header."""

# The weights of the signs. A new table needs a sum of 1.
_SURE = 1.0
_LIKELY = 0.6
_POSSIBLE = 0.3
_PER_BLANK_ROW = 0.1
_LINE = 0.1
_AFTER_TOTAL = 0.1
_LONG_GAP = 0.8
# These three count for the share of the columns that they concern.
_ADDED_COLUMNS = 1.6
_CLASHING_COLUMNS = 0.8
_DROPPED_COLUMNS = 0.6


def stack(rows: Rows) -> list[tuple[int, int]]:
    """Stretches of rows that each hold one table, or several side by side."""
    runs = [part for run in _runs(rows) for part in _split_at_words(rows, *run)]
    groups, look_of = runs[:1], rows.cells.look_of
    passed: Counter[Hashable] = Counter()
    for index, (start, stop) in enumerate(runs[1:], 1):
        first, last = groups[-1]
        kind = _kind_of_break(rows.listed(last - 1, start + 1), rows[first], look_of)
        if passed[kind] < _ROUTINE_BREAKS:
            head = rows.listed(first, min(first + _SAMPLED_ROWS, last))
            tail = rows.listed(max(last - _SAMPLED_ROWS, first), last)
            new = _opening(rows, runs[index : index + _HEADER_ROWS])
            if _Break(head, tail, rows.listed(last, start), new, look_of).opens_table(last - first):
                groups.append((start, stop))
                passed.clear()
                continue
            passed[kind] += 1
        groups[-1] = first, stop
    return groups


def _kind_of_break(rows: list[Row], header: Row, look_of: LookOf) -> Hashable:
    """The outline of a break, from the row before it to the row after. A long table repeats a few of these."""
    last, *lines, first = rows
    is_header = first[0].text == header[0].text or first[-1].text == header[-1].text
    look = look_of(first[-1])
    captions = [is_numbered_caption(line[0].text) or is_note(line[0].text) for line in lines]
    return first[0].row - last[0].row, first[0].col, first[-1].col, holds_figure(first), is_header, look, *captions


def _runs(rows: Rows) -> Iterator[tuple[int, int]]:
    """Stretches of rows with several cells each, unbroken by a blank row or a line of text."""
    indexes = (~are_lines(rows)).nonzero()[0]
    # How many rows of the sheet were passed over changes at each break.
    bounds = run_bounds(rows.places[indexes] - np.arange(len(indexes)))
    return zip(indexes[bounds[:-1]].tolist(), (indexes[bounds[1:] - 1] + 1).tolist(), strict=True)


def _split_at_words(rows: Rows, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """A run, parted wherever a row without figures follows figures: a header may stand right under a table."""
    places = [start]
    if 1 < stop - start <= _LONGEST_LAYOUT:
        figures: Iterator[bool] = map(holds_figure, run := rows[start:stop])
        if len(run[0]) > _WIDE_ROW:  # Its last cell mostly tells, which spares the making of the others.
            figures = (holds_figure(last) or holds_figure(run[index]) for index, last in enumerate(run.lasts))
        places += [index for index, pair in enumerate(pairwise(figures), start + 1) if pair == (True, False)]
    return pairwise([*places, stop])


def _opening(rows: Rows, runs: list[tuple[int, int]]) -> list[Row]:
    """The first rows of the first run; and of those after it that touch it, or may be the body under its header."""
    found: list[Row] = []
    for start, stop in runs:
        if found:
            is_touching = rows[start - 1] == found[-1] and not _blank_rows([found[-1], rows[start]])
            is_body = len(found) == 1 or (len(found) <= _HEADER_ROWS and holds_figure(rows[start]))
            if not is_touching and not (is_body and not all(map(has_figures, found[-2:]))):
                break
        found += rows.listed(start, min(stop, start + _HEADER_ROWS + _SAMPLED_ROWS - len(found)))
    return found


class _Break:
    """The first and last rows of a table so far, the lines of text after it, and the rows that come next."""

    def __init__(self, head: list[Row], tail: list[Row], lines: list[Row], new: list[Row], look_of: LookOf) -> None:
        self.head, self.lines, self.new, self.look_of = head, lines, new, look_of
        self.tail = [row for row in tail if len(row) > 1]
        self.blanks = _blank_rows([tail[-1], *lines, new[0]])

    @cached_property
    def old_cols(self) -> set[int]:
        return covered_columns([row for row in self.head if len(row) > 1] + self.tail)

    @cached_property
    def new_cols(self) -> set[int]:
        return covered_columns(self.new)

    def opens_table(self, height: int) -> bool:
        if self.blanks > _LONGEST_GAP or any(is_numbered_caption(line[0].text) for line in self.lines):
            return True
        top = self.new[0][0].row
        if [cell for row in self.tail for cell in row if cell.rowspan > 1 and cell.row + cell.rowspan > top]:
            return False
        if height <= _HEADER_ROWS and self._awaits_body():
            return False
        if not self.blanks and self._is_in_form():
            return False
        if not self.blanks and not self.lines:
            return self._interrupts_figures()
        if len(self.new) > 1 and (self._repeats_header() or (self.blanks and marks_off(*self.new[:2]))):
            return True
        if self.blanks and is_fields(self.new) != is_fields(self.tail) and min(len(self.new), len(self.tail)) > 1:
            return True
        above = Columns([row for row in self.tail if holds_figure(row)] or self.tail[1:] or self.tail)
        body = [row for row in self.new[1:] if holds_figure(row)] or self.new[1:]
        below = Columns(body[len(body) // 3 :])
        header = (self._header_by_sorts(below) or self._header_of_words(above, below)) if body else 0
        if not self.blanks and header < _LIKELY:
            return False
        return header + self._change(above, below if body else Columns(self.new)) + self._separation() >= _SURE

    def _awaits_body(self) -> bool:
        """Whether the rows so far are only a header, or the top of one."""
        tail, new = self.tail, self.new
        if any(map(has_figures, tail)) or is_fields(tail) or self.blanks > _SPACER_ROWS:
            return False
        under = covered_columns(new[:1]) if holds_figure(new[0]) else self.new_cols
        if _width(under) > 2 * _width(self.old_cols) or not self.old_cols & self.new_cols:
            return False
        if len(tail) == 1 or holds_figure(new[0]):
            return True
        is_list = len(tail) > 2 and len({(len(row), row[0].col) for row in tail[1:]}) == 1
        return not is_list and texts(new[0]) != texts(self.head[0]) and not self._stands_out()

    def _is_in_form(self) -> bool:
        """Whether merged cells fit the rows on both sides into one frame, as they do the parts of a form."""
        rows = self.tail[-_FEWEST_ENTRIES:] + self.new[:_FEWEST_ENTRIES]
        merged = sum(any(cell.colspan > 1 for cell in row) for row in rows)
        return merged * 3 > len(rows) * 2

    def _interrupts_figures(self) -> bool:
        """With nothing between them, only a whole row of new titles between rows of figures parts two tables."""
        above, first = self.tail[-_FEWEST_ENTRIES:], self.new[0]
        levels = list(takewhile(lambda row: not holds_figure(row), self.new))
        body = self.new[len(levels) :]
        if len(above) < _FEWEST_ENTRIES or len(body) < 2 or not all(map(holds_figure, above + body[:2])):
            return False
        if self._repeats_header():
            # Over the same columns it is the header of a printed page or of a section, unless it follows a total.
            is_same = {cell.col for cell in first} == {cell.col for cell in self.head[0]}
            return not is_same or is_total(above[-1][0].text)
        entries, below = Columns(self.tail + body), Columns(body)
        has_stub = any(row[0].col <= body[0][0].col for row in levels)
        if not has_stub or not below.titles(first) or any(map(entries.has, first)):
            return False
        titles = below.titles_in(levels)
        names = {text for _, text in titles if is_period(text) or not (has_digit(text) or is_unit_line(text))}
        signs = len(names) + self._stands_out() + (self.new_cols != self.old_cols)
        return len(dict(titles)) * 4 >= len(below.typed) * 3 and signs > 2

    def _header_by_sorts(self, below: Columns) -> float:
        """Titles stand over most columns of figures or dates."""
        first, top = self.new[0], self.new[:_HEADER_ROWS]
        levels = list(takewhile(lambda row: below.count_entries(row) <= len(below.titles(row)), top))
        titles = below.titles_in(levels)
        titled = len(dict(titles))
        if not titles or titled * 2 < len(below.typed) or below.count_entries(first) * 2 > titled:
            return 0
        # One word for every column is a unit or a filler, and a word that recurs further down is an entry.
        names = {text for _, text in titles if not is_unit_line(text)}
        is_varied = len(names) > 1 or (len(names) == len(below.typed) == 1 and len(self.new) > 2)
        if not is_varied or (len(levels) == 1 and any(map(below.has, first[1:]))):
            return _POSSIBLE
        has_stub = min(row[0].col for row in levels) <= min(self.new_cols)
        is_whole = (has_stub or len(names) > 2) and len(self.new) > len(levels) + 1
        return _SURE if self.blanks or is_whole else _LIKELY

    def _header_of_words(self, above: Columns, below: Columns) -> float:
        """Over columns of words, a header shows only by its look and its wording."""
        first = self.new[0]
        if holds_figure(first) or below.count_entries(first) or any(is_placeholder(cell.text) for cell in first):
            return 0
        if self._stands_out() and not below.typed:
            return _SURE
        is_full = len(first) * 4 >= len(self.new_cols) * 3 and len(set(texts(first))) == len(first)
        if not is_full or any(above.has(cell) or below.has(cell) for cell in first):
            return 0
        return _LIKELY if sum(is_title_word(cell.text) for cell in first) * 4 >= len(first) else _POSSIBLE

    def _repeats_header(self) -> bool:
        titles = set(texts(self.new[0]))
        old = set(texts(self.head[0]))
        if has_figures(self.new[0]):
            return titles == old and len(titles) > 2 and len(self.tail) > 2
        return len(titles & old) * 3 >= 2 * max(len(titles), len(old))

    def _stands_out(self) -> bool:
        first, *others = (look_of_row(row, self.look_of) for row in (self.new[0], self.tail[-1], self.new[-1]))
        return first != 0 and first not in others

    def _change(self, above: Columns, below: Columns) -> float:
        """From 0, for the same columns holding the same sorts of things, to more than 1, for nothing in common."""
        old, new = self.old_cols, self.new_cols
        shared = above.sorts.keys() & below.sorts.keys()
        clashes = sum((col in above.typed) != (col in below.typed) for col in shared)
        # A row or two, such as totals or remarks, say little by what they leave out.
        weight = min(len(self.new) / (_FEWEST_ENTRIES + 1), 1)
        added, dropped = len(new - old) / len(new), len(old - new) / len(old)
        is_side_work = len(self.new) > 2 and dropped > 2 / 3 and min(new) > min(old) + 2
        changed = _CLASHING_COLUMNS * clashes / max(len(shared), 1) + _DROPPED_COLUMNS * dropped
        return _ADDED_COLUMNS * added + weight * changed + _SURE * is_side_work

    def _separation(self) -> float:
        if self.blanks > _SPACER_ROWS:
            return _LONG_GAP
        is_closed = any(is_note(line[0].text) for line in self.lines)
        marks = _LINE * bool(self.lines) + _AFTER_TOTAL * is_total(self.tail[-1][0].text) + _LIKELY * is_closed
        return _PER_BLANK_ROW * self.blanks + marks


def _width(cols: set[int]) -> int:
    return max(cols) + 1 - min(cols)


def _blank_rows(rows: Sequence[Row]) -> int:
    """The longest gap between these rows."""
    apart = [(above, below) for above, below in pairwise(rows) if below[0].row > above[0].row + 1]
    return max([0, *(below[0].row - max([cell.row + cell.rowspan for cell in above]) for above, below in apart)])
