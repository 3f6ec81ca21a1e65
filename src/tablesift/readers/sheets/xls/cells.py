"""The numbers and shared texts of an Excel 97–2003 sheet ([MS-XLS]), taken from its records many at once.

xlrd would take several times as long for them. It gets the other records, whose cells are few and of many kinds.
"""

from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablesift.readers.sheets.store import spread

Entries = NDArray[np.void]
"""With the fields `row`, `col`, `style` and `content`."""

_START, _END = 0x809, 0x0A
_NUMBER, _FORMULA, _SHORT_NUMBER, _SHORT_NUMBERS, _SHARED_TEXT = 0x203, 0x06, 0x27E, 0xBD, 0xFD
_SHOWS_NOTHING = frozenset((0x201, 0xBE, 0x208, 0xD7))
"""Blank cells, and the looks and places of rows."""
_NO_NUMBER = b"\xff\xff"
"""Ends a formula's result where that is a text, a truth value or an error."""
_PLACE = [("row", "<u2"), ("col", "<u2"), ("style", "<u2")]
_LONG, _SHORT = np.dtype([*_PLACE, ("content", "<f8")]), np.dtype([*_PLACE, ("content", "<i4")])
_IN_A_RUN = np.dtype([("style", "<u2"), ("content", "<i4")])
_head_at = Struct("<HH").unpack_from


class Sorted(NamedTuple):
    numbers: Entries
    texts: Entries
    """Their content is an index into the workbook's shared texts."""
    rest: bytes
    """The sheet's other records."""


def sort_records(stream: bytes, at: int) -> Sorted:
    """Of the sheet that starts there."""
    long, short, runs, shared, rest = (list[bytes]() for _ in range(5))
    depth = 0
    while True:
        kind, size = _head_at(stream, at)
        start = at + 4
        at = start + size
        depth += kind == _START
        if depth > 1:  # A chart, which has numbers of its own.
            depth -= kind == _END
        elif kind == _NUMBER or (kind == _FORMULA and not stream.startswith(_NO_NUMBER, start + 12)):
            long.append(stream[start : start + 14])
        elif kind == _SHARED_TEXT:
            shared.append(stream[start : start + 10])
        elif kind == _SHORT_NUMBER:
            short.append(stream[start : start + 10])
        elif kind == _SHORT_NUMBERS:
            runs.append(stream[start:at])
        elif kind not in _SHOWS_NOTHING:
            rest.append(stream[start - 4 : at])
            if kind == _END:
                break
    numbers = [_entries(long, _LONG), _lengthened(np.concatenate([_entries(short, _SHORT), _of_runs(runs)]))]
    return Sorted(np.concatenate(numbers), _entries(shared, _SHORT), b"".join(rest))


def _entries(records: list[bytes], layout: np.dtype[Any]) -> Entries:
    return np.frombuffer(b"".join(records), layout)


def _of_runs(runs: list[bytes]) -> Entries:
    """Each has a row and a first column, then a style and a number for each cell, then the last column."""
    cells = _entries([run[4:-2] for run in runs], _IN_A_RUN)
    rows, firsts = np.frombuffer(b"".join(run[:4] for run in runs), "<u2").astype(np.int32).reshape(-1, 2).T
    counts = np.array([len(run) // _IN_A_RUN.itemsize - 1 for run in runs], np.int32)
    entries = np.empty(len(cells), _SHORT)
    entries["row"], entries["col"] = np.repeat(rows, counts), spread(firsts, firsts + counts)
    entries["style"], entries["content"] = cells["style"], cells["content"]
    return entries


def _lengthened(short: Entries) -> Entries:
    """A short number is 30 bits of a whole number or of a float, and may be in hundredths."""
    bits, entries = short["content"], short.astype(_LONG)
    numbers = np.where(bits & 2, bits >> 2, ((bits & ~3).astype(np.int64) << 32).view(np.float64))
    with np.errstate(invalid="ignore"):
        entries["content"] = np.where(bits & 1, numbers / 100, numbers)
    return entries
