"""The rows at the foot of an income statement that give earnings a share, and the shares that they rest on."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablesift.language.words import statements as words
from tablesift.language.words.labels import PER_SHARE
from tablesift.standards.rows import Row
from tablesift.standards.wordings import plain

_is_per_share = re.compile(f"{PER_SHARE}|per .*(?:unit|ads|security)\\b").search
_is_basic = re.compile(words.BASIC).search
_is_diluted = re.compile(words.DILUTED).search
_is_continuing = re.compile(words.CONTINUING).search
_is_discontinued = re.compile(words.DISCONTINUED).search
_is_other = re.compile(words.OTHER_PER_SHARE).search
_is_shares = re.compile(words.SHARES_USED).search
_LARGEST = 100_000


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
        if not any(cell.value is not None or len(cell.text) < 3 for cell in row.cells.values()):
            if _opens(label) and not (
                heading and _is_basic(label) and not _is_per_share(label) and not _is_shares(label)
            ):
                heading, subheading = label, ""
            elif heading:
                subheading = label
            continue
        is_part = _is_basic(label) or _is_diluted(label)
        has_decimals = all("." in (cell.value or ".") for cell in row.cells.values())
        if _opens(label):
            yield _classified(row, label, f"{heading} {subheading}" if heading else "")
            # 每股盈餘：基本 has its heading in its own cell; "Diluted" below "Basic earnings per share" has none.
            heading = heading or re.sub(f"{words.BASIC}|{words.DILUTED}", "", label)
        elif heading and (is_part or not row.has_figures or (has_decimals and _is_small(row)) or _is_shares(heading)):
            yield _classified(row, label, f"{heading} {subheading}")
        elif is_part and has_decimals and _is_small(row):
            yield _classified(row, label, "")
        else:
            heading = subheading = ""


def _opens(label: str) -> bool:
    return bool(_is_per_share(label) or _is_shares(label))


def _is_small(row: Row) -> bool:
    return all(abs(float(cell.value or 0)) < _LARGEST for cell in row.cells.values())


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
    if _is_other(own) or (discontinued and not continuing) or not row.has_figures:
        names = []
    rank = 2 * (continuing and not discontinued) + (not basic and not diluted)
    return ShareRow(row, is_count, wording, tuple(names), rank)
