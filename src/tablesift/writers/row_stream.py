"""The only code that reaches inside XlsxWriter.

XlsxWriter makes the workbook, its styles and all of a sheet but the rows. Those are streamed to a scratch file and
put in at the end: many times as fast as its own constant-memory mode, where a vertical merge loses cells.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO
from math import isfinite
from pathlib import Path
from shutil import copyfileobj
from typing import Any

ROW_NUMBER = "\0"
"""Stands for it in markup that is made for any row."""
_ROWS_GO_HERE = "\0"
_COMPRESSION = 2
"""Of zlib's levels. Its usual 6 would take as long as all the rest of the writing, to save a sixth of the size."""
_LARGEST_PLAIN_MEMBER = 2**30
_CHARACTERS_IN_MEMORY = 100_000
_CONTROLS = "\x00-\x08\x0b-\x1f\ufffe\uffff"
_needs_escaping = re.compile(f"[&<>_{_CONTROLS}]").search
# Excel spells a control character as _x001B_, so text that looks like that is escaped too.
_SPELT_OUT = re.compile(f"[{_CONTROLS}]|_(?=x[0-9A-Fa-f]{{4}}_)")


class RowStream:
    """Cells must come row by row, and from left to right. With no scratch file they are kept in memory."""

    def __init__(self, worksheet: Any, scratch: Path | None) -> None:
        self._scratch = scratch
        self._rows: list[str] = []
        self._characters = 0
        worksheet._write_rows = self._copy_rows
        self._worksheet = worksheet
        self._merges = worksheet.merge = _Merges()
        self._row = -1
        self._number = ""
        self._cells: list[str] = []
        self._last_col = 0

    def write(self, row: int, col: int, value: str | float | None, style: Any = None) -> None:
        if row != self._row:
            self.start_row(row)
        if col > self._last_col:
            self._last_col = col
        self._cells.append(opening(col).replace(ROW_NUMBER, self._number) + content(value, style))

    def write_row(self, row: int, cells: str, last_col: int) -> None:
        """A whole row: `opening` and `content` of each cell in turn."""
        if row != self._row:
            self.start_row(row)
        self._last_col = max(self._last_col, last_col)
        self._cells.append(cells.replace(ROW_NUMBER, self._number))

    def start_row(self, row: int, height: float | None = None) -> None:
        """Needed only to give the row a height, in points."""
        self._flush()
        self._row, self._number = row, str(row + 1)
        self._cells.append(f'<row r="{row + 1}" ht="{height}" customHeight="1">' if height else f'<row r="{row + 1}">')

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        self._merges.numbers.extend((top, left, bottom, right))

    def write_link(self, row: int, col: int, target: str, label: str, style: Any, *, as_formula: bool) -> None:
        """To a cell of this workbook."""
        if as_formula:
            formula = 'HYPERLINK("#{}","{}")'.format(*(text.replace('"', '""') for text in (target, label)))
            self.write(row, col, None, style)
            inner = f"<f>{_escaped(formula)}</f><v>{_escaped(label)}</v>"
            self._cells[-1] = f'{self._cells[-1].removesuffix("/>")} t="str">{inner}</c>'
        else:
            self.write(row, col, label, style)
            self._worksheet.write_url(row, col, f"internal:{target}", None, label)
            self._worksheet.table.clear()  # The link is kept; its cell is ours to write.

    def close(self) -> None:
        if self._cells:
            self._flush()
            self._worksheet._check_dimensions(self._row, self._last_col)
            self._worksheet.dim_rowmin = self._worksheet.dim_colmin = 0
        self._spill()

    def _flush(self) -> None:
        if self._cells:
            self._rows.append(row := f"{''.join(self._cells)}</row>")
            self._cells.clear()
            self._characters += len(row)
            if self._characters > _CHARACTERS_IN_MEMORY:
                self._spill()

    def _spill(self) -> None:
        # The file is not kept open: a workbook may have more sheets than a process may have open files.
        if self._scratch:
            with self._scratch.open("ab") as scratch:
                scratch.write(b"".join(map(str.encode, self._rows)))
            self._rows, self._characters = [], 0

    def _copy_rows(self) -> None:
        self._worksheet.fh.write(_ROWS_GO_HERE if self._scratch else "".join(self._rows))


def put_rows_in(outline: BytesIO, scratches: Sequence[Path], target: Path) -> None:
    """Copies the workbook that XlsxWriter made, with the rows of each sheet from its scratch file."""
    from zipfile import ZIP_DEFLATED, ZipFile

    by_name = {f"xl/worksheets/sheet{number}.xml": scratch for number, scratch in enumerate(scratches, 1)}
    with ZipFile(outline) as parts, ZipFile(target, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION) as package:
        for name in parts.namelist():
            before, _, after = parts.read(name).partition(_ROWS_GO_HERE.encode())
            scratch = by_name.get(name)
            is_huge = scratch is not None and scratch.stat().st_size > _LARGEST_PLAIN_MEMBER
            with package.open(name, "w", force_zip64=is_huge) as member:
                member.write(before)
                if scratch:
                    with scratch.open("rb") as rows:
                        copyfileobj(rows, member)
                    scratch.unlink()
                member.write(after)


def put_in_order(workbook: Any, worksheets: Sequence[Any]) -> None:
    workbook.worksheets_objs[:] = worksheets
    for index, worksheet in enumerate(worksheets):
        worksheet.index = index


@cache
def opening(col: int) -> str:
    """How the markup of a cell begins."""
    from xlsxwriter.utility import xl_col_to_name

    return f'<c r="{xl_col_to_name(col)}{ROW_NUMBER}"'


def content(value: str | float | None, style: Any) -> str:
    """How it goes on."""
    styled = style_attribute(style)
    if value is None or value == "":
        return f"{styled}/>"
    if isinstance(value, str) or not isfinite(value):
        return text_content(str(value), styled)
    return number_content(str(value).removesuffix(".0"), styled)


def style_attribute(style: Any) -> str:
    return "" if style is None else f' s="{style.xf_index or style._get_xf_index()}"'


def number_content(digits: str, styled: str) -> str:
    return f"{styled}><v>{digits}</v></c>"


def text_content(text: str, styled: str) -> str:
    if _needs_escaping(text):
        text = _escaped(text)
    space = "" if text.strip() == text else ' xml:space="preserve"'
    return f'{styled} t="inlineStr"><is><t{space}>{text}</t></is></c>'


def _escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _SPELT_OUT.sub(lambda char: f"_x{ord(char[0]):04X}_", text)


class _Merges:
    """Stands in for XlsxWriter's list of merged ranges, in a tenth of the memory."""

    def __init__(self) -> None:
        self.numbers = array("I")

    def __len__(self) -> int:
        return len(self.numbers) // 4

    def __iter__(self) -> Iterator[Sequence[int]]:
        return (self.numbers[start : start + 4] for start in range(0, len(self.numbers), 4))
