"""Glyphs that their font names wrongly or not at all."""

import pytest

import tablesift
from tablesift.readers.paged.sources.pdfium import PdfFile, TextLayer

SHAPES = {
    "−": b"80 230 620 50 re f",
    "+": b"100 230 560 50 re 355 -25 50 560 re f",
    "±": b"100 330 560 50 re 355 100 50 510 re 100 0 560 50 re f",
    "<": b"660 540 m 100 280 l 100 230 l 660 -30 l 660 25 l 160 255 l 660 485 l f",
    "×": b"140 50 m 175 15 l 620 460 l 585 495 l h 585 15 m 620 50 l 175 495 l 140 460 l f",
    "?": b"100 -100 200 260 re 500 160 200 260 re 100 420 200 280 re f",
}
BOXES = {"−": b"80 230 700 280", "+": b"100 -25 660 535", "±": b"100 0 660 610", "<": b"100 -30 660 540"}
BOXES |= {"×": b"140 15 620 495", "?": b"100 -100 700 700"}


def write(path, sign, code, name):
    """A table whose last figure opens with a glyph of a font of drawings."""
    cells = [b"(Gene) Tj 120 0 Td (Rank) Tj 120 0 Td (Score) Tj", b"(Alpha) Tj 120 0 Td (7) Tj 120 0 Td (0.354) Tj"]
    cells += [b"(Beta) Tj 120 0 Td (8) Tj 120 0 Td /S 10 Tf <%02x> Tj /H 10 Tf (0.207) Tj" % code]
    content = b"".join(b"BT /H 10 Tf 64 %d Td %s ET\n" % (700 - 18 * n, row) for n, row in enumerate(cells))
    content += b"".join(b"%d %d 120 18 re S\n" % (60 + 120 * c, 695 - 18 * r) for r in range(3) for c in range(3))
    path.write_bytes(
        b"""%%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R
/Resources<</Font<</S 5 0 R/H<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<<>>stream\n%s\nendstream endobj
5 0 obj<</Type/Font/Subtype/Type3/FontBBox[0 -200 780 800]/FontMatrix[.001 0 0 .001 0 0]/FirstChar %d/LastChar %d
/Widths[780]/Encoding<</Differences[%d/%s]>>/CharProcs<</%s 6 0 R>>>>endobj
6 0 obj<<>>stream\n780 0 %s d1 %s\nendstream endobj
trailer<</Root 1 0 R>>"""
        % (content, code, code, code, name, name, BOXES[sign], SHAPES[sign])
    )
    return path


@pytest.mark.parametrize(("code", "name"), [(0x32, b"two"), (0x32, b"H11002"), (0, b"C0"), (2, b"C2")])
@pytest.mark.parametrize("sign", "−+±<×")
def test_a_sign_is_named_after_its_shape(tmp_path, sign, code, name):
    path = write(tmp_path / "signs.pdf", sign, code, name)
    (table,) = tablesift.read(path)
    assert table.cells[-1].text == f"{sign}0.207"
    assert sign != "−" or table.cells[-1].value == "-0.207"
    with PdfFile(path, None) as file:
        assert f"{sign}0.207" in TextLayer(file).read(0, lambda _: False).text


@pytest.mark.parametrize("code", [3, 0x32])
def test_a_glyph_that_cannot_be_named_leaves_its_cell_no_value(tmp_path, code):
    (table,) = tablesift.read(write(tmp_path / "blot.pdf", "?", code, b"g7"))
    cell = table.cells[-1]
    assert (cell.text, cell.value) == ("\ufffd0.207", None)
    assert cell.doubt == "the font does not name a character"
