"""Cells that cover several rows or columns where no grid shows it: the header's levels, and labels of groups."""

from itertools import pairwise

from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.geometry.barriers import FULL_WIDTH, Barriers
from tablesift.readers.paged.geometry.lines import by_base
from tablesift.readers.paged.geometry.page import MIDDLE, Run
from tablesift.readers.paged.geometry.phrases import is_figure
from tablesift.readers.paged.structure.columns import Columns
from tablesift.readers.paged.structure.rows import Rows
from tablesift.readers.paged.structure.table_line import TableLine

# In font sizes.
_HEADER_LEADING = 1.9
_LOOSEST_HEADER_LEADING = 3.0
_CENTRED = 1.0
_UNIT_OFF_CENTRE = 1.2
_NEXT_LEVEL = 0.7
_REWARD_FOR_WIDTH = 0.35
_WIDEST_ROOM = 3
_FLUSH = 0.15
_LONE_LABEL_OFF_CENTRE = 1.2
_LABEL_OFF_CENTRE = 0.45

# Shares and ratios.
_NEARER_RIVAL = 1.4
_PULL_TO_TEXT = 0.15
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


def header_blocks(lines: list[TableLine], columns: Columns, barriers: Barriers) -> tuple[list[Block], int]:
    """The header's cells, and the number of its levels."""
    shared_units = _shared_units(lines, columns)
    blocks = [Block([piece.run], piece.first, piece.last) for line in lines for piece in line.pieces]
    blocks = _stack(blocks[: len(blocks) - len(shared_units)], barriers, drawn_in_turn=True)
    for block in reversed(blocks):
        _widen(block, blocks, columns, barriers)
    blocks = _stack(blocks, barriers, drawn_in_turn=False) + shared_units
    for i, block in enumerate(blocks):
        block.row = max((above.row + 1 for above in blocks[:i] if above.overlaps(block)), default=0)
    levels = max((block.row + 1 for block in blocks), default=0)
    for i, block in enumerate(blocks):
        block.down = min((below.row for below in blocks[i + 1 :] if below.overlaps(block)), default=levels) - block.row
    _lower_corner(blocks, levels, lines, barriers)
    return blocks, levels


def _lower_corner(blocks: list[Block], levels: int, lines: list[TableLine], barriers: Barriers) -> None:
    """A corner title on the last line spans the levels only where one ruling closes them all in from above."""
    corner = next((block for block in blocks if block.last == 0 and block.down == levels > 1), None)
    if not corner or len(lines[-1].pieces) < 2 or corner.runs != [lines[-1].pieces[0].run]:
        return
    if not barriers.is_over(corner.runs[0], lines[0]) or barriers.share(lines[0], lines[-1]) > FULL_WIDTH:
        corner.row, corner.down = levels - 1, 1


def _shared_units(lines: list[TableLine], columns: Columns) -> list[Block]:
    """A header may end with a unit that is printed once, centred under the titles of all the columns that it is for."""
    if len(lines) < 2 or any(piece.last > 1 for piece in lines[-1].pieces[:-1]):
        return []
    *stubs, piece = lines[-1].pieces
    low, last = max([stub.last for stub in stubs], default=0) + 1, len(columns.lefts) - 1
    if not piece.first or piece.run.text[0] not in "(（" or not is_unit_line(piece.run.text):
        return []
    block = Block([piece.run], piece.first, piece.last)
    ranges = [(first, stop) for first in range(low, piece.first + 1) for stop in range(piece.last, last + 1)]
    reach = _UNIT_OFF_CENTRE * piece.run.size
    centred = [
        (stop - first, first, stop) for first, stop in ranges if _off_centre(block, first, stop, columns) < reach
    ]
    width, block.first, block.last = max(centred, default=(0, 0, 0))
    return [block] if width else []


def _stack(blocks: list[Block], barriers: Barriers, drawn_in_turn: bool) -> list[Block]:
    """Join the lines of wrapped titles: first those drawn in turn, later any that cover the same columns."""
    stacked: list[Block] = []
    for block in blocks:
        above = next((other for other in reversed(stacked) if other.overlaps(block)), None)
        if above is not None:
            upper, lower = above.runs[-1], block.runs[0]
            leading = _HEADER_LEADING if drawn_in_turn else _LOOSEST_HEADER_LEADING
            close = lower.base - upper.base < leading * upper.size and not barriers.part(upper, lower)
            same = (above.first, above.last) == (block.first, block.last)
            alone = not any(other is not block and other.runs[0].base == lower.base for other in blocks)
            in_turn = lower.follows(upper) and (
                (same and _are_aligned(upper, lower)) or (alone and block.last > block.first)
            )
            if close and (in_turn if drawn_in_turn else same):
                above.runs += block.runs
                above.first, above.last = min(above.first, block.first), max(above.last, block.last)
                continue
        stacked.append(block)
    return stacked


