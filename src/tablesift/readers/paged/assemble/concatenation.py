"""The fragments of linked pages, joined into tables."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from tablesift.core.model import Cell, Draft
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
_LAST_ROWS = 3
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


def split_chain(parts: list[Part]) -> Iterator[list[Part]]:
    """Linked parts that are one table each: a header of its own starts another."""
    start = 0
    for i, part in enumerate(parts[1:], 1):
        if _has_own_header(parts[start].fragment, parts[i - 1].fragment, part):
            assert part.link
            part.link.overruled = "the second part has a header of its own"
            yield parts[start:i]
            start = i
    yield parts[start:]


def _has_own_header(first: Fragment, previous: Fragment, part: Part) -> bool:
    head = part.fragment
    if _repeated(_as_draft(first), _as_draft(head), head)[0]:
        return False
    if part.link and part.link.exact:
        # One frame may hold several headers, but the same corner with other titles is another period's table.
        corners = [fragment.cells[0] for fragment in (first, head)]
        is_titled = not any(map(_is_amount, first.first_row + head.first_row))
        return is_titled and corners[0].text == corners[1].text and corners[0].col == corners[1].col == 0
    if head.header_rows and not head.gridded:
        return True
    numeric = {cell.col for cell in previous.cells[-_LAST_ROWS * previous.n_cols :] if cell.col and _is_amount(cell)}
    titles = [cell for cell in head.first_row if cell.col]
    if previous.n_cols != head.n_cols:
        return bool(numeric) and len(titles) > 1 and not any(map(_is_amount, titles))
    if not numeric:
        return head.styled_rows > 0 and first.styled_rows > 0
    over = [cell for cell in titles if cell.col in numeric]
    return 2 * len(over) >= len(numeric) and not any(map(_is_amount, over))


def _is_amount(cell: Cell) -> bool:
    return is_amount(cell.text)


def _repeated(draft: Draft, part: Draft, head: Fragment) -> tuple[int, Cell | None]:
    """The rows of a repeated header; and its corner if that alone differs (资产, then 负债), as a section row."""
    count = repeated_rows(draft, part)
    depth = head.header_rows or 1
    if count >= depth:
        return count, None
    stub = next((cell for cell in part.cells[:1] if cell.col == 0), None)
    ours, theirs = (
        [cell for cell in cells[: DEEPEST_HEADER * part.n_cols] if cell.col and cell.row < depth]
        for cells in (draft.cells, part.cells)
    )
    if len(theirs) > 1 and leading_rows(ours) == leading_rows(theirs) and not any(map(_is_amount, theirs)):
        return depth, stub
    return (0 if head.header_rows else count), None


def join_parts(parts: list[Part]) -> Draft:
    fragments = [part.fragment for part in parts]
    if len(parts) > 1 and not all(fragment.gridded for fragment in fragments):
        fragments = _on_shared_columns(parts)
    drafts = _on_one_grid(fragments)
    draft = drafts[0]
    links = [part.link for part in parts[1:] if part.link]
    for (tail, head), part, link in zip(pairwise(fragments), drafts[1:], links, strict=True):
        skip, stub = _repeated(draft, part, head)
        if (
            skip
            and draft.header_rows is None
            and skip <= _DEEPEST_REPEATED_HEADER
            and not any(_is_amount(c) for c in part.cells[: skip * part.n_cols] if c.row < skip)
        ):
            draft.header_rows = skip if skip > 1 else None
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
    for i in range(len(draft.cells) - 1, max(-1, len(draft.cells) - _LONGEST_SPAN * draft.n_cols), -1):
        cell = draft.cells[i]
        if cell.row + cell.rowspan == draft.n_rows and (
            in_header or (cell.rowspan > 1 and cell.row > 0 and cell.col < _LABEL_COLUMNS)
        ):
            below = (other.row for other in part.cells if other.row >= skip and share_a_column(other, cell))
            blank = next(below, part.n_rows) - skip
            draft.cells[i] = replace(cell, rowspan=cell.rowspan + (min(blank, 1) if in_header else blank))


def _as_draft(fragment: Fragment) -> Draft:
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
    """Where some pages divide a column further, every page gets all the borders."""
    drafts = [_as_draft(fragment) for fragment in fragments]
    first = fragments[0]
    if all(fragment.n_cols == first.n_cols for fragment in fragments):
        return drafts
    slack = SAME_BORDER * first.size
    shifted = [[x + first.xs[0] - fragment.xs[0] for x in fragment.xs] for fragment in fragments]
    borders = shifted[0][:]
    places = []
    for i, xs in enumerate(shifted):
        if i and len(xs) == len(shifted[i - 1]):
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
