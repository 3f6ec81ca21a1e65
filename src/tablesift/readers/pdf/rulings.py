"""What is drawn on a page: rulings, shading and art."""

from itertools import pairwise

import numpy as np

from tablesift.model import Box
from tablesift.readers.pdf import pdfium
from tablesift.readers.pdf.page import Drawing, Floats, Ruling
from tablesift.readers.pdf.space import Space, transform, transform_boxes

# In points, since pens do not grow with the type.
_THICKEST = 3.2
_SAME_LINE = 1.1
_PIECE_GAP = 2.6
_SHORTEST = 4.0
_NO_BOXES = np.empty((0, 4))
_MOST_TRACED = 3000


def read_drawing(page: pdfium.PdfPage, space: Space) -> Drawing:
    shapes = _Shapes(space)
    for handles, types, matrix in page.objects():
        shapes.add_paths(handles[types == pdfium.PATH], matrix)
        shapes.add_images(handles[types == pdfium.IMAGE], matrix)
    fills, art = np.concatenate(shapes.fills), np.concatenate(shapes.art)
    strokes = np.concatenate(shapes.strokes)
    if len(fills) and len(white := np.concatenate(shapes.white_strokes)):
        strokes = np.concatenate((strokes, _on_shading(white, fills)))
    dots = np.concatenate(shapes.dots)
    # A few dots are the corners of solid rulings; many are dotted rulings.
    dots = dots if len(dots) > 4 * len(strokes) + 20 else _NO_BOXES
    wide = strokes[:, 2] - strokes[:, 0] >= strokes[:, 3] - strokes[:, 1]
    horizontals = join_pieces(np.concatenate((strokes[wide], dots)))
    verticals = join_pieces(np.concatenate((strokes[~wide], dots))[:, [1, 0, 3, 2]])
    return Drawing(horizontals, verticals, fills, art)


def join_pieces(boxes: Floats) -> list[Ruling]:
    """Flat boxes that continue each other, as rulings from top to bottom."""
    if not len(boxes):
        return []
    ats = (boxes[:, 1] + boxes[:, 3]) / 2
    order = np.argsort(ats)
    ats, boxes = ats[order], boxes[order]
    # Setting each line far beyond the last lets one running maximum serve them all.
    shift = np.concatenate(([0], np.cumsum(ats[1:] - ats[:-1] > _SAME_LINE))) * 1e5
    order = np.argsort(boxes[:, 0] + shift, kind="stable")
    ats, starts, ends = ats[order], boxes[order, 0], boxes[order, 2]
    apart = (starts + shift)[1:] - np.maximum.accumulate(ends + shift)[:-1] > _PIECE_GAP
    firsts = np.concatenate(([0], np.flatnonzero(apart) + 1))
    joined = np.array((ats[firsts], starts[firsts], np.maximum.reduceat(ends, firsts)))
    return sorted(map(Ruling._make, joined.T[joined[2] - joined[1] >= _SHORTEST].tolist()))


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
        self.strokes, self.white_strokes, self.dots = [_NO_BOXES], [_NO_BOXES], [_NO_BOXES]
        self.fills, self.art = [_NO_BOXES], [_NO_BOXES]

    def _bounds(self, handles: pdfium.Ints, matrix: Floats | None) -> tuple[Floats, Floats, Floats]:
        """Each object's box, with its shorter and its longer side."""
        boxes = pdfium.object_bounds(handles.tolist())
        boxes = self._space.boxes(boxes if matrix is None else transform_boxes(boxes, matrix))
        widths, heights = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
        return boxes, np.minimum(widths, heights), np.maximum(widths, heights)

    def add_images(self, handles: pdfium.Ints, matrix: Floats | None) -> None:
        if len(handles):
            boxes, short, _ = self._bounds(handles, matrix)
            self.strokes.append(boxes[short <= _THICKEST])
            self.art.append(boxes[short > _THICKEST])

    def add_paths(self, handles: pdfium.Ints, matrix: Floats | None) -> None:
        if not len(handles):
            return
        boxes, short, long = self._bounds(handles, matrix)
        dot = (long <= _THICKEST) & (long < 2 * short + 0.5)
        self.dots.append(boxes[dot])
        handles, boxes, short, long = handles[~dot], boxes[~dot], short[~dot], long[~dot]
        stroked, colours = pdfium.path_paint(handles.tolist())
        inked = (255 - colours[:, :3].min(axis=1)) * colours[:, 3] > 4 * 255
        # PDFium's bounds of a stroke are twice as thick as its pen.
        thin = (short <= _THICKEST) | (stroked & (short <= 2 * _THICKEST) & (long > 6 * short))
        self.strokes.append(boxes[thin & inked])
        self.white_strokes.append(boxes[thin & ~inked])
        large = np.flatnonzero(~thin & (inked | stroked))
        if not len(large):
            return
        counts = pdfium.count_segments(handles[large].tolist())
        plain = ~stroked[large] & (counts <= 5) & (counts >= 4)
        self.fills.append(boxes[large[plain]])
        figure = (long[large] < 12) & ~plain & (counts > 5)
        self.art.append(boxes[large[figure]])
        traced = large[~plain & ~figure]
        self.art.append(boxes[traced[_MOST_TRACED:]])
        for i in traced[:_MOST_TRACED].tolist():
            self._trace(int(handles[i]), matrix, boxes[i : i + 1], bool(stroked[i]), bool(inked[i]))

    def _trace(self, handle: int, matrix: Floats | None, box: Floats, stroked: bool, inked: bool) -> None:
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
