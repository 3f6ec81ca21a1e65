"""A document's pages, each read when it is first asked for: its text alone, or its layout too."""

import pickle
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from tablesift.meaning.sections import Outline
from tablesift.readers.paged.assemble.first_pass import BATCH, PageSummary, summarise
from tablesift.readers.paged.assemble.furniture import REACH, Edges, page_edges, set_furniture_aside
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.page import Page
from tablesift.readers.paged.sources.source import PageSource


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
        self, source: PageSource, chosen: set[int], likely: Callable[[str], bool], saved: Path | None = None
    ) -> None:
        """`likely` guesses from a page's text whether its layout will be wanted, which saves loading it twice.

        `saved` is a folder of batches that other processes have summarised.
        """
        self.count = source.page_count
        self.chosen = chosen
        self._source, self._likely, self._saved = source, likely, saved
        self._summaries: dict[int, PageSummary] = {}
        self._bodies: dict[int, PageBody | None] = {}
        self._edges: dict[int, Edges] = {}
        self._outline = Outline()
        self._headings: list[Headings] = []

    def summary(self, index: int) -> PageSummary:
        if index not in self._summaries:
            batch = index // BATCH
            if self._saved and (saved := self._saved / str(batch)).exists():
                self._summaries.update(pickle.loads(saved.read_bytes()))
            else:
                self._summaries.update(self._summarise_batch(batch))
        return self._summaries[index]

    def save_batch(self, batch: int, folder: Path) -> None:
        (folder / str(batch)).write_bytes(pickle.dumps(self._summarise_batch(batch), pickle.HIGHEST_PROTOCOL))

    def _summarise_batch(self, batch: int) -> dict[int, PageSummary]:
        indexes = range(self.count)[batch * BATCH : (batch + 1) * BATCH]
        return summarise(self._source, indexes, lambda index, text: index in self.chosen and self._likely(text))

    def is_unread(self, index: int) -> bool:
        """Whether a page exists but was left out or cannot be read."""
        return 0 <= index < self.count and (index not in self.chosen or self.summary(index).refusal is not None)

    def is_laid_out(self, index: int) -> bool:
        return index in self._bodies or self.summary(index).layout is not None

    def body(self, index: int) -> PageBody | None:
        if index not in self._bodies:
            self._bodies[index] = self._make_body(index) if index in self.chosen else None
        return self._bodies[index]

    def _make_body(self, index: int) -> PageBody | None:
        summary = self.summary(index)
        layout, summary.layout = summary.layout, None
        if summary.text and layout is None:
            again = summarise(self._source, [index], lambda *_: True)[index]
            layout, summary.refusal = again.layout, again.refusal
            summary.whole_text, summary.is_recognised = again.whole_text, again.is_recognised
        if layout is None:
            return None
        return PageBody(layout.page, *set_furniture_aside(layout, index, self.count, self._page_edges))

    def _page_edges(self, index: int) -> Edges:
        if index not in self._edges:
            self._edges[index] = page_edges(self.summary(index).text)
        return self._edges[index]

    def headings(self, index: int) -> Headings:
        while len(self._headings) <= index:
            opening = self._outline.path
            summary = self.summary(len(self._headings))
            found = [(heading_key(heading), path) for heading, path in self._outline.follow(summary.numbered)]
            self._headings.append(Headings(opening, found))
            summary.numbered = []
        return self._headings[index]

    def forget_before(self, index: int) -> None:
        for old in [old for old in self._bodies if old < index]:
            del self._bodies[old]
        self._edges = {at: edges for at, edges in self._edges.items() if at >= index - REACH}
