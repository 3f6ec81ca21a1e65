"""One coherent set of statements for a report: of one entity, under one standard, on neighbouring pages."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tablesift.core.model import Document, PageText, Table
from tablesift.core.rules import Rule, StatementKind
from tablesift.language.words.statements import GROUP_OR_COMPREHENSIVE
from tablesift.meaning.dates import find_months, find_year
from tablesift.standards.catalogue import CAS, IFRS, KEY_FIGURES, MAIN_STATEMENTS, RAS, US_GAAP, standards
from tablesift.standards.pages import NEAR, PAGES_OF_THE_OPENING, key_figure_pages, statement_pages
from tablesift.standards.rows import read_piece
from tablesift.standards.statements import Statement, find_statements
from tablesift.standards.wordings import plain

_LEAST_SCORE = 5.0
_FARTHEST = 24
_COST_OF_A_PAGE = 0.15
_COST_OF_ANOTHER_STANDARD = 2.5
_FOR_THE_GROUP = 1.0
_FOR_A_GROUPS_TITLE = 10.0
"""The notes often give the parent's whole set under bare titles, and the group's may lack a statement."""
_FOR_THE_NATIONAL_STANDARD = 12.0
_AS_GOOD = 2.0
"""Of sets that score within this of the best, the first is the report's own: exhibits and appendices come later."""
_PAGES_OF_THE_AUDIT = 8
_PAGES_OF_A_SCHEDULE = 3
_PART_OF_A_STATEMENT = 0.5
_LONGEST_TEXT = 200_000
_MOST_CANDIDATES = 60
_may_mean_group = re.compile(GROUP_OR_COMPREHENSIVE).search


class StatementSet(NamedTuple):
    members: dict[StatementKind, Statement]
    score: float = 0

    @property
    def is_groups(self) -> bool:
        return any(member.entity in ("group", "both") for member in self.members.values())


def pages_near(texts: Sequence[PageText], page: int | None, reach: int) -> str:
    """The folded text around a page; or the start of a document without pages."""
    near = (one.text for one in texts if page is None or one.number is None or abs(one.number - page) <= reach)
    return plain.__wrapped__("\n".join(near)[:_LONGEST_TEXT])


def standard_of(statements: Sequence[Statement], texts: Sequence[PageText] = ()) -> str:
    """By the marks in their labels; where those are close, by what the pages around them call the standard."""
    marks = sum((statement.marks for statement in statements), Counter[str]())
    ranked = sorted(standards(), key=marks.__getitem__, reverse=True)
    if texts and marks[ranked[0]] < 3 * marks[ranked[1]] + 2:
        text = pages_near(texts, next(iter(statements[0].tables[0].pages), None), _PAGES_OF_THE_AUDIT)
        named = {name: sum(map(text.count, standards()[name].names)) for name in ranked[:2]}
        return max(ranked[:2], key=lambda name: (bool(marks[name]), named[name], marks[name]))
    return ranked[0] if marks else IFRS


def _family(statement: Statement) -> str:
    """English labels alone do not tell IFRS from US GAAP reliably."""
    standard = standard_of([statement])
    return IFRS if standard == US_GAAP else standard


