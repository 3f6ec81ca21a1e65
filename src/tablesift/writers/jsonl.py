"""JSON Lines: a line for each table."""

import re
from collections.abc import Iterator
from itertools import chain

from msgspec.json import Encoder
from msgspec.structs import replace

from tablesift.core.cells import PackedCells
from tablesift.core.model import Table
from tablesift.core.rules import Selection
from tablesift.writers.base import StreamWriter

# JSON allows U+0085, U+2028 and U+2029 in a string, but many programs take them for the end of a line.
# Patterns that open with fixed bytes are found four times as fast as by `bytes.replace`.
_LINE_ENDS = (re.compile(b"\xc2\x85"), re.compile(b"\xe2\x80[\xa8\xa9]"))
_encoder = Encoder()


class JsonLinesWriter(StreamWriter):
    @classmethod
    def encode(cls, selection: Selection) -> bytes:
        tables = selection.document.tables
        if any(isinstance(table.cells, PackedCells) for table in tables):
            return b"".join(chain.from_iterable(map(_pieces, tables)))
        return _in_one_line(_encoder.encode_lines(tables))


def _pieces(table: Table) -> Iterator[bytes]:
    """The cells end the record, so those of a large table can follow a block at a time."""
    if not isinstance(table.cells, PackedCells):
        yield _in_one_line(_encoder.encode_lines([table]))
        return
    yield _in_one_line(_encoder.encode(replace(table, cells=()))).removesuffix(b"]}")
    for index, block in enumerate(table.cells.blocks):
        yield b"," * bool(index) + _in_one_line(_encoder.encode(block.cells()))[1:-1]
    yield b"]}\n"


def _in_one_line(json: bytes) -> bytes:
    for line_end in _LINE_ENDS:
        json = line_end.sub(lambda char: b"\\u%04x" % ord(char[0].decode()), json)
    return json
