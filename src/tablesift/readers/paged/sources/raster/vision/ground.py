"""Ink told from its ground: shading, shadows, white text on a dark band and photographs all become plain paper."""

import cv2
import numpy as np
from msgspec import Struct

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
    parts,
    reduced,
    shrunk,
    sides,
    within,
)

# As shares of the paper's lightness.
_DARK = 0.68
_DARKEST = 0.42
_SHADED = 0.94
_EVEN = 12
"""How far the level of a flat colour strays, out of 255."""
_LIGHT_RULING = 12
_LEAST_FLAT_SHARE = 0.45
_RECTANGULAR = 0.88


class Flattened(Struct):
    grey: Pixels
    """Dark ink on white."""
    fills: Boxes
    art: Boxes


def flatten(grey: Pixels, height: float) -> Flattened:
    """`grey` is used up. White rulings, and the edges of dark bands, come out as ordinary rulings."""
    times = max(1, int(height / 8))
    small, unit = reduced(grey, times), height / times
    paper = _paper(small, unit)
    shade = cv2.divide(closed(cv2.blur(small, (2, 2)), 4 * unit, unit), paper, scale=255)
    fills, art = [_shading(shade, unit) * times], [NO_BOXES]
    dark = _dark_areas(cv2.divide(small, paper, scale=255), unit)
    rulings = _light_rulings(
        grey, parts(grown(dark | opened(below(shade, 255 * _SHADED), unit, unit), 5, 5)) * times, height
    )
    for shape, box in zip(*outlines(dark), strict=True):
        area = within(grey, box * times, times)
        outline = shape * times + times // 2 - np.maximum(box[:2] * times - times, 0)
        inside: Pixels = cv2.drawContours(np.zeros(area.shape, np.uint8), [outline], -1, (1,), cv2.FILLED)
        inside &= cv2.resize(grown(within(dark, box, 1), 3, 3), area.shape[::-1], interpolation=cv2.INTER_NEAREST)
        lightest = float(within(paper, box).max())
        if not _lighten(area, inside, grown(inside, 2 * times + 2, 2 * times + 2), lightest, height):
            art.append(box[None] * times)
            within(rulings, box * times)[inside[: (box[3] - box[1]) * times, : (box[2] - box[0]) * times] > 0] = 0
        elif box[:2].min() > unit and (box[2:] < np.array(small.shape[::-1]) - unit).all():
            fills.append(box[None] * times)
            cv2.drawContours(within(rulings, box * times, times), [outline], -1, (1,), 2)
    # Shading has sharp edges, which only the full picture gives.
    flat = cv2.divide(grey, closed(cv2.blur(grey, (3, 3)), 0.9 * height, 0.9 * height), scale=262)
    if rulings.any():
        flat[rulings > 0] = 0
    return Flattened(flat, np.concatenate(fills), np.concatenate(art))


def _light_rulings(grey: Pixels, shaded: Boxes, height: float) -> Pixels:
    """A mask of the thin light lines between shaded cells."""
    rulings = np.zeros_like(grey)
    for box in shaded[np.minimum(*sides(shaded)) > 1.3 * height]:
        area = cv2.blur(within(grey, box), (3, 3))
        # Here the gaps between dark glyphs are not thin, nor are light glyphs.
        ground = closed(area, 0.4 * height, 0.4 * height)
        for along, across in (((4 * height, 1), (1, 0.45 * height)), ((1, 1.3 * height), (0.45 * height, 1))):
            thin = above(cv2.subtract(opened(area, *along), opened(ground, *across)), _LIGHT_RULING)
            # The paper round the shading is cut thin by the box, and is no ruling.
            edge = int(0.5 * height)
            sideways = thin if along[1] == 1 else thin.T
            sideways[:edge] = sideways[-edge:] = 0
            within(rulings, box)[:] |= opened(thin, *along)
    return rulings


def _paper(small: Pixels, unit: float) -> Pixels:
    """The lightness of bare paper at each place, which shadows change only slowly."""
    coarse = closed(reduced(small, max(1, int(unit))), 25, 25)
    coarse = np.maximum(cv2.blur(coarse, (5, 5)), int(0.6 * coarse.max()))
    return cv2.resize(coarse, small.shape[::-1])


def _dark_areas(small: Pixels, unit: float) -> Pixels:
    """Dark bands with the light text on them, and photographs."""
    dark = opened(below(small, 255 * _DARK), 3, 3)
    solid = opened(dark, 2.2 * unit, 1)
    if not solid.any():
        return solid
    dark |= closed(dark, 0.6 * unit, 0.6 * unit) & closed(solid, 2 * unit, 1.6 * unit)
    shapes, boxes = outlines(1 - dark)
    holes = [shapes[at] for at in np.flatnonzero(sides(boxes)[1] < 2 * unit)]
    filled = cv2.drawContours(dark.copy(), holes, -1, 1, cv2.FILLED)
    return opened(filled, 2.2 * unit, 1.2 * unit)


def _lighten(area: Pixels, inside: Pixels, with_edge: Pixels, paper: float, height: float) -> bool:
    """Turns whatever differs from flat colours into dark ink on paper. Any other area is wiped, and gives False."""
    inner = shrunk(np.pad(inside, 1), 5, 5)[1:-1, 1:-1]
    counts = np.bincount(area[inner > 0], minlength=256)
    is_flat = _flat_share(counts) > _LEAST_FLAT_SHARE
    ink = np.zeros(area.shape, np.float32)
    if is_flat:
        times = max(1, int(height / 6))
        even = np.where(inner > 0, area, np.uint8(counts.argmax()))
        usual = cv2.resize(cv2.medianBlur(reduced(even, times), int(2.2 * height / times) | 1), area.shape[::-1])
        change = cv2.subtract(even, usual, dtype=cv2.CV_32F)
        for part in (usual < _DARKEST * paper, usual >= _DARKEST * paper):
            # The text on one colour is all lighter or all darker, and stands out more than anything else there.
            is_light = (change[part] ** 3).sum() > 0
            ground = (opened if is_light else closed)(cv2.blur(even, (3, 3)), 0.7 * height, 0.7 * height)[part]
            span = np.maximum(paper - ground, 60) if is_light else -np.maximum(ground, 90.0)
            ink[part] = (even[part] - ground.astype(np.float32)) / span
        ink *= inner
    np.copyto(area, (paper * (1 - ink.clip(0, 1))).astype(np.uint8), where=with_edge > 0)
    return is_flat


def _flat_share(counts: Boxes) -> float:
    """The share of an area that has one of its two commonest levels."""
    near = np.convolve(counts, np.ones(2 * _EVEN + 1), "same")
    first = int(near.argmax())
    second = near[np.abs(np.arange(256) - first) > 2 * _EVEN].max()
    return float((near[first] + second * (second > 0.4 * near[first]) * 0.6) / max(1, counts.sum()))


def _shading(ground: Pixels, unit: float) -> Boxes:
    shapes, boxes = outlines(opened(below(ground, 255 * _SHADED), 1.5 * unit, unit))
    return boxes[[_is_rectangle(shape, box) for shape, box in zip(shapes, boxes, strict=True)]] if shapes else boxes


def _is_rectangle(shape: Pixels, box: Boxes) -> bool:
    return bool(cv2.contourArea(shape) > _RECTANGULAR * np.prod(box[2:] - box[:2] - 1))
