"""Reads CSV and its kin, with whichever separator they use."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from tablesift.model import Cell
from tablesift.readers import limits
from tablesift.readers.sheets.sheet import Sheet, cell_text

_SEPARATORS = "\t;,|"
"""The earlier wins a tie: a tab or semicolon is seldom there by chance, while a comma may be a decimal mark."""
_SAMPLE = 2**16
_SAMPLED_ROWS = 200
_declared_separator = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE).match
_as_text = re.compile(r'="([^"]*)"').fullmatch


def read_delimited(text: str) -> Sheet:
    if declared := _declared_separator(text):
        text = text[declared.end() :]
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda mark: _regularity(text[:_SAMPLE], mark))
    limits.CELLS.check(text.count(separator) - text.count(separator * 2) * 2)
    sheet = Sheet(None)
    for row, fields in enumerate(_rows(text, separator)):
        sheet.cells += [
            Cell(row, col, 1, 1, shown) for col, field in enumerate(fields) if field and (shown := _field_text(field))
        ]
        limits.CELLS.check(len(sheet.cells))
    return sheet


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _field_text(field: str) -> str:
    """Exports write ="002099" so that Excel keeps the zeros."""
    return cell_text(code[1] if field[0] == "=" and (code := _as_text(field)) else field)


def _regularity(sample: str, separator: str) -> float:
    """How many rows the separator cuts into the same number of fields, without leaving the marks of another."""
    if separator not in sample:
        return 0
    widths: Counter[int] = Counter()
    for fields in islice(_rows(sample, separator), _SAMPLED_ROWS):
        if len(fields) > 1:
            widths[len(fields)] += 1
    return (max(widths.values(), default=0) + widths.total()) * (0.8 if separator == "," else 1)
