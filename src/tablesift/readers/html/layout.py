"""Tells the tables that hold data from those that arrange a page."""

from collections import Counter

from tablesift.meaning.numbers import is_number
from tablesift.readers.grids import row_of
from tablesift.readers.html.table import HtmlTable

_SAMPLED_CELLS = 200
_SAMPLED_ROWS = 40
_PROSE = 300
"""Characters, in a cell that is a column of running text."""
_PAGE_PARTS = "h1,h2,h3,h4,form,input[type=text],input[type=password],input[type=search]"


def holds_data(table: HtmlTable) -> bool:
    draft = table.draft
    cells = draft.cells[:_SAMPLED_CELLS]
    widths = Counter(map(row_of, cells))
    full_rows = sum(width > 1 for width in widths.values())
    has_titles = bool(draft.header_rows and draft.header_rows < draft.n_rows)
    if full_rows >= 2 and draft.n_cols > 2 and has_titles and widths[(draft.header_rows or 0) - 1] > 2:
        return True
    figures = sum(is_number(cell.text) for cell in cells)
    if full_rows >= 2 and figures * 3 >= len(cells) >= 6 and not table.inner_texts:
        return not _is_navigation(table)
    if table.node.attributes.get("role") in ("presentation", "none", "navigation") or not cells:
        return False
    if full_rows < 2:
        is_list = draft.n_cols == 1 and draft.n_rows > 2 and max(len(cell.text) for cell in cells) < _PROSE
        is_titled = (has_titles and (is_list or widths[0] > 1)) or bool(draft.caption)
        return is_titled and not table.inner_texts and not _is_navigation(table)
    if _is_navigation(table):
        return False
    if (has_titles and widths[0] > 1) or draft.caption:
        return True
    return not _arranges_page(table, full_rows)


def _is_navigation(table: HtmlTable) -> bool:
    """Mostly links: several to a cell, or nothing else in a table without column titles."""
    rows = table.rows[:_SAMPLED_ROWS]
    links = [link for row in rows for link in row.css("a[href]")]
    if not links:
        return False
    letters = sum(_letters(row.text()) for row in rows)
    share = sum(_letters(link.text()) for link in links) / max(letters, 1)
    cells = sum(cell.row < _SAMPLED_ROWS for cell in table.draft.cells[: _SAMPLED_CELLS * 2])
    has_titles = table.draft.header_rows and sum(cell.row == 0 for cell in table.draft.cells[:2]) > 1
    return (share > 0.6 and len(links) > 1.5 * cells) or (share > 0.85 and not has_titles)


def _letters(text: str) -> int:
    return sum(map(len, text.split()))


def _arranges_page(table: HtmlTable, full_rows: int) -> bool:
    draft = table.draft
    cells = draft.cells[:_SAMPLED_CELLS]
    if table.node.css_first(_PAGE_PARTS) or full_rows * 2 < len(set(map(row_of, cells))):
        return True
    if full_rows < 4 and (table.inner_texts or max(len(cell.text) for cell in cells) > _PROSE):
        return full_rows < 3 or len(table.inner_texts) != 1
    is_bulleted = all(len(cell.text) <= 4 and not cell.text.isalnum() for cell in cells if cell.col == 0)
    return draft.n_cols == 2 and is_bulleted
