import re
from decimal import Decimal
from pathlib import Path

import pandas
import pytest
from filings import balance_sheet, income_statement, write_report
from statements import (
    BRITAIN,
    HONG_KONG,
    RUSSIA,
    TAIWAN,
    US_BALANCE,
    US_COVER,
    US_INCOME,
    statement,
    us_statements,
    write,
)

from tablesift import UsageError, load_rules
from tablesift.panel.variables import read_variables


@pytest.fixture
def row_of(tmp_path, panel_of):
    def build(*parts, rules="financial-statements"):
        write(tmp_path, *parts)
        (row,) = panel_of(rules).rows("dataset")
        return row

    return build


def picked(row, expected):
    return {name: row[name] for name in expected}


def test_a_10k(row_of):
    expected = {
        "code": "EXS",
        "name": "EXAMPLE STORES, INC.",
        "fiscal_year": 2021,
        "period_end": "2022-01-29",
        "standard": "US GAAP",
        "entity": "group",
        "currency": "USD",
        "current_assets": 20_708_000,
        "total_assets": 37_853_000,
        "total_liabilities": 16_092_000,
        "share_capital": 772_000,
        "equity_parent": 21_364_000,
        "total_equity": 21_761_000,
        "revenue": 89_787_000,
        "cost_of_revenue": 58_781_000,
        "income_tax": 3_482_000,
        "net_profit": 9_007_000,
        "minority_profit": 722_000,
        "net_profit_parent": 8_285_000,
        "eps_basic": Decimal("3.91"),
        "shares_basic": 2_118_926,
        "operating_cash_flow": 7_548_000,
        "capex": 3_261_000,
        "doubted": "",
    }
    assert picked(row_of(US_COVER, us_statements()), expected) == expected


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        (
            HONG_KONG,
            {"period_end": "2021-09-30", "currency": "HKD", "net_profit": -23_846_000, "income_tax": -1_007_000}
            | {"net_profit_parent": -21_267_000, "eps_basic": Decimal("-0.0266"), "total_assets": 246_403_000}
            | {"short_term_debt": 7_762_000, "total_liabilities": 66_935_000, "standard": "IFRS", "entity": "group"},
        ),
        (
            TAIWAN,
            {"fiscal_year": 2024, "currency": "TWD", "entity": "company", "revenue": 4_832_437_000}
            | {"eps_basic": Decimal("4.27"), "standard": "IFRS"},
        ),
        (
            BRITAIN,
            {"fiscal_year": 2023, "currency": "GBP", "net_profit": 182_200_000, "eps_basic": Decimal("0.125")},
        ),
        (
            RUSSIA,
            {"fiscal_year": 2024, "report": "Q3", "months": 9, "standard": "RAS", "currency": "RUB"}
            | {"revenue": 15_826_573_000, "net_profit": -227_186_000, "income_tax": -56_796_000},
        ),
    ],
    ids=["Hong Kong", "Taiwan", "Britain", "Russia"],
)
def test_other_standards(row_of, report, expected):
    assert picked(row_of(report), [*expected, "doubted"]) == expected | {"doubted": ""}


def test_every_value_is_traced(tmp_path, panel_of):
    write(tmp_path, US_COVER, us_statements())
    panel = panel_of("financial-statements")
    sources = {row["variable"]: row for row in panel.rows("sources")}
    assert (sources["revenue"]["text as printed"], sources["revenue"]["proved"]) == ("89,787", "yes")
    assert sources["total_liabilities"]["derived as"] == "total_assets - total_equity"
    assert {row["measure"] for row in panel.rows()} == {""}
    assert {row["result"] for row in panel.rows("checks")} == {"passed"}


def test_a_summary_and_a_later_exhibit_lose_to_the_reports_own_set(row_of):
    def tenfold(text):
        return re.sub(r"(\d),(\d{3})\b", r"\1,\2,000", text)

    summary = statement("Selected statements of income data", tenfold(US_INCOME), "(In thousands)")
    exhibit = us_statements(tenfold(US_BALANCE), tenfold(US_INCOME))
    row = row_of(US_COVER, summary, us_statements(), exhibit)
    assert (row["revenue"], row["total_assets"]) == (89_787_000, 37_853_000)


