"""Which blank columns part two tables, and which only space the columns of one.

Further columns of a table depend on its labels: they have figures only in its rows. Another table has labels of its
own, or rows of its own.
"""

from bisect import bisect_right
from functools import cached_property
from itertools import pairwise, zip_longest

import numpy as np

from tablesift.meaning.header_rows import Row, counts_off, sort_of
from tablesift.readers.sheets.regions.columns import Columns, holds_figure, texts
from tablesift.readers.sheets.rows import Rows

_SPACER_COLUMNS = 3
_WIDEST_SPACER = 8
"""After labels, which may need the room."""
_HEADER_ROWS = 6
_SAMPLED_ROWS = 40
_ENOUGH_SIGNS = 3
_RAGGED_ROWS = 3
"""The most by which the parts of one table commonly differ in height."""


class _Strip:
    """The cells between two blank columns."""

    def __init__(self, rows: Rows) -> None:
        self.rows, self.places = rows, rows.places
        self.left, self.right = int(rows.first_cols.min()), int(rows.last_cols.max()) + 1
        self.top, self.bottom = self.places.item(0), self.places.item(-1) + 1
        self.is_column = self.right - self.left == 1
        self.first_column = rows[rows.first_cols == self.left].firsts

    @cached_property
    def ends_in_figures(self) -> bool:
        sample = self.rows[-_HEADER_ROWS:].lasts
        return sum(sort_of(row[-1]) == "figure" for row in sample) * 2 >= len(sample)

    def has_labels(self) -> bool:
        """Whether the first column holds words, dates or a count down the rows, for most of them."""
        entries = _cells(self.first_column[1:][-_SAMPLED_ROWS:])
        sorts = list(map(sort_of, entries))
        labels = sorts.count("word") + sorts.count("period")
        is_dense = int(self.rows.cells.spans_at(self.first_column.starts)[0].sum()) * 3 > len(self.rows)
        numbers = [cell.text for cell in entries if cell.text.isdecimal()]
        return is_dense and (labels * 3 > 2 * len(entries) or counts_off(numbers[-_HEADER_ROWS:]))

    def has_varied_labels(self) -> bool:
        """Unlike a column of units, of yes and no, or of the dates on which several rows fall."""
        entries = _cells(self.first_column[-_SAMPLED_ROWS:])
        different = len(set(texts(entries)))
        return different == len(entries) if sort_of(entries[-1]) == "period" else different * 2 > len(entries)


def _cells(column: Rows) -> Row:
    return [row[0] for row in column]


def column_cuts(rows: Rows) -> list[int]:
    """The first columns of the further tables that stand beside the first."""
    lengths = rows.lengths
    if lengths.max() > rows.last_cols.max() - rows.first_cols.min():  # A row has no gap from edge to edge.
        return []
    rows = rows[lengths > 1]
    starts = _after_gutters(rows)
    if not starts:
        return []
    strips = list(map(_Strip, rows.cut(starts)))
    cuts: list[int] = []
    table = strips[:1]
    for strip, following in zip_longest(strips[1:], strips[2:]):
        if _is_scrap(table, strip, len(rows), is_first=not cuts) or _is_table(table, strip, following):
            cuts.append(strip.left)
            table = []
        table.append(strip)
        # The first strip holds the labels, and the last few show the spacing.
        del table[1:-_HEADER_ROWS]
    return cuts


def leaves_clear(rows: Rows, own_cuts: list[int], cuts: list[int]) -> bool:
    """Whether these rows can be cut where the rows above them are, without cutting a table."""
    return all(
        bisect_right(cuts, int(part.first_cols.min())) == bisect_right(cuts, int(part.last_cols.max()))
        for part in (rows.cut(own_cuts) if own_cuts else [rows])
    )


def is_one_record_set(rows: Rows) -> bool:
    """Whether a text file is one line of different titles over records that reach from the first to the last."""
    if not rows or rows.place(-1) >= len(rows) or holds_figure(titles := rows[0]):
        return False
    sample = rows.ends(_SAMPLED_ROWS)
    is_flush = not sample.first_cols.any() and bool((sample.last_cols == titles[-1].col).all())
    return is_flush and len(set(texts(titles))) == len(titles)


