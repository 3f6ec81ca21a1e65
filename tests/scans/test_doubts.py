"""A misread digit is mended only from the picture, and is otherwise in doubt."""

import pytest
from openpyxl import load_workbook
from scanner import SUMMED, draw_statement, scan

from tablesift.readers.paged.sources.raster.recognition import paddle
from tablesift.readers.paged.sources.raster.recognition.text import Text


@pytest.fixture
def misread(monkeypatch):
    """Makes the recogniser sure of a wrong reading of one figure: at its first look only, or at every look."""

    def arrange(right, wrong, always):
        recognise = paddle.recognise

        def faulty(line, height, look):
            text = recognise(line, height, look)
            if text.tight != right or not (always or look.wide < 30):
                return text
            kept = [at for at, char in enumerate(text.text) if char != " "][: len(wrong)]
            return Text(wrong, [text.centres[at] for at in kept], [0.99] * len(wrong))

        monkeypatch.setattr(paddle, "recognise", faulty)

    return arrange


def doubts(table):
    return {cell.text: cell.doubt for cell in table.cells if cell.doubt}


@pytest.mark.parametrize("wrong", ["78,864.10", "78,64.10", "78.664.10", "78,6B4.10", "78,66410"])
def test_a_closer_look_mends_a_figure(statement, read, misread, wrong):
    misread("78,664.10", wrong, always=False)
    (table,) = read(scan(statement))
    assert (table.to_rows(), doubts(table)) == (SUMMED, {})


def test_no_digit_is_taken_from_the_sum(statement, read, misread):
    misread("78,664.10", "78,864.10", always=True)
    (table,) = read(scan(statement))
    assert table.to_rows()[3][1] == "78,864.10"
    assert "sum" in doubts(table)["78,864.10"] and "90,553.38" not in doubts(table)


def test_a_point_between_thousands_is_a_comma(statement, read, misread):
    misread("78,664.10", "78.664.10", always=True)
    assert read(scan(statement))[0].to_rows() == SUMMED


def test_digits_that_make_no_number_are_in_doubt(statement, read, misread):
    misread("78,664.10", "78,64.10", always=True)
    (table,) = read(scan(statement))
    assert "no number" in doubts(table)["78,64.10"]


def test_line_codes_are_not_held_to_the_sum(tmp_path, read):
    rows = [["Item", "Code", "Closing"], *([row[0], f"11{at}0", row[2]] for at, row in enumerate(SUMMED[1:], 1))]
    pdf = draw_statement(tmp_path / "drawn.pdf", rows)
    pdf.save()
    (table,) = read(scan(pdf))
    assert (table.to_rows(), doubts(table)) == (rows, {})


def test_a_wrong_total_is_marked_in_the_workbook(tmp_path, command):
    pdf = draw_statement(tmp_path / "drawn.pdf", [*SUMMED[:-1], ["Total", "95,096.41", "97,586.89"]])
    pdf.save()
    scan(pdf).save(tmp_path / "page.png")
    assert command("extract", tmp_path / "page.png", "-o", tmp_path / "out.xlsx")[0] == 0
    workbook = load_workbook(tmp_path / "out.xlsx")
    cells = {cell.value: cell for sheet in workbook for row in sheet.iter_rows() for cell in row}
    assert cells[97586.89].fill.fgColor != cells[95096.41].fill.fgColor
    assert any("in doubt" in str(value) and "read by OCR" in str(value) for value in cells)
