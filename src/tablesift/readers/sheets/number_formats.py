"""Shows a stored number as its spreadsheet format does."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from operator import eq, ge, gt, le, lt, ne

from tablesift.readers.sheets.date_formats import date_shower, is_date

Shown = tuple[str, str | None]
"""The text, and the number in the text's own unit (12.5 for 12.5%); None for dates, codes and dashes."""
Shower = Callable[[float], Shown]

# Formats that a workbook names by number alone. Those that follow the computer's region are given as ISO dates.
BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 48: "##0.0E+0"},
    **{12: "# ?/?", 13: "# ??/??", 14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM"},
    **{19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 45: "mm:ss", 46: "[h]:mm:ss"},
    **{47: "mm:ss.0", 30: "m-d-yy", 31: "yyyy年m月d日", 41: '#,##0;(#,##0);"-"', 43: '#,##0.00;(#,##0.00);"-"'},
    **{42: '#,##0;(#,##0);"-"', 44: '#,##0.00;(#,##0.00);"-"'},
    **dict.fromkeys((5, 6, 37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((7, 8, 39, 40), "#,##0.00;(#,##0.00)"),
    **dict.fromkeys((27, 36, 50, 52, 57), "yyyy年m月"),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), "m月d日"),
    **{32: 'h"时"mm"分"', 33: 'h"时"mm"分"ss"秒"'},
    **dict.fromkeys((34, 55), '上午/下午h"时"mm"分"'),
    **dict.fromkeys((35, 56), '上午/下午h"时"mm"分"ss"秒"'),
}
# These marks stand for the computer's own long date and time, whatever follows them.
_REGIONAL = {"[$-f800]": 14, "[$-x-sysdate]": 14, "[$-f400]": 21, "[$-x-systime]": 21}

_TOKEN = re.compile(
    r'"[^"]*"|[\\!_*].|\[[^\]]*\]|general|g/通用格式|am/pm|上午/下午|a/p|e[-+]|y+|m+|d+|h+|s+|a{3,4}|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+\.?\d*)\]").fullmatch
_COMPARISONS = {"<=": le, ">=": ge, "<>": ne, "<": lt, ">": gt, "=": eq}
_DIGITS = ("0", "#", "?")
_LONGEST_FORMAT = 255
_IDENTIFIER = 1e15
"""From here on a whole number has more digits than a spreadsheet keeps."""


@lru_cache(maxsize=1024)
def shower(code: str, from_1904: bool = False) -> Shower:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_FORMAT]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if len(sections) > 1 and "@" in sections[-1]:
        sections.pop()
    showers = [_section_shower(tokens, from_1904) for tokens in sections[:3]]
    if showers == [show_general]:
        return show_general
    conditions = [next(filter(None, map(_CONDITION, tokens)), None) for tokens in sections[:3]]
    if not any(conditions):
        return _by_sign(showers, sections[1] if len(sections) > 1 else [])
    signed = [_by_sign([show], []) for show in showers]

    def show_by_condition(number: float) -> Shown:
        for condition, show in zip(conditions, signed, strict=True):
            if condition is None or _COMPARISONS[condition[1]](number, float(condition[2])):
                return show(number)
        return show_general(number)

    return show_by_condition


def show_general(number: float) -> Shown:
    text = f"{number:.15g}"
    if "e" not in text and "n" not in text:
        return text, text
    if not isfinite(number):
        return "#NUM!", None
    if not 1e-20 < abs(number) < 1e21:
        return text.upper(), format(Decimal(text), "f")
    text = format(Decimal(text if abs(number) < 1 else repr(number)).normalize(), "f")
    return text, text if abs(number) < 1 else None


def _by_sign(showers: list[Shower], negative_tokens: list[str]) -> Shower:
    positive, negative, zero = showers[0], showers[1 if len(showers) > 1 else 0], showers[2 if len(showers) > 2 else 0]
    # Red alone may mark a negative, and text has no colour.
    is_marked = any(mark in _literal(token) for token in negative_tokens for mark in "-−–(（△▲")

    def show(number: float) -> Shown:
        if 0 < number < 1e21:
            return positive(number)
        if number == 0:
            return zero(0.0)
        if not -1e21 < number < 0:
            return show_general(number)
        text, value = negative(-number)
        if value is None and not any(map(str.isdigit, text)):
            return text, None
        return text if is_marked else "-" + text, value and "-" + value

    return show


def _literal(token: str) -> str:
    if token[0] == '"':
        return token[1:-1]
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token[1:2] == "$" else ""
    if len(token) == 2 and token[0] in "\\!_*":
        return token[1] if token[0] in "\\!" else ""
    return token


