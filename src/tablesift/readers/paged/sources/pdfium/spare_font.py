"""A font of empty boxes, for machines that have none for Chinese, Japanese or Korean.

PDFium drops a piece of text that has no ink. Without a font for it, that is every character that is drawn by itself.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_void_p, cast, memmove
from struct import pack
from typing import Any

import pypdfium2_raw as raw

_CHARSETS = (128, 129, 134, 136)
"""Shift JIS, Hangul, GB2312 and Big5."""
_HANDLE = 1
"""No address of a real font."""
_INK = (50, -100, 450, 780)
"""Left, bottom, right and top, in thousandths of the size. It fits a half-width character too."""


_GENERIC_FONTS = b"""%%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R/Resources<</Font<</A%s/B%s>>>>>>endobj
4 0 obj<</Length 35>>stream\nBT /A 9 Tf (x) Tj /B 9 Tf (x) Tj ET\nendstream endobj trailer<</Root 1 0 R>>""" % tuple(
    b"<</Subtype/Type1/BaseFont/Unknown/FirstChar 120/Widths[0]/FontDescriptor<</Flags %d>>>>" % flags
    for flags in (32, 34)
)


def settle_generic_fonts() -> None:
    """Call it at the start and after drawing, so that no text depends on what was drawn before.

    PDFium stretches its two generic fonts to fit each glyph that it draws, and measures later text with them as they
    were left.
    """
    document = raw.FPDF_LoadMemDocument(_GENERIC_FONTS, len(_GENERIC_FONTS), None)
    page = raw.FPDF_LoadPage(document, 0)
    for at in range(raw.FPDFPage_CountObjects(page)):
        raw.FPDFFont_GetGlyphPath(raw.FPDFTextObj_GetFont(raw.FPDFPage_GetObject(page, at)), ord("x"), 9)
    raw.FPDF_ClosePage(page)
    raw.FPDF_CloseDocument(document)


def _truetype() -> bytes:
    """Glyph 0 and the space are blank; every other character is the box."""
    left, bottom, right, top = _INK
    box = pack(">5h2H4B", 1, *_INK, 3, 0, 1, 1, 1, 1)
    box += pack(">8h", left, 0, right - left, 0, bottom, top - bottom, 0, bottom - top)
    inked = [(0x21, 0x9F), (0xA1, 0x2FFF), (0x3001, 0x3FFFF)]
    ranges = b"".join(pack(">3I", first, last, 1) for first, last in inked)
    tables = {
        b"cmap": pack(">4HI2H3I", 0, 1, 3, 10, 12, 13, 0, 16 + len(ranges), 0, len(inked)) + ranges,
        b"glyf": box,
        b"head": pack(">4I2H16x4h2H3h", 0x10000, 0, 0, 0x5F0F3CF5, 0, 1000, *_INK, 0, 8, 2, 0, 0),
        b"hhea": pack(">I3hH22xH", 0x10000, 880, -120, 0, 1000, 2),
        b"hmtx": pack(">HhHh", 1000, 0, 1000, left),
        b"loca": pack(">3H", 0, 0, len(box) // 2),
        b"maxp": pack(">I3H22x", 0x10000, 2, 4, 1),
    }
    directory, body = pack(">IH6x", 0x10000, len(tables)), b""
    for tag, table in tables.items():
        directory += pack(">4s3I", tag, 0, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return directory + body


class SpareFont:
    """Stands behind the system's fonts. PDFium calls into it for as long as the process lives."""

    def __init__(self) -> None:
        self._offered = True
        self._system: dict[str, Any] = {}
        self._data = _truetype()
        self._info = raw.FPDF_GetDefaultSystemFontInfo()
        for name, own in {"MapFont": self._map, "GetFontData": self._read, "GetFaceName": self._name}.items():
            given = getattr(self._info.contents, name)
            self._system[name] = type(given)(cast(given, c_void_p).value)
            setattr(self._info.contents, name, type(given)(own))
        raw.FPDF_SetSystemFontInfo(self._info)

    @contextmanager
    def withheld(self) -> Iterator[None]:
        """For pictures: PDFium's own last resort at least draws the digits and the Latin letters."""
        self._offered = False
        try:
            yield
        finally:
            self._offered = True

    def _map(self, info: Any, weight: int, italic: int, charset: int, *more: Any) -> Any:
        found = self._system["MapFont"](info, weight, italic, charset, *more)
        # Windows always finds some font, but not always one for that script.
        is_checked = sys.platform == "win32" and found and self._offered and charset in _CHARSETS
        if is_checked and info.contents.GetFontCharset(info, found) != charset:
            info.contents.DeleteFont(info, found)
            found = None
        return found or (_HANDLE if self._offered and charset in _CHARSETS else None)

    def _read(self, info: Any, font: int, table: int, buffer: Any, size: int) -> Any:
        if font != _HANDLE:
            return self._system["GetFontData"](info, font, table, buffer, size)
        data = b"" if table else self._data
        if buffer and size >= len(data):
            memmove(buffer, data, len(data))
        return len(data)

    def _name(self, info: Any, font: int, *more: Any) -> Any:
        return 0 if font == _HANDLE else self._system["GetFaceName"](info, font, *more)
