"""Gives the tables of a flowing text (Word, HTML) their surroundings, and joins those that the author split."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from tablesift.core.model import Draft, PageText, Reading, ReadOptions
from tablesift.language.text import squeeze
from tablesift.meaning.captions import find_notes, is_aside, is_continuation, is_numbered_caption, without_continuation
from tablesift.meaning.sections import Outline
from tablesift.meaning.units import is_unit_line
from tablesift.readers.grids import as_text, keep
from tablesift.readers.joining import append_part

_LINES_ABOVE = 10
_LINES_BELOW = 8


class Paragraph(NamedTuple):
    text: str
    level: int | None = None
    """Of a heading, from 1."""


Block: TypeAlias = "Paragraph | Draft | list[Block]"
"""A list is the content of a cell that holds a table, and follows the table of that cell."""


class _Placed(Struct):
    draft: Draft
    above: list[str]
    below: list[str]
    depth: int


def struck_out(text: str) -> str:
    """With a stroke through each digit, so that a figure that was struck out does not run into the one beside it."""
    return "".join(f"{char}\u0336" if char.isdigit() else char for char in text)


def read_flow(blocks: Sequence[Block], options: ReadOptions) -> Reading:
    texts: list[str] = []
    placed = list(_Walk(texts, _Sections()).tables(blocks, 0))
    if _has_captions_below(placed):
        _take_captions_from_below(placed)
    drafts: list[Draft] = []
    open_tables: dict[int, Draft] = {}
    for table in placed:
        draft, earlier = table.draft, open_tables.get(table.depth)
        draft.lines_above, draft.lines_below = tuple(table.above[-_LINES_ABOVE:]), tuple(table.below)
        if options.stitch and earlier and _continues(earlier, draft):
            append_part(earlier, draft)
        else:
            drafts.append(draft)
            draft.id = f"t{len(drafts)}"
            open_tables[table.depth] = draft
    return Reading(drafts=drafts, texts=(PageText(None, "\n".join(texts)),))


class _Sections:
    """The marked headings, and under the last of them the numbered headings that were typed as plain paragraphs."""

    def __init__(self) -> None:
        self.marked: list[Paragraph] = []
        self.typed = Outline()

    def read(self, paragraph: Paragraph) -> bool:
        """Tells whether it is a heading."""
        if is_continuation(paragraph.text) or is_numbered_caption(paragraph.text):
            return False
        if level := paragraph.level:
            self.marked = [*(outer for outer in self.marked if (outer.level or 0) < level), paragraph]
            self.typed = Outline()
            return True
        return bool(list(self.typed.read(paragraph.text)))

    @property
    def path(self) -> tuple[str, ...]:
        return (*(heading.text for heading in self.marked), *self.typed.path)


class _Walk(NamedTuple):
    texts: list[str]
    sections: _Sections

    def tables(self, blocks: Sequence[Block], depth: int) -> Iterator[_Placed]:
        above: list[str] = []
        below: list[str] | None = None
        for block in blocks:
            if isinstance(block, list):
                yield from self.tables(block, depth + 1)
            elif isinstance(block, Draft):
                if block.cells:
                    self.texts.extend(filter(None, (block.caption, as_text(block.cells))))
                    block.section, below = self.sections.path, []
                    yield _Placed(block, above + _lift_title_rows(block), below, depth)
                    above = []
            elif block.text:
                if not depth:
                    self.texts.append(block.text)
                    if not _is_table_note(block, below) and self.sections.read(block):
                        above = []
                above.append(block.text)
                if block.level:
                    below = None
                elif below is not None and len(below) < _LINES_BELOW:
                    below.append(block.text)


def _is_table_note(paragraph: Paragraph, below: list[str] | None) -> bool:
    """`1) Estimate.` under a table is numbered like a heading, but opens no section."""
    if paragraph.level or below is None or len(below) == _LINES_BELOW:
        return False
    return paragraph.text in find_notes([*below, paragraph.text])


def _lift_title_rows(draft: Draft) -> list[str]:
    """A numbered caption or a continuation mark typed into the first row, and the unit line under it."""
    titles: list[str] = []
    for cell, following in pairwise(draft.cells):
        is_title = is_numbered_caption(cell.text) or is_continuation(cell.text) or (titles and is_aside(cell.text))
        if cell.row != len(titles) or following.row == cell.row or not is_title or draft.n_cols == 1:
            break
        titles.append(cell.text)
    if titles:
        keep(draft, range(len(titles), draft.n_rows), range(draft.n_cols))
    return titles


def _has_captions_below(tables: Sequence[_Placed]) -> bool:
    """A caption between two tables could be either's; the document's habit decides."""
    below = sum(any(map(is_numbered_caption, table.below[:1])) for table in tables)
    return below > 0 and below > sum(any(map(is_numbered_caption, table.above[-3:])) for table in tables)


def _take_captions_from_below(tables: Sequence[_Placed]) -> None:
    taken: str | None = None
    for table in tables:
        if table.above[:1] == [taken]:
            del table.above[0]
        if table.below and is_numbered_caption(table.below[0]) and not table.draft.caption:
            table.draft.caption = taken = table.below.pop(0)


def _continues(earlier: Draft, part: Draft) -> bool:
    """The part is marked as a continuation, and nothing above it is new: no other title, year or entity."""
    lines = [*part.lines_above, *filter(None, [part.caption])]
    if part.n_cols != earlier.n_cols or not any(map(is_continuation, lines)):
        return False
    known = [squeeze(line) for line in (*earlier.lines_above, earlier.caption or "")]
    for line in dropwhile(lambda line: not is_continuation(line), lines):
        rest = squeeze(without_continuation(line)).strip(".:")
        is_known = any(title.startswith(rest) and not title[len(rest) :][:1].isdigit() for title in known)
        if rest and not is_known and not is_unit_line(line):
            return False
    return True
