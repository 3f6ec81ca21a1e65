"""The only caller of PDFium. Per-glyph and per-object results are written straight into NumPy arrays."""

import ctypes
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import repeat
from pathlib import Path
from threading import RLock
from typing import Any, Self

import numpy as np
import pypdfium2_raw as raw
from cffi import FFI
from numpy.typing import NDArray

from tablesift.model import Box, Status, UnreadableError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

PATH, IMAGE, FORM = 2, 3, 5
MOVE_TO, CURVE_TO = 2, 1
_FILL_AND_STROKE = 2
_BOLD = 600
MAX_OBJECTS = 1_000_000
MAX_GLYPHS = 500_000
# PDFium keeps every font and stream that it has parsed until the document is closed.
_PAGES_PER_OPENING = 400

_ffi = FFI()
_lock = RLock()  # PDFium is not thread-safe
raw.FPDF_InitLibrary()


def _bind(name: str, signature: str) -> Callable[..., int]:
    """A PDFium function that takes plain integers for pointers, which is over twice as fast as ctypes."""
    address = ctypes.cast(getattr(raw, name), ctypes.c_void_p).value
    function: Any = _ffi.cast(signature.replace("P", "intptr_t"), address or 0)
    return function  # type: ignore[no-any-return]


_load_page = _bind("FPDF_LoadPage", "P(*)(P,int)")
_close_page = _bind("FPDF_ClosePage", "void(*)(P)")
_page_box = _bind("FPDF_GetPageBoundingBox", "int(*)(P,P)")
_page_rotation = _bind("FPDFPage_GetRotation", "int(*)(P)")
_load_text = _bind("FPDFText_LoadPage", "P(*)(P)")
_close_text = _bind("FPDFText_ClosePage", "void(*)(P)")
_count_glyphs = _bind("FPDFText_CountChars", "int(*)(P)")
_get_text = _bind("FPDFText_GetText", "int(*)(P,int,int,P)")
_glyph_code = _bind("FPDFText_GetUnicode", "int(*)(P,int)")
_glyph_unmapped = _bind("FPDFText_HasUnicodeMapError", "int(*)(P,int)")
_glyph_box = _bind("FPDFText_GetLooseCharBox", "int(*)(P,int,P)")
_glyph_matrix = _bind("FPDFText_GetMatrix", "int(*)(P,int,P)")
_glyph_origin = _bind("FPDFText_GetCharOrigin", "int(*)(P,int,P,P)")
_glyph_size = _bind("FPDFText_GetFontSize", "double(*)(P,int)")
_glyph_colour = _bind("FPDFText_GetFillColor", "int(*)(P,int,P,P,P,P)")
_glyph_weight = _bind("FPDFText_GetFontWeight", "int(*)(P,int)")
_glyph_object = _bind("FPDFText_GetTextObject", "P(*)(P,int)")
_render_mode = _bind("FPDFTextObj_GetTextRenderMode", "int(*)(P)")
_count_objects = _bind("FPDFPage_CountObjects", "int(*)(P)")
_get_object = _bind("FPDFPage_GetObject", "P(*)(P,int)")
_count_form_objects = _bind("FPDFFormObj_CountObjects", "int(*)(P)")
_get_form_object = _bind("FPDFFormObj_GetObject", "P(*)(P,unsigned long)")
_object_type = _bind("FPDFPageObj_GetType", "int(*)(P)")
_object_bounds = _bind("FPDFPageObj_GetBounds", "int(*)(P,P,P,P,P)")
_object_matrix = _bind("FPDFPageObj_GetMatrix", "int(*)(P,P)")
_fill_colour = _bind("FPDFPageObj_GetFillColor", "int(*)(P,P,P,P,P)")
_stroke_colour = _bind("FPDFPageObj_GetStrokeColor", "int(*)(P,P,P,P,P)")
_draw_mode = _bind("FPDFPath_GetDrawMode", "int(*)(P,P,P)")
_count_segments = _bind("FPDFPath_CountSegments", "int(*)(P)")
_get_segment = _bind("FPDFPath_GetPathSegment", "P(*)(P,int)")
_segment_point = _bind("FPDFPathSegment_GetPoint", "int(*)(P,P,P)")
_segment_type = _bind("FPDFPathSegment_GetType", "int(*)(P)")
_segment_closes = _bind("FPDFPathSegment_GetClose", "int(*)(P)")


