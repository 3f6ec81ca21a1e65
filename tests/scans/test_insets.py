"""Pictures in documents that have text: tables are read, and everything else is passed over without OCR."""

import numpy as np
import pytest
from pdfs import HEADER, HEIGHT, PROSE, ROWS, WIDTH, XS, Pdf, numbered_rows
from PIL import Image, ImageDraw, ImageOps
from reportlab.lib.utils import ImageReader
from scanner import SUMMED, noisy, scan

from tablesift.core.model import ReadOptions
from tablesift.readers import read_document
from tablesift.readers.paged.sources.raster import glance

LEFT, TOP, RIGHT = 50, 100, 510
SHORT = [HEADER, ["Cash", "1,100.00", "2,200.50"]]


def bars(pdf, bottom=280):
    for at, height in enumerate((40, 90, 60, 120, 140)):
        pdf.box(110 + 75 * at, bottom - height, 155 + 75 * at, bottom, 0.4)
        pdf.text(115 + 75 * at, bottom - height - 4, f"{height},000")
        pdf.lines(112 + 75 * at, bottom + 14, ["Year end", str(2020 + at)], pitch=11)
    return bottom + 30


def curves(pdf):
    for at in range(7):
        pdf.line(100, 115 + 25 * at, 460, 115 + 25 * at)
        pdf.text(60, 118 + 25 * at, f"{6 - at}00.00")
        pdf.text(465, 118 + 25 * at, f"{6 - at}0.0%")
    for heights in np.random.default_rng(0).integers(115, 265, (3, 9)).tolist():
        for at in range(8):
            pdf.line(100 + 45 * at, heights[at], 145 + 45 * at, heights[at + 1])
    return 275


def owners(pdf):
    for x, y, name in ((70, 110, "First Holdings"), (330, 110, "Second Holdings"), (200, 190, "Parent Company")):
        pdf.canvas.rect(x, HEIGHT - y - 30, 150, 30)
        pdf.text(x + 75, y + 18, name, align="centre")
        pdf.line(x + 75, y + 30, x + 75, y + 60)
        pdf.text(x + 80, y + 48, "51.25%")
    return 260


def banded(pdf):
    for row in range(0, len(SUMMED), 2):
        pdf.box(XS[0], 110 + 18 * row, XS[-1], 128 + 18 * row, 0.9)
    return pdf.rows(110, SUMMED)[-1]


def picture(tmp_path, draw, dpi=144, skew=0.0):
    pdf = Pdf(tmp_path / "drawn.pdf")
    bottom = draw(pdf) + 8
    pdf.save()
    return scan(pdf, dpi, skew=skew).crop([side * dpi / 72 for side in (LEFT, TOP, RIGHT, bottom)])


def paste(pdf, image, top=200):
    """Gives the picture's foot."""
    height = (RIGHT - LEFT) * image.height / image.width
    pdf.lines(60, 100, [PROSE, PROSE])
    pdf.canvas.drawImage(ImageReader(image), LEFT, HEIGHT - top - height, RIGHT - LEFT, height)
    return top + height


@pytest.mark.parametrize(("dpi", "skew"), [(110, 0.0), (200, 0.9)])
@pytest.mark.parametrize(
    ("draw", "rows"),
    [
        (lambda pdf: pdf.grid(110, SHORT), SHORT),
        (lambda pdf: pdf.three_line(110, ROWS), ROWS),
        (lambda pdf: pdf.rows(110, SUMMED)[-1], SUMMED),
        (banded, SUMMED),
        (lambda pdf: pdf.grid(bars(pdf) + 20, SUMMED), SUMMED),
    ],
    ids=["two rows", "three lines", "no rulings", "bands", "under a chart"],
)
def test_a_pasted_table_is_read(tmp_path, draw, rows, dpi, skew):
    pdf = Pdf(tmp_path / "report.pdf")
    paste(pdf, picture(tmp_path, draw, dpi, skew))
    table = pdf.tables()[-1]
    assert (table.to_rows(), table.ocr) == (rows, True)


@pytest.mark.parametrize("dpi", [96, 200])
@pytest.mark.parametrize("draw", [bars, curves, owners])
def test_charts_and_diagrams_are_not_examined(tmp_path, examined, draw, dpi):
    pdf = Pdf(tmp_path / "report.pdf")
    paste(pdf, picture(tmp_path, draw, dpi))
    assert (pdf.tables(), examined) == ([], [])


