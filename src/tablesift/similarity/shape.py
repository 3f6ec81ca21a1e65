"""What a table is compared by: its header levels, row labels, caption and section, each as stems."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter
from zlib import crc32

from msgspec import Struct

from tablesift.core.model import Cell, Table
from tablesift.language import kinds
from tablesift.language.characters import simplified
from tablesift.language.text import fold
from tablesift.language.words.search import CHAPTER_NUMBER, SAME_MEANING, TABLE_NUMBER
from tablesift.similarity.terms import SMALL_WORDS, terms

MOST_COLUMNS = 200
_MOST_LEVELS = 6
_MOST_ROWS = 300
_LONGEST_TEXT = 200
_LABELS_AS_TRAITS = 24
YEAR = "year"

_table_or_chapter = re.compile(f"{TABLE_NUMBER}|{CHAPTER_NUMBER}").match
_SAME_MEANING = [(re.compile(wording), same) for wording, same in SAME_MEANING]
_has_letter = re.compile(r"[^\W\d_]").search
is_year = re.compile(kinds.YEAR).fullmatch


class Shape(Struct, frozen=True, array_like=True):
    """Stems are sorted and joined by spaces."""

    levels: tuple[tuple[str, ...], ...]
    labels: str
    caption: str
    section: str


def shape_of(table: Table, labels: list[str]) -> Shape:
    paths = [path[-_MOST_LEVELS:] for path in header_paths(table)[:MOST_COLUMNS] if path]
    # A title that spans the levels below it belongs to them too.
    levels = (
        tuple(filter(None, map(key, dict.fromkeys(path[min(depth, len(path) - 1)] for path in paths))))
        for depth in range(max(map(len, paths), default=0))
    )
    caption = key(table.caption or "")
    headings = [heading for heading in map(key, table.section) if heading != caption]
    return Shape(
        tuple(level for level in dict.fromkeys(levels) if level),
        _union(map(key, labels)),
        caption,
        _union(headings[-2:]),
    )


def header_paths(table: Table) -> tuple[tuple[str, ...], ...]:
    """The first row stands in where no header was found."""
    if table.header_rows and any(table.columns):
        return table.columns
    first = {cell.col: cell.text for cell in takewhile(lambda cell: cell.row == 0, table.cells) if cell.value is None}
    return tuple((first[col],) if first.get(col) else () for col in range(table.n_cols))


def label_column(table: Table) -> int | None:
    """The first column that is mostly words."""
    return _first_of_words(_body_words(table))


def row_labels(table: Table) -> list[str]:
    cells = _body_words(table)
    column = _first_of_words(cells)
    return [cell.text for cell in cells if cell.col == column]


def _body_words(table: Table) -> list[Cell]:
    first, end = (bisect_left(table.cells, table.header_rows + rows, key=attrgetter("row")) for rows in (0, _MOST_ROWS))
    return [cell for cell in table.cells[first:end] if cell.value is None and _has_letter(cell.text)]


def _first_of_words(cells: list[Cell]) -> int | None:
    counts = Counter([cell.col for cell in cells])
    most = max(counts.values(), default=0)
    return min((col for col, count in counts.items() if 2 * count >= most), default=None)


def stems(text: str) -> list[str]:
    """Without small words. 年末数 is 期末余额, and 本年发生额 is 本期金额."""
    folded = simplified(fold(text[:_LONGEST_TEXT]))
    for wording, same in _SAME_MEANING:
        folded = wording.sub(same, folded)
    found = terms(folded, ends=False)
    return [stem for stem in found if stem not in SMALL_WORDS] or found or folded.split()


@lru_cache(maxsize=16384)
def key(text: str) -> str:
    """The stems of a text without its numbering, and with all years alike: last year's table is the same table."""
    folded = simplified(fold(text[:_LONGEST_TEXT]))
    number = _table_or_chapter(folded) or kinds.numbering(folded)
    name = folded[number.end() :] if number else folded
    return " ".join(sorted({YEAR if is_year(stem) else stem for stem in stems(name or folded)}))


def traits_of(shape: Shape, labels: list[str]) -> dict[str, list[str]]:
    """For each part of the shape, tokens that a like table probably shares. They find the tables worth scoring."""
    titles = {title for level in shape.levels for title in level}
    # Taking the smallest hashes samples the same labels in every table that has them.
    sample = sorted(_hashed("l", set(map(key, labels))))[:_LABELS_AS_TRAITS]
    return {
        "header": _hashed("t", titles) + _hashed("h", _union(titles).split()),
        "whole header": _hashed("w", [_union(titles)]),
        "labels": sample,
        "whole labels": _hashed("m", [shape.labels]),
        "caption": _hashed("c", shape.caption.split()),
        "whole caption": _hashed("d", [shape.caption]),
    }


def _hashed(kind: str, texts: Iterable[str]) -> list[str]:
    return [f"{kind}{crc32(text.encode()):08x}" for text in texts if text]


def _union(keys: Iterable[str]) -> str:
    return " ".join(sorted(set(" ".join(keys).split())))
