"""How alike two tables are."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from tablesift.core.model import Table
from tablesift.language.words.search import PLAIN_TITLES
from tablesift.similarity.shape import Shape, key, row_labels, shape_of

A = TypeVar("A")
B = TypeVar("B")
Stems = frozenset[str]
Levels = tuple[tuple[str, ...], ...]

_LEAST_SHARE_OF_A_HEADER = 0.3
_MOST_NEAR_HEADERS = 30
_MOST_TELLING_TITLES = 4


class Likeness(Struct, frozen=True):
    """Each from 0 to 1; None where the example has no such part."""

    score: float
    header: float | None
    labels: float | None
    caption: float | None


class Example:
    """A table made ready to be compared with many."""

    def __init__(self, table: Table) -> None:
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
        caption = shared(_split(own.caption), _split(other.caption))
        # A format may lose the caption or the headings, which says little against a table.
        section_weight = 0.3 if own.section and other.section else 0.0
        caption_weight = self.caption_weight if other.caption else self.caption_weight / 4
        whole = self.header_weight + self.labels_weight + caption_weight + section_weight or 1.0
        score = self.labels_weight * labels + caption_weight * caption
        score += section_weight * shared(_split(own.section), _split(other.section))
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


def _header_share(own: Levels, other: Levels) -> float:
    """Each level of either table is as good as its best level in the other, and weighs by its headers."""
    if not own or not other:
        return 0.0
    shares = [[_level_share(level, theirs) for theirs in other] for level in own]
    best = [*map(max, shares), *map(max, zip(*shares, strict=True))]
    sizes = [len(level) for level in own + other]
    return sum(share * size for share, size in zip(best, sizes, strict=True)) / sum(sizes)


def _level_share(own: tuple[str, ...], other: tuple[str, ...]) -> float:
    """Equal headers are matched without comparing, so that wide tables cost little."""
    left, free = [], list(other)
    for header in own:
        if header in free:
            free.remove(header)
        else:
            left.append(header)
    unequal, other_unequal = ([_split(header) for header in side[:_MOST_NEAR_HEADERS]] for side in (left, free))
    near = one_to_one(unequal, other_unequal, _header_match)
    return 2 * (len(own) - len(left) + sum(share for share, _, _ in near)) / (len(own) + len(other))


def _header_match(own: Stems, other: Stems) -> float:
    share = shared(own, other)
    return share if share >= _LEAST_SHARE_OF_A_HEADER else 0.0


def one_to_one(own: Sequence[A], other: Sequence[B], share_of: Callable[[A, B], float]) -> list[tuple[float, int, int]]:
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


def shared(own: Stems, other: Stems) -> float:
    return 0.0 if own.isdisjoint(other) else 2 * len(own & other) / (len(own) + len(other))


def _share_of_list(own: Stems, other: list[str]) -> float:
    return 2 * len(own.intersection(other)) / (len(own) + len(other) or 1)


@lru_cache(maxsize=16384)
def _split(joined: str) -> Stems:
    return frozenset(joined.split())


def _is_plain(title: str) -> bool:
    return all(stem in _PLAIN_STEMS or stem[0].isdigit() for stem in title.split())


_PLAIN_STEMS = {stem for title in PLAIN_TITLES.split() for stem in key(title).split()}