def _after_gutters(rows: Rows) -> list[int]:
    """The used columns that follow a blank one, which no merged cell crosses."""
    starts = [right for left, right in pairwise(rows.used_columns()) if right - left > 1]
    if not starts or rows.cells.spans is None:
        return starts
    indexes = rows.indexes()
    indexes = indexes[rows.cells.spans[1, indexes] > 1]
    spans = set(zip(rows.cells.cols_at(indexes).tolist(), rows.cells.spans[1, indexes].tolist(), strict=True))
    bridged = {col for left, width in spans for col in range(left + 1, left + width)}
    return [start for start in starts if not {start, start - 1} & bridged]


def _is_scrap(table: list[_Strip], strip: _Strip, height: int, is_first: bool) -> bool:
    """Whether this strip, or the only one before it, is a few cells that lie beside a table."""
    left = table[-1]
    if len(strip.rows) * 5 < height and (strip.top > left.top + _HEADER_ROWS or strip.left - left.right > 1):
        return True
    return is_first and len(table) == 1 and left.is_column and len(left.rows) * 4 < height and left.top > strip.top


def _is_table(table: list[_Strip], strip: _Strip, following: _Strip | None) -> bool:
    """Whether the strip opens a table of its own, rather than adding columns to the strips in `table`."""
    key, left = table[0], table[-1]
    gap = strip.left - left.right
    if gap > _WIDEST_SPACER:
        return True
    if left is key and key.is_column:
        # Figures without a title are codes that an export left in the margin.
        return gap > _SPACER_COLUMNS and sort_of(key.rows[0][0]) == "figure"
    if strip.is_column and following is None:
        return False
    if gap > _SPACER_COLUMNS and left.ends_in_figures and not (left.is_column and left.has_labels()):
        return True
    own, keys = strip.first_column, key.first_column
    if own[0][0].text == keys[0][0].text or texts(_cells(own[-3:])) == texts(_cells(keys[-3:])):
        return not strip.is_column or strip.has_labels()
    # A row that is blank all through the table has no label there for the strip to depend on.
    entries = own[1:].places
    entries = entries[entries > strip.top + 1]
    is_labelled = [part.places.take(part.places.searchsorted(entries), mode="clip") == entries for part in table]
    unlabelled = len(entries) - int(np.any(is_labelled, axis=0).sum())
    if unlabelled > 1 and unlabelled * 8 > len(entries):
        return True
    # A column of labels speaks for the figures that it keeps a little way off.
    body = following if following and strip.is_column else strip
    unevenness = _unevenness(table, strip, body)
    if not strip.has_labels():
        return unevenness > _RAGGED_ROWS and "word" in Columns(strip.rows[1:][-_HEADER_ROWS:]).sorts.values()
    spacing = max((right.left - part.right for part, right in pairwise(table)), default=0)
    signs = (
        unlabelled > 0 or unevenness > 1,
        unevenness > _RAGGED_ROWS and not strip.is_column,
        gap > max(spacing, 1),
        not spacing and not strip.is_column,
        left.ends_in_figures and any(map(holds_figure, body.rows[-_HEADER_ROWS:])),
        strip.has_varied_labels(),
    )
    return sum(signs) >= _ENOUGH_SIGNS


def _unevenness(table: list[_Strip], strip: _Strip, body: _Strip) -> int:
    """By how many rows the strip starts or ends off the table. A few scattered entries may end anywhere."""
    if len(strip.rows) < 3 or len(strip.rows) * 3 < (strip.bottom - strip.top) * 2:
        return 0
    top, bottom = min(part.top for part in table), max(part.bottom for part in table)
    # Headers of different depth start a row apart.
    return max(abs(bottom - max(strip.bottom, body.bottom)), abs(top - strip.top) - 1)
