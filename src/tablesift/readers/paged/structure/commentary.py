"""Paragraphs that run down one column beside several rows, and so are no part of any one of them."""

from itertools import pairwise

from tablesift.readers.paged.geometry.barriers import Barriers
from tablesift.readers.paged.structure.columns import Columns
from tablesift.readers.paged.structure.rows import Rows
from tablesift.readers.paged.structure.spans import Block
from tablesift.readers.paged.structure.table_line import Piece, TableLine, clash, shared_pieces

# In font sizes.
_NARROWEST = 10.0
_WIDEST_LEADING = 1.7

# Shares and ratios.
_FULL_LINE = 0.8

# Counts.
_FEWEST_LINES = 3


def take_commentary(
    lines: list[TableLine], columns: Columns, barriers: Barriers
) -> tuple[list[TableLine], list[Block]]:
    """The lines without such paragraphs, and each paragraph as a block."""
    taken = [pieces for pieces in _paragraphs(lines, columns, barriers) if _is_beside_rows(pieces, lines, barriers)]
    if not taken:
        return lines, []
    ids = {id(piece) for pieces in taken for piece in pieces}
    for line in lines:
        line.pieces = [piece for piece in line.pieces if id(piece) not in ids]
    blocks = [Block([piece.run for piece in pieces], pieces[0].first, pieces[0].last) for pieces in taken]
    return [line for line in lines if line.pieces], blocks


def place_commentary(paragraphs: list[Block], body: list[Block], grouped: Rows) -> None:
    """Adds each paragraph to the body, over the free slots of the rows that it stands beside."""
    for block in paragraphs:
        top, bottom = block.runs[0].top, block.runs[-1].bottom
        rows = [i for i, lines in enumerate(grouped.rows) if lines[-1].bottom > top and lines[0].top < bottom]
        others = [other for other in body if other.overlaps(block)]
        free = [i for i in rows if not any(other.row <= i < other.row + other.down for other in others)]
        if free:
            block.row, block.down = free[0], sum(row == free[0] + at for at, row in enumerate(free))
            body.append(block)
        elif others:
            min(others, key=lambda other: abs(other.middle - block.middle)).runs += block.runs


def _paragraphs(lines: list[TableLine], columns: Columns, barriers: Barriers) -> list[list[Piece]]:
    found: list[list[Piece]] = []
    open_in: dict[int, list[Piece]] = {}
    for piece in (piece for line in lines for piece in line.pieces if not piece.figure and piece.first == piece.last):
        run, pieces = piece.run, open_in.pop(piece.first, None)
        above = pieces[-1].run if pieces else run
        is_next = run.follows(above) and run.base - above.base < _WIDEST_LEADING * run.size
        if pieces and is_next and not barriers.part(above, run):
            pieces.append(piece)
        else:
            found.append(pieces := [piece])
        width = columns.rights[piece.first] - columns.lefts[piece.first]
        if run.right - run.left > max(_FULL_LINE * width, _NARROWEST * run.size):
            open_in[piece.first] = pieces
    return [pieces for pieces in found if len(pieces) >= _FEWEST_LINES]


def _is_beside_rows(paragraph: list[Piece], lines: list[TableLine], barriers: Barriers) -> bool:
    first, last, col = paragraph[0].run, paragraph[-1].run, paragraph[0].first
    level = (line for line in lines if first.top < line.base < last.bottom)
    others = ((line, [piece for piece in line.pieces if piece.first != col]) for line in level)
    beside = [TableLine(line, pieces) for line, pieces in others if pieces]
    # Long texts of one line each look the same, but each has a row on its own level.
    if len({round(line.base) for line in beside} & {round(piece.run.base) for piece in paragraph}) == len(paragraph):
        return False
    pairs = (pair for upper, lower in pairwise(beside) if clash(upper, lower) for pair in shared_pieces(upper, lower))
    if any(a.figure and b.run.follows(a.run) for a, b in pairs):
        return False  # the table is drawn column by column, so every text follows the one above it
    # Labels belong to their rows, unless rulings that stop short of them say otherwise.
    partings = sum(
        (col > 0 and clash(upper, lower)) or any(barriers.part(a.run, b.run) for a, b in shared_pieces(upper, lower))
        for upper, lower in pairwise(beside)
    )
    return partings > (col == 0)
