"""The images on a page, and whether the page is nothing but a picture."""

import zlib
from ctypes import c_ulong

import numpy as np
import pypdfium2_raw as raw

from tablesift.readers.paged.geometry.page import Floats, Run, View
from tablesift.readers.paged.sources.pdfium.calls import Pointer, bare, pointer
from tablesift.readers.paged.sources.pdfium.document import PdfFile, PdfPage, Pixels
from tablesift.readers.paged.sources.pdfium.glyphs import printed_glyphs
from tablesift.readers.paged.sources.pdfium.scene import IMAGE, PATH, count_segments, pixel_sizes
from tablesift.readers.paged.sources.source import Picture

# In characters.
_STAMP_LENGTH = 60
_LONGEST_FURNITURE = 700
_STRAY_GLYPHS = 10
_SAMPLE = 12

# As shares of the page.
_MARGIN = 0.13
_SCAN_AREA = 0.4
_LONE_PICTURE_AREA = 0.1

_OUTLINED_TEXT_PATHS = 200
_LETTER_SEGMENTS = 8

# In points.
_TABLE_WIDTH, _TABLE_HEIGHT = 150, 30
_SEAM = 1.5

_stored_bytes = bare(raw.FPDFImageObj_GetImageDataRaw, c_ulong)


def is_picture(page: PdfPage) -> bool:
    """A scan or text drawn as outlines, with no real text but a stamp or what stands in the margins."""
    if len(page.units) > _LONGEST_FURNITURE:
        return False
    printed = printed_glyphs(page)
    if len(printed) >= _STAMP_LENGTH:
        sample = printed[:: len(printed) // _SAMPLE]
        if _count_in_body(page, sample.tolist()) > 2 or _count_in_body(page, printed.tolist()) > _STRAY_GLYPHS:
            return False
    scene, view = page.scene, page.space().view
    left, top, right, bottom = scene.boxes(scene.of_kind(IMAGE)).T
    share = ((right - left) * (top - bottom)).sum() / (view.width * view.height)
    if share > (_SCAN_AREA if len(printed) else _LONE_PICTURE_AREA):
        return True
    return bool((count_segments(scene.pick(scene.of_kind(PATH))) > _LETTER_SEGMENTS).sum() > _OUTLINED_TEXT_PATHS)


def _count_in_body(page: PdfPage, glyphs: list[int]) -> int:
    left, top, right, bottom = page.frame
    across, down = (right - left) * _MARGIN / 2, (top - bottom) * _MARGIN
    x, y, _, _ = page.glyph_boxes(glyphs).T
    return int(((x > left + across) & (x < right - across) & (y > bottom + down) & (y < top - down)).sum())


def _images(page: PdfPage) -> tuple[Floats, Floats]:
    """Their boxes as displayed, and their pixels to a point."""
    places = page.scene.of_kind(IMAGE)
    boxes = page.space().boxes(page.scene.boxes(places))
    areas = (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])
    return boxes, np.sqrt(pixel_sizes(page.scene.pick(places)).prod(axis=1) / np.maximum(areas, 1e-6))


def all_pictures(page: PdfPage) -> list[Picture]:
    boxes, densities = _images(page)
    return [Picture(tuple(box), density) for box, density in zip(boxes.tolist(), densities.tolist(), strict=True)]


def bare_pictures(page: PdfPage, scenery: Floats, runs: list[Run], view: View) -> list[Picture]:
    """Those that could show a table and have next to no text over them. Strips that abut count as one.

    A page whose text is turned has none.
    """
    if view.turns or not any(right - left >= _TABLE_WIDTH for left, _, right, _ in scenery.tolist()):
        return []
    boxes, densities = _images(page)
    wide = boxes[:, 2] - boxes[:, 0] >= _TABLE_WIDTH
    pictures: list[Picture] = []
    images = page.scene.pick(page.scene.of_kind(IMAGE)[wide])
    strips = zip(boxes[wide].tolist(), densities[wide].tolist(), images, strict=True)
    for (left, top, right, bottom), density, image in sorted(strips, key=lambda one: (round(one[0][0]), one[0][1])):
        last, digest = pictures[-1].box if pictures else None, 0
        if last and max(abs(left - last[0]), abs(right - last[2]), abs(top - last[3])) < _SEAM:
            above = pictures.pop()
            top, density, digest = last[1], max(density, above.density), above.digest
        pictures.append(Picture((left, top, right, bottom), density, _digest(image, digest)))
    pictures = [picture for picture in pictures if picture.box[3] - picture.box[1] >= _TABLE_HEIGHT]
    if not pictures:
        return []
    texts = [(run.centre, run.middle, len(run.text)) for run in runs]

    def length_over(left: float, top: float, right: float, bottom: float) -> int:
        return sum([length for x, y, length in texts if top < y < bottom and left < x < right])

    return [picture for picture in pictures if length_over(*picture.box) < _STAMP_LENGTH]


def _digest(image: Pointer, earlier: int) -> int:
    stored = np.empty(_stored_bytes(image, None, c_ulong(0)), np.uint8)
    _stored_bytes(image, pointer(stored.ctypes.data), c_ulong(len(stored)))
    return zlib.crc32(stored.data, earlier)


def render_images(pdf: PdfFile, index: int, picture: Picture, scale: float) -> Pixels:
    """The picture alone, without the text and the paths that lie over it."""
    with pdf.page(index) as page:
        page.scene.show(np.flatnonzero(page.scene.kinds != IMAGE), False)
        return page.render(page.fitting_scale(scale), picture.box)
