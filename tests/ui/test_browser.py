import shutil

import pytest
from clicks import choose_folder, click, download, drop
from filings import balance_sheet, table
from openpyxl import load_workbook
from reportlab.pdfgen.canvas import Canvas

expect = pytest.importorskip("playwright.sync_api").expect
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"


def test_from_a_folder_and_its_rules_workbook_to_a_downloaded_workbook(page, example, tmp_path, command):
    choose_folder(page, example)
    with page.expect_file_chooser() as chooser:
        click(page, "Load a rules file")
    chooser.value.set_files(example / "rules.xlsx")
    click(page, "Run on")
    expect(page.get_by_role("heading", name="16 tables and 4 pages from 4 documents")).to_be_visible()

    downloaded = download(page, "Download workbook", tmp_path)
    expect(page.get_by_role("link", name="noResult.txt")).to_be_visible()
    command("extract", example, "--rules", example / "rules.xlsx", "-o", tmp_path / "direct.xlsx", "--jobs", 1)
    direct = load_workbook(tmp_path / "direct.xlsx")
    assert {sheet.title: list(sheet.values) for sheet in downloaded} == {one.title: list(one.values) for one in direct}

    page.locator(".matrix td a").last.click()
    expect(page.locator("pre")).to_contain_text("关键审计事项：收入确认")


def test_review_ties_cells_to_pages_and_leads_to_a_rule(page, example, tmp_path):
    folder = shutil.copytree(example / "reports", tmp_path / "reports")
    choose_folder(page, folder)
    click(page, "Chinese annual reports")
    click(page, "Run on")
    assert "302999" in [row[0] for row in download(page, "Download panel", tmp_path)["long"].values]

    page.locator(".matrix td a").first.click()
    expect(page.locator(".reading h2")).to_have_text("1、合并资产负债表")
    expect(page.locator("tr.join")).to_have_text(["continues on page 3", "continues on page 4"])
    page.get_by_role("cell", name="负债和所有者权益总计").click()
    outline = page.locator(".sheet").nth(2).and_(page.locator(".drawn")).locator("rect.current")
    expect(outline).to_be_in_viewport()
    sheet, box = page.locator(".sheet").nth(2).bounding_box(), outline.bounding_box()
    # The first column is 200 points wide, in a table of 440 that is centred on a page of 595.
    assert abs((box["x"] - sheet["x"]) / sheet["width"] * 595 - 77.5) < 3
    assert abs(box["width"] / sheet["width"] * 595 - 200) < 5
    page.locator(".sheet rect").nth(4).click()
    expect(page.locator(".grid .current")).to_have_text("货币资金")

    click(page, "Find tables like this")
    expect(page.locator(".item").first).to_contain_text("% alike")
    expect(page.locator(".item").first).to_contain_text("合并资产负债表")

    page.get_by_role("searchbox").fill("生产人员")
    page.keyboard.press("Enter")
    expect(page.locator(".item")).to_have_count(4)
    page.locator(".item").first.click()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".item").nth(1)).to_contain_class("current")

    shutil.rmtree(folder)  # From here on, only the index can answer.
    click(page, "Get this from every report")
    expect(page.get_by_text("Found in 4 of 4")).to_be_visible()
    stacked = download(page, "Download as one table", tmp_path).worksheets[0]
    assert sum("生产人员" in row for row in stacked.values) == 4
    page.get_by_label("Name").fill("Staff")
    page.get_by_role("button", name="Keep as a rule").dblclick()
    expect(page.locator(".entry", has_text="Staff")).to_have_count(1)
    expect(page.locator(".entry.current")).to_contain_text("4/4")
    page.get_by_label("The cells have all of").fill("飞行员")
    expect(page.locator(".entry.current")).to_contain_text("0/4")
    page.locator(".findings .item").first.click()
    expect(page.locator("a.near").first).to_contain_text("no cell holds “飞行员”")
    page.locator("a.near").first.click()
    expect(page.get_by_text("The file has changed or moved")).to_be_visible()
    expect(page.get_by_role("cell", name="生产人员")).to_be_visible()


