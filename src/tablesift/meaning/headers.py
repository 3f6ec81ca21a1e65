"""How many rows of a table are its header, and the path of titles over each column."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tablesift.meaning.header_rows import Sort, is_title_word, numbers_columns, sort_of
from tablesift.meaning.units import is_unit_line
from tablesift.model import Cell, Draft

_DEEPEST = 12
_SAMPLED_ROWS = 24
_BODY_ROWS = 5
"""How many rows further down show what a column holds."""
_LONGEST_TITLE = 150

Row = list[Cell]


def count_header_rows(draft: Draft) -> int:
    """From markup where there is some; else from spans, fill, and the change from text to numbers."""
    top = _Top(draft)
    if draft.header_rows is not None and draft.header_rows < draft.n_rows:
        depth = top.through_spans(draft.header_rows)
        return depth if depth < draft.n_rows else draft.header_rows
    first = top.first_titles()
    if first is None:
        return 0
    depth = first + 1
    while True:
        spanned = top.through_spans(depth)
        depth = spanned if spanned < min(draft.n_rows, _DEEPEST) and not top.has_data(depth, spanned) else depth
        following = top.next_filled(depth)
        if following is None or following >= min(draft.n_rows - 1, _DEEPEST) or not top.is_level(following):
            return depth
        depth = following + 1


class _Top:
    """The first rows of a table, without their empty cells."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.rows: list[Row] = [[] for _ in range(min(draft.n_rows, _SAMPLED_ROWS))]
        for cell in draft.cells:
            if cell.row >= len(self.rows):
                break
            if cell.text:
                self.rows[cell.row].append(cell)

    def through_spans(self, depth: int) -> int:
        index = 0
        while index < min(depth, len(self.rows)):
            for cell in self.rows[index]:
                depth = max(depth, index + cell.rowspan)
            index += 1
        return depth

    def next_filled(self, start: int) -> int | None:
        return next((index for index in range(start, len(self.rows)) if self.rows[index]), None)

    def has_data(self, start: int, stop: int) -> bool:
        return any(self._is_data(index) for index in range(start, stop))

    def first_titles(self) -> int | None:
        """The first row of column titles, below any title or unit line that lies inside the frame."""
        first = self.next_filled(0)
        if first is None or self.draft.n_rows == 1:
            return None
        row = self.rows[first]
        if self.draft.n_cols == 1:
            is_over_figures = sort_of(row[0]) != "figure" and self._holdings(first)[0] in ("figure", "period")
            return first if is_over_figures or self.draft.styled_rows or self.draft.range else None
        while len(self.rows[first]) == 1 and self.rows[first][0].col == 0 and self.rows[first][0].rowspan == 1:
            first = self.next_filled(first + 1)
            if first is None or first > 3 or first == self.draft.n_rows - 1:
                return None
        if first < self.draft.styled_rows and not self._is_data(first):
            return first
        return None if self._opens_with_data(first) or self._is_keyed(first) else first

    def _holdings(self, index: int) -> dict[int, Sort]:
        """What each column mostly holds below this row; `blank` where nothing."""
        counts: Counter[tuple[int, Sort]] = Counter()
        rows = [row for row in self.rows[index + 1 :] if len(row) > 1 or self.draft.n_cols == 1]
        for row in rows[-_BODY_ROWS:]:
            counts.update([(cell.col, sort_of(cell)) for cell in row])
        holdings: dict[int, Sort] = dict.fromkeys(range(self.draft.n_cols), "blank")
        for (col, sort), _ in reversed(counts.most_common()):
            if sort != "blank":
                holdings[col] = sort
        return holdings

    def _is_data(self, index: int) -> bool:
        row = self.rows[index]
        sorts = [sort_of(cell) for cell in row if cell.col]
        if "figure" not in sorts or numbers_columns(row):
            return False
        if "word" not in sorts and "period" not in sorts:
            return True
        holdings = self._holdings(index)
        over_figures = [sort_of(cell) for cell in row if holdings[cell.col] == "figure"]
        return over_figures.count("figure") > over_figures.count("word") + over_figures.count("period")

    def _opens_with_data(self, index: int) -> bool:
        row = self.rows[index]
        if row[0].col > 0 and len(row) > 1 and not self._is_data(index):
            return False
        if self._is_data(index):
            return not _rises([cell.text for cell in row if cell.col])
        # Numbered rows of text, or rows led by their dates.
        sort = sort_of(row[0])
        leads_alike = sort in ("figure", "period") and row[0].col == 0 and self._holdings(index)[0] == sort
        return leads_alike and not any(self.has_data(below, below + 1) for below in range(index + 1, len(self.rows)))

    def _is_keyed(self, index: int) -> bool:
        """Whether the titles run down the first column, as in a list of keys and values."""
        row = self.rows[index]
        if row[0].col or any(len(other) > 4 for other in self.rows) or len(row) not in (2, 4):
            return False
        values = row[1::2]
        if all(is_title_word(cell.text) and len(cell.text) < 40 for cell in values):
            return False
        if any(len(cell.text.encode()) > _LONGEST_TITLE for cell in values):
            return True
        body = [other for other in self.rows[index + 1 :] if len(other) > 1]
        below = [sort_of(other[1]) for other in body]
        figures = below.count("figure") + below.count("blank")
        keys = [other[0].text for other in (row, *body)]
        if sum(key.endswith((":", "：")) for key in keys) * 2 > len(keys):
            return True
        if figures * 4 >= len(below) * 3 and below:
            return False
        is_mixed = len(row) == 2 and len(below) > 2 and "word" in below and {"figure", "period"} & set(below)
        return sum(map(is_title_word, keys[1:])) * 3 >= max(len(body), 1) or bool(is_mixed and not self.draft.range)

    def is_level(self, index: int) -> bool:
        """Whether the row, which follows header rows, is one too."""
        row = self.rows[index]
        if numbers_columns(row):
            return True
        titles = [cell for cell in row if cell.col and sort_of(cell) != "blank"]
        if not titles:
            return False
        above = [cell for earlier in self.rows[:index] for cell in earlier]
        divides = self._divides(above, row)
        has_stub = row[0].col == 0
        if self._is_data(index):
            # Figures may title the parts of a group: 2019 | 1 2 3 4, Age | 0-14 15-64.
            is_set_apart = index < self.draft.styled_rows and not has_stub
            return divides and (is_set_apart or (not has_stub and _rises([cell.text for cell in titles])))
        if index < self.draft.styled_rows and (not has_stub or divides):
            return True
        holdings = self._holdings(index)
        if divides and (
            not has_stub or all(cell.col for cell in above if cell.row < index) or row[0].text == above[0].text
        ):
            return sort_of(row[0]) != "figure"
        if all(is_unit_line(cell.text) for cell in titles) and not has_stub:
            return True
        over_figures = [cell for cell in titles if holdings[cell.col] == "figure"]
        if over_figures and sort_of(row[0]) != "figure":
            is_sparse = len(over_figures) * 2 < list(holdings.values()).count("figure")
            is_labelled = (
                has_stub and not divides and not self._fills_gaps(above, titles) and (is_sparse or len(row) == 2)
            )
            return not is_labelled and self.has_data(index + 1, min(index + 1 + _BODY_ROWS, len(self.rows)))
        return not has_stub and holdings[0] != "blank" and self._fills_gaps(above, titles)

    @staticmethod
    def _divides(above: Row, row: Row) -> bool:
        """Whether the row gives separate titles to columns that so far share their nearest one."""
        nearest: dict[int, Cell] = {}
        for cell in above:
            nearest.update(dict.fromkeys(range(cell.col, cell.col + cell.colspan), cell))
        for left, right in pairwise(row):
            over_left, over_right = nearest.get(left.col), nearest.get(right.col)
            if over_left and over_right and over_left.text == over_right.text and left.text != right.text and left.col:
                return True
        return False

    @staticmethod
    def _fills_gaps(above: Row, titles: Row) -> bool:
        titled = {col for cell in above for col in range(cell.col, cell.col + cell.colspan)}
        return any(cell.col not in titled for cell in titles)