class Statements:
    """Only tables on pages that may hold a statement count, so that skipping the other pages changes nothing."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def _tables(self, pages: Collection[int]) -> list[Table]:
        return [table for table in self._document.tables if _lies_on(table, pages)]

    @cached_property
    def candidates(self) -> list[Statement]:
        return find_statements(self._tables(statement_pages(self._document.texts).wider))

    @cached_property
    def main(self) -> StatementSet:
        """The group's statements, or the company's where there is no group."""
        pages = statement_pages(self._document.texts).main
        eligible = _eligible([one for one in self.candidates if any(_lies_on(table, pages) for table in one.tables)])
        not_parents = _best_set([one for one in eligible if one.entity != "parent"])
        own = _best_set([one for one in eligible if one.entity in ("parent", "unstated")])
        return not_parents if not_parents.is_groups or not_parents.score > own.score else own

    @cached_property
    def parent(self) -> StatementSet:
        if not self.main.is_groups:
            return self.main
        taken = self.main.members.values()
        families = set(map(_family, taken))
        others = [
            one for one in _eligible(self.candidates) if one.entity in ("parent", "unstated") and one not in taken
        ]
        others = [one for one in others if one.title or any(abs(one.place - other.place) <= NEAR for other in taken)]
        if families.isdisjoint((CAS, RAS)):
            others = _surely_parents(others, self.standard)
        both = [one for one in taken if one.entity == "both"]
        return _best_set([one for one in (*both, *others) if _family(one) in families])

    @cached_property
    def key_figures(self) -> Statement | None:
        """The table of key figures that opens a Chinese report."""
        cued = self._tables(key_figure_pages(self._document.texts))
        tables = (table for table in cued if min(table.pages, default=0) <= PAGES_OF_THE_OPENING)
        found = [Statement(KEY_FIGURES, [read_piece(table)]) for table in tables]
        for first, second in pairwise([*found, None]):
            if first and first.wholeness == 1 and not _is_by_quarter(first):
                # Shanghai reports give the ratios in a second table.
                if second and "roe_weighted" in second.named - first.named and _years(second) == _years(first):
                    return Statement(KEY_FIGURES, [*first.pieces, *second.pieces])
                return first
        return None

    def find(self, rule: Rule) -> Statement | None:
        if rule.statement == KEY_FIGURES:
            return self.key_figures
        chosen = self.parent if rule.entity == "parent" else self.main
        if not chosen.members or (rule.entity == "group" and not chosen.is_groups):
            return None
        return (
            chosen.members.get(rule.statement)
            if rule.statement and (not rule.standard or self.standard in rule.standard)
            else None
        )

    def why_not(self, table: Table, rule: Rule) -> str:
        """Empty if the table is a piece of the statement that the rule names."""
        found = self.find(rule)
        if found and any(table is piece.table for piece in found.pieces):
            return ""
        if found:
            return f"the report's {rule.statement} is {found.tables[0].id}"
        if rule.standard and self.main.members and self.standard not in rule.standard:
            return f"the report's statements are under {self.standard}"
        return f"its rows, title and neighbours do not make it the {rule.entity or 'report'}'s {rule.statement}"

    @cached_property
    def standard(self) -> str:
        return standard_of(list(self.main.members.values()), self._document.texts)


def _lies_on(table: Table, pages: Collection[int]) -> bool:
    return not table.pages or any(page in pages for page in table.pages)


def _eligible(candidates: Sequence[Statement]) -> list[Statement]:
    best = sorted(candidates, key=lambda one: -one.score)[:_MOST_CANDIDATES]
    return [one for one in candidates if one.score >= _LEAST_SCORE and one in best]


def _surely_parents(candidates: Sequence[Statement], standard: str) -> list[Statement]:
    """Where no form is prescribed, notes give parts of statements, and those of investees, under the same titles.

    One that is not called the parent's must be whole, and follow one that is or stand in a set of three. Outside
    US GAAP, where the parent's balance sheet often stands alone, it is enough that it is in no note or review.
    """
    said = [one for one in candidates if one.is_called_parents and one.wholeness > _PART_OF_A_STATEMENT]
    whole = [one for one in candidates if one.wholeness == 1]

    def is_vouched_for(one: Statement) -> bool:
        if any(0 <= one.place - other.place <= _PAGES_OF_A_SCHEDULE and one.kind != other.kind for other in said):
            return True
        kinds = {other.kind for other in whole if other.title and abs(one.place - other.place) <= NEAR}
        return len(kinds) == len(MAIN_STATEMENTS) or (standard != US_GAAP and not one.is_in_other_section)

    return [one for one in candidates if one in said or (one in whole and is_vouched_for(one))]


def _years(statement: Statement) -> list[int | None]:
    return [find_year(" ".join(path)) for path in statement.pieces[0].paths]


def _is_by_quarter(statement: Statement) -> bool:
    return sum(find_months(" ".join(path)) == 3 for path in statement.pieces[0].paths) > 3


def _best_set(candidates: Sequence[Statement]) -> StatementSet:
    families = {one: _family(one) for one in candidates}
    sets = [_set_around(anchor, families) for anchor in candidates]
    best = max((one.score for one in sets), default=0)
    good = [one for one in sets if one.score >= best - _AS_GOOD]
    if not good:
        return StatementSet({})
    first = good[0].members.values()
    # Sets that share a statement with the first are other readings of it, not later exhibits.
    return max(
        (one for one in good if any(member in first for member in one.members.values())), key=lambda one: one.score
    )


def _set_around(anchor: Statement, families: dict[Statement, str]) -> StatementSet:
    def worth(one: Statement) -> float:
        far = _COST_OF_A_PAGE * max(abs(one.place - anchor.place) - NEAR, 0)
        other = _COST_OF_ANOTHER_STANDARD * (families[one] != families[anchor])
        return one.score - far - other + _FOR_THE_GROUP * (one.entity in ("group", "both"))

    near = [one for one in families if abs(one.place - anchor.place) <= _FARTHEST and worth(one) >= _LEAST_SCORE - 1]
    members = {anchor.kind: anchor}
    for one in sorted(near, key=worth, reverse=True):
        members.setdefault(one.kind, one)
    is_titled = any(one.title and one.entity in ("group", "both") for one in members.values())
    if is_titled and families[anchor] == CAS:
        # Beside 合并资产负债表, a bare 利润表 is the parent's.
        members = {kind: one for kind, one in members.items() if not _has_bare_title(one)}
    national = _FOR_THE_NATIONAL_STANDARD * (families[anchor] in (CAS, RAS))
    return StatementSet(members, sum(map(worth, members.values())) + national + _FOR_A_GROUPS_TITLE * is_titled)


def _has_bare_title(statement: Statement) -> bool:
    return statement.entity == "unstated" and bool(statement.title) and not _may_mean_group(statement.title or "")
