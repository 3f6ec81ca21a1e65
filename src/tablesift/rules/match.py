"""Which tables and pages of a document the rules take."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablesift.core.model import Clues, Document, Method, PageClue, Table, TitleClue
from tablesift.core.rules import PageHit, Rule, RuleSet, Selection, StatementKind
from tablesift.language.text import fold, squeeze
from tablesift.rules.pattern import pattern

if TYPE_CHECKING:
    from tablesift.standards.sets import Statements

_METHODS_BEST_FIRST: tuple[Method, ...] = ("exact", "guess", "content-in-table")

_fold_line = lru_cache(maxsize=1024)(fold)
"""Each rule in turn is asked about the same line."""
_squeeze_sign = lru_cache(maxsize=1024)(squeeze)


class Candidate:
    """A table with its texts folded once, for all the rules that look at it."""

    def __init__(self, table: Table, statements: "Callable[[], Statements] | None" = None) -> None:
        self.table = table
        self._statements = statements or _statements_on_demand(Document(file=table.file, tables=(table,)))

    @cached_property
    def titles(self) -> dict[str, str]:
        """Each title line, with its folded form."""
        return {line: fold(line) for line in (self.table.caption, *reversed(self.table.lines_above)) if line}

    @cached_property
    def _all_titles(self) -> str:
        return "\0".join(self.titles.values())

    @cached_property
    def headings(self) -> dict[str, str]:
        return {line: fold(line) for line in self.table.section}

    @cached_property
    def cell_text(self) -> str:
        return fold("\0".join([cell.text for cell in self.table.cells]))

    @cached_property
    def squeezed_cells(self) -> str:
        return self.cell_text.replace(" ", "")

    @cached_property
    def shown_text(self) -> str:
        """Its title lines, headings and cells, squeezed."""
        return "\0".join([*self.titles.values(), *self.headings.values()]).replace(" ", "") + "\0" + self.squeezed_cells

    def signs_of(self, rule: Rule) -> list[str]:
        return [sign for sign in rule.signs if _squeeze_sign(sign) in self.shown_text]

    def failures(self, rule: Rule) -> Iterator[tuple[str, str]]:
        """The key of each condition that does not hold, with the reason; the cheapest are tried first."""
        if rule.statement and (reason := self._statements().why_not(self.table, rule)):
            yield "statement", reason
        titles = _matching(rule.caption, self.titles) if rule.caption else list(self.titles)
        vetoed = _matching(rule.not_caption, {line: self.titles[line] for line in titles})
        if rule.caption and not titles:
            yield "caption", "no title line matches"
        elif vetoed and (not rule.caption or vetoed == titles):
            vetoes = [text for text in rule.not_caption if pattern(text).found_in(self.titles[vetoed[0]])]
            yield "not_caption", f"the title line “{vetoed[0]}” matches {_listed(vetoes)}"
        if rule.title and not _matching(rule.title, self.titles | self.headings):
            yield "title", "no title line or heading matches"
        yield from section_failures(rule, self.headings)
        if missing := [text for text in rule.contains if fold(text) not in self.cell_text]:
            yield "contains", f"no cell holds {_listed(missing)}"
        if present := [text for text in rule.not_contains if fold(text) in self.cell_text]:
            yield "not_contains", f"a cell holds {_listed(present)}"
        if rule.signs and (shown := len(self.signs_of(rule))) < (least := least_signs(rule)):
            yield "min_signs", f"it shows {shown} of the signs, fewer than {least}"
        if rule.min_cells and (count := _count_cells(self.table)) < rule.min_cells:
            yield "min_cells", f"it has {count} cells, fewer than {rule.min_cells}"
        if rule.min_numeric and (share := _numeric_share(self.table)) < rule.min_numeric:
            yield "min_numeric", f"{share:.0%} of its body is numbers, less than {rule.min_numeric:.0%}"
        if rule.headers:
            from tablesift.similarity.columns import headers_resemble

            if not headers_resemble(self.table, rule.headers):
                yield "headers", f"its header does not resemble {_listed(rule.headers)}"

    def resembles(self, kind: StatementKind) -> float:
        """From 0 to 1: how much of such a statement it has."""
        from tablesift.standards.rows import read_piece
        from tablesift.standards.statements import Statement

        return Statement(kind, [read_piece(self.table)]).wholeness

    def meets(self, rule: Rule) -> bool:
        if rule.caption and not may_be_found(rule.caption, self._all_titles):
            return False
        return next(self.failures(rule), None) is None

    def method(self, rule: Rule) -> Method:
        if rule.statement and not rule.caption:
            return "exact" if (found := self._statements().find(rule)) and found.title else "content-in-table"
        if rule.caption:
            direct = any(is_title(rule, line) and self._stands_directly_above(line) for line in self.titles)
            return "exact" if direct else "guess"
        if rule.title:
            lines = _matching(rule.title, self.titles)
            return "exact" if any(map(self._stands_directly_above, lines)) else "guess"
        by_cells = rule.contains or rule.headers or rule.signs or not rule.section
        return "content-in-table" if by_cells else "guess"

    def _stands_directly_above(self, title: str) -> bool:
        from tablesift.meaning.captions import is_aside

        caption = squeeze(self.table.caption or "")
        for line in reversed(self.table.lines_above):
            if line == title or (title == self.table.caption and squeeze(line) in caption):
                return True
            if not is_aside(line) and squeeze(line) not in caption:
                # A caption that markup or layout gave is none of the lines above, and always its table's own.
                return title == self.table.caption and not any(
                    squeeze(above) in caption for above in self.table.lines_above
                )
        return True


def _statements_on_demand(document: Document) -> "Callable[[], Statements]":
    """Only a rule for a statement loads the standards."""

    @cache
    def statements() -> "Statements":
        from tablesift.standards.sets import Statements

        return Statements(document)

    return statements


def candidates_of(document: Document) -> list[Candidate]:
    statements = _statements_on_demand(document)
    return [Candidate(table, statements) for table in document.tables]


def select(document: Document, rules: RuleSet | None) -> Selection:
    """With no rules, every table is taken."""
    if rules is None:
        return Selection(document)
    candidates = candidates_of(document)
    takers: dict[Candidate, list[Rule]] = {candidate: [] for candidate in candidates}
    ambiguous = set()
    for rule in rules.rules:
        if not rule.page_text:
            matches = with_most_signs(rule, [candidate for candidate in candidates if candidate.meets(rule)])
            for candidate in matches[:1] if rule.take == "first" else matches:
                takers[candidate].append(rule)
            if rule.take == "one" and len(matches) > 1 and not rule.statement:
                ambiguous.add(rule.name)
    tables = tuple(
        replace(
            candidate.table,
            rules=tuple(rule.name for rule in taken_by),
            method=min(map(candidate.method, taken_by), key=_METHODS_BEST_FIRST.index),
            ambiguous=tuple(rule.name for rule in taken_by if rule.name in ambiguous),
        )
        for candidate, taken_by in takers.items()
        if taken_by
    )
    return Selection(
        replace(document, tables=tables), _select_pages(document, rules), document.tables if rules.fact_wordings else ()
    )


def least_signs(rule: Rule) -> int:
    """Signs only choose between matches, unless the rule has nothing else to look for."""
    has_more = rule.caption or rule.title or rule.section or rule.contains or rule.headers
    return rule.min_signs or int(not has_more)


def with_most_signs(rule: Rule, matches: list[Candidate]) -> list[Candidate]:
    counts = [len(match.signs_of(rule)) for match in matches]
    most = max(counts, default=0)
    return [match for match, count in zip(matches, counts, strict=True) if count == most]


def clues_for(rules: RuleSet | None) -> Clues | None:
    """None where some rule may take a table that shows nothing in particular."""
    return None if rules is None else _clues(rules.rules, rules.fact_wordings)


@lru_cache(maxsize=8)
def _clues(rules: tuple[Rule, ...], fact_wordings: tuple[str, ...]) -> Clues | None:
    titles, cell_texts, pages = [], [], []
    for rule in rules:
        allows = partial(_allows_section, rule) if rule.section or rule.not_section else None
        if rule.statement:
            from tablesift.standards.pages import clue_for

            pages.append(clue_for(rule.statement, rule.entity, rule.standard))
        elif rule.caption and (_literals_of(rule.caption) or not rule.contains):
            titles.append(TitleClue(_literals_of(rule.caption), partial(is_title, rule), allows=allows))
        elif rule.contains:
            cell_texts.append(tuple(map(squeeze, rule.contains)))
        elif rule.title:
            titles.append(TitleClue(_literals_of(rule.title), partial(_has_title, rule), True, allows))
        elif not rule.page_text:
            return None
    if fact_wordings:
        from tablesift.facts.wording import page_test

        has_label = page_test(fact_wordings)
        pages.append(PageClue(has_label.pages, has_label))
    return Clues(tuple(titles), tuple(cell_texts), tuple(dict.fromkeys(pages)))


def _allows_section(rule: Rule, section: tuple[str, ...]) -> bool:
    return not any(section_failures(rule, {heading: _fold_line(heading) for heading in section}))


def _literals_of(patterns: Iterable[str]) -> tuple[str, ...]:
    """One of them is in every line that any of the patterns matches; none, if that cannot be said."""
    groups = [pattern(text).literals for text in patterns]
    return tuple(dict.fromkeys(text for group in groups for text in group)) if all(groups) else ()


def _has_title(rule: Rule, line: str) -> bool:
    return any_found(rule.title, _fold_line(line))


def is_on_page(text: str, page: str) -> bool:
    """`^` and `$` also match at the ends of the page's lines."""
    parts = [page, *page.splitlines()] if "^" in text or "$" in text else [page]
    return any(pattern(text).found_in(fold(part)) for part in parts)


