"""The text inside a grid of rulings, as cells."""

import re
from bisect import bisect_right
from itertools import accumulate, chain, pairwise

from tablesift.language.text import is_wrapped_number, join_lines
from tablesift.meaning.captions import is_aside, is_note, is_numbered_caption
from tablesift.readers.paged.geometry.fragment import Fragment, place_cells
from tablesift.readers.paged.geometry.lines import Line, block_text
from tablesift.readers.paged.geometry.page import MIDDLE, Glyphs, Page, Run, overlapping, usual_size
from tablesift.readers.paged.geometry.phrases import is_figure
from tablesift.readers.paged.structure.coarse_grids import Crowded
from tablesift.readers.paged.structure.lattice import Contents, Lattice, Span

# In font sizes.
_OVERRUN = 0.3
_CELL_GAP = 1.0
_NEAR_WALL = 0.2
_GLYPH_GAP = 0.04
_NARROWEST_COLUMN = 1.3
_PADDING_AND_DIGIT = 1.7
_TITLES_ABOVE = 1.2

# Shares and ratios.
_TITLED_COLUMNS = 0.7

# Weights of evidence.
_GRID_CONFIDENCE = 0.99
_MOST_DOUBT = 0.4
_MIXED_CELL = 1.5

# Counts.
_LONGEST_LAST_ROW = 100

_MOST_SHADED_ROWS = 6
_is_digits = re.compile(r"-?\d+(?:\.\d+)?%?").fullmatch


def fill_lattice(lattice: Lattice, runs: list[Run], glyphs: Glyphs) -> Contents:
    """The runs of each cell that has any."""
    xs, ys = lattice.xs[1:-1], lattice.ys[1:-1]
    n_cols = len(xs) + 1
    merged = lattice.merged_cells()
    contents: Contents = {}
    borders = [*xs, float("inf")]
    pending = runs[::-1]
    last_row = -1
    while pending:
        run = pending.pop()
        slack = _OVERRUN * run.size
        row, col = bisect_right(ys, run.base - MIDDLE * run.size), bisect_right(xs, run.left + slack)
        is_pushed = False
        if col and len(run.text) == 1 and pending and (run.left < xs[col - 1] + slack or (col == 1 and row > last_row)):
            is_pushed = _wraps_to(run, pending[-1], xs[col - 1], ys[row : row + 1])
            col -= is_pushed
        last_row = row
        span = merged.get(row * n_cols + col) or (row, col, 1, 1)
        wall = borders[span[1] + span[3] - 1]
        if run.right - slack > wall and not is_pushed:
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
    if run.sideways:
        return None
    lefts, rights = glyphs.lefts[run.start : run.stop].tolist(), glyphs.rights[run.start : run.stop].tolist()
    for i in range(1, len(lefts)):
        near = rights[i - 1] - _NEAR_WALL * run.size < wall < lefts[i] + _NEAR_WALL * run.size
        if near and lefts[i] - rights[i - 1] > _GLYPH_GAP * run.size:
            return [glyphs.part(run, run.start, run.start + i), glyphs.part(run, run.start + i, run.stop)]
    return None


def ruled_fragment(page: Page, lattice: Lattice, contents: Contents, crowded: Crowded) -> Fragment:
    runs = list(chain.from_iterable(contents.values()))
    size = usual_size(runs)
    spans = sorted(contents)
    texts = [_cell_text(crowded[span], span, lattice) if span in crowded else contents[span][0].text for span in spans]
    # A row is worth keeping where a text starts in it; a column, also where it is wide enough for one.
    rows = sorted({span[0] for span in spans})
    used = {span[1] for span in spans}
    cols = [col for col, (a, b) in enumerate(pairwise(lattice.xs)) if col in used or b - a > _NARROWEST_COLUMN * size]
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
        confidence=_GRID_CONFIDENCE - _doubt(crowded, len(spans)),
        open_top=not any(lattice.floors[0]),
        open_bottom=not any(lattice.floors[-1]),
        weak=len(xs) < 3
        or (len(used) < 2 and len(spans) < 4)
        or (len(spans) < 4 and not all(map(any, lattice.sides[1:-1])))
        or (len(used) < 2 and not all(map(all, lattice.sides))),
    )


def _doubt(crowded: Crowded, n_cells: int) -> float:
    """Cells that hold several figures or side-by-side texts may be several cells."""
    mixed = sum(map(_holds_figures_apart, crowded.values()))
    return min(_MOST_DOUBT, _MIXED_CELL * mixed / n_cells)


def _holds_figures_apart(lines: list[Line]) -> bool:
    first = lines[0].runs
    if len(first) > 1:
        return first[-1].left - first[-2].right > _CELL_GAP * first[0].size and is_figure(first[-1].text)
    return (
        len(lines) > 1
        and first[0].text[-1].isdigit()
        and is_figure(lines[1].text)
        and not is_wrapped_number([line.text for line in lines])
    )


