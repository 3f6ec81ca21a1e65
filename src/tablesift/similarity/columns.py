"""Which column answers to which. Stricter than a score, since a wrong pair puts figures under a wrong title."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from tablesift.core.model import Table
from tablesift.language.characters import is_han
from tablesift.language.text import fold
from tablesift.language.words.search import TURNING
from tablesift.similarity.likeness import Stems, one_to_one, shared
from tablesift.similarity.shape import MOST_COLUMNS, YEAR, header_paths, is_year, label_column, stems
from tablesift.similarity.terms import terms

Path = tuple[str, ...]

_LEAST_SHARE = 0.5
_LEAST_SHARE_OF_TITLES = 0.75
_signs = re.compile("[%<>≤≥+]").findall
_TURNING = frozenset(terms(TURNING))


class Pair(Struct, frozen=True):
    """A column of the example, and the column that answers to it. Both count from 0."""

    example: int
    column: int
    share: float


class _Title(NamedTuple):
    stems: Stems
    """Chinese as single characters, so that a word put into a title takes nothing out of it."""
    scale: float | None
    currency: str | None
    is_ratio: bool


def pair_columns(example: Table, table: Table) -> tuple[Pair, ...]:
    """In the example's order. Tables with no header go by position, and so do row labels."""
    if example.header_rows or table.header_rows:
        own, other = header_paths(example), header_paths(table)
        pairs = [
            pair
            for pair in pair_paths(own, other)
            if not _belies_unit(_title(own[pair.example]), _title(other[pair.column]), table)
        ]
    else:
        pairs = [Pair(col, col, 0.0) for col in range(table.n_cols) if example.n_cols == table.n_cols]
    if all(pair.example and pair.column for pair in pairs) and label_column(example) == label_column(table) == 0:
        pairs.insert(0, Pair(0, 0, 0.0))
    return tuple(pairs)


def pair_paths(own: Sequence[Path], other: Sequence[Path]) -> list[Pair]:
    """Equal titles first, which takes no comparing, so that a table may have any number of them."""
    pairs: list[Pair] = []
    left, free = list(range(len(own))), list(range(len(other)))
    identities: tuple[Callable[[Path], Hashable], ...] = (lambda path: fold(" ".join(path)), _title)
    for identity in identities:
        places: dict[Hashable, list[int]] = {}
        for col in reversed(free):
            places.setdefault(identity(other[col]), []).append(col)
        pairs += [Pair(col, equal.pop(), 1.0) for col in left if (equal := places.get(identity(own[col])))]
        left = sorted(set(left) - {pair.example for pair in pairs})
        free = sorted(set(free) - {pair.column for pair in pairs})
    near = [
        Pair(col, theirs, round(share, 4))
        for col in left[:MOST_COLUMNS]
        for theirs in free[:MOST_COLUMNS]
        if (share := _answer(_title(own[col]), _title(other[theirs])))
    ]
    # A title that is divided in the other table (本期增加 into 计提 and 其他) is none of its parts.
    suitors, other_suitors = Counter(pair.example for pair in near), Counter(pair.column for pair in near)
    pairs += [pair for pair in near if suitors[pair.example] == other_suitors[pair.column] == 1]
    return sorted(pairs, key=lambda pair: pair.example)


def headers_resemble(table: Table, titles: Sequence[str]) -> bool:
    """Whether three in four of the titles each have a title in the header, on any level and in any order."""
    # A title that spans columns counts once; one that is repeated under several counts each time.
    cells = dict.fromkeys(path[: depth + 1] for path in header_paths(table) for depth in range(len(path)))
    found = one_to_one(
        [_title((title,), years=False) for title in titles],
        [(_title(path[-1:], years=False), _title(path, years=False)) for path in cells],
        lambda wanted, forms: max(_answer(wanted, form) for form in forms),
    )
    return len(found) >= _LEAST_SHARE_OF_TITLES * len(titles)


def _belies_unit(own: _Title, other: _Title, table: Table) -> bool:
    """金额（元） must not head the 金额 of a table in 万元."""
    return bool(own.scale and table.scale and not other.scale and not own.is_ratio and own.scale != table.scale)


def _answer(own: _Title, other: _Title) -> float:
    """0 where each says something that the other does not (本期 and 上期, 2019 and 2020), or their units differ."""
    if not (own.stems <= other.stems or other.stems <= own.stems) or (own.stems ^ other.stems) & _TURNING:
        return 0.0
    stated = ((own.scale, other.scale), (own.currency, other.currency))
    if own.is_ratio != other.is_ratio or any(one and theirs and one != theirs for one, theirs in stated):
        return 0.0
    share = shared(own.stems, other.stems)
    return share if share >= _LEAST_SHARE else 0.0


@lru_cache(maxsize=16384)
def _title(path: Path, years: bool = True) -> _Title:
    from tablesift.meaning.labels import column_unit
    from tablesift.meaning.units import find_unit

    words = [title.replace(stated.text, " ") if (stated := find_unit(title)) else title for title in path]
    text = " | ".join(words if any(map(terms, words)) else path)
    letters = [part for stem in stems(text) for part in (stem if is_han(stem) else [stem])] if text else []
    found = frozenset(YEAR if not years and is_year(stem) else stem for stem in letters) - {"|"}
    unit = column_unit(path)
    return _Title(
        found | frozenset(_signs(fold(text))),
        unit.scale if unit else None,
        unit.currency if unit else None,
        unit is not None and unit.kind in ("percent", "ratio"),
    )
