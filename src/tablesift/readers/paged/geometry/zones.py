"""A page set in columns, cut into zones that are each read from top to bottom."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise

from tablesift.core.model import Box
from tablesift.readers.paged.geometry.lines import group_lines
from tablesift.readers.paged.geometry.page import Run
from tablesift.readers.paged.geometry.phrases import is_figure

# In font sizes.
_NARROWEST_COLUMN = 11
_STRETCHED_SPACE = 1.1
_INTO_GUTTER = 1.5
_SHORTEST_COLUMN = 2.5
_WIDEST_REFERENCE = 6.0
_INDENT = 2.6
_WIDEST_GUTTER = 6
_HALF_GUTTER = 0.4
_FLUSH = 0.2
_THREE_LINES = 4.4
_LEVEL = 0.2

# Shares and ratios.
_WIDEST_COLUMN = 0.52
_NEARLY_ALL = 0.85
_RAGGED = 0.12
_FULL_LINES = 0.45
_NARROWEST_SHARE = 0.24
_UNEQUAL_WIDTHS = 0.15
_HALF_PAGE = 0.43
_LEVEL_BY_CHANCE = 0.35

_FEWEST_LINES = 4

Zone = tuple[list[Run], list[int]]
"""Runs, and the indexes of the boxes that stand among them."""


def split_zones(runs: list[Run], boxes: list[Box], size: float) -> list[Zone]:
    prose = [run for run in _stretches(runs) if run.right - run.left > _NARROWEST_COLUMN * size]
    gutters = _find_gutters(prose, runs, boxes, size) if len(prose) >= _FEWEST_LINES else []
    gutters = [gutter for gutter in gutters if not _cuts_rows(gutter, runs, size)]
    if not gutters:
        return [(runs, list(range(len(boxes))))]

    def crosses(left: float, right: float) -> bool:
        return bisect_left(gutters, left + _INTO_GUTTER * size) < bisect_left(gutters, right - _INTO_GUTTER * size)

    # Whatever crosses a gutter ends the columns above it.
    across = [(box[1], box[3]) for box in boxes if crosses(box[0], box[2])]
    across += [(run.top, run.bottom) for run in runs + prose if crosses(run.left, run.right)]
    edges: list[float] = []
    for top, bottom in sorted(across):
        if edges and top < edges[-1] + _SHORTEST_COLUMN * size:
            edges[-1] = max(edges[-1], bottom)
        else:
            edges += [top, bottom]
    in_columns = {bisect_right(edges, run.middle) for run in prose if not crosses(run.left, run.right)}
    in_columns |= {bisect_right(edges, (box[1] + box[3]) / 2) for box in boxes}

    def place(x: float, y: float) -> tuple[int, int]:
        band = bisect_right(edges, y)
        return band, bisect_left(gutters, x) if band % 2 == 0 and band in in_columns else -1

    zones: dict[tuple[int, int], Zone] = {}
    for run in runs:
        zones.setdefault(place(run.centre, run.middle), ([], []))[0].append(run)
    for i, (left, top, right, bottom) in enumerate(boxes):
        zones.setdefault(place((left + right) / 2, (top + bottom) / 2), ([], []))[1].append(i)
    ordered: list[Zone] = []
    for before, key in pairwise([(-1, 0), *sorted(zones)]):
        if before[1] == key[1] == -1:
            ordered[-1][0].extend(zones[key][0])
            ordered[-1][1].extend(zones[key][1])
        else:
            ordered.append(zones[key])
    return ordered


def _cuts_rows(gutter: float, runs: list[Run], size: float) -> bool:
    """Whether rows of figures right of a gutter have no labels there, but each a text on its level on the left."""
    beyond = group_lines([run for run in runs if run.left > gutter])
    rows = [line for line in beyond if len(line.runs) > 1 and is_figure(line.runs[-1].text)]
    bare = [row for row in rows if row.runs[0].right - row.left < _WIDEST_REFERENCE * size]
    fewest = 2 if all(is_figure(row.runs[0].text) for row in bare) else _FEWEST_LINES + 1
    if len(bare) < max(fewest, _NEARLY_ALL * len(rows)):
        return False
    bases = [run.base for run in runs if run.right < gutter]
    level = sum(any(abs(base - row.base) < _LEVEL * size for base in bases) for row in bare)
    return level > _NEARLY_ALL * len(bare)


def _stretches(runs: list[Run]) -> list[Run]:
    """Runs drawn in turn along a line as one, since the spaces of justified text break it into words."""
    joined = runs[:1]
    for run in runs[1:]:
        last = joined[-1]
        if (
            0 <= run.left - last.right < _STRETCHED_SPACE * run.size
            and abs(run.base - last.base) < 1
            and run.text[0].isalpha()
        ):
            joined[-1] = Run(last.left, run.right, run.base, run.size, last.text, last.start, run.stop)
        else:
            joined.append(run)
    return joined


def _find_gutters(prose: list[Run], runs: list[Run], boxes: list[Box], size: float) -> list[float]:
    """Columns of a page are equally wide, and their lines fill them."""
    text_left = min([run.left for run in prose] + [box[0] for box in boxes])
    text_right = max([run.right for run in runs] + [box[2] for box in boxes])
    narrow = [run for run in prose if run.right - run.left < _WIDEST_COLUMN * (text_right - text_left)]
    if len(narrow) < _FEWEST_LINES:
        return []
    columns: list[tuple[float, float]] = []
    for start, count in Counter(round(run.left / size) for run in narrow).most_common(6):
        own = [run for run in narrow if -_INDENT < run.left / size - start < _INDENT]
        left, right = min(run.left for run in own), sorted(run.right for run in own)[-1 - len(own) // 6]
        full = sum(run.right > right - _RAGGED * (right - left) for run in own)
        if count >= 2 and full >= max(3, _FULL_LINES * len(own)) and all(right < a or left > b for a, b in columns):
            columns.append((left, right))
    columns.sort()
    gutters = [
        (a[1] + b[0]) / 2
        for a, b in pairwise(columns)
        if b[0] - a[1] < _WIDEST_GUTTER * size
        and a[1] - a[0] > _NARROWEST_SHARE * (text_right - text_left)
        and abs((a[1] - a[0]) / (b[1] - b[0]) - 1) < _UNEQUAL_WIDTHS
    ]
    for left, right in columns if not gutters else []:
        # The other column may hold no prose, only tables and figures.
        if right - left > _HALF_PAGE * (text_right - text_left):
            gutter = (
                right + _HALF_GUTTER * size if left - text_left < text_right - right else left - _HALF_GUTTER * size
            )
            gutters = [gutter] if _stands_alone(left, right, narrow, runs) else []
    return gutters


def _stands_alone(left: float, right: float, prose: list[Run], runs: list[Run]) -> bool:
    """Whether the lines of a column run on regardless of those beside them, unlike the labels of a table."""
    full = [run for run in prose if run.left >= left and abs(run.right - right) < _FLUSH * run.size]
    ys = sorted(run.base for run in full)
    if not any(lower - upper < _THREE_LINES * full[0].size for upper, lower in zip(ys, ys[2:], strict=False)):
        return False
    beside = [run for run in runs if run.left > right or run.right < left]
    bases = {round(run.base * 2) for run in beside}
    # A cell in another font may be a little off the line of the cell that is drawn before it.
    level = [
        round(run.base * 2) in bases
        or any(abs(other.base - run.base) < _LEVEL * run.size and run.follows(other) for other in beside)
        for run in full
    ]
    return sum(level) < _LEVEL_BY_CHANCE * len(full)
