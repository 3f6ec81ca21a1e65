"""Tells the tables that hold data from those that arrange a page."""

import re
from collections import Counter
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from tablesift.meaning.header_rows import sort_of
from tablesift.readers.grids import row_of
from tablesift.readers.html.table import HtmlTable

_SAMPLED_CELLS = 30
_SAMPLED_ROWS = 40
_CALENDAR_ROWS = 8
_PROSE = 300
"""Characters, in a cell that is a column of running text."""
_NOT_LETTERS = re.compile(r"\W+")
_PAGE_PARTS = "h1,h2,h3,h4,form,input[type=text],input[type=password],input[type=search]"


def holds_data(table: HtmlTable) -> bool:
    draft = table.draft
    cells = draft.cells[: max(_SAMPLED_CELLS, 3 * draft.n_cols)]
    widths = Counter(map(row_of, cells))
    full_rows = sum(width > 1 for width in widths.values())
    has_titles = bool(draft.header_rows and draft.header_rows < draft.n_rows)
    if full_rows >= 2 and draft.n_cols > 2 and has_titles and widths[(draft.header_rows or 0) - 1] > 2:
        return True
    figures = sum(sort_of(cell) in ("figure", "period") for cell in cells)
    if full_rows >= 2 and figures * 3 >= len(cells) >= 6 and not table.inner_texts:
        return draft.n_rows > _CALENDAR_ROWS or not _is_navigation(table)
    if table.node.attributes.get("role") in ("presentation", "none", "navigation") or not cells:
        return False
    if full_rows < 2:
        is_list = draft.n_cols == 1 and draft.n_rows > 2 and max(len(cell.text) for cell in cells) < _PROSE
        is_titled = (has_titles and (is_list or widths[0] > 1)) or bool(draft.caption)
        is_titled = is_titled or (is_list and figures >= len(cells) - 1)
        return is_titled and not table.inner_texts and not _is_navigation(table)
    if _is_navigation(table):
        return False
    if (has_titles and widths[0] > 1) or draft.caption:
        return True
    return not _arranges_page(table, full_rows)


def _is_navigation(table: HtmlTable) -> bool:
    """Rows that are lists of links, or nothing but links in a table without column titles."""
    if table.node.css_first("a[href]") is None:
        return False
    draft = table.draft
    rows = [[cell for cell in map(_linking, row.iter()) if cell.letters] for row in table.rows[:_SAMPLED_ROWS]]
    rows = [row for row in rows if row]
    if (draft.header_rows or draft.styled_rows) and rows and len(rows[0]) > 1:
        return False
    lists = sum(len(row) <= 2 and row[-1].links > 1 and row[-1].linked > 0.6 * row[-1].letters for row in rows)
    cells = [cell for row in rows for cell in row]
    return lists * 2 >= max(len(rows) - 1, 1) or sum(cell.linked for cell in cells) > 0.8 * sum(
        cell.letters for cell in cells
    )


class _Linking(NamedTuple):
    letters: int
    links: int
    linked: int
    """The letters inside links."""


def _linking(cell: LexborNode) -> _Linking:
    links = [letters for link in cell.css("a[href]") if (letters := _letters(link))]
    return _Linking(_letters(cell), len(links), sum(links))


def _letters(node: LexborNode) -> int:
    return len(_NOT_LETTERS.sub("", node.text()))


def _arranges_page(table: HtmlTable, full_rows: int) -> bool:
    draft = table.draft
    cells = draft.cells[:_SAMPLED_CELLS]
    if (full_rows < 5 and table.node.css_first(_PAGE_PARTS)) or full_rows * 2 < len(set(map(row_of, cells))):
        return True
    if full_rows < 4 and (table.inner_texts or max(len(cell.text) for cell in cells) > _PROSE):
        return full_rows < 3 or len(table.inner_texts) != 1
    is_bulleted = all(len(cell.text) <= 4 and not cell.text.isalnum() for cell in cells if cell.col == 0)
    return draft.n_cols == 2 and is_bulleted
