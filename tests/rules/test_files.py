import random
from contextlib import suppress

import pytest
import xlwt
from xlsxwriter import Workbook

from tablesift import UsageError, load_rules, make_rule, new_rules, save_rules
from tablesift.core.model import Cell
from tablesift.rules import Rule, RuleSet, clues_for, notices, presets
from tablesift.rules.sheets import parse_sheets
from tablesift.rules.toml import parse_toml

LISTS = [["利润表 ", "母公司", "生产人员", "薪酬", "审计意见"], ["", "", 2019], [], ["现金", "注释"]]
USUAL_TITLES = [["表头规则"], ["表头包含", "表头不包含", "表格包含", "表格不包含", "页面包含"]]
FIVE_COLUMN_RULES = (
    Rule(name="利润表", caption=("利润表",), not_caption=("母公司", "注释")),
    Rule(name="现金", caption=("现金",), not_caption=("母公司", "注释")),
    Rule(name="生产人员 + 2019", contains=("生产人员", "2019"), not_contains=("薪酬",)),
    Rule(name="审计意见", page_text=("审计意见",)),
)


def from_rows(folder, rows):
    with Workbook(folder / "r.xlsx") as workbook:
        sheet = workbook.add_worksheet("S")
        for row, values in enumerate(rows):
            sheet.write_row(row, 0, values)
    return load_rules(folder / "r.xlsx")


@pytest.mark.parametrize(
    "rows",
    [
        USUAL_TITLES + LISTS,
        [[], [], *LISTS],
        [USUAL_TITLES[1], ["in-header", "not-in-header", "in-table", "not-in-table", "in-page"], *LISTS],
        [["My rules"], ["caption", "not caption", "contains", "not contains", "page text"], *LISTS],
        [["caption", "", "contains"], ["contains", "not contains", "contains", "not contains", "contains"], *LISTS],
        [["A title above"], [], *USUAL_TITLES, *LISTS],
        [["", *row] for row in USUAL_TITLES + LISTS],
        [[*row, *[""] * (5 - len(row))][::-1] for row in USUAL_TITLES + LISTS],
    ],
)
def test_five_columns(tmp_path, rows):
    rules = from_rows(tmp_path, rows)
    assert (rules.form, rules.rules) == ("five-column", FIVE_COLUMN_RULES)


def test_row_2_is_titles_whatever_row_1_says(tmp_path):
    rules = from_rows(tmp_path, [USUAL_TITLES[1], ["any of", "none of", "all of"], *LISTS])
    assert rules.rules == FIVE_COLUMN_RULES
    assert "row 2 (any of, none of, all of) is taken as titles" in notices(rules)[0]


def as_cells(rows):
    return [Cell(row, col, 1, 1, str(text)) for row, texts in enumerate(rows) for col, text in enumerate(texts)]


@pytest.mark.parametrize("second", [[*USUAL_TITLES, ["示例"]], [["name", "section", "phone"], ["a", "b", "c"]]])
def test_five_columns_on_the_first_sheet_outrank_later_sheets(second):
    sheets = [("S", as_cells([["Mine"], list("abcde"), *LISTS])), ("T", as_cells(second))]
    assert parse_sheets(sheets, "r.xlsx").rules == FIVE_COLUMN_RULES


def test_five_columns_on_a_sheet_named_like_a_section():
    assert parse_sheets([("Layout", as_cells(USUAL_TITLES + LISTS))], "r.xlsx").rules == FIVE_COLUMN_RULES


def test_listed_words_under_five_titles_are_no_keys(tmp_path):
    rules = from_rows(tmp_path, [["Mine"], list("abcde"), ["Sections", "", "Name"]]).rules
    assert rules == (Rule(name="Sections", caption=("Sections",)), Rule(name="Name", contains=("Name",)))


def test_five_columns_in_xls(tmp_path):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("S")
    for row, values in enumerate(USUAL_TITLES + LISTS):
        for col, value in enumerate(values):
            sheet.write(row, col, value)
    workbook.save(tmp_path / "r.xls")
    assert load_rules(tmp_path / "r.xls").rules == FIVE_COLUMN_RULES


def test_a_listed_word_that_is_also_a_key_is_no_column_title(tmp_path):
    rules = from_rows(tmp_path, [["Titles"], ["in"], ["Section"], ["Name", "备注"]]).rules
    assert [rule.caption for rule in rules] == [("Section",), ("Name",)]


def test_an_empty_column_selects_nothing(tmp_path):
    assert from_rows(tmp_path, [*USUAL_TITLES, ["现金", "", "", "薪酬"]]).rules == (
        Rule(name="现金", caption=("现金",)),
    )
    with pytest.raises(UsageError, match="row 3 of column A, C or E"):
        from_rows(tmp_path, [*USUAL_TITLES, ["", "母公司"]])


