from decimal import Decimal

import pytest
from filings import FILLER, balance_sheet, income_statement, table, write_report

from tablesift.meaning.identity import Identity
from tablesift.panel.names import plain_name
from tablesift.panel.periods import read_columns


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("四、利润总额（亏损总额以“－”号填列）", "利润总额"),
        ("（一）基本每股收益(元/股)", "基本每股收益"),
        ("其中：1.营业收入", "营业收入"),
        ("减： 库存股", "库存股"),
        ("资 产 总 计", "资产总计"),
        ("负债和所有者权益（或股东权益）总计", "负债和所有者权益总计"),
        ("筹资活动(使用)/产生的现金流量净额", "筹资活动产生的现金流量净额"),
        ("1 年以内（含 1 年）", "1年以内"),
        ("一年内到期的非流动资产", "一年内到期的非流动资产"),
        ("1.5年以上", "1.5年以上"),
        ("Less: Net income (loss)¹", "Net income"),
        ("Net cash provided by (used in) investing activities", "Net cash provided by investing activities"),
    ],
)
def test_plain_names(label, name):
    assert plain_name(label) == name


@pytest.mark.parametrize(
    ("kind", "titles", "periods"),
    [
        ("annual", ["期末余额", "年初余额", "本期发生额", "上年同期数", "上年年末余额"], "2020 2019 2020 2019 2019"),
        ("annual", ["2020年12月31日", "2020年1月1日", "2019年度（经重述）", "二〇一八年"], "2020 2019 2019 2018"),
        ("annual", ["2021年4月20日", "2020年初", "2020年1-12月"], "2020 2019 2020"),
        ("annual", ["January 2, 2021", "December 28, 2019", "Year ended June 30, 2018"], "2020 2019 2018"),
        ("Q3", ["期末余额", "期初余额", "年初至报告期末", "上期发生额"], "2020Q3 2019 2020Q3 2019Q3"),
        ("half-year", ["2020年6月30日", "2019年12月31日", "2019年1-6月"], "2020H1 2019 2019H1"),
        ("annual", ["На конец года", "На начало года"], "2020 2019"),
        ("annual", ["1 January 2020", "На 01.01.2020", "на 1 января 2020 г."], "2019 2019 2019"),
        ("annual", ["01.01.2020 - 31.12.2020", "去年", "上年年初余额"], "2020 2019 2018"),
        ("half-year", ["2020年半年度", "2019年上半年", "上年度同期"], "2020H1 2019H1 2019H1"),
        ("half-year", ["2019年度", "上年度"], "2019 2019"),
        ("Q1", ["2020年第一季度"], "2020Q1"),
        ("annual", ["FY20", "FY 19", "FY’18", "FY2017", "FY2016-12", "FY99"], "2020 2019 2018 2017 2016 1999"),
        ("annual", ["FY19/20", "FY2018-19", "FY 2017–2018", "FY17 (restated)"], "2020 2019 2018 2017"),
        ("annual", ["2020财年", "19财年", "2017/18財政年度", "FY 2017-06-30"], "2020 2019 2018 2017"),
    ],
)
def test_periods(kind, titles, periods):
    columns = read_columns([[title] for title in titles], Identity(year=2020, kind=kind))
    assert [(column.period, column.measure) for column in columns] == [(period, "") for period in periods.split()]


def test_what_a_title_says_beyond_its_period_is_the_measure():
    paths = [["期初余额", "坏账准备"], ["本期比上年同期增减(%)"], ["2019年", "调整前"], ["2020年第一季度"]]
    columns = read_columns(paths, Identity(year=2020))
    assert [(one.period, one.measure) for one in columns] == [
        ("2019", "坏账准备"),
        ("2020", "本期比上年同期增减"),
        ("2019", "调整前"),
        ("2020", "第一季度"),
    ]


