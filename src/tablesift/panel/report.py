"""One document's share of the panel. This runs in a worker."""

from collections.abc import Mapping, Sequence

from tablesift.core.model import Table
from tablesift.core.rules import Rule, Selection
from tablesift.core.views.text import format_pages
from tablesift.meaning.identity import Identity, identify
from tablesift.panel.checks import check_sums
from tablesift.panel.coverage import Absences
from tablesift.panel.figures import UNTITLED, read_figures
from tablesift.panel.model import Coverage, Report, RuleResult
from tablesift.panel.recipe import Recipe

LOW_CONFIDENCE = 0.5


def make_report(rules: Sequence[Rule], recipes: Mapping[str, Recipe], selection: Selection) -> Report:
    document = selection.document
    report = Report(document.file, identify(document.file, document.texts), {}, [])
    absences = Absences(document)
    for rule in rules:
        tables = [table for table in document.tables if rule.name in table.rules]
        hits = [hit.page.number for hit in selection.pages if rule.name in hit.rules]
        if tables:
            result = _from_tables(rule.name, tables, recipes[rule.name], report.identity)
            if result.coverage is Coverage.FOUND:
                report.checks += check_sums(rule.name, result, recipes[rule.name])
        elif hits:
            result = RuleResult(Coverage.FOUND, pages=tuple(filter(None, hits)))
        else:
            result = absences.explain(rule)
        report.results[rule.name] = result
    return report


def _from_tables(rule: str, tables: Sequence[Table], recipe: Recipe, identity: Identity) -> RuleResult:
    pages = tuple(dict.fromkeys(page for table in tables for page in table.pages))
    if rule in tables[0].ambiguous:
        places = "; ".join(format_pages(table.pages) or table.id for table in tables)
        return RuleResult(Coverage.AMBIGUOUS, f"{len(tables)} tables match ({places}), so none was used", pages)
    items, figures = read_figures(tables, recipe, identity)
    doubts = {
        "the table may be cut short": any(table.incomplete for table in tables),
        "the table was hard to read": any(table.confidence < LOW_CONFIDENCE for table in tables),
        "some columns cannot be told apart": any(UNTITLED in figure.measure for figure in figures),
        "the table has no figure for the report's own period": not any(figure.is_current for figure in figures),
    }
    held = [doubt for doubt, holds in doubts.items() if holds]
    return RuleResult(Coverage.FOUND, "; ".join(held), pages, items, figures, held)
