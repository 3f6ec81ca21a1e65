"""Tables from anything with pages: source → page (runs and rulings) → layout (fragments) → links → drafts."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tablesift.core.model import Clues, PageText, Reading, ReadOptions
from tablesift.readers.paged.assemble.assembly import Assembler
from tablesift.readers.paged.assemble.first_pass import BATCH
from tablesift.readers.paged.assemble.page_cache import PageCache
from tablesift.readers.paged.assemble.page_filter import PageFilter
from tablesift.readers.paged.sources.pdfium import PdfFile, TextLayer

if TYPE_CHECKING:
    from PIL.Image import Image


def read_pdf(path: Path, options: ReadOptions, clues: Clues | None = None, scans: Path | None = None) -> Reading:
    """With `clues`, at least every table that shows them. `scans` is the folder that `scan_pages` filled."""
    page_filter = None if clues is None else PageFilter(clues)
    with PdfFile(path, options.password) as pdf:
        chosen = _chosen(options, pdf.page_count)
        pages = PageCache(TextLayer(pdf), set(chosen), _likely(page_filter), scans)
        assembler = Assembler(pages, options.stitch)
        if page_filter is None:
            for index in chosen:
                assembler.take_all(index)
        else:
            seeds = page_filter.seeds([pages.summary(index).text for index in chosen])
            for at, index in enumerate(chosen):
                if at in seeds:
                    assembler.take_wanted(index, page_filter, seeds[at])
                if page_filter.wants_all(pages.summary(index).text):
                    assembler.take_all(index)
        texts = tuple(PageText(index + 1, pages.summary(index).text) for index in chosen)
        refusals = {index + 1: refusal for index in chosen if (refusal := pages.summary(index).refusal)}
    if refusals and not any(page.text.strip() for page in texts):
        raise refusals[min(refusals)]
    return Reading(drafts=assembler.drafts(), texts=texts, unreadable_pages=tuple(refusals))


def count_pages(path: Path, options: ReadOptions) -> int:
    with PdfFile(path, options.password) as pdf:
        return pdf.page_count


def scan_pages(path: Path, options: ReadOptions, clues: Clues | None, share: slice, folder: Path) -> None:
    """The work that needs no other page, on a share of the page batches, saved for `read_pdf` in another process."""
    with PdfFile(path, options.password) as pdf:
        chosen = _chosen(options, pdf.page_count)
        pages = PageCache(TextLayer(pdf), set(chosen), _likely(None if clues is None else PageFilter(clues)))
        for batch in sorted({index // BATCH for index in chosen})[share]:
            pages.save_batch(batch, folder)


def render_page(path: Path, number: int, password: str | None = None, scale: float = 1.5) -> "Image":
    """The page as displayed, at `scale` pixels a point."""
    from PIL import Image

    with PdfFile(path, password) as pdf:
        pdf.require_page(number)
        pixels = pdf.render(number - 1, scale)
    return Image.frombytes("RGB", pixels.shape[1::-1], pixels.tobytes(), "raw", "BGRX")


def _chosen(options: ReadOptions, count: int) -> list[int]:
    ranges = options.pages or ((1, count),)
    return sorted({index for first, last in ranges for index in range(first - 1, min(last, count))})


def _likely(page_filter: PageFilter | None) -> Callable[[str], bool]:
    return page_filter.is_likely if page_filter else lambda _: True
