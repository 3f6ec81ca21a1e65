"""Cells that cover several rows or columns of a body where no grid shows it: headings, and labels of groups."""

from itertools import pairwise

from tablesift.readers.paged.geometry.barriers import Barriers
from tablesift.readers.paged.geometry.page import MIDDLE, Run
from tablesift.readers.paged.geometry.phrases import is_figure
from tablesift.readers.paged.structure.columns import Columns
from tablesift.readers.paged.structure.rows import Rows

# In font sizes.
TITLE_LEADING = 1.9
_CENTRED = 1.0
_LONE_LABEL_OFF_CENTRE = 1.2
_LABEL_OFF_CENTRE = 0.45

# Shares and ratios.
_MOSTLY_SINGLE = 0.6


class Block:
    """A cell in the making."""

    def __init__(self, runs: list[Run], first: int, last: int, row: int = 0, down: int = 1) -> None:
        self.runs, self.first, self.last, self.row, self.down = runs, first, last, row, down

    @property
    def middle(self) -> float:
        return (self.runs[0].middle + self.runs[-1].middle) / 2

    @property
    def centre(self) -> float:
        return (min(run.left for run in self.runs) + max(run.right for run in self.runs)) / 2

    def overlaps(self, other: "Block") -> bool:
        return self.first <= other.last and other.first <= self.last


def body_blocks(grouped: Rows, columns: Columns, barriers: Barriers, spreads_headings: bool = True) -> list[Block]:
    rows: list[list[Block]] = []
    for number, lines in enumerate(grouped.rows):
        row = [Block([piece.run], piece.first, piece.last, number) for piece in lines[0].pieces]
        for line in lines[1:]:
            for piece in line.pieces:
                _add(row, Block([piece.run], piece.first, piece.last, number))
        if len(row) == 1 and spreads_headings:
            _spread_heading(row[0], columns)
        rows.append(row)
    middles = [(lines[0].base + lines[-1].base) / 2 - MIDDLE * lines[0].size for lines in grouped.rows]
    floated = set()
    for line in grouped.floating:
        for piece in line.pieces:
            number = max(0, sum(middle < piece.run.middle for middle in middles) - 1)
            _add(rows[number], Block([piece.run], piece.first, piece.last, number))
            floated.add(piece.first)
    for col in range(len(columns.lefts)):
        if col in floated or (
            col < 2 and not any(is_figure(b.runs[0].text) for row in rows for b in row if b.first == col > 0)
        ):
            _span_groups(col, rows, grouped, middles, barriers)
    return [block for row in rows for block in row]


def _add(row: list[Block], block: Block) -> None:
    for other in [other for other in row if other.overlaps(block)]:
        row.remove(other)
        block.runs = other.runs + block.runs
        block.first, block.last = min(block.first, other.first), max(block.last, other.last)
    row.append(block)


def _spread_heading(block: Block, columns: Columns) -> None:
    """A text alone in its row and centred on the table, or on its figures, heads them all."""
    last, run = len(columns.lefts) - 1, block.runs[0]
    if run.left > columns.lefts[0] + run.size and (block.last > block.first or not run.text[-1].isdigit()):
        for first in (0, 1):
            if first <= block.first and abs(block.centre - columns.centre(first, last)) < _CENTRED * run.size:
                block.first, block.last = first, last
                return


def _span_groups(col: int, rows: list[list[Block]], grouped: Rows, middles: list[float], barriers: Barriers) -> None:
    """Labels that are centred on runs of rows span those rows."""
    owners = [next((block for block in row if block.first <= col <= block.last), None) for row in rows]
    if all(owners) or not (
        sample := next((block.runs[0] for block in owners if block and block.first == block.last), None)
    ):
        return
    cuts = {0, len(rows)}
    for i, owner in enumerate(owners):
        if owner and (owner.first < owner.last or (len(rows[i]) == 1 and not i)):
            cuts |= {i, i + 1}
        elif i and any(
            r.start < sample.centre < r.end for r in barriers.between(grouped.rows[i - 1][-1], grouped.rows[i][0])
        ):
            cuts.add(i)
    for start, stop in pairwise(sorted(cuts)):
        if len(rows[start]) < 2 < len(rows[stop - 1]):
            continue
        labels: list[list[Block]] = []
        for owner in filter(None, owners[start:stop]):
            if labels and _is_next_line(labels[-1][-1].runs[-1], owner.runs[0]) and not all(owners[start:stop]):
                labels[-1].append(owner)
            else:
                labels.append([owner])
        for parts, first, last in _centre_on_rows(labels, middles, start, stop):
            for part in parts[1:]:
                rows[part.row].remove(part)
                parts[0].runs += part.runs
            parts[0].row, parts[0].down = first, last - first + 1


def _is_next_line(upper: Run, lower: Run) -> bool:
    return lower.follows(upper) and lower.base - upper.base < TITLE_LEADING * upper.size


def _centre_on_rows(
    labels: list[list[Block]], middles: list[float], start: int, stop: int
) -> list[tuple[list[Block], int, int]]:
    """Each label with its first and last row, if together they are centred on all the rows; else nothing."""
    placed = []
    limits = [parts[0].row for parts in labels[1:]] + [stop]
    for parts, limit in zip(labels, limits, strict=False):
        middle = (parts[0].middle + parts[-1].middle) / 2
        choices = [stop - 1] if limit == stop else range(parts[-1].row, limit)
        error, last = min((abs((middles[start] + middles[last]) / 2 - middle), last) for last in choices)
        if (
            error
            > (_LONE_LABEL_OFF_CENTRE if len(labels) == 1 and start < parts[0].row < last else _LABEL_OFF_CENTRE)
            * parts[0].runs[0].size
        ):
            return []
        placed.append((parts, start, last))
        start = last + 1
    if (
        len(placed) > 2
        and sum(first == last for _, first, last in placed) > _MOSTLY_SINGLE * len(placed)
        and all((last - first) % 2 == 0 for _, first, last in placed)
    ):
        return []  # a label between unlabelled totals
    # Labels at the top of their groups can be read as centred, too, if the first is taken for a group of one.
    if len(placed) > 1 and placed[0][1] == placed[0][2] and all((last - first) % 2 == 0 for _, first, last in placed):
        return [] if placed[1][0][0].row > placed[1][1] else placed
    return placed