def _gather(call: Callable[..., int], shape: tuple[int, int], dtype: type, pointers: int, *inputs: Any) -> Any:
    """Call once a row, passing the addresses of that row's first `pointers` values."""
    out: NDArray[Any] = np.zeros(shape, dtype)
    start, size, step = out.ctypes.data, out.itemsize, out.itemsize * shape[1]
    stop = start + step * shape[0]
    deque(map(call, *inputs, *[range(start + size * i, stop, step) for i in range(pointers)]), 0)
    return out


def _collect(call: Callable[..., int], count: int, *inputs: Any) -> Ints:
    return np.fromiter(map(call, *inputs), np.int64, count)


class PdfPage:
    """An open page. All positions are in PDF user space."""

    def __init__(self, page: int) -> None:
        self._page = page
        self._text = _load_text(page)
        count = max(0, _count_glyphs(self._text))
        if count > MAX_GLYPHS:
            self.close()
            raise UnreadableError(Status.TOO_LARGE, f"a page has more than {MAX_GLYPHS:,} characters")
        units = np.zeros(2 * count + 1, np.uint16)
        if count and _get_text(self._text, 0, count, units.ctypes.data) != count + 1:
            # The text leaves some glyphs out, so its indexes are not theirs.
            units = _collect(_glyph_code, count, repeat(self._text), range(count)).astype(np.uint16)
        self.units: NDArray[np.uint16] = units[:count]
        """One UTF-16 unit a glyph."""

    def close(self) -> None:
        _close_text(self._text)
        _close_page(self._page)

    def frame(self) -> tuple[Box, int]:
        """The visible box as left, top, right, bottom, and the clockwise quarter turns that display it."""
        left, top, right, bottom = _gather(_page_box, (1, 4), np.float32, 1, [self._page])[0].tolist()
        return (left, top, right, bottom), _page_rotation(self._page) % 4

    def count_unmapped(self, glyphs: Sequence[int]) -> int:
        return sum(_glyph_unmapped(self._text, glyph) == 1 for glyph in glyphs)

    def glyph_look(self, glyph: int) -> tuple[float, bool]:
        """A glyph's height, and whether it is bold by its font or by being outlined as well as filled."""
        box = _ffi.new("float[4]")
        _glyph_box(self._text, glyph, int(_ffi.cast("intptr_t", box)))
        is_outlined = _render_mode(_glyph_object(self._text, glyph)) == _FILL_AND_STROKE
        return abs(box[1] - box[3]), is_outlined or _glyph_weight(self._text, glyph) >= _BOLD

    def glyph_boxes(self, glyphs: Sequence[int]) -> Floats:
        return self._of_glyphs(_glyph_box, glyphs, 4, np.float32, 1)

    def glyph_matrices(self, glyphs: Sequence[int]) -> Floats:
        return self._of_glyphs(_glyph_matrix, glyphs, 6, np.float32, 1)

    def glyph_origins(self, glyphs: Sequence[int]) -> Floats:
        return self._of_glyphs(_glyph_origin, glyphs, 2, np.float64, 2)

    def glyph_colours(self, glyphs: Sequence[int]) -> Floats:
        return self._of_glyphs(_glyph_colour, glyphs, 4, np.uint32, 4)

    def glyph_sizes(self, glyphs: Sequence[int]) -> Floats:
        return np.fromiter(map(_glyph_size, repeat(self._text), glyphs), np.float64, len(glyphs))

    def _of_glyphs(self, call: Callable[..., int], glyphs: Sequence[int], n: int, dtype: type, pointers: int) -> Floats:
        return np.asarray(_gather(call, (len(glyphs), n), dtype, pointers, repeat(self._text), glyphs), np.float64)

    def objects(self) -> Iterator[tuple[Ints, Ints, Floats | None]]:
        """The handles and types of the objects on the page and in each form, with the form's matrix."""
        pending: list[tuple[int, Floats | None]] = [(self._page, None)]
        total = 0
        while pending:
            parent, matrix = pending.pop()
            count = max(0, (_count_objects if matrix is None else _count_form_objects)(parent))
            total += count
            if total > MAX_OBJECTS:
                raise UnreadableError(Status.TOO_LARGE, f"a page has more than {MAX_OBJECTS:,} objects")
            listed = list(map(_get_object if matrix is None else _get_form_object, repeat(parent), range(count)))
            handles, types = np.array(listed, np.int64), _collect(_object_type, count, listed)
            yield handles, types, matrix
            for form in handles[types == FORM].tolist():
                pending.append((form, object_matrix(form, matrix)))


