"""Tables as vectors of their terms, in which rare words count most: of the title, the header and the row labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

from tablesift.core.model import Table
from tablesift.learning.shelf import Card, Shelf
from tablesift.learning.wording import SAME_TERM, Name, names_of, title_terms
from tablesift.meaning.labels import column_unit
from tablesift.meaning.units import find_unit
from tablesift.similarity.shape import Shape, key

Scores = NDArray[np.float64]
Portrait = dict[str, float]
"""Each term opens with the letter of its part."""

TITLE, HEADER, LABELS = "t", "h", "l"
_WEIGHTS = {TITLE: 1.3, HEADER: 0.9, LABELS: 0.9}
_PLAIN_LENGTHS = {TITLE: 3.0, HEADER: 7.0, LABELS: 7.0}
"""A part whose terms weigh less than this says little, as 项目 / 期末余额 / 期初余额 does, and counts for less."""
_OF_ONE_DOCUMENT = {TITLE: 0.9, HEADER: 0.5, LABELS: 0.25}
"""What counts of a term that no second document was seen to have, such as a person's name."""
_SAMPLED_TABLES = 1500
_UNSEEN_TABLES = 30
"""Added to the sample, so that in a handful of tables the words that all share still count."""
_TERMS_OF_A_TITLE = 6
"""A longer line weighs no more than one of this length."""
_MOST_LABEL_TERMS = 150
_AS_FULL = 0.9
_RARE_TERMS_OF_A_KEY = 2
_RARE_TERMS_OF_A_HEADER = 5


class Gallery:
    def __init__(self, shelf: Shelf) -> None:
        numbers = np.flatnonzero(shelf.document_of >= 0)
        sample = np.random.default_rng(0).permutation(numbers)[:_SAMPLED_TABLES]
        counts, spread = Counter[str](), Counter[str]()
        outlines = shelf.outlines(sorted(sample.tolist()))
        for _, own in groupby(outlines, lambda outline: outline[1].file):
            parts = (_parts(names_of(table), shape) for _, table, shape in own)
            terms = [part + term for one in parts for part, terms in one.items() for term in terms]
            counts.update(terms)
            spread.update(set(terms))
        size = len(sample) + _UNSEEN_TABLES
        self._rarest = log(size / 2)
        self._rarity = {term: log(size / (count + 1)) for term, count in counts.items() if spread[term] > 1}
        self._portraits: dict[int, Portrait] = {}

    def portrait(self, card: Card) -> Portrait:
        """Of length 1."""
        if card.number not in self._portraits:
            self._portraits[card.number] = self._paint(card)
        return self._portraits[card.number]

    def rarity(self, term: str) -> float:
        """From 0 to 1, in the part where it is commonest."""
        return min(self._rarity.get(part + term, self._rarest) for part in _WEIGHTS) / self._rarest

    def key_columns(self, table: Table) -> Portrait:
        """The terms of the titles over most of its figures; none where those are plain, as 期末余额 is."""
        counts = Counter(cell.col for cell in table.cells if cell.value and cell.value.strip("-0."))
        units = {col: column_unit(table.columns[col]) for col in counts if col < len(table.columns)}
        filled = {col: counts[col] for col, unit in units.items() if not (unit and unit.kind in ("count", "people"))}
        most = max(filled.values(), default=0)
        titles = [title for col in filled if filled[col] >= _AS_FULL * most for title in table.columns[col]]
        stems = " ".join(
            key(title.replace(unit.text, " ") if (unit := find_unit(title)) else title) for title in titles
        )
        return self._if_telling(stems.split(), _RARE_TERMS_OF_A_KEY)

    def telling_header(self, card: Card) -> Portrait:
        """The terms of its header, if few tables have such a one."""
        terms = [term[1:] for term in self.portrait(card) if term[0] == HEADER]
        return self._if_telling(terms, _RARE_TERMS_OF_A_HEADER)

    def _if_telling(self, terms: list[str], rare_terms: float) -> Portrait:
        unseen = self._rarest * _OF_ONE_DOCUMENT[HEADER]
        weights = {HEADER + term: self._rarity.get(HEADER + term, unseen) ** 2 for term in _words(terms)}
        whole = sum(weights.values())
        return {term: weight / whole for term, weight in weights.items() if whole > rare_terms * self._rarest**2}

    def _paint(self, card: Card) -> Portrait:
        parts, squares = [], 0.0
        rarity = self._rarity.get
        for part, terms in _parts(card.names, card.shape).items():
            rarest = self._rarest * _OF_ONE_DOCUMENT[part]
            weights = {part + term: weight * rarity(part + term, rarest) for term, weight in terms.items()}
            square = sum([weight * weight for weight in weights.values()])
            scale = _WEIGHTS[part] / sqrt(square + _PLAIN_LENGTHS[part] ** 2)
            parts.append((weights, scale))
            squares += square * scale**2
        length = sqrt(squares) or 1.0
        return {term: weight * scale / length for weights, scale in parts for term, weight in weights.items()}


class Lineup:
    """Many portraits, to be compared with one at a time."""

    def __init__(self, portraits: Sequence[Portrait]) -> None:
        self._size = len(portraits)
        self._columns: dict[str, int] = {}
        column = self._columns.setdefault
        self._terms = np.array([column(term, len(self._columns)) for one in portraits for term in one], dtype=np.int64)
        self._weights = np.array([weight for one in portraits for weight in one.values()])
        self._rows = np.repeat(np.arange(self._size), [len(one) for one in portraits])

    def likeness(self, portrait: Portrait) -> Scores:
        weights = np.zeros(len(self._columns))
        for term in portrait.keys() & self._columns.keys():
            weights[self._columns[term]] = portrait[term]
        return np.asarray(np.bincount(self._rows, self._weights * weights[self._terms], self._size), dtype=np.float64)


def blend(portraits: Sequence[Portrait]) -> Portrait:
    """Their mean, in which what they share stands out."""
    mean: Portrait = {}
    for portrait in portraits:
        for term, weight in portrait.items():
            mean[term] = mean.get(term, 0.0) + weight / len(portraits)
    return mean


def share_in(weights: Portrait, portrait: Portrait) -> float:
    """How much of the weight is on terms that the portrait has."""
    return sum(weight for term, weight in weights.items() if term in portrait) / (sum(weights.values()) or 1.0)


def _parts(names: Iterable[Name], shape: Shape) -> dict[str, dict[str, float]]:
    title: dict[str, float] = {}
    for line, closeness in names:
        terms = title_terms(line)
        weight = closeness * min(1.0, sqrt(_TERMS_OF_A_TITLE / len(terms)))
        for term in terms:
            if title.get(term, 0.0) < weight:
                title[term] = weight
    header = " ".join([title for level in shape.levels for title in level]).split()
    labels = shape.labels.split()
    return {TITLE: title, HEADER: _words(header), LABELS: _words(labels[:: len(labels) // _MOST_LABEL_TERMS + 1])}


def _words(terms: list[str]) -> dict[str, float]:
    return {SAME_TERM.get(term, term): 1.0 for term in terms}
