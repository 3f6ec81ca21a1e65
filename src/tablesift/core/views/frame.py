"""A table as a pandas DataFrame."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tablesift.core.errors import UsageError
from tablesift.language.kinds import is_nil

if TYPE_CHECKING:
    from tablesift.core.model import Cell, Table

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
    body = [cell for cell in table.cells if cell.row >= table.header_rows and cell.text]
    rows = sorted({cell.row for cell in body})
    paths = table.columns or ((),) * table.n_cols
    columns: dict[int, dict[int, Cell]] = {col: {} for col, path in enumerate(paths) if path}
    for cell in body:
        column = columns.setdefault(cell.col, {})
        for row in range(cell.row, cell.row + (cell.rowspan if cell.value is None else 1)):
            column[row] = cell
    cols = sorted(columns)
    frame = pandas.DataFrame({col: _series(pandas, [columns[col].get(row) for row in rows]) for col in cols})
    depth = max(map(len, paths), default=0)
    if depth > 1:
        frame.columns = pandas.MultiIndex.from_tuples([paths[col] + ("",) * (depth - len(paths[col])) for col in cols])
    else:
        frame.columns = ["".join(paths[col]) for col in cols] if depth else range(len(cols))
    frame.attrs.update(caption=table.caption, unit=table.unit, scale=table.scale)
    return frame


def _series(pandas: Any, cells: Sequence[Cell | None]) -> Any:
    """Numeric where every cell is a number, a blank or a dash. Among words, numbers stay numbers and words words."""
    numbers = [_number(cell.value) if cell and cell.value is not None else None for cell in cells]
    if all(number is None for number in numbers):
        return pandas.Series([cell and cell.text for cell in cells])
    if any(cell and cell.value is None and not is_nil(cell.text) for cell in cells):
        mixed = [cell and cell.text if number is None else number for cell, number in zip(cells, numbers, strict=True)]
        return pandas.Series(mixed, dtype=object)
    return pandas.Series(numbers, dtype="int64" if all(isinstance(number, int) for number in numbers) else "float64")


def _number(value: str) -> int | float:
    return int(value) if value.lstrip("-").isdigit() and abs(int(value)) < _LARGEST_INTEGER else float(value)