def test_parts_of_a_year_stay_apart():
    titles = ["Q1 FY20", "Q2FY20", "3Q 2020", "H1 2019", "2020年第4季度", "Identify 20"]
    columns = read_columns([[title] for title in titles], Identity(year=2020))
    assert [(one.period, one.measure) for one in columns] == [
        ("2020", "q1"),
        ("2020", "q2"),
        ("2020", "3q"),
        ("2019", "h1"),
        ("2020", "第4季度"),
        ("2020", "identify 20"),
    ]


def test_years_line_up_in_one_unit_under_one_name(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(equity="股东权益合计", unit="单位：万元"), year=2021, name="a.html")
    write_report(tmp_path, balance_sheet(), year=2018, name="b.html")
    rows = list(panel_of().rows("合并资产负债表"))
    assert [(row["code"], row["fiscal year"], row["所有者权益合计"]) for row in rows] == [
        ("600999", 2018, 200),
        ("600999", 2021, 2_000_000),
    ]


def test_a_note_is_no_value_a_blank_no_zero_and_a_share_figure_has_its_own_scale(tmp_path, panel_of):
    rows = [["项目", "附注", "2020年度", "2019年度"], ["营业收入", "37", "90", ""], ["所得税费用", "38", "-", "0"]]
    rows += [["净利润", "", "90", ""], ["基本每股收益", "39", "0.12", "1,2,3"], *([*row, ""] for row in FILLER)]
    write_report(tmp_path, table("合并利润表", rows, "人民币千元"))
    assert [(row["item"], row["period"], row["value"], row["unit"], row["flags"]) for row in panel_of().rows()] == [
        ("营业收入", "2020", 90_000, "CNY", ""),
        ("所得税费用", "2020", None, "", ""),
        ("所得税费用", "2019", 0, "CNY", ""),
        ("净利润", "2020", 90_000, "CNY", ""),
        ("基本每股收益", "2020", Decimal("0.12"), "CNY/share", ""),
        ("基本每股收益", "2019", None, "", "unreadable number"),
    ]


def test_items_of_one_name_stay_apart_even_across_reports(tmp_path, panel_of):
    def perpetual(parent):
        return balance_sheet(more=[[parent, "7", ""], ["其中：优先股", "", ""], ["永续债", "7", ""]])

    write_report(tmp_path, perpetual("应付债券"), code="600001")
    write_report(tmp_path, perpetual("其他权益工具"), code="600002")
    rows = panel_of().rows("合并资产负债表")
    assert [(row["应付债券 / 永续债"], row["其他权益工具 / 永续债"]) for row in rows] == [(7, None), (None, 7)]


def test_an_undeclared_double_takes_its_printed_parent_and_a_repeat_is_dropped(tmp_path, panel_of):
    more = [
        ["甲", "5", ""],
        ["其中：利息", "1", ""],
        ["乙", "6", ""],
        ["其中：利息", "2", ""],
        ["营业收入", "90", "80"],
    ]
    write_report(tmp_path, income_statement(more=more))
    (row,) = panel_of().rows("合并利润表")
    assert (row["甲 / 利息"], row["乙 / 利息"], row["营业收入"]) == (1, 2, 90)


def test_an_unknown_scale_is_flagged_and_gives_no_value(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(unit=""))
    panel = panel_of()
    assert {(row["value"], row["flags"]) for row in panel.rows()} == {(None, "unknown scale")}
    assert next(panel.rows("合并资产负债表"))["flags"] == "unknown scale"
    assert {row["result"] for row in panel.rows("checks")} == {"passed"}


def test_a_wide_sheet_keeps_its_most_used_columns_and_says_so(tmp_path, panel_of, monkeypatch):
    monkeypatch.setattr("tablesift.panel.sheets.wide.MOST_STATEMENT_COLUMNS", 4)
    write_report(tmp_path, balance_sheet(more=[["罕见项目", "1", ""]]), code="600001")
    write_report(tmp_path, balance_sheet(), code="600002")
    rare, plain = panel_of().rows("合并资产负债表")
    assert list(plain)[8:] == ["货币资金", "资产总计", "负债合计", "所有者权益合计"]
    assert (rare["flags"], plain["flags"]) == ("rare items are only in the long sheet", "")


