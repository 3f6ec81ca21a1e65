"""Which pages and fragments can hold a wanted table, judged from text alone. It may err only by taking too many."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec.structs import replace

from tablesift.core.model import Clues, TitleClue
from tablesift.language.text import join_lines, searchable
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


class PageFilter:
    def __init__(self, clues: Clues) -> None:
        self._page_test = clues.pages
        self._titles = [replace(clue, literals=tuple(map(_key, clue.literals))) for clue in clues.titles]
        self._sections = [clue for clue in clues.titles if clue.covers_section]
        self._groups = [tuple(map(_key, group)) for group in clues.cell_texts]
        wanted = [text for group in (*(clue.literals for clue in clues.titles), *clues.cell_texts) for text in group]
        self._han_only = all("\u4e00" <= letter <= "\u9fff" for text in wanted for letter in text)
        self._by_opening: dict[str, list[str]] = {}
        for literal in (literal for clue in self._titles for literal in clue.literals):
            for stop in range(_SHORTEST_OPENING, len(literal)):
                self._by_opening.setdefault(literal[:stop], []).append(literal)
        self._anchors: set[str] = set()
        self._seen: dict[str, tuple[str, str, bool]] = {}

    def _read(self, text: str) -> tuple[str, str, bool]:
        """A page's searchable text with single spaces, the same with none, and whether a wanted title is on it."""
        if text not in self._seen:
            plain = searchable(text, self._han_only)
            words = plain.split()
            tight = "".join(words)
            titled = any(_has_title(clue, text, plain, tight) for clue in self._titles)
            titled = titled or self._has_title_in_pieces(plain)
            self._seen[text] = f" {' '.join(words)} ", tight, titled
        return self._seen[text]

    def _has_title_in_pieces(self, plain: str) -> bool:
        """The parts of a line may be drawn apart, as the fields of a form are, and then come as lines of their own."""
        lines = plain.replace(" ", "").split("\n") if self._by_opening else []
        likely = {literal for line in self._by_opening.keys() & lines for literal in self._by_opening[line]}
        page = f" {' '.join(lines)} " if likely else ""
        tight = page.replace(" ", "")
        return any(literal not in tight and _is_wrapped(literal, page, page) for literal in likely)

    def wants_all(self, text: str) -> bool:
        """Whether any table on the page may be wanted."""
        return self._page_test is not None and self._page_test(text)

    def wants_section(self, pages: PageCache, index: int) -> bool:
        """Whether some of the page lies under a heading whose every table may be wanted."""
        if not self._sections:
            return False
        headings = pages.headings(index)
        above = {*headings.opening, *(heading for _, path in headings.found for heading in path)}
        return any(clue.accepts(heading) for clue in self._sections for heading in above)

    def is_likely(self, text: str) -> bool:
        if self.wants_all(text):
            return True
        _, tight, titled = self._read(text)
        return titled or any(all(wanted in tight for wanted in group) for group in self._groups)

    def seeds(self, texts: Sequence[str]) -> dict[int, bool]:
        """The pages to read, and for each whether a wanted text may be cut by the break after it."""
        pages = [self._read(text) for text in texts]
        seeds = {i: False for i, (_, _, titled) in enumerate(pages) if titled}
        for group in self._groups:
            # A table that holds all the texts lies on a page of the rarest.
            found = {wanted: dict(_occurrences(wanted, pages)) for wanted in group}
            anchor = min(found, key=lambda wanted: len(found[wanted]))
            self._anchors.add(anchor)
            for i, is_cut in found[anchor].items():
                seeds[i] = seeds.get(i, False) or is_cut
        return seeds

    def holds_text(self, fragment: Fragment) -> bool:
        text = _key("".join([cell.text for cell in fragment.cells])) if self._anchors else ""
        return any(anchor in text for anchor in self._anchors)

    def holds_loose_text(self, items: Sequence[Fragment | Line]) -> bool:
        """Whether a wanted text stands at the page's top or foot, where stitching may take it into a table."""
        ends = [item.text for item in (*items[:_END_LINES], *items[-_END_LINES:]) if isinstance(item, Line)]
        text = _key("".join(ends)) if self._anchors else ""
        return any(anchor in text for anchor in self._anchors)

    def is_title(self, lines: Sequence[str]) -> bool:
        if any(map(is_numbered_caption, lines)):
            return True
        readings = [reading for i in range(len(lines)) for reading in _readings(lines, i)]
        return any(clue.accepts(reading) for clue in self._titles for reading in readings)


def _key(text: str) -> str:
    return "".join(searchable(text).split())


def _has_title(clue: TitleClue, text: str, plain: str, tight: str) -> bool:
    """`plain` is the page's text made searchable, and `tight` is that without spaces."""
    present = [literal for literal in clue.literals if literal in tight]
    if clue.literals and not present:
        return False
    lines = [line.strip() for line in text.split("\n")]
    # A numbered caption may be a paragraph, which only its layout can delimit.
    if _find_caption_word(tight) or any(map(is_numbered_caption, lines)):
        return True
    ends = list(accumulate(map(len, map("".join, map(str.split, plain.split("\n"))))))
    starts = [found.start() for literal in present for found in re.finditer(re.escape(literal), tight)]
    near = {bisect_right(ends, start) for start in starts} if present and all(present) else range(len(lines))
    return any(clue.accepts(reading) for i in near for reading in _readings(lines, i, bool(present)))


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


def _occurrences(wanted: str, pages: list[tuple[str, str, bool]]) -> Iterator[tuple[int, bool]]:
    letters = set(wanted)
    for i, (spaced, tight, _) in enumerate(pages):
        if wanted[:1] not in tight:
            continue
        following = pages[i + 1][0] if i + 1 < len(pages) else ""
        both = spaced + following
        if all(letter in both for letter in letters):
            is_cut = _is_wrapped(wanted, spaced, both)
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
