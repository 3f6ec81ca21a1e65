import pytest
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook
from tables import make_document, make_table

from tablesift.core.model import Cell
from tablesift.rules import RuleSet, make_rule, select
from tablesift.writers import Plan, excel, workbook
from tablesift.writers.number_format import as_printed


@pytest.fixture
def write(tmp_path):
    def write(*documents, rules=None, sheet_rows=None):
        plan = Plan(tmp_path / "out.xlsx", rules, [document.file for document in documents], sheet_rows)
        with workbook.WorkbookWriter.writing(plan) as writer:
            for document in documents:
                selection = select(document, rules)
                writer.write(selection)
        return load_workbook(plan.output)

    return write


def rows(sheet):
    return list(sheet.iter_rows(min_row=2, values_only=True))


@pytest.mark.parametrize(
    ("text", "value", "written"),
    [
        ("1,556,575,372.45", "1556575372.45", (1556575372.45, "#,##0.00")),
        ("-1,200", "-1200", (-1200, "#,##0")),
        ("1.200", "1.200", (1.2, "0.000")),
        ("1.200", "1200", (1200, "#,##0")),
        ("1 234,5", "1234.5", (1234.5, "#,##0.0")),
        (".5", "0.5", (0.5, "0.0")),
        ("(183,682)", "-183682", (-183682, '#,##0;"("#,##0")"')),
        ("(5.2)%", "-5.2", (-0.052, '0.0%;"("0.0")"%')),
        ("−5 %", "-5", (-0.05, "0%")),
        ("34.22%", "34.22", (0.3422, "0.00%")),
        ("35.43%注1", "35.43", (0.3543, '0.00%"注1"')),
        ("人民币0.77", "0.77", (0.77, '"人民币"0.00')),
        ("12.5", "12.4999", (12.4999, "0.0")),
        ("1234567890123456.78", "1234567890123456.78", None),
        ("1.2e5", "120000", (120000, "0.0E+00")),
        ("7.59E-15", "0.00000000000000759", (7.59e-15, "0.00E+00")),
        ("-1.3 × 10⁻²*", "-0.013", (-0.013, '0.0E+00;"-"0.0E+00"*"')),
        ("2e-05", "0.00002", (2e-05, "0E+00")),
        ("1,000", "999.6", (999.6, "#,##0")),
        ("-10.0%", "-9.97", (-0.0997, "0.0%")),
        ("-610.2958333333333", "-610.2958333333333", (-610.2958333333333, "General")),
    ],
)
def test_numbers_show_as_printed(text, value, written):
    assert as_printed(text, value) == written


def test_a_float_keeps_its_last_digit(write):
    cells = (Cell(0, 0, 1, 1, "1118.6666666666667", "1118.6666666666667"),)
    sheet = write(make_document(make_table(cells=cells, n_rows=1, n_cols=1, header_rows=0)))["tables-0"]
    assert sheet["F2"].value == 1118.6666666666667


def test_a_vertical_merge_keeps_the_rest_of_its_rows_and_each_row_has_its_page(write):
    cells = (
        Cell(0, 0, 2, 1, "tall", page=4),
        Cell(0, 1, 1, 2, "wide", page=4),
        Cell(1, 1, 1, 1, "007", page=5),
        Cell(1, 2, 1, 1, "1,000", "1000", page=5),
    )
    table = make_table(cells=cells, n_rows=2, n_cols=3, pages=(4, 5))
    sheet = write(make_document(table, file="in/603668_20230428_4V10.pdf"))["tables-0"]
    source = ("603668_20230428_4V10.pdf", "603668", "2023-04-28")
    assert rows(sheet) == [(*source, 4, None, "tall", "wide", None), (*source, 5, None, None, "007", 1000)]
    assert set(map(str, sheet.merged_cells.ranges)) == {"F2:F3", "G2:H2"}


def test_a_new_sheet_starts_between_files_and_files_of_one_name_stay_apart(write):
    documents = [make_document(make_table(), make_table(), file=f"{folder}/a.pdf") for folder in "xyz"]
    book = write(*documents, sheet_rows=10)
    assert book.sheetnames == ["contents", "tables-0", "tables-1", "files"]
    assert {row[0] for row in rows(book["tables-0"])} == {"x/a.pdf", "y/a.pdf", None}
    assert book["contents"]["K7"].hyperlink.location == "'tables-1'!F6"


def test_any_rule_name_gives_a_sheet_of_its_own(write):
    names = ["a/b", "A:B", "files", "'it's'", "History", "x" * 40, "x" * 41]
    book = write(make_document(make_table()), rules=RuleSet(tuple(make_rule(name=n, contains="cash") for n in names)))
    assert book.sheetnames[1:-1] == ["a_b", "A_B (2)", "files (2)", "it's", "History (2)", "x" * 31, "x" * 27 + " (2)"]
    assert all(book[name]["F3"].value == "Cash" for name in book.sheetnames[1:-1])


def test_rows_columns_and_links_past_the_limits_are_kept(write, monkeypatch):
    monkeypatch.setattr(excel, "MOST_ROWS", 8)
    monkeypatch.setattr(excel, "MOST_COLUMNS", 9)
    monkeypatch.setattr(workbook, "MOST_LINKS", 1)
    grid = [[f"r{row}c{col}" for col in range(6)] for row in range(10)]
    book = write(make_document(make_table(grid), make_table(grid[:1])))
    sheets = [sheet for sheet in book if sheet.title.startswith("tables")]
    texts = [text for sheet in sheets for row in rows(sheet) for text in row[5:] if text]
    assert sorted(texts) == sorted(text for row in grid + grid[:1] for text in row)
    assert all(sheet.max_row <= 8 and sheet.max_column <= 9 for sheet in sheets)
    assert book["contents"]["K3"].value.startswith("=HYPERLINK(")


def test_long_texts_are_kept(write):
    text = "长𠀀" * 20_000
    document = make_document(make_table([["a"], [text]]), pages=[text])
    book = write(document, rules=RuleSet((make_rule(name="t", contains="a"), make_rule(page_text="长"))))
    assert book["t"]["F3"].value.endswith("sheet long-texts, rows 1 to 3]")
    assert "".join(row[0].value for row in book["long-texts"]) == text
    assert "".join(row[5] for row in rows(book["pages-0"])) == text


def test_numbers_past_the_limit_on_formats_stay_as_printed(write):
    cells = tuple(Cell(row, 0, 1, 1, f"5注{row}", "5") for row in range(300))
    sheet = write(make_document(make_table(cells=cells, n_rows=300, n_cols=1, header_rows=0)))["tables-0"]
    assert (sheet["F2"].value, sheet["F301"].value) == (5, "5注299")


def test_control_characters_and_their_spelling_come_back_as_they_were(write, tmp_path):
    texts = ["a\x1bb", "_x0041_", " <&> ", "a\nb"]
    write(make_document(make_table([texts])))
    sheet = CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_name("tables-0", load_merged_cells=False)
    assert sheet.to_python()[1][5:] == texts


def test_a_row_is_tall_enough_for_the_text_of_a_merged_cell(write):
    cells = (Cell(0, 0, 1, 2, "长" * 20), Cell(1, 0, 1, 2, "短"))
    heights = write(make_document(make_table(cells=cells, n_rows=2)))["tables-0"].row_dimensions
    assert (heights[2].height, heights[3].height) == (45, None)
