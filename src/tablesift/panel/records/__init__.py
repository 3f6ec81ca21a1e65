"""Tables whose rows are people, segments or projects, which no two companies share: a row for each record."""

from collections.abc import Sequence

from tablesift.core.model import Table
from tablesift.meaning.identity import Identity
from tablesift.panel.figures import read_figures
from tablesift.panel.model import ABOUT_ITEMS, CheckResult, Coverage, RuleResult
from tablesift.panel.recipe import FIELDS, ITEMS, RECORDS, Recipe
from tablesift.panel.records.education import add_bands
from tablesift.panel.records.reading import RecordTable, ranked_records
from tablesift.panel.records.totals import check_totals, mark_details
from tablesift.panel.records.turning import turn_all


def add_records(
    rule: str, result: RuleResult, tables: Sequence[Table], recipe: Recipe, identity: Identity
) -> list[CheckResult]:
    """Unless the layout says that the rows are items. Which sheet the rule gets is decided later, from all reports."""
    layout = recipe.layout
    if layout.bands:
        add_bands(result)
    if layout.ranked_by or layout.rows == ITEMS:
        result.records = ranked_records(result) if layout.rows == RECORDS else []
        return []
    if layout.rows == FIELDS:
        tables = turn_all(tables, identity)
        result.items, result.figures = read_figures(tables, recipe, identity)
    readings = [RecordTable(table, recipe, identity) for table in tables]
    result.looks_like_records = bool(layout.rows) or any(one.looks_like_records for one in readings)
    checks: list[CheckResult] = []
    for table, reading in zip(tables, readings, strict=True):
        records = reading.records()
        if not layout.fields or any(title in record.fields for record in records for title in layout.fields):
            checks += check_totals(rule, records, layout.fields)
            if layout.rows != FIELDS:
                mark_details(records, result.records, table.caption or "")
            result.records += records
    if layout.rows:
        result.doubts = [doubt for doubt in result.doubts if doubt not in ABOUT_ITEMS]
        result.detail = "; ".join(result.doubts)
        if not result.records:
            result.coverage, result.detail = Coverage.NOT_FOUND, "its table has no rows with the layout's fields"
    return checks if result.looks_like_records else []
