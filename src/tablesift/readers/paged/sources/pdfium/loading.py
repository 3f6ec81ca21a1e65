"""An open PDFium page turned into plain data, and whether it can be read at all."""

import re

from msgspec.structs import replace

from tablesift.readers.decoding import UNDECODED
from tablesift.readers.paged.geometry.lines import block_text, group_lines
from tablesift.readers.paged.geometry.page import MIDDLE, Page, Ruling, Run, View, enclose
from tablesift.readers.paged.sources.pdfium import document as pdfium
from tablesift.readers.paged.sources.pdfium.drawing import read_drawing
from tablesift.readers.paged.sources.pdfium.glyphs import printed_glyphs, read_runs
from tablesift.readers.paged.sources.pdfium.naming import Namer
from tablesift.readers.paged.sources.pdfium.pictures import bare_pictures
from tablesift.readers.paged.sources.pdfium.visibility import hide_unseen
from tablesift.readers.paged.sources.source import Picture

_SAMPLE = 13
_GARBLED_SHARE = 0.2
_MOST_GARBLED = 300
"""Glyphs. More are a paragraph or a table, which OCR should read."""
_FEWEST_TURNED_RUNS = 8
_LINE_PITCH = 1.45
"""The most between the lines of one turned title, in font sizes."""
_MOST_TITLE_LINES = 5
_find_words = re.compile(r"\b[A-Za-z][a-z]*[aeiou][a-z]+\b|\d[\d.,]+\d").findall
_find_garbage = re.compile("[\ue000-\uefff]").findall


def load_pages(page: pdfium.PdfPage, number: int, namer: Namer) -> tuple[list[Page], list[Picture]]:
    """The page with most of its text upright, then turned for each direction with much other text; its pictures."""
    space = page.space()
    drawing, paint = read_drawing(page.scene, space)
    text = read_runs(page, space, indexes := printed_glyphs(page))
    if hide_unseen(page, paint, text.ends, namer):
        text = read_runs(page, space, indexes := printed_glyphs(page))
    turns = max(text.turned, key=lambda turn: len(text.turned[turn]), default=0)
    if turns and len(text.turned[turns]) > len(indexes) / 2:
        space = page.space(turns)
        drawing, _ = read_drawing(page.scene, space)
        text = read_runs(page, space, indexes)
    pages = [Page(number, space.view, text.runs, text.glyphs, drawing, [])]
    for more, part in text.turned.items():
        other = page.space(space.view.turns + more)
        turned = read_runs(page, other, part)
        rulings = []
        if len(turned.runs) > 1:
            drawing, _ = read_drawing(page.scene, other)
            rulings = drawing.horizontals
        pages[0].sideways += [
            _lay_flat(title, replace(other.view, turns=more)) for title in _titles(turned.runs, rulings)
        ]
        if len(turned.runs) >= _FEWEST_TURNED_RUNS:
            pages.append(Page(number, other.view, turned.runs, turned.glyphs, drawing, []))
    return pages, bare_pictures(page, paint.scenery, text.runs, space.view)


def _titles(runs: list[Run], rulings: list[Ruling]) -> list[list[Run]]:
    """Turned runs, with the lines of a wrapped text together: close under each other, and no ruling between them."""
    blocks: list[list[Run]] = []
    open_blocks: list[list[Run]] = []
    for line in group_lines(runs):
        open_blocks = [block for block in open_blocks if line.base - block[-1].base < _LINE_PITCH * line.size]
        for run in line.runs:
            if above := next((block for block in open_blocks if _wraps(block[-1], run, rulings)), None):
                above.append(run)
            else:
                blocks.append([run])
                open_blocks.append(blocks[-1])
    # So many close lines are the titles of narrow columns, or a chart's labels.
    return [part for block in blocks for part in ([block] if len(block) <= _MOST_TITLE_LINES else [[r] for r in block])]


def _wraps(above: Run, run: Run, rulings: list[Ruling]) -> bool:
    left, right = max(above.left, run.left), min(above.right, run.right)
    return left < right and not any(
        above.middle < r.at < run.middle and r.start < right and r.end > left for r in rulings
    )


def _lay_flat(runs: list[Run], view: View) -> Run:
    left, top, right, bottom = view.displayed(enclose(runs))
    size = runs[0].size
    return Run(left, right, (top + bottom) / 2 + MIDDLE * size, size, block_text(runs), 0, 0, sideways=True)


def is_unreadable(page: pdfium.PdfPage, text: str) -> bool:
    """Whether so many glyphs name no characters that the page must be read as a picture."""
    if text.count(UNDECODED) > min(_MOST_GARBLED, _GARBLED_SHARE * len(text)):
        return True
    sample = range(0, len(page.units), len(page.units) // _SAMPLE + 1)
    if 2 * page.count_unmapped(sample) > len(sample):
        # Old fonts with no mapping often follow ASCII all the same.
        return 3 * sum(map(len, _find_words(text))) < len(text)
    return 4 * len(_find_garbage(text, 0, 200)) > min(len(text), 200) and 4 * len(_find_garbage(text)) > len(text)
