"""Fonts that come with reportlab. All are embedded, so that no font of the system has a say in the result.

None of them has Russian or Chinese, so those characters borrow glyphs: the text and the widths are true, while a
Russian word looks transliterated and a Chinese one looks like @@@.
"""

import re
from functools import cache
from math import fsum
from pathlib import Path
from typing import NamedTuple

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

FOLDER = Path(reportlab.__file__).parent / "fonts"
TYPE_1 = {"sans": ("_a______", "_ab_____"), "serif": ("_er_____", "_eb_____"), "mono": ("com_____", "cob_____")}
TRUE_TYPE = ("Vera", "VeraBd")
CYRILLIC = dict(zip("абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "abvgdeewzuuklmnoprctyfxuhwwbmbema", strict=True))
FULL_WIDTH = [*range(0x2500, 0x2540), *range(0x3001, 0x3020), *range(0x4E00, 0xA000), *range(0xFF01, 0xFF5F)]
WIDE = "\u2500-\u253f\u3001-\u301f\u4e00-\u9fff\uff01-\uff5e"

find_scripts = re.compile(f"([{WIDE}]+)|[^{WIDE}]+").finditer
find_words = re.compile(f"[（]?[{WIDE}][，。、；：）]?|[^ {WIDE}]+ *| +").findall


@cache
def font_name(family, bold):
    name = f"typeset-{family}-{bold}"
    if family in TYPE_1:
        stem = FOLDER / TYPE_1[family][bold]
        face = pdfmetrics.EmbeddedType1Face(f"{stem}.afm", f"{stem}.pfb")
        # Under a standard name, the font would stand in for that font in other tests.
        face.name = name
        pdfmetrics.registerTypeFace(face)
        pdfmetrics.registerFont(pdfmetrics.Font(name, name, "WinAnsiEncoding"))
        return name
    font = TTFont(name, FOLDER / f"{TRUE_TYPE[bold]}.ttf")
    font.face.name = name.encode()
    letters = CYRILLIC | {letter.upper(): model.upper() for letter, model in CYRILLIC.items()} | {"№": "N"}
    for letter, model in (letters | dict.fromkeys(map(chr, FULL_WIDTH), "@")).items():
        font.face.charToGlyph[ord(letter)] = font.face.charToGlyph[ord(model)]
        font.face.charWidths[ord(letter)] = font.face.charWidths[ord(model)]
    pdfmetrics.registerFont(font)
    return name


class Font(NamedTuple):
    family: str
    size: float
    bold: bool = False

    def pieces(self, text):
        """The text cut where its font changes, as pairs of a font's name and a piece."""
        return [(font_name("vera" if found[1] else self.family, self.bold), found[0]) for found in find_scripts(text)]

    def width(self, text):
        return self.size * _width(self.family, self.bold, text)

    def wrap(self, text, width, first=0.0, later=0.0):
        """The lines of the text, given the indents of the first line and of the later ones."""
        lines, used = [""], first
        for word in find_words(text):
            if lines[-1] and used + self.width(word.rstrip()) > width + 0.01:
                lines.append("")
                used = later
            lines[-1] += word
            used += self.width(word)
        return [line.rstrip() for line in lines]


@cache
def _width(family, bold, text):
    # `fsum`, here and in the layout, since `sum` rounds differently from Python 3.12 on.
    return fsum(pdfmetrics.stringWidth(piece, name, 1) for name, piece in Font(family, 1, bold).pieces(text))
