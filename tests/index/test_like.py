import csv
import random

import openpyxl
import pytest
from msgspec.structs import replace
from office import docx, word_table
from tables import make_table

import tablesift
from tablesift.core.mark import is_our_output
from tablesift.core.model import Cell
from tablesift.similarity.columns import headers_resemble, pair_columns

BALANCES = ["项目", "期末余额", "期初余额"]


def table(titles, labels="甲 乙", file="a.pdf", **fields):
    rows = [[label, *(f"{row}{col}" for col in range(1, len(titles)))] for row, label in enumerate(labels.split(), 1)]
    return make_table([titles, *rows], file=file, **fields)


def paired(own, other):
    return [(pair.example, pair.column) for pair in pair_columns(table(own), table(other))]


def test_each_report_answers_with_its_own_statement(library):
    _, index = library
    example = index.search("合并资产负债表")[0]
    hits = index.like(example.name, per_file=1, min_score=0.5)
    others = [hit.table.caption for hit in hits if hit.table.file != example.table.file]
    assert others == 3 * ["1、合并资产负债表"]
    assert example.name not in [hit.name for hit in hits]
    with pytest.raises(tablesift.UsageError, match="holds 5 tables; name one"):
        index.like(example.table.file)


def test_a_table_saved_as_docx_and_its_pdf_find_each_other(library, index_of, tmp_path):
    _, index = library
    printed = index.search("合并利润表")[0].table
    saved = docx(tmp_path / "saved.docx", word_table(printed.to_rows()))
    assert index.like(saved)[0].table == printed
    rest = [one for one in index.document(printed.file).tables if one != printed]
    assert index_of(*rest, *tablesift.read(saved)).like(printed)[0].table.file == str(saved)


def test_a_russian_header_is_found_from_a_differently_inflected_one(index_of, command):
    own = table(["Наименование показателя", "Остаток кредита", "Объём продаж"], "Север Юг")
    other = table(["Наименования показателей", "Объемы продажи", "Остатки по кредитам"], "Омск Тула", "b.docx")
    index = index_of(own, other, table(["Наименование товара", "Цена", "Количество"], "Хлеб Соль", "c.docx"))
    (hit,) = index.like(own, limit=None)
    assert [one.table.file for one in index.like(own)] == ["b.docx", "c.docx"]
    assert (hit.table, hit.likeness.header) == (other, 1)
    shown = command("search", index.path, "--like", "a.pdf")[1]
    assert "b.docx#t1 · 3 × 3 · score 0.60 · header 1.00 · row labels 0.00" in shown
    assert "Остаток кредита ← Остатки по кредитам; Объём продаж ← Объемы продажи" in shown


def test_labels_and_caption_tell_apart_tables_of_one_header(index_of):
    cash = "库存现金 银行存款 其他货币资金 合计"
    index = index_of(
        table(BALANCES, "原材料 在产品 合计", id="stock", caption="7、存货"),
        table(BALANCES, "现金 存款 合计", id="caption", caption="（一）货币资金"),
        table(["项目", "年末数", "年初数"], cash, id="both", caption="5、货币资金"),
    )
    hits = index.like(table(BALANCES, cash, "b.pdf", caption="1、货币资金"), min_score=0.5)
    assert [hit.table.id for hit in hits] == ["both", "caption"] and hits[0].score == 1
    assert [hit.table.id for hit in index.like(table(BALANCES, cash, "b.pdf"), "原材料")] == ["stock"]


def test_tables_match_on_their_best_levels(index_of):
    flat = table(["Region", "Sales", "Stores"])
    deep = replace(flat, file="b.pdf", columns=(("Region",), ("Retail", "Stores"), ("Retail", "Sales")))
    (hit,) = index_of(deep).like(flat)
    assert 0.8 < hit.likeness.header < 1
    assert [(pair.example, pair.column) for pair in hit.columns] == [(0, 0), (1, 2), (2, 1)]


def test_the_shortlist_of_a_large_index_holds_the_best(index_of):
    chance = random.Random(6)
    words = ["".join(chance.choices("资产负债现金存款收入费用", k=3)) for _ in range(60)]
    tables = [table(chance.sample(words, 3), " ".join(chance.sample(words, 4)), id=str(at)) for at in range(700)]
    index = index_of(*tables)
    for one in tables[::100]:
        assert index.like(replace(one, file="b.pdf", cells=one.cells[:-3]))[0].table == one


