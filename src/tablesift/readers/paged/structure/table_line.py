"""A printed line of a table with its phrases placed in columns, and how two such lines meet."""

import re

from tablesift.language.text import is_wrapped_number
from tablesift.readers.paged.geometry.page import Run, Stretch

_stops_in_group = re.compile(r"\d,\d{3},\d{0,2}$").search


class Piece:
    """A phrase and the columns that it lies in."""

    def __init__(self, run: Run, first: int, last: int, figure: bool) -> None:
        self.run, self.first, self.last, self.figure = run, first, last, figure


class TableLine(Stretch):
    """One printed line of a table; a row may have several."""

    def __init__(self, line: Stretch, pieces: list[Piece]) -> None:
        self.left, self.right, self.base, self.size = line.left, line.right, line.base, line.size
        self.pieces = pieces


def clash(upper: TableLine, lower: TableLine) -> bool:
    """Whether two lines cannot be one row: they have figures in one column, or each has a label and figures."""
    taken = {piece.first for piece in upper.pieces if piece.figure}
    if not taken:
        return False
    given = {piece.first for piece in lower.pieces if piece.figure}
    if len(lower.pieces) <= len(upper.pieces) and any(
        b.run.follows(a.run) and is_wrapped_number([a.run.text, b.run.text])
        for a in upper.pieces
        if lower.pieces[0].run.follows(a.run) or lower.pieces[0].run.is_drawn_before(a.run)
        for b in lower.pieces
        if a.first == b.first
    ):
        return False
    if are_glosses(upper, lower) or ends_cut_numbers(upper, lower):
        return False
    return bool(taken & given) or (
        bool(given - {0}) and taken != {0} and upper.pieces[0].first == 0 == lower.pieces[0].first
    )


def ends_cut_numbers(upper: TableLine, lower: TableLine) -> bool:
    """Whether the lower line only has the last digits of numbers that stop within a group of thousands."""
    if not lower.pieces[0].figure:
        return False
    shared = shared_pieces(upper, lower)
    return len(shared) == len(lower.pieces) and all(
        _stops_in_group(a.run.text) and is_wrapped_number([a.run.text, b.run.text]) for a, b in shared
    )


def are_glosses(upper: TableLine, lower: TableLine) -> bool:
    """Whether the lower line only ends the cells above it, with a bracket each: 9.15 over (+0.73), and no label."""
    if lower.pieces[0].run.text[0] not in "([±" or len(lower.pieces) < 2:
        return False
    shared = shared_pieces(upper, lower)
    return len(shared) == len(lower.pieces) and all(
        b.run.text[0] in "([±" and a.run.text[0] != "(" and (upper.pieces[0].first > 0 or b.run.follows(a.run))
        for a, b in shared
    )


def shared_pieces(upper: TableLine, lower: TableLine) -> list[tuple[Piece, Piece]]:
    return [(a, b) for a in upper.pieces for b in lower.pieces if a.first <= b.last and b.first <= a.last]
