"""Where a table on a sheet begins and ends: which rows at its edges are titles, notes or signatures."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

import numpy as np

from tablesift.core.cells import joined
from tablesift.language.kinds import is_total
from tablesift.language.words.headers import ROW_LEAD_IN
from tablesift.meaning.captions import is_aside, is_note, is_numbered_caption
from tablesift.meaning.header_rows import Row, has_figures, sort_of
from tablesift.meaning.units import is_unit_line
from tablesift.readers.sheets.rows import Rows
from tablesift.readers.sheets.store import FEW, Mask

_SAMPLED_ROWS = 30
_PREAMBLE_ROWS = 5
_LONGEST_LABEL = 40
_SHORTEST_PHRASE = 12
"""In bytes."""
_DASHES = "-=_"
_IS_DASH = np.array([chr(byte) in _DASHES for byte in range(256)])
_COLONS = (":", "：")
_has_label = re.compile(f"(?!{ROW_LEAD_IN})[^:：]{{1,30}}(?:：|: |:$)").match


def is_line(row: Row) -> bool:
    """One text alone, or a phrase repeated across the columns, as some exports write a merged cell."""
    if len(row) == 1:
        return True
    text = row[0].text
    if text != row[-1].text or len(text.encode()) < _SHORTEST_PHRASE:
        return False
    return all(cell.text == text for cell in row) and sort_of(row[0]) == "word"


def are_lines(rows: Rows) -> Mask:
    """`is_line` of each row. Few need a look at more than the outlines of their first and last texts."""
    if len(rows) <= FEW:
        return np.fromiter(map(is_line, rows), bool, len(rows))
    found: Mask = rows.lengths == 1
    first, last = rows.cells.texts.outlines(rows.starts), rows.cells.texts.outlines(rows.stops - 1)
    likely = ~found & (first[0] >= _SHORTEST_PHRASE) & (first[0] == last[0]) & (first[1] == last[1])
    likely &= first[2] == last[2]
    found[likely] = list(map(is_line, rows[likely]))
    return found


def without_rulings(rows: Rows) -> Rows:
    """A line typed in dashes is no more than a blank row."""
    if len(rows) <= FEW and not [row for row in rows if row[0].text[0] in _DASHES]:
        return rows
    _, first, last = rows.cells.texts.outlines(rows.starts)
    is_ruling: Mask = _IS_DASH[first] & _IS_DASH[last]
    is_ruling[is_ruling.copy()] = [not any(cell.text.strip(_DASHES) for cell in row) for row in rows[is_ruling]]
    return rows[~is_ruling] if is_ruling.any() else rows


def is_fields(rows: Sequence[Row]) -> bool:
    """Whether most rows open with a label and a colon."""
    if len(rows) > FEW and isinstance(rows, Rows):
        labels = rows.cells.texts.at(rows.starts)
        return sum(labels.count(joined([colon])) for colon in _COLONS) * 2 > len(rows)
    return sum(row[0].text.endswith(_COLONS) for row in rows) * 2 > len(rows)


def count_titles(rows: Rows) -> int:
    """How many of the lines between two tables lead down without a gap to the last row, which opens the lower."""
    upwards = pairwise(row[0] for row in rows[::-1].firsts)
    return sum(1 for _ in takewhile(lambda pair: pair[1].row + pair[1].rowspan >= pair[0].row, upwards))


def with_edges(rows: Rows, start: int, stop: int) -> Rows:
    """That stretch, less the titles and notes in it, plus the neighbouring lines that are part of the table."""
    width = int(rows[start:stop].ends(_SAMPLED_ROWS).lengths.max())
    start += _count_preamble(rows.listed(start, min(stop, start + 2 * _PREAMBLE_ROWS)), width)
    while start < stop and _is_title(rows[start], width):
        start += 1
    while start < stop and _is_footer(rows[stop - 1], width):
        stop -= 1
    if start == stop or (start, stop) == (0, len(rows)):
        return rows[start:stop]
    sample = rows[start:stop].ends(_SAMPLED_ROWS)
    left, right = int(sample.first_cols.min()), int((sample.last_cols + sample.last_colspans).max())
    for row in reversed(rows.listed(max(start - _PREAMBLE_ROWS, 0), start)):
        if not _heads_columns(row, rows[start], left, right) and not _begins_title(row, rows[start]):
            break
        start -= 1
    longest = 0
    for above, row in pairwise(rows[stop - 1 :]):
        if row[0].row > max(cell.row + cell.rowspan for cell in above):
            break
        look, look_above = rows.cells.look_of(row[0]), rows.cells.look_of(above[0])
        is_set_off = look not in (0, look_above) or is_numbered_caption(row[0].text) or is_total(above[0].text)
        is_heading = is_set_off and sort_of(row[0]) == "word" and not is_total(row[0].text)
        longest = longest or max(len(label[0].text) for label in sample.firsts)
        if is_heading or not _is_last_row(row, left, right, longest):
            break
        stop += 1
    return rows[start:stop]


def _distinct(row: Row) -> list[str]:
    return list(dict.fromkeys(cell.text for cell in row))


def _count_preamble(rows: list[Row], width: int) -> int:
    """The short rows above a full header that stand apart from it, or have figures of their own (a total, a date)."""
    count = 0
    for index, (row, following) in enumerate(pairwise(rows[: _PREAMBLE_ROWS + 1])):
        sorts = [sort_of(cell) for cell in row]
        if len(row) * 3 > width * 2:
            is_header = "figure" not in sorts and any(map(has_figures, rows[index + 1 : index + _PREAMBLE_ROWS]))
            return count if is_header else 0
        is_at_edge = row[0].col == following[0].col or row[-1].col - following[0].col < len(row)
        is_apart = is_at_edge and following[0].row > row[0].row + row[0].rowspan
        if is_apart or (len(row) * 2 <= width and ("figure" in sorts or sorts[:4] == ["word", "period"] * 2)):
            count = index + 1
    return 0


def _is_title(row: Row, width: int) -> bool:
    texts = _distinct(row)
    if is_line(row):
        return True
    if len(texts) >= width or len(texts) > 4:
        return False
    if any(map(is_numbered_caption, texts[:2])):
        return True
    if len(row) == width:
        return len(texts) == 2 and len(row) > 4 and row[1].text == row[-1].text and row[0].text != row[1].text
    return _is_labelled(texts) or (is_unit_line(texts[-1]) and row[0].colspan * 2 > width)


def _is_labelled(texts: Sequence[str]) -> bool:
    """编制单位：… 2024年度 单位：元, or 单位负责人： 制表人：."""
    labels = [text for text in texts if _has_label(text)]
    others = [text for text in texts if text not in labels and not is_aside(text)]
    return bool(labels) and len(others) <= sum(label.endswith(_COLONS) for label in labels)


def _is_footer(row: Row, width: int) -> bool:
    texts = _distinct(row)
    if is_line(row):
        return True
    if has_figures(row) or len(texts) > 4:
        return False
    is_marked = is_note(" ".join(texts)) or (texts[0][:1].isdigit() and texts[0][1:3] in (") ", "/ "))
    return (is_marked and (len(texts) < width or len(texts[0]) < 3)) or (len(texts) < width and _is_labelled(texts))


def _heads_columns(row: Row, first: Row, left: int, right: int) -> bool:
    """Whether a lone text just above the table titles some of its columns, rather than the whole."""
    cell = row[0]
    if len(row) > 1 or cell.row + cell.rowspan < first[0].row or not left <= cell.col < right:
        return False
    if cell.row + cell.rowspan > first[0].row:
        return True
    if cell.col == left or (is_aside(cell.text) and sort_of(cell) != "period") or is_numbered_caption(cell.text):
        return False
    if cell.colspan > 1:
        return cell.col + cell.colspan <= right
    longest = _LONGEST_LABEL if cell.col > left + 1 else _LONGEST_LABEL // 2
    return len(cell.text) <= longest and right - left > 2 and not is_note(cell.text)


def _begins_title(row: Row, first: Row) -> bool:
    """Whether a lone text runs on into the title right under it, which alone in its row starts with a small letter."""
    cell = row[0]
    if len(row) > 1 or cell.row + 1 != first[0].row or cell.colspan > 1 or cell.text.count(" ") > 1:
        return False
    return [title.col for title in first if title.text[0].islower()] == [cell.col]


def _is_last_row(row: Row, left: int, right: int, longest: int) -> bool:
    """Whether a lone text just below the table is a row whose other cells are blank, rather than a note."""
    cell = row[0]
    if len(row) > 1 or not left <= cell.col < right or not any(map(str.isalnum, cell.text)):
        return False
    if sort_of(cell) != "word":
        return True
    is_prose = len(cell.text) > max(longest * 1.5, 12) or cell.text.endswith((".", "。")) or " = " in cell.text
    return not (is_prose or is_note(cell.text) or _is_labelled([cell.text]) or cell.colspan >= right - left)
