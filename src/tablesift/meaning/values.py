"""Gives each cell of a table's body its value and its own scale."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, compress, groupby
from operator import attrgetter

from msgspec.structs import replace

from tablesift.core.cells import Block, PackedCells, parted
from tablesift.core.model import Cell, Table
from tablesift.language.kinds import is_nil
from tablesift.language.words.labels import GROUP_HEADING
from tablesift.meaning.labels import (
    PERCENT,
    SHARES,
    column_unit,
    inherited_unit,
    is_reference_column,
    label_unit,
    own_unit,
)
from tablesift.meaning.misfits import (
    Paths,
    finer_than_the_rest,
    under_percent_signs,
    untitled_references,
    year_columns,
    years_across,
)
from tablesift.meaning.misleading_titles import against_percent_titles, upper_of_pairs
from tablesift.meaning.numbers import COMMA, POINT, Notation, Number, like_texts, may_be_number, parse_number
from tablesift.meaning.units import UNSTATED, Unit, find_unit, is_unit_line, magnitude_line, parse_unit

Units = dict[tuple[int, int], Unit]
"""By row and column."""

_LONGEST_TITLE = 30
_FEWEST_DIGITS_OF_SHARES = 7
_MOST_SHARES = 10**10
_NO_DIGITS = bytes(set(range(1, 256)) - set("0123456789０".encode()))
"""Full-width digits all start with the same byte."""
_SIGNS = frozenset("$€£")
_YEARS = Unit("count", 1)
_names_a_group = re.compile(GROUP_HEADING).search
_row_of = attrgetter("row")


class _OtherNotationError(Exception):
    """A cell is a number only under a decimal mark other than the document's."""


def give_values(
    body: list[Cell],
    paths: Paths,
    unit: Unit | None,
    notations: Sequence[Notation],
    units: Units | None = None,
    blocks: list[Block] | None = None,
) -> set[str]:
    """Gives the currencies that the cells themselves name. Fills `units`, if given.

    Cells are replaced within `body`, and within the `blocks` that follow it.
    """
    stored, further = [cell.value for cell in body], blocks or []
    if unit and not unit.currency and (sign := next((cell.text[0] for cell in body if cell.text[:1] in _SIGNS), None)):
        unit = unit._replace(currency=(named := parse_unit(sign)) and named.currency)
    try:
        return _Body(paths, unit, [notations[0]] * len(paths), notations[1:]).read_all(body, further, units)
    except _OtherNotationError:
        for at, value in enumerate(stored):
            body[at] = replace(body[at], value=value, scale=None)
        by_column = _column_notations(chain(body, PackedCells(further)), len(paths), notations)
        return _Body(paths, unit, by_column, ()).read_all(body, further, units)


def cell_units(table: Table) -> Units:
    """The whole unit of each number of a finished table, of which its cells keep only the scale."""
    statement = find_unit(table.unit) if table.unit else None
    unit = (statement.unit if statement else UNSTATED)._replace(currency=table.currency)
    body = [cell for cell in table.cells if cell.row >= table.header_rows]
    units: Units = {}
    give_values(body, table.columns or [()] * table.n_cols, unit, (POINT, COMMA), units)
    return units


def _column_notations(body: Iterable[Cell], n_cols: int, notations: Sequence[Notation]) -> list[Notation]:
    """For each column, the notation that reads most of its cells; then most of the table's; then the document's."""
    read: defaultdict[Notation, Counter[int]] = defaultdict(Counter)
    for cell in body:
        if cell.value is None and may_be_number(cell.text):
            for notation in notations:
                if notation.is_plain(cell.text) or parse_number(cell.text, notation):
                    read[notation][cell.col] += 1
    totals = {notation: read[notation].total() for notation in notations}
    return [max(notations, key=lambda notation: (read[notation][col], totals[notation])) for col in range(n_cols)]


@lru_cache(maxsize=1024)
def _units(row: Unit | None, columns: tuple[Unit | None, ...], table: Unit | None) -> list[Unit]:
    return [own_unit((row, column), table) or UNSTATED for column in columns]


