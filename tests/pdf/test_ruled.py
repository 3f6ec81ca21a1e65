from itertools import pairwise

import pypdfium2
import pytest
from pdfs import HEIGHT, PROSE, ROWS, XS, numbered_rows

import tablesift


def test_a_grid_gives_its_cells_with_their_places(pdf):
    pdf.grid(100, ROWS)
    table = pdf.table()
    assert (table.to_rows(), table.kind, table.id, table.header_rows) == (ROWS, "ruled", "p1-1", 1)
    assert (table.cells[4].value, table.cells[4].page, table.cells[4].bbox) == ("1100.00", 1, (260, 118, 380, 136))


def thin_box(pdf, x0, y0, x1, y1):
    pdf.box(x0 - 0.25, y0 - 0.25, x1 + 0.25, y1 + 0.25)


def double(pdf, x0, y0, x1, y1):
    for shift in (-0.9, 0.9):
        pdf.line(x0 + shift, y0 + shift, x1 + shift, y1 + shift)


def pieces(pdf, x0, y0, x1, y1, step=5, length=3.5):
    for at in range(0, int(x1 - x0 + y1 - y0), step):
        x, y = (x0 + at, y0) if y0 == y1 else (x0, y0 + at)
        thin_box(pdf, x, y, x + length * (y0 == y1), y + length * (x0 == x1))


def dots(pdf, *ends):
    pieces(pdf, *ends, step=2, length=0)


def dashed(pdf, *ends):
    pdf.canvas.setDash(2, 2)
    pdf.line(*ends)


@pytest.mark.parametrize("style", [thin_box, double, pieces, dots, dashed])
def test_rulings_drawn_in_any_way_are_one_ruling_each(pdf, style):
    pdf.grid(100, ROWS, rule=lambda *ends: style(pdf, *ends))
    table = pdf.table()
    assert (table.to_rows(), table.kind) == (ROWS, "ruled")


def test_a_grid_drawn_as_one_path_inside_a_moved_and_scaled_form(pdf):
    pdf.canvas.beginForm("table")
    ys = pdf.rows(100, ROWS)
    pdf.canvas.grid(XS, [HEIGHT - y for y in ys])
    pdf.canvas.endForm()
    pdf.canvas.translate(30, -20)
    pdf.canvas.scale(0.9, 0.9)
    pdf.canvas.doForm("table")
    table = pdf.table()
    assert (table.to_rows(), table.kind) == (ROWS, "ruled")


def test_a_grid_of_box_drawing_characters(pdf):
    pdf.lines(60, 100, ["┌──┬──┐", "│项目│金额│", "├──┼──┤", "│现金│一百│", "└──┴──┘"], pitch=11)
    assert pdf.table().to_rows() == [["项目", "金额"], ["现金", "一百"]]


@pytest.mark.parametrize("missing", [{"sides": False}, {"ends": (False, False)}])
def test_missing_outer_rulings_lose_no_row_or_column(pdf, missing):
    pdf.grid(100, ROWS, **missing)
    assert pdf.table().to_rows() == ROWS


def test_shading_and_white_unpainted_or_clipping_shapes_divide_nothing(pdf):
    pdf.box(60, 100, 500, 118, grey=0.8)
    pdf.box(64, 103, 200, 115, grey=0.8)
    pdf.box(80, 118, 80.5, 172, grey=1)
    pdf.canvas.rect(90, HEIGHT - 172, 0.5, 72, stroke=0, fill=0)
    pdf.canvas.saveState()
    pdf.canvas.setStrokeGray(1)
    pdf.line(300, 118, 300, 172)
    clip = pdf.canvas.beginPath()
    clip.rect(100, HEIGHT - 172, 50, 72)
    pdf.canvas.clipPath(clip, stroke=0)
    pdf.canvas.restoreState()
    pdf.grid(100, ROWS)
    assert pdf.table().to_rows() == ROWS


def test_cells_set_apart_only_by_their_fill(pdf):
    rows = [["Name", "Role"], ["North\nBranch", "Sells\nGoods"], ["South", "Buys"]]
    for i, (top, bottom) in enumerate(pairwise([100, 118, 148, 166])):
        for j, (left, right) in enumerate(pairwise(XS[:3])):
            pdf.box(left, top, right, bottom, grey=0.7 + 0.2 * ((i + j) % 2))
    pdf.rows(100, rows)
    assert pdf.table().to_rows() == [["Name", "Role"], ["North Branch", "Sells Goods"], ["South", "Buys"]]


def test_bold_faked_by_printing_twice_is_read_once(pdf):
    pdf.grid(100, ROWS)
    pdf.canvas.translate(0.3, 0.2)
    pdf.rows(100, ROWS)
    assert pdf.table().to_rows() == ROWS


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_rotated_and_cropped_page_gives_the_same_table(pdf, tmp_path, rotation):
    pdf.grid(100, ROWS)
    with pypdfium2.PdfDocument(pdf.save()) as document:
        document[0].set_rotation(rotation)
        document[0].set_cropbox(20, 300, 560, 800)
        document.save(tmp_path / "turned.pdf")
    (table,) = tablesift.read(tmp_path / "turned.pdf")
    assert table.to_rows() == ROWS
    corners = {0: (40, 58, 240, 76), 90: (424, 40, 442, 240), 180: (300, 424, 500, 442), 270: (58, 300, 76, 500)}
    assert table.cells[0].bbox == corners[rotation]


