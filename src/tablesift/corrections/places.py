"""Finds the cell or table that a correction names, in a document that another version may read differently."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeVar

from tablesift.core.corrections import Correction
from tablesift.core.model import Cell, Table
from tablesift.core.slots import Grid
from tablesift.language.text import squeeze
from tablesift.meaning.numbers import COMMA, POINT, parse_number

T = TypeVar("T")
TITLE_SEPARATOR = " / "


class MisfitError(Exception):
    """Says why a correction names no single place."""


def label_of(grid: Grid, row: int) -> str:
    cells = grid.row_cells(row)
    return next((cell.text for cell in cells if cell.value is None), cells[0].text if cells else "")


def titles_of(table: Table, col: int) -> tuple[str, ...]:
    return table.columns[col] if table.columns else ()


class Spot(NamedTuple):
    grid: Grid
    cell: Cell


def find_cell(grids: Sequence[Grid], fix: Correction) -> Spot:
    """By its point on the page if it still reads as it did, else by its words. Raises `MisfitError`."""
    grids = _on_page(grids, fix)
    at_point = list(_at_point(grids, fix))
    if found := [spot for spot in at_point if _reads_as_expected(spot.cell, fix)]:
        return found[0]
    named = list(_named(grids, fix))
    is_placed = bool(fix.row or fix.cell)
    found = [spot for spot in named if same_text(spot.cell.text, fix.was)]
    if not found and is_placed:
        found = [spot for spot in named if _reads_as_expected(spot.cell, fix) or _is_blind(fix)]
    if not found:
        if len(now := at_point or named) == 1:
            raise MisfitError(f"the cell now reads “{now[0].cell.text}”, not “{fix.was}”")
        words = (
            f"{key} “{text}”" for key, text in (("text", fix.was), ("row", fix.row), ("column", fix.column)) if text
        )
        raise MisfitError(f"there is no cell with {', '.join(words) or 'that place'}{_page_words(fix)}")
    found = _narrowed(found, lambda spot: _has_caption(spot.grid.table, fix))
    found = _narrowed(found, lambda spot: spot.grid.table.id == fix.table)
    found = _narrowed(found, lambda spot: (spot.cell.row, spot.cell.col) == fix.cell)
    if len(found) > 1:
        raise MisfitError(f"{len(found)} cells fit it; give its page, row, column and table")
    return found[0]


def find_table(grids: Sequence[Grid], fix: Correction) -> Grid:
    """By a point in it, else by a text in it, its caption or its id. Raises `MisfitError`."""
    found = list(_on_page(grids, fix))
    if at_point := next(_at_point(found, fix), None):
        return at_point.grid
    if fix.was:
        found = [grid for grid in found if any(same_text(cell.text, fix.was) for cell in grid.table.cells)]
    if fix.row:
        found = [grid for grid in found if any(_has_label(grid, row, fix.row) for row in range(grid.table.n_rows))]
    # Ids shift when a version finds one table more, so an id decides only where nothing else does.
    if fix.caption and not fix.was:
        found = [grid for grid in found if _has_caption(grid.table, fix)]
    elif fix.table and not (fix.was or fix.row):
        found = [grid for grid in found if grid.table.id == fix.table]
    found = _narrowed(found, lambda grid: _has_caption(grid.table, fix))
    found = _narrowed(found, lambda grid: grid.table.id == fix.table)
    if not found:
        raise MisfitError(f"there is no such table{_page_words(fix)}")
    if len(found) > 1:
        raise MisfitError(f"{len(found)} tables fit it; give one of {', '.join(grid.table.id for grid in found[:9])}")
    return found[0]


def same_text(read: str, typed: str) -> bool:
    """A spreadsheet that saves the file may write 1,200.50 as 1200.5, and (300) as -300."""
    return squeeze(read) == squeeze(typed) or (_amount(read) is not None and _amount(read) == _amount(typed))


def _amount(text: str) -> Decimal | None:
    number = parse_number(text, POINT) or parse_number(text, COMMA)
    return Decimal(number.value) if number else None


def _reads_as_expected(cell: Cell, fix: Correction) -> bool:
    """As it did, or already as it should."""
    return same_text(cell.text, fix.was) or (fix.action != "confirm" and same_text(cell.text, fix.text))


def _is_blind(fix: Correction) -> bool:
    """Whether it was typed without saying what the cell read. One that a program made for an empty cell has a table."""
    return not fix.was and not (fix.digest and fix.table)


def _on_page(grids: Sequence[Grid], fix: Correction) -> Sequence[Grid]:
    return [grid for grid in grids if fix.page is None or not grid.table.pages or fix.page in grid.table.pages]


def _at_point(grids: Sequence[Grid], fix: Correction) -> Iterator[Spot]:
    if fix.point:
        x, y = fix.point
        for grid in grids:
            for cell in grid.table.cells:
                if cell.page == fix.page and (box := cell.bbox) and box[0] <= x <= box[2] and box[1] <= y <= box[3]:
                    yield Spot(grid, cell)


def _named(grids: Sequence[Grid], fix: Correction) -> Iterator[Spot]:
    """The cells, empty ones too, in the row and column that the correction names."""
    for grid in grids:
        table = grid.table
        if not fix.was and fix.caption and not _has_caption(table, fix):
            continue
        if fix.cell and not fix.row:
            row, col = fix.cell
            is_there = fix.table in ("", table.id) and row < table.n_rows and col < table.n_cols
            cells = [grid.at(row, col)] if is_there else []
        else:
            rows = [row for row in range(table.n_rows) if not fix.row or _has_label(grid, row, fix.row)]
            cols = [col for col in range(table.n_cols) if not fix.column or _has_title(table, col, fix.column)]
            cells = list(dict.fromkeys(grid.at(row, col) for row in rows for col in cols))
        yield from (Spot(grid, cell) for cell in cells if fix.page is None or cell.page in (None, fix.page))


def _has_caption(table: Table, fix: Correction) -> bool:
    return bool(fix.caption) and squeeze(fix.caption) in squeeze(table.caption or "")


def _narrowed(found: list[T], is_likelier: Callable[[T], bool]) -> list[T]:
    return list(filter(is_likelier, found)) or found


def _page_words(fix: Correction) -> str:
    return f" on page {fix.page}" if fix.page else ""


def _has_label(grid: Grid, row: int, label: str) -> bool:
    return any(same_text(cell.text, label) for cell in grid.row_cells(row))


def _has_title(table: Table, col: int, title: str) -> bool:
    titles = titles_of(table, col)
    runs = (titles[start:stop] for stop in range(len(titles) + 1) for start in range(stop))
    return any(same_text(TITLE_SEPARATOR.join(run), title) for run in runs)
