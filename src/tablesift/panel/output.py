"""A panel as one workbook, or as a CSV or Parquet file for each sheet."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tablesift.core.errors import UsageError
from tablesift.core.messages import translate
from tablesift.core.names import safe_name
from tablesift.panel.csv_lines import csv_line, line_maker
from tablesift.panel.model import Coverage, Verdict
from tablesift.panel.sheets import Row, Titles
from tablesift.panel.sheets.language import column_titles, label, row_translator, sheet_title
from tablesift.writers import excel
from tablesift.writers.parquet import import_parquet
from tablesift.writers.row_stream import content, opening

LONG, CHECKS, COVERAGE, DATASET, SOURCES = "long", "checks", "coverage", "dataset", "sources"
CORRECTIONS = "corrections"
_LONGEST_STATA_LABEL = 80
_STATA_WITH_UNICODE = 118
AddRows = Callable[[Iterable[Row]], object]

_VALUES_A_GROUP = 200_000
_MOST_RECURRING = 2000
_ROWS_THAT_SET_WIDTHS = 1000
_GREEN, _AMBER, _RED = "#D9EFDC", "#FFF0C2", "#F9D4D1"
_FILLS = {
    Verdict.PASSED: _GREEN,
    Verdict.FAILED: _RED,
    Verdict.DUPLICATE: _RED,
    Verdict.ROUNDED: _AMBER,
    Verdict.RESTATED: _AMBER,
    Verdict.NOT_CHECKED: _AMBER,
    Coverage.FOUND: _GREEN,
    Coverage.AMBIGUOUS: _RED,
    Coverage.UNREADABLE: _RED,
    Coverage.NOT_FOUND: _AMBER,
}


def output_paths(output: Path, sheets: Sequence[str]) -> dict[str, Path]:
    """The file of each sheet: `panel.csv` is the long one, with `panel.checks.csv` and the others beside it."""
    suffix = output.suffix.lower()
    if suffix not in (".xlsx", ".csv", ".parquet", ".dta"):
        raise UsageError(f"cannot write {output}: a panel's name must end in .xlsx, .csv, .parquet or .dta")
    if suffix == ".dta":
        if DATASET not in sheets:
            raise UsageError(f"cannot write {output}: these rules give no dataset; try --rules financial-statements")
        if find_spec("pandas") is None:
            raise UsageError(f"writing {output} needs pandas: install tablesift with its extra [pandas]")
        return {DATASET: output}
    if suffix == ".parquet":
        import_parquet()
    if suffix == ".xlsx":
        return dict.fromkeys(sheets, output)
    paths: dict[str, Path] = {}
    taken: set[str] = set()
    for sheet in sheets:
        # Under an ASCII locale, a file's name cannot hold a Chinese rule's.
        encoding = sys.getfilesystemencoding()
        name = safe_name(sheet.encode(encoding, "replace").decode(encoding), 80)
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        paths[sheet] = output if sheet == LONG else output.with_name(f"{output.stem}.{name}{output.suffix}")
    return paths


@contextmanager
def row_writers(drafts: Mapping[str, Path], titles: Mapping[str, Titles]) -> Iterator[dict[str, AddRows]]:
    suffix = drafts[LONG].suffix.lower()
    with ExitStack() as stack:
        if suffix == ".xlsx":
            book = excel.Book(drafts[LONG])
            sheets = {name: _Worksheets(book, name, titles[name], rank) for rank, name in enumerate(titles)}
            yield {name: sheet.add for name, sheet in sheets.items()}
            for sheet in sheets.values():
                sheet.finish()
            book.close()
        else:
            opener = _csv_file if suffix == ".csv" else _parquet_file
            yield {name: stack.enter_context(opener(drafts[name], name, titles[name])) for name in titles}


def _worded(name: str, titles: Titles) -> tuple[list[str], Callable[[Row], Row]]:
    """A sheet's titles, and what turns its rows, in the user's language. Programs read the dataset, so it stays."""
    if name == DATASET:
        return list(titles), lambda row: row
    return column_titles(titles, are_rules=name == COVERAGE), row_translator(titles, are_statuses=name == COVERAGE)


class _Worksheets:
    """One sheet of the panel, continued on further worksheets where it has more rows than Excel."""

    def __init__(self, book: excel.Book, name: str, titles: Titles, rank: int) -> None:
        self._book, self._name, self._rank = book, sheet_title(name), rank
        self._titles, self._translated = _worded(name, titles)
        fills = _FILLS if name in (CHECKS, COVERAGE) else {}
        self._fills: dict[object, Any] = {translate(one): book.style(bg_color=fills[one]) for one in fills}
        self._whole, self._decimal = book.style(num_format="#,##0_)"), book.style(num_format="#,##0.00####_)")
        self._centred = book.style(align="center")
        self._open()

    def _open(self) -> None:
        self._sheet = self._book.add_sheet(self._name, (), self._rank)
        self._sheet.add_row(self._titles, self._book.style(**excel.TITLE_STYLE, align="center"))
        self._sheet.worksheet.freeze_panes(1, 3)
        self._recurring: list[dict[str | int, str]] = [{} for _ in self._titles]

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self._add(row)

    def _add(self, row: Row) -> None:
        if self._sheet.row == excel.MOST_ROWS:
            self.finish()
            self._open()
        sheet, cells, last_col = self._sheet, [], 0
        for col, value in enumerate(self._translated(row)):
            if isinstance(value, Decimal):
                cells.append(self._number(col, float(value)))
            elif value:
                cells.append(self._recurring[col].get(value) or self._entry(col, value))
            else:
                continue
            last_col = col
        if cells:
            sheet.stream.write_row(sheet.row, "".join(cells), last_col)
        sheet.row += 1

    def _number(self, col: int, number: float) -> str:
        sheet = self._sheet
        # A number that does not fit shows as ####, so every one counts.
        if sheet.row < _ROWS_THAT_SET_WIDTHS or abs(number) > 10 ** (sheet.widths[col] * 3 // 4 - 3):
            sheet.widen(col, f"{number:,.2f}")
        return opening(col) + content(number, self._whole if number.is_integer() else self._decimal)

    def _entry(self, col: int, value: str | int) -> str:
        """Most texts recur down their column, so their markup is kept."""
        if len(known := self._recurring[col]) > _MOST_RECURRING:
            known.clear()
        if self._sheet.row < _ROWS_THAT_SET_WIDTHS:
            self._sheet.widen(col, str(value))
        held, style = (
            (value, self._centred) if isinstance(value, int) else (self._book.fit(value), self._fills.get(value))
        )
        known[value] = opening(col) + content(held, style)
        return known[value]

    def finish(self) -> None:
        self._sheet.worksheet.autofilter(0, 0, self._sheet.row - 1, len(self._titles) - 1)


@contextmanager
def _csv_file(path: Path, name: str, titles: Titles) -> Iterator[AddRows]:
    shown, translated = _worded(name, titles)
    lines_of = line_maker(titles)

    # Without the byte order mark, Excel reads Chinese text in the system's code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        file.write(csv_line(shown))
        yield lambda rows: file.write(lines_of(map(translated, rows)))


@contextmanager
def _parquet_file(path: Path, _: str, titles: Titles) -> Iterator[AddRows]:
    import pyarrow

    types = {str: pyarrow.string(), int: pyarrow.int32(), Decimal: pyarrow.float64()}
    schema = pyarrow.schema({title: types[kind] for title, kind in titles.items()})
    rows: list[Row] = []

    def flush() -> None:
        writer.write_table(pyarrow.table(typed_columns(titles, rows), schema=schema))
        rows.clear()

    def add(more: Iterable[Row]) -> None:
        for row in more:
            rows.append(row)
            if len(rows) * len(titles) >= _VALUES_A_GROUP:
                flush()

    with import_parquet().ParquetWriter(path, schema, compression="zstd") as writer:
        yield add
        flush()


def write_stata(frame: Any, labels: Mapping[str, str], path: Path) -> None:
    texts = frame.select_dtypes("string").columns
    frame[texts] = frame[texts].fillna("").astype(object)
    frame["period_end"] = frame["period_end"].astype("datetime64[s]")
    frame.to_stata(
        path,
        write_index=False,
        version=_STATA_WITH_UNICODE,
        convert_dates={"period_end": "td"},
        variable_labels={name: label(text)[:_LONGEST_STATA_LABEL] for name, text in labels.items()},
    )


def typed_columns(titles: Titles, rows: Sequence[Row]) -> dict[str, list[Any]]:
    """Each column with values of one type, as Parquet and pandas want them."""
    converters = [float if kind is Decimal else kind for kind in titles.values()]
    return {
        title: [None if row[col] is None or row[col] == "" else convert(row[col]) for row in rows]
        for col, (title, convert) in enumerate(zip(titles, converters, strict=True))
    }
