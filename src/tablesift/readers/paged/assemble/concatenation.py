"""Fragments that go on downwards, put on the same columns and joined into one table."""

from bisect import bisect_left
from itertools import pairwise

from msgspec.structs import replace

from tablesift.core.model import Cell, Draft
from tablesift.meaning.numbers import has_digit
from tablesift.readers.joining import DEEPEST_HEADER, append_rows, leading_rows, repeated_rows, share_a_column
from tablesift.readers.paged.assemble.broken_rows import judge_cut
from tablesift.readers.paged.assemble.continuation import SAME_BORDER, share_columns
from tablesift.readers.paged.assemble.links import Part
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import group_lines
from tablesift.readers.paged.geometry.phrases import is_amount
from tablesift.readers.paged.geometry.roles import has_figures
from tablesift.readers.paged.structure.aligned import Region, aligned_fragment
from tablesift.readers.paged.structure.columns import find_dividers

# In rows.
_DEEPEST_REPEATED_HEADER = 3
_LONGEST_SPAN = 40
# In lines.
_LONGEST_LONE_HEADER = 5
_SAME_LEADING = 0.15
"""In font sizes."""
_NARROWEST_COLUMN = 0.1
"""In points."""
_LABEL_COLUMNS = 2
_UNPROVED_JOIN = 0.03
"""What it takes off the confidence."""


def _is_amount(cell: Cell) -> bool:
    return is_amount(cell.text)


def repeated_header(draft: Draft, part: Draft, head: Fragment) -> tuple[int, Cell | None]:
    """The rows of a repeated header; and its corner if that alone differs (资产, then 负债), as a section row."""
    count = repeated_rows(draft, part)
    depth = head.header_rows or 1
    if count >= depth:
        return count, None
    stub = next((cell for cell in part.cells[:1] if cell.col == 0 and cell.text != draft.cells[0].text), None)
    ours, theirs = (
        [cell for cell in cells[: DEEPEST_HEADER * part.n_cols] if cell.col and cell.row < depth]
        for cells in (draft.cells, part.cells)
    )
    is_other_period = stub and has_digit(stub.text)
    if len(theirs) > 1 and not is_other_period and _has_titles(ours, theirs) and not any(map(_is_amount, theirs)):
        return depth, stub
    # Where a header was found too deep, it has taken in a row of data.
    is_whole = count and (not head.header_rows or count == draft.header_rows)
    return (count if is_whole else 0), None


def _has_titles(ours: list[Cell], theirs: list[Cell]) -> bool:
    """Whether the titles are the same, but for a first column that a later page may leave out: that of the notes."""
    first = min((cell.col for cell in ours), default=0)
    without = [cell for cell in ours if cell.col + cell.colspan > first + 1]
    is_notes = len(ours) - len(without) == 1 and not any(has_digit(cell.text) for cell in ours if cell not in without)
    return leading_rows(theirs) in (leading_rows(ours), is_notes and leading_rows(without))


def join_parts(parts: list[Part]) -> Draft:
    fragments = [part.fragment for part in parts]
    if len(parts) > 1 and not all(fragment.gridded for fragment in fragments):
        fragments = _on_shared_columns(parts)
    drafts = _on_one_grid(fragments)
    draft = drafts[0]
    links = [part.link for part in parts[1:] if part.link]
    for (tail, head), part, link in zip(pairwise(fragments), drafts[1:], links, strict=True):
        skip, stub = repeated_header(draft, part, head)
        repeated = (cell for cell in part.cells[: skip * part.n_cols] if cell.row < skip)
        if draft.header_rows is None and 1 < skip <= _DEEPEST_REPEATED_HEADER and not any(map(_is_amount, repeated)):
            draft.header_rows = skip
        if stub:
            skip -= 1
            part.cells = [replace(stub, row=skip, rowspan=1), *(cell for cell in part.cells if cell.row > skip)]
        link.cut_row = judge_cut(tail, head, draft, part, skip) if not stub and skip < part.n_rows else None
        cut = bool(link.cut_row and link.cut_row.answer)
        if not cut and (tail.gridded or not any(map(_is_amount, draft.cells))):
            _carry_spans_over(draft, part, skip)
        append_rows(draft, part, skip, cut)
    if len(parts) > 1:
        if not all(link.exact or link.confirmed for link in links):
            draft.confidence -= _UNPROVED_JOIN
        if draft.kind == "borderless" and any(fragment.kind == "three-line" for fragment in fragments):
            draft.kind = "three-line"
    draft.confidence = round(draft.confidence, 2)
    return draft


