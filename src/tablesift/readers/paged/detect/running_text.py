"""Telling tables from text that happens to line up: prose, lists, contents pages, programs and formulas."""

import re
from collections import Counter
from itertools import pairwise

from tablesift.core.model import Cell
from tablesift.language.kinds import is_total
from tablesift.language.words.layout import CHAPTER, PROGRAM_STATEMENT
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import group_lines
from tablesift.readers.paged.geometry.phrases import is_figure, is_marker
from tablesift.readers.paged.geometry.verdict import Verdict, decide

# Shares of a fragment's rows.
_NUMERIC = 0.5
_NUMERIC_IN_PROGRAM = 0.3
_STATEMENTS = 0.2
_LISTED = 0.5
_WORDY = 0.4
_RELATIONS = 0.6
_NUMBERED_FORMULAS = 0.8
_PAGE_NUMBERS = 0.75
_ASCENDING = 0.9
_FULL_LINES = 0.55

# Shares of its slots or cells.
_SPARSE = 0.55
_SPARSE_FORMULAS = 0.7
_FIGURES_IN_PROSE = 0.4

_FULL_LINE = 0.9
_ONE_PARAGRAPH = 0.7
_LEAST_CONFIDENCE = 0.35
_UNSURE = 0.7

# In font sizes.
_WIDE_LINE = 25

# Counts.
_MOST_PAGE_COLUMNS = 3
_FEWEST_PROSE_LINES = 8
_LONG_TEXT = 60
_LONG_REFERENCE = 80
_FEWEST_ENTRIES = 4
_FEWEST_RULED_ENTRIES = 8
_MOST_CONTENTS_COLUMNS = 4
_MOST_FORMULA_ROWS = 7

_is_page_number = re.compile(r"\d{1,4}(?: ?[-–] ?\d{1,4})?|[ivxIVX]{1,5}|[A-Z]-\d{1,3}").fullmatch
_is_section_number = re.compile(rf"(?:\d+|[A-Z])(?: ?[.．] ?\d+)*\.?|{CHAPTER}|[-–—−－]").fullmatch
_ends_in_formula_number = re.compile(r"(?:^| )[(（] ?\d{1,3}(?:[.\-]\d{1,2})?[a-z]? ?[)）]$").search
_opens_statement = re.compile(rf"(?:\d+:? )?(?:{PROGRAM_STATEMENT}|/[/*])").match
_has_large_operator = re.compile("[∑∏∫]").search
_find_citations = re.compile(r"\[\d{1,3}\]").findall
_has_relation = re.compile("[=∑∫≤≥∈←∂\ue000-\uf8ff]").search


def is_running_text(fragment: Fragment, framed: bool) -> Verdict[bool]:
    """`framed` says that rulings hold the fragment."""
    return decide(_Text(fragment, framed), _TESTS, Verdict(False, "its words keep to their columns"))


class _Text:
    def __init__(self, fragment: Fragment, framed: bool) -> None:
        self.fragment, self.framed, self.cells = fragment, framed, fragment.cells
        rows: list[list[Cell]] = [[] for _ in range(fragment.n_rows)]
        for cell in fragment.cells:
            rows[cell.row].append(cell)
        self.rows = [row for row in rows if len(row) > 1]
        """Those of several cells."""
        self.numeric = sum(any(is_figure(cell.text) for cell in row[1:]) for row in self.rows) / max(1, len(self.rows))


def _contents(text: _Text) -> bool | None:
    numbered = [row for row in text.rows if _is_page_number(row[-1].text) and not is_figure(row[-2].text)]
    fewest = max(_FEWEST_RULED_ENTRIES if text.framed else _FEWEST_ENTRIES, _PAGE_NUMBERS * len(text.rows))
    if text.fragment.n_cols > _MOST_CONTENTS_COLUMNS or len(numbered) < fewest:
        return None
    if is_total(text.rows[-1][0].text):
        return None
    pages = [int(row[-1].text) for row in numbered if row[-1].text.isdigit()]
    return sum(a <= b for a, b in pairwise(pages)) >= _ASCENDING * (len(pages) - 1) or None


def _program(text: _Text) -> bool | None:
    if text.numeric >= _NUMERIC_IN_PROGRAM:
        return None
    count = sum(bool(_opens_statement(cell.text)) for cell in text.cells)
    return count > max(2, _STATEMENTS * text.fragment.n_rows) or None


