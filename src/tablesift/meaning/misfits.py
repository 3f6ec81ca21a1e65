"""Numbers whose printed form shows that they are no amounts in the table's unit, though no title says so."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from operator import attrgetter
from typing import TypeVar

from tablesift.core.model import Cell
from tablesift.language.kinds import YEAR, is_period
from tablesift.language.words.labels import YEAR_COLUMN
from tablesift.meaning.numbers import is_number
from tablesift.meaning.units import Unit

Paths = Sequence[tuple[str, ...]]
Key = TypeVar("Key")

_FEWEST_CODES = 3
_ROUNDED_SCALES = (10**3, 10**6)
"""Amounts in 万元 are often printed with and without decimals in one column."""

_is_year = re.compile(YEAR).fullmatch
_holds_years = re.compile(YEAR_COLUMN, re.IGNORECASE).search
_are_note_marks = re.compile(r"(?:\((?:\d\d?|[a-z])\) ?)+").fullmatch
_is_code = re.compile("[1-9][0-9A-Z]{3,5}").fullmatch
_has_thousands = re.compile(r"\d,\d{3}").search
_is_small_and_bare = re.compile(r"[-−(]?\d{1,3}(?:\.\d+)?\)?").fullmatch
_is_fine = re.compile(r"-?\d{1,3}\.\d{2,4}").fullmatch


def grouped(cells: Iterable[Cell], key: Callable[[Cell], Key]) -> dict[Key, list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return groups


def _groups_thousands(cells: Iterable[Cell]) -> bool:
    return any(_has_thousands(cell.text) for cell in cells)


def year_columns(body: Sequence[Cell], paths: Paths) -> Iterator[int]:
    """The first column of a schedule of payments, and such columns as Maturity."""
    likely = {cell.col for cell in body if cell.text.startswith(("19", "20")) and is_period(cell.text)}
    has_thousands = bool(likely) and _groups_thousands(body)
    for col, cells in grouped((cell for cell in body if cell.col in likely and cell.text), attrgetter("col")).items():
        numbers = {cell.text for cell in cells if is_number(cell.text)}
        is_titled = any(map(_holds_years, paths[col][-1:])) if col else len(cells) > 1
        if numbers and all(map(is_period, numbers)) and (is_titled or (len(numbers) > 1 and has_thousands)):
            yield col


def untitled_references(body: Sequence[Cell], paths: Paths) -> Iterator[int]:
    """Columns of note marks, where (1) is not minus one, and of line codes."""
    if all(paths) or not any(paths):
        return
    has_thousands = _groups_thousands(body)
    for col, cells in grouped((cell for cell in body if not paths[cell.col] and cell.text), attrgetter("col")).items():
        digits = [cell.text for cell in cells if cell.text.isdigit()]
        are_codes = all(map(_is_code, digits)) and sum(not _is_year(text) for text in digits) >= _FEWEST_CODES
        if all(_are_note_marks(cell.text) for cell in cells) or (
            are_codes and has_thousands and not _groups_thousands(cells)
        ):
            yield col


def years_across(numbers: Sequence[Cell]) -> Iterator[Cell]:
    """The successive years of a row that has no other numbers: titles inside the body."""
    for cells in grouped(numbers, attrgetter("row")).values():
        if all(_is_year(cell.text) for cell in cells):
            years = {int(cell.text) for cell in cells}
            if 1 < len(years) == max(years) - min(years) + 1:
                yield from cells


def finer_than_the_rest(numbers: Sequence[Cell], column_units: Sequence[Unit | None]) -> Iterator[Cell]:
    """Such as 1.43 among whole millions: a price, a ratio or a figure per share."""
    rounded = (cell for cell in numbers if cell.scale in _ROUNDED_SCALES)
    for cells in grouped(rounded, lambda cell: column_units[cell.col]).values():
        if fine := [cell for cell in cells if _is_fine(cell.value or "")]:
            whole = [cell for cell in cells if "." not in (cell.value or "")]
            if 2 * len(whole) >= len(fine) and _groups_thousands(whole):
                yield from fine


def under_percent_signs(numbers: Sequence[Cell]) -> Iterator[tuple[Cell, bool]]:
    """Bare numbers in a column that opens with a percentage, and whether each is surely one too.

    It is where the column ends with a percentage, and either adds up to it or stands beside amounts. Otherwise it may
    be a multiple in a list of ratios.
    """
    signed = {cell.col for cell in numbers if "%" in cell.text}
    with_amounts = {cell.row for cell in numbers if cell.col not in signed and (cell.scale or 1) > 1} if signed else ()
    for cells in grouped((cell for cell in numbers if cell.col in signed), attrgetter("col")).values():
        bare = [cell for cell in cells if "%" not in cell.text]
        decimals = {len((cell.value or "").partition(".")[2]) for cell in cells}
        if "%" in cells[0].text and len(decimals) == 1 and all(_is_small_and_bare(cell.text) for cell in bare):
            is_closed = len(bare) > 1 and "%" in cells[-1].text
            *parts, total = (Decimal(cell.value or 0) for cell in cells)
            adds_up = abs(sum(parts) - total) <= Decimal(1).scaleb(-decimals.pop())
            yield from ((cell, is_closed and (adds_up or cell.row in with_amounts)) for cell in bare)
