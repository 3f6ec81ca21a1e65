"""Lines of phrases as a table whose columns and rows are shown by alignment, with whatever rulings it has."""

from itertools import pairwise

from msgspec import Struct

from tablesift.core.model import Box, Kind
from tablesift.readers.paged.geometry.barriers import Barriers
from tablesift.readers.paged.geometry.fragment import Fragment, place_cells
from tablesift.readers.paged.geometry.lines import Line, block_text
from tablesift.readers.paged.geometry.page import Page, Ruling, enclose, overlapping, usual_size
from tablesift.readers.paged.geometry.phrases import is_period
from tablesift.readers.paged.geometry.roles import has_figures
from tablesift.readers.paged.structure.columns import Columns, TableLine, find_dividers, place_phrases
from tablesift.readers.paged.structure.lattice import fill_edges
from tablesift.readers.paged.structure.row_joins import clash
from tablesift.readers.paged.structure.rows import Rows, group_rows
from tablesift.readers.paged.structure.ruled import shaded_rows
from tablesift.readers.paged.structure.spans import Block, body_blocks, header_blocks

_DEEPEST_HEADER = 9
FULL_WIDTH = 0.85
"""The share of a table's width above which a ruling crosses all of it."""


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
    lines = region.lines
    runs = [run for line in lines for run in line.runs]
    if not runs:
        return None
    size = usual_size(runs)
    left, top, right, bottom = enclose(runs)
    if region.frame:
        left, right = min(left, region.frame[0]), max(right, region.frame[2])
    reach = (left, top - 1.2 * size, right, bottom + 1.2 * size)
    rulings = [r for r in page.drawing.horizontals if reach[1] < r.at < reach[3] and r.start < right and r.end > left]
    verticals = [r for r in page.drawing.verticals if left < r.at < right and r.start < bottom and r.end > top]
    edges = _shading_edges(page, reach)
    barriers = Barriers(rulings + edges, left, right)

    body_start = next((i for i, line in enumerate(lines) if has_figures(line)), 0)
    dividers = dividers or find_dividers(lines, verticals, body_start)
    if not dividers:
        return None
    tiers, columns = place_phrases(lines, dividers, page.glyphs, body_start)
    depth, is_ruled_off = (len(tiers), True) if region.is_header else _header_lines(tiers, barriers, edges)
    header, levels = header_blocks(tiers[:depth], columns, barriers)
    barriers.drop_underlines([piece.run for tier in tiers[depth:] for piece in tier.pieces if len(piece.run.text) > 20])
    grouped = group_rows(tiers[depth:], columns, barriers, region.leading_limit)
    _trim(grouped, [] if depth else tiers[: region.lead], tiers[len(tiers) - region.tail :])
    body = body_blocks(grouped, columns, barriers)
    for block in body:
        block.row += levels
    blocks = sorted(header + body, key=lambda block: (block.row, block.first))
    if not blocks:
        return None

    runs = [run for block in blocks for run in block.runs]
    _, top, _, bottom = enclose(runs)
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
        confidence=_confidence(body, grouped, levels, len(xs) - 1, bool(full)),
        rulings=rulings,
        leading_limit=grouped.leading_limit,
        open_top=not any(at < top + 0.5 * size for at in full),
        open_bottom=not any(at > bottom - 0.5 * size for at in full),
    )


def _shading_edges(page: Page, box: Box) -> list[Ruling]:
    fills = overlapping(page.drawing.fills, box)
    if not len(fills):
        return []
    return [edge for edge in fill_edges(fills)[0] if edge.end - edge.start > 0.6 * (box[2] - box[0])]


