"""Text that a reader cannot see: clipped away, covered, in the colour of its ground, or never painted.

Geometry names the suspects. Where it cannot be sure, the page is rendered with and without them.
"""

from itertools import compress, count

import numpy as np

from tablesift.readers.paged.geometry.page import Floats, Mask
from tablesift.readers.paged.sources.pdfium.calls import Ints, each, pointer
from tablesift.readers.paged.sources.pdfium.document import PdfPage
from tablesift.readers.paged.sources.pdfium.drawing import WHITE, Paint, cropped, later_over
from tablesift.readers.paged.sources.pdfium.glyphs import spell_page
from tablesift.readers.paged.sources.pdfium.naming import Namer
from tablesift.readers.paged.sources.pdfium.scene import EVERYWHERE, TEXT, fill_colours, is_any_clipped, text_mode

_UNPAINTED = 3
_ALIKE = 12
"""The most by which two colours that look the same differ in red, green or blue."""
_FEWEST_SHOWN = 0.25
"""The share of a text's height that must be left for it to be read."""
_MOST_COVERED = 0.85
_TAIL_GAP = 0.7
_FARTHEST_PUSH = 4.0
"""In text heights."""
_SHORTEST_CUT = 2.0
"""In points."""
_SCALE = 2.0
_MOST_PAIRS = 20_000_000


class _Suspects:
    """What may hide each of some text objects. Boxes are as displayed."""

    def __init__(self, page: PdfPage, paint: Paint, places: Ints) -> None:
        scene, space = page.scene, page.space()
        self.places, self._paint = places, paint
        handles = scene.pick(places)
        colours = fill_colours(handles)
        self.unpainted: Mask = np.frombuffer(bytes(each(text_mode, handles)), np.uint8) == _UNPAINTED
        self.unpainted |= colours[:, 3] == 0
        self.clips = scene.clips(places, handles)
        self.outside = self.cut = self.faint = np.zeros(len(places), bool)
        self.covered: tuple[Ints, Floats] = places[:0], np.empty((0, 4))
        """Indexes of `places`, and the part of each that a patch covers."""
        has_patches = 0 < len(paint.patches) * len(places) < _MOST_PAIRS
        self.found = False
        if not (has_patches or self.clips is not None or self.unpainted.any() or colours[:, 0].max() > WHITE):
            return
        self.boxes = space.boxes(scene.boxes(places, handles))
        left, top, right, bottom = self.boxes.T
        inked = (right > left) & (bottom > top)
        self.unpainted &= inked
        if self.clips is not None:
            limits = space.boxes(self.clips)
            width, height = _shared(self.boxes, limits).T
            self.outside = inked & ((width <= 0) | (height < _FEWEST_SHOWN * (bottom - top)))
            self.cut = (
                inked & ~self.outside & (np.maximum(right - left - width, bottom - top - height) > 2 * _SHORTEST_CUT)
            )
        self.faint = inked & self._has_ground_colour(colours[:, :3], has_patches)
        if has_patches:
            self._find_covered(inked)
        self.found = bool((self.unpainted | self.outside | self.cut | self.faint).any()) or len(self.covered[0]) > 0

    def _has_ground_colour(self, colours: Floats, has_patches: bool) -> Mask:
        paint = self._paint
        faint: Mask = colours.min(axis=1) > 255 - _ALIKE
        if has_patches:
            reds = set(paint.colours[:, 0].tolist())
            shared = [red for red in set(colours[:, 0].tolist()) if any(abs(red - other) < _ALIKE for other in reds)]
            maybe = (faint | (colours[:, :1] == shared).any(axis=1) if shared else faint).nonzero()[0]
            if len(maybe):
                under = _hold_middles(paint.patches, self.boxes[maybe]) & (paint.places < self.places[maybe, None])
                topmost = paint.colours[::-1][np.argmax(under[:, ::-1], axis=1)]
                grounds = np.where(under.any(axis=1, keepdims=True), topmost, 255)
                faint[maybe] = np.abs(colours[maybe] - grounds).max(axis=1) < _ALIKE
        if faint.any() and len(paint.scenery):
            faint[faint] = np.logical_not(_hold_middles(paint.scenery, self.boxes[faint]).any(axis=1))
        return faint

    def _find_covered(self, inked: Mask) -> None:
        patches, boxes = self._paint.patches, self.boxes
        texts, covers = later_over(boxes, self.places, patches, self._paint.places)
        if len(texts):
            boxes, patches = boxes[texts], patches[covers]
            width, height = _shared(boxes, patches).T
            hides = inked[texts] & (height > _MOST_COVERED * (boxes[:, 3] - boxes[:, 1]))
            hides &= width > np.minimum(_SHORTEST_CUT, _MOST_COVERED * (boxes[:, 2] - boxes[:, 0]))
            self.covered = texts[hides], cropped(boxes, patches)[hides]