def _rises(texts: Sequence[str]) -> bool:
    """Whether whole numbers count the columns off: months, ages, positions."""
    if len(texts) < 4 or not all(text.isdecimal() and len(text) < 5 for text in texts):
        return False
    steps = [int(right) - int(left) for left, right in pairwise(texts)]
    return min(steps) > 0 and (len(set(steps)) == 1 or len(steps) > 8)


def column_paths(draft: Draft, header_rows: int) -> tuple[tuple[str, ...], ...]:
    """Each column's titles, top level first."""
    paths: list[list[str]] = [[] for _ in range(draft.n_cols)]
    rows = _Top(draft).rows[:header_rows] if header_rows else []
    for index, row in enumerate(rows):
        is_banner = len(row) == 1 and row[0].col == 0 and row[0].rowspan == 1 and draft.n_cols > 1
        if (is_banner and index < len(rows) - 1) or (index and numbers_columns(row)):
            continue
        for cell, stop in zip(row, _reaches(rows, index, draft), strict=True):
            for path in paths[cell.col : stop]:
                if cell.text not in path[-1:]:
                    path.append(cell.text)
    return tuple(map(tuple, paths))


def _reaches(rows: Sequence[Row], index: int, draft: Draft) -> list[int]:
    """Where each title ends. On a sheet without merges, a title runs on over the blanks that have titles below."""
    row = rows[index]
    stops = [cell.col + cell.colspan for cell in row]
    below = {cell.col for lower in rows[index + 1 :] for cell in lower}
    if not draft.range or not below or any(cell.colspan > 1 for cell in row):
        return stops
    lowest = rows[-1]
    barriers = {cell.col for upper in rows[: index + 1] for cell in upper}
    if len(row) * 3 > len(lowest) * 2 + 3 or len({cell.text for cell in lowest}) == len(lowest) > 2 * len(row) + 4:
        return stops
    for place, cell in enumerate(row):
        while cell.col and cell.col in below and stops[place] in below and stops[place] not in barriers:
            stops[place] += 1
    return stops
