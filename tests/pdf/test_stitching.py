from string import ascii_lowercase

import pytest
from pdfs import HEADER, PROSE, ROWS, XS, numbered_rows, spans

import tablesift

FOOT = 700
CHINESE = ["项目", "本期", "上期"]


def draw(pdf, style, top, rows, **options):
    return {"grid": pdf.grid, "borderless": pdf.rows}[style](top, rows, **options)


@pytest.mark.parametrize("style", ["grid", "borderless"])
@pytest.mark.parametrize("repeated", [[], [HEADER]])
def test_a_table_over_three_pages_is_one(pdf, style, repeated):
    rows = numbered_rows(42)
    pdf.text(60, FOOT - 8, "Table 1. Balances")
    for top, part in ((FOOT, [HEADER, *rows[:3]]), (76, repeated + rows[3:41]), (76, repeated + rows[41:])):
        draw(pdf, style, top, part)
        pdf.turn_page()
    table = pdf.table()
    assert (table.to_rows(), table.pages, table.caption) == ([HEADER, *rows], (1, 2, 3), "Table 1. Balances")
    assert [cell.page for cell in table.cells if cell.col == 0] == [1] * 4 + [2] * 38 + [3]


def test_without_stitching_each_page_keeps_its_part(pdf):
    for top in (FOOT, 76):
        pdf.grid(top, ROWS)
        pdf.turn_page()
    assert [table.pages for table in pdf.tables(stitch=False)] == [(1,), (2,)]


@pytest.mark.parametrize("style", ["grid", "borderless"])
@pytest.mark.parametrize("figures_first", [True, False])
def test_a_label_cut_by_the_break_is_one_row_across_a_repeated_header(pdf, style, figures_first):
    figures, blank = ["453,027,015.47", "12.00"], ["", ""]
    first, second = (figures, blank) if figures_first else (blank, figures)
    opening = [["收回投资", "1.00", "2.00"], ["投资收益", "3.00", "4.00"]]
    draw(pdf, style, FOOT, [CHINESE, *opening, ["处置固定资产、无形资产和其他长期资产收", *first]])
    pdf.turn_page()
    draw(pdf, style, 76, [CHINESE, ["回的现金净额", *second], *opening])
    pdf.turn_page()
    assert pdf.table().to_rows() == [
        CHINESE,
        *opening,
        ["处置固定资产、无形资产和其他长期资产收回的现金净额", *figures],
        *opening,
    ]


@pytest.mark.parametrize("next_row", [["", "7.00", "8.00"], ["应收票据", "", ""]])
def test_whole_rows_on_either_side_of_the_break_stay_two(pdf, next_row):
    rows = [CHINESE, ["货币资金", "5.00", "6.00"], next_row, ["合计", "12.00", "14.00"]]
    for top, part in ((FOOT + 30, rows[:2]), (76, rows[2:])):
        pdf.grid(top, part)
        pdf.turn_page()
    assert pdf.table().to_rows() == rows


def test_a_number_cut_by_the_break(pdf):
    xs = (60, 200, 258, 340)
    pdf.grid(FOOT + 30, [HEADER, ["Fund", "175,960,41", "1.00"]], xs)
    pdf.turn_page()
    pdf.grid(76, [["", "7", ""], ["Total", "5", "2.00"]], xs)
    pdf.turn_page()
    assert pdf.table().to_rows()[1] == ["Fund", "175,960,417", "1.00"]


def test_a_continuation_with_more_columns_on_a_shifted_page(pdf):
    pdf.grid(FOOT, ROWS)
    pdf.turn_page()
    pdf.grid(76, [["Pledged", "yes", "5.00", "6.00"]], [x + 12 for x in (60, 260, 320, 380, 500)])
    pdf.turn_page()
    table = pdf.table()
    assert table.to_rows()[-2:] == [["Total", "1,410.25", "", "2,155.50"], ["Pledged", "yes", "5.00", "6.00"]]
    assert spans(table)["Opening"] == (1, 2)


def test_a_header_alone_at_the_foot_of_a_page(pdf):
    pdf.text(60, 730, "Table 2. Balances")
    for y in pdf.rows(740, ROWS[:1]):
        pdf.line(XS[0], y, XS[-1], y)
    pdf.turn_page()
    pdf.rows(76, ROWS[1:])
    pdf.turn_page()
    table = pdf.table()
    assert (table.caption, table.to_rows()) == ("Table 2. Balances", ROWS)


