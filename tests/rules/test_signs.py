import pytest
from tables import make_document, make_table

from tablesift import RuleSet, UsageError, make_rule
from tablesift.rules import select
from tablesift.rules.explain import explain_document

GOODS = (("项目", "账面余额"), ("原材料", "10"), ("库存商品", "20"))
DOCUMENT = make_document(
    make_table(id="policy", caption="11、存货"),
    make_table(GOODS, id="kinds", caption="（1）分类", section=("七、项目注释", "9、存货", "（1）分类")),
    make_table(
        GOODS[:2], id="provision", caption="（2）跌价准备", section=("七、项目注释", "9、存货", "（2）跌价准备")
    ),
)


def taken(**keys):
    return [table.id for table in select(DOCUMENT, RuleSet((make_rule(**keys),))).document.tables]


def explained(document, **keys):
    return explain_document(document, RuleSet((make_rule(**keys),))).rules[0]


def test_a_title_is_found_in_title_lines_and_headings():
    assert taken(title="存货") == ["policy", "kinds", "provision"]


def test_of_several_matches_those_with_the_most_signs_are_kept():
    assert taken(title="存货", signs=["原材料", "库存商品"]) == ["kinds"]
    assert taken(title="存货", signs=["原材料", "项目注释"]) == ["kinds", "provision"]
    assert taken(title="存货", signs="在产品", take="first") == ["policy"]
    assert taken(title="存货", signs=["原材料", "在产品"], min_signs=2) == []
    assert taken(signs="在产品") == []
    assert explained(DOCUMENT, title="存货", signs="库存商品").passed_over[0].failures[0].condition == "signs"


def test_more_signs_cannot_be_asked_for_than_there_are():
    with pytest.raises(UsageError, match="min_signs"):
        make_rule(signs="原材料", min_signs=2)


def test_explain_finds_the_table_under_a_subheading():
    document = make_document(*DOCUMENT.tables[1:], pages=["9、存货\n（1）分类\n项目 账面余额"])
    rule = explained(document, caption="存货", contains=["在产品", "周转材料"])
    assert [verdict.id for verdict in rule.passed_over] == ["kinds", "provision"]
    assert "“9、存货” is a heading further up" in rule.passed_over[0].failures[0].reason
    assert rule.mentions == ()


@pytest.mark.parametrize(
    ("printed", "sought"),
    [("9、存货", "存货的分类及跌价准备情况"), ("12. Inventories", "Components of inventories by stage of completion")],
)
def test_explain_finds_the_table_under_a_shorter_title(printed, sought):
    (verdict,) = explained(
        make_document(make_table(caption=printed), make_table(caption="其他")), caption=sought
    ).passed_over
    assert verdict.failures[0].reason == f"“{printed}” is shorter than “{sought}”"


def test_explain_finds_the_table_under_a_title_that_is_no_known_heading():
    table = make_table(caption="(a) By stage", pages=(1,))
    rule = explained(
        make_document(table, pages=["Inventories\nThey are stated at cost.\n(a) By stage"]), caption="Inventories"
    )
    assert "further up" in rule.passed_over[0].failures[0].reason
    assert rule.mentions == ()


@pytest.mark.parametrize("between", ["□适用 √不适用", "无\n4、其他"])
def test_explain_gives_no_title_the_table_of_the_next(between):
    document = make_document(make_table(caption="（1）明细", pages=(1,)), pages=[f"3、研发投入\n{between}\n（1）明细"])
    rule = explained(document, caption="研发投入")
    assert (rule.passed_over, [line.text for line in rule.mentions]) == ((), ["3、研发投入"])


def test_explain_takes_no_row_of_a_table_for_a_title_without_one():
    assert (
        explained(make_document(make_table(pages=(1,)), pages=["Item 2023\nCash 1,200.50"]), caption="Cash").mentions
        == ()
    )
