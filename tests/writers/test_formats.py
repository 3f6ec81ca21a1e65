import csv
import json

import pytest
from openpyxl import load_workbook
from pyarrow import parquet
from tables import make_table

from tablesift import UsageError, write_tables
from tablesift.core.atomic import replacing
from tablesift.core.model import Cell
from tablesift.writers.folder import csv_text
from tablesift.writers.preview import preview

ODD_TEXTS = ["=1+1", "<script>x</script>", "../x", "@SUM(A1)", "{=A1}", "<r>a</r>", "http://x.invalid", "a|b", "-"]
ODD = make_table([["=A1"], *([text] for text in ODD_TEXTS)], caption="../../<b>", id="../x", file="../=cmd.pdf")


def test_text_stays_text_in_workbooks(tmp_path):
    write_tables([ODD], tmp_path / "out.xlsx")
    book = load_workbook(tmp_path / "out.xlsx")
    assert [cell.value for cell in book["tables-0"]["F"][2:]] == ODD_TEXTS
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    write_tables([ODD], tmp_path / "out")
    (path,) = (tmp_path / "out").glob("*.xlsx")
    assert [(cell.value, cell.data_type) for cell in load_workbook(path).active["A"][1:]] == [
        (text, "s") for text in ODD_TEXTS
    ]


def test_csv_opens_in_excel_and_runs_nothing(tmp_path):
    write_tables([make_table([["项目", "=1+1"], ["-", "-1,200.50"], ["-1+1", "@a"]])], tmp_path / "out", "csv")
    text = (tmp_path / "out/a_t1.csv").read_text("utf-8")
    assert list(csv.reader(text.splitlines())) == [["\ufeff项目", "'=1+1"], ["-", "-1,200.50"], ["'-1+1", "'@a"]]


@pytest.mark.parametrize("name", ["out.html", "out.md"])
def test_text_is_no_markup(tmp_path, name):
    write_tables([ODD], tmp_path / name)
    text = (tmp_path / name).read_text("utf-8")
    assert "&lt;script&gt;" in text and "<script" not in text and "<b>" not in text


def test_markdown(tmp_path):
    write_tables([make_table([["a|b", "n"], ["*x*", "12"]], caption="Title", notes=("1. Note",))], tmp_path / "out.md")
    text = (tmp_path / "out.md").read_text("utf-8")
    assert "## Title\n" in text and "| a\\|b | n |\n| --- | ---: |\n| \\*x\\* | 12 |\n\n1\\. Note" in text


def test_html_has_spans_and_empty_cells():
    table = make_table(cells=(Cell(0, 0, 2, 1, "a"), Cell(0, 1, 1, 2, "b"), Cell(1, 2, 1, 1, "c")), n_rows=2, n_cols=3)
    assert '<tr><th rowspan="2">a</th><th colspan="2">b</th></tr>\n<tr><td></td><td>c</td></tr>' in table._repr_html_()


def test_txt_is_aligned_for_chinese(tmp_path):
    write_tables([make_table([["项目", "金额"], ["货币资金", "1,200"], ["Debt", "3"]])], tmp_path / "out", "txt")
    assert (tmp_path / "out/a_t1.txt").read_text("utf-8").splitlines() == [
        "项目      金额",
        "--------  -----",
        "货币资金  1,200",
        "Debt          3",
    ]


def test_the_preview_is_short_and_sends_no_escape_to_the_terminal():
    text = preview(make_table([["\x1b[2J" + "长" * 100]] * 50))
    assert "\x1b" not in text and text.endswith("... 39 more\n") and len(text) < 500


def test_a_record_is_one_line(tmp_path):
    write_tables([make_table([["a\u2028b\nc"]])], tmp_path / "out.jsonl")
    (line,) = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()
    assert json.loads(line)["cells"][0]["text"] == "a\u2028b\nc"


def test_parquet_has_a_row_for_each_cell(tmp_path):
    write_tables([make_table()], tmp_path / "out.parquet")
    cell = parquet.read_table(tmp_path / "out.parquet").to_pylist()[3]
    assert (cell["row"], cell["column"], cell["text"], cell["value"]) == (1, ["2023"], "1,200.50", 1200.5)


def test_each_table_gets_a_file_of_its_own_inside_the_folder(tmp_path):
    files = ("x/a.pdf", "y/a.pdf", "b.pdf", "B.docx", "长" * 200 + ".pdf")
    write_tables([ODD, ODD, *(make_table(file=file) for file in files)], tmp_path / "out", "txt")
    names = {path.name for path in (tmp_path / "out").glob("*.txt")}
    assert len(names) == 7 and {"x_a_t1.txt", "y_a_t1.txt"} < names
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_a_failed_write_leaves_the_earlier_output(tmp_path):
    (tmp_path / "out.md").write_text("earlier")
    with pytest.raises(UsageError, match="No space"), replacing(tmp_path / "out.md") as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.md", "earlier")]


@pytest.mark.parametrize("text", ["-1.2E-05", "-$17,174", "+5%"])
def test_a_signed_number_gets_no_apostrophe_in_csv(text):
    assert csv_text(text) == text