def _has_signs(page: PdfPage, paint: Paint, addresses: set[int]) -> bool:
    """Whether any of some text objects is a suspect."""
    scene = page.scene
    if not len(paint.patches) and not scene.has_forms:
        # Dark, painted and unclipped text on the bare page needs no geometry.
        handles = list(map(pointer, addresses))
        red, _, _, alpha = fill_colours(handles).T.tolist()
        is_inked = max(red, default=0) < WHITE and all(alpha) and _UNPAINTED not in bytes(each(text_mode, handles))
        if is_inked and not is_any_clipped(handles):
            return False
    places = np.fromiter(compress(count(), map(addresses.__contains__, scene.addresses)), np.int64)
    return len(places) > 0 and _Suspects(page, paint, places).found


def hide_unseen(page: PdfPage, paint: Paint, ends: Ints, namer: Namer) -> bool:
    """Takes what cannot be seen out of the page's text, and says whether that changed.

    `ends` are the first and last glyphs of the runs. Unless one of them is suspect, the rest are taken on trust.
    """
    scene = page.scene
    if not _has_signs(page, paint, set(page.glyph_objects(ends.tolist())) - {0}):
        return False
    texts = scene.of_kind(TEXT)
    if not len(texts) or not (suspects := _Suspects(page, paint, texts)).found:
        return False
    tails = _tails(page, suspects)
    hidden = (suspects.outside & ~tails & ~_pushed_out(page, suspects)) | _unpainted_extras(suspects, paint)
    scene.show(texts[hidden], False)
    faint = (suspects.faint & ~hidden).nonzero()[0]
    covered, parts = suspects.covered
    doubted, parts = np.concatenate((faint, covered)), np.concatenate((suspects.boxes[faint], parts))
    if len(doubted):
        blank = _leave_no_mark(page, texts[np.setdiff1d(doubted, hidden.nonzero()[0])], parts)
        doubted, parts = doubted[blank], parts[blank]
    whole = np.abs(parts - suspects.boxes[doubted]).max(axis=1, initial=0) < _SHORTEST_CUT / 2
    hidden[doubted[whole]] = True
    if hidden.any():
        # PDFium keeps one of two equal texts in one place, and it may have kept the hidden one.
        scene.show(texts[hidden], False)
        page.read_text()
        spell_page(page, namer)
    cut = (suspects.cut | tails) & ~hidden
    if cut.any() or not whole.all():
        owners = np.array(page.glyph_objects(range(len(page.units))))
        addresses = np.array(scene.addresses)[texts]
        for address, part in zip(addresses[doubted[~whole]], parts[~whole], strict=True):
            glyphs = (owners == address).nonzero()[0]
            page.blank(glyphs[_hold_middles(part[None], page.space().boxes(page.ink_boxes(glyphs.tolist())))[:, 0]])
        if suspects.clips is not None:
            clips = dict(zip(addresses[cut].tolist(), suspects.clips[cut].tolist(), strict=True))
            page.clips = np.array([clips.get(owner, EVERYWHERE) for owner in owners.tolist()]).reshape(-1, 4)
    return bool(hidden.any() or cut.any() or len(doubted))


