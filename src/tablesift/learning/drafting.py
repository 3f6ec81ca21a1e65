"""From the table that each document should give to a rule that takes just those, tried on every document."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from heapq import nlargest
from itertools import groupby
from math import inf
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from tablesift.core.rules import Rule
from tablesift.learning.fitting import NO_FIGURES, Condition, Fit, Fitter, Key
from tablesift.learning.judge import Judge
from tablesift.learning.phrases import cell_phrases, phrases_in
from tablesift.learning.shelf import Card, Shelf, spread
from tablesift.learning.wording import title_terms
from tablesift.rules.match import Candidate, least_signs

_PASSES = 2
_ROUNDS = 3
_TABLES_QUOTED = 40
_OFFERED: dict[Key, int] = {"title": 60, "signs": 100, "not_caption": 25, "not_section": 25, "not_contains": 25}
_HARD_DOCUMENTS_FITTED = 80
_WEIGHT_OF_AN_EXAMPLE = 20
_FAULTS_BORNE = 0.02
"""For each document: so few new faults on all the tables are not worth drafting again."""
_FAULTS_LEFT_WITHOUT_A_TITLE = 0.7
_COST_OF_A_WRONG_TABLE = 3
_TITLES_HEAD_START = 0.02
"""A rule without a title is harder to read and slower, so it must do better in this share of the documents."""
_LEAST_MERIT = 0.04
_CHARACTERS_THAT_HALVE_MERIT = 100
_TYPICAL_SIGNS = 3
_TYPICAL_SHARE = 0.7


class Trial(NamedTuple):
    rule: Rule
    matches: dict[int, list[Card]]
    """For each document that has any, those with the most signs. The rule takes the first."""


class Drafter:
    """`wanted` gives the table of each document that has one. The user has spoken of the `given` documents."""

    def __init__(self, shelf: Shelf, wanted: Mapping[int, Card], given: Collection[int], judge: Judge) -> None:
        self._shelf, self._wanted, self._given, self._judge = shelf, wanted, given, judge
        self._top_merits: dict[Key, float] = {}
        self._cell_phrases: dict[Card, list[str]] = {}

    def draft(self) -> Trial:
        titled = self._draft(by_title=True, most_faults=inf)
        faults = self._faults(titled) if titled else inf
        to_beat = min(faults - _TITLES_HEAD_START * len(self._shelf.outcomes), faults * _FAULTS_LEFT_WITHOUT_A_TITLE)
        untitled = self._draft(by_title=False, most_faults=to_beat) if to_beat > 0 else None
        return untitled or titled or Trial(Rule(name=""), {})

    def _draft(self, by_title: bool, most_faults: float) -> Trial | None:
        """Drafts are tried on the tables read so far; the best on all, which takes a pass through the index."""
        trials = []
        for _ in range(_PASSES):
            draft = self._best_on_known_tables(by_title)
            if draft is None or self._faults(draft) >= most_faults:
                break
            rule = draft.rule
            texts, least = (rule.title, 1) if rule.title else (rule.signs, least_signs(rule))
            self._shelf.read(np.flatnonzero(self._shelf.showing(texts, in_cells=not rule.title) >= least).tolist())
            trials.append(self._try_out(rule))
            if self._faults(trials[-1]) - self._faults(draft) <= _FAULTS_BORNE * len(self._shelf.outcomes):
                break
        return min((trial for trial in trials if self._faults(trial) < most_faults), key=self._faults, default=None)

    def _best_on_known_tables(self, by_title: bool) -> Trial | None:
        size = len(self._shelf.outcomes)
        offered = self._quotations(spread(list(self._wanted.values()), _TABLES_QUOTED), [])
        trials: list[Trial] = []
        conditions: Sequence[Condition] = ()
        hard: set[int] = set()
        for _ in range(_ROUNDS):
            weights = _standing_for([at for at in self._shelf.sample if at not in hard], size - len(hard))
            weights |= _standing_for(spread(sorted(hard), _HARD_DOCUMENTS_FITTED), len(hard))
            weights |= dict.fromkeys(self._given, _WEIGHT_OF_AN_EXAMPLE * max([1.0, *weights.values()]))
            cards = [card for card in self._shelf.cards.values() if card.document in weights]
            fit = Fitter(cards, self._wanted, weights, size).fit(conditions, offered, by_title)
            if fit.conditions == conditions or ("title" if by_title else "signs") not in dict(fit.conditions):
                break
            trials.append(trial := self._try_out(self._with_typical_signs(fit, offered).rule("")))
            troubled = sorted({*self._failed(trial), *(at for at, own in trial.matches.items() if len(own) > 1)})
            if hard.issuperset(troubled):
                break
            hard.update(troubled)
            troubled = spread(troubled, _TABLES_QUOTED)
            strays = [card for at in troubled for card in trial.matches.get(at, ()) if card is not self._wanted.get(at)]
            missed = [self._wanted[at] for at in troubled if at in self._wanted]
            offered, conditions = self._quotations(missed, strays) | offered, fit.conditions
        return min(reversed(trials), key=self._faults, default=None)

    def _try_out(self, rule: Rule) -> Trial:
        """As `select` would on whole documents, but unpacking only the tables that may win."""
        shelf, least = self._shelf, least_signs(rule)
        on_cards = replace(rule, not_contains=(), min_numeric=None)
        ranked: dict[int, list[tuple[int, int, Card]]] = defaultdict(list)
        for card in shelf.cards.values():
            if (count := len(card.signs_of(rule))) >= least:
                ranked[card.document].append((-count, card.number, card))
        matches = {}
        for document, own in ranked.items():
            for _, level in groupby(sorted(own), key=itemgetter(0)):
                cards = [card for *_, card in level if card.meets(on_cards)]
                if rule != on_cards:
                    cards = [card for card in cards if Candidate(shelf.whole(card)).meets(rule)]
                if cards:
                    matches[document] = cards
                    break
        return Trial(rule, matches)

    def _failed(self, trial: Trial) -> list[int]:
        taken = {document: own[0] for document, own in trial.matches.items()}
        return sorted(at for at in taken.keys() | self._wanted.keys() if taken.get(at) is not self._wanted.get(at))

    def _faults(self, trial: Trial) -> int:
        return sum(
            len(self._shelf.outcomes) * _COST_OF_A_WRONG_TABLE
            if at in self._given
            else _COST_OF_A_WRONG_TABLE
            if at in trial.matches
            else 1
            for at in self._failed(trial)
        )

    def _quotations(self, right: Sequence[Card], wrong: Sequence[Card]) -> dict[Condition, float]:
        """The conditions that would take the right tables or refuse the wrong ones, each with its merit."""
        sources: dict[Key, list[list[str]]] = {
            "title": [phrases_in(card.near_names) for card in right],
            "signs": [phrases_in(name.line for name in card.names) + self._in_cells(card) for card in right],
            "not_caption": [phrases_in(name.line for name in card.names[:1]) for card in wrong],
            "not_section": [phrases_in(line for line, _ in card.names if line in card.headings) for card in wrong],
            "not_contains": [self._in_cells(card) for card in wrong],
        }
        sample = spread(list(self._wanted.values()), _TABLES_QUOTED)
        offered = {NO_FIGURES: 1.0} if not all(card.has_figures for card in wrong) else {}
        for key, lists in sources.items():
            counts = Counter(phrase for phrases in lists for phrase in dict.fromkeys(phrases))
            merits = {phrase: self._merit(key, phrase, count / len(lists), sample) for phrase, count in counts.items()}
            top = self._top_merits.setdefault(key, max(merits.values())) if merits else 0.0
            for phrase in nlargest(_OFFERED[key], merits, key=merits.__getitem__):
                if merits[phrase] > _LEAST_MERIT * top:
                    offered[Condition(key, phrase)] = min(merits[phrase] / top, 1.0) if top else 1.0
        return offered

    def _merit(self, key: Key, phrase: str, share: float, wanted: Sequence[Card]) -> float:
        """High for what is typical of the wanted tables and of few others; for a veto, of the wrong ones."""
        terms, typical = title_terms(phrase), _share_showing(phrase, wanted)
        if key == "title":
            merit = sum(map(self._judge.weight_in_titles, terms)) ** 0.5 * (0.5 + typical)
        elif key == "signs":
            merit = (typical + share / 4) * max(map(self._judge.rarity, terms)) * (1 - 0.3 / len(terms))
        else:
            merit = (1 - typical) ** 2 * share
        return float(merit / (1 + len(phrase) / _CHARACTERS_THAT_HALVE_MERIT))

    def _in_cells(self, card: Card) -> list[str]:
        if card not in self._cell_phrases:
            self._cell_phrases[card] = cell_phrases(self._shelf.whole(card))
        return self._cell_phrases[card]

    def _with_typical_signs(self, fit: Fit, offered: Mapping[Condition, float]) -> Fit:
        """Where the title alone was enough, a few signs are there for documents in which it will not be."""
        if any(key == "signs" for key, _ in fit.conditions):
            return fit
        sample, signs = spread(list(self._wanted.values()), _TABLES_QUOTED), list[Condition]()
        for one in sorted(offered, key=offered.__getitem__, reverse=True):
            is_new = not any(text in one.text or one.text in text for _, text in (*fit.conditions, *signs))
            if one.key == "signs" and is_new and _share_showing(one.text, sample) >= _TYPICAL_SHARE:
                signs.append(one)
        return fit._replace(conditions=(*fit.conditions, *signs[:_TYPICAL_SIGNS]))


def _share_showing(phrase: str, cards: Sequence[Card]) -> float:
    squeezed = phrase.replace(" ", "")
    return sum([squeezed in card.shown_text for card in cards]) / len(cards)


def _standing_for(some: Sequence[int], count: int) -> dict[int, float]:
    """A sample of so many documents, each with its weight."""
    return {document: count / len(some) for document in some}
