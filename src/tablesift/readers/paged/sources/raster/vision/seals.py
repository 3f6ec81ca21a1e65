"""Seals taken out by their colour. Coloured text elsewhere, such as a loss in red, stays."""

import cv2
import numpy as np

from tablesift.readers.paged.sources.raster.vision.pixels import (
    NO_BOXES,
    Boxes,
    Pixels,
    above,
    below,
    closed,
    grown,
    opened,
    outlines,
    reduced,
    shrunk,
    within,
)

_PALEST = 30
"""The least difference between the channels of a coloured pixel."""
# What is left of a seal is seldom darker than the first level, and a word is always darker somewhere than the second.
_TRACE = 165
_LONE_TRACE = 135
_SMEAR = 1.6
"""In pixels."""
_EXPLAINED = 0.35, 0.65
"""The shares of the darkness, as the tint explains it, between which a pixel fades from print to paper."""
_PRINT = 0.55, 0.72
"""The same, for the lightness of a pixel in the seal's own channel."""
# In heights of a line.
_SMALLEST = 3.5
_LARGEST = 30
_MOST_SOLID = 0.75
_FULLEST_ROUND = 0.9
"""How much of its box a round shape fills, at most."""
_LARGEST_SQUARE = 9


def wipe_seals(grey: Pixels, colour: Pixels, height: float) -> Boxes:
    """Where a seal is, `grey` takes the channel in which the seal is palest, so that the print under it remains.

    Gives the boxes of the seals.
    """
    times = max(1, int(height / 5))
    blue, green, red = cv2.split(reduced(colour, times))[:3]
    chroma = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    tinted = above(chroma, _PALEST + float(np.median(chroma[::8, ::8])))
    unit, seals = height / times, [NO_BOXES]
    for shape, box in zip(*outlines(closed(tinted, 0.5 * unit, 0.5 * unit)), strict=True):
        short, long = sorted(box[2:] - box[:2])
        if short < _SMALLEST * unit or long > min(_LARGEST * unit, 2.2 * short):
            continue
        hull = cv2.contourArea(cv2.convexHull(shape))
        is_square = long < min(_LARGEST_SQUARE * unit, 1.2 * short)
        if (is_square or hull < _FULLEST_ROUND * short * long) and within(tinted, box).sum() < _MOST_SOLID * hull:
            ink = within(tinted, box) > 0
            channel = int(np.argmax([within(plane, box)[ink].mean() for plane in (blue, green, red)]))
            within(grey, box * times, height / 2)[:] = _without_seal(
                within(colour, box * times, height / 2), channel, height
            )
            seals.append(box[None] * times)
    return np.concatenate(seals)


def drop_traces(ink: Pixels, grey: Pixels, seals: Boxes, height: float) -> None:
    """Where a seal was, only marks with a dark core are ink."""
    for box in seals:
        if (area := within(ink, box, 4)).size:
            # A minus is as thin and pale as any trace, but stands right before print.
            before_print = np.roll(
                closed(below(within(grey, box, 4), _LONE_TRACE), height / 2, 1), -int(0.6 * height), 1
            )
            signs = opened(area, 0.3 * height, 1) & shrunk(closed(before_print, 1, height / 2), 1, 0.3 * height)
            signs |= opened(grown(area, 1, 3), 0.7 * height, 1) & area  # nor is a trace as long and level as 一
            for reach, level in ((1, _TRACE), (height, _LONE_TRACE)):
                count, marks = cv2.connectedComponents(closed(area, reach, 1))
                dark = np.bincount(marks[(within(grey, box, 4) < level) | (signs > 0)], minlength=count)
                area[(dark < 2)[marks.astype(np.intp)]] = 0


def _without_seal(colour: Pixels, channel: int, height: float) -> Pixels:
    """JPEG smears colour but not lightness, so thin strokes of a seal are dark in every channel.

    Over a few pixels, though, the seal's tint is in proportion to its darkness; where it is, there is no print.
    """
    own = colour[..., channel].astype(np.float32)
    light = cv2.cvtColor(colour, cv2.COLOR_BGRA2GRAY).astype(np.float32)
    ground = closed(cv2.blur(own, (3, 3)), 1.2 * height, 1.2 * height)
    tint: Pixels = own - light
    tint = cv2.GaussianBlur(tint - float(np.median(tint)), (0, 0), _SMEAR)
    darkness = np.maximum(cv2.GaussianBlur(ground - light, (0, 0), _SMEAR), 3)
    fullest = float(np.percentile(tint, 99.5))
    strong = tint > 0.4 * fullest
    if fullest <= 0 or not strong.any():
        return colour[..., channel]
    share = np.interp(tint / darkness / float(np.median((tint / darkness)[strong])), _EXPLAINED, (0, 1))
    # Print that lies under much of the seal's ink is only a small part of the darkness there.
    share *= np.interp(own / np.maximum(ground, 1), _PRINT, (0, 1))
    share *= 1 - grown(opened(above(tint, 0.75 * fullest).astype(np.uint8), 0.4 * height, 0.4 * height), 3, 3)
    restored: Pixels = (own + share * (ground - own).clip(0)).astype(np.uint8)
    return restored
