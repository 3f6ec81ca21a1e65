"""Whole tables with their surroundings, gathered from a fragment outwards, so that any start gives the same table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tablesift.core.model import Draft
from tablesift.core.spool import Spool, Ticket
from tablesift.readers.paged.assemble.chains import Chains
from tablesift.readers.paged.assemble.links import place_of
from tablesift.readers.paged.assemble.page_cache import PageBody, PageCache
from tablesift.readers.paged.assemble.page_filter import PageFilter, Seed
from tablesift.readers.paged.assemble.surroundings import MOST_LINES_ABOVE, Surroundings
from tablesift.readers.paged.assemble.tables import join_chain
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line

_CELLS_IN_MEMORY = 50_000
"""Further tables wait in a spool."""


class Assembler:
    def __init__(self, pages: PageCache, stitch: bool) -> None:
        self._pages = pages
        self._chains = Chains(pages, stitch)
        self._around = Surroundings(pages, self._chains)
        self._done: set[tuple[int, int]] = set()
        self._spool = Spool(Draft)
        self._taken: dict[tuple[int, int], Draft | Ticket] = {}
        self._cells = 0

    def drafts(self) -> Iterator[Draft]:
        """The tables taken so far, in reading order. They outlast the pages, and can be had once."""
        taken, self._taken = self._taken, {}
        return map(partial(_draft_at, taken, self._spool), sorted(taken))

    def take_all(self, index: int) -> None:
        if body := self._pages.body(index):
            for at, item in enumerate(body.items):
                if isinstance(item, Fragment):
                    self._take(index, body, at)
        self._forget_before(index - 1)

    def take_wanted(self, index: int, page_filter: PageFilter, seed: Seed) -> None:
        """Every table that has a wanted text or title on a page."""
        if not (body := self._pages.body(index)):
            return
        lines: list[str] = []
        for at, item in enumerate(body.items):
            if isinstance(item, Line):
                lines.append(item.text)
                continue
            placed = item.caption_below or self._around.placed_caption(body, at, item)
            titles = [*self._around.own_lines(body, at, item)[-MOST_LINES_ABOVE:], *filter(None, [placed])]
            if page_filter.holds_text(item) or any(map(seed.is_title, (titles, lines[-MOST_LINES_ABOVE:]))):
                self._take(index, body, at)
            if not item.weak:
                lines = [*filter(None, [item.caption_below])]
        is_loose = page_filter.holds_loose_text(body.items)
        links = self._chains.tried_from(index) if seed.is_cut or is_loose else []
        for link in links + (self._chains.tried_from(index - 1) if is_loose else []):
            if link.verdict.answer and link.direction == "down":
                self._take(link.tail.page - 1, link.before, place_of(link.before, link.tail))
        ends_with_title = seed.is_title(self._around.since_heading(index, lines[-MOST_LINES_ABOVE:]))
        if ends_with_title and (after := self._pages.body(index + 1)):
            for at, item in enumerate(after.items):
                if isinstance(item, Fragment):
                    self._take(index + 1, after, at)
                    if not item.weak:
                        break
        self._forget_before(index - 1)

    def explain(self, index: int) -> list[dict[str, Any]]:
        """Why each pair of fragments at a page's breaks was or was not joined. Call it after `take_all` of the page."""
        return [link.describe() for link in self._chains.tried(index)]

    def _forget_before(self, index: int) -> None:
        self._pages.forget_before(index)
        self._chains.forget_before(index)

    def _take(self, index: int, body: PageBody, at: int) -> None:
        if (index, at) in self._done:
            return
        fragment = body.items[at]
        assert isinstance(fragment, Fragment)
        parts = self._chains.through(body, fragment)
        self._done.update((part.fragment.page - 1, place_of(part.body, part.fragment)) for part in parts)
        for draft, first, last in join_chain(parts):
            at = place_of(first.body, first.fragment)
            draft = self._around.describe(draft, first.body, at, last)
            self._cells += len(draft.cells)
            self._taken[first.fragment.page, at] = draft if self._cells <= _CELLS_IN_MEMORY else self._spool.put(draft)


def _draft_at(taken: dict[tuple[int, int], Draft | Ticket], spool: Spool[Draft], place: tuple[int, int]) -> Draft:
    kept = taken.pop(place)
    return spool.get(kept) if isinstance(kept, Ticket) else kept
