"""The tables of a stack, and an account of every document: what it gave, or why nothing."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.errors import UsageError
from tablesift.core.model import Table
from tablesift.core.outcome import Outcome
from tablesift.index.ranking import Choice, Match, check_choice, rank
from tablesift.index.words import holding_words
from tablesift.learning.learn import Sighting, learn_from
from tablesift.learning.shelf import Shelf
from tablesift.learning.wording import gist
from tablesift.storage.catalogue import list_documents
from tablesift.storage.documents import number_of

STACKED, NOT_FOUND, LEFT_OUT = "stacked", "not found", "left out"


class Account(NamedTuple):
    """Of a table that was stacked, or of a document that gave none."""

    file: str
    status: str
    """`stacked`, `not found`, `left out`, or why the document could not be read."""
    remark: str = ""
    match: Match | None = None


def choose_tables(
    db: sqlite3.Connection, like: Sequence[Table], unlike: Sequence[Table], words: str, choice: Choice
) -> list[Account]:
    """In source order. As a learned rule would, unless the choice asks for all the tables of some likeness."""
    check_choice(choice)
    if choice.get("min_score") is None and (choice.get("per_file") or 1) == 1:
        return _narrowed(db, list(_as_learned(db, like, unlike, choice.get("per_file"))), words, choice.get("limit"))
    if len(like) > 1 or unlike:
        raise UsageError("--min-score and --per-file rank by one example; leave them out to learn from several")
    found = defaultdict(list)
    for match in sorted(rank(db, words, like[0], choice, to_stack=True), key=lambda match: match.number):
        found[match.file].append(Account(match.file, STACKED, "", match))
    outcomes = [document.outcome for document in list_documents(db)]
    return [account for outcome in outcomes for account in found.get(outcome.file) or [_without_table(outcome, ())]]


def _as_learned(
    db: sqlite3.Connection, like: Sequence[Table], unlike: Sequence[Table], per_file: int | None
) -> Iterator[Account]:
    shelf = Shelf(db)
    given, refused = ({(table.file, table.id) for table in tables} for tables in (like, unlike))
    for position, finding in enumerate(learn_from(shelf, like, unlike).documents):
        # An example is stacked even where no rule can tell it from its twin.
        example = next((one for one in finding.near_misses if (one.file, one.id) in given), None)
        if not (taken := replace(example, remark=None) if example else finding.taken):
            yield _without_table(finding.outcome, finding.near_misses)
            continue
        # No rule can refuse a table that has all the words of a right one, but a stack can.
        if (taken.file, taken.id) in refused:
            yield Account(taken.file, LEFT_OUT, f"#{taken.id} was given as a wrong example")
            continue
        number = number_of(db, taken.file, taken.id)
        assert number is not None
        for at, table_id in [(number, taken.id)] if per_file else _on_every_sheet(shelf, number, refused):
            match = Match(taken.file, position, table_id, at, taken.likeness, None, None)
            yield Account(taken.file, STACKED, taken.remark or "", match)


def _on_every_sheet(shelf: Shelf, number: int, refused: set[tuple[str, str]]) -> list[tuple[int, str]]:
    """The table and its copies on other sheets, as a workbook has one for each month or branch."""
    own = shelf.cards[number]
    if own.table.sheet is None or not own.table.header_rows:
        return [(number, own.table.id)]
    return [
        (card.number, card.table.id)
        for card in shelf.read((shelf.document_of == own.document).nonzero()[0].tolist())
        if card is own
        or (
            card.table.sheet != own.table.sheet
            and card.shape.levels == own.shape.levels
            and gist(card.table.caption or "") == gist(own.table.caption or "")
            and (card.table.file, card.table.id) not in refused
        )
    ]


def _narrowed(db: sqlite3.Connection, accounts: list[Account], words: str, limit: int | None) -> list[Account]:
    matches = [account.match for account in accounts if account.match]
    holding = holding_words(db, words) if words.strip() else {match.number for match in matches}
    matches = [match for match in matches if match.number in holding]
    kept = set(nlargest(limit or len(matches), matches, key=lambda match: match.score))
    for at, account in enumerate(accounts):
        if (match := account.match) and match not in kept:
            why = f"is not among the best {limit}" if match.number in holding else "does not hold the words"
            accounts[at] = Account(account.file, LEFT_OUT, f"#{match.id} {why}")
    return accounts


def _without_table(outcome: Outcome, near_misses: Sequence[Sighting]) -> Account:
    if outcome.failed:
        return Account(outcome.file, str(outcome.status), outcome.reason)
    remarks = [f"the nearest is #{one.id} ({one.title or 'no title'}), but {one.remark}" for one in near_misses[:1]]
    remarks += ["some of its pages could not be read"] * bool(outcome.unreadable_pages)
    return Account(outcome.file, NOT_FOUND, "; ".join(remarks))
