"""A picture under examination: it makes the picture's `Scan`, and fills it in as far as it is asked to."""

from collections.abc import Iterable

import numpy as np

from tablesift.core.model import Box
from tablesift.readers.paged.geometry.page import Floats, Ruling, View
from tablesift.readers.paged.sources.raster.glance import is_photograph
from tablesift.readers.paged.sources.raster.recognition.line import TextLine
from tablesift.readers.paged.sources.raster.recognition.script import Script, find_script, read_lines
from tablesift.readers.paged.sources.raster.recognition.text import Text
from tablesift.readers.paged.sources.raster.recognition.words import place_words
from tablesift.readers.paged.sources.raster.scan import ILLEGIBLE, Patch, Role, Scan
from tablesift.readers.paged.sources.raster.vision.boxes import MOST_BOXES, is_sideways
from tablesift.readers.paged.sources.raster.vision.pixels import Boxes, sides
from tablesift.readers.paged.sources.raster.vision.roles import find_roles
from tablesift.readers.paged.sources.raster.vision.sheet import Sheet, make_sheet
from tablesift.readers.paged.sources.source import PagedFile, Picture

_USUAL_DENSITY = 200 / 72
_SMALLEST_LINE = 15
"""In pixels. Smaller print is rendered again, if the picture has more detail to give."""
_MOST_PIXELS = 12_000_000
_SAMPLE = 6
_SAMPLE_LENGTH = 9
"""In heights of a line: long enough to judge by, and quick to read."""
_LEAST_LEGIBLE = 0.5
_SURELY_THIS_WAY = 0.8
_UNLIKELY = 0.05
_FEWEST_LINES = 8
# In points. The later stages expect type of a usual size.
_LINE_HEIGHTS = 3.5, 16
_USUAL_LINE = 8.5
_A4 = 842
_BARE_MARGIN = 0.13


