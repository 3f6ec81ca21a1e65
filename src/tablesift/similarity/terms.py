"""Text as the terms that are searched and compared: word stems, numbers, and pairs of Chinese characters."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

from Stemmer import Stemmer

from tablesift.language.characters import HAN, simplified
from tablesift.language.text import fold
from tablesift.language.words.search import CASE_ENDING, FLEETING_VOWEL, IRREGULAR_STEMS, POSSESSIVE, SMALL

_LONGEST_TERM = 64
_pieces = re.compile(rf"([{HAN}]+)|(\d+(?:[.,]\d+)*)|([^\W\d_{HAN}]+)").findall
_has_thousands = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?").fullmatch
_CASE_ENDING = re.compile(CASE_ENDING)
_FLEETING_VOWEL = re.compile(FLEETING_VOWEL)
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSEEN = re.compile(f"[\u00ad\u0301\u200b-\u200d\u2060\ufeff]|{POSSESSIVE}")


def terms(text: str, *, ends: bool = True) -> list[str]:
    """In order. With `ends`, a run of Chinese ends with its last character alone, so that each one starts a term."""
    found: list[str] = []
    for run, number, word in _pieces(_UNSEEN.sub("", fold(text))):
        if run := simplified(run):
            found += [run[at : at + 2] for at in range(len(run) if ends or len(run) == 1 else len(run) - 1)]
        else:
            found.append(_plain_number(number) if number else _stem(word[:_LONGEST_TERM]))
    return found


def joined_terms(texts: Iterable[str | None]) -> str:
    return " ".join([_joined(text) for text in texts if text])


def joined_values(values: list[str]) -> str:
    """The terms of numbers that are plain decimals already."""
    return " ".join([value.rstrip("0").rstrip(".") if "." in value else value for value in values]).replace("-", "")


def _plain_number(digits: str) -> str:
    """1,234.50 and 1234,5 are both 1234.5."""
    number = digits.replace(",", "" if _has_thousands(digits) else ".")
    return joined_values([number]) if number.count(".") == 1 else number


@lru_cache(maxsize=16384)
def _joined(text: str) -> str:
    return " ".join(terms(text))


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    if not "а" <= word[0] <= "ё":
        # A stemmer must not be shared between threads, and costs little to make.
        return str(Stemmer("english", 0).stemWord(_ACCENTS.sub("", normalize("NFD", word))))
    # Tables speak in nouns and adjectives. Snowball takes some for verbs (кредит → кред, but кредиты → кредит).
    word = word.replace("ё", "е")
    while word not in IRREGULAR_STEMS and (stem := _CASE_ENDING.sub("", word)) != word:
        word = stem
    return IRREGULAR_STEMS.get(word) or _FLEETING_VOWEL.sub("", word)  # остаток, остатки


SMALL_WORDS = frozenset(terms(SMALL))