@pytest.mark.parametrize("style", ["grid", "borderless"])
@pytest.mark.parametrize("repeat", ["合并资产负债表（续）", "续表", "Продолжение таблицы 1"])
def test_a_repeated_title_joins_even_after_a_half_empty_page(pdf, style, repeat):
    for title, start in (("合并资产负债表", 1), (repeat, 4)):
        pdf.text(280, 100, title, align="centre")
        draw(pdf, style, 130, [HEADER, *numbered_rows(3, start)])
        pdf.turn_page()
    table = pdf.table()
    assert (table.caption, table.to_rows()) == ("合并资产负债表", [HEADER, *numbered_rows(6)])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (["13. 固定资产", "2015年"], ["13. 固定资产(续)", "2014年"]),
        (["13. 固定资产", "本集团"], ["13. 固定资产(续)", "本行"]),
        (["公司资产负债表"], ["公司利润表"]),
        (["Table 1. Assets"], ["Table 2. Assets"]),
    ],
)
@pytest.mark.parametrize("style", ["grid", "borderless"])
def test_another_year_entity_or_title_keeps_tables_apart(pdf, style, first, second):
    for lines in (first, second):
        pdf.lines(60, 85, lines, pitch=22)
        draw(pdf, style, 135, [HEADER, *numbered_rows(34)])
        pdf.turn_page()
    assert [table.pages for table in pdf.tables()] == [(1,), (2,)]


def test_a_centred_title_is_not_the_rest_of_a_row(pdf):
    for title in ("公司资产负债表", "公司利润表"):
        pdf.text(350, 85, title, align="centre")
        pdf.rows(135, [HEADER, *numbered_rows(34)])
        pdf.turn_page()
    assert [(table.caption, table.pages) for table in pdf.tables()] == [("公司资产负债表", (1,)), ("公司利润表", (2,))]


def test_other_columns_or_a_turned_page_keep_tables_apart(pdf):
    pdf.grid(FOOT, ROWS)
    pdf.turn_page()
    pdf.grid(76, [["A", "B"], *[["1", "2"]] * 37], (60, 150, 300))
    pdf.turn_page()
    pdf.canvas.translate(900, 0)
    pdf.canvas.rotate(90)
    pdf.grid(200, [["A", "B"], ["1", "2"]], (60, 150, 300))
    assert [table.pages for table in pdf.tables()] == [(1,), (2,), (3,)]


def test_title_and_unit_at_the_foot_of_the_page_before(pdf):
    pdf.grid(100, ROWS)
    pdf.lines(60, 720, ["1、合并资产负债表", "编制单位：示例股份有限公司", "单位：万元"])
    pdf.turn_page()
    pdf.grid(76, ROWS)
    pdf.turn_page()
    table = pdf.tables()[1]
    assert (table.caption, table.scale, table.section) == ("1、合并资产负债表", 10000, ("1、合并资产负债表",))
    assert table.lines_above == ("1、合并资产负债表", "编制单位：示例股份有限公司", "单位：万元")


def test_a_caption_after_a_continuation_heads_the_next_table(pdf):
    pdf.text(60, FOOT - 8, "Table 1. Assets")
    pdf.grid(FOOT, ROWS)
    pdf.turn_page()
    pdf.text(60, pdf.grid(76, numbered_rows(36)) + 14, "Table 2. Debts")
    pdf.turn_page()
    pdf.grid(76, ROWS)
    pdf.turn_page()
    assert [table.caption for table in pdf.tables()] == ["Table 1. Assets", "Table 2. Debts"]


def test_a_table_cut_by_the_choice_of_pages_is_incomplete(pdf):
    for top in (FOOT, 76):
        pdf.grid(top, ROWS)
        pdf.turn_page()
    (table,) = pdf.tables(pages="1")
    assert table.incomplete


