"""Text that is not stored as it is read: accents that are glyphs of their own, and right-to-left scripts."""

import re
from unicodedata import bidirectional, normalize

import numpy as np

from tablesift.readers.paged.sources.pdfium.document import NOTHING, PdfPage

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛^~",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0302\u0303",
        strict=True,
    )
)
_ACCENTS |= {mark: mark for mark in _ACCENTS.values()}
ACCENTS = "".join(_ACCENTS)
RIGHT_TO_LEFT = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_NEAR = (1, -1, 2, -2)
_FAR = (*_NEAR, *range(-3, -80, -1))
"""PDFium puts an accent that is drawn by itself after the whole text that it stands over."""
WORD_GAP = 0.12
"""In glyph heights."""

_find_accents = re.compile(f"[{re.escape(ACCENTS)}]").finditer
_find_lines = re.compile("[^\r\n]+").finditer
_has_right_to_left = re.compile(f"[{RIGHT_TO_LEFT}]").search
_find_islands = re.compile(
    rf"[^\W{RIGHT_TO_LEFT}](?:[^\s{RIGHT_TO_LEFT}]*[^\W{RIGHT_TO_LEFT}])?%?(?: [A-Za-z]+)*"
).finditer
_MIRRORED = str.maketrans("()[]", ")(][")


def _by_glyph(page: PdfPage) -> str:
    """The halves of a character beyond U+FFFF stay apart."""
    return page.units.astype(np.uint32).tobytes().decode("utf-32-le", "surrogatepass")


def join_accents(page: PdfPage) -> None:
    """Puts each accent on the letter that it stands over or under."""
    text = _by_glyph(page)
    for found in _find_accents(text):
        at = found.start()
        steps = _NEAR if found[0].isascii() else _FAR
        near = [at + step for step in steps if 0 <= at + step < len(text) and text[at + step].isalpha()]
        (left, top, right, bottom), *boxes = page.ink_boxes([at, *near]).tolist()
        for letter, box in zip(near, boxes, strict=True):
            if not box[0] < (left + right) / 2 < box[2]:
                continue
            whole = normalize("NFC", chr(page.units[letter]).replace("ı", "i") + _ACCENTS[found[0]])
            reach = (box[1] - box[3]) / 2
            if len(whole) == 1 and box[3] - reach < top and bottom < box[1] + reach:
                page.units[letter], page.units[at] = ord(whole), NOTHING
                break


def order_lines(page: PdfPage) -> None:
    """Sets `page.order` so that lines with right-to-left letters go from left to right, as all others do.

    PDFium turns some of their words round and some not, and its versions differ in which.
    """
    text, page.order = _by_glyph(page), np.arange(len(page.units))
    for line in _find_lines(text):
        if _has_right_to_left(line[0]):
            glyphs = np.arange(*line.span())[::-1]  # the letters of a ligature share a box
            page.order[line.start() : line.end()] = glyphs[
                page.space().boxes(page.glyph_boxes(glyphs.tolist()))[:, 0].argsort(kind="stable")
            ]


def ordered_text(page: PdfPage) -> str:
    """The page's text with those lines in the order of reading."""
    assert page.order is not None
    parts = list(text := _by_glyph(page))
    for line in _find_lines(text):
        if _has_right_to_left(line[0]):
            glyphs = [at for at in page.order[line.start() : line.end()].tolist() if text[at] != " "]
            left, top, right, bottom = page.space().boxes(page.glyph_boxes(glyphs)).T
            apart = [False, *(left[1:] - right[:-1] > WORD_GAP * (bottom - top)[1:]).tolist()]
            seen = "".join(" " * gap + text[at] for at, gap in zip(glyphs, apart, strict=True))
            parts[line.start() : line.end()] = [as_read(seen), *[""] * (len(line[0]) - 1)]
    return "".join(parts).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def as_read(seen: str) -> str:
    """Text as it stands from left to right, in the order of reading. Numbers and Latin words keep their direction."""
    letters = [at for at, character in enumerate(seen) if bidirectional(character) in ("R", "AL")]
    if not letters:
        return seen
    is_latin = sum(bidirectional(character) == "L" for character in seen) > len(letters)
    start, stop = (letters[0], letters[-1] + 1) if is_latin else (0, len(seen))
    stretch = list(part := seen[start:stop])
    for island in _find_islands(part):
        stretch[island.start() : island.end()] = island[0][::-1]
    turned = "".join(reversed(stretch))
    if next((character for character in turned if character in "()[]"), "(") in ")]":
        turned = turned.translate(_MIRRORED)
    return seen[:start] + turned + seen[stop:]
