"""Short lines that stand alone at the top and the foot of a page. They may be furniture, so no table takes them."""

from tablesift.meaning.captions import is_numbered_caption
from tablesift.meaning.numbers import is_number
from tablesift.readers.paged.geometry.lines import Line, group_lines
from tablesift.readers.paged.geometry.page import Page, Run
from tablesift.readers.paged.geometry.roles import is_split

# In font sizes.
_UNDER_RULING = 0.8
_PITCH = 2.25
"""In font sizes: further than this from the text, a line stands alone."""
_MOST_LINES = 3
_MOST_PARTS = 3


def split_margins(page: Page, runs: list[Run]) -> tuple[list[Line], list[Run], list[Line]]:
    """The lines at the top, the runs between, and the lines at the foot."""
    height, margin = page.view.height, page.view.margin
    top = group_lines([run for run in runs if run.base < 2 * margin and not run.sideways])
    foot = group_lines([run for run in runs if run.base > height - 2 * margin and not run.sideways])
    header = _standing_alone(top, [line.base < margin and not _is_under_ruling(page, line) for line in top])
    footer = _standing_alone(foot[::-1], [line.base > height - margin for line in foot[::-1]])[::-1]
    if header or footer:
        first, last = header[-1].bottom if header else -1.0, footer[0].top if footer else height + 1
        runs = [run for run in runs if first < run.base < last or run.sideways]
    return header, runs, footer


def _standing_alone(lines: list[Line], in_margin: list[bool]) -> list[Line]:
    count = 0
    for i, line in enumerate(lines[:_MOST_LINES], 1):
        is_row = (len(line.runs) > _MOST_PARTS or _ends_in_amount(line)) and is_split(line)
        if not in_margin[i - 1] or is_row or is_numbered_caption(line.text):
            break
        if i == len(lines) or abs(lines[i].base - line.base) > _PITCH * line.size:
            count = i
    return lines[:count]


def _ends_in_amount(line: Line) -> bool:
    """Unlike a page number, which has no separators."""
    last = line.runs[-1].text
    return ("," in last or "." in last.strip(".")) and is_number(last)


def _is_under_ruling(page: Page, line: Line) -> bool:
    """As a table's header is."""
    return len(line.runs) > 1 and any(0 < line.top - r.at < _UNDER_RULING * line.size for r in page.drawing.horizontals)
