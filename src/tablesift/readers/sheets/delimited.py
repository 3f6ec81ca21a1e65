"""Reads CSV and its kin, with whichever separator they use."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from itertools import islice

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Cell
from tablesift.readers import limits
from tablesift.readers.sheets.sheet import Sheet, cell_text

_SEPARATORS = "\t;,|"
"""The earlier wins a tie: a tab or semicolon is seldom there by chance, while a comma may be a decimal mark."""
_END = "end"
"""A row added to the text, which an open quotation swallows."""
_SAMPLE = 2**16
_SAMPLED_ROWS = 200
_declared_separator = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE).match
_is_one_column_of_decimals = re.compile(r"[^,;\t\d\n]+\n(?:-?[\d ]++(?:,\d++)?\r?\n)++[\s\d,-]{0,30}").fullmatch
_DECIMAL_FIELD = re.compile(r"(?<=[;\t|])[-\d .]++,\d++%?(?=[;\t|\r\n])|^[-\d .]++,\d++(?=[;\t|])", re.MULTILINE)
_has_stray_quote = re.compile(r'[,;\t|]"').search
_as_text = re.compile(r'="([^"]*)"').fullmatch


def read_delimited(text: str) -> Sheet:
    if declared := _declared_separator(text):
        text = text[declared.end() :]
    separator = declared[1] if declared else _find_separator(text[:_SAMPLE])
    limits.CELLS.check(text.count(separator) - text.count(separator * 2) * 2)
    sheet = Sheet(None)
    row, fields = 0, [_END]
    for row, fields in enumerate(_rows(f"{text}\n{_END}", separator)):
        sheet.cells += [
            Cell(row, col, 1, 1, shown) for col, field in enumerate(fields) if field and (shown := _field_text(field))
        ]
        limits.CELLS.check(len(sheet.cells))
    if fields != [_END]:
        raise UnreadableError(Status.DAMAGED, f"a quotation mark in row {row + 1} is never closed")
    sheet.cells.pop()
    return sheet


def _find_separator(sample: str) -> str:
    if _is_one_column_of_decimals(sample + "\n"):
        return ";"
    sample = _DECIMAL_FIELD.sub("0", sample)
    return max(_SEPARATORS, key=lambda separator: _regularity(sample, separator))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # A StringIO would take four bytes a character.
    lines = TextIOWrapper(BytesIO(text.encode(errors="surrogatepass")), "utf-8", "surrogatepass", newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _field_text(field: str) -> str:
    """Exports write ="002099" so that Excel keeps the zeros."""
    return cell_text(code[1] if field[0] == "=" and (code := _as_text(field)) else field)


def _regularity(sample: str, separator: str) -> int:
    """How many rows the separator cuts without breaking a quoted field, counting twice those that it cuts alike."""
    if separator not in sample:
        return 0
    rows = islice(_rows(sample, separator), _SAMPLED_ROWS)
    widths = Counter(len(row) for row in rows if len(row) > 1 and not any(map(_has_stray_quote, row)))
    return max(widths.values(), default=0) + widths.total()
