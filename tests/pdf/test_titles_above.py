"""A table keeps the titles over its figures, whatever stands between them."""

import pytest
from pdfs import XS, numbered_rows

YEARS = ((), ("2024",), ("2023",))
FIVE = (60, 200, 280, 360, 440, 520)
FIGURES = [[name, "1,100", "2,200", "3,300", "4,400"] for name in ("Land", "Plant", "Tools")]


def bilingual(pdf, y, english, chinese, *figures):
    pdf.text(64, y, english)
    pdf.text(240, y, chinese)
    for x, figure in zip((440, 520), figures, strict=False):
        pdf.text(x, y, figure, align="right")


def bilingual_statement(pdf, top):
    for step, titles in enumerate((("2024", "2023"), ("HK$", "HK$"), ("港元", "港元"))):
        bilingual(pdf, top + 13 * step, "", "", *titles)
    bilingual(pdf, top + 54, "INVESTING ACTIVITIES", "投资活动")
    bilingual(pdf, top + 68, "Purchases of bonds", "购买债券", "(2,000)", "(3,000)")
    bilingual(pdf, top + 82, "Sales of plant", "出售厂房", "2,400", "5,100")
    bilingual(pdf, top + 96, "Repayments", "偿还款项", "1,100", "1,200")
    bilingual(pdf, top + 124, "Net cash from investing", "投资活动所得")
    bilingual(pdf, top + 137, "  activities", "现金净额", "1,500", "3,300")
    bilingual(pdf, top + 165, "Cash at the start", "年初现金", "7,000", "3,700")
    bilingual(pdf, top + 193, "Cash at the end", "年终现金", "8,500", "7,000")
    for y in (106, 147, 175, 203):
        pdf.line(60, top + y, 524, top + y)


def test_a_statement_with_labels_in_two_languages_is_one_table_with_its_periods(pdf):
    bilingual_statement(pdf, 120)
    table = pdf.table()
    assert [titles[0][:4] for titles in table.columns[2:]] == ["2024", "2023"]
    assert [row[2] for row in table.to_rows()[table.header_rows :]] == [
        "",
        "(2,000)",
        "2,400",
        "1,100",
        "1,500",
        "7,000",
        "8,500",
    ]


def test_a_heading_in_two_languages_is_no_row_of_titles(pdf):
    pdf.text(64, 104, "14. CASH FLOWS")
    pdf.text(330, 104, "14. 现金流量")
    bilingual_statement(pdf, 120)
    table = pdf.table()
    assert not any("14." in cell.text for cell in table.cells)
    assert table.columns[2][0].startswith("2024")


def test_a_lead_in_may_stand_under_the_periods(pdf):
    pdf.rows(100, [["", "2024", "2023"]])
    pdf.text(64, 136, "Profit includes the following expenses:")
    pdf.rows(146, numbered_rows(4))
    assert pdf.table().columns == YEARS


def test_a_lead_in_with_no_titles_over_it_is_no_row(pdf):
    pdf.rows(100, [["Example Holdings", "", "Annual report"]])
    pdf.text(64, 136, "Profit includes the following expenses:")
    pdf.rows(146, numbered_rows(4))
    assert pdf.table().to_rows() == numbered_rows(4)


def test_a_section_row_may_run_into_the_first_figures(pdf):
    pdf.rows(100, [["", "2024", "2023"]])
    pdf.text(64, 130, "Financial liabilities that are measured at their amortised cost in the books")
    pdf.rows(134, numbered_rows(4))
    assert pdf.table().columns == YEARS


def test_titles_over_a_unit_in_small_type_are_kept(pdf):
    pdf.rows(100, [["", "2024", "2023"]])
    pdf.text(420, 123, "(in thousands)", size=7, align="centre")
    pdf.rows(126, numbered_rows(4))
    assert [titles[:1] for titles in pdf.table().columns] == list(YEARS)


@pytest.mark.parametrize(("first", "last"), [("Charged", "(1)"), ("At December", "31")])
def test_a_title_may_end_in_a_line_that_is_only_a_mark_or_a_day(pdf, first, last):
    header = ["", "Opening\nbalance", "Bought in\nthe year", "Sold in\nthe year", f"{first}\n{last}"]
    pdf.rows(100, [header, *FIGURES], FIVE)
    table = pdf.table()
    assert table.columns[1] == ("Opening balance",)
    assert table.columns[4] == (f"{first} {last}",)


def test_a_first_row_of_small_figures_is_no_title(pdf):
    rows = [["Item", "North", "South", "East", "West"], ["Sites", "1", "30", "31", "(1)"], *FIGURES]
    pdf.rows(100, rows, FIVE)
    table = pdf.table()
    assert (table.header_rows, table.to_rows()) == (1, rows)


def test_a_date_that_is_spread_over_its_column_is_one_title(pdf):
    for left, year in ((272, "113"), (392, "112")):
        for step, part in enumerate((year, "年", "12", "月", "31", "日")):
            pdf.text(left + 6 * bool(step) + 18 * step, 112, part)
    pdf.rows(118, numbered_rows(4))
    assert pdf.table().columns == ((), ("113年12月31日",), ("112年12月31日",))


def test_dates_of_taiwan_are_titles(pdf):
    pdf.rows(100, [["", "113.12.31", "112.12.31"], *numbered_rows(3)])
    assert pdf.table().columns == ((), ("113.12.31",), ("112.12.31",))