def _cell_text(lines: list[Line], span: Span, lattice: Lattice) -> str:
    texts = [line.text for line in lines]
    if texts[0][-1] in "0123456789-" and len(texts) > 1 and _is_digits("".join(texts)):
        # Digits with no separators show only by the width of their cell that they are one number.
        room = lattice.xs[span[1] + span[3]] - lattice.xs[span[1]] - _PADDING_AND_DIGIT * lines[0].size
        if all(line.right - line.left > room for line in lines[:-1]):
            return "".join(texts)
    return join_lines(texts)


def split_unruled_cells(lattice: Lattice, contents: Contents, crowded: Crowded) -> None:
    """Where a wall is only left undrawn, the texts on its two sides are cells of their own."""
    for span in [span for span in crowded if span[2] * span[3] > 1]:
        row, col, down, across = span
        lines = crowded[span]
        parts: Contents = {}
        if across > 1 and len(lines) == 1:
            runs = lines[0].runs
            walls = lattice.xs[col + 1 : col + across]
            starts = [col + 1 + _wall_between(a, b, walls) for a, b in pairwise(runs)]
            if col not in starts and len(set(starts)) == len(starts):
                parts = {
                    (row, a, down, b - a): [run]
                    for run, (a, b) in zip(runs, pairwise([col, *starts, col + across]), strict=True)
                }
        elif down > 1 and all(len(line.runs) == 1 and is_figure(line.text) for line in lines):
            rows = [bisect_right(lattice.ys, line.runs[0].middle) - 1 for line in lines]
            if len(set(rows)) == len(rows) and not is_wrapped_number([line.text for line in lines]):
                parts = {(at, col, 1, across): line.runs for at, line in zip(rows, lines, strict=True)}
        if parts:
            del contents[span], crowded[span]
            contents.update(parts)


def _wall_between(a: Run, b: Run, walls: list[float]) -> int:
    """The index of the wall that parts two texts, or -1; spread letters and labels with their values are one text."""
    if b.left - a.right < _CELL_GAP * a.size or min(len(a.text), len(b.text)) < 2 or a.text[-1] in ":：":
        return -1
    between = [(abs(x - (a.centre + b.centre) / 2), i) for i, x in enumerate(walls) if a.right < x < b.left]
    return min(between)[1] if between else -1


def with_titles_above(lattice: Lattice, lines: list[Line]) -> Lattice | None:
    """The grid with one more row, where its header is printed above the frame; `lines` end just over it."""
    xs, top = lattice.xs, lattice.ys[0]
    titled: set[int] = set()
    for line in reversed(lines):
        cols = [bisect_right(xs, run.left + 1) for run in line.runs]
        fits = all(0 < col < len(xs) and run.right < xs[col] + 1 for col, run in zip(cols, line.runs, strict=True))
        if (
            top - line.bottom > _TITLES_ABOVE * line.size
            or not fits
            or is_aside(line.text)
            or (len(cols) < 2 and not titled)
        ):
            break
        if any(run.text[-1] in ":：" or "：" in run.text for run in line.runs):
            break
        titled.update(cols)
        top = line.top
    if len(titled) < max(3, _TITLED_COLUMNS * (len(xs) - 1)):
        return None
    sides = [[True, *side] for side in lattice.sides]
    return Lattice(xs, [top, *lattice.ys], sides, [lattice.floors[0], *lattice.floors])


def without_title_and_notes(lattice: Lattice, contents: Contents) -> Lattice | None:
    """The grid inside a frame that also holds the caption or the notes; None if it holds neither."""
    n_rows, n_cols = len(lattice.ys) - 1, len(lattice.xs) - 1
    first, last = (contents.get((row, 0, 1, n_cols)) for row in (0, n_rows - 1))
    if n_rows < 4 or n_cols < 2 or not first or not is_numbered_caption(block_text(first)[:150].rstrip(".。")):
        return None
    stop = n_rows - bool(last and (len(block_text(last)) > _LONGEST_LAST_ROW or is_note(block_text(last))))
    sides = [side[1:stop] for side in lattice.sides]
    return Lattice(lattice.xs, lattice.ys[1 : stop + 1], sides, lattice.floors[1 : stop + 1])


def _keep(borders: list[float], slots: list[int]) -> list[float]:
    return [borders[0], *[borders[slot] for slot in slots[1:]], borders[-1]]


def _renumber(slots: list[int], n_borders: int) -> list[int]:
    kept = set(slots)
    return [0, *accumulate(int(slot in kept) for slot in range(n_borders - 1))]


def shaded_rows(page: Page, xs: list[float], ys: list[float]) -> int:
    """How many leading rows are shaded at their right end, where a shaded label column does not reach."""
    x = (xs[-2] + xs[-1]) / 2
    fills = overlapping(page.drawing.fills, (x, ys[0], x, ys[min(len(ys) - 1, _MOST_SHADED_ROWS + 1)]))
    for row, (top, bottom) in enumerate(pairwise(ys)):
        if not any(fill[1] < (top + bottom) / 2 < fill[3] for fill in fills):
            return row if row <= _MOST_SHADED_ROWS else 0
    return 0
