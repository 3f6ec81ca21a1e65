"""Learning a rule, and what it takes from each document."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tablesift.core.errors import Status, UsageError
from tablesift.core.model import Table
from tablesift.core.outcome import Outcome
from tablesift.core.rules import Rule, RuleSet
from tablesift.learning.drafting import Drafter
from tablesift.learning.judge import Judge, Opinion
from tablesift.learning.phrases import phrases
from tablesift.learning.shelf import Card, Shelf
from tablesift.learning.wording import bare

_MOST_NEAR_MISSES = 3
_LEAST_LIKENESS_OF_A_NEAR_MISS = 0.15
_LONGEST_NAME = 30


class Sighting(Struct, frozen=True, kw_only=True):
    """A table that was taken or passed over."""

    file: str
    id: str
    pages: tuple[int, ...]
    title: str | None
    likeness: float
    """To the examples, from 0 to 1."""
    remark: str | None = None
    """Why it was passed over; of a table that was taken, why it should be looked at."""

    @property
    def name(self) -> str:
        """As `like` and `unlike` take it."""
        return f"{self.file}#{self.id}"


class Finding(Struct, frozen=True):
    """What the rule takes from one document."""

    outcome: Outcome
    taken: Sighting | None
    near_misses: tuple[Sighting, ...]
    """The likeliest first."""


class Learned(Struct, frozen=True):
    rule: Rule
    documents: list[Finding]
    """Every one, in source order."""
    missed_examples: list[str] = []
    """Those that no short rule tells from the tables beside them, such as the second of two with the same words."""

    @property
    def rules(self) -> RuleSet:
        """As `extract` and `save_rules` take it."""
        return RuleSet((self.rule,))


def learn_from(shelf: Shelf, like: Sequence[Table], unlike: Sequence[Table], name: str | None = None) -> Learned:
    examples, refused = (list(dict.fromkeys(map(shelf.place, tables))) for tables in (like, unlike))
    _check(examples, refused)
    judge = Judge(shelf, examples, refused)
    opinions = judge.opinions()
    wanted = {document: own[0].card for document, own in opinions.items() if not own[0].objection}
    given = {card.document for card in (*examples, *refused)}
    rule, matches = Drafter(shelf, wanted, given, judge).draft()
    if not matches:
        raise UsageError(f"{_name_of(examples[0])} has no words in or above it that a rule could tell it by")
    findings = [
        _finding(outcome, matches.get(document, []), opinions.get(document, []))
        for document, outcome in enumerate(shelf.outcomes)
    ]
    count = sum(finding.taken is not None for finding in findings)
    missed = [_name_of(card) for card in examples if card not in matches.get(card.document, ())[:1]]
    rule = replace(
        rule,
        name=name or _rule_name(examples[0], rule),
        # Should a later document have several, `one` says so.
        take="first" if any(len(own) > 1 for own in matches.values()) else "one",
        note=f"Learned from examples. It took a table from {count:,} of {len(findings):,} documents.",
    )
    return Learned(rule, findings, missed)


def _check(examples: Sequence[Card], refused: Sequence[Card]) -> None:
    if not examples:
        raise UsageError("give an example of the table, as FILE#ID")
    firsts: dict[int, Card] = {}
    for card in examples:
        if card in refused:
            raise UsageError(f"{_name_of(card)} is given as both a right and a wrong example")
        if (first := firsts.setdefault(card.document, card)) is not card:
            raise UsageError(
                f"{_name_of(first)} and #{card.table.id} are in one document, but a learned rule takes one table"
                " from each; learn a rule for either"
            )


def _finding(outcome: Outcome, matches: Sequence[Card], opinions: Sequence[Opinion]) -> Finding:
    taken = None
    if matches:
        unheard = Opinion(matches[0], 0.0, "it is too little like the example")
        opinion = next((one for one in opinions if one.card is matches[0]), unheard)
        is_best = opinions and opinion is opinions[0]
        taken = _sighting(opinion, opinion.objection or (opinion.doubt if is_best else "another table is likelier"))
    near_misses = [
        _sighting(one, one.objection or ("the rule takes another table" if taken else "no short rule takes it too"))
        for one in opinions
        if one.card not in matches[:1] and one.likeness >= _LEAST_LIKENESS_OF_A_NEAR_MISS
    ]
    if not outcome.failed:
        outcome = replace(outcome, status=Status.OK if taken else Status.NO_MATCH, tables=len(matches[:1]))
    return Finding(outcome, taken, tuple(near_misses[:_MOST_NEAR_MISSES]))


def _sighting(opinion: Opinion, remark: str | None) -> Sighting:
    table, names = opinion.card.table, opinion.card.names
    title = names[0].line if names else table.caption
    likeness = round(min(opinion.likeness, 1.0), 2)
    return Sighting(file=table.file, id=table.id, pages=table.pages, title=title, likeness=likeness, remark=remark)


def _rule_name(example: Card, rule: Rule) -> str:
    """The example's title, if that is short and says nothing of its own year."""
    titles = [title for line, _ in example.names[:1] if (title := bare(line)) in phrases(line)]
    return next(name for name in (*titles, *rule.title, *rule.signs, "table") if len(name) <= _LONGEST_NAME)


def _name_of(card: Card) -> str:
    return f"{card.table.file}#{card.table.id}"
