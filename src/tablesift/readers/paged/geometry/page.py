"""A page as plain data: text and rulings in one coordinate system, with y downwards and the text upright."""

from typing import Final

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tablesift.core.model import Box

# In font sizes.
_ASCENT: Final = 0.85
_DESCENT: Final = 0.2
_ALIGNED: Final = 1.0

# Shares and ratios.
_MARGIN = 0.085
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

MIDDLE: Final = 0.33
"""How far the middle of a text is above its baseline, in font sizes."""


class Stretch:
    """Text along one baseline. A plain class, since compiled code reads its fields faster than a Struct's."""

    def __init__(self, left: float, right: float, base: float, size: float) -> None:
        self.left, self.right, self.base, self.size = left, right, base, size

    @property
    def top(self) -> float:
        return self.base - _ASCENT * self.size

    @property
    def bottom(self) -> float:
        return self.base + _DESCENT * self.size


class Run(Stretch):
    """Neighbouring glyphs. `start` and `stop` are its offsets in the text of the page's `Glyphs`."""

    def __init__(
        self,
        left: float,
        right: float,
        base: float,
        size: float,
        text: str,
        start: int,
        stop: int,
        drawn: int | None = None,
        sideways: bool = False,
    ) -> None:
        self.left, self.right, self.base, self.size = left, right, base, size
        self.text, self.start, self.stop = text, start, stop
        self.drawn = drawn
        """How many characters the page drew before it. A scan has no such order."""
        self.sideways = sideways
        """It reads in another direction than the page, and has no offsets."""

    def __reduce__(self) -> tuple[object, ...]:
        place = self.left, self.right, self.base, self.size
        return Run, (*place, self.text, self.start, self.stop, self.drawn, self.sideways)

    @property
    def middle(self) -> float:
        return self.base - MIDDLE * self.size

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def is_aligned_with(self, other: "Run") -> bool:
        """On the left, on the right or by their centres, as the lines of a cell or the cells of a column are."""
        offsets = self.left - other.left, self.centre - other.centre, self.right - other.right
        return min(map(abs, offsets)) < _ALIGNED * self.size

    def follows(self, other: "Run") -> bool:
        """Whether it is drawn next. Typesetters draw a cell's lines in turn, before the next cell."""
        if self.drawn is None or other.drawn is None:
            return False
        return 0 <= self.drawn - other.drawn - (other.stop - other.start) <= 1

    def is_drawn_before(self, other: "Run") -> bool:
        return self.drawn is not None and other.drawn is not None and self.drawn < other.drawn


class Ruling:
    """A drawn line with its pieces joined: `at` is its y if it is horizontal, its x if it is vertical."""

    def __init__(self, at: float, start: float, end: float) -> None:
        self.at, self.start, self.end = at, start, end

    def __reduce__(self) -> tuple[object, ...]:
        return Ruling, (self.at, self.start, self.end)

    def __lt__(self, other: "Ruling") -> bool:
        if self.at != other.at:
            return self.at < other.at
        return self.end < other.end if self.start == other.start else self.start < other.start


class Glyphs(Struct):
    """The left and right edge of each character of `text`; a space has those of the glyph before it."""

    text: str
    lefts: Floats
    rights: Floats

    def part(self, run: Run, start: int, stop: int) -> Run:
        """The part of a run between two indexes of the page's text."""
        start += self.text[start] == " "
        stop -= self.text[stop - 1] == " "
        left, right = float(self.lefts[start]), float(self.rights[stop - 1])
        drawn = None if run.drawn is None else run.drawn + start - run.start
        return Run(left, right, run.base, run.size, self.text[start:stop], start, stop, drawn)

    def words(self, run: Run) -> list[Run]:
        """The run's words; the run alone if it is fused from parts that were not drawn in turn."""
        words, start = [], run.start
        for word in run.text.split(" "):
            start += self.text[start : start + 1] == " "
            if run.sideways or not word or not self.text.startswith(word, start):
                return [run]
            words.append(self.part(run, start, start + len(word)))
            start += len(word)
        return words


NO_GLYPHS = Glyphs("", np.empty(0), np.empty(0))


class Drawing(Struct):
    horizontals: list[Ruling]
    verticals: list[Ruling]
    fills: list[Box]
    """Boxes of coloured rectangles."""
    art: list[Box]
    """Boxes of curves, slanted lines and pictures."""


class View(Struct):
    """A page turned by clockwise quarter turns from the way that it is displayed."""

    width: float
    height: float
    turns: int = 0
    warp: tuple[float, ...] = ()
    """For a straightened picture, the 3 × 3 matrix, row by row, that takes its points to the page as displayed."""

    @property
    def margin(self) -> float:
        """The height of the strips at the top and the foot where running headers and footers stand."""
        return _MARGIN * max(self.width, self.height)

    def displayed(self, box: Box) -> Box:
        if self.warp:
            a, b, c, d, e, f, g, h, i = self.warp
            corners = [(x, y, g * x + h * y + i) for x in box[::2] for y in box[1::2]]
            xs, ys = [(a * x + b * y + c) / w for x, y, w in corners], [(d * x + e * y + f) / w for x, y, w in corners]
            box = min(xs), min(ys), max(xs), max(ys)
        left, top, right, bottom = box
        width, height = self.width, self.height
        for _ in range(self.turns):
            left, top, right, bottom = top, width - right, bottom, width - left
            width, height = height, width
        return round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)


class Page(Struct):
    number: int
    view: View
    runs: list[Run]
    glyphs: Glyphs
    drawing: Drawing
    sideways: list[Run]
    """Text in another direction, each as one run that stands at the middle of its box."""
    rejections: list[tuple[Box, str]] = []
    """The regions that were tried as tables, as displayed, and why each is none."""

    def reject(self, box: Box, reason: str) -> None:
        self.rejections.append((self.view.displayed(box), reason))


def enclose(runs: list[Run]) -> Box:
    first = runs[0]
    left, top, right, bottom = first.left, first.top, first.right, first.bottom
    for run in runs:
        left, right = min(left, run.left), max(right, run.right)
        top, bottom = min(top, run.top), max(bottom, run.bottom)
    return left, top, right, bottom


def split_by_box(runs: list[Run], box: Box) -> tuple[list[Run], list[Run]]:
    """The runs whose middle is inside a box, and the others."""
    left, top, right, bottom = box
    inside: list[Run] = []
    outside: list[Run] = []
    for run in runs:
        within = top < run.base - MIDDLE * run.size < bottom and 2 * left < run.left + run.right < 2 * right
        (inside if within else outside).append(run)
    return inside, outside


def usual_size(runs: list[Run]) -> float:
    return sorted([run.size for run in runs])[len(runs) // 2] if runs else 10.0


def overlapping(boxes: list[Box], box: Box) -> list[Box]:
    left, top, right, bottom = box
    return [other for other in boxes if other[1] < bottom and other[3] > top and other[0] < right and other[2] > left]
