"""What a table is called, in terms that other publishers' titles can be compared by."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tablesift.core.model import Table
from tablesift.language import kinds
from tablesift.language.characters import is_han, simplified
from tablesift.language.text import fold, join_lines, squeeze
from tablesift.language.words.periods import MONTHS
from tablesift.language.words.search import CHAPTER_NUMBER, TABLE_NUMBER
from tablesift.language.words.synonyms import (
    FILLER,
    GROUP_HEADING,
    GROUP_TITLES,
    NEGATION,
    OPPOSITES,
    PARENT_HEADING,
    PARENT_TITLES,
    QUESTION,
    SYNONYMS,
)
from tablesift.meaning.captions import is_aside, without_continuation
from tablesift.similarity.shape import stems

_LONGEST_LINE = 300
_LINES_OF_A_LEAD_IN = 3
_CLOSENESS_OF_HEADINGS = (1.0, 0.7, 0.35)
"""The nearest first; the last serves all further ones."""
_CLOSENESS_OF_A_LEAD_IN = 0.8

_opening = re.compile(rf"{TABLE_NUMBER}|{CHAPTER_NUMBER}|(?:note|item) \d+[a-c]?|\d+ (?=\D)|[a-z]\. ").match
_DATE = re.compile(rf"\d{{4}} ?年度?|\d+ ?[月日]|\b(?:{MONTHS})\b|\d[\d.,]*%?", re.IGNORECASE)
_FILLER = re.compile(FILLER)
_is_prose = re.compile(r"(?:\S+ ){12}|.{30,}[。,，]|(?:\S+ ){7}.*\.$").match
"""A numbered footnote that was taken for a heading."""
_is_question = re.compile(QUESTION).search
_is_parents = re.compile(PARENT_HEADING).search
_is_groups = re.compile(GROUP_HEADING).search
_GROUPS = [group.split() for group in SYNONYMS]
_SAME_TEXT = {word: group[0] for group in _GROUPS for word in group if is_han(word)}
_SYNONYM = re.compile("|".join(sorted(_SAME_TEXT, key=len, reverse=True)))
SAME_TERM = {
    stems(word)[0]: stems(group[0])[0]
    for group in _GROUPS
    for word in group[1:]
    if len(stems(word)) == len(stems(group[0])) == 1
}


class Name(NamedTuple):
    line: str
    """As printed."""
    closeness: float
    """From 0 to 1: how surely it speaks of this table, and not of a whole chapter."""


def names_of(table: Table) -> list[Name]:
    """Its caption or else the sentence that leads to it, and then its headings, the nearest first."""
    headings = [heading for heading in reversed(table.section) if title_terms(heading) and not _is_prose(heading)]
    known = {squeeze(without_continuation(heading)) for heading in table.section}
    names = []
    if table.caption and title_terms(table.caption) and not _is_question(bare(table.caption)):
        if squeeze(without_continuation(table.caption)) not in known:
            names.append(Name(table.caption, 1.0))
    elif lead_in := _lead_in(table.lines_above, known):
        names.append(Name(lead_in, _CLOSENESS_OF_A_LEAD_IN))
    if not table.caption and table.columns and len(title_terms(corner := " ".join(table.columns[0][:1]))) > 1:
        names.append(Name(corner, _CLOSENESS_OF_A_LEAD_IN))
    last = len(_CLOSENESS_OF_HEADINGS) - 1
    return names + [Name(heading, _CLOSENESS_OF_HEADINGS[min(at, last)]) for at, heading in enumerate(headings)]


def _lead_in(lines_above: Iterable[str], headings: set[str]) -> str:
    lines = [line for line in lines_above if not is_aside(line) and not _is_question(bare(line))]
    lines = [line for line in lines[-_LINES_OF_A_LEAD_IN:] if squeeze(line) not in headings]
    sentences = re.split(r"。|(?<=[^\W\d]{3})\. ", join_lines(lines))
    return next((sentence[-_LONGEST_LINE:] for sentence in reversed(sentences) if title_terms(sentence)), "")


@lru_cache(maxsize=65536)
def bare(line: str) -> str:
    """Folded, without its numbering and any mark of continuation."""
    folded = fold(without_continuation(line[:_LONGEST_LINE]))
    number = _opening(folded) or kinds.numbering(folded)
    return (folded[number.end() :] if number else folded).strip(" .,:;、-–—")


@lru_cache(maxsize=65536)
def gist(line: str) -> str:
    """What a title says, with one word for all synonyms and a space for whatever any title might say."""
    text = _SYNONYM.sub(lambda found: _SAME_TEXT[found[0]], simplified(bare(line)))
    return " ".join(re.sub(r"\W", " ", _FILLER.sub(" ", _DATE.sub(" ", text))).split())


@lru_cache(maxsize=65536)
def title_terms(line: str) -> tuple[str, ...]:
    """In order, each once."""
    found = stems(gist(line).replace(" ", ", ")) if gist(line) else []
    return tuple(dict.fromkeys(SAME_TERM.get(term, term) for term in found if len(term) > 1))


def _units(text: str) -> tuple[str, ...]:
    """Chinese by characters, and other scripts by stems."""
    return tuple(unit for word in text.split() for unit in (word if is_han(word) else title_terms(word)))


_OPPOSITES = [[" ".join(_units(word)) for word in group.split()] for group in OPPOSITES]
_NEGATIONS = [" ".join(_units(word) or [word]) for word in NEGATION.split()]


@lru_cache(maxsize=65536)
def contradicts(line: str, other: str) -> bool:
    """Whether one title is the other with an opposite word or a negation, as 应付票据 and 应收票据分类 are."""
    own, theirs = (f" {' '.join(_units(gist(one)))} " for one in (line, other))
    if own in theirs or theirs in own:
        short, long = sorted((own, theirs), key=len)
        return any(f" {word}{short}" in long for word in _NEGATIONS) and long.count(short) == 1
    for one, another in ((own, theirs), (theirs, own)):
        for words in _OPPOSITES:
            for word in (word for word in words if f" {word} " in one and f" {word} " not in another):
                if any(one.replace(f" {word} ", f" {opposite} ") in another for opposite in words):
                    return True
        if any(one.replace(f" {word} ", " ") == another for word in _NEGATIONS):
            return True
    return False


def is_parents(table: Table) -> bool:
    """Whether it gives the figures of the parent company alone, beside those of a group."""
    if any(map(_names_the_parent, (*table.section, table.caption or ""))):
        return True
    titles = {_plain_title(path[0]) for path in table.columns if len(path) > 1}
    return not titles.isdisjoint(PARENT_TITLES.split()) and titles.isdisjoint(GROUP_TITLES.split())


@lru_cache(maxsize=16384)
def _plain_title(title: str) -> str:
    return simplified(bare(title)).removeprefix("the ")


@lru_cache(maxsize=65536)
def _names_the_parent(line: str) -> bool:
    text = simplified(bare(line))
    return bool(_is_parents(text)) and not _is_groups(text)
