"""Finds the tables on a sheet: cuts between rows where a new header starts, between columns where a new key does."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise

from tablesift.core.model import Cell
from tablesift.meaning.captions import is_note, is_numbered_caption
from tablesift.meaning.header_rows import Row, has_figures, sort_of
from tablesift.readers.grids import col_of, row_of
from tablesift.readers.sheets.margins import is_line, with_edges

Looks = dict[tuple[int, int], int]

_SAMPLED_ROWS = 6
_SPACER_ROWS = 3
"""The most blank rows inside a table, unless its columns go on exactly as before."""
_SPACER_COLUMNS = 3
_DEEPEST_CUT = 4


def split_rows(cells: Sequence[Cell]) -> list[Row]:
    return [list(row) for _, row in groupby(cells, row_of)]


def find_regions(rows: list[Row], looks: Looks, depth: int = 0) -> Iterator[list[Row]]:
    """The rows of each table, without its titles and notes."""
    groups = _stack(rows, looks)
    free = 0
    for index, (start, stop) in enumerate(groups):
        after = groups[index + 1][0] if index + 1 < len(groups) else len(rows)
        cuts = _column_cuts(rows[start:stop]) if depth < _DEEPEST_CUT else []
        if cuts:
            tables = [table for part in _cut(rows[free:after], cuts) for table in find_regions(part, looks, depth + 1)]
        else:
            tables = list(filter(None, [with_edges(rows[free:start], rows[start:stop], rows[stop:after])]))
        yield from tables
        # The lines that these tables did not take may head the next.
        last = max((table[-1][0].row for table in tables), default=-1)
        free = bisect_right(rows, last, stop, after, key=lambda row: row[0].row)


def _stack(rows: list[Row], looks: Looks) -> list[tuple[int, int]]:
    """Stretches of rows that each hold one table, or several side by side."""
    groups: list[tuple[int, int]] = []
    for start, stop in _runs(rows):
        if groups and _goes_on(rows, groups[-1], (start, stop), looks):
            groups[-1] = groups[-1][0], stop
        else:
            groups.append((start, stop))
    return groups


def _runs(rows: list[Row]) -> Iterator[tuple[int, int]]:
    """Stretches of rows with several cells each, unbroken by a blank row or a line of text."""
    start, end = None, 0
    for index, row in enumerate(rows):
        is_text = is_line(row)
        if start is not None and (is_text or row[0].row > end):
            yield start, index
            start = None
        if start is None and not is_text:
            start = index
        end = row[0].row + 1
    if start is not None:
        yield start, len(rows)


def _goes_on(rows: list[Row], table: tuple[int, int], run: tuple[int, int], looks: Looks) -> bool:
    head = rows[table[0] : min(table[0] + _SAMPLED_ROWS, table[1])]
    tail = rows[max(table[1] - _SAMPLED_ROWS, table[0]) : table[1]]
    lines, new = rows[table[1] : run[0]], rows[run[0] : min(run[0] + _SAMPLED_ROWS, run[1])]
    if any(is_numbered_caption(line[0].text) for line in lines):
        return False
    blanks = _blank_rows([tail[-1], *lines, new[0]])
    old_cols, new_cols = _columns(head + tail), _columns(new)
    shared = len(old_cols & new_cols)
    has_body = table[1] - table[0] > _SAMPLED_ROWS or any(map(has_figures, tail))
    is_wider = len(new_cols) > 2 * len(old_cols)
    if not has_body and len(tail) <= 4 and not is_fields(tail) and not is_wider and blanks <= _SPACER_ROWS:
        is_repeated = _texts(new[0]) == _texts(head[0]) and len(tail) > 1
        if shared and not is_repeated and not (len(tail) > 1 and _stands_out(new, tail[-1], looks)):
            return True
    if not blanks and not lines:
        return True
    if _opens_table(head, tail, new, looks) and (blanks or len(new) > 1):
        return False
    if not blanks:
        return True
    if is_fields(new) != is_fields(tail) and min(len(new), len(tail)) > 1:
        return False
    if any(is_note(line[0].text) for line in lines) and new_cols != old_cols:
        return False
    if blanks > _SPACER_ROWS:
        return shared * 10 >= len(old_cols | new_cols) * 8 and blanks <= 3 * _SPACER_ROWS
    is_side_work = len(new) > 2 and len(new_cols) * 3 < len(old_cols) and min(new_cols) > min(old_cols) + 2
    return shared * 2 >= len(new_cols) and not is_wider and not is_side_work


def _blank_rows(rows: Sequence[Row]) -> int:
    """The longest gap between these rows."""
    return max(max(below[0].row - max(cell.row + cell.rowspan for cell in above), 0) for above, below in pairwise(rows))


def _columns(rows: Sequence[Row]) -> set[int]:
    return set(map(col_of, chain.from_iterable(rows)))


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def is_fields(rows: Sequence[Row]) -> bool:
    return sum(row[0].text.endswith((":", "：")) for row in rows) * 2 > len(rows)


def _opens_table(head: list[Row], tail: list[Row], new: list[Row], looks: Looks) -> bool:
    """Whether the first of the new rows is a header of its own."""
    first = new[0]
    titles = set(_texts(first))
    if len(titles.intersection(_texts(head[0]))) * 3 > 2 * max(len(titles), len(head[0])):
        return not has_figures(first)
    figure_cols = {cell.col for row in tail[-3:] + new[1:] for cell in row[1:] if sort_of(cell) == "figure"}
    recurring = {(cell.col, cell.text) for row in new[1:] if len(row) == len(first) for cell in row}
    over_figures = Counter(sort_of(c) for c in first if c.col in figure_cols and (c.col, c.text) not in recurring)
    named = over_figures["word"] + over_figures["period"]
    if named > 2 * over_figures["figure"] and named * 2 >= len(figure_cols):
        # One word among figures may be a missing value: "n.a.", "withheld".
        return len(titles) > 2 or (len(figure_cols) == 1 and len(new) > 1 and has_figures(new[1]))
    return not figure_cols and _stands_out(new, tail[-1], looks)


def _stands_out(new: list[Row], before: Row, looks: Looks) -> bool:
    first, *others = (looks.get((row[-1].row, row[-1].col), 0) for row in (new[0], before, new[-1]))
    return first != 0 and first not in others


def _column_cuts(rows: list[Row]) -> list[int]:
    """The first columns of the further tables that stand beside the first."""
    cells = list(chain.from_iterable(rows))
    used = sorted(set(map(col_of, cells)))
    if used[-1] - used[0] < len(used):
        return []
    bridged = {col for cell in cells if cell.colspan > 1 for col in range(cell.col + 1, cell.col + cell.colspan)}
    starts = [right for left, right in pairwise(used) if right - left > 1 and not {right, right - 1} & bridged]
    strips = _cut(rows, starts)
    cuts: list[int] = []
    key = strips[0]
    for start, (left, right) in zip(starts, pairwise(strips), strict=True):
        if _stands_apart(key, left, right, len(rows), is_first=not cuts and left is key):
            cuts.append(start)
            key = right
    return cuts


def _cut(rows: list[Row], starts: list[int]) -> list[list[Row]]:
    parts: list[list[Row]] = [[] for _ in range(len(starts) + 1)]
    for row in rows:
        for place, cells in groupby(row, lambda cell: bisect_right(starts, cell.col)):
            parts[place].append(list(cells))
    return parts


def _stands_apart(key: list[Row], left: list[Row], right: list[Row], height: int, is_first: bool) -> bool:
    """Whether the strip right of a blank column is not more columns of the table that `key` opens."""
    left_cols, right_cols = _columns(left), _columns(right)
    gap = min(right_cols) - max(left_cols) - 1
    if len(right) * 5 < height and (right[0][0].row > left[0][0].row + _SAMPLED_ROWS or gap > 1):
        return True
    if is_first and len(left) * 4 < height and (len(left_cols) > 1 or left[0][0].row > right[0][0].row):
        return gap > 1 or len(left_cols) == 1
    if gap > _SPACER_COLUMNS:
        return True
    if len(right_cols) == 1 or (left is key and len(left_cols) == 1):
        return False
    own, other = _first_column(right), _first_column(key)
    sorts = Counter(map(sort_of, own[1:]))
    if own[0].text == other[0].text or _texts(own[-3:]) == _texts(other[-3:]):
        return True
    has_own_labels = (sorts["word"] + sorts["period"]) * 3 > 2 * len(own[1:]) and len(own) * 3 > 2 * len(right)
    if not has_own_labels:
        return False
    is_uneven = abs(len(left) - len(right)) * 4 > height and len(left_cols) > 1
    return gap > 1 or is_uneven or (_ends_in_figures(left) and _ends_in_figures(right))


def _first_column(rows: list[Row]) -> Row:
    first = min(row[0].col for row in rows)
    return [row[0] for row in rows if row[0].col == first]


def _ends_in_figures(rows: list[Row]) -> bool:
    sample = rows[-_SAMPLED_ROWS:]
    return sum(len(row) > 1 and sort_of(row[-1]) == "figure" for row in sample) * 2 >= len(sample)
