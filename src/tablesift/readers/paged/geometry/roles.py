"""What a line is to a table: a row, a row of titles, a heading, or text that ends it."""

import re
from functools import lru_cache
from itertools import pairwise

from tablesift.language.kinds import is_period
from tablesift.language.text import is_cjk
from tablesift.language.words.layout import LEAD_IN_END
from tablesift.meaning.captions import is_note, is_numbered_caption, is_only_continuation
from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.phrases import is_amount, is_figure, is_marker

# In font sizes.
_COLUMN_GAP = 0.8
_AFTER_NUMBER = 3
_TITLE_SHORTFALL = 3

# Shares and ratios.
_HEADING_TYPE = 1.1

# Counts.
_PHRASES_OF_TWINS = 4

_is_dotted_number = re.compile(r"[1-9]\d?(?:\.[1-9]\d?){1,3}\.?").fullmatch
_is_heading_number = re.compile(r"\d{1,2}[a-z]?[.、]").fullmatch
ends_sentence = re.compile(f"[。；]$|{LEAD_IN_END}").search


def has_figures(line: Line) -> bool:
    """Whether a line of phrases holds data, unlike a label or a row of years."""
    return len(line.runs) > 1 and any(is_amount(run.text) for run in line.runs[1:])


def is_split(line: Line) -> bool:
    runs = line.runs
    if len(runs) < 2 or _is_heading(line):
        return False
    widest = max(b.left - a.right for a, b in pairwise(runs))
    return widest > _COLUMN_GAP * line.size or sum(is_figure(run.text) for run in runs) > max(1, len(runs) / 2)


def _is_heading(line: Line) -> bool:
    if len(line.runs) != 2:
        return False
    number, title = line.runs
    return (
        title.left - number.right < _AFTER_NUMBER * line.size
        and bool(_is_dotted_number(number.text))
        and title.text[:2].isalpha()
    )


def is_numbered_text(line: Line) -> bool:
    """A number with its dot, and one text: a heading, unless the table's rows are numbered so."""
    return len(line.runs) == 2 and bool(_is_heading_number(line.runs[0].text))


def _is_twin_heading(line: Line) -> bool:
    """Whether a numbered heading stands beside its translation, which has the same number."""
    first, last = line.runs[0].text, line.runs[-1].text
    if not 1 < len(line.runs) <= _PHRASES_OF_TWINS or is_cjk(first[-1]) == is_cjk(last[-1]) or is_figure(last):
        return False
    mark = first.partition(" ")[0]
    return bool(is_marker(mark)) and any(run.text.startswith(mark) for run in line.runs[1:])


def is_numbered_title(lines: list[Line]) -> bool:
    """A bare number and a text are a heading where they are larger than the text under them."""
    line = lines[0]
    if _is_twin_heading(line):
        return True
    is_numbered = len(line.runs) == 2 and line.runs[0].text.isdigit() and len(line.runs[0].text) < 3
    return is_numbered and line.size > _HEADING_TYPE * min(other.size for other in lines)


def is_break(line: Line) -> bool:
    """A line that no table runs through."""
    text = line.text
    if len(line.runs) == 1:
        return _is_breaking_phrase(text)
    if is_numbered_caption(text) or _is_heading(line) or is_fields(line):
        return True
    if text[0].isdigit() and _is_twin_heading(line):
        return True  # lettered ones also open groups of rows
    return len(line.runs) == 2 and not has_figures(line) and is_note(text)


@lru_cache(maxsize=4096)
def _is_breaking_phrase(text: str) -> bool:
    if ends_sentence(text) or is_numbered_caption(text) or is_note(text):
        return True
    return is_unit_line(text) or is_only_continuation(text)


def has_colon(line: Line) -> bool:
    """As a label with its value has, and a row of titles has not."""
    return not set(line.text).isdisjoint(":：")


def is_fields(line: Line) -> bool:
    """Whether each phrase is a label with its value, as in 编制单位：… or "Date: …"."""
    return all("：" in run.text or ": " in run.text for run in line.runs)


def is_header(line: Line, numeric_rights: list[float]) -> bool:
    """Whether titles stand where the table has figures, so that another table starts."""
    over = [
        run for run in line.runs if any(run.left < x < run.right + _TITLE_SHORTFALL * run.size for x in numeric_rights)
    ]
    has_years = bool(numeric_rights) and sum(bool(is_period(run.text)) for run in line.runs[1:]) > 1
    return (bool(over) or has_years) and not has_figures(line) and not any(is_amount(run.text) for run in over)
