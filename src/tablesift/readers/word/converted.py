"""Reads .doc, .rtf and .odt files from the document model of anydoc, which works on this computer alone."""

import re
from collections.abc import Iterator, Sequence

import anydoc
from msgspec.structs import replace

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Cell
from tablesift.language.cleaning import one_line, raised
from tablesift.readers import limits
from tablesift.readers.flow import Block, Paragraph
from tablesift.readers.grids import count_styled, new_draft, settle
from tablesift.readers.numerals import numeral
from tablesift.readers.unlocking import unlock
from tablesift.readers.word import doc, rtf

_ends_in_note_mark = re.compile(r"[-−]?[\d ,.]*\d[1-9]\)").fullmatch
_NUMERALS = {
    "lower_alpha": "lowerLetter",
    "upper_alpha": "upperLetter",
    "lower_roman": "lowerRoman",
    "upper_roman": "upperRoman",
}


def read_converted(data: bytes, name: str, password: str | None) -> list[Block]:
    try:
        try:
            return _read(data, name)
        except anydoc.EncryptedError:
            return _read(unlock(data, password), name)
    except anydoc.ResourceLimitError as error:
        raise UnreadableError(Status.TOO_LARGE, str(error)) from None
    except anydoc.UnsupportedError as error:
        raise UnreadableError(Status.UNSUPPORTED, f"{error}: save it as .docx") from None


def _read(data: bytes, name: str) -> list[Block]:
    stand_ins: dict[int, str] = {}
    if name == "rtf":
        data = rtf.as_shown(data)
    elif name == "doc":
        data, stand_ins = doc.as_shown(data)
    blocks = list(_blocks(anydoc.to_document(data, anydoc.format_from_extension(name)).blocks, 0))
    return _translated(blocks, stand_ins) if stand_ins else blocks


def _translated(blocks: list[Block], signs: dict[int, str]) -> list[Block]:
    for at, block in enumerate(blocks):
        if isinstance(block, list):
            _translated(block, signs)
        elif isinstance(block, Paragraph):
            blocks[at] = block._replace(text=block.text.translate(signs))
        else:
            block.cells = [replace(cell, text=cell.text.translate(signs)) for cell in block.cells]
    return blocks


def _blocks(stored: Sequence[anydoc.Block], depth: int) -> Iterator[Block]:
    for block in stored:
        if (content := block.content) is not None:
            yield Paragraph(one_line(_text(content)), block.level)
        elif block.table:
            yield from _table(block.table, depth + 1)
        elif block.list:
            yield from _list(block.list, depth)
        elif block.blocks:
            yield from _blocks(block.blocks, depth)
        elif block.text:
            yield Paragraph(one_line(block.text))


def _text(content: Sequence[anydoc.Inline]) -> str:
    return "".join([inline.text or _text_of_other(inline) for inline in content])


def _text_of_other(inline: anydoc.Inline) -> str:
    if inline.kind == "checkbox":
        return "☑" if inline.checked else "☐"
    return "\n" if inline.kind == "line_break" else _text(inline.content or ())


def _list(items: anydoc.List, depth: int) -> Iterator[Block]:
    for number, item in enumerate(items.items, items.start):
        blocks = list(_blocks(item.blocks, depth)) or [Paragraph("")]
        if items.marker != "bullet" and isinstance(first := blocks[0], Paragraph):
            label = item.marker_label or numeral(number, _NUMERALS.get(items.marker, "decimal")) + "."
            blocks[0] = Paragraph(f"{label} {first.text}".strip(), first.level)
        yield from blocks


def _table(table: anydoc.Table, depth: int) -> Iterator[Block]:
    limits.NESTING.check(depth)
    grid = table.grid
    cells: list[Cell] = []
    inner: list[Block] = []
    for row, slots in enumerate(grid):
        for col, slot in enumerate(slots):
            if stored := slot.cell:
                blocks = list(_blocks(stored.blocks, depth))
                lines = [block.text for block in blocks if isinstance(block, Paragraph)]
                if len(lines) < len(blocks):
                    inner.append(blocks)
                cells.append(Cell(row, col, stored.row_span, stored.col_span, _cell_text(lines)))
    draft = new_draft(cells, len(grid), max(map(len, grid), default=0))
    # anydoc also guesses at a single header row, so only a deeper header is sure to be markup.
    draft.header_rows = table.header_rows if table.header_rows > 1 else None
    draft.styled_rows = count_styled(grid, _is_bold)
    settle(draft)
    yield draft
    yield from inner


def _cell_text(lines: Sequence[str]) -> str:
    """Where anydoc drops a superscript, the note mark in 27746,7³⁾ is known by its unopened bracket."""
    text = one_line("\n".join(lines))
    return text[:-2] + raised(text[-2:]) if text[-1:] == ")" and _ends_in_note_mark(text) else text


def _is_bold(row: Sequence[anydoc.CellSlot]) -> bool:
    inlines = (inline for slot in row if slot.cell for block in slot.cell.blocks for inline in block.content or ())
    return all(inline.style.bold for inline in inlines if inline.style and (inline.text or "").strip())
