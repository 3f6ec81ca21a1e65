"""Reads Excel 2003 XML workbooks, which many accounting systems still export under the name .xls."""

from collections.abc import Iterator

from tablesift.readers.package import Element, parse_xml
from tablesift.readers.sheets.date_formats import plain_date
from tablesift.readers.sheets.number_formats import Shower, Shown, show_general, shower
from tablesift.readers.sheets.sheet import Area, Sheet, SheetBuilder, cell_text, look_of

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_NAMED_FORMATS = {"Fixed": "0.00", "Standard": "#,##0.00", "Percent": "0.00%", "Scientific": "0.00E+00"}


def read_xml2003(text: str) -> Iterator[Sheet]:
    root = parse_xml(text.lstrip().encode(), "utf-8")
    styles = {style.get(f"{_SS}ID"): _style(style) for style in root.iter(f"{_SS}Style")}
    for stored in root.iter(f"{_SS}Worksheet"):
        sheet, merged = SheetBuilder(), []
        for row, line in _placed(stored.iter(f"{_SS}Row"), "Span"):
            for col, cell in _placed(line.iter(f"{_SS}Cell"), "MergeAcross"):
                show, look = styles.get(cell.get(f"{_SS}StyleID"), (show_general, 0))
                sheet.add(row, col, _show(cell.find(f"{_SS}Data"), show), look)
                down, across = _count(cell, "MergeDown"), _count(cell, "MergeAcross")
                if down or across:
                    merged.append(Area(row, col, row + down + 1, col + across + 1))
        yield sheet.finish(stored.get(f"{_SS}Name"), merged)


def _count(element: Element, name: str) -> int:
    return max(int(element.get(_SS + name, 0)), 0)


def _placed(elements: Iterator[Element], reach: str) -> Iterator[tuple[int, Element]]:
    """Each follows the one before unless it names its own place."""
    place = 0
    for element in elements:
        place = max(_count(element, "Index") - 1, place)
        yield place, element
        place += 1 + _count(element, reach)


def _style(style: Element) -> tuple[Shower, int]:
    number_format = style.find(f"{_SS}NumberFormat[@{_SS}Format]")
    code = "General" if number_format is None else number_format.get(f"{_SS}Format")
    is_named = code.replace(" ", "").replace("/", "").isalpha()
    is_bold = style.find(f"{_SS}Font[@{_SS}Bold='1']") is not None
    return shower(_NAMED_FORMATS.get(code, "General") if is_named else code), look_of(0, is_bold)


def _show(data: Element | None, show: Shower) -> Shown:
    if data is None or not (content := cell_text("".join(data.itertext()))):
        return "", None
    kind = data.get(f"{_SS}Type")
    if kind == "Number":
        return show(float(content))
    return plain_date(content) if kind == "DateTime" else content, None
