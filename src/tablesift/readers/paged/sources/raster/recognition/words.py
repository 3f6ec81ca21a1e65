"""A recognised line placed on its ink: where its spaces and wide gaps are, its baseline and its font size."""

import re
from itertools import pairwise

import numpy as np

from tablesift.language.characters import is_han
from tablesift.language.text import is_cjk
from tablesift.readers.paged.sources.raster.recognition.line import TextLine
from tablesift.readers.paged.sources.raster.recognition.text import Text, half_width
from tablesift.readers.paged.sources.raster.scan import Word
from tablesift.readers.paged.sources.raster.vision.pixels import stretches
from tablesift.readers.paged.sources.raster.vision.roles import glyph_extents

# In font sizes: gaps between the ink of two glyphs, which are wider than those between their boxes.
_LEAST_SPACE = 0.14
_LETTER_SPACE = 0.3
_DIGIT_SPACE = 0.42
_WIDE_GAP = 0.56
_BEARING = 0.04

_SURE_SPACE = 0.9
# How far ink rises above the baseline or hangs below it, by the first kind of character that a text has.
_ASCENTS = [(re.compile(kind).search, reach) for kind, reach in (
    ("[\u3400-\u9fff（）]", 0.81), (r"[()\[\]/$]", 0.73), (r"[^-a-zа-я.,:;+=<>~ ]|[bdfhijkltбйф]", 0.7), ("", 0.5)
)]  # fmt: skip
_DESCENTS = [(re.compile(kind).search, reach) for kind, reach in (
    (r"[gjpqyруф()\[\]]", 0.2), ("[\u3400-\u9fff（）]", 0.11), ("[,;дцщДЦЩQ]", 0.13), ("", 0.01)
)]  # fmt: skip
_FULL_WIDTH = dict(zip("(),:;", "（），：；", strict=True))
_is_loose = re.compile("[，。、：；（）《》“”‘’【】！？]").match
"""Punctuation that leaves most of its box empty."""
_find_quoted_minus = re.compile('(?<=[“"])[一—–_-](?=[”"]号)').sub


def place_words(line: TextLine, text: Text) -> list[Word]:
    """In the pixels of the line's picture."""
    printed = [at for at, char in enumerate(text.text) if char != " "]
    pieces = stretches(line.ink)
    if not printed or not len(pieces):
        return []
    chars = _in_usual_forms(text)
    centres = np.array(text.centres)[printed] * line.grey.shape[1]
    spaced = {at: text.chances[printed[at] - 1] for at in range(1, len(printed)) if printed[at] - printed[at - 1] > 1}
    base, size = _measure(line, chars)
    gaps = {} if text.is_grouped or line.is_dash else _gaps(pieces.tolist(), centres, spaced, chars, size)
    words: list[Word] = []
    starts = [int(pieces[0, 0]), *(stop for _, stop in gaps.values())]
    stops = [*(start for start, _ in gaps.values()), int(pieces[-1, 1])]
    for (first, last), left, right in zip(pairwise([0, *gaps, len(chars)]), starts, stops, strict=True):
        inner = ((centres[first + 1 : last] + centres[first : last - 1]) / 2).clip(left, right)
        edges = [left - _BEARING * size, *inner.repeat(2).tolist(), right + _BEARING * size]
        confidence = min(text.chances[at] for at in printed[first:last])
        if words and left - gaps[first][0] < _WIDE_GAP * size:
            word = words[-1]
            word.text += f" {chars[first:last]}"
            word.edges += word.edges[-2:] + edges
            word.confidence = min(word.confidence, confidence)
        else:
            words.append(Word(chars[first:last], edges, base, size, confidence))
    for word in words:
        word.edges[-1] += 0.5 * size * (word.text[-1] in "，。、：；")  # its box is mostly empty
    return words


