"""Years, dates and lengths of periods in a title, whichever way it writes them."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

from tablesift.language.text import fold
from tablesift.language.words import periods as words

_ROC_EPOCH = 1911
_YEAR = "(?:19|20)[0-9]{2}"
_RAISED = re.compile("[¹²³⁰⁴-⁹]")
_DIGITS = str.maketrans(words.CHINESE_DIGITS)
_CHINESE_YEAR = re.compile(words.CHINESE_YEAR)
_CHINESE_NUMBER = re.compile(words.CHINESE_MONTH_OR_DAY)
_ROC_YEAR = re.compile(words.ROC_YEAR)
_YEAR_ALONE = re.compile(rf"(?<!\d){_YEAR}(?!\d)")
_FISCAL_YEAR = re.compile(words.FISCAL_YEAR.replace("YEARS", r"(?:\d\d){1,2}(?:[-–/](?:\d\d){1,2})?"))
_TWO_YEARS = re.compile(rf"(?<![\d./-])({_YEAR})[-–/]({_YEAR}|\d\d)(?![-./]?\d|[月])")
_MONTH = re.compile("|".join(f"({month})" for month in words.MONTH_NAMES))
_NAMED = f"(?:{'|'.join(words.MONTH_NAMES)})"
_DAYS = re.compile(
    rf"(?<!\d)(?P<month>\d\d?){words.MONTH_MARK}(?P<day>\d\d?)"
    rf"|(?<!\d){_YEAR}[-./ ](?P<month2>\d\d?)[-./ ](?P<day2>\d\d?)(?!\d)"
    rf"|(?<!\d)(?P<day3>\d\d?)(?:st|nd|rd|th)?[ -]?(?P<month3>{_NAMED})"
    rf"|\b(?P<month4>{_NAMED})\.? ?(?P<day4>\d\d?)(?!\d)"
    rf"|(?<![\d.])(?P<day5>\d\d?)[./](?P<month5>\d\d?)[./]{_YEAR}"
)
_MONTH_RANGE = re.compile(words.MONTH_RANGE.replace("NAMED", _NAMED))
_LENGTHS = [(re.compile(pattern).search, months) for pattern, months in words.LENGTHS.items()]


@lru_cache(maxsize=4096)
def in_arabic(title: str) -> str:
    """Folded, with 二零二一年三月, 民國110年3月 and FY2020/21 as 2021年3月 and 2021."""
    text = fold(_RAISED.sub("", title))
    if not text.isascii():
        text = _CHINESE_YEAR.sub(lambda found: " " * _follows_digit(found) + found[0].translate(_DIGITS), text)
        text = _CHINESE_NUMBER.sub(_as_number, text)
    text = _ROC_YEAR.sub(lambda found: str(int(found[1] or found[2]) + _ROC_EPOCH), text)
    return _TWO_YEARS.sub(_later_year, _FISCAL_YEAR.sub(_fiscal_year, text)).strip()


def _follows_digit(found: re.Match[str]) -> bool:
    """A bilingual title has 2021二零二一年."""
    return found.string[: found.start()][-1:].isdigit()


def _as_number(found: re.Match[str]) -> str:
    tens, ten, ones = found[0].translate(_DIGITS).partition(words.TEN)
    return f"{tens or 1}{ones or 0}" if ten else tens


def _fiscal_year(found: re.Match[str]) -> str:
    """A fiscal year is named after its end."""
    first, *last = re.split("[-–/]", found[1] or found[2])
    year = int(first) if len(first) == 4 else int(first) + (1900 if int(first) > 68 else 2000)
    return f" {year + any(str(year + 1).endswith(digits) for digits in last)}"


def _later_year(found: re.Match[str]) -> str:
    following = str(int(found[1]) + 1)
    # 2011-12 is as likely a month.
    return following if following.endswith(found[2]) and int(found[2]) > 12 and "/" in found[0] else found[0]


def find_years(title: str) -> list[int]:
    return list(map(int, _YEAR_ALONE.findall(in_arabic(title))))


def find_year(title: str) -> int | None:
    return next(iter(find_years(title)), None)


def _month(text: str) -> int:
    named = _MONTH.match(text)
    return (named.lastindex or 0) if named else int(text)


def find_day(title: str) -> tuple[int, int] | None:
    """The month and day that a title names; of a range, its end."""
    found = [
        [(name, text) for name, text in one.groupdict().items() if text] for one in _DAYS.finditer(in_arabic(title))
    ]
    if not found:
        return None
    parts = {name.rstrip("2345"): text for name, text in found[-1]}
    month, day = _month(parts["month"]), int(parts["day"])
    return (day, month) if month > 12 else (month, day)


def as_date(year: int | None, day: tuple[int, int] | None) -> date | None:
    with suppress(ValueError):
        return date(year, *day) if year and day else None
    return None


def find_months(title: str) -> int | None:
    """How long a period is: "nine months", 前三季度, 1-9月, "39 weeks"."""
    text = in_arabic(title)
    if (span := _MONTH_RANGE.search(text)) and len(ends := [_month(part) for part in span.groups() if part]) == 2:
        return (ends[1] - ends[0]) % 12 + 1
    return next((months for search, months in _LENGTHS if search(text)), None)
