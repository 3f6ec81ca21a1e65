"""Where the title that a rule looks for stands, when no table has it: further up, shortened, or above no table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablesift.core.model import Document, PageText
from tablesift.core.rules import Rule
from tablesift.language import kinds
from tablesift.language.characters import simplified
from tablesift.language.text import fold, is_cjk, squeeze
from tablesift.language.words.captions import NOT_APPLICABLE
from tablesift.rules.match import Candidate, any_found
from tablesift.rules.pattern import pattern

_SURE = 0.7
"""From this likeness on, one title holds the other."""
_A_STEP_AWAY = 0.95
_FEWEST_LETTERS = 4
"""Of a title that counts as a shorter form; a Chinese character counts two."""
_LINES_TO_A_TABLE = 25
_is_not_applicable = re.compile(NOT_APPLICABLE).search


class Lead(NamedTuple):
    """The line around a table that is most like the title sought."""

    likeness: float = 0.0
    line: str | None = None
    why_not: str | None = None
    """Why it does not count, where that is not plain to see."""

    @property
    def is_sure(self) -> bool:
        return self.likeness >= _SURE


def nearest_title(rule: Rule, candidate: Candidate, further_up: str | None = None, widely: bool = False) -> Lead:
    """`widely` also looks where the rule does not: at the headings and the first row."""
    patterns, table = rule.caption or rule.title, candidate.table
    if not patterns:
        return Lead()
    seen = candidate.titles if rule.caption else candidate.titles | candidate.headings
    leads = [_compare(patterns, line) for line in seen]
    if widely:
        key = "caption" if rule.caption else "title"
        unseen = [
            (heading, f"“{heading}” is a heading further up; `title` finds it there, where `{key}` does not")
            for heading in reversed(table.section)
            if heading not in seen
        ]
        if further_up:
            unseen.append((further_up, f"“{further_up}” stands further up than its title lines reach"))
        first_row = [cell.text for cell in table.cells[:2] if cell.row == 0][:1]
        unseen += [(text, f"“{text}” is in its first row; `contains` finds it there") for text in first_row]
        for steps, (line, why_not) in enumerate(unseen, 1):
            lead = _compare(patterns, line)
            likeness = max(lead.likeness * _A_STEP_AWAY**steps, _SURE * lead.is_sure)
            leads.append(Lead(likeness, line, why_not if lead.likeness == 1 else lead.why_not))
    return max(leads, key=lambda lead: lead.likeness, default=Lead())


def _compare(patterns: Sequence[str], line: str) -> Lead:
    """1 if a pattern matches; else by what the line shares with a text that a pattern requires."""
    folded = fold(line)
    if any_found(patterns, folded):
        return Lead(1.0, line)
    number = kinds.numbering(folded)
    name = re.sub(r"\W", "", simplified(folded[number.end() :] if number else folded).partition("(")[0])
    is_telling = len(name) * (2 if is_cjk(name) else 1) >= _FEWEST_LETTERS
    whole, leads = simplified(squeeze(line)), [Lead(0.0, line)]
    for text in patterns:
        for literal in map(simplified, pattern(text).literals):
            if is_telling and name in (letters := re.sub(r"\W", "", literal)) and name != letters:
                likeness = _SURE + (_A_STEP_AWAY - _SURE) * len(name) / len(letters)
                leads.append(Lead(likeness, line, f"“{line}” is shorter than “{text}”"))
            elif len(literal) > 1:
                share = sum(literal[at : at + 2] in whole for at in range(len(literal) - 1)) / (len(literal) - 1)
                # A long line shares pairs of letters with anything.
                leads.append(Lead(share * max(0.5, _A_STEP_AWAY - len(whole) / 200), line))
    return max(leads, key=lambda lead: lead.likeness)


def mentions(
    rule: Rule, document: Document, candidates: Sequence[Candidate]
) -> tuple[dict[Candidate, str], list[PageText]]:
    """The lines that would do as the title but are no table's: those that a table follows, and the others."""
    patterns = rule.caption or rule.title
    if not patterns:
        return {}, []
    lines = [
        PageText(page.number, line.strip())
        for page in document.texts
        for line in page.text.splitlines()
        if line.strip()
    ]
    by_page: dict[int | None, list[Candidate]] = {}
    for candidate in candidates:
        for page in candidate.table.pages or (None,):
            by_page.setdefault(page, []).append(candidate)
    followed, lone = {}, []
    for at, line in enumerate(lines):
        if not any_found(patterns, folded := fold(line.text)) or any_found(rule.not_caption, folded):
            continue
        nearby = by_page.get(line.number, []) + (by_page.get(line.number + 1, []) if line.number else [])
        if any(_is_its_own(squeeze(line.text), candidate) for candidate in nearby):
            continue
        if table := next(_tables_after(line, lines[at + 1 : at + 1 + _LINES_TO_A_TABLE], nearby), None):
            followed[table] = line.text
        elif not any(squeeze(line.text) in map(squeeze, one.headings) for one in candidates):
            lone.append(line)
    return followed, lone


def _is_its_own(squeezed: str, candidate: Candidate) -> bool:
    """Whether the line is one of its title lines, or of its rows."""
    if squeezed in map(squeeze, candidate.titles):
        return True
    return squeezed in candidate.squeezed_cells.replace("\0", "") and any(map(str.isdigit, squeezed[-3:]))


def _tables_after(title: PageText, following: Sequence[PageText], nearby: Sequence[Candidate]) -> Iterator[Candidate]:
    """Those that start before the title is said not to apply, or the next one of its rank comes."""
    rank = _rank(title.text)
    for line in following:
        if _is_not_applicable(fold(line.text)) or (rank and _rank(line.text) == rank):
            return
        for candidate in nearby:
            table = candidate.table
            first_row = squeeze("".join(cell.text for cell in table.cells[: table.n_cols] if cell.row == 0))
            starts_here = (table.pages or (None,))[0] == line.number
            if starts_here and squeeze(line.text) in (first_row, squeeze(table.caption or "")):
                yield candidate


def _rank(line: str) -> str | None:
    """The style of its numbering: that of 3、 is that of 12、."""
    number = kinds.numbering(fold(line))
    return number and re.sub(r"\d+", "1", re.sub(r"[^\W\d]+", "a", number[0]))
