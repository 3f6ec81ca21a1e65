import pytest
from tables import make_document, make_table

from tablesift.core.model import Clues
from tablesift.rules import RuleSet, clues_for, make_rule, select
from tablesift.rules.explain import explain_document


def rules(**keys):
    return RuleSet((make_rule(name="r", **keys),))


def taken(document, **keys):
    return select(document, rules(**keys)).document.tables


TABLE = make_table(
    (("项目", "人数"), ("生产 人员", "120"), ("技术人员", "不详")),
    caption="专业构成",
    section=("第九节 员工", "一、母公司员工"),
    lines_above=("一、母公司员工", "专业构成"),
)


@pytest.mark.parametrize(
    ("keys", "holds"),
    [
        ({"caption": ["学历", "专业"]}, True),
        ({"caption": "专业", "not_caption": "母公司"}, True),
        ({"caption": "员工", "not_caption": "母公司"}, False),
        ({"not_caption": "母公司"}, False),
        ({"section": ["附注", "^第.节"]}, True),
        ({"section": "附注"}, False),
        ({"caption": "专业", "not_section": "母公司"}, False),
        ({"contains": ["生产人员", "技术人员", 120]}, True),
        ({"contains": ["生产人员", "销售人员"]}, False),
        ({"contains": "项目人数"}, False),
        ({"contains": "生产.员"}, False),
        ({"contains": "生产人员", "not_contains": ["薪酬", "不详"]}, False),
        ({"min_cells": 6, "min_numeric": "25%"}, True),
        ({"min_cells": 7}, False),
        ({"min_numeric": 0.5}, False),
        ({"headers": ["人数", "项目"]}, True),
        ({"headers": ["期末余额", "期初余额"]}, False),
    ],
)
def test_conditions(keys, holds):
    assert bool(taken(make_document(TABLE), **keys)) == holds


@pytest.mark.parametrize(
    ("caption", "above", "method"),
    [
        ("合并利润表", ("合并利润表", "编制单位：某公司", "2019年12月31日", "单位：元"), "exact"),
        (None, ("合并利润表", "本年度公司的经营情况如下所述。"), "guess"),
        ("表 1 合并利润表", ("表 1 合并利润表", "本年度公司的经营情况如下所述。"), "guess"),
        ("表 1 合并利润表", ("与本表无关的一段正文。",), "exact"),
        ("表 1 合并利润表 Table 1 Income", ("表 1 合并利润表", "Table 1 Income"), "exact"),
    ],
)
def test_method(caption, above, method):
    (table,) = taken(make_document(make_table(caption=caption, lines_above=above)), caption="合并利润表")
    assert table.method == method


def test_a_table_taken_twice_appears_once_with_the_better_method():
    both = RuleSet((make_rule(name="cells", contains="生产人员"), make_rule(name="title", caption="专业")))
    (table,) = select(make_document(TABLE), both).document.tables
    assert (table.rules, table.method) == (("cells", "title"), "exact")


def test_take():
    document = make_document(make_table(id="a"), make_table(id="b"))
    assert [table.id for table in taken(document, contains="cash", take="first")] == ["a"]
    assert [table.ambiguous for table in taken(document, contains="cash", take="one")] == [("r",), ("r",)]
    assert [table.ambiguous for table in taken(document, contains="cash")] == [(), ()]


@pytest.mark.parametrize(
    ("keys", "numbers"),
    [
        ({"page_text": ["审计意见", "关键.*事项"]}, [2, 3]),
        ({"page_text": "审计意见", "take": "first"}, [1]),
        ({"page_text": "^关键审计事项$"}, [3]),
    ],
)
def test_pages(keys, numbers):
    document = make_document(TABLE, pages=["审计意见", "审计意见和关键审\n计事项", "审计意见\n关键审计事项\n略"])
    selection = select(document, rules(**keys))
    assert [hit.page.number for hit in selection.pages] == numbers
    assert not selection.document.tables


def test_clues():
    (title,) = clues_for(rules(caption="(合并)?利润表", not_caption="母公司")).titles
    assert title.literals == ("利润表",)
    assert title.accepts("1、合并 利润表") and not title.accepts("母公司利润表")
    assert clues_for(rules(caption=r"\d+", contains=["A b", "c"])) == Clues(cell_texts=(("ab", "c"),))
    (heading,) = clues_for(rules(title="应付票据")).titles
    assert heading.covers_section and heading.accepts("21、应付票据") and not title.covers_section
    assert clues_for(rules(page_text="x")) == Clues()
    assert clues_for(rules(section="x")) is None


def test_explanation_names_the_condition_that_failed():
    document = make_document(
        make_table(id="far", caption="员工情况"),
        make_table(id="near", caption="合并资产及负债表"),
        make_table(id="notes", caption="合并资产负债表", section=("七、项目注释",)),
        make_table(id="right", caption="合并资产负债表"),
        make_table(id="second", caption="合并资产负债表"),
    )
    (rule,) = explain_document(document, rules(caption="合并资产负债表", not_section="注释", take="first")).rules
    assert [verdict.id for verdict in rule.taken] == ["right"]
    assert [(verdict.id, verdict.failures[0].condition) for verdict in rule.passed_over] == [
        ("second", "take"),
        ("notes", "not_section"),
        ("near", "caption"),
    ]


def test_explanation_offers_the_right_cells_under_another_title():
    (rule,) = explain_document(make_document(TABLE), rules(caption="职工情况", contains="生产人员")).rules
    assert [verdict.title for verdict in rule.passed_over] == ["专业构成"]


def test_explanation_shows_a_title_with_no_table():
    (rule,) = explain_document(make_document(pages=["封面", "3、研发投入\n不适用"]), rules(caption="研发投入")).rules
    assert [(line.number, line.text) for line in rule.mentions] == [(2, "3、研发投入")]
