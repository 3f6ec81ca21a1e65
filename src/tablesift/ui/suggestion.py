"""A rule that takes a given table, and as few others of its document as a handful of plain conditions allow."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tablesift.core.model import Table
from tablesift.language.words.captions import TABLE_WORD
from tablesift.meaning.captions import without_continuation
from tablesift.panel.names import plain_name
from tablesift.rules import Rule
from tablesift.rules.match import Candidate

_MOST_ADDITIONS = 3
_LONGEST_LABEL = 40
_LABELS_TRIED = 12
_RIVALS_TRIED = 5
_OPENING = re.compile(rf"^(?:{TABLE_WORD}) ?[\d.\-–]+|^第 ?\w{{1,3}} ?[章节節]", re.IGNORECASE)
_CHANGING = re.compile(r"(?:19|20)\d\d ?(?:年度?(?: ?[\d-]+ ?[月日])*|\b)|\d+(?:[,.]\d+)+%?|\d{3,}|[\n□√]")
_has_word = re.compile(r"[^\W\d_].*[^\W\d_]").search


def suggest_rule(table: Table, neighbours: Sequence[Table]) -> Rule:
    """`neighbours` are all the tables of its document."""
    example = Candidate(table)
    rule = next(rule for rule in _starts(table) if example.meets(rule))
    rivals = [Candidate(other) for other in neighbours if other.id != table.id]
    for _ in range(_MOST_ADDITIONS):
        rivals = [rival for rival in rivals if rival.meets(rule)]
        options = [rule, *filter(example.meets, _narrower(rule, table, rivals[:_RIVALS_TRIED]))]
        rule = min(options, key=lambda option: sum(rival.meets(option) for rival in rivals))
    return rule


def _starts(table: Table) -> Iterator[Rule]:
    """The best first; every table meets the last."""
    title, labels = _lasting(table.caption or ""), _row_labels(table)[:2] + _column_titles(table)[:2]
    name = title or _lasting(next(reversed(table.section), "")) or " + ".join(labels[:2]) or table.id
    if title:
        yield Rule(name=name, caption=(title,))
    if labels:
        yield Rule(name=name, contains=tuple(dict.fromkeys(labels)))
    yield Rule(name=name, min_cells=max(1, len(table.cells)))


def _narrower(rule: Rule, table: Table, rivals: Sequence[Candidate]) -> Iterator[Rule]:
    """The rule with one more condition; first those likeliest to hold in other documents too."""
    others = [rival.table for rival in rivals]
    additions = {
        "not_caption": [_lasting(other.caption or "") for other in others],
        "not_contains": [title for other in others for title in _column_titles(other)],
        "section": [] if rule.section else list(map(_lasting, reversed(table.section))),
        "contains": _column_titles(table) + _row_labels(table),
    }
    for key, texts in additions.items():
        for text in filter(None, dict.fromkeys(texts)):
            yield replace(rule, **{key: (*getattr(rule, key), text)})


def _column_titles(table: Table) -> list[str]:
    return _labels([title for path in table.columns for title in path])


def _row_labels(table: Table) -> list[str]:
    return _labels([cell.text for cell in table.cells if cell.col == 0 and cell.row >= table.header_rows])


def _labels(texts: Sequence[str]) -> list[str]:
    short = [text for text in dict.fromkeys(texts) if len(text) <= _LONGEST_LABEL][:_LABELS_TRIED]
    return list(filter(None, map(_lasting, short)))


def _lasting(text: str) -> str:
    """The longest part that next year's document should print too: no numbering, date, figure or unit."""
    pieces = _CHANGING.split(plain_name(_OPENING.sub("", without_continuation(text))))
    longest = max((piece.strip(" .,:;、-–—") for piece in pieces), key=len)
    return longest if _has_word(longest) else ""
