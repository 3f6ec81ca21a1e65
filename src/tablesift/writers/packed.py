"""Tables on their way from a worker to the writer, which never holds all the cells of a large one."""

import zlib
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter
from types import GenericAlias
from typing import Any

from msgspec import Struct, msgpack
from msgspec.structs import astuple, fields, replace

from tablesift.core.model import Cell, Table
from tablesift.core.views.grid import has_spans
from tablesift.core.views.text import doubts_about

_CELLS_A_BLOCK = 5_000
_decode_block = msgpack.Decoder(GenericAlias(tuple, tuple(GenericAlias(list, one.type) for one in fields(Cell)))).decode


class PackedTable(Struct, frozen=True):
    """Iterating gives the cells."""

    outline: Table
    """The table without its cells."""
    doubts: list[str]
    has_spans: bool
    blocks: list[bytes]

    def __iter__(self) -> Iterator[Cell]:
        return chain.from_iterable(map(Cell, *block.values()) for block in self.by_field())

    def by_field(self) -> Iterator[dict[str, list[Any]]]:
        """Some cells at a time, as a list for each field of `Cell`."""
        for block in self.blocks:
            lists = _decode_block(zlib.decompress(block))
            unset = [None] * len(lists[0])
            yield {name: values or unset for name, values in zip(Cell.__struct_fields__, lists, strict=True)}


def pack(table: Table) -> PackedTable:
    cells = sorted(table.cells, key=attrgetter("row"))
    runs = (cells[start : start + _CELLS_A_BLOCK] for start in range(0, len(cells), _CELLS_A_BLOCK))
    return PackedTable(replace(table, cells=()), doubts_about(table), has_spans(cells), list(map(_block, runs)))


def _block(cells: list[Cell]) -> bytes:
    """A field that no cell has set is left empty."""
    by_field = zip(*map(astuple, cells), strict=True)
    unset = (None,) * len(cells)
    return zlib.compress(msgpack.encode([() if values == unset else values for values in by_field]), level=1)
