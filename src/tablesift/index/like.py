"""Tables ranked by their likeness to an example."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nlargest

from msgspec import json

from tablesift.similarity.likeness import Example, Likeness
from tablesift.similarity.shape import Shape, traits_of

_MOST_TRAITS_A_PART = 40
_WEIGHT_OF_A_WHOLE = 0.3
_decode_shape = json.Decoder(Shape).decode


def ranked_by_likeness(
    db: sqlite3.Connection, example: Example, least: float, among: set[int] | None, shortlist: int | None
) -> list[tuple[int, Likeness]]:
    """Best first. With a `shortlist`, only that many tables are scored: those that share the most traits."""
    total = int(db.execute("SELECT total(n_tables) FROM documents").fetchone()[0])
    chosen: Iterable[int] | None = among
    if shortlist is not None and (total if among is None else len(among)) > shortlist:
        chosen = _most_promising(db, example, among, shortlist, total)
    if chosen is None:
        rows = db.execute("SELECT id, shape FROM tables")
    else:
        query = "SELECT tables.id, shape FROM json_each(?) JOIN tables ON tables.id = value"
        rows = db.execute(query, [json.encode(sorted(chosen)).decode()])
    found = [(at, likeness) for at, shape in rows if (likeness := example.compare(_decode_shape(shape), least))]
    return sorted(found, key=lambda pair: (-pair[1].score, pair[0]))


def _most_promising(
    db: sqlite3.Connection, example: Example, among: set[int] | None, count: int, total: int
) -> list[int]:
    weights = {"header": example.header_weight, "labels": example.labels_weight, "caption": example.caption_weight}
    common = max(total // 10, 10 * count)
    query = "SELECT json_group_array(rowid) FROM (SELECT rowid FROM traits WHERE traits MATCH ? LIMIT ?)"
    votes: dict[int, float] = defaultdict(float)
    for part, traits in traits_of(example.shape, example.labels).items():
        traits, is_whole = sorted(traits)[-_MOST_TRAITS_A_PART:], part.startswith("whole ")
        shared: Counter[int] = Counter()
        for trait in traits:
            holders = json.decode(db.execute(query, [trait, common]).fetchone()[0])
            # What so many tables have tells none apart. Tables that are equal in a whole part are all as promising.
            if len(holders) < common or is_whole:
                shared.update(holders)
        weight = weights[part.removeprefix("whole ")] * (_WEIGHT_OF_A_WHOLE if is_whole else 1) / (len(traits) or 1)
        for at, number in shared.items():
            votes[at] += weight * number
    return nlargest(count, votes.keys() if among is None else votes.keys() & among, key=votes.__getitem__)
