"""From a variable back to the cell that prints it, and to the sums that the cell takes part in."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from tablesift.core.model import Cell, Table
from tablesift.core.rules import Selection
from tablesift.core.slots import Grid
from tablesift.corrections.places import label_of, titles_of
from tablesift.language.text import squeeze
from tablesift.meaning.sums import Sum, find_sums
from tablesift.panel.model import Datum, Figure, Report


class Printed(NamedTuple):
    table: Table
    cell: Cell
    is_whole: bool
    """Whether this cell, and no other, is the variable; only then does correcting the one correct the other."""


class Term(Struct, frozen=True):
    item: str
    text: str
    sign: int
    is_own: bool


class ShownSum(Struct, frozen=True):
    terms: list[Term]
    """The total is the last."""
    difference: float | None
    """The total less its parts, where the sum fails."""


def first_figure(report: Report, datum: Datum) -> Figure | None:
    found = (
        one
        for rule, *place in datum.sources[:1]
        for one in report.results[rule].figures
        if [one.item, one.measure, one.period] == place
    )
    return next(found, None)


def find_printed(selection: Selection, report: Report, datum: Datum) -> Printed | None:
    """Of a variable that rests on several figures, the first."""
    tables, text, label, column, page = selection.all_tables, datum.text, datum.label, "", datum.page
    if figure := first_figure(report, datum):
        tables = tuple(table for table in selection.document.tables if datum.sources[0][0] in table.rules)
        text, label, column, page = figure.text, figure.printed_item, figure.column, figure.page
    fits: dict[tuple[bool, ...], list[tuple[Table, Cell]]] = {}
    for table in tables or selection.document.tables:
        grid = Grid(table)
        for cell in table.cells:
            if cell.page == page and text and squeeze(cell.text) == squeeze(text):
                own_label, titles = squeeze(label_of(grid, cell.row)), titles_of(table, cell.col)
                fit = (
                    bool(own_label) and own_label in squeeze(label),
                    own_label == squeeze(label),
                    all(squeeze(one) in squeeze(column) for one in titles),
                )
                fits.setdefault(fit, []).append((table, cell))
    best = max(fits, default=None)
    # A sentence may give a figure that some table of its page prints too.
    if best is None or not (best[0] or datum.sources):
        return None
    return Printed(*fits[best][0], len(fits[best]) == 1 and len(datum.sources) <= 1 and not datum.formula)


def sums_with(table: Table, cell: Cell) -> Iterator[ShownSum]:
    """Those that fail first, then the one of which it is the total."""
    grid = Grid(table)

    def rank(found: Sum) -> tuple[bool, bool]:
        return cell.col in found.holds, found.total != cell.row

    for found in sorted(find_sums(table.cells, table.header_rows, thorough=True, across=False).sums, key=rank):
        rows, misses = dict([*found.parts, (found.total, 0)]), dict(found.misses)
        if cell.row in rows and (cell.col in found.holds or cell.col in misses):
            terms = [Term(label_of(grid, row), grid.at(row, cell.col).text, rows[row], row == cell.row) for row in rows]
            yield ShownSum([term for term in terms if term.text], misses.get(cell.col))
