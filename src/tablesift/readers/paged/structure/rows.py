"""The lines of a table's body grouped into rows, with the surest joins first."""

from msgspec import Struct

from tablesift.readers.paged.geometry.barriers import Barriers
from tablesift.readers.paged.geometry.wrapping import opens_field
from tablesift.readers.paged.structure.columns import Columns
from tablesift.readers.paged.structure.row_joins import Judge
from tablesift.readers.paged.structure.table_line import TableLine, clash, shared_pieces

# In font sizes.
_FLOATING_PITCH = 2.5

# Weights of evidence.
_CLOSE_CALL = 1.0


class Rows(Struct):
    rows: list[list[TableLine]]
    floating: list[TableLine]
    """Lines that stand between two rows because their cells span both."""
    leading_limit: float | None
    doubt: float
    """The share of rows that rest on a close call."""
    reasons: list[tuple[float, bool, str]]


def group_rows(lines: list[TableLine], columns: Columns, barriers: Barriers, leading_limit: float | None) -> Rows:
    floating = [
        line
        for above, line, below in zip(lines, lines[1:], lines[2:], strict=False)
        if _floats(above, line, below, barriers)
    ]
    if floating:
        lines = [line for line in lines if not any(line is other for other in floating)]
    judge = Judge(lines, columns, barriers, leading_limit)
    verdicts = [judge.score(i) for i in range(len(lines) - 1)]
    scores = [verdict.answer for verdict in verdicts]
    # Each line points at the first line of its row; the surest joins are made first.
    rows = {i: [line] for i, line in enumerate(lines)}
    firsts = list(range(len(lines)))
    for i in sorted((i for i, score in enumerate(scores) if score > 0), key=lambda i: -scores[i]):
        upper, lower = rows[firsts[i]], rows[i + 1]
        data = [line for line in upper if any(piece.figure for piece in line.pieces)]
        if not any(clash(a, b) for a in data for b in lower):
            firsts[i + 1 : i + 1 + len(lower)] = [firsts[i]] * len(lower)
            upper += rows.pop(i + 1)
    doubt = sum(abs(score) < _CLOSE_CALL for score in scores) / max(1, len(rows))
    reasons = [(lines[i].base, i not in rows, verdict.reason) for i, verdict in enumerate(verdicts, 1)]
    return Rows(list(rows.values()), floating, judge.leading_limit, doubt, reasons)


def _floats(above: TableLine, line: TableLine, below: TableLine, barriers: Barriers) -> bool:
    if len(line.pieces) > 1 and len(line.pieces) >= min(len(above.pieces), len(below.pieces)):
        return False
    if (
        below.base - above.base > _FLOATING_PITCH * line.size
        or shared_pieces(above, line)
        or shared_pieces(line, below)
    ):
        return False
    shared = shared_pieces(above, below)
    are_entries = len(shared) > 2 or any(opens_field(a.run.text) and opens_field(b.run.text) for a, b in shared)
    # A ruling that parts the two, and stops short of the label.
    are_entries = are_entries or any(ruling.start > line.right for ruling in barriers.between(above, below)[:1])
    return clash(above, below) or (line.pieces[-1].last < above.pieces[0].first and are_entries)
