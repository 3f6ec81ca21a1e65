"""What the columns of a few rows hold, and how another row compares with that."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

from tablesift.core.model import Cell
from tablesift.meaning.header_rows import Row, Sort, is_placeholder, sort_of

LookOf = Callable[[Cell], int]

_WIDEST_SPAN = 50
_FIGURE_WEIGHT = 1.5
"""A column of as many figures as words is one of figures with gaps."""


class Columns:
    def __init__(self, rows: Iterable[Row]) -> None:
        cells = [cell for row in rows for cell in row]
        counts = Counter([(cell.col, sort_of(cell)) for cell in cells])
        ranked = sorted(counts, key=lambda key: counts[key] * (_FIGURE_WEIGHT if key[1] == "figure" else 1))
        self.sorts: dict[int, Sort] = {col: sort for col, sort in ranked if sort != "blank"}
        self.typed = {col for col, sort in self.sorts.items() if sort != "word"}
        """The columns of figures or dates: those in which a title can be told from an entry."""
        self._cells = cells

    @cached_property
    def _entries(self) -> set[tuple[int, str]]:
        return {(cell.col, cell.text) for cell in self._cells}

    def has(self, cell: Cell) -> bool:
        return (cell.col, cell.text) in self._entries

    def titles(self, row: Row) -> dict[int, str]:
        """By column, the row's texts that are no entries: words over figures or dates, and dates over figures."""
        return {
            col: cell.text
            for cell in row
            if (sort := sort_of(cell)) in ("word", "period") and not self.has(cell) and not is_placeholder(cell.text)
            for col in _span(cell)
            if col in self.typed and self.sorts[col] != sort
        }

    def titles_in(self, rows: Iterable[Row]) -> list[tuple[int, str]]:
        return [pair for row in rows for pair in self.titles(row).items()]

    def count_entries(self, row: Row) -> int:
        """The row's figures and dates that stand in columns of their like."""
        return sum(cell.col in self.typed and self.sorts[cell.col] == sort_of(cell) for cell in row)


def _span(cell: Cell) -> range:
    return range(cell.col, cell.col + min(cell.colspan, _WIDEST_SPAN))


def covered_columns(rows: Iterable[Row]) -> set[int]:
    cells = [cell for row in rows for cell in row]
    return {cell.col for cell in cells}.union(*[_span(cell) for cell in cells if cell.colspan > 1])


def texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def holds_figure(row: Row) -> bool:
    for cell in reversed(row):  # noqa: SIM110  It runs for every row, and `any` takes twice as long.
        if not cell.text[0].isalpha() and sort_of(cell) == "figure":
            return True
    return False


def look_of_row(row: Row, look_of: LookOf) -> int:
    """The look of most of its cells, the label aside."""
    found = sorted(map(look_of, row[len(row) > 1 :]))
    return found[len(found) // 2]
