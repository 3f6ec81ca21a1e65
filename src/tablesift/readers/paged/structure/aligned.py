"""Lines of phrases as a table whose columns and rows are shown by alignment, with whatever rulings it has."""

from itertools import pairwise

from msgspec import Struct

from tablesift.core.model import Box, Kind
from tablesift.readers.paged.geometry.barriers import FULL_WIDTH, Barriers
from tablesift.readers.paged.geometry.fragment import Fragment, Reasons, place_cells
from tablesift.readers.paged.geometry.lines import Line, block_text, levelled
from tablesift.readers.paged.geometry.page import Page, Ruling, enclose, overlapping, usual_size
from tablesift.readers.paged.geometry.roles import has_figures
from tablesift.readers.paged.structure.columns import Columns, find_dividers, place_phrases
from tablesift.readers.paged.structure.commentary import place_commentary, take_commentary
from tablesift.readers.paged.structure.header_depth import header_depth
from tablesift.readers.paged.structure.header_spans import header_blocks, spread_over_untitled
from tablesift.readers.paged.structure.lattice import level_edges
from tablesift.readers.paged.structure.rows import Rows, group_rows
from tablesift.readers.paged.structure.ruled import shaded_rows
from tablesift.readers.paged.structure.spans import Block, body_blocks

# In font sizes.
_RULING_REACH = 1.2
_CLOSING_RULING = 0.5

# Shares and ratios.
_SHADED_BAND = 0.6
_WALLED = 0.8
_RULED_ROWS = 0.7

# Counts.
_SHORTEST_LINK = 20

# Confidence, and what a guess in every row or cell would take off it.
_RULED_CONFIDENCE = 0.97
_UNRULED_CONFIDENCE = 0.94
_LEAST_CONFIDENCE = 0.3
_CLOSE_CALL = 0.6
_SPAN_ACROSS = 1.5
_SPAN_DOWN = 0.8
_WRAPPED = 0.3
_BLANK = 0.4
_UNEVEN_HEADER = 0.1


class Region(Struct):
    """Lines of phrases that may be a table."""

    lines: list[Line]
    frame: Box | None = None
    """The extent of the rulings that hold it."""
    lead: int = 0
    tail: int = 0
    """How many lines at each end are only kept if they are part of a row."""
    leading_limit: float | None = None
    """As found on the table's other pages."""
    is_header: bool = False
    """The body is on the next page."""


def aligned_fragment(page: Page, region: Region, dividers: list[float] | None = None) -> Fragment | None:
    """With `dividers`, the region is a continuation on known columns."""
    runs = [run for line in region.lines for run in line.runs]
    if not runs:
        return None
    size = usual_size(runs)
    left, top, right, bottom = enclose(runs)
    if region.frame:
        left, right = min(left, region.frame[0]), max(right, region.frame[2])
    reach = (left, top - _RULING_REACH * size, right, bottom + _RULING_REACH * size)
    rulings = [r for r in page.drawing.horizontals if reach[1] < r.at < reach[3] and r.start < right and r.end > left]
    verticals = [r for r in page.drawing.verticals if left < r.at < right and r.start < bottom and r.end > top]
    edges = _shading_edges(page, reach)
    barriers = Barriers(rulings + edges, left, right)

    printed = levelled(region.lines)
    body_start = next((i for i, line in enumerate(printed) if has_figures(line)), 0)
    dividers = dividers or find_dividers(printed, verticals, body_start)
    if not dividers:
        return None
    lines, columns = place_phrases(printed, dividers, page.glyphs, body_start)
    (depth, is_ruled_off), header_reason = (
        ((len(lines), True), "its body is on the next page")
        if region.is_header
        else header_depth(lines, barriers, edges)
    )
    header, levels = header_blocks(lines[:depth], columns, barriers)
    if depth < len(lines):
        spread_over_untitled(header, lines[depth], columns, barriers)
    barriers.drop_underlines(
        [piece.run for line in lines[depth:] for piece in line.pieces if len(piece.run.text) > _SHORTEST_LINK]
    )
    lines, paragraphs = take_commentary(lines[depth:], columns, barriers)
    grouped = group_rows(lines, columns, barriers, region.leading_limit)
    sure = region.lines[0 if depth else region.lead : len(region.lines) - region.tail] or region.lines
    _trim(grouped, sure[0].top, sure[-1].bottom)
    body = body_blocks(grouped, columns, barriers)
    place_commentary(paragraphs, body, grouped)
    for block in body:
        block.row += levels
    blocks = sorted(header + body, key=lambda block: (block.row, block.first))
    if not blocks:
        return None

    runs = [run for block in blocks for run in block.runs]
    _, top, _, bottom = enclose(runs)
    if region.lead or region.tail:
        # A ruling beyond a line that was left out would draw the table's box over that line, which would be lost.
        middles = [line.middle for line in region.lines if not top < line.middle < bottom]
        rulings = [r for r in rulings if not any(r.at < y <= top or bottom <= y < r.at for y in middles)]
    full = [r.at for r in rulings if r.end - r.start > FULL_WIDTH * (right - left)]
    xs = [left, *_column_borders(columns, verticals), right]
    ys = _row_borders(header, levels, grouped, min([top, *full]), max([bottom, *full]))
    texts = [(b.row, b.first, b.down, b.last - b.first + 1, block_text(b.runs)) for b in blocks]
    return Fragment(
        page=page.number,
        view=page.view,
        kind=_kind(full, verticals, ys),
        xs=xs,
        ys=ys,
        size=size,
        cells=place_cells(page.number, page.view, xs, ys, texts),
        runs=runs,
        header_rows=levels if levels and (is_ruled_off or grouped.rows) else None,
        styled_rows=shaded_rows(page, xs, ys),
        confidence=_confidence(header, body, grouped, len(xs) - 1, bool(full)),
        reasons=Reasons(header_reason, grouped.reasons),
        rulings=rulings,
        leading_limit=grouped.leading_limit,
        open_top=not any(at < top + _CLOSING_RULING * size for at in full),
        open_bottom=not any(at > bottom - _CLOSING_RULING * size for at in full),
    )


