"""Shows a stored day count as its date or time format does."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

from tablesift.language.words import calendar
from tablesift.readers.numerals import numeral

_HALF_DAYS = ("am/pm", "a/p", calendar.CHINESE_HALF_DAYS)
_is_field = re.compile(r"y+|m+|d+|h+|s+|a{3,4}|\[(?:h+|m+|s+)\]|" + "|".join(_HALF_DAYS)).fullmatch
_LANGUAGES = {
    "ru": re.compile(r"\[\$-(?:\w*(?:419|fc19)|ru-.*)\]").fullmatch,
    "zh": re.compile(r"\[\$-(?:\w*[48c]04|zh-.*)\]").fullmatch,
}
_TAIWAN = ("[$-404]", "[$-zh-tw]")
_TAIWAN_YEAR_0 = 1911
_IN_CHINESE_NUMERALS = "[dbnum1]"
_NUMBER = re.compile("[0-9]+")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DAY = 86_400
_LAST_DAY = 2_957_000
_FALSE_LEAP_DAY = 60
"""Spreadsheets count a 29 February 1900."""

Field = Callable[[datetime, float], str]


def plain_date(iso: str) -> str:
    """For the few files that store a date as text."""
    return iso[:19].removesuffix("T00:00:00").replace("T", " ")


def is_date(tokens: list[str]) -> bool:
    return any(_is_field(token.lower()) for token in tokens)


def date_shower(tokens: list[str], literals: list[str], from_1904: bool) -> Callable[[float], str | None]:
    """The function gives None for a number that is no date."""
    tokens = [token.lower() for token in tokens]
    fields = [_field(tokens, index) or literal for index, literal in enumerate(literals)]
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    decimals = tokens.count("0")

    def show(days: float) -> str | None:
        if days > _LAST_DAY:
            return None
        seconds = round(days * _DAY, decimals)
        moment = epoch + timedelta(days=days < _FALSE_LEAP_DAY and not from_1904, seconds=seconds)
        text = "".join([field if isinstance(field, str) else field(moment, seconds) for field in fields]).strip()
        return _NUMBER.sub(_in_chinese, text) if _IN_CHINESE_NUMERALS in tokens else text

    return show


def _in_chinese(number: re.Match[str]) -> str:
    """A year is read digit by digit."""
    if len(number[0]) > 2 or not int(number[0]):
        return "".join(calendar.CHINESE_DIGITS[int(digit)] for digit in number[0])
    return numeral(int(number[0]), "chineseCounting")


def _field(tokens: list[str], index: int) -> Field | None:
    token = tokens[index]
    width = len(token)
    if token == "0":
        place = tokens[:index].count("0")
        return lambda moment, _: f"{moment.microsecond:06}"[place : place + 1]
    if token == "e":
        # The year of the region's era. An era's name, g, is left out, so only Taiwan's count is kept.
        start = 0 if set(_TAIWAN).isdisjoint(tokens) else _TAIWAN_YEAR_0
        return lambda moment, _: "" if tokens[index - 1 : index] == ["e"] else str(moment.year - start)
    if token == "g":
        return lambda moment, _: ""
    if not _is_field(token):
        return None
    if token[0] == "[":
        return lambda _, seconds: f"{int(seconds // _SECONDS[token[1]]):0{width - 2}}"
    if token in _HALF_DAYS:
        halves = calendar.CHINESE_HALF_DAYS if token == "am/pm" and _language(tokens) == "zh" else token.upper()
        return lambda moment, _: halves.split("/")[moment.hour >= 12]
    if token[0] == "y":
        return lambda moment, _: str(moment.year)[0 if width > 2 else 2 :]
    if token[0] == "a":
        return lambda moment, _: calendar.WEEKDAYS["zh"].split()[moment.weekday()][0 if width > 3 else -1 :]
    if token[0] == "h" and not set(_HALF_DAYS).isdisjoint(tokens):
        return lambda moment, _: f"{moment.hour % 12 or 12:0{width}}"
    if token[0] in "md" and width > 2:
        return _name_field(tokens, token)
    name = {"d": "day", "h": "hour", "s": "second", "m": "minute" if _is_minute(tokens, index) else "month"}[token[0]]
    return lambda moment, _: str(getattr(moment, name)).zfill(width)


def _language(tokens: list[str]) -> str:
    return next((language for language, is_marked in _LANGUAGES.items() if any(map(is_marked, tokens))), "en")


def _name_field(tokens: list[str], token: str) -> Field:
    language = _language(tokens)
    if token[0] == "d":
        weekdays = (calendar.SHORT_WEEKDAYS if len(token) == 3 else calendar.WEEKDAYS)[language].split()
        return lambda moment, _: weekdays[moment.weekday()]
    names = calendar.MONTH_NAMES_AFTER_A_DAY if "d" in tokens or "dd" in tokens else calendar.MONTH_NAMES
    months, length = names[language].split(), {3: 3, 5: 1}.get(len(token))
    return lambda moment, _: months[moment.month - 1][:length]


def _is_minute(tokens: list[str], index: int) -> bool:
    """`m` is the minute after hours or before seconds, and the month anywhere else."""
    before = next(filter(_is_field, reversed(tokens[:index])), "")
    after = next(filter(_is_field, tokens[index + 1 :]), "")
    return "h" in before or "s" in after
