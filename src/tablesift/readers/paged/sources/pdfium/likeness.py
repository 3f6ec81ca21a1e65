"""Which character a glyph looks like, judged against the standard fonts that PDFium carries."""

from collections.abc import Iterator
from ctypes import c_ushort, string_at
from functools import cache
from typing import Any

import numpy as np
import pypdfium2_raw as raw
from msgspec import Struct

from tablesift.readers.paged.geometry.page import Floats
from tablesift.readers.paged.sources.pdfium.calls import pointer_to
from tablesift.readers.paged.sources.pdfium.scene import own_boxes

SIGNS = "+=<>±×÷≤≥≠≈∼°′″•∗→←↑↓∞√()[]/%†‡✓"
GREEK = "αβγδεηθκλμπρστφχψωΔΣΩΦ"
_ASCII = "".join(map(chr, range(0x21, 0x7F)))
_SPECIMENS = {
    b"Symbol": SIGNS[:-3] + GREEK,
    b"ZapfDingbats": "✓",
    b"Times-Roman": _ASCII + "±×÷°†‡μ",
    b"Times-Italic": _ASCII,
    b"Times-Bold": _ASCII + "±×",
    b"Helvetica": _ASCII + "±×÷°†‡μ",
}
_OTHER_NAMES = str.maketrans("μΔΩ", "\u00b5\u2206\u2126")
"""As the standard fonts call them."""

PIXELS = 48
"""To a font size."""
_GRID = 16
_BLUR = 1.0
"""In squares of the grid."""
_FLATTEST = 0.3
"""A box that is less than this high for its width holds only a dash."""
_SLANT = 0.25
_SOLID = 0.5

# What a difference in proportions, and in the height of the top and the foot, counts beside one in shape.
_PROPORTION_WEIGHT = 0.2
_PLACE_WEIGHT = 0.25


class Ink(Struct):
    pixels: Floats
    """From 0 to 1, upright, cut to the glyph."""
    top: float
    bottom: float
    """Above the baseline, in font sizes."""

    @property
    def is_dash(self) -> bool:
        height, width = self.pixels.shape
        solid = self.pixels.max(axis=0).min() > _SOLID * self.pixels.max() and self.pixels.max(axis=1).min() > 0
        is_straight = np.ptp(self.pixels[:, 1:-1].argmax(axis=0)) < height / 2 if width > 2 else False
        return bool(height < _FLATTEST * width and solid and is_straight and 0.1 < self.bottom < 0.5)


def draw(document: Any, page: Any, text: Any, scale: float) -> Floats:
    """A text object by itself, over its bounds."""
    if not (bitmap := raw.FPDFTextObj_GetRenderedBitmap(document, page, text, scale)):
        return np.zeros((0, 0))
    height, stride = raw.FPDFBitmap_GetHeight(bitmap), raw.FPDFBitmap_GetStride(bitmap)
    data = string_at(raw.FPDFBitmap_GetBuffer(bitmap), height * stride)
    raw.FPDFBitmap_Destroy(bitmap)
    return np.frombuffer(data, np.uint8).reshape(height, stride)[:, 3::4] / 255


def trimmed(pixels: Floats) -> Floats:
    """Without its blank margins."""
    inked = pixels > 0.25 * pixels.max(initial=0)
    rows, columns = inked.any(axis=1).nonzero()[0], inked.any(axis=0).nonzero()[0]
    return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else pixels[:0, :0]


def _shape(pixels: Floats) -> Floats:
    """Stretched over a square and blurred, so that the weight of the strokes matters little."""
    down, across = (
        np.exp(-0.5 * (((np.arange(n) + 0.5) * _GRID / n - np.arange(_GRID)[:, None] - 0.5) / _BLUR) ** 2)
        for n in pixels.shape
    )
    shape: Floats = (down @ pixels @ across.T).ravel()
    shape -= shape.mean() * 0.8
    return shape / (float(np.linalg.norm(shape)) + 1e-9)


def _measures(ink: Ink) -> list[float]:
    height, width = ink.pixels.shape
    return [_PROPORTION_WEIGHT * np.log(width / height), _PLACE_WEIGHT * ink.top, _PLACE_WEIGHT * ink.bottom]


def _variants(character: str, pixels: Floats) -> Iterator[tuple[str, Floats]]:
    """A specimen, and the forms of it that other fonts have and the standard ones lack."""
    yield character, pixels
    height, width = pixels.shape
    if character == "+":
        underlined = pixels.copy()
        underlined[-round(pixels[:, 1].sum()) or -1 :] = 1
        yield "±", underlined
    elif character in GREEK:
        slanted = np.zeros((height, width + height))
        for row, line in enumerate(pixels):
            slanted[row, (shift := round(_SLANT * (height - row))) : shift + width] = line
        yield character, trimmed(slanted)


@cache
def _specimens() -> tuple[list[str], Floats, Floats]:
    document = raw.FPDF_CreateNewDocument()
    names, inks = [], []
    for font, characters in _SPECIMENS.items():
        for character in characters:
            for spelling in dict.fromkeys((character.translate(_OTHER_NAMES), character)):
                text = raw.FPDFPageObj_NewTextObj(document, font, PIXELS)
                raw.FPDFText_SetText(text, (c_ushort * 2)(ord(spelling)))
                _, top, _, bottom = own_boxes([pointer_to(text)])[0] / PIXELS
                pixels = trimmed(draw(document, None, text, 1))
                raw.FPDFPageObj_Destroy(text)
                if pixels.size:
                    for name, variant in _variants(character, pixels):
                        names.append(name)
                        inks.append(Ink(variant, top, bottom))
                    break
    raw.FPDF_CloseDocument(document)
    return names, np.array([_shape(ink.pixels) for ink in inks]), np.array(list(map(_measures, inks)))


def distances(ink: Ink) -> dict[str, float]:
    """How unlike each known character the glyph is, the most alike first. Twins are near 0 and strangers past 0.5."""
    names, shapes, measures = _specimens()
    unlike = 1 - shapes @ _shape(ink.pixels) + np.abs(measures - _measures(ink)).sum(axis=1)
    found: dict[str, float] = {}
    for at in unlike.argsort().tolist():
        found.setdefault(names[at], float(unlike[at]))
    return found
