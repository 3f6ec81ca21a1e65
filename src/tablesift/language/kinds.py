"""What a short text is: a nil, a period, a total or a numbering. Every package asks here. Texts are as printed."""

import re

from tablesift.language.words.items import ITEM_NUMBERING, NIL, TOTAL, TOTAL_AFTER_NAME
from tablesift.language.words.periods import BEFORE_YEAR, CHINESE_DAY, MONTHS, PART_OF_YEAR, ROC_PERIOD, YEAR_WORD

YEAR = "(?:19[0-9]{2}|20[0-6][0-9])"
_MARKS = "(?: ?[*⁽¹²³⁴⁵⁾ᵃ-ᶠ]+)?"
_CURRENCY = r"(?:[A-Z]{0,3}[$€£¥]|[A-Z]{3}) ?(?:['’]?000s?|m|million)|[A-Z]{0,3}[$€£¥]"

is_nil = re.compile(NIL).fullmatch
"""A dash or a word that stands where there is no figure."""

is_period = re.compile(
    rf"(?:{BEFORE_YEAR})?{YEAR}(?:\.0)?(?: ?[-–/] ?[0-9]{{2,4}})?(?: ?(?:{YEAR_WORD}))?"
    rf"{_MARKS}(?: \(.*\)| (?:{_CURRENCY}))?"
    rf"|{YEAR}[-./年][0-9]{{1,2}}[-./月](?:[0-9]{{1,2}}日?)?"
    rf"|{CHINESE_DAY}|{ROC_PERIOD}"
    rf"|[0-9]{{1,2}}[-./][0-9]{{1,2}}[-./](?:{YEAR}|[0-9]{{2}})"
    rf"|(?i:(?:[0-9]{{1,2}}[- ])?(?:{MONTHS})\.?(?:[- ][0-9]{{1,2}},?)?(?:[- ]{YEAR})?|(?:{PART_OF_YEAR}) ?[0-9/-]*)"
).fullmatch
"""A year, a date or a quarter; as a column's title, a year may have its unit after it."""

_find_total = re.compile(rf"(?:({TOTAL})\b|.{{0,16}}?({TOTAL_AFTER_NAME}))", re.IGNORECASE).match

numbering = re.compile(ITEM_NUMBERING, re.IGNORECASE).match
"""The number, letter or bullet that opens an item or a heading."""


def total_word(label: str) -> str | None:
    """The word that makes a label that of a total or a subtotal: Total in "Total assets", 合计 in 资产合计."""
    found = _find_total(label)
    return found and (found[1] or found[2])


def is_total(label: str) -> bool:
    return _find_total(label) is not None
