"""A link from one fragment to the one that may continue it, and the break that lies between them."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from tablesift.readers.paged.assemble.furniture import Items
from tablesift.readers.paged.assemble.page_cache import PageBody
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.verdict import Case, Verdict

Direction = Literal["down", "right"]
"""Whether the second fragment brings further rows or further columns."""


class Link(Struct):
    before: PageBody
    tail: Fragment
    after: PageBody
    head: Fragment
    verdict: Verdict[bool]
    """Whether they may be joined, judged by the two fragments and what lies between them."""
    between: list[str]
    """The marks and repeated titles over the second."""
    confirmed: bool
    """The table's own caption is repeated."""
    direction: Direction = "down"
    exact: bool = False
    """Nothing lies between, and drawn borders agree."""
    after_tail: list[Line] = []
    before_head: list[Line] = []
    """Lines that belong to the table, though too little of it stood near them to show that."""
    outcome: Verdict[Direction | None] | None = None
    """How they were joined once the whole tables were seen, where that is not as `verdict` says."""
    cut_row: Verdict[bool] | None = None
    """Whether the break fell inside a row."""

    def describe(self) -> dict[str, Any]:
        joined, reason = self.outcome or (self.direction if self.verdict.answer else None, self.verdict.reason)
        parts = [{"page": part.page, "bbox": part.view.displayed(part.box)} for part in (self.tail, self.head)]
        facts = {"parts": parts, "direction": joined or self.direction, "joined": bool(joined), "reason": reason}
        return facts | {"cut_row": self.cut_row and self.cut_row._asdict()}


class Part(Struct):
    body: PageBody
    fragment: Fragment
    link: Link | None
    """From the part before."""


def yes_if(reason: str, holds: Callable[[Case], object]) -> tuple[str, Callable[[Case], bool | None]]:
    return reason, lambda case: True if holds(case) else None


def no_if(reason: str, holds: Callable[[Case], object]) -> tuple[str, Callable[[Case], bool | None]]:
    return reason, lambda case: False if holds(case) else None


def is_same(first: Fragment, second: Fragment) -> bool:
    """By place, since a page that was forgotten is laid out anew."""
    return first.xs == second.xs and first.ys == second.ys and first.page == second.page


def last_label(fragment: Fragment) -> str:
    last = (cell for cell in fragment.cells[-fragment.n_cols :] if cell.row == fragment.n_rows - 1 and not cell.col)
    return next((cell.text for cell in last), "")


def place_of(body: PageBody, fragment: Fragment) -> int:
    """Its index among the items; -1 if it was made of loose lines."""
    return next(
        (at for at, item in enumerate(body.items) if isinstance(item, Fragment) and is_same(item, fragment)), -1
    )


def comes_first(items: Items, fragment: Fragment) -> bool:
    """Whether no other table stands before the fragment."""
    for item in items:
        if isinstance(item, Fragment):
            if is_same(item, fragment):
                return True
            if not item.weak:
                break
    return False
