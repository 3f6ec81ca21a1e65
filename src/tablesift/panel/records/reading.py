"""A table's rows as records, each with its fields under titles that other reports share."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from tablesift.core.model import Cell, Table
from tablesift.core.slots import Grid
from tablesift.language.kinds import is_nil, numbering, total_word
from tablesift.language.text import fold, join_lines, squeeze
from tablesift.language.words import records as words
from tablesift.language.words.items import OF_WHICH, SUBTRACTED
from tablesift.language.words.labels import ORDINAL_COLUMN
from tablesift.meaning.identity import Identity
from tablesift.meaning.values import cell_units
from tablesift.panel.model import CORRECTED, Field, Record, RuleResult, describe_unit, exact_scale, looks_like_number
from tablesift.panel.names import column_aliases, item_aliases, plain_name
from tablesift.panel.periods import Column, read_columns
from tablesift.panel.recipe import MAIN_FIGURE, Recipe

VALUE = "value"
"""The title of a column whose own says no more than its period."""
_LONGEST_HEADING = 40
_is_ordinal = re.compile(ORDINAL_COLUMN).fullmatch
_is_name_title = re.compile(words.NAME_COLUMN).fullmatch
_is_grouping = re.compile(words.GROUPING).fullmatch
_is_remark = re.compile(words.REMARK_ROW).match
_is_remark_title = re.compile(words.REMARK_COLUMN).fullmatch
_OF_WHICH = re.compile(OF_WHICH)
_is_subtracted = re.compile(f"^(?:{SUBTRACTED})|{words.ELIMINATION}").search
_opens_with_size = re.compile(r"\d+\.\d+(?=[^\d\s.、])").match
_as_date = re.compile(words.PRINTED_DATE).fullmatch


class RecordTable:
    def __init__(self, table: Table, recipe: Recipe, identity: Identity) -> None:
        self._table, self._grid = table, Grid(table)
        self._recipe, self._identity = recipe, identity
        self._paths = list(table.columns or [()] * table.n_cols)
        shown = {row: self._grid.row_cells(row) for row in range(table.header_rows, table.n_rows)}
        self._own = {row: [cell for cell in cells if cell.row == row] for row, cells in shown.items()}
        self._lone = {row for row, cells in shown.items() if len(cells) == 1}
        self._rows = [row for row, cells in self._own.items() if cells]
        body = [cell for cell in table.cells if cell.row >= table.header_rows and not is_nil(cell.text)]
        self._numbers = Counter(cell.col for cell in body if cell.value is not None)
        self._texts = Counter(cell.col for cell in body if cell.value is None)
        cols = [col for col in range(table.n_cols) if not _is_ordinal(self._title(col))]
        worded = [col for col in cols if self._texts[col] > self._numbers[col]] or cols or [0]
        first = [fold(cell.text) for cell in body if cell.col == worded[0] and not _is_total(cell.text)]
        is_grouped = len(worded) > 1 and bool(first) and all(map(_is_grouping, first))
        self._group_col = worded.pop(0) if is_grouped else None
        self._name_col = next((col for col in worded[:2] if _is_name_title(self._title(col))), worded[0])
        self._units = cell_units(table)
        self._cols = [col for col in cols if col not in (self._name_col, self._group_col)]

    def _title(self, col: int) -> str:
        return fold(plain_name(self._paths[col][-1])) if self._paths[col] else ""

    @property
    def looks_like_records(self) -> bool:
        """Its rows are named like people or companies, or described in words, or break a whole down in turn."""
        described = (col for col in self._cols if self._texts[col] > max(self._numbers[col], len(self._rows) / 2))
        labels = [self._title(self._name_col), *(fold(self._grid.at(row, self._name_col).text) for row in self._rows)]
        return (
            bool(_is_name_title(labels[0]))
            or any(self._paths[col] and not _is_remark_title(self._title(col)) for col in described)
            or self._group_col is not None
            or any(_is_grouping(label) for label, row in zip(labels[1:], self._rows, strict=True) if row in self._lone)
            or bool(_is_grouping(labels[0]))
        )

    def records(self) -> list[Record]:
        table, names = self._table, item_aliases(self._recipe.aliases)
        titles = self._titles()
        corner = self._title(self._name_col)
        group = names.resolve(corner) if _is_grouping(corner) else ""
        section = plain_name(table.section[-1] if table.section else table.caption or "")
        records: list[Record] = []
        opens_parts = False
        for row in self._rows:
            cells, name_cell = self._own[row], self._grid.at(row, self._name_col)
            has_figures = any(cell.value is not None for cell in cells if cell.col in self._cols)
            if row in self._lone and _OF_WHICH.fullmatch(fold(cells[0].text)):
                opens_parts = bool(records) and records[-1].group == group
            elif self._is_remark(row):
                continue
            elif self._is_heading(row):
                group = names.resolve(_name(cells[0].text))
            elif not has_figures and self._repeats_header(cells):
                titles = self._retitled(row)
                if _is_grouping(self._title(self._name_col)):
                    group = names.resolve(self._title(self._name_col))
            elif records and (name_cell.row < row or not name_cell.text) and self._adds_to(records[-1], row, titles):
                _continue(records[-1], dict(self._fields(row, titles, own_only=True)))
            else:
                record = self._record(row, titles, opens_parts)
                if self._group_col is not None and record.kind != "total":
                    group = names.resolve(plain_name(self._grid.at(row, self._group_col).text)) or group
                if not record.name and record.fields and records and self._is_described(row):
                    record.name = records[-1].name
                record.section, record.group, opens_parts = section, group, False
                record.standard = names.resolve(record.name) if names.knows(record.name) else ""
                records.append(record)
        if len(records) > 1 and not records[-1].name:
            records[-1].kind = "total"
        return records

    def _adds_to(self, record: Record, row: int, titles: dict[int, str]) -> bool:
        """Whether a row without a name of its own only says more about the record above."""
        if any(_is_total(cell.text) for cell in self._own[row]):
            return False
        figures = [title for title, field in self._fields(row, titles, own_only=True) if field.number is not None]
        return not figures or (self._is_described(row) and record.fields.keys().isdisjoint(figures))

    def _is_described(self, row: int) -> bool:
        """An unnamed total has figures alone."""
        cells = (cell for cell in self._own[row] if cell.col in self._cols)
        return any(not self._numbers[cell.col] and not is_nil(cell.text) for cell in cells)

    def _is_remark(self, row: int) -> bool:
        cells = self._own[row]
        if len(cells) > 2 or any(cell.value is not None for cell in cells):
            return False
        is_wide = cells[-1].colspan * 2 > self._table.n_cols
        return bool(_is_remark(fold(cells[0].text))) or (
            is_wide and (len(cells) == 2 or len(cells[0].text) > _LONGEST_HEADING)
        )

    def _is_heading(self, row: int) -> bool:
        """A lone name may also be a record with nothing to show. Headings mark themselves, or open the table."""
        if row not in self._lone or self._own[row][0].col > self._name_col:
            return False
        first = self._rows[0]
        return self._is_marked(row) or (first in self._lone and not self._is_marked(first) and row != self._rows[-1])

    def _is_marked(self, row: int) -> bool:
        cell = self._own[row][0]
        text = fold(cell.text)
        is_wide = cell.col + cell.colspan > min(self._numbers.keys() & self._cols, default=self._table.n_cols - 1)
        return is_wide or text.endswith(":") or bool(_is_grouping(fold(plain_name(cell.text))) or numbering(text))

    def _repeats_header(self, cells: Sequence[Cell]) -> bool:
        known = {squeeze(plain_name(title)) for path in self._paths for title in path}
        return sum(squeeze(plain_name(cell.text)) in known for cell in cells) * 2 > max(len(cells), 2)

    def _retitled(self, row: int) -> dict[int, str]:
        """The next table in one frame. A header of several rows is taken to repeat as it was."""
        for col, path in enumerate(self._paths):
            if len(path) <= 1 or col == self._name_col:
                self._paths[col] = tuple(filter(None, [self._grid.at(row, col).text])) or path
        return self._titles()

    def _titles(self) -> dict[int, str]:
        aliases = column_aliases(self._recipe.aliases)
        columns = read_columns([self._paths[col] for col in self._cols], self._identity)
        own = next((column.period for column in columns if column.is_current), str(self._identity.year or ""))
        titles: dict[int, str] = {}
        for col, column in zip(self._cols, columns, strict=True):
            if self._texts[col] > self._numbers[col] and not self._numbers[col]:
                column = Column(own, True, " ".join(map(plain_name, self._paths[col])))
            title = aliases.resolve(column.measure or MAIN_FIGURE) if self._paths[col] else f"column {col + 1}"
            title = (VALUE if title == MAIN_FIGURE else title) + _suffix(column, own)
            is_spanned = col - 1 in titles and self._paths[col] == self._paths[col - 1] and self._paths[col]
            if is_spanned and not self._are_both_filled(col):
                title = titles[col - 1]
            elif title in titles.values():
                title = f"{title} (column {col + 1})"
            titles[col] = title
        return titles

    def _are_both_filled(self, col: int) -> bool:
        pairs = ((self._grid.at(row, col - 1), self._grid.at(row, col)) for row in self._rows)
        return any(left.text and right.text and left is not right for left, right in pairs)

    def _record(self, row: int, titles: dict[int, str], is_part: bool) -> Record:
        cell = self._grid.at(row, self._name_col)
        totals = [one for one in self._own[row] if one.col <= self._name_col and _is_total(one.text)]
        label = (totals[0] if totals else cell).text
        start = numbering(folded := fold(label))
        is_part = is_part or bool(_OF_WHICH.match(folded[start.end() if start else 0 :].strip()))
        name = "" if is_nil(label) else _name(label)
        record = Record(
            name=name,
            kind="total" if totals else "part" if is_part else "record",
            is_deduction=bool(_is_subtracted(folded)),
            fields=dict(self._fields(row, titles, own_only=False)),
            page=self._own[row][0].page,
        )
        record.flags += [cell.doubt] if cell.doubt else []
        record.flags += [f"{CORRECTED}: the name"] * cell.is_corrected
        return record

    def _fields(self, row: int, titles: dict[int, str], own_only: bool) -> Iterator[tuple[str, Field]]:
        """Words that are merged down belong to each row, and a figure only to the first."""
        for col, title in titles.items():
            cell = self._grid.at(row, col)
            is_inherited = cell.row < row and (own_only or cell.value is not None)
            if cell.col == col and not is_inherited and (not is_nil(cell.text) or cell.corrected_from is not None):
                number = None if cell.value is None else Decimal(cell.value)
                unit = self._units.get((cell.row, col))
                scale = exact_scale(cell.scale)
                text = cell.text if number is not None else _tidy(cell.text)
                yield title, Field(text, number, scale, *describe_unit(unit), cell.doubt or "", cell.is_corrected)


def ranked_records(result: RuleResult) -> list[Record]:
    """From a league table whose figures are already placed by rank."""
    records: dict[str, Record] = {}
    for one in result.figures:
        name = _tidy(re.sub(r"^[(（]?\d{1,2} ?[、.．)）] ?(?=\D)", "", one.printed_item))
        record = records.setdefault(
            one.item, Record(name=name, kind="total" if _is_total(one.item) else "record", page=one.page)
        )
        if record.kind == "record":
            record.fields.setdefault("rank", Field(str(len(records)), Decimal(len(records)), Decimal(1), "count"))
        text = one.text if one.number is not None else _tidy(one.text)
        if text != name and not is_nil(text):
            title = (one.measure or VALUE) + ("" if one.is_current else " (prior)")
            field = Field(text, one.number, one.scale, one.unit, one.currency, one.doubt, one.is_corrected)
            record.fields.setdefault(title, field)
    return list(records.values())


@lru_cache(maxsize=16384)
def _name(label: str) -> str:
    """Twice over, since a raised number may hide the 注 before it. The 12.5 of 12.5吨装置 is no numbering."""
    name, size = plain_name(plain_name(label)), _opens_with_size(label)
    return size[0] + name if size and not name.startswith(size[0]) else name


def _suffix(column: Column, own: str) -> str:
    if column.is_current:
        return ""
    back = int(own[:4]) - int(column.period[:4]) if (own[:4] + column.period[:4]).isdigit() and own else 1
    return " (prior)" if back == 1 else f" ({back} years before)" if back > 1 else f" ({column.period})"


def _continue(record: Record, fields: dict[str, Field]) -> None:
    """A person's further posts stand in rows of their own."""
    for title, field in fields.items():
        earlier = record.fields.setdefault(title, field)
        if earlier.number is None and field.text not in earlier.text.split("; "):
            earlier.text += f"; {field.text}"


@lru_cache(maxsize=4096)
def _is_total(label: str) -> bool:
    """综合计划奖励 is no total."""
    name = squeeze(plain_name(label))
    word = total_word(fold(plain_name(label)))
    return bool(word) and (name.endswith(squeeze(word or "")) or name.startswith(squeeze(word or "")))


def _tidy(text: str) -> str:
    """On one line, and a date as 2019-05-22."""
    if not looks_like_number(text) or text.count(".") != 1:
        date = _as_date(squeeze(text))
        if date and int(date[2]) <= 12:
            return "-".join(part.zfill(2) for part in date.groups() if part)
    return join_lines(text.split())
