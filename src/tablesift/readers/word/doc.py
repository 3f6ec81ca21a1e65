"""Overwrites the characters of a .doc file ([MS-DOC]) with those that Word shows.

anydoc reads no fonts, superscripts or deletions, and Word stores every inserted symbol as a bracket.
"""

from bisect import bisect_left
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from struct import error as StructError
from struct import iter_unpack, unpack_from
from typing import NamedTuple

from olefile import OleFileIO

from tablesift.language.cleaning import raised
from tablesift.readers.decoding import UNDECODED
from tablesift.readers.symbol_fonts import as_drawn, is_symbol_font
from tablesift.readers.word.fields import symbol_text

_VERSION, _FLAGS, _RUN_PAGES, _FONTS, _PIECES = 0x02, 0x0A, 0xFA, 0x112, 0x1A2
"""Places in the file's head."""
_WORD_97, _IS_ENCRYPTED, _USES_TABLE_1, _IS_NARROW = 0xC0, 0x100, 0x200, 1 << 30
_DELETED, _HIDDEN, _POSITION, _FONT, _SYMBOL = 0x0800, 0x083C, 0x2A48, 0x4A4F, 0x6A09
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
"""By the top three bits of a setting's code. With 0, the operand states its own size."""
_ON = (b"\x01", b"\x81")
_SUPERSCRIPT = b"\x01"
_PAGE = 512
_FONT_NAME = 40
_UNSEEN = "\x1f"
"""Word's optional hyphen, which shows nothing."""
_STAND_INS = "=;!?'+<>&$#@*[]_\\|{}^~`"
"""Where a character takes one byte, anydoc reads only ASCII the same way in every language."""


class Shown(NamedTuple):
    data: bytes
    stand_ins: dict[int, str]
    """The signs that did not fit in the place of a character, by the unused character that was written for each."""


class _Piece(NamedTuple):
    start: int
    end: int
    encoding: str


def as_shown(data: bytes) -> Shown:
    """The file as it is, if it is older than Word 97, encrypted or damaged: anydoc then says so, or makes do."""
    try:
        return _overwritten(data)
    except (OSError, ValueError, LookupError, StructError):
        return Shown(data, {})


def _overwritten(data: bytes) -> Shown:
    copy = BytesIO(data)
    with OleFileIO(copy, write_mode=True) as compound:
        stream = compound.openstream("WordDocument").read()
        (version,), (flags,) = unpack_from("<H", stream, _VERSION), unpack_from("<H", stream, _FLAGS)
        if version < _WORD_97 or flags & _IS_ENCRYPTED:
            return Shown(data, {})
        text = _Text(stream, compound.openstream("1Table" if flags & _USES_TABLE_1 else "0Table").read())
        for start, end, settings in text.runs():
            text.restyle(start, end, settings)
        compound.write_stream("WordDocument", bytes(text.stream))
        return Shown(copy.getvalue(), {ord(stand_in): sign for sign, stand_in in text.stand_ins.items()})


class _Text:
    def __init__(self, stream: bytes, table: bytes) -> None:
        self.stream, self.table = bytearray(stream), table
        self.pieces, self.fonts = sorted(self._pieces()), dict(enumerate(self._font_names()))
        self.stand_ins: dict[str, str] = {}
        used = {
            char for start, end, encoding in self.pieces for char in set(stream[start:end].decode(encoding, "ignore"))
        }
        self.unused = [char for char in _STAND_INS if char not in used]

    def _part(self, place: int) -> bytes:
        start, size = unpack_from("<II", self.stream, place)
        return self.table[start : start + size]

    def _pieces(self) -> Iterator[_Piece]:
        listing, at = self._part(_PIECES), 0
        while listing[at] == 1:
            at += 3 + unpack_from("<H", listing, at + 1)[0]
        count = (unpack_from("<I", listing, at + 1)[0] - 4) // 12
        for index, (first, last) in enumerate(pairwise(unpack_from(f"<{count + 1}I", listing, at + 5))):
            (place,) = unpack_from("<I", listing, at + 9 + 4 * count + 8 * index + 2)
            if place & _IS_NARROW:
                start = (place - _IS_NARROW) // 2
                yield _Piece(start, start + last - first, "latin-1")
            else:
                yield _Piece(place, place + 2 * (last - first), "utf-16-le")

    def _font_names(self) -> Iterator[str]:
        listing, at = self._part(_FONTS), 4
        while at < len(listing):
            end = at + 1 + listing[at]
            yield listing[at + _FONT_NAME : end].decode("utf-16-le", "ignore").partition("\0")[0]
            at = end

    def runs(self) -> Iterator[tuple[int, int, dict[int, bytes]]]:
        """Where each run with settings of its own lies in the stream, and those settings."""
        listing = self._part(_RUN_PAGES)
        for (number,) in dict.fromkeys(iter_unpack("<I", listing[len(listing) // 8 * 4 + 4 :])):
            page = bytes(self.stream[number * _PAGE : (number + 1) * _PAGE])
            count = page[-1]
            for index, (start, end) in enumerate(pairwise(unpack_from(f"<{count + 1}I", page))):
                if at := 2 * page[4 * count + 4 + index]:
                    yield start, end, _settings(page[at + 1 : at + 1 + page[at]])

    def restyle(self, start: int, end: int, settings: dict[int, bytes]) -> None:
        font = self.fonts.get(int.from_bytes(settings[_FONT], "little")) if _FONT in settings else None
        is_unseen = settings.get(_DELETED) in _ON or settings.get(_HIDDEN) in _ON
        is_raised = settings.get(_POSITION) == _SUPERSCRIPT
        if not (is_unseen or is_raised or _SYMBOL in settings or is_symbol_font(font)):
            return
        for piece in self.pieces[max(bisect_left(self.pieces, (start,)) - 1, 0) : bisect_left(self.pieces, (end,))]:
            place = slice(max(start, piece.start), min(end, piece.end))
            stored = self.stream[place].decode(piece.encoding, "surrogatepass")
            if is_unseen:
                shown = _UNSEEN * len(stored)
            elif _SYMBOL in settings:
                index, code = unpack_from("<HH", settings[_SYMBOL])
                shown = symbol_text(code, self.fonts.get(index)) * len(stored)
            else:
                shown = as_drawn(stored, font)
                shown = raised(shown) if is_raised else shown
            # Controls end cells and paragraphs and mark fields, and must stay.
            pairs = zip(stored, shown, strict=True)
            text = "".join(old if old < " " or old == new else self._fitting(new, piece.encoding) for old, new in pairs)
            if len(encoded := text.encode(piece.encoding, "surrogatepass")) == len(self.stream[place]):
                self.stream[place] = encoded

    def _fitting(self, sign: str, encoding: str) -> str:
        if ord(sign) < (0x80 if encoding == "latin-1" else 0x10000):
            return sign
        if sign not in self.stand_ins:
            if len(self.unused) < 2 and sign != UNDECODED:
                return self._fitting(UNDECODED, "latin-1")
            self.stand_ins[sign] = self.unused.pop() if self.unused else "?"
        return self.stand_ins[sign]


def _settings(listing: bytes) -> dict[int, bytes]:
    settings, at = {}, 0
    while at + 2 < len(listing):
        (code,) = unpack_from("<H", listing, at)
        size = _OPERAND_SIZES[code >> 13] or listing[at + 2] + 1
        settings[code] = listing[at + 2 : at + 2 + size]
        at += 2 + size
    return settings
