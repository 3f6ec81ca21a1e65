"""The records of an .xls file ([MS-XLS]), and the texts that its cells share."""

from codecs import utf_16_le_decode
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import takewhile
from struct import Struct, unpack_from
from struct import error as StructError
from typing import NamedTuple

from xlrd.compdoc import SIGNATURE, CompDoc

_END, _FILE_PASSWORD, _CONTINUE, _STRINGS = 0x0A, 0x2F, 0x3C, 0xFC
_RECORD_HEAD = 4
_COUNTS = 8
"""The bytes that open the table of strings: how many uses, and how many strings."""
_WIDE, _PHONETIC, _RICH = 1, 4, 8
_string_head = Struct("<HB").unpack_from


class Strings(NamedTuple):
    """The texts that cells share."""

    texts: list[str]
    runs: dict[int, list[tuple[int, int]]]
    """For those in several fonts: where each run starts, and its font."""


def workbook_stream(data: bytes) -> tuple[bytes, Strings]:
    """The stream claims to have no shared strings: some programs misstate their number, and xlrd would believe it."""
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
            return data[: start + _COUNTS // 2] + bytes(_COUNTS // 2) + data[start + _COUNTS :], _read_strings(parts)
    return data, Strings([], {})


def _records(stream: bytes) -> Iterator[tuple[int, int, int]]:
    """The kind of each, and where its content starts and ends."""
    end = 0
    while end + _RECORD_HEAD <= len(stream):
        kind, size = unpack_from("<HH", stream, end)
        start = end + _RECORD_HEAD
        end = start + size
        yield kind, start, end


def _read_strings(parts: list[bytes]) -> Strings:
    """Whole strings only. Characters that run on into the next part state their width again there."""
    following, strings = iter(parts), Strings([], {})
    part, at = next(following), 0
    with suppress(StopIteration, StructError):
        while True:
            while at >= len(part):
                part, at = next(following), at - len(part)
            length, flags = _string_head(part, at)
            at, runs, phonetic, begun = at + 3, 0, 0, b""
            if flags & _RICH:
                at, runs = at + 2, unpack_from("<H", part, at)[0]
            if flags & _PHONETIC:
                at, phonetic = at + 4, unpack_from("<I", part, at)[0]
            while length > (room := (len(part) - at) >> (flags & _WIDE)):
                begun += _in_utf16(part[at:], flags)
                part, at, length = next(following), 1, length - room
                (flags,) = unpack_from("B", part)
            stored = part[at : (at := at + (length << (flags & _WIDE)))]
            if begun or flags & _WIDE:
                text = utf_16_le_decode(begun + _in_utf16(stored, flags), "replace", True)[0]
            else:
                text = stored.decode("latin-1")
            for _ in range(runs):
                if at >= len(part):
                    part, at = next(following), 0
                strings.runs.setdefault(len(strings.texts), []).append(unpack_from("<HH", part, at))
                at += 4
            at += phonetic
            strings.texts.append(text)
    return strings


def _in_utf16(stored: bytes, flags: int) -> bytes:
    return stored if flags & _WIDE else stored.decode("latin-1").encode("utf-16-le")
