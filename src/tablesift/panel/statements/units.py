"""The scale and the currency of a statement's figures, wherever the report states them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import tee

from tablesift.core.model import Cell, PageText
from tablesift.language.words import statements as words
from tablesift.language.words.units import MINOR_UNIT
from tablesift.meaning.labels import column_unit
from tablesift.meaning.units import CENT, UNSTATED, Unit, find_unit, is_unit_line, parse_unit
from tablesift.meaning.values import cell_units
from tablesift.panel.model import exact_scale
from tablesift.standards.catalogue import CAS, US_GAAP, standards
from tablesift.standards.earnings import ShareRow
from tablesift.standards.rows import Row
from tablesift.standards.sets import pages_near
from tablesift.standards.statements import Statement
from tablesift.standards.wordings import plain

_PAGES_OF_NOTES = 12
_LONGEST_UNIT_LINE = 140
_presented_in = re.compile(words.PRESENTED_IN).finditer
_has_minor_unit = re.compile(MINOR_UNIT).search
_mentions_magnitude = re.compile(words.MAGNITUDE).search
_SURELY_IN_YUAN = 10**8
"""A larger amount with decimals would be over a trillion, were it in 万元."""
_CENT = Decimal("0.01")


def _is_scale(unit: Unit | None) -> bool:
    return unit is not None and unit.kind in ("money", "amount") and (unit.scale or 0) >= 1


class Units:
    """Every amount of a statement is in one unit, whatever a label seems to say."""

    def __init__(self, statement: Statement, place: int, texts: Sequence[PageText]) -> None:
        self._statement = statement
        self._cells: dict[int, dict[tuple[int, int], Unit]] = {}
        pages = set(statement.tables[0].pages[:1])
        self._page = "\n".join(page.text for page in texts if page.number in pages)
        self._page = self._page or "\n".join(line for table in statement.tables for line in table.lines_above)
        for_scale, for_currency = tee(self._stated(place))
        self.unit = next(filter(_is_scale, for_scale), None)
        self.scale = exact_scale(self.unit.scale) if self.unit else None
        self.currency = next((unit.currency for unit in for_currency if unit.currency), None)
        self.doubt = ""

    def _stated(self, place: int) -> Iterator[Unit]:
        """Nearest first."""
        for piece in self._statement.pieces:
            own = find_unit(piece.table.unit) if piece.table.unit else None
            column = column_unit(piece.paths[place]) if place < len(piece.paths) else None
            if column and column.scale is not None and own and own.unit.scale == column.scale:
                yield own.unit._replace(currency=column.currency or piece.table.currency)
            yield from filter(None, [column])
            yield (own.unit if own else UNSTATED)._replace(currency=piece.table.currency)
        inner = (cell.text for table in self._statement.tables for cell in table.cells[:12] if cell.value is None)
        lines = (line.strip() for line in (*inner, *self._page.splitlines()) if len(line) <= _LONGEST_UNIT_LINE)
        for line in lines:
            if (found := find_unit(line)) and (is_unit_line(line) or len(found.text) > 6 or "单位" in line):
                yield found.unit

    def settle(self, others: Sequence["Units"], standard: str, texts: Sequence[PageText]) -> None:
        """Fills in what the statement leaves unsaid, from the others of its set and from custom."""
        if self.scale is None:
            scales = {other.scale for other in others if other.unit}
            values = [cell.value for row in self._statement.rows for cell in row.cells.values() if cell.value]
            has_cents = any("." in value and abs(float(value)) > _SURELY_IN_YUAN for value in values)
            if len(scales) == 1:
                self.scale = scales.pop()
            elif (has_cents if standard == CAS else self.currency) and not _mentions_magnitude(plain(self._page)):
                self.scale = Decimal(1)
        self.currency = self.currency or next((other.currency for other in others if other.currency), None)
        if standard not in (CAS, US_GAAP) and self.currency in (None, "USD") and not self._names_us_dollars():
            page = next(iter(self._statement.tables[0].pages), None)
            self.currency = _presentation_currency(pages_near(texts, page, _PAGES_OF_NOTES)) or self.currency
        self.currency = self.currency or standards()[standard].currency

    def _names_us_dollars(self) -> bool:
        return bool(re.search(words.US_DOLLAR, plain(self._page)))

    def of_cell(self, row: Row, cell: Cell) -> Unit | None:
        if id(row.table) not in self._cells:
            self._cells[id(row.table)] = cell_units(row.table)
        return self._cells[id(row.table)].get((cell.row, cell.col))

    def of_share_row(self, one: ShareRow, cell: Cell) -> Decimal | None:
        own = self.of_cell(one.row, cell)
        if one.is_count:
            stated = find_unit(one.wording.strip())
            if stated and _is_scale(stated.unit._replace(kind="amount")):
                return exact_scale(stated.unit.scale)
            if own and own.kind == "shares" and own.scale and one.row.table.unit:
                return exact_scale(own.scale)
            return exact_scale(self.unit.share_scale) if self.unit and self.unit.share_scale else self.scale
        is_minor = (cell.scale == CENT and not (own and own.kind == "percent")) or (
            _has_minor_unit(one.wording) and "$" not in cell.text
        )
        return _CENT if is_minor else Decimal(1)


def _presentation_currency(text: str) -> str | None:
    units = (parse_unit(found[1] or found[2]) for found in _presented_in(text))
    if named := Counter(unit.currency for unit in units if unit and unit.currency):
        return named.most_common(1)[0][0]
    return next((code for name, code in words.DOLLAR_OF_THE_STANDARD.items() if name in text), None)
