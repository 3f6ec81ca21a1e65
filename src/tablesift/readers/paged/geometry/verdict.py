"""Decisions as ordered lists of named tests, so that each can say what settled it."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

Case = TypeVar("Case")
Answer = TypeVar("Answer")


class Verdict(NamedTuple, Generic[Answer]):
    answer: Answer
    reason: str


def decide(
    case: Case, tests: Iterable[tuple[str, Callable[[Case], Answer | None]]], otherwise: Verdict[Answer]
) -> Verdict[Answer]:
    """The answer of the first test that gives one, with that test's name. A test that has none gives None."""
    for reason, test in tests:
        if (answer := test(case)) is not None:
            return Verdict(answer, reason)
    return otherwise
