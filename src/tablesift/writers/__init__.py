"""One module an output format."""

import os
from collections.abc import Iterable
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

from tablesift.core.atomic import refuse_inputs
from tablesift.core.errors import UsageError
from tablesift.core.model import Document, Table
from tablesift.core.rules import Selection
from tablesift.writers.base import Plan, Writer

__all__ = ["Plan", "Writer", "choose_writer", "write_tables"]

_BY_EXTENSION = {
    "xlsx": "workbook.WorkbookWriter",
    "jsonl": "jsonl.JsonLinesWriter",
    "parquet": "parquet.ParquetWriter",
    "html": "html.HtmlWriter",
    "md": "markdown.MarkdownWriter",
}
_IN_A_FOLDER = {"xlsx": "folder.XlsxFiles", "csv": "folder.CsvFiles", "txt": "folder.TextFiles"}


def choose_writer(output: str | os.PathLike[str], format: str | None = None) -> type[Writer[Any]]:
    """By the output's extension. One that has none, ends in a slash or is a folder gets a file for each table."""
    extension = Path(output).suffix.lower().removeprefix(".")
    format = format and format.lower().removeprefix(".")
    if not os.fspath(output):
        raise UsageError("the output's name is empty")
    if not extension[:1].isalpha() or os.fspath(output).endswith(("/", os.sep)) or Path(output).is_dir():
        if not (name := _IN_A_FOLDER.get(format or "xlsx")):
            raise UsageError(f"the files in a folder can be {', '.join(_IN_A_FOLDER)}; not “{format}”")
    elif not (name := _BY_EXTENSION.get(extension)):
        raise UsageError(
            f"cannot write {output}: the output must end in .{', .'.join(_BY_EXTENSION)}."
            " For csv or txt, which hold one table each, give a folder and --format"
        )
    elif format and format != extension:
        raise UsageError(f"--format {format} is for a folder, but the output {output} is a file")
    module, _, writer = name.partition(".")
    chosen: type[Writer[Any]] = getattr(import_module(f"tablesift.writers.{module}"), writer)
    return chosen


def write_tables(tables: Iterable[Table], output: str | os.PathLike[str], format: str | None = None) -> None:
    """Writes any tables, in the order given, as `extract` would."""
    documents = [Document(file=file, tables=tuple(run)) for file, run in groupby(tables, lambda table: table.file)]
    plan = Plan(Path(output), None, [document.file for document in documents])
    refuse_inputs([plan.output], map(Path, plan.files))
    with choose_writer(output, format).writing(plan) as writer:
        for selection in map(Selection, documents):
            writer.write(selection)
