"""The text and the drawing of PDF pages, through PDFium."""

from collections.abc import Callable
from contextlib import closing, suppress

from tablesift.core.errors import Status, UnreadableError
from tablesift.meaning.sections import find_numbered
from tablesift.readers.paged.sources.pdfium.document import NOTHING, PdfFile, PdfPage
from tablesift.readers.paged.sources.pdfium.glyphs import lost_breaks, spell_page
from tablesift.readers.paged.sources.pdfium.loading import is_unreadable, load_pages
from tablesift.readers.paged.sources.pdfium.naming import Namer
from tablesift.readers.paged.sources.pdfium.pictures import all_pictures, is_picture
from tablesift.readers.paged.sources.pdfium.scripts import ordered_text
from tablesift.readers.paged.sources.source import PAGE_FAILURES, Picture, SourcePage

__all__ = ["PdfFile", "TextLayer"]

_PAGES_AT_ONCE = 8
"""They go through each stage together, which keeps its code in the processor's cache."""
_MOST_OBJECTS_AT_ONCE = 30_000
_HELD_AFTER = 3
"""The pages after a wanted one that stay loaded, as does the one before it, in case a table runs on there."""


class TextLayer:
    """The `PageSource` for what an open PDF holds as text and paths."""

    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self.page_count = pdf.page_count
        self._namer = Namer()
        self._ahead: dict[int, SourcePage] = {}
        self._tried: set[int] = set()
        self._held: dict[int, SourcePage] = {}
        self._last_wanted = -_HELD_AFTER - 1

    def read(self, index: int, wants_geometry: Callable[[str], bool]) -> SourcePage:
        if index not in self._tried:
            self._read_ahead(index, wants_geometry)
        read = self._ahead.pop(index, None)
        if read and not (read.text and wants_geometry(read.text)):
            return SourcePage(read.text, read.numbered)
        if read and read.views:
            return read
        if (read := self._held.pop(index, None)) and (held := self._pdf.release(index)):
            with closing(held):
                if read.text and wants_geometry(read.text):
                    read.views, read.pictures = load_pages(held, index + 1, self._namer)
            return read
        with self._pdf.page(index) as page:
            page.read_text()
            read = _read_text(page, self._namer)
            if read.text and wants_geometry(read.text):
                read.views, read.pictures = load_pages(page, index + 1, self._namer)
        return read

    def _read_ahead(self, first: int, wants_geometry: Callable[[str], bool]) -> None:
        """A page that fails is left out, to fail again when it is asked for."""
        self._ahead = {}
        pages: dict[int, PdfPage] = {}
        loaded: list[int] = []
        objects = 0
        try:
            for index in range(first, min(first - first % _PAGES_AT_ONCE + _PAGES_AT_ONCE, self.page_count)):
                if index in self._tried or objects > _MOST_OBJECTS_AT_ONCE:
                    break
                self._tried.add(index)
                with suppress(*PAGE_FAILURES):
                    pages[index] = page = self._pdf.open_page(index, beside_others=index > first)
                    objects += page.count_objects()
                    page.read_text()
                    loaded.append(index)
            for index in loaded:
                with suppress(*PAGE_FAILURES):
                    self._ahead[index] = _read_text(pages[index], self._namer)
            wanted = [index for index, read in self._ahead.items() if read.text and wants_geometry(read.text)]
            for index in wanted:
                read = self._ahead[index]
                with suppress(*PAGE_FAILURES):
                    read.views, read.pictures = load_pages(pages[index], index + 1, self._namer)
            for index in self._worth_holding(first, wanted):
                self._pdf.hold(index, pages.pop(index))
                self._held[index] = SourcePage(self._ahead[index].text, self._ahead[index].numbered)
        finally:
            for page in reversed(pages.values()):
                page.close()

    def _worth_holding(self, first: int, wanted: list[int]) -> list[int]:
        """Of the pages that were just read ahead. The last is held until the next ones show whether it is needed."""
        is_needed = first in wanted or first - 1 <= self._last_wanted + _HELD_AFTER
        if not is_needed and (page := self._pdf.release(first - 1)):
            page.close()
        near = {index + step for index in (self._last_wanted, *wanted) for step in range(-1, _HELD_AFTER + 1)}
        self._last_wanted = max(wanted, default=self._last_wanted)
        last = max(self._ahead, default=first)
        return [index for index in self._ahead if index not in wanted and (index in near or index == last)]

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
