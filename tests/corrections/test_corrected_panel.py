from decimal import Decimal

import pytest
from filings import balance_sheet, write_report

import tablesift
from tablesift.cli import main


def test_a_corrected_figure_is_marked_and_its_checks_are_run_again(tmp_path, capsys):
    (folder := tmp_path / "in").mkdir()
    sheet = balance_sheet().replace(">200.00<", ">280.00<")
    write_report(folder, sheet, "<p>公司共有员工3,000余人。</p>", name="a.html")
    before = tablesift.build_panel(folder, "cn-annual-report", jobs=1)
    assert before.verdicts["failed"]
    assert {"total_equity", "employees"} <= set(next(before.rows("dataset"))["doubted"].split())

    fixes = folder / "fixes.csv"
    fixes.write_text(
        "file,was,text,variable\na.html,280.00,200.00\na.html,,3000,employees\n"
        "a.html,,11.52%,top5_customer_share\na.html,,乙所,auditor\na.html,,many,rd_staff\na.html,,1,colour\n",
        encoding="utf-8",
    )
    panel = tablesift.build_panel(folder, "cn-annual-report", corrections=fixes, jobs=1)
    (row,) = panel.rows("dataset")
    assert not panel.verdicts["failed"]
    assert (row["total_equity"], row["top5_customer_share"], row["auditor"]) == (200, Decimal("0.1152"), "乙所")
    assert "employees" not in row["doubted"]
    assert {"total_equity", "top5_customer_share", "auditor"} <= set(row["corrected"].split())
    assert [one["text as printed"] for one in panel.rows() if "corrected" in one["flags"]] == ["200.00"]
    assert [one["result"] for one in panel.rows("corrections")] == ["applied"] * 4 + ["no longer fits", "is not used"]

    arguments = ["panel", str(folder), "--rules", "cn-annual-report", "--corrections", str(fixes), "--quiet"]
    assert main([*arguments, "-o", str(tmp_path / "panel.xlsx")]) == 0
    assert "4 of 6 applied" in capsys.readouterr().err


@pytest.mark.parametrize(("typed", "is_right"), [("2000000", True), ("2100000", False)])
def test_a_variable_that_is_set_is_checked_like_a_cell(tmp_path, typed, is_right):
    sheet = balance_sheet(unit="单位：万元").replace(">200.00<", ">280.00<")
    write_report(tmp_path, sheet, name="a.html")
    (fixes := tmp_path / "fixes.csv").write_text(f"file,variable,text\na.html,total_equity,{typed}\n", encoding="utf-8")
    panel = tablesift.build_panel(tmp_path / "a.html", "cn-annual-report", corrections=fixes, jobs=1)
    (row,) = panel.rows("dataset")
    assert row["total_equity"] == row["equity_parent"] == int(typed)
    assert "total_equity" in row["corrected"].split()
    assert bool(panel.verdicts["failed"]) is ("total_equity" in row["doubted"].split()) is not is_right
