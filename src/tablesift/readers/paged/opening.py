"""A PDF or an image opened as a source of pages, with OCR behind its text layer."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tablesift.core.errors import Status, UnreadableError, UsageError
from tablesift.core.model import ReadOptions
from tablesift.readers.identify import HEAD, starts_image
from tablesift.readers.paged.detect.layout import lay_out
from tablesift.readers.paged.sources.pdfium import PdfFile, TextLayer
from tablesift.readers.paged.sources.raster.scans import Scans
from tablesift.readers.paged.sources.raster.source import Recognising
from tablesift.readers.paged.sources.raster.store import ScanStore
from tablesift.readers.paged.sources.source import PagedFile, PageSource


class Opened(NamedTuple):
    path: Path
    file: PagedFile
    source: PageSource
    scans: Scans

    def require_page(self, number: int) -> None:
        if not 1 <= number <= self.file.page_count:
            raise UsageError(f"{self.path} has no page {number}: it has {self.file.page_count}")


@contextmanager
def open_pages(path: Path, options: ReadOptions) -> Iterator[Opened]:
    with _open_file(path, options) as file:
        text_layer = TextLayer(file) if isinstance(file, PdfFile) else None
        scans = Scans(file, ScanStore(path, Path(options.recognised) if options.recognised else None))
        if options.ocr != "off":
            yield Opened(path, file, Recognising(file, text_layer, scans, options, lay_out), scans)
        elif text_layer:
            yield Opened(path, file, text_layer, scans)
        else:
            raise UnreadableError(Status.UNSUPPORTED, "a picture, and OCR is off")


@contextmanager
def _open_file(path: Path, options: ReadOptions) -> Iterator[PagedFile]:
    if _is_image(path):
        from tablesift.readers.paged.sources.raster.image_file import ImageFile

        yield ImageFile(path)
    else:
        with PdfFile(path, options.password) as pdf:
            yield pdf


def _is_image(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            return starts_image(stream.read(HEAD))
    except OSError:
        return False
