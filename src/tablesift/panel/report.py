"""One document's share of the panel. This runs in a worker."""

from collections.abc import Mapping, Sequence

from tablesift.core.model import Table
from tablesift.core.rules import Rule, Selection
from tablesift.core.views.text import format_pages
from tablesift.meaning.identity import Identity, identify
from tablesift.panel.checks import check_sums
from tablesift.panel.coverage import Absences
from tablesift.panel.figures import read_figures
from tablesift.panel.model import LOW_CONFIDENCE, Coverage, Report, RuleResult, table_doubts
from tablesift.panel.recipe import Recipe, Variable
from tablesift.panel.statements.report import add_statements
from tablesift.panel.statements.variables import datum_of
from tablesift.panel.variables import Variables

__all__ = ["LOW_CONFIDENCE", "make_report"]


def make_report(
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
        elif hits:
            result = RuleResult(Coverage.FOUND, pages=tuple(filter(None, hits)))
        else:
            result = absences.explain(rule)
        report.results[rule.name] = result
    for variable in variables.from_rules:
        _add_variable(report, variable)
    return report


def _from_tables(rule: str, tables: Sequence[Table], recipe: Recipe, identity: Identity) -> RuleResult:
    pages = tuple(dict.fromkeys(page for table in tables for page in table.pages))
    if rule in tables[0].ambiguous:
        places = "; ".join(format_pages(table.pages) or table.id for table in tables)
        return RuleResult(Coverage.AMBIGUOUS, f"{len(tables)} tables match ({places}), so none was used", pages)
    items, figures = read_figures(tables, recipe, identity)
    doubts = table_doubts(tables, figures)
    return RuleResult(Coverage.FOUND, "; ".join(doubts), pages, items, figures, doubts)


def _add_variable(report: Report, variable: Variable) -> None:
    for rule in variable.rule or report.results:
        found = report.results[rule].figures if rule in report.results else []
        figures = [one for one in found if (one.item, one.measure) == (variable.item, variable.column)]
        for figure in figures:
            figure.variable = variable.name
        if datum := datum_of(rule, [one for one in figures if one.is_current][:1]):
            report.variables.setdefault(variable.name, datum)