def object_matrix(handle: int, outer: Floats | None) -> Floats:
    """Three rows, such that a point maps to `point @ matrix[:2] + matrix[2]`."""
    matrix: Floats = _gather(_object_matrix, (1, 6), np.float32, 1, [handle]).reshape(3, 2).astype(np.float64)
    if outer is not None:
        matrix = matrix @ outer[:2]
        matrix[2] += outer[2]
    return matrix


def object_bounds(handles: list[int]) -> Floats:
    return np.asarray(_gather(_object_bounds, (len(handles), 4), np.float32, 4, handles), np.float64)


def path_paint(handles: list[int]) -> tuple[NDArray[np.bool_], Floats]:
    """Whether each path is stroked, and the red, green, blue and alpha of its stroke or else its fill."""
    stroked = _gather(_draw_mode, (len(handles), 2), np.int32, 2, handles)[:, 1] != 0
    colours = _gather(_fill_colour, (len(handles), 4), np.uint32, 4, handles)
    if stroked.any():
        strokes = np.array(handles)[stroked].tolist()
        colours[stroked] = _gather(_stroke_colour, (len(strokes), 4), np.uint32, 4, strokes)
    return stroked, colours.astype(np.float64)


def count_segments(handles: list[int]) -> Ints:
    return _collect(_count_segments, len(handles), handles)


def path_segments(handle: int) -> tuple[Floats, list[int], list[int]]:
    """A path's points in its own space, how each is reached, and whether it closes its subpath."""
    segments = list(map(_get_segment, repeat(handle), range(_count_segments(handle))))
    points = _gather(_segment_point, (len(segments), 2), np.float32, 2, segments)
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
        self._document = raw.FPDF_LoadDocument(os.fsencode(self._path), (self._password or "").encode())
        if not self._document:
            error = raw.FPDF_GetLastError()
            if error == raw.FPDF_ERR_PASSWORD:
                reason = "the password is wrong" if self._password else "it needs a password: give it with --password"
                raise UnreadableError(Status.ENCRYPTED, reason)
            if error == raw.FPDF_ERR_SECURITY:
                raise UnreadableError(Status.ENCRYPTED, "it is locked by a certificate or a rights manager")
            raise UnreadableError(Status.DAMAGED, "the PDF is cut short or its structure is broken")
        self._address = ctypes.cast(self._document, ctypes.c_void_p).value

    @contextmanager
    def page(self, index: int) -> Iterator[PdfPage | None]:
        """The page, or None where it is too broken to load."""
        self._loads += 1
        if self._loads % _PAGES_PER_OPENING == 0:
            raw.FPDF_CloseDocument(self._document)
            self._open()
        if not (handle := _load_page(self._address, index)):
            yield None
            return
        page = PdfPage(handle)
        try:
            yield page
        finally:
            page.close()

    def render(self, index: int, scale: float) -> tuple[tuple[int, int], bytes]:
        """The page as displayed: its size in pixels and its BGRX bytes."""
        page = raw.FPDF_LoadPage(self._document, index)
        if not page:
            raise UnreadableError(Status.DAMAGED, f"page {index + 1} cannot be loaded")
        width, height = raw.FPDF_GetPageWidthF(page), raw.FPDF_GetPageHeightF(page)
        scale = min(scale, 6000 / max(width, height, 1))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        pixels = ctypes.create_string_buffer(b"\xff" * (4 * size[0] * size[1]))
        bitmap = raw.FPDFBitmap_CreateEx(*size, raw.FPDFBitmap_BGRx, pixels, 4 * size[0])
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_ANNOT)
        raw.FPDFBitmap_Destroy(bitmap)
        raw.FPDF_ClosePage(page)
        return size, pixels.raw[:-1]
