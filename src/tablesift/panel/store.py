"""The reports of a run, kept on disk so that memory does not grow with their number."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.spool import Spool, Ticket
from tablesift.meaning.identity import Identity
from tablesift.panel.checks import check_restatement
from tablesift.panel.model import CheckResult, Report, Verdict
from tablesift.panel.periods import period_of
from tablesift.panel.recipe import Recipe

_ONE_FILE = "one file for each company and period"
_REPORTS_AT_HAND = 8


class _StoredReport(NamedTuple):
    file: str
    identity: Identity
    ticket: Ticket


class Store:
    def __init__(self, recipes: Mapping[str, Recipe]) -> None:
        self._recipes = recipes
        self._spool = Spool(Report)
        self._entries: list[_StoredReport] = []
        self._by_period: defaultdict[tuple[str, str], list[_StoredReport]] = defaultdict(list)

    def add(self, report: Report) -> None:
        entry = _StoredReport(report.file, report.identity, self._spool.put(report))
        self._entries.append(entry)
        # A damaged copy gives no figures, and so rivals no other file.
        if (key := _key(report.identity)) and any(result.figures for result in report.results.values()):
            self._by_period[key].append(entry)

    def __iter__(self) -> Iterator[Report]:
        """By company and period, each with the checks that need other reports."""
        # The year before is among the last few, so it need not be decoded again.
        load = lru_cache(maxsize=_REPORTS_AT_HAND)(self._spool.get)
        for entry in sorted(self._entries, key=lambda entry: _order(entry.identity)):
            report = load(entry.ticket)
            report.checks += self._duplicates(entry)
            report.checks += self._restatements(report, load)
            yield report

    def _files_for(self, identity: Identity) -> list[_StoredReport]:
        return self._by_period.get(key, []) if (key := _key(identity)) else []

    def _duplicates(self, entry: _StoredReport) -> Iterator[CheckResult]:
        files = self._files_for(entry.identity)
        if len(files) > 1 and entry in files:
            other = next(one.file for one in files if one is not entry)
            others = f"{other} is" if len(files) == 2 else f"{other} and {len(files) - 2} more are"
            yield CheckResult(
                rule="",
                check=_ONE_FILE,
                verdict=Verdict.DUPLICATE,
                period=period_of(entry.identity),
                detail=f"{others} for the same company and period",
                warning=Verdict.DUPLICATE.value,
            )

    def _restatements(self, report: Report, load: Callable[[Ticket], Report]) -> Iterator[CheckResult]:
        checks = [
            (rule, check)
            for rule, recipe in self._recipes.items()
            for check in recipe.checks
            if check.against and rule in report.results and report.results[rule].figures
        ]
        if not checks or not report.identity.year:
            return
        same_period = replace(report.identity, year=report.identity.year - 1)
        # An interim balance sheet looks back to the last annual report.
        for identity in {period_of(one): one for one in (same_period, replace(same_period, kind="annual"))}.values():
            files = self._files_for(identity)
            files = [entry for entry in files if "summary" not in (entry.identity.kind or "")] or files
            previous = load(files[0].ticket) if len(files) == 1 else None
            for rule, check in checks:
                if previous:
                    yield from check_restatement(rule, check, report, previous)
                elif files:
                    detail = f"{len(files)} files are the report for {period_of(identity)}"
                    yield CheckResult(rule=rule, check=check.title, verdict=Verdict.NOT_CHECKED, detail=detail)


def _key(identity: Identity) -> tuple[str, str] | None:
    company = identity.code or identity.name
    return (company, period_of(identity)) if company and identity.year else None


def _order(identity: Identity) -> tuple[bool, str, int, int]:
    company = identity.code or identity.name or ""
    quarter = {"Q1": 1, "Q2": 2, "H1": 2, "Q3": 3}.get(period_of(identity)[4:], 4)
    return not company, company, identity.year or 0, quarter
