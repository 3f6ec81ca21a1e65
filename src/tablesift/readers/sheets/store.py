"""The cells of a sheet in a few arrays, so that millions take little memory and can be judged all at once."""

import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from tablesift.core.cells import Block, Cell, parted

Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

_COL_BITS = 32
_HIGH_HALF = int(sys.byteorder == "little")
FEW = 60
"""Up to so many rows or texts are handled faster one by one than through arrays."""
_CELLS_A_CHUNK = 256
_MOST_CHUNKS = 200


def keys_of(rows: Ints, cols: Ints) -> Ints:
    """A number for each place, which rises from left to right and then downwards."""
    return rows.astype(np.int64) << _COL_BITS | cols


def spread(starts: Ints, stops: Ints) -> Ints:
    """All the numbers of these ranges."""
    lengths = stops - starts
    numbers: Ints = (stops - lengths.cumsum(dtype=np.int32)).repeat(lengths)
    numbers += np.arange(len(numbers), dtype=np.int32)
    return numbers


def run_bounds(numbers: Ints) -> Ints:
    """Where each run of equal numbers starts, and then where the last ends."""
    is_bound = np.empty(len(numbers) + 1, bool)
    is_bound[0] = is_bound[-1] = True
    is_bound[1:-1] = numbers[1:] != numbers[:-1]
    return is_bound.nonzero()[0].astype(np.int32)


def distinct(numbers: Ints) -> Ints:
    """In rising order. NumPy's own `unique` is slower, and imports much."""
    ordered = np.sort(numbers)
    return ordered[run_bounds(ordered)[:-1]]


def count_texts(texts: bytes) -> int:
    """Those of a block's texts that are not empty."""
    is_end = np.frombuffer(texts, np.uint8) == 0
    return int(np.count_nonzero(is_end[1:] & ~is_end[:-1]))


class Texts:
    """Many texts in one buffer, each with a zero byte after it, as a `Block` holds them."""

    def __init__(self) -> None:
        self.data = bytearray()
        self._bounds = array("I", [0])

    def __len__(self) -> int:
        return len(self._bounds) - 1

    @property
    def bounds(self) -> NDArray[np.uint32]:
        return np.frombuffer(self._bounds, np.uint32)

    def extend(self, texts: bytes) -> None:
        ends = (np.frombuffer(texts, np.uint8) == 0).nonzero()[0] + (len(self.data) + 1)
        self.data += texts
        self._bounds.frombytes(ends.astype(np.uint32).tobytes())

    def between(self, start: int, stop: int) -> bytes:
        return bytes(memoryview(self.data)[self._bounds[start] : self._bounds[stop]])

    def at(self, indexes: Ints) -> bytes:
        """Neighbours are copied together."""
        if len(indexes) <= FEW:
            data, bounds = self.data, self._bounds
            return b"".join([data[bounds[index] : bounds[index + 1]] for index in indexes.tolist()])
        runs = run_bounds(indexes - np.arange(len(indexes)))
        starts, stops = self.bounds[indexes[runs[:-1]]], self.bounds[indexes[runs[1:] - 1] + 1]
        return b"".join(map(self.data.__getitem__, map(slice, starts.data, stops.data)))

    def outlines(self, indexes: Ints) -> tuple[NDArray[np.uint32], NDArray[np.uint8], NDArray[np.uint8]]:
        """Of each: its length in bytes, its first byte and its last."""
        data, starts, ends = np.frombuffer(self.data, np.uint8), self.bounds[indexes], self.bounds[indexes + 1] - 1
        return ends - starts, data[starts], data[ends - 1]


