"""The rows at the foot of an income statement that give earnings a share, and the shares that they rest on."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablesift.language.kinds import is_nil
from tablesift.language.words import statements as words
from tablesift.language.words.labels import PER_SHARE
from tablesift.language.words.units import MINOR_UNIT
from tablesift.meaning.units import CENT
from tablesift.standards.rows import Row
from tablesift.standards.wordings import plain

_is_per_share = re.compile(f"{PER_SHARE}|per .*(?:unit|ads|security)\\b").search
_is_basic = re.compile(words.BASIC).search
_is_diluted = re.compile(words.DILUTED).search
_is_continuing = re.compile(words.CONTINUING).search
_is_discontinued = re.compile(words.DISCONTINUED).search
_is_other = re.compile(words.OTHER_PER_SHARE).search
_is_shares = re.compile(words.SHARES_USED).search
_is_unit_line = re.compile(words.UNIT_EXCEPTION).search
_has_minor_unit = re.compile(MINOR_UNIT).search
_MOST_DIGITS = 4


class ShareRow(NamedTuple):
    row: Row
    is_count: bool
    wording: str
    """Its label after the headings that it stands under, folded."""
    names: tuple[str, ...]
    rank: int
    """The lowest is the figure for all operations."""


def share_rows(rows: Sequence[Row]) -> Iterator[ShareRow]:
    """Every row that is per share, or a number of shares."""
    heading = subheading = ""
    for at, row in enumerate(rows):
        label = plain(row.label)
        if at and row.table is not rows[at - 1].table and _opens(plain(row.table.caption or "")):
            heading, subheading = plain(row.table.caption or ""), ""
        is_part = _is_basic(label) or _is_diluted(label)
        if not row.has_figures and not any(is_nil(cell.text) for cell in row.cells.values()):
            # What stands in the columns of a heading is its unit: "Pence".
            label = " ".join([label, *(plain(cell.text) for cell in row.cells.values())])
            heading, subheading = (
                (label, "")
                if _opens(label) and not (heading and is_part and not _is_shares(label) and _is_per_share(heading))
                else (heading, label)
            )
        elif _opens(label):
            yield _classified(row, label, f"{heading} {subheading}" if heading else "")
            # "Diluted" below "Basic earnings per share" has no other heading.
            if not heading or bool(_is_shares(heading)) != bool(_is_shares(label)):
                heading, subheading = re.sub(f"{words.BASIC}|{words.DILUTED}", "", label), ""
        elif heading and (is_part or not row.has_figures or _looks_per_share(row, heading)):
            yield _classified(row, label, f"{heading} {subheading}")
        elif is_part and _looks_per_share(row, ""):
            yield _classified(row, label, "")
        else:
            heading = subheading = ""


def _opens(label: str) -> bool:
    return bool(_is_per_share(label) or _is_shares(label)) and not _is_unit_line(label)


def _looks_per_share(row: Row, heading: str) -> bool:
    """Small, and with more decimals than amounts in millions have."""
    decimals = 1 if _has_minor_unit(heading) else 2
    figures = [cell for cell in row.cells.values() if cell.value and cell.scale != CENT]
    values = [(cell.value or "").lstrip("-").partition(".") for cell in figures]
    return all(len(whole) <= _MOST_DIGITS and len(fraction) >= decimals for whole, _, fraction in values)


def _classified(row: Row, label: str, above: str) -> ShareRow:
    wording = f"{above} {label}"
    own = label if _opens(label) else wording
    is_count = bool(_is_shares(own))
    kinds = label if _is_basic(label) or _is_diluted(label) else wording
    basic, diluted = bool(_is_basic(kinds)), bool(_is_diluted(kinds))
    prefix = "shares" if is_count else "eps"
    names = [f"{prefix}_basic"] * (basic or not diluted) + [f"{prefix}_diluted"] * diluted
    scope = label if _is_continuing(label) or _is_discontinued(label) else wording
    continuing, discontinued = bool(_is_continuing(scope)), bool(_is_discontinued(scope))
    if _is_other(own) or _is_other(label) or (discontinued and not continuing) or not row.has_figures:
        names = []
    rank = 2 * (continuing and not discontinued) + (not basic and not diluted)
    # The profit that the figure rests on is often printed under the same heading.
    rank += 4 * (not is_count and not any("." in (cell.value or "") for cell in row.cells.values()))
    return ShareRow(row, is_count, wording, tuple(names), rank)
