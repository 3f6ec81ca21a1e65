"""The only caller of PDFium. Per-glyph and per-object results are written straight into NumPy arrays."""

import ctypes
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress, repeat
from pathlib import Path
from threading import RLock
from typing import Any, Self

import _cffi_backend as cffi
import numpy as np
import pypdfium2_raw as raw
from numpy.typing import NDArray

from tablesift.model import Box, Status, UnreadableError, UsageError
from tablesift.readers.pdf.page import Floats, Mask

_KINDS = {kind: bytes(code == kind for code in range(256)) for kind in (2, 3, 5)}
"""Paths, images and forms, each with a table that turns its type code into one and the others into zero."""
MOVE_TO, CURVE_TO = 2, 1
_FILL_AND_STROKE = 2
_BOLD = 600
MAX_OBJECTS = 1_000_000
MAX_GLYPHS = 500_000
# PDFium keeps every font and stream that it has parsed until the document is closed.
_PAGES_PER_OPENING = 400

_lock = RLock()  # PDFium is not thread-safe
raw.FPDF_InitLibrary()


# Types are built directly, since parsing C declarations would double the time to start.
_TYPES = {
    code: cffi.new_primitive_type(name)
    for code, name in zip("hiud", ("intptr_t", "int", "unsigned long", "double"), strict=True)
}
_TYPES["v"] = cffi.new_void_type()
_TYPES["p"] = cffi.new_pointer_type(_TYPES["v"])


def _bind(name: str, result: str, arguments: str) -> Callable[..., Any]:
    """A PDFium function called through cffi, over twice as fast as ctypes. Handles (h) are plain integers."""
    signature = cffi.new_function_type(tuple(_TYPES[code] for code in arguments), _TYPES[result], False)
    function: Callable[..., Any] = cffi.cast(signature, ctypes.cast(getattr(raw, name), ctypes.c_void_p).value)
    return function


_load_page = _bind("FPDF_LoadPage", "h", "hi")
_close_page = _bind("FPDF_ClosePage", "v", "h")
_page_box = _bind("FPDF_GetPageBoundingBox", "v", "hp")
_page_rotation = _bind("FPDFPage_GetRotation", "i", "h")
_load_text = _bind("FPDFText_LoadPage", "h", "h")
_close_text = _bind("FPDFText_ClosePage", "v", "h")
_count_glyphs = _bind("FPDFText_CountChars", "i", "h")
_get_text = _bind("FPDFText_GetText", "i", "hiih")
_glyph_code = _bind("FPDFText_GetUnicode", "i", "hi")
_glyph_unmapped = _bind("FPDFText_HasUnicodeMapError", "i", "hi")
_glyph_box = _bind("FPDFText_GetLooseCharBox", "v", "pip")
_glyph_matrix = _bind("FPDFText_GetMatrix", "v", "pip")
_glyph_origin = _bind("FPDFText_GetCharOrigin", "v", "pipp")
_glyph_size = _bind("FPDFText_GetFontSize", "d", "pi")
_glyph_colour = _bind("FPDFText_GetFillColor", "v", "pipppp")
_glyph_weight = _bind("FPDFText_GetFontWeight", "i", "hi")
_glyph_object = _bind("FPDFText_GetTextObject", "h", "hi")
_render_mode = _bind("FPDFTextObj_GetTextRenderMode", "i", "h")
_count_objects = _bind("FPDFPage_CountObjects", "i", "p")
_get_object = _bind("FPDFPage_GetObject", "h", "pi")
_count_form_objects = _bind("FPDFFormObj_CountObjects", "i", "p")
_get_form_object = _bind("FPDFFormObj_GetObject", "h", "pu")
_object_type = _bind("FPDFPageObj_GetType", "i", "h")
_object_bounds = _bind("FPDFPageObj_GetBounds", "v", "hpppp")
_object_matrix = _bind("FPDFPageObj_GetMatrix", "v", "hp")
_fill_colour = _bind("FPDFPageObj_GetFillColor", "v", "hpppp")
_stroke_colour = _bind("FPDFPageObj_GetStrokeColor", "v", "hpppp")
_draw_mode = _bind("FPDFPath_GetDrawMode", "v", "hpp")
_count_segments = _bind("FPDFPath_CountSegments", "i", "h")
_get_segment = _bind("FPDFPath_GetPathSegment", "h", "hi")
_segment_point = _bind("FPDFPathSegment_GetPoint", "v", "hpp")
_segment_type = _bind("FPDFPathSegment_GetType", "i", "h")
_segment_closes = _bind("FPDFPathSegment_GetClose", "i", "h")


