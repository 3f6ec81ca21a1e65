"""How well some lines add up to another, and how unlikely it is that they do so by chance."""

from collections.abc import Collection, Sequence
from math import gcd, log2
from typing import NamedTuple

from tablesift.meaning.sums.lines import Line

Parts = Sequence[tuple[Line, int]]
"""Lines with their signs."""

_BITS_NEEDED = (11.0, 5.5, 1.0)
"""By the rank of the total's label: what the figures must say beyond the number of ways that were tried."""
_BITS_FOR_A_MISS = 3.0
_MOST_ROUNDING = 5


class Fit(NamedTuple):
    total: Line
    parts: Parts
    holds: list[int]
    """Positions along the lines."""
    rounded: list[int]
    misses: dict[int, float]
    """By position: the total less its parts."""
    is_whole: bool
    """It misses nowhere but among percentages."""


def slack(n_parts: int) -> float:
    """By how many units of the last digit rounding may part a total from its parts."""
    return min((n_parts + 1) // 2, _MOST_ROUNDING) + 0.5 if n_parts > 1 else 0.5


def fit(total: Line, parts: Parts, optional: Collection[int], tried: float) -> Fit | None:
    """None unless the sum holds in enough digits to be no accident, when `tried` ways were as plausible."""
    holds, rounded, misses = [], [], {}
    evidence: dict[float, float] = {}
    for at, amount in enumerate(total.amounts):
        if total.texts[at] is None:
            continue
        terms = [sign * line.amounts[at] for line, sign in parts if line.amounts[at]]
        if not terms and not amount:
            continue
        step, miss = total.step(at), amount - sum(terms)
        off = abs(miss) / step
        if off > slack(len(terms)):
            misses[at] = miss
            continue
        holds.append(at)
        if off > 0.5:
            rounded.append(at)
        if terms and (len(terms) > 1 or len(parts) == 1 or len(total.amounts) > 1):
            sizes = sorted(round(abs(term) / step) for term in terms)
            spread = sizes[(len(sizes) - 1) // 2] / (2 * off + 1 if off > 0.5 else _roundness(sizes))
            # Columns that repeat one another say the same thing once.
            evidence[amount] = log2(max(spread, 1)) + 1 if len(terms) > 1 or len(parts) == 1 else 1
    failed = sum(at not in optional for at in misses)
    needed = _BITS_NEEDED[total.hint.rank] + log2(tried) + _BITS_FOR_A_MISS * failed
    if sum(evidence.values()) < needed or failed > len(holds) or (failed and len(parts) == 1):
        return None
    return Fit(total, parts, holds, rounded, misses, not failed)


def _roundness(sizes: Sequence[int]) -> float:
    """Round figures add up by chance far more often. Cents that are all .00 count as round."""
    return gcd(*sizes, 10**12) or 1
