"""Which pages and fragments can hold a wanted table, judged from text alone. It may err only by taking too many."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.model import Clues, PageText, TitleClue
from tablesift.language.sought import sought
from tablesift.language.text import join_lines, search_key, searchable
from tablesift.language.words.captions import TABLE_WORD
from tablesift.meaning.captions import is_numbered_caption
from tablesift.readers.paged.assemble.page_cache import PageCache
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line

# In lines.
_END_LINES = 28
_WRAPPED_LINES = 3
_MOST_WORDS = 16
# In characters.
_LONGEST_LINE = 100
_SHORTEST_OPENING = 2
_MOST_CELL_GAPS = 3
"""In spaces: a Latin line with more is a phrase, not several texts that came as one."""
_find_caption_word = re.compile(rf"(?=[a-zа-я])(?:{TABLE_WORD})[a-zа-я.]?\d", re.IGNORECASE).search
"""In unspaced text, where a caption beside other text opens no line."""


class _Read(NamedTuple):
    plain: str
    """A page's searchable text."""
    tight: str
    """The same without spaces."""
    titles: list[TitleClue]
    """Those that some line of it may meet."""


class Seed(NamedTuple):
    """A page on which some tables may be wanted."""

    titles: Sequence[TitleClue] = ()
    is_cut: bool = False
    """Whether a wanted text may be cut by the break after it."""
    has_text: bool = False

    def within_sections(self, pages: PageCache, index: int) -> "Seed | None":
        """Without the titles that head no wanted table in any section of this page or the next."""
        if not any(clue.allows for clue in self.titles):
            return self
        sections = [path for at in range(index, min(index + 2, pages.count)) for path in _sections_on(pages, at)]
        titles = [clue for clue in self.titles if not clue.allows or any(map(clue.allows, sections))]
        return self._replace(titles=titles) if titles or self.has_text else None

    def is_title(self, lines: Sequence[str]) -> bool:
        """Whether a table under these laid-out lines may be wanted."""
        if not self.titles or any(map(is_numbered_caption, lines)):
            return bool(self.titles)
        tight = search_key("".join(lines))
        clues = [clue for clue in self.titles if not clue.literals or any(text in tight for text in clue.literals)]
        readings = [reading for i in range(len(lines) if clues else 0) for reading in _readings(lines, i)]
        return any(clue.accepts(reading) for clue in clues for reading in readings)


class PageFilter:
    def __init__(self, clues: Clues) -> None:
        self._page_clues = clues.pages
        self._titles = [replace(clue, literals=tuple(map(search_key, clue.literals))) for clue in clues.titles]
        self._sections = [clue for clue in clues.titles if clue.covers_section]
        self._groups = [tuple(map(search_key, group)) for group in clues.cell_texts]
        wanted = [text for group in (*(clue.literals for clue in clues.titles), *clues.cell_texts) for text in group]
        self._han_only = all("\u4e00" <= letter <= "\u9fff" for text in wanted for letter in text)
        literals = frozenset(literal for clue in self._titles for literal in clue.literals)
        self._literals = sought(literals)
        self._by_opening: dict[str, list[str]] = {}
        for literal in literals:
            for stop in range(_SHORTEST_OPENING, len(literal)):
                self._by_opening.setdefault(literal[:stop], []).append(literal)
        self._anchors: set[str] = set()
        self._seen: dict[str, _Read] = {}

    def _read(self, text: str) -> _Read:
        if text not in self._seen:
            plain = searchable(text, self._han_only) if self._titles or self._groups else ""
            tight = "".join(plain.split())
            self._seen[text] = _Read(plain, tight, self._titles_on(text, plain, tight) if self._titles else [])
        return self._seen[text]

    def _titles_on(self, text: str, plain: str, tight: str) -> list[TitleClue]:
        present = self._literals.found_in(tight)
        in_pieces = self._literals_in_pieces(plain)
        clues = [clue for clue in self._titles if not clue.literals or not present.isdisjoint(clue.literals)]
        if clues:
            page = _Lines(text, plain, tight)
            clues = [clue for clue in clues if page.has_title(clue, present)]
        return [clue for clue in self._titles if clue in clues or not in_pieces.isdisjoint(clue.literals)]

    def _literals_in_pieces(self, plain: str) -> set[str]:
        """The parts of a line may be drawn apart, as the fields of a form are, and then come as lines of their own."""
        lines = plain.replace(" ", "").split("\n") if self._by_opening else []
        likely = {literal for line in self._by_opening.keys() & lines for literal in self._by_opening[line]}
        page = f" {' '.join(lines)} " if likely else ""
        tight = page.replace(" ", "")
        return {literal for literal in likely if literal not in tight and _is_wrapped(literal, page, page)}

    def is_likely(self, text: str) -> bool:
        """A guess, from a page's own text, at whether it will be read."""
        if any(clue.is_likely(text) for clue in self._page_clues):
            return True
        page = self._read(text)
        return bool(page.titles) or any(all(wanted in page.tight for wanted in group) for group in self._groups)

    def whole_pages(self, pages: PageCache, indexes: Sequence[int]) -> set[int]:
        """Those on which any table may be wanted."""
        texts = [PageText(index + 1, pages.summary(index).text) for index in indexes]
        found = {number - 1 for clue in self._page_clues for number in clue.choose(texts)}
        for index in indexes if self._sections else ():
            if any(_covers(clue, section) for section in _sections_on(pages, index) for clue in self._sections):
                found.add(index)
        return found

    def seeds(self, texts: Sequence[str]) -> dict[int, Seed]:
        """The pages that may have a wanted title or text, by their place among the texts."""
        pages = [self._read(text) for text in texts]
        seeds = {i: Seed(page.titles) for i, page in enumerate(pages) if page.titles}
        for group in self._groups:
            # A table that holds all the texts lies on a page of the rarest.
            found = {wanted: dict(_occurrences(wanted, pages)) for wanted in group}
            anchor = min(found, key=lambda wanted: len(found[wanted]))
            self._anchors.add(anchor)
            for i, is_cut in found[anchor].items():
                seeds[i] = Seed(pages[i].titles, is_cut or (i in seeds and seeds[i].is_cut), has_text=True)
        return seeds

    def holds_text(self, fragment: Fragment) -> bool:
        text = search_key("".join([cell.text for cell in fragment.cells])) if self._anchors else ""
        return any(anchor in text for anchor in self._anchors)

    def holds_loose_text(self, items: Sequence[Fragment | Line]) -> bool:
        """Whether a wanted text stands at the page's top or foot, where stitching may take it into a table."""
        ends = [item.text for item in (*items[:_END_LINES], *items[-_END_LINES:]) if isinstance(item, Line)]
        text = search_key("".join(ends)) if self._anchors else ""
        return any(anchor in text for anchor in self._anchors)


