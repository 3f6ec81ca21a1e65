"""Why each rule took or passed over the tables of a document."""

from msgspec import Struct

from tablesift.core.model import Document, Method, PageText
from tablesift.core.outcome import Outcome, outcome_of
from tablesift.core.rules import Rule, RuleSet, Selection
from tablesift.language.text import fold
from tablesift.rules.match import Candidate, candidates_of, is_on_page, select
from tablesift.rules.near import Lead, mentions, nearest_title

_NEAREST = 4
_LEAST_NEARNESS = 0.5


class Failure(Struct, frozen=True):
    condition: str
    """The key in the rules file."""
    reason: str


_FEWER_SIGNS = (Failure("signs", "another match shows more of the signs"),)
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


class FactExplanation(Struct, frozen=True):
    fact: str
    value: str | None = None
    """In base units."""
    page: int | None = None
    sentence: str = ""
    doubts: tuple[str, ...] = ()
    mentions: tuple[PageText, ...] = ()
    """Where nothing was found: sentences that have a wording, but no value that may be taken."""


class Explanation(Struct, frozen=True):
    outcome: Outcome
    rules: tuple[RuleExplanation, ...]
    facts: tuple[FactExplanation, ...] = ()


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
    taken = [one for one in candidates if one.table.id in taken_ids]
    most_signs = max((len(one.signs_of(rule)) for one in taken), default=0)
    further_up, lone_titles = ({}, []) if taken else mentions(rule, selection.document, candidates)
    near = []
    for candidate in candidates:
        if candidate.table.id in taken_ids:
            continue
        lead = nearest_title(rule, candidate, further_up.get(candidate), widely=not taken)
        nearness = _nearness(rule, candidate, lead)
        failures = tuple(
            Failure(key, lead.why_not if lead.why_not and key in ("caption", "title") else reason)
            for key, reason in candidate.failures(rule)
        )
        # A table may have the right cells under a title that is worded quite otherwise.
        conditions = [failure.condition for failure in failures]
        lacks_only_title = (rule.contains or rule.min_signs) and conditions in (["caption"], ["title"])
        if nearness >= _LEAST_NEARNESS or (not taken and (lacks_only_title or lead.is_sure)):
            outdone = _FEWER_SIGNS if len(candidate.signs_of(rule)) < most_signs else _NOT_THE_FIRST
            near.append((-nearness, len(failures), _verdict(rule, candidate, lead, failures or outdone)))
    near.sort(key=lambda ranked: ranked[:2])
    return RuleExplanation(
        rule.name,
        tuple(_verdict(rule, one, nearest_title(rule, one), ()) for one in taken),
        tuple(verdict for *_, verdict in near[:_NEAREST]),
        ambiguous=rule.take == "one" and len(taken) > 1,
        mentions=tuple(lone_titles[:_NEAREST]),
    )


def _verdict(rule: Rule, candidate: Candidate, lead: Lead, failures: tuple[Failure, ...]) -> Verdict:
    table = candidate.table
    return Verdict(
        id=table.id,
        pages=table.pages,
        title=lead.line if lead.line in candidate.titles else table.caption or lead.line,
        size=(table.n_rows, table.n_cols),
        method=None if failures else candidate.method(rule),
        failures=failures,
    )


def _nearness(rule: Rule, candidate: Candidate, lead: Lead) -> float:
    """From 0 to 1: how much the table shows of what the rule looks for. A title counts most."""
    evidence = []
    if rule.statement:
        evidence.append(candidate.resembles(rule.statement))
    if rule.caption or rule.title:
        evidence += 3 * [lead.likeness]
    if rule.contains:
        evidence.append(sum(fold(text) in candidate.cell_text for text in rule.contains) / len(rule.contains))
    if rule.signs:
        evidence.append(len(candidate.signs_of(rule)) / len(rule.signs))
    if rule.section or rule.headers:
        evidence.append(not {"section", "headers"} & dict(candidate.failures(rule)).keys())
    return sum(evidence) / len(evidence) if evidence else 1.0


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