def test_the_halves_of_a_balance_sheet_are_joined(row_of):
    head, assets, claims = re.split("\n    ASSETS|\n    LIABILITIES", US_BALANCE)
    halves = [statement("Balance Sheets", f"{head}\nASSETS{assets}", "(In thousands)")]
    halves.append(statement("Balance Sheets (continued)", f"{head}\nLIABILITIES{claims}", "(In thousands)"))
    row = row_of(*halves)
    assert (row["cash"], row["total_equity"], row["doubted"]) == (8_041_000, 21_761_000, "")


def test_half_a_balance_sheet_is_doubted(row_of):
    half = US_BALANCE[: US_BALANCE.index("    Common stock")]
    assert "cash" in row_of(statement("Balance Sheets", half, "(In thousands)"))["doubted"].split()


@pytest.mark.parametrize(
    ("printed", "misread", "doubted"),
    [
        ("Total revenues|89,787", "Total revenues|89,187", {"revenue", "gross_profit"}),
        ("Cost of sales|(58,781)|(53,652)", "Other costs||", {"sga_expenses"}),
        ("Net income|$3.91", "Net income|$39.10", {"eps_basic", "shares_basic"}),
    ],
)
def test_a_fault_casts_doubt_on_few_variables(row_of, printed, misread, doubted):
    row = row_of(us_statements(income=US_INCOME.replace(printed, misread)))
    assert set(row["doubted"].split()) == doubted


def test_labels_that_slipped_cast_doubt_on_the_whole_statement(row_of):
    lines = [line.split("|", 1) for line in US_INCOME.strip().splitlines()]
    for at in range(9, 3, -1):
        lines[at][0] = lines[at - 1][0] if at > 4 else ""
    row = row_of(us_statements(income="\n".join(map("|".join, lines))))
    assert {"revenue", "net_profit"} <= set(row["doubted"].split())


def test_a_loss_printed_bare_is_negative(row_of):
    text = """
        |2022|2021
        Research and development|$4,749|$13,832
        General and administrative|5,847|5,503
        Total operating expenses|10,596|19,335
        Interest income|675|13
        Net loss|$9,921|$19,322
        Net loss per share, basic and diluted|$0.69|$1.39
    """
    row = row_of(statement("Statements of Operations", text, "(in thousands, except per share data)"))
    assert (row["net_profit"], row["eps_basic"], row["rd_expenses"]) == (-9_921_000, Decimal("-0.69"), 4_749_000)


def test_a_loss_has_one_sign_in_every_year_and_is_not_restated(tmp_path, panel_of):
    def report(year, impairment, figures):
        lines = ["项目|本期发生额|上期发生额", "一、营业收入|{0}|{4}", "减：营业成本|{1}|{5}", impairment + "|{2}|{6}"]
        text = "\n".join([*lines, "二、营业利润|{3}|{7}", "四、净利润|{3}|{7}"]).format(*figures.split())
        write_report(tmp_path, statement("合并利润表", text, "单位：元"), year=year)

    report(2018, "资产减值损失", "9,137.55 6,204.18 503.27 2,430.10 8,016.42 5,771.09 212.64 2,032.69")
    later = "9,904.31 6,850.77 -118.06 2,935.48 9,137.55 6,204.18 -503.27 2,430.10"
    report(2019, "资产减值损失（损失以“-”号填列）", later)
    panel = panel_of()
    assert [row["asset_impairment_loss"] for row in panel.rows("dataset")] == [Decimal("503.27"), Decimal("118.06")]
    assert [row["text as printed"] for row in panel.rows() if row["item"] == "资产减值损失"][2] == "-118.06"
    assert "restated" not in {row["result"] for row in panel.rows("checks")}


