"""The pieces of a table's texts that a rule could quote, and that other documents may print too."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tablesift.core.model import Table
from tablesift.language import kinds
from tablesift.language.characters import HAN, is_han, simplified
from tablesift.language.words.synonyms import ENTITY, FILLER, JOINING
from tablesift.learning.wording import bare, title_terms
from tablesift.similarity.terms import SMALL_WORDS

_LONGEST_PHRASE = 24
"""In Chinese characters."""
_MOST_WORDS = 4
_FEWEST_LETTERS = 4
_LONGEST_CELL = 80
_MOST_CELLS = 60

_runs = re.compile(rf"[{HAN}]+(?:(?:、|\d\d?(?![\d年月日.]))[{HAN}]+)*|[^\W\d_{HAN}]+(?:[ -][^\W\d_{HAN}]+)*").findall
_CUTS = (re.compile(JOINING), re.compile(FILLER), re.compile(ENTITY))


@lru_cache(maxsize=16384)
def phrases(line: str) -> tuple[str, ...]:
    """Folded, the longest first. None holds a date or an amount, or anything that a pattern would take for syntax."""
    found = (piece for run in _runs(bare(line)) for piece in (_chinese(run) if is_han(run) else _worded(run)))
    return tuple(sorted(dict.fromkeys(filter(title_terms, found)), key=len, reverse=True))


def _chinese(run: str) -> Iterator[str]:
    plain, spans = simplified(run), [(0, len(run))]
    for cut in _CUTS:
        edges = [0, *(edge for found in cut.finditer(plain) for edge in found.span()), len(run)]
        spans += zip(edges[::2], edges[1::2], strict=True)
    spans += [found.span() for found in re.finditer(ENTITY, plain)]
    return (run[start:end] for start, end in spans if 1 < end - start <= _LONGEST_PHRASE)


def _worded(run: str) -> Iterator[str]:
    words = run.split()
    tells = [word not in SMALL_WORDS and bool(title_terms(word)) for word in words]
    for start in range(len(words)):
        for end in range(start, min(start + _MOST_WORDS, len(words))):
            if tells[start] and tells[end] and len(text := " ".join(words[start : end + 1])) >= _FEWEST_LETTERS:
                yield text


def phrases_in(lines: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(phrase for line in lines for phrase in phrases(line)))


def cell_phrases(table: Table) -> list[str]:
    """Of its header and its first rows."""
    texts = (cell.text for cell in table.cells if cell.value is None and len(cell.text) <= _LONGEST_CELL)
    return phrases_in([text for text in dict.fromkeys(texts) if not kinds.is_total(text)][:_MOST_CELLS])
