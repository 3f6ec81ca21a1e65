"""The periods of a statement's columns, and what they tell of the report's own year."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.model import PageText
from tablesift.language.words import statements as words
from tablesift.language.words.periods import FISCAL_YEAR_MENTION
from tablesift.meaning.dates import as_date, find_day, find_months, find_year, find_years, in_arabic
from tablesift.meaning.identity import Identity, ReportKind
from tablesift.meaning.labels import column_unit
from tablesift.panel.names import SEPARATOR
from tablesift.panel.periods import Column, is_whole_year, is_year_to_date, period_of, years_back
from tablesift.standards.catalogue import BALANCE_SHEET, CAS, KEY_FIGURES
from tablesift.standards.statements import Statement, owner_of
from tablesift.standards.wordings import plain

_is_total = re.compile(words.TOTAL_COLUMN).search
_is_aside = re.compile(f"{words.SUPERSEDED_COLUMN}|{words.CHANGE_COLUMN}|{words.BRIDGE_COLUMN}").search
_fiscal_years = re.compile(FISCAL_YEAR_MENTION, re.IGNORECASE).findall
_KIND_OF_MONTHS: dict[int, ReportKind] = {3: "Q1", 6: "half-year", 9: "Q3"}
_DAYS_A_MONTH = 30.44
_PRECISE = 500
_TITLE_LINES = 5
_LONGEST_TITLE = 120
_LAST_MONTH_OF_THE_YEAR_BEFORE = 2
"""A retailer's year that ends by February is often named after the year in which it began."""


class Heading(NamedTuple):
    """What a column's titles say of its period."""

    place: int
    path: tuple[str, ...]
    year: int | None
    end: date | None
    months: int | None
    back: int | None
    """How many years before the report's it is, where it says 本期 or 上期."""
    is_aside: bool
    """A change, a figure before restatement, or a translation for convenience."""
    has_unknown_unit: bool = False


