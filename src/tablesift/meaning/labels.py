"""What a row label or a column title says about the numbers that it heads."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tablesift.language.text import fold
from tablesift.language.words.labels import (
    AMOUNT_NAMED_AS_RATIO,
    CODE_COLUMN,
    HEAD_COUNT,
    IMPLYING,
    LIKE_PER_SHARE,
    NAMES_A_RATE,
    NEVER_SCALED,
    NOTE_COLUMN,
    NOTE_MARK,
    OTHER_COUNT,
    PART_OF_SHARE_FIGURE,
    PER_SHARE,
    PERCENT_TITLE,
    PRICE_OF_A_SHARE,
    PURPOSE,
    RATIO,
    SHARE_COUNT,
)
from tablesift.language.words.units import EXCEPTION, OPENING_EXCEPTION
from tablesift.meaning.units import CENT, Unit, find_unit, magnitude_line

_LONGEST_LABEL = 160
PERCENT = Unit("percent", 0.01)
SHARES = Unit("shares", None)
_PEOPLE = Unit("people", None)
_THINGS = Unit("count", None)
_IMPLIED = (
    (PERCENT_TITLE, PERCENT),
    (RATIO, Unit("ratio", None)),
    (SHARE_COUNT, SHARES),
    (f"{PER_SHARE}|{LIKE_PER_SHARE}", Unit("per share", 1)),
    (NEVER_SCALED, Unit("count", 1)),
    (HEAD_COUNT, _PEOPLE),
    (OTHER_COUNT, _THINGS),
)
_implies = re.compile("|".join(f"({pattern})" for pattern, _ in _IMPLIED)).finditer
_may_imply = re.compile(IMPLYING).search
_is_excepting = re.compile(f"{EXCEPTION}|\\({OPENING_EXCEPTION}|{PRICE_OF_A_SHARE}|{NAMES_A_RATE}").search
_ASIDES = re.compile(f"{NOTE_MARK}|{PURPOSE}")
_is_amount = re.compile(AMOUNT_NAMED_AS_RATIO).search
_holds_no_quantities = re.compile(f"{NOTE_COLUMN}|{CODE_COLUMN}").fullmatch
_is_note = re.compile(NOTE_COLUMN).fullmatch
_is_per_share = re.compile(PER_SHARE).search
_looks_per_share = re.compile(r"\D*\d{1,3}[.,]\d\d(?:\d\d)?\D*").fullmatch
_is_part_of_share_figure = re.compile(PART_OF_SHARE_FIGURE).search


@lru_cache(maxsize=16384)
def label_unit(label: str) -> Unit | None:
    """The unit that a label states (收入（万元）) or implies (每股收益, 人数)."""
    if len(label) > _LONGEST_LABEL:
        return None
    statement = find_unit(label)
    if statement and statement.unit.scale is not None:
        is_per_share = statement.unit.kind == "money" and statement.unit.scale <= 1 and _is_per_share(fold(label))
        return statement.unit._replace(kind="per share") if is_per_share else statement.unit
    folded = _ASIDES.sub("", fold(label).rstrip(":")) if _may_imply(label.lower()) else ""
    if folded and (found := [match.lastindex or 0 for match in _implies(folded)]) and not _is_excepting(folded):
        implied = _IMPLIED[min(found) - 1][1]
        if implied.kind != "ratio" or not _is_amount(folded):
            return implied
    return statement.unit if statement else None


@lru_cache(maxsize=4096)
def column_unit(path: tuple[str, ...]) -> Unit | None:
    """The unit of the lowest title that has one; a title that states it outranks one that leaves the scale open."""
    if len(path) > 1 and (general := magnitude_line(path[-1])) and _is_no_money(path[-2]):
        return own_unit([None, column_unit(path[:-1])], general)  # it is printed under all the titles
    units = [unit for unit in map(label_unit, reversed(path)) if unit]
    if not units:
        return None
    stated = next((unit for unit in units if unit.scale is not None), units[0])
    return units[0] if units[0].kind == "ratio" and stated.kind != "percent" else stated


def _is_no_money(title: str) -> bool:
    """A bare "Rate" may head the part of a change in money that is due to rates."""
    unit = label_unit(title)
    return bool(unit and unit.kind not in ("money", "amount") and (unit.kind != "ratio" or " " in title))


@lru_cache(maxsize=4096)
def is_reference_column(path: tuple[str, ...]) -> bool:
    """Whether the column holds note numbers or codes, whose digits are no quantities."""
    if not path or not _holds_no_quantities(fold(path[-1])):
        return False
    # Under a title of its own, 附註32 only says where to read more about the column.
    return len(path) == 1 or not (path[-1][-1].isdigit() and _is_note(fold(path[-1])))


def inherited_unit(heading: Unit | None, label: str, figure: str = "") -> Unit | None:
    """What a row takes from the heading above it.

    "Earnings per share:" reaches only Basic, Diluted and the like, and rows whose first `figure` is like 3.91.
    """
    if heading and heading.kind in ("per share", "shares"):
        is_small = heading.kind == "per share" and _looks_per_share(figure)
        return heading if is_small or _is_part_of_share_figure(label.casefold()) else None
    return heading


def own_unit(nearest_first: Sequence[Unit | None], table: Unit | None) -> Unit | None:
    """The unit of a number, from those of its row label and column title and then from its table's."""
    units = [unit for unit in nearest_first if unit]
    if not units:
        return table
    # A column of changes in percent crosses rows in 元, and a row of margins crosses columns in 元.
    if percent := next((unit for unit in units if unit.kind == "percent"), None):
        return percent
    if ratio := next((unit for unit in units if unit.kind == "ratio"), None):
        return table if table and table.kind == "percent" else ratio
    currency = next((unit.currency for unit in (*reversed(units), table) if unit and unit.currency), None)
    if any(unit.scale == CENT for unit in units) and units[0].kind in ("per share", "money"):
        return Unit(units[0].kind, CENT, currency)
    stated = next((unit for unit in units if unit.scale is not None), None)
    if units[0] == SHARES:
        return Unit("shares", (table and table.share_scale) or _scale_of_shares(stated or table))
    if units[0] in (_PEOPLE, _THINGS):
        return Unit("count", _scale_of_count(units[0], stated or table, bool(nearest_first[0]) and not stated))
    if stated:
        return stated if stated.kind in ("count", "shares") else stated._replace(currency=stated.currency or currency)
    return units[0]._replace(scale=table.scale if table else None, currency=currency)


def _scale_of_count(counted: Unit, around: Unit | None, is_one_row: bool) -> int | float | None:
    """A bare "in thousands" may or may not be meant for one row of people, or for a column of stores beside money."""
    if around is None or around.scale is None:
        return 1 if counted == _PEOPLE else None
    if around.scale == 1 or around.kind not in ("count", "amount"):
        return 1
    return None if is_one_row or around.currency else around.scale


def _scale_of_shares(table: Unit | None) -> int | float | None:
    """A bare "in millions" covers shares; 单位：万元 leaves open whether they are in 股 or 万股."""
    if table is None or table.scale is None:
        return 1
    return table.share_scale or (
        table.scale if table.kind in ("shares", "amount", "count") or table.scale == 1 else None
    )
