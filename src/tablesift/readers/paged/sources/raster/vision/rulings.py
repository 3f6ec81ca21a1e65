"""The rulings of a level picture, found and then rubbed out so that only text is left."""

import cv2
import numpy as np
from msgspec import Struct

from tablesift.readers.paged.geometry.page import Floats, Mask
from tablesift.readers.paged.sources.raster.vision.pixels import (
    Boxes,
    Pixels,
    above,
    below,
    closed,
    grown,
    opened,
    outlines,
    shrunk,
    sides,
)

_FAINTEST = 24
"""How much darker than the paper a hairline is, out of 255."""
_EVEN = 0.6
"""How dark the palest part of a ruling is beside the rest. Glyphs that blur into a line have paler gaps."""
# In heights of a line.
_SHORTEST_ACROSS = 1.7
_SHORTEST_DOWN = 1.25
_TIGHT_ROW = 1.8
"""In a lower row a bracket may touch the rulings above and below."""
_LONGEST_DASH = 3.2
_LONGEST_STROKE = 4.5
_LONGEST_WORD = 14
_THICKEST = 0.5
_THICKEST_PEN = 0.22
_TOUCH = 0.4
_BREAK = 0.8
_SAME_LINE = 0.22
_DOT_GAP = 0.8
_FEWEST_DOTTED = 4
_MOST_STROKES = 2000


class _Strokes(Struct):
    """Thin straight marks in one direction. Upright ones are held as they lie in the transposed picture."""

    shapes: list[Pixels]
    places: Floats
    """Rows of position, start and end."""
    crowding: Floats
    """The share of each stroke's length that has ink right beside it, as the strokes of glyphs have."""
    even: Mask

    @property
    def lengths(self) -> Floats:
        return self.places[:, 2] - self.places[:, 1]


def take_rulings(grey: Pixels, level: float, height: float) -> tuple[Floats, Floats]:
    """Horizontal and vertical rulings as rows of position, start and end. Ink is what is darker than `level`."""
    turned = cv2.transpose(grey)
    across = _find_strokes(grey, level, height, _SHORTEST_ACROSS)
    down = _find_strokes(turned, level, height, _SHORTEST_DOWN)
    flat = (across.lengths > _LONGEST_DASH * height) & (across.crowding < 0.3) & across.even
    flat |= (across.lengths > _LONGEST_WORD * height) & (across.crowding < np.where(across.even, 0.8, 0.3))
    upright = (down.lengths > _LONGEST_STROKE * height) & (down.crowding < 0.5) & down.even
    upright |= (down.lengths > _LONGEST_WORD * height) & (down.crowding < 0.1)
    # What is as short as a stroke of a glyph is a ruling only where it ends at other rulings, or continues one.
    for _ in range(2):
        ends, in_line = _ends_met(down.places, across.places[flat], height), _in_line(down.places, upright, height)
        upright |= (ends == 2) & (down.crowding < 0.6) & (in_line | (down.even & (down.lengths > _TIGHT_ROW * height)))
        upright |= (ends == 1) & (down.crowding < 0.2) & (in_line | (down.even & (down.lengths > 2 * height)))
        ends, in_line = _ends_met(across.places, down.places[upright], height), _in_line(across.places, flat, height)
        flat |= (ends == 2) & (across.crowding < 0.7) & (across.even | in_line)
        flat |= ((ends == 1) & across.even | in_line) & (across.crowding < 0.1)
    _rub_out(turned, down, upright, level, height)
    cv2.transpose(turned, grey)
    _rub_out(grey, across, flat, level, height)
    dotted_across, dotted_down = _take_dotted(grey, level, height)
    horizontals = _joined(np.concatenate((across.places[flat], dotted_across)), height)
    verticals = _joined(np.concatenate((down.places[upright], dotted_down)), height)
    return _snapped(horizontals, verticals, height), _snapped(verticals, horizontals, height)


