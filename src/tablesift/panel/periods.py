"""The period that a column stands for: 2019, or for an interim report 2019Q1 or 2019H1."""

import re
from collections.abc import Sequence
from time import strptime
from typing import NamedTuple

from tablesift.language.text import fold
from tablesift.language.words.periods import (
    AMOUNT,
    CHANGE_COLUMN,
    CURRENT,
    DATE_WORDS,
    INTERIM,
    NEW_YEARS_DAY,
    OPENING,
    PRIOR,
    PRIOR_OPENING,
    RESTATED,
    WHOLE_YEAR,
    YEAR_END,
    YEAR_TO_DATE,
)
from tablesift.meaning.identity import Identity, ends_just_after_new_year, find_year
from tablesift.meaning.units import is_unit_line
from tablesift.panel.names import plain_name

_is_change = re.compile(CHANGE_COLUMN).search
_is_year_end = re.compile(YEAR_END).search
_is_whole_year = re.compile(WHOLE_YEAR).search
_is_new_years_day = re.compile(NEW_YEARS_DAY).search
_RELATIVE = re.compile(
    f"(?P<current>{YEAR_TO_DATE})|(?P<earlier>{PRIOR_OPENING})|(?P<opening>{OPENING})|(?P<prior>{PRIOR})|{CURRENT}"
)
_YEARS = r"(?:\d\d){1,2}(?:[-–/](?:\d\d){1,2})?"
_FISCAL_YEAR = re.compile(rf"(?<![a-z])fy ?['’]?({_YEARS})(?![-./]?\d)|(?<!\d)({_YEARS})[财財]政?年度?")
_DATE = re.compile(rf"年[初末]|{DATE_WORDS}|\bfy|(?<!\b[qh])(?<!第)[\d〇○零]+(?![qh]\b)|[-—–~./]")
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
    titles = [[_plain_title(title) for title in path if not is_unit_line(title)] for path in paths]
    latest = max((year for path in titles if (year := _stated_year(" ".join(path)))), default=None)
    return [_read_column(path, identity.year or latest, _suffix(identity)) for path in titles]


def period_of(identity: Identity) -> str:
    return f"{identity.year}{_suffix(identity)}" if identity.year else ""


def _plain_title(title: str) -> str:
    """FY21, FY2020/21 and 21财年 are 2021: a fiscal year is named after its end."""

    def in_full(found: re.Match[str]) -> str:
        first, *last = re.split("[-–/]", found[1] or found[2])
        year = int(first) if len(first) == 4 else strptime(first, "%y").tm_year
        return f" {year + any(str(year + 1).endswith(digits) for digits in last)}"

    return _FISCAL_YEAR.sub(in_full, fold(plain_name(title))).strip()


def _suffix(identity: Identity) -> str:
    kind = identity.kind or "annual"
    return "H1" if kind.startswith("half") else "Q" if kind == "quarterly" else kind if kind[0] == "Q" else ""


def _stated_year(title: str) -> int | None:
    year = find_year(title)
    return year and year - bool(_is_new_years_day(title) or ends_just_after_new_year(title))


def _read_column(titles: Sequence[str], own_year: int | None, suffix: str) -> Column:
    own = f"{own_year}{suffix}" if own_year else "current"
    if any(map(_is_change, titles)) and not find_year(titles[0] if len(titles) > 1 else ""):
        return Column(own, True, " ".join(titles))
    whole = " ".join(titles)
    if suffix in INTERIM and find_year(whole):
        titles = [re.sub(INTERIM[suffix], "", title) for title in titles]
    measure = " ".join(filter(None, (_without_period(title, bool(find_year(whole))) for title in titles)))
    relative = _RELATIVE.search(whole)
    role = relative.lastgroup if relative else None
    if (year := _stated_year(whole)) and own_year:
        is_opening = bool(_is_new_years_day(whole))
        year -= role == "opening" and not is_opening
        is_year_end = is_opening or role == "opening" or _is_year_end(whole)
        # The day on which the report was signed is sometimes printed for the day on which the year ended.
        is_annual = is_year_end or (year < own_year and _is_whole_year(whole))
        period = own if year == own_year + 1 and not is_year_end else f"{year}{'' if is_annual else suffix}"
        return Column(period, period == own, measure, is_opening)
    if role == "earlier":
        return Column(str(own_year - 2) if own_year else "before prior", False, measure)
    if role in ("opening", "prior"):
        is_interim = role == "prior" and not _is_whole_year(whole)
        period = f"{own_year - 1}{suffix if is_interim else ''}" if own_year else "prior"
        return Column(period, False, measure)
    return Column(own, True, measure)


def _without_period(title: str, is_dated: bool) -> str:
    title = _NO_MEANING.sub("", title)
    if is_dated and (find_year(title) or _says_nothing(_DATE.sub("", title))):
        title = _DATE.sub("", title)
    title = _RELATIVE.sub("", title).strip(" ,")
    return "" if _says_nothing(title) else title
