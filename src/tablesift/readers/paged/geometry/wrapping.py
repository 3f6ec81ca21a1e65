"""Whether one text runs on into the text below it, judged by their words and widths."""

import re

from tablesift.language.text import is_cjk

_opens_item = re.compile(
    r"[•·●○◆■□▪►➢\ue000-\uf8ff]|[-－—–] ?[^\d\s]|[(（](?:\d{1,2}|[a-z]|[ivx]+|[一二三四五六七八九十]{1,3})[)）]\s*\S"
    r"|(?:\d{1,2}|[一二三四五六七八九十]{1,3})(?:[、．)）]|\.(?!\d))|[①-⑳]|其中[:：]|[加减減][:：]|[合小总總]\s*[计計]$"
    r"|(?:Total|Subtotal|Less|Add|Итого|Всего)\b"
).match
_is_left_hanging = re.compile(
    r"(?:[,，、/&(（“+=]|[^\W\d]-|[的及和与與或之对从为以在]"
    r"|\b(?:of|and|or|the|an?|to|for|from|in|on|by|with|at|as|per|и|или|в|на|по|от|с|для|к|за|из))$"
).search
is_total = re.compile(r"(?:total|итого|всего)\b|.{0,10}[合总總] ?[计計]", re.IGNORECASE).match
_cannot_open = re.compile(r"[)）”、，。；%的]|[\u4e00-\u9fff]$|(?:有限|责任)*公司$").match


def wording_evidence(upper: str, lower: str) -> float:
    """Above zero where `lower` reads as the rest of `upper`, below zero where it reads as a new item."""
    if upper[-1] in ":：":
        return -4.0
    if upper.count("(") + upper.count("（") > upper.count(")") + upper.count("）") or _cannot_open(lower):
        return 3.0
    if _opens_item(lower):
        return -3.0
    evidence = 2.0 if _is_left_hanging(upper[-12:]) else 0.0
    if lower[0].islower():
        evidence += 0.3 if upper[0].islower() else 1.5
    return evidence + (0.7 if lower[0] in "(（" else 0.0)


def first_word_share(text: str) -> float:
    """How much of a line's width its first unbreakable part takes."""
    if is_cjk(text):
        return min(1.0, 1.5 / len(text))
    length = next((i for i, letter in enumerate(text) if letter == " " or is_cjk(letter)), len(text))
    return (length + 1) / len(text)


def can_wrap(text: str) -> bool:
    """A lone short word does not fill a cell."""
    return " " in text or text[-1] == "-" or len(text) > (3 if is_cjk(text[-1]) else 12)
