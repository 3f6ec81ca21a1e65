"""Rows and columns that white space makes inside a grid, whose rulings then frame only groups of them."""

import re
from collections import Counter
from itertools import pairwise

from tablesift.language.kinds import numbering
from tablesift.language.text import is_cjk, is_wrapped_number
from tablesift.meaning.numbers import has_digit
from tablesift.readers.paged.geometry.lines import Line, group_lines
from tablesift.readers.paged.geometry.phrases import is_amount, is_figure
from tablesift.readers.paged.geometry.wrapping import first_word_share, wording_evidence
from tablesift.readers.paged.structure.lattice import Contents, Span

# In font sizes.
_COLUMN_GAP = 0.9
_BLANK_LINE = 2.1
_PADDING = 1.2
_FIGURE_GAP = 0.5

# Shares and ratios.
_HIDDEN_ROWS = 0.4
_STACKED_FIGURES = 0.6
_GAPPED_LINES = 0.4

# Counts.
_FEWEST_ITEMS = 4
_DEEPEST_HEADER = 4

_is_grouped_figure = re.compile(r"[-($ ]{0,3}\d{1,3}(?:,\d{3})*(?:\.\d+)?\)?|[-–—]").fullmatch

Crowded = dict[Span, list[Line]]
"""The lines of the cells that hold more than one run."""


def crowded_cells(contents: Contents) -> Crowded:
    return {span: group_lines(runs) for span, runs in contents.items() if len(runs) > 1}


def coarse_rows(crowded: Crowded, contents: Contents, xs: list[float]) -> set[int]:
    """The rows of a grid that hold several rows each; none where so few do that they are rather tall cells."""
    by_row: dict[int, list[tuple[list[Line], float]]] = {}
    for (row, col, down, across), lines in crowded.items():
        if len(lines) > 1 and down == 1:
            by_row.setdefault(row, []).append((lines, xs[col + across] - xs[col]))
    extra = {row: _count_rows(cells) - 1 for row, cells in by_row.items() if len(cells) > 1}
    # Over a ruling and the first figures, widely set lines are wrapped titles.
    figured = (span[0] for span, runs in contents.items() if span[1] and any(is_amount(run.text) for run in runs))
    if any(extra.values()) and (body := min(figured, default=0)) <= _DEEPEST_HEADER:
        extra = {row: count for row, count in extra.items() if row >= body}
    for (row, col, down, across), lines in crowded.items():
        # Where a form's items have no figures, only their numbers show that they are rows.
        is_stub = (col, down, across) == (0, 1, 1) and len(xs) > _FEWEST_ITEMS and len(lines) >= _FEWEST_ITEMS
        if is_stub and (items := sum(bool(numbering(line.text)) for line in lines)) >= _FEWEST_ITEMS:
            extra[row] = max(extra.get(row, 0), items - 1)
    if not (hidden := sum(extra.values())):
        return set()
    n_rows = len({span[0] for span in contents})
    is_coarse = hidden >= max(2, _HIDDEN_ROWS * n_rows) or (hidden == 1 and n_rows == 2)
    return {row for row, count in extra.items() if count} if is_coarse else set()


def stacked_rows(crowded: Crowded) -> set[int]:
    """The rows in which several columns hold the same number of whole figures, one under another."""
    stacks = Counter(
        (span[0], len(lines))
        for span, lines in crowded.items()
        if span[2] == 1 < len(lines) and all(_is_grouped_figure(line.text) for line in lines)
        if any("," in line.text for line in lines) or not any(has_digit(line.text) for line in lines)
        if not is_wrapped_number([line.text for line in lines])
    )
    return {row for (row, _), count in stacks.items() if count > 1}


def _count_rows(cells: list[tuple[list[Line], float]]) -> int:
    """How many rows the cells of one grid row make, given with their widths."""
    if all(_is_drawn_in_turn(lines) and len(lines) < 3 for lines, _ in cells):
        return 1
    stacked = max(_stacked_figures(lines) for lines, _ in cells)
    if stacked > 1 and sum(len(lines) >= stacked for lines, _ in cells) > 1:
        return stacked
    starts = Counter(base for lines, width in cells for base in _fresh_starts(lines, width))
    return 1 + sum(count > 1 for count in starts.values())


def _is_drawn_in_turn(lines: list[Line]) -> bool:
    return all(
        lower.runs[0].follows(upper.runs[-1]) and lower.base - upper.base < _BLANK_LINE * lower.size
        for upper, lower in pairwise(lines)
    )


def _stacked_figures(lines: list[Line]) -> int:
    """How many whole figures stand above each other; a number that wraps is one."""
    if is_cjk(lines[0].runs[0].text) and is_cjk(lines[1].runs[0].text) and len(lines) < 5:
        return 0
    count = sum([is_figure(line.runs[0].text) for line in lines])
    if count < 2 or count < _STACKED_FIGURES * len(lines) or is_wrapped_number([line.text for line in lines]):
        return 0
    return count if count > 2 or not lines[1].runs[0].follows(lines[0].runs[-1]) else 0


def _fresh_starts(lines: list[Line], width: float) -> list[int]:
    """The baselines of a cell's lines that do not go on from the one above: drawn apart from it, and not for room."""
    starts = []
    for upper, lower in pairwise(lines):
        if _is_drawn_in_turn([upper, lower]):
            continue
        needed = (
            upper.right - upper.left + (lower.right - lower.left) * first_word_share(lower.text) + _PADDING * lower.size
        )
        is_apart = lower.base - upper.base > _BLANK_LINE * lower.size or (
            " " not in upper.text + lower.text and upper.text.isascii()
        )
        if (needed < width or is_apart) and wording_evidence(upper.text, lower.text) < 1:
            starts.append(round(lower.base / 2))
    return starts


def hides_columns(crowded: Crowded, contents: Contents) -> bool:
    gapped: dict[tuple[int, int], list[tuple[float, float]]] = {}
    for (_, col, _, across), lines in crowded.items():
        for line in lines:
            for a, b in pairwise(line.runs):
                gap = (b.left - a.right) / line.size
                if gap > _FIGURE_GAP and _are_apart(a.text, b.text, gap):
                    gapped.setdefault((col, across), []).append((a.right, b.left))
    if not gapped:
        return False
    if sum(sum(is_figure(run.text) for run in line.runs) > 3 for lines in crowded.values() for line in lines) > 1:
        return True
    n_lines: Counter[int] = Counter()
    for span in contents:
        n_lines[span[1]] += len(crowded.get(span, "-"))
    for (col, _), gaps in gapped.items():
        shared = max(sum(start < end - 1 < stop for start, stop in gaps) for _, end in gaps[:20])
        if shared >= max(2, _GAPPED_LINES * n_lines[col]):
            return True
    return False


def _are_apart(before: str, after: str, gap: float) -> bool:
    """Whether two texts in one cell belong to different columns, unlike a sign and its number or spread letters."""
    if is_figure(before) and is_figure(after):
        return len(before) > 1 or before.isdigit()
    return gap > _COLUMN_GAP and len(before) > 2 and (is_figure(after) or (len(after) > 2 and after[0] < "\u2e80"))
