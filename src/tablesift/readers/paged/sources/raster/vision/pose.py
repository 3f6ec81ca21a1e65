"""How large the text of a picture is, which way its lines run, and the transformation that sets them level."""

from collections.abc import Callable

import cv2
import numpy as np
from msgspec import Struct

from tablesift.readers.paged.geometry.page import Floats
from tablesift.readers.paged.sources.raster.page import weighted_median
from tablesift.readers.paged.sources.raster.vision.pixels import (
    Boxes,
    Pixels,
    above,
    closed,
    grown,
    opened,
    outlines,
    parts,
    reduced,
    shrunk,
    sides,
)

_LONGEST_SIDE = 1400
"""In pixels: a picture is measured at between this size and twice as much."""
_FAINTEST_INK = 45
_EMPTIEST_GLYPH = 0.15
_FULLEST_GLYPH = 0.72
_LARGEST_DOT = 5
_FEWEST_MARKS = 4
_FEWEST_SPECKS = 2500
_DARK_SPECK = 60
_LETTER_GAP = 0.55
"""As a share of a glyph's size: it joins the glyphs of a word, but not the lines of a column."""
_MOST_POINTS = 7_000
_STEEPEST = 0.27
"""The tangent of 15 degrees."""
_STRONGEST_KEYSTONE = 0.2
"""By how much one side of a photographed page may be longer than the other."""
_CLEAR_GAIN = 1.06
_CLEARLY_UPRIGHT = 1.3
"""How much sharper the lines must become to show that the picture is a photograph."""


class Pose(Struct):
    height: float
    """Of a line of text, in pixels: from 0.7 of the font size for digits to 0.95 for Chinese."""
    matrix: Floats
    """From the picture to one whose lines are level, though perhaps upside down."""
    is_speckled: bool
    """As a scan in pure black and white is where the page was grey."""


def find_pose(grey: Pixels, crosswise: bool) -> Pose | None:
    """None if the picture has no marks like text. `crosswise` takes the lines to run the less likely way."""
    times = max(1, max(grey.shape) // _LONGEST_SIDE)
    small = reduced(grey, times)
    reach = min(25, max(small.shape) / 30)
    ink = above(cv2.subtract(closed(small, reach, reach), small), _FAINTEST_INK)
    rulings = cv2.max(opened(ink, 2 * reach + 9, 1), opened(ink, 1, 2 * reach + 9))
    # Small words may run together into a bar, but no thin one.
    marks = cv2.subtract(ink, cv2.subtract(rulings, opened(rulings, 5, 5)))
    shapes, boxes = outlines(marks)
    widths, heights = sides(boxes)
    short, long = np.minimum(widths, heights), np.maximum(widths, heights)
    is_glyph = (short >= 2) & (long >= 4) & (short < max(small.shape) / 12) & (long < 12 * short)
    # A frame has little ink for its size, and the dot of a dotted ruling nothing else.
    sums = cv2.integral(marks)
    left, top, right, bottom = boxes.T
    filled = (sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]) / (widths * heights)
    is_glyph &= (filled > _EMPTIEST_GLYPH) & ((short > _LARGEST_DOT) | (filled < _FULLEST_GLYPH) | (long > 4 * short))
    if is_glyph.sum() < _FEWEST_MARKS:
        return None
    size = weighted_median(short[is_glyph], long[is_glyph])
    glyphs = np.zeros_like(ink)
    cv2.drawContours(glyphs, [shapes[at] for at in np.flatnonzero(is_glyph & (short < 4 * size))], -1, 1, cv2.FILLED)
    gap = max(2, _LETTER_GAP * size)
    across, down = parts(closed(glyphs, gap, 1)), parts(closed(glyphs, 1, gap))[:, [1, 0, 3, 2]]
    is_sideways = (_stretch(down) > _stretch(across)) != crosswise
    if is_sideways:
        ink, glyphs = cv2.rotate(ink, cv2.ROTATE_90_CLOCKWISE), cv2.rotate(glyphs, cv2.ROTATE_90_CLOCKWISE)
    matrix = _levelling(ink, glyphs, size)
    level = cv2.warpPerspective(glyphs, matrix, ink.shape[::-1], flags=cv2.INTER_NEAREST)
    widths, heights = sides(parts(closed(level, size, 1)))
    if not len(widths):
        return None
    if is_sideways:
        matrix = matrix @ np.array([[0, -1, small.shape[0] - 1], [1, 0, 0], [0, 0, 1]])
    matrix = np.diag([times, times, 1.0]) @ matrix @ np.diag([1 / times, 1 / times, 1.0])
    return Pose(times * weighted_median(heights, widths), matrix, _is_speckled(grey))


