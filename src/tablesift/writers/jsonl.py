"""JSON Lines: a line for each table."""

from msgspec.json import Encoder

from tablesift.rules.model import Selection
from tablesift.writers.base import StreamWriter


class JsonLinesWriter(StreamWriter):
    @classmethod
    def encode(cls, selection: Selection) -> bytes:
        lines = Encoder().encode_lines(selection.document.tables)
        # JSON allows these in a string, but many programs take them for the end of a line.
        for char in "\x85\u2028\u2029":
            lines = lines.replace(char.encode(), f"\\u{ord(char):04x}".encode())
        return lines
