"""Running headers, footers and page numbers, told from the text of the pages nearby."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from msgspec import Struct

from tablesift.language.kinds import is_period
from tablesift.language.words.layout import CHINESE_NUMERAL, PAGE_OF, PAGE_WORD, PAGE_WORD_AFTER
from tablesift.meaning.captions import is_aside, is_numbered_caption
from tablesift.readers.paged.geometry.fragment import Fragment, Layout, tables_among
from tablesift.readers.paged.geometry.lines import Line, by_base, group_lines
from tablesift.readers.paged.geometry.page import Page, View
from tablesift.readers.paged.geometry.roles import has_figures
from tablesift.readers.paged.structure.aligned import Region, aligned_fragment

REACH = 4
"""How many pages on each side are compared."""
_REPEATS = 3
_COUNTING_PAGES = 2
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
# In font sizes of the table.
_TITLE_SIZE = 1.2
_HEADER_GAP = 2.5

_between_numbers = re.compile(r"\d+").split
_find_numbers = re.compile(r"[0-9]{1,9}").finditer
_is_page_number = re.compile(
    rf"[-–—~·•|(\[ ]*(?:(?:{PAGE_WORD}) ?)?"
    rf"(?:(?:[a-z]|\d{{1,2}}-\d{{1,2}})-)?(?:\d{{1,4}}|[ivx]{{1,5}}|{CHINESE_NUMERAL}(?={PAGE_WORD_AFTER}))"
    rf"(?: ?{PAGE_WORD_AFTER})?"
    rf"(?:[ ,，/]*(?:/|{PAGE_OF}) ?(?:\d{{1,4}}|{CHINESE_NUMERAL}) ?{PAGE_WORD_AFTER}?)?[-–—~·•|)\] ]*",
    re.IGNORECASE,
).fullmatch

Items = list[Fragment | Line]


class Edges(Struct):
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
) -> tuple[Items, list[Line], list[Line]]:
    """A page's own items, its running header and its footer."""
    height = layout.page.view.height
    neighbours = _Neighbours(index, count, edges, layout.page.view)
    own = [part for item in layout.items for part in neighbours.unbox(item)]
    own = [part for item in own for part in _with_top_apart(layout.page, item, neighbours)]
    own, counter = _without_page_counter(layout.page, own, neighbours)
    lines = sorted([item for item in own if isinstance(item, Line)], key=by_base)
    tables = tables_among(own)
    top = min([_TOP_BAND * height] + [table.ys[0] for table in tables])
    bottom = max([(1 - _PAGE_NUMBER_BAND) * height] + [table.ys[-1] for table in tables])
    header, footer, misses = [], counter, 0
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
    return _left_column_first(items), header, footer


def _left_column_first(items: Items) -> Items:
    """With no prose to show a page's columns, its items come from the top down, though a table beside may be first."""
    tables = tables_among(items)
    for right, left in pairwise(tables):
        if left.xs[-1] - left.size < right.xs[0] and left.ys[0] < right.ys[-1] and left.view == right.view:
            stop = next(at for at, item in enumerate(items) if item is left) + 1
            edge = left.xs[-1] - left.size
            late = {id(item) for item in items[:stop] if item is right or (isinstance(item, Line) and item.left > edge)}
            items = sorted(items[:stop], key=lambda item: id(item) in late) + items[stop:]
    return items


def _without_page_counter(page: Page, items: Items, neighbours: "_Neighbours") -> tuple[Items, list[Line]]:
    """Takes off a last line that counts the pages. In a printed web page it follows the text, at any height."""
    lowest = max(items, key=lambda item: item.base if isinstance(item, Line) else item.ys[-1], default=None)
    is_kept = isinstance(lowest, Fragment) and (lowest.view != page.view or (lowest.gridded and lowest.n_rows > 1))
    if lowest is None or is_kept or not lowest.runs:
        return items, []
    *lines, last = [lowest] if isinstance(lowest, Line) else group_lines(lowest.runs)
    is_usual = last is lowest and last.base > (1 - _BOTTOM_BAND) * page.view.height and _is_page_number(last.text)
    if is_usual or not neighbours.count_on(last.text):
        return items, []
    rest = _rebuilt(page, lowest, lines) if isinstance(lowest, Fragment) else None
    return [kept for item in items if (kept := rest if item is lowest else item)], [last]


