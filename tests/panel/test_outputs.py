import csv

import openpyxl
import pandas
import pytest
from filings import balance_sheet, write_report

from tablesift.writers import excel


@pytest.fixture
def panel(tmp_path, panel_of):
    write_report(tmp_path, balance_sheet(more=[["=1+1", "1,556,575,372.45", ""]]), code="000999")
    return panel_of()


def test_the_command_on_the_example(example, command, tmp_path):
    damaged = tmp_path / "600001_2020.pdf"
    damaged.write_bytes(b"%PDF-1.4 and no more")
    status, _, messages = command(
        "panel", example / "reports", damaged, "--rules", "cn-annual-report", "-o", tmp_path / "panel.xlsx"
    )
    sheets = pandas.read_excel(tmp_path / "panel.xlsx", sheet_name=None, dtype={"code": str})
    assert status == 1 and "passed" in messages
    assert "  In every file read: 合并资产负债表, 合并利润表" in messages and messages.count("\n  In no file: ") == 1
    assert list(sheets)[:6] == ["coverage", "checks", "long", "dataset", "sources", "合并资产负债表"]
    assert sorted(sheets["coverage"]["合并资产负债表"]) == ["found"] * 4 + ["pages unreadable"]
    assert "failed" not in set(sheets["checks"]["result"])
    wide = sheets["合并资产负债表"]
    assert list(wide["资产总计"]) == pytest.approx(list(wide["负债合计"] + wide["所有者权益合计"]))


def test_a_wrong_output_is_refused_before_reading(example, command, tmp_path):
    status, _, message = command("panel", example, "--rules", "us-10k", "-o", tmp_path / "panel.txt")
    assert status == 2 and ".xlsx, .csv, .parquet or .dta" in message


def test_workbook(panel, tmp_path):
    panel.write(tmp_path / "panel.xlsx")
    titles, row = openpyxl.load_workbook(tmp_path / "panel.xlsx")["合并资产负债表"].rows
    cells = {title.value: (title.data_type, cell.value) for title, cell in zip(titles, row, strict=True)}
    assert (cells["code"], cells["=1+1"]) == (("s", "000999"), ("s", 1556575372.45))


def test_rows_beyond_excels_limit_go_on_further_sheets(panel, tmp_path, monkeypatch):
    monkeypatch.setattr(excel, "MOST_ROWS", 6)
    panel.write(tmp_path / "panel.xlsx")
    book = openpyxl.load_workbook(tmp_path / "panel.xlsx")
    assert [(sheet.title, sheet.max_row) for sheet in book if sheet.title.startswith("long")] == [
        ("long", 6),
        ("long (2)", 5),
    ]


def test_csv(panel, tmp_path):
    paths = panel.write(tmp_path / "panel.csv")
    assert [path.name for path in paths[:6]] == [
        "panel.coverage.csv",
        "panel.checks.csv",
        "panel.csv",
        "panel.dataset.csv",
        "panel.sources.csv",
        "panel.合并资产负债表.csv",
    ]
    rows = csv.DictReader(paths[2].read_text("utf-8-sig").splitlines())
    assert [(row["item"], row["value"]) for row in rows][1:3] == [("货币资金", "250"), ("'=1+1", "1556575372.45")]


def test_sheet_files_stay_distinct_where_the_locale_cannot_spell_them(panel, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    names = {path.name for path in panel.write(tmp_path / "panel.csv")}
    assert len(names) == len(panel.sheet_names) and all(map(str.isascii, names))


def test_parquet_and_pandas_agree(panel, tmp_path):
    panel.write(tmp_path / "panel.parquet")
    stored, frame = pandas.read_parquet(tmp_path / "panel.parquet"), panel.to_pandas()
    assert list(stored["value"]) == list(frame["value"]) == [300, 250, 1556575372.45, 300, 250, 100, 100, 200, 150]
    assert panel.to_pandas("员工情况").empty


def test_an_earlier_panel_is_no_document_and_a_document_is_never_replaced(command, tmp_path):
    figures = tmp_path / "figures.csv"
    figures.write_text("item,amount\ncash,1\n")
    call = ("panel", tmp_path, "--rules", "us-10k", "--jobs", 1, "-o")
    for name in ("panel.csv", "panel.csv", "other.csv"):
        assert "from 1 file " in command(*call, tmp_path / name)[2]
    status, _, message = command(*call, figures)
    assert status == 2 and "is an input of this run" in message
    assert figures.read_text() == "item,amount\ncash,1\n"
