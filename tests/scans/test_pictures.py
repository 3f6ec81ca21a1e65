"""Whatever happened to the page, its table is the same."""

from itertools import pairwise

import numpy as np
import pytest
from pdfs import HEADER, HEIGHT, XS, Pdf
from PIL import Image, ImageChops, ImageDraw
from scanner import SUMMED, draw_statement, noisy, save_as_pdf, scan, sealed

import tablesift


def cell_with(table, text):
    return next(cell for cell in table.cells if cell.text == text)


def test_a_scan_gives_the_record_of_its_original(statement, tmp_path):
    (table,) = tablesift.read(save_as_pdf([noisy(scan(statement, skew=1.1))], tmp_path / "scan.pdf"))
    (original,) = tablesift.read(statement.path)
    assert (table.to_rows(), table.caption, table.header_rows) == (SUMMED, original.caption, 1)
    assert [cell.value for cell in table.cells] == [cell.value for cell in original.cells]
    assert (table.ocr, original.ocr) == (True, False)
    assert all(cell.confidence > 0.5 and cell.doubt is None for cell in table.cells)


@pytest.mark.parametrize("dpi", [72, 100, 300, 600])
def test_any_resolution(statement, read, dpi):
    image = scan(statement, min(dpi, 300))
    image = image.crop((0, 0, image.width, image.height // 3))
    image = image.resize((2 * image.width, 2 * image.height)) if dpi == 600 else image
    assert read(image, "page.tif")[0].to_rows() == SUMMED


@pytest.mark.parametrize("degrees", [90, 180, 270, -12])
def test_a_turned_page_has_its_boxes_where_they_are_shown(statement, read, degrees):
    image = scan(statement, 144)
    spot = Image.new("L", image.size)
    spot.paste(255, (2 * 360, 2 * 145, 2 * 362, 2 * 147))
    (table,) = read(image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white"))
    x, y, _, _ = spot.rotate(degrees, expand=True).getbbox()
    left, top, right, bottom = cell_with(table, "11,100.07").bbox
    assert table.to_rows() == SUMMED
    assert left < x < right and top < y < bottom and (right - left) * (bottom - top) < 25_000


def test_a_photograph_from_an_angle_with_a_shadow(statement, read):
    image = scan(statement).crop((0, 100, 1240, 700))
    corners = (-70, -25, -5, 615, 1250, 640, 1290, 5)
    image = image.transform(image.size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor="white")
    light = np.linspace(0.6, 1, image.width)[:, None] * (1, 0.97, 0.9)
    (table,) = read(Image.fromarray((np.asarray(image) * light).astype(np.uint8)), "photo.jpg")
    assert table.to_rows() == SUMMED


@pytest.mark.parametrize("colour", [(230, 60, 70), (80, 80, 220)])
def test_a_seal_is_taken_off_the_figures(statement, read, colour):
    (table,) = read(sealed(scan(statement, 200), 350, 170, colour), "sealed.jpg", quality=70)
    assert table.to_rows() == SUMMED
    assert not any(cell.doubt for cell in table.cells)


def test_a_sealed_figure_that_no_sum_proves_is_in_doubt(tmp_path, read):
    pdf = draw_statement(tmp_path / "drawn.pdf", [HEADER, ["Profit", "-5,612.79", "1.50"]])
    pdf.save()
    (table,) = read(sealed(scan(pdf, 200), 300, 150), "sealed.jpg", quality=70)
    assert "seal" in cell_with(table, "-5,612.79").doubt and cell_with(table, "1.50").doubt is None


def test_red_figures_are_no_seal(statement, read):
    image = scan(statement)
    red = ImageChops.lighter(image, Image.new("RGB", image.size, (230, 0, 0)))
    image.paste(red.crop((560, 290, 1030, 470)), (560, 290))
    assert read(image)[0].to_rows() == SUMMED


def test_white_titles_on_a_dark_band_and_shaded_rows(tmp_path, read):
    pdf = Pdf(tmp_path / "drawn.pdf")
    pdf.box(60, 120, 500, 138, 0.15)
    pdf.box(60, 156, 500, 174, 0.85)
    pdf.canvas.setFillGray(1)
    pdf.rows(120, SUMMED[:1])
    pdf.canvas.setFillGray(0)
    pdf.line(60, 228, 500, pdf.rows(138, SUMMED[1:])[-1])
    pdf.save()
    assert read(noisy(scan(pdf), 4))[0].to_rows() == SUMMED


def test_grey_that_a_black_and_white_scanner_turned_into_specks(tmp_path, read):
    pdf = Pdf(tmp_path / "drawn.pdf")
    pdf.box(60, 120, 500, 156, 0.9)
    pdf.grid(120, SUMMED)
    pdf.save()
    assert read(scan(pdf, 300).crop((0, 300, 2480, 1200)).convert("1"), "fax.tif")[0].to_rows() == SUMMED


def test_ones_and_brackets_in_tight_rows_are_no_rulings(tmp_path, read):
    rows = [["Substance", "Air", "Water"], *([name, "1", "(1 041)"] for name in ("Lead (Pb)", "Zinc", "Iron", "Tin"))]
    pdf = Pdf(tmp_path / "drawn.pdf")
    ys = pdf.rows(120, rows, padding=-0.5)
    for y in ys:
        pdf.line(XS[0], y + 0.5, XS[-1], y + 0.5)
    for x in XS:
        pdf.line(x, ys[0], x, ys[-1])
    pdf.save()
    assert read(scan(pdf, 200))[0].to_rows() == rows


def test_dotted_rulings_and_dashes_for_nil(tmp_path, read):
    rows = [HEADER, ["Cash", "-", "2,200.50"], ["Stock", "310.25", "-"], ["Land", "-7.10", "9.38"]]
    pdf = Pdf(tmp_path / "drawn.pdf")
    pdf.canvas.setDash(1, 2)
    pdf.grid(120, rows)
    pdf.save()
    assert read(scan(pdf, 200))[0].to_rows() == rows


def test_a_title_that_reads_upwards(tmp_path, read):
    pdf = Pdf(tmp_path / "drawn.pdf")
    pdf.grid(120, [["Item\n\n\n\n", "", "Closing"], *SUMMED[1:]])
    pdf.canvas.rotate(90)
    pdf.canvas.drawString(HEIGHT - 178, -325, "Revenues")
    pdf.save()
    assert read(scan(pdf, 200))[0].to_rows()[0] == ["Item", "Revenues", "Closing"]


STROKES = {
    "日": ["2,0 2,9", "2,0 7,0 7,9", "2,4 7,4", "2,8 7,8"],
    "月": ["2,0 2,6 1,9", "2,0 7,0 7,9 6,9", "2,3 7,3", "2,6 7,6"],
    "本": ["0,2 9,2", "4.5,0 4.5,9", "4.5,2 0,7", "4.5,2 9,7", "2.5,7 6.5,7"],
    "上": ["4,0 4,8.5", "4,4 8,4", "0,8.5 9,8.5"],
    "工": ["1,1 8,1", "4.5,1 4.5,8", "0,8 9,8"],
    "人": ["4.5,0 4,5 0,9", "4.5,3 6,7 9,9"],
    "口": ["1,1 1,9", "1,1 8,1 8,9", "1,8 8,8"],
}


def test_chinese(read):
    """The characters are drawn stroke by stroke, since the machine may have no font for them."""
    rows = [["本日", "本月", "上月"], ["工人", "12", "34"], ["人口", "56", "78"]]
    image = Image.new("L", (640, 260), 255)
    pen = ImageDraw.Draw(image)
    for row, texts in enumerate(rows):
        for col, text in enumerate(texts):
            x, y = 20 + 200 * col, 20 + 70 * row
            pen.rectangle((x, y, x + 200, y + 70), outline=0, width=1)
            if text.isascii():
                pen.text((x + 60, y + 18), text, 0, font_size=32)
            for at, char in enumerate(text):
                for stroke in STROKES.get(char, ()):
                    points = np.array([point.split(",") for point in stroke.split()], float) * 3
                    for start, end in pairwise((points + np.array((x + 60 + 33 * at, y + 22))).tolist()):
                        pen.line((*start, *end), 0, 2)
    assert read(image)[0].to_rows() == rows


def test_lines_of_a_title_that_touch_are_read_apart(tmp_path, read):
    pdf = Pdf(tmp_path / "drawn.pdf")
    for x, year in ((350, "2021"), (470, "2020")):
        pdf.lines(x, 106, ["August 29,", year], pitch=8.0, align="centre", bold=True)
    pdf.line(XS[0], 121, XS[-1], 121)
    pdf.rows(122, [[f"Property and equipment {row[0]}", *row[1:]] for row in SUMMED[1:]])
    pdf.save()
    assert read(scan(pdf, 200))[0].columns[1:] == (("August 29, 2021",), ("August 29, 2020",))
