"""Spreadsheets: each format is read into `Sheet`s, on which the tables are then found."""

from collections.abc import Iterator

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import ReadOptions
from tablesift.readers import limits
from tablesift.readers.identify import Content
from tablesift.readers.sheets.sheet import Sheet


def load_sheets(content: Content, options: ReadOptions) -> Iterator[Sheet]:
    cells = 0
    with limits.reporting_damage("workbook"):
        for sheet in _load(content, options):
            limits.CELLS.check(cells := cells + len(sheet.cells))
            yield sheet
            del sheet  # Or it would stay while the next is read.


def _load(content: Content, options: ReadOptions) -> Iterator[Sheet]:
    if content.format == "csv":
        from tablesift.readers.sheets.delimited import Delimited

        return Delimited(content).sheets()
    if content.format == "xls":
        from tablesift.readers.sheets.xls import read_xls

        return read_xls(content.data, options)
    if content.format == "xml2003":
        from tablesift.readers.sheets.xml2003 import read_xml2003

        return read_xml2003(content.text)
    if content.package and content.format == "xlsx":
        from tablesift.readers.sheets.xlsx import read_xlsx

        return read_xlsx(content.package, content.main)
    if content.package and content.format == "xlsb":
        from tablesift.readers.sheets.xlsb import read_xlsb

        return read_xlsb(content.package, content.main)
    if content.package and content.format == "ods":
        from tablesift.readers.sheets.ods import read_ods

        return read_ods(content.package)
    raise UnreadableError(Status.UNSUPPORTED, "not a spreadsheet")
