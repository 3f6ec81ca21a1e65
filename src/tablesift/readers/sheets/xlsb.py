"""Reads .xlsb workbooks, whose parts are runs of binary records ([MS-XLSB])."""

from collections.abc import Iterator
from struct import pack, unpack, unpack_from

from tablesift.readers.package import Package
from tablesift.readers.sheets.number_formats import BUILT_IN, Shower, Shown, show_general, shower
from tablesift.readers.sheets.sheet import BOLD_WEIGHT, Area, Sheet, SheetBuilder, cell_text, look_of

_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_CELL_CONTENT = 8
"""Where a cell record's content starts, after its column and style."""


class _Record:
    """Plain numbers, since the members of an enum are slow to look up."""

    ROW = 0
    SHORT_NUMBER = 2
    ERROR = 3
    BOOLEAN = 4
    NUMBER = 5
    SHARED_TEXT = 7
    FORMULA_NUMBER = 9
    FORMULA_BOOLEAN = 10
    FORMULA_ERROR = 11
    SHARED_ITEM = 19
    FONT = 43
    FORMAT = 44
    STYLE = 47
    RICH_TEXT = 62
    PROPERTIES = 153
    SHEET = 156
    MERGE = 176
    CELL_STYLES = 617


def read_xlsb(package: Package, main: str) -> Iterator[Sheet]:
    relations = package.relations(main)
    records = list(_records(package, main))
    from_1904 = any(kind == _Record.PROPERTIES and body[0] & 1 for kind, body in records)
    items = _records(package, package.related(relations, "sharedStrings"))
    strings = [cell_text(_text(body, 1)) for kind, body in items if kind == _Record.SHARED_ITEM]
    styles = _read_styles(_records(package, package.related(relations, "styles")), from_1904)
    parts = {relation.id: relation.part for relation in relations if relation.kind == "worksheet"}
    for kind, body in records:
        if kind == _Record.SHEET and (part := parts.pop(link := _text(body, 8), None)):
            yield _read_sheet(_text(body, 12 + 2 * len(link)), _records(package, part), strings, styles)


def _records(package: Package, part: str | None) -> Iterator[tuple[int, bytes]]:
    data, position = package.read(part) if part else b"", 0
    while position < len(data):
        kind, size = data[position], data[position + 1]
        if kind | size < 0x80:
            position += 2
        else:
            kind, position = _varying_integer(data, position)
            size, position = _varying_integer(data, position)
        yield kind, data[position : position + size]
        position += size


def _varying_integer(data: bytes, position: int) -> tuple[int, int]:
    """Seven bits a byte, low bits first; also the position after it."""
    number = 0
    for shift in (0, 7, 14, 21):
        number |= (data[position] & 0x7F) << shift
        position += 1
        if data[position - 1] < 0x80:
            break
    return number, position


def _text(body: bytes, start: int) -> str:
    (length,) = unpack_from("<i", body, start)
    return body[start + 4 : start + 4 + 2 * max(length, 0)].decode("utf-16-le", "replace")


def _read_styles(records: Iterator[tuple[int, bytes]], from_1904: bool) -> dict[int, tuple[Shower, int]]:
    codes, weights = dict(BUILT_IN), []
    styles: list[tuple[Shower, int]] = []
    for kind, body in records:
        if kind == _Record.FORMAT:
            codes[unpack_from("<H", body)[0]] = _text(body, 2)
        elif kind == _Record.FONT:
            weights.append(unpack_from("<H", body, 4)[0])
        elif kind == _Record.CELL_STYLES:
            styles.clear()
        elif kind == _Record.STYLE:
            code, font, fill = unpack_from("<3H", body, 2)
            look = look_of(fill, weights[font] >= BOLD_WEIGHT)
            styles.append((shower(codes.get(code, "General"), from_1904), look))
    return dict(enumerate(styles))


def _read_sheet(
    name: str, records: Iterator[tuple[int, bytes]], strings: list[str], styles: dict[int, tuple[Shower, int]]
) -> Sheet:
    sheet, row, merged = SheetBuilder(), 0, []
    for kind, body in records:
        if kind == _Record.ROW:
            (row,) = unpack_from("<I", body)
        elif kind == _Record.MERGE:
            top, bottom, left, right = unpack("<4I", body)
            merged.append(Area(top, left, bottom + 1, right + 1))
        elif _Record.SHORT_NUMBER <= kind <= _Record.FORMULA_ERROR or kind == _Record.RICH_TEXT:
            col, style = unpack_from("<IH", body)
            show, look = styles.get(style, (show_general, 0))
            sheet.add(row, col, _show(kind, body[_CELL_CONTENT:], strings, show), look)
    return sheet.finish(name, merged)


def _show(kind: int, content: bytes, strings: list[str], show: Shower) -> Shown:
    if kind == _Record.SHORT_NUMBER:
        (bits,) = unpack_from("<i", content)
        number = bits >> 2 if bits & 2 else unpack("<d", pack("<ii", 0, bits & ~3))[0]
        return show(number / (100 if bits & 1 else 1))
    if kind in (_Record.NUMBER, _Record.FORMULA_NUMBER):
        return show(unpack_from("<d", content)[0])
    if kind == _Record.SHARED_TEXT:
        return strings[unpack_from("<I", content)[0]], None
    if kind in (_Record.BOOLEAN, _Record.FORMULA_BOOLEAN):
        return "TRUE" if content[0] else "FALSE", None
    if kind in (_Record.ERROR, _Record.FORMULA_ERROR):
        return _ERRORS.get(content[0], "#N/A"), None
    return cell_text(_text(content, kind == _Record.RICH_TEXT)), None
