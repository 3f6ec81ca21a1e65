import ast
import re
from pathlib import Path

import pytest
from filings import balance_sheet, write_report
from openpyxl import load_workbook
from tables import write_csv

import tablesift
from tablesift.cli import desktop
from tablesift.core import messages
from tablesift.core.messages import speaking, translate

english_in = re.compile(r"\b[a-z]{2,} [a-z]{2,}\b").findall


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("a, b.pdf: encrypted: the password is wrong", "a, b.pdf：已加密：密码不正确"),
        ("3 tables from 2 files (1 ok, 1 no match).", "从 2 个文件中提取到 3 张表（成功 1，无匹配 1）。"),
        (
            "no rows add up to it: one may be lost or misread; unknown scale",
            "没有哪些行之和等于它：可能漏读或读错了一行；数量单位不明",
        ),
        ("no cell holds “not found; ok” or “a: b”", "表内没有“not found; ok”或“a: b”"),
        (
            "r.toml, line 3: unknown key “captoin”; did you mean “caption”?",
            "r.toml，第 3 行：未知的键“captoin”；是否想写“caption”？",
        ),
        ("cell a or b.xlsx, sheet one, row 2", "cell a or b.xlsx，工作表 one，第 2 行"),
        (f"Checks: {'1 passed, ' * 20}2 failed.", f"校验：{'通过 1，' * 20}不通过 2。"),
        ("Cash, end of year: 5 things", "Cash, end of year: 5 things"),
    ],
)
def test_a_message_is_translated_part_by_part_and_what_it_quotes_stays(english, chinese):
    with speaking("zh"):
        assert translate(english) == chinese
    assert translate(english) == english


def test_every_line_of_the_catalogue_can_be_filled_in():
    for pattern in messages._catalogue("zh").patterns:
        assert not english_in(re.sub(r"tablesift \w+|apt install.*|--\w+ [\w-]+", "", pattern.translation))
        pattern.translation.format(*pattern.holes)


def test_every_error_that_is_raised_with_its_words_is_in_the_catalogue():
    """A new or reworded error needs its line in core/messages/zh.messages.txt."""
    package = Path(tablesift.__file__).parent
    known = Path(messages.__file__).with_name("zh.messages.txt").read_text("utf-8")
    phrases = {
        phrase
        for path in package.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("UsageError", "UnreadableError")
        for text in ast.walk(call)
        if isinstance(text, ast.Constant) and isinstance(text.value, str) and "inspect" not in path.name
        for phrase in re.findall(r"[a-z]+(?: [a-z]+){3,}", text.value)
    }
    assert sorted(phrase for phrase in phrases if phrase not in known) == []


def test_a_run_in_chinese_has_chinese_sheets_titles_statuses_and_messages(command, tmp_path):
    (folder := tmp_path / "报告").mkdir()
    write_report(folder, balance_sheet(assets=("301.00", "250.00")))
    (folder / "空.pdf").touch()
    call = (folder, "--rules", "financial-statements", "--jobs", 1, "--language", "zh")
    said = "".join(command(name, *call, "-o", tmp_path / f"{name}.xlsx")[2] for name in ("extract", "panel"))
    said += command("explain", *call)[1] + "".join(command("extract", *call)[1:])
    assert "文件为空" in said
    assert english_in(said.replace(str(tmp_path), "")) == []

    tables, panel = (load_workbook(tmp_path / f"{name}.xlsx") for name in ("extract", "panel"))
    assert {"目录", "资产负债表", "文件"} <= set(tables.sheetnames)
    assert [row[1] for row in tables["文件"].values][:2] == ["状态", "成功"]
    assert panel.sheetnames[:5] == ["覆盖情况", "校验", "长表", "数据集", "数据来源"]
    assert all(name.isascii() for name in next(panel["数据集"].values))
    assert any({"资产 = 负债 + 所有者权益", "不通过"} <= set(row) for row in panel["校验"].values)
    assert any({"total_assets", "资产总计"} <= set(row) for row in panel["数据来源"].values)
    cells = [
        value
        for book in (tables, panel)
        for sheet in book
        if sheet.title != "数据集"
        for row in sheet.values
        for value in row
    ]
    assert english_in("\n".join(map(str, cells)).replace(str(tmp_path), "")) == []


def test_a_chinese_csv_output_is_not_read_as_a_document(command, tmp_path):
    write_report(tmp_path, balance_sheet())
    for _ in range(2):
        call = ("--rules", "financial-statements", "--jobs", 1, "--language", "zh", "-o", tmp_path / "panel.csv")
        assert "从 1 个文件中" in command("panel", tmp_path, *call)[2]
    assert (tmp_path / "panel.csv").read_text("utf-8-sig").startswith("代码,名称,会计年度")


@pytest.mark.skipif(desktop.sys.platform == "win32", reason="Windows has a setting of its own")
@pytest.mark.parametrize(("system", "sheet"), [("zh_CN.UTF-8", "目录"), ("ru_RU.UTF-8", "contents")])
def test_a_double_click_speaks_the_systems_language(example, tmp_path, monkeypatch, system, sheet):
    (tmp_path / "Demo.xlsx").write_bytes((example / "rules.xlsx").read_bytes())
    write_csv(tmp_path / "a.csv")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", system)
    assert desktop.main([]) == 0
    assert load_workbook(tmp_path / "tables.xlsx").sheetnames[0] == sheet
