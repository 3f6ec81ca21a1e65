"""Finds a wording in running text, and reads the value at its place."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from tablesift.facts import answers, gaps
from tablesift.facts.answers import Choice, Quantity
from tablesift.facts.model import Answer, Kind, fits, measured
from tablesift.facts.prose import BREAK, Passage, Prose
from tablesift.facts.scales import Scales
from tablesift.facts.wording import Wording
from tablesift.language.kinds import YEAR
from tablesift.language.words import facts as words
from tablesift.meaning.numbers import Notation
from tablesift.meaning.units import Unit

OF_AN_EARLIER_YEAR = "its sentence is about an earlier year"
A_LIMIT = "it is a limit or a range, not the figure itself"
UNTICKED = "no single box is ticked"
_ONE_OF_SEVERAL = "its sentence has several such figures"
_OF_OTHER_WORDS = "it may belong to other words of its sentence"
_ends_with_verb = re.compile(rf"(?:{words.VERB})(?<![:：])(?:\s|{words.LINKS})*$").search
_VERB = re.compile(words.VERB)
_REACH = 160
_LONGEST_TEXT = 120
_ends_sentence = re.compile(rf"[。;；{BREAK}]|\.\s").search
_ends_text = re.compile(rf"[。;；，{BREAK}\n]|(?<=[a-zа-я]{{4}})\.(?:\s|$)|$").search
_is_change = re.compile(rf"(?:{words.CHANGE})\s*$").search
_is_bounded = re.compile(rf"(?:{words.BOUND_BEFORE})\s*$").search
_lists_several = re.compile(words.SEVERAL).search
_is_last_years = re.compile(words.LAST_YEAR).search
_years = re.compile(rf"(?<![\d.,])(?<![较較比与與])({YEAR})(?![.,]?\d)").findall
_more_figures = re.compile(r" +[-(]?\d|\n\d[\d,.]*\s*[^\s\d,.、)）]").match
_SPACE = re.compile(r"\s*")


class Question(NamedTuple):
    kind: Kind
    unless: Sequence[Wording]
    notation: Notation
    year: int | None
    """The report's own."""
    scales: Scales

    def is_vetoed(self, text: str) -> bool:
        return any(veto.head.regex.search(text) for veto in self.unless)


class _Hit(NamedTuple):
    start: int
    end: int
    answer: Answer


def find_in_prose(prose: Prose, wording: Wording, question: Question) -> Iterator[Answer]:
    """In the order of the text."""
    for passage, found in places_of(prose, wording):
        hit = _read(passage, found, wording, question)
        if hit and not question.is_vetoed(passage.text[passage.start_of_clause(hit.start) : hit.end]):
            yield _in_context(passage, hit, question)


def places_of(prose: Prose, wording: Wording) -> Iterator[tuple[Passage, re.Match[str]]]:
    """Where its words stand, with or without a value."""
    for passage in prose.passages_with(wording.needs):
        for found in (wording.head or wording.tail).regex.finditer(passage.text):
            if found.start() < passage.own_length:
                yield passage, found


def from_choice(choice: Choice, printed: str) -> Answer:
    text = " ".join(printed[choice.start : choice.end].split())
    if choice.is_yes is None:
        return Answer(value=None, text=text, doubts=(UNTICKED,))
    return Answer(value=Decimal(choice.is_yes), text=text)


def from_quantity(quantity: Quantity, passage: Passage, question: Question) -> Answer | None:
    """None if it is of another kind, or could be."""
    kind = question.kind
    unit, doubt = _unit_of(quantity, passage, question)
    if not fits(unit, kind) or (unit is None and quantity.number and kind in ("money", "percent")):
        return None
    answer = measured(quantity.number, passage.quote(quantity.start, quantity.end), unit, kind)
    answer.doubts += (doubt,) if doubt else ()
    if quantity.is_bound or _is_bounded(passage.text, max(quantity.start - 20, 0), quantity.start):
        answer.doubts += (A_LIMIT,)
    if not quantity.unit and _more_figures(passage.text, quantity.end):
        answer.doubts += ("other figures follow it",)
    return answer


def _unit_of(quantity: Quantity, passage: Passage, question: Question) -> tuple[Unit | None, str]:
    """With the reason to doubt its scale, if there is one."""
    unit = quantity.unit or answers.unit_before(passage.printed, quantity.start)
    if not (quantity.has_open_scale and quantity.number and question.kind in ("money", "number")):
        return unit, ""
    # A bare figure that no verb leads to is more likely a cell of a table, which has a unit of its own.
    if not quantity.unit and (unit or not _ends_with_verb(passage.text, max(quantity.start - 30, 0), quantity.start)):
        return unit, ""
    declared, doubt = question.scales.settle(passage, quantity)
    if declared and unit is None and question.kind == "number":
        return None, "" if declared.scale == 1 else "it may be money, whose unit is stated elsewhere; give it a `kind`"
    return declared or unit, doubt


def _is_of_other_words(text: str, found: re.Match[str], quantity: Quantity, end: int, wording: Wording) -> bool:
    if wording.head:
        for at, gap in enumerate(found.groups(), 1):
            # The wording may begin anew in the later clause.
            if gaps.names_something(gaps.last_clause(gap or "")) and not found.re.search(
                text, found.start(at), found.end()
            ):
                return True
        if wording.is_far_after and gaps.has_other_subject(text[found.end() : quantity.start]):
            return True
    tail = wording.tail.regex.search(text, quantity.digits_end, end) if wording.is_far_before else None
    return bool(tail and gaps.has_other_noun(text[quantity.end : tail.start()]))


