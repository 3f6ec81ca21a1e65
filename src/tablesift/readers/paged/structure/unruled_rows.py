"""Rows that a grid leaves unruled: its walls give the columns, and the lines between two floors give the rows."""

from collections.abc import Iterable
from itertools import accumulate, pairwise

from tablesift.readers.paged.geometry.barriers import Barriers
from tablesift.readers.paged.geometry.lines import Line, group_lines
from tablesift.readers.paged.geometry.page import Page, Run
from tablesift.readers.paged.geometry.phrases import is_amount, split_phrases
from tablesift.readers.paged.structure.coarse_grids import Crowded
from tablesift.readers.paged.structure.columns import place_phrases
from tablesift.readers.paged.structure.lattice import Contents, Lattice
from tablesift.readers.paged.structure.rows import group_rows
from tablesift.readers.paged.structure.spans import Block, body_blocks


def tall_rows_of_body(contents: Contents, crowded: Crowded, first: int) -> set[int]:
    """The rows of several lines, from row `first` or from the first figures, whichever is higher."""
    first = min([first, *(span[0] for span, runs in contents.items() if span[1] and is_amount(runs[0].text))])
    return {row for (row, _, down, _), lines in crowded.items() if row >= max(first, 1) and down == 1 < len(lines)}


def part_rows(page: Page, lattice: Lattice, contents: Contents, coarse: set[int]) -> tuple[Lattice, Contents]:
    """The grid with each of its `coarse` rows parted into the rows that its text makes."""
    parted = {row: _read_band(page, lattice, contents, row) for row in coarse}
    counts = [len(parted[row][0]) + 1 if row in parted else 1 for row in range(len(lattice.ys) - 1)]
    starts = [0, *accumulate(counts)]
    finer: Contents = {}
    for (row, col, down, across), runs in contents.items():
        if row not in parted or down > 1:
            finer[starts[row], col, starts[row + down] - starts[row], across] = runs
    for row, (_, blocks) in parted.items():
        finer |= {(starts[row] + b.row, b.first, b.down, b.last - b.first + 1): b.runs for b in blocks}
    ys = sorted([*lattice.ys, *(y for borders, _ in parted.values() for y in borders)])
    drawn = dict(zip(starts, lattice.floors, strict=True))
    floors = [drawn.get(border, [True] * (len(lattice.xs) - 1)) for border in range(len(ys))]
    sides = [[wall for wall, count in zip(side, counts, strict=True) for _ in range(count)] for side in lattice.sides]
    return Lattice(lattice.xs, ys, sides, floors), finer


def phrases_by_cell(page: Page, cells: Iterable[list[Run]]) -> list[Line]:
    """Lines of phrases, none of which reaches across a wall."""
    lines = (line for runs in cells for line in group_lines(runs))
    return group_lines([phrase for line in lines for phrase in split_phrases(line, page.glyphs)])


def _read_band(page: Page, lattice: Lattice, contents: Contents, row: int) -> tuple[list[float], list[Block]]:
    """The borders inside a row of the grid, and its cells."""
    lines = phrases_by_cell(page, (runs for span, runs in contents.items() if span[0] == row and span[2] == 1))
    placed, columns = place_phrases(lines, lattice.xs[1:-1], page.glyphs, 0)
    barriers = Barriers([], lattice.xs[0], lattice.xs[-1])
    grouped = group_rows(placed, columns, barriers, None)
    borders = [(above[-1].bottom + below[0].top) / 2 for above, below in pairwise(grouped.rows)]
    top, bottom = lattice.ys[row : row + 2]
    return [min(max(y, top), bottom) for y in borders], body_blocks(grouped, columns, barriers, spreads_headings=False)
