"""Tables made from rows of texts, with their meaning found."""

from tablesift.core.model import Cell, Draft, PageText, Reading
from tablesift.meaning.interpretation import interpret


def table_of(rows, *args, **more):
    cells = [Cell(r, c, 1, 1, text) for r, row in enumerate(rows) for c, text in enumerate(row) if text]
    return table_from(cells, *args, size=(len(rows), len(rows[0])), **more)


def table_from(cells, above=(), text="", header_rows=1, size=None, **more):
    n_rows, n_cols = size or (cells[-1].row + 1, cells[-1].col + 1)
    shape = {"n_rows": n_rows, "n_cols": n_cols, "header_rows": header_rows}
    draft = Draft(id="t1", kind="native", cells=cells, lines_above=tuple(above), **shape, **more)
    return next(interpret(Reading(drafts=[draft], texts=(PageText(1, text),)), "a"))


def numbers(table):
    return [(cell.value, cell.scale) for cell in table.cells if cell.value is not None]


def scales(table):
    return [scale for _, scale in numbers(table)]