def _tails(page: PdfPage, suspects: _Suspects) -> Mask:
    """Text beyond its clip that goes on from text inside it. A cell's edge cuts it off, and it is still the cell's."""
    tails = np.zeros(len(suspects.places), bool)
    if suspects.clips is None or not suspects.outside.any():
        return tails
    inked = (suspects.boxes[:, 2] > suspects.boxes[:, 0]).nonzero()[0]
    boxes, clips = suspects.boxes[inked].tolist(), page.space().boxes(suspects.clips)[inked].tolist()
    outside = suspects.outside[inked].nonzero()[0].tolist()
    for step in (1, -1):
        for at in outside[::step]:
            if not 0 <= (before := at - step) < len(boxes):
                continue
            box, other, clip = boxes[at], boxes[before], clips[at]
            gap = max(box[0] - other[2], other[0] - box[2])
            height = max(box[3] - box[1], other[3] - other[1])
            if not (-height / 2 < gap < _TAIL_GAP * height and other[1] - height / 2 < box[3] < other[3] + height / 2):
                continue
            if suspects.outside[inked[before]]:
                tails[inked[at]] |= tails[inked[before]] and clip == clips[before]
            else:
                tails[inked[at]] |= (
                    clip[0] < other[2] and other[0] < clip[2] and clip[1] < box[1] + height / 4 < clip[3]
                )
    return tails


def _pushed_out(page: PdfPage, suspects: _Suspects) -> Mask:
    """The first glyph of a narrow cell's text, which an indent set beyond its edge. The rest follows a line lower."""
    pushed = np.zeros(len(suspects.places), bool)
    if suspects.clips is None:
        return pushed
    clips = page.space().boxes(suspects.clips)
    for at in (suspects.outside[:-1] & ~suspects.outside[1:]).nonzero()[0].tolist():
        left, top, right, bottom = suspects.boxes[at].tolist()
        near, upper, far, lower = clips[at].tolist()
        x, y, _, _ = suspects.boxes[at + 1].tolist()
        reach = _FARTHEST_PUSH * (bottom - top)
        pushed[at] = near - 1 < x < far <= left < right < far + reach and upper < top < bottom <= y + 1 < lower
    return pushed


def _unpainted_extras(suspects: _Suspects, paint: Paint) -> Mask:
    """Unpainted text stays where it spells out a scan or outlines: on a page or picture with little other text."""
    extras = suspects.unpainted.copy()
    if extras.any():
        widths = (suspects.boxes[:, 2] - suspects.boxes[:, 0]) * np.where(extras, 1, -1)
        if widths.sum() > 0:
            return np.zeros(len(extras), bool)
        for start in range(0, len(paint.scenery), step := _MOST_PAIRS // len(extras) + 1):
            on = _hold_middles(paint.scenery[start : start + step], suspects.boxes)
            extras &= ~on[:, widths @ on > 0].any(axis=1)
    return extras


def _leave_no_mark(page: PdfPage, places: Ints, parts: Floats) -> Mask:
    """For each of some boxes, whether it looks the same without the objects."""
    left, top = np.floor(parts[:, :2].min(axis=0)).tolist()
    region = (left, top, *(parts[:, 2:].max(axis=0) + 1).tolist())
    scale = page.fitting_scale(_SCALE)
    with_them = page.render(scale, region)
    page.scene.show(places, False)
    without = page.render(scale, region)
    page.scene.show(places, True)
    changed = np.maximum(with_them, without) - np.minimum(with_them, without) > 2 * _ALIKE
    # The edge of a patch may leave a pixel's width of the glyph beside it.
    inset = np.minimum(1.0, (parts[:, 2:3] - parts[:, :1]) * scale / 4) * [1, 0, -1, 0]
    pixels = np.rint((parts - [left, top, left, top]) * scale + inset).astype(int).tolist()
    return np.array([not changed[y0 : max(y1, y0 + 1), x0 : max(x1, x0 + 1)].any() for x0, y0, x1, y1 in pixels])


def _shared(boxes: Floats, others: Floats) -> Floats:
    """The width and height that each box shares with the other; negative where they lie apart."""
    sizes: Floats = np.minimum(boxes[:, 2:], others[:, 2:]) - np.maximum(boxes[:, :2], others[:, :2])
    return sizes


def _hold_middles(frames: Floats, boxes: Floats) -> Mask:
    """A row for each box and a column for each frame."""
    x, y = (boxes[:, 0:1] + boxes[:, 2:3]) / 2, (boxes[:, 1:2] + boxes[:, 3:4]) / 2
    holds: Mask = (frames[:, 0] <= x) & (x <= frames[:, 2]) & (frames[:, 1] <= y) & (y <= frames[:, 3])
    return holds
