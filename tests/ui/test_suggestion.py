import pytest
from tables import make_document, make_table

from tablesift.rules import RuleSet, select
from tablesift.ui.suggestion import suggest_rule


@pytest.mark.parametrize(
    ("caption", "wanted"),
    [
        ("1、合并资产负债表（续）", "合并资产负债表"),
        ("（2）2019年度前五名客户", "前五名客户"),
        ("前10名股东持股情况", "前10名股东持股情况"),
        ("2015年12月31日账龄超过1年的应付账款", "账龄超过1年的应付账款"),
        ("Table 3. Revenue by region, 2021", "Revenue by region"),
        ("Таблица 2 — Выручка по сегментам", "Выручка по сегментам"),
    ],
)
def test_a_title_loses_what_changes_from_year_to_year(caption, wanted):
    table = make_table(caption=caption)
    assert suggest_rule(table, [table]).caption == (wanted,)


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ({"caption": "资产负债表"}, {"caption": "合并资产负债表"}),
        ({"caption": "账龄"}, {"caption": "账龄", "rows": [["Item", "调整数"], ["Cash", "1"]]}),
        ({"caption": "账龄", "section": ("5、应收账款",)}, {"caption": "账龄", "section": ("8、其他应收款",)}),
        ({}, {"rows": [["Item", "2023"], ["Cash", "1"], ["Stock", "2"]]}),
        ({"rows": [["1", "2"], ["3", "4"], ["5", "6"]]}, {"rows": [["1", "2"], ["3", "4"]]}),
    ],
)
def test_the_rule_takes_its_example_and_not_a_near_neighbour(own, other):
    tables = [make_table(id="other", **other), make_table(id="own", **own)]
    rules = RuleSet((suggest_rule(tables[1], tables),))
    assert [table.id for table in select(make_document(*tables), rules).document.tables] == ["own"]
