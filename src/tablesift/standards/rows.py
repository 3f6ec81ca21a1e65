"""A table as a statement prints it: labels and line codes on the left, then columns of amounts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.model import Cell, Table
from tablesift.language.kinds import is_nil, is_period
from tablesift.language.words.statements import BETWEEN_NOTES, NOTE_REFERENCE, SHARE_COLUMN, WITH_MINOR_UNIT
from tablesift.meaning.dates import in_arabic
from tablesift.meaning.labels import is_reference_column
from tablesift.meaning.numbers import has_digit
from tablesift.meaning.units import CENT
from tablesift.standards.wordings import plain

Path = tuple[str, ...]

_MOST = 0.8
_LEAST_FILLED = 0.2
_MOST_HEADER_ROWS = 4
_is_note = re.compile(f"(?:{NOTE_REFERENCE})(?:{BETWEEN_NOTES}(?:{NOTE_REFERENCE})){{0,3}}").fullmatch
_is_code = re.compile("[1-9][0-9X]{3}|[0-9]X[0-9X]X|([A-E])\\1{3}|[A-E][0-9]{5}").fullmatch
_is_share_title = re.compile(SHARE_COLUMN).search
_has_words = re.compile(r"[^\W\d_]{2}|[\u4e00-\u9fff] [\u4e00-\u9fff]").search
_with_minor_unit = re.compile(WITH_MINOR_UNIT).fullmatch
_LONGEST_NOTE = 16


class Row:
    __slots__ = ("cells", "code", "has_figures", "index", "label", "table")

    def __init__(self, table: Table, index: int, label: str, code: str, cells: dict[int, Cell]) -> None:
        self.table = table
        self.index = index
        self.label = label
        self.code = code
        self.cells = cells
        """Its figures and nils, by their place among the columns of amounts."""
        self.has_figures = any(cell.value is not None for cell in cells.values()) if cells else False


class Piece(NamedTuple):
    """One table of a statement."""

    table: Table
    paths: list[Path]
    """The titles of the columns of amounts."""
    rows: list[Row]


def read_piece(table: Table) -> Piece:
    lines = [list(cells) for _, cells in groupby([cell for cell in table.cells if cell.text], attrgetter("row"))]
    depth = _header_depth(lines, table.header_rows)
    header, body = [cell for line in lines[:depth] for cell in line], lines[depth:]
    paths = [
        tuple(cell.text for cell in header if cell.col <= col < cell.col + cell.colspan) for col in range(table.n_cols)
    ]
    by_column: defaultdict[int, list[Cell]] = defaultdict(list)
    for line in body:
        for cell in line:
            by_column[cell.col].append(cell)
    halves = list(_halves(by_column, paths))
    if not halves:
        return Piece(table, [], [])
    rows = [row for labels, codes, amounts in halves for row in _rows(table, body, labels, codes, amounts)]
    # A heading such as "Current assets:" is often taken for the last line of the header.
    corner = [Row(table, cell.row, cell.text, "", {}) for cell in header if cell.col in halves[0][0]][-1:]
    return Piece(table, [paths[cols[0]] for cols in halves[0][2]], corner + rows)


def _header_depth(lines: Sequence[list[Cell]], header_rows: int) -> int:
    """Titles that were left in the body count too: leading rows with words or years where amounts should be."""
    depth = sum(line[0].row < header_rows for line in lines[: header_rows + 1])
    for at, line in enumerate(lines[depth : depth + _MOST_HEADER_ROWS], depth):
        if any(cell.value is not None and not is_period(cell.text.partition(" ")[0]) for cell in line[1:]):
            break
        if (len(line) > 1 or line[0].col > 1) and any(
            is_period(cell.text[:4]) or _is_title(cell) for cell in line[-2:]
        ):
            depth = at + 1
    return depth


def _is_title(cell: Cell) -> bool:
    return cell.col > 0 and cell.value is None and bool(has_digit(cell.text)) and not _is_reference(cell.text)


@lru_cache(maxsize=8192)
def _is_reference(text: str) -> bool:
    return len(text) <= _LONGEST_NOTE and bool(_is_note(plain(text)))


def _is_label(cell: Cell) -> bool:
    return cell.value is None and _is_worded(cell.text)


@lru_cache(maxsize=8192)
def _is_worded(text: str) -> bool:
    return bool(_has_words(text)) and not is_nil(text) and not _is_reference(text)


Half = tuple[list[int], list[int], list[list[int]]]
"""The columns of labels, of codes and of amounts. One column of amounts may lie in several of the grid."""


def _halves(by_column: dict[int, list[Cell]], paths: Sequence[Path]) -> Iterator[Half]:
    """One; or two, where assets and liabilities stand side by side."""
    figures = {col: [cell for cell in cells if cell.value is not None] for col, cells in by_column.items()}
    most = max(map(len, figures.values()), default=0)
    has_large = any(abs(float(cell.value or 0)) >= 1000 for cells in figures.values() for cell in cells)
    half: Half = ([], [], [])
    for col in sorted(by_column):
        cells, path = by_column[col], paths[col]
        words = sum(map(_is_label, cells))
        if not _names_a_period(path) and sum(bool(_is_code(cell.text)) for cell in cells) >= _MOST * len(cells):
            half[1].append(col)
        elif path and is_reference_column(path):
            continue
        elif words > len(figures[col]) and (not half[2] or words >= _LEAST_FILLED * most):
            if half[2]:
                yield half
                half = ([], [], [])
            half[0].append(col)
        elif half[0] and _holds_amounts(cells, figures[col], path, has_large, is_first=not half[2]):
            last = half[2][-1] if half[2] else []
            taken = {cell.row for other in last for cell in figures[other]}
            if last and path and paths[last[0]] == path and taken.isdisjoint(cell.row for cell in figures[col]):
                last.append(col)
            elif path or len(figures[col]) >= _LEAST_FILLED * most:
                half[2].append([col])
    if half[2]:
        yield half


def _names_a_period(path: Path) -> bool:
    return any(has_digit(in_arabic(title)) for title in path)


def _holds_amounts(cells: Sequence[Cell], figures: Sequence[Cell], path: Path, has_large: bool, is_first: bool) -> bool:
    """Not note numbers, nor the percentages that Taiwan prints beside each amount."""
    if path and _is_share_title(plain(path[-1])):
        return False
    if not figures:
        return _names_a_period(path) and all(is_nil(cell.text) for cell in cells)
    if _names_a_period(path) and not any(cell.value in ("100", "100.00") for cell in figures):
        return True
    is_small = all(abs(float(cell.value or 0)) <= 100 for cell in figures)
    references = sum(_is_reference(cell.text) for cell in cells)
    if is_first and references >= _MOST * len(cells):
        return not has_large and (bool(path) or all("." in cell.text for cell in figures))
    return not (is_small and has_large and len(figures) > 3)


def _in_cents(cell: Cell) -> Cell:
    found = _with_minor_unit(plain(cell.text))
    return replace(cell, value="-" * bool(found[1]) + found[2], scale=CENT) if found else cell


def _rows(
    table: Table, body: Sequence[list[Cell]], labels: list[int], codes: list[int], amounts: list[list[int]]
) -> Iterator[Row]:
    places = {col: place for place, cols in enumerate(amounts) for col in cols}
    for line in body:
        label = " ".join([cell.text for cell in line if cell.col in labels and not _is_reference(cell.text)])
        code = next((cell.text for cell in line if cell.col in codes), "") if codes else ""
        cells: dict[int, Cell] = {}
        for cell in line:
            if cell.col in places and (cell.value is not None or places[cell.col] not in cells):
                cells[places[cell.col]] = cell if cell.value is not None else _in_cents(cell)
        if label or cells:
            yield Row(table, line[0].row, label, code, cells)