class SheetCells(Sequence[Cell]):
    """The cells that show something, in row order, at their places on the sheet."""

    def __init__(self, keys: Ints, texts: Texts, values: Texts, looks: Ints | None) -> None:
        """`values` is empty if no cell has one. `looks` is None if no cell is bold or filled."""
        self.keys, self.texts, self.values, self.looks = keys, texts, values, looks
        self._rows: Ints = keys.view(np.int32)[_HIGH_HALF::2]
        self._cols: Ints = keys.view(np.int32)[1 - _HIGH_HALF :: 2]
        self.spans: Ints | None = None
        """If any cell is merged: the rows that each spans, and the columns."""
        self._chunks: dict[int, list[Cell]] = {}

    def __len__(self) -> int:
        return len(self.keys)

    def __iter__(self) -> Iterator[Cell]:
        return chain.from_iterable(map(self._chunk, range(-(-len(self) // _CELLS_A_CHUNK))))

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> list[Cell]: ...
    def __getitem__(self, index: int | slice) -> Cell | list[Cell]:
        found = range(len(self))[index]
        return self.between(found, found + 1)[0] if isinstance(found, int) else [self[at] for at in found]

    def rows_at(self, indexes: Ints | slice) -> Ints:
        return self._rows[indexes]

    def row_at(self, index: int) -> int:
        return self._rows.item(index)

    def cols_at(self, indexes: Ints | slice) -> Ints:
        return self._cols[indexes]

    def spans_at(self, indexes: Ints) -> Ints:
        return np.ones((2, len(indexes)), np.int32) if self.spans is None else self.spans[:, indexes]

    def find(self, row: int, col: int) -> int | None:
        """The index of the cell at that place."""
        at = bisect_left(self.keys.data, key := row << _COL_BITS | col)
        return at if at < len(self) and self.keys.item(at) == key else None

    def look_of(self, cell: Cell) -> int:
        """0 for a plain cell."""
        return 0 if self.looks is None else self.looks.item(self.find(cell.row, cell.col) or 0)

    def between(self, start: int, stop: int) -> list[Cell]:
        first, offset = divmod(start, _CELLS_A_CHUNK)
        cells = (self._chunks.get(first) or self._chunk(first))[offset : offset + stop - start]
        while len(cells) < stop - start:
            cells += self._chunk(first := first + 1)[: stop - start - len(cells)]
        return cells

    def block(self, indexes: Ints, top: int, left: int) -> Block:
        """These cells, placed from that corner."""
        rows, cols = self.rows_at(indexes) - top, self.cols_at(indexes) - left
        values = self.values.at(indexes) if self.values else b""
        return Block(rows.tobytes(), cols.tobytes(), self.texts.at(indexes), values)

    def only(self, indexes: Ints) -> "SheetCells":
        texts, values = Texts(), Texts()
        for start in range(0, len(indexes), _CELLS_A_CHUNK * _MOST_CHUNKS):
            some = indexes[start : start + _CELLS_A_CHUNK * _MOST_CHUNKS]
            texts.extend(self.texts.at(some))
            values.extend(self.values.at(some) if self.values else b"")
        cells = SheetCells(self.keys[indexes], texts, values, None if self.looks is None else self.looks[indexes])
        cells.spans = None if self.spans is None else self.spans[:, indexes]
        return cells

    def without(self, indexes: Ints) -> "SheetCells":
        stays = np.ones(len(self), bool)
        stays[indexes] = False
        return self.only(stays.nonzero()[0])

    def into_text(self) -> bytearray:
        """Uses them up, for a text in UTF-8: a line for each row, with spaces between its cells."""
        text, ends = np.frombuffer(self.texts.data, np.uint8), self.texts.bounds[1:] - 1
        text[ends] = ord(" ")
        text[ends[run_bounds(self.rows_at(slice(None)))[1:] - 1]] = ord("\n")
        return self.texts.data

    def _chunk(self, number: int) -> list[Cell]:
        """Cells are made a few at a time, and the latest are kept."""
        if number not in self._chunks:
            if len(self._chunks) >= _MOST_CHUNKS:
                self._chunks.clear()
            start, stop = number * _CELLS_A_CHUNK, min((number + 1) * _CELLS_A_CHUNK, len(self))
            part = slice(start, stop)
            ones = [1] * (stop - start)
            spans = (ones, ones) if self.spans is None else self.spans[:, part].tolist()
            fields = [self.rows_at(part).tolist(), self.cols_at(part).tolist(), *spans]
            fields.append(parted(self.texts.between(start, stop)))
            if self.values:
                fields.append([value or None for value in parted(self.values.between(start, stop))])
            self._chunks[number] = list(map(Cell, *fields))
        return self._chunks[number]
