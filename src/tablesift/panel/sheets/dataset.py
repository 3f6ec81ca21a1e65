"""The sheet `dataset`, with a row for each report, and the sheet `sources`, which traces each of its values."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal

from tablesift.panel.model import CORRECTED, Datum, Report
from tablesift.panel.sheets import REPORT_TITLES, Flags, Row, Titles, identity_of
from tablesift.panel.variables import DOUBTED, IDENTITY

LABELS = {
    "code": "Stock code or ticker",
    "name": "Company",
    "fiscal_year": "Fiscal year",
    "report": "Kind of report",
    "period_end": "Last day of the period",
    "months": "Months covered: 12 in an annual report",
    "standard": "Accounting standard",
    "entity": "group, or company where there are no group statements",
    "currency": "Currency of the amounts",
    "file": "Source file",
    DOUBTED: "Variables of this row that there is a reason to doubt",
    CORRECTED: "Variables of this row that rest on the user's corrections",
}


def doubts_of(report: Report) -> dict[str, list[str]]:
    """The reasons to doubt each variable. A duplicate file or a restated comparative is none."""
    flags = {
        rule: Flags(report, rule) for rule in {rule for one in report.variables.values() for rule, *_ in one.sources}
    }

    def reasons(datum: Datum) -> Iterator[str]:
        yield from datum.doubts
        for rule, *place in datum.sources:
            yield from report.results[rule].doubts
            yield from flags[rule].at(*place)

    return {name: list(dict.fromkeys(reasons(datum))) for name, datum in report.variables.items()}


def corrected_in(report: Report) -> set[str]:
    places = (
        {
            (rule, one.item, one.measure, one.period)
            for rule, result in report.results.items()
            for one in (*result.figures, *result.bands)
            if one.is_corrected or result.marks
        }
        if report.corrections
        else set()
    )
    return {name for name, one in report.variables.items() if one.is_corrected or not places.isdisjoint(one.sources)}


class Dataset:
    def __init__(self, labels: Mapping[str, str], in_words: Collection[str] = ()) -> None:
        self._names = list(labels)
        self.labels = LABELS | dict(labels)
        self.titles: Titles = (
            {title: int if title in ("fiscal_year", "months") else str for title in IDENTITY}
            | {name: str if name in in_words else Decimal for name in labels}
            | {DOUBTED: str, CORRECTED: str}
        )

    def rows(self, report: Report) -> Iterator[Row]:
        identity, doubts = report.identity, doubts_of(report)
        months = identity.months if identity.kind not in (None, "quarterly") else None
        whose = (identity.period_end, months, identity.standard, identity.entity, report.currency, report.file)
        values = (datum.words or datum.value if (datum := report.variables.get(name)) else None for name in self._names)
        doubted = " ".join(name for name in self._names if doubts.get(name))
        corrected = " ".join(filter(corrected_in(report).__contains__, self._names))
        yield *identity_of(report), *whose, *values, doubted, corrected


class Sources:
    def __init__(self, labels: Mapping[str, str]) -> None:
        self._labels = labels
        self.titles: Titles = (
            REPORT_TITLES
            | {"variable": str, "label": str, "value": Decimal, "unit": str, "derived as": str, "item as printed": str}
            | {"text as printed": str, "proved": str, "doubts": str, "file": str, "page": int}
        )

    def rows(self, report: Report) -> Iterator[Row]:
        doubts = doubts_of(report)
        for name, label in self._labels.items():
            if one := report.variables.get(name):
                printed = (one.formula, one.label, one.text, "yes" if one.is_proved else "no", "; ".join(doubts[name]))
                yield *identity_of(report), name, label, one.value, one.unit, *printed, report.file, one.page
