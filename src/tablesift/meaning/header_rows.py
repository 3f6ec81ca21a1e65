"""What one row looks like: column titles, data, or a heading within the body."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from tablesift.core.model import Cell
from tablesift.language.kinds import is_nil, is_period
from tablesift.language.text import squeeze
from tablesift.language.words.headers import ANSWER, COLUMN_LETTERS, PLACEHOLDER, TITLE_ENDING, TITLE_OPENING
from tablesift.meaning.numbers import POINT, has_digit, is_number

Row = list[Cell]
Sort = Literal["figure", "period", "blank", "word"]

_is_rough_figure = re.compile(r"[-−+<>≤≥~$(\[]* ?[0-9.][-−–0-9.,:%±+/()\[\]*†~ ]*[a-zA-Z%]?").fullmatch
_is_title_word = re.compile(f"{TITLE_ENDING}|^(?:{TITLE_OPENING})").search
_is_answer = re.compile(ANSWER).search
is_placeholder = re.compile(rf"[(\[]?(?:{PLACEHOLDER})[)\]]?", re.IGNORECASE).fullmatch
is_sure_amount = re.compile(r"\(?\$?[\d,]+,(?!000|999)\d{3}(?:\.\d+)?\)?[^\W\d_A-Za-z]?").fullmatch
"""It has thousands, and is no round bound of a class, which may be a title. A counter such as 户 may follow."""
_is_mark = re.compile(r"[0-9]+ ?[-–/:] ?[0-9]+|[<>≤≥] ?[0-9]+|[0-9]+\+").fullmatch
_LONGEST_TITLE = 150
_SHARED_OPENING = 10
"""Both in bytes of UTF-8, which gives Chinese a third of the characters."""


@lru_cache(maxsize=4096)
def _sort_of_text(text: str) -> Sort:
    if is_nil(text):
        return "blank"
    if not has_digit(text):
        return "word"
    if is_period(text):
        return "period"
    return "figure" if _is_rough_figure(text) or is_number(text) else "word"


def sort_of(cell: Cell) -> Sort:
    """A year or date is a period: it may as well head a column as fill one."""
    text = cell.text
    return "figure" if len(text) > 4 and text[4:] != ".0" and POINT.is_plain(text) else _sort_of_text(text)


def is_title_word(text: str) -> bool:
    """Whether the text names a kind of thing (名称, Description, Дата) rather than a thing."""
    return len(text) < 60 and bool(_is_title_word(squeeze(text)))


def numbers_columns(row: Sequence[Cell]) -> bool:
    """The row 1 2 3 4, А 1 2 3 or (1) (2) (3) that closes a header."""
    if len(row) < 3 or len(row[-1].text) > 4:
        return False
    numbers = [text for cell in row if (text := cell.text.strip("()（）")) not in COLUMN_LETTERS]
    return len(numbers) > 1 and all(text == str(n) for n, text in enumerate(numbers, 1))


def has_figures(row: Sequence[Cell]) -> bool:
    """Whether figures, not titles, make up the row: a header may hold a few (5%, 0-14)."""
    sorts = [sort_of(cell) for cell in row]
    return sorts.count("figure") * 3 > len(sorts) - 1 - sorts.count("blank") and "figure" in sorts


def counts_off(texts: Sequence[str]) -> bool:
    """Whether whole numbers count the columns off: months, ages, positions."""
    if len(texts) < 4 or not all(text.isdecimal() and len(text) < 5 for text in texts):
        return False
    steps = [int(right) - int(left) for left, right in pairwise(texts)]
    return min(steps) > 0 and (len(set(steps)) == 1 or len(steps) > 8)


def marks_off(row: Row, below: Row) -> bool:
    """Whether the row's figures mark the columns off: by counting them, or as days, hours or ranges over amounts."""
    marks = [cell.text for cell in row if cell.col > below[0].col]
    if counts_off(marks):
        return True
    is_series = len(set(marks)) == len(marks) > 2 and all(map(_is_mark, marks))
    return is_series and has_figures(below) and not any(_is_mark(cell.text) for cell in below[1:])


def is_keyed(rows: Sequence[Row], is_sheet: bool) -> bool:
    """Whether the titles run down a column rather than along the first row, as in a list of keys and values."""
    first = rows[0]
    if first[0].col or max(map(len, rows)) > 4:
        return False
    if len(first) == 3:
        keys = [row[-2].text for row in rows[: first[0].rowspan] if len(row) > 1]
        return len(keys) > 1 and sum(map(is_title_word, keys)) > 1 and not is_title_word(first[-1].text)
    values = first[1::2]
    if all(is_title_word(cell.text) for cell in values) or (len(first) == 4 and is_title_word(first[1].text)):
        return False
    body = [row for row in rows[1:] if len(row) > 1]
    keys = [row[0].text for row in (first, *body)]
    if sum(key.endswith((":", "：")) for key in keys) * 2 > len(keys):
        return True
    sorts = [sort_of(row[1]) for row in body]
    if len(first) == 2:
        value = first[1].text
        is_over_figures = bool(sorts) and "word" not in sorts and sort_of(first[1]) != "blank"
        if not is_over_figures and (_is_answer(value) or is_nil(value) or len(value.encode()) > _LONGEST_TITLE):
            return True
        if not is_sheet and len(keys) > 1 and _opening(keys[0]) == _opening(keys[1]):
            return not is_over_figures
    if (sorts.count("figure") + sorts.count("blank")) * 4 >= len(sorts) * 3:
        return False
    is_mixed = len(first) == 2 and len(sorts) > 2 and "word" in sorts and not {"figure", "period"}.isdisjoint(sorts)
    return sum(map(is_title_word, keys[1:])) * 3 >= len(body) or (is_mixed and not is_sheet)


def _opening(text: str) -> bytes:
    return text.encode()[:_SHARED_OPENING]
