"""Glyphs that their font names wrongly or not at all, such as the minus that a font of signs calls 2.

A sign is named after its shape. No digit or Latin letter ever is: a glyph that cannot be named becomes U+FFFD.
"""

import re
from collections import defaultdict
from ctypes import byref, c_int, c_size_t, c_void_p, create_string_buffer
from itertools import product

import numpy as np
import pypdfium2_raw as raw
from msgspec import Struct

from tablesift.readers.decoding import UNDECODED
from tablesift.readers.paged.sources.pdfium.calls import Ints, bare, each, pointer
from tablesift.readers.paged.sources.pdfium.document import PdfPage
from tablesift.readers.paged.sources.pdfium.likeness import GREEK, PIXELS, SIGNS, Ink, distances, draw, trimmed
from tablesift.readers.paged.sources.pdfium.scene import own_boxes, own_matrix
from tablesift.readers.symbol_fonts import as_drawn

# Distances between shapes.
_ALIKE = 0.33
_CLEARLY_NEARER = 0.025
_BENEFIT_OF_DOUBT = 0.12
_UNLIKE = 0.5

_MOST_SIGNS = 40
"""A font with more unnamed glyphs on one page is a garbled alphabet, which only OCR can read."""
_MOST_DRAWN = 600
_MOST_PIXELS = 8_000_000
_EACH_ITS_OWN = 0x10000
_HYPHEN = 2
"""PDFium's code for one that ends a line."""
_LONGEST_HYPHEN = 0.4
"""In font sizes."""
_FIGURE_MARKS = "0123456789.,$"
_TICKS = "✓✗☑☒"
_TWINS = ("•·.", "∗*", "∼~", "′'`", '″"', "/′", "×x", "°o")
"""Glyphs that only their font's word tells apart."""

_is_sign_font = re.compile(rb"Symbol|Greek|Math|Pi(?![a-z])|Adv(?:P|MT)|CM(?:SY|MI|EX)|M[TS]SY|MTMI", re.I).search
_find_fused_figures = re.compile(rb"\.\d+[2356]\d+\.\d").finditer
_font_name = bare(raw.FPDFFont_GetBaseFontName)
_font_data = bare(raw.FPDFFont_GetFontData)
_is_embedded = bare(raw.FPDFFont_GetIsEmbedded, c_int)
_get_font = bare(raw.FPDFTextObj_GetFont, c_void_p)

# Fonts of signs keep them under digits, a few marks and letters, and codes that are no characters.
_GAP, _PLUS_MINUS, _OPERATOR, _DIGIT, _POINT, _MU, _E, _UNIT, _LETTER, _ODD, _OTHER = range(11)
_KINDS = np.full(0x10000, _OTHER, np.uint16)
_KINDS[[*range(0x20), *range(0x7F, 0xA0), *range(0x100, 0x370), *range(0xE000, 0xF900), 0xFFFD]] = _ODD
_KINDS[[*range(0x41, 0x5B), *range(0x61, 0x7B)]] = _LETTER
for _kind, _characters in {
    _GAP: " \r\n\xa0([/",
    _PLUS_MINUS: "12",
    _OPERATOR: "356",
    _DIGIT: "04789",
    _POINT: ".,$",
    _MU: "m",
    _E: "e",
    _UNIT: "glLM",
    _ODD: "!#^¼½þðÞ",
}.items():
    _KINDS[list(map(ord, _characters))] = _kind


def _may_be_sign(before: int, kind: int, after: int) -> bool:
    """By the kinds of a glyph and of its neighbours. This only has to notice a font somewhere on the page."""
    digits, letters = (_PLUS_MINUS, _OPERATOR, _DIGIT), (_MU, _E, _UNIT, _LETTER)
    if kind == _ODD:
        return True
    if kind == _PLUS_MINUS:
        return before in (_GAP, *letters) and after in (_GAP, _POINT, *digits)
    if kind == _POINT:
        return (before in (_GAP, *letters) and after in digits) or before == _GAP == after
    if kind == _E and before in digits:
        return after in digits
    if kind == _MU and before in (_GAP, *digits) and after in (_MU, _UNIT):
        return True
    return kind in (_OPERATOR, *letters) and before == _GAP == after


