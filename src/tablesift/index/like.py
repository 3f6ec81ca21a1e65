"""Tables ranked by their likeness to an example."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest

from msgspec import json

from tablesift.index.likeness import Example, Likeness
from tablesift.index.shape import Shape, traits_of

_MOST_TRAITS_A_PART = 40
_MOST_POSTINGS = 300_000
_decode_shape = json.Decoder(Shape).decode


def ranked_by_likeness(
    db: sqlite3.Connection, example: Example, least: float, among: set[int] | None, shortlist: int | None
) -> list[tuple[int, Likeness]]:
    """Best first. With a `shortlist`, only that many tables are scored: those that share the most traits."""
    count = len(among) if among is not None else db.execute("SELECT total(n_tables) FROM documents").fetchone()[0]
    chosen: Iterable[int] | None = among
    if shortlist is not None and count > shortlist:
        chosen = _most_promising(db, example, among, shortlist)
    if chosen is None:
        rows = db.execute("SELECT id, shape FROM tables")
    else:
        query = "SELECT tables.id, shape FROM json_each(?) JOIN tables ON tables.id = value"
        rows = db.execute(query, [json.encode(sorted(chosen)).decode()])
    found = [(at, likeness) for at, shape in rows if (likeness := example.compare(_decode_shape(shape), least))]
    return sorted(found, key=lambda pair: (-pair[1].score, pair[0]))


def _most_promising(db: sqlite3.Connection, example: Example, among: set[int] | None, count: int) -> list[int]:
    weights = {"header": example.header_weight, "labels": example.labels_weight, "caption": example.caption_weight}
    votes: dict[int, float] = defaultdict(float)
    for part, traits in traits_of(example.shape, example.labels).items():
        traits = sorted(traits)[-_MOST_TRAITS_A_PART:]
        for trait in traits:
            weight = weights[part.removeprefix("whole ")] / len(traits) * (0.3 if part.startswith("whole") else 1)
            for (at,) in db.execute("SELECT rowid FROM traits WHERE traits MATCH ?", [trait]):
                votes[at] += weight
    return nlargest(count, votes.keys() if among is None else votes.keys() & among, key=votes.__getitem__)
