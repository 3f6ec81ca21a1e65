"""Sheets that are written a row at a time in flat memory, and lose nothing to Excel's limits."""

import re
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Any

from tablesift.core.mark import WORKBOOK_MARK
from tablesift.core.model import Cell, Table
from tablesift.core.views.html import DOUBT_FILL
from tablesift.core.views.text import printable, width
from tablesift.writers.number_format import Speller, as_printed
from tablesift.writers.row_stream import RowStream, put_in_order, put_rows_in

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
LONGEST_TEXT = 32_767
LONG_TEXTS_SHEET = "long-texts"
TITLE_STYLE = {"bold": True, "bg_color": "#33475B", "font_color": "#FFFFFF"}
_LONGEST_NAME = 31
_MOST_NUMBER_FORMATS = 200
_LONGEST_NUMBER_FORMAT = 60
_WIDEST_COLUMN = 48
_LINE_HEIGHT = 15
_TALLEST_ROW = 409
_CELL_STYLE = {"border": 1, "border_color": "#A9B2BC", "valign": "vcenter", "text_wrap": True}
_HEADER_STYLE = {"bold": True, "align": "center", "bg_color": "#E8EDF2"}

Value = str | int | float | None


def open_workbook(target: Path | BytesIO) -> Any:
    """An XlsxWriter workbook in which text stays text, marked as ours. Scratch files go beside it."""
    from xlsxwriter import Workbook

    scratch: dict[str, object] = {"tmpdir": target.parent} if isinstance(target, Path) else {"in_memory": True}
    workbook = Workbook(target, {"strings_to_formulas": False, "strings_to_urls": False, "use_zip64": True, **scratch})
    workbook.set_properties({"comments": WORKBOOK_MARK})
    return workbook


def pieces(text: str) -> list[str]:
    """The text in parts that each fit a cell, in which a rare character counts twice."""
    if len(text.encode("utf-16-le")) <= 2 * LONGEST_TEXT:
        return [text]
    size = LONGEST_TEXT // 2
    return [text[start : start + size] for start in range(0, len(text), size)]


class Book:
    def __init__(self, target: Path | BytesIO) -> None:
        self._outline = BytesIO() if isinstance(target, Path) else target
        self.workbook = open_workbook(self._outline)
        self._target = target
        self._sheets: list[SheetWriter] = []
        self._names = {"history", LONG_TEXTS_SHEET}
        self._styles: dict[tuple[object, ...], Any] = {}
        self._number_formats: set[str] = set()
        self.style_by_shape: dict[str | None, dict[tuple[bytes, ...], tuple[str, Speller | None]]] = {}
        """For `table_rows`: by the fill and the shapes of a number's text and value."""
        self._long_texts: SheetWriter | None = None

    def add_sheet(self, name: str, titles: Sequence[str] = (), rank: float = 0) -> "SheetWriter":
        """The name is made valid and distinct. Sheets stand in the order of their ranks."""
        name = re.sub(r"[\[\]:*?/\\\U00010000-\U0010ffff\ufffe\uffff]", "_", printable(name))
        unique, count = name[:_LONGEST_NAME].strip("' ") or "_", 1
        while unique.casefold() in self._names:
            count += 1
            unique = name[: _LONGEST_NAME - len(f" ({count})")].lstrip("' ") + f" ({count})"
        self._names.add(unique.casefold())
        return self._new_sheet(unique, titles, rank)

    def style(self, **properties: object) -> Any:
        key = tuple(properties.items())
        if key not in self._styles:
            self._styles[key] = self.workbook.add_format(properties)
        return self._styles[key]

    def cell_style(self, fill: str | None, header: bool, number_format: str | None = None) -> Any:
        """None once the workbook has as many number formats as Excel takes."""
        key = (fill, header, number_format)
        if key not in self._styles:
            properties = _CELL_STYLE | (_HEADER_STYLE if header else {}) | ({"bg_color": fill} if fill else {})
            if number_format:
                # The last places are kept for plain numbers, which are nearly all of them.
                room = _MOST_NUMBER_FORMATS // 2 if '"' in number_format else _MOST_NUMBER_FORMATS
                full = len(self._number_formats) >= room and number_format not in self._number_formats
                if full or len(number_format) > _LONGEST_NUMBER_FORMAT or not number_format.isprintable():
                    return None
                self._number_formats.add(number_format)
                properties |= {"num_format": number_format}
            self._styles[key] = self.workbook.add_format(properties)
        return self._styles[key]

    def dress(self, text: str, value: str | None, fill: str | None, header: bool) -> tuple[str | float, Any]:
        """What a table's cell holds in the workbook, and its style."""
        number = None if value is None else as_printed(text, value)
        if number and (style := self.cell_style(fill, header, number[1])):
            return number[0], style
        return self.fit(text), self.cell_style(fill, header)

    def fit(self, text: str) -> str:
        """A text too long for a cell goes to a sheet of its own, and the cell says where."""
        if len(text) <= LONGEST_TEXT // 2 or len(parts := pieces(text)) == 1:
            return text
        self._long_texts = self._long_texts or self._new_sheet(LONG_TEXTS_SHEET, (), float("inf"))
        first = self._long_texts.row + 1
        for part in parts:
            self._long_texts.add_row([part])
        return f"{parts[0][:1000]} … [all of it: sheet {LONG_TEXTS_SHEET}, rows {first} to {self._long_texts.row}]"

    def close(self) -> None:
        self._sheets.sort(key=lambda sheet: sheet.rank)
        for sheet in self._sheets:
            sheet.finish()
        put_in_order(self.workbook, [sheet.worksheet for sheet in self._sheets])
        self.workbook.close()
        if isinstance(self._target, Path):
            put_rows_in(self._outline, [sheet.scratch for sheet in self._sheets if sheet.scratch], self._target)

    def _new_sheet(self, name: str, titles: Sequence[str], rank: float) -> "SheetWriter":
        scratch = self._target.with_suffix(f".{len(self._sheets)}.rows") if isinstance(self._target, Path) else None
        self._sheets.append(SheetWriter(self, name, titles, rank, scratch))
        return self._sheets[-1]


