"""OpenCV's operations on grey pictures and masks, with lengths that need not be whole."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""Bytes: grey, with 255 for white; blue, green and red along a third axis; or a mask of 0 and 1."""
Boxes = NDArray[np.int64]
"""Rows of left, top, right and bottom in pixels; right and bottom lie just outside."""

NO_BOXES: Boxes = np.empty((0, 4), np.int64)
_LONG_REACH = 18

cv2.setNumThreads(1)  # the workers are the parallelism
# Once it has freed so large a block, glibc keeps the memory of each picture for the next, which is much quicker.
np.empty(30 << 20, np.uint8)


def _swept(operation: Callable[[Pixels, Pixels], Pixels], pixels: Pixels, width: float, height: float) -> Pixels:
    """OpenCV's time grows with the window, so a long one is reached by doubling a short one."""
    wanted = int(height) // 2, int(width) // 2
    reaches = [reach if reach < _LONG_REACH else _LONG_REACH // 4 for reach in wanted]
    pixels = operation(pixels, np.ones([2 * reach + 1 for reach in reaches], np.uint8))
    for axis, reach in enumerate(reaches):
        while step := min(wanted[axis] - reach, reach + 1):
            comb = np.zeros(2 * step + 1, np.uint8)
            comb[::step] = 1
            pixels, reach = operation(pixels, np.expand_dims(comb, 1 - axis)), reach + step
    return pixels


def grown(pixels: Pixels, width: float, height: float) -> Pixels:
    return _swept(cv2.dilate, pixels, width, height)


def shrunk(pixels: Pixels, width: float, height: float) -> Pixels:
    return _swept(cv2.erode, pixels, width, height)


def closed(pixels: Pixels, width: float, height: float) -> Pixels:
    """Without the gaps, or the dark marks, that the window does not fit in."""
    return shrunk(grown(pixels, width, height), width, height)


def opened(pixels: Pixels, width: float, height: float) -> Pixels:
    """Without the parts, or the light marks, that the window does not fit in."""
    return grown(shrunk(pixels, width, height), width, height)


def below(pixels: Pixels, level: float) -> Pixels:
    return cv2.threshold(pixels, level, 1, cv2.THRESH_BINARY_INV)[1]


def above(pixels: Pixels, level: float) -> Pixels:
    return cv2.threshold(pixels, level, 1, cv2.THRESH_BINARY)[1]


def reduced(pixels: Pixels, times: int) -> Pixels:
    """Each square of `times` pixels as one. Rows and columns that are left over are cut off."""
    if times == 1:
        return pixels
    height, width = max(1, pixels.shape[0] // times), max(1, pixels.shape[1] // times)
    return cv2.resize(pixels[: height * times, : width * times], (width, height), interpolation=cv2.INTER_AREA)


def outlines(mask: Pixels) -> tuple[list[Pixels], Boxes]:
    """The outer outline and the box of each connected part, also of parts that lie inside others."""
    found, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not found:
        return [], NO_BOXES
    outer = [found[at] for at in np.flatnonzero(links[0, :, 3] < 0).tolist()]
    boxes = np.array(list(map(cv2.boundingRect, outer)), np.int64)
    boxes[:, 2:] += boxes[:, :2]
    return outer, boxes


def parts(mask: Pixels) -> Boxes:
    return outlines(mask)[1]


def sides(boxes: Boxes) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Widths and heights."""
    return boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]


def within(pixels: Pixels, box: Any, margin: float = 0) -> Pixels:
    """The part of the picture in a box, not copied."""
    left, top, right, bottom = box
    more = int(margin)
    return pixels[max(0, top - more) : bottom + more, max(0, left - more) : right + more]


def stretches(ink: Pixels) -> NDArray[np.int64]:
    """Rows of the start and the stop of each run of columns that have ink."""
    marked = np.zeros(ink.shape[1] + 2, bool)
    marked[1:-1] = ink.any(axis=0)
    return np.flatnonzero(marked[1:] != marked[:-1]).reshape(-1, 2)


def stretch_lengths(ink: Pixels) -> NDArray[np.int64]:
    starts, stops = stretches(ink).T
    lengths: NDArray[np.int64] = stops - starts
    return lengths