def _select_pages(document: Document, rules: RuleSet) -> tuple[PageHit, ...]:
    wanting = [rule for rule in rules.rules if rule.page_text]
    hits = []
    for page in document.texts:
        if not wanting:
            break
        squeezed = squeeze(page.text)
        takers = [
            rule
            for rule in wanting
            if all(pattern(text).may_be_in(squeezed) and is_on_page(text, page.text) for text in rule.page_text)
        ]
        if takers:
            hits.append(PageHit(tuple(rule.name for rule in takers), page))
            wanting = [rule for rule in wanting if rule.take != "first" or rule not in takers]
    return tuple(hits)


def is_title(rule: Rule, line: str) -> bool:
    folded = _fold_line(line)
    return any_found(rule.caption, folded) and not any_found(rule.not_caption, folded)


def section_failures(rule: Rule, headings: dict[str, str]) -> Iterator[tuple[str, str]]:
    """`headings` gives each one's folded form."""
    if rule.section and not _matching(rule.section, headings):
        yield "section", "no heading above it matches"
    if vetoed := _matching(rule.not_section, headings):
        yield "not_section", f"it stands under “{vetoed[0]}”"


def any_found(patterns: Iterable[str], folded: str) -> bool:
    texts = tuple(patterns)
    return may_be_found(texts, folded) and any(pattern(text).found_in(folded) for text in texts)


def may_be_found(patterns: tuple[str, ...], folded: str) -> bool:
    """One quick search that turns most texts away."""
    return bool(patterns and _any_literal(patterns)(folded.replace(" ", "")))


@lru_cache(maxsize=4096)
def _any_literal(patterns: tuple[str, ...]) -> Callable[[str], object]:
    literals = {literal for text in patterns for literal in pattern(text).literals or [""]}
    return re.compile("|".join(map(re.escape, sorted(literals)))).search


def _matching(patterns: tuple[str, ...], lines: dict[str, str]) -> list[str]:
    return [line for line, folded in lines.items() if any_found(patterns, folded)] if patterns else []


def _listed(texts: Iterable[str]) -> str:
    return " or ".join(f"“{text}”" for text in texts)


def _count_cells(table: Table) -> int:
    """Empty cells count; a merged cell counts once."""
    return table.n_rows * table.n_cols - sum(cell.rowspan * cell.colspan - 1 for cell in table.cells)


def _numeric_share(table: Table) -> float:
    body = [cell.value is not None for cell in table.cells if cell.row >= table.header_rows and cell.text]
    return sum(body) / len(body) if body else 0.0
