"""Reads CSV and its kin, with whichever separator they use."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from typing import Any

import numpy as np

from tablesift.core.cells import END, joined
from tablesift.meaning.numbers import is_number
from tablesift.readers import limits
from tablesift.readers.identify import Content
from tablesift.readers.sheets.sheet import Sheet, SheetBuilder, are_tidy, cell_text
from tablesift.readers.sheets.store import count_texts, spread

_SEPARATORS = "\t;,|"
"""The earlier wins a tie: a tab or semicolon is seldom there by chance, while a comma may be a decimal mark."""
_SAMPLE = 2**16
_LONGEST_PIECE = 2**19
_SAMPLED_ROWS = 200
_declared_separator = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE).match
_is_one_column_of_decimals = re.compile(r"[^,;\t\d\n]+\n(?:-?[\d ]++(?:,\d++)?\r?\n)++[\s\d,-]{0,30}").fullmatch
_DECIMAL_FIELD = re.compile(r"(?<=[;\t|])[-\d .]++,\d++%?(?=[;\t|\r\n])|^[-\d .]++,\d++(?=[;\t|])", re.MULTILINE)
_has_stray_quote = re.compile(r'[,;\t|]"').search
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_as_text = re.compile(r'="([^"]*)"').fullmatch


class Delimited:
    def __init__(self, content: Content) -> None:
        self._content = content
        with limits.reporting_damage("text file"):
            start = next(iter(content.pieces()), "")
            declared = _declared_separator(start)
            self._skipped = declared.end() if declared else 0
            self.separator = declared[1] if declared else _find_separator(start[:_SAMPLE])
        self._records = _Records(self.separator)

    def sheets(self) -> Iterator[Sheet]:
        """The only one, so that it is not kept here."""
        with limits.reporting_damage("text file"):
            self._check_size()
            yield self._read()

    @property
    def remark(self) -> str:
        """Once it is read."""
        if not (strays := self._records.stray_lines):
            return ""
        others = f" and {len(strays) - 1:,} more" if len(strays) > 1 else ""
        return f"a stray quotation mark was read as text, in line {strays[0] + bool(self._skipped)}{others}"

    def _pieces(self) -> Iterator[str]:
        pieces = iter(self._content.pieces())
        for piece in chain([next(pieces, "")[self._skipped :]], pieces):
            yield from (piece[start : start + _LONGEST_PIECE] for start in range(0, len(piece), _LONGEST_PIECE))

    def _check_size(self) -> None:
        """Counts the cells before any is kept, unless a quicker look shows that there cannot be too many."""
        most, marks = limits.CELLS.most, (self.separator, "\n", "\r")
        if self._content.size >= 2 * most and sum(sum(map(piece.count, marks)) for piece in self._pieces()) >= most:
            cells = 0
            for _, fields in _Records(self.separator).read(self._pieces()):
                limits.CELLS.check(cells := cells + count_texts(fields.encode()))

    def _read(self) -> Sheet:
        sheet, top = SheetBuilder(), 0
        for counts, fields in self._records.read(self._pieces()):
            if not are_tidy(texts := fields.encode()) or "=" in fields:
                texts = joined(map(_field_text, fields.split(END)[:-1]))
            widths = np.array(counts, np.int32)
            rows = np.repeat(np.arange(top, top := top + len(widths)), widths)
            sheet.extend_joined(rows, spread(np.zeros_like(widths), widths), texts, b"", None)
        return sheet.finish(None)


class _Records:
    """The rows of a text. A quotation mark that was never meant to open a field does not swallow those below it."""

    def __init__(self, separator: str) -> None:
        self.stray_lines: list[int] = []
        """Counted from 1."""
        self._separator = separator
        self._text = ""
        self._end = 0
        """Of the last line that was read."""
        self._lines = self._width = 0
        """How many lines the rows so far have taken, and how many fields the last has."""
        between = re.escape(separator)
        quoted = '"(?:[^"]|"")*+"'
        self._literal_fields = re.compile(f"(?:^|{between}) *+({quoted}(?= *(?:{between}|$))|[^{between}]*)").findall
        field = f' *+(?:{quoted} *|(?!")[^{between}\\r\\n]*+)'
        self._is_well_quoted = re.compile(f"{field}(?:{between}{field})*+[\\r\\n]*").fullmatch

    def read(self, pieces: Iterable[str]) -> Iterator[tuple[list[int], str]]:
        """Some rows at a time: how many fields each has, and all the fields with `END` after each."""
        rest, waits_for = "", 0
        for piece in chain(pieces, [""]):
            rest += piece
            if piece and len(rest) < waits_for:
                continue
            end = max(rest.rfind("\n"), rest.rfind("\r", 0, -1)) + 1 if piece else len(rest)
            text = rest[:end]
            if '"' in text or END in text or self._separator not in _SEPARATORS:
                rows = list(self.rows_of(text, is_last=not piece))
                yield list(map(len, rows)), _fields_of(rows)
                end = end - len(self._text)
            elif text:
                yield self._split(text)
            rest = rest[end:]
            waits_for = 2 * len(rest)  # Or a very long row would be read again for every piece.

    def _split(self, text: str) -> tuple[list[int], str]:
        """For lines without quotation marks."""
        text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
        lines = text.split("\n")
        widths = [count + 1 for count in map(str.count, lines, repeat(self._separator))]
        self._lines, self._width = self._lines + len(lines), widths[-1] if lines[-1] else 0
        return widths, text.replace(self._separator, END).replace("\n", END) + END

    def rows_of(self, text: str, is_last: bool) -> Iterator[list[str]]:
        """Of whole lines. Unless they are the last, a row that runs on beyond them is left in `_text`."""
        self._text, at = text, 0
        while at < len(text):
            first, reader = self._lines, _reader(self._lines_from(at), self._separator)
            try:
                for fields in reader:
                    end, last = self._end, first + reader.line_num
                    if end > len(text) and (at == len(text) or not is_last):
                        self._text = text[at:]
                        return
                    if last > self._lines + 1 and (
                        end > len(text) or self._are_rows(_LINE.findall(text, at, end), len(fields), self._width)
                    ):
                        break
                    at, self._lines, self._width = end, last, len(fields)
                    yield fields
            except csv.Error:
                if first + reader.line_num == self._lines + 1 or len(self._line_taken_literally(at)) != self._width:
                    raise
            self._lines += 1
            self.stray_lines.append(self._lines)
            yield self._line_taken_literally(at)
            at = self._end
        self._text = ""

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


def _fields_of(rows: list[list[str]]) -> str:
    fields = [*chain.from_iterable(rows), ""]
    together = END.join(fields)
    return together if together.count(END) < len(fields) else END.join([one.replace(END, "") for one in fields])


def _field_text(field: str) -> str:
    """Exports write ="002099" so that Excel keeps the zeros."""
    return cell_text(code[1] if field[:1] == "=" and (code := _as_text(field)) else field)


def _regularity(sample: str, separator: str) -> int:
    """How many rows the separator cuts without breaking a quoted field, counting twice those that it cuts alike."""
    if separator not in sample:
        return 0
    rows = islice(_Records(separator).rows_of(sample, is_last=True), _SAMPLED_ROWS)
    widths = Counter(len(row) for row in rows if len(row) > 1 and not any(map(_has_stray_quote, row)))
    return max(widths.values(), default=0) + widths.total()
