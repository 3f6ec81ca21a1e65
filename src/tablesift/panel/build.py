"""The library's way to a panel."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from tablesift.batch import Batch, Outcome, Settings, Sources, StrPath
from tablesift.core.atomic import refuse_inputs, replacing_all
from tablesift.core.errors import UsageError
from tablesift.core.outcome import all_failed
from tablesift.panel.model import Coverage, Report, Verdict
from tablesift.panel.output import (
    CHECKS,
    COVERAGE,
    DATASET,
    LONG,
    SOURCES,
    output_paths,
    row_writers,
    typed_columns,
    write_stata,
)
from tablesift.panel.recipe import read_recipes
from tablesift.panel.report import make_report
from tablesift.panel.sheets import Checks, CoverageSheet, Long, PanelSheet, Value, dataset
from tablesift.panel.sheets.wide import Wide
from tablesift.panel.store import Store
from tablesift.panel.variables import read_variables
from tablesift.rules import Rules, RuleSet, Selection, load_rules


class Panel:
    """The sheets `dataset`, `coverage`, `checks`, `sources` and `long`, and a wide sheet named after each rule."""

    def __init__(self, rules: RuleSet) -> None:
        self.files: list[Outcome] = []
        """What became of each file, in source order."""
        self.coverage: Counter[Coverage] = Counter()
        """How many pairs of a file and a rule have each status."""
        self.unknown_scales = 0
        """How many figures have no value because no unit is stated for them."""
        self.kept_earlier = False
        """Whether an earlier output stays, because no file could be read."""
        self._store = Store(read_recipes(rules))
        self._verdicts: Counter[Verdict] | None = None
        self._wide = [Wide(rule.name, bool(rule.statement)) for rule in rules.rules if not rule.page_text]
        labels = read_variables(rules).labels
        self._dataset = dataset.Dataset(labels)
        self._sheets: dict[str, PanelSheet] = {
            COVERAGE: CoverageSheet([rule.name for rule in rules.rules]),
            CHECKS: Checks(),
            LONG: Long(),
        }
        if labels:
            self._sheets |= {DATASET: self._dataset, SOURCES: dataset.Sources(labels)}
        for wide in self._wide:
            self._sheets[f"{wide.rule} (wide)" if wide.rule in self._sheets else wide.rule] = wide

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
            self.files.append(outcome)
            self._store.add(report)
            self.coverage.update(result.coverage for result in report.results.values())
            for wide in self._wide:
                wide.include(result := report.results[wide.rule])
                self.unknown_scales += sum(figure.has_unknown_scale for figure in result.figures)
        for wide in self._wide:
            wide.finish()

    def write_drafts(self, drafts: Mapping[str, Path]) -> None:
        if LONG not in drafts:
            write_stata(self.to_pandas(DATASET), self._dataset.labels, drafts[DATASET])
            return
        verdicts: Counter[Verdict] = Counter()
        with row_writers(drafts, {name: sheet.titles for name, sheet in self._sheets.items()}) as add_to:
            for report in self._store:
                verdicts.update(check.verdict for check in report.checks)
                for name, sheet in self._sheets.items():
                    for row in sheet.rows(report):
                        add_to[name](row)
        self._verdicts = verdicts


def report_maker(rules: RuleSet) -> Callable[[Selection], Report]:
    return partial(make_report, rules.rules, read_recipes(rules), read_variables(rules))


def build_panel(sources: Sources, rules: Rules, output: StrPath | None = None, **settings: Unpack[Settings]) -> Panel:
    """Reads the documents into a panel. With `output` it is also written, and an interrupted run can be resumed."""
    loaded = load_rules(rules)
    panel = Panel(loaded)
    target = None if output is None else Path(output)
    paths = output_paths(target, panel.sheet_names) if target else {}
    batch = Batch(sources, loaded, **settings)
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