class Periods:
    """The columns of one statement that belong to the group, or to the parent."""

    def __init__(self, statement: Statement, entity: str) -> None:
        self.statement = statement
        paths = list(enumerate(statement.pieces[0].paths))
        other = "group" if entity == "parent" else "parent"
        paths = [(place, path) for place, path in paths if owner_of(path) != other] or paths
        table = statement.tables[0]
        above = [*table.lines_above[-_TITLE_LINES:], *(cell.text for cell in table.cells[:1] if not cell.col)]
        self._lines = [line for line in reversed(above) if len(line) <= _LONGEST_TITLE]
        currencies = [unit.currency if (unit := column_unit(path)) else None for _, path in paths]
        usual = next(iter(dict(Counter(filter(None, currencies)).most_common(1))), None)
        headings = [_read(*one, currency not in (usual, None)) for one, currency in zip(paths, currencies, strict=True)]
        headings = [
            one._replace(is_aside=True, has_unknown_unit=not one.is_aside)
            if _repeats(statement, one, headings)
            else one
            for one in headings
        ]
        self.is_guessed = not any(one.year or one.back is not None for one in headings)
        self.headings = self._by_position(headings) if self.is_guessed else headings
        main = [one for one in self.headings if not one.is_aside] or self.headings
        self.own = max(main, key=_lateness, default=None)
        self.has_rival = sum(_lateness(one)[:-1] == _lateness(self.own or one)[:-1] for one in main) > 1
        """Whether nothing tells the report's own column from another."""

    def _by_position(self, headings: list[Heading]) -> list[Heading]:
        """Titles that were left above the table, else the usual order: the latest first."""
        for years in map(find_years, self._lines):
            if len(years) == len(headings):
                self.is_guessed = False
                return [one._replace(year=year) for one, year in zip(headings, years, strict=True)]
        self.is_guessed = len(headings) > 1
        return [one._replace(back=at) for at, one in enumerate(headings)]

    @property
    def end(self) -> date | None:
        if self.own is None or self.own.end:
            return self.own and self.own.end
        year = self.own.year
        dates = (as_date(find_year(line) or year, find_day(line)) for line in self._dated_lines())
        # A year that ends in January or February may bear the name of the one before.
        return next((day for day in dates if day and (not year or day.year - year in (0, day.month <= 2))), None)

    def _dated_lines(self) -> list[str]:
        """A list of several days does not say which is whose; its first is the latest."""
        return [re.split(r"(?<=\d{4})(?:,| and| 及|及)", line)[0] for line in self._lines]

    @property
    def months(self) -> int | None:
        stated = (self.own.months if self.own else None, *map(find_months, self._lines))
        return next(filter(None, stated), None)

    def columns(self, identity: Identity) -> dict[int, Column]:
        """By place. One column at most is the main figure of each period."""
        columns: dict[int, Column] = {}
        taken = set()
        for one in sorted(self.headings, key=_lateness, reverse=True):
            period = self._period(one, identity)
            is_shorter = self.own and one.months and self.own.months and one.months < self.own.months
            measure = f"{one.months} months" if is_shorter else ""
            if (one.is_aside and one is not self.own) or (period, measure) in taken:
                measure = SEPARATOR.join(one.path) or f"(column {one.place + 1})"
            taken.add((period, measure))
            columns[one.place] = Column(period, period == (period_of(identity) or "current"), measure)
        return dict(sorted(columns.items()))

    def _period(self, one: Heading, identity: Identity) -> str:
        own = self.own
        assert own is not None
        title = in_arabic(" ".join(one.path))
        is_annual = is_whole_year(title) and not (one.back == 1 and find_months(title) == own.months != 12)
        if one.end and own.end and one.back is None:
            months = round((own.end - one.end).days / _DAYS_A_MONTH)
            back, is_annual = -(-months // 12), bool(months % 12)
        elif one.year and own.year and one.year != own.year:
            back = own.year - one.year
        else:
            back = one.back or 0
        if self.statement.kind == BALANCE_SHEET and not (one.end and own.end):
            is_annual = True
        if not identity.year:
            return ("current", "prior", "before prior")[min(max(back, 0), 2)]
        return period_of(
            replace(identity, year=identity.year - back, kind="annual" if back and is_annual else identity.kind)
        )


@lru_cache(maxsize=4096)
def _read(place: int, path: tuple[str, ...], is_translated: bool) -> Heading:
    title = " ".join(path)
    folded = plain(title)
    year, day = next(reversed(find_years(title)), None), find_day(title)
    if year and day == (1, 1) and not title.isascii():
        year, day = year - 1, (12, 31)
    months = find_months(title) or (12 if is_year_to_date(folded) else None)
    is_aside = is_translated or bool(_is_aside(folded))
    return Heading(place, path, year, as_date(year, day), months, years_back(folded), is_aside)


def _repeats(statement: Statement, one: Heading, headings: Sequence[Heading]) -> bool:
    """Whether it is an earlier column for the same period, in another currency."""
    for other in headings:
        if other.place < one.place and one.year and (other.year, other.end) == (one.year, one.end):
            pairs = ((row.cells.get(one.place), row.cells.get(other.place)) for row in statement.rows)
            values = ((float(a.value), float(b.value)) for a, b in pairs if a and b and a.value and b.value)
            rates = [a / b for a, b in values if min(abs(a), abs(b)) > _PRECISE]
            rate = median(rates) if len(rates) > 3 else 1
            if rate != 1 and median(abs(each / rate - 1) for each in rates) < 1 / _PRECISE:
                return True
    return False


def _lateness(one: Heading) -> tuple[bool, int, int, date, int, bool, int]:
    """The report's own column is the greatest: the latest, the longest, a total rather than its parts, the leftmost."""
    year = one.year or (date.max.year if one.back == 0 else 0)
    is_total = bool(_is_total(plain(" ".join(one.path))))
    return not one.is_aside, -(one.back or 0), year, one.end or date.min, one.months or 0, is_total, -one.place


def date_report(identity: Identity, periods: Sequence[Periods], standard: str, texts: Sequence[PageText]) -> Identity:
    """The identity with the year, the kind and the last day that the statements give."""
    main = [one for one in periods if one.statement.kind != KEY_FIGURES and one.own]
    flows = [one for one in main if one.statement.kind != BALANCE_SHEET]
    balances = [one for one in main if one.statement.kind == BALANCE_SHEET]
    ends = [*(one.own.end for one in (*balances, *flows) if one.own), *(one.end for one in (*balances, *flows))]
    end = next(filter(None, ends), None)
    months = next((count for one in flows if (count := one.months)), None)
    stated = [one.own.year for one in (*flows, *balances) if one.own and one.own.year]
    kind: ReportKind | None
    if standard == CAS:
        # The year always ends in December, and the date under a title is often the day of signing.
        year = stated[0] if len(stated) > 1 and stated[0] == stated[1] else identity.year or next(iter(stated), None)
        kind = identity.kind or _KIND_OF_MONTHS.get(months or (end.month if end else 12), "annual")
        dated = replace(identity, year=year or (end and end.year) or None, kind=kind if main else identity.kind)
        return replace(dated, period_end=_quarter_end(dated) if main else None)
    kind = identity.kind if months is None or identity.kind == "summary" else _KIND_OF_MONTHS.get(months, "annual")
    bare = next((one.own.year for one in flows if one.own and one.own.year and not one.own.end), None)
    if months in _KIND_OF_MONTHS and end:
        year, kind = _interim(end, balances) or (end.year, kind)
    elif end:
        year = bare if bare == end.year - 1 else _name_of_year(end, texts, bare)
    else:
        year = next(iter(stated), identity.year)
    return replace(
        identity, year=year, kind=kind or ("annual" if main else None), period_end=(end and end.isoformat()) or None
    )


def _quarter_end(identity: Identity) -> str | None:
    day = ("03-31", "06-30", "09-30", "12-31")[identity.months // 3 - 1]
    return f"{identity.year}-{day}" if identity.year else None


def _interim(end: date, balances: Sequence[Periods]) -> tuple[int, ReportKind] | None:
    """An interim balance sheet compares with the end of the last fiscal year."""
    for before in sorted((one.end for periods in balances for one in periods.headings if one.end), reverse=True):
        if kind := _KIND_OF_MONTHS.get(round((end - before).days / _DAYS_A_MONTH)):
            return _name_of_year(before, (), None) + 1, kind
    return None


def _name_of_year(end: date, texts: Sequence[PageText], bare: int | None) -> int:
    if end.month == 1 and end.day <= 7:
        return bare or end.year - 1
    if end.month > _LAST_MONTH_OF_THE_YEAR_BEFORE or bare:
        return end.year
    mentions = Counter(int(year) for page in texts for year in _fiscal_years(page.text))
    return end.year - (mentions[end.year - 1] > mentions[end.year] * 2)
