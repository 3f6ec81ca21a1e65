"""Finds the tables in fixed-width text: columns lined up with spaces, or parted by typed bars."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tablesift.core.model import Cell, Draft
from tablesift.core.views.text import width
from tablesift.language.cleaning import one_line
from tablesift.language.kinds import is_nil, is_period
from tablesift.meaning.numbers import is_number
from tablesift.meaning.units import is_unit_line
from tablesift.readers.flow import Block, Paragraph
from tablesift.readers.grids import drop_spacers, new_draft

_LONGEST_BREAK = 4
"""Lines without columns (blank ones, section labels, wrapped labels) that may follow one another within a table."""
_FEWEST_ROWS = 2
_BAR = re.compile("[|│┃║｜]")
_is_ruling = re.compile(r"(?=.*(?:[-=_]{3}|[─━═]))[-=_+|:\s─-╿]*").fullmatch
_LEADER = re.compile(r"(?: ?\.){3,}+(?![0-9])")
_SIGN_APART = re.compile(r"([$€£¥]) ++(?=[-—(.0-9])")
_phrases = re.compile(r"\S+(?:(?: |(?<=[a-z]{3}[.?!])  (?=[A-Z]))\S+)*").finditer
"""Typists put two spaces after a sentence."""
_words = re.compile(r"\S+").finditer


class _Phrase(NamedTuple):
    start: int
    end: int
    text: str


class _Line(NamedTuple):
    text: str
    phrases: list[_Phrase]
    is_ruling: bool
    is_barred: bool
    has_figures: bool


def preformatted_blocks(text: str) -> list[Block]:
    lines = [_read_line(line.expandtabs()) for line in text.splitlines()]
    blocks: list[Block] = []
    done = 0
    for start, end in _stretches(lines):
        start = _with_spanning_titles(lines, start, done)
        if draft := _table(lines[start:end]):
            blocks += [*_paragraphs(lines[done:start]), draft]
            done = end
    return [*blocks, *_paragraphs(lines[done:])] if blocks else []


def _paragraphs(lines: list[_Line]) -> list[Paragraph]:
    return [Paragraph(one_line(line.text)) for line in lines if line.phrases]


def _is_figure(text: str) -> bool:
    return is_number(text) or bool(is_nil(text.lstrip("$")))


def _read_line(text: str) -> _Line:
    if _is_ruling(text):
        return _Line(text, [], True, False, False)
    if is_barred := len(_BAR.findall(text)) > 1:
        # Bars are counted rather than measured, since fonts disagree on their width.
        fields = _BAR.split(text.strip())
        fields = fields[not fields[0] : len(fields) - (not fields[-1])]
        phrases = [_Phrase(at, at + 1, field.strip()) for at, field in enumerate(fields)]
    else:
        phrases = list(_spaced_phrases(text))
    has_figures = any(_is_figure(text) and not is_period(text) for _, _, text in phrases[1:])
    return _Line(text, phrases, False, is_barred, has_figures)


def _spaced_phrases(line: str) -> Iterator[_Phrase]:
    line = _LEADER.sub(lambda dots: " " * len(dots[0]), line)
    line = _SIGN_APART.sub(lambda sign: sign[1].rjust(len(sign[0])), line)
    place = done = 0
    for phrase in _phrases(line):
        words = list(_words(line, *phrase.span()))
        # Wide figures may leave only one space between them; 1 200 300 is one number all the same.
        is_crowded = len(words) > 1 and not is_number(phrase[0]) and all(is_number(word[0]) for word in words)
        for found in words if is_crowded else [phrase]:
            start = place + width(line[done : found.start()])
            place, done = start + width(found[0]), found.end()
            yield _Phrase(start, place, found[0])


def _stretches(lines: list[_Line]) -> Iterator[tuple[int, int]]:
    """From a line with columns through the last of those that follow it closely, short of prose or a new header."""
    start = last = None
    has_figures = False
    for index, line in enumerate(lines):
        if len(line.phrases) < 2:
            continue
        if start is not None and last is not None:
            between = lines[last + 1 : index]
            is_parted = any(not other.phrases and not other.is_ruling for other in between)
            reach = max(lines[last].phrases[-1].start, line.phrases[-1].start)
            is_prose = any(
                other.phrases[0].start < reach // 4 and other.phrases[0].end > reach
                for other in between
                if other.phrases
            )
            is_new = is_parted and not line.has_figures and (has_figures or not lines[start + 1].is_ruling)
            is_new = is_new or line.is_barred != lines[last].is_barred
            if len(between) > _LONGEST_BREAK or is_prose or is_new:
                yield start, last + 1
                start = None
        if start is None:
            start, has_figures = index, False
        last, has_figures = index, has_figures or line.has_figures
    if start is not None and last is not None:
        yield start, last + 1


def _with_spanning_titles(lines: list[_Line], start: int, earliest: int) -> int:
    """A line right above the table that begins past its first column titles a group of the others."""
    titles = lines[start].phrases
    stub = min(line.phrases[0].end for line in lines[start : start + _LONGEST_BREAK * 2] if line.phrases)
    top = start
    for index in reversed(range(max(earliest, start - _LONGEST_BREAK), start)):
        line = lines[index]
        if not line.is_ruling:
            if len(line.phrases) != 1 or line.phrases[0].start <= stub or line.phrases[0].end <= titles[-2].start:
                break
            if lines[start].is_barred or is_unit_line(line.text.strip()):
                break
            top = index
    return top


def _table(lines: list[_Line]) -> Draft | None:
    """Lined-up words alone may be verse or program code, so a table needs figures or a ruling."""
    rows = [line for line in lines if line.phrases]
    full = [line for line in rows if len(line.phrases) > 1]
    body = [line for line in full if line.has_figures]
    if len(body) < _FEWEST_ROWS or len(body) * 3 < len(full):
        if not any(line.is_ruling for line in lines) or len(full) < _FEWEST_ROWS:
            return None
        body = full
    columns = _columns(body)
    placed = [list(_place(row, line.phrases, columns)) for row, line in enumerate(rows)]
    phrases = sum(len(line.phrases) for line in body)
    # Justified prose has wide spaces too, but they do not line up.
    if len(columns) < 2 or phrases > len(columns) * len(body):
        return None
    draft = new_draft([cell for row in placed for cell in row if cell.text], len(rows), len(columns))
    drop_spacers(draft)
    return draft


def _columns(lines: list[_Line]) -> list[tuple[int, int]]:
    """The stretches that these lines' phrases cover."""
    columns: list[tuple[int, int]] = []
    for start, end in sorted({phrase[:2] for line in lines for phrase in line.phrases}):
        if columns and start < columns[-1][1]:
            start, end = columns[-1][0], max(end, columns.pop()[1])
        columns.append((start, end))
    return columns


def _place(row: int, phrases: list[_Phrase], columns: list[tuple[int, int]]) -> Iterator[Cell]:
    def reach(phrase: _Phrase) -> tuple[int, int]:
        first = bisect_right(columns, phrase.start, key=lambda column: column[1])
        stop = bisect_left(columns, phrase.end, key=lambda column: column[0])
        if first < stop:
            return first, stop
        beside = [col for col in (first - 1, first) if 0 <= col < len(columns)]
        col = min(beside, key=lambda col: max(columns[col][0] - phrase.end, phrase.start - columns[col][1]))
        return col, col + 1

    groups = [(col, list(group)) for col, group in groupby(phrases, lambda phrase: reach(phrase)[0])]
    for (col, group), following in zip(groups, [*(col for col, _ in groups[1:]), len(columns)], strict=True):
        stop = min(reach(group[-1])[1], following)
        yield Cell(row, col, 1, stop - col, one_line(" ".join(phrase.text for phrase in group)))
