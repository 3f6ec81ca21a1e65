"""One page analysed by itself: full grids first, then stacks of rulings, then what only lines up."""

from collections.abc import Callable

from msgspec.structs import replace

from tablesift.meaning.captions import is_aside, is_numbered_caption
from tablesift.readers.pdf.aligned import Region, aligned_fragment
from tablesift.readers.pdf.captions_below import take_captions_below
from tablesift.readers.pdf.flow import find_regions, is_break, is_split
from tablesift.readers.pdf.fragment import Fragment, Layout
from tablesift.readers.pdf.hidden import crowded_cells, hides_structure
from tablesift.readers.pdf.lattice import Lattice, fill_edges, find_lattices
from tablesift.readers.pdf.lines import Line, group_lines
from tablesift.readers.pdf.page import NO_GLYPHS, Page, Ruling, Run, split_by_box, usual_size
from tablesift.readers.pdf.phrases import is_figure, phrase_lines
from tablesift.readers.pdf.plausibility import is_drawing, is_figure_of, is_frame, is_slight, is_text
from tablesift.readers.pdf.ruled import (
    fill_lattice,
    ruled_fragment,
    split_unruled_cells,
    with_titles_above,
    without_title_and_notes,
)
from tablesift.readers.pdf.stacks import group_by_extent, is_partial, stack_regions
from tablesift.readers.pdf.typed_rulings import draw_typed_rulings
from tablesift.readers.pdf.zones import split_zones

# In font sizes.
_MARGIN_PITCH = 2.25
_FIGURE_CAPTION_REACH = 6.0


def lay_out(views: list[Page]) -> Layout:
    """The layout of a page from its views; the later ones count only where they hold a table."""
    first, *turned = views
    others = [_Analysis(page).items() for page in turned]
    others = [
        items
        for items in others
        if any(isinstance(item, Fragment) and not item.weak and _is_solid(item) for item in items)
    ]
    if others:
        first.sideways = []
    items = _Analysis(first).items() + [item for items in others for item in items]
    return Layout(replace(first, runs=[], sideways=[], glyphs=NO_GLYPHS), take_captions_below(items))


def _is_solid(fragment: Fragment) -> bool:
    """Turned titles in an upright table also make a grid, but fill only one of its columns."""
    return (
        len({cell.col for cell in fragment.cells}) > 1
        and fragment.n_rows > 1
        and len(fragment.cells) > 1.5 * fragment.n_rows
    )