def _are_aligned(upper: Run, lower: Run) -> bool:
    """As the lines of one cell are, unlike a spanning title and the first title under it."""
    offsets = upper.left - lower.left, upper.centre - lower.centre, upper.right - lower.right
    return min(map(abs, offsets)) < _CENTRED * upper.size


def _widen(block: Block, blocks: list[Block], columns: Columns, barriers: Barriers) -> None:
    """Spread a title over the columns that its short ruling covers, or else those that it is centred on."""
    top, run = block.runs[0], block.runs[-1]
    lower = [other for other in blocks if other.runs[0].base > run.base + _NEXT_LEVEL * run.size]
    own_lower = [other for other in lower if other.overlaps(block)]
    if not own_lower and (not lower or lower[0].runs[0].base <= run.base + run.size):
        return  # nothing is under it, or it is only centred on the levels beside it
    beside = [
        other
        for other in blocks
        if other is not block and other.runs[0].top < run.base and other.runs[-1].base > top.top
    ]
    free = {col for other in lower for col in range(other.first, other.last + 1)}
    free -= {col for other in beside for col in range(other.first, other.last + 1)}
    low, high = block.first, block.last
    while low - 1 in free:
        low -= 1
    while high + 1 in free:
        high += 1
    if ruling := barriers.underline(run, min((other.runs[0] for other in own_lower or lower), key=by_base)):
        under = [col for col in range(len(columns.lefts)) if ruling.start < columns.centre(col, col) < ruling.end]
        is_free = under and low <= under[0] <= block.first and block.last <= under[-1] <= high
        if (
            is_free
            and ruling.end - ruling.start > run.right - run.left - _FLUSH * run.size
            and len(under) < len(columns.lefts)
        ):
            block.first, block.last = under[0], under[-1]
            return
    if block.last == 0 or _is_flush(block, lower):
        return
    # A title spans whole titles of the level below.
    firsts = [
        col
        for col in range(max(low, min(1, block.first)), block.first + 1)
        if not any(o.first < col <= o.last for o in lower)
    ]
    lasts = [col for col in range(block.last, high + 1) if not any(o.first <= col < o.last for o in lower)]
    rivals = [other.centre for other in beside if other.last > 0 and any(other.overlaps(o) for o in lower)]
    fits = [
        (_off_centre(block, first, last, columns) - _REWARD_FOR_WIDTH * run.size * (last - first) ** 0.5, first, last)
        for first in firsts
        for last in lasts
        if all(
            _is_nearest(block.centre, rivals, columns.centre(col, col)) or block.first <= col <= block.last
            for col in (first, last)
        )
    ]
    if fits:
        _, block.first, block.last = min(fits)


def _is_nearest(centre: float, rivals: list[float], x: float) -> bool:
    return all(abs(centre - x) < _NEARER_RIVAL * abs(rival - x) for rival in rivals)


def _off_centre(block: Block, first: int, last: int, columns: Columns) -> float:
    """Text set to the right leaves room on the left of its cell, so the cell's centre may lie further left."""
    right = columns.centre(first, last)
    room = min(columns.lefts[first] - columns.rights[first - 1], _WIDEST_ROOM * block.runs[0].size) if first else 0
    left = right - room / 2
    return max(0.0, left - block.centre, block.centre - right) + _PULL_TO_TEXT * abs(block.centre - right)


def _is_flush(block: Block, lower: list[Block]) -> bool:
    """Whether a title of one column ends where the one below it does, as the lines of a right-aligned cell do."""
    run = block.runs[-1]
    return block.first == block.last and any(
        other.overlaps(block)
        and abs(other.runs[0].right - run.right) < _FLUSH * run.size < abs(other.runs[0].left - run.left)
        for other in lower
    )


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
    return lower.follows(upper) and lower.base - upper.base < _HEADER_LEADING * upper.size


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
