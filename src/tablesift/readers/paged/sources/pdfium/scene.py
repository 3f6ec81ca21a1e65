"""The objects that a page paints, in the order of painting, with those of its forms among them."""

from collections.abc import Sequence
from ctypes import c_int, c_ulong, c_void_p
from itertools import repeat

import numpy as np
import pypdfium2_raw as raw

from tablesift.core.errors import Status, UnreadableError
from tablesift.readers.paged.geometry.page import Floats, Mask
from tablesift.readers.paged.sources.pdfium.calls import COLOURS, MATRICES, Ints, Pointer, Results, bare, each, pointer

TEXT, PATH, IMAGE, SHADING, _FORM = range(1, 6)
MOVE_TO, CURVE_TO = 2, 1
MAX_OBJECTS = 1_000_000
_MOST_CLIP_POINTS = 400
EVERYWHERE = (-1e9, 1e9, 1e9, -1e9)
_UNMOVED, _UNCLIPPED = np.eye(3, 2), np.array(EVERYWHERE)

_count_objects = bare(raw.FPDFPage_CountObjects, c_int)
_get_object = bare(raw.FPDFPage_GetObject, c_void_p)
_count_form_objects = bare(raw.FPDFFormObj_CountObjects, c_int)
_get_form_object = bare(raw.FPDFFormObj_GetObject, c_void_p)
_object_type = bare(raw.FPDFPageObj_GetType, c_int)
_object_bounds = bare(raw.FPDFPageObj_GetBounds)
_object_matrix = bare(raw.FPDFPageObj_GetMatrix)
_fill_colour = bare(raw.FPDFPageObj_GetFillColor)
_stroke_colour = bare(raw.FPDFPageObj_GetStrokeColor)
_draw_mode = bare(raw.FPDFPath_GetDrawMode)
_count_segments = bare(raw.FPDFPath_CountSegments, c_int)
_get_segment = bare(raw.FPDFPath_GetPathSegment, c_void_p)
_segment_point = bare(raw.FPDFPathSegment_GetPoint)
_segment_type = bare(raw.FPDFPathSegment_GetType, c_int)
_segment_closes = bare(raw.FPDFPathSegment_GetClose, c_int)
_get_clip = bare(raw.FPDFPageObj_GetClipPath, c_void_p)
_count_clip_paths = bare(raw.FPDFClipPath_CountPaths, c_int)
_count_clip_segments = bare(raw.FPDFClipPath_CountPathSegments, c_int)
_get_clip_segment = bare(raw.FPDFClipPath_GetPathSegment, c_void_p)
_pixel_size = bare(raw.FPDFImageObj_GetImagePixelSize)
_set_active = bare(raw.FPDFPageObj_SetIsActive)
text_mode = bare(raw.FPDFTextObj_GetTextRenderMode, c_int)
_is_blended = bare(raw.FPDFPageObj_HasTransparency, c_int)

_BOUNDS = Results(np.float32, 4, [0, 3, 2, 1])
_POINTS = Results(np.float32, 2, [0, 1])
_PAIRS = Results(np.int32, 2, [0, 1])


