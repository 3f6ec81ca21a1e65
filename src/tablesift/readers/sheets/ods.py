"""Reads OpenDocument spreadsheets, which store each cell's text as it is shown."""

from collections.abc import Iterator

from tablesift.readers import limits
from tablesift.readers.package import Element, Package
from tablesift.readers.sheets.number_formats import Shown, show_general
from tablesift.readers.sheets.sheet import Area, Sheet, SheetBuilder, cell_text, look_of

_TABLE, _TEXT, _OFFICE, _STYLE, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "text", "office", "style", "xsl-fo-compatible")
)
_ROWS_SPANNED, _COLS_SPANNED = f"{_TABLE}number-rows-spanned", f"{_TABLE}number-columns-spanned"
_COLS_REPEATED, _STYLE_NAME = f"{_TABLE}number-columns-repeated", f"{_TABLE}style-name"
_PARAGRAPH, _VALUE_TYPE, _VALUE = f"{_TEXT}p", f"{_OFFICE}value-type", f"{_OFFICE}value"
_FACTORS = {"float": 1, "currency": 1, "percentage": 100}
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read_ods(package: Package) -> Iterator[Sheet]:
    looks: dict[str, int] = {}
    sheet, row = SheetBuilder(), 0
    merged: list[Area] = []
    for element in package.elements("content.xml", f"{_STYLE}style", f"{_TABLE}table-row", f"{_TABLE}table"):
        if element.tag == f"{_STYLE}style":
            looks[element.get(f"{_STYLE}name")] = _look(element)
        elif element.tag == f"{_TABLE}table":
            yield sheet.finish(element.get(f"{_TABLE}name"), merged)
            sheet, row, merged = SheetBuilder(), 0, []
        else:
            repeats = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            cells = list(_read_row(element))
            limits.CELLS.check(len(sheet) + repeats * len(cells))
            for index in range(row, row + repeats) if cells else ():
                for col, shown, settings in cells:
                    sheet.add(index, col, shown, looks.get(settings.get(_STYLE_NAME, ""), 0))
                    if _ROWS_SPANNED in settings or _COLS_SPANNED in settings:
                        height, width = int(settings.get(_ROWS_SPANNED, 1)), int(settings.get(_COLS_SPANNED, 1))
                        if height > 1 or width > 1:
                            merged.append(Area(index, col, index + height, col + width))
            row += repeats


def _look(style: Element) -> int:
    is_bold = style.find(f"{_STYLE}text-properties[@{_FO}font-weight='bold']") is not None
    cell = style.find(f"{_STYLE}table-cell-properties")
    colour = "" if cell is None else cell.get(f"{_FO}background-color", "")
    return look_of(int(colour[1:], 16) ^ 0xFFFFFF if colour.startswith("#") else 0, is_bold)


def _read_row(row: Element) -> Iterator[tuple[int, Shown, dict[str, str]]]:
    """The column, the content and the attributes of each cell that shows something."""
    col = 0
    for cell in row:
        settings, children = dict(cell.items()), len(cell)
        if children == 1 and (child := cell[0]).tag == _PARAGRAPH:
            text = cell_text(_text(child))
        else:
            text = cell_text("\n".join(map(_text, cell.iterchildren(_PARAGRAPH)))) if children else ""
        value, repeats = None, int(settings.get(_COLS_REPEATED, 1))
        if factor := _FACTORS.get(settings.get(_VALUE_TYPE, "")):
            general, value = show_general(float(settings.get(_VALUE) or 0) * factor)
            text = text if children else general + "%" * (factor > 1)
            if not any(map(str.isdigit, text)) or (text[0] == "0" and text[1:].isdigit()):
                value = None
        if text:
            limits.COLUMNS.check(col + repeats)
            for index in range(col, col + repeats):
                yield index, (text, value), settings
        col += repeats


def _text(element: Element) -> str:
    text: str = element.text or ""
    if len(element):
        text += "".join((_SPACES.get(child.tag) or _text(child)) + (child.tail or "") for child in element)
    return text
