"""Whole tables with their surroundings, gathered from a fragment outwards, so that any start gives the same table."""

from collections.abc import Iterator

from tablesift.core.model import Draft
from tablesift.core.spool import Spool, Ticket
from tablesift.meaning.captions import is_numbered_caption
from tablesift.readers.paged.assemble.concatenation import Part, join_parts, split_chain
from tablesift.readers.paged.assemble.continuation import Link, find_link
from tablesift.readers.paged.assemble.page_cache import PageBody, PageCache, heading_key
from tablesift.readers.paged.assemble.page_filter import PageFilter
from tablesift.readers.paged.geometry.fragment import Fragment, lines_until_table, tables_among
from tablesift.readers.paged.geometry.lines import Line, line_text

_MOST_LINES_ABOVE = 10
_MOST_LINES_BELOW = 12


class Assembler:
    def __init__(self, pages: PageCache, stitch: bool) -> None:
        self._pages, self._stitch = pages, stitch
        self._links: dict[int, Link | None] = {}
        self._done: set[tuple[int, int]] = set()
        self._spool = Spool(Draft)
        self._tickets: dict[tuple[int, int], Ticket] = {}

    def drafts(self) -> Iterator[Draft]:
        """The tables taken so far, in reading order. They outlast the pages."""
        return map(self._spool.get, [ticket for _, ticket in sorted(self._tickets.items())])

    def take_all(self, index: int) -> None:
        if body := self._pages.body(index):
            for at, item in enumerate(body.items):
                if isinstance(item, Fragment):
                    self._take(index, body, at)
        self._forget_before(index - 1)

    def take_wanted(self, index: int, page_filter: PageFilter, is_cut: bool) -> None:
        """Every table that has a wanted text or title on a page."""
        if not (body := self._pages.body(index)):
            return
        lines: list[str] = []
        last = None
        for at, item in enumerate(body.items):
            if isinstance(item, Line):
                lines.append(item.text)
                continue
            titles = [*self._own_lines(body, at, item)[-_MOST_LINES_ABOVE:], *filter(None, [item.caption_below])]
            if (
                page_filter.holds_text(item)
                or page_filter.is_title(titles)
                or page_filter.is_title(lines[-_MOST_LINES_ABOVE:])
            ):
                self._take(index, body, at)
            if not item.weak:
                lines, last = [*filter(None, [item.caption_below])], at
        if is_cut and last is not None:
            self._take(index, body, last)
        if page_filter.holds_loose_text(body.items):
            for link_at in (index - 1, index):
                if (link := self._link(link_at)) and (before := self._pages.body(link_at)):
                    self._take(link_at, before, _place(before, link.tail))
        ends_with_title = page_filter.is_title(self._since_heading(index, lines[-_MOST_LINES_ABOVE:]))
        if ends_with_title and (after := self._pages.body(index + 1)):
            for at, item in enumerate(after.items):
                if isinstance(item, Fragment):
                    self._take(index + 1, after, at)
                    if not item.weak:
                        break
        self._forget_before(index - 1)

    def _forget_before(self, index: int) -> None:
        self._pages.forget_before(index)
        self._links = {at: link for at, link in self._links.items() if at >= index}

    def _link(self, index: int) -> Link | None:
        """From a page to the next."""
        if index not in self._links:
            before = self._pages.body(index) if self._stitch else None
            after = self._pages.body(index + 1) if before and _ends_near_table(before) else None
            self._links[index] = find_link(before, after) if before and after else None
        return self._links[index]

    def _take(self, index: int, body: PageBody, at: int) -> None:
        if (index, at) in self._done:
            return
        fragment = body.items[at]
        assert isinstance(fragment, Fragment)
        while _is_at_end(body.items, fragment) and (link := self._link(index - 1)) and _is_head(link, fragment):
            index, fragment, body = index - 1, link.tail, self._body(index - 1)
        parts = [Part(body, fragment, None)]
        while _is_at_end(body.items[::-1], fragment) and (link := self._link(index)) and _is_same(link.tail, fragment):
            index, fragment, body = index + 1, link.head, self._body(index + 1)
            parts.append(Part(body, fragment, link))
        self._done.update((part.fragment.page - 1, _place(part.body, part.fragment)) for part in parts)
        for table in split_chain(parts):
            first = table[0]
            at = _place(first.body, first.fragment)
            if at >= 0 and not all(part.fragment.weak for part in table):
                draft = self._describe(join_parts(table), first.body, at, table[-1])
                self._tickets[first.fragment.page, at] = self._spool.put(draft)

    def _body(self, index: int) -> PageBody:
        body = self._pages.body(index)
        assert body
        return body

    def _describe(self, draft: Draft, body: PageBody, at: int, last: Part) -> Draft:
        first = body.items[at]
        assert isinstance(first, Fragment)
        index = first.page - 1
        earlier = len(tables_among(body.items[:at]))
        draft.id = f"p{first.page}-{earlier + 1}"
        draft.caption = first.caption_below
        draft.running_header = tuple(line.text for line in body.header)
        draft.section = self._section(index, body, at)
        draft.lines_above = self._lines_above(index, body, at, first)
        end = _place(last.body, last.fragment)
        below = [line for line in lines_until_table(last.body.items[end + 1 :]) if line.base > last.fragment.ys[-1]]
        draft.lines_below = tuple(line.text for line in below[:_MOST_LINES_BELOW])
        opens = not earlier and not draft.lines_above and self._pages.is_unread(index - 1)
        closes = len(below) == 0 and _is_at_end(last.body.items[::-1], last.fragment)
        draft.incomplete = opens or (closes and self._pages.is_unread(last.fragment.page))
        return draft

    def _section(self, index: int, body: PageBody, at: int) -> tuple[str, ...]:
        headings = self._pages.headings(index)
        if headings.found:
            lines = [heading_key(item.text) for item in (*body.header, *body.items[:at]) if isinstance(item, Line)]
            later = [heading_key(item.text) for item in body.items[at:] if isinstance(item, Line)]
            for key, path in reversed(headings.found):
                if key in later:
                    later.remove(key)
                elif key in lines:
                    return path
        return headings.opening

    def _own_lines(self, body: PageBody, at: int, fragment: Fragment) -> list[str]:
        """The lines back to the table before; of tables side by side, each takes the text that stands over it."""
        left, top, right, bottom = fragment.box
        beside = [table for table in tables_among(body.items) if table.ys[0] < bottom and table.ys[-1] > top]
        passed = set(map(id, beside))
        nearest_first = lines_until_table(item for item in reversed(body.items[:at]) if id(item) not in passed)
        lines = [line for line in nearest_first if line.base < top + line.size or line.right < left][::-1]
        if len(beside) > 1:
            over = [[run for run in line.runs if run.left < right and run.right > left] for line in lines]
            return [line_text(runs) for runs in over if runs]
        return [line.text for line in lines]

    def _lines_above(self, index: int, body: PageBody, at: int, fragment: Fragment) -> tuple[str, ...]:
        own = [*self._caption_left_over(index, body.items[:at]), *self._own_lines(body, at, fragment)]
        lines = self._since_heading(index, own[-_MOST_LINES_ABOVE:])
        if len(lines) == _MOST_LINES_ABOVE or (lines and self._is_heading(index, lines[0])):
            return tuple(lines)
        if not _is_at_end(body.items, fragment) or not (before := self._pages.body(index - 1)):
            return tuple(lines)
        if link := self._link(index - 1):
            strays = [line.text for line in link.before_head] if not _is_head(link, fragment) else []
            return tuple(line for line in lines if line not in strays)
        trailing = [line.text for line in lines_until_table(before.items[::-1])]
        trailing = [*trailing, *self._caption_left_over(index - 1, before.items)][: _MOST_LINES_ABOVE - len(lines)]
        return (*self._since_heading(index - 1, trailing[::-1]), *lines)

    def _caption_left_over(self, index: int, items: list[Fragment | Line]) -> list[str]:
        """A caption under the end of a table that began on an earlier page is the next table's."""
        last = next(reversed(tables_among(items)), None)
        if last and last.caption_below and (link := self._link(index - 1)) and _is_head(link, last):
            return [last.caption_below]
        return []

    def _since_heading(self, index: int, lines: list[str]) -> list[str]:
        start = next((i for i in range(len(lines) - 1, -1, -1) if self._is_heading(index, lines[i])), 0)
        is_bilingual = start > 0 and all(map(is_numbered_caption, lines[start - 1 : start + 1]))
        return lines[start - is_bilingual :]

    def _is_heading(self, index: int, line: str) -> bool:
        return heading_key(line) in dict(self._pages.headings(index).found) or is_numbered_caption(line)


def _is_at_end(items: list[Fragment | Line], fragment: Fragment) -> bool:
    """Whether no other table stands before the fragment."""
    for item in items:
        if isinstance(item, Fragment):
            if _is_same(item, fragment):
                return True
            if not item.weak:
                break
    return False


def _ends_near_table(body: PageBody) -> bool:
    return any(isinstance(item, Fragment) for item in body.items[-60:])


def _is_same(first: Fragment, second: Fragment) -> bool:
    """By place, since a page that was forgotten is laid out anew."""
    return first.xs == second.xs and first.ys == second.ys


def _is_head(link: Link, fragment: Fragment) -> bool:
    return _is_same(link.head, fragment)


def _place(body: PageBody, fragment: Fragment) -> int:
    """Its index among the items; -1 if it was made of loose lines."""
    return next(
        (at for at, item in enumerate(body.items) if isinstance(item, Fragment) and _is_same(item, fragment)), -1
    )
