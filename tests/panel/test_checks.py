import pytest
from filings import balance_sheet, cash_flows, income_statement, table, write_report

from tablesift import UsageError


def results(panel):
    return [(row["rule"], row["period"], row["result"]) for row in panel.rows("checks")]


DECLARED = """
[[rule]]
name = 'Profit'
caption = '利润表'

[[check]]
total = '利润总额'
add = '营业收入'
subtract = '营业成本'

[[check]]
total = '净利润'
add = '利润总额'
subtract = '所得税费用'
"""


@pytest.fixture
def declared(tmp_path):
    (tmp_path / "rules.toml").write_text(DECLARED, encoding="utf-8")
    return tmp_path / "rules.toml"


def test_true_statements_pass(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(), income_statement(), cash_flows())
    assert {result for *_, result in results(panel_of())} == {"passed"}


@pytest.mark.parametrize(
    ("statement", "rule"),
    [
        (balance_sheet(assets=("300.01", "250.00")), "合并资产负债表"),
        (income_statement(tax=("17", "5")), "合并利润表"),
        (cash_flows(closing="37"), "合并现金流量表"),
    ],
)
def test_one_altered_figure_fails_its_check(tmp_path, panel_of, statement, rule):
    write_report(tmp_path, statement)
    panel = panel_of()
    assert [one for one in results(panel) if one[2] != "passed"] == [(rule, "2020", "failed")]
    assert next(panel.rows(rule))["flags"].startswith("failed: ")


def test_a_declared_check_allows_for_rounding_to_thousands(tmp_path, panel_of, declared):
    write_report(tmp_path, income_statement(tax=("11", "7"), unit="人民币千元"))
    rows = list(panel_of(declared).rows("checks"))[2:]
    assert [(row["result"], row["difference"]) for row in rows] == [("passed", 1000), ("failed", 2000)]


def test_a_declared_check_passes_and_flags_deductions_in_brackets(tmp_path, panel_of, declared):
    write_report(tmp_path, income_statement(tax=("(10)", "(5)")))
    panel = panel_of(declared)
    assert [result for *_, result in results(panel)] == ["passed"] * 4
    assert next(panel.rows("Profit"))["flags"] == "deductions are printed as negative numbers"


def test_a_missing_row_is_said_and_not_passed(tmp_path, panel_of, declared):
    write_report(tmp_path, income_statement().replace("营业成本", "成本"))
    row = next(panel_of(declared).rows("checks"))
    assert (row["result"], row["detail"]) == ("not checked", "the table has no row 营业成本")


def test_a_holding_is_checked_against_its_percentage(tmp_path, panel_of):
    holdings = [
        ("甲", "41,250,000", "20.63"),
        ("乙", "9,100,000", "4.55"),
        ("丙", "13.5616", "3.10"),
        ("丁", "820,000", "0.41"),
    ]
    rows = [["股东名称", "股东性质", "持股数量", "持股比例(%)"], *([name, "法人", *rest] for name, *rest in holdings)]
    write_report(tmp_path, table("前十名股东持股情况", rows, "单位：股"))
    assert [(row["item"], row["result"]) for row in panel_of().rows("checks")] == [("第3名 / 持股比例", "failed")]


def test_a_changed_prior_figure_is_restated(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(more=[["存货", "5.00", "4.00"], ["商誉", "6.00", ""]]), year=2019)
    write_report(tmp_path, balance_sheet(more=[["存货", "9.00", "5.00"], ["商誉", "6.00", "7.00"]]), year=2020)
    panel = panel_of()
    restated = {
        row["item"]: (row["printed"], row["expected"]) for row in panel.rows("checks") if row["result"] == "restated"
    }
    assert restated["商誉"] == (7, 6) and "存货" not in restated
    flagged = [
        (row["fiscal year"], row["period"])
        for row in panel.rows()
        if row["item"] == "商誉" and "restated" in row["flags"]
    ]
    assert flagged == [(2020, "2019")]


def test_two_files_for_one_year_are_reported_and_keep_their_own_rows(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(), name="a.html")
    write_report(tmp_path, balance_sheet(assets=("301.00", "250.00")), name="b.html")
    write_report(tmp_path, balance_sheet(), title="年第一季度报告", name="c.html")
    write_report(tmp_path, balance_sheet(), year=2021)
    panel = panel_of()
    rows = [(row["report"], row["资产总计"], "duplicate" in row["flags"]) for row in panel.rows("合并资产负债表")]
    assert rows == [("Q1", 300, False), ("annual", 300, True), ("annual", 301, True), ("annual", 300, False)]
    assert "2 files are the report for 2020" in [row["detail"] for row in panel.rows("checks")]


def test_coverage(tmp_path, panel_of):
    ageing = table("按账龄披露", [["账龄", "余额"], ["1年以内", "5"]])
    twice = "<h2>5、应收账款</h2>" + ageing * 2
    transition = table("合并资产负债表", [["项目", "年初", "调整数"], *[["资产和负债", "1", "2"]] * 12])
    absent = "<h3>4、研发投入</h3><p>□适用 √不适用</p><h3>五、员工情况</h3><p>本行共有员工 9 人。</p>"
    elsewhere = "<h2>6、其他应收款</h2><p>按账龄披露</p><p>□适用 √不适用</p>"
    write_report(tmp_path, absent, balance_sheet(), twice, transition, elsewhere)
    panel = panel_of()
    (row,) = panel.rows("coverage")
    statuses = [row[rule] for rule in ("合并资产负债表", "合并利润表", "研发投入", "员工情况", "应收账款账龄")]
    assert statuses == ["found", "not found", "marked 不适用", "not found", "ambiguous"]
    assert {row["rule"] for row in panel.rows()} == {"合并资产负债表"}


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("[[check]]\ntotl = 'a'", "line 5: unknown key “totl”; did you mean “total”"),
        ("[[check]]\ntotal = 'a'", "line 4: a check needs total and add"),
        ("[[alias]]\nitem = ['a', 'b']", "line 5: item takes one value"),
        ("[[layout]]\nrank = 'top'", "rank needs"),
    ],
)
def test_wrong_sections_name_their_line(tmp_path, panel_of, section, message):
    rules = tmp_path / "rules.toml"
    rules.write_text(f"[[rule]]\nname = 'a'\ncaption = 'a'\n{section}", encoding="utf-8")
    with pytest.raises(UsageError, match=message):
        panel_of(rules)
