from decimal import Decimal

import pytest
from filings import table, write_report
from office import docx, paragraph, word_table, xlsx
from tables import make_document

import tablesift
from tablesift import UsageError
from tablesift.cli import main
from tablesift.meaning.identity import Identity
from tablesift.panel.facts.finding import Finder
from tablesift.panel.recipe import Fact, Layout, Recipe

SALES = (
    "前五名客户销售额8,367.20万元，占年度销售总额14.29%；其中前五名客户销售额中关联方销售额0万元，占年度销售总额0%。"
)
RUSSIAN = "Общество ведет деятельность на территории страны, выручка выросла на 1,5 процента. " * 3


def find(pages, says, **keys):
    fact = Fact(name="x", says=(says,), **keys)
    assert fact.flaw() is None
    document = make_document(pages=[pages] if isinstance(pages, str) else pages)
    return Finder(document, (), [fact], Identity(year=2020)).find(fact, Recipe(Layout(), (), (), ()))


@pytest.mark.parametrize(
    ("text", "says", "kind", "value", "unit"),
    [
        (SALES, "前五名客户销售额", "money", "83672000", "CNY"),
        (SALES, "前五名客户销售额1.5亿元，占年度销售总额{11.52%}", "", "0.1429", "ratio"),
        ("向前 5 名客\n户的销售额约为 ４.14\n亿元，占比低。", "前(五|5)名客户[的]销售额", "", "414000000", "CNY"),
        ("境内会计师事务所报酬（万元）： 110", "会计师事务所报酬", "money", "1100000", "CNY"),
        ("本年研发投入增长20%，达到3,000万元。", "研发投入…{}", "money", "30000000", "CNY"),
        ("共有员工 6，999 人。", "员工{}人", "count", "6999", "count"),
        ("净利润为-1,200.5万元。", "净利润", "money", "-12005000", "CNY"),
        ("Advertising costs were $3.7 billion in 2020.", "advertising costs", "", "3700000000", "USD"),
        ("As of May 31, 2020, we had about 73,300 employees.", "{} employees", "count", "73300", "count"),
        ("Market value as of June 30, 2020 $ 786,284", "market value…{}", "money", "786284", "USD"),
        ("Market value, at a price of $10.98, was $2 million.", "market value…{}", "money", "2000000", "USD"),
        (RUSSIAN + "Численность в 2020 году составила 1 204 чел.", "численности…{}", "count", "1204", "count"),
        (RUSSIAN + "Размер устав-\nного капитала равен 12,5 млн руб.", "уставный капитал", "money", "12500000", "RUB"),
    ],
)  # fmt: skip
def test_a_figure_in_a_sentence(text, says, kind, value, unit):
    found = find(text, says, kind=kind, unless=("关联方",))
    assert (found.value, found.unit, found.page) == (Decimal(value), unit, 1)
    assert not found.doubts or "关联方" in text


@pytest.mark.parametrize(
    ("text", "says", "kind"),
    [
        ("研发投入增长20%。", "研发投入", "percent"),
        ("研发投入 2020 年 12 月开始。", "研发投入", "number"),
        ("审计费用 75\n万科企业", "审计费用", "money"),
        ("前五名客户较为分散。其他业务占比5%。", "前五名客户…占比", "percent"),
        ("员工薪酬为300万元。", "员工薪酬", "count"),
    ],
)
def test_what_is_not_the_figure_is_not_taken(text, says, kind):
    assert find(text, says, kind=kind) is None


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("公司员工超过3,000人。", "a limit"),
        ("公司员工3,000余人。", "a limit"),
        ("2019年末，公司员工3,000人。", "an earlier year"),
        ("公司员工3,000人和2,800人，分别在两地。", "several"),
        ("公司员工3,000人。分公司员工20人。", "says 20人"),
        ("公司员工 3,000 2,800", "other figures"),
    ],
)
def test_an_unsure_figure_is_doubted(text, doubt):
    found = find(text, "公司员工", kind="count")
    assert found.value == 3000
    assert doubt in "; ".join(found.doubts)


def test_this_years_sentence_outranks_last_years():
    found = find("2019年，研发投入为5万元。2020年，研发投入为6万元。", "研发投入")
    assert (found.value, found.doubts, found.label) == (60_000, (), "2020年，研发投入为6万元。")


