"""The boxes of a page's glyphs, without asking PDFium for each letter inside a word."""

import numpy as np

from tablesift.readers.paged.geometry.page import Floats, Mask
from tablesift.readers.paged.sources.pdfium.calls import Ints
from tablesift.readers.paged.sources.pdfium.document import PdfPage
from tablesift.readers.paged.sources.pdfium.space import Space

_FEWEST_SPARED = 150
"""Letters. Fewer do not pay for the check."""
# In glyph heights.
_NARROWEST_LETTER = 0.1
_WIDEST_LETTER = 0.6
_WIDE_LETTER_EXTRA = 0.4
_SAME_LEVEL = 0.01

_CAPITAL, _SMALL = 1, 3
_CASES = np.zeros(0x10000, np.uint8)
for _first, _last, _case in ("A", "Z", _CAPITAL), ("А", "Я", _CAPITAL), ("a", "z", _SMALL), ("а", "я", _SMALL):
    _CASES[ord(_first) : ord(_last) + 1] = _case


def word_boxes(page: PdfPage, space: Space, indexes: Ints) -> tuple[Ints, Ints, Floats]:
    """Some of the glyphs, how many letters each stands for, and the box of those letters.

    A word's first letter stands for all but its last, where the two are as level and as far apart as that many
    letters make them. Figures are always measured one by one.
    """
    inner = _inner_letters(page)
    if page.clips is None and page.order is None and np.count_nonzero(inner) >= _FEWEST_SPARED:
        for _ in range(2):
            kept = (~inner[indexes]).nonzero()[0]
            lengths = np.concatenate((kept[1:], [len(indexes)])) - kept
            boxes = space.boxes(page.glyph_boxes(indexes[kept].tolist()))
            firsts = (lengths[:-1] > 1).nonzero()[0]
            odd = firsts[~_are_words(boxes, firsts, lengths[firsts] - 1)]
            if not len(odd) and len(kept) and kept[0] == 0 and lengths[-1] == 1:
                boxes[firsts, 2] = boxes[firsts + 1, 0]
                return indexes[kept], lengths, boxes
            for start, length in zip(kept[odd].tolist(), lengths[odd].tolist(), strict=True):
                inner[indexes[start : start + length]] = False
    return indexes, np.ones(len(indexes), np.int64), space.boxes(page.glyph_boxes(indexes.tolist()))


def _inner_letters(page: PdfPage) -> Mask:
    """A doubled letter is none, since it may be printed twice in one place."""
    cases, differs = _CASES.take(page.units), page.units[1:] != page.units[:-1]
    inner = np.zeros(len(cases), bool)
    inner[1:-1] = ((cases[1:-1] & cases[2:]) == _SMALL) & (cases[:-2] > 0) & differs[1:] & differs[:-1]
    return inner


def _are_words(boxes: Floats, firsts: Ints, between: Ints) -> Mask:
    """Whether each first glyph and the next one that was measured leave room for the letters between them alone."""
    _, top, right, bottom = boxes[firsts].T
    left, next_top, _, next_bottom = boxes[firsts + 1].T
    height, room = bottom - top, left - right
    fits: Mask = np.abs(next_top - top) + np.abs(next_bottom - bottom) < _SAME_LEVEL * height
    fits &= room > _NARROWEST_LETTER * between * height
    fits &= room < (_WIDEST_LETTER * between + _WIDE_LETTER_EXTRA) * height
    return fits
