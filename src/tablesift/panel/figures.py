"""A rule's tables as figures, each placed by its item, measure and period."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from tablesift.core.model import Table
from tablesift.language.text import fold, squeeze
from tablesift.meaning.dates import find_year
from tablesift.meaning.identity import Identity
from tablesift.meaning.sums import find_sums
from tablesift.meaning.values import cell_units
from tablesift.panel.blocks import Block, Path, is_figure, read_blocks
from tablesift.panel.model import UNTITLED, Figure, describe_unit, exact_scale
from tablesift.panel.names import SEPARATOR, column_aliases, distinct_names
from tablesift.panel.periods import Column, is_year_to_date, read_columns
from tablesift.panel.recipe import MAIN_FIGURE, Layout, Recipe


def read_figures(tables: Sequence[Table], recipe: Recipe, identity: Identity) -> tuple[list[str], list[Figure]]:
    """The items in printed order, and a figure for each cell that is not blank."""
    blocks = [block for table in tables for block in read_blocks(table, recipe)]
    lines = [row.line for block in blocks for row in block.rows]
    names = distinct_names(lines, recipe.parents)
    figures: list[Figure] = []
    start = 0
    for block in blocks:
        figures += _figures(block, names[start : start + len(block.rows)], recipe, identity)
        start += len(block.rows)
    return list(filter(None, names)), figures


def _columns(block: Block, recipe: Recipe, identity: Identity) -> dict[int, Column]:
    """The rule's own columns. No two of them get the same period and measure."""
    layout = recipe.layout
    cols = [col for col, path in block.paths.items() if not _is_anothers(path, layout)] or list(block.paths)
    # In a frame of several tables, one title stands over several columns of the grid.
    groups = [list(run) for _, run in groupby(cols, block.paths.get if block.is_ranked else None)]
    paths = [block.paths[group[0]] for group in groups]
    aliases = column_aliases(recipe.aliases)
    read = read_columns([_without(layout.own_columns, path) for path in paths], identity)
    columns: dict[int, Column] = {}
    taken = set()
    # Beside the year to date, the quarter is a measure of its own.
    to_date = [path for path in paths if is_year_to_date(fold("".join(path)))]
    placed = sorted(
        zip(groups, paths, read, strict=True), key=lambda one: (one[2].is_opening_date, one[1] not in to_date)
    )
    for group, path, column in placed:
        measure = "" if (alias := aliases.resolve(column.measure)) == MAIN_FIGURE else alias
        if (column.period, measure) in taken:
            is_named = column.is_opening_date or (to_date and path not in to_date)
            measure = SEPARATOR.join(path) if is_named else f"{measure} {UNTITLED}{group[0] + 1})".strip()
        taken.add((column.period, measure))
        columns |= dict.fromkeys(group, column._replace(measure=measure))
    return columns


def _is_anothers(path: Path, layout: Layout) -> bool:
    """The last word decides: 某某银行集团 is the group's column, and 某某集团股份有限公司 the parent's."""
    if not layout.other_columns:
        return False
    title = squeeze("".join(path))

    def last(names: Sequence[str]) -> int:
        return max((title.rfind(squeeze(name)) for name in names), default=-1)

    return last(layout.other_columns) > last(layout.own_columns)


def _without(owners: Sequence[str], path: Path) -> Path:
    """The titles without what only says whose column it is."""
    for owner in map(fold, owners):
        titles = map(fold, path)
        path = tuple(title.replace(owner, "") for title in titles if find_year(title) or not title.endswith(owner))
    return path


def _figures(block: Block, names: Sequence[str], recipe: Recipe, identity: Identity) -> Iterator[Figure]:
    columns = _columns(block, recipe, identity)
    titles = {col: SEPARATOR.join(path) for col, path in block.paths.items()}
    units = cell_units(block.table)
    proved = find_sums(block.table.cells, block.table.header_rows).proved
    for row, name in zip(block.rows, names, strict=True):
        for cell in row.cells if name else ():
            if (column := columns.get(cell.col)) is None:
                continue
            unit, currency = describe_unit(units.get((cell.row, cell.col)))
            yield Figure(
                name,
                row.line.label,
                titles[cell.col],
                column.measure,
                column.period,
                column.is_current,
                cell.text,
                None if cell.value is None else Decimal(cell.value),
                exact_scale(cell.scale),
                unit,
                currency,
                cell.page,
                not is_figure(cell),
                is_proved=(cell.row, cell.col) in proved,
                doubt=cell.doubt or "",
                is_corrected=cell.is_corrected,
            )
