"""A document's pages as running text: without running headers, and with the ends of paragraphs marked."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from tablesift.core.model import PageText
from tablesift.facts.concordance import Concordance
from tablesift.language.skeleton import skeleton
from tablesift.language.text import join_lines

BREAK = "\u2029"
"""Ends a paragraph, where a line break only wraps one. Both count as space."""

_EDGE_LINES = 3
_FEWEST_REPEATS = 3
_SHARE_OF_PAGES = 0.15
_OVERLAP = 400
"""In characters: how far a sentence is followed onto the next page."""
_FULL_LINE = 0.6
_NARROWEST_PROSE = 40
"""In bytes, which measure the width of Chinese and Latin text alike, near enough."""
_LONGEST_SENTENCE = 300

_NARROW = {chr(code): chr(code - 0xFEE0) for code in (0xFF05, 0xFF0D, 0xFF0E, 0xFF0F, *range(0xFF10, 0xFF1A))}
_NARROW |= {chr(code): chr(code - 0xFEE0) for code in range(0xFF41, 0xFF5B)} | {"ё": "е", "\u00a0": " ", "\u202f": " "}
_WIDE = re.compile(f"[{''.join(_NARROW)}]")
_DIGITS = re.compile(r"[\d\s]+")
_is_page_number = re.compile(r"[-–—第 ]*\d{1,4}(?: ?/ ?\d{1,4})?[-–—页 ]*").fullmatch
_HYPHENATED = re.compile(r"[-\u00ad](?<=[а-яё].)\n(?=[а-яё])")
_SENTENCE_END = re.compile(rf"[。！？{BREAK}]|(?<![ .]\w)[.!?](?=\s+[A-ZА-ЯЁ])|[☐☒☑](?=\s+[A-Z][a-z]+ [a-z])")
_CLAUSE_END = re.compile(rf"[。！？；;，{BREAK}]|[.,]\s")

Need = tuple[str, ...]
"""Texts of which one must be there."""


def meets(bare: str, needs: Sequence[Need]) -> bool:
    return all(any(map(bare.__contains__, need)) for need in needs)


def comparable(text: str) -> str:
    """In small letters and narrow digits, with every character in its place."""
    return _WIDE.sub(lambda wide: _NARROW[wide[0]], text.replace("İ", "I").lower())


class Passage:
    """A page, with the start of the next."""

    def __init__(self, index: int, page: int | None, own: str, following: str) -> None:
        self.index = index
        self.page = page
        self.printed = own + following
        self.text = comparable(self.printed)
        self.own_length = len(own)

    def sentence(self, start: int, end: int, within_lines: bool = False) -> str:
        first = self.start_of_sentence(start)
        if within_lines:
            return self.quote(max(first, self.printed.rfind("\n", first, start)), end)
        return self.quote(first, self.end_of_sentence(end))

    def end_of_sentence(self, at: int) -> int:
        last = _SENTENCE_END.search(self.printed, at, at + _LONGEST_SENTENCE)
        return last.end() if last else at + _LONGEST_SENTENCE

    def start_of_sentence(self, at: int) -> int:
        return _last_end(_SENTENCE_END, self.printed, at)

    def start_of_clause(self, at: int) -> int:
        return _last_end(_CLAUSE_END, self.printed, at)

    def quote(self, start: int, end: int) -> str:
        return join_lines(" ".join(line.split()) for line in self.printed[start:end].splitlines())


class Prose:
    def __init__(self, texts: Sequence[PageText]) -> None:
        self._texts = texts
        self._passages: dict[int, Passage] = {}
        self._flows: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self._texts)

    def furniture(self, at: int) -> list[str]:
        """The running headers and footers that were taken off a page."""
        kept = set(self._lines[at][self._bodies[at]])
        return [line for line in self._lines[at] if line not in kept]

    @cached_property
    def _lines(self) -> list[list[str]]:
        return [list(filter(None, map(str.strip, page.text.splitlines()))) for page in self._texts]

    @cached_property
    def _bodies(self) -> list[slice]:
        """Which of each page's lines are no furniture."""
        pages = self._lines
        if len(pages) < 2:
            return [slice(0, len(lines)) for lines in pages]
        edges = [set(map(_without_digits, lines[:_EDGE_LINES] + lines[-_EDGE_LINES:])) for lines in pages]
        counts = Counter(chain.from_iterable(edges))
        least = min(max(_FEWEST_REPEATS, _SHARE_OF_PAGES * len(pages)), len(pages))
        running = {form for form, count in counts.items() if count >= least and any(map(str.isalpha, form))}
        return [_without_furniture(lines, running) for lines in pages]

    @cached_property
    def _skeletons(self) -> Concordance:
        """Of each passage. They are cut from those of the whole pages, which are already made."""
        pages = []
        for page, lines, body in zip(self._texts, self._lines, self._bodies, strict=True):
            whole = skeleton(page.text)
            above, below = (sum(map(len, map(skeleton, edge))) for edge in (lines[: body.start], lines[body.stop :]))
            pages.append(whole[above : len(whole) - below])
        return Concordance([page + after[:_OVERLAP] for page, after in zip(pages, [*pages[1:], ""], strict=False)])

    def passages_with(self, needs: Sequence[Need]) -> Iterator[Passage]:
        """Those whose skeletons meet them all, the first of which should be the rarest."""
        skeletons = self._skeletons
        return (self.passage(at) for at in skeletons.pages_with(needs[0]) if meets(skeletons.pages[at], needs))

    def passage(self, at: int) -> Passage:
        if at not in self._passages:
            following = self._flowed(at + 1)[:_OVERLAP] if at + 1 < len(self._texts) else ""
            self._passages[at] = Passage(at, self._texts[at].number, self._flowed(at), following)
        return self._passages[at]

    def _flowed(self, at: int) -> str:
        if at not in self._flows:
            lines = self._lines[at][self._bodies[at]]
            self._flows[at] = BREAK.join(lines) if self._texts[at].number is None else _as_paragraphs(lines)
        return self._flows[at]


def _as_paragraphs(lines: list[str]) -> str:
    """A line that stops short of the page's usual width ends its paragraph."""
    widths = [len(line.encode("utf-8", "replace")) for line in lines]
    usual = sorted(widths)[len(widths) * 4 // 5] if lines else 0
    least = _FULL_LINE * usual if usual >= _NARROWEST_PROSE else 0
    ended = [line + (BREAK if width < least else "\n") for line, width in zip(lines, widths, strict=True)]
    return _HYPHENATED.sub("", "".join(ended))


@lru_cache(maxsize=2048)
def _without_digits(line: str) -> str:
    return _DIGITS.sub("", line)


def _without_furniture(lines: list[str], running: set[str]) -> slice:
    """Some programs draw the footer first, so a page number may stand at either end."""
    kept = range(len(lines))
    is_numbered = False
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        for _ in range(_EDGE_LINES):
            if kept and not is_numbered and _is_page_number(lines[kept[end]]):
                is_numbered = True
            elif not kept or _without_digits(lines[kept[end]]) not in running:
                break
            kept = kept[rest]
    return slice(kept.start, kept.stop)


def _last_end(ends: re.Pattern[str], text: str, at: int) -> int:
    start = max(at - _LONGEST_SENTENCE, 0)
    return max((end.end() for end in ends.finditer(text, start, at + 2) if end.end() <= at), default=start)