def _main_text(text: _Text) -> bool | None:
    """A page's own paragraphs, with a side bar or key words beside them."""
    fragment = text.fragment
    if text.numeric >= _NUMERIC or fragment.n_cols > _MOST_PAGE_COLUMNS:
        return None
    if sum(run.right - run.left > _WIDE_LINE * run.size for run in fragment.runs) < _FEWEST_PROSE_LINES:
        return None
    lengths = [len(cell.text) for cell in text.cells]
    is_one_paragraph = max(lengths) > _ONE_PARAGRAPH * sum(lengths)
    return is_one_paragraph or (fragment.kind == "borderless" and fragment.confidence < _UNSURE) or None


def _guessed(text: _Text) -> bool | None:
    return (text.fragment.confidence < _LEAST_CONFIDENCE and text.numeric < _NUMERIC) or None


def _formulas(text: _Text) -> bool | None:
    fragment, count = text.fragment, len(text.cells)
    relations = [cell.text for cell in text.cells if _has_relation(cell.text)]
    last = [cell.text for cell in text.cells if cell.col == fragment.n_cols - 1]
    is_numbered = (
        all(map(_ends_in_formula_number, last)) and len(last) < _NUMBERED_FORMULAS * count / fragment.n_cols + 2
    )
    is_sparse = count < _SPARSE_FORMULAS * fragment.n_rows * fragment.n_cols
    if is_numbered and (
        relations or (is_sparse and 2 * sum(is_figure(cell.text) for cell in text.cells) < count + len(last))
    ):
        return True
    is_cut_at_sign = any("=" in (part[0], part[-1]) or _has_large_operator(part) for part in relations)
    if is_cut_at_sign and fragment.n_rows <= _MOST_FORMULA_ROWS:
        return True
    return (len(relations) > _RELATIONS * len(text.rows) and count < 2 * len(text.rows)) or None


def _prose(text: _Text) -> bool | None:
    lines = group_lines(text.fragment.runs)
    width = text.fragment.xs[-1] - text.fragment.xs[0]
    full = sum(sum(run.right - run.left for run in line.runs) > _FULL_LINE * width for line in lines)
    if full <= _FULL_LINES * len(lines):
        return None
    return sum(is_figure(cell.text) for cell in text.cells) < _FIGURES_IN_PROSE * len(text.cells) or None


def _amounts(text: _Text) -> bool | None:
    counts = Counter(cell.col for cell in text.cells if cell.col and "," in cell.text and is_figure(cell.text))
    return False if sum(count >= _FEWEST_ENTRIES for count in counts.values()) > 1 else None


def _list(text: _Text) -> bool | None:
    rows, most = text.rows, _LISTED * len(text.rows)
    marked = sum(bool(is_marker(row[0].text) or _is_section_number(row[0].text)) for row in rows)
    if marked > most and (text.fragment.n_cols == 2 or sum(row[0].text[0] == "[" for row in rows) > 1):
        return True
    return sum(row[-1].text[:2] in ("— ", "– ", "——", "- ") for row in rows) > most or None


def _references(text: _Text) -> bool | None:
    count = sum(len(_find_citations(cell.text)) for cell in text.cells if len(cell.text) > _LONG_REFERENCE)
    return count > text.fragment.n_rows or None


def _paragraphs(text: _Text) -> bool | None:
    wordy = sum(len(row[0].text) > _LONG_TEXT and len(row[1].text) > _LONG_TEXT for row in text.rows)
    return wordy > _WORDY * len(text.rows) or None


def _scattered(text: _Text) -> bool | None:
    return len(text.cells) < _SPARSE * text.fragment.n_rows * text.fragment.n_cols or None


_TESTS = (
    ("no row has two cells", lambda text: not text.rows or None),
    ("it is a list of contents", _contents),
    ("it is a program", _program),
    ("it is the main text of a page and its side bar", _main_text),
    ("rulings hold it", lambda text: False if text.framed else None),
    ("its rows and columns are mostly guesses", _guessed),
    ("it is formulas", _formulas),
    ("its text fills its lines, as prose does", _prose),
    ("most rows have figures", lambda text: False if text.numeric >= _NUMERIC else None),
    ("several columns hold amounts", _amounts),
    ("it is a list", _list),
    ("it is a list of references", _references),
    ("it is paragraphs side by side", _paragraphs),
    ("its words are scattered", _scattered),
)
