"""Messages on standard error."""

import sys
from collections import Counter
from collections.abc import Sequence

from tablesift.batch import Outcome
from tablesift.rules import RuleSet
from tablesift.writers.text import format_pages, printable

_MOST_FILES_LISTED = 50


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def summarise(outcomes: Sequence[Outcome], rules: RuleSet | None = None) -> int:
    """Prints the closing summary, and returns the exit status."""
    troubles = [f"{one.file}: {one.status}: {one.reason}" for one in outcomes if one.failed]
    troubles += [
        f"{one.file}: no readable text on page {format_pages(one.unreadable_pages)}"
        for one in outcomes
        if one.unreadable_pages and not one.failed
    ]
    for trouble in troubles[:_MOST_FILES_LISTED]:
        say(trouble)
    if len(troubles) > _MOST_FILES_LISTED:
        say(f"… and {len(troubles) - _MOST_FILES_LISTED:,} more; a workbook lists them all on its sheet “files”.")

    taken = counted(sum(one.tables for one in outcomes), "table")
    if pages := sum(one.pages for one in outcomes):
        taken += f" and {counted(pages, 'page')}"
    statuses = ", ".join(f"{n:,} {status}" for status, n in Counter(one.status for one in outcomes).most_common())
    say(f"{taken} from {counted(len(outcomes), 'file')}" + (f" ({statuses})." if statuses else "."))
    for rule in rules.rules if rules else ():
        counts = [one.found[rule.name] for one in outcomes if rule.name in one.found]
        found = f"{counted(sum(counts), 'page' if rule.page_text else 'table')} in {counted(len(counts), 'file')}"
        say(f"  {rule.name}: {found if counts else 'nothing found'}")
    return int(any(one.failed for one in outcomes))
