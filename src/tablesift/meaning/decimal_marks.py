"""The decimal mark of delimited text, which has no prose to show it: 246.601 and 12,567 can each be read two ways."""

import re
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.cells import Block
from tablesift.core.model import Cell, Draft
from tablesift.meaning.numbers import COMMA, POINT, SPACED_COMMA, Notation, like_texts, parse_number

DOUBTS = {
    ".": "the point may mark decimals or thousands, and the file does not show which",
    ",": "the comma may mark decimals or thousands, and the file does not show which",
}
_NEITHER_MARK_NOR_END = bytes(set(range(256)) - set(b".,\0"))
_SAMPLED_CHARACTERS = 20_000
_two_way_marks = re.compile(r"([.,])(?<=[0-9][.,])[0-9]{3}(?![0-9]|\.[0-9])").findall
_has_two_way_point = re.compile(r"\.(?<=[0-9]\.)[0-9]{3}(?![0-9.])").search
_has_mark = re.compile(r"[.,][0-9]").search
_has_cyrillic = re.compile("[А-я]{3}").search
_has_accent = re.compile("[À-ÖØ-öø-ž]").search


class Marks(NamedTuple):
    notations: tuple[Notation, ...]
    """The likeliest first."""
    unsettled: str = ""
    """The marks that may as well part thousands as decimals."""


def find_marks(drafts: Iterable[Draft], text: str, separator: str) -> Marks:
    """By the numbers that have one reading only; where none has, or they disagree, by the language and separator."""
    by_column: dict[int, str] = {}
    for draft in drafts:
        _note_marks(draft.cells, draft.blocks, by_column)
    shown = set(by_column.values())
    sample = text[:_SAMPLED_CHARACTERS]
    is_russian = bool(_has_cyrillic(sample))
    comma_first = (SPACED_COMMA, POINT, COMMA) if is_russian else (COMMA, POINT)
    if len(shown) == 1:
        return Marks(comma_first if "," in shown else (POINT, COMMA))
    if is_russian:
        # Russian has decimal commas and groups no digits by points, but a file with commas between its fields or
        # with decimal points was written under other settings.
        is_foreign = separator == "," or "." in shown or _has_two_way_point(text)
        return Marks((POINT, COMMA), ",") if is_foreign else Marks(comma_first)
    # Where the comma is the decimal mark, fields are parted by semicolons and letters have accents; but not only there.
    may_be_continental = separator == ";" or (separator != "," and _has_accent(sample))
    return Marks((POINT, COMMA), ".," if may_be_continental else "")


def withhold_unsettled(body: list[Cell], blocks: list[Block], unsettled: str) -> None:
    """Puts a doubt in place of the value of each two-way number, unless other numbers in its column settle it."""
    shown: dict[int, str] = {}
    _note_marks(body, blocks, shown)
    _withhold(body, shown, unsettled)
    for at, block in enumerate(blocks):
        if _two_way_marks(block.texts.decode()):
            _withhold(cells := block.cells(), shown, unsettled)
            blocks[at] = Block.of(cells)


def _withhold(cells: list[Cell], shown: dict[int, str], unsettled: str) -> None:
    for at, cell in enumerate(cells):
        if cell.value and cell.col not in shown and (marks := _two_way_marks(cell.text)):
            is_two_way = len(_fitting_marks(cell.text)) == 2
            if is_two_way and marks[0] in unsettled:
                cells[at] = replace(cell, value=None, scale=None, doubt=DOUBTS[marks[0]])


def _note_marks(cells: Iterable[Cell], blocks: Iterable[Block], shown: dict[int, str]) -> None:
    """Adds, by column, the decimal mark of its first number that has one reading only."""
    _note_texts(((cell.col, cell.text) for cell in cells), shown)
    for block in blocks:
        _note_texts(_marked_texts(block, shown), shown)


def _note_texts(texts: Iterable[tuple[int, str]], shown: dict[int, str]) -> None:
    for col, text in texts:
        if col not in shown and _has_mark(text) and len(marks := _fitting_marks(text)) == 1:
            shown[col] = marks[0]


def _marked_texts(block: Block, shown: dict[int, str]) -> Iterable[tuple[int, str]]:
    """The columns and texts of the block's cells that may tell something new, with like texts only once."""
    import numpy as np

    marks = np.frombuffer(block.texts.translate(None, _NEITHER_MARK_NOR_END), np.uint8)
    has_mark = np.diff(np.flatnonzero(marks == 0), prepend=-1) > 1
    if shown.keys() >= set(np.frombuffer(block.cols, np.int32)[has_mark].tolist()):
        return ()
    pairs = zip(block.field("col"), like_texts(block.texts), strict=True)
    return dict.fromkeys(compress(pairs, has_mark.tolist()))


def _fitting_marks(text: str) -> list[str]:
    return [notation.mark for notation in (POINT, COMMA) if parse_number(text, notation)]
