"""A `Scan` as the `Page` and the text that the later stages take."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablesift.core.model import Box
from tablesift.readers.paged.geometry.lines import group_lines
from tablesift.readers.paged.geometry.page import MIDDLE, Drawing, Glyphs, Page, Ruling, Run
from tablesift.readers.paged.sources.raster.scan import Patch, Role, Scan, Word

UNREAD = "ǝǝǝǝǝ"
"""The word that stands for prose while it is not recognised. No recogniser's text is made of it."""
_UNREAD_FIGURE = "1,000.00"
_SAME_SIZE = 0.2
"""By what share a measured size may stray from the true one."""
_SAME_DRAWING = 3
"""In heights of a line."""
_SAME_BASELINE = 0.2
"""In font sizes."""


def make_page(scan: Scan, number: int, read: Iterable[int]) -> Page:
    """With the text of the patches at the indexes `read`, and a stand-in for the others."""
    chosen = set(read)
    level = [(at, patch) for at, patch in enumerate(scan.patches) if not patch.is_sideways]
    words = [word for at, patch in level for word in _words(patch, at in chosen, scan.height)]
    runs, start = [], 0
    for word in words:
        runs.append(Run(word.edges[0], word.edges[-1], word.base, word.size, word.text, start, start + len(word.text)))
        start += len(word.text)
    _even_out(runs)
    edges = np.array([edge for word in words for edge in word.edges])
    glyphs = Glyphs("".join([word.text for word in words]), edges[::2], edges[1::2])
    drawing = Drawing([*scan.horizontals], [*scan.verticals], scan.fills, scan.art + _drawings(scan))
    sideways = [_laid_flat(patch) for patch in scan.patches if patch.is_sideways and patch.words]
    return Page(number, scan.view, runs, glyphs, drawing, sideways)


def _laid_flat(patch: Patch) -> Run:
    left, top, right, bottom = patch.box
    size = (patch.words or [])[0].size
    return Run(left, right, (top + bottom) / 2 + MIDDLE * size, size, patch.text, 0, 0, sideways=True)


def _drawings(scan: Scan) -> list[Box]:
    """Marks that lie close together are one drawing, such as a curve that the lines of its chart cut up."""
    groups: list[tuple[Box, int]] = []
    reach = _SAME_DRAWING * scan.height
    for left, top, right, bottom in (patch.box for patch in scan.patches if patch.is_mark):
        count = 1
        for group in [*groups]:
            box = group[0]
            if box[0] < right + reach and box[2] > left - reach and box[1] < bottom + reach and box[3] > top - reach:
                groups.remove(group)
                left, top, right, bottom = min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])
                count += group[1]
        groups.append(((left, top, right, bottom), count))
    return [box for box, count in groups if count > 2 or box[3] - box[1] > 1.5 * scan.height]


def _words(patch: Patch, is_read: bool, height: float) -> list[Word]:
    if is_read:
        return patch.words or []
    left, top, right, bottom = patch.box
    size = max(bottom - top, height) / 0.92
    text = " ".join([UNREAD] * max(1, int((right - left) / (2.6 * size))))
    edges = np.linspace(left, right, len(text) + 1).repeat(2)[1:-1].tolist()
    return [Word(text, edges, bottom - 0.17 * size, size, 0)]


def _even_out(runs: list[Run]) -> None:
    """Sizes and baselines that differ only as measurements do are made equal, as they are in type."""
    sizes, weights = np.array([(run.size, len(run.text)) for run in runs]).reshape(-1, 2).T
    left = np.arange(len(runs))
    while len(left):
        usual = weighted_median(sizes[left], weights[left])
        near = np.abs(sizes[left] / usual - 1) <= _SAME_SIZE
        for at in left[near].tolist():
            runs[at].size = usual
        left = left[~near]
    line: list[Run] = []
    for run in [*sorted(runs, key=lambda run: run.base), None]:
        if line and (run is None or run.base - line[len(line) // 2].base > _SAME_BASELINE * run.size):
            base = weighted_median(*np.array([(run.base, len(run.text)) for run in line]).T)
            for member in line:
                member.base = base
            line = []
        line += [run] if run else []


def weighted_median(values: NDArray[Any], weights: NDArray[Any]) -> float:
    order = values.argsort()
    return float(values[order][np.searchsorted(weights[order].cumsum(), weights.sum() / 2)])


def page_text(scan: Scan, read: Iterable[int], stand_ins: bool = False) -> str:
    """The lines of the patches at the indexes `read`. With `stand_ins` for the other figures, rows look like rows."""
    chosen = set(read)
    runs = _runs([scan.patches[at] for at in sorted(chosen)])
    for at, patch in enumerate(scan.patches if stand_ins else ()):
        if at not in chosen and patch.role in (Role.FIGURE, Role.ENTRY):
            left, top, right, bottom = patch.box
            runs.append(Run(left, right, (top + bottom) / 2 + 0.4 * scan.height, scan.height, _UNREAD_FIGURE, 0, 0))
    return "\n".join([line.text for line in group_lines(runs)])


def _runs(patches: list[Patch]) -> list[Run]:
    words = [word for patch in patches if not patch.is_sideways for word in patch.words or ()]
    return [Run(word.edges[0], word.edges[-1], word.base, word.size, word.text, 0, 0) for word in words]


def paste(page: Page, inset: Page, scan: Scan) -> None:
    """Puts the text and the drawing of a picture in the picture's place on a page."""
    left, top, right, bottom = scan.picture.box
    zoom, start = (right - left) / inset.view.width, len(page.glyphs.text)
    for run in inset.runs:
        moved = left + zoom * run.left, left + zoom * run.right, top + zoom * run.base, zoom * run.size
        page.runs.append(Run(*moved, run.text, start + run.start, start + run.stop))
    page.glyphs = Glyphs(
        page.glyphs.text + inset.glyphs.text,
        np.concatenate((page.glyphs.lefts, left + zoom * inset.glyphs.lefts)),
        np.concatenate((page.glyphs.rights, left + zoom * inset.glyphs.rights)),
    )

    def rulings(own: list[Ruling], added: list[Ruling], across: float, along: float) -> list[Ruling]:
        return sorted(own + [Ruling(across + zoom * r.at, along + zoom * r.start, along + zoom * r.end) for r in added])

    def boxes(added: list[Box]) -> list[Box]:
        return [(left + zoom * a, top + zoom * b, left + zoom * c, top + zoom * d) for a, b, c, d in added]

    old, new = page.drawing, inset.drawing
    beside = [b for b in old.art if not (b[0] > left - 2 and b[1] > top - 2 and b[2] < right + 2 and b[3] < bottom + 2)]
    page.drawing = Drawing(
        rulings(old.horizontals, new.horizontals, top, left),
        rulings(old.verticals, new.verticals, left, top),
        old.fills + boxes(new.fills),
        beside + boxes(new.art),
    )
