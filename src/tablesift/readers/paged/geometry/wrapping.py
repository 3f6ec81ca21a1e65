"""Whether one text runs on into the text below it, judged by their words and widths."""

import re

from tablesift.language.text import is_cjk
from tablesift.language.words.items import TOTAL, TOTAL_AFTER_NAME
from tablesift.language.words.layout import BULLETS, CHINESE_NUMERAL, DEDUCTION, HANGING_END, ITEM_PREFIX, NO_OPENING

# Weights of evidence.
_AFTER_COLON = 4.0
_UNFINISHED = 3.0
_NEW_ITEM = 3.0
_HANGING = 2.0
_BOTH_LOWER_CASE = 0.3
_LOWER_CASE = 1.5
_BRACKET = 0.7

# Counts.
_CHINESE_WORD = 1.5
_SHORTEST_CHINESE_LINE = 3
_LONGEST_WORD = 12
opens_item = re.compile(
    rf"[{BULLETS}]|[-－—–] ?[^\d\s]|[(（](?:\d{{1,2}}|[a-z]|[ivx]+|{CHINESE_NUMERAL})[)）]\s*\S"
    rf"|(?:\d{{1,2}}|{CHINESE_NUMERAL})(?:[、．)）]|\.(?!\d))|[a-z]\) |[①-⑳]|{ITEM_PREFIX}|{DEDUCTION}"
    rf"|(?:{TOTAL_AFTER_NAME})$|(?![a-zа-я])(?i:{TOTAL})\b"
).match
opens_field = re.compile(r"[^\W\d]{1,8}：.").match
is_left_hanging = re.compile(rf"(?:[,，、/&(（“+=]|[^\W\d]-|{HANGING_END})$").search
_cannot_open = re.compile(f"[)）”、，。；%]|[\u4e00-\u9fff]$|{NO_OPENING}").match


def wording_evidence(upper: str, lower: str) -> float:
    """Above zero where `lower` reads as the rest of `upper`, below zero where it reads as a new item."""
    if upper[-1] in ":：":
        return -_AFTER_COLON
    if upper.count("(") + upper.count("（") > upper.count(")") + upper.count("）") or _cannot_open(lower):
        return _UNFINISHED
    if opens_item(lower) or (opens_field(upper) and opens_field(lower)):
        return -_NEW_ITEM
    evidence = _HANGING if is_left_hanging(upper[-12:]) else 0.0
    if lower[0].islower():
        evidence += _BOTH_LOWER_CASE if upper[0].islower() else _LOWER_CASE
    return evidence + (_BRACKET if lower[0] in "(（" else 0.0)


def first_word_share(text: str) -> float:
    """How much of a line's width its first unbreakable part takes."""
    if is_cjk(text):
        return min(1.0, _CHINESE_WORD / len(text))
    length = next((i for i, letter in enumerate(text) if letter == " " or is_cjk(letter)), len(text))
    return (length + 1) / len(text)


def can_wrap(text: str) -> bool:
    """A lone short word does not fill a cell."""
    return " " in text or text[-1] == "-" or len(text) > (_SHORTEST_CHINESE_LINE if is_cjk(text[-1]) else _LONGEST_WORD)
