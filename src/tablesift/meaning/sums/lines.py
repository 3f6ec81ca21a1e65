"""A table's figures as lines that may add up: its rows, or its columns."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from tablesift.core.model import Cell
from tablesift.language.kinds import is_nil, is_total
from tablesift.language.words import items as words
from tablesift.meaning.numbers import COMMA, POINT, Notation, may_be_number, parse_number

Place = tuple[int, int]
"""Row and column."""

_LONGEST_LABEL = 120
_FLOAT_PRECISION = 4e-15
_opening = re.compile(f"[-–—(（ ]*(?:({words.OF_WHICH})|({words.SUBTRACTED})|({words.ADDED}))").match
_names_a_result = re.compile(words.RESULT).search
_decimals = re.compile(r"\.([0-9]+)|,([0-9]{1,2}|[0-9]{4,})(?![0-9])").search


ITEM: Final = 0
RESULT: Final = 1
TOTAL: Final = 2
"""Ranks: how strongly a label says that its line is worked out from others."""


class Hint(NamedTuple):
    rank: int
    sign: int
    """1 after "add:", -1 after "less:", else 0."""
    of_which: bool


@lru_cache(maxsize=8192)
def hint(label: str) -> Hint:
    label = label[:_LONGEST_LABEL].lower()
    opening = _opening(label)
    role = opening.lastindex if opening else None
    is_result = role is None and (not label or _names_a_result(label) is not None)
    rank = TOTAL if role != 1 and is_total(label) else RESULT if is_result else ITEM
    return Hint(rank, -1 if role == 2 else 1 if role == 3 else 0, role == 1)


class Line:
    """A row or a column. `amounts` has 0 where `texts` has no figure; a text is None where nothing is printed."""

    __slots__ = ("_steps", "amounts", "index", "of_which", "rank", "sign", "stand_ins", "texts")

    def __init__(self, index: int, label: str, amounts: list[float], texts: list[str | None]) -> None:
        self.index = index
        self.rank, self.sign, self.of_which = hint(label)
        self.amounts = amounts
        self.texts = texts
        self.stand_ins: tuple[Line, ...] = ()
        """A = B + C is also A - B = C, so a later sum may go on from either end."""
        self._steps: dict[int, float] = {}

    def step(self, at: int) -> float:
        """What one unit of a figure's last printed digit is worth."""
        if at not in self._steps:
            found = _decimals(self.texts[at] or "")
            printed = 10.0 ** -len(found[1] or found[2]) if found else 1.0
            self._steps[at] = max(printed, abs(self.amounts[at]) * _FLOAT_PRECISION)
        return self._steps[at]


class Figures:
    """The figures of a table's body. A nil is 0."""

    def __init__(self, cells: Iterable[Cell], header_rows: int, notation: Notation) -> None:
        self.labels: dict[int, str] = {}
        self.titles: dict[int, str] = {}
        self.percents: set[int] = set()
        """The columns with percentages, which need not add up where the others do."""
        found: list[tuple[int, int, float, str]] = []
        is_plain, separator = notation.is_plain, notation.separator
        # Runs once for every cell of every table, so the commonest cases are written out in place.
        for cell in cells:
            text, row = cell.text, cell.row
            if not text:
                continue
            if row < header_rows:
                self.titles[cell.col] = text
                if cell.colspan == 1 and "%" in text:
                    self.percents.add(cell.col)
            elif not cell.col:
                self.labels[row] = text
            elif (value := cell.value) is not None or is_plain(text):
                found.append((row, cell.col, float(value or text.replace(separator, "").replace(",", ".")), text))
                if text[-1] == "%" or cell.scale == 0.01:
                    self.percents.add(cell.col)
            elif (amount := _amount(text, notation)) is not None:
                found.append((row, cell.col, amount, text))
                if "%" in text:
                    self.percents.add(cell.col)
            elif not found or found[-1][0] != row:
                self.labels.setdefault(row, text)
        self.columns = sorted({figure[1] for figure in found if figure[2]})
        position = {col: at for at, col in enumerate(self.columns)}
        self.rows: list[int] = []
        self.amounts: list[list[float]] = []
        self.texts: list[list[str | None]] = []
        last, width = -1, len(position)
        for row, col, amount, text in found:
            if col in position:
                if row != last:
                    last = row
                    self.rows.append(row)
                    self.amounts.append([0.0] * width)
                    self.texts.append([None] * width)
                self.amounts[-1][position[col]] = amount
                self.texts[-1][position[col]] = text

    def down(self) -> list[Line]:
        return [
            Line(row, self.labels.get(row, ""), amounts, texts)
            for row, amounts, texts in zip(self.rows, self.amounts, self.texts, strict=True)
            if any(amounts)
        ]

    def across(self) -> list[Line]:
        columns = zip(self.columns, zip(*self.amounts, strict=True), zip(*self.texts, strict=True), strict=True)
        return [
            Line(col, self.titles.get(col, "?"), list(amounts), list(texts))
            for col, amounts, texts in columns
            if col not in self.percents
        ]


@lru_cache(maxsize=4096)
def _amount(text: str, notation: Notation) -> float | None:
    bare = text.strip("$€£()% ")
    if notation.is_plain(bare):
        amount = float(bare.replace(notation.separator, "").replace(",", "."))
        return -amount if "(" in text else amount
    if not may_be_number(text):
        return 0.0 if is_nil(bare) else None
    number = parse_number(text, notation) or parse_number(text, COMMA if notation is POINT else POINT)
    return float(number.value) if number else None
