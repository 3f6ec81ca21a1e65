"""A sheet's rows as lines of CSV. The `csv` module takes several times as long, since it cannot reuse a field."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache
from operator import call

from tablesift.panel.sheets import Row, Titles, Value
from tablesift.writers.folder import csv_text

_needs_quotes = re.compile('[,"\r\n]').search


def _field(value: Value) -> str:
    if value is None:
        return ""
    if isinstance(value, Decimal):
        text = format(value, "f")
        return text.rstrip("0").rstrip(".") if "." in text else text
    if isinstance(value, int):
        return str(value)
    text = csv_text(value)
    return '"' + text.replace('"', '""') + '"' if _needs_quotes(text) else text


_recurring_field = lru_cache(maxsize=32768)(_field)
"""Most texts recur down their column."""


def csv_line(row: Row) -> str:
    return ",".join(map(_field, row)) + "\r\n"


def line_maker(titles: Titles) -> Callable[[Iterable[Row]], str]:
    """It gives the lines of some rows under these titles."""
    ways = [_field if kind is Decimal else _recurring_field for kind in titles.values()]
    return lambda rows: "".join([",".join(map(call, ways, row)) + "\r\n" for row in rows])
