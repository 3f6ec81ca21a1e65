"""One line as a recogniser gives it."""

import re

import numpy as np
from msgspec import Struct

from tablesift.meaning.numbers import is_number
from tablesift.readers.paged.sources.raster.vision.pixels import Pixels

_is_numeric = re.compile(r"[-−–—+(（$ ]*[\d.,，．%)） ]*\d[\d.,，．%)） ]*").fullmatch
_is_grouped = re.compile(r"[-−(]?\d{1,3}(?:(?:,\d{3})+(?:\.\d+)?|\.\d+)[%)]?").fullmatch
_HALF_WIDTH = str.maketrans("，．（）−–—", ",.()---")
_REACH = 0.62
"""How far a character's ink may lie from where it was recognised, in heights of the line."""


class Text(Struct):
    text: str
    centres: list[float]
    """Of each character, as shares of the line's width."""
    chances: list[float]
    """That each character is right."""

    @property
    def confidence(self) -> float:
        return min([chance for char, chance in zip(self.text, self.chances, strict=True) if char != " "], default=0.0)

    @property
    def usual_chance(self) -> float:
        chances = [chance for char, chance in zip(self.text, self.chances, strict=True) if char != " "]
        return sum(chances) / len(chances) if chances else 0.0

    @property
    def tight(self) -> str:
        return self.text.replace(" ", "")

    @property
    def is_numeric(self) -> bool:
        """Whether it has only digits and their punctuation, be it a number or not."""
        return bool(_is_numeric(self.text))

    @property
    def is_grouped(self) -> bool:
        """Whether it is one number with commas or a point, whatever gaps the type leaves after them."""
        return bool(_is_grouped(self.tight.translate(_HALF_WIDTH))) and not re.search(r"\d \d", self.text)

    @property
    def is_well_formed(self) -> bool:
        text = self.text.strip().translate(_HALF_WIDTH)
        return self.is_grouped or is_number(text) or self.tight.isdigit() or all(map(is_number, text.split()))

    def words(self) -> list["Text"]:
        spans = [slice(*found.span()) for found in re.finditer(r"\S+", self.text)]
        return [Text(self.text[span], self.centres[span], self.chances[span]) for span in spans]

    @classmethod
    def of_words(cls, words: list["Text"]) -> "Text":
        centres = [centre for word in words for centre in (word.centres[0], *word.centres)]
        chances = [chance for word in words for chance in (1.0, *word.chances)]
        return cls(" ".join([word.text for word in words]), centres[1:], chances[1:])

    def coverage(self, ink: Pixels, height: float) -> float:
        """The share of the ink that has a character near it. An unknown script is left blank, not misread."""
        columns = np.flatnonzero(ink.any(axis=0))
        centres = [centre for char, centre in zip(self.text, self.centres, strict=True) if char != " "]
        if not centres or not len(columns):
            return 0.0
        distances = np.abs(columns[:, None] - np.array(centres) * ink.shape[1]).min(axis=1)
        return float(np.mean(distances < _REACH * height))


NO_TEXT = Text("", [], [])


def half_width(text: str) -> str:
    return text.translate(_HALF_WIDTH)
