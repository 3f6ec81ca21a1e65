import csv
import json
import random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from office import docx, html_table, paragraph, text_file, word_table, xlsx

import tablesift
from tablesift.core.mark import is_our_output
from tablesift.learning.wording import contradicts, title_terms

BALANCES, AMOUNTS = ["项目", "期末余额", "期初余额"], ["项目", "本期发生额", "上期发生额"]
BILLS, LOANS = "银行承兑汇票 商业承兑汇票 合计", "质押借款 保证借款 信用借款 合计"
NOTES = {
    "货币资金": (BALANCES, "库存现金 银行存款 合计"),
    "应收票据": (BALANCES, BILLS),
    "短期借款": (BALANCES, LOANS),
    "应付票据": (BALANCES, BILLS),
    "长期借款": (BALANCES, LOANS),
    "投资收益": (AMOUNTS, "权益法核算的长期股权投资收益 理财产品收益 合计"),
    "信用减值损失": (AMOUNTS, "坏账损失 合计"),
    "资产减值损失": (AMOUNTS, "坏账损失 存货跌价损失 合计"),
}


def grid(titles, labels):
    labels = labels.split() if isinstance(labels, str) else labels
    return [
        titles,
        *([label, *(f"{row},{col}00.50" for col in range(1, len(titles)))] for row, label in enumerate(labels, 1)),
    ]


def report(path, without=(), parents=("投资收益",), front=""):
    parts = [front, "<h2>七、合并财务报表项目注释</h2>"]
    for number, name in enumerate(NOTES, 1):
        parts += [f"<h3>{number}、{name}</h3>", "<p>不适用</p>" if name in without else html_table(grid(*NOTES[name]))]
    parts.append("<h2>十七、母公司财务报表主要项目注释</h2>")
    parts += [f"<h3>{number}、{name}</h3>{html_table(grid(*NOTES[name]))}" for number, name in enumerate(parents, 1)]
    return text_file(path, f'<html><meta charset="utf-8">{"".join(parts)}</html>')


def indexed(folder):
    index = tablesift.Index(folder.with_suffix(".db"))
    index.update(folder, jobs=1)
    return index


def named(index, file, title, at=0):
    return [table for table in index.document(file).tables if title in (table.caption or "")][at]


def titles(learned):
    return [finding.taken and finding.taken.title for finding in learned.documents]


def places(learned):
    return [(finding.taken.file, finding.taken.id) for finding in learned.documents if finding.taken]


def selected(index, rules):
    return [(table.file, table.id) for selection in index.select(rules) for table in selection.document.tables]


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learning") / "reports"
    folder.mkdir()
    report(folder / "a.html")
    report(folder / "b.html", without=("应收票据", "长期借款", "信用减值损失"))
    report(folder / "c.html", without=("应付票据", "短期借款", "资产减值损失", "投资收益"))
    report(folder / "d.html", parents=())
    (folder / "e.pdf").write_bytes(b"%PDF-1.4 and no more")
    return indexed(folder)


@pytest.mark.parametrize("source", ["a.html", "b.html"])
@pytest.mark.parametrize("title", ["4、应付票据", "3、短期借款", "8、资产减值损失", "6、投资收益"])
def test_a_note_is_told_from_its_look_alike_and_nothing_is_taken_in_its_place(reports, source, title):
    learned = tablesift.learn_rule(reports.path, named(reports, source, title))
    assert titles(learned) == [title, title, None, title, None]
    assert selected(reports, learned.rules) == places(learned)
    assert learned.rule.title == (title[2:],)


def test_the_parents_note_is_told_from_the_groups(reports):
    learned = tablesift.learn_rule(reports.path, named(reports, "a.html", "1、投资收益"))
    assert titles(learned) == ["1、投资收益"] * 3 + [None, None]


def test_a_near_miss_says_why_it_was_passed_over(reports):
    findings = tablesift.learn_rule(reports.path, named(reports, "a.html", "6、投资收益")).documents
    assert (findings[2].near_misses[0].title, findings[2].near_misses[0].remark) == (
        "1、投资收益",
        "it is the parent company's",
    )
    assert [str(finding.outcome.status) for finding in findings] == ["ok", "ok", "no match", "ok", "damaged"]


def test_a_near_miss_can_be_taken_and_a_find_refused(reports):
    example = named(reports, "a.html", "应付票据")
    first = tablesift.learn_rule(reports.path, example)
    miss = first.documents[2].near_misses[0]
    assert miss.title == "2、应收票据"
    assert (miss.file, miss.id) in places(tablesift.learn_rule(reports.path, [example, miss.name]))
    refused = tablesift.learn_rule(reports.path, example, first.documents[1].taken.name).documents[1]
    # Its twin in every word is the example itself, so no rule can refuse it; that is said.
    assert refused.taken.remark == "it was given as a wrong example"


