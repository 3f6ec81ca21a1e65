"""Signs, labels and stacked texts end in the cell where a reader sees them."""

import pytest
from pdfs import HEADER, HEIGHT, ROWS, XS, numbered_rows, spans


def test_a_bracket_far_from_its_figure_still_makes_it_negative(pdf):
    pdf.rows(100, [HEADER])
    for at, name in enumerate(("Tax", "Interest", "Dividends")):
        y = 130 + 18 * at
        pdf.text(64, y, name)
        pdf.text(290, y, "(")
        pdf.text(376, y, f"{at + 1},852)(", align="right")
        pdf.text(496, y, "63,906 )", align="right")
    table = pdf.table()
    assert table.to_rows()[1] == ["Tax", "(1,852)", "(63,906)"]
    assert [cell.value for cell in table.cells if cell.row == 3] == [None, "-3852", "-63906"]


@pytest.mark.parametrize("drop", [3.5, 5.5])
def test_labels_set_higher_than_their_figures_stay_on_their_rows(pdf, drop):
    rows = [["Land and buildings, at cost", "19,481", "19,236"], ["Less: depreciation", "(3,925)", "(3,547)"]]
    rows += numbered_rows(4)
    pdf.rows(82, [HEADER])
    for at, (label, *figures) in enumerate(rows):
        pdf.text(64, 115 + 17 * at, label)
        for x, figure in zip(XS[2:], figures, strict=True):
            pdf.text(x - 4, 115 + 17 * at + drop, figure, align="right")
    assert pdf.table().to_rows() == [HEADER, *rows]


def test_a_count_in_groups_of_digits_keeps_its_share(pdf):
    rows = [HEADER, ["Coal", "4 730 (92.3)", "12 152 (83.8)"], ["Wood", "393 (7.7)", "2 339 (16.1)"]]
    pdf.three_line(100, rows)
    assert pdf.table().to_rows() == rows


def test_a_bracket_wrapped_under_its_figure_is_in_its_cell(pdf):
    pdf.three_line(100, [HEADER, *([name, "9.15\n(+0.73)", "7.59\n(+0.22)"] for name in "AB")], valign=0.5)
    assert pdf.table().to_rows()[1:] == [[name, "9.15 (+0.73)", "7.59 (+0.22)"] for name in "AB"]


def test_the_items_of_a_list_in_a_cell_are_no_rows(pdf):
    pdf.line(60, 100, 500, 100)
    pdf.line(60, 118, 500, 118)
    pdf.text(64, 113, "Cause")
    pdf.text(200, 113, "Habits")
    for y, cause in ((132, "Eating"), (174, "Handling")):
        pdf.text(64, y, cause)
        pdf.lines(200, y, ["a) Raw meat;", "b) Unboiled milk;", "c) No inspection of what is sold"], pitch=12)
    pdf.line(60, 204, 500, 204)
    assert [row[0] for row in pdf.table().to_rows()] == ["Cause", "Eating", "Handling"]


def test_a_table_drawn_column_by_column_keeps_its_rows(pdf):
    rows = [HEADER, ["Cash", "1,100", "2,200"], ["Loans", "", ""], *numbered_rows(3)]
    for col in range(3):
        for at, row in enumerate(rows):
            pdf.text(XS[col + 1] - 4 if col else 64, 100 + 14 * at, row[col], align="right" if col else "left")
    assert pdf.table().to_rows() == rows


def test_a_section_over_one_item_is_no_wrapped_label(pdf):
    rows = [HEADER, ["Continuing operations", "", ""], ["  Rent", "1,100", "2,200"], ["Total", "1,100", "2,200"]]
    pdf.rows(100, rows, padding=1)
    assert [row[0] for row in pdf.table().to_rows()] == ["Item", "Continuing operations", "Rent", "Total"]


def test_a_unit_printed_once_spans_its_columns(pdf):
    xs = (60, 260, 340, 420, 500)
    pdf.rows(100, [["", "2024", "2023", "2022"]], xs)
    pdf.text(400, 127, "(in millions)", align="centre")
    pdf.rows(134, [[name, "1,100", "2,200", "3,300"] for name in ("Cash", "Stock", "Loans")], xs)
    table = pdf.table()
    assert spans(table) == {"(in millions)": (1, 3)}
    assert {cell.scale for cell in table.cells if cell.value} == {1_000_000}


