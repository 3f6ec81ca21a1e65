"""What became of each file, and how far a run has got."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from tablesift.core.corrections import Fit
from tablesift.core.errors import Status
from tablesift.core.rules import Selection


class Outcome(Struct, frozen=True, kw_only=True):
    file: str
    status: Status
    reason: str = ""
    unreadable_pages: tuple[int, ...] = ()
    tables: int = 0
    pages: int = 0
    """How many pages rules took."""
    found: dict[str, int] = {}
    """The tables or pages that each rule took; a rule that took none is left out."""
    corrections: tuple[Fit, ...] = ()

    @property
    def failed(self) -> bool:
        return self.status not in (Status.OK, Status.NO_MATCH)


class Progress(Struct, frozen=True):
    done: int
    total: int
    share: float
    """Of the work, judged by the sizes of the files."""
    latest: Outcome | None = None
    resumed: int = 0
    """How many of the files done come from an interrupted run."""
    recognised: int = 0
    """How many pages and pictures OCR has taken up."""


def outcome_of(selection: Selection, so_far: Outcome | None = None) -> Outcome:
    """`so_far` is that of the document's earlier parts."""
    document = selection.document
    tables = len(document.tables) + (so_far.tables if so_far else 0)
    found = Counter(so_far.found if so_far else ())
    found.update(name for table in document.tables for name in table.rules)
    found.update(name for hit in selection.pages for name in hit.rules)
    nothing = document.status is Status.OK and not tables and not selection.pages
    return Outcome(
        file=document.file,
        status=Status.NO_MATCH if nothing else document.status,
        reason=document.reason,
        unreadable_pages=document.unreadable_pages,
        tables=tables,
        pages=len(selection.pages),
        found=dict(found),
        corrections=document.corrections,
    )


def all_failed(outcomes: Sequence[Outcome]) -> bool:
    return bool(outcomes) and all(outcome.failed for outcome in outcomes)
