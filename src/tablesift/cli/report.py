"""Messages on standard error."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from tablesift.core.corrections import Fit, Result
from tablesift.core.messages import translate
from tablesift.core.outcome import Outcome
from tablesift.core.views.text import format_pages, printable
from tablesift.rules import RuleSet

_MOST_TYPES_LISTED = 20
_MOST_NAMES_A_TYPE = 5
_MOST_CORRECTIONS_LISTED = 20


def say(message: str) -> None:
    print(printable(translate(message)), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say_left_out(files: Sequence[str]) -> None:
    by_type: dict[str, list[str]] = {}
    for file in files:
        by_type.setdefault(PurePath(file).suffix.lower() or "no extension", []).append(file)
    if files:
        say(f"Left out {counted(len(files), 'file')} of other types:")
    for suffix, names in sorted(by_type.items(), key=lambda pair: -len(pair[1]))[:_MOST_TYPES_LISTED]:
        shown = names[:_MOST_NAMES_A_TYPE] + ["…"] * (len(names) > _MOST_NAMES_A_TYPE)
        say(f"  {suffix} ({len(names):,}): {', '.join(shown)}")


def say_corrections(fits: Sequence[Fit]) -> None:
    left = sorted(
        (fit for fit in fits if fit.result is not Result.APPLIED), key=lambda fit: fit.result is Result.UNUSED
    )
    if fits:
        say(f"Corrections: {len(fits) - len(left):,} of {len(fits):,} applied.")
    for fit in left[:_MOST_CORRECTIONS_LISTED]:
        say(f"  {fit.correction.where} {fit.result}: {fit.reason}")
    if len(left) > _MOST_CORRECTIONS_LISTED:
        say(f"  and {len(left) - _MOST_CORRECTIONS_LISTED:,} more")


def say_written(what: str, kept_earlier: bool) -> None:
    say("No file could be read, so the earlier output stays as it was." if kept_earlier else f"Wrote {what}")


def say_found(outcomes: Sequence[Outcome], rules: RuleSet) -> None:
    """In three lines at most, however many rules there are."""
    files = Counter(name for one in outcomes for name in one.found)
    read, names = sum(not one.failed for one in outcomes), [rule.name for rule in rules.rules]
    groups = {
        "In every file read": [name for name in names if 0 < files[name] == read],
        "In some files": [f"{name} {files[name]:,}" for name in names if 0 < files[name] < read],
        "In no file": [name for name in names if not files[name]],
    }
    for title, listed in groups.items():
        if listed:
            say(f"  {title}: {', '.join(listed)}")


def summarise(outcomes: Sequence[Outcome], rules: RuleSet | None = None) -> int:
    """Prints the closing summary, and returns the exit status."""
    for one in outcomes:
        if one.failed:
            say(f"{one.file}: {one.status}: {one.reason}")
            continue
        if one.reason:
            say(f"{one.file}: {one.reason}")
        if one.unreadable_pages:
            say(f"{one.file}: no readable text on page {format_pages(one.unreadable_pages)}")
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