def test_before_2007_net_profit_is_printed_after_the_minoritys_share(row_of):
    text = """
        项目|本年累计数|上年同期数
        一、主营业务收入|91,374,205.18|80,163,992.40
        减：主营业务成本|62,041,877.03|57,710,356.85
        四、利润总额|29,332,328.15|22,453,635.55
        减：所得税|4,399,849.22|3,368,045.33
        少数股东损益|1,207,553.61|984,120.07
        五、净利润|23,724,925.32|18,101,470.15
    """
    row = row_of(statement("合并利润及利润分配表", text, "单位：元"))
    assert (row["net_profit"], row["net_profit_parent"]) == (Decimal("24932478.93"), Decimal("23724925.32"))


def test_a_third_quarter_gives_the_year_to_date(tmp_path, panel_of):
    quarter = income_statement("3、合并本报告期利润表").replace(">90<", ">95<").replace(">40<", ">45<", 1)
    write_report(tmp_path, quarter, income_statement("5、合并年初到报告期末利润表"), title="年第三季度报告")
    (row,) = panel_of().rows("dataset")
    assert (row["revenue"], row["months"], row["period_end"]) == (90, 9, "2020-09-30")


def test_the_key_figures_are_checked_against_the_statements(tmp_path, panel_of):
    key = """
        主要会计数据|2020年|2019年
        营业收入|97|80
        归属于上市公司股东的扣除非经常性损益的净利润|31|22
        加权平均净资产收益率（%）|4.79|3.50
    """
    write_report(tmp_path, statement("七、主要会计数据", key, "单位：元"), income_statement())
    (row,) = panel_of().rows("dataset")
    assert (row["net_profit_recurring"], row["roe_weighted"]) == (31, Decimal("0.0479"))
    assert "revenue" in row["doubted"].split()


def test_a_user_adds_wordings_and_variables(tmp_path, row_of):
    rules = tmp_path / "mine.toml"
    rules.write_text(
        """
        include = 'financial-statements'
        [[variable]]
        name = 'membership_fees'
        statement = 'income statement'
        also = '[annual] (membership|club) fees'
        [[variable]]
        name = 'accrued'
        rule = 'Balance sheet'
        item = 'Accrued liabilities'
        [[variable]]
        name = 'inventory'
        also = 'Goods on the shelves'
        """,
        encoding="utf-8",
    )
    row = row_of(us_statements(US_BALANCE.replace("Merchandise inventories", "Goods on the shelves")), rules=rules)
    assert (row["membership_fees"], row["accrued"], row["inventory"]) == (1_204_000, 5_611_000, 12_667_000)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("name = 'Fees'\nalso = 'fees'", "no free name"),
        ("name = 'fees'\nalso = 'fees'", "needs its statement"),
        ("name = 'cash'\nalso = '(cash'", "brackets"),
        ("name = 'cash'\nalso = '{money} cash'", "no list of words"),
    ],
)
def test_a_wrong_variable_names_its_line(tmp_path, panel_of, keys, message):
    (tmp_path / "mine.toml").write_text(f"include = 'us-10k'\n[[variable]]\n{keys}", encoding="utf-8")
    with pytest.raises(UsageError, match=f"line 2: .*{message}"):
        panel_of(tmp_path / "mine.toml")


def test_stata(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(), code="000999")
    write(tmp_path, "<p>Nothing here.</p>")
    assert panel_of().write(tmp_path / "panel.dta") == [tmp_path / "panel.dta"]
    with pandas.read_stata(tmp_path / "panel.dta", iterator=True) as reader:
        labels, frame = reader.variable_labels(), reader.read()
    assert labels["total_assets"] == "Total assets"
    first = frame.iloc[0]
    assert (first["code"], first["name"], first["total_assets"]) == ("000999", "示例股份", 300)
    assert str(first["period_end"].date()) == "2020-12-31"


def test_every_variable_is_documented():
    manual = (Path(__file__).parents[2] / "docs/dataset.md").read_text("utf-8")
    assert [
        name for name in read_variables(load_rules("financial-statements")).labels if f"`{name}`" not in manual
    ] == []
