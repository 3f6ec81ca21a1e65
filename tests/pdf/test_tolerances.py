"""Pages that lie just inside a tolerance, where the typeset net does not reach. See benchmarks/tolerances.py."""

from pdfs import HEADER, ROWS, XS, numbered_rows, spans

from tablesift.readers.paged.geometry.barriers import Barriers
from tablesift.readers.paged.geometry.lines import group_lines
from tablesift.readers.paged.geometry.page import Ruling, Run
from tablesift.readers.paged.geometry.rulings import join_pieces


def test_dashes_with_wide_gaps_are_one_ruling(pdf):
    def dashed(left, top, right, bottom):
        for start in range(0, round(max(right - left, bottom - top)), 6):
            x, y = (left + start, top) if top == bottom else (left, top + start)
            pdf.box(x, y, x + (3.6 if top == bottom else 0.5), y + (0.5 if top == bottom else 3.6))

    pdf.grid(100, ROWS, rule=dashed)
    table = pdf.table()
    assert (table.kind, table.to_rows()) == ("ruled", ROWS)


def test_a_wide_double_ruling_is_one_border(pdf):
    def double(left, top, right, bottom):
        pdf.line(left, top, right, bottom)
        if left == right:
            pdf.line(left + 3.4, top, right + 3.4, bottom)

    pdf.grid(100, [["Item", "Both years", ""], *numbered_rows(3)], rule=double)
    assert [cell.bbox[0] for cell in pdf.table().cells if cell.row == 1] == [60, 260, 380]


def test_baselines_a_quarter_of_a_size_apart_are_one_line():
    runs = [Run(60, 90, 100, 10, "Cash", 0, 4), Run(300, 330, 102.7, 10, "1,100", 4, 9)]
    assert [line.text for line in group_lines(runs)] == ["Cash 1,100"]


def test_the_low_underline_of_a_link_parts_nothing():
    link, below = Run(60, 200, 100, 10, "www.example.org/reports", 0, 23), Run(60, 120, 112, 10, "and notes", 23, 32)
    barriers = Barriers([Ruling(102, 60, 200)], 60, 500)
    assert barriers.part(link, below)
    barriers.drop_underlines([link])
    assert not barriers.part(link, below)


def test_rulings_a_size_away_from_the_text_still_make_three_lines(pdf):
    ys = pdf.rows(100, [HEADER, *numbered_rows(4)])
    for y in (ys[0] - 6.5, ys[-1] + 7):
        pdf.line(XS[0], y, XS[-1], y)
    assert pdf.table().kind == "three-line"


def test_a_few_tall_cells_make_no_rows_of_a_grid(pdf):
    tall = [[f"Tax\n\n\nDuty {n}", "Low\n\n\nHigh", "1.00"] for n in (1, 2)]
    rows = [HEADER, *tall, *numbered_rows(3)]
    ys = [100]
    for row in rows:
        for col, cell in enumerate(row):
            for at, text in enumerate(cell.split("\n")):
                pdf.text(XS[col] + 4, ys[-1] + 13 + 12 * at, text)
        ys.append(ys[-1] + 18 + 12 * row[0].count("\n"))
    for y in ys:
        pdf.line(XS[0], y, XS[-1], y)
    for x in XS:
        pdf.line(x, ys[0], x, ys[-1])
    assert pdf.table().n_rows == len(rows)


def test_box_characters_at_a_wide_leading_make_a_grid(pdf):
    lines = ["┌────┬────┐", "│项目│金额│", "├────┼────┤", "│现金│一百│", "├────┼────┤", "│存货│二百│", "└────┴────┘"]
    for at, line in enumerate(lines):
        x = 60
        for letter in line:
            pdf.text(x, 100 + 17.5 * at, letter)
            x += 20 if letter.isalpha() else 10
    assert [(table.kind, table.confidence > 0.93, table.n_rows) for table in pdf.tables()] == [("ruled", True, 3)]


def test_pieces_of_a_ruling_may_be_a_little_apart_and_askew():
    pieces = [Ruling(100, 60, 200), Ruling(101, 202.4, 300)]
    assert [(ruling.start, ruling.end) for ruling in join_pieces(pieces)] == [(60, 300)]


def test_a_label_between_two_rows_set_wide_apart_spans_both(pdf):
    for y in (100, 118, 172):
        pdf.line(XS[0], y, XS[-1], y)
    pdf.rows(100, [HEADER])
    pdf.rows(123, [["", "1,100", "2,200"], ["", "3,300", "4,400"]], padding=11)
    pdf.text(64, 149.5, "North")
    assert spans(pdf.table()) == {"North": (2, 1)}


def test_a_first_row_high_on_the_page_is_no_running_header(pdf):
    rows = [HEADER, *numbered_rows(3)]
    pdf.rows(45, rows, padding=8)
    assert pdf.table().to_rows() == rows
