"""Which pages can hold a statement, judged from their text alone."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import get_args

from tablesift.core.rules import StatementKind
from tablesift.language.characters import simplified
from tablesift.language.text import squeeze
from tablesift.standards.catalogue import read_data
from tablesift.standards.wordings import languages_of

_FEWEST_CUES = 3
_FEWEST_DIGITS = 16
_LEAST_SHARE_OF_DIGITS = 0.07
_SHARE_UNDER_A_TITLE = 0.03
_TOP = 250


@cache
def phrases(language: str, topic: str, kind: StatementKind) -> tuple[str, ...]:
    """A statement's `titles` or `cues`, squeezed."""
    return tuple(map(squeeze, read_data(language)[topic][kind]))


@lru_cache(maxsize=2048)
def kinds_on(page: str) -> frozenset[StatementKind]:
    """The page must have several of a statement's usual words, and many digits; fewer will do under its title."""
    digits = sum(map(page.count, "0123456789"))
    share = digits / max(len(page) - sum(map(page.count, " \n.")), 1)
    if digits < _FEWEST_DIGITS or share < _SHARE_UNDER_A_TITLE:
        return frozenset()
    text = simplified(squeeze(page)).replace("ё", "е")
    return frozenset(
        kind
        for language in languages_of(text)
        for kind in get_args(StatementKind)
        if sum(cue in text for cue in phrases(language, "cues", kind)) >= _FEWEST_CUES
        if share >= _LEAST_SHARE_OF_DIGITS or any(title in text[:_TOP] for title in phrases(language, "titles", kind))
    )


def may_hold_any(kinds: Iterable[StatementKind], page: str) -> bool:
    return not kinds_on(page).isdisjoint(kinds)
