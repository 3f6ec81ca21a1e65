"""The search for a sum whose parts have mixed signs, or have rows between them that take no part."""

from collections.abc import Collection, Sequence

import numpy as np

from tablesift.meaning.sums.fit import Fit, fit, slack
from tablesift.meaning.sums.lines import Line, Rank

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


def search_signs(total: Line, lines: Sequence[Line], optional: Collection[int], breadth: int, up: bool) -> Fit | None:
    """The likeliest signs under which the first of `lines`, nearest first, give `total`.

    `up` says that they stand above it. At most `breadth` readings are followed at a time.
    """
    positions = [at for at, text in enumerate(total.texts) if text is not None and at not in optional][:_MOST_POSITIONS]
    if not positions:
        return None
    lines = lines[:_MOST_LINES]
    steps = np.array([total.step(at) for at in positions])
    rest = np.array([[total.amounts[at] for at in positions]]) / steps
    is_figure = (rest[0] != 0).astype(np.intp)
    cost, subtracted = np.zeros(1, np.intp), np.zeros(1, np.intp)
    trail: list[tuple[list[Option], np.ndarray, np.ndarray]] = []
    nearest: Fit | None = None
    for depth, options in enumerate(_options(lines, up), 1):
        costs = (np.array([option[2] for option in options])[:, subtracted] + cost).ravel()
        kept = np.argsort(costs, kind="stable")[: min(breadth, np.count_nonzero(costs <= _MOST_COST))]
        if not len(kept):
            break
        chosen, earlier = np.divmod(kept, len(cost))
        signs = np.array([option[1] for option in options])[chosen]
        terms = np.array([[sign * line.amounts[at] for at in positions] for line, sign, _ in options]) / steps
        rest, cost = rest[earlier] - terms[chosen], costs[kept]
        subtracted = np.where(signs == 0, subtracted[earlier], signs < 0)
        trail.append((options, chosen, earlier))
        is_near = np.abs(rest) <= slack(depth)
        hits = np.flatnonzero((is_near @ is_figure) * signs)
        for hit in hits[np.argsort(-is_near[hits].sum(axis=1), kind="stable")][:_TRIED_AT_EACH_STEP].tolist():
            found = fit(total, _parts(trail, hit), optional, tried=(hit + 1) * depth)
            if found and found.is_whole:
                return found
            if found and (nearest is None or len(found.holds) > len(nearest.holds)):
                nearest = found
    return nearest


def _parts(trail: Sequence[tuple[list[Option], np.ndarray, np.ndarray]], reading: int) -> list[tuple[Line, int]]:
    parts = []
    for options, chosen, earlier in reversed(trail):
        line, sign, _ = options[chosen[reading]]
        if sign:
            parts.append((line, sign))
        reading = earlier[reading]
    return parts[::-1]


def _options(lines: Sequence[Line], up: bool) -> list[list[Option]]:
    """For each line, the ways in which it may enter a sum."""
    options = []
    run, since_of_which = 1, len(lines)
    for line in lines[::-1] if up else lines:
        hint = line.hint
        since_of_which = 0 if hint.of_which else since_of_which + 1
        run = hint.sign or (1 if hint.rank == Rank.TOTAL else run)
        extra = _OF_WHICH_COUNTS if hint.of_which and (up or line is not lines[0]) else 0
        plus = (_SIGN_TURNS, _SIGN_TURNS) if hint.sign < 0 else (extra, extra + (run < 0))
        minus = (
            (0, 0) if hint.sign < 0 else (extra + (_SIGN_TURNS if run > 0 else 1), extra + _SIGN_GOES_ON * (run > 0))
        )
        left_out = 0 if hint.of_which else _OF_WHICH_GOES_ON if since_of_which <= 2 else _LEFT_OUT
        ways: list[Option] = [(line, 1, plus), (line, -1, minus), (line, 0, (left_out, left_out))]
        for other in line.stand_ins:
            ways += [(other, 1, (_STAND_IN, _STAND_IN)), (other, -1, (_STAND_IN + _SIGN_TURNS,) * 2)]
        options.append(ways)
    return options[::-1] if up else options
