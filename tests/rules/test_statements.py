import re

import pytest

from tablesift import UsageError, load_rules, make_rule, new_rules
from tablesift.standards.catalogue import items, read_data, standards, terms_of
from tablesift.standards.pages import cues_on
from tablesift.standards.wordings import as_regex, named_items


@pytest.mark.parametrize(
    ("item", "labels"),
    [
        (
            "revenue",
            "NET OPERATING REVENUES;Sales to customers;Total net revenue;Revenues, net;Turnover;營業額;其中：营业收入",
        ),
        (
            "revenue",
            "Revenue from contracts with customers;Total revenues net of interest expense;Revenue 收益;Выручка",
        ),
        ("total_assets", "TOTAL ASSETS;資產總值;资 产 总 计;總資產;Итого активы"),
        ("total_liabilities", "Total Liabilities;負債總額;负债合计;Итого обязательства"),
        (
            "total_equity",
            "Total shareholders’ (deficit) equity;所有者权益（或股东权益）合计;總權益;Итого по разделу III",
        ),
        ("equity_parent", "Total Example Co. stockholders' equity;本公司擁有人應佔權益;歸屬於母公司業主之權益合計"),
        (
            "profit_before_tax",
            "Earnings before provision for taxes on income;(Loss)/profit before taxation;除所得稅前溢利",
        ),
        (
            "income_tax",
            "Provision for (benefit from) income taxes;Income tax expense/(credit);Taxation;稅項;减：所得税",
        ),
        ("net_profit", "Net income/(loss);CONSOLIDATED NET INCOME;Net loss and comprehensive loss;(Loss) for the year"),
        ("net_profit", "Net earnings, including earnings attributable to redeemable and noncontrolling interests"),
        (
            "net_profit",
            "Profit after income tax expense for the year;本年度溢利;年內溢利及全面收益總額;本期淨利（淨損）",
        ),
        ("net_profit", "五、净利润（净亏损以“－”号填列）;净(亏损)/利润;Чистая прибыль (убыток);Прибыль за год"),
        ("operating_cash_flow", "Net cash provided by/(used for) operating activities;Net cash from operations"),
        (
            "operating_cash_flow",
            "Total cash provided by operating activities;Net cash (outflow)/inflow from operating activities",
        ),
        (
            "operating_cash_flow",
            "經營活動（所用）╱所得現金淨額;營業活動之淨現金流入（出）;來自經營業務的現金淨額;经营活动使用的现金流量净额",
        ),
        ("operating_cash_flow", "Чистые денежные средства, полученные от операционной деятельности"),
        ("capex", "Purchases of property, plant and equipment;购建固定资产、无形资产和其他长期资产所支付的现金"),
    ],
)
def test_wordings(item, labels):
    kind = items()[item].statement
    assert [label for label in labels.split(";") if item not in named_items(kind, label)] == []


@pytest.mark.parametrize(
    ("item", "label"),
    [
        ("operating_cash_flow", "Cash generated from operations"),
        ("operating_cash_flow", "經營所得現金"),
        ("total_assets", "Total assets less current liabilities"),
        ("total_liabilities", "Total liabilities and equity"),
        ("net_profit", "Net income attributable to noncontrolling interests"),
        ("accounts_receivable", "貿易及其他應付款項"),
        ("revenue", "Deferred revenue"),
    ],
)
def test_near_wordings_are_other_things(item, label):
    assert item not in named_items(items()[item].statement, label)


def test_the_data_files_agree():
    for language in ("chinese", "english", "russian"):
        for name, wordings in read_data(language)["items"].items():
            assert name in items()
            assert all(re.compile(as_regex(text, language)) for text in wordings)
    used = [name for item in items().values() for text in item.derive + item.equals for _, name, _ in terms_of(text)]
    used += [name for item in items().values() for name in item.after + item.expected_with]
    assert {*used, *(name for one in standards().values() for name in one.codes)} <= items().keys()


def test_only_pages_of_figures_with_a_statements_words_are_read():
    page = "Total current assets 1,204 987\nTotal assets 5,497 2,600\nTotal liabilities 3,551 742\n"
    assert cues_on(page) == {"balance sheet": 4}
    assert not cues_on("Our total assets, current assets and total liabilities\nall grew.\n")


def test_a_statement_may_be_named_in_chinese_and_entity_needs_one():
    rule = make_rule(statement="资产负债表", entity="母公司", standard="cas")
    assert (rule.statement, rule.entity, rule.standard) == ("balance sheet", "parent", ("CAS",))
    with pytest.raises(UsageError, match="must be balance sheet, income statement"):
        make_rule(statement="balance")
    with pytest.raises(UsageError, match="entity needs a statement"):
        make_rule(caption="a", entity="group")


def test_a_file_includes_presets_and_files_and_replaces_their_rules(tmp_path):
    (tmp_path / "staff.toml").write_text("[[rule]]\nname = 'Staff'\ncaption = 'Employees'")
    text = "include = ['us-10k', 'staff.toml']\n[[rule]]\nname = 'Balance sheet'\ncaption = 'Position'"
    (tmp_path / "mine.toml").write_text(text)
    rules = load_rules(tmp_path / "mine.toml").rules
    assert [rule.name for rule in rules] == ["Balance sheet", "Income statement", "Cash flow statement", "Staff"]
    assert rules[0].caption == ("Position",)
    (tmp_path / "elsewhere").mkdir()
    new_rules(tmp_path / "elsewhere/copy.toml", tmp_path / "mine.toml")
    assert load_rules(tmp_path / "elsewhere/copy.toml").rules == rules


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("include = 'mine.toml'", "includes itself"),
        ("include = 'us-10q'", "no file or preset “us-10q”"),
        ("[[rule]]\ncaption = 'a'\ninclude = 'us-10k'", "line 3: include must stand at the top"),
    ],
)
def test_a_wrong_include_is_named(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(UsageError, match=message):
        load_rules(tmp_path / "mine.toml")


def test_a_file_that_is_not_utf8_says_how_it_was_read(tmp_path):
    (tmp_path / "mine.toml").write_bytes("[[rule]]\ncaption = '合并资产负债表和合并利润表'".encode("gbk"))
    (remark,) = load_rules(tmp_path / "mine.toml").remarks
    assert "gb18030" in remark and "UTF-8" in remark
