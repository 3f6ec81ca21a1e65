"""Which pages can hold a report's statements, judged from their text alone."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple, get_args

from tablesift.core.model import PageClue, PageText
from tablesift.core.rules import StatementKind
from tablesift.language.skeleton import line_ends, skeleton
from tablesift.language.sought import Sought
from tablesift.language.text import squeeze
from tablesift.language.words.statements import GROUP_TITLE, NO_TITLE, NOT_PRIMARY_TITLE
from tablesift.standards.catalogue import KEY_FIGURES, MAIN_STATEMENTS, read_data, standards
from tablesift.standards.wordings import languages_of, plain

# In cues.
_FEWEST_CUES = 3
_CUES_OF_A_SURE_TITLE = 4
_CUES_WITHOUT_A_TITLE = 6
_FEWEST_DIGITS = 16
_LEAST_SHARE_OF_DIGITS = 0.07
_SHARE_UNDER_A_TITLE = 0.03
# In characters.
_TOP = 250
_LONGEST_TITLE = 110
# In pages.
_NEXT_PIECE = 2
NEAR = 6
_SPREAD_OF_A_SET = 10
_FAR = 20
PAGES_OF_THE_OPENING = 30
"""The key figures begin on one of them."""

is_groups_title = re.compile(GROUP_TITLE).search
is_other_title = re.compile(NOT_PRIMARY_TITLE).search
_is_no_title = re.compile(NO_TITLE).search
_has_amount = re.compile(r"\d,\d{3}").search

Cues = Mapping[StatementKind, int]
_NO_CUES: Cues = {}


@cache
def phrases(language: str, topic: str, kind: StatementKind) -> tuple[str, ...]:
    """A statement's `titles` or `cues`, squeezed."""
    return tuple(map(squeeze, read_data(language)[topic][kind]))


@cache
def _skeletons(language: str, topic: str, kind: StatementKind) -> frozenset[str]:
    return frozenset(map(skeleton, phrases(language, topic, kind)))


@cache
def _sought(language: str, topic: str) -> Sought:
    return Sought(text for kind in get_args(StatementKind) for text in _skeletons(language, topic, kind))


def may_be_title(folded: str) -> bool:
    """Whether a line that names a statement is no sentence."""
    return len(folded) <= _LONGEST_TITLE and not _is_no_title(folded)


@lru_cache(maxsize=2048)
def cues_on(page: str) -> Cues:
    """How many of each statement's usual words it has, if several, and many digits; fewer will do under its title."""
    encoded = page.encode(errors="replace")
    digits = len(encoded) - len(encoded.translate(None, b"0123456789"))
    spaces = len(encoded) - len(encoded.translate(None, b" \n."))
    share = digits / max(len(page) - spaces, 1)
    if digits < _FEWEST_DIGITS or share < _SHARE_UNDER_A_TITLE:
        return _NO_CUES
    text = skeleton(page)
    languages = languages_of(text)
    kinds = list(get_args(StatementKind))
    if share < _LEAST_SHARE_OF_DIGITS:
        titles = {title for language in languages for title in _sought(language, "titles").found_in(text[:_TOP])}
        kinds = [kind for kind in kinds if any(titles & _skeletons(one, "titles", kind) for one in languages)]
    counts: dict[StatementKind, int] = {}
    for language in languages if kinds else ():
        found = _sought(language, "cues").found_in(text)
        for kind in kinds if len(found) >= _FEWEST_CUES else ():
            if (count := len(found & _skeletons(language, "cues", kind))) >= _FEWEST_CUES:
                counts[kind] = max(count, counts.get(kind, 0))
    return counts or _NO_CUES


@lru_cache(maxsize=256)
def _titles_on(page: str) -> dict[StatementKind, bool]:
    """The statements whose title a line of it may be, or some lines together, and whether it says "consolidated"."""
    text = skeleton(page)
    found: dict[StatementKind, bool] = {}
    for language in languages_of(text):
        present = _sought(language, "titles").found_in(text)
        for kind in MAIN_STATEMENTS:
            titles = present & _skeletons(language, "titles", kind)
            for line in (line for title in titles for line in _lines(page, title)):
                if may_be_title(line) and not is_other_title(line) and not _has_amount(line):
                    found[kind] = found.get(kind) or bool(is_groups_title(line))
    return found


def _lines(page: str, title: str) -> Iterator[str]:
    """Folded, the line or lines of each place where the title stands."""
    lines, ends = page.split("\n"), line_ends(page)
    for place in re.finditer(re.escape(title), skeleton(page)):
        yield plain(" ".join(lines[bisect_right(ends, place.start()) : bisect_right(ends, place.end() - 1) + 1]))


class _Sign(NamedTuple):
    """What a page shows of one statement."""

    page: int
    kind: StatementKind
    cues: int
    has_title: bool
    """On it or on the page before."""
    is_groups: bool

    @property
    def is_sure(self) -> bool:
        return self.cues >= (_CUES_OF_A_SURE_TITLE if self.has_title else _CUES_WITHOUT_A_TITLE)


class StatementPages(NamedTuple):
    """By number."""

    main: frozenset[int]
    """Where the report's own set may be."""
    wider: frozenset[int]
    """With those where the parent's statements may be, which the notes often give one by one."""


