"""An open PDFium page turned into plain data, and whether it can be read at all."""

import re

from msgspec.structs import replace

from tablesift.readers.paged.geometry.page import MIDDLE, Page, Run, View
from tablesift.readers.paged.sources.pdfium import document as pdfium
from tablesift.readers.paged.sources.pdfium.drawing import read_drawing
from tablesift.readers.paged.sources.pdfium.glyphs import printed_glyphs, read_runs
from tablesift.readers.paged.sources.pdfium.space import space_of

_SAMPLE = 13
_GARBLED_SHARE = 0.04
_FEWEST_GARBLED = 6
_FEWEST_TURNED_RUNS = 8
_STAMP_LENGTH = 60
_OUTLINED_TEXT_PATHS = 200
_find_words = re.compile(r"\b[A-Za-z][a-z]*[aeiou][a-z]+\b|\d[\d.,]+\d").findall
_find_glyph_numbers = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u0100-\u036f]").findall
_find_high_glyph_numbers = re.compile("[\u0100-\u036f]").finditer
_find_garbage = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uefff\ufffd]").findall


def load_pages(page: pdfium.PdfPage, number: int) -> list[Page]:
    """The page with most of its text upright; then turned again for each direction that holds much other text."""
    indexes = printed_glyphs(page)
    frame, rotation = page.frame()
    space = space_of(frame, rotation, 0)
    drawing = read_drawing(page, space)
    runs, glyphs, turned = read_runs(page, space, indexes)
    turns = max(turned, key=lambda turn: len(turned[turn]), default=0)
    if turns and len(turned[turns]) > len(indexes) / 2:
        space = space_of(frame, rotation, turns)
        drawing = read_drawing(page, space)
        runs, glyphs, turned = read_runs(page, space, indexes)
    pages = [Page(number, space.view, runs, glyphs, drawing, [])]
    for more, part in turned.items():
        other = space_of(frame, rotation, (space.view.turns + more) % 4)
        runs, glyphs, _ = read_runs(page, other, part)
        pages[0].sideways += [_lay_flat(run, replace(other.view, turns=more)) for run in runs]
        if len(runs) >= _FEWEST_TURNED_RUNS:
            pages.append(Page(number, other.view, runs, glyphs, read_drawing(page, other), []))
    return pages


def _lay_flat(run: Run, view: View) -> Run:
    left, top, right, bottom = view.displayed((run.left, run.top, run.right, run.bottom))
    return Run(left, right, (top + bottom) / 2 + MIDDLE * run.size, run.size, run.text, 0, 0, sideways=True)


def is_unreadable(page: pdfium.PdfPage, text: str) -> bool:
    """A summary, text drawn as outlines, or glyphs that name no characters. A blank page is readable."""
    if len(text) < _STAMP_LENGTH and _is_picture(page, bool(text.strip())):
        return True
    # Even one garbled line may be a table's caption or its labels.
    strange = [found.start() for found in _find_high_glyph_numbers(text)]
    if len(strange) >= _FEWEST_GARBLED and page.count_unmapped(strange) >= _FEWEST_GARBLED:
        return True
    sample = range(0, len(page.units), len(page.units) // _SAMPLE + 1)
    unmapped = page.count_unmapped(sample)
    if unmapped and len(_find_glyph_numbers(text)) > _GARBLED_SHARE * len(text):
        return True
    if 2 * unmapped > len(sample):
        # Old fonts with no mapping often follow ASCII all the same.
        return 3 * sum(map(len, _find_words(text))) < len(text)
    return 4 * len(_find_garbage(text, 0, 200)) > min(len(text), 200) and 4 * len(_find_garbage(text)) > len(text)


def _is_picture(page: pdfium.PdfPage, has_text: bool) -> bool:
    (left, top, right, bottom), _ = page.frame()
    covered, outlines = 0.0, 0
    for paths, images, matrix in page.shapes():
        boxes = pdfium.object_bounds(images)
        scale = 1.0 if matrix is None else abs(float(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0]))
        covered += scale * float(((boxes[:, 2] - boxes[:, 0]) * (boxes[:, 1] - boxes[:, 3])).sum())
        outlines += sum(count > 8 for count in pdfium.count_segments(paths))
    return covered > (0.4 if has_text else 0.1) * (right - left) * (top - bottom) or outlines > _OUTLINED_TEXT_PATHS
