"""Whether a table has its titles already, and whether a line over it can be some of them."""

from tablesift.language.kinds import is_period
from tablesift.meaning.numbers import has_digit
from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.occupied import Occupied
from tablesift.readers.paged.geometry.phrases import is_amount, is_title_mark
from tablesift.readers.paged.geometry.roles import has_figures

_SAMPLED_ROWS = 9
_TITLED_COLUMNS = 0.3
"""As a share of the columns of figures."""


def is_titled(fragment: Fragment) -> bool:
    """Whether the first row that reaches the columns of figures has none."""
    cells = fragment.cells[: _SAMPLED_ROWS * fragment.n_cols]
    figures = [cell for cell in cells if cell.col and is_amount(cell.text)]
    if not figures:
        return True
    first = min([cell.col for cell in figures if has_digit(cell.text)], default=1)
    return any(cell.row < figures[0].row and cell.col and cell.col + cell.colspan > first for cell in cells)


def keeps_titles(parts: list[Fragment]) -> bool:
    """Whether titles, and not just a unit, stand over a fair share of the columns of figures."""
    top = min(parts, key=lambda part: part.ys[0])
    cells = top.cells[: _SAMPLED_ROWS * top.n_cols]
    figures = [cell for cell in cells if cell.col and cell.row >= (top.header_rows or 0) and is_amount(cell.text)]
    if not figures:
        return True
    titles = [cell for cell in cells if cell.col and cell.row < figures[0].row]
    if len(titles) == 1 and is_unit_line(titles[0].text):
        return False
    columns = {cell.col for cell in figures}
    titled = {col for cell in titles for col in range(cell.col, cell.col + cell.colspan)}
    return len(columns & titled) >= _TITLED_COLUMNS * len(columns)


def repeats_titles(table: Fragment) -> bool:
    """Whether its first row has one title twice."""
    titles = [cell.text for cell in table.first_row if cell.col and not is_amount(cell.text)]
    return len(set(titles)) < len(titles) == len(table.first_row) - (table.cells[0].col == 0)


def is_row_of_data(line: Line) -> bool:
    """Whether it has figures, other than a day or the mark of a note among titles."""
    if not has_figures(line):
        return False
    figures = [run.text for run in line.runs if is_amount(run.text)]
    return 2 * len(figures) > len(line.runs) or not all(map(is_title_mark, figures))


def has_periods(line: Line) -> bool:
    return all(is_period(run.text) for run in line.runs[1:])


def are_titles(line: Line, occupied: Occupied, over_header: bool) -> bool:
    if len(line.runs) > 1:
        return not is_unit_line(line.runs[-1].text) or len(line.runs) > 2 or line.left > occupied.rights[0]
    return line.left > occupied.rights[0] and not is_unit_line(line.text) and (over_header or occupied.is_flush(line))
