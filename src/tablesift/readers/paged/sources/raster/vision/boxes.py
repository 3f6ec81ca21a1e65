"""The boxes of text in a level picture without rulings: each holds words of one line, and of one cell."""

import cv2
import numpy as np

from tablesift.readers.paged.geometry.page import Floats, Mask
from tablesift.readers.paged.sources.raster.vision.pixels import (
    NO_BOXES,
    Boxes,
    Pixels,
    closed,
    outlines,
    parts,
    sides,
    stretch_lengths,
    within,
)

MOST_BOXES = 6000
"""A page with more is not read."""
# In heights of a line.
_WORD_GAP = 0.95
_LARGEST_GLYPH = 4.5
_TALLEST_LINE = 1.75
_TWO_TIGHT_LINES = 1.4
_SHORTEST_PAIR = 3
"""Of two such lines. A large glyph or two may have a waist as well."""
_SHORTEST_SIDEWAYS = 2.2
_SMALL = 0.55
_SHORTEST_DASH = 0.22
_DEEP_VALLEY = 0.25
"""How little ink there is between two lines that touch, as a share of the most in a row."""


def find_boxes(ink: Pixels, horizontals: Floats, verticals: Floats, height: float) -> tuple[Boxes, Boxes]:
    """Boxes of text from top to bottom, and those of larger marks, which are taken out of `ink` with the specks."""
    shapes, marks = outlines(ink)
    widths, heights = sides(marks)
    is_art = (heights > _LARGEST_GLYPH * height) & (
        (widths > 1.5 * height) | (widths < 0.5 * height) | (heights > 12 * height)
    )
    is_speck = _specks(ink, marks, height)
    is_speck |= _slivers(marks, horizontals, height) | _slivers(marks[:, [1, 0, 3, 2]], verticals, height)
    for at in np.flatnonzero(is_art):
        _remove(ink, shapes[at])
    cv2.drawContours(ink, [shapes[at] for at in np.flatnonzero(is_speck)], -1, 0, cv2.FILLED)
    joined = closed(np.pad(ink, ((0, 0), (int(height), int(height)))), _WORD_GAP * height, 1)
    joined = np.ascontiguousarray(joined[:, int(height) : -int(height)])
    upright = _take_sideways(joined, ink, height)
    for at, start, end in verticals.astype(np.int64).tolist():
        joined[start:end, max(0, at - 1) : at + 1] = 0
    if len(boxes := parts(joined)) > 2 * MOST_BOXES:
        return boxes, NO_BOXES
    boxes = np.concatenate([NO_BOXES, *(_lines(joined, ink, box, height) for box in boxes)])
    boxes = _gathered(boxes, verticals, height)
    boxes = boxes[[_is_text(within(ink, box), height) for box in boxes]] if len(boxes) else boxes
    boxes = np.concatenate((boxes, upright))
    return boxes[np.lexsort((boxes[:, 0], boxes[:, 3]))], marks[is_art & (widths > height)]


def _specks(ink: Pixels, marks: Boxes, height: float) -> Mask:
    """Dots that belong to no text, since nothing larger is near."""
    sizes = np.maximum(*sides(marks))
    is_dot = sizes < _SHORTEST_DASH * height
    near = np.zeros_like(ink)
    reach = np.array([-0.55, -0.3, 0.7, 0.2]) * height
    for left, top, right, bottom in (marks[~is_dot] + reach).astype(np.int64).clip(0).tolist():
        near[top:bottom, left:right] = 1
    is_speck: Mask = is_dot & ((near[marks[:, 1], marks[:, 0]] == 0) | (sizes < 0.07 * height))
    return is_speck


def _slivers(marks: Boxes, rulings: Floats, height: float) -> Mask:
    """What is left of the ragged edge of a ruling."""
    widths, heights = sides(marks)
    is_sliver: Mask = (heights < _SHORTEST_DASH * height) & (widths > 1.5 * heights)
    left, top, right, bottom = marks[is_sliver].T[:, :, None]
    at, start, end = rulings.T
    is_along = (np.abs((top + bottom) / 2 - at) < 0.12 * height + 2) & (left < end + height) & (right > start - height)
    is_sliver[is_sliver] = is_along.any(axis=1)
    return is_sliver


def is_sideways(wide: float, high: float, height: float) -> bool:
    """Whether a box holds a line that reads up or down the page."""
    return high > _SHORTEST_SIDEWAYS * height and high > 2 * wide


