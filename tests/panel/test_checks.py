import pytest
from filings import balance_sheet, cash_flows, income_statement, table, write_report

from tablesift import UsageError


def results(panel):
    return [(row["rule"], row["period"], row["result"]) for row in panel.rows("checks")]


def test_true_statements_pass(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(), income_statement(), cash_flows())
    assert [result for *_, result in results(panel_of())] == ["passed"] * 8


@pytest.mark.parametrize(
    ("statement", "rule"),
    [
        (balance_sheet(assets=("300.01", "250.00")), "合并资产负债表"),
        (income_statement(tax=("11", "5")), "合并利润表"),
        (cash_flows(closing="31"), "合并现金流量表"),
    ],
)
def test_one_altered_figure_fails_its_check(tmp_path, panel_of, statement, rule):
    write_report(tmp_path, statement)
    panel = panel_of()
    assert results(panel)[:2] == [(rule, "2020", "failed"), (rule, "2019", "passed")]
    assert next(panel.rows(rule))["flags"].startswith("failed: ")


def test_rounding_to_thousands_is_allowed_for(tmp_path, panel_of):
    write_report(tmp_path, income_statement(tax=("11", "7"), unit="人民币千元"))
    assert [(row["result"], row["difference"]) for row in panel_of().rows("checks")] == [
        ("passed", 1000),
        ("failed", 2000),
    ]


def test_a_bank_that_prints_deductions_in_brackets_passes_and_is_flagged(tmp_path, panel_of):
    write_report(tmp_path, income_statement("银行利润表", tax=("(10)", "(5)")))
    panel = panel_of()
    assert [result for *_, result in results(panel)] == ["passed", "passed"]
    assert next(panel.rows("母公司利润表"))["flags"] == "deductions are printed as negative numbers"


def test_a_missing_row_is_said_and_not_passed(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(equity="净资产"))
    (row,) = panel_of().rows("checks")
    assert (row["result"], row["detail"]) == ("not checked", "the table has no row 所有者权益合计")


def test_a_changed_prior_figure_is_restated(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(more=[["存货", "5.00", "4.00"], ["商誉", "6.00", ""]]), year=2019)
    write_report(tmp_path, balance_sheet(more=[["存货", "9.00", "5.00"], ["商誉", "6.00", "7.00"]]), year=2020)
    panel = panel_of()
    restated = {
        row["item"]: (row["printed"], row["expected"]) for row in panel.rows("checks") if row["result"] == "restated"
    }
    assert restated["商誉"] == (7, 6) and "存货" not in restated
    flagged = [(row["fiscal year"], row["period"]) for row in panel.rows() if row["item"] == "商誉" and row["flags"]]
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
    twice = income_statement() + income_statement()
    transition = table("合并资产负债表", [["项目", "年初", "调整数"], *[["资产和负债", "1", "2"]] * 12])
    absent = "<h3>4、研发投入</h3><p>□适用 √不适用</p><h3>五、员工情况</h3><p>本行共有员工 9 人。</p>"
    elsewhere = "<h3>6、其他应收款</h3><p>按账龄披露</p><p>□适用 √不适用</p>"
    write_report(tmp_path, absent, balance_sheet(), twice, transition, elsewhere)
    panel = panel_of()
    (row,) = panel.rows("coverage")
    statuses = [row[rule] for rule in ("合并资产负债表", "合并利润表", "研发投入", "员工情况", "应收账款账龄")]
    assert statuses == ["found", "ambiguous", "marked 不适用", "not found", "not found"]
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
