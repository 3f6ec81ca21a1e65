"""A rule's tables as figures: by their row labels, or by rank where the rows are a league table of names."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tablesift.meaning import words
from tablesift.meaning.identity import Identity
from tablesift.meaning.labels import column_unit, inherited_unit, is_reference_column, label_unit, own_unit
from tablesift.meaning.numbers import parse_number
from tablesift.meaning.units import Unit, find_unit
from tablesift.model import Cell, Table
from tablesift.panel.model import Figure
from tablesift.panel.names import SEPARATOR, UNLABELLED, Line, column_aliases, distinct_names, item_aliases, plain_name
from tablesift.panel.periods import Column, read_columns
from tablesift.panel.recipe import MAIN_FIGURE, Layout, Recipe
from tablesift.rules.match import any_found
from tablesift.text import fold, squeeze

Path = tuple[str, ...]
_is_total = re.compile(words.TOTAL).fullmatch
_is_nil = re.compile(r"[-–—－/]+|n/?a|不适用", re.IGNORECASE).fullmatch
_is_ordinal_title = re.compile(words.ORDINAL_COLUMN).fullmatch


class _Row(NamedTuple):
    line: Line
    cells: list[Cell]
    unit: Unit | None = None


class _Block(NamedTuple):
    """Rows that share their column titles."""

    table: Table
    paths: dict[int, Path]
    rows: list[_Row]
    is_ranked: bool = False


def read_figures(tables: Sequence[Table], recipe: Recipe, identity: Identity) -> tuple[list[str], list[Figure]]:
    """The items in printed order, and a figure for each cell that is not blank."""
    blocks = [_ranked(table, recipe) or _labelled(table, recipe) for table in tables]
    lines = [row.line for block in blocks for row in block.rows]
    names = distinct_names(lines, recipe.parents)
    figures: list[Figure] = []
    start = 0
    for block in blocks:
        figures += _figures(block, names[start : start + len(block.rows)], recipe, identity)
        start += len(block.rows)
    return names, figures


def _rows(table: Table) -> list[list[Cell]]:
    return [list(cells) for _, cells in groupby((cell for cell in table.cells if cell.text), attrgetter("row"))]


def _labelled(table: Table, recipe: Recipe) -> _Block:
    aliases = item_aliases(recipe.aliases)
    paths = dict(enumerate(table.columns or [()] * table.n_cols))
    skipped = {col for col, path in paths.items() if is_reference_column(path) or _is_ordinal(path)}
    body = [row for row in _rows(table) if row[0].row >= table.header_rows]
    valued = {cell.col for row in body for cell in row if cell.value is not None and cell.col} - skipped
    caption = table.caption or ""
    rows = [_Row(Line(caption, aliases.resolve(plain_name(caption)), True), [])] if caption else []
    spare_names = iter(recipe.layout.unlabelled)
    heading = None
    for labels, cells in _entries(body, valued, skipped):
        label = SEPARATOR.join(labels)
        name = SEPARATOR.join(aliases.resolve(plain_name(part)) for part in labels) or next(spare_names, UNLABELLED)
        unit = label_unit(labels[-1]) if labels else None
        if not cells:
            heading = unit
        is_heading = not cells and (label.endswith((":", "：")) or not label or _has_no_blank_items(body))
        rows.append(_Row(Line(label, name, is_heading), cells, unit or inherited_unit(heading, label)))
    return _Block(table, {col: paths[col] for col in sorted(valued)}, rows)


def _has_no_blank_items(body: Sequence[Sequence[Cell]]) -> bool:
    """A form printed in full is mostly blank rows, of which only those that end in a colon are headings."""
    return sum(len(row) == 1 for row in body) * 4 < len(body)


def _entries(body: Sequence[list[Cell]], valued: set[int], skipped: set[int]) -> Iterator[tuple[list[str], list[Cell]]]:
    """Labels with their figures. Where two halves stand side by side (资产 | 负债), the left one comes first."""
    label_cols = sorted({cell.col for row in body for cell in row} - valued - skipped)
    starts = [0] + [
        col
        for col in label_cols
        if valued and min(valued) < col < max(valued) and _next_is_valued(col, valued, skipped)
    ]
    for start, end in zip(starts, [*starts[1:], max(valued, default=0) + 1], strict=True):
        first_valued = min((col for col in valued if col >= start), default=end)
        spanning: list[Cell] = []
        for row in body:
            own = [cell for cell in row if start <= cell.col < end and cell.col not in skipped]
            spanning = [cell for cell in spanning if cell.row + cell.rowspan > row[0].row]
            labels = sorted([*spanning, *(cell for cell in own if cell.col < first_valued)], key=attrgetter("col"))
            spanning = [cell for cell in labels if cell.rowspan > 1]
            cells = [cell for cell in own if cell.col in valued and (cell.value is not None or _is_nil(cell.text))]
            if own and (labels or cells):
                yield [cell.text for cell in labels], cells


def _next_is_valued(col: int, valued: set[int], skipped: set[int]) -> bool:
    return col + 1 + (col + 1 in skipped) in valued


def _is_ordinal(path: Path) -> bool:
    return bool(path and _is_ordinal_title(fold(path[-1])))


def _ranked(table: Table, recipe: Recipe) -> _Block | None:
    """The list under the first title that `ranked_by` finds, which may stand anywhere in a frame of several tables."""
    layout = recipe.layout
    rows = _rows(table) if layout.ranked_by else []
    at, title = next(((at, cell) for at, row in enumerate(rows) if (cell := _name_title(row, layout))), (0, None))
    if title is None:
        return None
    depth = next((n for n, row in enumerate(rows[at:]) if any(cell.value is not None for cell in row)), 0)
    header = [cell for row in rows[at : at + depth] for cell in row]
    paths = {
        col: tuple(cell.text for cell in header if cell.col <= col < cell.col + cell.colspan)
        for col in range(table.n_cols)
    }
    listed: list[_Row] = []
    for row in rows[at + depth :]:
        if _name_title(row, layout) and [cell.text for cell in row] != [cell.text for cell in rows[at]]:
            break
        cells = [cell for cell in row if paths[cell.col] and not _is_ordinal(paths[cell.col])]
        if any(cell.value is not None and paths[cell.col] == paths[cell.col + cell.colspan - 1] for cell in cells):
            listed.append(_ranked_row(row, cells, title, layout.rank.replace("{}", str(len(listed) + 1))))
    return _Block(table, {col: path for col, path in paths.items() if path}, listed, True)


def _name_title(row: Sequence[Cell], layout: Layout) -> Cell | None:
    titles = (cell for cell in row if cell.value is None and len(row) > 1)
    return next((cell for cell in titles if any_found(layout.ranked_by, fold(cell.text))), None)


def _ranked_row(row: Sequence[Cell], cells: list[Cell], title: Cell, rank: str) -> _Row:
    if total := next((cell.text for cell in row[:2] if _is_total(squeeze(cell.text))), None):
        return _Row(Line(total, plain_name(total), False), [cell for cell in cells if cell.value is not None])
    name = next((cell.text for cell in row if title.col <= cell.col < title.col + title.colspan), "")
    return _Row(Line(name, rank, False), cells)


def _columns(block: _Block, recipe: Recipe, identity: Identity) -> dict[int, Column]:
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
    for group, path, column in sorted(zip(groups, paths, read, strict=True), key=lambda one: one[2].is_opening_date):
        measure = "" if (alias := aliases.resolve(column.measure)) == MAIN_FIGURE else alias
        if (column.period, measure) in taken:
            measure = SEPARATOR.join(path) if column.is_opening_date else f"{measure} (column {group[0] + 1})".strip()
        taken.add((column.period, measure))
        columns |= dict.fromkeys(group, column._replace(measure=measure))
    return columns


def _is_anothers(path: Path, layout: Layout) -> bool:
    title = squeeze("".join(path))
    return any(squeeze(word) in title for word in layout.other_columns) and not any(
        squeeze(word) in title for word in layout.own_columns
    )


def _without(unwanted: Sequence[str], path: Path) -> Path:
    for word in unwanted:
        path = tuple(fold(title).replace(fold(word), "") for title in path)
    return path


def _figures(block: _Block, names: Sequence[str], recipe: Recipe, identity: Identity) -> Iterator[Figure]:
    table = block.table
    columns = _columns(block, recipe, identity)
    statement = find_unit(table.unit) if table.unit else None
    table_unit = statement.unit._replace(currency=table.currency) if statement else Unit("amount", None, table.currency)
    for row, name in zip(block.rows, names, strict=True):
        for cell in row.cells:
            if (column := columns.get(cell.col)) is None:
                continue
            path = block.paths[cell.col]
            number = parse_number(cell.text) if cell.value is not None and not cell.text[-1].isdigit() else None
            unit = own_unit((number and number.unit, row.unit, column_unit(path)), table_unit) or table_unit
            is_text = cell.value is None and not _is_nil(cell.text)
            yield Figure(
                name,
                row.line.label,
                SEPARATOR.join(path),
                column.measure,
                column.period,
                column.is_current,
                cell.text,
                None if cell.value is None else Decimal(cell.value),
                None if cell.scale is None else Decimal(str(cell.scale)),
                *(("", None) if is_text else _describe(unit)),
                cell.page,
                is_text,
            )


def _describe(unit: Unit) -> tuple[str, str | None]:
    """The base unit's name, and the currency if it is money."""
    if unit.kind in ("percent", "ratio"):
        return "ratio", None
    if unit.kind in ("shares", "count"):
        return unit.kind, None
    currency = unit.currency or ""
    return f"{currency}/share" if unit.kind == "per share" else currency, currency
