"""Which pages and fragments can hold a wanted table, judged from text alone. It may err only by taking too many."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tablesift.core.model import Clues, TitleClue
from tablesift.language.text import join_lines, plain_forms, squeeze
from tablesift.language.words.captions import TABLE_WORD
from tablesift.meaning.captions import is_numbered_caption
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line

_END_LINES = 28
_MOST_CELL_GAPS = 3
"""In spaces: a Latin line with more is a phrase, not several texts that came as one."""
_find_caption_word = re.compile(rf"(?=[a-zа-я])(?:{TABLE_WORD})[a-zа-я.]?\d", re.IGNORECASE).search
"""In unspaced text, where a caption beside other text opens no line."""


class PageFilter:
    def __init__(self, clues: Clues) -> None:
        self._clues = clues
        literals = [text for clue in clues.titles for text in clue.literals]
        literals += [text for group in clues.cell_texts for text in group]
        # Chinese characters have no case and no other width, which spares folding every page.
        self._is_chinese = all("\u4e00" <= letter <= "\u9fff" for text in literals for letter in text)
        self._anchors: set[str] = set()
        self._seen: dict[str, tuple[str, str, bool]] = {}

    def _read(self, text: str) -> tuple[str, str, bool]:
        """A page's text folded with single spaces, the same with none, and whether a wanted title is on it."""
        if text not in self._seen:
            words = (text if self._is_chinese else plain_forms(text)).split()
            tight = "".join(words)
            titled = any(self._has_title(clue, text, tight) for clue in self._clues.titles)
            self._seen[text] = f" {' '.join(words)} ", tight, titled
        return self._seen[text]

    def _has_title(self, clue: TitleClue, text: str, tight: str) -> bool:
        present = [literal for literal in clue.literals if literal in tight]
        if clue.literals and not present:
            return False
        lines = [line.strip() for line in text.split("\n")]
        # A numbered caption may be a paragraph, which only its layout can delimit.
        if _find_caption_word(tight) or any(map(is_numbered_caption, lines)):
            return True
        keys = ["".join(line.split()) if self._is_chinese else squeeze(line) for line in lines]
        for i, (before, key) in enumerate(pairwise(["", *keys])):
            # A title may wrap inside its literal.
            is_near = not present or any(literal in before[-len(literal) + 1 :] + key for literal in present)
            if is_near and any(map(clue.accepts, _readings(lines, i))):
                return True
        return False

    def is_likely(self, text: str) -> bool:
        _, tight, titled = self._read(text)
        return titled or any(all(wanted in tight for wanted in group) for group in self._clues.cell_texts)

    def seeds(self, texts: Sequence[str]) -> dict[int, bool]:
        """The pages to read, and for each whether a wanted text may be cut by the break after it."""
        pages = [self._read(text) for text in texts]
        seeds = {i: False for i, (_, _, titled) in enumerate(pages) if titled}
        for group in self._clues.cell_texts:
            # A table that holds all the texts lies on a page of the rarest.
            found = {wanted: dict(_occurrences(wanted, pages)) for wanted in group}
            anchor = min(found, key=lambda wanted: len(found[wanted]))
            self._anchors.add(anchor)
            for i, is_cut in found[anchor].items():
                seeds[i] = seeds.get(i, False) or is_cut
        return seeds

    def holds_text(self, fragment: Fragment) -> bool:
        text = squeeze("".join([cell.text for cell in fragment.cells])) if self._anchors else ""
        return any(anchor in text for anchor in self._anchors)

    def holds_loose_text(self, items: Sequence[Fragment | Line]) -> bool:
        """Whether a wanted text stands at the page's top or foot, where stitching may take it into a table."""
        ends = [item.text for item in (*items[:_END_LINES], *items[-_END_LINES:]) if isinstance(item, Line)]
        return any(anchor in squeeze("".join(ends)) for anchor in self._anchors)

    def is_title(self, lines: Sequence[str]) -> bool:
        if any(map(is_numbered_caption, lines)):
            return True
        readings = [reading for i in range(len(lines)) for reading in _readings(lines, i)]
        return any(clue.accepts(reading) for clue in self._clues.titles for reading in readings)


def _readings(lines: Sequence[str], i: int) -> Iterator[str]:
    """What a line of text may be once laid out: itself, part of a wrapped title, or two lines that came as one."""
    yield lines[i]
    for start, stop in ((i - 1, i + 1), (i, i + 2), (i - 1, i + 2), (i, i + 3), (i - 2, i + 1)):
        if start >= 0 and stop <= len(lines):
            yield join_lines(lines[start:stop])
    if " " in lines[i] and (lines[i].count(" ") <= _MOST_CELL_GAPS or not lines[i].isascii()):
        yield from lines[i].split(" ")
    if "。" in lines[i][:-1]:
        yield lines[i].rpartition("。")[2]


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
