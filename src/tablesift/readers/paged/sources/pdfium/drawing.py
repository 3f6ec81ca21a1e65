"""What is drawn on a page: rulings, shading and art."""

from itertools import compress, pairwise

import numpy as np
from msgspec import Struct

from tablesift.core.model import Box
from tablesift.readers.paged.geometry.page import Drawing, Floats, Mask, Ruling
from tablesift.readers.paged.geometry.rulings import join_pieces
from tablesift.readers.paged.sources.pdfium import scene as objects
from tablesift.readers.paged.sources.pdfium.calls import Ints, Pointer
from tablesift.readers.paged.sources.pdfium.space import Space, transform

# In points, since pens do not grow with the type.
_THICKEST = 3.2
_LARGEST_MARK = 12.0
_STRAIGHT = 0.6
_SAME_PEN = 0.03

WHITE = 243
"""A colour with more of red, green and blue than this is that of the paper."""
_NO_BOXES = np.empty((0, 4))
_MOST_TRACED = 3000
"""Paths that are more than a line or a rectangle. A page with more holds a picture."""
_MOST_PAIRS = 4_000_000
_CLIP_SAMPLE = 12


class Paint(Struct):
    """What may lie under or over text."""

    patches: Floats
    """Opaque rectangles, white ones too, in the order of painting."""
    places: Ints
    colours: Floats
    scenery: Floats
    """Boxes of whatever else has an area: pictures, gradients and other shapes."""


def read_drawing(scene: objects.Scene, space: Space) -> tuple[Drawing, Paint]:
    shapes = _Shapes(scene, space)
    fills, strokes = _merged(shapes.fills), _merged(shapes.strokes)
    if len(fills) and shapes.white_strokes:
        strokes = np.concatenate((strokes, _on_shading(_merged(shapes.white_strokes), fills)))
    wide = strokes[:, 2] - strokes[:, 0] >= strokes[:, 3] - strokes[:, 1]
    across, down = strokes[wide], strokes[~wide]
    # A few dots are the corners of solid rulings; many are dotted rulings.
    if len(shapes.dots) > 4 * len(strokes) + 20:
        across, down = np.concatenate((across, shapes.dots)), np.concatenate((down, shapes.dots))
    return Drawing(_rulings(across, 0), _rulings(down, 1), _listed(fills), _listed(_merged(shapes.art))), shapes.paint


def _rulings(boxes: Floats, axis: int) -> list[Ruling]:
    """From flat boxes that lie along an axis."""
    middles = (boxes[:, 1 - axis] + boxes[:, 3 - axis]) / 2
    return join_pieces(list(map(Ruling, middles.tolist(), *boxes.T[axis::2].tolist())))


def _listed(boxes: Floats) -> list[Box]:
    return list(zip(*boxes.T.tolist(), strict=True))


def _merged(parts: list[Floats]) -> Floats:
    return np.concatenate(parts) if len(parts) > 1 else parts[0] if parts else _NO_BOXES


def _on_shading(strokes: Floats, fills: Floats) -> Floats:
    """White lines show only against colour."""
    strokes, fills = strokes[:_MOST_TRACED], fills[:_MOST_TRACED]
    x, y = (strokes[:, 0:1] + strokes[:, 2:3]) / 2, (strokes[:, 1:2] + strokes[:, 3:4]) / 2
    on = (x > fills[:, 0] - 2) & (x < fills[:, 2] + 2) & (y > fills[:, 1] - 2) & (y < fills[:, 3] + 2)
    return strokes[on.any(axis=1)]


def later_over(boxes: Floats, places: Ints, patches: Floats, patch_places: Ints) -> tuple[Ints, Ints]:
    """The pairs of a box and a later patch that overlaps it, as indexes of each."""
    # Narrow numbers in a row compare several times faster.
    left, top, right, bottom = boxes.T.astype(np.float32, order="C")[:, :, None]
    near, upper, far, lower = patches.T.astype(np.float32, order="C")
    over = patch_places.astype(np.int32) > places.astype(np.int32)[:, None]
    over &= (upper < bottom) & (lower > top) & (near < right) & (far > left)
    at, by = divmod(over.ravel().nonzero()[0], len(patches))
    return at, by


def _sides(boxes: Floats) -> tuple[Floats, Floats]:
    """The shorter and the longer side of each."""
    widths, heights = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    return np.minimum(widths, heights), np.maximum(widths, heights)


def cropped(boxes: Floats, frames: Floats) -> Floats:
    corners = np.minimum(np.maximum(boxes.reshape(-1, 2, 2), frames[:, None, :2]), frames[:, None, 2:])
    return corners.reshape(-1, 4)


