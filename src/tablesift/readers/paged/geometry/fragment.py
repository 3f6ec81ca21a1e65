"""The part of a table that lies on one page, and a page's layout of such parts and loose lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from tablesift.core.model import Box, Cell, Kind
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.page import Page, Ruling, Run, View


class Reasons(Struct):
    """Why an aligned fragment's header ends where it does, and why each line of its body joined the next or not."""

    header: str
    lines: list[tuple[float, bool, str]]
    """The baseline of the lower line, whether the two are one row, and the evidence."""


@dataclass
class Fragment:
    """Its `xs` and `ys` are the borders of its columns and rows, in its own view of the page."""

    page: int
    view: View
    kind: Kind
    xs: list[float]
    ys: list[float]
    size: float
    cells: list[Cell]
    runs: list[Run]
    gridded: bool = False
    """Whether every column border is drawn, and so exact."""
    caption_below: str | None = None
    header_rows: int | None = None
    styled_rows: int = 0
    confidence: float = 1.0
    reasons: Reasons | None = None
    rulings: list[Ruling] = field(default_factory=list)
    """Its horizontal rulings, where they do not make a full grid."""
    leading_limit: float | None = None
    """The pitch, in font sizes, below which its lines are in one row; None where spacing does not tell."""
    open_top: bool = False
    open_bottom: bool = False
    """Whether its sides run on past its first or last horizontal ruling."""
    weak: bool = False
    """Too slight to be a table alone; it counts only as a part of one that crosses pages."""

    @property
    def box(self) -> Box:
        return self.xs[0], self.ys[0], self.xs[-1], self.ys[-1]

    @property
    def n_rows(self) -> int:
        return len(self.ys) - 1

    @property
    def n_cols(self) -> int:
        return len(self.xs) - 1

    @property
    def first_row(self) -> list[Cell]:
        return [cell for cell in self.cells[: self.n_cols] if cell.row == 0]


class Layout(Struct):
    """A page's fragments and the lines outside them, in reading order."""

    page: Page
    """Without its text, which is in `items`."""
    items: list[Fragment | Line]


def tables_among(items: Iterable[Fragment | Line]) -> list[Fragment]:
    """The fragments that are not weak."""
    return [item for item in items if isinstance(item, Fragment) and not item.weak]


def lines_until_table(items: Iterable[Fragment | Line]) -> Iterator[Line]:
    for item in items:
        if isinstance(item, Line):
            yield item
        elif not item.weak:
            return


def place_cells(
    page: int, view: View, xs: list[float], ys: list[float], texts: list[tuple[int, int, int, int, str]]
) -> list[Cell]:
    """Cells from their row, column, spans and text."""
    if view.turns or view.warp:
        return [
            Cell(
                r, c, down, across, text, None, None, page, view.displayed((xs[c], ys[r], xs[c + across], ys[r + down]))
            )
            for r, c, down, across, text in texts
        ]
    xs, ys = [round(x * 10) / 10 for x in xs], [round(y * 10) / 10 for y in ys]
    return [
        Cell(r, c, down, across, text, None, None, page, (xs[c], ys[r], xs[c + across], ys[r + down]))
        for r, c, down, across, text in texts
    ]