def test_named_rules_in_a_workbook(tmp_path):
    rows = [["My rules"], ["Name", "caption", "caption", "Min numeric", "Remarks"], ["a", "x\ny", "z", "0,5", "b"]]
    assert from_rows(tmp_path, rows).rules == (Rule(name="a", caption=("x", "y", "z"), min_numeric=0.5, note="b"),)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["name", "captoin"], ["a", "x"]], "cell B1: unknown key “captoin”; did you mean “caption”"),
        ([["nmae", "caption"], ["a", "x"]], "cell A1: unknown key “nmae”"),
        ([["name", "caption", "take"], ["a", "x", "last"]], "cell C2: take is “last”"),
        ([["name", "caption"], ["a", "x", "stray"]], "cell C2: “stray” stands in a column that has no title"),
        ([["name", "caption"], ["a", "x"], ["a", "y"]], "cell A3: there is already a rule"),
        ([["name", "caption"], ["a"]], "row 2: the rule has no condition"),
        ([], "holds no rules"),
    ],
)
def test_mistakes_in_a_workbook(tmp_path, rows, message):
    with pytest.raises(UsageError, match=message):
        from_rows(tmp_path, rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[rule]]\ncaption='a'\n\n[[rule]]\nname='b'\ncontians='x'", "line 6: unknown key “contians”.*“contains”"),
        ("[[rul]]\ncaption='a'", "line 1: unknown key “rul”"),
        ("[rule]\ncaption='a'", r"line 1: .*\[\[rule\]\]"),
        ('[[rule]]\ncaption="\\d+"', "line 2.*single quotes"),
        ('[[rule]]\ncaption="\\bcash"', "line 2.*single quotes"),
        ("[[rule]]\ncaption=“表”", "line 2.*straight quotes"),
        ("[[rule]]\nmin_numeric=50", "line 2: min_numeric is “50”"),
        ("[[rule]]\ncaption=[['a']]", "line 2: caption takes one value"),
        ("[[rule]]\ncaption='a'\npage_text='b'", "line 3: page_text selects pages"),
        ("a=" + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes_in_toml(text, message):
    with pytest.raises(UsageError, match=message):
        parse_toml(text, "r.toml")


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_toml_as_editors_save_it(tmp_path, encoding, line_end):
    text = line_end.join(["[[rule]]", "name = '资产负债表'", "caption = '合并资产负债表'", ""])
    (tmp_path / "r.toml").write_bytes(text.encode(encoding))
    assert load_rules(tmp_path / "r.toml").rules == (Rule(name="资产负债表", caption=("合并资产负债表",)),)


def extras(rules):
    return {section: [entry.values for entry in entries] for section, entries in rules.extras.items()}


@pytest.mark.parametrize("preset", presets())
def test_a_preset_survives_both_kinds_of_file(tmp_path, preset):
    new_rules(tmp_path / "r.xlsx", preset)
    new_rules(tmp_path / "r.toml", tmp_path / "r.xlsx")
    original, copy = load_rules(preset), load_rules(tmp_path / "r.toml")
    assert (copy.rules, extras(copy)) == (original.rules, extras(original))
    assert not notices(original)


@pytest.mark.parametrize("name", ["r.toml", "r.xlsx"])
def test_any_text_survives_saving(tmp_path, name):
    rules = RuleSet((make_rule(name="=1+1", caption=["it's \\d", '"a"'], contains="002099", min_numeric=0.25),))
    save_rules(rules, tmp_path / name)
    assert load_rules(tmp_path / name).rules == rules.rules


def test_the_template_loads_and_is_never_overwritten(tmp_path):
    new_rules(tmp_path / "r.xlsx")
    assert len(load_rules(tmp_path / "r.xlsx").rules) == 3
    with pytest.raises(UsageError, match="already exists"):
        new_rules(tmp_path / "r.xlsx")


def test_any_file_gives_rules_or_a_message():
    rng, loaded = random.Random(2), 0
    keys = [*Rule.__struct_fields__, "rule", "x"]
    values = ["'a('", "1", "-1", "nan", "true", "[]", "['a', 2]", "{a=1}", "1979-05-27", "''", "'one'", "1e999"]
    for _ in range(1500):
        lines = [f"{rng.choice(keys)} = {rng.choice(values)}" for _ in range(3)] + rng.sample(["[[check]]", "", "["], 1)
        cells = [
            Cell(row, col, 1, 1, rng.choice(keys + values)) for row in range(4) for col in range(rng.randint(0, 3))
        ]
        with suppress(UsageError):
            loaded += clues_for(parse_toml("[[rule]]\n" + "\n".join(lines), "r")) is not None
        with suppress(UsageError):
            loaded += clues_for(parse_sheets([(rng.choice(["S", "check"]), cells)], "r")) is not None
    assert loaded > 100