class Scene:
    """An object is known by its place in the order. Boxes are in the page's user space: left, top, right, bottom."""

    def __init__(self, page: Pointer) -> None:
        self.addresses: list[int] = []
        self.handles: list[Pointer] = []
        self._kinds = bytearray()
        self._stretches: list[tuple[int, int]] = []
        """A form's number and a count of its objects in a row. Form 0 is the page."""
        self._matrices, self._form_clips = [_UNMOVED], [_UNCLIPPED]
        self._blended_forms = [False]
        self._clips: dict[int, tuple[float, ...]] = {}
        self._total = 0
        self._walk(page, 0)
        self.kinds = np.frombuffer(self._kinds, np.uint8)
        self._forms: Ints | None = None
        self.has_forms = len(self._matrices) > 1
        if self.has_forms:
            forms, counts = zip(*self._stretches, strict=True)
            self._forms = np.repeat(forms, counts)
            self._placings, self._frames = np.array(self._matrices), np.array(self._form_clips)

    def _walk(self, parent: Pointer, form: int) -> None:
        count = max(0, _count_form_objects(parent) if form else _count_objects(parent))
        self._total += count
        if self._total > MAX_OBJECTS:
            raise UnreadableError(Status.TOO_LARGE, f"a page has more than {MAX_OBJECTS:,} objects")
        places = map(c_ulong, range(count)) if form else range(count)
        addresses = list(each(_get_form_object if form else _get_object, places, parent))
        handles = list(map(pointer, addresses))
        kinds = bytes(each(_object_type, handles)) + bytes([_FORM])
        start = 0
        while start <= count:
            stop = kinds.index(_FORM, start)
            self.addresses += addresses[start:stop]
            self.handles += handles[start:stop]
            self._kinds += kinds[start:stop]
            self._stretches.append((form, stop - start))
            if stop < count:
                outer, frame = self._matrices[form], self._form_clips[form]
                if (own := self._own_clips([handles[stop]])) is not None:
                    frame = _common(_placed(own, outer[None]), frame[None])[0]
                self._matrices.append(_within(handles[stop], outer))
                self._form_clips.append(frame)
                self._blended_forms.append(self._blended_forms[form] or bool(_is_blended(handles[stop])))
                self._walk(handles[stop], len(self._matrices) - 1)
            start = stop + 1

    def of_kind(self, kind: int) -> Ints:
        places: Ints = (self.kinds == kind).nonzero()[0]
        return places

    def pick(self, places: Ints) -> list[Pointer]:
        return list(map(self.handles.__getitem__, places.tolist()))

    def matrix(self, place: int) -> Floats:
        """Three rows, such that a point of the object is at `point @ matrix[:2] + matrix[2]` on the page."""
        return _within(self.handles[place], self._matrices[self._form_of(place)])

    def is_blended(self, place: int) -> bool:
        """Whether what lies under the object shows through it, or through a form that holds it."""
        return self._blended_forms[self._form_of(place)] or bool(_is_blended(self.handles[place]))

    def _form_of(self, place: int) -> int:
        return 0 if self._forms is None else int(self._forms[place])

    def boxes(self, places: Ints, handles: list[Pointer] | None = None) -> Floats:
        boxes = own_boxes(handles or self.pick(places))
        return boxes if self._forms is None else _placed(boxes, self._placings[self._forms[places]])

    def clips(self, places: Ints, handles: list[Pointer] | None = None) -> Floats | None:
        """The box outside which each object is not painted, or None if nothing clips any."""
        own = self._own_clips(handles or self.pick(places))
        if self._forms is None:
            return own
        frames = self._frames[forms := self._forms[places]]
        if own is None:
            return frames if (frames[:, 0] != EVERYWHERE[0]).any() else None
        return _common(_placed(own, self._placings[forms]), frames)

    def _own_clips(self, handles: list[Pointer]) -> Floats | None:
        # PDFium has already taken the clip off an object that lies inside one rectangle.
        clips = list(map(pointer, each(_get_clip, handles)))
        counts = list(each(_count_clip_paths, clips))
        if max(counts, default=0) <= 0:
            return None
        clipped = [at for at, count in enumerate(counts) if count > 0]
        boxes = _UNCLIPPED[None].repeat(len(clips), axis=0)
        boxes[clipped] = [self._clip_box(clips[at], counts[at]) for at in clipped]
        return boxes

    def _clip_box(self, clip: Pointer, count: int) -> tuple[float, ...]:
        if not count:
            return EVERYWHERE
        # Objects under one clip share its points.
        if (key := _get_clip_segment(clip, count - 1, 0)) not in self._clips:
            left, top, right, bottom = self._clip_box(clip, count - 1)
            if 0 < (length := _count_clip_segments(clip, count - 1)) <= _MOST_CLIP_POINTS:
                segments = map(_get_clip_segment, repeat(clip), repeat(count - 1), range(length))
                xs, ys = _POINTS.fill(_segment_point, list(map(pointer, segments))).T.tolist()
                left, top = max(left, min(xs)), min(top, max(ys))
                right, bottom = min(right, max(xs)), max(bottom, min(ys))
            self._clips[key] = left, top, max(left, right), min(top, bottom)
        return self._clips[key]

    def show(self, places: Ints, shown: bool) -> None:
        """An object that is not shown is neither rendered nor part of the text."""
        for handle in self.pick(places):
            _set_active(handle, shown)


def own_matrix(handle: Pointer) -> Floats:
    return MATRICES.fill(_object_matrix, [handle]).reshape(3, 2)


def own_boxes(handles: list[Pointer]) -> Floats:
    """In the space of the form that holds each object."""
    return _BOUNDS.fill(_object_bounds, handles)


def _within(handle: Pointer, outer: Floats) -> Floats:
    matrix: Floats = own_matrix(handle) @ outer[:2]
    matrix[2] += outer[2]
    return matrix


def _placed(boxes: Floats, matrices: Floats) -> Floats:
    across, up, shift = matrices[:, 0], matrices[:, 1], matrices[:, 2]
    first, second = (boxes[:, i, None] * across + boxes[:, i + 1, None] * up + shift for i in (0, 2))
    return np.hstack((np.minimum(first, second), np.maximum(first, second)))[:, [0, 3, 2, 1]]


def _common(boxes: Floats, others: Floats) -> Floats:
    """The part of each box that lies in the other; one with no area where there is none."""
    return np.minimum(np.maximum(boxes, others[:, [0, 3, 0, 3]]), others[:, [2, 1, 2, 1]])


def is_any_clipped(handles: list[Pointer]) -> bool:
    return max(each(_count_clip_paths, map(pointer, each(_get_clip, handles))), default=0) > 0


def paint_modes(handles: list[Pointer]) -> tuple[Mask, Mask]:
    """Whether each path is filled, and whether it is stroked."""
    filled, stroked = _PAIRS.fill(_draw_mode, handles).T != 0
    return filled, stroked


def fill_colours(handles: list[Pointer]) -> Floats:
    """Red, green, blue and alpha. A gradient passes for white."""
    return COLOURS.fill(_fill_colour, handles)


def stroke_colours(handles: list[Pointer]) -> Floats:
    return COLOURS.fill(_stroke_colour, handles)


def pixel_sizes(images: list[Pointer]) -> Floats:
    return _PAIRS.fill(_pixel_size, images)


def count_segments(handles: Sequence[Pointer]) -> Ints:
    return np.fromiter(each(_count_segments, handles), np.int64, len(handles))


def path_segments(handle: Pointer) -> tuple[Floats, list[int], list[int]]:
    """A path's points in its own space, how each is reached, and whether it closes its subpath."""
    segments = list(map(pointer, each(_get_segment, range(_count_segments(handle)), handle)))
    points = _POINTS.fill(_segment_point, segments)
    return points, list(map(_segment_type, segments)), list(map(_segment_closes, segments))
