"""The only caller of PDFium."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from ctypes import c_double, c_int, c_uint, c_ulong, c_void_p, create_string_buffer
from itertools import compress
from pathlib import Path
from threading import RLock
from typing import Any, Self

import numpy as np
import pypdfium2_raw as raw
from numpy.typing import NDArray

from tablesift.core.errors import Status, UnreadableError, UsageError
from tablesift.core.model import Box
from tablesift.readers.paged.geometry.page import Floats, Mask
from tablesift.readers.paged.sources.pdfium.calls import Pointer, Results, bare, each, pointer, pointer_to
from tablesift.readers.paged.sources.pdfium.spare_font import SpareFont

_KINDS = {kind: bytes(code == kind for code in range(256)) for kind in (2, 3, 5)}
"""Paths, images and forms, each with a table that turns its type code into one and the others into zero."""
MOVE_TO, CURVE_TO = 2, 1
_FILL_AND_STROKE = 2
_BOLD = 600
MAX_OBJECTS = 1_000_000
MAX_GLYPHS = 500_000
# PDFium keeps every font and stream that it has parsed until the document is closed.
_PAGES_PER_OPENING = 250

_lock = RLock()  # PDFium is not thread-safe
raw.FPDF_InitLibrary()
_spare_font = SpareFont()

_page_box = bare(raw.FPDF_GetPageBoundingBox)
_get_text = bare(raw.FPDFText_GetText, c_int)
_glyph_code = bare(raw.FPDFText_GetUnicode, c_uint)
_glyph_unmapped = bare(raw.FPDFText_HasUnicodeMapError, c_int)
_glyph_box = bare(raw.FPDFText_GetLooseCharBox)
_glyph_matrix = bare(raw.FPDFText_GetMatrix)
_glyph_origin = bare(raw.FPDFText_GetCharOrigin)
_glyph_size = bare(raw.FPDFText_GetFontSize, c_double)
_glyph_colour = bare(raw.FPDFText_GetFillColor)
_get_object = bare(raw.FPDFPage_GetObject, c_void_p)
_count_form_objects = bare(raw.FPDFFormObj_CountObjects, c_int)
_get_form_object = bare(raw.FPDFFormObj_GetObject, c_void_p)
_object_type = bare(raw.FPDFPageObj_GetType, c_int)
_object_bounds = bare(raw.FPDFPageObj_GetBounds)
_object_matrix = bare(raw.FPDFPageObj_GetMatrix)
_fill_colour = bare(raw.FPDFPageObj_GetFillColor)
_stroke_colour = bare(raw.FPDFPageObj_GetStrokeColor)
_draw_mode = bare(raw.FPDFPath_GetDrawMode)
_count_segments = bare(raw.FPDFPath_CountSegments, c_int)
_get_segment = bare(raw.FPDFPath_GetPathSegment, c_void_p)
_segment_point = bare(raw.FPDFPathSegment_GetPoint)
_segment_type = bare(raw.FPDFPathSegment_GetType, c_int)
_segment_closes = bare(raw.FPDFPathSegment_GetClose, c_int)

_RECTANGLES = Results(np.float32, 4, [0])
_BOUNDS = Results(np.float32, 4, [0, 3, 2, 1])
_MATRICES = Results(np.float32, 6, [0])
_ORIGINS = Results(np.float64, 2, [0, 1])
_POINTS = Results(np.float32, 2, [0, 1])
_COLOURS = Results(np.uint32, 4, [0, 1, 2, 3])
_MODES = Results(np.int32, 2, [0, 1])


class PdfPage:
    """An open page. Positions are in PDF user space, with y upwards; boxes are left, top, right, bottom."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self._text = raw.FPDFText_LoadPage(page)
        if not self._text:
            self.close()
            raise UnreadableError(Status.DAMAGED, "a page's text cannot be loaded")
        self._glyphs = pointer_to(self._text)
        count = max(0, raw.FPDFText_CountChars(self._text))
        if count > MAX_GLYPHS:
            self.close()
            raise UnreadableError(Status.TOO_LARGE, f"a page has more than {MAX_GLYPHS:,} characters")
        units = np.zeros(2 * count + 1, np.uint16)
        if count and _get_text(self._glyphs, 0, count, pointer(units.ctypes.data)) != count + 1:
            # The text leaves some glyphs out, so its indexes are not theirs.
            units = np.array(list(each(_glyph_code, range(count), self._glyphs))).astype(np.uint16)
        self.units: NDArray[np.uint16] = units[:count]
        """One UTF-16 unit a glyph."""

    def close(self) -> None:
        raw.FPDFText_ClosePage(self._text)
        raw.FPDF_ClosePage(self._page)

    def frame(self) -> tuple[Box, int]:
        """The visible box as left, top, right, bottom, and the clockwise quarter turns that display it."""
        left, top, right, bottom = _RECTANGLES.fill(_page_box, [pointer_to(self._page)])[0].tolist()
        return (left, top, right, bottom), raw.FPDFPage_GetRotation(self._page) % 4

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
        return _MATRICES.fill(_glyph_matrix, glyphs, self._glyphs)

    def glyph_origins(self, glyphs: Sequence[int]) -> Floats:
        return _ORIGINS.fill(_glyph_origin, glyphs, self._glyphs)

    def glyph_colours(self, glyphs: Sequence[int]) -> Floats:
        return _COLOURS.fill(_glyph_colour, glyphs, self._glyphs)

    def glyph_sizes(self, glyphs: Sequence[int]) -> Floats:
        return np.fromiter(each(_glyph_size, glyphs, self._glyphs), np.float64, len(glyphs))

    def shapes(self) -> Iterator[tuple[list[Pointer], list[Pointer], Floats | None]]:
        """The paths and the images on the page and in each form, with the form's matrix."""
        pending: list[tuple[Pointer, Floats | None]] = [(pointer_to(self._page), None)]
        total = 0
        while pending:
            parent, matrix = pending.pop()
            count = max(0, raw.FPDFPage_CountObjects(self._page) if matrix is None else _count_form_objects(parent))
            total += count
            if total > MAX_OBJECTS:
                raise UnreadableError(Status.TOO_LARGE, f"a page has more than {MAX_OBJECTS:,} objects")
            if matrix is None:
                addresses = each(_get_object, range(count), parent)
            else:
                addresses = each(_get_form_object, map(c_ulong, range(count)), parent)
            handles = list(map(pointer, addresses))
            types = bytes(each(_object_type, handles))
            paths, images, forms = (
                list(compress(handles, types.translate(mask))) if kind in types else [] for kind, mask in _KINDS.items()
            )
            yield paths, images, matrix
            pending += [(form, object_matrix(form, matrix)) for form in forms]


