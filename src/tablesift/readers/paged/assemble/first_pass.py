"""What each page gives with no knowledge of the others: its text, its numbered lines and, if wanted, its layout."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from tablesift.core.errors import Status, UnreadableError
from tablesift.meaning.sections import Numbered, find_numbered
from tablesift.readers.paged.detect.layout import lay_out
from tablesift.readers.paged.geometry.fragment import Layout
from tablesift.readers.paged.geometry.page import Page
from tablesift.readers.paged.sources.pdfium.document import PdfFile, PdfPage
from tablesift.readers.paged.sources.pdfium.glyphs import lost_breaks, plain_text
from tablesift.readers.paged.sources.pdfium.loading import is_unreadable, load_pages

BATCH = 16
"""PageCache that are loaded and then laid out together, which keeps each stage's code in the processor's cache."""


class PageSummary(Struct):
    text: str = ""
    numbered: list[Numbered] = []
    layout: Layout | None = None
    refusal: UnreadableError | None = None
    """Why the page cannot be read."""


def scan_batch(
    pdf: PdfFile, indexes: Iterable[int], needs_layout: Callable[[int, str], bool]
) -> dict[int, PageSummary]:
    scans: dict[int, PageSummary] = {}
    loaded: dict[int, list[Page]] = {}
    for index in indexes:
        with _refusing(scans, index), pdf.page(index) as page:
            scan = scans[index] = _scan_text(page)
            if scan.text and needs_layout(index, scan.text):
                loaded[index] = load_pages(page, index + 1)
    for index, views in loaded.items():
        with _refusing(scans, index):
            scans[index].layout = lay_out(views)
    return scans


@contextmanager
def _refusing(scans: dict[int, PageSummary], index: int) -> Iterator[None]:
    try:
        yield
    except UnreadableError as refusal:
        scans[index] = PageSummary(refusal=refusal.with_traceback(None))
    except (ArithmeticError, LookupError, ValueError) as error:
        # Geometry that defeats the analysis costs its page, which is named, and not the document.
        scans[index] = PageSummary(
            refusal=UnreadableError(Status.DAMAGED, f"page {index + 1} cannot be laid out: {error!r}")
        )


def _scan_text(page: PdfPage) -> PageSummary:
    text = indexed = plain_text(page)
    if is_unreadable(page, text):
        reason = "its pages are pictures, or their glyphs name no characters: run OCR on it"
        raise UnreadableError(Status.NO_TEXT_LAYER, reason)
    for at in reversed(lost_breaks(page, text)):
        text, indexed = f"{text[: at + 1]}\n{text[at + 1 :]}", f"{indexed[:at]}\n{indexed[at + 1 :]}"
    if numbered := find_numbered(indexed):
        for line, look in zip(numbered, page.glyph_looks([line.title_at for line in numbered]), strict=True):
            line.height, line.heavy = look
    return PageSummary(text.replace("\r\n", "\n"), numbered)
