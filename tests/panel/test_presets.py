import re

import pytest
from filings import balance_sheet, cash_flows, income_statement, table, write_report

from tablesift import load_rules, new_rules
from tablesift.panel.names import item_aliases, plain_name
from tablesift.panel.recipe import read_recipes, unknown_rules
from tablesift.rules import notices, presets
from tablesift.rules.match import is_title
from tablesift.rules.pattern import pattern


@pytest.mark.parametrize("name", presets())
def test_a_preset_is_valid_and_the_same_as_a_workbook(tmp_path, name):
    rules = load_rules(name)
    recipes = read_recipes(rules)
    assert notices(rules) == unknown_rules(rules) == []
    wordings = {text for recipe in recipes.values() for alias in recipe.aliases for text in alias.also}
    assert [text for text in wordings if pattern(text).flaw] == []
    new_rules(tmp_path / "copy.xlsx", name)
    assert read_recipes(load_rules(tmp_path / "copy.xlsx")) == recipes


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("7.2 前十名普通股股东和前十名无限售条件普通股股东", "前十名股东"),
        ("7.2.1 股东情况表（截至2019年12月31日）", "前十名股东"),
        ("前十名优先股股东", ""),
        ("九、报告期末母公司及主要子公司的员工情况", "员工情况"),
        ("（1）按岗位类别划分", "员工情况"),
        ("2、员工构成情况如下：", "员工情况"),
        ("1. 按账龄披露应收账款", "应收账款账龄"),
        ("应收账款的账龄如下：", "应收账款账龄"),
        ("1. 按账龄披露其他应收款", ""),
        ("前 10 名普通股股东持股情况", "前十名股东"),
        ("前十名股东参与转融通业务出借股份情况", ""),
        ("（二）前十名优先股股东情况表", ""),
        ("A.公司主要销售客户情况", "前五名客户"),
        ("公司前五名供应商", "前五名供应商"),
        ("按欠款方归集的期末余额前五名客户", ""),
        ("(1).研发投入情况表", "研发投入"),
        ("4、研发支出", "研发投入"),
        ("(一) 员工情况", "员工情况"),
        ("第八节 董事、监事、高级管理人员和员工情况", ""),
        ("(1).按账龄披露", "应收账款账龄"),
        ("(a) 应收账款按账龄分析如下：", "应收账款账龄"),
        ("其他应收款的账龄分析如下:", ""),
    ],
)
def test_titles(title, rules):
    assert [rule.name for rule in load_rules("cn-annual-report").rules if is_title(rule, title)] == rules.split()


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("（一）合并资产负债表", "合并资产负债表"),
        ("合 并 利 润 表（续）", "合并利润表"),
        ("2023年度合并现金流量表", "合并现金流量表"),
        ("合并资产负债表 2019 年 12 月 31 日", "合并资产负债表"),
        ("某某股份有限公司资产负债表", "母公司资产负债表"),
        ("资产负债表", "母公司资产负债表"),
        ("公司利润表", "母公司利润表"),
        ("银行现金流量表(续)", "母公司现金流量表"),
        ("2023年度合并及公司利润表", "合并利润表 母公司利润表"),
        ("合并资产负债表和资产负债表", "合并资产负债表 母公司资产负债表"),
        ("合并资产负债表及母公司资产负债表", "合并资产负债表 母公司资产负债表"),
        ("银行及合并资产负债表", "合并资产负债表 母公司资产负债表"),
        ("公司及合并利润表 - 续", "合并利润表 母公司利润表"),
        ("现金流量表和合并现金流量表", "合并现金流量表 母公司现金流量表"),
        ("合并及本行现金流量表", "合并现金流量表 母公司现金流量表"),
        ("某某股份有限公司2019年度合并利润表", "合并利润表"),
        ("某某股份有限公司2019年度利润表", "母公司利润表"),
        ("合并资产负债表（按中国企业会计准则编制）（经审计）", "合并资产负债表"),
        ("合并利润表（除特别注明外，金额单位均为人民币百万元）", "合并利润表"),
        ("合并利润表 截至2019年12月31日止年度", "合并利润表"),
        ("资产负债表 人民币千元", "母公司资产负债表"),
    ],
)
def test_whose_statement_a_title_names(tmp_path, panel_of, title, rules):
    make = balance_sheet if "资产" in rules else income_statement if "利润" in rules else cash_flows
    statement = make(title)
    if " " in rules:
        statement = side_by_side(statement)
    write_report(tmp_path, statement)
    (row,) = panel_of().rows("coverage")
    assert [rule for rule, status in row.items() if status == "found"] == rules.split()


def side_by_side(statement):
    """With its figures once for the group and once for the parent."""
    statement = re.sub(
        r"(<th[^>]*>项目</th>)(.*?)</tr>",
        r"\1<th>合并本期</th><th>合并上期</th><th>公司本期</th><th>公司上期</th></tr>",
        statement,
    )
    return re.sub(r"(<tr><td[^>]*>[^<]*</td>)(.*?)</tr>", r"\1\2\2</tr>", statement)