def _take_sideways(joined: Pixels, ink: Pixels, height: float) -> Boxes:
    """The boxes of such lines, taken out of `joined`. Their letters follow each other closer than lines can."""
    found = []
    for box in parts(closed(joined, 1, 0.5 * height)):
        wide, high = box[2:] - box[:2]
        if is_sideways(wide, high, height) and 0.5 * height < wide < 1.6 * height:
            letters = stretch_lengths(within(ink, box).T)
            gaps = (high - letters.sum()) / max(1, len(letters) - 1)
            is_letters = np.median(letters) < 0.62 * height or gaps < 0.13 * height
            if is_letters and gaps < 0.3 * height and within(ink, box).mean() > 0.15:
                within(joined, box)[:] = 0
                found.append(box)
    return np.array(found, np.int64).reshape(-1, 4)


def _remove(ink: Pixels, shape: Pixels) -> None:
    """The mark alone, and not the text that it may enclose."""
    x, y = shape[0, 0].tolist()
    cv2.floodFill(ink, None, (x, y), (0,), flags=8)


def _lines(joined: Pixels, ink: Pixels, box: Boxes, height: float) -> Boxes:
    """A box as it is, or cut where it holds lines that touch."""
    left, top, right, bottom = box.tolist()
    is_tall = bottom - top > _TALLEST_LINE * height
    if is_tall or (bottom - top > _TWO_TIGHT_LINES * height and right - left > _SHORTEST_PAIR * height):
        rows = within(joined, box).sum(axis=1, dtype=np.int64)
        edge = int(0.55 * height)
        inner = np.arange(edge, len(rows) - edge)
        higher = np.minimum(np.maximum.accumulate(rows), np.maximum.accumulate(rows[::-1])[::-1])
        depths = rows[inner] / np.maximum(higher[inner], 1)
        if len(inner) and depths.min() < (2 if is_tall else 1.4) * _DEEP_VALLEY:
            cut = top + int(inner[depths.argmin()])
            halves = []
            for first, stop in ((top, cut), (cut + 1, bottom)):
                half = np.ascontiguousarray(joined[first:stop, left:right])
                halves += [_lines(joined, ink, part + [left, first] * 2, height) for part in parts(half)]
            return np.concatenate([NO_BOXES, *halves])
    return box[None]


def _gathered(boxes: Boxes, verticals: Floats, height: float) -> Boxes:
    """Accents, dots and loose strokes put with their glyphs, and overlapping parts of a line put together."""
    boxes = boxes[np.argsort(sides(boxes)[1], kind="stable")]
    alive = np.ones(len(boxes), bool)
    left, top, right, bottom = boxes.T
    for at in range(len(boxes)):
        own = bottom[at] - top[at]
        across = np.maximum(left, left[at]) - np.minimum(right, right[at])
        down = np.maximum(top, top[at]) - np.minimum(bottom, bottom[at])
        union = np.maximum(bottom, bottom[at]) - np.minimum(top, top[at])
        fits = (across < 0.3 * height) & (down < -0.6 * own)
        fits &= (bottom - top < _TALLEST_LINE * height) | (own > 0.4 * (bottom - top)) | (own < _SMALL * height)
        if own < _SMALL * height:
            is_flat = bottom - top < _SMALL * height
            near = (across < 0) & (down < np.where(is_flat, 0.7, 0.25) * height)
            near &= union < np.maximum(1.3 * height, np.minimum(1.4 * (bottom - top), bottom - top + 0.3 * height))
            fits |= near | ((across < 0.6 * height) & (down < 0) & ~is_flat)
        fits &= alive
        fits[at] = False
        for other in sorted(np.flatnonzero(fits), key=lambda other: (down[other], across[other])):
            merged = np.concatenate((np.minimum(boxes[at], boxes[other])[:2], np.maximum(boxes[at], boxes[other])[2:]))
            if across[other] < 0 or not _is_walled(merged, verticals):
                boxes[other], alive[at] = merged, False
                break
    return boxes[alive]


def _is_walled(box: Boxes, verticals: Floats) -> bool:
    at, start, end = verticals.T
    middle = (box[1] + box[3]) / 2
    return bool(((at > box[0]) & (at < box[2]) & (start < middle) & (end > middle)).any())


def _is_text(ink: Pixels, height: float) -> bool:
    """Not a speck, nor a sliver that a ruling left."""
    high, wide = ink.shape
    if high >= 0.4 * height:
        return bool(ink.sum() > 0.03 * height**2)
    longest = max(stretch_lengths(ink), default=0)
    return bool(longest >= max(_SHORTEST_DASH * height, min(1.4 * high, 0.35 * height)) and wide < 6 * height)
