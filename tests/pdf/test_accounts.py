"""Tables with few rulings, as financial statements and their notes set them."""

import pytest
from pdfs import HEADER, ROWS, XS, numbered_rows, spans


def underline(pdf, y, xs=XS[1:]):
    pdf.line(xs[0], y, xs[-1], y)


def test_a_first_row_whose_label_hangs_far_in_keeps_its_table(pdf):
    pdf.rows(100, [["", "本年", "上年"]])
    for top, number, figures in ((124, "一", ["(807)", "403"]), (190, "二", ["418", "694"])):
        pdf.text(64, top + 12, f"{number}、以后会计期间不能重分类进损益：")
        pdf.text(88, top + 25, "其他权益工具投资公允价值")
        pdf.text(99, top + 38, "变动")
        pdf.rows(top + 25.5, [["", *figures]])
    pdf.rows(250, [["合计", "(389)", "1,097"]])
    rows = pdf.table().to_rows()
    assert [row[1] for row in rows] == ["本年", "", "(807)", "", "418", "(389)"]


def test_a_section_row_is_no_part_of_the_first_item_when_the_second_wraps(pdf):
    for y, x, label, figure in (
        (100, 64, "项目", "本年"),
        (114, 64, "归属于母公司普通股股东的其他综合收益", "1.00"),
        (128, 64, "以后不能重分类进损益的其他综合收益", ""),
        (142, 75, "设定受益计划的变动", "2.00"),
        (156, 75, "权益法下在被投资单位不能重分类进损", ""),
        (170, 86, "益的份额", "3.00"),
        (184, 64, "合计", "6.00"),
    ):
        pdf.text(x, y, label)
        pdf.text(400, y, figure, align="right")
    assert [row[1] for row in pdf.table().to_rows()] == ["本年", "1.00", "", "2.00", "3.00", "6.00"]


def test_a_label_that_other_rows_have_whole_is_not_the_rest_of_a_heading(pdf):
    rows = [["项目", "本年", "上年"], ["年初余额", "1", "2"], ["年末余额", "3", "4"], ["本年减少", "5", "6"]]
    bottom = pdf.rows(100, rows)[-1]
    pdf.rows(bottom, [["使用权资产账面价值", "", ""]])
    pdf.rows(bottom + 12, [["年末余额", "7", "8"]])
    assert pdf.table().to_rows()[-2:] == [["使用权资产账面价值", "", ""], ["年末余额", "7", "8"]]


def test_a_section_row_under_a_ruled_header_does_not_cut_it_off(pdf):
    underline(pdf, pdf.rows(100, [["", "Fees", "Bonus"]])[-1], XS)
    pdf.text(64, 148, "Directors")
    underline(pdf, pdf.rows(165, ROWS[1:])[-1], XS)
    assert pdf.table().to_rows() == [["", "Fees", "Bonus"], ["Directors", "", ""], *ROWS[1:]]


def test_a_first_row_that_opens_with_words_is_not_taken_for_the_header(pdf):
    xs = (60, 200, 290, 380, 470)
    underline(pdf, pdf.rows(100, [["Company", "Founded", "Capital", "Share"]], xs)[-1], xs)
    body = [["North Ltd", "China", "", ""], ["", "2017", "5,000", "64%"], ["South Ltd", "2021", "8,000", "100%"]]
    pdf.rows(138, body, xs, padding=3)
    assert pdf.table().to_rows()[0] == ["Company", "Founded", "Capital", "Share"]


def test_the_upper_line_of_a_right_aligned_title_is_no_title_of_the_page(pdf):
    xs = (60, 200, 300, 400, 480)
    pdf.text(296, 97, "Reported at", align="right")
    pdf.rows(100, [["", "fair value", "Level 1", "Level 2"], ["Funds", "4", "1", "3"], ["Bonds", "9", "4", "5"]], xs)
    assert pdf.table().to_rows()[0] == ["", "Reported at fair value", "Level 1", "Level 2"]