def test_the_groups_ageing_table_is_told_from_the_others_by_its_section(tmp_path, panel_of):
    def ageing(heading, total):
        rows = [["账龄", "账面余额"], ["1年以内（含1年）", total], ["合计", total]]
        return f"<h2>{heading}</h2>" + table("按账龄披露", rows)

    group = "<h1>七、合并财务报表项目注释</h1>" + ageing("5、应收账款", "500") + ageing("8、其他应收款", "7")
    write_report(
        tmp_path, balance_sheet(), group, "<h1>十七、母公司财务报表主要项目注释</h1>", ageing("1、应收账款", "9")
    )
    (row,) = panel_of().rows("应收账款账龄")
    assert (row["1年以内"], row["合计"]) == (500, 500)


def test_a_10k(tmp_path, panel_of):
    rows = [["", "September 24, 2022", "September 25, 2021"]]
    for heading, debt in [("Current liabilities:", "1"), ("Non-current liabilities:", "3")]:
        rows += [[heading, "", ""], ["Term debt", debt, debt], [f"Other {heading[:-1].lower()}", "0", "0"]]
    rows += [["Total assets", "$ 9", "$ 8"], ["Total liabilities", "4", "4"], ["Total stockholders’ equity", "5", "4"]]
    page = "<p>For the fiscal year ended September 24, 2022</p>" + table(
        "CONSOLIDATED BALANCE SHEETS", rows, "(In millions)"
    )
    (tmp_path / "a.html").write_text(page, encoding="utf-8")
    panel = panel_of("us-10k")
    (row,) = panel.rows("Balance sheet")
    assert (row["fiscal year"], row["currency"], row["Short-term borrowings"]) == (2022, "USD", 10**6)
    assert {row["result"] for row in panel.rows("checks")} == {"passed"}


def test_an_alias_added_to_a_preset_overrules_it(tmp_path, panel_of):
    rules = tmp_path / "mine.toml"
    added = "\n[[alias]]\nitem = '净资产'\nalso = '所有者权益合计'\n"
    rules.write_text(presets()["cn-annual-report"].read_text("utf-8") + added, encoding="utf-8")
    write_report(tmp_path, balance_sheet(equity="股东权益合计"))
    panel = panel_of(rules)
    assert next(panel.rows("合并资产负债表"))["净资产"] == 200
    assert {row["result"] for row in panel.rows("checks")} == {"passed"}


@pytest.mark.parametrize(("gross", "net"), [("小计", "合计"), ("合计", ""), ("", ""), ("账面余额合计", "应收账款净额")])
def test_an_ageing_total_is_before_the_allowance(tmp_path, panel_of, gross, net):
    rows = [["账龄", "期末余额"], ["0-6个月", "50"], ["7-12个月", "20"], ["小计", "70"], ["3年以上", "30"]]
    rows += [[gross, "100"], ["减：坏账准备", "10"], [net, "90"]]
    write_report(tmp_path, "<h2>5、应收账款</h2>" + table("按账龄披露", rows))
    (row,) = panel_of().rows("应收账款账龄")
    assert (row["小计"], row["合计"], row["坏账准备"], row["账面价值"]) == (70, 100, 10, 90)


@pytest.mark.parametrize(
    ("rule", "label", "item"),
    [
        ("合并资产负债表", "客户贷款及垫款净额", "发放贷款和垫款"),
        ("合并利润表", "净利息收入", "利息净收入"),
        ("合并现金流量表", "加：1月1日的现金及现金等价物余额", "期初现金及现金等价物余额"),
        ("合并现金流量表", "六、12 月 31 日现金及现金等价物余额", "期末现金及现金等价物余额"),
        ("合并现金流量表", "经营活动现金流入合计", "经营活动现金流入小计"),
        ("员工情况", "博士及以上学历", "博士"),
        ("员工情况", "硕士学历及以上", "硕士及以上"),
        ("员工情况", "专科及以下学历", "大专及以下"),
        ("员工情况", "大专学历以下", "大专以下"),
        ("员工情况", "（1）按岗位类别划分", "专业构成"),
        ("应收账款账龄", "半年以内", "6个月以内"),
    ],
)
def test_wordings_of_one_item(rule, label, item):
    aliases = item_aliases(read_recipes(load_rules("cn-annual-report"))[rule].aliases)
    assert aliases.resolve(plain_name(label)) == item


def test_a_statement_under_ifrs_is_no_rival(tmp_path, panel_of):
    ifrs = balance_sheet("合并资产负债表", ("7", "6"), more=[["物业、厂房及设备净额", "1", "1"]])
    write_report(tmp_path, balance_sheet(), ifrs)
    assert [row["资产总计"] for row in panel_of().rows("合并资产负债表")] == [300]
