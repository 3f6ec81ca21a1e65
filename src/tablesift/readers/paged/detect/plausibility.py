"""Telling tables from what only looks like them: prose, lists, contents pages, formulas, charts and frames."""

import re
from itertools import pairwise

from tablesift.core.model import Cell
from tablesift.meaning.captions import is_numbered_caption
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line, group_lines
from tablesift.readers.paged.geometry.page import Page, overlapping
from tablesift.readers.paged.geometry.phrases import is_amount, is_figure, is_marker, is_period
from tablesift.readers.paged.structure.aligned import Region, aligned_fragment

_CAPTION_REACH = 6.0
"""In font sizes."""

_is_page_number = re.compile(r"\d{1,4}(?: ?[-–] ?\d{1,4})?|[ivxIVX]{1,5}|[A-Z]-\d{1,3}").fullmatch
_is_section_number = re.compile(r"(?:\d+|[A-Z])(?: ?[.．] ?\d+)*\.?|第.{1,3}[章节節条]|[-–—−－]").fullmatch
_ends_in_formula_number = re.compile(r"(?:^| )[(（] ?\d{1,3}(?:[.\-]\d{1,2})?[a-z]? ?[)）]$").search
_opens_statement = re.compile(
    r"(?:\d+:? )?(?:(?:for|foreach|while|if)\b.*(?:do|then)\b"
    r"|(?:end(?: ?(?:for|if|while))?|else|repeat|do);?$|return\b|until\b"
    r"|(?:Input|Output|Require|Ensure|输入|输出)[:：]|/[/*])"
).match
_is_figure_caption = re.compile(
    r"(?:Fig(?:ure|\.)|FIG(?:URE|\.)|Chart|[图圖]|Рис(?:унок|\.)) ?[A-Z]{0,2}\d[\d.\-a-z]*(?:$|[.:|]| [^a-zа-я])"
).match
_is_plain_number = re.compile(r"-?[0-9]+(?:\.[0-9]+)?").fullmatch
_has_large_operator = re.compile("[∑∏∫]").search
_find_citations = re.compile(r"\[\d{1,3}\]").findall
_has_relation = re.compile("[=∑∫≤≥∈←∂\ue000-\uf8ff]").search


def plausible_fragment(page: Page, region: Region) -> Fragment | None:
    """The region's table, marked weak where there is too little of it; None where it is something else."""
    fragment = aligned_fragment(page, region)
    framed = region.frame is not None
    if fragment is None or _is_text(fragment, framed) or is_drawing(page, fragment):
        return None
    fragment.weak = _is_slight(fragment, framed)
    return fragment


def is_drawing(page: Page, fragment: Fragment) -> bool:
    """Whether the text labels a chart or a diagram."""
    if (
        fragment.gridded
        and not len(page.drawing.art)
        and sum(cell.col == 0 for cell in fragment.cells) == fragment.n_rows > 2
        and not is_figure(fragment.cells[0].text)
    ):
        return False
    if fragment.n_rows == 2 and fragment.cells[-1].colspan == fragment.n_cols and _counts_down(fragment.cells[-2::-1]):
        return True  # an axis and its title
    if _is_full(fragment) and (not len(page.drawing.art) or any(is_figure(cell.text) for cell in fragment.cells)):
        return False
    xs, ys = fragment.xs, fragment.ys
    left, top, right, bottom = fragment.box
    area = (right - left) * (bottom - top)
    filled = (
        sum((xs[c.col + c.colspan] - xs[c.col]) * (ys[c.row + c.rowspan] - ys[c.row]) for c in fragment.cells) / area
    )
    art = overlapping(page.drawing.art, (left + 2, top + 2, right - 2, bottom - 2)).tolist()
    # A backdrop lies under tables as well.
    art = [box for box in art if (box[2] - box[0]) * (box[3] - box[1]) < 0.6 * page.view.width * page.view.height]
    covered = sum((min(box[2], right) - max(box[0], left)) * (min(box[3], bottom) - max(box[1], top)) for box in art)
    has_stub = sum(cell.rowspan for cell in fragment.cells if cell.col == 0) > 0.6 * fragment.n_rows
    has_titles = sum(cell.colspan for cell in fragment.cells if cell.row == 0) > 0.6 * fragment.n_cols
    if (
        len(fragment.cells) < 6
        and (len(art) > 2 or 0.1 * area < covered < 3 * area)
        and sum(len(cell.text) for cell in fragment.cells) < 300
    ):
        return True
    if covered > 0.2 * area or len(art) > 2 * fragment.n_rows + 4:
        is_airy = sum((run.right - run.left) * run.size for run in fragment.runs) < 0.06 * area
        return filled < 0.6 or is_airy or (fragment.kind == "borderless" and (fragment.n_rows < 6 or filled < 0.8))
    if (
        fragment.gridded
        and len(fragment.cells) < fragment.n_cols
        and fragment.n_rows > 1
        and all(is_figure(cell.text) for cell in fragment.cells)
    ):
        return True  # figures over the bars of a chart
    has_shapes = bool(art) or len(overlapping(page.drawing.fills, fragment.box)) > 2
    if fragment.gridded and has_shapes and not has_stub and not has_titles:
        return fragment.n_rows > 1 and all(len(cell.text) < 7 for cell in fragment.cells[1:]) and filled < 0.7
    return filled < 0.75 and (has_shapes or filled < 0.5) and _has_axis(fragment)


