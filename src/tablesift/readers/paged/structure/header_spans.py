"""A header's levels where no grid shows them: which lines make one title, and which columns it spans."""

from itertools import pairwise

from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.geometry.barriers import FULL_WIDTH, Barriers
from tablesift.readers.paged.geometry.lines import by_base
from tablesift.readers.paged.geometry.page import Ruling
from tablesift.readers.paged.structure.columns import Columns
from tablesift.readers.paged.structure.spans import TITLE_LEADING, Block
from tablesift.readers.paged.structure.table_line import TableLine

# In font sizes.
_LOOSEST_HEADER_LEADING = 3.0
_UNIT_OFF_CENTRE = 1.2
_NEXT_LEVEL = 0.7
_REWARD_FOR_WIDTH = 0.35
_WIDEST_ROOM = 3
_FLUSH = 0.15

# Shares and ratios.
_NEARER_RIVAL = 1.4
_PULL_TO_TEXT = 0.15


def header_blocks(lines: list[TableLine], columns: Columns, barriers: Barriers) -> tuple[list[Block], int]:
    """The header's cells, and the number of its levels."""
    shared_units = _shared_units(lines, columns)
    blocks = [Block([piece.run], piece.first, piece.last) for line in lines for piece in line.pieces]
    blocks = _stack(blocks[: len(blocks) - len(shared_units)], barriers, drawn_in_turn=True)
    for block in reversed(blocks):
        _widen(block, blocks, columns, barriers)
    for upper, lower in pairwise(lines):
        _spread_over_repeats(upper, lower, blocks)
    blocks = _stack(blocks, barriers, drawn_in_turn=False) + shared_units
    for i, block in enumerate(blocks):
        block.row = max((above.row + 1 for above in blocks[:i] if above.overlaps(block)), default=0)
    levels = max((block.row + 1 for block in blocks), default=0)
    for i, block in enumerate(blocks):
        block.down = min((below.row for below in blocks[i + 1 :] if below.overlaps(block)), default=levels) - block.row
    _lower_corner(blocks, levels, lines, barriers)
    return blocks, levels


def _spread_over_repeats(upper: TableLine, lower: TableLine, blocks: list[Block]) -> None:
    """Where some titles come again once for each title over them, that has them all, however it is aligned."""
    groups = [block for block in blocks if block.first and any(block.runs[-1] is piece.run for piece in upper.pieces)]
    parts = [piece for piece in lower.pieces if piece.first]
    if len(groups) < 2 or len(parts) % len(groups) or (size := len(parts) // len(groups)) < 2:
        return
    texts = [piece.run.text for piece in parts]
    if len(set(texts)) < size or texts[size:] != texts[:-size]:
        return
    if len({tuple(run.text for run in group.runs) for group in groups}) < len(groups):
        return  # they repeat too, and tell nothing apart
    spans = [(parts[at].first, parts[at + size - 1].last) for at in range(0, len(parts), size)]
    if all(first <= group.first and group.last <= last for group, (first, last) in zip(groups, spans, strict=True)):
        for group, (first, last) in zip(groups, spans, strict=True):
            group.first, group.last = first, last


def spread_over_untitled(titles: list[Block], first_row: TableLine, columns: Columns, barriers: Barriers) -> None:
    """A title whose own ruling also passes over columns with no title is theirs too, as a year over $ and %."""
    untitled = set(range(1, len(columns.lefts))) - {col for one in titles for col in range(one.first, one.last + 1)}
    for title in titles if untitled else ():
        if title.first and (ruling := barriers.underline(title.runs[-1], first_row)):
            under = _columns_along(ruling, columns)
            if (
                title.first in under
                and title.last in under
                and set(under) - untitled <= set(range(title.first, title.last + 1))
            ):
                title.first, title.last = under[0], under[-1]
                untitled -= set(under)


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
            leading = TITLE_LEADING if drawn_in_turn else _LOOSEST_HEADER_LEADING
            close = lower.base - upper.base < leading * upper.size and not barriers.part(upper, lower)
            same = (above.first, above.last) == (block.first, block.last)
            alone = not any(other is not block and other.runs[0].base == lower.base for other in blocks)
            in_turn = lower.follows(upper) and (
                (same and upper.is_aligned_with(lower)) or (alone and block.last > block.first)
            )
            if close and (in_turn if drawn_in_turn else same):
                above.runs += block.runs
                above.first, above.last = min(above.first, block.first), max(above.last, block.last)
                continue
        stacked.append(block)
    return stacked


def _columns_along(ruling: Ruling, columns: Columns) -> list[int]:
    return [col for col in range(len(columns.lefts)) if ruling.start < columns.centre(col, col) < ruling.end]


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
        under = _columns_along(ruling, columns)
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
