"""How alike two tables are, and which column answers to which."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec import Struct

from tablesift.index.shape import (
    MOST_COLUMNS,
    YEAR,
    Shape,
    header_paths,
    is_year,
    key,
    label_column,
    row_labels,
    shape_of,
    stems,
)
from tablesift.index.terms import is_han
from tablesift.model import Table

T = TypeVar("T")
Stems = frozenset[str]
Levels = tuple[tuple[str, ...], ...]

_LEAST_SHARE_OF_A_HEADER = 0.3
_LEAST_SHARE_OF_A_COLUMN = 0.5
_SHARE_DESPITE_OTHER_WORDS = 0.8
_LEAST_SHARE_OF_TITLES = 0.75
_MOST_TELLING_TITLES = 4
_PLAIN_TITLES = (
    "项目 科目 附注 期末余额 期初余额 期末数 期初数 本期发生额 上期发生额 本期金额 上期金额 本期数 上期数 上期同期"
    " 年 月 日 年度 合计 人民币 元 万元 千元 本集团 本公司 item note amount total current prior previous year ended"
    " december june march september показатель наименование код пояснения сумма всего итого год г декабря"
)
"""Titles made of these words head tables on any subject."""


class Likeness(Struct, frozen=True):
    """Each from 0 to 1; None where the example has no such part."""

    score: float
    header: float | None
    labels: float | None
    caption: float | None


class Pair(Struct, frozen=True):
    """A column of the example, and the column that answers to it. Both count from 0."""

    example: int
    column: int
    share: float


class Example:
    """A table made ready to be compared with many."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.labels = row_labels(table)
        self.shape = shape = shape_of(table, self.labels)
        self._labels = frozenset(shape.labels.split())
        self._header_share = lru_cache(maxsize=65536)(lambda levels: _header_share(shape.levels, levels))
        telling = {title for level in shape.levels for title in level if not _is_plain(title)}
        # Dozens of tables in a report share 项目 / 期末余额 / 期初余额, while a header of its own marks a table out.
        self.header_weight = 1.0 + min(len(telling), _MOST_TELLING_TITLES) if shape.levels else 0.0
        self.labels_weight = 2.0 if shape.labels else 0.0
        self.caption_weight = 2.0 if shape.caption else 0.0

    def compare(self, other: Shape, least: float = 0.0) -> Likeness | None:
        """None if the score is below `least`."""
        own = self.shape
        labels = _share_of_list(self._labels, other.labels.split())
        caption = _share(_split(own.caption), _split(other.caption))
        # A format may lose the caption or the headings, which says little against a table.
        section_weight = 0.3 if own.section and other.section else 0.0
        caption_weight = self.caption_weight if other.caption else self.caption_weight / 4
        whole = self.header_weight + self.labels_weight + caption_weight + section_weight or 1.0
        score = self.labels_weight * labels + caption_weight * caption
        score += section_weight * _share(_split(own.section), _split(other.section))
        if score + self.header_weight < least * whole:
            return None
        header = self._header_share(other.levels)
        score = round((score + self.header_weight * header) / whole, 4)
        if score < least or not score:
            return None
        return Likeness(
            score,
            round(header, 4) if own.levels else None,
            round(labels, 4) if own.labels else None,
            round(caption, 4) if own.caption else None,
        )


def pair_columns(example: Table, table: Table) -> tuple[Pair, ...]:
    """In the example's order. Stricter than the score: a wrong pair would put figures under a wrong title."""
    if not example.header_rows and not table.header_rows and example.n_cols == table.n_cols:
        return tuple(Pair(col, col, 1.0) for col in range(table.n_cols))
    pairs = pair_paths(header_paths(example), header_paths(table))
    own, other = label_column(example), label_column(table)
    if own == other == 0 and all(pair.example and pair.column for pair in pairs):
        pairs.insert(0, Pair(0, 0, 0.0))
    return tuple(pairs)


def pair_paths(own: Sequence[Sequence[str]], other: Sequence[Sequence[str]]) -> list[Pair]:
    """Equal titles first, which takes no comparing, so that a table may have any number of them."""
    places: dict[Stems, list[int]] = {}
    theirs = [_letters(" | ".join(path)) for path in other]
    for col in reversed(range(len(other))):
        places.setdefault(theirs[col], []).append(col)
    pairs, left = [], []
    for col, path in enumerate(own):
        if equal := places.get(_letters(" | ".join(path))):
            pairs.append(Pair(col, equal.pop(), 1.0))
        else:
            left.append(col)
    free = sorted(col for cols in places.values() for col in cols)[:MOST_COLUMNS]
    near = _one_to_one(
        [_letters(" | ".join(own[col])) for col in left[:MOST_COLUMNS]], [theirs[c] for c in free], _answer
    )
    pairs += [Pair(left[at], free[other_at], round(share, 4)) for share, at, other_at in near]
    return sorted(pairs, key=lambda pair: pair.example)


