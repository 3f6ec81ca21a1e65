"""Running headers, footers and page numbers, told from the text of the pages nearby."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from tablesift.language.words.layout import PAGE_OF, PAGE_WORD, PAGE_WORD_AFTER
from tablesift.meaning.captions import is_numbered_caption
from tablesift.readers.paged.geometry.fragment import Fragment, Layout, tables_among
from tablesift.readers.paged.geometry.lines import Line, by_base, group_lines
from tablesift.readers.paged.geometry.page import View

REACH = 4
"""How many pages on each side are compared."""
_REPEATS = 3
_EDGE_LINES = 8
# In characters.
_EDGE_LENGTH = 260
_LONGEST_KEY = 60
_SHORT_KEY = 5
# As shares of the page's height.
_TOP_BAND = 0.25
_HEAD_BAND = 0.11
_BOTTOM_BAND = 0.15
_PAGE_NUMBER_BAND = 0.3
_OUTERMOST_BAND = 0.06
_MIDDLE = 0.5

_between_numbers = re.compile(r"\d+").split
_is_page_number = re.compile(
    rf"[-–—·•|(\[ ]*(?:(?:{PAGE_WORD}) ?)?"
    r"(?:(?:[a-z]|\d{1,2}-\d{1,2})-)?(?:\d{1,4}|[ivx]{1,5})"
    rf"(?: ?{PAGE_WORD_AFTER})?(?:[ ,，/]*(?:/|{PAGE_OF}) ?\d{{1,4}} ?{PAGE_WORD_AFTER}?)?[-–—·•|)\] ]*",
    re.IGNORECASE,
).fullmatch


class Edges(Struct, gc=False):
    """The keys of a page's first lines, of its last lines from the end backwards, and of both as one text."""

    first: list[str]
    last: list[str]
    joined: str


def page_edges(text: str) -> Edges:
    first = _unspaced(text[:_EDGE_LENGTH]).split("\n")[:_EDGE_LINES]
    last = _unspaced(text[-_EDGE_LENGTH:]).split("\n")[: -_EDGE_LINES // 2 - 1 : -1]
    return Edges(first, last, "\n".join(["", *first, *last, ""]))


def _unspaced(text: str) -> str:
    return text.replace(" ", "").replace("\u3000", "").replace("\xa0", "")


def set_furniture_aside(
    layout: Layout, index: int, count: int, edges: Callable[[int], Edges]
) -> tuple[list[Fragment | Line], list[Line], list[Line]]:
    """A page's own items, its running header and its footer."""
    height = layout.page.view.height
    neighbours = _Neighbours(index, count, edges, layout.page.view)
    own = [part for item in layout.items for part in neighbours.unbox(item)]
    lines = sorted([item for item in own if isinstance(item, Line)], key=by_base)
    tables = tables_among(own)
    top = min([_TOP_BAND * height] + [table.ys[0] for table in tables])
    bottom = max([(1 - _PAGE_NUMBER_BAND) * height] + [table.ys[-1] for table in tables])
    header, footer, misses = [], [], 0
    for line in lines:
        if line.base > top or misses > 1:
            break
        if neighbours.repeat(line):
            header.append(line)
        else:
            misses += 1
    for line in reversed(lines):
        if line.base < bottom:
            break
        if neighbours.repeat(line) if line.base > (1 - _BOTTOM_BAND) * height else _is_page_number(line.text):
            footer.append(line)
        elif line.base < height - layout.page.view.margin:
            break
    furniture = header + footer
    ids = set(map(id, furniture))
    items = [item for item in own if id(item) not in ids and not _is_made_of(item, furniture)]
    return items, header, footer


class _Neighbours:
    def __init__(self, index: int, count: int, edges: Callable[[int], Edges], view: View) -> None:
        self._own, self._height, self._margin = edges(index), view.height, view.margin
        self._before = [edges(i) for i in range(max(0, index - REACH), index)]
        self._all = self._before + [edges(i) for i in range(index + 1, min(count, index + REACH + 1))]
        self._needed = max(1, min(_REPEATS, len(self._all) // 2))

    def unbox(self, item: Fragment | Line) -> Sequence[Fragment | Line]:
        """A running header or footer that is set as a table, as its lines; anything else as it is."""
        if isinstance(item, Line) or item.weak or item.ys[-1] - item.ys[0] > self._margin:
            return (item,)
        if self._margin < item.ys[0] and item.ys[-1] < self._height - self._margin:
            return (item,)
        lines = group_lines(item.runs)
        is_running = all(self._is_repeated(run.text) or _is_page_number(run.text) for run in item.runs)
        return lines if is_running and all(map(self.repeat, lines)) else (item,)

    def repeat(self, line: Line) -> bool:
        """Whether the line is a page number or stands on the pages around, too."""
        text, place = line.text, line.base / self._height
        in_margin = not self._margin < line.base < self._height - self._margin or (
            not _HEAD_BAND < place <= _MIDDLE and len(line.runs) > 1 and _ends_in_page_number(line)
        )
        if _is_page_number(text):
            return in_margin or place > _MIDDLE
        repeats = self._repeat_in_margin(line) if in_margin else self._repeat_in_turn(_unspaced(text), place > _MIDDLE)
        return repeats and not is_numbered_caption(text)

    def _repeat_in_margin(self, line: Line) -> bool:
        is_outermost = not _OUTERMOST_BAND <= line.base / self._height <= 1 - _OUTERMOST_BAND
        is_numbered = is_outermost and len(line.runs) == 2 and _ends_in_page_number(line)
        return is_numbered or any(self._is_repeated(run.text) for run in line.runs)

    def _is_repeated(self, text: str) -> bool:
        key = _unspaced(text)
        # A page number may be part of the text.
        words = max(_between_numbers(key), key=len)
        sought = words[:_LONGEST_KEY] if len(words) > _SHORT_KEY else key if len(key) > _SHORT_KEY else f"\n{key}\n"
        return bool(key) and sum([sought in page.joined for page in self._all]) >= self._needed

    def _repeat_in_turn(self, key: str, is_low: bool) -> bool:
        """Inside the margins, a line must also come at the same place in each page's text."""
        if key in self._own.first:
            at = self._own.first.index(key)
            same = [page.first[at : at + 1] == [key] for page in self._all]
        elif key in self._own.last:
            at = self._own.last.index(key)
            same = [page.last[at : at + 1] == [key] for page in self._all]
        else:
            return False
        # Where a title that is repeated over a long table first appears, it is still a title.
        return sum(same) >= self._needed and (is_low or any(same[: len(self._before)]))


def _ends_in_page_number(line: Line) -> bool:
    return bool(_is_page_number(line.runs[0].text) or _is_page_number(line.runs[-1].text))


def _is_made_of(item: Fragment | Line, furniture: list[Line]) -> bool:
    return (
        isinstance(item, Fragment)
        and item.weak
        and any(item.ys[0] < line.base < item.ys[-1] + line.size / 3 for line in furniture)
    )
