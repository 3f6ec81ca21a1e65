"""A PDF and its pages as PDFium holds them."""

import os
from collections.abc import Sequence
from contextlib import closing
from ctypes import c_double, c_int, c_size_t, c_uint
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import Any, Self

import numpy as np
import pypdfium2_raw as raw
from numpy.typing import NDArray

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Box
from tablesift.readers.paged.geometry.page import Floats
from tablesift.readers.paged.sources.pdfium.calls import (
    COLOURS,
    MATRICES,
    Ints,
    Pointer,
    Results,
    bare,
    each,
    pointer,
    pointer_to,
)
from tablesift.readers.paged.sources.pdfium.fields import Fields
from tablesift.readers.paged.sources.pdfium.scene import Scene
from tablesift.readers.paged.sources.pdfium.space import Space, space_of
from tablesift.readers.paged.sources.pdfium.spare_font import SpareFont, settle_generic_fonts

Pixels = NDArray[np.uint8]
"""Rows, columns, and the blue, green, red and a spare byte of each pixel."""

NOTHING = 0xFEFF
"""Takes the place of a glyph that is no part of the text."""
_FILL_AND_STROKE = 2
_LONGEST_SIDE = 6000
"""Of a rendered page, in pixels."""
_BOLD = 600
MAX_GLYPHS = 500_000
# PDFium keeps every font and stream that it has parsed until the document is closed.
_PAGES_PER_OPENING = 250
_MOST_HELD = 100_000
"""Objects of the pages that are held open: about 50 MB."""
_OBJECTS_OF_A_PAGE = 200
_GLYPHS_OF_AN_OBJECT = 4

_lock = RLock()  # PDFium is not thread-safe
raw.FPDF_InitLibrary()
_spare_font = SpareFont()
settle_generic_fonts()

_page_box = bare(raw.FPDF_GetPageBoundingBox)
_get_text = bare(raw.FPDFText_GetText, c_int)
_glyph_code = bare(raw.FPDFText_GetUnicode, c_uint)
_glyph_unmapped = bare(raw.FPDFText_HasUnicodeMapError, c_int)
_glyph_box = bare(raw.FPDFText_GetLooseCharBox)
_glyph_matrix = bare(raw.FPDFText_GetMatrix)
_glyph_origin = bare(raw.FPDFText_GetCharOrigin)
_glyph_size = bare(raw.FPDFText_GetFontSize, c_double)
_glyph_colour = bare(raw.FPDFText_GetFillColor)
_glyph_ink = bare(raw.FPDFText_GetCharBox)
_glyph_object = bare(raw.FPDFText_GetTextObject, c_size_t)

_RECTANGLES = Results(np.float32, 4, [0])
_INK = Results(np.float64, 4, [0, 2, 3, 1])
_ORIGINS = Results(np.float64, 2, [0, 1])


