"""Telling tables from the labels of charts and diagrams, and from a frame round the page."""

import re
from collections import Counter
from itertools import groupby, pairwise
from operator import attrgetter

from mypy_extensions import mypyc_attr

from tablesift.core.model import Box, Cell
from tablesift.core.once import once
from tablesift.language.kinds import is_period
from tablesift.meaning.captions import is_chart_caption, is_numbered_caption
from tablesift.meaning.numbers import has_digit
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.page import Page, overlapping
from tablesift.readers.paged.geometry.phrases import is_amount, is_figure
from tablesift.readers.paged.geometry.verdict import Verdict, decide

# In font sizes.
_CAPTION_REACH = 6.0
_TO_BARS = 1.5

# In points.
_ON_BORDER = 2.0

# Shares of a fragment.
_FULL = 0.85
_TITLED = 0.6
_LEAST_ART = 0.1
_MOST_ART = 3.0
_MUCH_ART = 0.2
_LEAST_INK = 0.06
_FILLED_AMONG_ART = 0.6
_FILLED_AMONG_ART_UNRULED = 0.8
_FILLED_AMONG_SHAPES = 0.7
_FILLED_BESIDE_AXIS = 0.75
_FILLED_WITH_NO_SHAPES = 0.5
_EVEN_STEPS = 0.7
_FRAMED_BODY = 0.6

# Shares of the page.
_BACKDROP = 0.6
_FRAME_WIDTH = 0.85
_FRAME_HEIGHT = 0.88

# Counts.
_SLOTS_A_CELL = 1.3
_FEWEST_GRID_CELLS = 6
_FEWEST_ALIGNED_CELLS = 12
_FEWEST_LABELLED_ROWS = 3
_FEW_ROWS = 6
_FEW_CHARACTERS = 300
_LONGEST_TICK_LABEL = 6

_is_plain_number = re.compile(r"-?[0-9]+(?:\.[0-9]+)?").fullmatch


def is_chart(page: Page, fragment: Fragment) -> Verdict[bool]:
    """Whether the fragment's text labels a chart or a diagram."""
    return decide(_Picture(page, fragment), _TESTS, Verdict(False, "nothing marks it as a chart"))


@mypyc_attr(native_class=False)
class _Picture:
    """A fragment with what is drawn around its text."""

    def __init__(self, page: Page, fragment: Fragment) -> None:
        self.page, self.fragment, self.cells = page, fragment, fragment.cells
        left, top, right, bottom = fragment.box
        self.area = (right - left) * (bottom - top)

    @once
    def rows(self) -> list[list[Cell]]:
        return [list(cells) for _, cells in groupby(self.cells, attrgetter("row"))]

    @once
    def filled(self) -> float:
        """The share of its area that cells with text take."""
        xs, ys = self.fragment.xs, self.fragment.ys
        areas = ((xs[c.col + c.colspan] - xs[c.col]) * (ys[c.row + c.rowspan] - ys[c.row]) for c in self.cells)
        return sum(areas) / self.area

    @once
    def art(self) -> list[Box]:
        left, top, right, bottom = self.fragment.box
        inner = left + _ON_BORDER, top + _ON_BORDER, right - _ON_BORDER, bottom - _ON_BORDER
        # A backdrop lies under tables as well.
        largest = _BACKDROP * self.page.view.width * self.page.view.height
        boxes = overlapping(self.page.drawing.art, inner)
        return [box for box in boxes if (box[2] - box[0]) * (box[3] - box[1]) < largest]

    @once
    def covered(self) -> float:
        """The share of its area under art."""
        left, top, right, bottom = self.fragment.box
        areas = ((min(b[2], right) - max(b[0], left)) * (min(b[3], bottom) - max(b[1], top)) for b in self.art)
        return sum(areas) / self.area

    @once
    def has_shapes(self) -> bool:
        return bool(self.art) or len(overlapping(self.page.drawing.fills, self.fragment.box)) > 2


def _labelled_grid(picture: _Picture) -> bool | None:
    fragment, cells = picture.fragment, picture.cells
    if not fragment.gridded or picture.page.drawing.art or is_figure(cells[0].text):
        return None
    return False if sum(cell.col == 0 for cell in cells) == fragment.n_rows > 2 else None


def _labelled_amounts(picture: _Picture) -> bool | None:
    """No chart prints several figures in line with each of its labels."""
    labelled = [row for row in picture.rows if len(row) > 2 and not is_figure(row[0].text)]
    columns = Counter(cell.col for row in labelled for cell in row if has_digit(cell.text) and is_amount(cell.text))
    return False if sum(count >= _FEWEST_LABELLED_ROWS for count in columns.values()) > 1 else None


def _scattered_figures(picture: _Picture) -> bool | None:
    fragment = picture.fragment
    if fragment.kind != "borderless" or not all(is_figure(cell.text) for cell in picture.cells):
        return None
    left, top, right, bottom = fragment.box
    around = left, top, right, bottom + _TO_BARS * fragment.size
    drawing = picture.page.drawing
    is_sparse = len(picture.cells) < _FILLED_BESIDE_AXIS * fragment.n_rows * fragment.n_cols
    return (is_sparse and bool(overlapping(drawing.art + drawing.fills, around))) or None


def _axis_and_title(picture: _Picture) -> bool | None:
    fragment, cells = picture.fragment, picture.cells
    return (fragment.n_rows == 2 and cells[-1].colspan == fragment.n_cols and _counts_down(cells[-2::-1])) or None


