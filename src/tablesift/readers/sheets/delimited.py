"""Reads CSV and its kin, with whichever separator they use."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from tablesift.core.model import Cell
from tablesift.meaning.numbers import is_number
from tablesift.readers import limits
from tablesift.readers.sheets.sheet import Sheet, cell_text, is_tidy

_SEPARATORS = "\t;,|"
"""The earlier wins a tie: a tab or semicolon is seldom there by chance, while a comma may be a decimal mark."""
_SAMPLE = 2**16
_SAMPLED_ROWS = 200
_declared_separator = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE).match
_is_one_column_of_decimals = re.compile(r"[^,;\t\d\n]+\n(?:-?[\d ]++(?:,\d++)?\r?\n)++[\s\d,-]{0,30}").fullmatch
_DECIMAL_FIELD = re.compile(r"(?<=[;\t|])[-\d .]++,\d++%?(?=[;\t|\r\n])|^[-\d .]++,\d++(?=[;\t|])", re.MULTILINE)
_has_stray_quote = re.compile(r'[,;\t|]"').search
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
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
        _check_size(text, separator)
        sheet, records = Sheet(None), _Records(text, separator)
        for row, fields in enumerate(records):
            whole = "|".join(fields)
            texts = map(str.strip if is_tidy(whole) and "=" not in whole else _field_text, fields)
            sheet.cells += [Cell(row, col, 1, 1, shown) for col, shown in enumerate(texts) if shown]
    remark = ""
    if strays := records.stray_lines:
        others = f" and {len(strays) - 1:,} more" if len(strays) > 1 else ""
        remark = f"a stray quotation mark was read as text, in line {strays[0] + bool(declared)}{others}"
    return Delimited(sheet, separator, remark)


def _check_size(text: str, separator: str) -> None:
    """Counts the cells before any is made: at the limit they would take gigabytes."""
    if sum(map(text.count, (separator, "\n", "\r"))) >= limits.CELLS.most:
        cells = 0
        for fields in _Records(text, separator):
            limits.CELLS.check(cells := cells + len(fields) - fields.count(""))


class _Records:
    """The rows of the text. A quotation mark that was never meant to open a field does not swallow those below it."""

    def __init__(self, text: str, separator: str) -> None:
        self.stray_lines: list[int] = []
        """Counted from 1."""
        self._separator = separator
        self._text = text
        self._end = 0
        """Of the last line that was read."""
        between = re.escape(separator)
        quoted = '"(?:[^"]|"")*+"'
        self._literal_fields = re.compile(f"(?:^|{between}) *+({quoted}(?= *(?:{between}|$))|[^{between}]*)").findall
        field = f' *+(?:{quoted} *|(?!")[^{between}\\r\\n]*+)'
        self._is_well_quoted = re.compile(f"{field}(?:{between}{field})*+[\\r\\n]*").fullmatch

    def __iter__(self) -> Iterator[list[str]]:
        text = self._text
        at = number = width = 0
        while at < len(text):
            first, reader = number, _reader(self._lines_from(at), self._separator)
            try:
                for fields in reader:
                    end, last = self._end, first + reader.line_num
                    if last > number + 1 and (
                        end > len(text) or self._are_rows(_LINE.findall(text, at, end), len(fields), width)
                    ):
                        break
                    at, number, width = end, last, len(fields)
                    yield fields
            except csv.Error:
                if first + reader.line_num == number + 1 or len(self._line_taken_literally(at)) != width:
                    raise
            if at < len(text):
                self.stray_lines.append(number := number + 1)
                yield self._line_taken_literally(at)
                at = self._end

    def _lines_from(self, at: int) -> Iterator[str]:
        for line in _LINE.finditer(self._text, at):
            self._end = line.end()
            yield line[0]
        # A quotation that is left open runs on into this added line, even from the last one.
        self._end += 1
        yield "\n"

    def _line_taken_literally(self, at: int) -> list[str]:
        return self._taken_literally(next(self._lines_from(at)))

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


def _reader(lines: Iterable[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _field_text(field: str) -> str:
    """Exports write ="002099" so that Excel keeps the zeros."""
    return cell_text(code[1] if field[:1] == "=" and (code := _as_text(field)) else field)


def _regularity(sample: str, separator: str) -> int:
    """How many rows the separator cuts without breaking a quoted field, counting twice those that it cuts alike."""
    if separator not in sample:
        return 0
    rows = islice(_Records(sample, separator), _SAMPLED_ROWS)
    widths = Counter(len(row) for row in rows if len(row) > 1 and not any(map(_has_stray_quote, row)))
    return max(widths.values(), default=0) + widths.total()
