"""Carries a variable that the user set back to the cell that it was read from, so that the checks see it."""

from decimal import Decimal

from msgspec.structs import replace

from tablesift.core.model import Cell, Document, Table
from tablesift.panel.model import Datum, Report


def with_value(document: Document, report: Report, old: Datum, value: Decimal | None) -> Document | None:
    """None unless the variable is one printed figure of one rule's table."""
    if len(old.sources) != 1 or old.formula or value == old.value:
        return None
    rule, *place = old.sources[0]
    figure = next((one for one in report.results[rule].figures if [one.item, one.measure, one.period] == place), None)
    if figure is None or not figure.scale:
        return None
    found = [
        (table, cell)
        for table in document.tables
        if rule in table.rules
        for cell in _printing(table, figure.printed_item, figure.text)
        if cell.page == figure.page
    ]
    if not found:
        return None
    titled = [one for one in found if one[0].columns and _is_under(one[0].columns[one[1].col], figure.column)]
    table, cell = (titled or found)[0]
    # The statement may print the opposite of the variable's sign.
    sign = -1 if figure.number and cell.value and Decimal(cell.value) != figure.number else 1
    text = "" if value is None else f"{sign * value / figure.scale:f}"
    changed = replace(cell, text=text, value=text or None, doubt=None, corrected_from=cell.text)
    cells = tuple(changed if one is cell else one for one in table.cells)
    return replace(
        document, tables=tuple(replace(one, cells=cells) if one is table else one for one in document.tables)
    )


def _printing(table: Table, label: str, text: str) -> list[Cell]:
    """The cells with that text in a row with that label, or else the only one."""
    rows = {cell.row for cell in table.cells if cell.text and "".join(cell.text.split()) == "".join(label.split())}
    same = [cell for cell in table.cells if cell.text == text]
    return [cell for cell in same if cell.row in rows] or (same if len(same) == 1 else [])


def _is_under(path: tuple[str, ...], printed: str) -> bool:
    return bool(path) and printed.endswith(path[-1])
