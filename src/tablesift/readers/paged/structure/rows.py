"""The lines of a table's body grouped into rows, with the surest joins first."""

from msgspec import Struct

from tablesift.readers.paged.geometry.barriers import Barriers
from tablesift.readers.paged.structure.columns import Columns, TableLine
from tablesift.readers.paged.structure.row_joins import Judge, clash, shared_pieces


class Rows(Struct):
    rows: list[list[TableLine]]
    floating: list[TableLine]
    """Lines that stand between two rows because their cells span both."""
    leading_limit: float | None
    doubt: float
    """The share of rows that rest on a close call."""


def group_rows(tiers: list[TableLine], columns: Columns, barriers: Barriers, leading_limit: float | None) -> Rows:
    floating = [
        tier for above, tier, below in zip(tiers, tiers[1:], tiers[2:], strict=False) if _floats(above, tier, below)
    ]
    if floating:
        tiers = [tier for tier in tiers if not any(tier is other for other in floating)]
    judge = Judge(tiers, columns, barriers, leading_limit)
    scores = [judge.score(i) for i in range(len(tiers) - 1)]
    # Each line points at the first line of its row; the surest joins are made first.
    rows = {i: [tier] for i, tier in enumerate(tiers)}
    firsts = list(range(len(tiers)))
    for i in sorted((i for i, score in enumerate(scores) if score > 0), key=lambda i: -scores[i]):
        upper, lower = rows[firsts[i]], rows[i + 1]
        data = [tier for tier in upper if any(piece.figure for piece in tier.pieces)]
        if not any(clash(a, b) for a in data for b in lower):
            firsts[i + 1 : i + 1 + len(lower)] = [firsts[i]] * len(lower)
            upper += rows.pop(i + 1)
    return Rows(
        list(rows.values()), floating, judge.leading_limit, sum(abs(score) < 1 for score in scores) / max(1, len(rows))
    )


def _floats(above: TableLine, tier: TableLine, below: TableLine) -> bool:
    if len(tier.pieces) >= min(len(above.pieces), len(below.pieces)):
        return False
    if (
        below.line.base - above.line.base > 2.5 * tier.line.size
        or shared_pieces(above, tier)
        or shared_pieces(tier, below)
    ):
        return False
    return clash(above, below) or (
        tier.pieces[-1].last < above.pieces[0].first and len(shared_pieces(above, below)) > 2
    )