def test_a_title_over_two_columns_is_no_line_of_the_first_title_under_it(pdf):
    pdf.text(404, 97, "At 31 Dec")
    pdf.rows(100, [["", "2025", "2024"], *ROWS[1:]], (60, 340, 420, 500))
    assert pdf.table().columns[1:] == (("At 31 Dec", "2025"), ("At 31 Dec", "2024"))


def test_a_title_centred_on_two_levels_spans_no_neighbour(pdf):
    xs = (60, 160, 260, 360, 430, 500)
    pdf.text(440, 100, "Overdue", align="centre")
    pdf.line(370, 104, 500, 104)
    pdf.text(356, 108, "Not yet due", align="right")
    pdf.rows(103.5, [["Item", "Total", "", "1 year", "Longer"]], xs)
    pdf.rows(122, [[name, "3,413,192,313.86", "2,919,129,128.56", "416.99", "35.42"] for name in "ABC"], xs)
    assert spans(pdf.table()) == {"Total": (2, 1), "Not yet due": (2, 1), "Overdue": (1, 2)}


def test_tables_that_rule_off_only_their_headers_stay_two(pdf):
    for top, name in ((100, "Suppliers"), (220, "Training")):
        pdf.text(60, top - 14, name)
        underline(pdf, pdf.rows(top, ROWS)[1], XS)
    assert [(table.caption, table.to_rows()) for table in pdf.tables()] == [("Suppliers", ROWS), ("Training", ROWS)]


def test_a_heading_between_two_ruled_tables_is_no_corner_cell(pdf):
    for top, name in ((100, "Costs"), (210, "Staff")):
        pdf.text(64, top - 17, name)
        pdf.text(410, top - 3, "Year ended December", align="centre")
        ys = pdf.rows(top, [["", "2025", "2024"], *ROWS[1:]])
        for y in (ys[1], ys[-1]):
            underline(pdf, y, XS)
    assert [(table.caption, table.to_rows()[0][0]) for table in pdf.tables()] == [("Costs", ""), ("Staff", "")]


def test_years_start_another_table_wherever_they_stand_over_their_columns(pdf):
    bottom = pdf.rows(100, ROWS)[-1]
    pdf.text(64, bottom + 22, "Provision for taxes")
    pdf.rows(bottom + 28, [["(Millions)", "2018", "2017"]], (60, 220, 335, 455))
    pdf.rows(bottom + 46, ROWS[1:])
    assert [table.to_rows()[0] for table in pdf.tables()] == [HEADER, ["(Millions)", "2018", "2017"]]


def test_a_header_whose_first_line_misses_the_figures_starts_another_table(pdf):
    rows = [["", "Main\nmethod", "Range", "Effect on\nvalue"], ["Funds", "Flows", "1.2%", "Small"]]
    for top in (100, 175):
        pdf.rows(top, [*rows, ["Notes", "Flows", "3.1%", "Large"]], (60, 200, 300, 380, 500), padding=4, valign=1)
    assert [table.n_rows for table in pdf.tables()] == [3, 3]


def test_rulings_round_the_first_figures_make_no_table_of_them(pdf):
    rows = [["", "2022", "2021"], ROWS[1], ["Shares:", "", ""], *numbered_rows(3)]
    for y in pdf.rows(100, rows[:2]):
        underline(pdf, y)
    pdf.rows(150, rows[2:])
    assert pdf.table().to_rows() == rows


def test_a_currency_sign_far_from_a_short_figure(pdf):
    for y, (label, figure) in enumerate([("Item", "Cost"), ("Rent", "25"), ("Fees", "3"), ("Total", "28")]):
        pdf.text(64, 100 + 16 * y, label)
        pdf.text(300, 100 + 16 * y, "$" * (y % 2))
        pdf.text(430, 100 + 16 * y, figure, align="right")
    assert pdf.table().to_rows() == [["Item", "Cost"], ["Rent", "$25"], ["Fees", "3"], ["Total", "$28"]]


