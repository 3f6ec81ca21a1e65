"""The standard items and the accounting standards, as read from their data files."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, convert

from tablesift.core.rules import StatementKind

BALANCE_SHEET: StatementKind = "balance sheet"
INCOME: StatementKind = "income statement"
CASH_FLOWS: StatementKind = "cash flow statement"
KEY_FIGURES: StatementKind = "key figures"
MAIN_STATEMENTS = (BALANCE_SHEET, INCOME, CASH_FLOWS)
CAS, RAS, US_GAAP, IFRS = "CAS", "RAS", "US GAAP", "IFRS"
_TERM = re.compile(r"([-+]?) ?(\w+)(\??)")


class Item(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The head of `items.toml` explains the fields."""

    name: str
    statement: StatementKind
    label: tuple[str, ...]
    sign: Literal["size", "cost", "result", "gain"] = "gain"
    total: bool = False
    after: tuple[str, ...] = ()
    adds: bool = False
    derive: tuple[str, ...] = ()
    equals: tuple[str, ...] = ()
    expected_with: tuple[str, ...] = ()
    unit: Literal["money", "per share", "shares", "ratio"] = "money"
    hidden: bool = False


class Standard(Struct, frozen=True, forbid_unknown_fields=True):
    names: tuple[str, ...]
    marks: tuple[str, ...]
    currency: str | None = None
    language: str | None = None
    codes: dict[str, tuple[str, ...]] = {}


@cache
def terms_of(formula: str) -> list[tuple[int, str, bool]]:
    """Each term's sign and item, and whether it may be absent."""
    return [(-1 if sign == "-" else 1, name, bool(optional)) for sign, name, optional in _TERM.findall(formula)]


@cache
def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("data") / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def items() -> dict[str, Item]:
    """By name, in the order of the statements."""
    return {
        name: convert({"name": name, "statement": statement, **fields}, Item)
        for statement, listed in read_data("items").items()
        for name, fields in listed.items()
    }


@cache
def standards() -> dict[str, Standard]:
    return convert(read_data("standards"), dict[str, Standard])


@cache
def item_of_code(language: str) -> dict[str, str]:
    chosen = [standard for standard in standards().values() if standard.language == language]
    return {code: name for standard in chosen for name, codes in standard.codes.items() for code in codes}
