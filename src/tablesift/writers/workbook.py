"""One workbook: contents, the tables, the pages, and what became of each file."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path

from tablesift.core.mark import NO_RESULT
from tablesift.core.messages import title, translate
from tablesift.core.names import short_names
from tablesift.core.outcome import Outcome
from tablesift.core.rules import PageHit, Selection
from tablesift.core.views.text import format_pages, width
from tablesift.writers import excel
from tablesift.writers.base import Plan, Writer
from tablesift.writers.excel import Book, SheetWriter, Value
from tablesift.writers.packed import PackedTable, pack
from tablesift.writers.row_stream import content, opening
from tablesift.writers.table_rows import Margin, put_table

SHEET_ROWS = 5000
MOST_LINKS = 65_530
_PAGE_WIDTH = 110
_SOURCE_CHARACTERS = 20
_SOURCE_TITLES = ("File", "Code", "Date", "Page", "Method")
_CONTENTS_TITLES = (
    *("File", "Code", "Date", "Pages", "Rule", "Method", "Caption", "Unit", "Size", "Confidence", "Link"),
    "Remarks",
)
_FILES_TITLES = ("File", "Status", "Reason", "Unreadable pages", "Tables")
_FILLS = {"exact": "#FFFF00", "guess": "#C0C0C0", "content-in-table": "#00FF00"}

Identified = tuple[str | None, str | None, list[PackedTable], tuple[PageHit, ...]]
"""A document's stock code and date, with the tables and pages that were taken."""


class _Series:
    """Sheets of one kind: the next starts where the last is full."""

    def __init__(self, book: Book, name: str, titles: Sequence[str], rank: int, numbered: bool = False) -> None:
        name = title(name)
        self._names = (f"{name[:25]}-{number}" if number or numbered else name for number in count())
        self._book, self._titles, self._rank = book, list(map(title, titles)), rank
        self._start_sheet()

    def with_room(self, rows: int = 1, limit: int | None = None) -> SheetWriter:
        if self.sheet.row > 1 and self.sheet.row + rows > (limit or excel.MOST_ROWS):
            self.sheet.finish()
            self._start_sheet()
        return self.sheet

    def _start_sheet(self) -> None:
        self.sheet = self._book.add_sheet(next(self._names), self._titles, self._rank)
        # Or Excel would flag every stock code.
        self.sheet.worksheet.ignore_errors({"number_stored_as_text": f"B1:B{excel.MOST_ROWS}"})


