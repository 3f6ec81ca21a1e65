"""A table's rows as items: by their labels, or by rank where the rows are a league table of names."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.model import Cell, Table
from tablesift.language.kinds import is_nil, total_word
from tablesift.language.text import fold, squeeze
from tablesift.language.words.labels import ORDINAL_COLUMN
from tablesift.meaning.labels import is_reference_column
from tablesift.panel.model import looks_like_number
from tablesift.panel.names import SEPARATOR, UNLABELLED, Wording, item_aliases, plain_name
from tablesift.panel.recipe import Layout, Recipe
from tablesift.rules.match import any_found

Path = tuple[str, ...]
_SHORTEST_FORM = 20
_is_ordinal_title = re.compile(ORDINAL_COLUMN).fullmatch


class Row(NamedTuple):
    line: Wording
    cells: list[Cell]


class Block(NamedTuple):
    """Rows that share their column titles."""

    table: Table
    paths: dict[int, Path]
    rows: list[Row]
    is_ranked: bool = False


def read_blocks(table: Table, recipe: Recipe) -> list[Block]:
    return _ranked(table, recipe) or _labelled(table, recipe)


def _rows(table: Table) -> list[list[Cell]]:
    return [list(cells) for _, cells in groupby([cell for cell in table.cells if cell.text], attrgetter("row"))]


def _labelled(table: Table, recipe: Recipe) -> list[Block]:
    """One block; or two, where halves with labels of their own stand side by side (资产 | 负债和所有者权益)."""
    paths = dict(enumerate(table.columns or [()] * table.n_cols))
    cols = [col for col, path in paths.items() if not is_reference_column(path) and not _is_ordinal(path)]
    body = [row for row in _rows(table) if row[0].row >= table.header_rows]
    valued = {cell.col for row in body for cell in row if cell.value is not None and cell.col}
    middle = len(cols) // 2
    halves = [cols[:middle], cols[middle:]]
    titles = [[paths[col] for col in half[1:]] for half in halves]
    if not (middle > 1 and cols[middle] not in valued and titles[0] == titles[1] and all(titles[0])):
        halves = [cols]
    return [
        Block(table, {col: paths[col] for col in half if col in valued}, _lines(table, body, half, valued, recipe))
        for half in halves
    ]


def _lines(table: Table, body: Sequence[list[Cell]], cols: list[int], valued: set[int], recipe: Recipe) -> list[Row]:
    aliases = item_aliases(recipe.aliases)
    rows = [Row(Wording(table.caption, aliases.resolve(plain_name(table.caption)), True), [])] if table.caption else []
    spare_names = iter(recipe.layout.unlabelled)
    # A long form printed in full is mostly blank rows, of which only those that end in a colon are headings.
    is_form = len(body) > _SHORTEST_FORM and sum(len(row) == 1 for row in body) * 4 > len(body)
    above = rows[0].line.name if rows else "the header"
    for labels, cells in _entries(body, set(cols), valued):
        label = SEPARATOR.join(labels)
        name = SEPARATOR.join(map(aliases.resolve, map(plain_name, labels))) or next(spare_names, "")
        above = name or above
        is_heading = not cells and (not is_form or label.endswith((":", "：")))
        line = Wording(label, name or f"{UNLABELLED} {above}", is_heading, tuple([cell.text for cell in cells]))
        rows.append(Row(line, cells))
    return rows


def _entries(body: Sequence[list[Cell]], cols: set[int], valued: set[int]) -> Iterator[tuple[list[str], list[Cell]]]:
    """Each row's labels, with those merged down from the rows above, and its figures."""
    first_valued = min(cols & valued, default=len(cols))
    spanning: list[Cell] = []
    for row in body:
        own = [cell for cell in row if cell.col in cols]
        labels = [cell for cell in own if cell.col < first_valued]
        if spanning:
            above = [cell for cell in spanning if cell.row + cell.rowspan > row[0].row]
            labels = sorted(above + labels, key=attrgetter("col"))
        spanning = [cell for cell in labels if cell.rowspan > 1]
        cells = [cell for cell in own if cell.col in valued and is_figure(cell)]
        if own and (labels or cells):
            yield [cell.text for cell in labels], cells


def is_figure(cell: Cell) -> bool:
    return cell.value is not None or bool(is_nil(cell.text) or looks_like_number(cell.text))


def _is_ordinal(path: Path) -> bool:
    return bool(path and _is_ordinal_title(fold(path[-1])))


def _ranked(table: Table, recipe: Recipe) -> list[Block]:
    """The list under the first title that `ranked_by` finds, which may stand anywhere in a frame of several tables."""
    layout = recipe.layout
    rows = _rows(table) if layout.ranked_by else []
    at, title = next(((at, cell) for at, row in enumerate(rows) if (cell := _name_title(row, layout))), (0, None))
    if title is None:
        return []
    depth = next((n for n, row in enumerate(rows[at:]) if any(cell.value is not None for cell in row)), 0)
    header = [cell for row in rows[at : at + depth] for cell in row]
    paths = {
        col: tuple(cell.text for cell in header if cell.col <= col < cell.col + cell.colspan)
        for col in range(table.n_cols)
    }
    listed: list[Row] = []
    for row in rows[at + depth :]:
        if _name_title(row, layout) and [cell.text for cell in row] != [cell.text for cell in rows[at]]:
            break
        cells = [cell for cell in row if paths[cell.col] and not _is_ordinal(paths[cell.col])]
        if any(cell.value is not None and paths[cell.col] == paths[cell.col + cell.colspan - 1] for cell in cells):
            listed.append(_ranked_row(row, cells, title, len(listed) + 1, layout))
    return [Block(table, {col: path for col, path in paths.items() if path}, listed, True)]


def _name_title(row: Sequence[Cell], layout: Layout) -> Cell | None:
    titles = (cell for cell in row if cell.value is None and len(row) > 1)
    return next((cell for cell in titles if any_found(layout.ranked_by, fold(cell.text))), None)


def _ranked_row(row: Sequence[Cell], cells: list[Cell], title: Cell, rank: int, layout: Layout) -> Row:
    for label in row[:2]:
        if (total := total_word(text := squeeze(label.text).rstrip(":"))) and text.endswith(total):
            line = Wording(label.text, total.capitalize(), False)
            return Row(line, [cell for cell in cells if cell.value is not None])
    name = next((cell for cell in row if title.col <= cell.col < title.col + title.colspan), None)
    # A name must be the same in every year, whatever its rank.
    numbering = rf"^[(（]?{rank} ?[、.．)）] ?(?=\D)"
    cells = [replace(cell, text=re.sub(numbering, "", cell.text)) if cell is name else cell for cell in cells]
    return Row(Wording(name.text if name else "", layout.rank.replace("{}", str(rank)), False), cells)