@lru_cache(maxsize=2)
def statement_pages(texts: tuple[PageText, ...]) -> StatementPages:
    """Every page with a statement's cues; fewer where the text shows a whole set under its titles.

    No untitled table elsewhere can win against such a set. A page then counts only if it has a title or very many
    cues, completes another set, or adjoins such a page; and for the main set only near other statements, or under the
    group's title.
    """
    signs = list(_signs(texts))
    titled = [sign for sign in signs if sign.has_title and sign.is_sure]
    sets = [near for first in titled if _has_all(near := _within(titled, first.page, first.page + _SPREAD_OF_A_SET))]
    if not sets:
        return StatementPages(cued := frozenset(sign.page for sign in signs), cued)
    fair = [sign for sign in signs if sign.has_title or sign.cues >= _CUES_OF_A_SURE_TITLE]
    untitled = [sign for sign in fair if _completes_set(sign, fair, titled)]
    kept = {(sign.page, sign.kind) for sign in (*untitled, *(one for one in signs if one.has_title or one.is_sure))}
    for sign in (*signs, *reversed(signs)):
        if any((page, sign.kind) in kept for page in range(sign.page - _NEXT_PIECE, sign.page + _NEXT_PIECE + 1)):
            kept.add((sign.page, sign.kind))
    sure = [sign for sign in signs if sign.is_sure]
    cores = {sign.page for near in (*sets, untitled) for sign in near}
    cores.update(sign.page for sign in sure if sign.is_groups or _has_fellow(sign, sure))
    wider = frozenset(page for page, _ in kept)
    main = {page for page in wider if not cores.isdisjoint(range(page - NEAR, page + NEAR + 1))}
    # A statement's pieces count together or not at all.
    for page in (*sorted(wider), *sorted(wider, reverse=True)):
        if not main.isdisjoint(range(page - _NEXT_PIECE, page + _NEXT_PIECE + 1)):
            main.add(page)
    return StatementPages(frozenset(main), wider)


def _signs(texts: Sequence[PageText]) -> Iterator[_Sign]:
    for before, page in pairwise([PageText(None, ""), *texts]):
        for kind, cues in cues_on(page.text).items():
            if page.number and kind != KEY_FIGURES:
                titles = _titles_on(page.text) if kind in _titles_on(page.text) else _titles_on(before.text)
                yield _Sign(page.number, kind, cues, kind in titles, titles.get(kind, False))


def _within(signs: list[_Sign], first: int, last: int) -> list[_Sign]:
    page = attrgetter("page")
    return signs[bisect_left(signs, first, key=page) : bisect_right(signs, last, key=page)]


def _has_all(signs: list[_Sign]) -> bool:
    return len({sign.kind for sign in signs}) == len(MAIN_STATEMENTS)


def _has_fellow(sign: _Sign, sure: list[_Sign]) -> bool:
    return any(other.kind != sign.kind for other in _within(sure, sign.page - NEAR, sign.page + NEAR))


def _completes_set(sign: _Sign, fair: list[_Sign], titled: list[_Sign]) -> bool:
    """Whether the other two statements may stand near it, and its own stands under a title only far away."""
    rivals = _within(titled, sign.page - _FAR, sign.page + _FAR)
    near = [other for other in _within(fair, sign.page - NEAR, sign.page + NEAR) if other.page != sign.page]
    return _has_all([sign, *near]) and not any(other.kind == sign.kind for other in rivals)


def key_figure_pages(texts: Sequence[PageText]) -> set[int]:
    last = PAGES_OF_THE_OPENING + _NEXT_PIECE
    return {page.number for page in texts if page.number and page.number <= last and KEY_FIGURES in cues_on(page.text)}


def clue_for(kind: StatementKind, entity: str, standard: tuple[str, ...]) -> PageClue:
    """A set is chosen from all three statements, even if one is wanted."""
    if kind == KEY_FIGURES:
        return PageClue(key_figure_pages, _is_likely_key_figures)
    if entity != "parent":
        return PageClue(_main_pages, _is_likely_statement)
    return PageClue(_for_parents(standard), _is_likely_statement)


@cache
def _for_parents(wanted: tuple[str, ...]) -> Callable[[Sequence[PageText]], frozenset[int]]:
    """One function for equal rules, so that their clues are equal."""
    return partial(_parents_pages, wanted)


def _main_pages(texts: Sequence[PageText]) -> frozenset[int]:
    return statement_pages(tuple(texts)).main


def _parents_pages(wanted: tuple[str, ...], texts: Sequence[PageText]) -> frozenset[int]:
    """No more are needed where the main set plainly follows none of the wanted standards."""
    main, wider = statement_pages(tuple(texts))
    if wanted and main != wider:
        shown = "".join([skeleton(page.text) for page in texts if page.number in main])
        marked = (name for name, one in standards().items() if any(skeleton(mark) in shown for mark in one.marks))
        if (names := set(marked)) and names.isdisjoint(wanted):
            return main
    return wider


def _is_likely_statement(page: str) -> bool:
    cues = cues_on(page)
    return any(cues.get(kind, 0) > _CUES_OF_A_SURE_TITLE and kind in _titles_on(page) for kind in MAIN_STATEMENTS)


def _is_likely_key_figures(page: str) -> bool:
    return cues_on(page).get(KEY_FIGURES, 0) > _FEWEST_CUES