class SheetWriter:
    def __init__(self, book: Book, name: str, titles: Sequence[str], rank: float, scratch: Path | None) -> None:
        self.book, self.name, self.rank, self.scratch = book, name, rank, scratch
        self.worksheet = book.workbook.add_worksheet(name)
        self.stream = RowStream(self.worksheet, scratch)
        self.row = 0
        """The next one to be written."""
        self.widths: dict[int, int] = {}
        if titles:
            self.add_row(titles, book.style(**TITLE_STYLE))
            self.worksheet.freeze_panes(1, 0)

    def add_row(self, values: Sequence[Value], style: Any = None) -> None:
        for col, value in enumerate(values):
            self.put(col, value, style)
        self.row += 1

    def put(self, col: int, value: Value, style: Any = None) -> None:
        if isinstance(value, str):
            value = self.book.fit(value)
        if value is not None or style:
            self.stream.write(self.row, col, value, style)
        if value:
            self.widen(col, str(value))

    def widen(self, col: int, text: str) -> None:
        widest = self.widths.get(col, 0)
        if widest < _WIDEST_COLUMN and widest < (len(text) if text.isascii() else 2 * len(text)):
            self.widths[col] = max(widest, min(width(text[:_WIDEST_COLUMN]), _WIDEST_COLUMN))

    def fit_height(self, cells: Iterable[Cell], first_col: int, last_col: int) -> None:
        """Spreadsheets fit a row to its wrapped text by themselves, but not to the text of a merged cell.

        `cells` are all that cover the row. The table's first column lies at `first_col`.
        """
        lines = 1
        for cell in cells:
            cols = range(max(first_col + cell.col, 0), min(first_col + cell.col + cell.colspan, last_col + 1))
            if cols:
                lines = max(lines, ceil(count_lines(cell.text, sum(map(self._column_width, cols))) / cell.rowspan))
        if lines > 1:
            self.set_lines(lines)

    def set_lines(self, lines: int) -> None:
        """The height of the row, before its first cell is written."""
        self.stream.start_row(self.row, row_height(lines))

    def put_slots(self, slots: Mapping[int, Cell | None], row: int, table: Table) -> None:
        """One row of a table without merged cells, by the column of the sheet. `row` is its number in the table."""
        for col, cell in slots.items():
            cell = cell or Cell(row, col, 1, 1, "")
            fill = DOUBT_FILL if cell.doubt else None
            self.stream.write(self.row, col, *self.book.dress(cell.text, cell.value, fill, row < table.header_rows))
            self.widen(col, cell.text)

    def finish(self) -> None:
        """Nothing is written after this."""
        for col in self.widths:
            self.worksheet.set_column(col, col, self._column_width(col))
        self.stream.close()

    def _column_width(self, col: int) -> int:
        return max(8, self.widths.get(col, 0) + 3)


def row_height(lines: int) -> int:
    return min(_TALLEST_ROW, _LINE_HEIGHT * lines)


def count_lines(text: str, columns: int) -> int:
    if len(text) * 2 < columns and "\n" not in text:
        return 1
    return sum(ceil(width(line) / (columns - 1)) or 1 for line in text[:5000].split("\n"))