class PdfPage:
    """An open page. Positions are in PDF user space, with y upwards; boxes are left, top, right, bottom."""

    def __init__(self, document: Any, page: Any) -> None:
        self.document, self.handle = document, page
        self._text = None

    def read_text(self) -> None:
        """Loads the glyphs of the objects that are shown, in place of any earlier ones."""
        raw.FPDFText_ClosePage(self._text)
        self._text = raw.FPDFText_LoadPage(self.handle)
        if not self._text:
            raise UnreadableError(Status.DAMAGED, "a page's text cannot be loaded")
        self._glyphs: Pointer = pointer_to(self._text)
        count = max(0, raw.FPDFText_CountChars(self._text))
        if count > MAX_GLYPHS:
            raise UnreadableError(Status.TOO_LARGE, f"a page has more than {MAX_GLYPHS:,} characters")
        units = np.zeros(2 * count + 1, np.uint16)
        if count and _get_text(self._glyphs, 0, count, pointer(units.ctypes.data)) != count + 1:
            # The text leaves some glyphs out, so its indexes are not theirs.
            units = np.array(list(each(_glyph_code, range(count), self._glyphs))).astype(np.uint16)
        self.units: NDArray[np.uint16] = units[:count]
        """One UTF-16 unit a glyph."""
        self.clips: Floats | None = None
        """The box that cuts each glyph off, if any is."""
        self.order: Ints | None = None
        """The glyphs with each line from left to right, if some line is not."""

    def count_objects(self) -> int:
        """A form counts as one."""
        return int(raw.FPDFPage_CountObjects(self.handle))

    def blank(self, glyphs: Ints) -> None:
        self.units[glyphs] = NOTHING

    def close(self) -> None:
        raw.FPDFText_ClosePage(self._text)
        raw.FPDF_ClosePage(self.handle)

    @cached_property
    def scene(self) -> Scene:
        return Scene(pointer_to(self.handle))

    @cached_property
    def frame(self) -> Box:
        """The visible box."""
        left, top, right, bottom = _RECTANGLES.fill(_page_box, [pointer_to(self.handle)])[0].tolist()
        return left, top, right, bottom

    @cached_property
    def _rotation(self) -> int:
        return int(raw.FPDFPage_GetRotation(self.handle)) % 4

    def space(self, turns: int = 0) -> Space:
        """The page as displayed, and then turned clockwise by quarter turns."""
        return space_of(self.frame, self._rotation, turns % 4)

    def fitting_scale(self, scale: float) -> float:
        view = self.space().view
        return min(scale, _LONGEST_SIDE / max(view.width, view.height, 1))

    def render(self, scale: float, clip: Box | None = None, flags: int = 0) -> Pixels:
        """The page as displayed, or a box of it, at `scale` pixels a point."""
        view = self.space().view
        whole = (0, 0, view.width, view.height)
        left, top, right, bottom = (round(side * scale) for side in clip or whole)
        pixels = np.full((max(1, bottom - top), max(1, right - left), 4), 255, np.uint8)
        height, width, _ = pixels.shape
        bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_BGRx, pixels.ctypes.data, 4 * width)
        size = (max(1, round(side * scale)) for side in whole[2:])
        raw.FPDF_RenderPageBitmap(bitmap, self.handle, -left, -top, *size, 0, flags)
        raw.FPDFBitmap_Destroy(bitmap)
        settle_generic_fonts()
        return pixels

    def is_added(self, glyph: int) -> bool:
        """Whether it is a space or a break that PDFium put in."""
        return bool(raw.FPDFText_IsGenerated(self._text, glyph) == 1)

    def count_unmapped(self, glyphs: Sequence[int]) -> int:
        return list(each(_glyph_unmapped, glyphs, self._glyphs)).count(1)

    def glyph_looks(self, glyphs: list[int]) -> list[tuple[float, bool]]:
        """Each glyph's height, and whether it is bold by its font or by being outlined as well as filled."""
        return [
            (
                abs(top - bottom),
                raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(self._text, glyph)) == _FILL_AND_STROKE
                or raw.FPDFText_GetFontWeight(self._text, glyph) >= _BOLD,
            )
            for glyph, (_, top, _, bottom) in zip(glyphs, self.glyph_boxes(glyphs).tolist(), strict=True)
        ]

    def glyph_boxes(self, glyphs: Sequence[int]) -> Floats:
        return _RECTANGLES.fill(_glyph_box, glyphs, self._glyphs)

    def glyph_matrices(self, glyphs: Sequence[int]) -> Floats:
        return MATRICES.fill(_glyph_matrix, glyphs, self._glyphs)

    def glyph_origins(self, glyphs: Sequence[int]) -> Floats:
        return _ORIGINS.fill(_glyph_origin, glyphs, self._glyphs)

    def glyph_colours(self, glyphs: Sequence[int]) -> Floats:
        return COLOURS.fill(_glyph_colour, glyphs, self._glyphs)

    def glyph_sizes(self, glyphs: Sequence[int]) -> Floats:
        return np.fromiter(each(_glyph_size, glyphs, self._glyphs), np.float64, len(glyphs))

    def ink_boxes(self, glyphs: Sequence[int]) -> Floats:
        return _INK.fill(_glyph_ink, glyphs, self._glyphs)

    def glyph_objects(self, glyphs: Sequence[int]) -> list[int]:
        """The address of the text object that draws each; 0 for the spaces and breaks that PDFium adds."""
        return list(each(_glyph_object, glyphs, self._glyphs))