def _with_top_apart(page: Page, item: Fragment | Line, neighbours: "_Neighbours") -> Sequence[Fragment | Line]:
    """An aligned table may have taken in a title in larger type, or a running header that lines up with it."""
    if isinstance(item, Line) or item.gridded or item.weak or item.view != page.view:
        return (item,)
    large = _TITLE_SIZE * item.size
    if item.ys[0] > page.view.margin and all(run.size < large for run in item.runs[: item.n_cols]):
        return (item,)
    first, *lines = group_lines(item.runs)
    is_title = len(first.runs) == 1 and first.size >= large and first.left < item.xs[1] and not is_aside(first.text)
    is_apart = lines and lines[0].base - first.base > _HEADER_GAP * item.size and first.base < page.view.margin
    if not is_title and not (is_apart and not has_figures(first) and neighbours.repeat(first)):
        return (item,)
    titles = [] if is_title else list(takewhile(lambda line: len(line.runs) == 1 and line.left < item.xs[1], lines))
    rest = _rebuilt(page, item, lines[len(titles) :], item.xs[1:-1] if is_title else None)
    return (first, *titles, rest) if rest else (item,)


def _rebuilt(page: Page, old: Fragment, lines: list[Line], dividers: list[float] | None = None) -> Fragment | None:
    new = aligned_fragment(page, Region(lines, old.box), dividers)
    return new and replace(new, weak=old.weak, caption_below=old.caption_below)


class _Neighbours:
    def __init__(self, index: int, count: int, edges: Callable[[int], Edges], view: View) -> None:
        self._own, self._height, self._margin = edges(index), view.height, view.margin
        around = range(max(0, index - REACH), min(count, index + REACH + 1))
        self._by_step = {i - index: edges(i) for i in around if i != index}
        self._before = [page for step, page in self._by_step.items() if step < 0]
        self._all = list(self._by_step.values())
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

    def count_on(self, text: str) -> bool:
        """Whether the pages around have the same line, with its first or last number counted on as they are."""
        key = _unspaced(text)
        numbers = list(_find_numbers(key)) if len(key) < _LONGEST_KEY else []
        for number in numbers[:1] + numbers[1:][-1:]:
            start, end = f"\n{key[: number.start()]}", f"{key[number.end() :]}\n"
            found = sum(f"{start}{int(number[0]) + step}{end}" in page.joined for step, page in self._by_step.items())
            if found >= min(_COUNTING_PAGES, self._needed):
                return not is_numbered_caption(text)
        return False

    def repeat(self, line: Line) -> bool:
        """Whether the line is a page number or stands on the pages around, too."""
        text, place = line.text, line.base / self._height
        in_margin = not self._margin < line.base < self._height - self._margin or (
            not _HEAD_BAND < place <= _MIDDLE and len(line.runs) > 1 and _ends_in_page_number(line)
        )
        if _is_page_number(text):
            return in_margin or place > _MIDDLE
        if not in_margin and sum(bool(is_period(run.text)) for run in line.runs) > 1:
            return False  # column titles that each page of a statement repeats
        repeats = self._repeat_in_margin(line) if in_margin else self._repeat_in_turn(_unspaced(text), place > _MIDDLE)
        return repeats and not is_numbered_caption(text)

    def _repeat_in_margin(self, line: Line) -> bool:
        is_outermost = not _OUTERMOST_BAND <= line.base / self._height <= 1 - _OUTERMOST_BAND
        is_numbered = is_outermost and len(line.runs) == 2 and _ends_in_page_number(line)
        return is_numbered or any(map(self._is_repeated, {line.text, *(run.text for run in line.runs)}))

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