def _sections_on(pages: PageCache, index: int) -> list[tuple[str, ...]]:
    headings = pages.headings(index)
    return [headings.opening, *(path for _, path in headings.found)]


def _covers(clue: TitleClue, section: tuple[str, ...]) -> bool:
    return any(map(clue.accepts, section)) and (not clue.allows or clue.allows(section))


class _Lines:
    """Of a page's text. `plain` is that text made searchable, and `tight` is that without spaces."""

    def __init__(self, text: str, plain: str, tight: str) -> None:
        self._lines = [line.strip() for line in text.split("\n")]
        self._ends = list(accumulate(map(len, map("".join, map(str.split, plain.split("\n"))))))
        self._tight = tight

    @cached_property
    def _has_numbered_caption(self) -> bool:
        """It may be a paragraph, which only its layout can delimit."""
        return bool(_find_caption_word(self._tight)) or any(map(is_numbered_caption, self._lines))

    def has_title(self, clue: TitleClue, on_page: set[str]) -> bool:
        """`on_page` are the literals that the page holds."""
        present = on_page.intersection(clue.literals)
        starts = [found.start() for literal in present for found in re.finditer(re.escape(literal), self._tight)]
        is_placed = bool(present) and all(present)
        near = {bisect_right(self._ends, start) for start in starts} if is_placed else range(len(self._lines))
        readings = {reading for i in near for reading in _readings(self._lines, i, bool(present))}
        return self._has_numbered_caption or any(map(clue.accepts, readings))


def _readings(lines: Sequence[str], i: int, backwards: bool = False) -> Iterator[str]:
    """What a line of text may be once laid out: itself, a part of it, or joined with the lines after it.

    A title may wrap, and some files break a line after each word. `backwards` joins the lines before it too.
    """
    for start in range(i, -1, -1) if backwards else (i,):
        if not _may_be_one(lines[start : i + 1]):
            break
        stop = i + 1
        while stop <= len(lines) and _may_be_one(lines[start:stop]):
            yield join_lines(lines[start:stop])
            stop += 1
    if " " in lines[i] and (lines[i].count(" ") <= _MOST_CELL_GAPS or not lines[i].isascii()):
        yield from lines[i].split(" ")
    if "。" in lines[i][:-1]:
        yield lines[i].rpartition("。")[2]


def _may_be_one(lines: Sequence[str]) -> bool:
    if len(lines) <= _WRAPPED_LINES:
        return True
    text = "".join(lines)
    return len(lines) <= _MOST_WORDS and len(text) <= _LONGEST_LINE and text.count(" ") < len(lines)


def _occurrences(wanted: str, pages: list[_Read]) -> Iterator[tuple[int, bool]]:
    letters = set(wanted)
    for i, (plain, tight, _) in enumerate(pages):
        following = pages[i + 1].plain if i + 1 < len(pages) else ""
        if wanted[:1] in tight and all(letter in plain or letter in following for letter in letters):
            spaced = f" {' '.join(plain.split())} "
            is_cut = _is_wrapped(wanted, spaced, f"{spaced} {' '.join(following.split())} ")
            if is_cut or wanted in tight:
                yield i, is_cut


def _is_wrapped(wanted: str, page: str, both: str) -> bool:
    """Whether the text can be pieced from the end of a word on the page, whole words, and the start of a word."""
    ends = {stop for stop in range(1, len(wanted)) if f"{wanted[:stop]} " in page}
    for start in range(1, len(wanted)):
        if start in ends:
            if f" {wanted[start:]}" in both:
                return True
            ends.update(stop for stop in range(start + 1, len(wanted)) if f" {wanted[start:stop]} " in both)
    return False
