"""What is drawn on a page: rulings, shading and art."""

from itertools import compress, pairwise

import numpy as np

from tablesift.core.model import Box
from tablesift.readers.paged.geometry.page import Drawing, Floats
from tablesift.readers.paged.geometry.rulings import join_pieces
from tablesift.readers.paged.sources.pdfium import document as pdfium
from tablesift.readers.paged.sources.pdfium.calls import Pointer
from tablesift.readers.paged.sources.pdfium.space import Space, transform, transform_boxes

# In points, since pens do not grow with the type.
_THICKEST = 3.2
_LARGEST_MARK = 12.0

_NO_BOXES = np.empty((0, 4))
_MOST_TRACED = 3000


def read_drawing(page: pdfium.PdfPage, space: Space) -> Drawing:
    shapes = _Shapes(space)
    for paths, images, matrix in page.shapes():
        if paths:
            shapes.add_paths(paths, matrix)
        if images:
            shapes.add_images(images, matrix)
    fills, strokes = _merged(shapes.fills), _merged(shapes.strokes)
    if len(fills) and shapes.white_strokes:
        strokes = np.concatenate((strokes, _on_shading(_merged(shapes.white_strokes), fills)))
    wide = strokes[:, 2] - strokes[:, 0] >= strokes[:, 3] - strokes[:, 1]
    across, down = strokes[wide], strokes[~wide]
    # A few dots are the corners of solid rulings; many are dotted rulings.
    if sum(map(len, shapes.dots)) > 4 * len(strokes) + 20:
        across, down = np.concatenate((across, *shapes.dots)), np.concatenate((down, *shapes.dots))
    return Drawing(
        join_pieces(*across.T), join_pieces(down[:, 1], down[:, 0], down[:, 3], down[:, 2]), fills, _merged(shapes.art)
    )


def _merged(parts: list[Floats]) -> Floats:
    return np.concatenate(parts) if len(parts) > 1 else parts[0] if parts else _NO_BOXES


def _on_shading(strokes: Floats, fills: Floats) -> Floats:
    """White lines show only against colour."""
    strokes, fills = strokes[:_MOST_TRACED], fills[:_MOST_TRACED]
    x, y = (strokes[:, 0:1] + strokes[:, 2:3]) / 2, (strokes[:, 1:2] + strokes[:, 3:4]) / 2
    on = (x > fills[:, 0] - 2) & (x < fills[:, 2] + 2) & (y > fills[:, 1] - 2) & (y < fills[:, 3] + 2)
    return strokes[on.any(axis=1)]


class _Shapes:
    """Boxes of the page's objects, sorted by what they look like."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self.strokes: list[Floats] = []
        self.white_strokes: list[Floats] = []
        self.dots: list[Floats] = []
        self.fills: list[Floats] = []
        self.art: list[Floats] = []

    def _bounds(self, handles: list[Pointer], matrix: Floats | None) -> tuple[Floats, Floats, Floats]:
        """Each object's box, with its shorter and its longer side."""
        boxes = pdfium.object_bounds(handles)
        boxes = self._space.boxes(boxes if matrix is None else transform_boxes(boxes, matrix))
        widths, heights = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
        return boxes, np.minimum(widths, heights), np.maximum(widths, heights)

    def add_images(self, handles: list[Pointer], matrix: Floats | None) -> None:
        boxes, short, _ = self._bounds(handles, matrix)
        self.strokes.append(boxes[short <= _THICKEST])
        self.art.append(boxes[short > _THICKEST])

    def add_paths(self, handles: list[Pointer], matrix: Floats | None) -> None:
        boxes, short, long = self._bounds(handles, matrix)
        kept = long > np.minimum(_THICKEST, 2 * short + 0.5)
        if not kept.all():
            self.dots.append(boxes[~kept])
            handles, boxes, short, long = list(compress(handles, kept.tolist())), boxes[kept], short[kept], long[kept]
        # Successive shapes of one thickness are painted in the same way, which saves asking for each.
        differs = np.ones(len(handles), bool)
        differs[1:] = np.abs(short[1:] - short[:-1]) > 0.03
        stroked = pdfium.are_stroked(list(compress(handles, differs.tolist())))[differs.cumsum() - 1]
        red, green, blue, alpha = pdfium.path_colours(handles, stroked).T
        inked = (765 - red - green - blue) * alpha > 10 * 255
        thin = short <= _THICKEST
        if stroked.any():
            # PDFium's bounds of a stroke are twice as thick as its pen.
            thin |= stroked & (short <= 2 * _THICKEST) & (long > 6 * short)
        self.strokes.append(boxes[thin & inked])
        if (white := thin > inked).any():
            self.white_strokes.append(boxes[white])
        large = ((inked | stroked) > thin).nonzero()[0].tolist()
        fills, art, traced = [], [], 0
        for i, count, is_stroked in zip(
            large, pdfium.count_segments(map(handles.__getitem__, large)), stroked[large].tolist(), strict=True
        ):
            if 4 <= count <= 5 and not is_stroked:
                fills.append(i)
            elif (count > 5 and long[i] < _LARGEST_MARK) or (traced := traced + 1) > _MOST_TRACED:
                art.append(i)
            else:
                self._trace(handles[i], matrix, boxes[i : i + 1], is_stroked, bool(inked[i]))
        self.fills += [boxes[fills]] if fills else []
        self.art += [boxes[art]] if art else []

    def _trace(self, handle: Pointer, matrix: Floats | None, box: Floats, stroked: bool, inked: bool) -> None:
        """Follow a path that may hold many lines or rectangles."""
        points, kinds, closes = pdfium.path_segments(handle)
        placed = self._space.points(transform(points, pdfium.object_matrix(handle, matrix))).tolist()
        strokes: list[Box] = []
        fills: list[Box] = []
        slanted = 0.0
        starts = [i for i, kind in enumerate(kinds) if kind == pdfium.MOVE_TO or not i]
        for start, stop in pairwise([*starts, len(kinds)]):
            outline = placed[start:stop] + placed[start : start + closes[stop - 1]]
            sides = [(min(a, c), min(b, d), max(a, c), max(b, d)) for (a, b), (c, d) in pairwise(outline)]
            straight = []
            for side, kind in zip(sides, [*kinds[start + 1 : stop], 0], strict=False):
                width, height = side[2] - side[0], side[3] - side[1]
                if kind != pdfium.CURVE_TO and min(width, height) < 0.6:
                    straight.append(side)
                else:
                    slanted += width + height
            if stroked:
                strokes += [side for side in straight if side[:2] != side[2:]]
            elif straight:
                xs, ys = zip(*outline, strict=True)
                thin = min(max(xs) - min(xs), max(ys) - min(ys)) <= _THICKEST
                if thin or len(sides) <= 5:
                    (strokes if thin else fills).append((min(xs), min(ys), max(xs), max(ys)))
                elif len(straight) == len(sides):
                    strokes += straight
        # Rounded corners do not make a frame a picture.
        if slanted > 0.35 * sum(side[2] - side[0] + side[3] - side[1] for side in strokes + fills):
            self.art.append(box)
            return
        (self.strokes if inked else self.white_strokes).append(np.array(strokes).reshape(-1, 4))
        self.fills.append(np.array(fills).reshape(-1, 4))
