"""What the panel keeps of each document."""

import re
from decimal import Decimal
from enum import StrEnum

from msgspec import Struct

from tablesift.meaning.identity import Identity

looks_like_number = re.compile(r"[-−(]?\d[\d\s,.()%−-]*[,. ][\d\s,.()%−-]*").fullmatch


class Figure(Struct, array_like=True, gc=False):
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
    """As printed, unscaled."""
    scale: Decimal | None
    unit: str
    currency: str | None
    """Empty for money in an unstated currency; None for anything but money."""
    page: int | None
    is_text: bool = False
    """A name or a description in a ranked list."""

    @property
    def value(self) -> Decimal | None:
        """In base units."""
        return None if self.number is None or self.scale is None else self.number * self.scale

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


class Report(Struct):
    file: str
    identity: Identity
    results: dict[str, RuleResult]
    checks: list[CheckResult]
