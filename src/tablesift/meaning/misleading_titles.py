"""Numbers that stand under a column's title, but are not in the unit that it states."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import attrgetter

from tablesift.core.model import Cell
from tablesift.language.words.labels import NAMES_AN_AMOUNT
from tablesift.meaning.labels import label_unit
from tablesift.meaning.misfits import Paths, grouped
from tablesift.meaning.units import UNSTATED, Unit

_PAIR = 2

_is_bare = re.compile(r"[-+−(]?[\d,. ]+\)?").fullmatch
_names_an_amount = re.compile(NAMES_AN_AMOUNT, re.IGNORECASE).search
_is_past_percentages = re.compile(r"-?(?:\d{4,}|\d{6,}\.\d+)").fullmatch
"""Growth from next to nothing does run into thousands, but is printed with decimals."""


def against_percent_titles(
    body: Sequence[Cell], numbers: Sequence[Cell], columns: Sequence[Unit], table: Unit | None
) -> Iterator[tuple[Cell, Unit]]:
    """Numbers that a title would make percentages, with their real units. Of two for one cell, the later stands."""
    titled = {col: unit for col, unit in enumerate(columns) if unit.kind == "percent"}
    amount = table if table and table.kind != "percent" else UNSTATED
    bare = [
        cell for cell in numbers if cell.col in titled and cell.scale == titled[cell.col].scale and _is_bare(cell.text)
    ]
    if bare:
        yield from ((cell, UNSTATED) for cell in _too_large(bare))
        yield from ((cell, amount) for cell in _amounts_at_the_foot(body, bare))
    if shocks := _shocks(body):
        labelled = {cell.row for cell in body if cell.value is None and label_unit(cell.text)}
        yield from ((cell, amount) for cell in bare if cell.row not in labelled)
        stated = next((titled[cell.col] for cell in shocks if cell.col in titled), UNSTATED)
        yield from ((cell, stated) for cell in shocks if _is_bare(cell.text))


def upper_of_pairs(body: Sequence[Cell], paths: Paths) -> Iterator[tuple[Cell, Unit]]:
    """Where a column has two titles of its own and each item two rows, the upper row takes the upper title's unit."""
    if rows := {cell.row for cell in body if not cell.col and cell.rowspan == _PAIR}:
        uppers = Counter(path[:-1] for path in paths)
        cols = {col for col, path in enumerate(paths) if len(path) >= _PAIR and uppers[path[:-1]] == 1}
        for cell in body:
            if cell.value and cell.row in rows and cell.col in cols and cell.rowspan == 1 and _is_bare(cell.text):
                upper, lower = map(label_unit, paths[cell.col][-_PAIR:])
                if upper and lower and upper.scale and lower.scale:
                    yield cell, upper


def _too_large(percentages: Sequence[Cell]) -> Iterator[Cell]:
    """Columns where several numbers, and a third of all, are too large to be percentages."""
    for cells in grouped(percentages, attrgetter("col")).values():
        large = [cell for cell in cells if _is_past_percentages(cell.value or "")]
        if len(large) > 1 and 3 * len(large) >= len(cells):
            yield from cells


def _amounts_at_the_foot(body: Sequence[Cell], percentages: Sequence[Cell]) -> Iterator[Cell]:
    """The one number of a row whose label names an amount, and lies across columns of figures: it has no column."""
    rows = {cell.row for cell in percentages}
    labels = [cell for cell in body if cell.colspan > 1 and cell.row in rows and _names_an_amount(cell.text)]
    numbers = [cell for cell in body if cell.value is not None] if labels else []
    cols, by_row = {cell.col for cell in numbers}, grouped(numbers, attrgetter("row"))
    for label in labels:
        if len(by_row[label.row]) == 1 and cols.intersection(range(label.col + 1, label.col + label.colspan)):
            yield from by_row[label.row]


def _shocks(body: Sequence[Cell]) -> list[Cell]:
    """An unlabelled first row such as -100, +100: the changes whose effects stand below."""
    first = [cell for cell in takewhile(lambda cell: cell.row == body[0].row, body) if cell.text]
    rises = {cell.text[1:] for cell in first if cell.text[0] == "+"}
    falls = {cell.text[1:] for cell in first if cell.value and cell.value[0] == "-"}
    return first if rises & falls and all(cell.value for cell in first) else []
