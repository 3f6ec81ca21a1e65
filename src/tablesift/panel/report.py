"""One document's share of the panel. This runs in a worker."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tablesift.core.model import Table
from tablesift.core.rules import Rule, Selection
from tablesift.core.views.text import format_pages
from tablesift.language.kinds import is_total
from tablesift.meaning.identity import Identity, identify
from tablesift.panel.checks import check_sums
from tablesift.panel.coverage import Absences
from tablesift.panel.facts.finding import Finder
from tablesift.panel.figures import read_figures
from tablesift.panel.model import LOW_CONFIDENCE, Coverage, Datum, Report, RuleResult, table_doubts
from tablesift.panel.recipe import Recipe, Variable
from tablesift.panel.records import add_records
from tablesift.panel.records.totals import sum_of_records
from tablesift.panel.sheets.corrections import correct_variables, values_set
from tablesift.panel.statements.correcting import with_value
from tablesift.panel.statements.report import add_statements
from tablesift.panel.statements.variables import datum_of
from tablesift.panel.variables import Variables

__all__ = ["LOW_CONFIDENCE", "make_report"]


def make_report(
    rules: Sequence[Rule], recipes: Mapping[str, Recipe], variables: Variables, selection: Selection
) -> Report:
    """A variable that the user set is put into its cell, and the report is made again."""
    document = selection.document
    report = as_read = _read_report(rules, recipes, variables, selection)
    for name, value in values_set(document.corrections, variables).items():
        old = report.variables.get(name)
        if old and (changed := with_value(document, report, old, value)):
            document = changed
            report = _read_report(rules, recipes, variables, replace(selection, document=document))
    correct_variables(report, document.corrections, variables, as_read.variables)
    return report


def _read_report(
    rules: Sequence[Rule], recipes: Mapping[str, Recipe], variables: Variables, selection: Selection
) -> Report:
    document = selection.document
    report = Report(document.file, identify(document.file, document.texts), {}, [])
    absences = Absences(document)
    add_statements(report, document, rules, recipes, variables)
    for rule in rules:
        tables = [table for table in document.tables if rule.name in table.rules]
        hits = [hit.page.number for hit in selection.pages if rule.name in hit.rules]
        if tables:
            result = report.results.pop(rule.name, None) or _from_tables(
                rule.name, tables, recipes[rule.name], report.identity
            )
            if result.coverage is Coverage.FOUND:
                report.checks += check_sums(rule.name, result, recipes[rule.name])
                result.marks += ["unit corrected"] * any(table.corrected_unit for table in tables)
                result.marks += ["table picked"] * any(table.method == "picked" for table in tables)
                if not rule.statement:
                    report.checks += add_records(rule.name, result, tables, recipes[rule.name], report.identity)
        elif hits:
            result = RuleResult(Coverage.FOUND, pages=tuple(filter(None, hits)))
        else:
            result = absences.explain(rule)
        report.results[rule.name] = result
    for variable in variables.from_rules:
        _add_variable(report, variable, recipes)
    if variables.facts:
        finder = Finder(document, selection.all_tables, variables.facts, report.identity)
        for fact in variables.facts:
            if datum := finder.find(fact, recipes[fact.name]):
                _add_fact(report, fact.name, datum)
    return report


def _from_tables(rule: str, tables: Sequence[Table], recipe: Recipe, identity: Identity) -> RuleResult:
    pages = tuple(dict.fromkeys(page for table in tables for page in table.pages))
    if rule in tables[0].ambiguous:
        places = "; ".join(format_pages(table.pages) or table.id for table in tables)
        return RuleResult(Coverage.AMBIGUOUS, f"{len(tables)} tables match ({places}), so none was used", pages)
    items, figures = read_figures(tables, recipe, identity)
    doubts = table_doubts(tables, figures)
    return RuleResult(Coverage.FOUND, "; ".join(doubts), pages, items, figures, doubts)


def _add_fact(report: Report, name: str, stated: Datum) -> None:
    """A variable of the same name from a rule's table serves where the fact is doubted."""
    tabled = report.variables.get(name)
    if tabled is None or not stated.doubts:
        report.variables[name] = stated
    elif stated.value not in (None, tabled.value):
        tabled.doubts += (f"{f'page {stated.page}' if stated.page else 'a sentence'} says {stated.text}",)


def _add_variable(report: Report, variable: Variable, recipes: Mapping[str, Recipe]) -> None:
    for rule in variable.rule or report.results:
        if (result := report.results.get(rule)) is None:
            continue
        if result.looks_like_records and (datum := sum_of_records(result, variable.item, variable.column)):
            report.variables.setdefault(variable.name, datum)
        found = result.bands if variable.item in result.banded else result.bands + result.figures
        figures = [one for one in found if one.item == variable.item and one.measure == variable.column]
        for figure in figures:
            figure.variable = variable.name
        if datum := datum_of(rule, [one for one in figures if one.is_current][:1]):
            layout = recipes[rule].layout
            if layout.ranked_by and variable.item == layout.rank.replace("{}", "1"):
                others = (one for one in result.figures if one.measure == variable.column and not is_total(one.item))
                is_outranked = any(one.is_current and (one.value or 0) > (datum.value or 0) for one in others)
                datum.doubts += ("a later row has a larger figure",) * is_outranked
            report.variables.setdefault(variable.name, datum)
