"""Which grids of rulings or shading are tables, and how far each reaches."""

from tablesift.meaning.captions import is_aside
from tablesift.readers.paged.detect.charts import is_chart, is_frame
from tablesift.readers.paged.detect.plausibility import plausible_fragment
from tablesift.readers.paged.detect.stacks import is_partial
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import group_lines
from tablesift.readers.paged.geometry.page import Page, Run, split_by_box
from tablesift.readers.paged.geometry.phrases import is_figure, phrase_lines
from tablesift.readers.paged.geometry.roles import is_break, is_split
from tablesift.readers.paged.structure.aligned import Region
from tablesift.readers.paged.structure.coarse_grids import coarse_rows, crowded_cells, hides_columns, stacked_rows
from tablesift.readers.paged.structure.lattice import Lattice, drawn_share
from tablesift.readers.paged.structure.ruled import (
    fill_lattice,
    ruled_fragment,
    split_unruled_cells,
    with_titles_above,
    without_title_and_notes,
)
from tablesift.readers.paged.structure.unruled_rows import part_rows, phrases_by_cell, tall_rows_of_body

# In font sizes.
_TALLEST_TITLES = 7.0
_NEXT_ROW = 1.5
_HEADING_ROW = 2.2

# Shares and ratios.
_DIAGRAM_FLOORS = 0.75
_SHADED_WALLS = 0.85
_FILLED_ROW = 0.6
_HEADING_TYPE = 1.05

# Confidence.
_FUSED = 0.7
_UNRULED_ROWS = 0.06

# Counts.
_FEWEST_BOXES = 3


def read_grid(
    page: Page, lattice: Lattice, loose: list[Run], size: float, drawn: bool
) -> tuple[Fragment | None, list[Run]]:
    """The grid's table, if it is one, and the runs that stay loose. `drawn` is false for edges of shading."""
    inside, outside = split_by_box(loose, lattice.box)
    if not inside:
        return None, loose
    contents = fill_lattice(lattice, inside, page.glyphs)
    has_sides = all(lattice.sides[0])
    opens_with_data = any(is_figure(runs[0].text) for span, runs in contents.items() if span[0] == 0)
    reframed = without_title_and_notes(lattice, contents)
    if not reframed and drawn and has_sides and opens_with_data:
        left, top, right, _ = lattice.box
        above, _ = split_by_box(outside, (left, top - _TALLEST_TITLES * size, right, top))
        reframed = with_titles_above(lattice, group_lines(above))
    if reframed:
        lattice = reframed
        inside, outside = split_by_box(loose, lattice.box)
        if not (contents := fill_lattice(lattice, inside, page.glyphs)):
            return None, loose

    crowded = crowded_cells(contents)
    ruled_borders = len(lattice.ys)
    coarse = coarse_rows(crowded, contents, lattice.xs)
    is_coarse = bool(crowded) and hides_columns(crowded, contents)
    if coarse and not is_coarse and drawn and min(coarse) > 0 and len(lattice.xs) > 2:
        lattice, contents = part_rows(page, lattice, contents, tall_rows_of_body(contents, crowded, min(coarse)))
        crowded = crowded_cells(contents)
    elif drawn and not coarse and not is_coarse and (stacked := stacked_rows(crowded)):
        lattice, contents = part_rows(page, lattice, contents, stacked)
        crowded = crowded_cells(contents)
    else:
        is_coarse = is_coarse or bool(coarse)
    split_unruled_cells(lattice, contents, crowded)
    fragment = ruled_fragment(page, lattice, contents, crowded)
    fragment.confidence -= _UNRULED_ROWS * (len(lattice.ys) > ruled_borders)
    if is_frame(page, fragment):
        page.reject(lattice.box, "it is a frame round the page")
        return None, loose
    if drawn and _is_boxes_and_lines(lattice, fragment):
        page.reject(lattice.box, "it is boxes joined by lines")
        return None, outside
    if (verdict := is_chart(page, fragment)).answer:
        page.reject(lattice.box, verdict.reason)
        return None, outside if drawn and not fragment.weak else loose
    if all(is_figure(run.text) for run in inside) and is_partial(outside, group_lines(inside), lattice.box):
        return None, loose
    if not drawn and (fragment.n_rows < 2 or fragment.weak or drawn_share(lattice.sides) < _SHADED_WALLS or is_coarse):
        return None, loose
    if not (has_sides and drawn) and _goes_on_beyond(page, lattice, outside, size):
        return None, loose
    if is_coarse and fragment.n_cols > 1:
        aligned = plausible_fragment(
            page,
            Region(
                phrases_by_cell(page, contents.values()) if drawn else phrase_lines(inside, page.glyphs), lattice.box
            ),
        )
        if aligned and aligned.weak and fragment.confidence < _FUSED:
            return None, loose  # too little for a table, but perhaps the end of one
        fragment = aligned if aligned and not aligned.weak else fragment
        return fragment, loose if fragment.weak else outside
    if fragment.weak:
        return fragment if has_sides and not is_coarse else None, loose
    return fragment, outside


def _is_boxes_and_lines(lattice: Lattice, fragment: Fragment) -> bool:
    """In a diagram no ruling runs from side to side, either way, and no figures stand in line with a label."""
    if min(fragment.n_rows, fragment.n_cols) < _FEWEST_BOXES or any(map(all, lattice.floors)):
        return False
    if any(map(all, lattice.sides)) or drawn_share(lattice.floors) > _DIAGRAM_FLOORS:
        return False
    labelled = {cell.row for cell in fragment.cells if cell.col == 0 and not is_figure(cell.text)}
    return sum(cell.row in labelled and is_figure(cell.text) for cell in fragment.cells) < _FEWEST_BOXES


def _goes_on_beyond(page: Page, lattice: Lattice, outside: list[Run], size: float) -> bool:
    """Whether rows with no walls or shading follow directly on an open grid, or precede it."""
    left, top, right, bottom = lattice.box
    near, _ = split_by_box(outside, (left, top - _NEXT_ROW * size, right, bottom + _NEXT_ROW * size))
    lines = [line for line in phrase_lines(near, page.glyphs) if not is_break(line) and not is_aside(line.text)]
    if any(is_split(line) and len(line.runs) >= _FILLED_ROW * (len(lattice.xs) - 1) for line in lines):
        return True
    # A heading between the grid and the next ruling of its width is a row, too.
    alike = [r.at for r in page.drawing.horizontals if abs(r.start - left) + abs(r.end - right) < size]
    bands = [sorted((at, y)) for at in alike for y in (top, bottom) if abs(at - y) < _HEADING_ROW * size]
    return any(
        line.size < _HEADING_TYPE * size and upper < line.base < lower for line in lines for upper, lower in bands
    )