_SUSPECT = np.zeros(0x1000, bool)
_SUSPECT[[a << 8 | b << 4 | c for a, b, c in product(range(_OTHER + 1), repeat=3) if _may_be_sign(a, b, c)]] = True


class _Font(Struct):
    """What a document has shown of one font so far. None of it depends on the page that showed it."""

    family: str
    is_embedded: bool
    is_for_signs: bool
    trusted: set[int] = set()
    """Codes whose glyphs are what they are called."""
    looks: dict[int, dict[str, float]] = {}


class Namer:
    """For the pages of one document."""

    def __init__(self) -> None:
        self._fonts: dict[tuple[bytes, int], _Font] = {}
        self._name, self._length = create_string_buffer(128), c_size_t()

    def rename(self, page: PdfPage) -> None:
        """Corrects `page.units`."""
        suspects = _suspects(page)
        fonts = _fonts_of(page, suspects)
        # One glyph stands for all of its font and code.
        samples = dict(zip(zip(fonts, page.units[suspects].tolist(), strict=True), suspects, strict=True))
        known = {address: self._font(address) for address in set(fonts) if address}
        doubted = {
            address
            for (address, code), glyph in samples.items()
            if address and code not in known[address].trusted and _is_doubted(page, known[address], code, glyph)
        }
        if not doubted:
            return
        members: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        codes = page.units.tolist()
        for glyph, address in enumerate(_fonts_of(page, list(range(len(codes))))):
            if address in doubted and not (codes[glyph] in (10, 13, 32) and page.is_added(glyph)):
                # Any number of different glyphs may be called U+FFFD.
                members[address][_EACH_ITS_OWN + glyph if codes[glyph] == 0xFFFD else codes[glyph]].append(glyph)
        for address, glyphs in members.items():
            for code, name in _names(page, known[address], {code: at[0] for code, at in glyphs.items()}).items():
                page.units[glyphs[code]] = ord(name)

    def _font(self, address: int) -> _Font:
        # An address lasts only as long as its page.
        handle = pointer(address)
        self._name[0], self._length.value = b"\0", 0
        _font_name(handle, self._name, c_size_t(len(self._name)))
        _font_data(handle, None, c_size_t(0), byref(self._length))
        name, length = key = self._name.value, self._length.value
        if not (font := self._fonts.get(key)):
            family = re.split("[-,]", name.decode("latin-1").rpartition("+")[2])[0]
            font = _Font(family, not length or _is_embedded(handle) == 1, bool(_is_sign_font(name)))
            if length:  # fonts whose glyphs are drawings cannot be told apart
                self._fonts[key] = font
        return font


def _suspects(page: PdfPage) -> list[int]:
    kinds = np.zeros(len(page.units) + 2, np.uint16)
    _KINDS.take(page.units, out=kinds[1:-1], mode="wrap")
    suspects: Ints = _SUSPECT.take(kinds[:-2] << 8 | kinds[1:-1] << 4 | kinds[2:]).nonzero()[0]
    fused = _find_fused_figures(page.units.astype(np.uint8).tobytes())
    return [*suspects.tolist(), *(at for found in fused for at in range(*found.span()))]


def _fonts_of(page: PdfPage, glyphs: list[int]) -> list[int | None]:
    return list(each(_get_font, map(pointer, page.glyph_objects(glyphs))))


def _is_no_character(page: PdfPage, code: int, glyph: int) -> bool:
    is_void = (
        (code < 0x20 and code not in (_HYPHEN, 9, 10, 13))
        or 0x7F <= code < 0xA0
        or code == 0xFFFD
        or code >= _EACH_ITS_OWN
    )
    return is_void or page.count_unmapped([glyph]) > 0


