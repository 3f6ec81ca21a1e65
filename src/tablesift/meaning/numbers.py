"""Printed numbers: their value, the scale that they state themselves, and the decimal mark."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate, repeat
from operator import add
from typing import NamedTuple

from tablesift.core.cells import parted
from tablesift.core.model import PageText
from tablesift.language.text import fold
from tablesift.language.words.labels import FALL, RISE
from tablesift.meaning.units import Unit, parse_unit

_LONGEST_NUMBER = 64
_LIKE_DIGITS = bytes.maketrans(b"3456789", b"2222222")
_SPACES = " \u00a0\u2009\u202f"


class Notation:
    """One way of marking decimals and grouping thousands."""

    def __init__(self, mark: str, separators: str) -> None:
        # More than 15 bare digits make an identifier, and a leading zero makes a code.
        bare = "[1-9][0-9]{0,14}|0"
        grouped = f"[1-9][0-9]{{0,2}}(?P<by>[{separators}])[0-9]{{3}}(?:(?P=by)[0-9]{{3}})*"
        self.mark = mark
        self.separator = separators[0]
        self._plain = (
            f"-?+(?:[1-9][0-9]{{0,2}}+(?:(?:[{self.separator}][0-9][0-9][0-9])+|[0-9]{{0,12}}+)|0)(?:[{mark}][0-9]++|)"
        )
        self.is_plain = re.compile(self._plain).fullmatch
        """The commonest form, whose value needs only `separator` removed and `mark` replaced."""
        self._fits = re.compile(f"(?:{grouped}|{bare})(?:[{mark}][0-9]+)?|[{mark}][0-9]+").fullmatch
        self._to_decimal = str.maketrans(mark, ".", separators)

    def read(self, digits: str) -> str | None:
        if not self._fits(digits):
            return None
        value = digits.translate(self._to_decimal)
        return "0" + value if value[0] == "." else value

    def read_plain(self, texts: bytes) -> tuple[bytes, dict[int, bytes]]:
        """Of a block's texts: the values of the plain numbers, as a block holds them; and the others by their index."""
        # The pieces alternate: a run of plain numbers, another text, and the nothing between two matches.
        pieces = re.split(f"((?:{self._plain}\\0)*+)([^\\0]*+)\\0".encode(), texts + b"\0")
        runs, others = pieces[1::3], pieces[2::3]
        indexes = map(add, accumulate(map(bytes.count, runs, repeat(0))), range(len(others) - 1))
        values = b"\0".join(runs).replace(self.separator.encode(), b"").replace(b",", b".")
        return values, dict(zip(indexes, others, strict=False))


POINT = Notation(".", f",{_SPACES}'’")
COMMA = Notation(",", f".{_SPACES}'’")
SPACED_COMMA = Notation(",", _SPACES)


class Number(NamedTuple):
    value: str
    unit: Unit | None
    """What the cell itself states: `%`, `万元`, `$`."""


_HALF_WIDTH = str.maketrans("０１２３４５６７８９，．", "0123456789,.")
_has_full_width = re.compile("[０-９，．]").search
has_digit = re.compile("[0-9０-９]").search
may_be_number = re.compile(r"(?![0-9]+ ?[年月、]|[^\W\d]{5}|[A-Za-z]{4})\D{0,16}\d").match
"""A quick test that turns most labels and dates away."""
_split = re.compile(
    f"([^0-9]{{0,16}}?)([.]?[0-9]+(?:[,.{_SPACES}'’][0-9]+)*)"
    "(?:[eE]([-+−][0-9]{1,2})| ?[×x] ?10(⁻?[⁰¹²³⁴-⁹]{1,2}))?(.{0,24})",
    re.DOTALL,
).fullmatch
_EXPONENT = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
_NOTE_MARKS = re.compile(
    r"(?:\s*(?:[*＊∗⋆†‡§①-⑳]|⁽?[⁰¹²³⁴-⁹ᵃ-ᵛ][,⁾]?|[(（\[]?附?[注註]\s?\d{0,2}[)）\]]?|\([a-z]\)|\[\w{1,2}\])|\(\d\))+\s*$"
)
_RAISED_BEFORE_BRACKET = re.compile(r"[⁰¹²³⁴-⁹]+\)[,;]?")
_MINUS = re.compile(f"[-−–—‐‑]|{FALL}")
_PLUS = re.compile(rf"\+|{RISE}")


