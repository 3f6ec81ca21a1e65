"""A table as an HTML element, for pages and notebooks."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from tablesift.core.views.grid import slot_rows

if TYPE_CHECKING:
    from tablesift.core.model import Cell, Table

DOUBT_FILL = "#FFC7A0"


def table_html(table: Table) -> str:
    unit = f" <small>{escape(table.unit)}</small>" if table.unit and table.unit != table.caption else ""
    caption = f"<caption>{escape(table.caption or '')}{unit}</caption>" if table.caption or unit else ""
    rows = []
    for row, slots in enumerate(slot_rows(table)):
        tag = "th" if row < table.header_rows else "td"
        cells = (
            _cell_html(cell, tag) if cell else f"<{tag}></{tag}>"
            for col, cell in enumerate(slots)
            if cell is None or (cell.row == row and cell.col == col)
        )
        rows.append(f"<tr>{''.join(cells)}</tr>\n")
    notes = "".join(f"<p>{escape(note)}</p>" for note in table.notes)
    return f"<table>{caption}\n{''.join(rows)}</table>{notes}"


def _cell_html(cell: Cell, tag: str) -> str:
    attributes = f' rowspan="{cell.rowspan}"' if cell.rowspan > 1 else ""
    attributes += f' colspan="{cell.colspan}"' if cell.colspan > 1 else ""
    attributes += ' align="right"' if cell.value is not None else ""
    attributes += f' title="{escape(cell.doubt)}" style="background: {DOUBT_FILL}"' if cell.doubt else ""
    text = escape(cell.text).replace("\n", "<br>")
    return f"<{tag}{attributes}>{text}</{tag}>"