class _Body:
    """Reads rows from the top, keeping the units that headings and inner header rows set for the rows below."""

    def __init__(
        self, paths: Paths, unit: Unit | None, notations: Sequence[Notation], rivals: Sequence[Notation]
    ) -> None:
        self.paths = paths
        self.table_unit = unit
        self.notations = notations
        self.rivals = rivals
        self.column_units = tuple(map(column_unit, paths))
        self.has_column_per_share = any(unit and unit.kind == "per share" for unit in self.column_units[1:])
        self.references = {col for col, path in enumerate(paths) if is_reference_column(path)}
        self.plain_units = _units(None, self.column_units, unit)
        self.heading: Unit | None = None
        self.heading_row: int | None = None
        self.spanning: list[Cell] = []
        self.rows_with_unit: set[int] = set()
        self.currencies: set[str] = set()

    def read_all(self, body: list[Cell], blocks: list[Block], units: Units | None) -> set[str]:
        if any((unit.scale or 1) > 1 for unit in self.plain_units):
            years = {col for col in year_columns(body, self.paths) if (self.plain_units[col].scale or 1) > 1}
            self._set_columns(_YEARS if col in years else unit for col, unit in enumerate(self.column_units))
        if not blocks:
            self.references.update(untitled_references(body, self.paths))
        self._read(body, units)
        if blocks:
            self._read_blocks(blocks)
        else:
            self._rescale_misfits(body, units)
        return self.currencies

    def _set_columns(self, column_units: Iterable[Unit | None]) -> None:
        self.column_units = tuple(column_units)
        self.plain_units = _units(None, self.column_units, self.table_unit)

    def _rescale_misfits(self, body: list[Cell], units: Units | None) -> None:
        numbers = [cell for cell in body if cell.value is not None and cell.row not in self.rows_with_unit]
        scaled = [cell for cell in numbers if (cell.scale or 1) > 1]
        misfits = {(cell.row, cell.col): _YEARS for cell in years_across(scaled)}
        retitled = against_percent_titles(body, numbers, self.plain_units, self.table_unit)
        misfits |= {(cell.row, cell.col): unit for cell, unit in chain(retitled, upper_of_pairs(body, self.paths))}
        for cell, is_confirmed in under_percent_signs(numbers):
            if not ((stated := self.column_units[cell.col]) and stated.kind in ("percent", "per share", "count")):
                misfits[cell.row, cell.col] = PERCENT if is_confirmed else UNSTATED
        for cell in finer_than_the_rest(scaled, self.column_units):
            if not ((number := self._read_number(cell)) and number.unit and number.unit.scale):
                misfits.setdefault((cell.row, cell.col), UNSTATED)
        for at, cell in enumerate(body if misfits else ()):
            if unit := misfits.get((cell.row, cell.col)):
                body[at] = replace(cell, scale=unit.scale)
        if units is not None:
            units.update(misfits)

    def _read_blocks(self, blocks: list[Block]) -> None:
        done: list[Block] = []
        was_quiet = False
        notations = {*self.notations, *self.rivals}
        # Labels matter only to the numbers after them.
        end = next((at for at in range(len(blocks), 0, -1) if _may_hold_number(blocks[at - 1], notations)), 0)
        for block in blocks[:end]:
            quiet = self._read_quiet(block)
            if quiet is None and was_quiet:  # The row before may be a heading.
                before = blocks[len(done) - 1].cells()
                self._read([cell for cell in before if cell.row == before[-1].row], None)
            done.append(self._read_each(block) if quiet is None else quiet)
            was_quiet = quiet is not None
        blocks[:end] = done

    def _read_each(self, block: Block) -> Block:
        self._read(cells := block.cells(), None)
        return block.changed(value=[cell.value for cell in cells], scale=[cell.scale for cell in cells])

    def _read_quiet(self, block: Block) -> Block | None:
        """Where no label or heading gives a unit, a cell depends on its column alone, and plain ones are read in bulk.

        None for any other block.
        """
        if self.heading or self.spanning or block.others or len(set(self.notations)) > 1:
            return None
        plain, others = self.notations[0].read_plain(block.texts)
        scales = [unit.scale for unit in self.plain_units]
        is_stored = block.values and block.values != plain
        cols = block.field("col") if self.references or any(scales) else []
        stored = block.field("value") if is_stored else []
        if self.references:
            others = {at: text for at, text in others.items() if cols[at] not in self.references}
        rare = [at for at in others if stored[at]] if is_stored else []
        for at in rare:
            del others[at]
        if (numbers := self._find_numbers(others)) is None:
            return None
        if not (rare := rare + numbers) and not is_stored and not cols:
            return replace(block, values=plain)
        values: list[str | None] = list(parted(plain))
        if is_stored:
            values = [own or value for own, value in zip(stored, values, strict=True)]
        for at in compress(range(len(cols)), map(self.references.__contains__, cols)):
            values[at] = None
        own_scales = [scales[col] if value else None for col, value in zip(cols, values, strict=False)]
        if rare:
            own_scales = own_scales or [None] * len(block)
            rows, cols, texts = map(block.field, ("row", "col", "text"))
            cells = [Cell(rows[at], cols[at], 1, 1, texts[at], values[at] or None) for at in rare]
            self._read(cells, None)
            for at, cell in zip(rare, cells, strict=True):
                values[at], own_scales[at] = cell.value, cell.scale
        return block.changed(value=values, scale=own_scales)

    def _find_numbers(self, texts: dict[int, bytes]) -> list[int] | None:
        """The keys of the texts that are numbers; None if any other gives a unit. Like texts are judged once."""
        shapes = like_texts(b"\0".join([*texts.values(), b""]))
        distinct = set(shapes)
        likely = set(filter(may_be_number, distinct))
        if any(map(label_unit, distinct - likely)):
            return None
        numbers = set(filter(self._is_number, likely))
        if any(map(label_unit, likely - numbers)):
            return None
        return list(compress(texts, map(numbers.__contains__, shapes))) if numbers else []

    def _is_number(self, text: str) -> bool:
        bare = text[1:-1] if text[0] + text[-1] == "()" and text[1] != "-" else text.removesuffix("%")
        return bool(self.notations[0].is_plain(bare) or self._read_number(Cell(0, 0, 1, 1, text)))

    def _read(self, body: list[Cell], units: Units | None) -> None:
        # Runs once for every cell of every table, so the commonest case is written out in place.
        at, references = -1, self.references
        is_plain = [notation.is_plain for notation in self.notations]
        separators = [notation.separator for notation in self.notations]
        for row, row_cells in groupby(body, _row_of):
            labels = self._spanning_labels(row) if self.spanning else []
            row_units = self.plain_units
            has_number = has_nil = False
            for cell in row_cells:
                at += 1
                text, col, value = cell.text, cell.col, cell.value
                own = None
                if not text or col in references:
                    if value is not None:
                        body[at] = replace(cell, value=None)
                    continue
                if (value and (value == text.replace(",", "") or POINT.is_plain(text))) or is_plain[col](text):
                    value = value or text.replace(separators[col], "").replace(",", ".")
                elif text[-1] == "%" and is_plain[col](text[:-1]):
                    value, own = value or text[:-1].replace(separators[col], "").replace(",", "."), PERCENT
                elif text[0] == "(" and text[-1] == ")" and text[1] != "-" and is_plain[col](text[1:-1]):
                    value = value or "-" + text[1:-1].replace(separators[col], "").replace(",", ".")
                elif (value or may_be_number(text)) and (number := self._read_number(cell)):
                    value, own = number
                else:
                    if is_nil(text):
                        has_nil = True
                    else:
                        labels.append(cell)
                        if cell.rowspan > 1:
                            self.spanning.append(cell)
                    continue
                if labels:
                    row_units = self._row_units(labels, row_units if has_number else self.plain_units, text)
                    labels = []
                has_number = True
                unit = row_units[col] if own is None else own if own is PERCENT else _with_own(own, row_units[col])
                if value is not cell.value or unit.scale is not None:
                    body[at] = replace(cell, value=value, scale=unit.scale)
                if units is not None:
                    units[row, col] = unit
            if labels and not has_number and not (has_nil and len(labels) == 1):
                self._read_heading(labels)

    def _read_number(self, cell: Cell) -> Number | None:
        number = parse_number(cell.text, self.notations[cell.col])
        if number is None and ("," in cell.text or "." in cell.text):
            number = next(filter(None, (parse_number(cell.text, rival) for rival in self.rivals)), None)
            if number and cell.value is None:
                raise _OtherNotationError
        if number and number.unit and number.unit.currency:
            self.currencies.add(number.unit.currency)
        return Number(cell.value, number and number.unit) if cell.value else number

    def _spanning_labels(self, row: int) -> list[Cell]:
        self.spanning = [cell for cell in self.spanning if cell.row + cell.rowspan > row]
        return [cell for cell in self.spanning if not self.column_units[cell.col]]

    def _row_units(self, labels: list[Cell], so_far: list[Unit], figure: str) -> list[Unit]:
        """The units of the numbers that follow these labels in their row."""
        for label in reversed(labels):
            if unit := label_unit(label.text):
                if unit.kind == "ratio" or (unit.scale and unit.kind != "percent"):
                    self.rows_with_unit.add(label.row)
                break
        else:
            unit = self.heading and inherited_unit(self.heading, labels[0].text, figure)
        # Beside a column of figures per share, such a row has its income and its shares.
        if not unit or (self.has_column_per_share and unit.kind == "per share" and unit.scale == 1):
            return so_far
        if unit == SHARES:
            table, digits = self.table_unit, sum(map(str.isdigit, figure.partition(".")[0]))
            # With no unit at the table, so few shares may be the thousands or millions of a statement pages before.
            if not table and digits < _FEWEST_DIGITS_OF_SHARES:
                return so_far
            # So many are single shares, under an "in thousands" that forgot to except them.
            if table and table.kind == "amount" and not table.share_scale and _is_too_many(digits, table.scale):
                return _units(unit, self.column_units, table._replace(kind="money"))
        return _units(unit, self.column_units, self.table_unit)

    def _read_heading(self, labels: list[Cell]) -> None:
        """A row without numbers heads the rows below it, or gives their columns new titles."""
        if (len(labels) == 1 or not labels[0].col) and (unit := magnitude_line(labels[0].text)):
            self.table_unit, self.heading = unit, None
            self._set_columns(self.column_units)
        if len(labels) == 1:
            unit = label_unit(labels[0].text)
            # "Basic:" under "Earnings per share:" keeps that heading.
            is_part = self.heading and self.heading.kind in ("per share", "shares")
            kept = inherited_unit(self.heading, labels[0].text) if is_part else None
            self.heading = unit if unit and _is_heading_unit(unit, labels[0].text) else kept
            self.heading_row = labels[0].row
            return
        has_label = not (labels[0].col and is_unit_line(labels[0].text))
        titles = [cell for cell in labels[has_label:] if len(cell.text) <= _LONGEST_TITLE]
        stated = {cell.col: unit for cell in titles if (unit := label_unit(cell.text))}
        # The next table in a frame has a title of its own, and other columns than the one before.
        opens_table = labels[-1].row - 1 == self.heading_row and any(cell.colspan > 1 for cell in labels)
        if stated and (unit := label_unit(labels[0].text)) and unit.kind == "per share":
            self.heading = unit
        if stated or opens_table:
            units = list(self.column_units)
            for cell in labels:
                units[cell.col : cell.col + cell.colspan] = [stated.get(cell.col)] * cell.colspan
            self._set_columns(units)


def _may_hold_number(block: Block, notations: set[Notation]) -> bool:
    if block.values or "text" in block.others:
        return True
    with_digits = compress(like_texts(block.texts), block.texts.translate(None, _NO_DIGITS).split(b"\0"))
    texts = filter(may_be_number, set(with_digits))
    return any(one.is_plain(text.strip("()%")) or parse_number(text, one) for text in texts for one in notations)


def _is_too_many(digits: int, scale: float | None) -> bool:
    return bool(scale and scale > 1 and 10**digits * scale > _MOST_SHARES)


def _with_own(own: Unit, around: Unit) -> Unit:
    """A currency sign alone leaves the scale to the labels."""
    if own.scale is None:
        return around._replace(currency=own.currency or around.currency)
    return own._replace(kind=around.kind) if own.kind == "money" and around.kind == "per share" else own


def _is_heading_unit(unit: Unit, label: str) -> bool:
    """An item whose figures are blank (资本化的比重（%）) looks like a heading, but must not pass its unit on."""
    if unit.kind == "percent":
        return bool(is_unit_line(label) or _names_a_group(label.casefold()))
    return unit.kind in ("per share", "shares", "money", "amount")
