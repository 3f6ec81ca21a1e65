"""Tables told from the charts and diagrams whose lines and labels pass for one in a picture."""

import re

from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.sources.raster.scan import Patch, Scan

_SURE = 0.5
# Shares of a table's slots, and of its patches.
_SPARSE = 0.45
_BARE_FORM = 0.25
_MUCH_NONSENSE = 0.2
_LITTLE_NONSENSE = 0.12
_MOSTLY_NONSENSE = 0.4
_FEWEST_AMOUNTS = 4
_has_amount = re.compile(r"\d[.,]\d").search
_has_word = re.compile(r"[^\W\d]{3}|[\u4e00-\u9fff]{2}").search


def is_drawing(scan: Scan, table: Fragment) -> bool:
    """Mostly empty, and with much that is no text, or with some and with neither titles nor labels in words."""
    if all(set(cell.text) <= set("-—•") if cell.col else not _has_word(cell.text) for cell in table.cells):
        return True  # an axis and its ticks
    if _filled(table) >= _SPARSE:
        return False
    edges = [cell for cell in table.cells if not (cell.row and cell.col) and _has_word(cell.text)]
    nonsense = _nonsense(scan, table)
    return nonsense > _MUCH_NONSENSE or (nonsense > 0 and len(edges) < min(table.n_rows, table.n_cols) / 2)


def are_plainly_tables(scan: Scan, tables: list[Fragment]) -> bool:
    """More is asked of a picture in a page of text, since most of those are figures; less if it has exact amounts."""
    has_amounts = sum(bool(_has_amount(cell.text)) for table in tables for cell in table.cells) >= _FEWEST_AMOUNTS
    is_worded = sum(bool(_has_word(patch.text)) for patch in scan.patches) > 1
    is_clear = all(_nonsense(scan, table) < (_MUCH_NONSENSE if has_amounts else _LITTLE_NONSENSE) for table in tables)
    return (has_amounts or is_worded) and is_clear and any(map(_is_grid, tables))


def _is_grid(table: Fragment) -> bool:
    return min(table.n_rows, table.n_cols) > 1 and _filled(table) > (_BARE_FORM if table.gridded else _SPARSE)


def is_mostly_drawn(sample: list[Patch]) -> bool:
    """Whether so much of a picture is no text that the rest is not worth recognising."""
    return sum(map(_is_nonsense, sample)) > _MOSTLY_NONSENSE * len(sample)


def _filled(table: Fragment) -> float:
    return sum(min(cell.rowspan * cell.colspan, 2) for cell in table.cells) / (table.n_rows * table.n_cols)


def _nonsense(scan: Scan, table: Fragment) -> float:
    left, top, right, bottom = table.box
    inside = [
        patch
        for patch in scan.patches
        if 2 * left < patch.box[0] + patch.box[2] < 2 * right and 2 * top < patch.box[1] + patch.box[3] < 2 * bottom
    ]
    return sum(map(_is_nonsense, inside)) / max(1, len(inside))


def _is_nonsense(patch: Patch) -> bool:
    """One unsure character does not make a long text so."""
    words = patch.words or []
    return patch.is_mark or (len(patch.text) < 6 and any(word.confidence < _SURE for word in words))
