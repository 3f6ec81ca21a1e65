"""Corrections for cells, tables and variables that a program has at hand, with all that finds them again."""

from pathlib import PureWindowsPath

from msgspec.structs import replace

from tablesift.core.corrections import Correction
from tablesift.core.errors import UsageError
from tablesift.core.model import Table
from tablesift.core.slots import Grid
from tablesift.corrections.places import TITLE_SEPARATOR, label_of, titles_of


def correct_cell(table: Table, row: int, col: int, text: str, *, digest: str, note: str = "") -> Correction:
    """The text that was read confirms the cell, and an empty one clears it."""
    if not (0 <= row < table.n_rows and 0 <= col < table.n_cols):
        raise UsageError(f"the table {table.id} has no row {row} and column {col}, counted from 0")
    fix, text = _at_cell(Grid(table), row, col, digest), text.strip()
    if text == fix.was:
        return replace(fix, action="confirm", note=note)
    return replace(fix, action="change" if text else "clear", text=text, note=note)


def correct_unit(table: Table, unit: str, *, digest: str, note: str = "") -> Correction:
    """`unit` is as a document would state it: 单位：万元, in thousands of dollars."""
    return replace(_at_table(table, digest), unit=unit, note=note)


def reject_table(table: Table, rule: str = "", *, digest: str, note: str = "") -> Correction:
    """With no rule, the table is left out of every run."""
    return replace(_at_table(table, digest), action="reject", rule=rule, note=note)


def pick_table(table: Table, rule: str, *, digest: str, note: str = "") -> Correction:
    """In its document the rule takes the tables picked for it, and no others."""
    return replace(_at_table(table, digest), action="pick", rule=rule, note=note)


def correct_variable(
    file: str, variable: str, value: object, *, digest: str, page: int | None = None, note: str = ""
) -> Correction:
    """Sets a variable of the dataset, in base units. None clears it, and its present value confirms it."""
    fix = Correction(file=_name(file), variable=variable, page=page, digest=digest, note=note)
    return replace(fix, action="clear") if value is None else replace(fix, text=str(value))


def _at_cell(grid: Grid, row: int, col: int, digest: str) -> Correction:
    cell, table = grid.at(row, col), grid.table
    box = cell.bbox
    return Correction(
        file=_name(table.file),
        page=cell.page,
        row=label_of(grid, cell.row),
        column=TITLE_SEPARATOR.join(titles_of(table, cell.col)),
        was=cell.text if cell.corrected_from is None else cell.corrected_from,
        caption=table.caption or "",
        table=table.id,
        cell=(cell.row, cell.col),
        point=box and (round((box[0] + box[2]) / 2, 1), round((box[1] + box[3]) / 2, 1)),
        digest=digest,
    )


def _at_table(table: Table, digest: str) -> Correction:
    """A table is known by its most telling cell: the longest number on its first page."""
    first = [cell for cell in table.cells if cell.page == table.cells[0].page]
    cell = max(first, key=lambda cell: (cell.corrected_from is None, cell.value is not None, len(cell.text)))
    return replace(_at_cell(Grid(table), cell.row, cell.col, digest), row="", column="", cell=None)


def _name(file: str) -> str:
    return file if "://" in file else PureWindowsPath(file).name
