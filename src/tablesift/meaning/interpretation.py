"""From a reader's drafts to tables."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from tablesift.core.cells import Block, PackedCells, blocks_of
from tablesift.core.model import Cell, Draft, Reading, Table
from tablesift.language.words.units import SPELT_OUT_IN_BRACKETS
from tablesift.meaning.captions import find_caption, find_notes, is_aside
from tablesift.meaning.confidence import judge_confidence
from tablesift.meaning.decimal_marks import Marks, find_marks, withhold_unsettled
from tablesift.meaning.header_rows import sort_of
from tablesift.meaning.headers import column_paths, count_header_rows
from tablesift.meaning.numbers import likely_notations
from tablesift.meaning.units import Statement, find_unit, find_unit_in_words, is_unit_line, magnitude_line
from tablesift.meaning.values import give_values

_MOST_UNPACKED_CELLS = 20_000
_LEAD_IN_LINES = 2
_is_spelt_out = re.compile(SPELT_OUT_IN_BRACKETS, re.IGNORECASE).match


def interpret(reading: Reading, file: str) -> Iterator[Table]:
    """Uses up the drafts. No table depends on another, so the result is the same when a reader skipped pages."""
    if reading.separator is None:
        drafts, marks = reading.drafts, Marks(likely_notations(reading.texts))
    else:
        drafts = list(reading.drafts)
        marks = find_marks(drafts, "".join(page.text for page in reading.texts), reading.separator)
    return (_interpret(draft, file, marks) for draft in drafts)


def _interpret(draft: Draft, file: str, marks: Marks) -> Table:
    header_rows = count_header_rows(draft)
    columns = column_paths(draft, header_rows)
    body_start = bisect_left(draft.cells, header_rows, key=attrgetter("row"))
    header = [cell if cell.value is None else replace(cell, value=None) for cell in draft.cells[:body_start]]
    caption = draft.caption or find_caption(draft.lines_above)
    statement = _table_unit(draft, caption, header)
    unit = statement.unit if statement else None
    body, draft.cells = draft.cells[body_start:], []
    blocks, draft.blocks = list(draft.blocks), ()
    currencies = give_values(body, columns, unit, marks.notations, blocks=blocks)
    if marks.unsettled:
        withhold_unsettled(body, blocks, marks.unsettled)
    return Table(
        file=file,
        id=draft.id,
        pages=draft.pages,
        sheet=draft.sheet,
        range=draft.range,
        kind=draft.kind,
        caption=caption,
        section=draft.section,
        lines_above=draft.lines_above,
        unit=statement.text if statement else None,
        scale=unit.scale if unit else None,
        currency=(unit and unit.currency) or (currencies.pop() if len(currencies) == 1 else None),
        notes=find_notes(draft.lines_below),
        confidence=draft.confidence if draft.kind == "native" else judge_confidence(draft, body, columns),
        incomplete=draft.incomplete,
        ocr=draft.ocr,
        n_rows=draft.n_rows,
        n_cols=draft.n_cols,
        header_rows=header_rows,
        columns=columns,
        cells=_cells((*header, *body), blocks),
    )


def _cells(first: tuple[Cell, ...], blocks: list[Block]) -> Sequence[Cell]:
    if not blocks:
        return first
    if len(first) + sum(map(len, blocks)) > _MOST_UNPACKED_CELLS:
        return PackedCells(blocks_of(first) + blocks)
    return (*first, *PackedCells(blocks))


def _table_unit(draft: Draft, caption: str | None, header: Sequence[Cell]) -> Statement | None:
    """The nearest statement that gives a scale. A nearer one that names only a currency keeps its currency."""
    nearest = None
    for statement in _statements(draft, caption, header):
        if statement.unit.scale is None:
            nearest = nearest or statement
        elif nearest is None or statement.unit.currency == nearest.unit.currency:
            return statement
        elif statement.unit.currency is None:
            return statement._replace(unit=statement.unit._replace(currency=nearest.unit.currency))
    return nearest


def _statements(draft: Draft, caption: str | None, header: Sequence[Cell]) -> Iterator[Statement]:
    """Statements that are about the whole table, nearest first."""
    top_row = [cell for cell in header if cell.row == 0 and cell.text]
    for cell in header:
        statement = find_unit(cell.text) if cell.col == 0 or top_row == [cell] else None
        if statement and (cell.colspan == draft.n_cols or is_unit_line(cell.text)):
            yield statement
    yield from _statements_above(draft.lines_above)
    if caption and (statement := find_unit(caption)):
        yield statement
    yield from _unit_row(header)
    yield from _lone_unit(draft, header)
    yield from _magnitudes_among_words(draft, header)
    for line in draft.running_header:
        if statement := find_unit(line):
            yield statement


def _statements_above(lines: Sequence[str]) -> Iterator[Statement]:
    """A unit line counts at any distance; a unit inside other text only in the text next to the table."""
    is_next_to_table = True
    for index in reversed(range(len(lines))):
        line = lines[index]
        statement = find_unit(line)
        if is_next_to_table and index and _closes_earlier_bracket(line):
            statement = find_unit(f"{lines[index - 1]} {line}") or statement
        if statement and (is_next_to_table or is_aside(line)):
            yield statement
        is_next_to_table = is_next_to_table and is_aside(line)


def _lone_unit(draft: Draft, header: Sequence[Cell]) -> Iterator[Statement]:
    """Alone in the body's first row, or alone over the figures in a row of the header, unless it is one column's."""
    first_row = header[-1].row + 1 if header else 0
    top = (cell for cell in draft.cells[: len(header) + draft.n_cols] if cell.text and cell.row <= first_row)
    for row, in_row in groupby(top, attrgetter("row")):
        cells = [cell for cell in in_row if cell.col or row == first_row]
        if len(cells) == 1 and (unit := magnitude_line(text := cells[0].text)):
            is_general = unit.currency and _is_spelt_out("(" + text.lstrip("("))
            if row == first_row or is_general or 2 * cells[0].colspan >= max(draft.n_cols, 3):
                yield Statement(text, unit)


def _magnitudes_among_words(draft: Draft, header: Sequence[Cell]) -> Iterator[Statement]:
    """Such as (in millions) among other words: over the labels, or further back in the text over the table."""
    # Over figures, the corner's unit is that column's alone.
    first_entry = draft.cells[len(header) : len(header) + 1]
    has_labels = not any(cell.col == 0 and sort_of(cell) == "figure" for cell in first_entry)
    corner = [cell.text for cell in header if cell.col == 0 and has_labels]
    for statement in filter(None, map(find_unit, (*corner, *reversed(draft.lines_above)))):
        if statement.unit.kind in ("money", "amount") and _is_spelt_out(statement.text):
            yield statement
    yield from filter(None, map(find_unit_in_words, (*corner, " ".join(draft.lines_above[-_LEAD_IN_LINES:]))))


def _closes_earlier_bracket(line: str) -> bool:
    return line.count(")") + line.count("）") > line.count("(") + line.count("（")


def _unit_row(header: Sequence[Cell]) -> Iterator[Statement]:
    """One unit printed under each of the column titles (人民币千元 人民币千元) is the table's."""
    last_row = [cell.text for cell in header if cell.row == header[-1].row and cell.col and cell.text]
    if len(last_row) > 1 and last_row[-1] == last_row[-2] and is_unit_line(last_row[-1]):
        statement = find_unit(last_row[-1])
        if statement and statement.unit.kind in ("money", "amount"):
            yield statement
