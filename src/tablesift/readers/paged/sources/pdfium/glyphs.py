"""A page's glyphs, cleaned and grouped into runs."""

import re
from unicodedata import normalize

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tablesift.language.cleaning import raised
from tablesift.readers.paged.geometry.page import NO_GLYPHS, Floats, Glyphs, Mask, Run
from tablesift.readers.paged.sources.pdfium.calls import Ints
from tablesift.readers.paged.sources.pdfium.document import PdfPage
from tablesift.readers.paged.sources.pdfium.naming import Namer
from tablesift.readers.paged.sources.pdfium.scripts import (
    ACCENTS,
    RIGHT_TO_LEFT,
    WORD_GAP,
    as_read,
    join_accents,
    order_lines,
)
from tablesift.readers.paged.sources.pdfium.space import Space
from tablesift.readers.paged.sources.pdfium.words import word_boxes

# In glyph heights.
_RUN_GAP = 0.42
_LINE_STEP = 0.2
_CHINESE_SPACE = 0.12

_OVERPRINT = 1.5
"""In points."""
_LONGEST_TABLE_NUMBER = 8

# PDFium's marks for a hyphen that ends a line, the soft hyphen, and the tick boxes and bullets of symbol fonts.
_STAND_INS = {0x02: "-", 0xFFFE: "-", 0xAD: "-", 0xF0B7: "•", 0xF0FC: "✓", 0xF0FE: "☑", 0xF052: "☑", 0xF0A3: "□"}
_STAND_INS |= {0xF0A8: "□", 0xF02D: "−", 0xF0B1: "±", 0xF0B4: "×", 0x2217: "*"}
# Fonts that draw a radical and a character with one glyph often name it as the radical.
_STAND_INS |= {code: normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
_STAND_INS |= dict(
    zip(
        map(ord, "⺠⻄⻅⻆⻉⻋⻓⻔⻚⻛⻜⻝⻢⻣⻤⻥⻦⻨⻩⻬⻮⻰⺟⻘"),
        "民西见角贝车长门页风飞食马骨鬼鱼鸟麦黄齐齿龙母青",
        strict=True,
    )
)
_find_run_in_numbers = re.compile(
    r"[ 。](?:(?:[一二三四五六七八九十]{1,3}|\d\d?)、|（(?:[一二三四五六七八九十]{1,3}|\d\d?)）|第.{1,3}节)\D"
).finditer
_replace_degree_rings = re.compile(r"(?<=[\d(])◦|◦(?=[CF]\b)").sub
"""TeX sets a small ring for the degree sign."""
_MENDED = np.arange(0x10000, dtype=np.uint16)
_MENDED[list(_STAND_INS)] = list(map(ord, _STAND_INS.values()))
_STAND_IN, _ACCENT, _LEFTWARD, _RING = 1, 2, 4, 8
_CARE = np.zeros(0x10000, np.uint8)
"""What each character needs."""
_CARE[list(_STAND_INS)] = _STAND_IN
_CARE[ord("◦")] = _RING
_CARE[list(map(ord, ACCENTS))] = _ACCENT
for _first, _last in zip(RIGHT_TO_LEFT[::3], RIGHT_TO_LEFT[2::3], strict=True):
    _CARE[ord(_first) : ord(_last) + 1] = _LEFTWARD

_NEIGHBOURS = np.array([[-2], [-1], [1], [2]])
_PRINTS = np.ones(0x10000, bool)
_PRINTS[[*range(0x21), *range(0x7F, 0xA1), *range(0x2000, 0x2010), *range(0x2028, 0x2030), 0x3000, 0xFEFF]] = False
_PRINTS[0xDC00:0xE000] = False  # the second half of a character beyond U+FFFF


def spell_page(page: PdfPage, namer: Namer) -> str:
    """Names the page's glyphs. The text is indexed like them, as long as no character is beyond U+FFFF."""
    namer.rename(page)
    care = np.bitwise_or.reduce(_CARE.take(page.units))
    if care & _STAND_IN:
        page.units = _MENDED.take(page.units)
    if care & _ACCENT:
        join_accents(page)
    if care & _LEFTWARD:
        order_lines(page)
    text = page.units.tobytes().decode("utf-16-le", "replace")
    if care & _RING:
        text = _replace_degree_rings("°", text)
        page.units = np.frombuffer(text.encode("utf-16-le"), np.uint16).copy()
    return text


def lost_breaks(page: PdfPage, text: str) -> list[int]:
    """PDFium may miss the break between a short line and a heading. The indexes of the glyphs before such headings."""
    if not ("、" in text or "（" in text or "节" in text):
        return []
    ends = [found.start() for found in _find_run_in_numbers(text) if text[found.start() - 1] not in " \r\n"]
    boxes = page.glyph_boxes([at + side for at in ends for side in (-1, 1)]).tolist() if ends else []
    return [at for at, before, after in zip(ends, boxes[::2], boxes[1::2], strict=True) if after[1] < before[3]]


def printed_glyphs(page: PdfPage) -> Ints:
    prints = _PRINTS.take(page.units)
    return prints.nonzero()[0] if page.order is None else page.order[prints[page.order]]


def _directions(matrices: Floats, space: Space) -> Ints:
    """The clockwise quarter turns that set each glyph upright; -1 where it is set at a slant."""
    across, down = (matrices[:, :2] @ space.matrix[:2]).T
    if not down.any() and across.min() > 0:
        return np.zeros(len(matrices), np.int64)
    quarters = np.arctan2(-down, across) * (2 / np.pi)
    nearest = np.rint(quarters)
    return np.where(np.abs(quarters - nearest) < 0.06, nearest % 4, -1).astype(np.int64)


class Lettering(Struct):
    runs: list[Run]
    """Those that stand upright."""
    glyphs: Glyphs
    turned: dict[int, Ints]
    """The glyphs that need each number of further turns."""
    ends: Ints
    """The first glyph of each run in any direction, and its last if that is a digit or a mark."""


def read_runs(page: PdfPage, space: Space, indexes: Ints) -> Lettering:
    indexes, lengths, boxes = word_boxes(page, space, indexes)
    left, top, right, bottom = boxes.T
    visible = (right > 0) & (left < space.view.width) & (bottom > 0) & (top < space.view.height) & (bottom > top)
    units = page.units[indexes]
    marks: NDArray[np.integer] = units
    if page.clips is not None:
        # A tail that is cut off may lie under the same letter of the next cell.
        clips = space.boxes(page.clips[indexes])
        marks = units + ((left > clips[:, 2]) | (right < clips[:, 0])) * 0x10000
    _hide_overprints(marks, boxes, indexes, visible)
    if not visible.all():
        indexes, lengths, boxes, units = indexes[visible], lengths[visible], boxes[visible], units[visible]
        left, top, right, bottom = boxes.T
    if not len(indexes):
        return Lettering([], NO_GLYPHS, {}, indexes)

    heights = bottom - top
    height = np.minimum(heights[1:], heights[:-1])
    gaps = left[1:] - right[:-1]
    breaks = (gaps > _RUN_GAP * height) | (left[1:] < left[:-1] - 0.25 * height)
    breaks |= np.abs(bottom[1:] - bottom[:-1]) > _LINE_STEP * height
    breaks |= np.abs(heights[1:] - heights[:-1]) > 0.4 * height
    firsts = np.concatenate(([0], breaks.nonzero()[0] + 1))
    turns, bases, sizes = _measure(page, space, indexes, boxes, firsts)
    codes = _code_points(page, indexes, units)

    # Raised and lowered pieces, and those in another font, rejoin the text that they touch.
    larger = np.maximum(sizes[1:], sizes[:-1])
    gap, rise = gaps[firsts[1:] - 1] / larger, (bases[:-1] - bases[1:]) / larger
    resized = np.minimum(sizes[1:], sizes[:-1]) < 0.88 * larger
    joins = (gap < _RUN_GAP) & (gap > -0.3) & (np.abs(rise) < np.where(resized, 0.6, 0.2))
    joins &= (turns[1:] == 0) & (turns[:-1] == 0) & (np.minimum(sizes[1:], sizes[:-1]) > 0.45 * larger)
    if joins.any():
        breaks[firsts[1:][joins] - 1] = False
        kept = np.concatenate(([True], ~joins))
        owners = kept.cumsum() - 1
        largest = np.lexsort((-sizes, owners))[kept]
        main = largest[owners]
        is_raised = ~kept & (sizes < 0.88 * sizes[main]) & (bases < bases[main] - 0.2 * sizes[main])
        for piece in is_raised.nonzero()[0].tolist():
            mark = codes[firsts[piece] : firsts[piece + 1] if piece + 1 < len(firsts) else None]
            mark[:] = list(map(ord, raised("".join(map(chr, mark.tolist())))))
        firsts, turns, bases, sizes = firsts[kept], turns[kept], bases[largest], sizes[largest]

    lasts = np.concatenate((firsts[1:], [len(indexes)])) - 1
    spaces = _spaces(page, indexes, lengths, units, gaps / height, breaks)
    if page.order is not None:
        moved = page.order[indexes] != indexes
        spaces = np.where(moved[1:] | moved[:-1], (gaps > WORD_GAP * height) & ~breaks, spaces)
    upright = (turns == 0) & ~_is_watermark(page, indexes[firsts], sizes)
    if page.clips is not None:
        # A text that its cell cuts off is read whole, and ends where it is cut.
        clips = space.boxes(page.clips[indexes])
        boxes[:, ::2] = np.clip(boxes[:, ::2], clips[:, :1], clips[:, 2:3])
        upright &= np.maximum.reduceat(right - left, firsts) > 0
    glyphs, offsets = _spell(page, indexes, lengths, codes, boxes, spaces)
    starts, stops = offsets[firsts[upright]].tolist(), (offsets + lengths)[lasts[upright]].tolist()
    if page.order is not None:
        spelt = list(glyphs.text)
        for start, stop in zip(starts, stops, strict=True):
            spelt[start:stop] = as_read(glyphs.text[start:stop])
        glyphs.text = "".join(spelt)
    texts = map(glyphs.text.__getitem__, map(slice, starts, stops))
    measures = np.array((left[firsts], right[lasts], bases, sizes))[:, upright].tolist()
    turned = {}
    if turns.max() > 0:
        of_glyphs = np.repeat(turns, lasts - firsts + 1)
        turned = {turn: indexes[of_glyphs == turn] for turn in (1, 2, 3) if turn in turns}
    runs = list(map(Run, *measures, texts, starts, stops, starts))
    ends = indexes[np.concatenate((firsts, lasts[units[lasts] <= ord("9")]))]
    return Lettering(runs, glyphs, turned, ends)


def _measure(page: PdfPage, space: Space, indexes: Ints, boxes: Floats, firsts: Ints) -> tuple[Ints, Floats, Floats]:
    """The direction, baseline and font size of each piece of text, from its first glyph."""
    leading = indexes[firsts].tolist()
    matrices = page.glyph_matrices(leading)
    a, b, c, d = matrices.T[:4]
    sizes = np.abs(page.glyph_sizes(leading) * (a * d - b * c)) / (np.hypot(a, b) + 1e-9)
    left, top, right, bottom = boxes[firsts].T
    # Bitmap fonts state a size that has nothing to do with their glyphs.
    unsized = (np.minimum(right - left, bottom - top) > 2.5 * sizes) | (sizes > 20 * (bottom - top)) | (sizes < 0.5)
    if unsized.any():
        sizes = np.where(unsized, np.maximum.reduceat(boxes[:, 3] - boxes[:, 1], firsts), sizes)
    return _directions(matrices, space), space.points(page.glyph_origins(leading))[:, 1], sizes


def _code_points(page: PdfPage, indexes: Ints, units: NDArray[np.uint16]) -> NDArray[np.uint32]:
    codes = units.astype(np.uint32)
    halves = (units >> 10 == 0x36).nonzero()[0]
    if len(halves):
        second = page.units[np.minimum(indexes[halves] + 1, len(page.units) - 1)]
        whole = 0x10000 + ((codes[halves] & 0x3FF) << 10) + (second & 0x3FF)
        codes[halves] = np.where(second >> 10 == 0x37, whole, 0xFFFD)
    return codes


def _hide_overprints(codes: NDArray[np.integer], boxes: Floats, indexes: Ints, visible: Mask) -> None:
    """Bold is often faked by printing a glyph twice. Equal glyphs that stand close also sort close."""
    left, top = boxes[:, 0], boxes[:, 1]
    # Two close glyphs share a band in one of two staggered sets of bands.
    for stagger in (0.0, 0.5):
        keys = codes * 1e8 + left + np.floor(top * 0.125 + stagger) * 1e4
        ordered = np.sort(keys)
        near = (ordered[1:] - ordered[:-1] < _OVERPRINT).nonzero()[0]
        if not len(near):
            return
        order = keys.argsort()
        a, b = order[near], order[near + 1]
        across, down = np.abs(left[a] - left[b]), np.abs(top[a] - top[b])
        same = (across < 0.3 * (boxes[a, 2] - left[a])) & (down < 0.15 * (boxes[a, 3] - top[a]))
        # The letters of a ligature share its box.
        same &= (across + down > 0) | (np.abs(indexes[a] - indexes[b]) > 1)
        earliest = np.arange(len(codes))
        for _ in range(3):
            np.minimum.at(earliest, a[same], earliest[b[same]])
            np.minimum.at(earliest, b[same], earliest[a[same]])
        visible &= earliest == np.arange(len(codes))


def _spaces(page: PdfPage, indexes: Ints, lengths: Ints, units: NDArray[np.uint16], gaps: Floats, breaks: Mask) -> Mask:
    """Which glyphs a space follows. PDFium adds one at any gap, which is wrong in Chinese and in spaced-out text."""
    spaces: Mask = (indexes[1:] > (indexes + lengths)[:-1]) & (gaps > 0.04) & ~breaks
    at = spaces.nonzero()[0]
    if not len(at):
        return spaces
    doubtful = np.maximum(units[at], units[at + 1]) >= 0x2E80
    # In spaced-out text three gaps in a row are alike.
    alike = np.abs(gaps.take(at + _NEIGHBOURS, mode="wrap") - gaps[at]) < 0.03
    doubtful |= (alike[:-1] & alike[1:]).any(axis=0) & (len(gaps) > 2)
    at = at[doubtful]
    if len(at):
        boxes = page.glyph_boxes((indexes[at] + 1).tolist())
        added = (boxes[:, 0] == boxes[:, 2]) | (boxes[:, 1] == boxes[:, 3])
        spaces[at[added | (gaps[at] < _CHINESE_SPACE)]] = False
        for word in (units == ord("表")).nonzero()[0].tolist():
            # The space after a caption's number tells 表1 中国人口 from 表1中的数据.
            if word == 0 or breaks[word - 1]:
                number = units[word + 1 : word + 1 + _LONGEST_TABLE_NUMBER].tolist()
                length = next((i for i, code in enumerate(number) if code > 0x7F), 0)
                is_number = 0 < lengths[word + 1 : word + 1 + length].sum() < _LONGEST_TABLE_NUMBER
                spaces[word + length : word + length + 1] |= is_number and word + length in at
    return spaces


def _spell(
    page: PdfPage, indexes: Ints, lengths: Ints, codes: NDArray[np.uint32], boxes: Floats, spaces: Mask
) -> tuple[Glyphs, Ints]:
    """The text of the glyphs with those spaces put in, and each glyph's place in it."""
    widths = np.concatenate((spaces, [False])) + lengths
    offsets = widths.cumsum() - widths
    sources = (indexes - offsets).repeat(widths)
    spelt = page.units.take(sources + np.arange(len(sources)), mode="clip").astype(np.uint32)
    spelt[offsets] = codes
    spelt[offsets[1:][spaces] - 1] = ord(" ")
    text = spelt.tobytes().decode("utf-32-le")
    return Glyphs(text, boxes[:, 0].repeat(widths), boxes[:, 2].repeat(widths)), offsets


def _is_watermark(page: PdfPage, leading: Ints, sizes: Floats) -> Mask:
    """Text that is larger than the body's and pale or see-through. Slanted watermarks go by their direction."""
    marks: Mask = sizes > 1.3 * np.partition(sizes, len(sizes) // 2)[len(sizes) // 2]
    if marks.any():
        colours = page.glyph_colours(leading[marks].tolist())
        darkest = colours[:, :3].min(axis=1)
        marks[marks] = (colours[:, 3] < 180) | ((darkest > 150) & (darkest < 245))
    return marks
