"""The text inside a grid of rulings, as cells."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate, pairwise

from tablesift.meaning.numbers import is_number
from tablesift.readers.pdf.fragment import Fragment, place_cells
from tablesift.readers.pdf.lattice import Lattice, Span
from tablesift.readers.pdf.lines import Line, block_text, group_lines
from tablesift.readers.pdf.page import Glyphs, Page, Run, overlapping, usual_size
from tablesift.text import is_wrapped_number

# In font sizes.
_OVERRUN = 0.3
_HIDDEN_COLUMN_GAP = 0.9

Contents = dict[Span, list[Run]]


def fill_lattice(lattice: Lattice, runs: list[Run], glyphs: Glyphs) -> Contents:
    """The runs of each cell that has any."""
    xs, ys = lattice.xs[1:-1], lattice.ys[1:-1]
    n_cols = len(xs) + 1
    merged = lattice.merged_cells()
    contents: Contents = {}
    borders = [*xs, float("inf")]
    pending = runs[::-1]
    while pending:
        run = pending.pop()
        slack = _OVERRUN * run.size
        row, col = bisect_right(ys, run.base - 0.33 * run.size), bisect_right(xs, run.left + slack)
        if (
            col
            and len(run.text) == 1
            and run.left < xs[col - 1] + slack
            and pending
            and _wraps_to(run, pending[-1], xs[col - 1], ys[row : row + 1])
        ):
            col -= 1
        span = merged.get(row * n_cols + col) or (row, col, 1, 1)
        wall = borders[span[1] + span[3] - 1]
        if run.right - slack > wall:
            if parts := _cut_at(run, wall, glyphs):
                pending += parts[::-1]
                continue
            if run.right - wall > 2 * (wall - run.left):
                col = bisect_right(xs, run.centre)
                span = merged.get(row * n_cols + col) or (row, col, 1, 1)
        if span in contents:
            contents[span].append(run)
        else:
            contents[span] = [run]
    return contents


def _wraps_to(glyph: Run, following: Run, wall: float, floor: list[float]) -> bool:
    """Whether an indent pushed a cell's first glyph over its wall: the cell's next line is drawn right after it."""
    return following.left < wall - glyph.size / 2 and glyph.bottom < following.base < min(floor, default=float("inf"))


def _cut_at(run: Run, wall: float, glyphs: Glyphs) -> list[Run] | None:
    """A run's two parts where it has a gap at the wall; text that merely runs over has none."""
    if run.start < 0:
        return None
    lefts, rights = glyphs.lefts[run.start : run.stop].tolist(), glyphs.rights[run.start : run.stop].tolist()
    for i in range(1, len(lefts)):
        near = rights[i - 1] - 0.2 * run.size < wall < lefts[i] + 0.2 * run.size
        if near and lefts[i] - rights[i - 1] > 0.04 * run.size:
            return [glyphs.part(run, run.start, run.start + i), glyphs.part(run, run.start + i, run.stop)]
    return None


def ruled_fragment(page: Page, lattice: Lattice, contents: Contents, runs: list[Run]) -> Fragment:
    size = usual_size(runs)
    spans = sorted(contents)
    texts = [block_text(contents[span]) for span in spans]
    # A row is worth keeping where a text starts in it; a column, also where it is wide enough for one.
    rows = sorted({span[0] for span in spans})
    used = {span[1] for span in spans}
    cols = [col for col, (a, b) in enumerate(pairwise(lattice.xs)) if col in used or b - a > 1.3 * size]
    xs, ys = _keep(lattice.xs, cols), _keep(lattice.ys, rows)
    if len(xs) < len(lattice.xs) or len(ys) < len(lattice.ys):
        row_at, col_at = _renumber(rows, len(lattice.ys)), _renumber(cols, len(lattice.xs))
        spans = [
            (row_at[r], col_at[c], row_at[r + down] - row_at[r], col_at[c + across] - col_at[c])
            for r, c, down, across in spans
        ]
    placed = [(*span, text) for span, text in zip(spans, texts, strict=True)]
    return Fragment(
        page=page.number,
        view=page.view,
        kind="ruled",
        xs=xs,
        ys=ys,
        size=size,
        cells=place_cells(page.number, page.view, xs, ys, placed),
        runs=runs,
        gridded=True,
        styled_rows=shaded_rows(page, xs, ys),
        confidence=0.99,
        open_top=not lattice.floors[0].any(),
        open_bottom=not lattice.floors[-1].any(),
        weak=len(used) < 2 and len(xs) < 3,
    )


