"""What the panel keeps of each document."""

import re
from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import Literal, Protocol

from msgspec import Struct

from tablesift.core.corrections import Fit
from tablesift.core.model import Table
from tablesift.meaning.identity import Identity
from tablesift.meaning.units import Unit

LOW_CONFIDENCE = 0.5
CORRECTED = "corrected"
UNCLEAR_COLUMNS = "some columns cannot be told apart"
NO_OWN_PERIOD = "the table has no figure for the report's own period"
ABOUT_ITEMS = (UNCLEAR_COLUMNS, NO_OWN_PERIOD)
"""Doubts that do not touch records, whose fields keep their own titles and periods."""
UNTITLED = "(column "
"""Opens the measure of a column that its titles do not tell from an earlier one."""

looks_like_number = re.compile(r"[-−(]?\d[\d\s,.()%−-]*[,. ][\d\s,.()%−-]*").fullmatch


class _Scaled(Protocol):
    number: Decimal | None
    scale: Decimal | None


class _Printed(Struct, array_like=True, gc=False):
    @property
    def value(self: _Scaled) -> Decimal | None:
        """In base units."""
        return None if self.number is None or self.scale is None else self.number * self.scale


class Figure(_Printed):
    """One printed cell, placed by its item, measure and period."""

    item: str
    printed_item: str
    column: str
    """The column's titles as printed."""
    measure: str
    """What is left of them without the period; empty for a table's main figure."""
    period: str
    is_current: bool
    """Whether the period is the report's own."""
    text: str
    number: Decimal | None
    """Unscaled. In a statement it has the sign of its item's convention; elsewhere the sign that is printed."""
    scale: Decimal | None
    unit: str
    currency: str | None
    """Empty for money in an unstated currency; None for anything but money."""
    page: int | None
    is_text: bool = False
    """A name or a description in a ranked list."""
    variable: str = ""
    is_proved: bool = False
    """Whether it takes part in a sum that holds."""
    doubt: str = ""
    """What the reader doubts about the cell."""
    is_corrected: bool = False

    @property
    def is_garbled(self) -> bool:
        """Whether it looks like a number but could not be read as one."""
        return self.number is None and bool(looks_like_number(self.text))

    @property
    def has_unknown_scale(self) -> bool:
        return self.number is not None and self.scale is None


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    RESTATED = "restated"
    ROUNDED = "rounding"
    DUPLICATE = "duplicate"
    NOT_CHECKED = "not checked"


class CheckResult(Struct, kw_only=True):
    rule: str
    check: str
    verdict: Verdict
    item: str = ""
    measure: str = ""
    period: str = ""
    printed: Decimal | None = None
    expected: Decimal | None = None
    detail: str = ""
    page: int | None = None
    terms: tuple[str, ...] = ()
    """The items whose figures the result casts doubt on."""
    warning: str = ""
    """What their figures are flagged with."""


class Coverage(StrEnum):
    FOUND = "found"
    AMBIGUOUS = "ambiguous"
    NOT_APPLICABLE = "marked 不适用"
    NOT_FOUND = "not found"
    UNREADABLE = "pages unreadable"


class Field(_Printed):
    """One cell of a record. Its attributes mean what those of a `Figure` do."""

    text: str
    number: Decimal | None
    scale: Decimal | None
    unit: str
    currency: str | None = None
    doubt: str = ""
    is_corrected: bool = False

    @property
    def is_additive(self) -> bool:
        return self.number is not None and self.unit != "ratio" and "/" not in self.unit


class Record(Struct, kw_only=True, array_like=True):
    name: str
    standard: str = ""
    """The name that an alias gives it."""
    kind: Literal["record", "part", "total"] = "record"
    """A part is already counted in the record above it."""
    section: str = ""
    group: str = ""
    is_deduction: bool = False
    is_proved: bool = False
    fields: dict[str, Field] = {}
    flags: list[str] = []
    page: int | None = None


class RuleResult(Struct):
    """What one rule gave for one document."""

    coverage: Coverage
    detail: str = ""
    pages: tuple[int, ...] = ()
    items: list[str] = []
    """In printed order, with those whose figures are blank."""
    figures: list[Figure] = []
    doubts: list[str] = []
    """Reasons to distrust all of the figures."""
    marks: list[str] = []
    """What the user has corrected about its tables as a whole."""
    records: list[Record] = []
    looks_like_records: bool = False
    bands: list[Figure] = []
    """In the wide sheet they take the place of the items in `banded`."""
    banded: list[str] = []


class Datum(Struct, array_like=True):
    """The value of one of the dataset's variables, and where it comes from."""

    value: Decimal | None
    label: str
    text: str
    """As printed, like `label`; those of several figures are joined."""
    page: int | None
    is_proved: bool
    sources: tuple[tuple[str, str, str, str], ...]
    """The rule, item, measure and period of each figure that it rests on. Their flags are its doubts too."""
    formula: str = ""
    """How it was worked out from other variables, if it is not printed."""
    doubts: tuple[str, ...] = ()
    words: str = ""
    """The value of a variable that is text."""
    unit: str = ""
    is_corrected: bool = False


class Report(Struct):
    file: str
    identity: Identity
    results: dict[str, RuleResult]
    checks: list[CheckResult]
    variables: dict[str, Datum] = {}
    currency: str | None = None
    corrections: list[Fit] = []


def table_doubts(tables: Sequence[Table], figures: Sequence[Figure], is_proved: bool = False) -> list[str]:
    """Reasons to distrust all the figures of a rule's tables. Sums that hold outweigh the reader's own doubt."""
    doubts = {
        "the table may be cut short": any(table.incomplete for table in tables),
        "the table was hard to read": any(table.confidence < LOW_CONFIDENCE for table in tables) and not is_proved,
        UNCLEAR_COLUMNS: any(UNTITLED in figure.measure for figure in figures),
        NO_OWN_PERIOD: not any(figure.is_current for figure in figures),
    }
    return [doubt for doubt, holds in doubts.items() if holds]


@lru_cache(maxsize=256, typed=True)
def exact_scale(scale: float | None) -> Decimal | None:
    return None if scale is None else Decimal(str(scale))


@lru_cache(maxsize=256)
def describe_unit(unit: Unit | None) -> tuple[str, str | None]:
    """The base unit's name, and the currency if it is money."""
    if unit is None:
        return "", None
    if unit.kind in ("percent", "ratio"):
        return "ratio", None
    if unit.kind in ("shares", "count"):
        return unit.kind, None
    currency = unit.currency or ""
    return f"{currency}/share" if unit.kind == "per share" else currency, currency
