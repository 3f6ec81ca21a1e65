"""The search for a sum whose parts have mixed signs, or have rows between them that take no part."""

import numpy as np

from tablesift.meaning.sums.fit import Fit, Parts, fit, slack
from tablesift.meaning.sums.lines import TOTAL, Line

_MOST_POSITIONS = 6
_MOST_LINES = 40
# What each departure from the labels costs. The cheapest readings are kept and tried first.
_SIGN_GOES_ON = 1
_SIGN_TURNS = 3
_OF_WHICH_COUNTS = 2
_OF_WHICH_GOES_ON = 2
_LEFT_OUT = 5
_STAND_IN = 2
_MOST_COST = 17
_TRIED_AT_EACH_STEP = 4

Option = tuple[Line, int, tuple[int, int]]
"""A line, its sign (0 to leave it out), and the cost after a part that was added and after one that was subtracted."""


def search_signs(total: Line, lines: list[Line], optional: set[int], breadth: int, up: bool) -> Fit | None:
    """The likeliest signs under which the first of `lines`, nearest first, give `total`.

    `up` says that they stand above it. At most `breadth` readings are followed at a time.
    """
    positions = [at for at, text in enumerate(total.texts) if text is not None and at not in optional][:_MOST_POSITIONS]
    if not positions:
        return None
    lines = lines[:_MOST_LINES]
    steps = np.array([total.step(at) for at in positions])
    rest = np.array([[total.amounts[at] for at in positions]]) / steps
    is_figure = rest[0] != 0
    by_line = _options(lines, up)
    options = [option for own in by_line for option in own]
    prices = np.array([option[2] for option in options], np.int8)
    signs = np.array([option[1] for option in options], np.int8)
    terms = np.array([[sign * line.amounts[at] for at in positions] for line, sign, _ in options]) / steps
    cost, subtracted = np.zeros(1, np.int8), np.zeros(1, np.int8)
    trail: list[tuple[np.ndarray, np.ndarray]] = []
    nearest: Fit | None = None
    first = 0
    for depth, own in enumerate(by_line, 1):
        costs = (prices[first : first + len(own)].take(subtracted, axis=1) + cost).ravel()
        kept = costs.argsort(kind="stable")[: min(breadth, np.count_nonzero(costs <= _MOST_COST))]
        if not len(kept):
            break
        chosen, earlier = np.divmod(kept, len(cost))
        chosen += first
        first += len(own)
        rest, cost, sign = rest.take(earlier, axis=0) - terms.take(chosen, axis=0), costs[kept], signs[chosen]
        subtracted = np.where(sign, sign < 0, subtracted[earlier])
        trail.append((chosen, earlier))
        is_near = np.abs(rest) <= slack(depth)
        if not np.count_nonzero(is_near):
            continue
        hits = np.flatnonzero((is_near @ is_figure) * sign)
        for hit in hits[np.argsort(-is_near[hits].sum(axis=1), kind="stable")][:_TRIED_AT_EACH_STEP].tolist():
            found = fit(total, _parts(options, trail, hit), optional, tried=(hit + 1) * depth)
            if found and found.is_whole:
                return found
            if found and (nearest is None or len(found.holds) > len(nearest.holds)):
                nearest = found
    return nearest


def _parts(options: list[Option], trail: list[tuple[np.ndarray, np.ndarray]], reading: int) -> Parts:
    parts = []
    for chosen, earlier in reversed(trail):
        line, sign, _ = options[chosen.item(reading)]
        if sign:
            parts.append((line, sign))
        reading = earlier.item(reading)
    return parts[::-1]


def _options(lines: list[Line], up: bool) -> list[list[Option]]:
    """For each line, the ways in which it may enter a sum."""
    options = []
    run, since_of_which = 1, len(lines)
    for line in lines[::-1] if up else lines:
        since_of_which = 0 if line.of_which else since_of_which + 1
        run = line.sign or (1 if line.rank == TOTAL else run)
        extra = _OF_WHICH_COUNTS if line.of_which and (up or line is not lines[0]) else 0
        plus = (_SIGN_TURNS, _SIGN_TURNS) if line.sign < 0 else (extra, extra + (run < 0))
        minus = (
            (0, 0) if line.sign < 0 else (extra + (_SIGN_TURNS if run > 0 else 1), extra + _SIGN_GOES_ON * (run > 0))
        )
        left_out = 0 if line.of_which else _OF_WHICH_GOES_ON if since_of_which <= 2 else _LEFT_OUT
        ways: list[Option] = [(line, 1, plus), (line, -1, minus), (line, 0, (left_out, left_out))]
        for other in line.stand_ins:
            ways += [(other, 1, (_STAND_IN, _STAND_IN)), (other, -1, (_STAND_IN + _SIGN_TURNS,) * 2)]
        options.append(ways)
    return options[::-1] if up else options
