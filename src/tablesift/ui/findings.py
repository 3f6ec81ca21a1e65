"""What the app remembers of a document under some rules: enough to list it, while the tables stay in the index."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from tablesift.batch import Outcome, Selection
from tablesift.core.model import Method, Table
from tablesift.panel.build import report_maker
from tablesift.panel.model import CheckResult, Coverage, Report, RuleResult, Verdict
from tablesift.panel.report import LOW_CONFIDENCE
from tablesift.rules import RuleSet
from tablesift.ui.dataset.rows import DatasetRow, dataset_row

Concern = Literal["failed check", "low confidence", "incomplete", "ambiguous"]
"""The gravest first."""

ALL_TABLES = ""
"""Stands for the name of a rule when there are no rules."""


class FailedCheck(Struct, frozen=True):
    result: CheckResult
    figures: list[tuple[int | None, str]]
    """The page and the text of each figure that the check adds up."""


class Hit(Struct, frozen=True, gc=False):
    id: str
    title: str | None
    pages: tuple[int, ...]
    size: tuple[int, int]
    confidence: float
    concerns: tuple[Concern, ...]
    failed: tuple[FailedCheck, ...] = ()
    passed: int = 0
    method: Method | None = None


class Finding(Struct, frozen=True, gc=False):
    """What one rule gave for one document. A rule that takes pages has no hits."""

    coverage: Coverage
    pages: tuple[int, ...] = ()
    hits: tuple[Hit, ...] = ()


Findings = dict[str, Finding]


class Assessment(Struct, frozen=True):
    findings: Findings
    row: DatasetRow | None = None


class FileResult(Struct, frozen=True):
    outcome: Outcome
    findings: Findings


def assessor(rules: RuleSet | None) -> Callable[[Selection], Assessment]:
    """The step of a batch."""
    return partial(_assess, report_maker(rules)) if rules else _list_all


def hit_of(table: Table, failed: Sequence[FailedCheck] = (), passed: int = 0, ambiguous: bool = False) -> Hit:
    concerns: dict[Concern, object] = {
        "failed check": failed,
        "low confidence": table.confidence < LOW_CONFIDENCE or any(cell.doubt for cell in table.cells),
        "incomplete": table.incomplete,
        "ambiguous": ambiguous,
    }
    title = table.caption or next(reversed(table.section), None)
    held = tuple(concern for concern, holds in concerns.items() if holds)
    size = table.n_rows, table.n_cols
    return Hit(table.id, title, table.pages, size, table.confidence, held, tuple(failed), passed, table.method)


def _list_all(selection: Selection) -> Assessment:
    hits = tuple(map(hit_of, selection.document.tables))
    return Assessment({ALL_TABLES: Finding(Coverage.FOUND if hits else Coverage.NOT_FOUND, hits=hits)})


def _assess(make_report: Callable[[Selection], Report], selection: Selection) -> Assessment:
    report = make_report(selection)
    findings = {}
    for rule, result in report.results.items():
        checks = [check for check in report.checks if check.rule == rule]
        hits = tuple(_checked(table, checks, result) for table in selection.document.tables if rule in table.rules)
        findings[rule] = Finding(result.coverage, result.pages, hits)
    return Assessment(findings, dataset_row(report))


def _checked(table: Table, checks: Sequence[CheckResult], result: RuleResult) -> Hit:
    own = [check for check in checks if check.page is None or check.page in table.pages]
    failed = [FailedCheck(check, _terms(check, result)) for check in own if check.verdict is Verdict.FAILED]
    passed = sum(check.verdict is Verdict.PASSED for check in own)
    return hit_of(table, failed, passed, result.coverage is Coverage.AMBIGUOUS)


def _terms(check: CheckResult, result: RuleResult) -> list[tuple[int | None, str]]:
    return [
        (figure.page, figure.text)
        for figure in result.figures
        if figure.item in check.terms and (figure.period, figure.measure) == (check.period, check.measure)
    ]