def test_a_sentence_goes_on_past_a_running_header_and_a_page_number():
    bodies = ["甲", "前五名客户销售额100万元，占年度销售总额", "11.52%。", "乙"]
    pages = [f"样例股份2020年年度报告\n{number}\n{body}" for number, body in enumerate(bodies, 1)]
    found = find(pages, "前五名客户…占年度销售总额", kind="percent")
    assert (found.value, found.page) == (Decimal("0.1152"), 2)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("是否改聘\n□ 是 √ 否", 0),
        ("是否改聘 ☑是 ☐否", 1),
        ("是否改聘\n√适用 □不适用", 1),
        ("是否改聘\n□适用 \uf052不适用", 0),
        ("是否改聘 □ 是  否", 0),
        ("是否改聘：否。", 0),
        ("是否改聘 (see Rule 12). Yes [X] No [ ]", 1),
        ("是否改聘? Да ☐ Нет ☒", 0),
        ("是否改聘 □是 □否", None),
        ("是否改聘 √是 √否", None),
    ],
)
def test_boxes(text, value):
    found = find(text, "是否改聘", kind="yes/no")
    assert (found.value, bool(found.doubts)) == (value, value is None)


@pytest.mark.parametrize(
    ("text", "says", "words"),
    [
        ("某所出具了标准无保留意\n见的审计报告。", "出具了{}的审计报告", "标准无保留意见"),
        ("Auditor: Smith & Sons LLP\nOffice: Leeds", "auditor", "Smith & Sons LLP"),
        ("活动类别 □路演 √现场参观 □其他", "活动类别", "现场参观"),
    ],
)
def test_an_answer_in_words(text, says, words):
    assert find(text, says, kind="text").words == words


def test_the_presets_facts_in_shanghais_wording(tmp_path, panel_of):
    firms = [["", "原聘任", "现聘任"], ["境内会计师事务所名称", "甲所", "乙所"], ["境内会计师事务所报酬", "90", "72"]]
    spending = [["", "附注", "2019年", "2020年", "变动比例"], ["研发投入金额（元）", "12", "50,000", "60,000", "20%"]]
    suppliers = [["前五名供应商采购金额合计", "1,200.00", "占采购总额比重", "8.5%"], ["其他", "1", "", ""]]
    write_report(
        tmp_path,
        f"<p>乙所为本公司出具了带强调事项段的无保留意见的审计报告。</p><p>{SALES}</p>",
        table("聘任会计师事务所情况", firms, "单位：万元"),
        table("近三年研发投入", spending),
        table("采购", suppliers, header=False),
        table("员工", [["在职员工的数量合计", "588"], ["研发人员的数量", ""]], "单位：万元", header=False),
    )
    panel = panel_of()
    (row,) = panel.rows("dataset")
    expected = {
        "top5_customer_share": Decimal("0.1429"),
        "top5_supplier_share": Decimal("0.085"),
        "auditor": "乙所",
        "audit_fee": 720_000,
        "audit_opinion": "带说明段的无保留意见",
        "rd_spending": 60_000,
        "employees": 588,
        "rd_staff": None,
        "doubted": "",
    }
    assert {name: row[name] for name in expected} == expected
    source = next(one for one in panel.rows("sources") if one["variable"] == "top5_customer_sales")
    assert (source["unit"], source["text as printed"], source["item as printed"]) == ("CNY", "8,367.20万元", SALES)


def test_a_blank_cell_does_not_give_last_years_figure_and_an_odd_fee_is_doubted(tmp_path, panel_of):
    write_report(
        tmp_path,
        table("研发", [["", "2020年", "2019年"], ["研发投入金额（元）", "", "50,000"], ["其他", "1", "2"]]),
        table("审计", [["境内会计师事务所报酬（万元）", "800,000"], ["年限", "3"]], "", header=False),
    )
    (row,) = panel_of().rows("dataset")
    assert (row["rd_spending"], row["doubted"]) == (None, "audit_fee")


def test_a_file_of_facts_alone_reads_every_format(tmp_path):
    rules = tmp_path / "facts.toml"
    rules.write_text(
        "[[fact]]\nname = 'staff'\nsays = 'Head count'\n\n[[fact]]\nname = 'listed'\nsays = 'Is it listed'\n",
        encoding="utf-8",
    )
    (folder := tmp_path / "in").mkdir()
    docx(folder / "a.docx", paragraph("Head count was 12."), word_table([["Is it listed?", "Yes ☒", "No ☐"]] * 2))
    xlsx(folder / "b.xlsx", [["Question", "Answer"], ["Head count", 34], ["Is it listed", "No"]])
    (folder / "c.html").write_text("<p>Head count: <b>56</b></p>", encoding="utf-8")
    panel = tablesift.build_panel(folder, rules, jobs=1)
    assert [(row["staff"], row["listed"]) for row in panel.rows("dataset")] == [(12, 1), (34, 0), (56, None)]
    assert not any(one.status == "no match" for one in panel.files)
    with pytest.raises(UsageError, match="tablesift panel"):
        tablesift.extract(folder, rules)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("says = '从{}到{}'", "more than one"),
        ("says = '(甲|乙'", "without its pair"),
        ("says = '{}'", "no words"),
        ("says = '甲'\nkind = 'date'", "must be one of"),
        ("says = '甲'\nmost = 'many'", "no number"),
        ("sais = '甲'", "did you mean “says”"),
    ],
)
def test_a_wrong_fact_is_refused(tmp_path, panel_of, keys, message):
    (rules := tmp_path / "facts.toml").write_text(f"[[fact]]\nname = 'x'\n{keys}\n", encoding="utf-8")
    with pytest.raises(UsageError, match=message):
        panel_of(rules)


