"""Pieces of drawn lines joined into rulings."""

import numpy as np

from tablesift.readers.paged.geometry.page import Floats, Ruling

# In points, since pens do not grow with the type.
_SAME_LINE = 1.1
_PIECE_GAP = 2.6
_SHORTEST = 4.0


def join_pieces(starts: Floats, near_sides: Floats, ends: Floats, far_sides: Floats) -> list[Ruling]:
    """Flat boxes that continue each other, as rulings in order of position."""
    if len(starts) < 2:
        pieces = zip(((near_sides + far_sides) / 2).tolist(), starts.tolist(), ends.tolist(), strict=True)
    else:
        ats = (near_sides + far_sides) / 2
        order = ats.argsort()
        ats = ats[order]
        # Setting each line far beyond the last lets one running maximum serve them all.
        shift = np.zeros(len(ats))
        shift[1:] = (ats[1:] - ats[:-1] > _SAME_LINE).cumsum() * 1e5
        starts, ends = starts[order], ends[order]
        order = (starts + shift).argsort(kind="stable")
        starts, ends = starts[order], ends[order]
        apart = np.ones(len(ats), bool)
        apart[1:] = (starts + shift)[1:] - np.maximum.accumulate(ends + shift)[:-1] > _PIECE_GAP
        firsts = apart.nonzero()[0]
        pieces = zip(
            ats[order[firsts]].tolist(),
            starts[firsts].tolist(),
            np.maximum.reduceat(ends, firsts).tolist(),
            strict=True,
        )
    return sorted([Ruling(*piece) for piece in pieces if piece[2] - piece[1] >= _SHORTEST])
