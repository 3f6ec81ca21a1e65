"""Reads OpenDocument spreadsheets, which store each cell's text as it is shown."""

from collections.abc import Iterator

from tablesift.readers import limits
from tablesift.readers.package import Element, Package
from tablesift.readers.sheets.number_formats import show_general
from tablesift.readers.sheets.sheet import Area, Sheet, SheetBuilder, cell_text, look_of

_TABLE, _TEXT, _OFFICE, _STYLE, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "text", "office", "style", "xsl-fo-compatible")
)
_SPANS = (f"{_TABLE}number-rows-spanned", f"{_TABLE}number-columns-spanned")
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
                for col, text, value, stored in cells:
                    sheet.add(index, col, (text, value), looks.get(stored.get(f"{_TABLE}style-name"), 0))
                    height, width = (int(stored.get(span, 1)) for span in _SPANS)
                    if height > 1 or width > 1:
                        merged.append(Area(index, col, index + height, col + width))
            row += repeats


def _look(style: Element) -> int:
    is_bold = style.find(f"{_STYLE}text-properties[@{_FO}font-weight='bold']") is not None
    cell = style.find(f"{_STYLE}table-cell-properties")
    colour = "" if cell is None else cell.get(f"{_FO}background-color", "")
    return look_of(int(colour[1:], 16) ^ 0xFFFFFF if colour.startswith("#") else 0, is_bold)


def _read_row(row: Element) -> Iterator[tuple[int, str, str | None, Element]]:
    col = 0
    for cell in row:
        repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        text = cell_text("\n".join(map(_text, cell.iterchildren(f"{_TEXT}p"))))
        value = None
        if factor := _FACTORS.get(cell.get(f"{_OFFICE}value-type")):
            general, value = show_general(float(cell.get(f"{_OFFICE}value") or 0) * factor)
            text = text if len(cell) else general + "%" * (factor > 1)
            if not any(map(str.isdigit, text)) or (text[0] == "0" and text[1:].isdigit()):
                value = None
        if text:
            limits.COLUMNS.check(col + repeats)
            yield from ((index, text, value, cell) for index in range(col, col + repeats))
        col += repeats


def _text(element: Element) -> str:
    inner = "".join((_SPACES.get(child.tag) or _text(child)) + (child.tail or "") for child in element)
    return f"{element.text or ''}{inner}"