def test_an_indented_label_at_the_edge_of_its_cell_is_not_cut(pdf):
    xs = (60, 150, 300, 400)
    pdf.grid(FOOT + 20, [CHINESE, ["其他应收款", "1.00", "2.00"], ["", "", ""]], xs)
    pdf.text(106, FOOT + 68, "应收股利")
    pdf.turn_page()
    pdf.grid(76, [["", "", ""], ["存货", "3.00", "4.00"]], xs)
    pdf.text(74, 88, "买入返售资产")
    pdf.turn_page()
    assert [row[0] for row in pdf.table().to_rows()] == ["项目", "其他应收款", "应收股利", "买入返售资产", "存货"]


def test_the_same_frame_with_another_period_in_its_header_is_another_table(pdf):
    for top, titles in ((FOOT, ["项目", "本期", "上期"]), (76, ["项目", "前年", "大前年"])):
        pdf.grid(top, [titles, *numbered_rows(3)])
        pdf.turn_page()
    assert [table.pages for table in pdf.tables()] == [(1,), (2,)]


def test_a_footer_in_three_parts_on_a_landscape_page_is_furniture(pdf):
    pdf.canvas.setPageSize((842, 595))
    for page in (1, 2):
        pdf.canvas.translate(0, 595 - 842)
        pdf.grid(80, numbered_rows(23, 23 * page))
        for x, text in ((60, "示例股份有限公司"), (300, "年度报告"), (460, f"第{page}页")):
            pdf.text(x, 530, text)
        pdf.canvas.showPage()
    assert pdf.table().to_rows() == numbered_rows(46, 23)


def test_a_running_header_set_as_a_table_is_furniture(pdf):
    for page in range(3):
        pdf.grid(
            25, [["Example Holdings", "Quality manual", f"Page {page + 1}"], ["Finance office", "Edition two", ""]]
        )
        pdf.grid(90, numbered_rows(37, 37 * page + 1))
        pdf.canvas.showPage()
    assert pdf.table().to_rows() == numbered_rows(111)


def test_a_number_whose_rest_takes_several_lines(pdf):
    xs = (60, 200, 234, 340)
    pdf.grid(FOOT + 30, [["Item", "In", "Out"], ["Fund", "1,855", "1.00"]], xs)
    pdf.turn_page()
    pdf.grid(76, [["", ",540,\n300.0\n0", ""], ["Total", "5", "2.00"]], xs)
    pdf.turn_page()
    assert pdf.table().to_rows()[1] == ["Fund", "1,855,540,300.00", "1.00"]


def test_cut_numbers_that_stand_close_enough_to_be_one_run(pdf):
    xs = (60, 200, 248, 296, 344)
    pdf.grid(FOOT + 30, [["Item", "In", "Out", "Net"], ["Fund", "", "", ""]], xs)
    for x, text in zip(xs[2:], ["3,638,572.", "1,378,033.", "5,016,605."], strict=True):
        pdf.text(x - 0.7, FOOT + 60.5, text, align="right")
    pdf.turn_page()
    pdf.grid(76, [["", "83", "16", "99"], ["Total", "5", "2", "7"]], xs)
    pdf.turn_page()
    assert pdf.table().to_rows()[1] == ["Fund", "3,638,572.83", "1,378,033.16", "5,016,605.99"]


def test_a_header_cut_before_the_number_of_its_column(pdf):
    xs = (60, 200, 250, 300)
    pdf.grid(FOOT + 30, [["承诺投资项目", "募集资金\n承诺投资", "调整后投\n资总额"]], xs)
    pdf.turn_page()
    pdf.grid(76, [["", "总额", "(1)"], ["基地", "5.00", "6.00"]], xs)
    pdf.turn_page()
    assert pdf.table().to_rows() == [
        ["承诺投资项目", "募集资金承诺投资总额", "调整后投资总额(1)"],
        ["基地", "5.00", "6.00"],
    ]


def test_the_last_character_of_a_label_is_no_row(pdf):
    pdf.grid(FOOT + 30, [CHINESE, ["广州越洋船务有限公", "1.00", "2.00"]])
    pdf.turn_page()
    pdf.grid(76, [["司", "", ""], ["合计", "1.00", "2.00"]])
    pdf.turn_page()
    assert [row[0] for row in pdf.table().to_rows()] == ["项目", "广州越洋船务有限公司", "合计"]