def _is_doubted(page: PdfPage, font: _Font, code: int, glyph: int) -> bool:
    if _is_no_character(page, code, glyph):
        return True
    if _new_name(page, font, code, glyph, named=True):
        return True
    if code != _HYPHEN:
        font.trusted.add(code)
    return False


def _names(page: PdfPage, font: _Font, samples: dict[int, int]) -> dict[int, str]:
    """The new name of each code that needs one."""
    unnamed = {code for code, glyph in samples.items() if _is_no_character(page, code, glyph)}
    if sum(0x7F < code < _EACH_ITS_OWN for code in unnamed) > _MOST_SIGNS or len(unnamed) > _MOST_DRAWN:
        return dict.fromkeys(unnamed, UNDECODED)
    # Old fonts that name nothing often follow ASCII all the same.
    agree = [_agrees(chr(code), _look(page, font, code, samples[code])) for code in unnamed if 0x20 < code < 0x7F]
    follows_ascii = 2 * sum(agree) > len(agree)
    if not font.is_embedded:
        follows_ascii &= 4 * len(agree) > 3 * len(unnamed)
    names = {}
    for code, glyph in samples.items():
        if code in unnamed and follows_ascii and 0x20 <= code < 0x7F:
            look = _look(page, font, code, glyph)
            if _is_stranger(chr(code), look) and (_sign(look) or chr(code).isdigit()):
                names[code] = _sign(look) or UNDECODED
        elif name := _new_name(page, font, code, glyph, named=code not in unnamed):
            names[code] = name
    return names


def _new_name(page: PdfPage, font: _Font, code: int, glyph: int, named: bool) -> str | None:
    if not named:
        return _sign(_look(page, font, code, glyph)) or UNDECODED
    character = chr(code)
    if 0xE000 <= code < 0xF900:
        # Most are bullets, which need no name.
        if (drawn := as_drawn(character, font.family)) != character:
            return drawn if drawn in _TICKS or (font.is_for_signs and drawn != UNDECODED) else None
        return _sign(_look(page, font, code, glyph)) if font.is_for_signs else None
    if not font.is_embedded or not (0x20 < code < 0x7F or character in "¼½þðÞ"):
        return None
    if not (font.is_for_signs or code > 0x7F or _is_misshapen(page, character, glyph)):
        return None
    look = _look(page, font, code, glyph)
    if _agrees(character, look) or " " in look:
        return None
    sign = _sign(look)
    if sign and any(character in twins and sign in twins for twins in _TWINS):
        return None
    if sign in ("−", "-") and not character.isdigit():
        return None if character == "-" else "–" if character.isalpha() else sign
    return sign or (
        UNDECODED if font.is_for_signs and character in _FIGURE_MARKS and _is_stranger(character, look) else None
    )


def _agrees(character: str, look: dict[str, float]) -> bool:
    return character in look and look[character] < min(look.values()) + _BENEFIT_OF_DOUBT


def _is_stranger(character: str, look: dict[str, float]) -> bool:
    return not _agrees(character, look) and look.get(character, _UNLIKE) >= _UNLIKE


def _sign(look: dict[str, float]) -> str | None:
    """The sign, Greek letter or space that a glyph clearly is."""
    name, distance = next(iter(look.items()), ("?", 1.0))
    twins = "".join(twins for twins in _TWINS[:5] if name in twins)
    name = twins[:1] if twins and name not in "./" else name
    rival = min((far for other, far in look.items() if other != name and other not in twins), default=1.0)
    return name if name in f"{SIGNS}{GREEK}−- " and distance < min(_ALIKE, rival - _CLEARLY_NEARER) else None