class Scanner:
    def __init__(self, file: PagedFile, index: int, picture: Picture, known: Scan | None) -> None:
        """`known` is what an earlier scanner made of the picture."""
        self._lines: dict[int, TextLine] = {}
        self._cuts: list[TextLine] = []
        left, top, right, bottom = picture.box
        self.scan = Scan(picture, View(right - left, bottom - top))
        tried: list[tuple[Script, bool, Sheet, float]] = []
        for crosswise in (known.is_crosswise,) if known else (False, True):
            sheet, scale = _make_sheet(file, index, picture, crosswise)
            if sheet is None or not 0 < len(sheet.boxes) <= MOST_BOXES:
                self.scan.is_illegible = bool(sheet and len(sheet.boxes))
                break
            roles = self._take(sheet)
            script = (
                Script(1, known.is_upside_down, known.is_cyrillic) if known else find_script(self._sample(sheet, roles))
            )
            tried.append((script, crosswise, sheet, scale))
            if script.legibility > _SURELY_THIS_WAY:
                break
        if not tried:
            return
        script, crosswise, sheet, scale = max(tried, key=lambda way: way[0].legibility - _UNLIKELY * way[2].is_turned)
        if script.legibility < _LEAST_LEGIBLE:
            self.scan.is_illegible = _is_page_of_text(tried[0][2])
            return
        if script.is_upside_down or sheet is not tried[-1][2]:
            roles = self._take(sheet := sheet.upside_down() if script.is_upside_down else sheet)
        is_bare = file.page_count == 1 and picture.box[2:] == file.size(index)
        self.scan = self._describe(picture, sheet, roles, scale, is_bare)
        self.scan.is_crosswise, self.scan.is_upside_down = crosswise, script.is_upside_down
        self.scan.is_cyrillic = script.is_cyrillic
        if known and [patch.box for patch in known.patches] == [patch.box for patch in self.scan.patches]:
            self.scan = known

    def read(self, places: Iterable[int]) -> None:
        """Recognises the patches at these indexes."""
        places = [at for at in places if self.scan.patches[at].words is None]
        for at in places:
            self._stand_up(at)
        figures = [self.scan.patches[at].role == Role.FIGURE for at in places]
        texts = read_lines([self._line(at) for at in places], figures, self.scan.is_cyrillic)
        for at, text in zip(places, texts, strict=True):
            self._record(at, text)

    def study(self, places: Iterable[int]) -> None:
        """Takes every look at these patches, and notes whatever else they may say."""
        for at in places:
            patch, line = self.scan.patches[at], self._line(at)
            seen = [" ".join([word.text for word in place_words(line, look)]) for look in line.study()]
            patch.rivals = [text for text in dict.fromkeys([*seen, *patch.rivals]) if text not in (patch.text, "")]
            patch.is_studied = True

    @property
    def size(self) -> int:
        """The bytes that it holds while it rests."""
        return sum(line.grey.size for line in self._cuts)

    def rest(self) -> None:
        """Lets go of all but the pictures of its lines."""
        self._lines = {}

    def _take(self, sheet: Sheet) -> list[Role]:
        self._cuts, self._lines = [TextLine.cut(sheet, box) for box in sheet.boxes], {}
        return find_roles(sheet)

    def _line(self, at: int) -> TextLine:
        if at not in self._lines:
            self._lines[at] = self._cuts[at].turned(0)
        return self._lines[at]

    def _stand_up(self, at: int) -> None:
        """Turns a line that reads up or down the page."""
        line = self._line(at)
        if is_sideways(line.grey.shape[1] - 2, len(line.grey) - 2, line.usual):
            best = max(
                line.turned(3), line.turned(1), key=lambda line: len(line.first.tight) * line.first.usual_chance**3
            )
            self._lines[at], self.scan.patches[at].is_sideways = best, True

    def _sample(self, sheet: Sheet, roles: list[Role]) -> list[TextLine]:
        """Words of a middling length, from all over the page."""
        widths, heights = np.array(sides(sheet.boxes)) / sheet.height
        is_figure = np.array(roles) == Role.FIGURE
        unfit = np.abs(np.log(widths / _SAMPLE_LENGTH)) + 2 * is_figure + 5 * ((heights < 0.6) | (heights > 2.5))
        places = np.sort(unfit.argsort(kind="stable")[: 2 * _SAMPLE])
        places = places[unfit[places] < unfit.min() + 1.5]
        return [self._line(at) for at in places[:: -(-len(places) // _SAMPLE)].tolist()]

    def _record(self, at: int, text: Text) -> None:
        patch, line = self.scan.patches[at], self._line(at)
        patch.words, patch.rivals = place_words(line, text), line.rivals(text)
        if line.is_mark(text):
            patch.is_mark = True
            patch.words = place_words(line, Text(ILLEGIBLE, [0.5], [0.0])) if line.is_shaped_like_text else []
        left, top = patch.box[0] - self._unit, patch.box[1] - self._unit
        for word in patch.words:
            word.edges = [round(float(left + self._unit * edge), 2) for edge in word.edges]
            word.base, word.size = (
                round(float(top + self._unit * word.base), 2),
                round(float(self._unit * word.size), 2),
            )

    def _describe(self, picture: Picture, sheet: Sheet, roles: list[Role], scale: float, is_bare: bool) -> Scan:
        """`is_bare` if the picture may be a table cut out of its page, whose first row is no running header."""
        left, top, right, bottom = picture.box
        displayed = np.array([[1 / scale, 0, left], [0, 1 / scale, top], [0, 0, 1]]) @ sheet.matrix
        middle = np.linalg.solve(displayed, [(left + right) / 2, (top + bottom) / 2, 1])
        size = np.array([right - left, bottom - top])[:: -1 if sheet.is_turned else 1]
        unit = float(abs(np.linalg.det(displayed / (displayed[2] @ (middle / middle[2])))) ** 0.5)
        zooms = [1.0, _A4 / size.max(), _USUAL_LINE / (unit * sheet.height)]
        zoom = next(zoom for zoom in zooms if _LINE_HEIGHTS[0] < zoom * unit * sheet.height < _LINE_HEIGHTS[1])
        self._unit = unit = float(unit * zoom)
        size = size * zoom + is_bare * 2 * _BARE_MARGIN * zoom * size.max()
        shift = size / 2 - unit * middle[:2] / middle[2]
        warp = displayed @ np.array([[1 / unit, 0, -shift[0] / unit], [0, 1 / unit, -shift[1] / unit], [0, 0, 1]])

        def boxes(pixels: Boxes) -> list[Box]:
            return list(map(tuple, (pixels * unit + np.tile(shift, 2)).round(2).tolist()))

        def rulings(pixels: Floats, axis: int) -> list[Ruling]:
            return sorted(Ruling(*row) for row in (pixels * unit + shift[[axis, 1 - axis, 1 - axis]]).round(2).tolist())

        return Scan(
            picture,
            View(round(float(size[0]), 1), round(float(size[1]), 1), 0, tuple(warp.ravel().tolist())),
            float(sheet.height * unit),
            list(map(Patch, boxes(sheet.boxes), roles)),
            rulings(sheet.horizontals, 1),
            rulings(sheet.verticals, 0),
            boxes(sheet.fills),
            boxes(sheet.art),
            boxes(sheet.seals),
        )


def _make_sheet(file: PagedFile, index: int, picture: Picture, crosswise: bool) -> tuple[Sheet | None, float]:
    """With the pixels a point at which the picture was rendered."""
    left, top, right, bottom = picture.box
    area = max(1.0, (right - left) * (bottom - top))
    finest = min(picture.density, (_MOST_PIXELS / area) ** 0.5)
    scale = finest if finest < 1.15 * _USUAL_DENSITY else _USUAL_DENSITY
    pixels = file.render(index, scale, picture.box)
    sheet = None if is_photograph(pixels) else make_sheet(pixels, crosswise)
    del pixels
    if sheet and scale < finest and sheet.original_height < _SMALLEST_LINE:
        scale = min(finest, 1.5 * scale)
        sheet = make_sheet(file.render(index, scale, picture.box), crosswise)
    return sheet, scale


def _is_page_of_text(sheet: Sheet) -> bool:
    widths, heights = np.array(sides(sheet.boxes)) / sheet.height
    lines = np.count_nonzero((widths > 4) & (np.abs(heights - 1) < 0.3))
    return bool(lines >= max(_FEWEST_LINES, len(widths) / 4))
