"""A rule's sheet with a row for each record."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from difflib import SequenceMatcher

from tablesift.language.text import squeeze
from tablesift.panel.model import ABOUT_ITEMS, CORRECTED, UNTITLED, Field, Record, Report, looks_like_number
from tablesift.panel.recipe import Recipe
from tablesift.panel.sheets import REPORT_TITLES, Flags, Row, Titles, Value, distinct_titles, identity_of

MOST_FIELDS = 100
_LEAST_LIKENESS = 0.75
_FEWEST_COMPANIES = 3
_MOST_SHARED_NAMES = 0.25
"""Of the rows of several companies. Where more have a name that another company has too, they are items."""
_MOST_NAMES_KEPT = 20_000


class Records:
    def __init__(self, rule: str, recipe: Recipe) -> None:
        self.rule = rule
        self._declared = recipe.layout.fields
        self._has_standard_names = False
        self._reports: Counter[bool] = Counter()
        """By whether their tables look like records."""
        self._companies: defaultdict[str, set[str]] = defaultdict(set)
        """Those that have a row of each name."""
        self._uses: Counter[str] = Counter()
        self._numeric: Counter[str] = Counter()
        """For each title, its figures less its texts."""
        self._units: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._seen_with: defaultdict[str, set[str]] = defaultdict(set)
        self._columns: dict[str, str] = {}
        """The column of each title."""
        self._fields: list[str] = []
        self._kinds: dict[str, str] = {}
        """The usual kind of each column's figures."""
        self.titles: Titles = {}

    def include(self, report: Report) -> None:
        result = report.results[self.rule]
        titles = dict.fromkeys(title for record in result.records for title in record.fields)
        self._uses.update(titles.keys())
        if result.records:
            self._reports[result.looks_like_records] += 1
        for title in titles:
            self._seen_with[title].update(titles)
        for record in result.records:
            self._has_standard_names |= bool(record.standard)
            if record.kind == "record" and len(self._companies) < _MOST_NAMES_KEPT:
                company = report.identity.code or report.identity.name or report.file
                self._companies[record.standard or record.name].add(company)
            for title, field in record.fields.items():
                self._numeric[title] += 1 if field.number is not None else -1
                if field.number is not None:
                    self._units[title][_kind_of(field)] += 1

    @property
    def is_fitting(self) -> bool:
        """Most of the tables look like records, or the companies share few of their rows' names."""
        shared = sum(len(companies) for companies in self._companies.values() if len(companies) > 1)
        rows = sum(map(len, self._companies.values()))
        are_many = len(set().union(*self._companies.values())) >= _FEWEST_COMPANIES
        return self._reports[True] > self._reports[False] or (are_many and shared < _MOST_SHARED_NAMES * rows)

    def finish(self) -> None:
        """Fixes the columns, once every report is included."""
        self._columns = {title: title for title in self._declared}
        for title, _ in () if self._declared else self._uses.most_common(MOST_FIELDS):
            self._columns[title] = self._column_like(title) or title
        used = set(self._columns.values())
        self._fields = list(self._declared) or [title for title in self._uses if title in used]
        self._kinds = {column: self._content(column)[0] for column in used}
        leading = ["section", "group", "record", *["standard name"] * self._has_standard_names, "kind"]
        trailing = [("other fields", str), ("currency", str), ("flags", str), ("file", str), ("page", int)]
        fixed = {*REPORT_TITLES, *leading, *dict(trailing)}
        fields = [
            (title + "_" * (title in fixed), Decimal if self._is_numeric(title) else str) for title in self._fields
        ]
        self.titles = distinct_titles(
            [*REPORT_TITLES.items(), *((title, str) for title in leading), *fields, *trailing]
        )

    def _is_numeric(self, title: str) -> bool:
        return self._numeric[title] >= 0

    def _column_like(self, title: str) -> str | None:
        """A commoner column with nearly this title and the same kind of content, which no report has beside it."""
        taken = {self._columns[other] for other in self._seen_with[title] if other in self._columns}
        likeness = {
            column: SequenceMatcher(None, squeeze(column), squeeze(title)).ratio()
            for column in dict.fromkeys(self._columns.values())
            if column not in taken and self._content(column) == self._content(title)
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best and likeness[best] >= _LEAST_LIKENESS else None

    def _content(self, title: str) -> tuple[str, str]:
        """The usual kind of its figures, and its period."""
        units = self._units[title]
        kind = max(units, key=units.__getitem__) if units and self._is_numeric(title) else "text"
        return kind, title.partition(" (")[2]

    def rows(self, report: Report) -> Iterator[Row]:
        result = report.results[self.rule]
        flagged = Flags(report, self.rule).general if result.records else []
        general = [flag for flag in flagged if flag not in ABOUT_ITEMS]
        for record in result.records:
            values, others, flags = self._placed(record)
            standard = [record.standard] * self._has_standard_names
            currencies = sorted({field.currency for field in record.fields.values() if field.currency})
            yield (
                *identity_of(report),
                *(record.section, record.group, record.name, *standard, record.kind),
                *map(values.get, self._fields),
                *("; ".join(others), ", ".join(currencies)),
                *("; ".join(dict.fromkeys((*general, *record.flags, *flags))), report.file, record.page),
            )

    def _placed(self, record: Record) -> tuple[dict[str, Value], list[str], list[str]]:
        """The values by column, the fields that fit none, and the flags."""
        values: dict[str, Value] = {}
        others, flags = [], []
        for title, field in record.fields.items():
            column = self._columns.get(title)
            if field.is_corrected:
                flags.append(f"{CORRECTED}: {title}")
            if column is None:
                rival = title.partition(f" {UNTITLED}")[0]
                flags += [f"several columns may be {rival}"] * (rival in self._columns)
                others.append(f"{title}: {field.text}")
                continue
            if field.doubt:
                flags.append(f"{field.doubt}: {title}")
            if column != title and squeeze(column) != squeeze(title):
                flags.append(f"“{title}” is put under “{column}”")
            if not self._is_numeric(column):
                values[column] = field.text
            elif (value := field.value) is not None:
                values[column] = value
                if _kind_of(field) != self._kinds[column]:
                    flags.append(f"{title} is in {field.unit or 'no stated unit'}, unlike other reports'")
            elif field.text:
                others.append(f"{title}: {field.text}")
                if field.number is not None or looks_like_number(field.text):
                    flags.append(f"{'unreadable number' if field.number is None else 'unknown scale'}: {title}")
        return values, others, flags


def _kind_of(field: Field) -> str:
    """Money is one kind whatever its currency, which has a column of its own."""
    return "money" if field.currency is not None or not field.unit else field.unit
