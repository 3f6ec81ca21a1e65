"""A picture made level and clean, with everything on it located."""

import cv2
import numpy as np
from msgspec import Struct

from tablesift.core.errors import Status, UnreadableError
from tablesift.readers.paged.geometry.page import Floats
from tablesift.readers.paged.sources.raster.vision.boxes import find_boxes
from tablesift.readers.paged.sources.raster.vision.ground import flatten
from tablesift.readers.paged.sources.raster.vision.pixels import Boxes, Pixels, below, closed, grown, opened, shrunk
from tablesift.readers.paged.sources.raster.vision.pose import Pose, find_pose
from tablesift.readers.paged.sources.raster.vision.rulings import take_rulings
from tablesift.readers.paged.sources.raster.vision.seals import drop_traces, wipe_seals

# The height of a line in pixels. Smaller text is enlarged; larger text would only cost time.
_LOWEST_LINE = 16
_HIGHEST_LINE = 32
_MOST_PIXELS = 14_000_000
_SPECK = 0.045
"""In heights of a line: the blur under which specks turn into a pale ground, and glyphs stay."""
_PALEST_HAIRLINE = 222
_HAIRLINE_REACH = 4.6
_INK_SHARE = 0.33
"""Of the way from paper to the usual ink: what is darker is ink."""


class Sheet(Struct):
    """All positions are in the pixels of `grey`."""

    grey: Pixels
    """The text alone, dark on white."""
    level: float
    """What is darker is ink."""
    height: float
    """Of the usual line."""
    matrix: Floats
    """To the picture that it was made from."""
    boxes: Boxes
    horizontals: Floats
    verticals: Floats
    """Rows of position, start and end."""
    fills: Boxes
    art: Boxes
    seals: Boxes

    @property
    def original_height(self) -> float:
        """Of the usual line, in the pixels of the picture that it was made from."""
        return float(self.height * abs(np.linalg.det(self.matrix[:2, :2])) ** 0.5)

    @property
    def is_turned(self) -> bool:
        """Whether its lines run up or down the picture that it was made from."""
        return bool(abs(self.matrix[0, 1]) > abs(self.matrix[0, 0]))

    def upside_down(self) -> "Sheet":
        """Turned by half a turn; the boxes come in the reverse order."""
        high, wide = self.grey.shape

        def turned(boxes: Boxes) -> Boxes:
            return np.asarray(np.array([wide, high] * 2) - boxes[::-1, [2, 3, 0, 1]])

        return Sheet(
            cv2.rotate(self.grey, cv2.ROTATE_180),
            self.level,
            self.height,
            self.matrix @ np.array([[-1, 0, wide], [0, -1, high], [0, 0, 1]]),
            turned(self.boxes),
            (np.array([high, wide, wide]) - self.horizontals[:, [0, 2, 1]])[::-1],
            (np.array([wide, high, high]) - self.verticals[:, [0, 2, 1]])[::-1],
            turned(self.fills),
            turned(self.art),
            turned(self.seals),
        )


def make_sheet(picture: Pixels, crosswise: bool = False) -> Sheet | None:
    """From BGRX pixels. None if there is nothing like text."""
    try:
        return _make_sheet(picture, crosswise)
    except cv2.error as error:
        raise UnreadableError(Status.DAMAGED, f"a picture cannot be analysed: {error.err}") from error


def _make_sheet(picture: Pixels, crosswise: bool) -> Sheet | None:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGRA2GRAY)
    if not (pose := find_pose(grey, crosswise)):
        return None
    seals = wipe_seals(grey, picture, pose.height)
    grey, matrix, height = _straightened(grey, pose)
    if pose.is_speckled and pose.height >= _LOWEST_LINE:
        grey = cv2.GaussianBlur(grey, (0, 0), _SPECK * height)
    flat = flatten(grey, height)
    level = _ink_level(flat.grey, pose)
    horizontals, verticals = take_rulings(flat.grey, level, height)
    ink = below(flat.grey, level)
    ink |= _hairlines(flat.grey, ink, level, height)
    seals = _moved(seals, matrix)
    drop_traces(ink, flat.grey, seals, height)
    boxes, marks = find_boxes(ink, horizontals, verticals, height)
    art = np.concatenate((flat.art, marks))
    back = np.linalg.inv(matrix).astype(np.float64)
    return Sheet(flat.grey, level, height, back, boxes, horizontals, verticals, flat.fills, art, seals)


def _straightened(grey: Pixels, pose: Pose) -> tuple[Pixels, Floats, float]:
    """The level picture, the matrix that leads to it, and the height of a line in it."""
    high, wide = grey.shape
    scale = min(max(pose.height, _LOWEST_LINE), _HIGHEST_LINE) / pose.height
    scale = min(scale, (_MOST_PIXELS / grey.size) ** 0.5)
    corners = np.array([[[0, 0], [wide, 0], [0, high], [wide, high]]], np.float64)
    matrix = np.diag([scale, scale, 1]) @ pose.matrix
    corners = cv2.perspectiveTransform(corners, matrix)[0]
    margin = round(pose.height * scale)  # a ruling at the very edge needs paper on both sides
    (left, top), (right, bottom) = np.rint(corners.min(axis=0)) - margin, np.rint(corners.max(axis=0)) + margin
    matrix = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
    paper = float(np.percentile(grey[::8, ::8], 75))
    if scale < 0.7:
        grey = cv2.blur(grey, (round(1 / scale), round(1 / scale)))
    how = cv2.INTER_CUBIC if pose.height < 1.5 * _LOWEST_LINE else cv2.INTER_LINEAR
    size = int(right - left), int(bottom - top)
    return cv2.warpPerspective(grey, matrix, size, flags=how, borderValue=(paper,)), matrix, pose.height * scale


def _hairlines(grey: Pixels, ink: Pixels, level: float, height: float) -> Pixels:
    """A minus, or the 一 before a heading, may be paler than any other stroke. They count in a line of text."""
    strokes = opened(below(grey, max(level, _PALEST_HAIRLINE)), 0.4 * height, 1)
    in_lines = grown(shrunk(closed(ink, height, 0.4 * height), 1, 0.4 * height), _HAIRLINE_REACH * height, 1)
    return cv2.min(cv2.subtract(strokes, grown(opened(ink, 0.3 * height, 1), 1, 5)), in_lines)


def _moved(boxes: Boxes, matrix: Floats) -> Boxes:
    if not len(boxes):
        return boxes
    corners = cv2.perspectiveTransform(boxes[:, [[0, 1], [2, 1], [0, 3], [2, 3]]].astype(np.float64), matrix)
    return np.hstack((corners.min(axis=1), corners.max(axis=1))).astype(np.int64).clip(0)


def _ink_level(grey: Pixels, pose: Pose) -> float:
    sample = grey[::3, ::3]
    marks = sample[sample < 200]
    ink = float(np.percentile(marks, 25)) if len(marks) else 0.0
    # Pale thin type counts as ink only where the paper is clean enough to show it.
    is_clean = np.mean(sample == 255) > 0.7 and pose.height < 0.7 * _LOWEST_LINE
    return 220.0 if is_clean else min(205.0, 255 - _INK_SHARE * (255 - ink))
