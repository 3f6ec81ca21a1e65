"""One HTML page that needs no other file; also a table's display in a notebook."""

from html import escape

from tablesift.model import Cell, Table
from tablesift.rules.model import Selection
from tablesift.writers.base import StreamWriter
from tablesift.writers.grid import slot_rows
from tablesift.writers.mark import HTML_MARK
from tablesift.writers.text import facts_of

_HEAD = f"""<!doctype html>
<html><head><meta charset="utf-8">{HTML_MARK}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width"><title>Tables</title>
<style>
body {{ font: 14px/1.45 system-ui, sans-serif; margin: 2em; color: #1f2933 }}
section {{ margin-bottom: 2.5em; overflow-x: auto }}
h2 {{ font-size: 1em; font-weight: normal; color: #616e7c }}
table {{ border-collapse: collapse }}
caption {{ text-align: left; font-weight: bold; padding-bottom: .3em }}
caption small {{ font-weight: normal; margin-left: 1em }}
td, th {{ border: 1px solid #cbd2d9; padding: .2em .6em }}
th {{ background: #eef2f6 }}
td[align] {{ white-space: nowrap; font-variant-numeric: tabular-nums }}
pre {{ white-space: pre-wrap; font: inherit }}
</style></head><body>
"""


class HtmlWriter(StreamWriter):
    head = _HEAD
    foot = "</body></html>\n"

    @classmethod
    def encode(cls, selection: Selection) -> bytes:
        parts = [(facts_of(table), table_html(table)) for table in selection.document.tables]
        parts += [
            (hit.place(selection.document.file), f"<pre>{escape(hit.page.text)}</pre>") for hit in selection.pages
        ]
        return "".join(f"<section><h2>{escape(title)}</h2>\n{body}</section>\n" for title, body in parts).encode()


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
    text = escape(cell.text).replace("\n", "<br>")
    return f"<{tag}{attributes}>{text}</{tag}>"
