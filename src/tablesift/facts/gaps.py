"""Whether the words that a wording's … passed over give the figure to something else. Texts are `comparable`."""

import re

from tablesift.language.words import facts as words
from tablesift.language.words.periods import MONTH_NAMES

_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_ENDS_CLAUSE = re.compile(words.ENDS_CLAUSE)
_ENDS_SUBJECT = re.compile(f"{words.VERB}|{words.ENDS_SUBJECT}")
_JOINS = re.compile(words.JOINS)
_has_figure = re.compile(r"\d\s*%|\d[.,]\d|[$€£]\s*\d|\d\s*[万亿元]").search
_ends_noun = re.compile(f"{words.ENDS_CLAUSE}|{words.ENDS_NOUN}").search
_NAMES_NOTHING = re.compile(
    rf"{words.BOUND_BEFORE}|{words.LINKS}|{words.NO_SUBJECT}|\b(?:{'|'.join(MONTH_NAMES)})\b|[\W_]"
)


def last_clause(gap: str) -> str | None:
    """None if the gap stays in the clause that it began in."""
    first, *others = _ENDS_CLAUSE.split(_BRACKETS.sub("", gap))
    before, *joined = _JOINS.split(others[-1] if others else first)
    if joined and (_ENDS_SUBJECT.search(before) or _has_figure(before)):
        return joined[-1]
    return others[-1] if others else None


def names_something(text: str | None) -> bool:
    return bool(text and _NAMES_NOTHING.sub("", text))


def has_other_subject(gap: str) -> bool:
    """Between the wording and the figure: a new clause, or words after the verb, that name something."""
    clause = last_clause(gap)
    return names_something(clause or "".join(_ENDS_SUBJECT.split(_BRACKETS.sub("", gap), 1)[1:]))


def has_other_noun(gap: str) -> bool:
    """Between the figure and the wording: 12 "offices and many" employees."""
    return bool(_ends_noun(_BRACKETS.sub("", gap)))