class _Shapes:
    """Boxes of what shows of the page's objects, sorted by what they look like."""

    def __init__(self, scene: objects.Scene, space: Space) -> None:
        self._scene, self._space = scene, space
        self.strokes: list[Floats] = []
        self.white_strokes: list[Floats] = []
        self.dots = _NO_BOXES
        self.fills: list[Floats] = []
        self.art: list[Floats] = []
        self.paint = Paint(_NO_BOXES, np.empty(0, np.int64), _NO_BOXES, _NO_BOXES)
        self._scenery: list[Floats] = []
        self._erasers, self._eraser_places = self.paint.patches, self.paint.places
        if not len(drawn := (scene.kinds > objects.TEXT).nonzero()[0]):
            return
        places, handles, boxes = self._shown(drawn)
        is_path = scene.kinds[places] == objects.PATH
        if is_path.all():
            self._add_paths(places, handles, boxes)
        else:
            self._add_paths(places[is_path], list(compress(handles, is_path.tolist())), boxes[is_path])
            places, boxes = places[~is_path], boxes[~is_path]
            is_image, is_thin = scene.kinds[places] == objects.IMAGE, _sides(boxes)[0] <= _THICKEST
            self.strokes.append(boxes[is_image & is_thin])
            self.art.append(boxes[is_image & ~is_thin])
            self._scenery.append(boxes[~is_thin])
        self.paint.scenery = _merged(self._scenery)

    def _shown(self, places: Ints) -> tuple[Ints, list[Pointer], Floats]:
        """The objects that their clips leave something of, and the boxes of what is left."""
        scene, handles = self._scene, self._scene.pick(places)
        boxes = self._space.boxes(scene.boxes(places, handles))
        # Most pages clip nothing, and a clip that hides part of a drawing hides many of its objects.
        step = len(places) // _CLIP_SAMPLE + 1
        if (clips := scene.clips(places[::step], handles[::step])) is not None and step > 1:
            cuts = np.abs(cropped(boxes[::step], self._space.boxes(clips)) - boxes[::step]).max() > _THICKEST
            clips = scene.clips(places, handles) if cuts else None
        if clips is None:
            return places, handles, boxes
        frames = self._space.boxes(clips)
        shown = ((boxes[:, :2] <= frames[:, 2:]) & (boxes[:, 2:] >= frames[:, :2])).all(axis=1)
        shown &= _sides(frames)[0] > 0
        return places[shown], list(compress(handles, shown.tolist())), cropped(boxes, frames)[shown]

    def _add_paths(self, places: Ints, handles: list[Pointer], boxes: Floats) -> None:
        if not handles:
            return
        short, long = _sides(boxes)
        kept = long > np.minimum(_THICKEST, 2 * short + 0.5)
        if not kept.all():
            self.dots, handles = boxes[~kept], list(compress(handles, kept.tolist()))
            places, boxes, short, long = places[kept], boxes[kept], short[kept], long[kept]
        # Successive lines of one thickness are painted in the same way, which saves asking for each.
        thin = short <= _THICKEST
        differs = ~thin
        differs[:1] = True
        differs[1:] |= np.abs(short[1:] - short[:-1]) > _SAME_PEN
        filled, stroked = objects.paint_modes(list(compress(handles, differs.tolist())))
        asked = differs.cumsum() - 1
        filled, stroked = filled[asked], stroked[asked]
        if stroked.any():
            colours = np.empty((len(handles), 4))
            colours[stroked] = objects.stroke_colours(list(compress(handles, stroked.tolist())))
            colours[~stroked] = objects.fill_colours(list(compress(handles, (~stroked).tolist())))
            # PDFium's bounds of a stroke are twice as thick as its pen.
            thin |= stroked & (short <= 2 * _THICKEST) & (long > 6 * short)
        else:
            colours = objects.fill_colours(handles)
        red, green, blue, alpha = colours.T
        inked = (765 - red - green - blue) * alpha > 10 * 255
        if len(large := (~thin).nonzero()[0]):
            self._add_areas(places[large], boxes[large], filled[large], stroked[large], inked[large], colours[large])
        lines = thin & inked
        self.strokes.append(self._unerased(boxes[lines], places[lines]))
        if (white := thin > inked).any():
            self.white_strokes.append(boxes[white])

    def _add_areas(
        self, places: Ints, boxes: Floats, filled: Mask, stroked: Mask, inked: Mask, colours: Floats
    ) -> None:
        counts = objects.count_segments(self._scene.pick(places))
        is_box = (counts == 4) | (counts == 5)
        if (framed := filled & stroked).any():
            colours[framed] = objects.fill_colours(self._scene.pick(places[framed]))
        is_patch = is_box & filled & (colours[:, 3] == 255)
        is_white = colours[:, :3].min(axis=1) > WHITE
        self.paint = Paint(boxes[is_patch], places[is_patch], colours[is_patch, :3], _NO_BOXES)
        self._erasers, self._eraser_places = boxes[is_patch & is_white], places[is_patch & is_white]
        self._scenery.append(boxes[filled & ~is_patch & ~is_white])
        is_fill = is_box & ~stroked
        self.fills.append(boxes[is_fill & inked])
        if not (others := (inked | stroked) & ~is_fill).any():
            return
        is_curious = others & (counts > 5)
        is_art = is_curious & (_sides(boxes)[1] < _LARGEST_MARK)
        is_art |= is_curious & ((is_curious & ~is_art).cumsum() > _MOST_TRACED)
        self.art.append(boxes[is_art])
        for i in (others & ~is_art).nonzero()[0].tolist():
            self._trace(int(places[i]), boxes[i : i + 1], bool(stroked[i]), bool(inked[i]))

    def _unerased(self, lines: Floats, places: Ints) -> Floats:
        """What white patches that are painted later leave of some lines."""
        erasers = self._erasers
        if not 0 < len(erasers) * len(lines) < _MOST_PAIRS or self._eraser_places[-1] < places[0]:
            return lines
        at, by = later_over(lines, places, erasers, self._eraser_places)
        if not len(at):
            return lines
        # A patch erases a line where it reaches past both of its sides.
        spans = (erasers[by, :2] < lines[at, :2]) & (erasers[by, 2:] > lines[at, 2:])
        shared = np.minimum(erasers[by, 2:], lines[at, 2:]) - np.maximum(erasers[by, :2], lines[at, :2])
        erases = (spans[:, ::-1] & (shared > _THICKEST)).any(axis=1)
        if not erases.any():
            return lines
        rests: dict[int, list[list[float]]] = {}
        for i, j in zip(at[erases].tolist(), by[erases].tolist(), strict=True):
            if self._scene.is_blended(int(self._eraser_places[j])):
                continue
            line, eraser = lines[i].tolist(), erasers[j].tolist()
            axis = int(line[3] - line[1] > line[2] - line[0])
            pieces, rests[i] = rests.get(i, [line]), []
            for piece in pieces:
                before, after = piece.copy(), piece.copy()
                before[axis + 2], after[axis] = min(piece[axis + 2], eraser[axis]), max(piece[axis], eraser[axis + 2])
                rests[i] += [part for part in (before, after) if part[axis + 2] - part[axis] > _THICKEST]
        if not rests:
            return lines
        left = np.array([piece for pieces in rests.values() for piece in pieces]).reshape(-1, 4)
        return np.concatenate((np.delete(lines, list(rests), axis=0), left))

    def _trace(self, place: int, box: Floats, stroked: bool, inked: bool) -> None:
        """Follow a path that may hold many lines or rectangles. `box` is what shows of it."""
        points, kinds, closes = objects.path_segments(self._scene.handles[place])
        placed = self._space.points(transform(points, self._scene.matrix(place))).tolist()
        strokes: list[Box] = []
        fills: list[Box] = []
        slanted = 0.0
        starts = [i for i, kind in enumerate(kinds) if kind == objects.MOVE_TO or not i]
        for start, stop in pairwise([*starts, len(kinds)]):
            outline = placed[start:stop] + placed[start : start + closes[stop - 1]]
            sides = [(min(a, c), min(b, d), max(a, c), max(b, d)) for (a, b), (c, d) in pairwise(outline)]
            straight = []
            for side, kind in zip(sides, [*kinds[start + 1 : stop], 0], strict=False):
                width, height = side[2] - side[0], side[3] - side[1]
                if kind != objects.CURVE_TO and min(width, height) < _STRAIGHT:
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
        left, top, right, bottom = box[0].tolist()

        def shown(boxes: list[Box]) -> Floats:
            parts = [(max(a, left), max(b, top), min(c, right), min(d, bottom)) for a, b, c, d in boxes]
            return np.array([part for part in parts if min(part[2] - part[0], part[3] - part[1]) > -_STRAIGHT])

        if len(lines := shown(strokes)):
            lines = self._unerased(lines, np.full(len(lines), place))
            (self.strokes if inked else self.white_strokes).append(lines)
        if len(areas := shown(fills)):
            self.fills.append(areas)