def test_an_empty_row_under_the_header_before_a_wrapped_one(pdf):
    wrapped = [
        "Gains on the disposal of buildings and\nother assets that were held for a very\nlong time",
        "3.00",
        "4.00",
    ]
    for y in pdf.rows(100, [HEADER, ["", "", ""], wrapped, *ROWS[1:]], valign=0.5):
        pdf.line(XS[0], y, XS[-1], y)
    table = pdf.table()
    assert (table.to_rows()[0], table.n_rows) == (HEADER, 5)


def test_a_table_in_the_middle_of_the_next_page_is_another(pdf):
    for top in (FOOT, 400):
        pdf.grid(top, ROWS)
        pdf.turn_page()
    assert [table.pages for table in pdf.tables()] == [(1,), (2,)]


def test_a_header_at_the_foot_keeps_its_columns_where_both_grids_have_further_borders(pdf):
    xs = (60, 200, 300, 400, 500)
    pdf.grid(pdf.grid(FOOT + 10, [["Holders", "281"]], (60, 230, 500)), [["Name", "Kind", "Shares", "Percent"]], xs)
    pdf.turn_page()
    end = pdf.grid(76, [["Fund", "foreign", "402,417", "13.56"], ["Bank", "state", "183,342", "6.17"]], xs)
    pdf.grid(end, [["Pledged", "none"]], (60, 450, 500))
    pdf.turn_page()
    columns = {cell.text: cell.col for cell in pdf.table().cells}
    assert (columns["402,417"], columns["13.56"]) == (columns["Shares"], columns["Percent"])


@pytest.mark.parametrize(
    ("upper", "lower"),
    [
        (["一年内到期的非流动资产", "", ""], ["其他流动资产", "7.00", "8.00"]),
        (["一年内到期的非流动资产", "7.00", "8.00"], ["其他流动资产", "", ""]),
        (["二〇二五年一月一日余额", "7.00", "8.00"], ["二〇二五年一月一日余额\n在本期", "", ""]),
        (["账龄超过2年且不足3年者", "", ""], ["账龄超过3年且不足4年者", "7.00", "8.00"]),
        (["Assets held for resale", "", ""], ["Investments", "7.00", "8.00"]),
        (["Assets held for resale", "7.00", "8.00"], ["Commitments", "", ""]),
    ],
)
def test_a_whole_label_that_fills_its_cell_takes_no_other(pdf, upper, lower):
    xs = (60, 178, 300, 400)
    rows = [CHINESE, ["存货", "5.00", "6.00"], upper, lower, ["合计", "12.00", "14.00"]]
    for top, part in ((FOOT + 10, rows[:3]), (76, rows[3:])):
        pdf.grid(top, part, xs)
        pdf.turn_page()
    assert pdf.table().to_rows() == [[cell.replace("\n", "") for cell in row] for row in rows]


def test_a_bracket_that_the_break_parts_rejoins_its_label(pdf):
    pdf.grid(FOOT + 30, [CHINESE, ["净利润（净亏损以负号填", "1.00", "2.00"]])
    pdf.turn_page()
    pdf.grid(76, [["列）", "", ""], ["合计", "1.00", "2.00"]])
    pdf.turn_page()
    assert pdf.table().to_rows()[1] == ["净利润（净亏损以负号填列）", "1.00", "2.00"]


def test_a_total_with_no_label_does_not_take_the_heading_after_the_break(pdf):
    rows = [HEADER, *numbered_rows(2), ["", "3,000.00", "4,000.00"], ["Liabilities", "", ""], *numbered_rows(3, 3)]
    pdf.rows(FOOT, rows[:4])
    pdf.turn_page()
    pdf.rows(76, [HEADER, *rows[4:]])
    pdf.turn_page()
    assert pdf.table().to_rows() == rows


def test_a_later_page_may_leave_out_the_column_of_notes(pdf):
    first = [["Item", "Note", "Opening", "Closing"], *([row[0], "12", *row[1:]] for row in numbered_rows(3))]
    pdf.rows(FOOT, first, (60, 200, 260, 380, 500))
    pdf.turn_page()
    pdf.rows(76, [HEADER, *numbered_rows(3, 4)])
    pdf.turn_page()
    assert pdf.table().to_rows() == first + [[row[0], "", *row[1:]] for row in numbered_rows(3, 4)]