def _pointer(address: int) -> Any:
    return cffi.cast(_TYPES["p"], address)


class _Results:
    """Rows that PDFium writes into. Pointers to them are made once, as that takes as long as a call."""

    _ROWS = 4096

    def __init__(self, dtype: type, width: int, columns: Sequence[int]) -> None:
        """`columns` are those whose addresses a call takes, in its order."""
        self._rows: NDArray[Any] = np.zeros((self._ROWS, width), dtype)
        self._starts = [self._rows.ctypes.data + column * self._rows.itemsize for column in columns]
        self._pointers: list[list[Any]] = [[] for _ in columns]

    def fill(self, call: Callable[..., None], items: Sequence[int], *owner: Any) -> Floats:
        """A row for each item; `owner` is the argument before it, if there is one."""
        count = len(items)
        if count > self._ROWS:
            return np.concatenate(
                [self.fill(call, items[i : i + self._ROWS], *owner) for i in range(0, count, self._ROWS)]
            )
        if count > (ready := len(self._pointers[0])):
            step = self._rows.strides[0]
            for start, pointers in zip(self._starts, self._pointers, strict=True):
                pointers += map(_pointer, range(start + ready * step, start + count * step, step))
        rows = self._rows[:count]
        rows.fill(0)  # a call that fails writes nothing
        deque(map(call, *map(repeat, owner), items, *self._pointers), 0)
        return rows.astype(np.float64)


_RECTANGLES = _Results(np.float32, 4, [0])
_BOUNDS = _Results(np.float32, 4, [0, 3, 2, 1])
_MATRICES = _Results(np.float32, 6, [0])
_ORIGINS = _Results(np.float64, 2, [0, 1])
_POINTS = _Results(np.float32, 2, [0, 1])
_COLOURS = _Results(np.uint32, 4, [0, 1, 2, 3])
_MODES = _Results(np.int32, 2, [0, 1])