def headers_resemble(table: Table, titles: Sequence[str]) -> bool:
    """Whether three in four of the titles have a title of their own in the header, on any level and in any order."""
    paths = header_paths(table)[:MOST_COLUMNS]
    # A title that spans columns counts once; one that is repeated under several counts each time.
    cells = dict.fromkeys(path[: depth + 1] for path in paths for depth in range(len(path)))
    found = _one_to_one(
        [_letters(title, years=False) for title in titles],
        [_Title(_letters(path[-1], years=False), _letters(" | ".join(path), years=False)) for path in cells],
        _title_share,
    )
    return len(found) >= _LEAST_SHARE_OF_TITLES * len(titles)


class _Title(NamedTuple):
    alone: Stems
    with_those_above: Stems


def _title_share(wanted: Stems, title: _Title) -> float:
    if wanted <= title.alone:
        return _share(wanted, title.alone)
    return max(_answer(wanted, title.alone), _answer(wanted, title.with_those_above))


def _header_share(own: Levels, other: Levels) -> float:
    """Each level of either table is as good as its best level in the other, and weighs by its headers."""
    if not own or not other:
        return 0.0
    shares = [[_level_share(level, theirs) for theirs in other] for level in own]
    best = [*map(max, shares), *map(max, zip(*shares, strict=True))]
    sizes = [len(level) for level in own + other]
    return sum(share * size for share, size in zip(best, sizes, strict=True)) / sum(sizes)


def _level_share(own: tuple[str, ...], other: tuple[str, ...]) -> float:
    matches = _one_to_one(list(map(_split, own)), list(map(_split, other)), _header_match)
    return 2 * sum(share for share, _, _ in matches) / (len(own) + len(other))


def _header_match(own: Stems, other: Stems) -> float:
    share = _share(own, other)
    return share if share >= _LEAST_SHARE_OF_A_HEADER else 0.0


def _answer(own: Stems, other: Stems) -> float:
    """0 where each says something that the other does not (本期 and 上期, net and gross), or their numbers differ."""
    share = _share(own, other)
    if share < _LEAST_SHARE_OF_A_COLUMN:
        return 0.0
    only_own, only_other = own - other, other - own
    if any(stem[0].isdigit() for stem in only_own) and any(stem[0].isdigit() for stem in only_other):
        return 0.0
    return 0.0 if only_own and only_other and share <= _SHARE_DESPITE_OTHER_WORDS else share


def _one_to_one(
    own: Sequence[Stems], other: Sequence[T], share_of: Callable[[Stems, T], float]
) -> list[tuple[float, int, int]]:
    """The share and the two places of each match, the best taken first and then the leftmost."""
    ranked = sorted(
        (-share, at, other_at)
        for at, one in enumerate(own)
        for other_at, theirs in enumerate(other)
        if (share := share_of(one, theirs))
    )
    matches, taken, other_taken = [], set(), set()
    for share, at, other_at in ranked:
        if at not in taken and other_at not in other_taken:
            matches.append((-share, at, other_at))
            taken.add(at)
            other_taken.add(other_at)
    return matches


def _share(own: Stems, other: Stems) -> float:
    return 0.0 if own.isdisjoint(other) else 2 * len(own & other) / (len(own) + len(other))


def _share_of_list(own: Stems, other: list[str]) -> float:
    return 2 * len(own.intersection(other)) / (len(own) + len(other) or 1)


@lru_cache(maxsize=16384)
def _split(joined: str) -> Stems:
    return frozenset(joined.split())


@lru_cache(maxsize=16384)
def _letters(title: str, years: bool = True) -> Stems:
    """Stems, with Chinese as single characters, so that a word put into a title takes nothing out of it."""
    found: Iterable[str] = (part for stem in stems(title) for part in (stem if is_han(stem) else [stem]))
    return frozenset(stem if years or not is_year(stem) else YEAR for stem in found)


def _is_plain(title: str) -> bool:
    return all(stem in _PLAIN_STEMS or stem[0].isdigit() for stem in title.split())


_PLAIN_STEMS = {stem for title in _PLAIN_TITLES.split() for stem in key(title).split()}
