"""One box of text, and the looks that the recogniser takes at it."""

import re
from collections import defaultdict
from functools import cached_property
from statistics import median_low

import numpy as np

from tablesift.readers.paged.sources.raster.recognition import paddle
from tablesift.readers.paged.sources.raster.recognition.paddle import Look
from tablesift.readers.paged.sources.raster.recognition.text import Text, half_width
from tablesift.readers.paged.sources.raster.vision.pixels import Boxes, Pixels, stretches, within
from tablesift.readers.paged.sources.raster.vision.roles import glyph_extents, looks_chinese
from tablesift.readers.paged.sources.raster.vision.sheet import Sheet

# The first look is squeezed, for speed. Squeezed further, the model drops one of two equal digits, and is sure of it.
_QUICK = Look(26, 24, 32)
_QUICK_CHINESE = Look(27, 20, 32)
_NARROWEST_GLYPH = 14.5
"""In the model's pixels."""
_CLOSER = (Look(36, 36), Look(42, 44), Look(28, 30))
_ENLARGED = Look(42, 36)
_COARSE = 12
"""In pixels of the original picture: a lower line has no detail to spare."""
_SURE_FIGURE = 0.9
_SURE_WORDS = 0.7
_POSSIBLE = 0.02
_COVERED = 0.93
_SPARSEST_TEXT = 0.13
"""The share of its box that the ink of a text takes."""
# In heights of a line.
_SPACE = 0.26
_DASH = 0.4
"""What is lower is no glyph but a dash."""