def test_a_wrong_example_is_refused_with_its_kind(tmp_path):
    (folder := tmp_path / "prices").mkdir()
    for name, kind in zip("abcd", ("actual", "actual", "forecast", "forecast"), strict=True):
        rows = grid(["Product", "Units sold", "Price"], "Salt Bread Milk")
        text_file(folder / f"{name}.html", f"<h2>Sales by product, {kind}</h2>{html_table(rows)}")
    index = indexed(folder)
    assert len(places(tablesift.learn_rule(index.path, "a.html"))) == 4
    learned = tablesift.learn_rule(index.path, "a.html", "c.html")
    assert [finding.taken is not None for finding in learned.documents] == [True, True, False, False]


def people(title, *columns):
    rows = [["姓名", "职务", *columns]] + [
        [name, "董事", *["12.5"] * len(columns)] for name in ("张三", "李四", "王五")
    ]
    return f"<h3>{title}</h3>{html_table(rows)}"


@pytest.mark.parametrize("source", "ac")
def test_pay_is_found_under_a_synonym_and_where_it_shares_a_table_with_holdings(tmp_path, source):
    (folder := tmp_path / "pay").mkdir()
    holdings = people("一、董事、监事和高级管理人员持股变动", "期初持股数", "期末持股数")
    both = people(
        "一、董事、监事和高级管理人员持股变动及报酬情况", "期初持股数", "期末持股数", "从公司获得的税前报酬总额"
    )
    fronts = {
        "a": holdings + people("四、董事、监事和高级管理人员报酬情况", "从公司获得的税前报酬总额"),
        "b": holdings + people("四、董监高薪酬情况", "从公司获得的税前薪酬总额"),
        "c": both.replace("<td>12.5</td><td>12.5</td><td>12.5", "<td>0</td><td>0</td><td>12.5"),
    }
    for name, front in fronts.items():
        report(folder / f"{name}.html", front=front)
    index = indexed(folder)
    learned = tablesift.learn_rule(index.path, named(index, f"{source}.html", "报酬"))
    assert [title[-4:] for title in titles(learned)] == ["报酬情况", "薪酬情况", "报酬情况"]


@pytest.mark.parametrize(
    ("wanted", "reworded", "other", "header", "labels"),
    [
        (
            "Trade receivables by age",
            "The ageing of trade receivables was as follows:",
            "Trade payables by age",
            ["Age", "2023", "2022"],
            ["Not yet due", "Up to 90 days", "Over 90 days"],
        ),
        (
            "Таблица 3. Краткосрочные кредиты",
            "Состав краткосрочных кредитов",
            "Таблица 4. Долгосрочные кредиты",
            ["Банк", "2023", "2022"],
            ["Обеспеченные залогом", "Необеспеченные", "Проценты к уплате"],
        ),
    ],
)
def test_it_learns_from_word_and_web_pages_with_no_index(tmp_path, wanted, reworded, other, header, labels):
    rows = grid(header, labels)
    docx(tmp_path / "a.docx", paragraph(other), word_table(rows), paragraph(wanted), word_table(rows))
    for name, lines in {"b": (other, reworded), "c": (other,)}.items():
        text_file(tmp_path / f"{name}.html", "".join(f"<p>{line}</p>{html_table(rows)}" for line in lines))
    example = tablesift.read(tmp_path / "a.docx")[1]
    learned = tablesift.learn_rule(tmp_path, f"{tmp_path / 'a.docx'}#{example.id}", jobs=1)
    assert titles(learned) == [wanted, reworded, None]
    assert [table.caption for table in tablesift.extract(tmp_path, learned.rules, jobs=1)] == [wanted, reworded]


def test_tables_without_titles_are_known_by_their_cells_even_from_a_row_of_titles_outside(tmp_path):
    (folder := tmp_path / "sheets").mkdir()
    xlsx(folder / "a.xlsx", grid(["Region", "Stores", "Staff"], "North South"))
    xlsx(folder / "b.xlsx", grid(["Product", "Price", "Weight"], "Salt Bread"))
    xlsx(folder / "c.xlsx", grid(["Region", "Staff", "Stores"], "East West"))
    example = text_file(tmp_path / "wanted.csv", "Region,Stores,Staff\n")
    learned = tablesift.learn_rule(indexed(folder).path, example)
    assert [finding.taken is not None for finding in learned.documents] == [True, False, True]


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.integers(0, 10_000))
def test_the_rule_takes_just_what_learning_reported(reports, seed):
    tables = [table for file in ("a.html", "b.html", "c.html") for table in reports.document(file).tables]
    example = random.Random(seed).choice(tables)
    learned = tablesift.learn_rule(reports.path, example)
    assert (example.file, example.id) in places(learned)
    assert selected(reports, learned.rules) == places(learned)


