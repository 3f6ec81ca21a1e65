"""A table that was printed in parts, made one again."""

from functools import lru_cache

from msgspec.structs import replace

from tablesift.core.model import Cell, Draft
from tablesift.language.text import is_wrapped_number, join_lines, squeeze
from tablesift.meaning.header_rows import numbers_columns

# In rows.
DEEPEST_HEADER = 8
_DEEPEST_TITLES = 4
_squeeze = lru_cache(maxsize=512)(squeeze)
"""A table's first rows are compared with those of each of its parts."""


def append_part(draft: Draft, part: Draft) -> None:
    """Append a continuation on the same columns, dropping its repeated header."""
    append_rows(draft, part, repeated_rows(draft, part))


def repeated_rows(draft: Draft, part: Draft) -> int:
    """How many of a continuation's first rows only repeat the header, or number the columns."""
    header, opening = leading_rows(draft.cells), leading_rows(part.cells)
    count = 0
    for row, own in zip(opening, header, strict=False):
        if row != own:
            break
        count += 1
    if count == 0 and len(opening[0]) > 1 and opening[0] in header[:_DEEPEST_TITLES]:
        count = 1  # only the lowest level is repeated
    if numbers_columns([cell for cell in part.cells[: (count + 1) * part.n_cols] if cell.row == count and cell.text]):
        count += 1
    # Equal rows further down are data that happens to repeat.
    return min(count, part.n_rows) if any(opening[:count]) else 0


def share_a_column(first: Cell, second: Cell) -> bool:
    return first.col < second.col + second.colspan and second.col < first.col + first.colspan


def number_in_pieces(upper: Cell, lower: Cell) -> str | None:
    """The one number that two cells make, each of which may hold several of its lines."""
    pieces = [*upper.text.split(" "), *lower.text.split(" ")]
    return "".join(pieces) if is_wrapped_number(pieces) else None


def leading_rows(cells: list[Cell]) -> list[list[str]]:
    """The squeezed texts of the rows that may be header."""
    rows: list[list[str]] = [[]]
    for cell in cells:
        if cell.row >= DEEPEST_HEADER:
            break
        while len(rows) <= cell.row:
            rows.append([])
        if cell.text:
            rows[-1].append(_squeeze(cell.text))
    return rows


def append_rows(draft: Draft, part: Draft, skip: int, cut: bool = False) -> None:
    """Append all but the first `skip` rows; with `cut`, the first of them is the rest of the draft's last row."""
    shift = draft.n_rows - skip - cut
    cells = [replace(cell, row=cell.row + shift) for cell in part.cells if cell.row >= skip]
    if cut:
        cells = _rejoin(draft, cells)
    draft.cells += cells
    draft.n_rows += part.n_rows - skip - cut
    draft.n_cols = max(draft.n_cols, part.n_cols)
    add_surroundings(draft, part)


def add_surroundings(draft: Draft, part: Draft) -> None:
    """What a table takes from each of its parts besides the cells."""
    draft.pages = tuple(dict.fromkeys(draft.pages + part.pages))
    draft.lines_below = part.lines_below
    draft.confidence = min(draft.confidence, part.confidence)
    draft.ocr |= part.ocr


def _rejoin(draft: Draft, cells: list[Cell]) -> list[Cell]:
    """Move the first row of `cells` into the draft's last row, and give the others."""
    row = draft.n_rows - 1
    for rest in (cell for cell in cells if cell.row == row):
        for i in range(len(draft.cells) - 1, -1, -1):
            cell = draft.cells[i]
            if cell.row + cell.rowspan > row and share_a_column(cell, rest):
                text = number_in_pieces(cell, rest) or join_lines([cell.text, rest.text])
                sure = min((half.confidence for half in (cell, rest) if half.confidence is not None), default=None)
                draft.cells[i] = replace(
                    cell, text=text, rowspan=row - cell.row + 1, doubt=cell.doubt or rest.doubt, confidence=sure
                )
                break
        else:
            draft.cells.append(rest)
    draft.cells.sort(key=lambda cell: (cell.row, cell.col))
    return [cell for cell in cells if cell.row > row]
