import shutil
import sys

import pytest
from openpyxl import Workbook, load_workbook
from tables import write_csv

from tablesift.cli import desktop


@pytest.mark.parametrize("starts_beside_the_rules", [True, False])
def test_a_double_click_beside_demo_xlsx_extracts(example, tmp_path, monkeypatch, starts_beside_the_rules):
    folder = tmp_path / "年报"
    write_csv(folder / "2023" / "other.csv")
    shutil.copy(min(example.glob("reports/*.pdf")), folder / "2023")
    shutil.copy(example / "rules.xlsx", folder / "demo.XLSX")
    Workbook().save(folder / "tables.xlsx")
    foreign = (folder / "tables.xlsx").read_bytes()
    monkeypatch.setattr(desktop, "_system_language", lambda: "en")
    monkeypatch.chdir(folder if starts_beside_the_rules else tmp_path)
    if not starts_beside_the_rules:
        monkeypatch.setattr(sys, "argv", [str(folder / "tablesift")])

    assert desktop.main([]) == 0
    workbook = load_workbook(folder / "tables.xlsx")
    assert [row[1] for row in workbook["files"].values][1:] == ["ok", "no match"]
    assert workbook["contents"].max_row == 1 + 4
    assert (folder / "noResult.txt").read_text("utf-8").endswith("other.csv\n")
    assert (folder / "tables.xlsx.1.bak").read_bytes() == foreign


@pytest.mark.parametrize(("arguments", "call"), [([], ["ui"]), (["."], ["ui", "."]), (["--help"], ["--help"])])
def test_elsewhere_it_is_the_app_or_the_command_line(tmp_path, monkeypatch, arguments, call):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(desktop.cli, "main", lambda arguments: calls.append(arguments) or 0)
    assert desktop.main(arguments) == 0
    assert calls == [call]


def test_a_double_click_keeps_a_list_that_is_not_ours(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(example / "rules.xlsx", "Demo.xlsx")
    write_csv(tmp_path / "a.csv")
    (tmp_path / "noResult.txt").write_text("my notes")
    assert desktop.main([]) == 0
    assert (tmp_path / "noResult.txt.1.bak").read_text() == "my notes"
