"""One sign for an item in every report, whether it prints expenses bare, in brackets or as negative gains."""

import re

from tablesift.language.words import statements as words
from tablesift.standards.analysis import Analysis
from tablesift.standards.catalogue import BALANCE_SHEET, CASH_FLOWS, INCOME
from tablesift.standards.wordings import plain

_ROOTS = (
    "net_profit",
    "net_profit_parent",
    "continuing_profit",
    "profit_before_tax",
    "operating_profit",
    "gross_profit",
    "net_change_in_cash",
    "operating_cash_flow",
    "investing_cash_flow",
    "financing_cash_flow",
    "total_equity",
    "equity_parent",
)
_EXPENSES = ("cost_of_revenue", "operating_expenses", "admin_expenses", "sga_expenses", "rd_expenses")
_has_loss = re.compile(words.LOSS).search
_has_gain = re.compile(words.GAIN).search
_is_expense = re.compile(words.EXPENSE).search
_is_payment = re.compile(words.PAYMENT).search
_loss_is_negative = re.compile(words.LOSS_IS_NEGATIVE).search
_is_outflow = re.compile(words.OUTFLOW).search
_BRACKETED = re.compile(r"\([^()]*\)")


def is_only_loss(wording: str) -> bool:
    """ "Net loss" and "Net loss (income)", but not "Net income (loss)"."""
    bare = _BRACKETED.sub("", wording)
    return bool(_has_loss(bare)) and not _has_gain(bare)


def _first_amount(analysis: Analysis, at: int) -> float:
    return next((float(cell.value) for cell in analysis.rows[at].cells.values() if cell.value), 0)


def _effects(analysis: Analysis) -> dict[int, int]:
    """For each row that the sums tie to a result: 1 if its printed figure adds to that result, -1 if it takes away."""
    effects: dict[int, int] = {}
    for name in _ROOTS:
        if (root := analysis.row_of(name)) is None or root in effects:
            continue
        reached = _spread(analysis, root, effects)
        if analysis.statement.kind == INCOME and _is_loss_printed_bare(analysis, root, reached):
            reached = {at: -effect for at, effect in reached.items()}
        effects = reached | effects
    # The minority's share is a part of profit, even where it is taken from profit on the way to the parent's.
    parent = analysis.row_of("net_profit_parent")
    for part, sign in analysis.parts[parent].parts if parent in analysis.parts and parent is not None else ():
        if part in analysis.held.get("minority_profit", ()):
            effects[part] = -sign * effects.get(parent or 0, 1)
    return effects


def _spread(analysis: Analysis, root: int, known: dict[int, int]) -> dict[int, int]:
    reached, waiting = {root: 1}, [root]
    while waiting:
        at = waiting.pop(0)
        for found in analysis.sums.sums:
            if found.total == at:
                new = {part: sign * reached[at] for part, sign in found.parts}
            elif at == found.parts[-1][0] > found.total and found.total not in reached:
                # Read as A = B + C, it is A - B = C.
                whole = reached[at] * found.parts[-1][1]
                new = {part: -sign * whole for part, sign in found.parts} | {found.total: whole}
            else:
                continue
            fresh = {row: effect for row, effect in new.items() if row not in reached and row not in known}
            reached |= fresh
            waiting += fresh
    return reached


def _is_loss_printed_bare(analysis: Analysis, root: int, reached: dict[int, int]) -> bool:
    """A row called a loss, which revenue lessens or expenses add to."""
    if not is_only_loss(plain(analysis.rows[root].label)):
        return False
    for name, usual in (("revenue", 1), *((expense, -1) for expense in _EXPENSES)):
        if (at := analysis.row_of(name)) in reached and at is not None and (amount := _first_amount(analysis, at)):
            return reached[at] * amount * usual < 0
    return all(float(cell.value or 0) >= 0 for cell in analysis.rows[root].cells.values())


def is_turned_against_its_words(analysis: Analysis, signs: dict[int, int]) -> bool:
    """Whether the sums make revenue, a profit or a net inflow negative, though its label speaks of no loss."""
    labels = (
        plain(analysis.rows[at].label)
        for name in ("revenue", "total_operating_revenue", *_ROOTS)
        if (at := analysis.row_of(name)) is not None and signs.get(at) == -1
    )
    return any(label and not (is_only_loss(label) or _is_outflow(label)) for label in labels)


def row_signs(analysis: Analysis) -> dict[int, int]:
    """What to multiply each row's printed figures by; 0 where their size is meant. Rows left out stay as printed."""
    effects = _effects(analysis)
    kind = analysis.statement.kind
    usual = [_first_amount(analysis, at) for name in (*_EXPENSES, "capex") for at in analysis.held.get(name, ())]
    unproved = 1 if sum(usual) < 0 else -1
    signs = {}
    for at, row in enumerate(analysis.rows):
        if not row.has_figures or at in analysis.per_share:
            continue
        label = plain(row.label)
        if at in analysis.names:
            convention = analysis.catalogue[analysis.names[at]].sign
        elif kind == INCOME and at in effects and _is_expense(label) and not _has_gain(_BRACKETED.sub("", label)):
            convention = "cost" if at < (analysis.row_of("net_profit") or 0) else "gain"
        elif kind == CASH_FLOWS and _is_payment(label):
            convention = "cost"
        else:
            continue
        if convention == "size":
            signs[at] = 0
        elif convention == "cost":
            signs[at] = -effects.get(at, 1 if _loss_is_negative(label) else unproved)
        elif kind != BALANCE_SHEET or analysis.names.get(at) == "retained_earnings":
            signs[at] = effects.get(at, 1)
    return signs