def _read(passage: Passage, found: re.Match[str], wording: Wording, question: Question) -> _Hit | None:
    if question.kind == "text":
        return _text(passage, found, wording)
    if question.kind in ("number", "yes/no") and (choice := _choice(passage.text, found, wording, question.kind)):
        span = min(found.start(), choice.start), max(found.end(), choice.end)
        return _Hit(*span, from_choice(choice, passage.printed))
    text, hits, stated = passage.text, [], []
    for quantity in _quantities(text, found, wording, question.notation) if question.kind != "yes/no" else ():
        end = _end_of_tail(text, quantity, wording)
        if end and (answer := from_quantity(quantity, passage, question)):
            if wording.is_far_before and any(answers.quantities(text, quantity.end, end, question.notation)):
                answer.doubts += (_ONE_OF_SEVERAL,)
            if _is_of_other_words(text, found, quantity, end, wording):
                answer.doubts += (_OF_OTHER_WORDS,)
            hits.append(_Hit(min(found.start(), quantity.start), end, answer))
            stated += hits[-1:] if _follows_verb(text, found.end(), quantity.start) else []
    if len(hits) > 1 and len(stated) != 1:
        (stated or hits)[0].answer.doubts += (_ONE_OF_SEVERAL,)
    return next(iter(stated or hits), None)


def _follows_verb(text: str, start: int, figure: int) -> bool:
    return any(answers.skip_links(text, verb.start())[0] >= figure for verb in _VERB.finditer(text, start, figure))


def _choice(text: str, found: re.Match[str], wording: Wording, kind: Kind) -> Choice | None:
    if not wording.head:
        return answers.box_before(text, found.start())
    if wording.is_far_after:
        return answers.next_choice(text, found.end(), found.end() + 2 * _REACH) if kind == "yes/no" else None
    return answers.read_choice(text, found.end(), bare=kind == "yes/no")


def _quantities(text: str, found: re.Match[str], wording: Wording, notation: Notation) -> list[Quantity]:
    """Those that may be the value, the likeliest first."""
    if not wording.head:
        near = list(answers.quantities(text, max(found.start() - _REACH, 0), found.start(), notation))[-1:]
        return [one for one in near if not _ends_sentence(text, one.end + 1, found.start())]
    if wording.is_far_after:
        stop = _ends_sentence(text, found.end(), found.end() + 2 * _REACH)
        far = answers.quantities(text, found.end(), stop.start() if stop else found.end() + 2 * _REACH, notation)
        return [one for one in far if not _is_change(text, max(one.start - 30, found.end()), one.start)]
    at, _ = answers.skip_links(text, found.end())
    # The wording may end in the currency's sign.
    signed = answers.quantities(text, max(at - 4, 0), at + 1, notation)
    quantity = next((one for one in signed if one.digits_end > at), None) or answers.read_quantity(text, at, notation)
    return [quantity] if quantity else []


def _end_of_tail(text: str, quantity: Quantity, wording: Wording) -> int | None:
    """The wording may repeat the unit, or leave it out."""
    if not wording.tail:
        return quantity.end
    if wording.is_far_before:
        stop = _ends_sentence(text, quantity.end + 1, quantity.end + _REACH)
        found = wording.tail.regex.search(text, quantity.digits_end, stop.end() if stop else quantity.end + _REACH)
        return found and found.end()
    starts = (*range(quantity.digits_end, quantity.end), _after_space(text, quantity.end))
    found = next(filter(None, (wording.tail.regex.match(text, at) for at in starts)), None)
    return found and max(found.end(), quantity.end)


def _text(passage: Passage, found: re.Match[str], wording: Wording) -> _Hit | None:
    """Up to the tail; with none, the ticked options or the rest of the clause."""
    text = passage.text
    if not wording.head:
        start, end = passage.start_of_clause(found.start()), found.start()
        last = found.end()
    elif wording.tail:
        start = found.end()
        tail = wording.tail.regex.search(text, start, start + _LONGEST_TEXT)
        if tail is None or "。" in text[start : tail.start()]:
            return None
        end, last = tail.span()
    else:
        start = _after_space(text, found.end() + (text[found.end() : found.end() + 1] in ":："))
        if (options := answers.ticked_options(text, start)) is not None:
            ticked = "; ".join(passage.quote(*span) for span in options)
            answer = Answer(value=ticked or None, text=ticked, doubts=() if ticked else (UNTICKED,))
            return _Hit(found.start(), options[-1][1] if options else start, answer)
        stop = _ends_text(text, start, start + _LONGEST_TEXT)
        last = end = stop.start() if stop else start
        # Without a space or a colon, the words are part of a longer name.
        if not (text[start - 1].isspace() or text[start - 1] in ":：" or answers.is_link(text[start - 1])):
            return None
    value = passage.quote(start, end).strip(" :：,，")
    return _Hit(min(found.start(), start), last, Answer(value=value, text=value)) if value else None


def _after_space(text: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(text, at)) else at


def _in_context(passage: Passage, hit: _Hit, question: Question) -> Answer:
    answer = hit.answer
    end = hit.start + len(passage.text[hit.start : hit.end].rstrip())
    answer.page = passage.page
    answer.sentence = passage.sentence(hit.start, end, within_lines=question.kind == "yes/no")
    if answer.step:
        lead = passage.text[passage.start_of_sentence(hit.start) : end].replace(answer.text.lower(), "")
        years = list(map(int, _years(lead)))
        clause = passage.text[passage.start_of_clause(hit.start) : hit.start].strip()
        if (question.year and years and years[-1] < question.year) or _is_last_years(clause):
            answer.doubts += (OF_AN_EARLIER_YEAR,)
        if _lists_several(answer.sentence.lower()) and _ONE_OF_SEVERAL not in answer.doubts:
            answer.doubts += (_ONE_OF_SEVERAL,)
    return answer
