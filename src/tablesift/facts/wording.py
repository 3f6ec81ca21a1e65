"""A fact's wording: plain words, with {} for the value, … for any words, (a|b) for a choice and [a] for an option."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain

from tablesift.core.model import PageText
from tablesift.facts.answers import read_quantity
from tablesift.facts.prose import BREAK, Need, comparable, meets
from tablesift.language.skeleton import skeleton
from tablesift.language.sought import Sought
from tablesift.language.text import CJK
from tablesift.meaning.numbers import POINT, SPACED_COMMA

MOST_GAPS = 3
LONGEST_WORDING = 500
_LETTER = "a-zа-яà-ÿ"
_GAP = rf"((?:(?!\.\s)[^。;；{BREAK}]){{0,REACH}}?)"
_GAP_REACH, _GAP_REACH_IN_CHINESE = 160, 60
_GAP_MARK = r"(?:…+|\.{3,}|。{3,}|\*)"
_LONGER_ENDING = 3
"""In letters: how much longer another form of a Russian word may be."""
_SLOT = re.compile(r"[{｛]([^{}｛｝]*)[}｝]")
_TOKEN = re.compile(
    rf"(?P<gap>{_GAP_MARK})|(?P<syntax>[][()|])|(?P<number>\d+(?:[.,]\d+| \d{{3}}(?!\d))*)|(?P<word>[{_LETTER}]+)"
    r"|(?P<letter>[^\W\d_])|(?P<mark>\S)"
)
_PLAIN_BRACKETS = re.compile(r"\(([^()|]*)\)")
_SYNTAX = {"(": "(?:", "[": "(?:", "]": ")?", ")": ")", "|": "|"}
_ANY_MARK = r"(?:[^\w\s]\s*)?"
_ANY_FIGURE = rf"(?:[^\s\d]{{1,4}}\s*)?\d(?:[\d,. ]|\n\d){{0,24}}(?![\d])[^\d,，;；。{BREAK}]{{0,24}}?"
_FIGURES = re.compile(r"\d+(?:[,.]\d+)+")
_has_chinese = re.compile(f"[{CJK}]").search
_ends_in_gap = re.compile(rf"{_GAP_MARK}\s*$").search
_opens_with_gap = re.compile(rf"\s*{_GAP_MARK}").match


class Words:
    """One side of the value. It is matched against `comparable` text, whatever its spaces and line breaks."""

    def __init__(self, text: str) -> None:
        self._reach = _GAP_REACH_IN_CHINESE if _has_chinese(text) else _GAP_REACH
        self._tokens = list(_tokens(_PLAIN_BRACKETS.sub(r"（\1）", comparable(text).replace("｜", "|"))))
        self.gaps = sum(kind == "gap" for kind, _ in self._tokens)
        self.needs = _needs(iter(self._tokens))
        """The unspaced texts that are in all that it matches."""

    def __bool__(self) -> bool:
        return any(kind != "mark" for kind, _ in self._tokens)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Its groups are the gaps. Raises `re.error` if the brackets do not pair."""
        return re.compile("".join(self._piece(kind, token) for kind, token in self._tokens))

    @property
    def are_brackets_paired(self) -> bool:
        brackets = "".join(token for kind, token in self._tokens if kind == "syntax")
        while (fewer := re.sub(r"\(\|*\)|\[\|*\]", "", brackets)) != brackets:
            brackets = fewer
        return not brackets

    def _piece(self, kind: str, token: str) -> str:
        if kind == "word":
            stem = _stem(token)
            longest = len(token) - len(stem) + _LONGER_ENDING
            ending = f"[а-я]{{0,{longest}}}" if token >= "а" and len(token) > _LONGER_ENDING else ""
            return rf"(?<![{_LETTER}]){stem}{ending}(?![{_LETTER}])(?:[,-](?!\d))?\s*+"
        if kind == "number":
            return rf"(?<![\d.]){token}(?![.,]?\d)\s*+"
        fixed = {"gap": _GAP.replace("REACH", str(self._reach)), "figure": _ANY_FIGURE, "mark": _ANY_MARK}
        return _SYNTAX[token] if kind == "syntax" else fixed.get(kind) or rf"{re.escape(token)}\s*+"


