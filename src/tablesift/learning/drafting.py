"""From the table that each document should give to a rule that takes just those, tried on every document."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from tablesift.core.rules import Rule
from tablesift.learning.fitting import NO_FIGURES, Condition, Fit, Fitter, Key
from tablesift.learning.judge import Judge
from tablesift.learning.phrases import cell_phrases, phrases_in
from tablesift.learning.shelf import Card, Shelf
from tablesift.learning.wording import title_terms
from tablesift.rules.match import Candidate, least_signs

T = TypeVar("T")

_ROUNDS = 4
_TABLES_QUOTED = 40
_OFFERED: dict[Key, int] = {"title": 60, "signs": 100, "not_caption": 25, "not_section": 25, "not_contains": 25}
_DOCUMENTS_FITTED = 120
"""At first. Those that a draft gets wrong are added, as many at most in each round."""
_NAMING_CLOSENESS = 0.7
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
        titled = self._draft(by_title=True)
        head_start = _TITLES_HEAD_START * len(self._shelf.outcomes)
        if titled and self._faults(titled) <= head_start:
            return titled
        untitled = self._draft(by_title=False)
        if titled and (not untitled or self._faults(titled) <= self._faults(untitled) + head_start):
            return titled
        return untitled or Trial(Rule(name=""), {})

    def _draft(self, by_title: bool) -> Trial | None:
        everywhere = sorted({card.document for card in self._shelf.cards.values()})
        documents = {*self._given, *_spread(everywhere, _DOCUMENTS_FITTED)}
        offered = self._quotations(_spread(list(self._wanted.values()), _TABLES_QUOTED), [])
        best = None
        conditions: Sequence[Condition] = ()
        for turn in range(_ROUNDS):
            cards = [card for card in self._shelf.cards.values() if card.document in documents]
            fitter = Fitter(cards, self._wanted, self._given)
            fit = fitter.fit(conditions, offered, by_title)
            if not any(key == ("title" if by_title else "signs") for key, _ in fit.conditions):
                break
            trial = self.try_out(self._with_typical_signs(fit, offered).rule(""))
            if best is None or self._faults(trial) < self._faults(best):
                best = trial
            elif turn > 1:
                break
            failed = _spread(self._failed(trial), _DOCUMENTS_FITTED)
            tied = [at for at, own in trial.matches.items() if len(own) > 1]
            if not failed and (turn or not tied):
                return trial
            documents |= set(failed)
            troubled = _spread(failed + tied, _TABLES_QUOTED)
            strays = [card for at in troubled for card in trial.matches.get(at, ()) if card is not self._wanted.get(at)]
            missed = [self._wanted[at] for at in troubled if at in self._wanted]
            offered, conditions = self._quotations(missed, strays) | offered, fit.conditions
        return best

    def try_out(self, rule: Rule) -> Trial:
        """As `select` would on whole documents, but unpacking only the tables that may win."""
        shelf = self._shelf
        texts, least = (rule.title, 1) if rule.title else (rule.signs, least_signs(rule))
        shelf.read(np.flatnonzero(shelf.showing(texts, in_cells=not rule.title) >= least).tolist())
        on_cards = replace(rule, not_contains=(), min_numeric=None)
        passed: dict[int, list[tuple[int, int, Card]]] = defaultdict(list)
        for card in shelf.cards.values():
            if card.meets(on_cards):
                passed[card.document].append((-len(card.signs_of(rule)), card.number, card))
        matches = {}
        for document, own in passed.items():
            for _, level in groupby(sorted(own), key=lambda ranked: ranked[0]):
                cards = [card for *_, card in level if rule == on_cards or Candidate(shelf.whole(card)).meets(rule)]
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
            "title": [
                phrases_in(line for line, closeness in card.names if closeness >= _NAMING_CLOSENESS) for card in right
            ],
            "signs": [phrases_in(name.line for name in card.names) + self._in_cells(card) for card in right],
            "not_caption": [phrases_in(name.line for name in card.names[:1]) for card in wrong],
            "not_section": [phrases_in(line for line, _ in card.names if line in card.headings) for card in wrong],
            "not_contains": [self._in_cells(card) for card in wrong],
        }
        sample = _spread(list(self._wanted.values()), _TABLES_QUOTED)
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
        sample, signs = _spread(list(self._wanted.values()), _TABLES_QUOTED), list[Condition]()
        for one in sorted(offered, key=offered.__getitem__, reverse=True):
            is_new = not any(text in one.text or one.text in text for _, text in (*fit.conditions, *signs))
            if one.key == "signs" and is_new and _share_showing(one.text, sample) >= _TYPICAL_SHARE:
                signs.append(one)
        return fit._replace(conditions=(*fit.conditions, *signs[:_TYPICAL_SIGNS]))


def _share_showing(phrase: str, cards: Sequence[Card]) -> float:
    squeezed = phrase.replace(" ", "")
    return sum([squeezed in card.shown_text for card in cards]) / len(cards)


def _spread(items: Sequence[T], most: int) -> list[T]:
    return list(items[:: (len(items) - 1) // most + 1] if items else items)
