"""A table as rows of a sheet. Its cells are turned into markup a block at a time."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, compress, count, repeat
from typing import NamedTuple

from tablesift.core.cells import Block, Cell, parted
from tablesift.core.model import Table
from tablesift.core.views.html import DOUBT_FILL
from tablesift.writers import excel
from tablesift.writers.excel import Book, SheetWriter
from tablesift.writers.number_format import Speller, by_shape
from tablesift.writers.row_stream import content, number_content, opening, style_attribute, text_content

_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_MOST_SHAPES = 10_000


class Margin(NamedTuple):
    """The columns to the left of a table."""

    width: int = 0
    markup: Callable[[int | None], str] = lambda _: ""
    """Of their cells, in a row that lies on this page."""


_Row = tuple[list[str], int | None, Sequence[Cell]]
"""The markup for each of the table's columns; its page; and, if the table has merges, the cells that start in it."""


def put_table(
    table: Table, blocks: Sequence[Block], with_room: Callable[[], SheetWriter], margin: Margin, fill: str | None
) -> None:
    """`with_room` gives the sheet for the next row. Columns that do not fit follow in a further band below."""
    room, page = excel.MOST_COLUMNS - margin.width, table.pages[0] if table.pages else None
    sheet = with_room()
    for start in range(0, table.n_cols, room):
        stop = min(start + room, table.n_cols)
        shift, last_col = margin.width - start, margin.width + stop - start - 1
        for block in blocks:
            _widen(sheet, block, shift, range(start, stop))
        parts = list(chain.from_iterable(zip(map(opening, range(margin.width, last_col + 1)), repeat(""))))
        merged: list[Cell] = []
        for number, (contents, own_page, cells) in enumerate(_rows(table, blocks, sheet.book, fill)):
            if (following := with_room()) is not sheet:
                following.widths, sheet = dict(sheet.widths), following
            if merged or cells:
                merged = [cell for cell in merged if cell.row + cell.rowspan > number]
                if any(cell.colspan > 1 for cell in chain(merged, cells)):
                    sheet.fit_height(chain(merged, cells), shift, last_col)
                starting = [cell for cell in cells if cell.rowspan > 1 or cell.colspan > 1]
                for cell in starting:
                    _merge(sheet, cell, shift, range(margin.width, last_col + 1))
                merged += starting
            page, parts[1::2] = own_page or page, contents[start:stop]
            sheet.stream.write_row(sheet.row, margin.markup(page) + "".join(parts), last_col)
            sheet.row += 1


def _widen(sheet: SheetWriter, block: Block, shift: int, band: range) -> None:
    """Row heights follow from the widths, so those are settled first. A text over several columns widens none."""
    pairs: Iterator[tuple[int, str]] = zip(block.field("col"), parted(block.texts.translate(_ZEROS)), strict=False)
    if "colspan" in block.others:
        spans = zip(block.field("colspan"), block.field("value"), strict=True)
        pairs = compress(pairs, [colspan == 1 or value for colspan, value in spans])
    for col, text in set(pairs):
        if col in band:
            sheet.widen(col + shift, text)


def _merge(sheet: SheetWriter, cell: Cell, shift: int, cols: range) -> None:
    left, right = max(cell.col + shift, cols.start), min(cell.col + shift + cell.colspan, cols.stop) - 1
    bottom = min(sheet.row + cell.rowspan, excel.MOST_ROWS) - 1
    if left <= right and (bottom, right) != (sheet.row, left):
        sheet.stream.merge(sheet.row, left, bottom, right)


def _rows(table: Table, blocks: Sequence[Block], book: Book, fill: str | None) -> Iterator[_Row]:
    """All of them, the empty ones too."""
    every_col, number = list(range(table.n_cols)), 0
    has_merges = any("rowspan" in block.others or "colspan" in block.others for block in blocks)

    def blanks() -> list[str]:
        return [content(None, book.cell_style(fill, number < table.header_rows))] * table.n_cols

    for block in blocks:
        rows, cols = block.field("row"), block.field("col")
        contents = _contents(block, bisect_right(rows, table.header_rows - 1), book, fill)
        pages, cells = block.field("page") if "page" in block.others else (), block.cells() if has_merges else ()
        start = 0
        while start < len(rows):
            stop = bisect_right(rows, number, start)
            if cols[start:stop] == every_col:
                slots = contents[start:stop]
            else:
                slots = blanks()
                for at in range(start, stop):
                    slots[cols[at]] = contents[at]
            yield slots, next(filter(None, pages[start:stop]), None) if pages else None, cells[start:stop]
            start, number = stop, number + 1
    while number < table.n_rows:
        yield blanks(), None, ()
        number += 1


def _contents(block: Block, header_cells: int, book: Book, fill: str | None) -> list[str]:
    """The markup of each cell. Numbers of one shape, such as 0,000.00, have one style, which is worked out once."""
    texts, values = block.field("text"), parted(block.values or bytes(len(block)))
    doubts = block.field("doubt") if "doubt" in block.others else ()
    has_odd_text = "text" in block.others or max(map(len, texts)) > excel.LONGEST_TEXT // 2
    unusual = set(range(len(block) if has_odd_text else header_cells))
    unusual.update(compress(range(len(doubts)), doubts))
    shapes = (
        part.translate(_ZEROS).split(b"\0") if block.values else repeat(b"") for part in (block.texts, block.values)
    )
    styles, plain = book.style_by_shape.setdefault(fill, {}), style_attribute(book.cell_style(fill, False))
    if len(styles) > _MOST_SHAPES:
        styles.clear()
    contents = []
    for at, text, value, shape in zip(count(), texts, values, zip(*shapes, strict=False)):
        if text and at not in unusual:
            if not value:
                contents.append(text_content(text, plain))
                continue
            styled, spell = styles.get(shape) or styles.setdefault(shape, _style_of(shape, book, fill))
            if spell and (digits := spell(text, value)):
                contents.append(number_content(digits, styled))
                continue
        own_fill = DOUBT_FILL if doubts and doubts[at] else fill
        contents.append(content(*book.dress(text, value or None, own_fill, at < header_cells)))
    return contents


def _style_of(shape: tuple[bytes, ...], book: Book, fill: str | None) -> tuple[str, Speller | None]:
    found = by_shape(*map(bytes.decode, shape))
    style = found and book.cell_style(fill, False, found[0])
    return (style_attribute(style), found[1]) if found and style else ("", None)
