"""One entity's statements against each other and against the key figures, and earnings a share against profit."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from tablesift.core.rules import StatementKind
from tablesift.panel.checks import last_digit, rounding
from tablesift.panel.model import CheckResult, Figure, Verdict
from tablesift.panel.statements.reading import Reading
from tablesift.standards.catalogue import BALANCE_SHEET, CAS, CASH_FLOWS, INCOME, KEY_FIGURES

BALANCES = "assets = liabilities + equity"
SAME_PROFIT = "cash flows start from the income statement's profit"
SAME_CASH = "closing cash is the balance sheet's"
SAME_KEY_FIGURE = "the key figures agree with the statements"
EARNINGS = "earnings a share = profit / shares"
OTHER_UNIT = "another table gives the same figure in another unit"

_PROFITS = ("net_profit", "net_profit_parent", "profit_before_tax", "continuing_profit", "operating_profit")
_KEY_FIGURES = ("revenue", "net_profit_parent", "operating_cash_flow", "total_assets", "equity_parent", "eps_basic")
_EARNINGS_SLACK = Decimal("0.25")
"""Preferred dividends and participating shares part earnings a share from profit over shares."""
_WRONG_UNIT = 30
_FEWEST_SHARES, _MOST_SHARES = 10**2, 10**13


def check_agreement(readings: Mapping[StatementKind, Reading], standard: str) -> Iterator[CheckResult]:
    balance, income, flows, key = (readings.get(kind) for kind in (BALANCE_SHEET, INCOME, CASH_FLOWS, KEY_FIGURES))
    if balance:
        yield from _check_balance(balance)
    if income:
        yield from _check_earnings(income, balance if standard == CAS else None)
    # Discontinued operations, restricted cash and overdrafts often part these, so a difference proves nothing.
    if flows and income and (opening := flows.figure_of("opening_profit")):
        yield from _same(flows, SAME_PROFIT, opening, [income.figure_of(name) for name in _PROFITS], must=False)
    if flows and balance and (closing := flows.figure_of("cash_end")):
        yield from _same(flows, SAME_CASH, closing, [balance.figure_of("cash")], must=False)
    if key:
        yield from _check_key_figures(key, readings)


def _check_key_figures(key: Reading, readings: Mapping[StatementKind, Reading]) -> Iterator[CheckResult]:
    for name in _KEY_FIGURES:
        owner = readings.get(key.analysis.catalogue[name].statement)
        if owner is None or not (stated := owner.figure_of(name)) or not key.figure_of(name):
            continue
        # Its title rows change half-way down, so any of the row's figures may be the one.
        summary = [key.figure_of(name), *(key.figure_of(name, place) for place in key.columns)]
        gross = owner.figure_of("total_operating_revenue") if name == "revenue" else None
        is_gross = gross and any(one and _agree(gross, one) for one in summary)
        yield from _same(owner, SAME_KEY_FIGURE, stated, summary, must=not is_gross)


def _agree(one: Figure, other: Figure) -> bool:
    """Exactly, or to within the coarser rounding where they are printed with different precision."""
    if one.value is None or other.value is None:
        return False
    steps = [last_digit(figure) * (figure.scale or 1) for figure in (one, other)]
    return abs(one.value - other.value) <= (max(steps) if steps[0] != steps[1] else 0)


def _same(
    reading: Reading, check: str, figure: Figure, others: Sequence[Figure | None], must: bool
) -> Iterator[CheckResult]:
    known = [other for other in others if other and other.value is not None]
    if figure.value is None or not known:
        return
    if same := next((other for other in known if _agree(figure, other)), None):
        yield reading.result(check, figure, Verdict.PASSED, same.value)
        return
    is_in_other_unit = any(other.number == figure.number for other in known)
    if is_in_other_unit:
        reading.doubts.append(OTHER_UNIT)
    if must or is_in_other_unit:
        where = f"page {known[0].page}" if known[0].page else "the other table"
        yield reading.failed(check, figure, [figure], known[0].value, f"{where} has {known[0].text}")


def _check_balance(reading: Reading) -> Iterator[CheckResult]:
    has_total = "total_liabilities_equity" in reading.analysis.held
    names = ["total_liabilities_equity"] if has_total else ["total_liabilities", "total_equity"]
    for place in reading.columns:
        found = [reading.figure_of(name, place) for name in ("total_assets", *names)]
        figures = [one for one in found if one and one.number is not None and not one.measure]
        if len(figures) < len(found):
            continue
        assets, *claims = figures
        total = sum((one.number or Decimal(0) for one in claims), Decimal(0))
        expected = assets.scale and total * assets.scale
        if abs((assets.number or 0) - total) * (assets.scale or 1) <= 2 * rounding(assets):
            for one in figures:
                one.is_proved = True
            yield reading.result(BALANCES, assets, Verdict.PASSED, expected)
        else:
            yield reading.failed(BALANCES, assets, [one for one in figures if not one.is_proved] or figures, expected)


def _check_earnings(income: Reading, balance: Reading | None) -> Iterator[CheckResult]:
    """Most Chinese shares have a face value of one yuan, so share capital stands in for them, though only roughly."""
    earnings = income.figure_of("eps_basic")
    profit = income.figure_of("net_profit_parent") or income.figure_of("net_profit")
    if not (earnings and earnings.value and profit and profit.value):
        return
    shares = income.figure_of("shares_basic")
    count = shares or (balance.figure_of("share_capital") if balance else None)
    implied = profit.value / earnings.value
    is_owners = profit.variable == "net_profit_parent" or not income.analysis.mentions_minority
    if implied < 0 and is_owners and not shares:
        yield income.failed(EARNINGS, earnings, [earnings], None, "it and the profit have opposite signs")
    elif not _FEWEST_SHARES < abs(implied) < _MOST_SHARES:
        yield income.failed(EARNINGS, earnings, [earnings], None, f"it would take {implied:,.0f} shares")
    elif count and count.value:
        expected = round(profit.value / count.value, 4)
        if abs(expected - earnings.value) <= abs(expected) * _EARNINGS_SLACK + last_digit(earnings) / 2:
            yield income.result(EARNINGS, earnings, Verdict.PASSED, expected)
        elif (shares and is_owners) or not 1 / _WRONG_UNIT < abs(implied / count.value) < _WRONG_UNIT:
            yield income.failed(
                EARNINGS, earnings, filter(None, (earnings, shares)), expected, f"{profit.text} / {count.text}"
            )