@pytest.mark.parametrize(
    ("own", "other", "answers"),
    [
        ("期末余额", "年末数", True),
        ("期末余额", "期末账面余额", True),
        ("本期发生额", "本年金额", True),
        ("金额", "金额（万元）", True),
        ("比例", "比例(%)", True),
        ("Company", "Name of company", True),
        ("Выручка", "Выручка, тыс. руб.", True),
        ("期末余额", "期初余额", False),
        ("本期发生额", "上期发生额", False),
        ("2019年12月31日", "2020年12月31日", False),
        ("营业收入", "营业外收入", False),
        ("金额（元）", "金额（万元）", False),
        ("Net income", "Gross income", False),
        ("Revenue", "Revenue growth", False),
        ("Change", "Change, %", False),
        ("Series A", "Series B", False),
        ("< 1 year", "> 1 year", False),
        ("1.5 mm", "2.5 mm", False),
    ],
)
def test_which_column_answers_to_which(own, other, answers):
    assert paired(["项目", own], ["Item", other]) == [(0, 0), (1, 1)][: 1 + answers]


def test_a_divided_column_answers_to_none_of_its_parts():
    assert paired(["项目", "本期增加"], ["项目", "本期增加 计提", "本期增加 其他"]) == [(0, 0)]


def test_a_title_with_a_unit_takes_no_figures_in_another():
    example = table(["项目", "金额（元）"])
    assert [len(pair_columns(example, table(["项目", "金额"], scale=scale))) for scale in (1, 10_000)] == [2, 1]


def test_shuffled_columns_are_paired_one_to_one():
    chance = random.Random(6)
    titles = [*BALANCES, "本期增加", "本期减少", "2019年", "2020年", "Date from", "Date to", "金额", "金额合计"]
    for _ in range(30):
        other = [titles[0], *chance.sample(titles[1:], len(titles) - 1)]
        assert paired(titles, other) == [(col, other.index(title)) for col, title in enumerate(titles)]


@pytest.mark.parametrize(
    ("titles", "holds"),
    [
        (["比例", "账龄"], True),
        (["2018年末", "金额", "比例"], True),
        (["账龄", "金额", "比例", "备注"], True),
        (["账龄", "金额", "备注"], False),
        (["账龄", "账龄"], False),
    ],
)
def test_the_headers_condition(titles, holds):
    columns = (("账龄",), ("2023年末", "金额"), ("2023年末", "比例(%)"))
    assert headers_resemble(replace(table(BALANCES), columns=columns), titles) == holds


@pytest.fixture
def sales(index_of):
    return index_of(
        table(["Region", "Stores", "Sales", "Staff"], "East =West", "april.csv", unit="in thousands"),
        table(["Region", "Sales", "Stores"], "North South", "march.csv"),
        table(["Regions", "Staff", "Sales", "Stores"], "Centre", "may.csv"),
        table(["Product", "Price"], "Salt Bread", "prices.csv"),
    )


def test_a_stack_aligns_columns_and_gives_each_row_its_source(sales, command, tmp_path):
    output = tmp_path / "stack.csv"
    assert "3 tables from 3 files" in command("search", sales.path, "--like", "march.csv", "--stack", "-o", output)[2]
    with output.open(encoding="utf-8-sig") as lines:
        rows = [[row[0], row[6], *row[8:]] for row in csv.reader(lines)]
    assert rows == [
        ["File", "Unit", "Region", "Sales", "Stores", "Staff", "Own titles"],
        ["april.csv", "in thousands", "East", "12", "11", "13", ""],
        ["april.csv", "in thousands", "'=West", "22", "21", "23", ""],
        ["march.csv", "", "North", "11", "12", "", ""],
        ["march.csv", "", "South", "21", "22", "", ""],
        ["may.csv", "", "Centre", "12", "13", "11", "Region ← Regions"],
    ]
    assert is_our_output(output)


def test_a_stack_as_a_workbook_and_a_frame(sales, tmp_path):
    stack = sales.stack("march.csv", output=tmp_path / "stack.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "stack.xlsx")["stack"]
    assert [(cell.value, cell.data_type) for cell in sheet[3][8:10]] == [("=West", "s"), (22, "n")]
    assert stack.to_pandas()["Sales"].sum() == 78


def test_a_stack_repeats_a_merged_label_but_no_merged_figure(index_of):
    plain = table(["Region", "Sales", "Stores"], "North South")
    merged = (Cell(1, 0, 2, 1, "North"), Cell(1, 1, 2, 1, "5", "5"), plain.cells[5], plain.cells[8])
    stack = index_of(replace(plain, cells=plain.cells[:3] + merged)).stack("a.pdf")
    assert [row[8:] for row in stack.to_table().to_rows()[1:]] == [["North", "5", "12"], ["North", "", "22"]]