def _section_shower(tokens: list[str], from_1904: bool) -> Shower:
    if regional := _REGIONAL.get("".join(tokens[:1]).lower()):
        tokens = _TOKEN.findall(BUILT_IN[regional])
    if is_date(tokens):
        show_date = date_shower(tokens, [_literal(token) for token in tokens], from_1904)
        return lambda number: (show_date(number) or show_general(number)[0], None)
    places = [
        i for i, token in enumerate(tokens) if token in _DIGITS or token.lower() in ("general", "g/通用格式", "@")
    ]
    if not places:
        text = "".join(map(_literal, tokens)).strip()
        return lambda _: (text, None)
    first, last = places[0], places[-1] + 1
    first -= tokens[first - 1 : first] == ["."]
    while tokens[last : last + 1] in ([","], ["."]) or ("/" in tokens[first:] and "".join(tokens[last:])[:1].isdigit()):
        last += 1
    before, after = "".join(map(_literal, tokens[:first])).lstrip(), "".join(map(_literal, tokens[last:])).rstrip()
    show = _digits_shower(tokens[first:last], 100 ** tokens.count("%"))
    if not before and not after:
        return show

    # Accounting formats write zero as a dash and blank places: "-"??.
    hides_zero = "0" not in tokens[first:last] and before.endswith("-")

    def show_with_literals(number: float) -> Shown:
        if hides_zero and not number:
            return before + after, None
        text, value = show(number)
        return before + text + after, value

    return show_with_literals


def _digits_shower(tokens: list[str], factor: float) -> Shower:
    pattern = "".join(tokens)
    if not any(token in _DIGITS for token in tokens):
        return show_general
    if "/" in tokens:
        return _fraction_shower(pattern)
    whole, _, fraction = pattern.lower().partition("e")[0].partition(".")
    most, least = sum(map(fraction.count, _DIGITS)), fraction.count("0")
    if "e+" in pattern.lower() or "e-" in pattern.lower():
        return lambda number: (f"{number:.{most}E}", show_general(number)[1])
    factor /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    marks = [token for token in tokens if token not in (*_DIGITS, ",", ".") and _literal(token).strip()]
    if marks or (not most and whole.count("0") > 1 and "," not in whole and factor == 1):
        return _mask_shower(tokens, factor)
    grouping = "," if "," in whole.rstrip(",") or " " in whole else ""
    return _decimal_shower(factor, grouping, most, least)


def _decimal_shower(factor: float, grouping: str, most: int, least: int) -> Shower:
    layout = f"{grouping}.{most}f"
    # Spreadsheets round a half up, and 2.675 is stored a little below itself.
    nudge = 10.0 ** -(most + 6)

    def show(number: float) -> Shown:
        number *= factor
        text = format(number + nudge, layout)
        if least < most:
            text = (text[: least - most] + text[least - most :].rstrip("0")).rstrip(".")
        value = text.replace(",", "")
        if float(value) == number < _IDENTIFIER:
            return text, value
        exact = show_general(number)[1]
        return text, value if exact and float(exact) == float(value) else exact

    return show


def _mask_shower(tokens: list[str], factor: float) -> Shower:
    """Digits dealt into places: 000000, 000-0000, and 0!.0, which shows ten thousands."""
    places = [token for token in tokens if token != ","]
    decimals = sum(token in _DIGITS for token in places[places.index(".") :]) if "." in places else 0
    first = next(index for index, token in enumerate(places) if token in _DIGITS)

    def show(number: float) -> Shown:
        digits = list(str(int(number * factor * 10**decimals + 0.5)))
        text = ""
        for index, token in reversed(list(enumerate(places))):
            if token not in _DIGITS:
                text = _literal(token) + text
            elif digits:
                text = ("".join(digits) if index == first else digits.pop()) + text
            elif token == "0":
                text = "0" + text
        return text, None

    return show


def _fraction_shower(pattern: str) -> Shower:
    over, _, under = pattern.partition("/")
    fixed = int(under) if under.isdigit() else 0

    def show(number: float) -> Shown:
        whole = int(number) if " " in over else 0
        part = Fraction(number - whole).limit_denominator(10 ** max(len(under), 1) - 1)
        above, below = (round((number - whole) * fixed), fixed) if fixed else part.as_integer_ratio()
        text = str(whole + above // below) if above % below == 0 else f"{whole or ''} {above}/{below}".lstrip()
        return text, show_general(number)[1]

    return show
