"""Which pages and pictures are recognised, and how files of images are opened or refused."""

import subprocess
import sys

import numpy as np
import pytest
from pdfs import HEADER, HEIGHT, PROSE, WIDTH, Pdf, numbered_rows
from PIL import ExifTags, Image
from reportlab.lib.utils import ImageReader
from scanner import SUMMED, save_as_pdf, scan, scanned_report

import tablesift
from tablesift.core.errors import Status, UnreadableError, UsageError
from tablesift.core.model import ReadOptions
from tablesift.readers import read_document
from tablesift.readers.paged.inspection import draw_page, inspect_page
from tablesift.readers.paged.sources.raster import image_file, scanner


@pytest.fixture
def recognised(monkeypatch):
    """The text of each box, as it is recognised."""
    texts, place_words = [], scanner.place_words
    monkeypatch.setattr(scanner, "place_words", lambda line, text: texts.append(text.text) or place_words(line, text))
    return texts


def refusal(path, **options):
    with pytest.raises(UnreadableError) as error:
        read_document(path, ReadOptions(**options))
    return error.value


def test_a_table_runs_on_from_a_page_of_text_into_a_scan(tmp_path):
    first, second = [HEADER, *numbered_rows(4)], [HEADER, *numbered_rows(3, 5)]
    sheet = Pdf(tmp_path / "sheet.pdf")
    sheet.grid(80, second)
    sheet.save()
    pdf = Pdf(tmp_path / "mixed.pdf")
    pdf.grid(680, first)
    pdf.canvas.showPage()
    pdf.canvas.drawImage(ImageReader(scan(sheet, skew=0.8)), 0, 0, WIDTH, HEIGHT)
    table = pdf.table()
    assert (table.to_rows(), table.pages, table.ocr) == (first + second[1:], (1, 2), True)
    assert {(cell.page, cell.confidence is None) for cell in table.cells} == {(1, True), (2, False)}


def test_a_picture_of_a_table_takes_its_caption_from_the_text(statement, tmp_path):
    pdf = Pdf(tmp_path / "inset.pdf")
    pdf.lines(60, 100, [PROSE, PROSE])
    pdf.text(60, 290, "Table 7. Assets pasted in", bold=True)
    pdf.canvas.drawImage(ImageReader(scan(statement, 144).crop((110, 232, 1010, 466))), 55, HEIGHT - 417, 450, 117)
    table = pdf.table()
    assert (table.caption, table.to_rows(), table.ocr) == ("Table 7. Assets pasted in", SUMMED, True)
    assert table.cells[0].bbox == pytest.approx((60, 304, 260, 322), abs=2)
    assert not list(tablesift.read(pdf.path, ocr="off"))


def test_a_chart_in_a_page_of_text_loads_nothing_of_ocr(tmp_path):
    chart = Pdf(tmp_path / "chart.pdf")
    for at, height in enumerate((40, 90, 60, 120)):
        chart.box(100 + 60 * at, 250 - height, 135 + 60 * at, 250, 0.4)
        chart.text(105 + 60 * at, 265, str(2020 + at))
        chart.text(70, 250 - 40 * at, str(10 * at))
    chart.save()
    pdf = Pdf(tmp_path / "report.pdf")
    pdf.grid(100, SUMMED)
    pdf.canvas.drawImage(ImageReader(scan(chart, 144).crop((100, 200, 800, 560))), 60, 300, 350, 180)
    script = "import sys, tablesift; print(len(list(tablesift.read(sys.argv[1]))), 'cv2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, pdf.save()], text=True).strip() == "1 False"


def test_the_recogniser_loads_without_the_onnx_package(statement, tmp_path):
    scan(statement).save(path := tmp_path / "page.png")
    script = "import sys, tablesift; print(len(list(tablesift.read(sys.argv[1]))), 'onnx' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == "1 False"


def test_a_cover_is_not_recognised(tmp_path, recognised):
    colours = np.random.default_rng(0).integers(0, (90, 140, 255), (12, 9, 3), np.uint8)
    cover = Image.fromarray(colours).resize((620, 877), Image.Resampling.BICUBIC)
    document = read_document(save_as_pdf([cover], tmp_path / "cover.pdf", 75), ReadOptions())
    assert (document.tables, document.unreadable_pages, recognised) == ((), (), [])


