"""Whether a picture is worth examining, judged in a few milliseconds and with none of OCR's libraries."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tablesift.readers.paged.geometry.page import Mask

DENSITY = 1.4
"""Pixels to a point, at which the lengths below hold."""
_LOWEST_LINE = 3
_HIGHEST_BAND = 48
_TALLER_THAN_TYPE = 9
_PAGE_HIGH = 600
_PAGE_AREA = 300_000
_WIDEST_ROW = 40
_EDGE = 36
_FAINT_EDGE = 14
_STRIPS = 12
_STEEPEST = 0.05
_FEWEST_ROWS = 3
# Shares of the picture's content.
_IN_LINES = 0.75
_ROW_WIDTH = 0.5
_ROWS_SHARE = 0.5
_RULING_WIDTH = 0.97
_PAPER = 0.3
_DIMMEST_PAPER = 95


def is_photograph(pixels: NDArray[np.uint8]) -> bool:
    """Whether little of a page is paper and it shows no table, as with a cover."""
    sample = pixels[::16, ::16, :3]
    dimmest, brightest = sample.min(axis=2), sample.max(axis=2)
    if np.mean((dimmest > _DIMMEST_PAPER) & (brightest - dimmest < 0.4 * brightest)) > _PAPER:
        return False
    step = max(1, max(pixels.shape) // 1000)
    return not may_show_table(pixels[::step, ::step])


def may_show_table(pixels: NDArray[np.uint8]) -> bool:
    """Whether the picture is mostly lines of text, upright or sideways, that stand in columns."""
    grey = pixels[..., 1].astype(np.int16)
    return min(grey.shape) > 2 * _STRIPS and (
        _has_rows(grey, _FEWEST_ROWS) or (len(grey) > _PAGE_HIGH and _has_rows(grey.T, 3 * _FEWEST_ROWS))
    )


def _has_rows(grey: NDArray[np.int16], fewest: int) -> bool:
    strokes = _levelled(_strokes(grey))
    counts = strokes.sum(axis=1)
    if not counts.any():
        return False
    bands = _runs(counts > max(2, 0.08 * np.percentile(counts[counts > 0], 90)), 1)
    lines = [(top, bottom) for top, bottom in bands if _LOWEST_LINE <= bottom - top <= _HIGHEST_BAND]
    if sum(counts[top:bottom].sum() for top, bottom in lines) < _IN_LINES * counts.sum():
        return False
    columns = np.flatnonzero(strokes.any(axis=0))
    if len(lines) > 4 * _FEWEST_ROWS and grey.size > _PAGE_AREA:
        return True  # a scanned page under a heading
    rows = []
    for top, bottom in lines:
        phrases = _runs(strokes[top:bottom].any(axis=0), min(bottom - top, _TALLER_THAN_TYPE))
        has_word = max(stop - start for start, stop in phrases) > min(2 * (bottom - top), 3 * _TALLER_THAN_TYPE)
        if len(phrases) > 1 and has_word and phrases[-1][1] - phrases[0][0] > _ROW_WIDTH * np.ptp(columns):
            rows.append((bottom - top, phrases))
    aligned = sum(_are_aligned(upper, lower) for (_, upper), (_, lower) in pairwise(rows))
    if aligned > 3 * _FEWEST_ROWS:
        return True
    # A few rows must be close together, which the boxes of a diagram are not.
    is_dense = (bands[-1][1] - bands[0][0]) < _WIDEST_ROW * len(lines) and len(rows) > _ROWS_SHARE * len(lines)
    return aligned >= max(fewest - 1, 0.7 * (len(rows) - 1)) and is_dense and _is_ruled(grey, int(np.ptp(columns)))


def _is_ruled(grey: NDArray[np.int16], width: int) -> bool:
    """Whether rulings or bands run across at the top, the foot and somewhere between. A diagram's do not."""
    edges = _levelled(np.abs(grey[2:] - grey[:-2]) > _FAINT_EDGE)
    thick = edges[2:] | edges[1:-1] | edges[:-2]
    return len(_runs(thick.sum(axis=1) > _RULING_WIDTH * width, _LOWEST_LINE)) > 2


def _strokes(grey: NDArray[np.int16]) -> Mask:
    """Upright edges, but for those of rulings and shapes, which go on above or below."""
    edges: Mask = np.abs(grey[:, 1:] - grey[:, :-1]) > _EDGE
    near = edges | np.roll(edges, 1, axis=1) | np.roll(edges, -1, axis=1)
    long = near.copy()
    for shift in range(2, 2 * _TALLER_THAN_TYPE, 2):
        long &= np.roll(near, -shift, axis=0)
    for shift in (1, 2, 4, 8, 2):
        long |= np.roll(long, shift, axis=0)
    return edges & ~long


def _levelled(strokes: Mask) -> Mask:
    """With strips moved up or down, so that the lines of a slightly skewed scan are level."""
    strips = np.array_split(strokes, _STRIPS, axis=1)
    profiles = [strip.sum(axis=1) for strip in strips]
    places = np.linspace(-0.5, 0.5, _STRIPS)

    def sharpness(rise: int) -> float:
        moved = [np.roll(profile, round(rise * place)) for profile, place in zip(profiles, places, strict=True)]
        return float((np.sum(moved, axis=0) ** 2).sum())

    most = int(_STEEPEST * strokes.shape[1])
    rise = max([0, *range(-most, most + 1, 4)], key=sharpness)
    return np.hstack([np.roll(strip, round(rise * at), axis=0) for strip, at in zip(strips, places, strict=True)])


def _runs(marked: Mask | np.bool_, gap: int) -> list[tuple[int, int]]:
    """The start and stop of each run of true values, with gaps up to `gap` long passed over."""
    places = np.flatnonzero(marked)
    pieces = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(piece[0]), int(piece[-1]) + 1) for piece in pieces if len(piece)]


def _are_aligned(upper: list[tuple[int, int]], lower: list[tuple[int, int]]) -> bool:
    few, many = sorted((upper, lower), key=len)
    met = sum(any(start < end and stop > begin for begin, end in many) for start, stop in few)
    return met >= max(2, 0.8 * len(few))
