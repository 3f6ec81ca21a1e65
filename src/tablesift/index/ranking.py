"""Which tables answer a question, best first, before any of them is unpacked."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypedDict

from tablesift.core.errors import UsageError
from tablesift.core.model import Table
from tablesift.index.like import ranked_by_likeness
from tablesift.index.words import holding_words, ranked_by_words
from tablesift.similarity.likeness import Example, Likeness
from tablesift.storage.documents import number_of

HITS = 20
LEAST_SCORE = 0.25
"""Where no limit ends the list: nearly every table is a little like any other."""
LEAST_SCORE_TO_STACK = 0.5
_SCORED_A_HIT = 25

Scored = tuple[int, float, str | None, Likeness | None]


class Choice(TypedDict, total=False):
    limit: int | None
    """None for all."""
    per_file: int | None
    """Only the best so many of each document."""
    min_score: float | None
    """Of likeness to an example."""


class Match(NamedTuple):
    file: str
    position: int
    """Of the document, in source order."""
    id: str
    number: int
    score: float
    found_in: str | None
    likeness: Likeness | None


def rank(
    db: sqlite3.Connection, words: str, example: Table | None, choice: Choice, to_stack: bool = False
) -> Iterator[Match]:
    """The example is no hit of its own, but it heads a stack."""
    check_choice(choice)
    limit, per_file, least = choice.get("limit"), choice.get("per_file"), choice.get("min_score")
    scored: Iterable[Scored]
    if example is None:
        scored = ((at, score, place, None) for at, score, place in ranked_by_words(db, words))
    else:
        if least is None:
            least = LEAST_SCORE_TO_STACK if to_stack else LEAST_SCORE if limit is None else 0
        among = holding_words(db, words) if words.strip() else None
        shortlist = None if limit is None else max(limit, HITS) * _SCORED_A_HIT * (4 if per_file else 1)
        own = number_of(db, example.file, example.id)
        ranked = ranked_by_likeness(db, Example(example), least, among, shortlist)
        ranked = [one for one in ranked if to_stack and one[0] == own] + [one for one in ranked if one[0] != own]
        scored = ((at, likeness.score, None, likeness) for at, likeness in ranked)
    return islice(_located(db, scored, per_file), limit)


def _located(db: sqlite3.Connection, scored: Iterable[Scored], per_file: int | None) -> Iterator[Match]:
    counts: Counter[str] = Counter()
    query = "SELECT file, position, name FROM tables JOIN documents ON documents.id = document WHERE tables.id = ?"
    for one in scored:
        file, position, name = db.execute(query, one[:1]).fetchone()
        counts[file] += 1
        if per_file is None or counts[file] <= per_file:
            yield Match(file, position, name, *one)


def check_choice(choice: Choice) -> None:
    if unknown := choice.keys() - Choice.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    for name, number in (("--limit", choice.get("limit")), ("--per-file", choice.get("per_file"))):
        if number is not None and not 0 < number < 10**9:
            raise UsageError(f"{name} must be above 0 and below a billion, not {number}")
    if (least := choice.get("min_score")) is not None and not 0 <= least <= 1:
        raise UsageError(f"--min-score must be from 0 to 1, not {least}")
