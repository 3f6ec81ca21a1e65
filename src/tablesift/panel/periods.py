"""The period that a column stands for: 2019, or for an interim report 2019Q1 or 2019H1."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tablesift.language.words.periods import (
    AMOUNT,
    CHANGE_COLUMN,
    CURRENT,
    DATE_PARTS,
    DATE_WORDS,
    INTERIM,
    LENGTH_OF_YEAR,
    NEW_YEARS_DAY,
    OPENING,
    PRIOR,
    PRIOR_OPENING,
    PRIOR_YEAR_TO_DATE,
    RESTATED,
    WHOLE_YEAR,
    YEAR_END,
    YEAR_TO_DATE,
)
from tablesift.meaning.dates import find_day, find_year, in_arabic
from tablesift.meaning.identity import Identity, ends_just_after_new_year
from tablesift.meaning.units import is_unit_line
from tablesift.panel.names import plain_name

is_change = re.compile(CHANGE_COLUMN).search
_is_year_end = re.compile(YEAR_END).search
is_year_to_date = re.compile(YEAR_TO_DATE).search
is_whole_year = re.compile(WHOLE_YEAR).search
_is_new_years_day = re.compile(NEW_YEARS_DAY).search
_RELATIVE = re.compile(
    f"(?P<current>{YEAR_TO_DATE})|(?P<earlier>{PRIOR_OPENING}(?![至到]))"
    f"|(?P<prior>{PRIOR_YEAR_TO_DATE}|(?!{OPENING})(?:{PRIOR}))|(?P<opening>{OPENING})|{CURRENT}"
)
_DATE = re.compile(f"{DATE_PARTS}|{DATE_WORDS}")
_LENGTH_OF_YEAR = re.compile(LENGTH_OF_YEAR)
_NO_MEANING = re.compile(rf"\(?(?:{RESTATED})\)?|\(\)")
_says_nothing = re.compile(rf"(?:{AMOUNT}|\W)*").fullmatch


class Column(NamedTuple):
    period: str
    is_current: bool
    measure: str
    """The titles without what they say of the period."""
    is_opening_date: bool = False


def read_columns(paths: Sequence[Sequence[str]], identity: Identity) -> list[Column]:
    """A column that names no period is the report's own. A date in a title line plays no part: it is often wrong."""
    titles = [_plain_titles(tuple(path)) for path in paths]
    latest = max((year for path in titles if (year := _stated_year(" ".join(path)))), default=None)
    return [_read_column(path, identity.year or latest, _suffix(identity)) for path in titles]


def period_of(identity: Identity) -> str:
    return f"{identity.year}{_suffix(identity)}" if identity.year else ""


def years_back(title: str) -> int | None:
    """0 for 本期 and 期末, 1 for 上期 and 期初, 2 for 上年年初; None if the folded title says nothing of the kind."""
    relative = _RELATIVE.search(title)
    return relative and {"earlier": 2, "opening": 1, "prior": 1}.get(relative.lastgroup or "", 0)


@lru_cache(maxsize=4096)
def _plain_titles(path: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_LENGTH_OF_YEAR.sub("", in_arabic(plain_name(one))).strip() for one in path if not is_unit_line(one))


def _suffix(identity: Identity) -> str:
    kind = identity.kind or "annual"
    return "H1" if kind.startswith("half") else "Q" if kind == "quarterly" else kind if kind[0] == "Q" else ""


@lru_cache(maxsize=4096)
def _stated_year(title: str) -> int | None:
    year = find_year(title)
    return year and year - bool(_is_new_years_day(title) or ends_just_after_new_year(title))


@lru_cache(maxsize=4096)
def _read_column(titles: tuple[str, ...], own_year: int | None, suffix: str) -> Column:
    own = f"{own_year}{suffix}" if own_year else "current"
    if any(map(is_change, titles)) and not find_year(titles[0] if len(titles) > 1 else ""):
        return Column(own, True, " ".join(titles))
    whole = " ".join(titles)
    if suffix in INTERIM and find_year(whole):
        titles = tuple(re.sub(INTERIM[suffix], "", title) for title in titles)
    measure = " ".join(filter(None, (_without_period(title, bool(find_year(whole))) for title in titles)))
    relative = _RELATIVE.search(whole)
    role = relative.lastgroup if relative else None
    if (year := _stated_year(whole)) and own_year:
        is_opening = bool(_is_new_years_day(whole))
        year -= role == "opening" and not is_opening
        is_year_end = is_opening or role == "opening" or _is_year_end(whole)
        # The day on which the report was signed is sometimes printed for the day on which the year ended.
        is_annual = is_year_end or (year < own_year and is_whole_year(whole))
        is_signing_day = year == own_year + 1 and not is_year_end and find_day(whole)
        period = own if is_signing_day else f"{year}{'' if is_annual else suffix}"
        return Column(period, period == own, measure, is_opening)
    if role == "earlier":
        return Column(str(own_year - 2) if own_year else "before prior", False, measure)
    if role in ("opening", "prior"):
        is_interim = role == "prior" and not is_whole_year(whole)
        period = f"{own_year - 1}{suffix if is_interim else ''}" if own_year else "prior"
        return Column(period, False, measure)
    return Column(own, True, measure)


def _without_period(title: str, is_dated: bool) -> str:
    title = _NO_MEANING.sub("", title)
    if is_dated and (find_year(title) or _says_nothing(_DATE.sub("", title))):
        title = _DATE.sub("", title)
    title = _RELATIVE.sub("", title).strip(" ,")
    return "" if _says_nothing(title) else title