def test_aligned_columns_go_on_at_the_margin_of_a_facing_page(pdf):
    pdf.rows(FOOT, [HEADER, *numbered_rows(3)])
    pdf.turn_page()
    pdf.rows(76, numbered_rows(5, 4), [x + 60 for x in XS])
    pdf.turn_page()
    assert pdf.table().to_rows() == [HEADER, *numbered_rows(8)]


@pytest.mark.parametrize("footer", ["{}", "~{}~", "Example Inc. | 2021 Form 10-K | {}"])
def test_a_footer_that_follows_the_text_is_no_row_and_parts_no_table(pdf, footer):
    for page in range(3):
        end = pdf.rows(76, [HEADER, *numbered_rows(20, 20 * page + 1)])[-1]
        pdf.text(496, end + 14, footer.format(page + 41), align="right")
        pdf.canvas.showPage()
    assert pdf.table().to_rows() == [HEADER, *numbered_rows(60)]


@pytest.mark.parametrize(("total", "count"), [("10,905.25", 1), ("7,777.77", 2)])
def test_a_sum_across_the_break_joins_parts_that_a_footnote_parts(pdf, total, count):
    amounts = zip("ABCDE", ["1,204.10", "3,311.35", "2,718.20", "1,414.15", "2,257.45"], strict=True)
    rows = [[f"Fund {name}", amount, amount] for name, amount in amounts]
    pdf.text(60, pdf.grid(FOOT - 30, [HEADER, *rows[:3]]) + 20, "Funds are shown at cost.")
    pdf.turn_page()
    pdf.grid(76, [*rows[3:], ["Total", total, total]])
    pdf.turn_page()
    assert len(pdf.tables()) == count


def test_a_statement_goes_on_under_its_letterhead_two_pages_after_its_title(pdf):
    letterhead = ["示例股份有限公司", "资产负债表", "2004年12月31日", "单位：元"]
    pdf.lines(250, 630, letterhead)
    pdf.rows(FOOT, [HEADER, *numbered_rows(3)])
    pdf.turn_page()
    pdf.rows(76, numbered_rows(5, 4))
    pdf.turn_page()
    pdf.lines(250, 120, [line.replace("表", "表（续）") for line in letterhead])
    pdf.rows(180, [HEADER, *numbered_rows(5, 9)])
    pdf.turn_page()
    assert pdf.table().to_rows() == [HEADER, *numbered_rows(13)]


def test_a_running_header_that_lines_up_with_a_table_is_no_row(pdf):
    for page in range(3):
        pdf.rows(40, [["Example Holdings annual report", "", "Edition B"]])
        pdf.rows(80, [HEADER, *numbered_rows(37, 37 * page + 1)])
        pdf.canvas.showPage()
    assert pdf.table().to_rows() == [HEADER, *numbered_rows(111)]


REGIONS = ["North", "South", "East", "West"]


def block(titles, start=0, labels=REGIONS):
    rows = ([label, *(f"{start + 10 * r + c}.5" for c in range(len(titles)))] for r, label in enumerate(labels, 1))
    return [["Region", *titles], *rows]


def beside(left, right):
    return [ours + theirs[1:] for ours, theirs in zip(left, right, strict=True)]


@pytest.mark.parametrize("style", ["grid", "borderless"])
@pytest.mark.parametrize("mark", ["Table 3 (continued)", "续表", "续：", ""])
@pytest.mark.parametrize("turns_page", [True, False])
def test_a_wide_table_goes_on_sideways(pdf, style, mark, turns_page):
    left, right = block(["2019", "2020", "2021"]), block(["2022", "2023"], 100)
    pdf.text(60, 190, "Table 3. Output")
    draw(pdf, style, 200, left, xs=(60, 200, 300, 400, 500))
    if turns_page:
        pdf.turn_page()
    top = 100 if turns_page else 360
    pdf.text(60, top - 10, mark)
    draw(pdf, style, top, right, xs=(60, 200, 300, 400))
    pdf.turn_page()
    table = pdf.table()
    assert (table.caption, table.header_rows, table.to_rows()) == ("Table 3. Output", 1, beside(left, right))
    assert len(tablesift.read(pdf.path, stitch=False)) == 2


