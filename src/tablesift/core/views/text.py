"""A table as plain text, aligned for a font in which Chinese takes two columns."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import TYPE_CHECKING
from unicodedata import combining, east_asian_width

from tablesift.core.cells import field_of, may_set
from tablesift.core.messages import translate

if TYPE_CHECKING:
    from tablesift.core.model import Cell, Table

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_GAP = "  "


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 2 if east_asian_width(char) in "WF" else 1 for char in text)


def format_pages(pages: Iterable[int]) -> str:
    """As `--pages` takes them: `1-5, 9`."""
    runs: list[list[int]] = []
    for page in pages:
        if runs and page == runs[-1][-1] + 1:
            runs[-1][1:] = [page]
        else:
            runs.append([page])
    return ", ".join("-".join(map(str, run)) for run in runs)


def place_of(table: Table) -> str:
    """The file, and where in it."""
    if not table.pages:
        return f"{table.file}, {table.id}"
    return f"{table.file}, page{'s' if len(table.pages) > 1 else ''} {format_pages(table.pages)}"


def doubts_about(table: Table) -> list[str]:
    doubts = [f"ambiguous for {name}" for name in table.ambiguous] + (["incomplete"] if table.incomplete else [])
    doubted = Counter(filter(None, field_of(table.cells, "doubt")) if may_set(table.cells, "doubt") else ())
    doubts += [f"{count:,} cell{'s' if count > 1 else ''} in doubt: {why}" for why, count in doubted.items()]
    changed = table.cells if may_set(table.cells, "corrected_from") else ()
    if corrected := sum(cell.is_corrected for cell in changed if cell.corrected_from is not None):
        doubts.append(f"{corrected:,} cell{'s' if corrected > 1 else ''} corrected")
    doubts += ["unit corrected"] * table.corrected_unit
    return doubts + (["read by OCR"] if table.ocr else [])


def facts_of(table: Table) -> str:
    """A line that says where the table is from, and how it was taken."""
    facts = [place_of(table), f"{table.n_rows} × {table.n_cols}", *table.rules, table.method, *doubts_about(table)]
    return " · ".join(map(translate, filter(None, facts)))


def table_text(table: Table) -> str:
    lines = [table.caption, table.unit, *aligned(table), *table.notes]
    return "".join(f"{printable(line)}\n" for line in lines if line is not None)


def aligned(table: Table, most_rows: int | None = None, widest: int | None = None) -> Iterator[str]:
    n_rows = min(table.n_rows, most_rows or table.n_rows)
    shown = takewhile(lambda cell: cell.row < n_rows, table.cells)
    cells = [(cell, _shortened(printable(cell.text), widest)) for cell in shown]
    widths = [0] * table.n_cols
    for cell, text in sorted(cells, key=lambda pair: pair[0].colspan):
        widths[cell.col + cell.colspan - 1] += max(0, width(text) - _room(cell, widths))
    starts = [0]
    for column in widths:
        starts.append(starts[-1] + column + len(_GAP))

    rows = {row: list(pairs) for row, pairs in groupby(cells, key=lambda pair: pair[0].row)}
    for row in range(n_rows):
        line, used = "", 0
        for cell, text in rows.get(row, ()):
            start = starts[cell.col] + (_room(cell, widths) - width(text) if cell.value is not None else 0)
            line += " " * (start - used) + text
            used = start + width(text)
        yield line.rstrip()
        if row + 1 == table.header_rows:
            yield _GAP.join("-" * column for column in widths)


def _room(cell: Cell, widths: list[int]) -> int:
    return sum(widths[cell.col : cell.col + cell.colspan]) + len(_GAP) * (cell.colspan - 1)


def _shortened(text: str, widest: int | None) -> str:
    if widest is None or width(text[: widest + 1]) <= widest:
        return text
    text = text[:widest]
    while width(text) > widest - 3:
        text = text[:-1]
    return f"{text}..."
