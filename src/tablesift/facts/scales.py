"""The scale of an amount in a sentence that does not give its own: "$1,707" under "(dollars in thousands)"."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tablesift.facts.answers import Quantity
from tablesift.facts.prose import BREAK, Passage, Prose
from tablesift.language.words import facts as words
from tablesift.meaning.units import Unit, find_unit, parse_unit

_PAGES_AROUND = 1
_TEXT_AROUND = 6000
"""In characters, for a document without pages."""
_UNDER_A_TITLE = 200
_REACH = 120
_magnitudes = re.compile(words.STATES_MAGNITUDE).finditer
_is_for_all = re.compile(words.FOR_ALL_AMOUNTS).search
_is_for_document = re.compile(words.FOR_THE_DOCUMENT).search
_is_for_table = re.compile(words.FOR_A_TABLE).search
_is_under_title = re.compile(rf"(?:{words.TITLE_OF_PROSE}).*(?:\n.*\d{{4}}.*)?\n?$").search
_opens_part = re.compile(rf"(?:^|[\n{BREAK}])(?:{words.OPENS_A_PART})").search
_spelt = re.compile(words.SPELT_MAGNITUDE).search
_PER_SHARE = re.compile(rf"\s*(?:{words.PER_SHARE})")
_has_price = re.compile(words.PRICE).search
_has_cents = re.compile(r"[.,]\d\d$").search


class Declared(NamedTuple):
    page: int
    """Its index among the passages."""
    at: int
    """-1 in a running header."""
    unit: Unit
    words: str
    is_for_table: bool
    is_for_prose: bool
    is_for_document: bool


class Scales:
    def __init__(self, prose: Prose) -> None:
        self._prose = prose

    def settle(self, passage: Passage, quantity: Quantity) -> tuple[Unit | None, str]:
        """The declared unit if it clearly applies; or else the reason for doubt, if one may apply."""
        text, here = passage.text, (passage.index, quantity.start)
        clause = text[passage.start_of_clause(quantity.start) : quantity.start]
        has_cents = _has_cents(text, quantity.start, quantity.digits_end)
        if _PER_SHARE.match(text, quantity.end) or (has_cents and _PER_SHARE.search(clause)):
            return None, ""
        start, end = passage.start_of_sentence(quantity.start), passage.end_of_sentence(quantity.end)
        above = [one for one in self._declared if one[:2] < (passage.index, end)]
        for_prose = [one for one in above if one.is_for_prose]
        near = [one for one in above if one.page == passage.index and one.at > quantity.start - _TEXT_AROUND]
        # A line of its own is no part of the sentence below it, though no full stop parts them.
        own = [one for one in near if one.at >= start and not one.is_for_table and _is_inside_line(text, one.at)]
        is_spelt = self._spells_magnitudes(passage, quantity.start)
        if own:
            declared, is_clear = own[-1], len(own) == 1
        elif for_prose:
            declared = for_prose[-1]
            has_rival = any(one.unit.scale != declared.unit.scale and one[:2] > declared[:2] for one in near)
            is_clear = not (is_spelt or has_rival) and self._reaches(declared, *here)
        elif unsure := near or ([] if is_spelt else above or [one for one in self._declared if one.is_for_document]):
            declared, is_clear = unsure[-1], False
        else:
            return None, ""
        currencies = {quantity.unit and quantity.unit.currency, declared.unit.currency} - {None}
        is_price = has_cents or _has_price(clause) or _has_price(text, quantity.end, quantity.end + len(" each"))
        if is_clear and (declared.unit.scale == 1 or (not is_price and len(currencies) < 2)):
            return Unit("money", declared.unit.scale, next(iter(currencies), None)), ""
        declared = near[-1] if near and declared.unit.scale == 1 else declared
        page = self._prose.passage(declared.page).page
        doubt = f"{f'page {page}' if page else 'the document'} says “{declared.words}”, which was not applied to it"
        return None, doubt if declared.unit.scale != 1 else ""

    @cached_property
    def _declared(self) -> list[Declared]:
        found: list[Declared] = []
        for page in range(len(self._prose)):
            passage = self._prose.passage(page)
            for line in self._prose.furniture(page):
                header = Passage(page, passage.page, line, "")
                found += (one._replace(at=-1, is_for_prose=True) for one in _declarations(header))
            found += _declarations(passage)
        return found

    def _reaches(self, declared: Declared, page: int, at: int) -> bool:
        """A running header speaks for its page, and a section's statement until the next part of the document."""
        if declared.is_for_document or declared.at < 0:
            return declared.is_for_document or declared.page == page
        for index in range(declared.page, page + 1):
            passage = self._prose.passage(index)
            start = declared.at if index == declared.page else 0
            if _opens_part(passage.text, start, at if index == page else passage.own_length):
                return False
        return True

    def _spells_magnitudes(self, passage: Passage, at: int) -> bool:
        """Where sentences say "$5 million", a bare "$900" may well be just that."""
        if passage.page is None:
            return bool(_spelt(passage.text, max(at - _TEXT_AROUND, 0), at + _TEXT_AROUND))
        pages = range(max(passage.index - _PAGES_AROUND, 0), min(passage.index + _PAGES_AROUND + 1, len(self._prose)))
        return any(_spelt(self._prose.passage(page).text) for page in pages)


def _is_inside_line(text: str, at: int) -> bool:
    start = max(text.rfind(mark, max(at - _REACH, 0), at) for mark in ("\n", BREAK)) + 1
    return "(" in text[start + 1 : at + 1] and not text.startswith("(", start)


def _declarations(passage: Passage) -> Iterator[Declared]:
    text = passage.text
    for found in _magnitudes(text, 0, passage.own_length):
        magnitude = parse_unit(found[found.lastindex or 0].replace("000s", "'000"))
        start = max(passage.start_of_sentence(found.start()), found.start() - _REACH)
        line_start = max(text.rfind(mark, start, found.start()) + 1 or start for mark in ("\n", BREAK))
        start = line_start if text.startswith(("(", "（"), line_start) else start
        sentence = text[start : min(passage.end_of_sentence(found.end()), found.end() + _REACH)]
        sentence = re.split(r"[)）]\s", sentence)[0] if sentence.startswith(("(", "（")) else sentence
        line = passage.printed[line_start : found.end() + _REACH].splitlines()[0].strip()
        stated = find_unit(line)
        title = text[max(line_start - _UNDER_A_TITLE, 0) : line_start].replace(BREAK, "\n")
        is_for_document = bool(_is_for_document(sentence))
        is_wide = is_for_document or _is_for_all(sentence) or _is_under_title(title)
        is_for_table = bool(_is_for_table(sentence))
        is_for_prose = bool(is_wide and not is_for_table)
        unit = Unit("money", magnitude.scale if magnitude else 1, stated.unit.currency if stated else None)
        quoted = stated.text if stated else passage.quote(*found.span())
        yield Declared(
            passage.index, found.start(), unit, quoted, is_for_table, is_for_prose, is_for_prose and is_for_document
        )
