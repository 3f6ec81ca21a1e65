"""Pictures of pages, drawn in worker processes so that a page that hangs or crashes PDFium costs only itself."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from tablesift.batch.sources import Source, release
from tablesift.batch.workers import LocalPool
from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Box
from tablesift.language.text import squeeze
from tablesift.readers import is_pdf

T = TypeVar("T")

_PIXELS_A_POINT = 2
_SECONDS_A_PAGE = 30
_POINTS_AROUND_A_LINE = 2


def scale_of(source: Source) -> int:
    """Pixels to a unit of the boxes, which in an image are pixels themselves."""
    is_document = source.path.suffix.lower() == ".pdf" if source.member else is_pdf(source.path)
    return _PIXELS_A_POINT if is_document else 1


class Pictures:
    def __init__(self) -> None:
        self._pool = LocalPool(1)

    def warm_up(self) -> None:
        """Starts the worker, so that the first page comes as fast as the others."""
        self._pool.call(_load_libraries, _SECONDS_A_PAGE)

    def draw(self, source: Source, number: int, passwords: Sequence[str]) -> bytes:
        return self._pool.call(partial(_unlocked, source, passwords, partial(_draw, number)), _SECONDS_A_PAGE)

    def locate(self, source: Source, number: int, passwords: Sequence[str], text: str) -> list[Box]:
        """The lines in which the page's text layer first has the text."""
        work = partial(_locate, number, squeeze(text))
        return self._pool.call(partial(_unlocked, source, passwords, work), _SECONDS_A_PAGE)

    def close(self) -> None:
        self._pool.close()


def _load_libraries() -> None:
    import PIL.JpegImagePlugin  # noqa: F401

    import tablesift.readers.paged  # noqa: F401


def _unlocked(source: Source, passwords: Sequence[str], work: Callable[[Path, str | None], T]) -> T:
    """Each document may have a password of its own."""
    try:
        for password in passwords:
            with suppress(UnreadableError), source.as_file(password) as path:
                return work(path, password)
        with source.as_file(None) as path:
            return work(path, None)
    finally:
        release([source])


def _draw(number: int, path: Path, password: str | None) -> bytes:
    from tablesift.readers.paged import render_page

    picture = BytesIO()
    render_page(path, number, password, _PIXELS_A_POINT).save(picture, "JPEG", quality=92)
    return picture.getvalue()


def _locate(number: int, squeezed: str, path: Path, password: str | None) -> list[Box]:
    from pypdfium2 import PdfDocument, PdfiumError, raw

    try:
        with PdfDocument(path, password) as pdf:
            page = pdf[number - 1]
            layer = page.get_textpage()
            codes = (raw.FPDFText_GetUnicode(layer, at) for at in range(layer.count_chars()))
            places = [(at, char) for at, code in enumerate(codes) for char in squeeze(chr(code))]
            if not squeezed or (start := "".join(char for _, char in places).find(squeezed)) < 0:
                return []
            first, last = places[start][0], places[start + len(squeezed) - 1][0]
            shown = page.render(scale=1).get_posconv(page).to_bitmap
            rects = [layer.get_rect(at) for at in range(layer.count_rects(first, last - first + 1))]
            corners = [(*shown(left, top), *shown(right, bottom)) for left, bottom, right, top in rects]
            return _lines([(min(x, u), min(y, v), max(x, u), max(y, v)) for x, y, u, v in corners])
    except PdfiumError as error:
        raise UnreadableError(Status.DAMAGED, str(error)) from None


def _lines(boxes: Sequence[Box]) -> list[Box]:
    """Some PDFs give a box for each character."""
    lines: list[Box] = []
    for left, top, right, bottom in boxes:
        if lines and lines[-1][1] <= bottom and top <= lines[-1][3]:
            old = lines.pop()
            left, top, right, bottom = min(left, old[0]), min(top, old[1]), max(right, old[2]), max(bottom, old[3])
        lines.append((left, top, right, bottom))
    gap = _POINTS_AROUND_A_LINE
    return [(left - gap, top - gap, right + gap, bottom + gap) for left, top, right, bottom in lines]
