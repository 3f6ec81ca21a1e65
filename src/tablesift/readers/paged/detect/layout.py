"""One page analysed by itself: full grids first, then stacks of rulings, then what only lines up."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablesift.readers.paged.detect.captions_below import take_captions_below
from tablesift.readers.paged.detect.charts import is_captioned_chart
from tablesift.readers.paged.detect.completion import complete
from tablesift.readers.paged.detect.flow import find_regions
from tablesift.readers.paged.detect.grids import read_grid
from tablesift.readers.paged.detect.margins import split_margins
from tablesift.readers.paged.detect.plausibility import plausible_fragment
from tablesift.readers.paged.detect.stacks import group_by_extent, stack_regions
from tablesift.readers.paged.geometry.fragment import Fragment, Layout, tables_among
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.page import NO_GLYPHS, Page, Ruling, Run, split_by_box, usual_size
from tablesift.readers.paged.geometry.phrases import phrase_lines
from tablesift.readers.paged.geometry.typed_rulings import draw_typed_rulings
from tablesift.readers.paged.geometry.zones import split_zones
from tablesift.readers.paged.structure.lattice import Lattice, find_lattices, find_shaded_lattices

# In points.
_ON_BORDER = 3

# Counts.
_CELLS_A_ROW = 1.5
_FEWEST_SHADED_CELLS = 6
_ITEMS_TO_CAPTION = 5


def lay_out(views: list[Page]) -> Layout:
    """The layout of a page from its views; the later ones count only where they hold a table."""
    first, *turned = views
    others = [items for page in turned if any(map(_is_solid, tables_among(items := _Analysis(page).items())))]
    if others:
        first.sideways = []
    items = _Analysis(first).items() + [item for items in others for item in items]
    return Layout(replace(first, runs=[], sideways=[], glyphs=NO_GLYPHS), take_captions_below(items))


def _is_solid(table: Fragment) -> bool:
    """Turned titles in an upright table also make a grid, but fill only one of its columns."""
    return len(table.cells) > _CELLS_A_ROW * table.n_rows > _CELLS_A_ROW


class _Analysis:
    def __init__(self, page: Page) -> None:
        draw_typed_rulings(page)
        self._page = page
        self._size = usual_size(page.runs)
        self._loose = page.runs + page.sideways
        self._fragments: list[Fragment] = []

    def items(self) -> list[Fragment | Line]:
        drawing = self._page.drawing
        self._take_grids(find_lattices(drawing.horizontals, drawing.verticals, self._size), drawn=True)
        if len(drawing.fills) >= _FEWEST_SHADED_CELLS and not self._fragments:
            shaded = find_shaded_lattices(drawing.fills, self._size)
            self._take_grids([lattice for lattice in shaded if len(lattice.ys) > 2], drawn=False)
        header, self._loose, footer = split_margins(self._page, self._loose)
        for stack in group_by_extent(self._free(drawing.horizontals), drawing.fills, self._size):
            self._take_stack(self._free(stack))
        upright = [run for run in self._loose if not run.sideways]
        zones = split_zones(upright, [part.box for part in self._fragments], self._size)
        items = [item for runs, own in zones for item in self._read_zone(runs, [self._fragments[i] for i in own])]
        return [*header, *self._without_charts(items), *footer]

    def _without_charts(self, items: list[Fragment | Line]) -> Iterator[Fragment | Line]:
        for at, item in enumerate(items):
            if isinstance(item, Fragment) and is_captioned_chart(
                self._page, item, items[max(0, at - _ITEMS_TO_CAPTION) : at + _ITEMS_TO_CAPTION + 1]
            ):
                self._page.reject(item.box, "its caption names it a chart")
            else:
                yield item

    def _take_grids(self, lattices: list[Lattice], drawn: bool) -> None:
        for lattice in lattices:
            fragment, self._loose = read_grid(self._page, lattice, self._loose, self._size, drawn)
            if fragment:
                self._fragments.append(fragment)

    def _free(self, rulings: list[Ruling]) -> list[Ruling]:
        for table in tables_among(self._fragments):
            left, top, right, bottom = table.box
            rulings = [
                r
                for r in rulings
                if not top - _ON_BORDER < r.at < bottom + _ON_BORDER or r.end < left or r.start > right
            ]
        return rulings

    def _take_stack(self, stack: list[Ruling]) -> None:
        if len(stack) < 2:
            return
        for region in stack_regions(self._page, stack, self._loose, [part.box for part in self._fragments]):
            if fragment := plausible_fragment(self._page, region):
                self._fragments.append(fragment)
                if not fragment.weak:
                    self._loose = split_by_box(self._loose, fragment.box)[1]

    def _read_zone(self, runs: list[Run], fragments: list[Fragment]) -> list[Fragment | Line]:
        lines = phrase_lines(runs, self._page.glyphs)
        tops = [table.ys[0] for table in tables_among(fragments)]
        stretches: list[list[Line]] = [[] for _ in range(len(tops) + 1)]
        for line in lines:
            stretches[sum([top < line.base for top in tops])].append(line)
        for stretch in stretches:
            if all(len(line.runs) == 1 for line in stretch):
                continue
            for region in find_regions(stretch, self._page.drawing.horizontals):
                if not (fragment := plausible_fragment(self._page, region)):
                    continue
                if not fragment.weak:
                    _, top, _, bottom = fragment.box
                    fragments = [f for f in fragments if not (f.weak and f.ys[0] < bottom and f.ys[-1] > top)]
                    lines = [line for line in lines if not top < line.middle < bottom]
                fragments.append(fragment)
        fragments, lines = complete(self._page, fragments, lines, self._fragments)
        return sorted([*fragments, *lines], key=_reading_place)


def _reading_place(item: Fragment | Line) -> tuple[float, float]:
    if isinstance(item, Line):
        return item.middle, item.left
    return item.ys[0], item.xs[0]