def _carry_spans_over(draft: Draft, part: Draft, skip: int) -> None:
    """A cell that spans rows, or the corner of a header whose levels the break parted, goes on in the blank below."""
    in_header = (
        draft.n_rows < _DEEPEST_REPEATED_HEADER
        and any(cell.colspan > 1 for cell in draft.cells)
        and not any(map(_is_amount, draft.cells))
    )
    start = max(0, len(draft.cells) - _LONGEST_SPAN * draft.n_cols)
    # The break may leave one row of a span, so the other labels tell whether the first column has any.
    labels_span = any(c.rowspan > 1 and c.row > 0 and not c.col for c in draft.cells[start:])
    for i, cell in enumerate(draft.cells[start:], start):
        if cell.row + cell.rowspan != draft.n_rows:
            continue
        spans = cell.col < _LABEL_COLUMNS and cell.rowspan > 1 if cell.col else labels_span
        if in_header or (cell.row > 0 and spans):
            below = (other.row for other in part.cells if other.row >= skip and share_a_column(other, cell))
            blank = next(below, part.n_rows) - skip
            draft.cells[i] = replace(cell, rowspan=cell.rowspan + (min(blank, 1) if in_header else blank))


def as_draft(fragment: Fragment) -> Draft:
    return Draft(
        id="",
        kind=fragment.kind,
        n_rows=fragment.n_rows,
        n_cols=fragment.n_cols,
        cells=fragment.cells[:],
        pages=(fragment.page,),
        header_rows=fragment.header_rows,
        styled_rows=fragment.styled_rows,
        confidence=fragment.confidence,
    )


def _on_shared_columns(parts: list[Part]) -> list[Fragment]:
    """Aligned fragments built again with their stray lines, on the columns and spacing of all pages at once."""
    fragments = [part.fragment for part in parts]
    following = [part.link for part in parts[1:]] + [None]
    pages = []
    for i, (part, link) in enumerate(zip(parts, following, strict=True)):
        strays = (part.link.before_head if i and part.link else []) + (link.after_tail if link else [])
        runs = {id(run): run for runs in (part.fragment.runs, *(line.runs for line in strays)) for run in runs}
        pages.append(group_lines(list(runs.values())))
    dividers = None
    if all(share_columns(a, b) or b.n_rows == 1 or a.n_rows == 1 for a, b in pairwise(fragments)):
        lines = [line for lines in pages for line in lines]
        first_data = next((i for i, line in enumerate(lines) if has_figures(line)), 0)
        verticals = [ruling for ruling in parts[0].body.page.drawing.verticals if ruling.end > fragments[0].ys[0]]
        dividers = find_dividers(lines, verticals, first_data)
    leading = max(fragments, key=lambda fragment: (fragment.leading_limit is not None, fragment.n_rows)).leading_limit
    rebuilt = []
    for part, lines in zip(parts, pages, strict=True):
        old = part.fragment
        is_same = (
            len(old.runs) == sum(len(line.runs) for line in lines) and old.n_cols == len(dividers or old.xs[2:]) + 1
        )
        is_sure = (
            is_same and not old.weak and (leading is None or abs((old.leading_limit or 0) - leading) < _SAME_LEADING)
        )
        is_header = (
            part is parts[0]
            and len(lines) <= _LONGEST_LONE_HEADER
            and not any(map(has_figures, lines))
            and any(map(has_figures, pages[1]))
        )
        keep = old.gridded or old.view != part.body.page.view or (is_sure and not is_header)
        region = Region(lines, old.box, leading_limit=leading, is_header=is_header)
        rebuilt.append(old if keep else aligned_fragment(part.body.page, region, dividers or old.xs[1:-1]) or old)
    return rebuilt


