"""Which rows and columns of a table add up to which, found from the figures with nothing declared.

Labels only say where to look first and how much proof to ask for. A sum is believed when it holds in more digits than
chance would give, so a table of small or round figures shows few sums, and no failures.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tablesift.core.model import Cell
from tablesift.meaning.numbers import POINT, Notation
from tablesift.meaning.sums.fit import Fit
from tablesift.meaning.sums.lines import ITEM, RESULT, TOTAL, Figures, Line, Place
from tablesift.meaning.sums.search import QUICK, THOROUGH, Search

__all__ = ["Failure", "Place", "Sum", "Sums", "find_sums"]

_FEWEST_ACROSS = 3


class Sum(NamedTuple):
    """Rows that add up to a row, in some columns; or, if `across`, columns that add up to a column, in some rows."""

    total: int
    parts: tuple[tuple[int, int], ...]
    """Each part in the table's order, with its sign."""
    holds: tuple[int, ...]
    rounded: tuple[int, ...]
    """Those of `holds` where it holds only to within rounding."""
    misses: tuple[tuple[int, float], ...]
    """Where it should hold and does not, each with the total less its parts."""
    across: bool

    def terms(self, at: int) -> Iterator[tuple[Place, int]]:
        """The places of the parts and of the total in one column (or row), with signs under which they come to 0."""
        for line, sign in (*self.parts, (self.total, -1)):
            yield (at, line) if self.across else (line, at), sign


class Failure(NamedTuple):
    suspects: dict[Place, float]
    """The fewest cells of which one must be wrong, each with the value that would mend it. A cell may be blank."""
    sums: tuple[Sum, ...]


class Sums(NamedTuple):
    sums: tuple[Sum, ...] = ()
    failures: tuple[Failure, ...] = ()
    """Sums that hold in other columns (or rows) and fail in one."""
    unexplained: tuple[int, ...] = ()
    """Rows labelled as totals that nothing adds up to."""

    @property
    def proved(self) -> set[Place]:
        """The places that take part in a sum that holds."""
        return {place for found in self.sums for at in found.holds for place, _ in found.terms(at)}


def find_sums(
    cells: Iterable[Cell],
    header_rows: int = 0,
    *,
    notation: Notation = POINT,
    thorough: bool = False,
    totals: Iterable[int] = (),
    across: bool = True,
) -> Sums:
    """The sums among cells in row order. A cell's `value` is used, or else its text is read by `notation`.

    The first column holds labels. `thorough` searches much further for mixed signs and for rows that take no part, as
    an income statement needs, at a few milliseconds a table. `totals` are rows known to be totals whatever their label.
    Without `across`, columns are not added to each other.
    """
    figures = Figures(cells, header_rows, notation)
    if not figures.columns:
        return Sums()
    effort = THOROUGH if thorough else QUICK
    rows = figures.down()
    if known := set(totals):
        for row in rows:
            if row.index in known:
                row.rank, row.of_which = TOTAL, False
    percents = {at for at, col in enumerate(figures.columns) if col in figures.percents}
    optional = percents if len(percents) < len(figures.columns) else set()
    sums = _sums(Search(optional, effort).run(rows), figures.columns, optional, across=False)
    unexplained = _unexplained(rows, sums)
    if across and len(figures.columns) - len(percents) >= _FEWEST_ACROSS:
        columns = figures.across()
        columns[-1].rank = max(columns[-1].rank, RESULT)
        fits = [found for found in Search(set(), QUICK).run(columns) if len(found.parts) > 1]
        sums += _sums(fits, figures.rows, set(), across=True)
    failures = _failures(sums, figures) if any(found.misses for found in sums) else ()
    return Sums(tuple(sums), failures, unexplained)


def _sums(fits: Sequence[Fit], names: Sequence[int], optional: set[int], across: bool) -> list[Sum]:
    adding: set[int] = set()
    if any(found.misses for found in fits):
        adding = {
            at for found in fits for at in found.holds if sum(bool(line.amounts[at]) for line, _ in found.parts) > 1
        }
    return [
        Sum(
            found.total.index,
            tuple(sorted((line.index, sign) for line, sign in found.parts)),
            tuple(names[at] for at in found.holds),
            tuple(names[at] for at in found.rounded),
            tuple(
                (names[at], miss)
                for at, miss in found.misses.items()
                if at not in optional and (at in adding or _should_add_up(found, at))
            ),
            across,
        )
        for found in fits
    ]


def _should_add_up(found: Fit, at: int) -> bool:
    """Prices, rates and averages do not: their total lies among its parts, or has other decimals than the amounts."""
    terms = [line.amounts[at] for line, _ in found.parts if line.amounts[at]]
    total = found.total
    if not terms or not total.amounts[at] or (len(terms) > 1 and min(terms) <= total.amounts[at] <= max(terms)):
        return False
    lines = [total, *(line for line, _ in found.parts)]
    steps = [min(line.step(column) for line in lines) for column in (at, *found.holds)]
    return steps[0] in steps[1:]


def _unexplained(rows: Sequence[Line], sums: Sequence[Sum]) -> tuple[int, ...]:
    """A total that opens the table, or stands among other totals only, may have its parts elsewhere."""
    explained = {found.total for found in sums}
    explained.update(found.parts[0][0] for found in sums if len(found.parts) == 1 and found.total < found.parts[0][0])
    return tuple(
        row.index
        for at, row in enumerate(rows)
        if row.rank == TOTAL and row.index not in explained and at > 1
        if rows[at - 1].rank < TOTAL or rows[at - 2].rank == ITEM
    )


def _failures(sums: Sequence[Sum], figures: Figures) -> tuple[Failure, ...]:
    """A cell that also stands in a sum that holds is cleared; one that mends several failures outranks the others."""
    cleared = Sums(tuple(sums)).proved
    amounts = dict(zip(figures.rows, figures.amounts, strict=True))
    position = {col: at for at, col in enumerate(figures.columns)}
    failing = [(found, at, miss) for found in sums for at, miss in found.misses]
    mends: dict[tuple[Place, float], list[int]] = {}
    candidates: list[list[tuple[Place, float]]] = []
    for number, (found, at, miss) in enumerate(failing):
        terms = [term for term in found.terms(at) if term[0] not in cleared] or list(found.terms(at))
        printed = {place: amounts[place[0]][position[place[1]]] for place, _ in terms}
        mended = [(place, round(printed[place] + sign * miss, 4)) for place, sign in terms]
        # A lost minus sign explains a failure better than any other change.
        candidates.append([mend for mend in mended if mend[1] == -printed[mend[0]]] or mended)
        for mend in mended:
            mends.setdefault(mend, []).append(number)
    failures: dict[tuple[int, ...], Failure] = {}
    for own in candidates:
        most = max((mends[mend] for mend in own), key=len)
        suspects = dict(mend for mend in own if mends[mend] == most)
        failures.setdefault(tuple(most), Failure(suspects, tuple(failing[number][0] for number in most)))
    return tuple(failures.values())
