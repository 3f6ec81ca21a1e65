import json
import random

import openpyxl
import pytest
from tables import make_table

from tablesift import UsageError
from tablesift.index.words import rows_holding


def ids(hits):
    return [hit.table.id for hit in hits]


def holding(text, id="t1", **fields):
    return make_table([["Item", "2023"], [text, "1"]], id=id, **fields)


def test_a_caption_outranks_a_header_or_section_which_outrank_a_cell(index_of):
    index = index_of(
        holding("研发投入", "cell"),
        holding("x", "section", section=("四、研发投入",)),
        make_table([["项目", "研发投入"], ["甲", "1"]], id="header"),
        holding("x", "long", caption="研发投入总额占营业收入的比重较上年发生显著变化的原因"),
        holding("x", "short", caption="研发投入情况"),
        holding("研究", "other"),
    )
    hits = index.search("研发投入")
    assert ids(hits[:2]) == ["short", "long"] and ids(hits[4:]) == ["cell"]
    assert [hit.found_in for hit in hits[1:]] == ["caption", "header or section", "header or section", "cells"]
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


@pytest.mark.parametrize(
    ("text", "words", "other"),
    [
        ("应交税费", "税", "锐"),
        ("所得税", "税", "税率"),
        ("合併資產負債表", "资产负债", "资产减值"),
        ("应收账款", "應收帳款", "應付帳款"),
        ("乾隆年間", "乾", "坤"),
        ("存 货", "存货", "货存"),
        ("2019年度前5名客户", "前５名", "前6名"),
        ("2019年度前5名客户", "2019年", "2019月"),
        ("员工的学历", "员工学历", "员工学位"),
        ("应收账款的账龄", "账龄，应收账款", "应付账款"),
        ("Operating expenses", "EXPENSE of operations", "operating income"),
        ("Net operating income", "income net", '"net income"'),
        ("Company’s café", "companies cafe", "companion"),
        ("Выручка от продаж", "выручки продажи", "выручка услуг"),
        ("Кредиты, активы и объёмы", "кредит актив объем", "акт"),
        ("Наименование материала", "наименований материалы", "на"),
        ("Займы, дней", "заем день", "за"),
        ("Остаток убытков", "остатки убыток", "остановка"),
        ("Бухгал\u00adтерский баланс", "бухгалтерского баланса", "балансир"),
        ("1,556,575,372.40", "1556575372.4", "1556575372"),
        ("12.5", "12,5", "125"),
    ],
)
def test_words_are_found_in_any_form(index_of, text, words, other):
    index = index_of(holding(text))
    assert (ids(index.search(words)), ids(index.search(other))) == (["t1"], [])


def test_any_run_of_a_chinese_cell_is_found(index_of):
    chance = random.Random(6)
    texts = ["".join(chance.choices("资产负债表期末余额（）", k=12)) for _ in range(30)]
    index = index_of(*(holding(text, str(at)) for at, text in enumerate(texts)))
    for at, text in enumerate(texts):
        start = chance.randrange(12)
        if (run := text[start : start + chance.randint(1, 8)]).strip("（）"):
            assert str(at) in ids(index.search(run, limit=None)), (text, run)


def test_any_text_is_a_safe_query(index_of):
    index = index_of(holding("cash AND near"))
    assert ids(index.search('cash) AND "NEAR( *')) == ["t1"]
    assert ids(index.search("cash NOT debt")) == []
    chance = random.Random(6)
    pieces = [*"\"'*^:(){}-+,;%_\\\0\udc80 税资产é²½.", "OR", "NOT", "caption:", "1", "'; DROP TABLE words; --"]
    for count in (*range(40), 3000):
        assert index.search("".join(chance.choices(pieces, k=count)) + " absent") == []
    assert index.search("") == index.search("*") == index.search("税" * 20_000) == []
    with pytest.raises(UsageError, match="20,000 characters at most"):
        index.search("税" * 20_001)


def test_limits(index_of):
    index = index_of(*(holding("Cash", f"t{at}", file=f"{at // 15}.pdf") for at in range(30)))
    assert [len(index.search("cash", **choice)) for choice in ({}, {"limit": None}, {"limit": 3})] == [20, 30, 3]
    assert ids(index.search("cash", per_file=1)) == ["t0", "t15"]


def test_hits_show_where_they_are_with_a_preview(library, command):
    folder, index = library
    status, shown, _ = command("search", index.path, "--limit", "1", "regions", "-sale")
    assert status == 0
    assert shown.startswith(f"1. {folder / 'sales.docx'}#t1 · 3 × 3 · score 0.") and "found in caption" in shown
    assert "North   1,200.50" in shown
    (hit,) = map(json.loads, command("search", index.path, "sales by region", "--limit", "1", "--json")[1].splitlines())
    assert (hit["table"]["caption"], hit["found_in"]) == ("Table 1. Sales by region", "caption")
    assert command("search", index.path, "nothing such")[::2] == (0, "Found no table.\n")


def test_a_table_in_traditional_characters_is_like_its_simplified_twin(index_of):
    traditional = make_table([["項目", "年末餘額"], ["貨幣資金", "1"]], caption="第三節 資產")
    index = index_of(traditional)
    (hit,) = index.like(make_table([["项目", "期末余额"], ["货币资金", "2"]], caption="资产", file="b.pdf"))
    assert (hit.score, [pair.share for pair in hit.columns]) == (1, [1, 1])
    assert list(rows_holding(traditional, "货币")) == [1]


def test_the_preview_shows_the_rows_that_hold_the_words(library, command):
    shown = command("search", library[1].path, "资本公积", "--limit", "1")[1].splitlines()
    assert [line.split()[0] for line in shown[-4:-1]][::2] == ["项目", "资本公积"]


def test_hits_are_exported(library, command, tmp_path):
    _, index = library
    for name in ("hits.jsonl", "hits.xlsx"):
        assert "9 tables from 5 files" in command("search", index.path, "资产负债表", "-o", tmp_path / name)[2]
    records = map(json.loads, (tmp_path / "hits.jsonl").read_text("utf-8").splitlines())
    assert [f"{one['file']}#{one['id']}" for one in records] == [hit.name for hit in index.search("资产负债表")]
    assert openpyxl.load_workbook(tmp_path / "hits.xlsx")["files"].max_row == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "give words"),
        (("sales", "--stack"), "--stack needs"),
        (("sales", "--limit", "0"), "--limit must be"),
        (("--like", "sales.docx", "--min-score", "60"), "from 0 to 1"),
        (("--like", "sales.docx#t7"), "sales.docx#t1  Table 1. Sales by region"),
        (("--like", "absent.docx"), "no file “absent.docx”"),
        (("--like", "broken.pdf"), "cannot read the example"),
        (("--like", "prose.html"), "holds no table"),
        (("sales", "-o", "sales.html"), "is an input"),
    ],
)
def test_wrong_calls(library, command, monkeypatch, arguments, message):
    monkeypatch.chdir(library[0])
    status, _, said = command("search", library[1].path, *arguments)
    assert status == 2 and message in said
