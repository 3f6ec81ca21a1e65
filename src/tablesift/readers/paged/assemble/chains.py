"""The links between a document's fragments, each found when it is first asked for, and the chains that they make."""

from tablesift.readers.paged.assemble.continuation import try_page_break
from tablesift.readers.paged.assemble.links import Link, Part, comes_first, is_same
from tablesift.readers.paged.assemble.page_cache import PageBody, PageCache
from tablesift.readers.paged.geometry.fragment import Fragment

_NEAR_FOOT = 60
"""In lines: a table with more under it is not worth laying out the next page for."""


class Chains:
    def __init__(self, pages: PageCache, stitch: bool) -> None:
        self._pages, self._stitch = pages, stitch
        self._over_breaks: dict[int, list[Link]] = {}

    def through(self, body: PageBody, fragment: Fragment) -> list[Part]:
        """All the fragments that are linked with this one, from the first."""
        while link := self.link_to(body, fragment):
            body, fragment = link.before, link.tail
        parts = [Part(body, fragment, None)]
        while link := self.link_from(body, fragment):
            body, fragment = link.after, link.head
            parts.append(Part(body, fragment, link))
        return parts

    def link_to(self, body: PageBody, head: Fragment) -> Link | None:
        link = self.over_break(head.page - 2) if comes_first(body.items, head) else None
        return link if link and is_same(link.head, head) else None

    def link_from(self, body: PageBody, tail: Fragment) -> Link | None:
        link = self.over_break(tail.page - 1) if comes_first(body.items[::-1], tail) else None
        return link if link and is_same(link.tail, tail) else None

    def over_break(self, index: int) -> Link | None:
        """The link that holds across the break after a page."""
        return next((link for link in self._tried_over_break(index) if link.verdict.answer), None)

    def tried(self, index: int) -> list[Link]:
        """The links to and from a page's fragments, refused ones too."""
        return [*self._tried_over_break(index - 1), *self._tried_over_break(index)]

    def forget_before(self, index: int) -> None:
        self._over_breaks = {at: links for at, links in self._over_breaks.items() if at >= index}

    def _tried_over_break(self, index: int) -> list[Link]:
        if index not in self._over_breaks:
            before = self._pages.body(index) if self._stitch else None
            ends_near_table = before and any(isinstance(item, Fragment) for item in before.items[-_NEAR_FOOT:])
            after = self._pages.body(index + 1) if ends_near_table else None
            self._over_breaks[index] = list(try_page_break(before, after)) if before and after else []
        return self._over_breaks[index]