class Wording:
    def __init__(self, text: str) -> None:
        before, *rest = _SLOT.split(text[:LONGEST_WORDING])
        self.sample, after = (rest[0], rest[1]) if rest else ("", "")
        self.is_far_after = bool(_ends_in_gap(before))
        """Whether other words may stand between the head and the value; likewise between the value and the tail."""
        self.is_far_before = bool(_opens_with_gap(after))
        self.head = Words(re.sub(rf"^\s*{_GAP_MARK}|{_GAP_MARK}\s*$", "", before))
        self.tail = Words(re.sub(rf"^\s*{_GAP_MARK}|{_GAP_MARK}\s*$", "", after))
        flaws = {
            f"is longer than {LONGEST_WORDING} characters": len(text) > LONGEST_WORDING,
            "has more than one {}; give each value a fact of its own": len(rest) > 2,
            "has no words": not (self.head or self.tail),
            f"has more than {MOST_GAPS} gaps": self.head.gaps + self.tail.gaps > MOST_GAPS,
            "has a bracket without its pair, or a | outside brackets": not (
                self.head.are_brackets_paired and self.tail.are_brackets_paired
            ),
        }
        self.flaw = next((f"“{text[:80]}” {flaw}" for flaw, holds in flaws.items() if holds), None)

    @property
    def may_be_label(self) -> bool:
        """Whether it can be the label of a row, with the value in the next cell."""
        return not (self.flaw or self.tail or self.is_far_after)

    @cached_property
    def needs(self) -> list[Need]:
        """As skeletons, the rarest first; the empty text if it has none."""
        needs = {tuple(map(skeleton, need)) for need in (*self.head.needs, *self.tail.needs)}
        return sorted(needs, key=_commonness) or [("",)]

    def may_be_in(self, bare: str) -> bool:
        """`bare` is a skeleton."""
        return meets(bare, self.needs)


wording = lru_cache(maxsize=4096)(Wording)


@lru_cache(maxsize=256)
def page_test(texts: tuple[str, ...]) -> "_PageTest":
    return _PageTest(texts)


class _PageTest:
    """Whether a page's text has a label with one of the wordings, so that its tables are worth reading."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._by_rarest: dict[str, list[Wording]] = {}
        for one in map(wording, texts):
            for text in one.needs[0] if one.may_be_label else ():
                self._by_rarest.setdefault(text, []).append(one)
        self._rarest = Sought(self._by_rarest)
        self._seen = lru_cache(maxsize=2048)(self._test)

    def __call__(self, page: str) -> bool:
        return self._seen(page)

    def pages(self, texts: Iterable[PageText]) -> set[int]:
        return {page.number for page in texts if page.number and self(page.text)}

    def _test(self, page: str) -> bool:
        bare = skeleton(page)
        likely = [one for text in self._rarest.found_in(bare) for one in self._by_rarest[text] if one.may_be_in(bare)]
        if not likely:
            return False
        text = comparable(page)
        words = _FIGURES.sub("", text) if any(one.head.gaps for one in likely) else text
        return any(one.head.regex.search(words if one.head.gaps else text) for one in likely)


def _needs(tokens: Iterator[tuple[str, str]]) -> list[Need]:
    """Of the tokens up to the bracket that closes them. A choice needs what one of its branches needs."""
    branches: list[list[Need]] = [[]]
    run = ""
    for kind, token in chain(tokens, [("syntax", ")")]):
        if kind == "letter":
            run += token
            continue
        branches[-1] += [(text,) for text in (run, _stem(token) if kind == "word" else "") if text]
        run = ""
        if token in (")", "]"):
            break
        if token == "|":
            branches.append([])
        elif token in ("(", "["):
            inner = _needs(tokens)
            branches[-1] += inner if token == "(" else []
    if len(branches) == 1:
        return branches[0]
    return [tuple(text for branch in branches for text in min(branch, key=_commonness))] if all(branches) else []


def _commonness(need: Need) -> tuple[int, int, Need]:
    return -min(map(len, need)), len(need), need


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """A figure in a wording, with its unit, stands for any figure; the 5 of 前5名 only for itself."""
    at = 0
    while token := _TOKEN.search(text, at):
        kind, at = token.lastgroup or "", token.end()
        if kind == "number":
            quantity = read_quantity(text, token.start(), POINT) or read_quantity(text, token.start(), SPACED_COMMA)
            unit = quantity and quantity.unit
            if len(token[0]) > 2 or (unit and unit.kind != "count"):
                kind, at = "figure", max(at, quantity.end if quantity else 0)
        yield kind, token[0]


@lru_cache(maxsize=1024)
def _stem(word: str) -> str:
    """A Russian word matches in any of its forms."""
    if word < "а":
        return word
    from Stemmer import Stemmer

    stem = str(Stemmer("russian", 0).stemWord(word))
    return stem if len(word) > _LONGER_ENDING and len(stem) > 2 else word
