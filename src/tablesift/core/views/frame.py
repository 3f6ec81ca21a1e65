"""A table as a pandas DataFrame."""

from __future__ import annotations

from collections import defaultdict
from itertools import compress
from typing import TYPE_CHECKING, Any

from tablesift.core.cells import field_of
from tablesift.core.errors import UsageError
from tablesift.language.kinds import is_nil

if TYPE_CHECKING:
    from tablesift.core.model import Table

Entry = str | int | float | None

_LARGEST_INTEGER = 2**63


def import_pandas() -> Any:
    try:
        import pandas
    except ImportError:
        raise UsageError("to_pandas needs pandas: install tablesift with its extra [pandas]") from None
    return pandas


def to_frame(table: Table) -> Any:
    """Blank spacer rows and columns are left out; a merged label is repeated down its rows."""
    pandas = import_pandas()
    filled = compress(field_of(table.cells, "row"), field_of(table.cells, "text"))
    places = {row: place for place, row in enumerate(sorted(row for row in set(filled) if row >= table.header_rows))}
    paths = table.columns or ((),) * table.n_cols
    columns: defaultdict[int, list[Entry]] = defaultdict(lambda: [None] * len(places))
    for cell in table.cells:
        if cell.row >= table.header_rows and cell.text:
            column = columns[cell.col]
            column[places[cell.row]] = cell.text if cell.value is None else _number(cell.value)
            if cell.rowspan > 1 and cell.value is None:
                for row in places.keys() & range(cell.row, cell.row + cell.rowspan):
                    column[places[row]] = cell.text
    cols = sorted({*columns, *(col for col, path in enumerate(paths) if path)})
    frame = pandas.DataFrame({col: _series(pandas, columns[col]) for col in cols})
    depth = max(map(len, paths), default=0)
    if depth > 1:
        frame.columns = pandas.MultiIndex.from_tuples([paths[col] + ("",) * (depth - len(paths[col])) for col in cols])
    else:
        frame.columns = ["".join(paths[col]) for col in cols] if depth else range(len(cols))
    frame.attrs.update(caption=table.caption, unit=table.unit, scale=table.scale)
    return frame


def _series(pandas: Any, entries: list[Entry]) -> Any:
    """Numeric where every cell is a number, a blank or a dash. Among words, numbers stay numbers and words words."""
    kinds = set(map(type, entries))
    if kinds.isdisjoint((int, float)):
        return pandas.Series(entries)
    if str in kinds:
        if any(isinstance(entry, str) and not is_nil(entry) for entry in entries):
            return pandas.Series(entries, dtype=object)
        entries = [None if isinstance(entry, str) else entry for entry in entries]
    return pandas.Series(entries, dtype="int64" if kinds == {int} else "float64")


def _number(value: str) -> int | float:
    return int(value) if value.lstrip("-").isdigit() and abs(int(value)) < _LARGEST_INTEGER else float(value)
