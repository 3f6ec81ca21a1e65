"""The few conditions that best take the wanted table of each document, and nothing where none is wanted.

Conditions are added or dropped one at a time, for as long as that gains more than it lengthens the rule.
"""

from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablesift.core.rules import Rule
from tablesift.language.text import squeeze
from tablesift.learning.shelf import Card

Key = Literal["title", "signs", "not_caption", "not_section", "not_contains", "min_numeric"]
Counts = NDArray[np.int8]

_MOST: dict[Key, int] = {"title": 10, "signs": 12, "not_caption": 4, "not_section": 4, "not_contains": 4}
_COSTS: dict[Key, float] = {"title": 1.0, "signs": 0.8, "not_section": 1.0, "not_caption": 1.2, "not_contains": 1.8}
_COST_OF_A_CONDITION = 0.05
_DOCUMENTS_A_CONDITION = 600
"""In a large collection, a condition must set right one document in so many."""
_SIGNS_AT_THE_START = 6
_WRONG = -2.5
"""What a wrong table is worth, where the right one is worth 1 and none 0."""
_A_SIGN_NEARER = 0.15
_A_SIGN_SAFER = 0.015
_ONLY_BY_ORDER = 0.05
_A_TABLE_UNDER_THE_TITLE = 0.006
"""So that a rule says “directors' pay” where “directors” with more signs would do as well."""
_A_STAND_IN = 0.035
"""The cost of another table that would be taken if the wanted one were not there, as in a later document."""
_SAFE_LEAD = 2
_SOME_FIGURES = 0.01
_ABSENT = -20
"""As a count of signs: that of a table which fails another condition."""


class Condition(NamedTuple):
    key: Key
    text: str


class Fit(NamedTuple):
    conditions: tuple[Condition, ...]
    min_signs: int
    worth: float

    def rule(self, name: str) -> Rule:
        def texts(key: Key) -> tuple[str, ...]:
            return tuple(condition.text for condition in self.conditions if condition.key == key)

        return Rule(
            name=name,
            title=texts("title"),
            not_caption=texts("not_caption"),
            not_section=texts("not_section"),
            not_contains=texts("not_contains"),
            signs=texts("signs"),
            min_signs=self.min_signs or None,
            min_numeric=_SOME_FIGURES if texts("min_numeric") else None,
            take="first",
        )