@pytest.mark.parametrize("suffix", [".toml", ".xlsx"])
def test_the_command_writes_a_rule_and_names_the_documents_without_the_table(reports, command, tmp_path, suffix):
    example, output = f"a.html#{named(reports, 'a.html', '应付票据').id}", tmp_path / f"rule{suffix}"
    status, out, err = command("rules", "learn", reports.path, "--like", example, "-o", output, "--name", "Bills")
    assert status == 1
    assert [line.split()[0] for line in out.splitlines()[:5]] == ["taken", "taken", "none", "near:", "taken"]
    assert "3 tables from 5 files" in err
    assert "e.pdf: damaged" in err
    assert len(selected(reports, output)) == 3
    assert tablesift.load_rules(output).rules[0].name == "Bills"
    assert "already exists" in command("rules", "learn", reports.path, "--like", example, "-o", output)[2]
    lines = command("rules", "learn", reports.path, "--like", example, "--json")[1].splitlines()
    assert [json.loads(line)["taken"] is None for line in lines] == [False, False, True, False, True]


def test_examples_that_no_rule_could_follow_are_refused(reports):
    one, other = reports.document("a.html").tables[:2]
    for like, unlike, message in (([], [], "give an example"), (one, one, "both"), ([one, other], [], "one document")):
        with pytest.raises(tablesift.UsageError, match=message):
            tablesift.learn_rule(reports.path, like, unlike)


def test_a_stack_chooses_as_the_rule_does_and_accounts_for_every_document(reports, command, tmp_path):
    example = f"a.html#{named(reports, 'a.html', '应付票据').id}"
    err = command("search", reports.path, "--like", example, "--stack", "-o", tmp_path / "bills.csv")[2]
    assert "c.html: not found: the nearest is" in err
    stacked, account = (
        list(csv.DictReader((tmp_path / name).read_text(encoding="utf-8-sig").splitlines()))
        for name in ("bills.csv", "bills.documents.csv")
    )
    assert {row["Caption"] for row in stacked} == {"4、应付票据"}
    statuses = ["stacked", "stacked", "not found", "stacked", "damaged"]
    assert [row["Status"] for row in account] == statuses
    assert is_our_output(tmp_path / "bills.documents.csv")
    reports.stack(example, output=tmp_path / "bills.xlsx")
    assert [row[8] for row in openpyxl.load_workbook(tmp_path / "bills.xlsx")["documents"].values][1:] == statuses


def test_a_stack_says_what_words_and_limits_left_out_and_can_take_all_like_tables(reports):
    example = named(reports, "a.html", "应付票据")
    assert [one.status for one in reports.stack(example, limit=1).documents][:2] == ["stacked", "left out"]
    assert reports.stack(example, unlike=named(reports, "b.html", "应付票据")).documents[1].status == "left out"
    assert "does not hold the words" in reports.stack(example, "信用证").documents[0].remark
    assert len(reports.stack(example, min_score=0.5).sources) > 3


def test_a_stack_takes_the_table_from_every_sheet_that_repeats_it(tmp_path):
    (folder := tmp_path / "months").mkdir()
    book = openpyxl.Workbook()
    for name, header in (("May", "Stores"), ("June", "Stores"), ("Prices", "Price")):
        sheet = book.create_sheet(name)
        for row in (["Region", header], ["North", 1], ["South", 2]):
            sheet.append(row)
    book.save(folder / "year.xlsx")
    index = indexed(folder)
    may, june, _ = index.document("year.xlsx").tables
    assert [table_id for _, table_id in index.stack(may).sources] == [may.id, june.id]


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [
        ("23、应付票据", "（1）应收票据分类列示", True),
        ("其他流动资产", "其他非流动资产", True),
        ("Current liabilities", "Non-current liabilities", True),
        ("Trade payables", "Note 9. Trade receivables", True),
        ("短期借款", "（1）短期借款分类", False),
        ("Deferred tax assets and liabilities", "Deferred tax assets", False),
        ("递延所得税资产和递延所得税负债", "递延所得税负债", False),
    ],
)
def test_titles_that_differ_in_an_opposite_word_clash(one, other, clash):
    assert contradicts(one, other) == contradicts(other, one) == clash


def test_numbering_dates_script_and_synonyms_make_no_other_title():
    assert title_terms("（二）2019年度董事薪酬情况（续）") == title_terms("4.6 董事報酬")
    assert title_terms("Note 7. Directors' remuneration") == title_terms("Compensation of directors")[::-1]


def test_a_collection_larger_than_the_sample_is_tried_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("tablesift.learning.shelf._DOCUMENTS_SAMPLED", 2)
    (folder := tmp_path / "many").mkdir()
    for number in range(9):
        report(folder / f"{number}.html", without=("应付票据",) if number % 3 == 2 else ())
    index = indexed(folder)
    learned = tablesift.learn_rule(index.path, named(index, "0.html", "应付票据"))
    assert titles(learned) == ["4、应付票据", "4、应付票据", None] * 3


def test_an_example_that_no_rule_tells_from_its_twin_is_named_and_still_stacked(tmp_path):
    (folder := tmp_path / "twins").mkdir()
    text_file(folder / "a.html", f"<h2>Staff by site</h2>{html_table(grid(['Site', 'Staff'], 'North South'))}" * 2)
    index = indexed(folder)
    second = index.document("a.html").tables[1]
    assert tablesift.learn_rule(index.path, second).missed_examples == [f"{second.file}#{second.id}"]
    assert index.stack(second).sources == [(second.file, second.id)]