def like_texts(texts: bytes) -> list[str]:
    """A block's texts, with the digits made alike that never decide whether a text is a number or gives a unit."""
    # Powers stay as they are, and years stay years.
    return parted(texts if b"^" in texts else texts.replace(b"19", b"20").translate(_LIKE_DIGITS))


def is_number(text: str) -> bool:
    """Whether the text is one number under either decimal mark."""
    return bool(POINT.is_plain(text) or (may_be_number(text) and (parse_number(text) or parse_number(text, COMMA))))


def parse_number(text: str, notation: Notation = POINT) -> Number | None:
    if len(text) > _LONGEST_NUMBER or not may_be_number(text):
        return None
    parts = _split(text.translate(_HALF_WIDTH) if _has_full_width(text) else text)
    if parts is None:
        return None
    before, digits, exponent, power, after = parts.groups()
    # Accounting systems put the minus last (20345.75-); after bare digits it is rather a range or a cut word.
    if after == "-" and not before and not digits.isdigit():
        before, after = after, ""
    affixes = _read_affixes(before, after)
    if affixes is None or (value := notation.read(digits)) is None:
        return None
    if exponent or power:
        value = format(Decimal(f"{value}e{(exponent or power).translate(_EXPONENT)}"), "f")
    sign, unit = affixes
    return Number(sign + value, unit)


@lru_cache(maxsize=4096)
def _read_affixes(before: str, after: str) -> tuple[str, Unit | None] | None:
    """The sign and unit that the texts around the digits give; None when they make it something other than a number."""
    if before.startswith("— "):  # A nil and the figure printed under it, not a minus.
        return None
    before = fold(before)
    # In 12.5¹) the bracket belongs to the note mark, unless it closes one before the number.
    after = _RAISED_BEFORE_BRACKET.sub(")" if "(" in before else "", after)
    after = fold(_NOTE_MARKS.sub("", after))
    bracketed = "(" in before and ")" in after
    if bracketed:
        before, after = before.replace("(", "", 1), after.replace(")", "", 1)
    before, minuses = _MINUS.subn("", before, 1)
    if not minuses:
        before = _PLUS.sub("", before, 1)
    sign = "-" if bracketed or minuses else ""
    before, after = before.strip(), after.strip()
    if not before and not after:
        return sign, None
    if before and not ((prefix := parse_unit(before)) and prefix.kind == "money" and prefix.scale in (None, 1)):
        return None
    unit = parse_unit(f"{before} {after}")
    return None if unit is None or after[:1] in ("(", ",", ";") else (sign, unit)


_SAMPLED_PAGES = 8
_SAMPLED_CHARACTERS = 2000
_cyrillic_words = re.compile("[а-я]{3,}").findall
_point_amounts = re.compile(r",[0-9]{3}[.,][0-9]").findall
_point_decimals = re.compile(r"\.(?<=[0-9]\.)[0-9]{1,2}(?![.,]?[0-9])(?<!\.[0-9]{2}\.[0-9]{2})").findall
_comma_decimals = re.compile(r",(?<=[0-9],)(?:[0-9]{1,2}|[0-9]{4,})(?![.,]?[0-9\]])").findall


def likely_notations(texts: Sequence[PageText]) -> tuple[Notation, ...]:
    """The notations in the order that a sample of the document's text favours them."""
    pages = texts[:: len(texts) // _SAMPLED_PAGES + 1]
    length = _SAMPLED_CHARACTERS * _SAMPLED_PAGES // max(len(pages), 1)
    sample = "\n".join(page.text[:length] for page in pages)
    commas = len(_comma_decimals(sample))
    cyrillic = 0 if sample.isascii() else len(_cyrillic_words(sample))
    # Russian text is full of dotted dates and section numbers, which say nothing of its decimals.
    if cyrillic * 100 > len(sample) and commas >= len(_point_amounts(sample)):
        return SPACED_COMMA, POINT, COMMA
    if commas and commas > len(_point_decimals(sample)) + len(_point_amounts(sample)):
        return COMMA, POINT
    return POINT, COMMA
