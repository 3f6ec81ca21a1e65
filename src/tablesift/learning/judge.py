"""Which table of each document is the one that the examples show, if any is.

A table must resemble the examples more than it resembles any table that stands beside them in their own documents:
that tells notes payable from notes receivable. The surest finds then serve as examples too, with their neighbours.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from heapq import nlargest
from math import hypot
from typing import NamedTuple

import numpy as np

from tablesift.learning.portraits import HEADER, LABELS, TITLE, Gallery, Lineup, Portrait, Scores, blend, share_in
from tablesift.learning.shelf import Card, Shelf
from tablesift.learning.wording import SAME_TERM, contradicts, title_terms

_ROUNDS = 3
_TERMS_SOUGHT = 60
_COLUMNS = {TITLE: "caption section", HEADER: "headers", LABELS: "cells"}
_READ_IN_A_SAMPLED_DOCUMENT = 20
_READ_IN_ANOTHER = 4
_MOST_WITNESSES = 20
_NEIGHBOURS_OF_A_WITNESS = 8
_JUDGED_A_DOCUMENT = 5
_WEIGHT_OF_THE_NEAREST = 0.4
"""Likeness is to all the witnesses at once, and for this part to the nearest, which may share a rarer layout."""
_LEAST_LIKENESS = 0.25
_LEAST_SUPPORT = 0.5
_LEAST_SUPPORT_IF_MARKED = 0.25
_SHARE_WITH_THE_KEY = 0.7
_TRACE_OF_THE_KEY = 0.12
_MOST_OF_THE_HEADER = 0.6
_MOST_OF_THE_KEY = 0.5
_MOST_SUPPORT_OF_A_PART = 1.1
_SLIGHT_LIKENESS = 0.02
_WITNESSES_OF_THE_USUAL = 8
_COST_OF_A_DOUBLING = 0.15
_LEAST_FIT_IN_SIZE = 0.6
_SURE_LIKENESS = 0.4
_SURE_LEAD = 0.08
_RIVALS_LEAD = 0.05
_MOST_OF_WHAT_SETS_APART = 0.5
_LEAST_THAT_SETS_APART = 0.1
_TWINS = 0.03
"""Scores so close do not tell two tables apart."""
_KEY_COLUMN_LEAD = 0.3
_LEAST_SHARE_FOR_A_KEY_COLUMN = 0.55


class Opinion(NamedTuple):
    card: Card
    likeness: float
    objection: str | None
    """Why it is not the table that is sought."""
    doubt: str | None = None

    @property
    def is_sure(self) -> bool:
        return not self.objection and not self.doubt and self.likeness >= _SURE_LIKENESS


class Judge:
    def __init__(self, shelf: Shelf, examples: Sequence[Card], refused: Sequence[Card]) -> None:
        self._shelf = shelf
        self._gallery = Gallery(shelf)
        self._examples = list(examples)
        self._refused = list(refused)
        self._cards = {card.number: card for card in (*examples, *refused)}
        self._sampled = [*shelf.sample, *(card.document for card in (*examples, *refused))]
        self._headers = list(map(self._gallery.telling_header, examples))
        self._titles = {frozenset(title_terms(line)) for card in examples for line, _ in card.names[:1]}
        self._key: Portrait = {}
        """The titles of the columns that hold the figures, if they are telling."""
        self._needs_key = False
        """Whether so many of the tables found have those columns that one without them is another table."""
        self._key_of = cache(lambda card: self._gallery.key_columns(shelf.whole(card)))
        self._model: Portrait = {}

    def weight_in_titles(self, term: str) -> float:
        """How much a term says in the titles of the tables that `opinions` found."""
        return self._model.get(TITLE + term, 0.0)

    def rarity(self, term: str) -> float:
        return self._gallery.rarity(term)

    def opinions(self) -> dict[int, list[Opinion]]:
        """For each document, its likeliest tables. The first is the one sought, unless there is an objection to it."""
        witnesses, opinions = self._examples, {}
        for turn in range(1, _ROUNDS + 1):
            self._model, self._key = (
                blend([blend(list(map(view, cards))) for cards in (self._examples, witnesses)])
                for view in (self._gallery.portrait, self._key_of)
            )
            if not any(map(self._key_of, self._examples)):
                self._key = {}
            self._gather(everywhere=turn == _ROUNDS)
            opinions = self._hear(witnesses)
            sure = sorted((own[0] for own in opinions.values() if own[0].is_sure), key=lambda one: -one.likeness)
            found = [opinion.card for opinion in sure if opinion.card not in self._examples]
            chosen = [own[0].card for own in opinions.values() if not own[0].objection]
            keyed = sum(self._key_share(card) >= _KEY_COLUMN_LEAD for card in chosen)
            self._needs_key = keyed > max(_SHARE_WITH_THE_KEY * len(chosen), 2)
            found = [card for card in found if not self._lacks_the_key(card)]
            # From all along the ranking, since the best are mere copies of the example.
            found = self._examples + found[:: len(found) // _MOST_WITNESSES + 1]
            witnesses = found
        return opinions

    def _gather(self, everywhere: bool) -> None:
        """Reads the tables of each document with the most of the model's terms: many in a sample, few elsewhere."""
        shelf, sought = self._shelf, self._model
        votes = np.zeros(len(shelf.document_of))
        for term in nlargest(_TERMS_SOUGHT, sought, key=sought.__getitem__):
            if (word := term[1:]).isalnum():
                forms = [word, *(form for form, same in SAME_TERM.items() if same == word)]
                query = " OR ".join(f'"{form}"' for form in forms)
                votes[shelf.holding(_COLUMNS[term[0]], query)] += sought[term]
                if term[0] == TITLE:  # Once more for its own caption, or else for the lines above it.
                    votes[np.union1d(shelf.holding("caption", query), shelf.holding("cells", query))] += (
                        sought[term] / 2
                    )
        numbers = np.flatnonzero(votes)
        numbers = numbers[np.lexsort((-votes[numbers], shelf.document_of[numbers]))]
        documents = shelf.document_of[numbers]
        places = np.arange(len(numbers)) - np.searchsorted(documents, documents)
        depths = np.where(np.isin(documents, self._sampled), _READ_IN_A_SAMPLED_DOCUMENT, _READ_IN_ANOTHER * everywhere)
        self._cards |= {card.number: card for card in shelf.read(numbers[places < depths].tolist())}

    def _hear(self, witnesses: Sequence[Card]) -> dict[int, list[Opinion]]:
        cards = sorted(self._cards.values(), key=lambda card: card.number)
        lineup = Lineup(list(map(self._gallery.portrait, cards)))
        nearest, _ = self._nearest(lineup, cards, witnesses)
        to_all = lineup.likeness(self._model) / (hypot(*self._model.values()) or 1.0)
        likeness = ((to_all + _WEIGHT_OF_THE_NEAREST * (nearest - to_all)) * _fit_in_size(cards, witnesses)).tolist()
        ranked: dict[int, list[int]] = defaultdict(list)
        for at in sorted(range(len(cards)), key=lambda at: (cards[at] not in self._examples, -likeness[at])):
            ranked[cards[at].document].append(at)
        others = self._refused + [
            cards[at]
            for witness in witnesses
            for at in ranked[witness.document][: _NEIGHBOURS_OF_A_WITNESS + 1]
            if cards[at] is not witness
        ]
        rivalry, rivals = self._nearest(lineup, cards, others)
        support = self._support(lineup, [at for at, card in enumerate(cards) if card in witnesses])

        def opinion(at: int) -> Opinion:
            if (card := cards[at]) in self._examples:
                return Opinion(card, 1.0, None)
            rival = others[rivals[at]] if rivalry[at] > nearest[at] + _RIVALS_LEAD else None
            least = _LEAST_SUPPORT_IF_MARKED if self._is_marked(card) else _LEAST_SUPPORT
            is_faint = likeness[at] < _LEAST_LIKENESS or support[at] < least
            return Opinion(card, likeness[at], self._objection(card, is_faint, rival))

        return {at: self._best_first(list(map(opinion, own[:_JUDGED_A_DOCUMENT]))) for at, own in ranked.items()}

    def _nearest(self, lineup: Lineup, cards: Sequence[Card], known: Sequence[Card]) -> tuple[Scores, list[int]]:
        """For each card, its greatest likeness to a known table of another document, and which that is."""
        documents = np.array([card.document for card in cards])
        best, which = np.zeros(len(cards)), np.zeros(len(cards), dtype=np.int64)
        for at, card in enumerate(known):
            scores = lineup.likeness(self._gallery.portrait(card))
            if card not in self._examples:
                scores[documents == card.document] = 0
            which[scores > best] = at
            best = np.maximum(best, scores)
        return best, which.tolist()

    def _objection(self, card: Card, is_faint: bool, rival: Card | None) -> str | None:
        examples = self._examples
        if card in self._refused:
            return "it was given as a wrong example"
        if all(card.is_parents != example.is_parents for example in examples):
            return "it is the parent company's" if card.is_parents else "it is not the parent company's"
        if all(_titles_clash(card, example) for example in examples):
            return "its title says otherwise"
        if not card.has_figures and all(example.has_figures for example in examples):
            return "it holds no figures"
        if self._lacks_the_key(card):
            return "it lacks the column that holds the example's figures"
        if is_faint:
            return "it is too little like the example"
        if rival and (
            self._shares_the_fault(card, rival) if rival in self._refused else not self._combines(card, rival)
        ):
            return f"it is more like {rival.table.file}#{rival.table.id}, which is another table"
        return None

    def _support(self, lineup: Lineup, witnesses: list[int]) -> Scores:
        """For each card, how its title and its content bear it out, where 1 is as the witnesses' usually do.

        So a title alone is not enough where the tables agree in their content, nor the other way round.
        """
        in_all = lineup.likeness(self._model)
        in_title = lineup.likeness({term: weight for term, weight in self._model.items() if term[0] == TITLE})
        parts = np.array([in_title, in_all - in_title]) + _SLIGHT_LIKENESS
        # The examples are part of the model, and more like it than any other table will be.
        usual = np.median(parts[:, witnesses], axis=1, keepdims=True) * min(
            1, (len(witnesses) + 3) / _WITNESSES_OF_THE_USUAL
        )
        return np.asarray(np.minimum(parts / usual, _MOST_SUPPORT_OF_A_PART).mean(axis=0), dtype=np.float64)

    def _shares_the_fault(self, card: Card, refused: Card) -> bool:
        """Whether it has what sets a wrong example apart. One with the right title and header stands alone."""
        right = {term for example in self._examples for term in self._gallery.portrait(example)}
        wrong = self._gallery.portrait(refused)
        apart = {term: weight**2 for term, weight in wrong.items() if term not in right and term[0] != LABELS}
        is_apart = sum(apart.values()) >= _LEAST_THAT_SETS_APART
        return is_apart and share_in(apart, self._gallery.portrait(card)) >= _MOST_OF_WHAT_SETS_APART

    def _combines(self, card: Card, rival: Card) -> bool:
        """Whether it has what sets the examples apart from the rival: some publishers print the two as one table."""
        own, theirs = map(self._gallery.portrait, (card, rival))
        apart = {term: weight**2 for term, weight in self._model.items() if term not in theirs and term[0] != LABELS}
        return share_in(apart, own) >= _MOST_OF_WHAT_SETS_APART or self._has_the_key_over(card, rival)

    def _has_the_key_over(self, card: Card, other: Card) -> bool:
        """Whether it has the column that holds the examples' figures, and the other has not."""
        return self._key_share(card) >= self._key_share(other) + _KEY_COLUMN_LEAD

    def _is_marked(self, card: Card) -> bool:
        """Whether it has an example's very title or telling columns, as it may in a layout that is otherwise new."""
        portrait = self._gallery.portrait(card)
        return (
            self._has_the_title(card)
            or any(share_in(header, portrait) >= _MOST_OF_THE_HEADER for header in self._headers)
            or self._key_share(card) >= _MOST_OF_THE_KEY
        )

    def _has_the_title(self, card: Card) -> bool:
        return any(frozenset(title_terms(line)) in self._titles for line, _ in card.names[:1])

    def _lacks_the_key(self, card: Card) -> bool:
        return self._needs_key and self._key_share(card) < _TRACE_OF_THE_KEY and not self._has_the_title(card)

    def _key_share(self, card: Card) -> float:
        return share_in(self._key, self._gallery.portrait(card))

    def _best_first(self, heard: list[Opinion]) -> list[Opinion]:
        allowed = [one for one in heard if not one.objection]
        if not allowed or allowed[0].card in self._examples:
            return heard
        keyed = [
            one
            for one in allowed
            if one.likeness >= _LEAST_SHARE_FOR_A_KEY_COLUMN * allowed[0].likeness
            and self._has_the_key_over(one.card, allowed[0].card)
        ]
        top, *rest = keyed or allowed
        # Of twins, such as this year's table and last year's, the first printed.
        best = min(
            [top, *(one for one in rest if one.likeness > top.likeness - _TWINS)], key=lambda one: one.card.number
        )
        close = [one for one in (top, *rest) if one is not best and one.likeness > best.likeness - _SURE_LEAD]
        doubt = f"#{close[0].card.table.id} is about as like the example" if close else None
        return [best._replace(doubt=doubt), *(one for one in heard if one is not best)]


def _fit_in_size(cards: Sequence[Card], witnesses: Sequence[Card]) -> Scores:
    """1 up to twice or half the usual number of rows, and less beyond: a summary is not the statement."""
    rows, usual = (np.log2([card.table.n_rows + 2 for card in some]) for some in (cards, witnesses))
    doublings = np.abs(rows - np.median(usual)) - 1
    return np.asarray(np.clip(1 - _COST_OF_A_DOUBLING * doublings, _LEAST_FIT_IN_SIZE, 1), dtype=np.float64)


def _titles_clash(card: Card, example: Card) -> bool:
    return any(contradicts(line, other) for line in card.near_names for other in example.near_names)
