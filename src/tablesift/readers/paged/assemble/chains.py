"""The links between a document's fragments, each found when it is first asked for, and the chains that they make."""

from collections.abc import Iterable

from tablesift.readers.paged.assemble.breaks import links_over_break, links_within_page
from tablesift.readers.paged.assemble.links import Link, Part, comes_first, is_same
from tablesift.readers.paged.assemble.page_cache import PageBody, PageCache
from tablesift.readers.paged.assemble.partings import ends_for_good, opens_anew
from tablesift.readers.paged.geometry.fragment import Fragment

_NEAR_FOOT = 60
"""In lines: a table with more under it is not worth laying out the next page for."""


class Chains:
    def __init__(self, pages: PageCache, stitch: bool) -> None:
        self._pages, self._stitch = pages, stitch
        self._within: dict[int, list[Link]] = {}
        self._over: dict[int, list[Link]] = {}

    def through(self, body: PageBody, fragment: Fragment) -> list[Part]:
        """All the fragments that are linked with this one, from the first."""
        while link := self._link_to(body, fragment):
            body, fragment = link.before, link.tail
        parts = [Part(body, fragment, None)]
        while link := self._link_from(body, fragment):
            body, fragment = link.after, link.head
            parts.append(Part(body, fragment, link))
        return parts

    def over_break(self, index: int) -> Link | None:
        """The link downwards that holds across the break after a page."""
        return next((link for link in self._holding_over(index) if link.direction == "down"), None)

    def tried(self, index: int) -> list[Link]:
        """The links to and from a page's fragments, refused ones too."""
        return [*self._tried_over(index - 1), *self.tried_from(index)]

    def tried_from(self, index: int) -> list[Link]:
        return [*self._tried_within(index), *self._tried_over(index)]

    def forget_before(self, index: int) -> None:
        self._within = {at: links for at, links in self._within.items() if at >= index}
        self._over = {at: links for at, links in self._over.items() if at >= index}

    def _link_to(self, body: PageBody, head: Fragment) -> Link | None:
        links = _holding(self._tried_within(head.page - 1))
        if comes_first(body.items, head):
            links += self._holding_over(head.page - 2, from_below=True)
        return next((link for link in links if is_same(link.head, head)), None)

    def _link_from(self, body: PageBody, tail: Fragment) -> Link | None:
        links = _holding(self._tried_within(tail.page - 1))
        if comes_first(body.items[::-1], tail):
            links += self._holding_over(tail.page - 1)
        return next((link for link in links if is_same(link.tail, tail)), None)

    def _tried_within(self, index: int) -> list[Link]:
        if index not in self._within:
            body = self._pages.body(index) if self._stitch else None
            self._within[index] = list(links_within_page(body)) if body else []
        return self._within[index]

    def _holding_over(self, index: int, from_below: bool = False) -> list[Link]:
        """Where one page and the text of the other show that no link can hold, the other is not laid out."""
        if not self._stitch or not 0 <= index < self._pages.count - 1:
            return []
        own, other = (index + 1, index) if from_below else (index, index + 1)
        is_open = index not in self._over and not self._pages.is_laid_out(other)
        is_parted = opens_anew if from_below else ends_for_good
        if is_open and (body := self._pages.body(own)) and is_parted(body, self._pages.summary(other).text):
            return []
        return _holding(self._tried_over(index))

    def _tried_over(self, index: int) -> list[Link]:
        if index not in self._over:
            before = self._pages.body(index) if self._stitch else None
            ends_near_table = before and any(isinstance(item, Fragment) for item in before.items[-_NEAR_FOOT:])
            after = self._pages.body(index + 1) if ends_near_table else None
            links = list(links_over_break(before, after)) if before and after else []
            # A fragment has one link each way, so that a chain is the same from any of its parts.
            taken = [link.tail for link in _holding(self._tried_within(index))] if links else []
            taken += [link.head for link in _holding(self._tried_within(index + 1))] if links else []
            self._over[index] = [
                link for link in links if not any(is_same(f, link.tail) or is_same(f, link.head) for f in taken)
            ]
        return self._over[index]


def _holding(links: Iterable[Link]) -> list[Link]:
    return [link for link in links if link.verdict.answer]