def test_prose_is_recognised_only_near_a_table_or_on_request(tmp_path):
    pdf = Pdf(tmp_path / "drawn.pdf")
    pdf.lines(60, 100, [f"{PROSE} faraway", *[PROSE] * 5, f"{PROSE} nearby"])
    pdf.grid(195, SUMMED)
    pdf.save()
    path = save_as_pdf([scan(pdf)], tmp_path / "scan.pdf")
    lazy, whole = (read_document(path, ReadOptions(prose=prose)) for prose in ("near tables", "all"))
    assert "faraway" in whole.texts[0].text and "faraway" not in lazy.texts[0].text
    assert lazy.tables == whole.tables and lazy.tables[0].lines_above[-1].endswith("nearby")


def test_rules_leave_the_figures_of_other_pages_unread(tmp_path, recognised):
    (table,) = tablesift.read(scanned_report(tmp_path, 4), caption=["Region A"])
    assert table.to_rows()[1] == ["Cash", "1,100.00", "2,200.50"]
    assert "Region D" in " ".join(recognised) and "4,100.00" not in recognised


def test_ocr_off_and_always(statement, tmp_path):
    scan(statement).save(tmp_path / "page.png")
    assert refusal(tmp_path / "page.png", ocr="off").status is Status.UNSUPPORTED
    assert refusal(scanned_report(tmp_path, 1), ocr="off").status is Status.NO_TEXT_LAYER
    (table,) = tablesift.read(statement.path, ocr="always")
    assert (table.ocr, table.to_rows()) == (True, SUMMED)
    with pytest.raises(UsageError, match="auto, off or always"):
        tablesift.read(statement.path, ocr=True)


def test_each_frame_of_a_tiff_is_a_page(statement, read):
    image = scan(statement).convert("L")
    tables = read(image, "pages.tiff", save_all=True, append_images=[image], compression="tiff_lzw")
    assert [(table.pages, table.to_rows()) for table in tables] == [((1,), SUMMED), ((2,), SUMMED)]


@pytest.mark.parametrize("form", ["transparent", "16 bits", "palette", "CMYK", "turned by EXIF", "fax"])
def test_images_as_programs_save_them(statement, read, form):
    grey = scan(statement, 200).convert("L").crop((100, 250, 1500, 700))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    image, name, saving = {
        "transparent": (Image.merge("LA", (grey.point(lambda _: 0), grey.point(lambda v: 255 - v))), "a.png", {}),
        "16 bits": (Image.fromarray(np.asarray(grey).astype(np.uint16) * 257), "a.png", {}),
        "palette": (grey.convert("P"), "扫描.PNG", {}),
        "CMYK": (grey.convert("CMYK"), "a.jpeg", {}),
        "turned by EXIF": (grey.rotate(90, expand=True), "a.jpg", {"exif": exif}),
        "fax": (grey.resize((grey.width, grey.height // 2)), "a.tif", {"dpi": (200, 100)}),
    }[form]
    (table,) = read(image, name, **saving)
    assert table.to_rows() == SUMMED
    assert table.cells[0].bbox == pytest.approx((67, 83, 622, 133), abs=5)


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000), (40, 40), (300, 300)])
def test_a_picture_of_nothing_has_no_tables(read, size):
    assert read(Image.new("L", size, 255)) == []
    assert read(Image.fromarray(np.random.default_rng(0).integers(0, 256, size[::-1], np.uint8))) == []


def test_too_many_pixels_or_frames_are_refused(tmp_path, monkeypatch):
    for side in (9_000, 20_000):
        Image.new("1", (side, side)).save(tmp_path / "huge.png")
        assert str(refusal(tmp_path / "huge.png")) == "too large: over the limit of 80 million pixels in a picture"
    monkeypatch.setattr(image_file, "FRAMES", image_file.FRAMES._replace(most=2))
    dot = Image.new("1", (8, 8))
    dot.save(tmp_path / "long.tif", save_all=True, append_images=[dot, dot])
    assert str(refusal(tmp_path / "long.tif")) == "too large: over the limit of 2 pages in a TIFF file"


def test_an_image_cut_short_is_damaged(statement, tmp_path):
    scan(statement).save(path := tmp_path / "page.png")
    path.write_bytes(path.read_bytes()[:3000])
    assert refusal(path).status is Status.DAMAGED


def test_inspect_shows_an_image(statement, tmp_path):
    scan(statement, 144).save(path := tmp_path / "page.png")
    seen = inspect_page(path, 1)
    assert seen["tables"][0]["bbox"] == pytest.approx((120, 240, 1000, 456), abs=3)
    assert draw_page(path, seen).getpixel((500, 240)) != (0, 0, 0)
