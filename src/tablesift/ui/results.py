"""Rules applied to an index, and the lists that the page shows of that."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from tablesift.batch import Batch, Outcome, Selection, Settings, Source, StoppedError
from tablesift.batch.job import select_source
from tablesift.core.corrections import Corrections
from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Document, ReadOptions
from tablesift.core.outcome import outcome_of
from tablesift.core.rules import FACT
from tablesift.panel.build import report_maker
from tablesift.panel.model import Coverage, Report
from tablesift.panel.variables import read_variables
from tablesift.rules import RuleSet
from tablesift.storage.catalogue import list_documents
from tablesift.storage.database import reading
from tablesift.ui.dataset.rows import DatasetRow, tally
from tablesift.ui.findings import ALL_TABLES, Assessment, Concern, FileResult, Finding, Hit, assessor

_FILES_WORTH_WORKERS = 40
"""Fewer are done before worker processes would have started."""
_SURE = 0.9
"""Tables of this confidence or more keep the order of their documents."""
_PROBLEMS: tuple[str, ...] = (*get_args(Concern), "unreadable", Coverage.UNREADABLE, Coverage.NOT_FOUND)
_URGENCY = {status: rank for rank, status in enumerate((*_PROBLEMS, Coverage.FOUND, Coverage.NOT_APPLICABLE))}


class Item(Struct, frozen=True, gc=False, omit_defaults=True):
    """Something to look at: a table, a page that a rule took, a rule that took nothing, or a file that was not read."""

    kind: Literal["table", "page", "miss", "file"]
    file: str
    status: str
    rule: str | None = None
    hit: Hit | None = None
    page: int | None = None
    score: float | None = None
    pairs: tuple[tuple[str, str], ...] = ()
    """Columns of an example, each with the column of this table that answers to it."""


def table_item(file: str, hit: Hit, rule: str | None = None) -> Item:
    return Item("table", file, hit.concerns[0] if hit.concerns else Coverage.FOUND, rule, hit)


class Results:
    def __init__(
        self, index: Path, rules: RuleSet | None, corrections: Corrections, earlier: "Results | None" = None
    ) -> None:
        """What `earlier` found in the same index, with a rule that has not changed, is not sought again."""
        self.index = index
        self.rules = rules
        self.corrections = corrections
        self.variables = read_variables(rules or RuleSet(()))
        self.dataset: dict[str, DatasetRow] = {}
        self.variable_counts: Counter[str] = Counter()
        self.names = [rule.name for rule in rules.rules] if rules else [ALL_TABLES]
        self.files: dict[str, FileResult] = {}
        self.summary: dict[str, Any] | None = None
        """Set once all the files are done."""
        self._all_items: list[Item] = []
        self._report: tuple[Selection, Report] | None = None
        self._earlier: Results | None = earlier if earlier is None or earlier.summary else earlier._earlier

    def fill(self, settings: Settings) -> None:
        if reusable := self._reusable():
            earlier, changed = reusable
            self.dataset = dict(earlier.dataset)
            unchanged = ((result.outcome, Assessment({})) for result in earlier.files.values())
            for outcome, fresh in self._assess(changed, settings) if changed.rules else unchanged:
                old = earlier.files[outcome.file]
                self._keep(outcome, Assessment(old.findings | fresh.findings))
        else:
            for outcome, assessment in self._assess(self.rules, settings):
                self._keep(outcome, assessment)
        self._finish()

    def correct(self, file: str, corrections: Corrections) -> None:
        """After a change to that document's corrections alone, which hold for its copies too."""
        self.corrections, self._report = corrections, None
        with reading(self.index) as db:
            copies = list_documents(db, "digest = (SELECT digest FROM documents WHERE file = ?)", file)
        for name in {file, *(copy.file for copy in copies)} & self.files.keys():
            selection = self.select(name, self.rules)
            self._keep(outcome_of(selection), assessor(self.rules)(selection))
        self._finish()

    def select(self, file: str, rules: RuleSet | None) -> Selection:
        """With the user's corrections."""
        return select_source(Source(file, self.index, kind="index"), ReadOptions(), rules, self.corrections)

    def report(self, file: str) -> tuple[Selection, Report]:
        """The last is kept, since doubted figures come several to a document."""
        if not (known := self._report) or known[1].file != file:
            selection = self.select(file, self.rules)
            self._report = known = selection, report_maker(self.rules or RuleSet(()))(selection)
        return known

    def items(self, rule: str | None = None) -> list[Item]:
        """Those that need attention first; a table that several rules took is listed once."""
        return self._all_items if rule is None and self.summary else self._listed(rule)

    def _listed(self, rule: str | None) -> list[Item]:
        items: dict[object, Item] = {}
        for result in list(self.files.values()):
            for item in sorted(_items(result, rule), key=_urgency):
                items.setdefault((item.file, item.hit.id) if item.hit else item, item)
        return sorted(items.values(), key=_urgency)

    def rows(self, only_problems: bool) -> list[FileResult]:
        files = list(self.files.values())
        return [one for one in files if not only_problems or any(item.status in _PROBLEMS for item in _items(one))]

    def row_view(self, result: FileResult) -> dict[str, Any]:
        cells = []
        for name in () if result.outcome.failed else self.names:
            finding, status = result.findings[name], min(_items(result, name), key=_urgency).status
            pages = finding.hits[0].pages if finding.hits else finding.pages
            cells.append({"status": status, "tables": len(finding.hits), "pages": pages if _took(finding) else ()})
        return {"outcome": result.outcome, "failed": result.outcome.failed, "cells": cells}

    def _keep(self, outcome: Outcome, assessment: Assessment) -> None:
        self.files[outcome.file] = FileResult(outcome, {name: assessment.findings[name] for name in self.names})
        if assessment.row:
            self.dataset[outcome.file] = assessment.row

    def _finish(self) -> None:
        self._all_items, self._earlier = self._listed(None), None
        self.variable_counts, standings = tally(self.dataset.values())
        standings["missing"] = len(self.variable_counts) * len(self.dataset) - standings.total()
        kinds = Counter(item.kind for item in self._all_items)
        self.summary = {
            "files": len(self.files),
            "tables": kinds["table"],
            "pages": kinds["page"],
            "statuses": Counter(str(item.status) for item in self._all_items),
            "found": [sum(_took(result.findings[name]) for result in self.files.values()) for name in self.names],
            "has_dataset": bool(self.variables.labels),
            "standings": standings,
            "corrections": sum(len(result.outcome.corrections) for result in self.files.values()),
        }

    def _reusable(self) -> tuple["Results", RuleSet] | None:
        """Earlier results, and the rules that they do not cover; none of which may feed the dataset."""
        earlier, rules = self._earlier, self.rules
        if not (earlier and earlier.rules and rules) or replace(earlier.rules, rules=rules.rules) != rules:
            return None
        # One slow regex fails a file for all the rules.
        if any(result.outcome.status is Status.TIMED_OUT for result in earlier.files.values()):
            return None
        if earlier.corrections != self.corrections or any(
            rule.statement or any(not one.rule or rule.name in one.rule for one in self.variables.from_rules)
            for rule in set(rules.rules) ^ set(earlier.rules.rules)
        ):
            return None
        changed = tuple(rule for rule in rules.rules if rule not in earlier.rules.rules)
        extras = {kind: entries for kind, entries in rules.extras.items() if kind not in (FACT, "variable")}
        return earlier, replace(rules, rules=changed, extras=extras)

    def _assess(self, rules: RuleSet | None, settings: Settings) -> Iterator[tuple[Outcome, Assessment]]:
        batch, step = Batch(self.index, rules, corrections=self.corrections, **settings), assessor(rules)
        if len(batch.sources) >= _FILES_WORTH_WORKERS:
            yield from batch.run(step, Assessment)
            return
        for source in batch.sources:
            if (cancel := settings.get("cancel")) and cancel.is_set():
                raise StoppedError("cancelled")
            try:
                selection = self.select(source.file, rules)
            except UnreadableError as error:
                selection = Selection(Document(file=source.file, status=error.status, reason=error.reason))
            yield outcome_of(selection), step(selection)


def _took(finding: Finding) -> bool:
    return finding.coverage in (Coverage.FOUND, Coverage.AMBIGUOUS)


def _urgency(item: Item) -> tuple[int, float]:
    return _URGENCY[item.status], min(item.hit.confidence if item.hit else 1, _SURE)


def _items(result: FileResult, rule: str | None = None) -> Iterator[Item]:
    file = result.outcome.file
    if result.outcome.failed:
        yield Item("file", file, "unreadable")
        return
    for name, finding in result.findings.items():
        if rule not in (None, name):
            continue
        if finding.hits:
            yield from (table_item(file, hit, name) for hit in finding.hits)
        elif _took(finding):
            yield from (Item("page", file, Coverage.FOUND, name, page=page) for page in finding.pages or (None,))
        else:
            yield Item("miss", file, finding.coverage, name)