@pytest.mark.parametrize(
    ("sentence", "variable", "value"),
    [
        ("公司向前五名客户销售额合计占公司销售总额的23.5%。", "top5_customer_share", "0.235"),
        ("公司前5大客户的销售收入合计1.2亿元，占本期营业收入的比重为23.5%。", "top5_customer_share", "0.235"),
        ("前五名客户的营业收入占公司全部营业收入的比例为23.5%。", "top5_customer_share", "0.235"),
        ("前五名客户销售额900万元，占比23.5%。", "top5_customer_share", "0.235"),
        ("前五名客户销售额900万元，占年度销售总额比例为 23.5 ％；", "top5_customer_share", "0.235"),
        ("本公司应收账款前五名客户占应收账款总额的23.5%。", "top5_customer_share", None),
        ("公司向前五名供应商合计的采购金额占年度采购总额的比例为8%。", "top5_supplier_share", "0.08"),
        ("前五名供应商采购额（不含税）90万元，占年度采购总额（不含税）8%；", "top5_supplier_share", "0.08"),
        ("前五名供应商采购额90万元，占公司采购总额的8%，前五名客户销售额占销售总额9%。", "top5_supplier_share", "0.08"),
        ("前五名供应商、客户较为分散，其中客户销售额占销售总额的9%。", "top5_supplier_share", None),
        ("截至2020年12月31日，公司及子公司在职员工总数为1,234人。", "employees", "1234"),
        ("截至报告期末，本集团员工总数1,234人，其中母公司在职员工56人。", "employees", "1234"),
        ("报告期末，本公司（含控股子公司）共有员工1,234名。", "employees", "1234"),
        ("2020年末，本行共有员工1,234人，其中：境内1,200人。", "employees", "1234"),
        ("截至报告期末，公司在册员工1,234人，其中在职员工1,100人。", "employees", "1234"),
        ("报告期内，公司研发支出总额为1,500万元，占营业收入的3%。", "rd_spending", "15000000"),
        ("最近三年累计研发投入金额1,500万元。", "rd_spending", None),
    ],
)
def test_the_presets_wordings(tmp_path, panel_of, sentence, variable, value):
    write_report(tmp_path, f"<p>{sentence}</p>")
    (row,) = panel_of().rows("dataset")
    assert (row[variable], row["doubted"]) == (value and Decimal(value), "")


def test_a_third_quarter_gives_the_year_to_date(tmp_path, panel_of):
    rows = [["项目", "本报告期金额", "年初至报告期期末金额"], ["债务重组损益", "1", "5"], ["合计", "1", "5"]]
    write_report(tmp_path, table("非经常性损益项目和金额", rows), title="年第三季度报告")
    (row,) = panel_of().rows("dataset")
    assert (row["nonrecurring_total"], row["doubted"]) == (5, "")


@pytest.mark.parametrize(("boxes", "value"), [("Yes ☐ No ☒", 0), ("☒ Yes ☐ No", 1), ("√适用 □不适用", 1)])
def test_boxes_after_further_words(boxes, value):
    assert (
        find(f"Whether it has filed all reports for 90 days. {boxes}", "filed all reports…{}", kind="yes/no").value
        == value
    )


@pytest.mark.parametrize(("fee", "doubted"), [("80（含内控审计20万元）", ""), ("80、20", "audit_fee")])
def test_a_cell_with_several_figures(tmp_path, panel_of, fee, doubted):
    write_report(tmp_path, table("审计", [["境内会计师事务所报酬（万元）", fee], ["年限", "3"]], "", header=False))
    (row,) = panel_of().rows("dataset")
    assert (row["audit_fee"], row["doubted"]) == (800_000, doubted)


@pytest.mark.parametrize(("first", "doubted"), [("30%", ""), ("3%", "largest_holder_share")])
def test_a_first_holder_who_is_not_the_largest_is_doubted(tmp_path, panel_of, first, doubted):
    rows = [["股东名称", "股东性质", "持股比例", "质押"], *([name, "法人", "10%", "无"] for name in "甲乙丙丁")]
    rows[1][2] = first
    write_report(tmp_path, table("前十名股东持股情况", rows, ""))
    (row,) = panel_of().rows("dataset")
    assert (row["largest_holder_share"] * 100, row["doubted"]) == (int(first[:-1]), doubted)


