"""A rule's wide sheet."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal

from tablesift.panel.model import Coverage, Figure, Report, RuleResult
from tablesift.panel.periods import period_of
from tablesift.panel.sheets import REPORT_TITLES, Flags, Row, Titles, Value, column_title, distinct_titles, identity_of

MOST_WIDE_COLUMNS = 2000
"""Rows that are names, not items, would otherwise add columns with every report."""
MOST_STATEMENT_COLUMNS = 200
"""Outside China, each company words most rows in its own way."""

_Key = tuple[str, str, str | None]
"""An item, a measure and a currency: no column holds two currencies."""


class Wide:
    """A row for each report and a column for each item, with the figures of the report's own period."""

    def __init__(self, rule: str, is_statement: bool = False) -> None:
        self.rule = rule
        self._most = MOST_STATEMENT_COLUMNS if is_statement else MOST_WIDE_COLUMNS
        self._orders: list[list[str]] = []
        """The items of each report that brought a new one."""
        self._listed: Counter[str] = Counter()
        self._types: defaultdict[str, dict[_Key, type]] = defaultdict(dict)
        self._uses: Counter[_Key] = Counter()
        self._currencies: Counter[str] = Counter()
        self._places: dict[_Key, int] = {}
        self.titles: Titles = {}

    def include(self, result: RuleResult) -> None:
        items = [item for item in result.items if item not in result.banded] + [one.item for one in result.bands]
        if not self._listed.keys() >= set(items):
            self._orders.append(list(map(sys.intern, items)))
        self._listed.update(items)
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
        titles = [*REPORT_TITLES.items(), ("period", str), ("currency", str), ("flags", str), ("file", str)]
        kept = dict(self._uses.most_common(self._most))
        for item in self._in_order():
            for key, kind in self._types[item].items():
                if key not in kept:
                    continue
                _, measure, currency = key
                suffix = "" if currency in (None, main) else f" ({currency or 'currency not stated'})"
                self._places[key] = len(titles)
                titles.append((column_title(item, measure) + suffix, kind))
        self.titles = distinct_titles(titles)

    def _in_order(self) -> list[str]:
        """The most typical report's order. Another's new items go after the one that it prints before them."""
        after: dict[str | None, str | None] = {None: None}
        for order in sorted(self._orders, key=lambda items: -sum(map(self._listed.__getitem__, items))):
            previous = None
            if after.keys().isdisjoint(order):
                while after[previous] is not None:
                    previous = after[previous]
            for item in order:
                if item not in after:
                    after[item], after[previous] = after[previous], item
                previous = item
        items: list[str] = []
        while (following := after[items[-1] if items else None]) is not None:
            items.append(following)
        return items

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
            for flag in flags.of(one):
                flagged[flag] = None
        whose = (*identity_of(report), period_of(report.identity))
        leading = (*whose, ", ".join(_currencies(result)), "; ".join(flagged), report.file)
        row[: len(leading)] = leading
        yield row


def _current(result: RuleResult) -> list[Figure]:
    return [one for one in result.figures if one.is_current and one.item not in result.banded] + result.bands


def _currencies(result: RuleResult) -> list[str]:
    return sorted({one.currency for one in result.figures if one.currency})