def test_a_printed_sheet_goes_on_sideways_with_no_labels(pdf):
    left, right = block(["Loads", "Tonnes"]), block(["Cost", "Price"], 100)
    pdf.grid(80, left)
    pdf.turn_page()
    pdf.grid(80, [row[1:] for row in right], XS[:3])
    pdf.turn_page()
    assert pdf.table().to_rows() == beside(left, right)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 1, 3)])
def test_a_table_that_is_wide_and_long_is_one_in_either_order(pdf, order):
    names = [f"Region {first}{second}" for first in "AB" for second in ascii_lowercase]
    left, right = block(["Loads", "Tonnes"], 0, names), block(["Cost", "Price"], 1000, names)
    parts = [[rows[0], *rows[start : start + 26]] for rows in (left, right) for start in (1, 27)]
    for page, at in enumerate(order):
        pdf.text(60, 240, "Table 3 (continued)" if page else "Table 3. Output")
        pdf.grid(250, parts[at])
        pdf.turn_page()
    assert pdf.table().to_rows() == beside(left, right)


@pytest.mark.parametrize(("turns_page", "count"), [(True, 1), (False, 2)])
def test_a_bare_mark_joins_other_titles_only_across_a_break(pdf, turns_page, count):
    pdf.grid(200, block(["Budget", "Spent"]))
    if turns_page:
        pdf.turn_page()
    pdf.text(60, 90 if turns_page else 350, "续表")
    pdf.grid(100 if turns_page else 360, block(["Progress", "Interest"], 100))
    pdf.turn_page()
    assert len(pdf.tables()) == count


def test_further_columns_in_another_unit_stay_apart(pdf):
    for top, lines, titles in (
        (100, ["表3 产量", "单位：万元"], ["甲", "乙"]),
        (300, ["续表3", "单位：元"], ["丙", "丁"]),
    ):
        pdf.lines(60, top - 22, lines)
        pdf.grid(top, block(titles))
    assert [table.scale for table in pdf.tables()] == [10000, 1]


@pytest.mark.parametrize("style", ["grid", "borderless"])
@pytest.mark.parametrize("corners", [("2021", "2020"), ("Region", "Region")])
def test_the_same_rows_under_the_same_titles_are_another_table(pdf, style, corners):
    for top, corner in zip((FOOT - 20, 90), corners, strict=True):
        pdf.text(60, top - 8, "Sales by region" + " (continued)" * (top == 90))
        draw(pdf, style, top, [[corner, "Opening", "Closing"], *block(["", ""], top)[1:]])
        pdf.turn_page()
    assert [table.pages for table in pdf.tables()] == [(1,), (2,)]


def test_the_same_columns_under_another_spanning_title_are_another_table(pdf):
    xs = (60, 200, 275, 350, 425, 500)
    for top, title in ((FOOT - 40, "年末余额"), (100, "年初余额")):
        pdf.text(60, top - 8, "（续）" if top == 100 else "应收票据")
        pdf.grid(pdf.grid(top, [["类别", title]], (60, 200, 500)), block(["余额", "比例", "准备", "价值"]), xs)
        pdf.turn_page()
    assert [table.pages for table in pdf.tables()] == [(1,), (2,)]


def two_columns(pdf, style, second):
    """A table from the foot of the left column, and `second` at the top of the right one, among prose."""
    prose = PROSE[:52]
    pdf.lines(50, 80, [prose] * 42)
    pdf.text(50, FOOT - 8, "Table 1. Balances")
    draw(pdf, style, FOOT, [HEADER, *numbered_rows(3)], xs=(50, 140, 215, 285))
    draw(pdf, style, 90, second, xs=(310, 400, 475, 545))
    pdf.lines(310, 220, [prose] * 39)


@pytest.mark.parametrize("style", ["grid", "borderless"])
@pytest.mark.parametrize("repeated", [[], [HEADER]])
def test_a_table_goes_on_in_the_next_column_of_its_page(pdf, style, repeated):
    two_columns(pdf, style, repeated + numbered_rows(4, 4))
    assert pdf.table().to_rows() == [HEADER, *numbered_rows(7)]


@pytest.mark.parametrize("style", ["grid", "borderless"])
def test_a_table_with_its_own_caption_in_the_next_column_is_another(pdf, style):
    two_columns(pdf, style, [HEADER, *numbered_rows(4, 4)])
    pdf.text(310, 82, "Table 2. Debts")
    assert [table.caption for table in pdf.tables()] == ["Table 1. Balances", "Table 2. Debts"]


