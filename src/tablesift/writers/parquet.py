"""Parquet: a row for each cell, since tables differ in their columns."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tablesift.core.errors import UsageError
from tablesift.core.outcome import Outcome
from tablesift.core.rules import Selection
from tablesift.writers.base import Plan, Writer

_CELLS_A_GROUP = 100_000
_OF_THE_TABLE = (
    *("file", "id", "caption", "section", "unit", "currency"),
    *("rules", "method", "confidence", "incomplete", "ocr"),
)
_OF_THE_CELL = ("row", "col", "rowspan", "colspan", "text", "scale", "page", "doubt", "corrected_from")


def import_parquet() -> Any:
    try:
        from pyarrow import parquet
    except ImportError:
        raise UsageError("Parquet needs pyarrow: install tablesift with its extra [parquet]") from None
    return parquet


class ParquetWriter(Writer[Selection]):
    payload = Selection

    def __init__(self, draft: Path, plan: Plan, stack: ExitStack) -> None:
        self._file = stack.enter_context(import_parquet().ParquetWriter(draft, _schema(), compression="zstd"))
        self._columns: dict[str, list[Any]] = {name: [] for name in self._file.schema.names}

    @classmethod
    def encode(cls, selection: Selection) -> Selection:
        return selection.without_texts()

    def add(self, outcome: Outcome, parts: Iterable[Selection]) -> None:
        columns = self._columns
        for table in (table for part in parts for table in part.document.tables):
            for name in _OF_THE_TABLE:
                columns[name] += [getattr(table, name)] * len(table.cells)
            for name in _OF_THE_CELL:
                columns[name] += [getattr(cell, name) for cell in table.cells]
            columns["cell_confidence"] += [cell.confidence for cell in table.cells]
            columns["is_header"] += [cell.row < table.header_rows for cell in table.cells]
            columns["column"] += [table.columns[cell.col] if table.columns else () for cell in table.cells]
            columns["value"] += [cell.value and float(cell.value) for cell in table.cells]
            if len(columns["file"]) >= _CELLS_A_GROUP:
                self.finish()

    def finish(self) -> None:
        import pyarrow

        self._file.write_table(pyarrow.table(self._columns, schema=self._file.schema))
        for values in self._columns.values():
            values.clear()


def _schema() -> Any:
    import pyarrow

    text, whole, real, flag = pyarrow.string(), pyarrow.int32(), pyarrow.float64(), pyarrow.bool_()
    texts = pyarrow.list_(text)
    return pyarrow.schema(
        {"file": text, "id": text, "caption": text, "section": texts, "unit": text, "currency": text}
        | {"rules": texts, "method": text, "confidence": real, "incomplete": flag}
        | {"row": whole, "col": whole, "rowspan": whole, "colspan": whole, "is_header": flag, "column": texts}
        | {"text": text, "value": real, "scale": real, "page": whole}
        | {"ocr": flag, "doubt": text, "cell_confidence": real, "corrected_from": text}
    )
