"""Why a rule took no table from a document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from tablesift.core.errors import Status
from tablesift.core.model import Document
from tablesift.core.rules import Rule
from tablesift.core.views.text import format_pages
from tablesift.facts.concordance import Concordance
from tablesift.language.skeleton import skeleton
from tablesift.language.text import fold, squeeze
from tablesift.language.words.captions import NOT_APPLICABLE
from tablesift.meaning.sections import Outline
from tablesift.panel.model import Coverage, RuleResult
from tablesift.rules.match import is_title, section_failures
from tablesift.rules.pattern import pattern

_is_not_applicable = re.compile(NOT_APPLICABLE).search


class Absences:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._outline = Outline()
        self._headings: list[list[tuple[str, tuple[str, ...]]]] = []

    def explain(self, rule: Rule) -> RuleResult:
        document = self.document
        if document.status is not Status.OK:
            return RuleResult(Coverage.UNREADABLE, f"{document.status}: {document.reason}")
        titles = list(self._titles(rule))
        if marked := [page for page, following in titles if _is_not_applicable(squeeze(following))]:
            return RuleResult(Coverage.NOT_APPLICABLE, pages=_numbers(marked))
        pages = _numbers(page for page, _ in titles)
        # A cover is often a picture, and holds no tables.
        if unreadable := [page for page in document.unreadable_pages if 1 < page < len(document.texts)]:
            return RuleResult(Coverage.UNREADABLE, f"no readable text on page {format_pages(unreadable)}")
        return RuleResult(
            Coverage.NOT_FOUND, "its title is printed, but no such table follows" if titles else "", pages
        )

    @cached_property
    def _skeletons(self) -> Concordance:
        return Concordance([skeleton(page.text) for page in self.document.texts])

    def _sections_on(self, page: int) -> dict[str, tuple[str, ...]]:
        """The section that starts at each of the page's headings; under "", the one that the page opens in."""
        for unread in self.document.texts[len(self._headings) : page + 1]:
            self._headings.append([("", self._outline.path), *self._outline.read(unread.text)])
        return {squeeze(line): path for line, path in self._headings[page]}

    def _titles(self, rule: Rule) -> Iterator[tuple[int | None, str]]:
        """The page of each line that could be the title of the rule's table, and the line that follows it."""
        literals = _literals(rule)
        for at in self._skeletons.pages_with(literals) if literals else ():
            page = self.document.texts[at]
            lines = [line for line in page.text.splitlines() if line.strip()]
            for number, line in enumerate(lines):
                if is_title(rule, line) and self._is_in_section(rule, at, lines[: number + 1]):
                    yield page.number, "".join(lines[number + 1 : number + 2])

    def _is_in_section(self, rule: Rule, page: int, lines_so_far: Sequence[str]) -> bool:
        if not (rule.section or rule.not_section):
            return True
        sections = self._sections_on(page)
        start = next((line for line in map(squeeze, reversed(lines_so_far)) if line in sections), "")
        return not any(section_failures(rule, {heading: fold(heading) for heading in sections[start]}))


@lru_cache(maxsize=1024)
def _literals(rule: Rule) -> frozenset[str]:
    """One of them is in the skeleton of every title of the rule's."""
    return frozenset(skeleton(literal) for text in rule.caption for literal in pattern(text).literals or [""])


def _numbers(pages: Iterable[int | None]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(filter(None, pages)))
