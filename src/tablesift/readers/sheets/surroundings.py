"""Shares out the texts that lie outside a sheet's tables as their captions, titles and notes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tablesift.core.model import Cell
from tablesift.language.cleaning import one_line
from tablesift.meaning.captions import is_aside, is_note, is_numbered_caption
from tablesift.meaning.header_rows import sort_of
from tablesift.readers.sheets.rows import Rows
from tablesift.readers.sheets.sheet import Area

_LINES_ABOVE = 10
_NOTES = 30
_FARTHEST_NOTE = 3
"""In blank rows."""
_SEARCHED_ROWS = 60


class _TextRow(NamedTuple):
    row: int
    text: str


class Surroundings:
    def __init__(self, rows: Rows, tables: dict[Area, Rows]) -> None:
        self._rows, self._places, self._areas = rows, rows.places.data, list(tables)
        # Each row of each table, in the order of the sheet.
        self._taken: Sequence[int] = ()
        self._owners: Sequence[int] = ()
        if len(tables) > 1:
            order = (places := np.concatenate([table.places for table in tables.values()])).argsort(kind="stable")
            self._taken = places[order].data
            self._owners = np.arange(len(tables)).repeat(list(map(len, tables.values())))[order].data

    def _tables_at(self, row: int) -> list[Area]:
        owners = self._owners[bisect_left(self._taken, row) : bisect_right(self._taken, row)]
        return [self._areas[owner] for owner in owners]

    def of(self, area: Area) -> tuple[str | None, tuple[str, ...], tuple[str, ...]]:
        """The caption, the lines above and the notes."""
        above, follows_table = self._lines(area, upwards=True)
        above.reverse()
        titles = above[_count_notes(above, area.top) :] if follows_table is not None else above
        below, next_top = self._lines(area, upwards=False)
        notes = below[: _count_notes(below, next_top)] if next_top is not None else below
        return _caption(titles), tuple(line.text for line in titles[-_LINES_ABOVE:]), tuple(_near(notes, area.bottom))

    def _lines(self, area: Area, upwards: bool) -> tuple[list[_TextRow], int | None]:
        """Outwards from the table as far as the next one, whose nearest row is also given."""
        start = bisect_left(self._places, area.top if upwards else area.bottom)
        rows = (
            self._rows[max(start - _SEARCHED_ROWS, 0) : start][::-1]
            if upwards
            else self._rows[start : start + _SEARCHED_ROWS]
        )
        if not rows:
            return [], None
        beside = self._tables_at(area.top) + self._tables_at(area.bottom - 1)
        left = max((other.right for other in beside if other.right <= area.left), default=0)
        right = min((other.left for other in beside if other.left >= area.right), default=area.right + _SEARCHED_ROWS)
        lines: list[_TextRow] = []
        for row in rows:
            others = self._tables_at(index := row[0].row)
            if any(other.left < area.right and area.left < other.right for other in others):
                return lines, index
            cells = [
                cell
                for cell in row
                if left < cell.col + cell.colspan and cell.col < right
                if not any(other.left <= cell.col < other.right for other in others)
            ]
            found = [_TextRow(index, text) for text in _texts(cells) if any(map(str.isalnum, text))]
            lines += reversed(found) if upwards else found
        return lines, None


def _texts(cells: list[Cell]) -> list[str]:
    """A row's texts as one line, but for a unit or date, which is a line of its own even inside a title's cell."""
    if len(cells) == 1 and sort_of(cells[0]) == "figure":
        return []
    lines: list[list[str]] = []
    for text in dict.fromkeys(cell.text for cell in cells):
        title, _, last = text.rpartition("\n")
        for part in (title, last) if title and is_aside(last) else (text,):
            if lines and (lines[-1][-1].endswith((":", "：")) or not (is_aside(part) or is_aside(lines[-1][-1]))):
                lines[-1].append(one_line(part))
            else:
                lines.append([one_line(part)])
    return [" ".join(line) for line in lines]


def _count_notes(between: list[_TextRow], next_top: int) -> int:
    """How many of the lines between two tables are notes on the upper; the rest are titles of the lower."""
    for index in reversed(range(len(between))):
        line = between[index]
        if is_numbered_caption(line.text):
            return index
        is_past_titles = not all(is_aside(title.text) for title in between[index + 1 :])
        if is_note(line.text) or next_top - line.row > (1 if is_past_titles else _FARTHEST_NOTE + 1):
            return index + 1
        next_top = line.row
    return 0


def _near(lines: list[_TextRow], bottom: int) -> Iterator[str]:
    for line in lines[:_NOTES]:
        if line.row - bottom > _FARTHEST_NOTE:
            return
        bottom = line.row + 1
        yield line.text


def _caption(lines: list[_TextRow]) -> str | None:
    """The numbered title; else the first line of the nearest block of titles, since subtitles follow a title."""
    titles = [line for line in lines[-_LINES_ABOVE:] if not is_aside(line.text) and not is_note(line.text)]
    if numbered := [index for index, line in enumerate(titles) if is_numbered_caption(line.text)]:
        caption, *rest = titles[numbered[-1] :]
        is_bare = len(caption.text.split()) <= 2 and len(caption.text) < 14 and caption.text.rstrip(".")[-1].isdigit()
        return " ".join(line.text for line in (caption, *rest[: 2 * is_bare]))
    titles = [line for line in titles if ": " not in line.text and "：" not in line.text] or titles
    while len(titles) > 1 and (titles[-1].row - titles[-2].row <= 1 or titles[-1].text[0] in "[(（"):
        titles.pop()
    return titles[-1].text if titles else None
