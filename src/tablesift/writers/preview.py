"""The first rows of each table, for the terminal."""

from tablesift.core.messages import translate
from tablesift.core.model import Table
from tablesift.core.rules import Selection
from tablesift.core.views.text import aligned, facts_of, printable

_BODY_ROWS = 10
_WIDEST_CELL = 40
_PAGE_CHARACTERS = 300


def preview(table: Table, body_rows: int = _BODY_ROWS) -> str:
    shown = table.header_rows + body_rows
    lines = [facts_of(table), table.caption, table.unit, *aligned(table, shown, _WIDEST_CELL)]
    if table.n_rows > shown:
        lines.append(translate(f"... {table.n_rows - shown:,} more"))
    return "".join(f"{printable(line)}\n" for line in lines if line is not None)


def preview_selection(selection: Selection) -> str:
    blocks = [preview(table) for table in selection.document.tables]
    for hit in selection.pages:
        title = hit.place(selection.document.file)
        blocks.append(f"{printable(title)}\n{printable(' '.join(hit.page.text.split()))[:_PAGE_CHARACTERS]}\n")
    return "".join(f"{block}\n" for block in blocks)
