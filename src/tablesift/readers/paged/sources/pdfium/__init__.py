"""The text and the drawing of PDF pages, through PDFium."""

from collections.abc import Callable

from tablesift.core.errors import Status, UnreadableError
from tablesift.meaning.sections import find_numbered
from tablesift.readers.paged.sources.pdfium.document import NOTHING, PdfFile, PdfPage
from tablesift.readers.paged.sources.pdfium.glyphs import lost_breaks, spell_page
from tablesift.readers.paged.sources.pdfium.loading import is_unreadable, load_pages
from tablesift.readers.paged.sources.pdfium.naming import Namer
from tablesift.readers.paged.sources.pdfium.pictures import all_pictures, is_picture
from tablesift.readers.paged.sources.pdfium.scripts import ordered_text
from tablesift.readers.paged.sources.source import Picture, SourcePage

__all__ = ["PdfFile", "TextLayer"]


class TextLayer:
    """The `PageSource` for what an open PDF holds as text and paths."""

    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self.page_count = pdf.page_count
        self._namer = Namer()

    def read(self, index: int, wants_geometry: Callable[[str], bool]) -> SourcePage:
        with self._pdf.page(index) as page:
            read = _read_text(page, self._namer)
            if read.text and wants_geometry(read.text):
                read.views, read.pictures = load_pages(page, index + 1, self._namer)
        return read

    def pictures(self, index: int) -> list[Picture]:
        """Every image of a page."""
        with self._pdf.page(index) as page:
            return all_pictures(page)


def _read_text(page: PdfPage, namer: Namer) -> SourcePage:
    text = indexed = spell_page(page, namer)
    if is_picture(page) or is_unreadable(page, text):
        reason = "its pages are pictures, or their glyphs name no characters: run OCR on it"
        raise UnreadableError(Status.NO_TEXT_LAYER, reason)
    for at in reversed(lost_breaks(page, text) if page.order is None else []):
        text, indexed = f"{text[: at + 1]}\n{text[at + 1 :]}", f"{indexed[:at]}\n{indexed[at + 1 :]}"
    if numbered := find_numbered(indexed):
        for line, look in zip(numbered, page.glyph_looks([line.title_at for line in numbered]), strict=True):
            line.height, line.heavy = look
            line.text = _plain(line.text)
    return SourcePage(_plain(text if page.order is None else ordered_text(page)), numbered)


def _plain(indexed: str) -> str:
    return indexed.replace("\r\n", "\n").replace(chr(NOTHING), "")