def _upright_box(page: PdfPage, glyph: int) -> tuple[float, float, float]:
    """The width of a glyph's ink, and its top and foot above the baseline, in font sizes."""
    a, b, c, d, _, _ = page.glyph_matrices([glyph])[0].tolist()
    left, top, right, bottom = page.ink_boxes([glyph])[0].tolist()
    x, y = page.glyph_origins([glyph])[0].tolist()
    scale = (a * d - b * c) * float(page.glyph_sizes([glyph])[0]) or 1.0
    corners = (left - x, top - y), (right - x, bottom - y)
    across = [(dx * d - dy * c) / scale for dx, dy in corners]
    up = [(dy * a - dx * b) / scale for dx, dy in corners]
    return abs(across[1] - across[0]), max(up), min(up)


def _is_misshapen(page: PdfPage, character: str, glyph: int) -> bool:
    """Whether the box of its ink is not that of the character, which is cheap to see."""
    width, top, bottom = _upright_box(page, glyph)
    if not 0 < top < 1.5:
        return False
    if character.isdigit() or character == "$":
        return width > 0.88 * (top - bottom) or bottom > 0.12
    if character in ".,":
        return top > 0.4
    return character == "#" or (character.isalpha() and (top - bottom < 0.2 or (character == "m" and bottom < -0.12)))


def _look(page: PdfPage, font: _Font, code: int, glyph: int) -> dict[str, float]:
    if code not in font.looks or code >= _EACH_ITS_OWN:
        if not font.is_embedded and not font.is_for_signs:
            # PDFium draws such a code as the character of that number, if at all.
            look = {chr(code): 0.0} if 0x20 <= code < 0x7F else {}
        elif (ink := _ink(page, glyph)) is None:
            look = {}
        elif not ink.pixels.size:
            look = {" ": 0.0} if font.is_embedded else {}
        elif ink.is_dash:
            look = {"−" if ink.pixels.shape[1] > _LONGEST_HYPHEN * PIXELS else "-": 0.0}
        else:
            look = distances(ink)
        font.looks[code] = look
    return font.looks[code]


def _ink(page: PdfPage, glyph: int) -> Ink | None:
    """None where it cannot be drawn."""
    width, top, bottom = _upright_box(page, glyph)
    address = page.glyph_objects([glyph])[0]
    on_page, in_form = page.glyph_matrices([glyph]).reshape(3, 2), own_matrix(pointer(address))
    left, high, right, low = own_boxes([pointer(address)])[0].tolist()
    size = abs(float(page.glyph_sizes([glyph])[0])) * float(np.hypot(*in_form[1]))
    if not 0.02 < max(width, top - bottom) < 3:  # bitmap fonts state any size
        size, top, bottom = size * max(width, top - bottom) / 0.7, 0.6, 0.0
    if (
        not size
        or not np.linalg.det(on_page[:2])
        or (right - left) * (high - low) * (PIXELS / size) ** 2 > _MOST_PIXELS
    ):
        return None
    scale = PIXELS / size
    pixels = draw(page.document, page.handle, raw.FPDF_PAGEOBJECT.from_buffer(c_void_p(address)), scale)
    if not pixels.any():
        return Ink(pixels[:0, :0], top, bottom) if top - bottom < 0.02 else None
    corners = (page.ink_boxes([glyph]).reshape(2, 2) - on_page[2]) @ np.linalg.inv(on_page[:2]) @ in_form[:2]
    xs, ys = ((corners + in_form[2] - (left, high)) * (scale, -scale)).T
    pixels = pixels[max(0, int(ys.min()) - 1) : int(ys.max()) + 3, max(0, round(xs.min())) : round(xs.max()) + 1]
    if top - bottom < 0.02:
        pixels = pixels[:0]
    if np.linalg.det(in_form[:2]) < 0:
        pixels, in_form = pixels[::-1], in_form * (1, -1)
    turns = round(np.arctan2(in_form[0, 1], in_form[0, 0]) / (np.pi / 2))
    return Ink(trimmed(np.rot90(pixels, -turns)), top, bottom)
