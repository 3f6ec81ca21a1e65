"""Turns the tables found on sheets into drafts, with the lines around them as titles and notes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tablesift.meaning.captions import is_numbered_caption
from tablesift.meaning.header_rows import Row, has_figures, sort_of
from tablesift.model import Cell, Draft, PageText, Reading
from tablesift.readers.grids import as_text, new_draft
from tablesift.readers.sheets.margins import is_line
from tablesift.readers.sheets.regions import find_regions, is_fields, split_rows
from tablesift.readers.sheets.sheet import Area, Sheet
from tablesift.readers.sheets.surroundings import Surroundings
from tablesift.readers.wording import one_line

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
    rows = split_rows(sheet.cells)
    tables = _find_tables(sheet, rows)
    around = Surroundings(rows, tables)
    for area in sorted(tables):
        cells = _cells_within(tables[area], area)
        draft = new_draft(cells, area.bottom - area.top, area.right - area.left)
        draft.sheet, draft.range = sheet.name, str(area)
        draft.id = f"{sheet.name}!{area}" if sheet.name else str(area)
        draft.header_rows = sheet.defined.get(area)
        draft.styled_rows = _styled_rows(tables[area], area, sheet)
        draft.caption, draft.lines_above, draft.lines_below = around.of(area)
        yield draft


def _find_tables(sheet: Sheet, rows: list[Row]) -> dict[Area, list[Row]]:
    defined = {area: split_rows(_inside(sheet, area)) for area in sheet.defined}
    defined = {area: table for area, table in defined.items() if table}
    if defined:
        taken = {id(cell) for table in defined.values() for row in table for cell in row}
        rows = split_rows([cell for cell in sheet.cells if id(cell) not in taken])
    found = [table for table in find_regions(rows, sheet.looks) if len(table) > 1]
    tallest = max(map(len, chain(found, defined.values())), default=0)
    proper = [table for table in found if not _is_form(table)]
    if proper or defined:
        found = [table for table in proper if len(table) == tallest or not _is_scrap(table, tallest)]
    elif not found:
        found = [table for table in _lists(rows) if sheet.name is None or not _is_remark(table)]
    return {_area(table): table for table in found} | {
        _filled(area, table, sheet): table for area, table in defined.items()
    }


def _inside(sheet: Sheet, area: Area) -> list[Cell]:
    return [cell for cell in sheet.cells[sheet.between(area.top, area.bottom)] if area.left <= cell.col < area.right]


def _filled(area: Area, rows: list[Row], sheet: Sheet) -> Area:
    """A defined table without the blank rows that wait at its end."""
    filled = area._replace(bottom=rows[-1][0].row + 1)
    sheet.defined[filled] = sheet.defined[area]
    return filled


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
    """A few lines of words, as on a workbook's cover sheet."""
    return 1 < len(rows) < _SHORTEST_LIST and all(sort_of(row[0]) != "figure" for row in rows)


def _lists(rows: list[Row]) -> Iterator[list[Row]]:
    """On a sheet with no grid: a single row, or a single column of entries that are not prose."""
    wide = [row for row in rows if not is_line(row)]
    if len(wide) == 1:
        yield wide
        return
    entries = [row for row in rows if len(row) == 1 and not is_numbered_caption(row[0].text)]
    if len(entries) > 3 and entries[1][0].row - entries[0][0].row > entries[2][0].row - entries[1][0].row:
        del entries[0]
    if len(entries) < 2 or len({row[0].col for row in entries}) > 1:
        return
    is_unbroken = entries[-1][0].row - entries[0][0].row < len(entries) * 1.2
    if is_unbroken and sum(len(row[0].text) for row in entries) <= _LONGEST_ENTRY * len(entries):
        yield entries


def _area(rows: Sequence[Row]) -> Area:
    right = max([row[-1].col + row[-1].colspan for row in rows if len(row) > 1 or row[0].colspan == 1], default=0)
    left = min([row[0].col for row in rows])
    bottom = max(cell.row + cell.rowspan for cell in rows[-1])
    return Area(rows[0][0].row, left, bottom, max(right, max([row[-1].col for row in rows]) + 1))


def _cells_within(rows: Sequence[Row], area: Area) -> list[Cell]:
    """Placed from the table's own corner, with their lines joined and their spans ending at its edges."""
    top, left, bottom, right = area
    return [
        cell
        if not top and not left and cell.rowspan == cell.colspan == 1 and "\n" not in cell.text
        else Cell(
            cell.row - top,
            cell.col - left,
            1 if cell.rowspan == 1 else min(cell.rowspan, bottom - cell.row),
            1 if cell.colspan == 1 else min(cell.colspan, right - cell.col),
            one_line(cell.text) if "\n" in cell.text else cell.text,
            cell.value,
        )
        for row in rows
        for cell in row
    ]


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
