"""Tables from anything with pages: source → page (runs and rulings) → layout (fragments) → links → drafts."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from tablesift.core.errors import NEEDS_TESSERACT
from tablesift.core.model import Clues, Draft, PageText, Reading, ReadOptions
from tablesift.core.spool import Spool
from tablesift.meaning.numbers import likely_notations
from tablesift.readers.paged.assemble.assembly import Assembler
from tablesift.readers.paged.assemble.first_pass import BATCH, summarise
from tablesift.readers.paged.assemble.page_cache import PageCache
from tablesift.readers.paged.assemble.page_filter import PageFilter
from tablesift.readers.paged.opening import open_pages
from tablesift.readers.paged.sources.pdfium import PdfFile
from tablesift.readers.paged.sources.raster.scans import Scans
from tablesift.readers.paged.sources.raster.source import Recognising

if TYPE_CHECKING:
    from PIL.Image import Image


def read_pages(path: Path, options: ReadOptions, clues: Clues | None = None, first_pass: Path | None = None) -> Reading:
    """With `clues`, at least every table that shows them. `first_pass` is the folder that `summarise_pages` filled."""
    page_filter = None if clues is None else PageFilter(clues)
    with open_pages(path, options) as opened:
        chosen = _chosen(options, opened.file.page_count)
        pages = PageCache(opened.source, set(chosen), _likely(page_filter), first_pass)
        assembler = Assembler(pages, options.stitch)
        if page_filter is None:
            for index in chosen:
                assembler.take_all(index)
        else:
            seeds = page_filter.seeds([pages.summary(index).text for index in chosen])
            whole = page_filter.whole_pages(pages, chosen)
            for at, index in enumerate(chosen):
                if at in seeds and (seed := seeds[at].within_sections(pages, index)):
                    assembler.take_wanted(index, page_filter, seed)
                if index in whole:
                    assembler.take_all(index)
        reading = gather(pages, chosen, assembler.drafts(), opened.scans)
    if reading.unreadable_pages and not any(page.text.strip() for page in reading.texts):
        refusal = pages.summary(reading.unreadable_pages[0] - 1).refusal
        assert refusal
        raise refusal
    return reading


def gather(pages: PageCache, indexes: list[int], drafts: Iterable[Draft], scans: Scans) -> Reading:
    """The texts of these pages with the drafts, those from OCR checked against their pictures."""
    summaries = {index + 1: pages.summary(index) for index in indexes}
    texts = tuple(
        PageText(number, page.text if page.whole_text is None else page.whole_text)
        for number, page in summaries.items()
    )
    if recognised := {number for number, page in summaries.items() if page.is_recognised}:
        from tablesift.readers.paged.sources.raster.checking import check

        spool, notation = Spool(Draft), likely_notations(texts)[0]
        drafts = map(spool.get, [spool.put(check(draft, scans, recognised, notation)) for draft in drafts])
    refusals = {number: page.refusal.reason for number, page in summaries.items() if page.refusal}
    remark = NEEDS_TESSERACT if NEEDS_TESSERACT in refusals.values() else ""
    return Reading(
        drafts=drafts,
        texts=texts,
        unreadable_pages=tuple(refusals),
        remark=remark,
        recognised=scans.folder if recognised else None,
    )


def find_scanned(path: Path, options: ReadOptions) -> list[int]:
    """The indexes of the chosen pages that OCR must read whole."""
    with open_pages(path, options) as opened:
        source = opened.source
        assert isinstance(source, Recognising)
        return [index for index in _chosen(options, source.page_count) if source.needs_ocr(index)]


def recognise_pages(path: Path, options: ReadOptions, clues: Clues | None, indexes: list[int]) -> None:
    """As much as `read_pages` will surely need of them, kept for it in the folder that the options name."""
    likely = _likely(None if clues is None else PageFilter(clues))
    with open_pages(path, options) as opened:
        for index in indexes:
            summarise(opened.source, [index], lambda _, text: likely(text))


def count_pages(path: Path, options: ReadOptions) -> int:
    with open_pages(path, options) as opened:
        return opened.file.page_count


def summarise_pages(path: Path, options: ReadOptions, clues: Clues | None, share: slice, folder: Path) -> None:
    """The work that needs no other page, on a share of the page batches, saved for `read_pages` in another process."""
    with open_pages(path, options) as opened:
        chosen = _chosen(options, opened.file.page_count)
        pages = PageCache(opened.source, set(chosen), _likely(None if clues is None else PageFilter(clues)))
        for batch in sorted({index // BATCH for index in chosen})[share]:
            pages.save_batch(batch, folder)


def render_page(path: Path, number: int, password: str | None = None, scale: float = 1.5) -> "Image":
    """The page as displayed, at `scale` pixels a point unless it is huge or an image. `info["scale"]` tells."""
    from PIL import Image

    with open_pages(path, ReadOptions(password=password)) as opened:
        opened.require_page(number)
        size = opened.file.size(number - 1)
        pixels = opened.file.render(number - 1, scale if isinstance(opened.file, PdfFile) else 1)
    image = Image.frombytes("RGB", pixels.shape[1::-1], pixels.tobytes(), "raw", "BGRX")
    image.info["scale"] = image.width / max(size[0], 1)
    return image


def _chosen(options: ReadOptions, count: int) -> list[int]:
    return [index for index in range(count) if options.includes(index + 1)]


def _likely(page_filter: PageFilter | None) -> Callable[[str], bool]:
    return page_filter.is_likely if page_filter else lambda _: True
