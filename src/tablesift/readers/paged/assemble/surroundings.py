"""What stands around a table: its section, the lines above it, on the page before too, and the lines below."""

import re
from itertools import islice

from tablesift.core.model import Draft
from tablesift.language.text import join_lines
from tablesift.meaning.captions import (
    WRAPPED_CAPTION_LINES,
    find_caption,
    is_aside,
    is_numbered_caption,
    is_statement_title,
)
from tablesift.readers.paged.assemble.chains import Chains
from tablesift.readers.paged.assemble.links import Part, comes_first, is_same, place_of
from tablesift.readers.paged.assemble.page_cache import PageBody, PageCache, heading_key
from tablesift.readers.paged.geometry.fragment import Fragment, lines_until_table, tables_among
from tablesift.readers.paged.geometry.lines import Line, line_text

# In lines.
MOST_LINES_ABOVE = 10
_MOST_LINES_BELOW = 12
_LONGEST_CAPTION = 30
_LETTERHEAD = 4
_FEWEST_CONTENTS_ENTRIES = 3
# In font sizes.
_CAPTION_GAP = 3.0
_LEADING = 1.6
_SAME_SIZE = 0.1
_EARLY_END = 0.7
"""As a share of the page's height: text that ends higher was not parted from the next page for want of room."""
_MARGIN_CAPTION = 0.7
"""As a share of the table's width: how far beside it a caption may reach. A page's other column reaches further."""

_find_page_number = re.compile(r"[^\W\d][)）]?[ .…·]+([0-9]{1,3})$").search


