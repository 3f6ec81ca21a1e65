"""The records of an .xls file ([MS-XLS]), put right where Excel forgives what xlrd does not."""

from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import takewhile
from struct import error as StructError
from struct import pack, unpack_from

from xlrd.compdoc import SIGNATURE, CompDoc

_END, _FILE_PASSWORD, _CONTINUE, _STRINGS = 0x0A, 0x2F, 0x3C, 0xFC
_RECORD_HEAD = 4
_COUNTS = 8
"""The bytes that open the table of strings: how many uses, and how many strings."""
_WIDE, _PHONETIC, _RICH = 1, 4, 8


def workbook_stream(data: bytes) -> bytes:
    """With the true number of its shared strings, which some programs misstate."""
    if data.startswith(SIGNATURE):
        compound = CompDoc(data, logfile=StringIO(), ignore_workbook_corruption=True)
        memory, start, size = compound.locate_named_stream("Workbook")
        if memory is None:
            memory, start, size = compound.locate_named_stream("Book")
        data = memory[start : start + size]
    records = _records(data)
    for kind, start, end in records:
        if kind in (_END, _FILE_PASSWORD):
            break
        if kind == _STRINGS:
            parts = [data[start + _COUNTS : end]]
            parts += (data[start:end] for _, start, end in takewhile(lambda record: record[0] == _CONTINUE, records))
            stated = slice(start + _COUNTS // 2, start + _COUNTS)
            count = pack("<i", _count_strings(parts))
            return data if data[stated] == count else data[: stated.start] + count + data[stated.stop :]
    return data


def _records(stream: bytes) -> Iterator[tuple[int, int, int]]:
    """The kind of each, and where its content starts and ends."""
    end = 0
    while end + _RECORD_HEAD <= len(stream):
        kind, size = unpack_from("<HH", stream, end)
        start = end + _RECORD_HEAD
        end = start + size
        yield kind, start, end


def _count_strings(parts: list[bytes]) -> int:
    """Whole strings only. Characters that run on into the next part state their width again there."""
    following = iter(parts)
    part, at, count = next(following), 0, 0
    with suppress(StopIteration, StructError):
        while True:
            while at >= len(part):
                part, at = next(following), at - len(part)
            length, flags = unpack_from("<HB", part, at)
            at, trailer = at + 3, 0
            if flags & _RICH:
                at, trailer = at + 2, 4 * unpack_from("<H", part, at)[0]
            if flags & _PHONETIC:
                at, trailer = at + 4, trailer + unpack_from("<I", part, at)[0]
            while length > (room := (len(part) - at) >> (flags & _WIDE)):
                part, at, length = next(following), 1, length - room
                (flags,) = unpack_from("B", part)
            at += (length << (flags & _WIDE)) + trailer
            count += 1
    return count