class WorkbookWriter(Writer[Identified]):
    payload = Identified

    def __init__(self, draft: Path, plan: Plan, stack: ExitStack) -> None:
        rules, form = (plan.rules.rules, plan.rules.form) if plan.rules else ((), None)
        self._book = book = Book(draft)
        self._sheet_rows = plan.sheet_rows or SHEET_ROWS
        self._fills = _FILLS if form == "five-column" else {}
        self._rule_names = [rule.name for rule in rules]
        self._links = 0
        self._short_names = short_names(plan.files)
        self._listings = self.side_files(plan)
        self._without_tables: list[str] = []

        self._contents = _Series(book, "contents", _CONTENTS_TITLES, 0)
        self._files = _Series(book, "files", (*_FILES_TITLES, *self._rule_names), len(rules) + 3)
        self._files.sheet.widths[0] = min(_PAGE_WIDTH, max(map(width, plan.files), default=0))
        if any(rule.page_text for rule in rules):
            titles = (*_SOURCE_TITLES, "Text", "Rule") if form == "named" else _SOURCE_TITLES
            self._pages = _Series(book, "pages", titles, len(rules) + 2, numbered=True)
        self._by_rule = {
            rule.name: _Series(book, rule.name, _SOURCE_TITLES, rank)
            for rank, rule in enumerate(rules, 1)
            if form == "named" and not rule.page_text
        }
        self._named = form == "named"
        if not self._named:
            self._tables = _Series(book, "tables", _SOURCE_TITLES, 1, numbered=True)

    @classmethod
    def side_files(cls, plan: Plan) -> list[Path]:
        return [plan.output.with_name(NO_RESULT)] if plan.rules and plan.rules.form == "five-column" else []

    @classmethod
    def encode(cls, selection: Selection) -> Identified:
        from tablesift.meaning.identity import code_and_date

        document = selection.document
        return *code_and_date(document.file, document.texts), list(map(pack, document.tables)), selection.pages

    def add(self, outcome: Outcome, parts: Iterable[Identified]) -> None:
        begun: set[_Series] = set()

        def continued(series: _Series) -> _Series:
            """A file's rows stay together, so a new sheet can start only with its first."""
            if series not in begun:
                begun.add(series)
                series.with_room(limit=self._sheet_rows + 1)
            return series

        for code, date, tables, pages in parts:
            source = (self._short_names[outcome.file], code, date)
            for table in tables:
                homes = [self._by_rule[name] for name in table.outline.rules] if self._named else [self._tables]
                places = [self._add_table(continued(series), source, table) for series in homes]
                self._add_to_contents(source, table, *places[0])
            for hit in pages:
                self._add_page(continued(self._pages), source, hit)
        found = [outcome.found.get(name, 0) for name in self._rule_names]
        unreadable = format_pages(outcome.unreadable_pages)
        self._files.with_room().add_row(
            [outcome.file, translate(outcome.status), translate(outcome.reason), unreadable, outcome.tables, *found],
            self._book.style(align="left"),
        )
        if not outcome.tables:
            self._without_tables.append(outcome.file)

    def finish(self) -> None:
        for sheet in (self._contents.sheet, self._files.sheet):
            sheet.worksheet.autofilter(0, 0, sheet.row - 1, max(sheet.widths))
        self._book.close()
        for listing in self._listings:
            lines = [f"{datetime.now():%Y-%m-%d %H:%M:%S}", *self._without_tables]
            self.drafts[listing].write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def _add_table(self, series: _Series, source: Sequence[Value], packed: PackedTable) -> tuple[str, int]:
        """Returns the sheet and the row at which the table starts."""
        table = packed.outline
        sheet = series.with_room(table.n_rows)
        place = sheet.name, sheet.row + 1
        quiet = self._book.style(font_color="#6B7785", valign="vcenter", align="left")
        method = translate(table.method or "")
        for col, value in enumerate((*source, table.pages and table.pages[0], method)):
            if value:
                sheet.widen(col, str(value)[:_SOURCE_CHARACTERS])

        @cache
        def source_cells(page: int | None) -> str:
            return "".join(opening(col) + content(one, quiet) for col, one in enumerate((*source, page, method)) if one)

        margin = Margin(len(_SOURCE_TITLES), source_cells)
        put_table(table, packed.blocks, series.with_room, margin, self._fills.get(table.method or ""))
        series.sheet.row += 1
        return place

    def _add_to_contents(self, source: Sequence[Value], packed: PackedTable, sheet_name: str, row: int) -> None:
        table, sheet = packed.outline, self._contents.with_room()
        values = [*source, format_pages(table.pages) or table.id, "; ".join(map(title, table.rules))]
        values += [table.method and translate(table.method), table.caption]
        values += [table.unit, f"{table.n_rows} × {table.n_cols}", round(table.confidence, 2)]
        left = self._book.style(align="left")
        for col, value in enumerate(values):
            sheet.put(col, value, left)
        label, style = f"{sheet_name}!F{row}", self._book.style(font_color="#0563C1", underline=1)
        target = "'" + sheet_name.replace("'", "''") + f"'!F{row}"
        self._links += 1
        sheet.stream.write_link(sheet.row, len(values), target, label, style, as_formula=self._links > MOST_LINKS)
        sheet.widen(len(values), label)
        sheet.put(len(values) + 1, translate("; ".join(packed.doubts)))
        sheet.row += 1

    def _add_page(self, series: _Series, source: Sequence[Value], hit: PageHit) -> None:
        for text in excel.pieces("\n".join(hit.page.text.splitlines())):
            sheet = series.with_room()
            sheet.set_lines(text.count("\n") + 2)
            sheet.widths[len(_SOURCE_TITLES)] = _PAGE_WIDTH
            rules = "; ".join(hit.rules) if self._named else None
            values = [*source, hit.page.number, translate("search page"), text, rules]
            sheet.add_row(values, self._book.style(align="left", valign="top", text_wrap=True))