def test_a_rotated_table_among_upright_text(pdf):
    pdf.lines(60, 80, [PROSE] * 4)
    pdf.canvas.translate(900, 0)
    pdf.canvas.rotate(90)
    pdf.grid(200, ROWS)
    assert pdf.table().to_rows() == ROWS


def test_turned_titles_stay_in_their_cells(pdf):
    pdf.grid(100, [["Item\n\n\n", "", ""], *ROWS[1:]])
    pdf.canvas.rotate(90)
    for x, title in ((320, "Opening"), (440, "Closing")):
        pdf.canvas.drawString(HEIGHT - 148, -x, title)
    assert pdf.table().to_rows() == ROWS


@pytest.mark.parametrize(("angle", "grey"), [(30, 0), (0, 0.8)])
def test_a_watermark_is_in_no_cell(pdf, angle, grey):
    pdf.grid(100, ROWS)
    pdf.canvas.translate(150, HEIGHT - 150)
    pdf.canvas.rotate(angle)
    pdf.canvas.setFillGray(grey)
    pdf.text(0, HEIGHT, "DRAFT 2025", size=30)
    assert pdf.table().to_rows() == ROWS


def test_a_raised_note_mark_is_no_part_of_the_number(pdf):
    pdf.grid(100, [*ROWS, ["Other", "", "7"]])
    pdf.text(360, 184, "125", align="right")
    pdf.text(360, 180, "2", size=6)
    cell = pdf.table().cells[-2]
    assert (cell.text, cell.value) == ("125²", "125")


def test_text_that_runs_over_a_wall_and_columns_drawn_as_one_run(pdf):
    xs = (60, 120, 200, 280)
    pdf.grid(100, [ROWS[0], ["Depreciations", "1.5", "2.5"], ["Tax", "", ""]], xs)
    pdf.text(179.1, 148, "30.0 40.0")
    assert pdf.table().to_rows()[1:] == [["Depreciations", "1.5", "2.5"], ["Tax", "30.0", "40.0"]]


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("215,768,\n643", "215,768,643"),
        ("2,780,7\n95,346.\n00", "2,780,795,346.00"),
        ("-\n652,582.06", "-652,582.06"),
        ("-220174139\n3", "-2201741393"),
        ("12\n34", "12 34"),
        ("1,200\n3,400", "1,200 3,400"),
    ],
)
def test_a_wrapped_number_is_one_and_two_numbers_are_two(pdf, printed, text):
    pdf.grid(100, [*ROWS, ["Shares", printed, "1"]], xs=(60, 200, 262, 340))
    assert pdf.table().to_rows()[-1] == ["Shares", text, "1"]


def test_letter_spaced_text_has_no_spaces(pdf):
    pdf.grid(100, [["股东", "持股数", "性质"], ["甲方", "", ""]])
    for x, text in ((270, "38,029,758"), (390, "国有法人")):
        pdf.canvas.setFont("Helvetica" if text.isascii() else "STSong-Light", 10)
        for part in text if text.isascii() else (text[:2], text[2:]):
            pdf.canvas.drawString(x, HEIGHT - 130, part)
            x += pdf.canvas.stringWidth(part) + 2.5
    assert pdf.table().to_rows()[1] == ["甲方", "38,029,758", "国有法人"]


def test_rows_and_columns_that_only_white_space_divides_inside_a_frame(pdf):
    ys = pdf.rows(100, ROWS)
    pdf.canvas.grid([60, 260, 500], [HEIGHT - y for y in (ys[0], ys[1], ys[-1])])
    assert pdf.table().to_rows() == ROWS


def test_a_caption_and_notes_inside_the_frame_are_no_rows(pdf):
    pdf.text(70, 94, "Table 4. Balances")
    bottom = pdf.grid(100, ROWS)
    pdf.text(70, bottom + 13, "Note: unaudited.")
    pdf.canvas.rect(60, HEIGHT - bottom - 18, 440, bottom - 62)
    table = pdf.table()
    assert (table.to_rows(), table.caption, table.notes) == (ROWS, "Table 4. Balances", ("Note: unaudited.",))


def test_titles_printed_above_the_frame_are_its_header(pdf):
    pdf.rows(82, ROWS[:1])
    pdf.grid(100, ROWS[1:])
    assert pdf.table().to_rows() == ROWS


def test_a_box_round_some_figures_is_no_table_of_its_own(pdf):
    rows = [ROWS[0], *numbered_rows(6)]
    ys = pdf.rows(100, rows)
    pdf.canvas.grid([260, 380, 500], [HEIGHT - ys[2], HEIGHT - ys[4]])
    assert pdf.table().to_rows() == rows


def test_a_first_glyph_that_an_indent_pushed_well_into_the_next_cell(pdf):
    xs = (60, 100, 220, 340)
    top = pdf.grid(100, [ROWS[0], ["Cash", "1.00", "2.00"]], xs)
    pdf.text(106, top + 12, "3")
    pdf.text(64, top + 24, "Sold")
    pdf.grid(top, [["\n", "445,459.39", "7.00"]], xs)
    assert pdf.table().to_rows()[2] == ["3 Sold", "445,459.39", "7.00"]
