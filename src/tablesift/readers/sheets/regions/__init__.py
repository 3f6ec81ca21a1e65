"""Finds the tables on a sheet: cuts between rows where a new header starts, between columns where a new key does."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from tablesift.readers.sheets.regions.beside import column_cuts, is_one_record_set, leaves_clear
from tablesift.readers.sheets.regions.margins import count_titles, with_edges
from tablesift.readers.sheets.regions.stacked import stack
from tablesift.readers.sheets.rows import Rows

_DEEPEST_CUT = 4


class _Band(NamedTuple):
    """A stretch of rows, and the first columns of any further tables beside its first."""

    start: int
    stop: int
    cuts: list[int]


def find_regions(rows: Rows, is_text_file: bool) -> Iterator[Rows]:
    """The rows of each table, without its titles and notes."""
    return _find(rows, 0 if is_text_file and is_one_record_set(rows) else _DEEPEST_CUT)


def _find(rows: Rows, cuts_left: int) -> Iterator[Rows]:
    bands = _bands(rows, may_cut=cuts_left > 0)
    free = 0
    for index, (start, stop, cuts) in enumerate(bands):
        after = len(rows)
        if index + 1 < len(bands):
            after = bands[index + 1].start
            after -= count_titles(rows[stop : after + 1])
        if cuts:
            tables = [table for part in rows[free:after].cut(cuts) for table in _find(part, cuts_left - 1)]
        else:
            tables = list(filter(None, [with_edges(rows[free:after], start - free, stop - free)]))
        yield from tables
        # The lines that these tables did not take may head the next.
        last = max((table.place(-1) for table in tables), default=-1)
        free = bisect_right(range(after), last, stop, key=rows.place)


def _bands(rows: Rows, may_cut: bool) -> list[_Band]:
    """Tables side by side begin and end at rows of their own, so a band goes on while its gutters do."""
    bands: list[_Band] = []
    for start, stop in stack(rows):
        cuts = column_cuts(rows[start:stop]) if may_cut else []
        if bands and bands[-1].cuts and leaves_clear(rows[start:stop], cuts, bands[-1].cuts):
            bands[-1] = bands[-1]._replace(stop=stop)
            continue
        first = start
        while cuts and bands and leaves_clear(rows[bands[-1].start : bands[-1].stop], bands[-1].cuts, cuts):
            first = bands.pop().start
        bands.append(_Band(first, stop, cuts))
    return bands