def _full_grid(picture: _Picture) -> bool | None:
    if not _is_full(picture.fragment):
        return None
    return False if not picture.page.drawing.art or any(is_figure(cell.text) for cell in picture.cells) else None


def _few_words_among_art(picture: _Picture) -> bool | None:
    if len(picture.cells) >= _FEWEST_GRID_CELLS or sum(len(cell.text) for cell in picture.cells) >= _FEW_CHARACTERS:
        return None
    return len(picture.art) > 2 or _LEAST_ART < picture.covered < _MOST_ART or None


def _much_art(picture: _Picture) -> bool | None:
    fragment = picture.fragment
    if picture.covered <= _MUCH_ART and len(picture.art) <= 2 * fragment.n_rows + 4:
        return None
    is_airy = sum((run.right - run.left) * run.size for run in fragment.runs) < _LEAST_INK * picture.area
    is_loose = fragment.n_rows < _FEW_ROWS or picture.filled < _FILLED_AMONG_ART_UNRULED
    return picture.filled < _FILLED_AMONG_ART or is_airy or (fragment.kind == "borderless" and is_loose)


def _figures_over_bars(picture: _Picture) -> bool | None:
    fragment, cells = picture.fragment, picture.cells
    is_sparse = fragment.gridded and len(cells) < fragment.n_cols and fragment.n_rows > 1
    return (is_sparse and all(is_figure(cell.text) for cell in cells)) or None


def _untitled_shapes(picture: _Picture) -> bool | None:
    fragment, cells = picture.fragment, picture.cells
    has_stub = sum(cell.rowspan for cell in cells if cell.col == 0) > _TITLED * fragment.n_rows
    has_titles = sum(cell.colspan for cell in cells if cell.row == 0) > _TITLED * fragment.n_cols
    if not fragment.gridded or not picture.has_shapes or has_stub or has_titles:
        return None
    are_ticks = all(len(cell.text) <= _LONGEST_TICK_LABEL for cell in cells[1:])
    return fragment.n_rows > 1 and are_ticks and picture.filled < _FILLED_AMONG_SHAPES


def _axis(picture: _Picture) -> bool | None:
    """A column counts down in equal steps, or the last row counts up."""
    fragment, cells = picture.fragment, picture.cells
    if picture.filled >= (_FILLED_BESIDE_AXIS if picture.has_shapes else _FILLED_WITH_NO_SHAPES):
        return None
    columns = [[cell for cell in cells if cell.col == col] for col in {0, 1, fragment.n_cols - 1}]
    last_row = [cell for cell in cells if cell.row == fragment.n_rows - 1]
    return any(map(_counts_down, [*columns, last_row[::-1]])) or None


_TESTS = (
    ("every row of its grid has a label", _labelled_grid),
    ("it is bare figures scattered among shapes", _scattered_figures),
    ("it is an axis and its title", _axis_and_title),
    ("its grid is full", _full_grid),
    ("several figures line up with each label", _labelled_amounts),
    ("it is a few words among curves or pictures", _few_words_among_art),
    ("curves or pictures cover much of it", _much_art),
    ("it is figures over the bars of a chart", _figures_over_bars),
    ("it is short texts among shapes, with no labels or titles", _untitled_shapes),
    ("its figures step evenly, as an axis does", _axis),
)


def _is_full(fragment: Fragment) -> bool:
    slots = sum([cell.rowspan * cell.colspan for cell in fragment.cells])
    count = len(fragment.cells)
    return (
        fragment.n_rows > 1
        and count >= (_FEWEST_GRID_CELLS if fragment.gridded else _FEWEST_ALIGNED_CELLS)
        and min(slots, _SLOTS_A_CELL * count) > _FULL * fragment.n_rows * fragment.n_cols
    )


def _counts_down(cells: list[Cell]) -> bool:
    texts = [cell.text.strip("%$").replace(",", "").replace("−", "-") for cell in cells]
    values = [float(text) for text in texts if _is_plain_number(text) and not is_period(text)]
    steps = [round(a - b, 6) for a, b in pairwise(values)]
    return len(steps) > 1 and steps[0] > 0 and steps.count(steps[0]) > _EVEN_STEPS * len(steps)


def is_captioned_chart(page: Page, fragment: Fragment, around: list[Fragment | Line]) -> bool:
    """Whether a caption among the items around it names it a chart, and it has a chart's shapes and gaps."""
    if _is_full(fragment):
        return False
    top, bottom, reach = fragment.ys[0], fragment.ys[-1], _CAPTION_REACH * fragment.size
    near = [line.text for line in around if isinstance(line, Line) and top - reach < line.base < bottom + reach]
    if any(is_chart_caption(cell.text) for cell in (fragment.cells[0], fragment.cells[-1])):
        return not fragment.gridded and not any(map(is_numbered_caption, near))
    if not any(map(is_chart_caption, near)) or any(map(is_numbered_caption, near)):
        return False
    return bool(overlapping(page.drawing.art + page.drawing.fills, fragment.box)) or fragment.n_rows < 4


def is_frame(page: Page, fragment: Fragment) -> bool:
    """A border round the page, perhaps with a title block."""
    left, top, right, bottom = fragment.box
    tallest = max(b - a for a, b in pairwise(fragment.ys))
    return (
        right - left > _FRAME_WIDTH * page.view.width
        and bottom - top > _FRAME_HEIGHT * page.view.height
        and tallest > _FRAMED_BODY * (bottom - top)
    )