def _header_lines(tiers: list[TableLine], barriers: Barriers, shading: list[Ruling]) -> tuple[int, bool]:
    """How many lines the header has, and whether a ruling says so."""
    data = [i for i, tier in enumerate(tiers) if _is_data(tier)]
    first_data = data[0] if data else len(tiers)
    ruled = [
        i
        for i, (a, b) in enumerate(pairwise(tiers[: _DEEPEST_HEADER + 1]), 1)
        if any(r.end - r.start > FULL_WIDTH * barriers.width for r in barriers.between(a.line, b.line))
    ]
    if not data:
        first = next((i for i in ruled if any(len(tier.pieces) > 1 for tier in tiers[:i])), 0)
        return (first, True) if 0 < first <= len(tiers) / 2 + 1 else (0, False)
    numeric = {piece.first: piece.run.right for i in data for piece in tiers[i].pieces if piece.figure and piece.first}
    titled = [i + 1 for i, tier in enumerate(tiers[:first_data]) if _has_title(tier, numeric)]
    # Titles may be figures themselves (1, 5, 10): the first ruling, when several rows follow it, tells.
    if (
        ruled
        and first_data < ruled[0] <= first_data + 3
        and not any(clash(a, b) for a, b in pairwise(tiers[: ruled[0]]))
    ):
        next_ruled = ruled[1] if len(ruled) > 1 else len(tiers)
        if sum(ruled[0] <= i < next_ruled for i in data) > 1 and _read_as_titles(tiers[: ruled[0]]):
            return ruled[0], True
    if (
        not titled
        and ruled[:1] == [first_data]
        and len(tiers[first_data - 1].pieces) > 1
        and len(ruled) < len(data) / 2
    ):
        return first_data, True  # the figures' own column has no title
    if not titled or titled[-1] > _DEEPEST_HEADER:
        return 0, False
    # A heading in the body may be centred over the figures, too.
    closing = [i for i in ruled if i <= first_data and any(len(tier.pieces) > 1 for tier in tiers[:i])]
    for i in closing:
        if i > titled[-1] and all(r in shading for r in barriers.between(tiers[i - 1].line, tiers[i].line)):
            break
        if all(len(tiers[later - 1].pieces) == 1 for later in titled if later > i):
            return i, True
        if len(tiers[i].pieces) >= len(numeric) and tiers[i].pieces[0].first == 0 == tiers[i - 1].pieces[0].first:
            return i, True
    # A blank line parts the header from the first lines of a tall row.
    for i in range(1, titled[-1]):
        pitches = [b.line.base - a.line.base for a, b in pairwise(tiers[i - 1 : first_data + 1])]
        if tiers[i].pieces[0].first == 0 == tiers[i - 1].pieces[0].first and pitches[0] > 1.5 * max(
            pitches[1:], default=99
        ):
            return i, False
    return titled[-1], False


def _is_data(tier: TableLine) -> bool:
    figures = [piece for piece in tier.pieces if piece.figure and piece.first and not is_period(piece.run.text)]
    return bool(figures) and not (len(figures) * 4 < len(tier.pieces) and tier.pieces[0].first > 0)


def _has_title(tier: TableLine, numeric: dict[int, float]) -> bool:
    """`numeric` gives the columns of figures with their right ends."""
    return any(
        piece.first and col in numeric and piece.run.left < numeric[col] + 0.2 * piece.run.size
        for piece in tier.pieces
        for col in range(piece.first, piece.last + 1)
    )


def _read_as_titles(tiers: list[TableLine]) -> bool:
    """Whether the figures are short, as titles are and amounts are not, or stand among words."""
    pieces = [piece for tier in tiers for piece in tier.pieces if piece.first]
    figures = [piece.run.text for piece in pieces if piece.figure]
    return all(len(text) < 6 for text in figures) or 2 * len(figures) < len(pieces)


def _trim(grouped: Rows, lead: list[TableLine], tail: list[TableLine]) -> None:
    loose = {id(tier) for tier in lead + tail}
    for end in (0, -1):
        while grouped.rows and all(id(tier) in loose for tier in grouped.rows[end]):
            grouped.rows.pop(end)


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
        extents.append(enclose(run for block in blocks if block.down == least for run in block.runs)[1::2])
    extents += [(tiers[0].line.top, tiers[-1].line.bottom) for tiers in grouped.rows]
    return sorted([top, *[(above[1] + below[0]) / 2 for above, below in pairwise(extents)], bottom])


def _confidence(body: list[Block], grouped: Rows, levels: int, n_cols: int, is_ruled: bool) -> float:
    """Every guess costs: a close call between rows, a span, a blank, a header level, and the lack of any ruling."""
    count = max(1, len(body))
    across = sum(block.last > block.first for block in body) / count
    down = sum(block.down > 1 for block in body) / count
    wrapped = sum(len(block.runs) > 1 for block in body) / count
    blank = 1 - sum(block.down * (block.last - block.first + 1) for block in body) / max(1, len(grouped.rows) * n_cols)
    guesses = 0.6 * grouped.doubt + 1.5 * across + 0.8 * down + 0.3 * wrapped + 0.4 * blank + 0.03 * abs(levels - 1)
    return max(0.3, (0.97 if is_ruled else 0.93) - guesses)


def _kind(full: list[float], verticals: list[Ruling], ys: list[float]) -> Kind:
    # A box round a few figures makes no grid.
    has_walls = len(verticals) > 1 and sum(ruling.end - ruling.start for ruling in verticals) > 0.8 * (ys[-1] - ys[0])
    if has_walls or len(full) > max(4, 0.7 * (len(ys) - 1)):
        return "ruled"
    return "three-line" if len(full) > 1 else "borderless"
