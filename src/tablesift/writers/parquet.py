"""Parquet: a row for each cell, since tables differ in their columns."""

from collections.abc import Iterable
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tablesift.core.cells import Block
from tablesift.core.errors import UsageError
from tablesift.core.model import Table
from tablesift.core.outcome import Outcome
from tablesift.core.rules import Selection
from tablesift.writers.base import Plan, Writer
from tablesift.writers.packed import PackedTable, pack

_CELLS_A_GROUP = 100_000
_CELLS_A_BATCH = 16_384
_NEEDS_PYARROW = "Parquet needs pyarrow: install tablesift with its extra [parquet]"
_VARIED = ("text", "value")
_ITEMS = ".list.element"
"""Ends the path of a list's items in a Parquet file."""


def import_parquet() -> Any:
    try:
        from pyarrow import parquet
    except ImportError:
        raise UsageError(_NEEDS_PYARROW) from None
    return parquet


class ParquetWriter(Writer[list[PackedTable]]):
    payload = list[PackedTable]

    def __init__(self, draft: Path, plan: Plan, stack: ExitStack) -> None:
        if not find_spec("pyarrow"):
            raise UsageError(_NEEDS_PYARROW)
        self._draft, self._stack = draft, stack
        self._file: Any = None
        """Opened late, so that pyarrow takes no memory while a large document is being read."""
        self._waiting: list[tuple[Table, Block]] = []
        self._cells = 0

    @classmethod
    def encode(cls, selection: Selection) -> list[PackedTable]:
        return list(map(pack, selection.document.tables))

    def add(self, outcome: Outcome, parts: Iterable[list[PackedTable]]) -> None:
        for table in (table for part in parts for table in part):
            for block in table.blocks:
                self._waiting.append((table.outline, block))
                self._cells += len(block)
                if self._cells >= _CELLS_A_GROUP:
                    self.finish()

    def finish(self) -> None:
        parquet = import_parquet()
        from tablesift.writers.arrow import arrow_table

        table, self._waiting, self._cells = arrow_table(self._waiting), [], 0
        if self._file is None:
            # A dictionary of figures, which seldom recur, would double the time of writing and enlarge the file.
            recurring = [name + end for name in table.column_names if name not in _VARIED for end in ("", _ITEMS)]
            # Without Arrow's own schema, readers get plain texts where the writer was given dictionaries.
            options = {
                "compression": "zstd",
                "use_dictionary": recurring,
                "store_schema": False,
                "write_batch_size": _CELLS_A_BATCH,
            }
            self._file = self._stack.enter_context(parquet.ParquetWriter(self._draft, table.schema, **options))
        self._file.write_table(table)