def test_a_table_runs_through_the_columns_of_two_pages(pdf):
    pdf.text(50, 192, "Table 1. Balances")
    left, right, start = (50, 140, 215, 285), (310, 400, 475, 545), 1
    for top, xs, count in ((200, left, 30), (80, right, 37), (80, left, 5)):
        if (top, xs) == (80, left):
            pdf.turn_page()
        pdf.grid(top, [HEADER, *numbered_rows(count, start)], xs)
        start += count
    pdf.turn_page()
    assert pdf.table().to_rows() == [HEADER, *numbered_rows(72)]


def test_a_label_with_one_row_before_the_break_spans_the_rows_after_it(pdf):
    def spanning(top, label, rows):
        pdf.grid(top, rows, XS[1:])
        end = top + 18 * len(rows)
        pdf.text(64, top + 12, label)
        for y in (top, end):
            pdf.line(XS[0], y, XS[1], y)
        pdf.line(XS[0], top, XS[0], end)
        return end

    rows = [row[1:] for row in numbered_rows(5)]
    spanning(spanning(pdf.grid(FOOT, [HEADER]), "North", rows[:2]), "South", rows[2:3])
    pdf.turn_page()
    spanning(76, "", rows[3:])
    pdf.turn_page()
    assert spans(pdf.table()) == {"North": (2, 1), "South": (3, 1)}


def test_a_figure_at_the_foot_spans_no_blank_after_the_break(pdf):
    top = FOOT - 18

    def rule(x0, y0, x1, y1):
        if (x0, y0, y1) != (260, top + 36, top + 36):
            pdf.line(x0, y0, x1, y1)

    pdf.grid(top, [["", "Owners"]], (60, 260, 500))
    pdf.grid(top + 18, [["Item", "", "Reserves"], ["", "", "General"], ["Opening", "5.00", "6.00"]], rule=rule)
    pdf.text(300, top + 40, "Capital")
    pdf.turn_page()
    pdf.grid(76, [["Profit", "", "1.00"], ["Closing", "5.00", "7.00"]])
    pdf.turn_page()
    assert spans(pdf.table()) == {"Owners": (1, 2), "Capital": (2, 1)}


@pytest.mark.parametrize(("top", "count"), [(530, 1), (470, 2)])
def test_an_unannounced_sequel_needs_the_page_before_it_nearly_full(pdf, top, count):
    pdf.grid(top, [HEADER, *numbered_rows(3)])
    pdf.turn_page()
    pdf.grid(76, numbered_rows(3, 4))
    pdf.turn_page()
    assert len(pdf.tables()) == count


@pytest.mark.parametrize(("room", "n_rows"), [(17, 3), (30, 4)])
def test_a_cell_with_room_for_two_more_lines_has_ended(pdf, room, n_rows):
    ys = pdf.rows(FOOT, [CHINESE, ["处置固定资产、无形资产和其他长期资产收", "1.00", "2.00"]])
    ys[-1] += room
    for y in ys:
        pdf.line(XS[0], y, XS[-1], y)
    for x in XS:
        pdf.line(x, ys[0], x, ys[-1])
    pdf.turn_page()
    pdf.grid(76, [["回的现金净额", "", ""], ["合计", "1.00", "2.00"]])
    pdf.turn_page()
    assert pdf.table().n_rows == n_rows


def test_a_join_that_no_drawn_border_proves_lowers_the_confidence(pdf):
    for top, start in ((FOOT, 1), (76, 4)):
        pdf.rows(top, [HEADER, *numbered_rows(3, start)])
        pdf.turn_page()
    whole, parts = pdf.table(), tablesift.read(pdf.path, stitch=False)
    assert whole.confidence == pytest.approx(min(part.confidence for part in parts) - 0.03)


def test_a_grid_goes_on_though_its_first_row_sticks_out(pdf):
    rows = numbered_rows(7)
    bottom = pdf.grid(690, [["Holders", "16", "Pledged"]], (*XS[:-1], XS[-1] + 14))
    pdf.grid(bottom, rows[:4])
    pdf.turn_page()
    pdf.grid(80, rows[4:])
    pdf.furniture()
    assert [row[:3] for row in pdf.table().to_rows()[1:]] == rows
