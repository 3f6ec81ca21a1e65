"""Rules as data, whichever kind of file held them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablesift.core.model import Document, PageText, Table

Take = Literal["all", "first", "one"]

StatementKind = Literal["balance sheet", "income statement", "cash flow statement", "key figures"]

FACT, INCLUDE = "fact", "include"
EXTRA_SECTIONS = ("check", "alias", "parent", "layout", "variable", FACT, INCLUDE)
"""What a rules file may hold besides rules. It is carried along as text, for the panel to interpret."""


class Rule(Struct, frozen=True, kw_only=True):
    """All of a rule's conditions must hold. The field names are the keys of a rules file."""

    name: str
    caption: tuple[str, ...] = ()
    not_caption: tuple[str, ...] = ()
    title: tuple[str, ...] = ()
    section: tuple[str, ...] = ()
    not_section: tuple[str, ...] = ()
    contains: tuple[str, ...] = ()
    not_contains: tuple[str, ...] = ()
    headers: tuple[str, ...] = ()
    signs: tuple[str, ...] = ()
    min_signs: int | None = None
    min_cells: int | None = None
    min_numeric: float | None = None
    page_text: tuple[str, ...] = ()
    statement: StatementKind | None = None
    entity: Literal["group", "parent", ""] = ""
    standard: tuple[str, ...] = ()
    take: Take = "all"
    note: str = ""

    @property
    def patterns(self) -> tuple[str, ...]:
        return self.caption + self.not_caption + self.title + self.section + self.not_section + self.page_text


class RulesEntry(Struct, frozen=True):
    """One TOML table or one workbook row, with every value as a list of trimmed texts."""

    where: str
    values: dict[str, tuple[str, ...]]
    places: dict[str, str] = {}
    """The line or cell of each key."""

    def place_of(self, key: str) -> str:
        return self.places.get(key, self.where)


class RuleSet(Struct, frozen=True):
    rules: tuple[Rule, ...]
    extras: dict[str, list[RulesEntry]] = {}
    form: Literal["named", "five-column", "options"] = "named"
    """How the user gave them, which decides the layout of the workbook."""
    file: str | None = None
    """Where the rules were read from, so that a run does not take that file for a document."""
    remarks: tuple[str, ...] = ()
    """What the user should know about how the file was read."""
    included: tuple[str, ...] = ()
    """The user's own files that it includes. Their rules and sections are already among its own."""

    @property
    def fact_wordings(self) -> tuple[str, ...]:
        """Of each fact, those that are worth laying out a page for."""
        keys = (entry.values for entry in self.extras.get(FACT, ()))
        return tuple(text for values in keys for text in values.get("says") or values.get("maybe", ()))


class PageHit(Struct, frozen=True):
    rules: tuple[str, ...]
    page: PageText

    def place(self, file: str) -> str:
        return " · ".join([f"{file}, page {self.page.number}" if self.page.number else file, *self.rules])


class Selection(Struct, frozen=True):
    """A document with only the tables that rules took, and the pages that they took."""

    document: Document
    pages: tuple[PageHit, ...] = ()
    all_tables: tuple[Table, ...] = ()
    """Where the rules have facts: every table that was read, taken or not."""

    def without_texts(self) -> "Selection":
        """Light enough to send between processes."""
        return Selection(replace(self.document, texts=()), self.pages)
