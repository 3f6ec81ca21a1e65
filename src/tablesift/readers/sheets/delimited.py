"""Reads CSV and its kin, with whichever separator they use."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO, TextIOWrapper
from itertools import islice
from typing import Any, NamedTuple

from tablesift.core.model import Cell
from tablesift.meaning.numbers import is_number
from tablesift.readers import limits
from tablesift.readers.sheets.sheet import Sheet, cell_text

_SEPARATORS = "\t;,|"
"""The earlier wins a tie: a tab or semicolon is seldom there by chance, while a comma may be a decimal mark."""
_SAMPLE = 2**16
_SAMPLED_ROWS = 200
_declared_separator = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE).match
_is_one_column_of_decimals = re.compile(r"[^,;\t\d\n]+\n(?:-?[\d ]++(?:,\d++)?\r?\n)++[\s\d,-]{0,30}").fullmatch
_DECIMAL_FIELD = re.compile(r"(?<=[;\t|])[-\d .]++,\d++%?(?=[;\t|\r\n])|^[-\d .]++,\d++(?=[;\t|])", re.MULTILINE)
_has_stray_quote = re.compile(r'[,;\t|]"').search
_as_text = re.compile(r'="([^"]*)"').fullmatch


class Delimited(NamedTuple):
    sheet: Sheet
    separator: str
    remark: str


def read_delimited(text: str) -> Delimited:
    if declared := _declared_separator(text):
        text = text[declared.end() :]
    with limits.reporting_damage("text file"):
        separator = declared[1] if declared else _find_separator(text[:_SAMPLE])
        limits.CELLS.check(text.count(separator) - text.count(separator * 2) * 2)
        sheet, records = Sheet(None), _Records(text, separator)
        for row, fields in enumerate(records):
            sheet.cells += [
                Cell(row, col, 1, 1, shown)
                for col, field in enumerate(fields)
                if field and (shown := _field_text(field))
            ]
            limits.CELLS.check(len(sheet.cells))
    remark = ""
    if strays := records.stray_lines:
        others = f" and {len(strays) - 1:,} more" if len(strays) > 1 else ""
        remark = f"a stray quotation mark was read as text, in line {strays[0] + bool(declared)}{others}"
    return Delimited(sheet, separator, remark)


class _Records:
    """The rows of the text. A quotation mark that was never meant to open a field does not swallow those below it."""

    def __init__(self, text: str, separator: str) -> None:
        self.stray_lines: list[int] = []
        """Counted from 1."""
        self._separator = separator
        self._lines = [*_lines(text), "\n"]
        """A quotation that is left open runs on into the added line, even from the last one."""
        between = re.escape(separator)
        quoted = '"(?:[^"]|"")*+"'
        self._literal_fields = re.compile(f"(?:^|{between}) *+({quoted}(?= *(?:{between}|$))|[^{between}]*)").findall
        field = f' *+(?:{quoted} *|(?!")[^{between}\\r\\n]*+)'
        self._is_well_quoted = re.compile(f"{field}(?:{between}{field})*+[\\r\\n]*").fullmatch

    def __iter__(self) -> Iterator[list[str]]:
        lines, at, width = self._lines, 0, 0
        while at < len(lines):
            start = at
            reader = _reader(map(lines.__getitem__, range(start, len(lines))), self._separator)
            try:
                for fields in reader:
                    end = start + reader.line_num
                    if end > at + 1 and (end == len(lines) or self._are_rows(lines[at:end], len(fields), width)):
                        break
                    at, width = end, len(fields)
                    yield fields
            except csv.Error:
                if start + reader.line_num == at + 1 or len(self._taken_literally(lines[at])) != width:
                    raise
            if at < len(lines):
                self.stray_lines.append(at + 1)
                yield self._taken_literally(lines[at])
                at += 1

    def _are_rows(self, lines: list[str], joined_width: int, width: int) -> bool:
        """Whether lines that quotation marks join into one row are rows each. `width` is that of the row above."""
        rows = list(map(self._taken_literally, lines))
        if not self._is_well_quoted("".join(lines)):
            return len(rows[0]) == len(rows[1]) == width or joined_width != width
        # Two stray marks, such as ditto marks, can pair up.
        shapes = {tuple(map(is_number, row)) for row in rows}
        if {len(shape) for shape in shapes} != {width} or width == 1:
            return False
        return joined_width != width or (len(shapes) == 1 and any(shapes.pop()))

    def _taken_literally(self, line: str) -> list[str]:
        return [
            field[1:-1].replace('""', '"') if len(field) > 1 and field[0] == field[-1] == '"' else field
            for field in self._literal_fields(line.rstrip("\r\n"))
        ]


def _find_separator(sample: str) -> str:
    if _is_one_column_of_decimals(sample + "\n"):
        return ";"
    sample = _DECIMAL_FIELD.sub("0", sample)
    return max(_SEPARATORS, key=lambda separator: _regularity(sample, separator))


def _lines(text: str) -> Iterator[str]:
    # A StringIO would take four bytes a character.
    return TextIOWrapper(BytesIO(text.encode(errors="surrogatepass")), "utf-8", "surrogatepass", newline="")


def _reader(lines: Iterable[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _field_text(field: str) -> str:
    """Exports write ="002099" so that Excel keeps the zeros."""
    return cell_text(code[1] if field[0] == "=" and (code := _as_text(field)) else field)


def _regularity(sample: str, separator: str) -> int:
    """How many rows the separator cuts without breaking a quoted field, counting twice those that it cuts alike."""
    if separator not in sample:
        return 0
    rows = islice(_Records(sample, separator), _SAMPLED_ROWS)
    widths = Counter(len(row) for row in rows if len(row) > 1 and not any(map(_has_stray_quote, row)))
    return max(widths.values(), default=0) + widths.total()
