"""Parquet: a row for each cell, since tables differ in their columns."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tablesift.core.errors import UsageError
from tablesift.core.model import Table
from tablesift.core.outcome import Outcome
from tablesift.core.rules import Selection
from tablesift.writers.base import Plan, Writer
from tablesift.writers.packed import PackedTable, pack

_CELLS_A_GROUP = 100_000
_ITEMS = ".list.element"
"""Ends the path of a list's items in a Parquet file."""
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


class ParquetWriter(Writer[list[PackedTable]]):
    payload = list[PackedTable]

    def __init__(self, draft: Path, plan: Plan, stack: ExitStack) -> None:
        writer, schema = import_parquet().ParquetWriter, _schema()
        # A dictionary of figures, which seldom recur, would double the time of writing and enlarge the file.
        recurring = [name + end for name in schema.names if name not in ("text", "value") for end in ("", _ITEMS)]
        self._file = stack.enter_context(writer(draft, schema, compression="zstd", use_dictionary=recurring))
        self._group = _Group()

    @classmethod
    def encode(cls, selection: Selection) -> list[PackedTable]:
        return list(map(pack, selection.document.tables))

    def add(self, outcome: Outcome, parts: Iterable[list[PackedTable]]) -> None:
        for table in (table for part in parts for table in part):
            for cells in table.by_field():
                self._group.add(table.outline, cells)
                if len(self._group) >= _CELLS_A_GROUP:
                    self.finish()

    def finish(self) -> None:
        self._file.write_table(self._group.to_arrow(self._file.schema))
        self._group = _Group()


class _Group:
    """The cells that wait to be written. What cells share is held once a column of a table, and Arrow repeats it."""

    def __init__(self) -> None:
        self._own: defaultdict[str, list[Any]] = defaultdict(list)
        self._shared: dict[str, list[Any]] = {name: [] for name in (*_OF_THE_TABLE, "column")}
        self._places: list[int] = []
        """Of each cell, in the shared lists."""

    def __len__(self) -> int:
        return len(self._places)

    def add(self, table: Table, cells: dict[str, list[Any]]) -> None:
        own, shared = self._own, self._shared
        places = {col: place for place, col in enumerate(set(cells["col"]), len(shared["column"]))}
        self._places += map(places.__getitem__, cells["col"])
        shared["column"] += [table.columns[col] if table.columns else () for col in places]
        for name in _OF_THE_TABLE:
            shared[name] += [getattr(table, name)] * len(places)
        for name in _OF_THE_CELL:
            own[name] += cells[name]
        own["cell_confidence"] += cells["confidence"]
        own["is_header"] += [row < table.header_rows for row in cells["row"]]
        own["value"] += [value and float(value) for value in cells["value"]]

    def to_arrow(self, schema: Any) -> Any:
        import pyarrow

        places = pyarrow.array(self._places, pyarrow.int32())
        columns = [
            pyarrow.array(self._shared[one.name], one.type).take(places)
            if one.name in self._shared
            else pyarrow.array(self._own[one.name], one.type)
            for one in schema
        ]
        return pyarrow.table(columns, schema=schema)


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
