"""On a page of prose, only the ends of words are measured."""

import pytest
from pdfs import HEIGHT

from tablesift.readers.paged.sources.pdfium import PdfFile, TextLayer

SENTENCE = "Depreciation follows the straight-line method, and impairments reduce goodwill by 1,250.50"


def runs_of(pdf):
    pdf.lines(60, 400, [SENTENCE] * 12)
    with PdfFile(pdf.save(), None) as file:
        page = TextLayer(file).read(0, lambda _: True).views[0]
    return page, [run for run in page.runs if run.base < 390]


def test_every_word_keeps_its_letters_and_its_place(pdf):
    pdf.text(60, 100, SENTENCE)
    page, (run,) = runs_of(pdf)
    words = page.glyphs.words(run)
    assert [word.text for word in words] == SENTENCE.split()
    for word in words:
        before = SENTENCE[: word.start - run.start]
        ends = [60 + pdf.canvas.stringWidth(text, "Helvetica", 10) for text in (before, before + word.text)]
        assert [word.left, word.right] == pytest.approx(ends, abs=0.2)


def test_letters_that_their_spacing_puts_in_different_cells_are_no_word(pdf):
    spaced = pdf.canvas.beginText(60, HEIGHT - 100)
    spaced.setFont("Helvetica", 10)
    spaced.setCharSpace(40)
    spaced.textOut("abcd")
    spaced.setCharSpace(0)
    pdf.canvas.drawText(spaced)
    assert [run.text for run in runs_of(pdf)[1]] == list("abcd")


def test_a_word_that_is_printed_twice_to_look_bold_is_read_once(pdf):
    pdf.text(60, 100, "Receivables outstanding")
    for y in range(200, 320, 14):
        pdf.text(60, y, "x")
    pdf.text(60.3, 100, "Receivables outstanding")
    assert [run.text for run in runs_of(pdf)[1] if run.base < 150] == ["Receivables outstanding"]