class TextLine:
    def __init__(self, grey: Pixels, level: float, usual: float, is_coarse: bool) -> None:
        """`grey` has a pixel to spare round the ink; `usual` is the height of a line on its page."""
        self.grey, self.level, self.usual, self.is_coarse = grey, level, usual, is_coarse
        self.height = max(len(grey), 0.9 * usual)
        self.looks: list[Text] = []

    @classmethod
    def cut(cls, sheet: Sheet, box: Boxes) -> "TextLine":
        return cls(within(sheet.grey, box, 1).copy(), sheet.level, sheet.height, sheet.original_height < _COARSE)

    def turned(self, quarters: int) -> "TextLine":
        """Anticlockwise."""
        return TextLine(np.ascontiguousarray(np.rot90(self.grey, quarters)), self.level, self.usual, self.is_coarse)

    def part(self, start: int, stop: int) -> "TextLine":
        return TextLine(self.grey[:, max(0, start - 1) : stop + 1], self.level, self.usual, self.is_coarse)

    def word_spans(self) -> list[tuple[int, int]]:
        """The first and last column of each stretch of ink between spaces."""
        spans: list[tuple[int, int]] = []
        for start, stop in stretches(self.ink).tolist():
            is_near = bool(spans) and start - spans[-1][1] < _SPACE * self.height
            spans.append((spans.pop()[0] if is_near else start, stop))
        return spans

    @cached_property
    def ink(self) -> Pixels:
        return self.grey < self.level

    @cached_property
    def core(self) -> Pixels:
        """The darker half of the ink, in which blurred glyphs stand apart."""
        return self.grey < min(self.level, (float(self.grey.min()) + 255) / 2 + 15)

    @property
    def full(self) -> Pixels:
        """As high as a full line, even if it has only small letters."""
        more = max(0, int(self.usual + 2 - len(self.grey)) // 2)
        return np.pad(self.grey, ((more, more), (0, 0)), constant_values=255)

    @property
    def is_dash(self) -> bool:
        return len(self.grey) - 2 < _DASH * self.usual and len(self.grey) - 2 <= self.grey.shape[1]

    @property
    def first(self) -> Text:
        if not self.looks:
            self.looks.append(self._dashes() if self.is_dash else self._look(self._quick_look()))
        return self.looks[0]

    def is_covered(self, text: Text) -> bool:
        return text.coverage(self.ink, self.height) > _COVERED

    @property
    def is_shaped_like_text(self) -> bool:
        high, wide = self.grey.shape
        return bool(
            0.6 * self.usual < high < 1.8 * self.usual and wide > self.usual and self.ink.mean() > _SPARSEST_TEXT
        )

    def is_mark(self, text: Text) -> bool:
        """Whether a reading is only what the model makes of something that is no text."""
        if self.is_shaped_like_text and re.search("[А-яё]{3}", text.text):
            return False  # Tesseract doubts every word that is not in its dictionary
        is_tall = len(self.grey) > 1.6 * self.usual and (len(text.tight) < 2 or not self.is_covered(text))
        if is_tall or self.ink.mean() < _SPARSEST_TEXT:
            return text.usual_chance < 0.9 or not any(map(str.isalnum, text.text))
        return text.usual_chance < (0.25 if text.is_numeric else 0.45)

    def read(self) -> Text:
        """With as many looks as it takes for a figure to be beyond doubt."""
        first = self.first
        needs_support = self.is_coarse and any(map(str.isdigit, first.text))
        if self.is_dash or (self._is_beyond_doubt(first) and not needs_support):
            return first
        if first.usual_chance < 0.5 and not self.is_shaped_like_text and self.grey.shape[1] > self.usual:
            return first
        second = self._look_closer(1)
        if second.tight != first.tight and (
            self.is_shaped_like_text or any(map(str.isdigit, first.text + second.text))
        ):
            self._look_closer(2)
        return self.best()

    def study(self) -> list[Text]:
        """Every closer look, and one for a figure alone if the picture bears that out."""
        if self.is_dash:
            return []
        self._look_closer(len(_CLOSER))
        if all(look.is_numeric for look in self.looks):
            return self.looks[1:]
        figure = self._look(_CLOSER[0]._replace(figures_only=True))
        is_whole = len(figure.tight) >= min(len(look.tight) for look in self.looks)
        return self.looks[1:] + [figure] * (is_whole and figure.confidence > _POSSIBLE)

    def best(self) -> Text:
        """The reading with the most support, and as sure as its surest look."""
        votes: dict[str, float] = defaultdict(float)
        for at, look in enumerate(self.looks):
            weight = (look.confidence + look.usual_chance) * (1 if at or self.is_coarse else 0.8)
            votes[look.tight] += weight * (0.4 if self._is_amiss(look) else 1)
        winner = max(votes, key=votes.__getitem__)
        return max((look for look in self.looks[::-1] if look.tight == winner), key=lambda look: look.confidence)

    def rivals(self, chosen: Text) -> list[str]:
        """The other numbers that were seen. The squeezed look does not count against two that agree."""
        is_outvoted = sum(look.tight == chosen.tight for look in self.looks[1:]) > 1
        others = [look for look in self.looks[is_outvoted:] if not self._is_amiss(look) and look.is_numeric]
        return sorted({half_width(look.text.strip()) for look in others if _digits(look) != _digits(chosen)})

    def _look(self, look: Look) -> Text:
        return paddle.recognise(self.grey, self.height, look)

    def _look_closer(self, count: int) -> Text:
        _ = self.first
        self.looks += [self._look(look) for look in _CLOSER[len(self.looks) - 1 : count]]
        return self.looks[count]

    def _quick_look(self) -> Look:
        if self.is_coarse:
            return _ENLARGED
        if looks_chinese(self.core):
            return _QUICK_CHINESE
        glyphs = len(stretches(self.core))
        narrowest = _NARROWEST_GLYPH * glyphs * self.height / self.grey.shape[1]
        return _QUICK._replace(wide=min(max(_QUICK.wide, narrowest), _CLOSER[0].wide))

    def _is_beyond_doubt(self, text: Text) -> bool:
        digits = [chance for char, chance in zip(text.text, text.chances, strict=True) if char.isdigit()]
        is_sure = text.confidence >= (_SURE_FIGURE if text.is_numeric else _SURE_WORDS)
        return is_sure and min(digits, default=1) >= _SURE_FIGURE and not self._is_amiss(text)

    def _is_amiss(self, text: Text) -> bool:
        """Whether the reading leaves ink unexplained, or is digits that make no number."""
        if not self.is_covered(text):
            return True
        if not text.is_numeric:
            return False
        return not text.is_well_formed or self._has_more_glyphs(half_width(text.text))

    def _has_more_glyphs(self, figure: str) -> bool:
        """Whether the ink shows more digits, marks or commas than were read. Fewer may show, as glyphs run together."""
        glyphs = glyph_extents(self.core)
        tallest = max((glyph.high for glyph in glyphs), default=0)
        if not (tall := [glyph for glyph in glyphs if glyph.high > 0.6 * tallest]):
            return False
        base, size = median_low(glyph.bottom for glyph in tall), median_low(glyph.high for glyph in tall)
        marks = [glyph for glyph in glyphs if glyph.top > base - 0.35 * size and glyph.bottom > base - 0.1 * size]
        return (
            len(tall) > len(re.findall(r"[\d()$]", figure)) + 2 * figure.count("%")
            or len(marks) > figure.count(",") + figure.count(".")
            or sum(mark.bottom > base + max(1.5, 0.12 * size) for mark in marks) > figure.count(",")
        )

    def _dashes(self) -> Text:
        """The model reads a lone dash as anything from 一 to a full stop, but its shape leaves no choice."""
        pieces = stretches(self.ink)[:3]
        if len(pieces) == 1 and not self.is_coarse and self.grey.shape[1] - 2 < 1.25 * (len(self.grey) - 2):
            return Text("•", [0.5], [1.0])
        text = "".join("—" if stop - start > 0.85 * self.usual else "-" for start, stop in pieces.tolist())
        return Text(text, (pieces.mean(axis=1) / self.grey.shape[1]).tolist(), [1.0] * len(text))


def _digits(text: Text) -> str:
    return re.sub(r"[^-\d.,(]", "", half_width(text.text))
