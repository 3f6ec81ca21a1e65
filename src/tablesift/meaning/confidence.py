"""How far a table that was read from a page can be trusted, judged by what holds in any right table."""

import re
from collections.abc import Sequence

from tablesift.core.model import Cell, Draft
from tablesift.meaning.sums import find_sums

_MOST = 0.99
_LEAST = 0.3

# What each sign takes off the reader's own confidence, or adds to it.
_FUSED_FIGURES = 0.25
_STRANDED_ROW = 0.15
_FAILED_SUM = 0.1
_UNTITLED_FIGURES = 0.1
_NO_LABELS = 0.15
_UNLABELLED_ROWS = 0.08
_TWIN_TITLES = 0.06
_WORDS_ALONE = 0.05
_PROVED = 0.06

# Shares of a table's figures or rows.
_MOSTLY_PROVED = 0.6
_MANY_UNLABELLED = 0.3

AMOUNT = r"[$(]{0,2}-?(?:[1-9]\d{0,2}(?: \d{3}(?![\d.]|,\d{3}))++(?:,\d+)?|\d[\d,]*[.,]\d+)\)?"
"""A figure with thousands or decimals, which can be no year, page or note number."""
_is_amount = re.compile(AMOUNT).fullmatch
_is_several_amounts = re.compile(rf"{AMOUNT}(?: \$? ?(?!\(){AMOUNT})+").fullmatch
_ends_in_amounts = re.compile(rf"(?: {AMOUNT}){{2}}$").search


def judge_confidence(draft: Draft, body: Sequence[Cell], columns: Sequence[tuple[str, ...]]) -> float:
    """`body` has its values, and `columns` are the paths of titles. Under 0.9, a table is worth a look."""
    numbers = [cell for cell in body if cell.value is not None and cell.col]
    doubt = _WORDS_ALONE * (not numbers)
    doubt += _FUSED_FIGURES * any(_is_several_amounts(cell.text) for cell in body if cell.value is None and cell.col)
    if numbers:
        titles = [columns[col] for col in {cell.col for cell in numbers}]
        rows = {cell.row for cell in numbers}
        labelled = {row for cell in body if not cell.col for row in range(cell.row, cell.row + cell.rowspan)}
        doubt += _STRANDED_ROW * any(map(_ends_in_amounts, (*draft.lines_above[-1:], *draft.lines_below[:1])))
        doubt += _UNTITLED_FIGURES if not all(titles) else _TWIN_TITLES * (len(set(titles)) < len(titles))
        doubt += _UNLABELLED_ROWS * (len(rows - labelled) > max(1, _MANY_UNLABELLED * len(rows)))
        if len(rows) > 2:
            doubt += _NO_LABELS * all(_is_amount(cell.text) for cell in body if not cell.col)
            sums = find_sums(body, across=False)
            is_proved = not doubt and len(sums.proved) > _MOSTLY_PROVED * len(numbers)
            doubt += _FAILED_SUM if sums.failures else -_PROVED * is_proved
    return round(min(_MOST, max(_LEAST, draft.confidence - doubt)), 2)
