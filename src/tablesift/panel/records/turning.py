"""A table whose columns are the records, as segments usually are, turned so that its rows are."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablesift.core.model import Cell, Table
from tablesift.core.slots import Grid
from tablesift.language.kinds import is_period
from tablesift.language.text import fold
from tablesift.meaning.dates import find_year
from tablesift.meaning.identity import Identity
from tablesift.meaning.units import is_unit_line
from tablesift.panel.names import plain_name
from tablesift.panel.periods import read_columns, years_back

_LONGEST_DATE = 24


def turn_all(tables: Sequence[Table], identity: Identity) -> list[Table]:
    """A later table with the same records and mostly the same fields is last year's, or a second set of statements'."""
    kept: list[Table] = []
    for table in (_turned(table, identity) for table in tables):
        if table.cells and not any(_repeats(table, earlier) for earlier in kept):
            kept.append(table)
    return kept


def _repeats(table: Table, earlier: Table) -> bool:
    names, known = ({cell.text for cell in one.cells if not cell.col} for one in (table, earlier))
    shared = set(table.columns) & set(earlier.columns) - {()}
    return len(names & known) * 2 > len(names) and len(shared) * 3 >= len(table.columns) - 1


def _turned(table: Table, identity: Identity) -> Table:
    """With the columns and rows of the report's own period only. Its dates may stand above the table, or within it."""
    grid = Grid(table)
    valued = sorted({cell.col for cell in table.cells if cell.value is not None and cell.col})
    paths = table.columns or [()] * table.n_cols
    above = [line for line in (*table.lines_above[-3:], *paths[0]) if _is_date(line)]
    dated = [paths[col] if any(map(find_year, paths[col])) else (*above[-1:], *paths[col]) for col in valued]
    own = {col: one.measure for col, one in zip(valued, read_columns(dated, identity), strict=True) if one.is_current}
    rows, is_current = [], True
    for row in range(table.header_rows, table.n_rows):
        cells = grid.row_cells(row)
        if (
            cells
            and _is_date(cells[0].text)
            and (len(cells) == 1 or find_year(cells[0].text))
            and not _has_figures(cells[1:])
        ):
            is_current = read_columns([[cells[0].text]], identity)[0].is_current
        elif is_current and any(cell.value is not None and cell.col in own for cell in cells):
            rows.append(row)
    titles = [tuple(plain_name(cell.text) for cell in grid.row_cells(row) if cell.col < valued[0]) for row in rows]
    body: list[Cell] = []
    for at, (col, name) in enumerate(own.items() if rows else (), 1):
        body.append(Cell(at, 0, 1, 1, name, page=grid.at(rows[0], col).page))
        figures = (grid.at(row, col) for row in rows)
        body += [
            replace(cell, row=at, col=place, rowspan=1, colspan=1)
            for place, cell in enumerate(figures, 1)
            if cell.text and cell.col == col
        ]
    return replace(
        table, n_rows=len(own) + 1, n_cols=len(rows) + 1, header_rows=1, columns=((), *titles), cells=tuple(body)
    )


def _has_figures(cells: Sequence[Cell]) -> bool:
    return any(cell.value is not None for cell in cells)


def _is_date(text: str) -> bool:
    is_named = (
        is_period(text) or (find_year(text) and text.lstrip()[:4].isdigit()) or years_back(fold(text)) is not None
    )
    return len(text) <= _LONGEST_DATE and bool(is_named) and not is_unit_line(text)