def _shading_edges(page: Page, box: Box) -> list[Ruling]:
    edges = level_edges(overlapping(page.drawing.fills, box))
    return [edge for edge in edges if edge.end - edge.start > _SHADED_BAND * (box[2] - box[0])]


def _trim(grouped: Rows, top: float, bottom: float) -> None:
    """Drops the rows that lie wholly above or below the lines that are surely the table's."""
    grouped.rows = [lines for lines in grouped.rows if lines[-1].base > top and lines[0].base < bottom]


def _column_borders(columns: Columns, verticals: list[Ruling]) -> list[float]:
    drawn = {ruling.at for ruling in verticals}
    return [
        x if x in drawn else (right + left) / 2
        for x, right, left in zip(columns.dividers, columns.rights, columns.lefts[1:], strict=False)
    ]


def _row_borders(header: list[Block], levels: int, grouped: Rows, top: float, bottom: float) -> list[float]:
    extents = []
    for level in range(levels):
        blocks = [block for block in header if block.row == level]
        least = min(block.down for block in blocks)
        extents.append(enclose([run for block in blocks if block.down == least for run in block.runs])[1::2])
    extents += [(lines[0].top, lines[-1].bottom) for lines in grouped.rows]
    return sorted([top, *[(above[1] + below[0]) / 2 for above, below in pairwise(extents)], bottom])


def _confidence(header: list[Block], body: list[Block], grouped: Rows, n_cols: int, is_ruled: bool) -> float:
    """Every guess costs: a close call between rows, a span, a blank, an uneven header, and the lack of any ruling."""
    count = max(1, len(body))
    slots = sum(block.down * (block.last - block.first + 1) for block in body)
    guesses = (
        _CLOSE_CALL * grouped.doubt
        + _SPAN_ACROSS * sum(block.last > block.first for block in body) / count
        + _SPAN_DOWN * sum(block.down > 1 for block in body) / count
        + _WRAPPED * sum(len(block.runs) > 1 for block in body) / count
        + _BLANK * (1 - slots / max(1, len(grouped.rows) * n_cols))
        + _UNEVEN_HEADER * any(block.down > 1 and block.first for block in header)
    )
    return max(_LEAST_CONFIDENCE, (_RULED_CONFIDENCE if is_ruled else _UNRULED_CONFIDENCE) - guesses)


def _kind(full: list[float], verticals: list[Ruling], ys: list[float]) -> Kind:
    # A box round a few figures makes no grid.
    has_walls = len(verticals) > 1 and sum(ruling.end - ruling.start for ruling in verticals) > _WALLED * (
        ys[-1] - ys[0]
    )
    if has_walls or len(full) > max(4, _RULED_ROWS * (len(ys) - 1)):
        return "ruled"
    return "three-line" if len(full) > 1 else "borderless"