class _Analysis:
    def __init__(self, page: Page) -> None:
        draw_typed_rulings(page)
        self._page = page
        self._size = usual_size(page.runs)
        self._loose = page.runs + page.sideways
        self._fragments: list[Fragment] = []

    def items(self) -> list[Fragment | Line]:
        drawing = self._page.drawing
        for lattice in find_lattices(drawing.horizontals, drawing.verticals, self._size):
            self._take_lattice(lattice, drawn=True)
        if len(drawing.fills) > 5 and not self._fragments:
            for lattice in find_lattices(*fill_edges(drawing.fills), self._size):
                self._take_lattice(lattice, drawn=False)
        marginal = self._set_margins_aside()
        for stack in group_by_extent(self._free(drawing.horizontals), self._size):
            if len(stack := self._free(stack)) > 1:
                for region in stack_regions(self._page, stack, self._loose, [part.box for part in self._fragments]):
                    if (fragment := self._build(region)) and not fragment.weak:
                        self._claim(fragment)
                    elif fragment and fragment.n_cols > 1:
                        self._claim(fragment, keep_text=True)
        upright = [run for run in self._loose if run.start >= 0]
        zones = split_zones(upright, [part.box for part in self._fragments], self._size)
        items = [item for runs, own in zones for item in self._read_zone(runs, [self._fragments[i] for i in own])]
        items = [
            item for at, item in enumerate(items) if isinstance(item, Line) or not self._is_in_figure(item, items, at)
        ]
        return [*marginal[0], *items, *marginal[1]]

    def _is_in_figure(self, fragment: Fragment, items: list[Fragment | Line], at: int) -> bool:
        reach = _FIGURE_CAPTION_REACH * self._size
        near = [
            line
            for line in items[max(0, at - 5) : at + 6]
            if isinstance(line, Line) and fragment.ys[0] - reach < line.base < fragment.ys[-1] + reach
        ]
        return is_figure_of(self._page, fragment, near)

    def _set_margins_aside(self) -> tuple[list[Line], list[Line]]:
        """Short lines that stand alone at the top and the foot, which no table may take: they may be furniture."""
        height, margin, runs = self._page.view.height, self._page.view.margin, self._loose
        top = group_lines([run for run in runs if run.base < 2 * margin and run.start >= 0])
        foot = group_lines([run for run in runs if run.base > height - 2 * margin and run.start >= 0])
        header = self._standing_apart(top, lambda y: y < margin)
        footer = self._standing_apart(foot[::-1], lambda y: y > height - margin)[::-1]
        if header or footer:
            first = header[-1].bottom if header else -1.0
            last = footer[0].top if footer else height + 1
            self._loose = [run for run in runs if first < run.base < last or run.start < 0]
        return header, footer

    def _standing_apart(self, lines: list[Line], in_margin: Callable[[float], bool]) -> list[Line]:
        count = 0
        for i, line in enumerate(lines[:3], 1):
            if (
                not in_margin(line.base)
                or len(line.runs) > 3 + 9 * (not is_split(line))
                or is_numbered_caption(line.text)
            ):
                break
            if (
                len(line.runs) > 1
                and any(0 < line.top - r.at < 0.8 * line.size for r in self._page.drawing.horizontals)
                and line.base < self._page.view.height / 2
            ):
                break
            if i == len(lines) or abs(lines[i].base - line.base) > _MARGIN_PITCH * line.size:
                count = i
        return lines[:count]

    def _free(self, rulings: list[Ruling]) -> list[Ruling]:
        for fragment in self._fragments:
            if not fragment.weak:
                left, top, right, bottom = fragment.box
                rulings = [r for r in rulings if not top - 3 < r.at < bottom + 3 or r.end < left or r.start > right]
        return rulings

    def _take_lattice(self, lattice: Lattice, drawn: bool) -> None:
        page = self._page
        inside, outside = split_by_box(self._loose, lattice.box)
        if not inside:
            return
        contents = fill_lattice(lattice, inside, page.glyphs)
        if inner := without_title_and_notes(lattice, contents):
            return self._take_lattice(inner, drawn)
        left, top, right, _ = lattice.box
        if (
            drawn
            and lattice.sides[:, 0].all()
            and any(span[0] == 0 and is_figure(runs[0].text) for span, runs in contents.items())
        ):
            above, _ = split_by_box(outside, (left, top - 7 * self._size, right, top))
            if len(above) > 2 and (taller := with_titles_above(lattice, group_lines(above))):
                lattice = taller
                inside, outside = split_by_box(self._loose, lattice.box)
                contents = fill_lattice(lattice, inside, page.glyphs)
        crowded = crowded_cells(contents)
        is_coarse = hides_structure(contents, crowded, lattice.xs)
        split_unruled_cells(lattice, contents, crowded)
        fragment = ruled_fragment(page, lattice, contents, crowded, inside)
        if is_frame(page, fragment):
            return
        if is_drawing(page, fragment):
            self._loose = outside if drawn and not fragment.weak else self._loose
            return
        if (
            len(inside) < 40
            and all(is_figure(run.text) for run in inside)
            and is_partial(outside, group_lines(inside), lattice.box)
        ):
            return
        if not drawn and (fragment.n_rows < 2 or fragment.weak or lattice.sides.mean() < 0.85 or is_coarse):
            return
        has_sides = bool(lattice.sides[:, 0].all())
        if (not has_sides or not drawn) and self._goes_on_beyond(lattice, outside):
            return
        if is_coarse and fragment.n_cols > 1:
            aligned = self._build(Region(phrase_lines(inside, page.glyphs), lattice.box))
            self._claim(aligned if aligned and not aligned.weak else fragment)
        elif fragment.weak:
            if has_sides and not is_coarse:
                self._claim(fragment, keep_text=True)
        else:
            self._fragments.append(fragment)
            self._loose = outside

    def _goes_on_beyond(self, lattice: Lattice, outside: list[Run]) -> bool:
        """Whether rows with no walls or shading follow directly on an open grid, or precede it."""
        left, top, right, bottom = lattice.box
        reach = 1.5 * self._size
        near, _ = split_by_box(outside, (left, top - reach, right, bottom + reach))
        lines = [
            line for line in phrase_lines(near, self._page.glyphs) if not is_break(line) and not is_aside(line.text)
        ]
        if any(is_split(line) and len(line.runs) >= 0.6 * (len(lattice.xs) - 1) for line in lines):
            return True
        alike = [r.at for r in self._page.drawing.horizontals if abs(r.start - left) + abs(r.end - right) < self._size]
        # A heading between the grid and the next ruling of its width is a row, too.
        return any(
            line.size < 1.05 * self._size
            and any(
                min(at, y) < line.base < max(at, y) and abs(at - y) < 2.2 * line.size
                for at in alike
                for y in (top, bottom)
            )
            for line in lines
        )

    def _build(self, region: Region) -> Fragment | None:
        fragment = aligned_fragment(self._page, region)
        framed = region.frame is not None
        if fragment is None or is_text(fragment, framed) or is_drawing(self._page, fragment):
            return None
        fragment.weak = is_slight(fragment, framed)
        return fragment

    def _claim(self, fragment: Fragment, keep_text: bool = False) -> None:
        if not keep_text:
            self._loose = split_by_box(self._loose, fragment.box)[1]
        self._fragments.append(fragment)

    def _read_zone(self, runs: list[Run], fragments: list[Fragment]) -> list[Fragment | Line]:
        lines = phrase_lines(runs, self._page.glyphs)
        tops = sorted(fragment.ys[0] for fragment in fragments if not fragment.weak)
        stretches: list[list[Line]] = [[] for _ in range(len(tops) + 1)]
        for line in lines:
            stretches[sum(top < line.base for top in tops)].append(line)
        for stretch in stretches:
            if all(len(line.runs) == 1 for line in stretch):
                continue
            for region in find_regions(stretch, self._page.drawing.horizontals):
                if fragment := self._build(region):
                    _, top, _, bottom = fragment.box
                    fragments = [
                        f
                        for f in fragments
                        if not (f.weak and f.ys[0] < bottom and f.ys[-1] > top and not fragment.weak)
                    ]
                    fragments.append(fragment)
                    if not fragment.weak:
                        lines = [line for line in lines if not top < line.base - 0.3 * line.size < bottom]
        items: list[Fragment | Line] = [*fragments, *lines]
        return sorted(items, key=_height) if fragments else items


def _height(item: Fragment | Line) -> tuple[float, float]:
    if isinstance(item, Line):
        return item.base - 0.3 * item.size, item.left
    return item.ys[0], item.xs[0]
