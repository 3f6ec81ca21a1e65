"""A printed number as an Excel number with a format that shows it as it was printed."""

import re
from collections.abc import Callable
from functools import lru_cache

Speller = Callable[[str, str], str | None]
"""From a text and its value. It gives None for the few that need `as_printed`, such as a negative zero."""

_EXACT_DIGITS = 15
_SHAPE = str.maketrans("123456789０１２３４５６７８９", "0" * 19)
_LONGEST_WHOLE_OF_A_FLOAT = 10
_MINUS = ("", "-", "−", "－")
_PERCENT = re.compile(r"\s*([)）]?)\s*[%％]").match
_EXPONENT = re.compile("[eE][-+−]?0+| ?[×x] ?00⁻?[⁰¹²³⁴-⁹]+").match
_PARTS = re.compile(r"(?P<before>[^0]*?)(?P<digits>[.,]?0+(?:[.,'’，．\s]0+)*)(?P<after>.*)", re.DOTALL)


def as_printed(text: str, value: str) -> tuple[float, str] | None:
    """None where Excel would round the number, as it does beyond 15 digits."""
    shape = text.translate(_SHAPE)
    number_format = _format_for(shape, shape if value == text else value.translate(_SHAPE))
    if number_format is None and (number_format := _format_of_rare(text, value)) is None:
        return None
    before, digits, suffix_length = number_format
    # The text after the digits may hold digits of its own, as in 35.43%注1.
    is_percent, positive, negative = _dressed(before, digits, text[len(text) - suffix_length :])
    number = float(f"{value}e-2" if is_percent else value)
    return number, positive if number >= 0 else negative


def by_shape(text: str, value: str) -> tuple[str, Speller] | None:
    """What `as_printed` gives for every number whose text and value are these but for their digits, all 0 here.

    That is the format, and a function that spells the number. None where the format depends on the digits.
    """
    if (found := _format_for(text.translate(_SHAPE), value)) is None:
        is_float = text == value and 0 < value.find(".") <= _LONGEST_WHOLE_OF_A_FLOAT
        return ("General", _spell_float) if is_float else None
    before, digits, suffix_length = found
    if "0" in (after := text[len(text) - suffix_length :]):
        return None
    is_percent, positive, negative = _dressed(before, digits, after)
    return negative if value[0] == "-" else positive, _spell_percent if is_percent else _spell_plain


def _spell_plain(text: str, value: str) -> str | None:
    digits = value.rstrip("0").rstrip(".") if value[-1] == "0" and "." in value else value
    return None if digits == "-0" else digits


def _spell_percent(text: str, value: str) -> str | None:
    return repr(number).removesuffix(".0") if (number := float(f"{value}e-2")) else None


def _spell_float(text: str, value: str) -> str | None:
    return value if text == value == repr(float(value)) else None


@lru_cache(maxsize=4096)
def _dressed(before: str, digits: str, after: str) -> tuple[bool, str, str]:
    """Whether it is a percentage, and its formats for a positive and for a negative number."""
    if percent := _PERCENT(after):
        plain = f"{digits}%"
        shown = f"{_literal(before)}{digits}{_literal(percent[1])}%{_literal(after[percent.end() :])}"
    else:
        plain, shown = digits, _literal(before) + digits + _literal(after)
    is_bare = before.strip() in _MINUS and shown == _literal(before) + plain
    return bool(percent), shown, plain if is_bare else f"{plain};{shown}"


def _format_of_rare(text: str, value: str) -> tuple[str, str, int] | None:
    whole = value.partition(".")[0]
    # A program's own floats, such as 610.2958333333333, are what a workbook stores, to the last digit.
    if text == value == repr(float(value)) and len(whole) <= _LONGEST_WHOLE_OF_A_FLOAT:
        return "", "General", 0
    # A stored 9.79 that is shown as 10 has a digit less than its text.
    if set(whole.lstrip("-")) == {"9"}:
        return _format_for(text.translate(_SHAPE), f"{whole}0".translate(_SHAPE))
    return None


@lru_cache(maxsize=4096)
def _format_for(text: str, value: str) -> tuple[str, str, int] | None:
    """From the shapes of a text and its value, in which every digit is 0."""
    parts = _PARTS.fullmatch(text)
    if not parts or text.count("0") > _EXACT_DIGITS or not re.fullmatch(r"-?0{1,15}(\.0+)?", value):
        return None
    before, digits, after = parts.groups()
    groups = re.split("[^0]", digits)
    if exponent := _EXPONENT(after):
        return before, ".".join(["0", *groups[1:2]]) + "E+00", len(after) - exponent.end()
    whole_digits = value.partition(".")[0].count("0")
    if digits.count("0") == whole_digits and groups[0]:
        decimals = ""
    elif len(groups) > 1 and max(digits.count("0") - len(groups[-1]), 1) == whole_digits:
        decimals = "." + groups.pop()
    else:
        return None
    return before, ("#,##0" if len(groups) > 1 else "0") + decimals, len(after)


def _literal(text: str) -> str:
    return '"' + text.replace('"', '"\\""') + '"' if text else ""
