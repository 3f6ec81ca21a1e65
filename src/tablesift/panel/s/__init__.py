"""The panel's sheets. Each has titles, and gives the rows of one report at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Protocol

from tablesift.core.mark import PANEL_TITLES
from tablesift.core.views.text import format_pages
from tablesift.panel.model import Coverage, Figure, Report, RuleResult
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
        self.general = [check.warning for check in report.checks if not check.rule] + report.results[rule].doubts
        self._own: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
        for check in report.checks:
            if check.rule == rule and check.warning:
                for item in check.terms:
                    self._own[item, check.measure, check.period].append(check.warning)

        for one in report.results[rule].figures:
            if one.doubt:
                self._own[one.item, one.measure, one.period].append(one.doubt)

    def at(self, item: str, measure: str, period: str) -> list[str]:
        return self._own.get((item, measure, period), [])

    def of(self, figure: Figure) -> list[str]:
        own = self.at(figure.item, figure.measure, figure.period)
        if figure.value is not None:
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
            place = (one.rule, one.check, one.verdict.value, _title(one.item, one.measure), one.period)
            difference = None if one.printed is None or one.expected is None else one.printed - one.expected
            yield *identity_of(report), *place, one.printed, one.expected, difference, one.detail, report.file, one.page


class CoverageSheet:
    def __init__(self, rules: Sequence[str]) -> None:
        self.titles: Titles = _distinct(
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


MOST_WIDE_COLUMNS = 2000
"""Rows that are names, not items, would otherwise add columns with every report."""

_Key = tuple[str, str, str | None]
"""An item, a measure and a currency: no column holds two currencies."""


class Wide:
    """A row for each report and a column for each item, with the figures of the report's own period."""

    def __init__(self, rule: str) -> None:
        self.rule = rule
        self._before: dict[str | None, str | None] = {None: None}
        """The items as a list linked from its end, into which a report's new items go where it prints them."""
        self._types: defaultdict[str, dict[_Key, type]] = defaultdict(dict)
        self._uses: Counter[_Key] = Counter()
        self._currencies: Counter[str] = Counter()
        self._places: dict[_Key, int] = {}
        self.titles: Titles = {}

    def include(self, result: RuleResult) -> None:
        following = None
        for item in reversed(result.items):
            if item not in self._before:
                self._before[item], self._before[following] = self._before[following], item
            following = item
        for one in _current(result):
            key = (one.item, one.measure, one.currency)
            if one.is_text or one.number is not None:
                types = self._types[one.item]
                types[key] = types.get(key, str) if one.is_text else Decimal
                self._uses[key] += 1
        self._currencies.update(_currencies(result))

    def finish(self) -> None:
        """Fixes the columns, once every report is included."""
        main = max(self._currencies, key=self._currencies.__getitem__, default="")
        titles = [*REPORT_TITLES.items(), ("currency", str), ("flags", str), ("file", str)]
        kept = dict(self._uses.most_common(MOST_WIDE_COLUMNS))
        items: list[str] = []
        while (earlier := self._before[items[-1] if items else None]) is not None:
            items.append(earlier)
        for item in reversed(items):
            for key, kind in self._types[item].items():
                if key not in kept:
                    continue
                _, measure, currency = key
                suffix = "" if currency in (None, main) else f" ({currency or 'currency not stated'})"
                self._places[key] = len(titles)
                titles.append((_title(item, measure) + suffix, kind))
        self.titles = _distinct(titles)

    def rows(self, report: Report) -> Iterator[Row]:
        result = report.results[self.rule]
        if result.coverage is not Coverage.FOUND:
            return
        flags = Flags(report, self.rule)
        flagged = dict.fromkeys(flags.general)
        row: list[Value] = [None] * len(self.titles)
        for one in _current(result):
            key = (one.item, one.measure, one.currency)
            # A word among numbers (无, 未知) is left to the long sheet, so that the column stays numeric.
            if one.number is not None or (one.is_text and self._types[one.item][key] is str):
                if key in self._places:
                    row[self._places[key]] = one.text if one.is_text else one.value
                else:
                    flagged["rare items are only in the long sheet"] = None
            flagged.update(dict.fromkeys(flags.of(one)))
        leading = (*identity_of(report), ", ".join(_currencies(result)), "; ".join(flagged), report.file)
        row[: len(leading)] = leading
        yield row


def _current(result: RuleResult) -> Iterator[Figure]:
    return (one for one in result.figures if one.is_current)


def _currencies(result: RuleResult) -> list[str]:
    return sorted({one.currency for one in result.figures if one.currency})


def _title(item: str, measure: str) -> str:
    return f"{item}{SEPARATOR}{measure}" if measure else item


def _distinct(titles: Sequence[tuple[str, type]]) -> Titles:
    distinct: dict[str, type] = {}
    for title, kind in titles:
        while title in distinct:
            title += "_"
        distinct[title] = kind
    return distinct