@pytest.mark.parametrize(
    ("above", "below", "dpi", "is_read"),
    [
        ("", "Figure 2. The matrix of assets", 200, False),
        ("", "Figure 2. A screenshot", 120, True),
        ("", "Figure 2 shows more of this.", 200, True),
        ("Figure 1: Assets", "Figure 2: Debts", 200, True),
        ("Table 1. Assets", "Figure 2. Debts", 200, True),
    ],
)
def test_only_a_caption_under_printed_art_says_that_it_is_no_table(tmp_path, above, below, dpi, is_read):
    pdf = Pdf(tmp_path / "report.pdf")
    pdf.text(60, 192, above)
    pdf.text(60, paste(pdf, picture(tmp_path, lambda pdf: pdf.grid(110, ROWS), dpi)) + 16, below)
    assert [table.to_rows() for table in pdf.tables()] == [ROWS] * is_read


def test_a_small_table_over_a_backdrop_is_not_read_twice(tmp_path, examined):
    pdf = Pdf(tmp_path / "report.pdf")
    paste(pdf, Image.linear_gradient("L").point(lambda level: 220 + level // 8).resize((460, 80)))
    pdf.grid(220, SHORT)
    assert (pdf.table().to_rows(), examined) == (SHORT, [])


def test_a_picture_on_every_page_is_looked_at_once(tmp_path, monkeypatch):
    looks, may_show_table = [], glance.may_show_table
    monkeypatch.setattr(glance, "may_show_table", lambda pixels: looks.append(1) or may_show_table(pixels))
    table = picture(tmp_path, lambda pdf: pdf.grid(110, ROWS))
    pdf = Pdf(tmp_path / "report.pdf")
    for image in [Image.new("RGB", table.size, "navy")] * 3 + [table]:
        paste(pdf, image)
        pdf.canvas.showPage()
    assert ([(table.pages, table.to_rows()) for table in pdf.tables()], len(looks)) == ([((4,), ROWS)], 2)


def report_between(tmp_path, first, last):
    pdf = Pdf(tmp_path / "report.pdf")
    for image in (first, None, last):
        if image:
            pdf.canvas.drawImage(ImageReader(image), 0, 0, WIDTH, HEIGHT)
        else:
            pdf.lines(60, 200, [PROSE] * 9)
        pdf.canvas.showPage()
    return pdf.save()


def test_a_cover_is_recognised_only_for_its_words(tmp_path, examined):
    cover = Image.new("RGB", (893, 1263), "white")
    pen = ImageDraw.Draw(cover)
    pen.circle((600, 900), 280, "teal")
    pen.text((100, 200), "Example Holdings\nAnnual report 2024", "navy", font_size=44, spacing=30)
    path = report_between(tmp_path, cover, cover)
    document = read_document(path, ReadOptions())
    assert (document.tables, document.unreadable_pages, examined) == ((), (), [])
    assert "Annual report 2024" in read_document(path, ReadOptions(prose="wanted pages")).texts[0].text


def test_a_first_or_last_page_with_a_table_is_no_cover(statement, tmp_path):
    page = scan(statement)
    tinted = ImageOps.colorize(page.convert("L"), "navy", "lightyellow")
    tables = read_document(report_between(tmp_path, tinted, noisy(page)), ReadOptions()).tables
    assert [(table.pages, table.to_rows()) for table in tables] == [((1,), SUMMED), ((3,), SUMMED)]


@pytest.mark.parametrize("dpi", [100, 220])
def test_a_dark_screenshot_is_no_photograph(tmp_path, dpi):
    image = ImageOps.invert(picture(tmp_path, lambda pdf: pdf.rows(110, [HEADER, *numbered_rows(5)])[-1], dpi))
    assert not glance.is_photograph(np.asarray(image))


@pytest.mark.parametrize("shape", [(36, 36), (36, 3000), (3000, 36), (37, 41), (900, 700)])
def test_a_glance_takes_any_shape(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 4), np.uint8)
    assert not glance.may_show_table(noise) and not glance.may_show_table(np.full_like(noise, 255))