class Fitter:
    """`wanted` gives the table of each document that has one. The `weights` are of a sample of `size` documents."""

    def __init__(
        self, cards: Iterable[Card], wanted: Mapping[int, Card], weights: Mapping[int, float], size: int
    ) -> None:
        self._cards = sorted(cards, key=lambda card: (card.document, card.number))
        documents, self._starts = np.unique([card.document for card in self._cards], return_index=True)
        self._is_wanted = np.array([wanted.get(card.document) is card for card in self._cards])
        self._is_earlier = np.array([card.number < wanted.get(card.document, card).number for card in self._cards])
        self._wants = np.isin(documents, list(wanted))
        self._weights = np.array([weights[document] for document in documents.tolist()], dtype=np.float32)
        self._cost = max(_COST_OF_A_CONDITION, size / _DOCUMENTS_A_CONDITION)
        self._cost_of_breadth = _A_TABLE_UNDER_THE_TITLE * max(size / len(weights), 1)
        self._texts: dict[Key, tuple[list[str], NDArray[np.intp]]] = {}
        self._holds: dict[Condition, Counts] = {}

    def fit(self, start: Sequence[Condition], offered: Mapping[Condition, float], by_title: bool) -> Fit:
        """Each condition is offered with its merit, from 0 to 1, which decides between those that do equally well."""
        starts = (start, self._generous_start(offered, by_title))
        return max((self._climb(one, offered, by_title) for one in starts), key=lambda fit: fit.worth)

    def _generous_start(self, offered: Mapping[Condition, float], by_title: bool) -> list[Condition]:
        """Titles for all the wanted tables, and signs. No single step leads there: a wide title alone harms."""
        start = nlargest(_SIGNS_AT_THE_START, (one for one in offered if one.key == "signs"), key=offered.__getitem__)
        titles, left = [one for one in offered if one.key == "title" and by_title], self._is_wanted
        for _ in range(_MOST["title"] if titles else 0):
            gains = [np.count_nonzero(self._holding(one)[left]) * offered[one] for one in titles]
            if not max(gains):
                break
            start.append(titles[int(np.argmax(gains))])
            left = left & (self._holding(start[-1]) == 0)
        return start

    def _climb(self, start: Sequence[Condition], offered: Mapping[Condition, float], by_title: bool) -> Fit:
        best = self._best_step(start, [None], offered, by_title)
        while True:
            keys = [condition.key for condition in best.conditions]
            steps = [
                one
                for one in dict.fromkeys([*best.conditions, *offered])
                if one in best.conditions
                or (keys.count(one.key) < _MOST.get(one.key, 1) and by_title >= (one.key == "title"))
            ]
            step = self._best_step(best.conditions, steps or [None], offered, by_title)
            if step.worth <= best.worth + 1e-4:
                return best
            best = step

    def _holding(self, condition: Condition) -> Counts:
        """For each card, whether it shows the text where the key looks."""
        if condition not in self._holds:
            if condition.key not in self._texts:
                places: dict[str, int] = {}
                rows = [places.setdefault(_text(card, condition.key), len(places)) for card in self._cards]
                self._texts[condition.key] = list(places), np.array(rows)
            texts, which = self._texts[condition.key]
            sought = squeeze(condition.text) if condition.key in ("signs", "not_contains") else condition.text
            self._holds[condition] = np.array([sought in text for text in texts], dtype=np.int8)[which]
        return self._holds[condition]

    def _best_step(
        self,
        chosen: Sequence[Condition],
        steps: Sequence[Condition | None],
        merits: Mapping[Condition, float],
        by_title: bool,
    ) -> Fit:
        """A step adds its condition, or drops it if it is chosen."""
        tallies = np.zeros((3, len(steps), len(self._cards)), dtype=np.int8)
        for one in chosen:
            tallies[_tally_of(one)] += self._holding(one)
        costs = np.full(len(steps), sum(self._cost_of(one, merits) for one in chosen), dtype=float)
        for at, step in enumerate(steps):
            if step:
                sign = -1 if step in chosen else 1
                tallies[_tally_of(step), at] += sign * self._holding(step)
                costs[at] += sign * self._cost_of(step, merits)
        titles, signs, vetoes = tallies
        counts = np.where(((titles > 0) | (not by_title)) & (vetoes == 0), signs, np.int8(_ABSENT))
        costs += self._cost_of_breadth * np.count_nonzero(titles, axis=1)
        least = range(int(not by_title), sum(one.key == "signs" for one in chosen) + 2)
        worths = self._worths(counts, least) - costs
        which, at = divmod(int(np.argmax(worths)), len(steps))
        step = steps[at]
        conditions = [one for one in chosen if one != step] + ([step] if step and step not in chosen else [])
        return Fit(tuple(conditions), least[which], float(worths[which, at]))

    def _worths(self, counts: Counts, least: range) -> NDArray[np.float32]:
        """For each `min_signs` and each row of counts. Leads count too, so that half a step is seen to help."""

        def most(among: NDArray[np.bool_]) -> Counts:
            return np.maximum.reduceat(np.where(among, counts, np.int8(_ABSENT)), self._starts, axis=1)

        own, other, earlier = most(self._is_wanted), most(~self._is_wanted), most(self._is_earlier)
        leads = (own > earlier) & (own >= other)
        lead = np.clip(own - other, -_SAFE_LEAD - 1, _SAFE_LEAD).astype(np.float32)
        if_right = 1 + _A_SIGN_SAFER * (lead - _SAFE_LEAD) - np.float32(_ONLY_BY_ORDER) * (lead == 0)
        worths = []
        for needed in least:
            room, excess = (
                np.clip(count - needed, -_SAFE_LEAD, _SAFE_LEAD).astype(np.float32) for count in (own, other)
            )
            if_wrong = _WRONG + _A_SIGN_NEARER * np.where(self._wants, lead, -excess)
            if_none = np.where(self._wants, _A_SIGN_NEARER * room, -_A_SIGN_SAFER * (excess + _SAFE_LEAD))
            if_taken = if_right - np.float32(_A_STAND_IN) * (excess >= 0)
            if_taken -= np.float32(_A_SIGN_SAFER if needed else 0) * (room == 0)
            worth = np.where(leads & (room >= 0), if_taken, np.where(excess >= 0, if_wrong, if_none))
            worths.append(worth @ self._weights)
        return np.array(worths)

    def _cost_of(self, condition: Condition, merits: Mapping[Condition, float]) -> float:
        return self._cost * _COSTS.get(condition.key, 1.0) * (3 - 2 * merits.get(condition, 0.0))


def _tally_of(condition: Condition) -> int:
    return {"title": 0, "signs": 1}.get(condition.key, 2)


def _text(card: Card, key: Key) -> str:
    """Where a condition looks."""
    if key == "signs":
        return card.shown_text
    if key == "not_contains":
        return card.squeezed_cells
    if key == "min_numeric":
        return "" if card.has_figures else NO_FIGURES.text
    lines = {"title": card.titles | card.headings, "not_caption": card.titles, "not_section": card.headings}[key]
    return "\0".join(lines.values())


NO_FIGURES = Condition("min_numeric", "no figures")
