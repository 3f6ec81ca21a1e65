"""Every subtotal of one statement, checked with nothing declared."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby, pairwise

from msgspec.structs import replace

from tablesift.language.kinds import is_total
from tablesift.meaning.sums import Failure
from tablesift.meaning.sums.lines import hint
from tablesift.panel.checks import last_digit, rounding
from tablesift.panel.model import CheckResult, Figure, Verdict
from tablesift.panel.statements.reading import Reading
from tablesift.standards.catalogue import BALANCE_SHEET, KEY_FIGURES, terms_of

SUBTOTALS = "subtotals add up"
USUAL_ROWS = "the usual totals are there"
SLIPPED = "its labels may have slipped by a row"
_SECTION_TOTALS = {
    "total_assets",
    "total_liabilities",
    "total_equity",
    "operating_cash_flow",
    "investing_cash_flow",
    "financing_cash_flow",
}
"""One of these right below another has no parts printed."""
_LAST_LINES = ("total_liabilities_equity", "total_equity", "net_profit", "net_profit_parent", "net_change_in_cash")
_FEWEST_STRAYS = 3
_MOST_ODD_ROUNDINGS = 2
_MANY_EXACT_SUMS = 6


def check_subtotals(reading: Reading, others_are_exact: bool) -> Iterator[CheckResult]:
    """`others_are_exact` says that no sum of the report's other statements needs rounding."""
    if reading.statement.kind == KEY_FIGURES:
        return
    sums = reading.analysis.sums
    for failure in sums.failures:
        yield from _wrong_sum(reading, failure)
    yield from _missing_rows(reading)
    if others_are_exact:
        yield from _odd_rounding(reading)
    counts = {place: sum(place + 1 in found.holds for found in sums.sums) for place in reading.columns}
    is_sound = not sums.failures
    for at in _unexplained(reading):
        proved = {place for place in reading.columns if _equals_its_items(reading, at, place)}
        counts = {place: count + (place in proved) for place, count in counts.items()}
        is_sound = is_sound and reading.own in proved
        yield from _unexplained_total(reading, at, proved)
    if is_sound:
        yield from _stray_rows(reading)
    page = next(iter(reading.statement.tables[0].pages), None)
    for place, column in reading.columns.items():
        if count := counts[place]:
            detail = f"{count} sums hold" if count > 1 else "1 sum holds"
            passed = CheckResult(rule=reading.rule, check=SUBTOTALS, verdict=Verdict.PASSED, detail=detail, page=page)
            yield replace(passed, period=column.period, measure=column.measure)


def _wrong_sum(reading: Reading, failure: Failure) -> Iterator[CheckResult]:
    column = next(iter(failure.suspects))[1]
    suspects = [one for at, _ in failure.suspects if (one := reading.figures.get((at, column - 1)))]
    found = failure.sums[0]
    if total := reading.figures.get((found.total, column - 1)):
        printed = Decimal(reading.statement.rows[found.total].cells[column - 1].value or 0)
        expected = printed - Decimal(f"{dict(found.misses)[column]:.4f}").normalize()
        expected *= -1 if total.number and total.number != printed else 1
        names = [reading.items[at] for at, _ in failure.suspects]
        detail = f"{names[0]} is wrong" if len(names) == 1 else f"one of these is wrong: {', '.join(names)}"
        yield reading.failed(SUBTOTALS, total, suspects, total.scale and expected * total.scale, detail)


def _odd_rounding(reading: Reading) -> Iterator[CheckResult]:
    """Where a report makes its sums hold exactly, one that is off in its last digit deserves a look."""
    sums = reading.analysis.sums.sums
    inexact = [(found.total, column - 1) for found in sums for column in found.rounded]
    exact = sum(len(found.holds) for found in sums) - len(inexact)
    if 0 < len(inexact) <= _MOST_ODD_ROUNDINGS and exact >= _MANY_EXACT_SUMS:
        detail = "it is off in its last digit, though the report's other sums are exact"
        yield reading.result(SUBTOTALS, reading.figures[inexact[0]], Verdict.ROUNDED, None, detail)


