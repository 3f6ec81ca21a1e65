"""Lays out one table element's cells as a browser does."""

import re

from msgspec import Struct
from selectolax.lexbor import LexborNode

from tablesift.core.model import Cell, Draft
from tablesift.readers import limits
from tablesift.readers.grids import attach_signs, count_styled, drop_spacers, new_draft
from tablesift.readers.html.visible import BREAK, TABLE, visible_text

_WIDEST_SPAN = 1000
"""As in the HTML standard."""
_OPENING_ROWS = 8
_SPANNING = '[colspan]:not([colspan="1"]),[rowspan]:not([rowspan="1"])'
_GROUP_ORDER = {"thead": 0, "tbody": 1, "tfoot": 2}
_leading_number = re.compile(r"\s*\+?([0-9]{1,9})").match
_is_bold = re.compile(r"<(?:b|strong)[ >]|font-weight: ?(?:bold|[6-9]00)", re.IGNORECASE).search


class HtmlTable(Struct):
    node: LexborNode
    rows: list[LexborNode]
    draft: Draft
    inner_texts: list[str]
    """The marked text of each cell that holds a data table."""


def read_table(node: LexborNode, has_spans: bool) -> HtmlTable:
    children = list(node.iter())
    groups = sorted((child for child in children if child.tag in _GROUP_ORDER), key=lambda g: _GROUP_ORDER[g.tag or ""])
    spans = {cell.mem_id: _spans(cell) for cell in node.css(_SPANNING)} if has_spans else {}
    grid = _Grid(spans)
    for group in groups:
        grid.add_rows([row for row in group.iter() if row.tag == "tr"])
    draft = new_draft(grid.cells, len(grid.rows), grid.width)
    draft.header_rows = 0 if _has_marked_keys(grid.rows) else _marked_header_rows(grid.rows) or None
    draft.styled_rows = 0 if draft.header_rows else count_styled(grid.rows, _is_bold_row)
    draft.caption = next((visible_text(child.text()) for child in children if child.tag == "caption"), None) or None
    attach_signs(draft)
    drop_spacers(draft)
    return HtmlTable(node, grid.rows, draft, grid.inner_texts)


class _Grid:
    def __init__(self, spans: dict[int, tuple[int, int]]) -> None:
        self.spans = spans
        self.rows: list[LexborNode] = []
        self.cells: list[Cell] = []
        self.inner_texts: list[str] = []
        self.width = 0

    def add_rows(self, rows: list[LexborNode]) -> None:
        """The rows of one group, past whose end no cell reaches."""
        add, spans = self.cells.append, self.spans
        end = len(self.rows) + len(rows)
        covered: dict[int, tuple[int, int]] = {}
        for row, node in enumerate(rows, len(self.rows)):
            col, rowspan, colspan = 0, 1, 1
            for cell in node.iter():
                if spans:
                    if cell.tag not in ("td", "th"):
                        continue
                    while col in covered and covered[col][0] > row:
                        col = covered[col][1]
                    rowspan, colspan = spans.get(cell.mem_id, (1, 1))
                    if rowspan != 1:
                        rowspan = min(rowspan or end, end - row)
                    if colspan > 1 and covered:
                        colspan = _free_width(covered, row, col, colspan)
                    if rowspan > 1:
                        covered[col] = row + rowspan, col + colspan
                text = cell.text().strip()
                if not text.isprintable() or "  " in text:
                    if TABLE in text:
                        self.inner_texts.append(text)
                    text = visible_text(text)
                if text:
                    add(Cell(row, col, rowspan, colspan, text))
                col += colspan
            if col > self.width:
                limits.COLUMNS.check(col)
                limits.SLOTS.check(col * end)
                self.width = col
        self.rows += rows


def _free_width(covered: dict[int, tuple[int, int]], row: int, col: int, colspan: int) -> int:
    """A cell stops at one that reaches down from above, so that no two overlap."""
    return next((width for width in range(1, colspan) if covered.get(col + width, (0, 0))[0] > row), colspan)


def _spans(cell: LexborNode) -> tuple[int, int]:
    attributes = cell.attributes
    rowspan, colspan = (_leading_number(attributes.get(name) or "") for name in ("rowspan", "colspan"))
    return int(rowspan[1]) if rowspan else 1, min(int(colspan[1]) or 1, _WIDEST_SPAN) if colspan else 1


def _has_marked_keys(rows: list[LexborNode]) -> bool:
    """Whether the first rows of several cells are each a `th` and its `td`."""
    shapes = ([cell.tag for cell in row.iter()] for row in rows[:_OPENING_ROWS])
    full = (shape for shape in shapes if len(shape) > 1)
    return all(next(full, None) == ["th", "td"] for _ in range(2))


def _marked_header_rows(rows: list[LexborNode]) -> int:
    """The rows of `thead`, else the leading rows in which every text is a `th`."""
    in_head = next((i for i, row in enumerate(rows) if not row.parent or row.parent.tag != "thead"), 0)
    if in_head:
        return in_head
    depth = 0
    for index, row in enumerate(rows):
        titles = 0
        for cell in row.iter():
            if cell.text(strip=True).strip(BREAK + " \xa0"):
                if cell.tag == "td":
                    return depth
                titles += 1
        if titles > 1 or (titles and not depth):
            depth = index + 1
    return 0


def _is_bold_row(row: LexborNode) -> bool:
    markups = (cell.html or "" for cell in row.iter() if visible_text(cell.text()))
    return all(_is_bold(markup) and "<table" not in markup for markup in markups)
