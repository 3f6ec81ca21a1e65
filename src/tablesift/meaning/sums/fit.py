"""How well some lines add up to another, and how unlikely it is that they do so by chance."""

from math import gcd, log2
from typing import Final

from tablesift.meaning.sums.lines import Line

Parts = list[tuple[Line, int]]
"""Lines with their signs."""

_BITS_NEEDED = (11.0, 5.5, 1.0)
"""By the rank of the total's label: what the figures must say beyond the number of ways that were tried."""
_BITS_FOR_A_MISS = 3.0
_MOST_ROUNDING: Final = 5
_EXACT: Final = 0.5
"""In units of the last digit."""


class Fit:
    __slots__ = ("holds", "is_whole", "misses", "parts", "rounded", "total")

    def __init__(self, total: Line, parts: Parts) -> None:
        self.total = total
        self.parts = parts
        self.holds: list[int] = []
        """Positions along the lines."""
        self.rounded: list[int] = []
        self.misses: dict[int, float] = {}
        """By position: the total less its parts."""
        self.is_whole = True
        """It misses nowhere but among percentages."""


def slack(n_parts: int) -> float:
    """By how many units of the last digit rounding may part a total from its parts."""
    return min((n_parts + 1) // 2, _MOST_ROUNDING) + _EXACT if n_parts > 1 else _EXACT


def fit(total: Line, parts: Parts, optional: set[int], tried: int) -> Fit | None:
    """None unless the sum holds in enough digits to be no accident, when `tried` ways were as plausible."""
    found, failed = Fit(total, parts), 0
    holding: list[tuple[int, list[float], float]] = []
    for at, amount in enumerate(total.amounts):
        if total.texts[at] is None:
            continue
        terms = [sign * line.amounts[at] for line, sign in parts if line.amounts[at]]
        if not terms and not amount:
            continue
        miss = amount - sum(terms)
        off = abs(miss) / total.step(at) if miss else 0.0
        if off > _EXACT and off > slack(len(terms)):
            found.misses[at] = miss
            failed += at not in optional
            continue
        found.holds.append(at)
        if off > _EXACT:
            found.rounded.append(at)
        if terms and (len(terms) > 1 or len(parts) == 1 or len(total.amounts) > 1):
            holding.append((at, terms, off))
    if failed > len(found.holds) or (failed and len(parts) == 1):
        return None
    found.is_whole = not failed
    needed = _BITS_NEEDED[total.rank] + log2(tried) + _BITS_FOR_A_MISS * failed
    # Columns that repeat one another say the same thing once.
    evidence: dict[float, float] = {}
    for at, terms, off in reversed(holding):
        if total.amounts[at] not in evidence:
            evidence[total.amounts[at]] = (
                _bits(terms, total.step(at), off) if len(terms) > 1 or len(parts) == 1 else 1.0
            )
            if sum(evidence.values()) >= needed:
                return found
    return None


def _bits(terms: list[float], step: float, off: float) -> float:
    """How much it says that they add up, to within `off` steps."""
    sizes = sorted([round(abs(term) / step) for term in terms])
    spread = sizes[(len(sizes) - 1) // 2] / (2 * off + 1 if off > _EXACT else float(_roundness(sizes)))
    return log2(max(spread, 1.0)) + 1


def _roundness(sizes: list[int]) -> int:
    """Round figures add up by chance far more often. Cents that are all .00 count as round."""
    return gcd(*sizes, 10**12) or 1
