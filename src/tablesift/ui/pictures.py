"""Pictures of pages, drawn in worker processes so that a page that hangs or crashes PDFium costs only itself."""

from functools import partial
from io import BytesIO

from tablesift.batch.sources import Source, release
from tablesift.batch.workers import LocalPool
from tablesift.readers import is_pdf

_PIXELS_A_POINT = 2
_SECONDS_A_PAGE = 30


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

    def draw(self, source: Source, number: int, password: str | None) -> bytes:
        return self._pool.call(partial(_draw, source, number, password), _SECONDS_A_PAGE)

    def close(self) -> None:
        self._pool.close()


def _load_libraries() -> None:
    import PIL.JpegImagePlugin  # noqa: F401

    import tablesift.readers.paged  # noqa: F401


def _draw(source: Source, number: int, password: str | None) -> bytes:
    from tablesift.readers.paged import render_page

    picture = BytesIO()
    try:
        with source.as_file(password) as path:
            render_page(path, number, password, _PIXELS_A_POINT).save(picture, "JPEG", quality=92)
    finally:
        release([source])
    return picture.getvalue()
