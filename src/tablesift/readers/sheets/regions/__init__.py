"""Finds the tables on a sheet: cuts between rows where a new header starts, between columns where a new key does."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tablesift.core.model import Cell
from tablesift.meaning.header_rows import Row
from tablesift.readers.grids import row_of
from tablesift.readers.sheets.regions.beside import column_cuts, cut, is_one_record_set, leaves_clear
from tablesift.readers.sheets.regions.columns import Looks
from tablesift.readers.sheets.regions.margins import count_titles, with_edges
from tablesift.readers.sheets.regions.stacked import stack

_DEEPEST_CUT = 4


class _Band(NamedTuple):
    """A stretch of rows, and the first columns of any further tables beside its first."""

    start: int
    stop: int
    cuts: list[int]


def split_rows(cells: Sequence[Cell]) -> list[Row]:
    return [list(row) for _, row in groupby(cells, row_of)]


def find_regions(rows: list[Row], looks: Looks, is_text_file: bool) -> Iterator[list[Row]]:
    """The rows of each table, without its titles and notes."""
    return _find(rows, looks, 0 if is_text_file and is_one_record_set(rows) else _DEEPEST_CUT)


def _find(rows: list[Row], looks: Looks, cuts_left: int) -> Iterator[list[Row]]:
    bands = _bands(rows, looks, may_cut=cuts_left > 0)
    free = 0
    for index, (start, stop, cuts) in enumerate(bands):
        after = len(rows)
        if index + 1 < len(bands):
            after = bands[index + 1].start
            after -= count_titles(rows[stop:after], rows[after])
        if cuts:
            tables = [table for part in cut(rows[free:after], cuts) for table in _find(part, looks, cuts_left - 1)]
        else:
            tables = list(filter(None, [with_edges(rows[free:start], rows[start:stop], rows[stop:after], looks)]))
        yield from tables
        # The lines that these tables did not take may head the next.
        last = max((table[-1][0].row for table in tables), default=-1)
        free = bisect_right(rows, last, stop, after, key=lambda row: row[0].row)


def _bands(rows: list[Row], looks: Looks, may_cut: bool) -> list[_Band]:
    """Tables side by side begin and end at rows of their own, so a band goes on while its gutters do."""
    bands: list[_Band] = []
    for start, stop in stack(rows, looks):
        cuts = column_cuts(rows[start:stop]) if may_cut else []
        if bands and bands[-1].cuts and leaves_clear(rows[start:stop], cuts, bands[-1].cuts):
            bands[-1] = bands[-1]._replace(stop=stop)
            continue
        first = start
        while cuts and bands and leaves_clear(rows[bands[-1].start : bands[-1].stop], bands[-1].cuts, cuts):
            first = bands.pop().start
        bands.append(_Band(first, stop, cuts))
    return bands
