"""JSON Lines: a line for each table."""

import re
from collections.abc import Iterable
from itertools import chain

from msgspec.json import Encoder
from msgspec.structs import replace

from tablesift.core.cells import Block, PackedCells
from tablesift.core.outcome import Outcome
from tablesift.core.rules import Selection
from tablesift.writers.base import StreamWriter

Lines = list[tuple[bytes, list[Block]]]
"""Each record. That of a large table has its cells beside it, since as JSON they would take ten times the memory."""

# JSON allows U+0085, U+2028 and U+2029 in a string, but many programs take them for the end of a line.
# Patterns that open with fixed bytes are found four times as fast as by `bytes.replace`.
_LINE_ENDS = (re.compile(b"\xc2\x85"), re.compile(b"\xe2\x80[\xa8\xa9]"))
_encode = Encoder().encode


class JsonLinesWriter(StreamWriter[Lines]):
    payload = Lines

    @classmethod
    def encode(cls, selection: Selection) -> Lines:
        return [
            (_in_one_line(_encode(replace(table, cells=()))), list(table.cells.blocks))
            if isinstance(table.cells, PackedCells)
            else (_in_one_line(_encode(table)), [])
            for table in selection.document.tables
        ]

    def add(self, outcome: Outcome, parts: Iterable[Lines]) -> None:
        for record, blocks in chain.from_iterable(parts):
            if blocks:  # The cells end the record.
                self._stream.write(record.removesuffix(b"]}"))
                for index, block in enumerate(blocks):
                    self._stream.write(b"," * bool(index) + _in_one_line(_encode(block.cells()))[1:-1])
            self._stream.writelines((b"]}" if blocks else record, b"\n"))


def _in_one_line(json: bytes) -> bytes:
    for line_end in _LINE_ENDS:
        json = line_end.sub(lambda char: b"\\u%04x" % ord(char[0].decode()), json)
    return json