NOTES = "Notes to Consolidated Financial Statements\n(Dollars in thousands, except per share data)\nNote 1. Policies"
COSTS = "Advertising costs were $1,707 in 2020."
HEADER = "(除特别注明外，金额单位均为人民币千元)\n"


@pytest.mark.parametrize(
    ("pages", "value", "is_doubted"),
    [
        ([NOTES, "Leases are short.", COSTS], "1707000", False),
        (["All dollar amounts in this report are in millions.", "Item 7. Results\n" + COSTS], "1707000000", False),
        (["Advertising costs (in thousands) were $1,707."], "1707000", False),
        (["Advertising costs were $1,707 (in thousands)."], "1707000", False),
        ([HEADER + "甲。", HEADER + "乙。", HEADER + "本年广告费为1,707。"], "1707000", False),
        (["除特别注明外金额单位为人民币千元", "本年广告费为人民币1,707。"], "1707000", False),
        (["(в тысячах рублей, если не указано иное)", "Расходы на рекламу составили 707."], "707000", False),
        (["除特别注明外金额单位为人民币千元", "本年广告费为1,707元。"], "1707", False),
        ([NOTES, "Advertising costs were $1.7 million."], "1700000", False),
        ([NOTES, "Advertising costs were $0.25 per diluted share."], "0.25", False),
        ([COSTS, NOTES], "1707", False),
        (["We are in millions of homes. " + COSTS], "1707", False),
        (["Sales were as follows (in thousands):", "Rent was $2 million. " + COSTS], "1707", False),
        (["Sales were as follows (in thousands):", COSTS], "1707", True),
        ([NOTES, "Sales were as follows (in millions):\n" + COSTS], "1707", True),
        (["Read it with the rest of this report.\n($ in millions)\nSales 5 6", COSTS], "1707", True),
        ([NOTES, "Item 9. Other matters\n" + COSTS], "1707", True),
        ([NOTES, "Rent was $2 million. " + COSTS], "1707", True),
        ([NOTES, "Advertising costs were $12.50."], "12.50", True),
        (["(Unless otherwise noted, amounts in tables are in thousands)", COSTS], "1707", True),
    ],
)
def test_a_unit_stated_once_for_the_prose(pages, value, is_doubted):
    found = find(pages, "(advertising costs|广告费|расходы на рекламу)", kind="money")
    assert (found.value, bool(found.doubts)) == (Decimal(value), is_doubted)


def test_a_unit_of_money_never_scales_a_count():
    pages = [NOTES, "The number of stores was 815."]
    counted, unsure = (find(pages, "number of stores", kind=kind) for kind in ("count", "number"))
    assert (counted.value, counted.doubts, unsure.value, bool(unsure.doubts)) == (815, (), 815, True)


@pytest.mark.parametrize(
    ("text", "says", "is_doubted"),
    [
        ("研发投入持续增加，营业收入为5亿元。", "研发投入…{}", True),
        ("研发投入持续增加，全年累计达到5亿元。", "研发投入…{}", False),
        ("前五名客户较为分散，出口业务占销售总额30%。", "前五名客户…占销售总额", True),
        ("前五名客户较为分散，前五名客户合计占销售总额30%。", "前五名客户…占销售总额", False),
        ("Advertising costs are expensed as incurred and revenue was $5 million.", "advertising costs…{}", True),
        ("Advertising costs are included in selling expenses of $5 million.", "advertising costs…{}", True),
        ("The value of voting and other stock on June 30, 2020 was about $5 million.", "the value…{}", False),
        ("We had 12 offices and many employees.", "we had {}…employees", True),
        ("We had 120 full-time and part-time employees.", "we had {}…employees", False),
        (RUSSIAN + "Численность не менялась, а выпуск составил 500 шт.", "численность…{}", True),
    ],
)
def test_a_gap_does_not_silently_take_the_figure_of_other_words(text, says, is_doubted):
    assert bool(find(text, says).doubts) is is_doubted


def test_explain_shows_where_a_fact_was_found_or_only_mentioned(tmp_path, capsys):
    (page := tmp_path / "a.html").write_text("<p>Rent was over $2 million.</p><p>Tax was 5%.</p>", encoding="utf-8")
    facts = "".join(f"[[fact]]\nname = '{name}'\nsays = '{name}'\nkind = 'money'\n" for name in ("rent", "tax"))
    (rules := tmp_path / "rules.toml").write_text(facts, encoding="utf-8")
    assert main(["explain", str(page), "--rules", str(rules), "--jobs", "1"]) == 0
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[1:] if line] == [
        "rent = 2000000",
        "taken Rent was over $2 million.",
        "doubted it is a limit or a range, not the figure itself",
        "tax: nothing taken",
        "no value at Tax was 5%.",
    ]