def _unexplained(reading: Reading) -> Iterator[int]:
    """Rows that are totals by their label, by having none or by their item, and that nothing adds up to."""
    analysis, rows = reading.analysis, reading.statement.rows
    filled = [at for at, row in enumerate(rows) if row.has_figures and at not in analysis.per_share]
    amounts = {at: [cell.value for cell in rows[at].cells.values()] for at in filled}
    # That the two sides of a balance sheet are equal says nothing of their parts.
    may_repeat = reading.statement.kind != BALANCE_SHEET
    sums = [found for found in analysis.sums.sums if may_repeat or len(found.parts) > 1]
    last_parts = {found.parts[-1][0]: found.total for found in sums}
    from_above = {max(last, total) for last, total in last_parts.items()} | {
        one.total for one in sums if one.parts[-1][0] < one.total
    }
    for above, at in pairwise(filled):
        is_bare = not rows[at].label and len(amounts[at]) == len(amounts[above])
        # A profit must follow from the rows above it; other totals may head their parts.
        is_profit = at in analysis.names and analysis.catalogue[analysis.names[at]].sign == "result"
        is_explained = at in from_above or (at in last_parts.values() and not is_profit)
        if is_explained or not (analysis.may_be_total(at) or is_bare or is_total(rows[at].label)):
            continue
        sources = [above, last_parts.get(above, above), *(one for one in filled if one < at and may_repeat)]
        is_repeat = any(amounts[at] == amounts.get(one) for one in sources)
        has_no_parts = {analysis.names.get(above), analysis.names.get(at)} <= _SECTION_TOTALS
        if not (is_repeat or has_no_parts or _is_memo(reading, at)):
            yield at


def _stray_rows(reading: Reading) -> Iterator[CheckResult]:
    """Above a statement's last line, every amount but a 其中 row is part of some sum."""
    analysis = reading.analysis
    last = max(filter(None, map(analysis.row_of, _LAST_LINES)), default=0)
    own = [
        (at, one) for (at, place), one in reading.figures.items() if place == reading.own and at < last and one.number
    ]
    for is_proved, pairs in groupby(own, lambda pair: pair[1].is_proved):
        run = [one for _, one in pairs]
        # A 其中 row may have another of its kind below it that does not say so.
        of_which = sum(hint(one.printed_item).of_which for one in run)
        if not is_proved and len(run) >= _FEWEST_STRAYS + 2 * of_which:
            yield reading.failed(SUBTOTALS, run[-1], run, None, f"it and the {len(run) - 1} above it add up to no row")


def _missing_rows(reading: Reading) -> Iterator[CheckResult]:
    """Says why a variable is empty, where the other rows show that the statement should have it."""
    analysis = reading.analysis
    for name, item in analysis.catalogue.items():
        if not item.expected_with:
            continue
        signs = (reading.figure_of(other) for other in item.expected_with)
        has_twin = name == "revenue" and "total_operating_revenue" in analysis.held
        if (
            name not in analysis.held
            and not has_twin
            and (sign := next((one for one in signs if one and one.number), None))
        ):
            detail = f"no row is known as {name}, though there is {sign.variable}"
            yield CheckResult(
                rule=reading.rule, check=USUAL_ROWS, verdict=Verdict.NOT_CHECKED, detail=detail, page=sign.page
            )


def _is_memo(reading: Reading, at: int) -> bool:
    """Below a statement's last line, totals may draw on any rows."""
    return any(at > (reading.analysis.row_of(name) or at) for name in ("total_liabilities_equity", "cash_end"))


def _equals_its_items(reading: Reading, at: int, place: int) -> bool:
    """Marks the figures as proved if it does."""
    name, total = reading.analysis.names.get(at), reading.figures.get((at, place))
    for formula in reading.analysis.catalogue[name].equals if name else ():
        terms = [(sign, reading.figure_of(term, place), optional) for sign, term, optional in terms_of(formula)]
        if total and all(figure or optional for _, figure, optional in terms):
            signed: list[tuple[int, Figure]] = [(-1, total), *((sign, one) for sign, one, _ in terms if one)]
            slack = last_digit(total) if rounding(total) else Decimal(0)
            miss: Decimal = sum((sign * (one.number or Decimal(0)) for sign, one in signed), Decimal(0))
            if abs(miss) <= slack:
                for _, figure in signed:
                    figure.is_proved = True
                return True
    return False


def _unexplained_total(reading: Reading, at: int, proved: set[int]) -> Iterator[CheckResult]:
    """The suspects are the total and the rows above it, as far as no other sum vouches for them."""
    analysis = reading.analysis
    start = max((total for total in analysis.parts if total < at and total in analysis.names), default=-1)
    # A sum that ends on a row named as a plain item, next to a total with no sum, means that labels have slipped.
    filled = [row for row, one in enumerate(reading.statement.rows) if one.cells]
    neighbours = filled[max(filled.index(at) - 1, 0) : filled.index(at) + 2]
    if not proved and any(map(analysis.is_misnamed_total, neighbours)) and SLIPPED not in reading.doubts:
        reading.doubts.append(SLIPPED)
    for place in reading.columns:
        total = reading.figures.get((at, place))
        if total and total.number and not total.measure and place not in proved:
            run = (reading.figures.get((row, place)) for row in range(start + 1, at + 1))
            suspects = [one for one in run if one and not one.is_proved]
            yield reading.failed(SUBTOTALS, total, suspects, None, "no rows add up to it: one may be lost or misread")
