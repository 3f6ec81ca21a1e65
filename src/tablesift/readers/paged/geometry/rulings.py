"""Pieces of drawn lines joined into rulings."""

from operator import attrgetter
from typing import Final

from tablesift.readers.paged.geometry.page import Ruling

# In points, since pens do not grow with the type.
_SAME_LINE: Final = 1.1
_PIECE_GAP: Final = 2.6
_SHORTEST: Final = 4.0

by_place = attrgetter("at")
by_start = attrgetter("start")


def join_pieces(pieces: list[Ruling]) -> list[Ruling]:
    """Parallel pieces that continue each other, as rulings in order of position."""
    lines: list[list[Ruling]] = []
    last = float("-inf")
    for piece in sorted(pieces, key=by_place):
        if piece.at - last > _SAME_LINE:
            lines.append([])
        lines[-1].append(piece)
        last = piece.at
    rulings: list[Ruling] = []
    for line in lines:
        line.sort(key=by_start)
        first, end = line[0], line[0].end
        for piece in line:
            if piece.start - end > _PIECE_GAP:
                rulings.append(Ruling(first.at, first.start, end))
                first = piece
            end = max(end, piece.end)
        rulings.append(Ruling(first.at, first.start, end))
    return sorted([ruling for ruling in rulings if ruling.end - ruling.start >= _SHORTEST])