def _keep(borders: list[float], slots: list[int]) -> list[float]:
    return [borders[0], *[borders[slot] for slot in slots[1:]], borders[-1]]


def _renumber(slots: list[int], n_borders: int) -> list[int]:
    kept = set(slots)
    return [0, *accumulate(int(slot in kept) for slot in range(n_borders - 1))]


def shaded_rows(page: Page, xs: list[float], ys: list[float]) -> int:
    """How many leading rows are shaded at their right end, where a shaded label column does not reach."""
    x = (xs[-2] + xs[-1]) / 2
    fills = overlapping(page.drawing.fills, (x, ys[0], x, ys[-1])).tolist()
    for row, (top, bottom) in enumerate(pairwise(ys)):
        if not any(fill[1] < (top + bottom) / 2 < fill[3] for fill in fills):
            return row
    return 0


def hides_structure(contents: Contents) -> bool:
    """Whether white space divides the cells further, so that the rulings frame only groups of rows or columns."""
    crowded = {span: group_lines(runs) for span, runs in contents.items() if len(runs) > 1}
    if not crowded:
        return False
    return _hides_rows(crowded, contents) or _hides_columns(crowded, contents)


def _hides_rows(crowded: dict[Span, list[Line]], contents: Contents) -> bool:
    by_row: dict[int, list[list[Line]]] = {}
    for span, lines in crowded.items():
        if len(lines) > 1 and span[2] == 1:
            by_row.setdefault(span[0], []).append(lines)
    n_rows = len({span[0] for span in contents})
    hidden = 0
    for row, cells in by_row.items():
        if len(cells) < 2:
            continue
        stacked = max(map(_stacked_numbers, cells))
        if stacked > 1 and sum(len(lines) >= stacked for lines in cells) > 1:
            hidden += stacked - 1
        elif n_rows < 4 and len(cells) == sum(span[0] == row for span in contents) and _is_list(cells):
            hidden += min(map(len, cells)) - 1
    return hidden >= max(2, 0.4 * n_rows) or (hidden == 1 and n_rows == 2)


def _stacked_numbers(lines: list[Line]) -> int:
    """How many whole numbers stand above each other; a number that wraps is one."""
    if sum(line.runs[0].text[-1] in "0123456789)%*" or len(line.runs) > 1 for line in lines) < 2:
        return 0
    count = sum(is_number(line.text.split("±")[0].strip()) or is_number(line.runs[0].text) for line in lines)
    if count < 2 or count < 0.6 * len(lines):
        return 0
    return 0 if is_wrapped_number([line.text for line in lines]) else count


def _is_list(cells: list[list[Line]]) -> bool:
    """Whether the cells are as many short lines side by side, not paragraphs."""
    first = cells[0]
    width = max(line.right - line.left for line in first)
    ragged = sum(line.right - line.left < 0.85 * width for line in first[:-1])
    bases = [{round(line.base) for line in lines} for lines in cells]
    level = all(len(bases[0] & others) >= 0.7 * len(first) for others in bases)
    return len(first) >= 4 and level and ragged >= 0.4 * len(first)


def _hides_columns(crowded: dict[Span, list[Line]], contents: Contents) -> bool:
    gapped: dict[tuple[int, int], list[tuple[float, float]]] = {}
    for (_, col, _, across), lines in crowded.items():
        for line in lines:
            for a, b in pairwise(line.runs):
                gap = (b.left - a.right) / line.size
                if gap > 0.5 and _are_apart(a.text, b.text, gap):
                    gapped.setdefault((col, across), []).append((a.right, b.left))
    if not gapped:
        return False
    n_lines: Counter[int] = Counter()
    for span in contents:
        n_lines[span[1]] += len(crowded.get(span, "-"))
    for (col, _), gaps in gapped.items():
        shared = max(sum(start < end - 1 < stop for start, stop in gaps) for _, end in gaps[:20])
        if shared >= max(2, 0.4 * n_lines[col]):
            return True
    return False


def _are_apart(before: str, after: str, gap: float) -> bool:
    """Whether two texts in one cell belong to different columns, unlike a sign and its number or spread letters."""
    if is_number(before) and is_number(after):
        return True
    return gap > _HIDDEN_COLUMN_GAP and len(before) > 2 and (is_number(after) or (len(after) > 2 and after.isascii()))