class Surroundings:
    def __init__(self, pages: PageCache, chains: Chains) -> None:
        self._pages, self._chains = pages, chains

    def describe(self, draft: Draft, body: PageBody, at: int, last: Part) -> Draft:
        """Fills in the draft of the table that runs from the item `at` of `body` to the part `last`."""
        first = body.items[at]
        assert isinstance(first, Fragment)
        index = first.page - 1
        earlier = len(tables_among(body.items[:at]))
        draft.id = f"p{first.page}-{earlier + 1}"
        draft.caption = first.caption_below or self.placed_caption(body, at, first)
        draft.running_header = tuple(line.text for line in body.header)
        draft.section = self._section(index, body, at)
        draft.lines_above = self._lines_above(index, body, at, first)
        end = place_of(last.body, last.fragment)
        below = [line for line in lines_until_table(last.body.items[end + 1 :]) if line.base > last.fragment.ys[-1]]
        draft.lines_below = tuple(line.text for line in below[:_MOST_LINES_BELOW])
        opens = not earlier and not draft.lines_above and self._pages.is_unread(index - 1)
        closes = len(below) == 0 and comes_first(last.body.items[::-1], last.fragment)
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

    def placed_caption(self, body: PageBody, at: int, fragment: Fragment) -> str | None:
        """A numbered caption that only the layout shows: a long paragraph over the table, or one in the margin."""
        left, top, right, bottom = fragment.box
        above = list(islice(lines_until_table(reversed(body.items[:at])), _LONGEST_CAPTION))
        start = next((line for line in above if is_numbered_caption(line.text)), None)
        if start and start.base < top and start.right > left:
            lines = _paragraph(start, above[::-1])
            is_whole = all(is_aside(line.text) for line in above[: above.index(lines[-1])])
            is_long = len(lines) > WRAPPED_CAPTION_LINES + 1 and top - above[0].base < _CAPTION_GAP * start.size
            return join_lines(line.text for line in lines) if is_whole and is_long else None
        others = [table for table in tables_among(body.items) if table is not fragment and table.ys[0] < bottom]
        if any(table.ys[-1] > top for table in others):
            return None
        outside = [item for item in body.items if isinstance(item, Line) and (item.right < left or item.left > right)]
        for line in outside:
            is_level = min(abs(line.top - top), abs(line.bottom - bottom)) < _CAPTION_GAP * line.size
            is_near = max(left - line.left, line.right - right) < _MARGIN_CAPTION * (right - left)
            if is_level and is_near and is_numbered_caption(line.text):
                return join_lines(each.text for each in _paragraph(line, outside))
        return None

    def own_lines(self, body: PageBody, at: int, fragment: Fragment) -> list[str]:
        """The lines back to the table before; of tables side by side, each takes the text that stands over it."""
        left, top, right, bottom = fragment.box
        beside = [table for table in tables_among(body.items) if table.ys[0] < bottom and table.ys[-1] > top]
        passed = set(map(id, beside))
        nearest_first = lines_until_table(item for item in reversed(body.items[:at]) if id(item) not in passed)
        lines = _after_contents([line for line in nearest_first if line.base < top + line.size or line.right < left])
        if len(beside) > 1:
            over = [[run for run in line.runs if run.left < right and run.right > left] for line in lines]
            return [line_text(runs) for runs in over if runs]
        return [line.text for line in lines]

    def _lines_above(self, index: int, body: PageBody, at: int, fragment: Fragment) -> tuple[str, ...]:
        own = [*self._caption_left_over(index, body.items[:at]), *self.own_lines(body, at, fragment)]
        lines = self.since_heading(index, own[-MOST_LINES_ABOVE:])
        if len(lines) == MOST_LINES_ABOVE or (lines and self._is_heading(index, lines[0])):
            return tuple(lines)
        if not comes_first(body.items, fragment) or not (before := self._pages.body(index - 1)):
            return tuple(lines)
        if link := self._chains.over_break(index - 1):
            strays = [line.text for line in link.before_head] if not is_same(link.head, fragment) else []
            return tuple(line for line in lines if line not in strays)
        last = list(lines_until_table(before.items[::-1]))
        if last and last[0].base < _EARLY_END * before.page.view.height and find_caption(lines):
            return tuple(lines)
        trailing = [*self._caption_left_over(index - 1, before.items), *(line.text for line in _after_contents(last))]
        return (*self.since_heading(index - 1, trailing[len(lines) - MOST_LINES_ABOVE :]), *lines)

    def _caption_left_over(self, index: int, items: list[Fragment | Line]) -> list[str]:
        """A caption under the end of a table that began on an earlier page is the next table's."""
        last = next(reversed(tables_among(items)), None)
        if last and last.caption_below and (link := self._chains.over_break(index - 1)) and is_same(link.head, last):
            return [last.caption_below]
        return []

    def since_heading(self, index: int, lines: list[str]) -> list[str]:
        start = next((i for i in range(len(lines) - 1, -1, -1) if self._is_heading(index, lines[i])), 0)
        if start == len(lines) - 1 and not is_numbered_caption(lines[start]):
            # The first section of a statement is numbered like a heading, but stands under the statement's title.
            near = range(max(0, start - _LETTERHEAD), start)
            start = next((i for i in near if is_statement_title(lines[i]) and not lines[i][0].isdigit()), start)
        is_bilingual = start > 0 and all(map(is_numbered_caption, lines[start - 1 : start + 1]))
        return lines[start - is_bilingual :]

    def _is_heading(self, index: int, line: str) -> bool:
        return heading_key(line) in dict(self._pages.headings(index).found) or is_numbered_caption(line)


def _paragraph(first: Line, lines: list[Line]) -> list[Line]:
    """`first` and those of the lines that follow closely under it, in its type."""
    found = [first]
    for line in lines:
        is_under = 0 < line.base - found[-1].base < _LEADING * first.size and line.left < first.right
        if is_under and line.right > first.left and abs(line.size - first.size) < _SAME_SIZE * first.size:
            found.append(line)
    return found


def _after_contents(nearest_first: list[Line]) -> list[Line]:
    """The last lines in reading order, without a list of contents: titles whose page numbers never fall."""
    lines = nearest_first[: MOST_LINES_ABOVE + _FEWEST_CONTENTS_ENTRIES]
    ends = [(at, line.text) for at, line in enumerate(lines) if line.runs[-1].text[-1].isdigit()]
    entries = [(at, int(found[1])) for at, text in ends if (found := _find_page_number(text))]
    pages = [page for _, page in entries]
    is_contents = len(pages) >= _FEWEST_CONTENTS_ENTRIES and pages[0] > pages[-1] and pages == sorted(pages)[::-1]
    return (lines[: entries[0][0]] if is_contents else lines)[::-1]