def test_problems_come_first_and_each_has_a_way_out(page, server, tmp_path):
    (tmp_path / "a.html").write_text(balance_sheet(), encoding="utf-8")
    (tmp_path / "b.html").write_text(balance_sheet(assets=("301.00", "250.00"), unit="单位：千元"), encoding="utf-8")
    locked = Canvas(str(tmp_path / "c.pdf"), encrypt="sesame")
    locked.drawString(100, 700, "No tables here.")
    locked.save()
    server.session.memory.index_of(str(tmp_path)).write_text("A damaged index.")
    choose_folder(page, tmp_path)
    for name in ("Chinese annual reports", "Run on", "Read everything again"):
        click(page, name)
    click(page, "Review")
    expect(page.locator(".item").first).to_contain_text("b.html")
    expect(page.locator(".callout")).to_contain_text("The total reads 301, but its parts give 300")
    expect(page.locator(".suspect")).to_contain_text(["100.00", "200.00"])

    page.locator(".item").nth(1).click()
    page.get_by_placeholder("Password").fill("barley")
    click(page, "Read with this password")
    expect(page.get_by_role("alert")).to_contain_text("That password does not open it")
    page.get_by_placeholder("Password").fill("sesame")
    click(page, "Read with this password")
    expect(page.get_by_role("row", name="c.pdf")).to_contain_text("None")


def test_dropped_files_and_written_rules_in_chinese_with_markup_kept_as_text(page, tmp_path):
    click(page, "中文")
    html = table("清单", [["名称", "数量"], [MARKUP, "1"], ["=1+1", "2"]])
    expect(page.get_by_text("把文件拖到这里")).to_be_visible()
    drop(page, {"清单.html": html, "notes.rar": "x"})
    expect(page.locator(".chosen")).to_contain_text("1 份文档")
    click(page, "下一步")
    click(page, "自己填写")
    page.get_by_label("规则名称").fill(MARKUP)
    expect(page.locator("form [role=status]")).to_contain_text("请至少填写一个条件")
    page.get_by_label("表内包含").fill("=1+1")
    click(page, "开始提取")
    page.locator(".matrix td a").click()
    expect(page.locator(".grid td").first).to_have_text(MARKUP)
    expect(page.locator("main img, main script")).to_have_count(0)

    page.reload()
    expect(page.get_by_role("button", name="从每份报告中提取")).to_be_visible()
    page.get_by_role("link", name="设置规则").click()
    assert next(download(page, "保存规则文件", tmp_path)["rule"].iter_rows(2, values_only=True))[0] == MARKUP


def test_a_run_shows_its_progress_and_goes_on_after_a_cancel(page, server, tmp_path, monkeypatch):
    for name in "abc":
        (tmp_path / f"{name}.html").write_text(table(name, [["Item", "2023"], ["Cash", "1"], ["Debt", "2"]]), "utf-8")
    choose_folder(page, tmp_path)
    click(page, "Every table")
    index = server.session.collection.index
    update = index.update

    def waiting_for_cancel(*sources, progress, cancel, **settings):
        def report(now):
            progress(now)
            if now.done == 2:
                cancel.wait()

        return update(*sources, progress=report, cancel=cancel, **settings)

    monkeypatch.setattr(index, "update", waiting_for_cancel)
    click(page, "Run on 3 documents")
    expect(page.locator(".progress")).to_contain_text("2 of 3 files")
    click(page, "Cancel")
    expect(page.locator(".callout")).to_contain_text("still to be read")
    files = download(page, "Download workbook", tmp_path)["files"]
    assert [row[1] for row in files.values][1:] == ["ok", "ok", "not read"]
    monkeypatch.undo()
    click(page, "Bring up to date")
    expect(page.get_by_role("heading", name="3 tables from 3 documents")).to_be_visible()

    click(page, "Quit")
    page.get_by_role("dialog").get_by_role("button", name="Quit").click()
    expect(page.get_by_text("tablesift has closed")).to_be_visible()
    assert server.session.quit.wait(30)
