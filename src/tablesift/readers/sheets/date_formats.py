"""Shows a stored day count as its date or time format does."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

_ENGLISH = "January February March April May June July August September October November December"
_RUSSIAN = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"
_RUSSIAN_ALONE = "Январь Февраль Март Апрель Май Июнь Июль Август Сентябрь Октябрь Ноябрь Декабрь"
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_is_field = re.compile(r"y+|m+|d+|h+|s+|a{3,4}|\[(?:h+|m+|s+)\]|am/pm|a/p").fullmatch
_is_russian = re.compile(r"\[\$-(?:\w*(?:419|fc19)|ru-.*)\]").fullmatch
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
        return "".join([field if isinstance(field, str) else field(moment, seconds) for field in fields]).strip()

    return show


def _field(tokens: list[str], index: int) -> Field | None:
    token = tokens[index]
    width = len(token)
    if token == "0":
        place = tokens[:index].count("0")
        return lambda moment, _: f"{moment.microsecond:06}"[place : place + 1]
    if not _is_field(token):
        return None
    if token[0] == "[":
        return lambda _, seconds: f"{int(seconds // _SECONDS[token[1]]):0{width - 2}}"
    if "/" in token:
        return lambda moment, _: ("AM" if moment.hour < 12 else "PM")[: width // 2]
    if token[0] == "y":
        return lambda moment, _: str(moment.year)[0 if width > 2 else 2 :]
    if token[0] == "a":
        return lambda moment, _: "星期" * (width - 3) + "一二三四五六日"[moment.weekday()]
    if token[0] == "h" and ("am/pm" in tokens or "a/p" in tokens):
        return lambda moment, _: f"{moment.hour % 12 or 12:0{width}}"
    if token[0] in "md" and width > 2:
        return _name_field(tokens, token)
    name = {"d": "day", "h": "hour", "s": "second", "m": "minute" if _is_minute(tokens, index) else "month"}[token[0]]
    return lambda moment, _: str(getattr(moment, name)).zfill(width)


def _name_field(tokens: list[str], token: str) -> Field:
    length = {3: 3, 5: 1}.get(len(token))
    if token[0] == "d":
        return lambda moment, _: _WEEKDAYS[moment.weekday()][:length]
    russian = _RUSSIAN if "d" in tokens or "dd" in tokens else _RUSSIAN_ALONE
    months = (russian if any(map(_is_russian, tokens)) else _ENGLISH).split()
    return lambda moment, _: months[moment.month - 1][:length]


def _is_minute(tokens: list[str], index: int) -> bool:
    """`m` is the minute after hours or before seconds, and the month anywhere else."""
    before = next(filter(_is_field, reversed(tokens[:index])), "")
    after = next(filter(_is_field, tokens[index + 1 :]), "")
    return "h" in before or "s" in after
