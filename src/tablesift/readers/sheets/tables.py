"""Turns the tables found on sheets into drafts, with the lines around them as titles and notes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import numpy as np

from tablesift.core.cells import CELLS_A_BLOCK, Block
from tablesift.core.model import Cell, Draft, PageText, Reading
from tablesift.language.cleaning import one_line
from tablesift.meaning.captions import is_numbered_caption
from tablesift.meaning.header_rows import has_figures, sort_of
from tablesift.meaning.headers import TOP_ROWS
from tablesift.readers.grids import new_draft
from tablesift.readers.sheets.regions import find_regions
from tablesift.readers.sheets.regions.margins import are_lines, is_fields, without_rulings
from tablesift.readers.sheets.rows import Rows
from tablesift.readers.sheets.sheet import Area, Sheet
from tablesift.readers.sheets.store import run_bounds
from tablesift.readers.sheets.surroundings import Surroundings

_MOST_LOOSE_CELLS = 1000
"""A larger table has all but its first rows in blocks."""
_STYLED_ROWS = 10
_LONGEST_ENTRY = 80
_SHORTEST_LIST = 5
_SETTINGS = 4


def read_tables(sheets: Iterable[Sheet]) -> Reading:
    """Uses up the sheets."""
    drafts: list[Draft] = []
    text = bytearray()
    for sheet in sheets:
        if sheet.cells:
            drafts += _drafts(sheet)
            if text:
                text += sheet.cells.into_text()
            else:
                text = sheet.cells.into_text()
        del sheet  # Or it would stay while the next is read.
    return Reading(drafts=drafts, texts=(PageText(None, str(memoryview(text)[:-1], "utf-8")),))


def _drafts(sheet: Sheet) -> Iterator[Draft]:
    rows = without_rulings(Rows.of(sheet.cells))
    tables = _find_tables(sheet, rows)
    around = Surroundings(rows, tables)
    marked = {(area.top, area.left): depth for area, depth in sheet.defined.items()}
    for area in sorted(tables):
        draft, table = new_draft([], area.bottom - area.top, area.right - area.left), tables[area]
        draft.sheet, draft.range = sheet.name, str(area)
        draft.id = f"{sheet.name}!{area}" if sheet.name else str(area)
        draft.header_rows = marked.get((area.top, area.left))
        draft.styled_rows = _styled_rows(table, area)
        draft.caption, draft.lines_above, draft.lines_below = around.of(area)
        loose = len(table)
        if table.lengths.sum() > _MOST_LOOSE_CELLS:
            loose = int(table.places.searchsorted(area.top + max(TOP_ROWS, draft.header_rows or 0)))
            draft.blocks = _take_blocks(table[loose:], area)
        draft.cells = _take_cells(table[:loose], area)
        yield draft


def _find_tables(sheet: Sheet, rows: Rows) -> dict[Area, Rows]:
    whole = Rows.of(sheet.cells) if sheet.defined else rows
    defined = {area: table for area in sheet.defined if (table := whole.within(*area))}
    if defined:
        rows = Rows.of(sheet.cells.without(np.concatenate([table.indexes() for table in defined.values()])))
    found = [table for table in find_regions(rows, is_text_file=sheet.name is None) if len(table) > 1]
    tallest = max(map(len, chain(found, defined.values())), default=0)
    # A form alone on its sheet is a table.
    proper = found if len(found) == 1 and not defined else [table for table in found if not _is_form(table)]
    if proper or defined:
        found = [table for table in proper if len(table) == tallest or not _is_scrap(table, tallest)]
    elif not found:
        found = [table for table in [_only_list(rows)] if table and (sheet.name is None or not _is_remark(table))]
    # A defined table ends before the blank rows that wait at its end.
    trimmed = {area._replace(bottom=table.place(-1) + 1): table for area, table in defined.items()}
    return {_area(table): table for table in found} | trimmed


def _is_form(rows: Rows) -> bool:
    """Labels with colons and their answers: beside a real table, these are notes on it."""
    return is_fields(rows) and sum(map(has_figures, rows)) * 2 <= len(rows)


def _is_scrap(rows: Rows, tallest: int) -> bool:
    """A few stray cells that make no grid, or a few settings (Date | 2024-03-15) beside a much larger table."""
    full = rows[rows.lengths > 1]
    if not 1 < len(full) <= _SETTINGS:
        return len(full) < 2
    return all(len(row) == 2 for row in full) and sort_of(full[0][1]) != "word" and len(full) * _SETTINGS < tallest


def _is_remark(rows: Rows) -> bool:
    """A few lines of words, or paragraphs, as on a workbook's cover sheet."""
    if len(rows) == 1 or any(sort_of(row[0]) == "figure" for row in rows[1:_SHORTEST_LIST]):
        return False
    if len(rows) < _SHORTEST_LIST or rows[-1][0].row - rows[0][0].row >= len(rows) * 1.2:
        return True
    return len(rows.cells.texts.at(rows.starts).decode()) - len(rows) > _LONGEST_ENTRY * len(rows)