def _in_usual_forms(text: Text) -> str:
    """Without spaces. The model chooses between ( and （ at random; typesetters go by the script around."""
    chars = text.tight
    if text.is_numeric:
        return half_width(chars)
    if not any(map(is_han, chars)):
        return chars.translate(str.maketrans("（），：；", "(),:;"))
    chars = _find_quoted_minus("－", chars)
    chars = re.sub(r'["“”](.{1,12}?)["“”]', r"“\1”", chars)
    return re.sub(r"[()]|(?<!\d)[,:;]|[,:;](?!\d)", lambda found: _FULL_WIDTH[found[0]], chars)


def _gaps(
    pieces: list[list[int]], centres: np.ndarray, spaced: dict[int, float], chars: str, size: float
) -> dict[int, tuple[int, int]]:
    """The blank columns that are spaces, by the index of the character after them, as are the chances in `spaced`."""
    gaps: dict[int, tuple[int, int]] = {}
    blanks = [(before[1], after[0]) for before, after in pairwise(pieces)]
    middles = (centres[1:] + centres[:-1]) / 2
    for start, stop in sorted(blanks, key=lambda blank: blank[0] - blank[1]) if len(middles) else ():
        width = (stop - start) / size
        if width < _LEAST_SPACE:
            break
        # The model places a character only roughly, so a space that it saw is preferred to the nearest place.
        distances = np.abs(middles - (start + stop) / 2) / size
        distances[[at - 1 for at in spaced]] -= 0.35
        at = int(distances.argmin()) + 1
        if at not in gaps and width >= _least_gap(chars[at - 1], chars[at], at in spaced):
            gaps[at] = start, stop
    for at in spaced.keys() - gaps.keys():
        if spaced[at] > _SURE_SPACE and _is_sure_space(chars, at):
            gaps[at] = (int(middles[at - 1]),) * 2  # italics leave no blank column
    return dict(sorted(gaps.items()))


def _is_sure_space(chars: str, at: int) -> bool:
    """The model sees spaces that are not there in Chinese and inside numbers, but not beside a word."""
    around = chars[max(0, at - 2) : at + 1]
    return any(map(str.isalpha, around)) and not any(map(is_cjk, around))


def _least_gap(before: str, after: str, is_spaced: bool) -> float:
    if _is_loose(before) or _is_loose(after):
        return 1.0 + 0.5 * bool(_is_loose(before) and _is_loose(after))
    if is_cjk(before) or is_cjk(after):
        return _DIGIT_SPACE if is_spaced or not (is_cjk(before) and is_cjk(after)) else _WIDE_GAP
    if is_spaced:
        return _LEAST_SPACE
    if before.isalpha() and after.isalpha():
        return _LETTER_SPACE if before.isascii() else _WIDE_GAP  # Tesseract misses no space
    if before in ",;:":
        return _DIGIT_SPACE if after.isdigit() and before != "," else _LETTER_SPACE
    return 0.75 if {before, after} & set("-–−.") else _DIGIT_SPACE


def _measure(line: TextLine, chars: str) -> tuple[float, float]:
    """The baseline and the font size. Both are rough, and are evened out over the page later."""
    rows = np.flatnonzero(line.core.any(axis=1))
    top, bottom = (int(rows[0]), int(rows[-1]) + 1) if len(rows) else (0, len(line.grey))
    if line.is_dash or not any(map(str.isalnum, chars)) or chars in ("一", "二"):
        size = line.usual / 0.85
        return (top + bottom) / 2 + 0.3 * size, size
    glyphs = glyph_extents(line.core)
    if any(map(is_han, chars)) and len(square := [one for one in glyphs if one.high > 0.6 * line.usual]) > 2:
        # Brackets and the traces of a seal reach further than the characters.
        top = sorted(glyph.top for glyph in square)[len(square) // 4]
        bottom = sorted(glyph.bottom for glyph in square)[-1 - len(square) // 4]
        size = (bottom - top) / 0.9
        return bottom - 0.1 * size, size
    ascent = next(reach for has, reach in _ASCENTS if has(chars))
    descent = next(reach for has, reach in _DESCENTS if has(chars))
    size = (bottom - top) / (ascent + descent)
    return bottom - descent * size, size
