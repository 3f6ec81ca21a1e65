"""Tables hold what the page shows, and nothing that it hides."""

import pytest
from pdfs import HEIGHT, PROSE, ROWS, WIDTH, XS, numbered_rows
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream, xObjectName

import tablesift
from tablesift.readers.paged.sources.pdfium import PdfFile, TextLayer
from tablesift.readers.paged.sources.pdfium.scripts import as_read


def clip(pdf, left, top, right, bottom):
    path = pdf.canvas.beginPath()
    path.rect(left, HEIGHT - bottom, right - left, bottom - top)
    pdf.canvas.clipPath(path, stroke=0)


def unpainted(pdf, x, y, text):
    drawn = pdf.canvas.beginText(x, HEIGHT - y)
    drawn.setFont("Helvetica", 10)
    drawn.setTextRenderMode(3)
    drawn.textOut(text)
    pdf.canvas.drawText(drawn)


def first_page(pdf):
    with PdfFile(pdf.save(), None) as file:
        return TextLayer(file).read(0, lambda _: True)


def hide(pdf, way, x, y, text):
    pdf.canvas.saveState()
    if way == "clipped":
        clip(pdf, 10, 10, 30, 30)
    elif way == "ground-coloured":
        pdf.box(x - 1, y - 9, x + 13, y + 2, grey=0.8)
        pdf.canvas.setFillGray(0.8)
    elif way == "white":
        pdf.canvas.setFillGray(1)
    elif way == "transparent":
        pdf.canvas.setFillAlpha(0)
    unpainted(pdf, x, y, text) if way == "unpainted" else pdf.text(x, y, text)
    pdf.canvas.restoreState()
    if way == "covered":
        pdf.box(x - 1, y - 9, x + 13, y + 2, grey=1)


@pytest.mark.parametrize("count", [3, 38])
@pytest.mark.parametrize("way", ["clipped", "covered", "ground-coloured", "white", "transparent", "unpainted"])
def test_hidden_digits_do_not_pad_a_figure(pdf, way, count):
    rows = [ROWS[0], *numbered_rows(count)]
    hide(pdf, way, 324, 130.5, "99")
    pdf.grid(100, rows)
    pdf.lines(60, 20, ["Balances"] * 4)
    assert pdf.table().to_rows() == rows


def test_a_hidden_copy_does_not_take_the_shown_one_with_it(pdf):
    hide(pdf, "white", 64, 100, "Cash")
    pdf.text(64, 100, "Cash")
    assert [run.text for run in first_page(pdf).views[0].runs] == ["Cash"]


def test_a_patch_hides_only_the_words_under_it(pdf):
    pdf.text(60, 100, "Total 364")
    pdf.box(84, 90, 110, 103, grey=1)
    pdf.text(85.1, 100, "215")
    assert " ".join(run.text for run in first_page(pdf).views[0].runs) == "Total 215"


def test_white_titles_on_a_dark_band_and_highlighted_figures_stay(pdf):
    pdf.box(XS[0], 100, XS[-1], 118, grey=0.2)
    pdf.canvas.setFillGray(1)
    pdf.grid(100, ROWS[:1])
    pdf.canvas.setFillGray(0)
    pdf.grid(118, ROWS[1:])
    pdf.canvas.setBlendMode("Multiply")
    pdf.box(330, 119, 379, 135, grey=0.8)
    assert pdf.table().to_rows() == ROWS


def test_a_text_that_its_cell_cuts_off_is_read_whole(pdf):
    long = "Cash and balances with the central bank and with other lenders, all told"
    pdf.grid(100, [ROWS[0], ["", *ROWS[1][1:]], *ROWS[2:]])
    clip(pdf, XS[0], 118, XS[1], 136)
    pdf.text(64, 130.5, long)
    assert pdf.table().to_rows()[1] == [long, *ROWS[1][1:]]


def test_a_first_glyph_that_an_indent_pushes_out_of_its_cell_stays(pdf):
    clip(pdf, 60, 100, 90, 140)
    pdf.text(92, 112, "1")
    pdf.text(62, 124, "25.00")
    assert [run.text for run in first_page(pdf).views[0].runs] == ["1", "25.00"]


def test_text_is_measured_alike_whatever_was_drawn_before(pdf):
    pdf.text(60, 100, PROSE)
    path = pdf.save()
    path.write_bytes(path.read_bytes().replace(b"/Helvetica", b"/NoSuchOne"))

    def edges():
        with PdfFile(path, None) as file:
            found = TextLayer(file).read(0, lambda _: True).views[0].glyphs.rights.tolist()
            file.render(0, 1)
        return found

    assert edges() == edges()


