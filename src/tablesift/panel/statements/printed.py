"""A statement's rows against the lines of its pages' text, which show the faults that no sum can."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from tablesift.core.model import PageText
from tablesift.meaning.confidence import AMOUNT
from tablesift.panel.model import CheckResult, Verdict
from tablesift.panel.statements.reading import Reading
from tablesift.panel.statements.subtotals import SLIPPED
from tablesift.standards.catalogue import KEY_FIGURES
from tablesift.standards.rows import Row

NO_ROW_LOST = "no printed row is lost"
_MOSTLY = 0.8
_FEWEST_SLIPS = 2
_NOT_DIGITS = re.compile(r"\D+")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_TAIL = re.compile(r"\W*+\d[\W\d]*")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_has_amount = re.compile(rf"\s[-($]*{AMOUNT}").search
_is_date = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d,])|\d\.\d\d\.\d|/").search


class _Line(NamedTuple):
    page: int
    place: int
    """Among all the lines of the pages."""
    text: str
    figures: str
    """What follows its last word."""


def check_printed(reading: Reading, texts: Sequence[PageText]) -> Iterator[CheckResult]:
    """Says nothing where the text does not run row by row, as that of a form with two sides does not."""
    statement = reading.statement
    if statement.kind == KEY_FIGURES:
        return
    digits = {row: key for row in statement.rows if row.cells and (key := _digits_of(row))}
    rows, keys = list(digits), list(digits.values())
    lines = _lines({page for table in statement.tables for page in table.pages}, texts)
    known = set(keys)
    matcher = SequenceMatcher(None, keys, [_key(line, known) for line in lines], autojunk=False)
    pairs = [(rows[row + at], lines[line + at]) for row, line, n in matcher.get_matching_blocks() for at in range(n)]
    if not pairs or len(pairs) < _MOSTLY * len(rows):
        return
    if _count_slips(pairs, statement.rows) >= _FEWEST_SLIPS and SLIPPED not in reading.doubts:
        reading.doubts.append(SLIPPED)
    for _, first, stop, start, end in (one for one in matcher.get_opcodes() if one[0] != "equal"):
        spare = lines[start:end]
        # Beyond the statement's ends, only the very next line can be its own.
        if first == 0:
            spare = [line for line in spare if line.place == pairs[0][1].place - 1]
        elif stop == len(rows):
            spare = [line for line in spare if line.place == pairs[-1][1].place + 1]
        spare = [line for line in spare if _is_row(line, statement.rows)]
        if len(spare) > stop - first:
            detail = f"the page has a line that the table lacks: {' '.join(spare[0].text.split())}"
            yield CheckResult(
                rule=reading.rule, check=NO_ROW_LOST, verdict=Verdict.FAILED, detail=detail, page=spare[0].page
            )


def _digits_of(row: Row) -> str:
    return _digits("".join([cell.text for cell in row.cells.values()]))


def _digits(text: str) -> str:
    """Most texts here have only commas, points and spaces besides, which go quicker without a regex."""
    bare = text.replace(",", "").replace(".", "").replace(" ", "")
    return bare if bare.isdecimal() else _NOT_DIGITS.sub("", bare)


@lru_cache(maxsize=16384)
def _letters(words: str) -> str:
    return _NOT_LETTERS.sub("", words)


def _lines(pages: set[int], texts: Sequence[PageText]) -> list[_Line]:
    """Those that end in figures."""
    own = [(page.number, line) for page in texts if page.number in pages for line in page.text.splitlines()]
    lines = []
    for place, (page, line) in enumerate(own):
        if page and (tail := _TAIL.match(line[::-1])):
            lines.append(_Line(page, place, line, line[-tail.end() :]))
    return lines


def _key(line: _Line, known: set[str]) -> str:
    """The digits of the row that it is; a note's number or a line code may stand before them."""
    if (digits := _digits(line.figures)) in known:
        return digits
    for figure in _FIGURE.findall(line.figures):
        digits = digits[len(figure) - figure.count(",") - figure.count(".") :]
        if digits in known:
            return digits
    return ""


def _is_row(line: _Line, rows: Sequence[Row]) -> bool:
    """Not a date, a page number, or a line of a long label that quotes figures."""
    is_bare = " ".join(line.text.split()) == line.figures.strip()
    if not _has_amount(line.figures) or len(_FIGURE.findall(line.figures)) <= is_bare or _is_date(line.figures):
        return False
    digits = _digits(line.figures)
    return not any(digits in _digits(row.label) for row in rows)


def _count_slips(pairs: Sequence[tuple[Row, _Line]], rows: Sequence[Row]) -> int:
    """Rows whose figures are printed after the label of another row."""
    labels = {_letters(row.label) for row in rows}
    both = [(_letters(row.label), _letters(line.text.removesuffix(line.figures))) for row, line in pairs]
    return sum(printed in labels and printed not in own for own, printed in both)