@pytest.mark.parametrize("ranges", [["3.1% - 3.2%", "2.56% - 2.70%"], ["1%-5%", "2.7%-6.6%"]])
def test_a_range_is_one_cell(pdf, ranges):
    rows = [["", "Low", "High"], ["Buildings", *ranges]]
    pdf.rows(100, rows)
    assert pdf.table().to_rows() == rows


def test_one_row_under_a_spanning_title_is_a_table(pdf):
    pdf.text(420, 97, "The group and the bank", align="centre")
    pdf.rows(100, [["", "Opening", "Closing"], ["Goodwill", "7,568", "7,568"]])
    assert pdf.table().to_rows()[-1] == ["Goodwill", "7,568", "7,568"]


def test_a_total_in_the_foot_margin_stays_in_its_table(pdf):
    pdf.rows(694, ROWS[:-1])
    pdf.rows(764, ROWS[-1:])
    assert pdf.table().to_rows() == ROWS


def test_a_box_round_some_figures_makes_no_ruled_table(pdf):
    ys = pdf.rows(100, [HEADER, *numbered_rows(8)])
    for x in (300, 390):
        pdf.line(x, ys[3], x, ys[4])
    assert pdf.table().kind == "borderless"


def test_a_column_of_long_dates_off_the_baseline_is_no_column_of_the_page(pdf):
    xs = (60, 160, 270)
    pdf.text(60, 80, "The options that were outstanding at the end of the year may be exercised as shown here")
    for n in range(6):
        pdf.rows(100 + 14 * n, [[f"{n + 1},143", "11.22"]], xs)
        pdf.text(290, 111.9 + 14 * n, f"From 1 November 201{n} to the end of 31 October 201{n + 1}")
    assert pdf.table().n_cols == 3


def test_a_numbered_heading_and_a_list_of_dashes_make_no_table(pdf):
    pdf.text(57, 100, "24", size=12)
    pdf.text(85, 100, "Financial risks and the fair values of instruments", size=12)
    for n in range(5):
        pdf.text(142, 122 + 28 * n, "－")
        pdf.text(170, 122 + 28 * n, "债务人面对重大财务困难")
    assert pdf.tables() == []


def test_signs_that_stand_far_from_their_figures_make_no_columns(pdf):
    pdf.text(470, 100, "Amount", align="right")
    pdf.text(540, 100, "Change", align="right")
    for n, name in enumerate(("Footwear", "Apparel", "Equipment"), 1):
        y = 100 + 16 * n
        pdf.text(64, y, name)
        pdf.text(230, y, "$")
        pdf.text(470, y, f"{n},250", align="right")
        pdf.text(512, y, f"1{n}", align="right")
        pdf.text(540, y, "%", align="right")
    assert pdf.table().to_rows()[1] == ["Footwear", "$1,250", "11%"]


def test_stacked_figures_get_a_row_each_though_one_has_no_thousands(pdf):
    rows = [["Item", "2024", "2023"], ["At the start\nGain", "227,188\n727", "233,966\n(6,778)"]]
    pdf.grid(100, [*rows, ["At the end", "227,915", "227,188"]])
    assert pdf.table().to_rows()[1:3] == [["At the start", "227,188", "233,966"], ["Gain", "727", "(6,778)"]]


def test_a_number_that_wraps_inside_its_thousands_is_whole_in_any_order_of_drawing(pdf):
    rows = [["Item", "Total", "Share"], ["Opening", "2,529,213,76", "12.5"], ["", "4", ""], ["Added", "210,326", "1.5"]]
    pdf.rows(100, [*rows, ["Used", "206,157", "2.5"]], padding=2)
    assert pdf.table().to_rows()[1:3] == [["Opening", "2,529,213,764", "12.5"], ["Added", "210,326", "1.5"]]