def _is_full(fragment: Fragment) -> bool:
    slots = sum([cell.rowspan * cell.colspan for cell in fragment.cells])
    count = len(fragment.cells)
    return (
        fragment.n_rows > 1
        and count > (5 if fragment.gridded else 11)
        and min(slots, 1.3 * count) > 0.85 * fragment.n_rows * fragment.n_cols
    )


def without_figures(page: Page, items: list[Fragment | Line]) -> list[Fragment | Line]:
    """Drop the fragments that a caption names a figure, and that have a figure's shapes and gaps."""
    return [
        item
        for at, item in enumerate(items)
        if isinstance(item, Line) or not _is_figure(page, item, items[max(0, at - 5) : at + 6])
    ]


def _is_figure(page: Page, fragment: Fragment, around: list[Fragment | Line]) -> bool:
    if _is_full(fragment):
        return False
    top, bottom, reach = fragment.ys[0], fragment.ys[-1], _CAPTION_REACH * fragment.size
    near = [line.text for line in around if isinstance(line, Line) and top - reach < line.base < bottom + reach]
    if any(_is_figure_caption(cell.text) for cell in (fragment.cells[0], fragment.cells[-1])):
        return not fragment.gridded and not any(map(is_numbered_caption, near))
    if not any(map(_is_figure_caption, near)) or any(map(is_numbered_caption, near)):
        return False
    shapes = len(overlapping(page.drawing.art, fragment.box)) + len(overlapping(page.drawing.fills, fragment.box))
    return shapes > 0 or fragment.n_rows < 4


def _has_axis(fragment: Fragment) -> bool:
    """Whether a column counts down in equal steps, or the last row counts up."""
    columns = [[cell for cell in fragment.cells if cell.col == col] for col in {0, 1, fragment.n_cols - 1}]
    last_row = [cell for cell in fragment.cells if cell.row == fragment.n_rows - 1]
    return any(map(_counts_down, [*columns, last_row[::-1]]))


def _counts_down(cells: list[Cell]) -> bool:
    texts = [cell.text.strip("%$").replace(",", "").replace("−", "-") for cell in cells]
    values = [float(text) for text in texts if _is_plain_number(text) and not is_period(text)]
    steps = [round(a - b, 6) for a, b in pairwise(values)]
    return len(steps) > 1 and steps[0] > 0 and steps.count(steps[0]) > 0.7 * len(steps)


def is_frame(page: Page, fragment: Fragment) -> bool:
    """A border round the page, perhaps with a title block."""
    left, top, right, bottom = fragment.box
    tallest = max(b - a for a, b in pairwise(fragment.ys))
    return (
        right - left > 0.85 * page.view.width
        and bottom - top > 0.88 * page.view.height
        and tallest > 0.6 * (bottom - top)
    )


