"""Which pictures in pages of text are worth recognising. Nearly all are charts, photographs or ornaments."""

import re

from tablesift.core.model import Box
from tablesift.meaning.captions import is_chart_caption, is_numbered_caption
from tablesift.readers.paged.geometry.lines import group_lines
from tablesift.readers.paged.geometry.page import Run
from tablesift.readers.paged.sources.pdfium import PdfFile
from tablesift.readers.paged.sources.pdfium.pictures import render_images
from tablesift.readers.paged.sources.raster import glance
from tablesift.readers.paged.sources.source import Picture

_CAPTION_REACH = 45
"""In points: far enough for a line that letters a figure's panels to stand between."""
_SCREEN_DENSITY = 150 / 72
"""A screenshot of a table is often called a figure, and takes little time to look at."""
_COLUMN_GAP = 1.5
"""In font sizes."""

_is_lettering = re.compile(r"\(?\w\)?").fullmatch


class Insets:
    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self._verdicts: dict[tuple[int, int, int], bool] = {}

    def may_show_table(self, index: int, picture: Picture, runs: list[Run]) -> bool:
        """`runs` are the text of its page."""
        left, top, right, bottom = picture.box
        key = picture.digest, round(right - left), round(bottom - top)
        if picture.density > _SCREEN_DENSITY and _is_called_figure(picture.box, runs):
            return False
        if key not in self._verdicts:
            self._verdicts[key] = glance.may_show_table(render_images(self._pdf, index, picture, glance.DENSITY))
        return self._verdicts[key]


def _is_called_figure(box: Box, runs: list[Run]) -> bool:
    """By a caption under it. Those who put captions above, as brokers do, call their tables figures too."""
    left, top, right, bottom = box
    above, below = (
        [run for run in runs if first < run.middle < first + _CAPTION_REACH] for first in (top - _CAPTION_REACH, bottom)
    )
    if any(is_chart_caption(text) or is_numbered_caption(text) for text in _texts(above, left, right)):
        return False
    worded = (text for text in _texts(below, left, right) if not _is_lettering(text))
    return bool(is_chart_caption(next(worded, "")))


def _texts(runs: list[Run], left: float, right: float) -> list[str]:
    """The stretches of each line that reach in between two edges, from the top."""
    texts = []
    for line in group_lines(runs):
        stretches: list[list[Run]] = []
        for run in line.runs:
            if not stretches or run.left - stretches[-1][-1].right > _COLUMN_GAP * run.size:
                stretches.append([])
            stretches[-1].append(run)
        texts += [
            " ".join([run.text for run in part]) for part in stretches if part[0].left < right and part[-1].right > left
        ]
    return texts
