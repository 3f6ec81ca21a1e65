"""A user's corrections as data. docs/corrections.md describes the file that holds them."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

Action = Literal["change", "clear", "confirm", "reject", "pick"]


class Correction(Struct, frozen=True, kw_only=True):
    """One row of a corrections file. The field names are its column titles, but for `where`."""

    action: Action = "change"
    file: str = ""
    page: int | None = None
    row: str = ""
    """The label of the cell's row."""
    column: str = ""
    """The titles of the cell's column."""
    was: str = ""
    """The text that was read there."""
    text: str = ""
    """The right text; for a variable, its value in base units."""
    unit: str = ""
    """The right statement of a table's unit."""
    rule: str = ""
    variable: str = ""
    note: str = ""
    caption: str = ""
    table: str = ""
    """The table's id."""
    cell: tuple[int, int] | None = None
    """Row and column in the table, from 0; from 1 in the file."""
    point: tuple[float, float] | None = None
    """The middle of the cell on its page, which stays where it is however the table is read."""
    digest: str = ""
    where: str = ""
    """Its place in the corrections file."""

    @property
    def is_for_table(self) -> bool:
        return self.action in ("reject", "pick") or bool(self.unit)


class Result(StrEnum):
    APPLIED = "applied"
    MISFIT = "no longer fits"
    CHANGED = "is for another file"
    """The document has the correction's file name and another digest."""
    UNUSED = "is not used"
    """It is for a rule, a variable or a document that the run does not have."""


class Fit(Struct, frozen=True):
    """What became of a correction."""

    correction: Correction
    result: Result = Result.APPLIED
    reason: str = ""

    def __str__(self) -> str:
        return f"the correction in {self.correction.where} {self.result}: {self.reason}"


class Corrections(Struct, frozen=True):
    entries: tuple[Correction, ...] = ()
    """In the file's order: of two for one place, the later counts."""
    file: str | None = None
