"""Why a rule took no table from a document."""

import re
from collections.abc import Iterator
from functools import cached_property

from tablesift.meaning import words
from tablesift.model import Document, Status
from tablesift.panel.model import Coverage, RuleResult
from tablesift.rules.match import is_title
from tablesift.rules.model import Rule
from tablesift.rules.pattern import pattern
from tablesift.text import squeeze
from tablesift.writers.text import format_pages

_is_not_applicable = re.compile(words.NOT_APPLICABLE).search


class Absences:
    def __init__(self, document: Document) -> None:
        self.document = document

    def explain(self, rule: Rule) -> RuleResult:
        document = self.document
        if document.status is not Status.OK:
            return RuleResult(Coverage.UNREADABLE, f"{document.status}: {document.reason}")
        titles = list(self._titles(rule))
        if marked := _numbers(page for page, following in titles if _is_not_applicable(squeeze(following))):
            return RuleResult(Coverage.NOT_APPLICABLE, pages=marked)
        pages = _numbers(page for page, _ in titles)
        # A cover is often a picture, and holds no tables.
        if unreadable := [page for page in document.unreadable_pages if 1 < page < len(document.texts)]:
            return RuleResult(Coverage.UNREADABLE, f"no readable text on page {format_pages(unreadable)}")
        return RuleResult(Coverage.NOT_FOUND, "its title is printed, but no such table follows" if pages else "", pages)

    @cached_property
    def _unspaced(self) -> list[str]:
        return ["".join(page.text.split()).casefold() for page in self.document.texts]

    def _titles(self, rule: Rule) -> Iterator[tuple[int | None, str]]:
        """The page of each line that could be the title of the rule's table, and the line that follows it."""
        patterns = [pattern(text) for text in rule.caption]
        texts = self.document.texts
        for at, page in enumerate(texts):
            if not any(one.may_be_in(self._unspaced[at]) for one in patterns):
                continue
            lines = [line for line in page.text.splitlines() if line.strip()]
            for number, line in enumerate(lines):
                if is_title(rule, line) and self._stands_in_section(rule, at, number):
                    yield page.number, "".join(lines[number + 1 : number + 2])

    def _stands_in_section(self, rule: Rule, page: int, line: int) -> bool:
        return True


def _numbers(pages: Iterator[int | None]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(filter(None, pages)))
