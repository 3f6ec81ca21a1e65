"""A folder with a file for each table, and a text file for each page."""

import csv
import io
import re
from abc import abstractmethod
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from tablesift.core.cells import PackedCells, blocks_of
from tablesift.core.messages import title
from tablesift.core.model import Table
from tablesift.core.names import numbered, path_parts, safe_name, short_names
from tablesift.core.outcome import Outcome
from tablesift.core.rules import Selection
from tablesift.core.views.text import table_text
from tablesift.writers import excel
from tablesift.writers.base import Plan, Writer
from tablesift.writers.table_rows import Margin, put_table

Files = list[tuple[str, str, bytes]]
"""For each: what follows the document's name, the extension, and the content."""

_STARTS_A_FORMULA = re.compile(r"\s*[=+\-@]").match
_IS_HARMLESS = re.compile(r"-+|[-+][$€£¥]?[\d.,\s]*(?:%|(?<=\d)[eE][-+]?\d+)?").fullmatch


def csv_text(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{text}" if _STARTS_A_FORMULA(text) and not _IS_HARMLESS(text) else text


class _FolderWriter(Writer[Files]):
    payload = Files
    to_folder = True
    extension: ClassVar[str]

    def __init__(self, draft: Path, plan: Plan, stack: ExitStack) -> None:
        self._folder = draft
        self._stems = _distinct_stems(short_names(plan.files))

    @classmethod
    @abstractmethod
    def content(cls, table: Table) -> bytes: ...

    @classmethod
    def encode(cls, selection: Selection) -> Files:
        files = [
            (
                f"{safe_name(table.id, 50)}_{safe_name((table.caption or '')[:30], 60)}",
                cls.extension,
                cls.content(table),
            )
            for table in selection.document.tables
        ]
        return files + [(f"page{hit.page.number or ''}", "txt", hit.page.text.encode()) for hit in selection.pages]

    def add(self, outcome: Outcome, parts: Iterable[Files]) -> None:
        for label, extension, content in chain.from_iterable(parts):
            name = f"{self._stems[outcome.file]}_{label.rstrip('_')}"
            paths = (self._folder / f"{numbered(name, number)}.{extension}" for number in count(1))
            next(path for path in paths if not path.exists()).write_bytes(content)


class XlsxFiles(_FolderWriter):
    extension = "xlsx"

    @classmethod
    def content(cls, table: Table) -> bytes:
        if isinstance(table.cells, PackedCells):  # Its rows would take much memory.
            with TemporaryDirectory(prefix="tablesift-") as folder:
                cls._write(table, path := Path(folder, "table.xlsx"))
                return path.read_bytes()
        cls._write(table, buffer := io.BytesIO())
        return buffer.getvalue()

    @staticmethod
    def _write(table: Table, target: Path | io.BytesIO) -> None:
        book = excel.Book(target)
        sheets = [book.add_sheet(table.caption or "table")]

        def with_room() -> excel.SheetWriter:
            if sheets[-1].row == excel.MOST_ROWS:
                sheets.append(book.add_sheet(table.caption or "table"))
            return sheets[-1]

        put_table(table, blocks_of(table.cells), with_room, Margin(), None)
        about = book.add_sheet(title("about"))
        facts = {"File": table.file, "Id": table.id, "Caption": table.caption, "Unit": table.unit}
        for name, text in (*facts.items(), *(("Note", note) for note in table.notes)):
            about.add_row((title(name), text))
        book.close()


class CsvFiles(_FolderWriter):
    extension = "csv"

    @classmethod
    def content(cls, table: Table) -> bytes:
        lines = io.StringIO()
        csv.writer(lines).writerows(map(csv_text, row) for row in table.to_rows())
        # Without the byte order mark, Excel reads the file in the system's code page.
        return lines.getvalue().encode("utf-8-sig")


class TextFiles(_FolderWriter):
    extension = "txt"

    @classmethod
    def content(cls, table: Table) -> bytes:
        return table_text(table).encode()


def _distinct_stems(names: dict[str, str]) -> dict[str, str]:
    stems: dict[str, str] = {}
    used = set()
    for file, name in names.items():
        # The last folders tell files of one name apart. Windows would take "aux.2020" for a device.
        parts = path_parts(name.removesuffix(Path(name).suffix))[-3:]
        stem = safe_name("_".join(filter(None, parts)).replace(".", "_")[:70], 120)
        stems[file] = next(free for n in count(1) if (free := numbered(stem, n)).casefold() not in used)
        used.add(stems[file].casefold())
    return stems
