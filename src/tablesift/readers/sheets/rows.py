"""Some rows of a sheet, or the parts of them that lie in some columns."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import overload

import numpy as np

from tablesift.meaning.header_rows import Row
from tablesift.readers.sheets.store import Ints, Mask, SheetCells, distinct, keys_of, run_bounds, spread

_MOST_CELLS_MADE = 2000


class Rows(Sequence[Row]):
    """No row is empty. One becomes a list of cells only when it is asked for; all are judged through arrays."""

    __slots__ = ("_made", "cells", "starts", "stops")

    def __init__(self, cells: SheetCells, starts: Ints, stops: Ints, made: list[Row] | None = None) -> None:
        """Each row is a range of the sheet's cells. Those of a small sheet are `made` once for all."""
        self.cells, self.starts, self.stops, self._made = cells, starts, stops, made

    @classmethod
    def of(cls, cells: SheetCells) -> "Rows":
        bounds = run_bounds(cells.rows_at(slice(None)))
        return cls(cells, bounds[:-1], bounds[1:])._made_if_few()

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Row]:
        return map(self.cells.between, self.starts.data, self.stops.data) if self._made is None else iter(self._made)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice | Ints | Mask) -> "Rows": ...
    def __getitem__(self, index: int | slice | Ints | Mask) -> "Row | Rows":
        made = self._made
        if isinstance(index, int):
            return self.cells.between(self.starts.item(index), self.stops.item(index)) if made is None else made[index]
        made = made[index] if made and isinstance(index, slice) else None
        return Rows(self.cells, self.starts[index], self.stops[index], made)

    def listed(self, start: int, stop: int) -> list[Row]:
        return list(self[start:stop]) if self._made is None else self._made[start:stop]

    def _made_if_few(self) -> "Rows":
        if len(self.cells) <= _MOST_CELLS_MADE:
            self._made = list(self)
        return self

    @property
    def places(self) -> Ints:
        """Their numbers on the sheet."""
        return self.cells.rows_at(self.starts)

    def place(self, index: int) -> int:
        return self.cells.row_at(self.starts.item(index))

    @property
    def lengths(self) -> Ints:
        return self.stops - self.starts

    @property
    def first_cols(self) -> Ints:
        return self.cells.cols_at(self.starts)

    @property
    def last_cols(self) -> Ints:
        return self.cells.cols_at(self.stops - 1)

    @property
    def last_colspans(self) -> Ints | int:
        return 1 if self.cells.spans is None else self.cells.spans[1, self.stops - 1]

    @property
    def firsts(self) -> "Rows":
        """Each row cut down to its first cell."""
        return Rows(self.cells, self.starts, self.starts + 1)

    @property
    def lasts(self) -> "Rows":
        return Rows(self.cells, self.stops - 1, self.stops)

    def indexes(self) -> Ints:
        """Of all their cells."""
        return spread(self.starts, self.stops)

    def looks(self, index: int) -> list[int]:
        """Of the cells of one row."""
        start, stop = self.starts.item(index), self.stops.item(index)
        return [0] * (stop - start) if self.cells.looks is None else self.cells.looks[start:stop].tolist()

    def used_columns(self) -> list[int]:
        cols: list[int] = distinct(self.cells.cols_at(self.indexes())).tolist()
        return cols

    def ends(self, count: int) -> "Rows":
        """So many from the top and as many from the bottom, or all."""
        return self if len(self) <= 2 * count else self[np.arange(-count, count)]

    def within(self, top: int, left: int, bottom: int, right: int) -> "Rows":
        places = self.places
        places = places[places.searchsorted(top) : places.searchsorted(bottom)]
        starts, stops = (self.cells.keys.searchsorted(keys_of(places, np.array(col))) for col in (left, right))
        return Rows(self.cells, starts, stops)[starts < stops]

    def cut(self, cols: Sequence[int]) -> "list[Rows]":
        """The parts to the left of the first of these columns, and from each to the next."""
        indexes = self.indexes()
        parts = np.searchsorted(cols, self.cells.cols_at(indexes), "right").astype(np.int32)
        opens = np.zeros(len(indexes) + 1, bool)
        opens[run_bounds(parts)] = opens[self.lengths.cumsum()] = True
        bounds = opens.nonzero()[0].astype(np.int32)
        parts = parts[bounds[:-1]]
        order = parts.argsort(kind="stable")
        pieces = Rows(self.cells, indexes[bounds[:-1]], indexes[bounds[1:] - 1] + 1)[order]._made_if_few()
        return [pieces[start:stop] for start, stop in pairwise(parts[order].searchsorted(np.arange(len(cols) + 2)))]
