"""Turns the tables found on sheets into drafts, with the lines around them as titles and notes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tablesift.core.model import Cell, Draft, PageText, Reading
from tablesift.language.cleaning import one_line
from tablesift.meaning.captions import is_numbered_caption
from tablesift.meaning.header_rows import Row, has_figures, sort_of
from tablesift.readers.grids import as_text, new_draft
from tablesift.readers.sheets.regions import find_regions, split_rows
from tablesift.readers.sheets.regions.margins import is_fields, is_line, is_ruling
from tablesift.readers.sheets.sheet import Area, Sheet
from tablesift.readers.sheets.surroundings import Surroundings

_STYLED_ROWS = 10
_LONGEST_ENTRY = 80
_SHORTEST_LIST = 5
_SETTINGS = 4


def read_tables(sheets: Iterable[Sheet]) -> Reading:
    drafts: list[Draft] = []
    texts: list[str] = []
    for sheet in sheets:
        if sheet.cells:
            texts.append(as_text(sheet.cells))
            drafts += _drafts(sheet)
    return Reading(drafts=drafts, texts=(PageText(None, "\n".join(texts)),))


def _drafts(sheet: Sheet) -> Iterator[Draft]:
    """Uses up the sheet: each row is let go as it is copied, so that a large table is never in memory twice."""
    tables = list(_outlines(sheet))
    sheet.cells.clear()
    for draft, rows, area in tables:
        draft.cells = _take_cells(rows, area)
        yield draft


def _outlines(sheet: Sheet) -> Iterator[tuple[Draft, list[Row], Area]]:
    """Each table's draft, as yet without cells, with its rows and its place."""
    rows = [row for row in split_rows(sheet.cells) if not is_ruling(row)]
    tables = _find_tables(sheet, rows)
    around = Surroundings(rows, tables)
    marked = {(area.top, area.left): depth for area, depth in sheet.defined.items()}
    for area in sorted(tables):
        draft = new_draft([], area.bottom - area.top, area.right - area.left)
        draft.sheet, draft.range = sheet.name, str(area)
        draft.id = f"{sheet.name}!{area}" if sheet.name else str(area)
        draft.header_rows = marked.get((area.top, area.left))
        draft.styled_rows = _styled_rows(tables[area], area, sheet)
        draft.caption, draft.lines_above, draft.lines_below = around.of(area)
        yield draft, tables[area], area


def _find_tables(sheet: Sheet, rows: list[Row]) -> dict[Area, list[Row]]:
    defined = {area: split_rows(_inside(sheet, area)) for area in sheet.defined}
    defined = {area: table for area, table in defined.items() if table}
    if defined:
        taken = {id(cell) for table in defined.values() for row in table for cell in row}
        rows = split_rows([cell for cell in sheet.cells if id(cell) not in taken])
    found = [table for table in find_regions(rows, sheet.looks, is_text_file=sheet.name is None) if len(table) > 1]
    tallest = max(map(len, chain(found, defined.values())), default=0)
    proper = [table for table in found if not _is_form(table)]
    if proper or defined:
        found = [table for table in proper if len(table) == tallest or not _is_scrap(table, tallest)]
    elif not found:
        found = [table for table in [_only_list(rows)] if table and (sheet.name is None or not _is_remark(table))]
    # A defined table ends before the blank rows that wait at its end.
    trimmed = {area._replace(bottom=table[-1][0].row + 1): table for area, table in defined.items()}
    return {_area(table): table for table in found} | trimmed


def _inside(sheet: Sheet, area: Area) -> list[Cell]:
    return [cell for cell in sheet.cells[sheet.between(area.top, area.bottom)] if area.left <= cell.col < area.right]


def _is_form(rows: list[Row]) -> bool:
    """Labels with colons and their answers: beside a real table, these are notes on it."""
    return is_fields(rows) and sum(map(has_figures, rows)) * 2 <= len(rows)


def _is_scrap(rows: list[Row], tallest: int) -> bool:
    """A few stray cells that make no grid, or a few settings (Date | 2024-03-15) beside a much larger table."""
    full = [row for row in rows if len(row) > 1]
    if len(full) < 2:
        return True
    is_settings = all(len(row) == 2 for row in full) and sort_of(full[0][1]) != "word"
    return is_settings and len(full) <= _SETTINGS and len(full) * _SETTINGS < tallest


def _is_remark(rows: list[Row]) -> bool:
    """A few lines of words, or paragraphs, as on a workbook's cover sheet."""
    if len(rows) == 1 or any(sort_of(row[0]) == "figure" for row in rows[1:_SHORTEST_LIST]):
        return False
    is_broken = rows[-1][0].row - rows[0][0].row >= len(rows) * 1.2
    return len(rows) < _SHORTEST_LIST or is_broken or sum(len(row[0].text) for row in rows) > _LONGEST_ENTRY * len(rows)


def _only_list(rows: list[Row]) -> list[Row]:
    """On a sheet with no grid: its single row of cells, or its single column below any title."""
    wide = [row for row in rows if not is_line(row)]
    if len(wide) == 1 and len(rows) < _SHORTEST_LIST:
        return wide
    places = [row[0].row for row in rows[:4]]
    stands_apart = len(places) > 3 and places[1] - places[0] > places[2] - places[1]
    entries = rows[1:] if rows and (stands_apart or is_numbered_caption(rows[0][0].text)) else rows
    cols = Counter(row[0].col for row in entries)
    entries = [row for row in entries if cols[row[0].col] * 2 > len(entries)]
    return entries if len(entries) > 1 else []


def _area(rows: Sequence[Row]) -> Area:
    right = max([row[-1].col + row[-1].colspan for row in rows if len(row) > 1 or row[0].colspan == 1], default=0)
    left = min([row[0].col for row in rows])
    bottom = max(cell.row + cell.rowspan for cell in rows[-1])
    return Area(rows[0][0].row, left, bottom, max(right, max([row[-1].col for row in rows]) + 1))


def _take_cells(rows: list[Row], area: Area) -> list[Cell]:
    """Placed from the table's own corner, with their lines joined and their spans ending at its edges."""
    top, left, bottom, right = area
    is_moved = top or left
    cells: list[Cell] = []
    rows.reverse()
    while rows:
        row = rows.pop()
        index = row[0].row - top
        for cell in row:
            if cell.rowspan != 1 or cell.colspan != 1 or "\n" in cell.text:
                spans = min(cell.rowspan, bottom - cell.row), min(cell.colspan, right - cell.col)
                text = one_line(cell.text) if "\n" in cell.text else cell.text
                cells.append(Cell(index, cell.col - left, *spans, text, cell.value))
            else:
                cells.append(Cell(index, cell.col - left, 1, 1, cell.text, cell.value) if is_moved else cell)
    return cells


def _styled_rows(rows: Sequence[Row], area: Area, sheet: Sheet) -> int:
    """The leading rows whose titles are bold or filled, as the rows of the body are not."""
    if not sheet.looks:
        return 0
    looks = [
        [sheet.looks.get((cell.row, cell.col), 0) for cell in row[len(row) > 1 :]] for row in rows[: 3 * _STYLED_ROWS]
    ]
    full = [row for row, cells in zip(looks, rows, strict=False) if len(cells) > 1]
    usual = Counter(chain.from_iterable(full[len(full) // 2 :])).most_common(1)
    for index, row in enumerate(looks[:_STYLED_ROWS]):
        if sum(look not in (0, *(look for look, _ in usual)) for look in row) * 2 <= len(row):
            return rows[index - 1][0].row + 1 - area.top if index else 0
    return 0