class PdfPage:
    """An open page. Positions are in PDF user space, with y upwards; boxes are left, top, right, bottom."""

    def __init__(self, page: int) -> None:
        self._page = page
        self._text = _load_text(page)
        self._glyphs = _pointer(self._text)
        count = max(0, _count_glyphs(self._text))
        if count > MAX_GLYPHS:
            self.close()
            raise UnreadableError(Status.TOO_LARGE, f"a page has more than {MAX_GLYPHS:,} characters")
        units = np.zeros(2 * count + 1, np.uint16)
        if count and _get_text(self._text, 0, count, units.ctypes.data) != count + 1:
            # The text leaves some glyphs out, so its indexes are not theirs.
            units = np.array(list(map(_glyph_code, repeat(self._text), range(count)))).astype(np.uint16)
        self.units: NDArray[np.uint16] = units[:count]
        """One UTF-16 unit a glyph."""

    def close(self) -> None:
        _close_text(self._text)
        _close_page(self._page)

    def frame(self) -> tuple[Box, int]:
        """The visible box as left, top, right, bottom, and the clockwise quarter turns that display it."""
        left, top, right, bottom = _RECTANGLES.fill(_page_box, [self._page])[0].tolist()
        return (left, top, right, bottom), _page_rotation(self._page) % 4

    def count_objects(self) -> int:
        """Those inside forms aside."""
        return int(_count_objects(_pointer(self._page)))

    def count_unmapped(self, glyphs: Sequence[int]) -> int:
        return sum(_glyph_unmapped(self._text, glyph) == 1 for glyph in glyphs)

    def glyph_looks(self, glyphs: list[int]) -> list[tuple[float, bool]]:
        """Each glyph's height, and whether it is bold by its font or by being outlined as well as filled."""
        return [
            (
                abs(top - bottom),
                _render_mode(_glyph_object(self._text, glyph)) == _FILL_AND_STROKE
                or _glyph_weight(self._text, glyph) >= _BOLD,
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
        return np.fromiter(map(_glyph_size, repeat(self._glyphs), glyphs), np.float64, len(glyphs))

    def shapes(self) -> Iterator[tuple[list[int], list[int], Floats | None]]:
        """The paths and the images on the page and in each form, with the form's matrix."""
        pending: list[tuple[int, Floats | None]] = [(self._page, None)]
        total = 0
        while pending:
            address, matrix = pending.pop()
            parent = _pointer(address)
            count = max(0, (_count_objects if matrix is None else _count_form_objects)(parent))
            total += count
            if total > MAX_OBJECTS:
                raise UnreadableError(Status.TOO_LARGE, f"a page has more than {MAX_OBJECTS:,} objects")
            handles = list(map(_get_object if matrix is None else _get_form_object, repeat(parent), range(count)))
            types = bytes(map(_object_type, handles))
            paths, images, forms = (
                list(compress(handles, types.translate(mask))) if kind in types else [] for kind, mask in _KINDS.items()
            )
            yield paths, images, matrix
            pending += [(form, object_matrix(form, matrix)) for form in forms]


def object_matrix(handle: int, outer: Floats | None) -> Floats:
    """Three rows, such that a point maps to `point @ matrix[:2] + matrix[2]`."""
    matrix = _MATRICES.fill(_object_matrix, [handle]).reshape(3, 2)
    if outer is not None:
        matrix = matrix @ outer[:2]
        matrix[2] += outer[2]
    return matrix


def object_bounds(handles: list[int]) -> Floats:
    return _BOUNDS.fill(_object_bounds, handles)


def are_stroked(handles: list[int]) -> Mask:
    stroked: Mask = _MODES.fill(_draw_mode, handles)[:, 1] != 0
    return stroked


def path_colours(handles: list[int], stroked: Mask) -> Floats:
    """The red, green, blue and alpha of each path's stroke, or else of its fill."""
    if not stroked.any():
        return _COLOURS.fill(_fill_colour, handles)
    colours = np.empty((len(handles), 4))
    colours[stroked] = _COLOURS.fill(_stroke_colour, list(compress(handles, stroked.tolist())))
    colours[~stroked] = _COLOURS.fill(_fill_colour, list(compress(handles, (~stroked).tolist())))
    return colours


def count_segments(handles: Iterable[int]) -> list[int]:
    return list(map(_count_segments, handles))


def path_segments(handle: int) -> tuple[Floats, list[int], list[int]]:
    """A path's points in its own space, how each is reached, and whether it closes its subpath."""
    segments = list(map(_get_segment, repeat(handle), range(_count_segments(handle))))
    points = _POINTS.fill(_segment_point, segments)
    return points, list(map(_segment_type, segments)), list(map(_segment_closes, segments))


class PdfFile:
    """An open document, as a context manager that holds PDFium for this thread."""

    def __init__(self, path: Path, password: str | None) -> None:
        self._path, self._password = path, password
        self._loads = self._open_pages = 0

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
        self._address = ctypes.cast(self._document, ctypes.c_void_p).value

    def _load(self, index: int) -> int:
        if not (handle := _load_page(self._address, index)):
            raise UnreadableError(Status.DAMAGED, f"page {index + 1} cannot be loaded")
        return int(handle)

    def require_page(self, number: int) -> None:
        if not 1 <= number <= self.page_count:
            raise UsageError(f"{self._path} has no page {number}: it has {self.page_count}")

    @contextmanager
    def page(self, index: int) -> Iterator[PdfPage]:
        self._loads += 1
        if self._loads >= _PAGES_PER_OPENING and not self._open_pages:
            self._loads = 0
            raw.FPDF_CloseDocument(self._document)
            self._open()
        page = PdfPage(self._load(index))
        self._open_pages += 1
        try:
            yield page
        finally:
            self._open_pages -= 1
            page.close()

    def render(self, index: int, scale: float) -> tuple[tuple[int, int], bytes]:
        """The page as displayed: its size in pixels and its BGRX bytes."""
        page = ctypes.cast(self._load(index), raw.FPDF_PAGE)
        width, height = raw.FPDF_GetPageWidthF(page), raw.FPDF_GetPageHeightF(page)
        scale = min(scale, 6000 / max(width, height, 1))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        pixels = ctypes.create_string_buffer(b"\xff" * (4 * size[0] * size[1]))
        bitmap = raw.FPDFBitmap_CreateEx(*size, raw.FPDFBitmap_BGRx, pixels, 4 * size[0])
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_ANNOT)
        raw.FPDFBitmap_Destroy(bitmap)
        raw.FPDF_ClosePage(page)
        return size, pixels.raw[:-1]