def test_unpainted_text_over_a_scan_stays(pdf):
    pdf.lines(60, 400, [PROSE] * 8)
    pdf.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 50, HEIGHT - 200, WIDTH - 100, 120)
    unpainted(pdf, 60, 100, "Scanned words")
    assert "Scanned words" in [run.text for run in first_page(pdf).views[0].runs]


def test_clipped_and_erased_rulings_are_out(pdf):
    pdf.text(60, 60, "Balances")
    pdf.line(60, 100, 500, 100)
    pdf.box(300, 95, 510, 105, grey=1)
    clip(pdf, 0, 150, 200, 250)
    pdf.line(60, 200, 500, 200)
    pdf.line(60, 300, 500, 300)
    rulings = first_page(pdf).views[0].drawing.horizontals
    assert [(round(ruling.at), round(ruling.end)) for ruling in rulings] == [(100, 300), (200, 200)]


def test_a_pale_patch_in_a_see_through_group_erases_no_ruling(pdf):
    pdf.canvas.beginForm("shade")
    pdf.box(0, 0, 200, 800, grey=0.97)
    pdf.canvas.endForm()
    form = pdf.canvas._doc.idToObject[xObjectName("shade")]
    form.Contents = PDFStream(PDFDictionary({"Group": PDFDictionary({"S": PDFName("Transparency")})}), form.stream)
    pdf.text(260, 60, "Balances")
    pdf.line(60, 100, 500, 100)
    pdf.canvas.setBlendMode("Multiply")
    pdf.canvas.doForm("shade")
    (ruling,) = first_page(pdf).views[0].drawing.horizontals
    assert [ruling.start, ruling.end] == pytest.approx([60, 500], abs=1)


def test_a_grid_of_thousands_of_rectangles_keeps_all_its_rulings(pdf):
    pdf.text(60, 20, "Balances")
    for row in range(100):
        for col in range(40):
            pdf.canvas.rect(20 + 14 * col, 20 + 7.5 * row, 14, 7.5)
    drawing = first_page(pdf).views[0].drawing
    assert (len(drawing.horizontals), len(drawing.verticals), len(drawing.art)) == (101, 41, 0)


def test_the_values_of_form_fields_are_in_the_cells_and_in_the_text(pdf):
    pdf.grid(100, [ROWS[0], *[[*row[:2], ""] for row in ROWS[1:]]])
    for n, row in enumerate(ROWS[1:]):
        box = {"x": 384, "y": HEIGHT - 134 - 18 * n, "width": 110, "height": 14}
        pdf.canvas.acroForm.textfield(name=f"f{n}", value=row[2], fontSize=9, borderWidth=0, **box)
    assert "2,200.50" in first_page(pdf).text
    assert next(iter(tablesift.read(pdf.path))).to_rows() == ROWS


def test_an_accent_joins_the_letter_under_it(pdf):
    pdf.canvas.setFont("Helvetica", 10)
    for x, text in ((60, "F"), (67.3, "´"), (66.1, "evrier"), (100, "d´or")):
        pdf.canvas.drawString(x, 700, text)
    page = first_page(pdf)
    assert page.text.split() == " ".join(run.text for run in page.views[0].runs).split() == ["Février", "d´or"]


@pytest.mark.parametrize(
    ("seen", "read"),
    [("ביבא לת", "תל אביב"), ("1,250.5 ביבא", "אביב 1,250.5"), ("Main branch: ביבא לת", "Main branch: תל אביב")],
)
def test_right_to_left_text_is_given_in_the_order_of_reading(seen, read):
    assert as_read(seen) == read


@pytest.mark.parametrize("angle", [90, -90])
def test_a_turned_title_keeps_its_lines_in_order(pdf, angle):
    pdf.grid(100, [["Item\n\n\n\n", "", ""], *ROWS[1:]])
    for x, lines in ((320, ["Opening", "balance"]), (440, ["Closing", "balance"])):
        pdf.canvas.saveState()
        pdf.canvas.translate(x, HEIGHT - 133)
        pdf.canvas.rotate(angle)
        pdf.lines(0, HEIGHT, lines, pitch=12, align="centre")
        pdf.canvas.restoreState()
    assert pdf.table().to_rows()[0] == ["Item", "Opening balance", "Closing balance"]