def _on_one_grid(fragments: list[Fragment]) -> list[Draft]:
    """Drafts with the same columns: those of the widest fragment, or else all the borders that any of them has."""
    drafts = [as_draft(fragment) for fragment in fragments]
    widest = max(fragments, key=lambda fragment: fragment.n_cols)
    columns = [_columns_in(widest, fragment) for fragment in fragments]
    if None in columns:
        return _on_all_borders(fragments, drafts)
    for draft, at in zip(drafts, columns, strict=True):
        if at and draft.n_cols < widest.n_cols:
            draft.cells = [
                replace(c, col=at[c.col], colspan=at[c.col + c.colspan - 1] - at[c.col] + 1) for c in draft.cells
            ]
            draft.n_cols = widest.n_cols
    return drafts


def _columns_in(widest: Fragment, fragment: Fragment) -> list[int] | None:
    """For each column of a fragment, the one of the widest that it is. An aligned fragment has none that is blank."""
    if fragment.n_cols == widest.n_cols:
        return list(range(widest.n_cols)) if _match_in_turn(widest, fragment) else None
    if fragment.gridded:
        return None
    ends = [
        max((run.right for run in fragment.runs if left <= run.left and run.right <= right + 1), default=right)
        for left, right in pairwise(fragment.xs[1:])
    ]
    for shift in (0, widest.xs[-1] - fragment.xs[-1]):
        at = [0, *(bisect_left(widest.xs[1:-1], end + shift - fragment.size) for end in ends)]
        if all(a < b for a, b in pairwise(at)):
            return at
    return None


def _match_in_turn(first: Fragment, second: Fragment) -> bool:
    """Two grids may have as many columns and still other ones, where rows of several layouts share a frame."""
    if not (first.gridded and second.gridded):
        return True
    slack, shift = SAME_BORDER * first.size, first.xs[0] - second.xs[0]
    near = [(i, j) for i, a in enumerate(first.xs) for j, b in enumerate(second.xs) if abs(a - b - shift) < slack]
    in_turn = {i for i, j in near if i == j}
    matched = {i for i, _ in near}
    return matched == in_turn or 2 * len(matched) <= len(first.xs) + 1


def _on_all_borders(fragments: list[Fragment], drafts: list[Draft]) -> list[Draft]:
    first = fragments[0]
    slack = SAME_BORDER * first.size
    shifted = [[x + first.xs[0] - fragment.xs[0] for x in fragment.xs] for fragment in fragments]
    borders = shifted[0][:]
    places = []
    for i, xs in enumerate(shifted):
        if i and len(xs) == len(shifted[i - 1]) and _match_in_turn(fragments[i - 1], fragments[i]):
            shifted[i] = xs = shifted[i - 1]
        xs[-1] = borders[-1]
        own: list[float] = []
        for x in xs:
            nearest = min(borders, key=lambda border: abs(border - x))
            placed = nearest if abs(nearest - x) < slack else x
            own.append(max(placed, own[-1] + _NARROWEST_COLUMN) if own else placed)
        borders = sorted({*borders, *own})
        places.append(own)
    for draft, own in zip(drafts, places, strict=True):
        at = [bisect_left(borders, x) for x in own]
        draft.cells = [
            replace(c, col=at[c.col], colspan=max(1, at[c.col + c.colspan] - at[c.col])) for c in draft.cells
        ]
        draft.n_cols = len(borders) - 1
    return drafts