def _is_speckled(grey: Pixels) -> bool:
    """Whether many pixels are far darker than all that lies round them, two pixels away."""
    ring = np.pad(np.zeros((3, 3), np.uint8), 1, constant_values=1)
    return cv2.countNonZero(above(cv2.subtract(cv2.erode(grey, ring), grey), _DARK_SPECK)) > _FEWEST_SPECKS


def _stretch(boxes: Boxes) -> float:
    """How much longer than high the usual box is."""
    widths, heights = sides(boxes)
    return float(np.average(np.log(widths / heights), weights=np.maximum(widths, heights)))


def _levelling(ink: Pixels, glyphs: Pixels, size: float) -> Floats:
    """Lines of text and rulings are level when the ink gathers in the fewest rows, and upright likewise."""
    points = _sample(ink)
    centre = points.mean(axis=0)
    x, y = (points - centre).T
    width, height = np.ptp(x), np.ptp(y)
    slope = _best(lambda slope: _sharpness(y + slope * x, 6), 0, _STEEPEST, 28)
    slope, fan = _pencil(y, x, slope, 0.02, width)
    # Only the ends of lines and upright rulings tell what is upright.
    lines = closed(glyphs, 3 * size, 1)
    edges = cv2.subtract(lines, shrunk(lines, 3, 1)) & grown(opened(lines, 4 * size, 1), 3, 1)
    x, y = (_sample(edges | opened(grown(ink, 3, 1), 1, 4 * size) & ink & ~opened(ink, 5, 1)) - centre).T
    lean, taper = _pencil(x, y, -slope, 0.1 if fan else 0.04, height)
    if _sharpness((x + lean * y) / (1 + taper * y), 2) < _CLEARLY_UPRIGHT * _sharpness(x - slope * y, 2):
        lean, taper = -slope, 0.0
    elif taper:
        # Each vanishing point goes to infinity only if the other's term is allowed for.
        fan, taper = fan + slope * taper, taper + lean * fan
    if not (fan or taper) and max(abs(slope) * width, abs(lean) * height) < 1:
        return np.eye(3)
    to_centre = np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, 1]])
    return np.asarray(np.linalg.inv(to_centre) @ np.array([[1, lean, 0], [slope, 1, 0], [fan, taper, 1]]) @ to_centre)


def _sample(mask: Pixels) -> Floats:
    found = cv2.findNonZero(mask)
    points = np.zeros((1, 2)) if found is None else found.reshape(-1, 2)
    chance = np.random.default_rng(0)
    points = points[chance.choice(len(points), min(len(points), _MOST_POINTS), replace=False)]
    # Without the jitter, whole pixels would make no tilt at all look best.
    return np.asarray(points + chance.random(points.shape) - 0.5)


def _pencil(across: Floats, along: Floats, slope: float, reach: float, length: float) -> tuple[float, float]:
    """The slope of the middle line, and how the lines converge: 0 unless they clearly do."""

    def sharpness(slope: float, fan: float, band: float = 1.5) -> float:
        return _sharpness((across + slope * along) / (1 + fan * along), band) * float(np.mean(1 / (1 + fan * along)))

    parallel = _best(lambda slope: sharpness(slope, 0), slope, reach, 10, rounds=3)
    slope, fan, most = parallel, 0.0, _STRONGEST_KEYSTONE / length
    for share in (1, 0.5, 0.15):
        fan = _best(lambda fan: sharpness(slope, fan, 1.5 + 3 * share), fan, share * most, 6)  # noqa: B023
        if abs(fan) < most / 100:
            return parallel, 0.0
        slope = _best(lambda slope: sharpness(slope, fan), slope, share * 0.03, 6, rounds=2)  # noqa: B023
    return (slope, fan) if sharpness(slope, fan) > _CLEAR_GAIN * sharpness(parallel, 0) else (parallel, 0.0)


def _best(score: Callable[[float], float], middle: float, reach: float, steps: int, rounds: int = 1) -> float:
    for _ in range(rounds):
        middle = max(np.linspace(middle - reach, middle + reach, 2 * steps + 1).tolist(), key=score)
        reach, steps = reach / steps, 4
    return middle


def _sharpness(places: Floats, band: float) -> float:
    counts = np.bincount(((places - places.min()) * (2 / band)).astype(np.intp))
    counts = counts[1:] + counts[:-1]
    return float(counts @ counts)
