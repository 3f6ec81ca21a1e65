"""The panel's sheets. Each has titles, and gives the rows of one report at a time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Protocol

from tablesift.core.mark import PANEL_TITLES
from tablesift.core.views.text import format_pages
from tablesift.panel.model import CORRECTED, Coverage, Figure, Report, RuleResult
from tablesift.panel.names import SEPARATOR

Value = str | int | Decimal | None
Row = Sequence[Value]
Titles = Mapping[str, type]
"""The type of each column's values, by its title."""

REPORT_TITLES: dict[str, type] = dict(zip(PANEL_TITLES, (str, str, int, str), strict=True))


class PanelSheet(Protocol):
    @property
    def titles(self) -> Titles: ...

    def rows(self, report: Report) -> Iterator[Row]: ...


def identity_of(report: Report) -> Row:
    identity = report.identity
    return identity.code, identity.name, identity.year, identity.kind


class Flags:
    """Reasons to distrust a rule's figures in one report."""

    def __init__(self, report: Report, rule: str) -> None:
        result = report.results[rule]
        warned = [check for check in report.checks if check.warning]
        self.general = [check.warning for check in warned if not check.rule] + result.doubts + result.marks
        self._own: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
        for check in warned:
            if check.rule == rule:
                for item in check.terms:
                    self._own[item, check.measure, check.period].append(check.warning)

        for one in (*result.figures, *result.bands):
            if one.doubt:
                self._own[one.item, one.measure, one.period].append(one.doubt)

    def at(self, item: str, measure: str, period: str) -> list[str]:
        return self._own.get((item, measure, period), [])

    def of(self, figure: Figure) -> list[str]:
        own = self.at(figure.item, figure.measure, figure.period) if self._own else []
        if figure.is_corrected:
            own = [*own, CORRECTED]
        if figure.number is not None and figure.scale is not None:
            return own
        return own + ["unknown scale"] * figure.has_unknown_scale + ["unreadable number"] * figure.is_garbled


class Long:
    def __init__(self) -> None:
        self.titles: Titles = (
            REPORT_TITLES
            | {"rule": str, "item": str, "item as printed": str, "column": str, "measure": str, "period": str}
            | {"value": Decimal, "unit": str, "text as printed": str, "flags": str, "file": str, "page": int}
            | {"variable": str, "proved": str}
        )

    def rows(self, report: Report) -> Iterator[Row]:
        identity = identity_of(report)
        for rule, result in report.results.items():
            flags = Flags(report, rule)
            for one in result.figures:
                place = (rule, one.item, one.printed_item, one.column, one.measure, one.period)
                flagged = "; ".join(flags.general + flags.of(one))
                source = (report.file, one.page, one.variable, "yes" if one.is_proved else "no")
                yield *identity, *place, one.value, one.unit, one.text, flagged, *source


class Checks:
    def __init__(self) -> None:
        self.titles: Titles = (
            REPORT_TITLES
            | {"rule": str, "check": str, "result": str, "item": str, "period": str}
            | {"printed": Decimal, "expected": Decimal, "difference": Decimal, "detail": str, "file": str, "page": int}
        )

    def rows(self, report: Report) -> Iterator[Row]:
        for one in report.checks:
            place = (one.rule, one.check, one.verdict.value, column_title(one.item, one.measure), one.period)
            difference = None if one.printed is None or one.expected is None else one.printed - one.expected
            yield *identity_of(report), *place, one.printed, one.expected, difference, one.detail, report.file, one.page


class CoverageSheet:
    def __init__(self, rules: Sequence[str]) -> None:
        self.titles: Titles = distinct_titles(
            [*REPORT_TITLES.items(), ("file", str), *((rule, str) for rule in rules), ("details", str)]
        )

    def rows(self, report: Report) -> Iterator[Row]:
        details = [check.detail for check in report.checks if not check.rule]
        if not (report.identity.code or report.identity.name) or not report.identity.year:
            details.append("the company or the year is unknown: put both in the file name, as in 600000_2023.pdf")
        rules_by_detail: defaultdict[str, list[str]] = defaultdict(list)
        for rule, result in report.results.items():
            if detail := _detail(result):
                rules_by_detail[detail].append(rule)
        for detail, rules in rules_by_detail.items():
            details.append(detail if len(rules) == len(report.results) > 1 else f"{', '.join(rules)}: {detail}")
        statuses = (result.coverage.value for result in report.results.values())
        yield *identity_of(report), report.file, *statuses, "; ".join(details)


def _detail(result: RuleResult) -> str:
    if result.coverage in (Coverage.NOT_FOUND, Coverage.NOT_APPLICABLE) and result.pages:
        return f"{result.detail or result.coverage} (page {format_pages(result.pages)})"
    return result.detail


def column_title(item: str, measure: str) -> str:
    return f"{item}{SEPARATOR}{measure}" if measure else item


def distinct_titles(titles: Sequence[tuple[str, type]]) -> Titles:
    distinct: dict[str, type] = {}
    for title, kind in titles:
        while title in distinct:
            title += "_"
        distinct[title] = kind
    return distinct
