"""Rules applied to an index, and the lists that the page shows of that."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from tablesift.batch import Batch, Outcome, Selection, Settings, StoppedError
from tablesift.batch.job import select_source
from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Document
from tablesift.core.outcome import outcome_of
from tablesift.panel.model import Coverage
from tablesift.rules import RuleSet
from tablesift.ui.findings import ALL_TABLES, Concern, FileResult, Finding, Findings, Hit, assessor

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
    def __init__(self, index: Path, rules: RuleSet | None, earlier: "Results | None" = None) -> None:
        """What `earlier` found in the same index, with a rule that has not changed, is not sought again."""
        self.index = index
        self.rules = rules
        self.names = [rule.name for rule in rules.rules] if rules else [ALL_TABLES]
        self.files: dict[str, FileResult] = {}
        self.summary: dict[str, Any] | None = None
        """Set once all the files are done."""
        self._all_items: list[Item] = []
        self._earlier: Results | None = earlier if earlier is None or earlier.summary else earlier._earlier

    def fill(self, settings: Settings) -> None:
        known, changed = self._reusable()
        if changed is None or changed.rules:
            fresh = _assess(self.index, changed, settings)
        else:
            fresh = ((result.outcome, {}) for result in known.values())
        for outcome, findings in fresh:
            if kept := known.get(outcome.file):
                findings = kept.findings | findings
            self.files[outcome.file] = FileResult(outcome, {name: findings[name] for name in self.names})
        self._all_items = self.items()
        self.summary, self._earlier = self._summarise(), None

    def items(self, rule: str | None = None) -> list[Item]:
        """Those that need attention first; a table that several rules took is listed once."""
        if rule is None and self.summary:
            return self._all_items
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

    def _summarise(self) -> dict[str, Any]:
        kinds = Counter(item.kind for item in self._all_items)
        return {
            "files": len(self.files),
            "tables": kinds["table"],
            "pages": kinds["page"],
            "statuses": Counter(str(item.status) for item in self._all_items),
            "found": [sum(_took(result.findings[name]) for result in self.files.values()) for name in self.names],
        }

    def _reusable(self) -> tuple[dict[str, FileResult], RuleSet | None]:
        """Earlier results, and the rules that they do not cover."""
        earlier = self._earlier
        if (
            not (earlier and earlier.rules and self.rules)
            or replace(earlier.rules, rules=self.rules.rules) != self.rules
        ):
            return {}, self.rules
        # One slow regex fails a file for all the rules.
        if any(result.outcome.status is Status.TIMED_OUT for result in earlier.files.values()):
            return {}, self.rules
        changed = tuple(rule for rule in self.rules.rules if rule not in earlier.rules.rules)
        return earlier.files, replace(self.rules, rules=changed)


def _assess(index: Path, rules: RuleSet | None, settings: Settings) -> Iterator[tuple[Outcome, Findings]]:
    batch, step = Batch(index, rules, **settings), assessor(rules)
    if len(batch.sources) >= _FILES_WORTH_WORKERS:
        yield from batch.run(step, Findings)
        return
    for source in batch.sources:
        if (cancel := settings.get("cancel")) and cancel.is_set():
            raise StoppedError("cancelled")
        try:
            selection = select_source(source, batch.options, rules)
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