def _find_strokes(grey: Pixels, level: float, height: float, shortest: float) -> _Strokes:
    # Blurring along the line bridges noise; the minimum across it bridges the steps of a slight slope.
    steady = closed(shrunk(cv2.blur(grey, (3, 1)), 1, 2 if height > 14 else 1), shortest * height, 1)
    thin = cv2.subtract(closed(steady, 1, _THICKEST * height + 2), steady)
    # A dark line keeps only its core, so that text which touches it is not rubbed out with it.
    core = cv2.compare(thin, cv2.convertScaleAbs(grown(thin, 1, 7), alpha=0.5), cv2.CMP_GE)
    mask = above(thin, _FAINTEST) & core
    shapes, boxes = outlines(mask)
    lengths = sides(boxes)[0]
    kept = np.sort(np.argsort(-lengths, kind="stable")[: min(_MOST_STROKES, (lengths >= shortest * height - 1).sum())])
    measures = np.array([_measure(grey, mask, box, level, height) for box in boxes[kept]]).reshape(-1, 5)
    return _Strokes([shapes[at] for at in kept], measures[:, :3], measures[:, 3], measures[:, 4] > _EVEN)


def _measure(grey: Pixels, mask: Pixels, box: Boxes, level: float, height: float) -> list[float]:
    """A stroke's position, start, end and crowding, and how dark its palest part is beside its usual part."""
    left, top, right, bottom = box.tolist()
    step = 1 + (right - left) // 200
    own, columns = mask[top:bottom, left:right:step], np.arange(left, right, step)
    counts = own.sum(axis=0, dtype=np.int64)
    middles = top + (np.arange(bottom - top) @ own) / np.maximum(counts, 1)
    clear = min(_middle(counts), _THICKEST_PEN * height + 2) / 2 + max(1.5, 0.1 * height)
    rows = np.rint(middles + np.array([[-clear], [-1], [0], [1], [clear]])).astype(np.intp).clip(0, len(grey) - 1)
    darkness = 255 - grey[rows, columns].astype(np.int64)
    inner = np.sort(darkness[1:4].sum(axis=0)[1:-1])
    beside = darkness[[0, 4]] > min(255 - level, 0.6 * _middle(darkness[1:4].max(axis=0)))
    evenness = inner[len(inner) // 14] / max(1, inner[len(inner) * 2 // 3])
    return [_middle(middles) + 0.5, left, right, beside.mean(axis=1).max(), evenness]


def _middle(values: Pixels) -> float:
    return float(np.sort(values)[len(values) // 2])


def _in_line(places: Floats, chosen: Mask, height: float) -> Mask:
    """Whether each stroke continues one of the chosen."""
    (at, start, end), others = places.T[:, :, None], places[chosen].T
    gaps = np.maximum(start - others[2], others[1] - end)
    return np.asarray(((np.abs(at - others[0]) < 0.12 * height) & (gaps < 3 * height)).any(axis=1))


def _rub_out(grey: Pixels, strokes: _Strokes, chosen: Mask, level: float, height: float) -> None:
    """The tail of a comma or a letter that touches a ruling stays, up to the ruling itself."""
    for at in np.flatnonzero(chosen).tolist():
        left, top, wide, high = cv2.boundingRect(strokes.shapes[at])
        left, top = max(0, left - 4), max(0, top - 4)
        strip = grey[top : top + high + 8, left : left + wide + 8]
        rubbed = cv2.drawContours(np.zeros_like(strip), [strokes.shapes[at]], 0, (1,), cv2.FILLED, offset=(-left, -top))
        rubbed, ink = grown(rubbed, 3, 3), below(strip, level)
        touching = cv2.subtract(below(strip, level - 40), rubbed)
        darker = above(cv2.subtract(closed(strip, 0.7 * height, 1), strip), 50)
        strip[rubbed > (grown(touching, 1, 7) & ink & darker)] = 255


def _meetings(ends: Floats, ats: Floats, crossing: Floats, height: float) -> Mask:
    """By end of a ruling and by crossing ruling: whether they touch."""
    reach = _TOUCH * height
    at, start, end = crossing.T
    meets: Mask = (np.abs(ends[:, None] - at) < reach) & (ats[:, None] > start - reach) & (ats[:, None] < end + reach)
    return meets


def _ends_met(places: Floats, crossing: Floats, height: float) -> Floats:
    met: Floats = np.sum([_meetings(places[:, end], places[:, 0], crossing, height).any(axis=1) for end in (1, 2)], 0)
    return met


def _snapped(places: Floats, crossing: Floats, height: float) -> Floats:
    """With each end that nearly meets a crossing ruling moved onto it."""
    places = places.copy()
    for end in (1, 2) if len(crossing) else ():
        meets = _meetings(places[:, end], places[:, 0], crossing, 1.5 * height)
        gaps = np.where(meets, np.abs(places[:, end, None] - crossing[:, 0]), np.inf)
        places[:, end] = np.where(meets.any(axis=1), crossing[gaps.argmin(axis=1), 0], places[:, end])
    return places


def _joined(places: Floats, height: float) -> Floats:
    """Pieces of one ruling made one, and all that are nearly in line set exactly in line."""
    rulings: list[list[float]] = []
    places = places[places[:, 0].argsort()]
    for line in np.split(places, np.flatnonzero(np.diff(places[:, 0]) > _SAME_LINE * height) + 1):
        if not len(line):
            continue
        at, first = float(np.average(line[:, 0], weights=line[:, 2] - line[:, 1])), len(rulings)
        for _, start, end in line[line[:, 1].argsort()].tolist():
            if len(rulings) > first and start < rulings[-1][2] + _BREAK * height:
                rulings[-1][2] = max(end, rulings[-1][2])
            else:
                rulings.append([at, start, end])
    return np.array(rulings).reshape(-1, 3)


def _take_dotted(grey: Pixels, level: float, height: float) -> list[Floats]:
    """Rows and columns of dots or dashes, and what is left of a ruling that was scanned too faintly."""
    shapes, boxes = outlines(below(grey, level))
    widths, heights = sides(boxes)
    found = []
    for is_upright, thickness in enumerate((heights, widths)):
        is_stem = is_upright & (np.abs(heights / height - 0.9) < 0.25)  # of a 1, an I or an l
        small = np.flatnonzero((thickness <= max(2, 0.22 * height)) & (is_stem == 0))
        places = []
        if len(small) >= _FEWEST_DOTTED:
            dots = cv2.drawContours(np.zeros_like(grey), [shapes[at] for at in small], -1, 1, cv2.FILLED)
            dots, paper = (cv2.transpose(dots), grey.T) if is_upright else (dots, grey)
            lines = opened(closed(grown(dots, 1, 3), _DOT_GAP * height, 1), _LONGEST_STROKE * height, 1)
            for left, top, right, bottom in outlines(lines)[1].tolist():
                beside = paper[[max(0, top - 2), min(len(paper) - 1, bottom + 1)], left:right] < level
                if beside.mean(axis=1).max() > 0.12 or bottom - top > _THICKEST * height:
                    continue
                paper[top:bottom, left:right][dots[top:bottom, left:right] > 0] = 255
                if is_upright or not _is_leader(paper[max(0, top - int(0.6 * height)) : top], left, level, height):
                    places.append(((top + bottom) / 2, left, right))
        found.append(np.array(places).reshape(-1, 3))
    return found


def _is_leader(strip: Pixels, left: int, level: float, height: float) -> bool:
    """Whether dots go on from a text that stands on their line. `strip` is the picture just above them."""
    before = strip[:, max(0, left - int(1.5 * height)) : left]
    return before.size > 0 and bool(np.mean(before < level) > 0.05)