def test_a_title_beside_its_figures_makes_no_column(pdf):
    for x, title in ((64, "Item"), (262, "Opening"), (382, "Closing")):
        pdf.text(x, 112, title)
    pdf.rows(118, numbered_rows(4))
    assert pdf.table().to_rows() == [HEADER, *numbered_rows(4)]


def test_walls_with_no_floors_keep_their_header_and_their_blank_column(pdf):
    xs = (60, 200, 300, 400, 500)
    rows = [
        ["Item", "Opening", "Other", "Closing"],
        *([f"Account {n}", f"{n},000", "", f"{n},500"] for n in range(1, 5)),
    ]
    ys = pdf.rows(100, rows, xs)
    for y in (ys[0], ys[1], ys[-1]):
        pdf.line(xs[0], y, xs[-1], y)
    for x in xs:
        pdf.line(x, ys[0], x, ys[-1])
    assert pdf.table().to_rows() == rows


def test_ascending_figures_with_a_total_are_no_contents(pdf):
    counts = {"Legal": "12", "Audit": "18", "Finance": "35", "Sales": "44", "Research": "120", "Total": "229"}
    rows = [["Function", "Employees"], *map(list, counts.items())]
    pdf.rows(100, rows)
    assert pdf.table().to_rows() == rows


def test_a_picture_behind_a_table_makes_it_no_chart(pdf):
    pdf.canvas.setFillGray(0.9)
    pdf.canvas.ellipse(40, HEIGHT - 60, 520, HEIGHT - 260, stroke=0, fill=1)
    pdf.canvas.setFillGray(0)
    pdf.rows(100, ROWS)
    assert pdf.table().to_rows() == ROWS


def test_a_side_bar_makes_no_table_of_a_page(pdf):
    text = "The bank said that it would keep its rates as they are until the end of"
    for y in (100, 290):
        pdf.line(60, y, 540, y)
    pdf.lines(64, 114, [text] * 12, pitch=14)
    pdf.lines(420, 114, ["Key words:", "rates", "banks"], pitch=14)
    assert pdf.tables() == []


def test_a_year_with_its_unit_is_a_title(pdf):
    pdf.grid(100, [["", "2021\nHK$'000", "2020\nHK$'000"], ["Land", "296,480", "242,374"]])
    table = pdf.table()
    assert (table.header_rows, table.cells[-1].scale) == (1, 1000)


def test_figures_stacked_in_ruled_cells_get_a_row_each(pdf):
    pdf.grid(100, [HEADER, ["Current\nNon-current", "103,869\n126,122", "99,285\n95,826"], *numbered_rows(4)])
    assert pdf.table().to_rows()[1:3] == [["Current", "103,869", "99,285"], ["Non-current", "126,122", "95,826"]]


def test_a_paragraph_beside_several_rows_spans_them(pdf):
    xs = (60, 160, 220, 280)
    rows = [["Region", "Sales", "Growth"], *([name, "1,100", "22"] for name in ("North", "South", "East", "West"))]
    ys = pdf.rows(100, rows, xs, padding=7)
    pdf.text(300, 113, "Commentary")
    text = [
        "Sales rose in all regions, as the new",
        "depots opened and prices held up in",
        "the second half of the year in all",
        "of them.",
    ]
    pdf.lines(300, 135, text, pitch=15.5)
    for y in (ys[0], ys[1], ys[-1]):
        pdf.line(60, y, 500, y)
    table = pdf.table()
    assert [row[:3] for row in table.to_rows()] == rows
    assert list(spans(table)) == [" ".join(text)]


def test_a_table_of_words_reaches_as_far_as_its_outer_rulings(pdf):
    rows = [["Scope", "Rating", "Meaning"], ["Company", "Buy", "Well above"], ["", "Hold", "About level"]]
    rows += [["", "Sell", "Well below"], ["Sector", "Strong", "Above it"]]
    ys = pdf.rows(100, rows)
    pdf.box(XS[0], ys[0], XS[-1], ys[0] + 4, grey=0.6)
    pdf.line(XS[0], ys[-1], XS[-1], ys[-1])
    for y in ys[1:-1]:
        pdf.line(XS[1], y, XS[-1], y)
    assert pdf.table().to_rows() == rows
