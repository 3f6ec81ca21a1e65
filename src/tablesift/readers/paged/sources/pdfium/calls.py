"""Small C functions called by the thousand, with their results written straight into NumPy arrays."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from ctypes import PYFUNCTYPE, addressof, c_void_p, cast
from itertools import repeat, starmap
from typing import Any, NewType

import numpy as np
from numpy.typing import NDArray

from tablesift.readers.paged.geometry.page import Floats

Ints = NDArray[np.int64]
Pointer = NewType("Pointer", object)
"""An address, ready to be passed. A bare function would take a plain integer for a C int, and cut it short."""

pointer: Callable[[int | None], Pointer] = c_void_p.from_param  # type: ignore[assignment]


def bare(function: Any, result: type | None = None) -> Callable[..., Any]:
    """The function without what most of a call costs: checking its arguments and releasing the interpreter lock."""
    address: Any = cast(function, c_void_p).value
    return PYFUNCTYPE(result)(address)


def pointer_to(handle: Any) -> Pointer:
    """`cast` would leave a reference cycle behind."""
    return pointer(addressof(handle.contents))


def each(call: Callable[..., Any], items: Iterable[Any], *owner: Pointer, more: Sequence[Any] = ()) -> Iterator[Any]:
    """The result for each item. `owner` is the argument before it, if there is one; `more` are lists of those after."""
    # Unlike `map`, this passes one tuple again and again.
    return starmap(call, zip(*map(repeat, owner), items, *more, strict=False))


class Results:
    """Rows that a function writes into. Pointers to them are made once."""

    _ROWS = 4096

    def __init__(self, dtype: type, width: int, columns: Sequence[int]) -> None:
        """`columns` are those whose addresses a call takes, in its order."""
        self._rows: NDArray[Any] = np.zeros((self._ROWS, width), dtype)
        self._starts = [self._rows.ctypes.data + column * self._rows.itemsize for column in columns]
        self._pointers: list[list[Pointer]] = [[] for _ in columns]

    def fill(self, call: Callable[..., None], items: Sequence[int] | Sequence[Pointer], *owner: Pointer) -> Floats:
        """A row for each item."""
        count = len(items)
        if count > self._ROWS:
            parts = (items[i : i + self._ROWS] for i in range(0, count, self._ROWS))
            return np.concatenate([self.fill(call, part, *owner) for part in parts])
        if count > (ready := len(self._pointers[0])):
            step = self._rows.strides[0]
            for start, pointers in zip(self._starts, self._pointers, strict=True):
                pointers += map(pointer, range(start + ready * step, start + count * step, step))
        rows = self._rows[:count]
        rows.fill(0)  # a call that fails writes nothing
        deque(each(call, items, *owner, more=self._pointers), 0)
        return rows.astype(np.float64)


COLOURS = Results(np.uint32, 4, [0, 1, 2, 3])
MATRICES = Results(np.float32, 6, [0])
