"""Why each rule took or passed over the tables of a document."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from tablesift.core.model import Document, Method, PageText
from tablesift.core.outcome import Outcome, outcome_of
from tablesift.core.rules import Rule, RuleSet, Selection
from tablesift.language.text import fold, squeeze
from tablesift.rules.match import Candidate, candidates_of, is_on_page, is_title, select
from tablesift.rules.pattern import pattern

_NEAREST = 4
_LEAST_NEARNESS = 0.5


class Failure(Struct, frozen=True):
    condition: str
    """The key in the rules file."""
    reason: str


_NOT_THE_FIRST = (Failure("take", "only the first match is taken"),)


class Verdict(Struct, frozen=True, kw_only=True):
    """On one table, or on one page for a rule that takes pages."""

    id: str | None = None
    pages: tuple[int, ...] = ()
    title: str | None = None
    size: tuple[int, int] | None = None
    method: Method | None = None
    failures: tuple[Failure, ...] = ()


class RuleExplanation(Struct, frozen=True):
    rule: str
    taken: tuple[Verdict, ...]
    passed_over: tuple[Verdict, ...]
    """The nearest first."""
    ambiguous: bool = False
    mentions: tuple[PageText, ...] = ()
    """Where nothing was taken: lines that would do as its title, but stand above no table."""


class Explanation(Struct, frozen=True):
    outcome: Outcome
    rules: tuple[RuleExplanation, ...]


def explain_document(document: Document, rules: RuleSet) -> Explanation:
    """The document must have all its tables, not only those that rules took."""
    selection = select(document, rules)
    outcome = outcome_of(selection)
    if outcome.failed:
        return Explanation(outcome, ())
    candidates = candidates_of(document)
    return Explanation(
        outcome,
        tuple(
            _explain_pages(rule, selection) if rule.page_text else _explain_tables(rule, candidates, selection)
            for rule in rules.rules
        ),
    )


def _explain_tables(rule: Rule, candidates: list[Candidate], selection: Selection) -> RuleExplanation:
    taken_ids = {table.id for table in selection.document.tables if rule.name in table.rules}
    taken = tuple(_verdict(rule, one, ()) for one in candidates if one.table.id in taken_ids)
    near = []
    for candidate in candidates:
        if candidate.table.id in taken_ids:
            continue
        nearness = _nearness(rule, candidate)
        failures = tuple(Failure(*failure) for failure in candidate.failures(rule))
        # A table may have the right cells under a title that is worded quite otherwise.
        lacks_only_title = rule.contains and [failure.condition for failure in failures] == ["caption"]
        if nearness >= _LEAST_NEARNESS or (lacks_only_title and not taken):
            verdict = _verdict(rule, candidate, failures or _NOT_THE_FIRST)
            near.append((-nearness, len(failures), verdict))
    near.sort(key=lambda ranked: ranked[:2])
    return RuleExplanation(
        rule.name,
        taken,
        tuple(verdict for *_, verdict in near[:_NEAREST]),
        ambiguous=rule.take == "one" and len(taken) > 1,
        mentions=() if taken else tuple(islice(_mentions(rule, selection.document, candidates), _NEAREST)),
    )


def _verdict(rule: Rule, candidate: Candidate, failures: tuple[Failure, ...]) -> Verdict:
    table = candidate.table
    closest = max(candidate.titles, key=lambda line: _likeness(rule, line), default=None)
    return Verdict(
        id=table.id,
        pages=table.pages,
        title=closest if rule.caption else table.caption,
        size=(table.n_rows, table.n_cols),
        method=None if failures else candidate.method(rule),
        failures=failures,
    )


def _nearness(rule: Rule, candidate: Candidate) -> float:
    """From 0 to 1: how much the table shows of what the rule looks for. A title counts most."""
    evidence = []
    if rule.statement:
        evidence.append(candidate.resembles(rule.statement))
    if rule.caption:
        evidence += 3 * [max((_likeness(rule, line) for line in candidate.titles), default=0.0)]
    if rule.contains:
        evidence.append(sum(fold(text) in candidate.cell_text for text in rule.contains) / len(rule.contains))
    if rule.section or rule.headers:
        evidence.append(not {"section", "headers"} & dict(candidate.failures(rule)).keys())
    return sum(evidence) / len(evidence) if evidence else 1.0


def _likeness(rule: Rule, line: str) -> float:
    """1 if a caption pattern matches; else by the pairs of letters shared with a text that the pattern requires."""
    patterns = [pattern(text) for text in rule.caption]
    if any(one.found_in(fold(line)) for one in patterns):
        return 1.0
    squeezed = squeeze(line)
    shares = (
        sum(literal[at : at + 2] in squeezed for at in range(len(literal) - 1)) / (len(literal) - 1)
        for one in patterns
        for literal in one.literals
        if len(literal) > 1
    )
    # A long line shares pairs with anything.
    return max(shares, default=0.0) * max(0.5, 0.95 - len(squeezed) / 200)


def _mentions(rule: Rule, document: Document, candidates: list[Candidate]) -> Iterator[PageText]:
    if not rule.caption:
        return
    above_tables = {squeeze(line) for candidate in candidates for line in candidate.titles}
    for page in document.texts:
        for line in page.text.splitlines():
            if is_title(rule, line) and squeeze(line) not in above_tables:
                yield PageText(page.number, line.strip())


def _explain_pages(rule: Rule, selection: Selection) -> RuleExplanation:
    taken = [hit.page for hit in selection.pages if rule.name in hit.rules]
    near = []
    for page in selection.document.texts:
        missing = [text for text in rule.page_text if not is_on_page(text, page.text)]
        if page not in taken and len(missing) < len(rule.page_text):
            failures = tuple(Failure("page_text", f"“{text}” is not on it") for text in missing)
            near.append(_page_verdict(page, failures or _NOT_THE_FIRST))
    near.sort(key=lambda verdict: len(verdict.failures))
    return RuleExplanation(rule.name, tuple(_page_verdict(page, ()) for page in taken), tuple(near[:_NEAREST]))


def _page_verdict(page: PageText, failures: tuple[Failure, ...]) -> Verdict:
    return Verdict(pages=(page.number,) if page.number else (), failures=failures)