def object_matrix(handle: Pointer, outer: Floats | None) -> Floats:
    """Three rows, such that a point maps to `point @ matrix[:2] + matrix[2]`."""
    matrix = _MATRICES.fill(_object_matrix, [handle]).reshape(3, 2)
    if outer is not None:
        matrix = matrix @ outer[:2]
        matrix[2] += outer[2]
    return matrix


def object_bounds(handles: list[Pointer]) -> Floats:
    return _BOUNDS.fill(_object_bounds, handles)


def are_stroked(handles: list[Pointer]) -> Mask:
    stroked: Mask = _MODES.fill(_draw_mode, handles)[:, 1] != 0
    return stroked


def path_colours(handles: list[Pointer], stroked: Mask) -> Floats:
    """The red, green, blue and alpha of each path's stroke, or else of its fill."""
    if not stroked.any():
        return _COLOURS.fill(_fill_colour, handles)
    colours = np.empty((len(handles), 4))
    colours[stroked] = _COLOURS.fill(_stroke_colour, list(compress(handles, stroked.tolist())))
    colours[~stroked] = _COLOURS.fill(_fill_colour, list(compress(handles, (~stroked).tolist())))
    return colours


def count_segments(handles: Iterable[Pointer]) -> list[int]:
    return list(map(_count_segments, handles))


def path_segments(handle: Pointer) -> tuple[Floats, list[int], list[int]]:
    """A path's points in its own space, how each is reached, and whether it closes its subpath."""
    segments = list(map(pointer, each(_get_segment, range(_count_segments(handle)), handle)))
    points = _POINTS.fill(_segment_point, segments)
    return points, list(map(_segment_type, segments)), list(map(_segment_closes, segments))


class PdfFile:
    """An open document, as a context manager that holds PDFium for this thread."""

    def __init__(self, path: Path, password: str | None) -> None:
        self._path, self._password = path, password
        self._loads = 0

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
        raw.FPDF_CloseDocument(self._document)
        _lock.release()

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

    def _load(self, index: int) -> Any:
        if not (handle := raw.FPDF_LoadPage(self._document, index)):
            raise UnreadableError(Status.DAMAGED, f"page {index + 1} cannot be loaded")
        return handle

    def require_page(self, number: int) -> None:
        if not 1 <= number <= self.page_count:
            raise UsageError(f"{self._path} has no page {number}: it has {self.page_count}")

    def page(self, index: int) -> closing[PdfPage]:
        """One at a time."""
        self._loads += 1
        if self._loads >= _PAGES_PER_OPENING:
            self._loads = 0
            raw.FPDF_CloseDocument(self._document)
            self._open()
        return closing(PdfPage(self._load(index)))

    def render(self, index: int, scale: float) -> tuple[tuple[int, int], bytes]:
        """The page as displayed: its size in pixels and its BGRX bytes."""
        with _spare_font.withheld():
            page = self._load(index)
        width, height = raw.FPDF_GetPageWidthF(page), raw.FPDF_GetPageHeightF(page)
        scale = min(scale, 6000 / max(width, height, 1))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        pixels = create_string_buffer(b"\xff" * (4 * size[0] * size[1]))
        bitmap = raw.FPDFBitmap_CreateEx(*size, raw.FPDFBitmap_BGRx, pixels, 4 * size[0])
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_ANNOT)
        raw.FPDFBitmap_Destroy(bitmap)
        raw.FPDF_ClosePage(page)
        return size, pixels.raw[:-1]
