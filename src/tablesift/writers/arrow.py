"""Blocks of cells as an Arrow table.

Arrays are made straight from buffers. `pyarrow.array` would take an object for each cell, and load pandas.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pyarrow
from numpy.typing import NDArray

from tablesift.core.cells import Block
from tablesift.core.model import Table

Numbers = NDArray[Any]


def arrow_table(pieces: Sequence[tuple[Table, Block]]) -> Any:
    """A row for each cell. What cells share is held once, in a dictionary."""
    tables, blocks = [table for table, _ in pieces], [block for _, block in pieces]
    owners = np.repeat(np.arange(len(pieces), dtype=np.int32), np.array(list(map(len, blocks)), np.int32))
    rows = np.frombuffer(b"".join(block.rows for block in blocks), np.int32)
    cols = np.frombuffer(b"".join(block.cols for block in blocks), np.int32)

    def of_tables(name: str) -> list[Any]:
        return [getattr(table, name) for table in tables]

    # The titles of a table with several blocks are listed once.
    firsts, paths = dict[int, int](), list[tuple[str, ...]]()
    for table in tables:
        if firsts.setdefault(id(table), len(paths)) == len(paths):
            paths += table.columns or [()] * table.n_cols
    columns = {
        **{name: _words(of_tables(name), owners) for name in ("file", "id", "caption")},
        "section": _lists(of_tables("section"), owners),
        **{name: _words(of_tables(name), owners) for name in ("unit", "currency")},
        "rules": _lists(of_tables("rules"), owners),
        "method": _words(of_tables("method"), owners),
        "confidence": _numbers(np.array(of_tables("confidence"), float)[owners]),
        "incomplete": _flags(np.array(of_tables("incomplete"), bool)[owners]),
        "row": _numbers(rows),
        "col": _numbers(cols),
        **{name: _numbers(_field(blocks, name, 1).astype(np.int32)) for name in ("rowspan", "colspan")},
        "is_header": _flags(rows < np.array(of_tables("header_rows"), np.int32)[owners]),
        "column": _lists(paths, np.array([firsts[id(table)] for table in tables], np.int32)[owners] + cols),
        "text": _texts(blocks),
        "value": _values(blocks),
        "scale": _optional(blocks, "scale", np.float64),
        "page": _optional(blocks, "page", np.int32),
        "ocr": _flags(np.array(of_tables("ocr"), bool)[owners]),
        "doubt": _remarks(blocks, "doubt"),
        "cell_confidence": _optional(blocks, "confidence", np.float64),
        "corrected_from": _remarks(blocks, "corrected_from"),
    }
    return pyarrow.Table.from_arrays(list(columns.values()), list(columns))


def _array(kind: Any, length: int, is_set: Numbers | None, *parts: Numbers | bytes) -> Any:
    validity = None if is_set is None else pyarrow.py_buffer(np.packbits(is_set, bitorder="little"))
    return pyarrow.Array.from_buffers(kind, length, [validity, *map(pyarrow.py_buffer, parts)])


def _numbers(numbers: Numbers, is_set: Numbers | None = None) -> Any:
    return _array(pyarrow.from_numpy_dtype(numbers.dtype), len(numbers), is_set, numbers)


def _flags(flags: Numbers) -> Any:
    return _array(pyarrow.bool_(), len(flags), None, np.packbits(flags, bitorder="little"))


def _offsets(lengths: Numbers | list[int]) -> Numbers:
    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def _strings(texts: Sequence[str]) -> Any:
    encoded = list(map(str.encode, texts))
    return _array(pyarrow.string(), len(texts), None, _offsets(list(map(len, encoded))), b"".join(encoded))


def _joined_strings(texts: bytes, empty_is_null: bool = False) -> Any:
    """From texts as a block holds them."""
    ends = (np.frombuffer(texts, np.uint8) == 0).nonzero()[0]
    lengths = np.diff(ends, prepend=-1) - 1
    is_set = lengths > 0 if empty_is_null else None
    return _array(pyarrow.string(), len(ends), is_set, _offsets(lengths), texts.translate(None, b"\0"))


def _words(words: Sequence[str | None], picks: Numbers) -> Any:
    """Those at these indexes."""
    numbers = {word: number for number, word in enumerate(one for one in dict.fromkeys(words) if one is not None)}
    codes = np.array([-1 if word is None else numbers[word] for word in words], np.int32)[picks]
    indices = _numbers(np.maximum(codes, 0), codes >= 0 if None in words else None)
    return pyarrow.DictionaryArray.from_arrays(indices, _strings(list(numbers)), safe=False)


def _lists(lists: Sequence[tuple[str, ...]], picks: Numbers) -> Any:
    sizes = np.array(list(map(len, lists)), np.int32)
    offsets = _offsets(lengths := sizes[picks])
    items = np.repeat(_offsets(sizes)[picks] - offsets[:-1], lengths) + np.arange(offsets[-1])
    return pyarrow.ListArray.from_arrays(_numbers(offsets), _words(list(chain.from_iterable(lists)), items))


def _field(blocks: Sequence[Block], name: str, usual: float) -> Numbers:
    """A numeric field, with NaN for None."""
    parts = [np.array(one.field(name), float) if name in one.others else np.full(len(one), usual) for one in blocks]
    return np.concatenate([np.empty(0), *parts])


def _optional(blocks: Sequence[Block], name: str, kind: type[np.number[Any]]) -> Any:
    if not any(name in block.others for block in blocks):
        return pyarrow.nulls(sum(map(len, blocks)), pyarrow.from_numpy_dtype(kind))
    numbers = _field(blocks, name, np.nan)
    return _numbers(np.nan_to_num(numbers).astype(kind), ~np.isnan(numbers))


def _remarks(blocks: Sequence[Block], name: str) -> Any:
    if not any(name in block.others for block in blocks):
        return _words([None], np.zeros(sum(map(len, blocks)), np.intp))
    texts = list(chain.from_iterable(block.field(name) for block in blocks))
    return _words(texts, np.arange(len(texts)))


def _texts(blocks: Sequence[Block]) -> Any:
    if any("text" in block.others for block in blocks):
        return _strings(list(chain.from_iterable(block.field("text") for block in blocks)))
    return _joined_strings(b"".join(block.texts for block in blocks))


def _values(blocks: Sequence[Block]) -> Any:
    values = b"".join(block.values or bytes(len(block)) for block in blocks)
    return _joined_strings(values, empty_is_null=True).cast(pyarrow.float64())
