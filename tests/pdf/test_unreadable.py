import pytest
from pdfs import HEIGHT, PROSE, ROWS, WIDTH, Pdf
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import ReadOptions
from tablesift.readers import read_document
from tablesift.readers.paged.sources.pdfium import PdfFile, TextLayer, scene
from tablesift.readers.paged.sources.pdfium import document as pdfium

# A font with no name for its glyphs: its codes are only their numbers.
UNMAPPED = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>endobj
4 0 obj<</Length 94>>stream
BT /F 10 Tf 60 700 Td <0105018f01a2020b01c401330207019901110155018101f0020101770166> Tj ET
endstream endobj
5 0 obj<</Type/Font/Subtype/Type0/BaseFont/X/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2
/BaseFont/X/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>>endobj
trailer<</Root 1 0 R>>"""


def scan(pdf):
    pdf.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, WIDTH, HEIGHT)
    pdf.turn_page()


def status(path, **options):
    with pytest.raises(UnreadableError) as refusal:
        read_document(path, ReadOptions(**options))
    return refusal.value.status


def test_a_scanned_page_is_named_and_may_have_cut_the_table_before_it(pdf):
    pdf.grid(700, ROWS)
    pdf.turn_page()
    scan(pdf)
    pdf.canvas.showPage()
    document = read_document(pdf.save(), ReadOptions(ocr="off"))
    assert (document.unreadable_pages, document.tables[0].incomplete) == ((2,), True)


def test_a_scanned_document_has_no_text_layer(pdf):
    scan(pdf)
    assert status(pdf.save(), ocr="off") is Status.NO_TEXT_LAYER


def test_glyphs_that_name_no_characters_are_not_given_as_text(tmp_path):
    (tmp_path / "garbled.pdf").write_bytes(UNMAPPED)
    assert status(tmp_path / "garbled.pdf", ocr="off") is Status.NO_TEXT_LAYER


def test_a_password_is_asked_for_and_taken(tmp_path):
    pdf = Pdf(tmp_path / "锁定.pdf", encrypt="secret")
    pdf.grid(100, ROWS)
    path = pdf.save()
    assert status(path) is status(path, password="wrong") is Status.ENCRYPTED
    assert read_document(path, ReadOptions(password="secret")).tables[0].to_rows() == ROWS


def test_a_file_cut_short_is_damaged(pdf):
    pdf.grid(100, ROWS)
    path = pdf.save()
    path.write_bytes(path.read_bytes()[:300])
    assert status(path) is Status.DAMAGED


@pytest.mark.parametrize(("module", "limit"), [(scene, "MAX_OBJECTS"), (pdfium, "MAX_GLYPHS")])
def test_a_page_past_a_limit_is_named_and_costs_no_other_page(pdf, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 200)
    pdf.grid(100, ROWS)
    pdf.turn_page()
    pdf.grid(100, ROWS * 9)
    document = read_document(pdf.save(), ReadOptions())
    assert (document.unreadable_pages, len(document.tables)) == ((2,), 1)


def test_a_document_is_opened_afresh_now_and_then_to_free_memory(pdf, monkeypatch):
    monkeypatch.setattr(pdfium, "_PAGES_PER_OPENING", 2)
    for number in range(20):
        pdf.text(60, 92, f"Table {number}. Balances")
        pdf.grid(100, ROWS)
        pdf.turn_page()
    assert [table.to_rows() for table in pdf.tables()] == [ROWS] * 20


def test_a_password_for_other_files_does_not_shut_out_one_that_needs_none(tmp_path):
    pdf = Pdf(tmp_path / "no-copying.pdf", encrypt=StandardEncryption("", "owner", canCopy=0))
    pdf.grid(100, ROWS)
    assert pdf.tables(password="other")[0].to_rows() == ROWS


def test_one_garbled_line_among_readable_ones_does_not_cost_its_page(tmp_path):
    readable = b"".join(b"BT /H 10 Tf 60 %d Td (%s) Tj ET\n" % (680 - 14 * n, PROSE.encode()) for n in range(30))
    mixed = UNMAPPED.replace(b"<</Length 94>>stream\n", b"<<>>stream\n" + readable)
    mixed = mixed.replace(b"/F 5 0 R", b"/F 5 0 R/H<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>")
    (tmp_path / "mixed.pdf").write_bytes(mixed)
    text = read_document(tmp_path / "mixed.pdf", ReadOptions()).texts[0].text
    assert set(text.split("\n")) == {PROSE, "\ufffd" * 15}


def test_a_scan_under_a_long_running_header_is_no_readable_page(pdf):
    pdf.lines(60, 30, [PROSE, PROSE])
    scan(pdf)
    with PdfFile(pdf.save(), None) as file, pytest.raises(UnreadableError, match="pictures"):
        TextLayer(file).read(0, lambda _: False)
