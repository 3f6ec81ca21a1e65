from itertools import product

from hypothesis import given
from hypothesis import strategies as st
from office import html_table, text_file
from pdfs import HEIGHT, PROSE, Pdf

import tablesift
from tablesift.core.model import ReadOptions
from tablesift.readers import read_document
from tablesift.readers.sheets.sheet import Area
from tests.properties.quick import assert_sound, quick

PAGE_TEXTS = ["1,200", "(3)", "-", "$", "%", "Total", "项目", "2024", "....", "a b c", "Table 1", "（续）", "│"]
SHEET_TEXTS = ["1", "25.5", "2020", "word", "Name:", "Table 1", "单位：元", "-", "Note: some long remark.", "合计"]
SPANS = st.sampled_from(["1", "1", "1", "2", "3", "0", "-1", "x"])


@st.composite
def tilings(draw):
    """The row, column, height and width of cells that fill a grid."""
    free = set(product(range(draw(st.integers(3, 9))), range(draw(st.integers(3, 6)))))
    cells = []
    for row, col in sorted(free):
        if (row, col) in free:
            # The first row and column keep every border in use.
            down, across = draw(st.tuples(st.integers(1, 3), st.integers(1, 2))) if row and col else (1, 1)
            slots = set(product(range(row, row + down), range(col, col + across)))
            if not slots <= free:
                down, across, slots = 1, 1, {(row, col)}
            free -= slots
            cells.append((row, col, down, across))
    return cells


@quick(40)
@given(tilings().flatmap(st.permutations), st.integers(40, 80), st.integers(13, 40))
def test_any_ruled_grid_with_merged_cells_comes_back(tmp_path, cells, width, height):
    pdf = Pdf(tmp_path / "grid.pdf")
    for row, col, down, across in cells:
        pdf.canvas.rect(60 + width * col, HEIGHT - 100 - height * (row + down), width * across, height * down)
        pdf.text(60 + width * (col + across / 2), 104 + height * (row + down / 2), f"r{row}c{col}", align="centre")
    found = {(cell.row, cell.col, cell.rowspan, cell.colspan): cell.text for cell in pdf.table().cells}
    assert found == {cell: "r{}c{}".format(*cell) for cell in cells}


@quick(40)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from([1, 7, 30]),
    st.lists(st.tuples(st.integers(0, 150), st.sampled_from([0, 5, 60])), min_size=1, max_size=3),
)
def test_scattered_text_and_lines_give_only_sound_grids(tmp_path, scatter, step, pages):
    pdf = Pdf(tmp_path / "noise.pdf")
    for texts, lines in pages:
        for _ in range(texts):
            x, y = scatter.randrange(40, 540, 2 * step), scatter.randrange(30, 820, step)
            text, size = scatter.choice([*PAGE_TEXTS, PROSE[:40]]), scatter.choice([6, 10, 10, 10])
            pdf.text(x, y, text, size, align=scatter.choice(["left", "right"]))
        for _ in range(lines):
            x, y, length = (scatter.randrange(30, end, 30) for end in (540, 820, 500))
            pdf.line(x, y, *scatter.choice([(x + length, y), (x, y + length)]))
        pdf.turn_page()
    document = read_document(pdf.save(), ReadOptions())
    assert not document.unreadable_pages
    assert len({table.id for table in document.tables}) == len(document.tables)
    for table in document.tables:
        assert_sound(table)


@quick(100)
@given(
    st.lists(
        st.lists(st.tuples(SPANS, SPANS, st.sampled_from(["1", "a", "", "$", ")"])), max_size=5), min_size=3, max_size=6
    )
)
def test_any_spans_in_html_give_a_sound_grid(tmp_path, rows):
    markup = html_table([["<td rowspan={} colspan={}>{}</td>".format(*cell) for cell in row] for row in rows])
    for table in tablesift.read(text_file(tmp_path / "a.html", markup)):
        assert_sound(table)


@st.composite
def scatters(draw):
    width, blanks = draw(st.integers(2, 9)), draw(st.sampled_from([1, 5, 10, 30]))
    row = st.lists(st.sampled_from(SHEET_TEXTS + [""] * blanks), min_size=width, max_size=width)
    return [draw(row) for _ in range(draw(st.integers(1, 14)))]


@quick(150)
@given(scatters())
def test_any_scatter_of_cells_gives_tables_that_match_their_ranges(tmp_path, grid):
    taken = set()
    for table in tablesift.read(text_file(tmp_path / "a.tsv", "sep=\t\n" + "\n".join(map("\t".join, grid)))):
        area = Area.parse(table.range)
        assert_sound(table)
        assert table.header_rows <= table.n_rows == area.bottom - area.top
        for cell in table.cells:
            row, col = place = area.top + cell.row, area.left + cell.col
            assert grid[row][col] == cell.text and place not in taken
            taken.add(place)
