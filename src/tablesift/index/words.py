"""Tables ranked by the words that they hold."""

import re
import sqlite3
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from tablesift.core.errors import UsageError
from tablesift.core.model import Table
from tablesift.language.characters import is_han, simplified
from tablesift.language.text import squeeze
from tablesift.similarity.terms import SMALL_WORDS, joined_terms, terms

LONGEST_QUERY = 20_000
_WEIGHTS = "8.0, 3.0, 2.0, 1.0"
_PLACES = {
    "caption": "{caption}",
    "header or section": "{caption headers section}",
    "cells": "{caption headers section cells}",
}
_parts = re.compile(r'["“”«]([^"“”«»]*)["“”»]|((?:(?<=\d),(?=\d)|[^\s"“”«»,;，；、])+)').findall


def ranked_by_words(db: sqlite3.Connection, words: str) -> Iterator[tuple[int, float, str]]:
    """Each table's number, score and where the words are, best first. Later places are searched only if asked for."""
    seen = set()
    queries = _queries(words)
    for tier, (place, query) in enumerate(queries.items()):
        table = "captions" if place == "caption" else "words"
        rows = db.execute(
            f"SELECT rowid, bm25({table}, {_WEIGHTS}) FROM {table} WHERE {table} MATCH ? ORDER BY 2, 1", [query]
        )
        for at, rank in rows:
            if at not in seen:
                seen.add(at)
                # BM25 orders the tables of one place; its ranks are negative.
                yield at, round((len(_PLACES) - tier + rank / (rank - 10)) / (len(_PLACES) + 1), 4), place


def holding_words(db: sqlite3.Connection, words: str) -> set[int]:
    widest = list(_queries(words).values())[-1:]
    return {at for query in widest for (at,) in db.execute("SELECT rowid FROM words WHERE words MATCH ?", [query])}


def rows_holding(table: Table, words: str) -> Iterator[int]:
    """The rows below the header that hold one of the words."""
    wanted = [found[:-1] if _ends_a_pair(found) else found for found, _ in _words(words)]
    for row, cells in groupby(table.cells, attrgetter("row")):
        texts = [text for cell in cells for text in (cell.text, cell.value) if text]
        # Stemming every row of a long table would take seconds.
        plain = simplified(squeeze("".join(texts))).replace("ё", "е")
        for found in wanted:
            phrase = " ".join(["", *found]) + ("" if is_han(found[-1]) else " ")
            if all(term[:3] in plain for term in found) and phrase in f" {joined_terms(texts)} ":
                if row >= table.header_rows:
                    yield row
                break


def _words(words: str) -> list[tuple[list[str], bool]]:
    """The terms of each word, and whether it stands in quotation marks."""
    if len(words) > LONGEST_QUERY:
        raise UsageError(f"a search takes {LONGEST_QUERY:,} characters at most, not {len(words):,}")
    parts = [(found, bool(quoted)) for quoted, word in _parts(words) if (found := terms(quoted or word))]
    return [(found, quoted) for found, quoted in parts if quoted or not SMALL_WORDS.issuperset(found)] or parts


def _queries(words: str) -> dict[str, str]:
    """Only terms, which hold no quotation marks, reach a query; so no text is ever taken for its syntax."""
    parts = _words(words)
    if not parts:
        return {}
    whole = " AND ".join(dict.fromkeys(_phrase(found) for found, _ in parts))
    queries = {place: f"{columns}: ({whole})" for place, columns in _PLACES.items()}
    apart = " AND ".join(dict.fromkeys(_phrase(found) if quoted else _in_parts(found) for found, quoted in parts))
    return queries if apart == whole else queries | {"parts": apart}


def _phrase(found: list[str]) -> str:
    """The last Chinese character may start a pair in the table."""
    if not is_han(found[-1]):
        return f'"{" ".join(found)}"'
    return f'"{" ".join(found[:-1])}"' if _ends_a_pair(found) else f'"{" ".join(found)}" *'


def _ends_a_pair(found: list[str]) -> bool:
    return len(found) > 1 and len(found[-2]) == 2 and bool(is_han(found[-2]))


def _in_parts(found: list[str]) -> str:
    """Chinese is typed without spaces: 员工学历 finds 员工 and 学历, as each character is in a pair that is found."""
    pairs = [term if is_han(term) and len(term) == 2 else None for term in found]
    if sum(map(bool, pairs)) < 3:
        return _phrase(found)
    needs = []
    for term, before, own in zip(found, [None, *pairs], pairs, strict=False):
        if choices := [f'"{pair}"' for pair in (before, own) if pair]:
            needs.append(f"({' OR '.join(choices)})")
        elif not is_han(term):
            needs.append(f'"{term}"')
    return " AND ".join(dict.fromkeys(needs))
