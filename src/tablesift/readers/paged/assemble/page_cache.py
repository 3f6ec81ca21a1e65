"""A document's pages, each read when it is first asked for: its text alone, or its layout too."""

import pickle
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from tablesift.meaning.sections import Outline
from tablesift.readers.paged.assemble.first_pass import BATCH, PageSummary, scan_batch
from tablesift.readers.paged.assemble.furniture import REACH, Edges, page_edges, set_furniture_aside
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.page import Page
from tablesift.readers.paged.sources.pdfium.document import PdfFile


class PageBody(Struct):
    """A page's layout with its furniture set aside."""

    page: Page
    items: list[Fragment | Line]
    header: list[Line]
    footer: list[Line]


class Headings(Struct):
    opening: tuple[str, ...]
    """The section in which the page opens."""
    found: list[tuple[str, tuple[str, ...]]]
    """The key of each heading, and the section that it opens."""


def heading_key(text: str) -> str:
    """Enough of a heading to know it again, however its line was wrapped or spaced."""
    return text[:40].replace(" ", "")[:12]


class PageCache:
    """Indexed from 0. Whatever depends on other pages comes from their text, so skipping a layout changes nothing."""

    def __init__(
        self, pdf: PdfFile, chosen: set[int], likely: Callable[[str], bool], scanned: Path | None = None
    ) -> None:
        """`likely` guesses from a page's text whether its layout will be wanted, which saves loading it twice.

        `scanned` is a folder of batches that other processes have scanned.
        """
        self.count = pdf.page_count
        self.chosen = chosen
        self._pdf, self._likely, self._scanned = pdf, likely, scanned
        self._scans: dict[int, PageSummary] = {}
        self._sheets: dict[int, PageBody | None] = {}
        self._edges: dict[int, Edges] = {}
        self._outline = Outline()
        self._headings: list[Headings] = []

    def scan(self, index: int) -> PageSummary:
        if index not in self._scans:
            batch = index // BATCH
            if self._scanned and (saved := self._scanned / str(batch)).exists():
                self._scans.update(pickle.loads(saved.read_bytes()))
            else:
                self._scans.update(self._scan_batch(batch))
        return self._scans[index]

    def save_batch(self, batch: int, folder: Path) -> None:
        (folder / str(batch)).write_bytes(pickle.dumps(self._scan_batch(batch), pickle.HIGHEST_PROTOCOL))

    def _scan_batch(self, batch: int) -> dict[int, PageSummary]:
        indexes = range(self.count)[batch * BATCH : (batch + 1) * BATCH]
        return scan_batch(self._pdf, indexes, lambda index, text: index in self.chosen and self._likely(text))

    def is_unread(self, index: int) -> bool:
        """Whether a page exists but was left out or cannot be read."""
        return 0 <= index < self.count and (index not in self.chosen or self.scan(index).refusal is not None)

    def sheet(self, index: int) -> PageBody | None:
        if index not in self._sheets:
            self._sheets[index] = self._make_sheet(index) if index in self.chosen else None
        return self._sheets[index]

    def _make_sheet(self, index: int) -> PageBody | None:
        scan = self.scan(index)
        layout, scan.layout = scan.layout, None
        if scan.text and layout is None:
            again = scan_batch(self._pdf, [index], lambda *_: True)[index]
            layout, scan.refusal = again.layout, again.refusal
        if layout is None:
            return None
        return PageBody(layout.page, *set_furniture_aside(layout, index, self.count, self._page_edges))

    def _page_edges(self, index: int) -> Edges:
        if index not in self._edges:
            self._edges[index] = page_edges(self.scan(index).text)
        return self._edges[index]

    def headings(self, index: int) -> Headings:
        while len(self._headings) <= index:
            opening = self._outline.path
            scan = self.scan(len(self._headings))
            found = [(heading_key(heading), path) for heading, path in self._outline.follow(scan.numbered)]
            self._headings.append(Headings(opening, found))
            scan.numbered = []
        return self._headings[index]

    def forget_before(self, index: int) -> None:
        for old in [old for old in self._sheets if old < index]:
            del self._sheets[old]
        self._edges = {at: edges for at, edges in self._edges.items() if at >= index - REACH}
