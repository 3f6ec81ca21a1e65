"""Which pages can hold a statement, judged from their text alone."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import get_args

from tablesift.core.rules import StatementKind
from tablesift.language.characters import simplified
from tablesift.language.text import squeeze
from tablesift.standards.catalogue import read_data
from tablesift.standards.wordings import languages_of

_FEWEST_CUES = 3
_FEWEST_LINES_OF_FIGURES = 2
_LEAST_SHARE_OF_LINES = 0.12
_lines_of_figures = re.compile(r"(?:\d[,. ]\d\d|\d\d\d|\d +[\d(–—-])[\d,. )%–—-]*\r?$", re.MULTILINE).findall


@cache
def phrases(language: str, topic: str, kind: StatementKind) -> tuple[str, ...]:
    """A statement's `titles` or `cues`, squeezed."""
    return tuple(map(squeeze, read_data(language)[topic][kind]))


@lru_cache(maxsize=2048)
def kinds_on(page: str) -> frozenset[StatementKind]:
    """Enough of the page's lines must end in a figure, and it must have several of a statement's usual words."""
    if len(_lines_of_figures(page)) < max(_FEWEST_LINES_OF_FIGURES, _LEAST_SHARE_OF_LINES * page.count("\n")):
        return frozenset()
    text = simplified(squeeze(page)).replace("ё", "е")
    return frozenset(
        kind
        for language in languages_of(text)
        for kind in get_args(StatementKind)
        if sum(cue in text for cue in phrases(language, "cues", kind)) >= _FEWEST_CUES
    )


def may_hold_any(kinds: Iterable[StatementKind], page: str) -> bool:
    return not kinds_on(page).isdisjoint(kinds)