class PdfFile:
    """An open document, as a context manager that holds PDFium for this thread."""

    def __init__(self, path: Path, password: str | None) -> None:
        self._path, self._password = path, password
        self._loads = 0
        self._held: dict[int, tuple[PdfPage, int]] = {}

    def __enter__(self) -> Self:
        _lock.acquire()
        try:
            self._open()
        except BaseException:
            _lock.release()
            raise
        self.page_count: int = raw.FPDF_GetPageCount(self._document)
        return self

    def __exit__(self, *_: object) -> None:
        self._close()
        _lock.release()

    def _close(self) -> None:
        for page, _ in self._held.values():
            page.close()
        self._held.clear()
        self._fields.close()
        raw.FPDF_CloseDocument(self._document)

    def _open(self) -> None:
        # A file that is locked only against copying opens with no password, and with no other.
        for password in ("", self._password) if self._password else ("",):
            self._document = raw.FPDF_LoadDocument(os.fsencode(self._path), password.encode())
            if self._document:
                break
        if not self._document:
            error = raw.FPDF_GetLastError()
            if error == raw.FPDF_ERR_PASSWORD:
                reason = "the password is wrong" if self._password else "it needs a password: give it with --password"
                raise UnreadableError(Status.ENCRYPTED, reason)
            if error == raw.FPDF_ERR_SECURITY:
                raise UnreadableError(Status.ENCRYPTED, "it is locked by a certificate or a rights manager")
            raise UnreadableError(Status.DAMAGED, "it is no PDF, or is cut short or broken")
        self._fields = Fields(self._document)

    def _load(self, index: int) -> Any:
        self._loads += 1
        handle = raw.FPDF_LoadPage(self._document, index)
        if handle and self._fields.print_on(handle, index):
            raw.FPDF_ClosePage(handle)
            handle = raw.FPDF_LoadPage(self._document, index)
        if not handle:
            raise UnreadableError(Status.DAMAGED, f"page {index + 1} cannot be loaded")
        return handle

    def page(self, index: int) -> closing[PdfPage]:
        return closing(self.open_page(index))

    def open_page(self, index: int, beside_others: bool = False) -> PdfPage:
        """Its text is not loaded yet. Unless `beside_others`, no other page may be open but those held."""
        if self._loads >= _PAGES_PER_OPENING * (2 if self._held else 1) and not beside_others:
            self._loads = 0
            self._close()
            self._open()
        return PdfPage(self._document, self._load(index))

    def hold(self, index: int, page: PdfPage) -> None:
        """Takes over a page whose text is loaded, and keeps it open for as long as there is room."""
        self._held[index] = page, _OBJECTS_OF_A_PAGE + page.count_objects() + len(page.units) // _GLYPHS_OF_AN_OBJECT
        while sum(size for _, size in self._held.values()) > _MOST_HELD:
            self._held.pop(next(iter(self._held)))[0].close()

    def release(self, index: int) -> PdfPage | None:
        """The page, if it is still held. The caller closes it."""
        return self._held.pop(index)[0] if index in self._held else None

    def size(self, index: int) -> tuple[float, float]:
        """The width and height as displayed."""
        size = raw.FS_SIZEF()
        raw.FPDF_GetPageSizeByIndexF(self._document, index, size)
        return size.width, size.height

    def render(self, index: int, scale: float, clip: Box | None = None) -> Pixels:
        """The page as displayed, or a box of it, at `scale` pixels a point; at fewer if the page is huge."""
        with _spare_font.withheld(), self.page(index) as page:
            return page.render(page.fitting_scale(scale), clip, raw.FPDF_ANNOT)
