from openpyxl import load_workbook

from tablesift.core.model import Cell, Document, Table
from tablesift.core.rules import Selection
from tablesift.core.views.html import DOUBT_FILL, table_html
from tablesift.writers import Plan, choose_writer

CELLS = (Cell(0, 0, 1, 1, "Kiel"), Cell(0, 1, 1, 1, "246.601", doubt="two readings"))
TABLE = Table(file="a.csv", id="t1", n_rows=1, n_cols=2, cells=CELLS)


def test_the_workbook_marks_a_cell_in_doubt_and_says_why(tmp_path):
    output = tmp_path / "out.xlsx"
    with choose_writer(output, None).writing(Plan(output, None, ["a.csv"])) as writer:
        writer.write(Selection(Document(file="a.csv", tables=(TABLE,))))
    book = load_workbook(output)
    assert book["contents"]["L2"].value == "1 cell in doubt: two readings"
    assert [cell.fill.fgColor.rgb.endswith(DOUBT_FILL[1:]) for cell in book["tables-0"][2][5:]] == [False, True]


def test_html_says_why_a_cell_is_in_doubt():
    assert table_html(TABLE).count('title="two readings"') == 1
