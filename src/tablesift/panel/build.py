"""The library's way to a panel."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from msgspec.structs import replace

from tablesift.batch import Batch, Outcome, Settings, Sources, StrPath
from tablesift.batch.correcting import tally
from tablesift.core.atomic import refuse_inputs, replacing_all
from tablesift.core.errors import Status, UsageError
from tablesift.core.outcome import all_failed
from tablesift.core.rules import Rule
from tablesift.corrections import Corrections, Fit, load_corrections
from tablesift.panel.model import Coverage, Report, Verdict
from tablesift.panel.output import (
    CHECKS,
    CORRECTIONS,
    COVERAGE,
    DATASET,
    LONG,
    SOURCES,
    output_paths,
    row_writers,
    typed_columns,
    write_stata,
)
from tablesift.panel.recipe import ITEMS, Recipe, read_recipes
from tablesift.panel.report import make_report
from tablesift.panel.sheets import Checks, CoverageSheet, Long, PanelSheet, Value, dataset
from tablesift.panel.sheets.corrections import CorrectionsSheet
from tablesift.panel.sheets.records import Records
from tablesift.panel.sheets.wide import Wide
from tablesift.panel.store import Store
from tablesift.panel.variables import read_variables
from tablesift.rules import Rules, RuleSet, Selection, load_rules


class Panel:
    """The sheets `dataset`, `coverage`, `checks`, `sources` and `long`, and a wide or a record sheet for each rule."""

    def __init__(self, rules: RuleSet, corrections: Corrections | None = None) -> None:
        self.files: list[Outcome] = []
        """What became of each file, in source order."""
        self.coverage: Counter[Coverage] = Counter()
        """How many pairs of a file and a rule have each status."""
        self.unknown_scales = 0
        """How many figures have no value because no unit is stated for them."""
        self.kept_earlier = False
        """Whether an earlier output stays, because no file could be read."""
        self.facts: Counter[str] = Counter()
        """In how many files each fact was found."""
        self._corrections = corrections
        recipes, variables = read_recipes(rules), read_variables(rules)
        self._store = Store(recipes)
        self._verdicts: Counter[Verdict] | None = None
        self._fact_names = [fact.name for fact in variables.facts]
        labels = variables.labels
        self._dataset = dataset.Dataset(labels, variables.in_words)
        self._sheets: dict[str, PanelSheet] = {
            COVERAGE: CoverageSheet([rule.name for rule in rules.rules]),
            CHECKS: Checks(),
            LONG: Long(),
        }
        if labels:
            self._sheets |= {DATASET: self._dataset, SOURCES: dataset.Sources(labels)}
        if corrections:
            self._sheets[CORRECTIONS] = CorrectionsSheet()
        self._wide: list[Wide] = []
        self._records: list[Records] = []
        self._undecided: dict[str, Records] = {}
        """By the name of the wide sheet that each replaces, if its rule's tables turn out to hold records."""
        for rule in rules.rules:
            if not rule.page_text:
                self._add_sheets(rule, recipes[rule.name])

    def _add_sheets(self, rule: Rule, recipe: Recipe) -> None:
        name = f"{rule.name} (wide)" if rule.name in self._sheets else rule.name
        rows = ITEMS if rule.statement else recipe.layout.rows or (ITEMS if recipe.layout.ranked_by else None)
        if rows in (ITEMS, None) or recipe.layout.ranked_by:
            self._sheets[name] = wide = Wide(rule.name, bool(rule.statement))
            self._wide.append(wide)
        if rows != ITEMS:
            self._records.append(records := Records(rule.name, recipe))
            if rows:
                self._sheets[f"{rule.name} (records)" if rule.name in self._sheets else rule.name] = records
            else:
                self._undecided[name] = records

    @property
    def corrections(self) -> list[Fit]:
        """What became of each of the user's corrections."""
        return tally(self._corrections, self.files)

    @property
    def sheet_names(self) -> list[str]:
        return list(self._sheets)

    @property
    def verdicts(self) -> Counter[Verdict]:
        """How many rows of the sheet `checks` have each result."""
        if self._verdicts is None:
            self._verdicts = Counter(check.verdict for report in self._store for check in report.checks)
        return self._verdicts

    def rows(self, sheet: str = LONG) -> Iterator[dict[str, Value]]:
        """Each row by its column titles. Figures are exact decimals."""
        chosen = self._sheet(sheet)
        return (dict(zip(chosen.titles, row, strict=True)) for report in self._store for row in chosen.rows(report))

    def to_pandas(self, sheet: str = LONG) -> Any:
        from tablesift.core.views.frame import import_pandas

        chosen = self._sheet(sheet)
        columns = typed_columns(chosen.titles, [row for report in self._store for row in chosen.rows(report)])
        types = {str: "string", int: "Int64", Decimal: "float64"}
        return import_pandas().DataFrame(columns).astype({title: types[kind] for title, kind in chosen.titles.items()})

    def write(self, output: StrPath) -> list[Path]:
        """To a .xlsx, .csv or .parquet file, or the dataset alone to a .dta file. Returns the files written."""
        paths = output_paths(Path(output), self.sheet_names)
        refuse_inputs(paths.values(), (Path(one.file) for one in self.files))
        with replacing_all(Path(output), paths.values()) as drafts:
            self.write_drafts({sheet: drafts[path] for sheet, path in paths.items()})
        return list(dict.fromkeys(paths.values()))

    def _sheet(self, name: str) -> PanelSheet:
        if name not in self._sheets:
            raise UsageError(f"the panel has no sheet “{name}”; its sheets are {', '.join(self._sheets)}")
        return self._sheets[name]

    def fill(self, results: Iterable[tuple[Outcome, Report]]) -> None:
        """Takes the whole run's results, once."""
        for outcome, report in results:
            has_facts = outcome.status is Status.NO_MATCH and report.variables
            status = Status.OK if has_facts else outcome.status
            self.files.append(replace(outcome, status=status, corrections=tuple(report.corrections)))
            self.facts.update(name for name in self._fact_names if name in report.variables)
            self._store.add(report)
            self.coverage.update(result.coverage for result in report.results.values())
            unscaled = [one for result in report.results.values() for one in result.figures if one.scale is None]
            self.unknown_scales += sum(one.has_unknown_scale for one in unscaled)
            for wide in self._wide:
                wide.include(report.results[wide.rule])
            for records in self._records:
                records.include(report)
        for wide in self._wide:
            wide.finish()
        for records in self._records:
            records.finish()
        self._sheets |= {name: records for name, records in self._undecided.items() if records.is_fitting}

    def write_drafts(self, drafts: Mapping[str, Path]) -> None:
        if LONG not in drafts:
            write_stata(self.to_pandas(DATASET), self._dataset.labels, drafts[DATASET])
            return
        verdicts: Counter[Verdict] = Counter()
        with row_writers(drafts, {name: sheet.titles for name, sheet in self._sheets.items()}) as add_to:
            for report in self._store:
                verdicts.update(check.verdict for check in report.checks)
                for name, sheet in self._sheets.items():
                    add_to[name](sheet.rows(report))
        self._verdicts = verdicts


def report_maker(rules: RuleSet) -> Callable[[Selection], Report]:
    return partial(make_report, rules.rules, read_recipes(rules), read_variables(rules))


def build_panel(
    sources: Sources,
    rules: Rules,
    output: StrPath | None = None,
    *,
    corrections: StrPath | Corrections | None = None,
    **settings: Unpack[Settings],
) -> Panel:
    """Reads the documents into a panel. With `output` it is also written, and an interrupted run can be resumed."""
    loaded = load_rules(rules)
    fixes = None if corrections is None else load_corrections(corrections)
    panel = Panel(loaded, fixes)
    target = None if output is None else Path(output)
    paths = output_paths(target, panel.sheet_names) if target else {}
    batch = Batch(sources, loaded, corrections=fixes, **settings)
    batch.check(*paths.values())
    results = batch.run(report_maker(loaded), Report, resume=target)
    if target is None:
        panel.fill(results)
        return panel
    with replacing_all(target, paths.values()) as drafts:
        panel.fill(results)
        panel.write_drafts({sheet: drafts[path] for sheet, path in paths.items()})
        if all_failed(panel.files):
            drafts.prefer_earlier()
    panel.kept_earlier = not drafts.wanted
    return panel