def test_a_band_of_colour_holds_all_the_lines_of_its_titles(pdf):
    xs = (60, 180, 340, 500)
    rows = [["Purpose", "Reward for size", "Reward for results"], ["Delivery", "In cash", "In shares"]]
    pdf.box(xs[0], 100, xs[-1], 142, grey=0.8)
    ys = pdf.rows(100, [["", "Total fixed\nannual\npay", "Bonus"], *rows], xs, valign=1.0)
    for y in ys[1:]:
        pdf.line(xs[0], y, xs[-1], y)
    assert pdf.table().to_rows() == [["", "Total fixed annual pay", "Bonus"], *rows]


def test_a_ruled_row_whose_cells_share_no_baseline_is_a_row(pdf):
    rows = [
        ["Aim", "Action"],
        ["Use less paper and\nless water and\ntravel less", "Travel was cut in\nall offices"],
        ["Sign online", "Done for all forms"],
        ["Plant trees", "Done in the spring"],
    ]
    for y in pdf.rows(100, rows, (XS[0], XS[1], XS[-1]), valign=0.5):
        pdf.line(XS[0], y, XS[-1], y)
    assert pdf.table().to_rows() == [[cell.replace("\n", " ") for cell in row] for row in rows]


def test_a_numbered_heading_close_over_the_periods_is_no_title(pdf):
    pdf.text(20, 96, "11.")
    pdf.text(64, 96, "Bonds held")
    pdf.rows(102, [["", "2024", "2023"], *numbered_rows(3)])
    assert pdf.table().columns == YEARS


@pytest.mark.parametrize("count", ["37,785", "37,785户"])
def test_a_first_row_of_labels_and_counts_is_no_header(pdf, count):
    rows = [["股东总数", count, "上月末股东总数", "35,424户"], ["股东名称", "性质", "持股比例", "股份状态"]]
    rows += [[f"{name}公司", "法人", "12.50%", "质押"] for name in "甲乙丙"]
    pdf.grid(100, rows, FIVE[:-1])
    assert pdf.table().header_rows == 0


def test_a_date_over_two_columns_is_not_cut_at_its_comma(pdf):
    for centre, year in ((278, 2024), (438, 2023)):
        pdf.text(centre, 96, f"December 31, {year}", align="centre")
        pdf.line(centre - 70, 99, centre + 78, 99)
    rows = [[label, *(f"$ 10,00{figure}" for figure in figures)] for label, *figures in FIGURES]
    pdf.rows(100, [["", "Cost", "Value", "Cost", "Value"], *rows], FIVE)
    assert [titles[0] for titles in pdf.table().columns[1:]] == ["December 31, 2024"] * 2 + ["December 31, 2023"] * 2


def test_columns_keep_the_units_that_stand_over_their_periods(pdf):
    xs = (60, 260, 340, 420, 520)
    pdf.text(340, 94, "Millions of yen", align="centre")
    pdf.lines(475, 82, ["Thousands of", "U.S. dollars"], pitch=12, align="centre")
    pdf.line(270, 98, 418, 98)
    pdf.line(432, 98, 520, 98)
    pdf.rows(100, [["", "2023", "2024", "Latest"], *(row[:4] for row in FIGURES)], xs)
    assert [cell.scale for cell in pdf.table().cells if cell.value][:3] == [1_000_000, 1_000_000, 1_000]


def test_a_stated_unit_over_the_top_ruling_is_no_title(pdf):
    pdf.text(496, 96, "单位：千元", align="right")
    pdf.text(330, 96, "币种：人民币", align="right")
    pdf.three_line(100, [["", "2024", "2023"], *numbered_rows(3)])
    assert pdf.table().columns == YEARS


@pytest.mark.parametrize("is_framed", [False, True])
def test_titles_that_repeat_get_the_level_over_them(pdf, is_framed):
    pdf.text(276, 120 + 24 * is_framed, "Goods", align="right")
    pdf.text(436, 120 + 24 * is_framed, "Services", align="right")
    draw = pdf.grid if is_framed else pdf.rows
    draw(150, [["Asset", "Cost", "Value", "Cost", "Value"], *FIGURES], FIVE)
    expected = [(group, title) for group in ("Goods", "Services") for title in ("Cost", "Value")]
    assert list(pdf.table().columns[1:]) == expected


def test_an_underlined_year_is_the_title_of_the_amount_and_of_the_share(pdf):
    for left, year in ((215, "2024"), (375, "2023")):
        pdf.text(left + 45, 94, year, align="centre")
        pdf.line(left, 98, left + 143, 98)
    pdf.rows(100, [[name, "1,100", "21.0%", "3,300", "19.5%"] for name in ("Federal", "State", "Foreign")], FIVE)
    assert pdf.table().columns[1:] == (("2024",), ("2024",), ("2023",), ("2023",))


def test_a_numbered_heading_in_the_margin_ends_the_table_over_it(pdf):
    pdf.rows(100, [["", "2024", "2023"], *numbered_rows(2)])
    pdf.text(20, 180, "8.")
    pdf.text(64, 180, "Interest")
    assert pdf.table().to_rows()[1:] == numbered_rows(2)


def test_a_title_that_is_a_percent_sign_stays_apart_from_spread_characters(pdf):
    for x, letter in zip((246, 266, 296, 406, 426, 456), "金额％金额％", strict=True):
        pdf.text(x, 112, letter)
    pdf.rows(118, [[name, "1,100", "21", "3,300", "19"] for name in "ABC"], (60, 200, 280, 312, 440, 472))
    assert pdf.table().to_rows()[0] == ["", "金额", "％", "金额", "％"]