def _is_text(fragment: Fragment, framed: bool) -> bool:
    """Whether an aligned fragment is really a list, a contents page, a listing, formulas or prose."""
    rows: list[list[Cell]] = [[] for _ in range(fragment.n_rows)]
    for cell in fragment.cells:
        rows[cell.row].append(cell)
    split = [row for row in rows if len(row) > 1]
    if not split or _is_contents(split, fragment.n_cols, framed):
        return True
    numeric = sum(any(is_figure(cell.text) for cell in row[1:]) for row in split) / len(split)
    if numeric < 0.3 and sum(bool(_opens_statement(cell.text)) for cell in fragment.cells) > max(2, len(rows) / 5):
        return True
    if framed:
        return False
    if (fragment.confidence < 0.35 and numeric < 0.5) or _is_formula(fragment, split) or _is_prose(fragment):
        return True
    if numeric >= 0.5:
        return False
    marked = sum(bool(is_marker(row[0].text) or _is_section_number(row[0].text)) for row in split)
    explained = sum(row[-1].text[:2] in ("— ", "– ", "——", "- ") for row in split)
    if (
        marked > len(split) / 2 and (fragment.n_cols == 2 or sum(row[0].text[0] == "[" for row in split) > 1)
    ) or explained > len(split) / 2:
        return True
    if sum(len(_find_citations(cell.text)) for cell in fragment.cells if len(cell.text) > 80) > len(rows):
        return True  # references
    wordy = sum(len(row[0].text) > 60 and len(row[1].text) > 60 for row in split)
    return wordy > 0.4 * len(split) or len(fragment.cells) < 0.55 * len(rows) * fragment.n_cols


def _is_formula(fragment: Fragment, rows: list[list[Cell]]) -> bool:
    relations = [cell.text for cell in fragment.cells if _has_relation(cell.text)]
    last = [cell.text for cell in fragment.cells if cell.col == fragment.n_cols - 1]
    is_numbered = (
        all(map(_ends_in_formula_number, last)) and len(last) < 0.8 * len(fragment.cells) / fragment.n_cols + 2
    )
    if is_numbered and (relations or len(fragment.cells) < 0.7 * fragment.n_rows * fragment.n_cols):
        return True
    is_cut_at_sign = any(text[0] == "=" or text[-1] == "=" or _has_large_operator(text) for text in relations)
    return (is_cut_at_sign and fragment.n_rows < 8) or len(relations) > 0.6 * len(rows) > 0.3 * len(fragment.cells)


def _is_prose(fragment: Fragment) -> bool:
    """Whether the text fills its lines, leaving no room for gutters."""
    lines = group_lines(fragment.runs)
    width = fragment.xs[-1] - fragment.xs[0]
    full = sum(sum(run.right - run.left for run in line.runs) > 0.9 * width for line in lines)
    return full > 0.55 * len(lines) and sum(is_figure(cell.text) for cell in fragment.cells) < 0.4 * len(fragment.cells)


def _is_contents(rows: list[list[Cell]], n_cols: int, framed: bool) -> bool:
    numbered = [row for row in rows if _is_page_number(row[-1].text) and not is_figure(row[-2].text)]
    if n_cols > 4 or len(numbered) < max(4, 0.75 * len(rows)) or (framed and len(numbered) < 8):
        return False
    pages = [int(row[-1].text) for row in numbered if row[-1].text.isdigit()]
    return sum(a <= b for a, b in pairwise(pages)) >= 0.9 * (len(pages) - 1)


def _is_slight(fragment: Fragment, framed: bool) -> bool:
    """Whether an aligned fragment has too few rows to be told from text that happens to line up."""
    counts, figures = [0] * fragment.n_rows, [0] * fragment.n_rows
    for cell in fragment.cells:
        counts[cell.row] += 1
        figures[cell.row] += cell.col > 0 and is_amount(cell.text)
    split, numeric = sum(count > 1 for count in counts), sum(count > 0 for count in figures)
    if framed:
        return split < 2 and not (numeric and fragment.n_rows > 1)
    if fragment.header_rows and numeric:
        titles = max(counts[: fragment.header_rows])
        return numeric < 2 and (max(figures) < 2 or titles < 2) and not is_period(fragment.cells[0].text)
    if numeric > 1:
        return numeric < 3 and max(figures) < 2
    is_underlined = sum(fragment.ys[0] < ruling.at < fragment.ys[1] for ruling in fragment.rulings) == fragment.n_cols
    return split < (3 if fragment.n_cols > 2 or is_underlined else 4)