def _only_list(rows: Rows) -> Rows:
    """On a sheet with no grid: its single row of cells, or its single column below any title."""
    if len(rows) < _SHORTEST_LIST and len(wide := rows[~are_lines(rows)]) == 1:
        return wide
    places = rows[:4].places
    stands_apart = len(places) > 3 and places[1] - places[0] > places[2] - places[1]
    entries = rows[1:] if rows and (stands_apart or is_numbered_caption(rows[0][0].text)) else rows
    if len(entries) < 2:
        return rows[:0]
    cols = entries.first_cols
    listed = entries[cols == np.sort(cols)[len(cols) // 2]]  # A column that has most of them has the middle one.
    return listed if len(listed) * 2 > len(entries) else rows[:0]


def _area(rows: Rows) -> Area:
    right, height = rows.last_cols + 1, 1
    if rows.cells.spans is not None:
        # A lone merged text is a heading, whose width says nothing of the table's.
        right += (rows.last_colspans - 1) * (rows.lengths > 1)
        height = max(cell.rowspan for cell in rows[-1])
    return Area(rows.place(0), int(rows.first_cols.min()), rows.place(-1) + height, int(right.max()))


def _take_cells(rows: Rows, area: Area) -> list[Cell]:
    """Placed from the table's own corner, with their lines joined and their spans ending at its edges."""
    top, left, bottom, right = area
    is_moved = top or left
    cells: list[Cell] = []
    for row in rows:
        index = row[0].row - top
        for cell in row:
            if cell.rowspan != 1 or cell.colspan != 1 or "\n" in cell.text:
                spans = min(cell.rowspan, bottom - cell.row), min(cell.colspan, right - cell.col)
                text = one_line(cell.text) if "\n" in cell.text else cell.text
                cells.append(Cell(index, cell.col - left, *spans, text, cell.value))
            else:
                cells.append(Cell(index, cell.col - left, 1, 1, cell.text, cell.value) if is_moved else cell)
    return cells


def _take_blocks(rows: Rows, area: Area) -> list[Block]:
    """As `_take_cells`, which only the blocks with a merge or a line break need."""
    blocks = []
    for start, stop in pairwise(run_bounds(rows.lengths.cumsum() // CELLS_A_BLOCK).tolist()):
        indexes = rows[start:stop].indexes()
        block = rows.cells.block(indexes, area.top, area.left)
        is_plain = b"\n" not in block.texts and rows.cells.spans_at(indexes).max() == 1
        blocks.append(block if is_plain else Block.of(_take_cells(rows[start:stop], area)))
    return blocks


def _styled_rows(rows: Rows, area: Area) -> int:
    """The leading rows whose titles are bold or filled, as the rows of the body are not."""
    if rows.cells.looks is None:
        return 0
    whole = list(map(rows.looks, range(min(len(rows), 3 * _STYLED_ROWS))))
    looks = [row[len(row) > 1 :] for row in whole]
    full = [row[1:] for row in whole if len(row) > 1]
    usual = {0, *(look for look, _ in Counter(chain.from_iterable(full[len(full) // 2 :])).most_common(1))}
    for index, row in enumerate(looks[:_STYLED_ROWS]):
        if sum(look not in usual for look in row) * 2 <= len(row):
            return rows[index - 1][0].row + 1 - area.top if index else 0
    return 0
