"""The decimal mark of delimited text, which has no prose to show it: 246.601 and 12,567 can each be read two ways."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.model import Cell
from tablesift.meaning.numbers import COMMA, POINT, SPACED_COMMA, Notation, parse_number

DOUBTS = {
    ".": "the point may mark decimals or thousands, and the file does not show which",
    ",": "the comma may mark decimals or thousands, and the file does not show which",
}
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


def find_marks(cells: Iterable[Cell], text: str, separator: str) -> Marks:
    """By the numbers that have one reading only; where none has, or they disagree, by the language and separator."""
    shown = set(_shown_marks(cells).values())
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


def withhold_unsettled(body: list[Cell], unsettled: str) -> None:
    """Puts a doubt in place of the value of each two-way number, unless other numbers in its column settle it."""
    shown = _shown_marks(body)
    for at, cell in enumerate(body):
        if cell.value and cell.col not in shown and (marks := _two_way_marks(cell.text)):
            is_two_way = len(_fitting_marks(cell.text)) == 2
            if is_two_way and marks[0] in unsettled:
                body[at] = replace(cell, value=None, scale=None, doubt=DOUBTS[marks[0]])


def _shown_marks(cells: Iterable[Cell]) -> dict[int, str]:
    """By column, the decimal mark of its first number that has one reading only."""
    shown: dict[int, str] = {}
    for cell in cells:
        if cell.col not in shown and _has_mark(cell.text) and len(marks := _fitting_marks(cell.text)) == 1:
            shown[cell.col] = marks[0]
    return shown


def _fitting_marks(text: str) -> list[str]:
    return [notation.mark for notation in (POINT, COMMA) if parse_number(text, notation)]
