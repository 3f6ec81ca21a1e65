"""A cell, and the form in which many cells take a tenth of the memory: blocks of whole rows, held field by field."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from operator import attrgetter, eq
from typing import Any, overload

from msgspec import Struct, msgpack
from msgspec.structs import astuple, replace

CELLS_A_BLOCK = 10_000
END = "\0"
"""Follows each text in a block."""

Box = tuple[float, float, float, float]
"""Left, top, right, bottom, in points on the page as displayed."""


class Cell(Struct, frozen=True, gc=False):
    """A merged cell appears once. `value` times `scale` is the true quantity."""

    row: int
    col: int
    rowspan: int
    colspan: int
    text: str
    value: str | None = None
    scale: int | float | None = None
    page: int | None = None
    bbox: Box | None = None
    doubt: str | None = None
    """Why the text or the value should be checked against the source, in a few words for the user."""
    confidence: float | None = None
    """How sure OCR is of the text, from 0 to 1."""
    corrected_from: str | None = None
    """The text that was read, where the user has changed or confirmed it."""

    @property
    def is_corrected(self) -> bool:
        return self.corrected_from not in (None, self.text)


FIELDS = Cell.__struct_fields__
_USUAL = dict(zip(FIELDS, astuple(Cell(-1, -1, 1, 1, "")), strict=True))
_row_of = attrgetter("row")


class Block(Struct, frozen=True, gc=False):
    """Cells in row order, in a form that can be searched, sent and written without making an object of each."""

    rows: bytes
    cols: bytes
    """Both as 32-bit integers."""
    texts: bytes
    values: bytes
    """Both in UTF-8, with `END` after each cell's. No cell has a value if `values` is empty."""
    others: dict[str, bytes] = {}
    """As MessagePack lists: the further fields that some cell sets, and the texts if one of them holds `END`."""

    @classmethod
    def of(cls, cells: Sequence[Cell]) -> "Block":
        by_field = dict(zip(FIELDS, zip(*map(astuple, cells), strict=True), strict=True))
        places = (array("i", by_field.pop(name)).tobytes() for name in ("row", "col"))
        return cls(next(places), next(places), b"", b"").changed(**by_field)

    def __len__(self) -> int:
        return len(self.rows) // 4

    def field(self, name: str) -> Sequence[Any]:
        """That field of each cell."""
        if name in self.others:
            return msgpack.decode(self.others[name], type=list[Box | None] if name == "bbox" else list[Any])
        if name in ("row", "col"):
            return memoryview(self.rows if name == "row" else self.cols).cast("i").tolist()
        if name == "text":
            return parted(self.texts)
        if name == "value" and self.values:
            return [value or None for value in parted(self.values)]
        return [_USUAL[name]] * len(self)

    def changed(self, **fields: Sequence[Any]) -> "Block":
        """With these fields, each given for every cell. The cells keep their places."""
        texts, values, others = self.texts, self.values, dict(self.others)
        for name, entries in fields.items():
            others.pop(name, None)
            if name == "value":
                values = joined([value or "" for value in entries]) if any(entries) else b""
            elif name == "text":
                if (texts := joined(entries)).count(0) > len(entries):
                    others[name] = msgpack.encode(entries)
            elif entries.count(_USUAL[name]) < len(entries):
                others[name] = msgpack.encode(entries)
        return replace(self, texts=texts, values=values, others=others)

    def cells(self) -> list[Cell]:
        used = FIELDS[: max(map(FIELDS.index, ("value", *self.others))) + 1]
        return list(map(Cell, *map(self.field, used)))


def joined(texts: Iterable[str]) -> bytes:
    return END.join([*texts, ""]).encode()


def parted(texts: bytes) -> list[str]:
    parts = texts.decode().split(END)
    parts.pop()
    return parts


class PackedCells(Sequence[Cell]):
    """Stands in for the tuple of a large table's cells. A cell is made when it is asked for."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)
        self._starts = [0, *accumulate(map(len, self.blocks))]
        self._open: tuple[int, list[Cell]] = (-1, [])

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Cell]:
        return chain.from_iterable(map(Block.cells, self.blocks))

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Cell, ...]: ...
    def __getitem__(self, index: int | slice) -> Cell | tuple[Cell, ...]:
        found = range(len(self))[index]
        return self._cell(found) if isinstance(found, int) else tuple(map(self._cell, found))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | PackedCells) and len(self) == len(other) and all(map(eq, self, other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{len(self):,} cells>"

    def _cell(self, index: int) -> Cell:
        number, cells = self._open
        if number != (wanted := bisect_right(self._starts, index) - 1):
            number, cells = self._open = wanted, self.blocks[wanted].cells()
        return cells[index - self._starts[number]]


def blocks_of(cells: Sequence[Cell]) -> list[Block]:
    if isinstance(cells, PackedCells):
        return list(cells.blocks)
    ordered, blocks, start = sorted(cells, key=_row_of), [], 0
    while start < len(ordered):
        stop = bisect_right(ordered, ordered[min(start + CELLS_A_BLOCK, len(ordered)) - 1].row, key=_row_of)
        blocks.append(Block.of(ordered[start:stop]))
        start = stop
    return blocks


def field_of(cells: Sequence[Cell], name: str) -> Iterator[Any]:
    """That field of each cell."""
    if isinstance(cells, PackedCells):
        return chain.from_iterable(block.field(name) for block in cells.blocks)
    return map(attrgetter(name), cells)


def may_set(cells: Sequence[Cell], name: str) -> bool:
    """False where it is known without a search that no cell sets this field, which must be one of `Block.others`."""
    return not isinstance(cells, PackedCells) or any(name in block.others for block in cells.blocks)