def test_no_column_holds_two_currencies(tmp_path, panel_of):
    for code, unit in [("600001", "单位：元"), ("600002", "单位：元"), ("600003", "单位：千元 币种：美元")]:
        write_report(tmp_path, balance_sheet(unit=unit), code=code)
    rows = list(panel_of().rows("合并资产负债表"))
    assert [(row["currency"], row["资产总计"], row["资产总计 (USD)"]) for row in rows[1:]] == [
        ("CNY", 300, None),
        ("USD", None, 300_000),
    ]


def test_group_and_parent_printed_side_by_side(tmp_path, panel_of):
    rows = [["", ("示例银行集团", 2), ("示例银行", 2)], ["", *["2020年12月31日", "2019年12月31日"] * 2]]
    rows += [["资产总计", "9", "8", "7", "6"], ["负债合计", "4", "3", "2", "1"], *([*row, "", ""] for row in FILLER)]
    write_report(tmp_path, table("合并及银行资产负债表", rows, header=2))
    found = [(row["rule"], row["measure"], row["value"]) for row in panel_of().rows() if row["item"] == "资产总计"]
    assert found == [
        ("合并资产负债表", "", 9),
        ("合并资产负债表", "", 8),
        ("母公司资产负债表", "", 7),
        ("母公司资产负债表", "", 6),
    ]


def test_assets_and_liabilities_printed_side_by_side(tmp_path, panel_of):
    rows = [
        ["资产", "期末数", "期初数", "负债和股东权益", "期末数", "期初数"],
        ["存货", "3", "2", "负债合计", "1", "1"],
    ]
    rows += [["", "", "", "股东权益合计", "2", "1"], ["资产总计", "3", "2", "负债和股东权益总计", "3", "2"]]
    write_report(tmp_path, table("资产负债表", rows + [row * 2 for row in FILLER]))
    panel = panel_of()
    (row,) = panel.rows("母公司资产负债表")
    assert (row["存货"], row["负债合计"], row["所有者权益合计"]) == (3, 1, 2)
    assert {row["result"] for row in panel.rows("checks")} == {"passed"}


def test_shareholders_are_taken_by_rank_from_their_own_part_of_a_frame(tmp_path, panel_of):
    rows = [["股东总数", ("71,441", 2)], [("前十名股东持股情况", 3)], ["股东名称（全称）", "期末持股数量", "比例(%)"]]
    rows += [["甲公司", "900", "28.21"], ["乙公司", "100", "3.13%"], ["战略投资者", ("0", 2)]]
    rows += [
        [("前十名无限售条件股东持股情况", 3)],
        ["股东名称", ("持有无限售条件流通股的数量", 2)],
        ["乙公司", ("100", 2)],
    ]
    rows += [[f"股东{n}", ("1", 2)] for n in range(3)]
    write_report(tmp_path, table("1、公司股东数量及持股情况", rows, "单位：股", header=0))
    (row,) = panel_of().rows("前十名股东")
    assert list(row.items())[8:] == [
        ("第1名 / 股东名称", "甲公司"),
        ("第1名 / 持股数量", 900),
        ("第1名 / 持股比例", Decimal("0.2821")),
        ("第2名 / 股东名称", "乙公司"),
        ("第2名 / 持股数量", 100),
        ("第2名 / 持股比例", Decimal("0.0313")),
    ]


@pytest.mark.parametrize("total", ["合 计", "合计：", "前5名客户合计"])
def test_a_rank_is_no_part_of_a_name_and_a_total_has_no_rank(tmp_path, panel_of, total):
    rows = [["客户名称", "销售额"], ["1、甲公司", "9"], ["（2）乙公司", "8"], ["3.14科技", "7"], [total, "24"]]
    write_report(tmp_path, table("公司前五名客户", rows))
    (row,) = panel_of().rows("前五名客户")
    assert list(row.values())[8:] == ["甲公司", 9, "乙公司", 8, "3.14科技", 7, 24]
    assert list(row)[-1] == "合计 / 销售额"
