"""How many rows of a table are its header, and the path of titles over each column."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter

from tablesift.core.model import Cell, Draft
from tablesift.language.kinds import is_total
from tablesift.meaning.header_rows import (
    Row,
    Sort,
    counts_off,
    is_keyed,
    is_placeholder,
    is_sure_amount,
    is_title_word,
    marks_off,
    numbers_columns,
    sort_of,
)
from tablesift.meaning.numbers import has_digit
from tablesift.meaning.units import is_unit_line

_DEEPEST = 12
TOP_ROWS = 20
"""Nothing further down is looked at to find the header."""
_BODY_ROWS = 5
"""How many rows further down show what a column holds."""
_BANNERS = 3
_TOP_TOTALS = 2
_row_of, _text_of = attrgetter("row"), attrgetter("text")


def count_header_rows(draft: Draft) -> int:
    """From markup where there is some; else from spans, fill, and the change from text to numbers."""
    top = _Top(draft)
    is_marked = draft.header_rows is not None and draft.header_rows < draft.n_rows
    depth = (draft.header_rows or 0) if is_marked else top.first_level()
    if draft.range and not is_marked:
        depth = top.through_completion(depth)
    while 0 < depth < _DEEPEST:
        spanned = top.through_spans(depth)
        if spanned <= _DEEPEST and not top.has_data(depth, spanned):
            depth = min(spanned, draft.n_rows)
        following = top.next_level(depth)
        if following is None or (is_marked and not top.divides(following)):
            break
        depth = following + 1
    return depth + (bool(draft.range) and not is_marked and top.titles_stub(depth))


def _leading_rows(draft: Draft, count: int) -> list[Row]:
    rows: list[Row] = [[] for _ in range(min(draft.n_rows, count))]
    for index, cells in groupby(draft.cells, _row_of):
        if index >= len(rows):
            break
        rows[index] = list(filter(_text_of, cells))
    return rows


def _is_banner(row: Row) -> bool:
    """One text from the left edge: a title inside the frame, or the heading of a section of the body."""
    return len(row) == 1 and row[0].col == 0 and row[0].rowspan == 1


def _may_be_title(cell: Cell) -> bool:
    return sort_of(cell) != "blank" and not is_placeholder(cell.text)


def _may_wrap_titles(over_figures: Row, adds_columns: bool, figure_cols: int) -> bool:
    """Whether a row with a label of its own is more titles, and not an entry with words for some of its figures."""
    titles = [cell.text for cell in over_figures if not has_digit(cell.text) or sort_of(cell) == "period"]
    if adds_columns:
        return len(titles) * 2 >= len(over_figures)
    return len(titles) * 2 > max(len(over_figures), figure_cols - 1) and len(set(titles)) > 1


def _has_pairs(row: Row) -> bool:
    """Label, figure, label, figure."""
    return [sort_of(cell) for cell in row[:4]] == ["word", "figure"] * 2


class _Top:
    """The first rows of a table, without their empty cells."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.rows = _leading_rows(draft, TOP_ROWS)
        self._data_rows: dict[int, bool] = {}

    def through_spans(self, depth: int) -> int:
        for index, row in enumerate(self.rows):
            if index >= depth:
                break
            for cell in row:
                if cell.rowspan > 1:
                    depth = max(depth, index + cell.rowspan)
        return depth

    def has_data(self, start: int, stop: int) -> bool:
        return any(map(self._is_data, self.rows[start:stop]))

    def first_level(self) -> int:
        """The rows through the first that titles columns; 0 where none does."""
        filled = [index for index, row in enumerate(self.rows) if row]
        if not filled:
            return 0
        if self.draft.n_cols == 1:
            is_titled = self.draft.styled_rows or self.draft.range or self._holdings.get(0, "word") != "word"
            return filled[0] + 1 if is_titled and len(filled) > 1 and sort_of(self.rows[filled[0]][0]) == "word" else 0
        first = next((index for index in filled[: _BANNERS + 1] if not _is_banner(self.rows[index])), None)
        if first is None:
            return 0
        row = self.rows[first]
        if first == filled[-1]:
            # A form that was left blank is all header.
            is_titles = sum(is_title_word(cell.text) for cell in row) > 1 or self.draft.range
            return first + 1 if is_titles and len(row) > 2 and "figure" not in map(sort_of, row) else 0
        if self._is_data(row):
            return first + 1 if self._heads_matrix(first) else 0
        if first < self.draft.styled_rows or self.divides(first + 1):
            return first + 1
        return 0 if self._is_numbered_entry(first) or is_keyed(self.rows[first:], bool(self.draft.range)) else first + 1

    def _heads_matrix(self, index: int) -> bool:
        """Whether a first row of figures titles the columns all the same."""
        row = self.rows[index]
        if counts_off([cell.text for cell in row if cell.col]):
            return True
        if not self.draft.range or len(row) < 3 or is_total(row[0].text):
            return False
        below = next(filter(None, self.rows[index + 1 :]))
        has_empty_corner = row[0].col > 0 and 0 in self._holdings
        return has_empty_corner or index + 1 == self.draft.styled_rows or marks_off(row, below)

    def through_completion(self, depth: int) -> int:
        """On a sheet, the rows through the one that titles the columns which the first `depth` leave without a title.

        Titles typed a word to a row end level with each other, and settings or totals may stand above them.
        """
        for index in range(depth, min(len(self.rows) - 2, _DEEPEST)):
            if self._completes_titles(index, depth):
                return index + 1
            if depth and self._is_entry(self.rows[index]):
                break
        return depth

    def _is_entry(self, row: Row) -> bool:
        return self._is_data(row) and not _has_pairs(row)

    def _completes_titles(self, index: int, depth: int) -> bool:
        row, below = self.rows[index], self.rows[index + 1 :]
        untitled = {cell.col for cell in row} - self._titles_over(depth).keys()
        if len(row) < 3 or not untitled or "figure" in map(sort_of, row):
            return False
        if sum(map(self._is_entry, self.rows[:index])) > _TOP_TOTALS:
            return False
        entries = {(cell.col, cell.text) for lower in below for cell in lower}
        titles = {cell.col for cell in row if _may_be_title(cell) and (cell.col, cell.text) not in entries}
        counts = Counter(cell.col for lower in below for cell in lower)
        fullest = max(counts.values(), default=0)
        filled = {col for col, count in counts.items() if count * 2 > fullest}
        if len(titles) < len(row) or len(filled - titles - {0}) * 4 > len(filled):
            return False
        added = titles & filled & untitled
        figure_cols = {col for col, sort in self._holdings.items() if sort == "figure"}
        if figure_cols - {0}:
            return bool(added & figure_cols) and len(figure_cols & titles) * 2 > len(figure_cols)
        return depth > 0 and len(added) > 1 and index <= depth + 2

    def titles_stub(self, depth: int) -> bool:
        """Whether the labels' own title hangs below a header that has none for them, and apart from the body."""
        if not 0 < depth < len(self.rows) - 1 or any(row[0].col == 0 for row in self.rows[:depth] if row):
            return False
        return _is_banner(self.rows[depth]) and not self.rows[depth + 1]

    def next_level(self, start: int) -> int | None:
        """The next row that has any text, if it is one more level of the header above it."""
        has_stub = any(row[0].col == 0 for row in self.rows[:start] if row)
        for index in range(start, min(len(self.rows), _DEEPEST)):
            row = self.rows[index]
            if row and (has_stub or not _is_banner(row) or self.draft.range is None):
                return index if self._is_level(index, has_stub) else None
        return None

    @cached_property
    def _holdings(self) -> dict[int, Sort]:
        """What each column of the body mostly holds; a blank column is left out."""
        rows = [row for row in self.rows[1:] if len(row) > 1 or self.draft.n_cols == 1]
        rows = rows[-min(_BODY_ROWS, len(rows) // 2 + 1) :]
        counts = Counter([(cell.col, sort_of(cell)) for row in rows for cell in row])
        ranked = sorted(counts, key=lambda key: counts[key] * (2 if key[1] == "figure" else 1))
        return {col: sort for col, sort in ranked if sort != "blank"}

    def _is_data(self, row: Row) -> bool:
        if row and row[0].row not in self._data_rows:
            self._data_rows[row[0].row] = self._holds_data(row)
        return bool(row) and self._data_rows[row[0].row]

    def _holds_data(self, row: Row) -> bool:
        if not self.draft.range and row[0].col == 0 and any(is_sure_amount(cell.text) for cell in row[1:]):
            return True
        sorts = [sort_of(cell) for cell in row if cell.col]
        if "figure" not in sorts or self._numbers_columns(row):
            return False
        if "word" not in sorts and "period" not in sorts:
            return True
        over_figures = [sort_of(cell) for cell in row if self._holdings.get(cell.col) == "figure"]
        return over_figures.count("figure") > over_figures.count("word") + over_figures.count("period")

    def _numbers_columns(self, row: Row) -> bool:
        """1 2 3 is data unless a number stands over a column of other things, or the first column has a letter."""
        if not numbers_columns(row):
            return False
        return row[0].text != "1" or any(self._holdings.get(cell.col) in ("word", "period") for cell in row)

    def _is_numbered_entry(self, index: int) -> bool:
        """Whether the row opens with a number or date, as the rows of text below it do."""
        key = self.rows[index][0]
        sort = sort_of(key)
        is_alike = sort in ("figure", "period") and key.col == 0 and self._holdings.get(0) == sort
        return is_alike and not self.has_data(index + 1, TOP_ROWS)

    def _is_level(self, index: int, follows_stub: bool) -> bool:
        row = self.rows[index]
        if row[0].col == 0 and len(row[0].text) > 3 and self._is_data(row):
            return False
        titles = [cell for cell in row if cell.col and _may_be_title(cell)]
        if not titles:
            return False
        if self._numbers_columns(row):
            return index + 1 < len(self.rows) and not numbers_columns(self.rows[index - 1])
        has_stub, is_styled = row[0].col == 0, index < self.draft.styled_rows
        if self._is_data(row):
            # Figures may title the parts of a group: Quarter | 1 2 3 4.
            is_set_apart = is_styled or counts_off([cell.text for cell in titles])
            return is_set_apart and not has_stub and self.divides(index)
        if has_stub and (sort_of(row[0]) == "figure" or _has_pairs(row)):
            return False
        divides = self.divides(index)
        repeats_stub = any(earlier[0].text == row[0].text for earlier in self.rows[:index] if earlier)
        if divides and (is_styled or not has_stub or not follows_stub or repeats_stub):
            return True
        if index + 1 == self.draft.n_rows:
            return False
        if not has_stub and (is_styled or all(is_unit_line(cell.text) for cell in titles)):
            return True
        adds_columns = not {cell.col for cell in titles} <= self._titles_over(index).keys()
        figure_cols = {col for col, sort in self._holdings.items() if sort == "figure"}
        over_figures = [cell for cell in titles if cell.col in figure_cols]
        if not over_figures:
            return adds_columns and not has_stub and 0 in self._holdings
        if has_stub and not divides and not _may_wrap_titles(over_figures, adds_columns, len(figure_cols)):
            return False
        return self.has_data(index + 1, index + 1 + _DEEPEST - _BANNERS)

    def _titles_over(self, index: int) -> dict[int, Cell]:
        """The nearest title above this row, for each column that has one."""
        cells = (cell for row in self.rows[:index] if not _is_banner(row) for cell in row)
        return {col: cell for cell in cells for col in range(cell.col, cell.col + cell.colspan)}

    def divides(self, index: int) -> bool:
        """Whether the row gives separate titles to columns that so far share one."""
        nearest = {col: cell.text for col, cell in self._titles_over(index).items()}
        return any(
            left.col and left.col in nearest and nearest[left.col] == nearest.get(right.col) and left.text != right.text
            for left, right in pairwise(self.rows[index])
        )


def column_paths(draft: Draft, header_rows: int) -> tuple[tuple[str, ...], ...]:
    """Each column's titles, top level first."""
    paths: list[list[str]] = [[] for _ in range(draft.n_cols)]
    rows = [row for row in _leading_rows(draft, header_rows) if row]
    if len(rows) > 1:
        rows = [row for row in rows if not numbers_columns(row) or row[0].col or row is rows[0]]
        while len(rows) > 1 and _is_banner(rows[0]):
            del rows[0]
    for index, row in enumerate(rows):
        stops = _run_on(rows, index) if draft.range and index + 1 < len(rows) else {}
        for cell in row:
            for path in paths[cell.col : stops.get(cell.col, cell.col + cell.colspan)]:
                if cell.text not in path[-1:]:
                    path.append(cell.text)
    return tuple(map(tuple, paths))


def _run_on(rows: Sequence[Row], index: int) -> dict[int, int]:
    """On a sheet without merges, a group's title stands over its first column alone. Gives where each group ends."""
    row, lowest = rows[index], rows[-1]
    titles = [cell.text for cell in lowest]
    # Otherwise the rows are the lines of wrapped titles.
    is_grouped = len(set(titles)) < len(titles) or lowest[0].col > row[0].col
    if not is_grouped or any(cell.colspan > 1 for level in rows for cell in level):
        return {}
    below = {cell.col for lower in rows[index + 1 :] for cell in lower}
    open_cols = below - {cell.col for upper in rows[: index + 1] for cell in upper}
    stops = {}
    for cell in row:
        stops[cell.col] = cell.col + 1
        while cell.col and cell.col in below and stops[cell.col] in open_cols:
            stops[cell.col] += 1
    return stops
