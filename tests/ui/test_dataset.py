"""The dataset screen, its queue of doubted figures, and “Get this from every report”."""

import shutil

import pytest
from clicks import choose_folder, click, download
from filings import FILLER, table, write_report

from tablesift.corrections import load_corrections

expect = pytest.importorskip("playwright.sync_api").expect


def balance_sheet(stock):
    rows = [
        ["项目", "期末余额", "期初余额"],
        ["货币资金", "1,234.56", "2,345.67"],
        ["存货", stock, "1,111.11"],
        *FILLER,
    ]
    rows += [["应收账款", "1,000.01", "2,000.02"], ["资产总计", "5,567.90", "5,456.80"]]
    rows += [["负债合计", "1,111.12", "2,222.23"], ["所有者权益合计", "4,456.78", "3,234.57"]]
    return table("1、合并资产负债表", [*rows, ["负债和所有者权益总计", "5,567.90", "5,456.80"]], "单位：万元")


def note(title, labels, figure):
    return table(title, [["项目", "期末余额"], *([label, f"{figure + at}.00"] for at, label in enumerate(labels))])


@pytest.fixture
def folder(tmp_path):
    """The second report's stock is misprinted."""
    (folder := tmp_path / "reports").mkdir()
    for at, stock in enumerate(("3,333.33", "3,888.33", "3,333.33")):
        notes = (note(title, ["银行承兑汇票", "商业承兑汇票"], at) for title in ("4、应收票据", "23、应付票据"))
        write_report(folder, balance_sheet(stock), *notes, f"<p>公司拥有有效专利{at + 7}00项。</p>", code=f"60000{at}")
    return folder


def dataset(book):
    titles, *rows = book["dataset"].values
    return [dict(zip(titles, row, strict=True)) for row in rows]


def test_a_doubted_figure_is_corrected_from_the_keyboard_and_then_proved(page, server, folder, tmp_path):
    choose_folder(page, folder)
    for name in ("Financial statements of any", "Run on", "Dataset"):
        click(page, name)
    expect(page.locator("td.doubted").first).to_be_visible()
    page.locator("td.proved a", has_text="33,333,300").first.click()
    expect(page.locator(".sum").first).to_contain_text("This sum holds")
    expect(page.locator(".sum .own").first).to_have_text("+存货3,333.33")
    page.keyboard.press("Escape")

    click(page, "doubted")
    field = page.get_by_label("The right figure")
    expect(field).to_have_value("1,234.56")
    expect(page.locator(".sum").first).to_contain_text("off by -555")
    for text in ("1,000.01", "3,888.33"):
        page.keyboard.press("ArrowDown")
        expect(field).to_have_value(text)
    page.keyboard.type("three\n")
    expect(page.get_by_role("alert")).to_contain_text("“three” is no number")
    field.fill("3,333.33")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No doubted figure is left")).to_be_visible()
    expect(page.locator("td.checked")).to_have_text(["33,333,300"])
    (fix,) = load_corrections(server.session.memory.corrections_file).entries
    assert (fix.row, fix.was, fix.text) == ("存货", "3,888.33", "3,333.33")
    row = dataset(download(page, "Download dataset", tmp_path))[1]
    assert (row["inventory"], row["doubted"], row["corrected"]) == (33_333_300, None, "inventory")


def test_a_figure_is_confirmed_set_or_put_back_and_that_outlives_the_app(start_app, folder):
    def shown(app, variable):
        figure = app.get("figure", file=file, variable=variable).json
        return figure["standing"], figure.get("value")

    app, file = start_app(), folder / "report-600001-2020.html"
    copy = shutil.copy(file, folder / "the same.html")
    app.post("rules/preset", "financial-statements")
    app.run(folder)
    assert app.get("doubt").json == {"file": str(file), "variable": "cash"}
    assert (shown(app, "cash"), shown(app, "goodwill")) == (("doubted", "12345600"), ("missing", None))
    app.post("figure", {"action": "confirm"}, file=file, variable="cash")
    app.post("figure", {"action": "value", "text": "5万元"}, file=file, variable="goodwill")
    rows = {row["file"]: row["row"]["values"] for row in app.get("dataset").json["rows"]}
    assert rows[str(copy)]["cash"] == ["12345600", "checked"]
    app = start_app()
    app.run(folder)
    assert (shown(app, "cash"), shown(app, "goodwill")) == (("checked", "12345600"), ("checked", "50000"))
    assert app.get("doubt").json["variable"] == "accounts_receivable"
    app.post("figure", {"action": "undo"}, file=file, variable="cash")
    assert shown(app, "cash") == ("doubted", "12345600")

    app.save_rule(name="bills", caption="应付票据")
    assert app.settled()["results"]["standings"]["checked"] == 2
    app.post("rules/delete", app.session.rulebook.rules.rules[0].name)
    app.settled()
    assert "cash" not in app.get("dataset").json["rows"][0]["row"]["values"]


def test_a_table_is_unticked_a_near_miss_taken_and_a_sentence_made_a_variable(page, folder, tmp_path):
    choose_folder(page, folder)
    for name in ("Every table", "Run on"):
        click(page, name)
    page.get_by_placeholder("Search all tables").fill("应付票据")
    page.keyboard.press("Enter")
    click(page, "Get this from every report")
    expect(page.get_by_text("Found in 3 of 3")).to_be_visible()
    last = page.locator(".item").last
    last.locator("summary").click()
    last.get_by_role("button", name="Take this").first.click()
    expect(last.locator("> .found")).to_contain_text("应收票据")
    page.go_back()
    expect(last.locator("> .found")).to_contain_text("应付票据")
    last.get_by_role("checkbox").click()
    expect(page.locator(".item").last.locator("> .found:has(.remark), > a")).to_be_visible()

    page.get_by_role("navigation").get_by_role("link", name="Review").click()
    click(page, "Text")
    page.locator("pre").evaluate(
        """({ firstChild: text }) => {
            const start = text.data.indexOf("拥有有效专利");
            getSelection().setBaseAndExtent(text, start, text, text.data.indexOf("。", start));
        }"""
    )
    page.locator(".prose").get_by_role("button").click()
    expect(page.locator(".found b")).to_have_text(["700", "800", "900"])
    page.get_by_role("checkbox", name="600001").uncheck()
    page.get_by_label("Name").fill("patents")
    click(page, "Add to the dataset")
    assert [row["patents"] for row in dataset(download(page, "Download dataset", tmp_path))] == [700, None, 900]
