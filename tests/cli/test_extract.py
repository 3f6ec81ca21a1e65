import json
from pathlib import Path

import pytest
from openpyxl import load_workbook
from tables import write_csv

import tablesift
from tablesift.batch import Batch


def test_the_main_job(command, example, tmp_path):
    other = write_csv(tmp_path / "other.csv")
    (tmp_path / "empty.pdf").touch()
    sources = [example / "reports", other, tmp_path / "empty.pdf"]
    status, out, err = command("extract", *sources, "--rules", example / "rules.xlsx", "-o", tmp_path / "t.xlsx")
    assert (status, out) == (1, "")
    assert "16 tables and 4 pages from 6 files (4 ok, 1 no match, 1 damaged)" in err

    book = load_workbook(tmp_path / "t.xlsx")
    assert book.sheetnames == ["contents", "tables-0", "pages-0", "files"]
    contents = list(book["contents"].iter_rows(min_row=2, max_row=5, min_col=5, max_col=9, values_only=True))
    assert [(rule, method, size) for rule, method, _, _, size in contents] == [
        ("生产人员 + 技术人员", "content-in-table", "7 × 2"),
        ("合并资产负债表", "exact", "47 × 3"),
        ("合并利润表", "exact", "12 × 3"),
        ("合并现金流量表", "exact", "11 × 3"),
    ]
    tables = book["tables-0"]
    assert [cell.value for cell in tables[3]][:6] == [
        *("302999_20230428.pdf", "302999", "2023-04-28", 2, "content-in-table", "生产人员")
    ]
    assert [tables[name].fill.fgColor.rgb for name in ("F3", "F10")] == ["FF00FF00", "FFFFFF00"]
    assert book["pages-0"]["E2"].value == "search page" and "关键审计事项" in book["pages-0"]["F2"].value
    assert [cell.value for cell in book["files"]["B"]] == ["Status", *["ok"] * 4, "no match", "damaged"]
    assert (tmp_path / "noResult.txt").read_text("utf-8").splitlines()[1:] == list(map(str, sources[1:]))


def test_the_output_is_the_same_for_any_number_of_jobs(command, example, tmp_path):
    for jobs in (1, 3):
        assert command("extract", example / "reports", "--jobs", jobs, "-o", tmp_path / f"{jobs}.jsonl")[0] == 0
    lines = (tmp_path / "1.jsonl").read_bytes().splitlines()
    assert len(lines) == 20 and lines == (tmp_path / "3.jsonl").read_bytes().splitlines()


def test_pages_and_no_stitch(example):
    report = min((example / "reports").iterdir())
    (whole,) = tablesift.read(report, caption="合并资产负债表")
    (cut,) = tablesift.read(report, caption="合并资产负债表", pages="1－2")
    (piece,) = tablesift.read(report, caption="合并资产负债表", stitch=False)
    assert len(whole.pages) > 1 and not whole.incomplete
    assert cut.pages == piece.pages == (2,) and cut.incomplete


def test_preview_with_a_pattern_that_is_no_regex(command, example):
    status, out, err = command("extract", example / "reports", "--caption", "*ST", "--caption", "合并利润表")
    assert status == 0 and out.count("一、营业收入") == 4
    assert "“*ST” is no valid regex" in err


def test_encoding_overrides_the_guess(command, tmp_path):
    (tmp_path / "a.csv").write_bytes("Item,2022,2023\nЯ,1,2\nDebt,3,4\n".encode("cp866"))
    assert "Я" in command("extract", tmp_path, "--encoding", "cp866")[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o nowhere/t.xlsx", "there is no folder nowhere"),
        ("-o t.csv", "give a folder and --format"),
        ("-o t.xlsx --format csv", "is for a folder"),
        ("-o out --format pdf", "can be xlsx, csv, txt"),
        ("--format csv", "needs an output"),
        ("-o data.xlsx", "is an input of this run"),
        ("--pages 5-1", "such as 1-5,9"),
        ("--jobs 0", "--jobs must be above 0"),
        ("-o t.xlsx --sheet-rows 0", "must be 1 or more"),
        ("--encoding klingon", "unknown encoding"),
        ("--rules nothing", "the presets are cn-annual-report"),
        ("--rules us-10k --caption x", "either --rules"),
    ],
)
def test_a_wrong_call_reads_and_writes_nothing(command, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(Batch, "run")
    write_csv(tmp_path / "data.xlsx")
    status, _, err = command("extract", ".", *options.split())
    assert status == 2 and message in err
    assert [path.name for path in tmp_path.iterdir()] == ["data.xlsx"]


def test_an_output_open_in_excel_is_reported_before_the_work(command, example, tmp_path, monkeypatch):
    (tmp_path / "t.xlsx").touch()
    really_open = Path.open

    def open_unless_locked(path, *arguments, **options):
        if path.name == "t.xlsx":
            raise PermissionError(13, "Permission denied")
        return really_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_unless_locked)
    monkeypatch.delattr(Batch, "run")
    status, _, err = command("extract", example / "reports", "-o", tmp_path / "t.xlsx")
    assert status == 2 and "open in Excel" in err


def test_explain(command, example, tmp_path):
    report = min((example / "reports").iterdir())
    rules = tmp_path / "r.toml"
    rules.write_text("[[rule]]\ncaption = '资产负债表'\nnot_caption = '母公司'", encoding="utf-8")
    status, out, _ = command("explain", report, "--rules", rules)
    assert status == 0 and "taken" in out and "not_caption: the title line “2、母公司资产负债表” matches" in out
    (rule,) = json.loads(command("explain", report, "--rules", rules, "--json")[1])["rules"]
    assert [verdict["title"] for verdict in rule["taken"]] == ["1、合并资产负债表"]
