"""Reads .xls workbooks of Excel 2003 and earlier."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

import xlrd

from tablesift.language.cleaning import raised
from tablesift.readers import limits
from tablesift.readers.sheets.number_formats import BUILT_IN, Shower, shower
from tablesift.readers.sheets.sheet import BOLD_WEIGHT, Area, Sheet, cell_text, look_of

_SOLID = _SUPERSCRIPT = 1
_WHITE = (9, 65)
_REGIONAL_DATES = (14, 22)


def read_xls(data: bytes, encoding: str | None) -> Iterator[Sheet]:
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            on_demand=True,
            encoding_override=encoding,
            ignore_workbook_corruption=True,
            logfile=StringIO(),
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise limits.protected() from None
        raise
    styles = [_style(book, style) for style in book.xf_list]
    for index in range(book.nsheets):
        yield _read_sheet(book.sheet_by_index(index), styles)
        book.unload_sheet(index)


def _style(book: Any, style: Any) -> tuple[Shower, int]:
    key, fill = style.format_key, style.background
    stored = book.format_map.get(key)
    code = stored.format_str if stored and key not in _REGIONAL_DATES else None
    is_bold = style.font_index < len(book.font_list) and book.font_list[style.font_index].weight >= BOLD_WEIGHT
    colour = fill.pattern_colour_index if fill.fill_pattern == _SOLID else _WHITE[0]
    look = look_of(0 if colour in _WHITE else colour + 1, is_bold)
    return shower(code or BUILT_IN.get(key, "General"), book.datemode == 1), look


def _read_sheet(stored: Any, styles: list[tuple[Shower, int]]) -> Sheet:
    sheet = Sheet(stored.name)
    for row in range(stored.nrows):
        for col, content in enumerate(stored.row_values(row)):
            if content != "":
                show, look = styles[stored.cell_xf_index(row, col)]
                sheet.add(row, col, show(content) if type(content) is float else (_text(stored, row, col), None), look)
    sheet.finish(Area(top, left, bottom, right) for top, bottom, left, right in stored.merged_cells)
    return sheet


def _text(stored: Any, row: int, col: int) -> str:
    kind, content = stored.cell_type(row, col), stored.cell_value(row, col)
    if kind == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if content else "FALSE"
    if kind == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(content, "#N/A"))
    runs = stored.rich_text_runlist_map.get((row, col))
    return cell_text(_with_superscripts(content, runs, stored.book.font_list) if runs else content)


def _with_superscripts(text: str, runs: list[tuple[int, int]], fonts: list[Any]) -> str:
    for (start, font), (end, _) in zip(runs, [*runs[1:], (len(text), 0)], strict=True):
        if font < len(fonts) and fonts[font].escapement == _SUPERSCRIPT:
            text = text[:start] + raised(text[start:end]) + text[end:]
    return text
