"""What only the page can get wrong."""

from threading import Event

import pytest
from clicks import choose_folder, click, drop, type_path
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas
from tables import write_csv

import tablesift
from tablesift.ui.server import Server

expect = pytest.importorskip("playwright.sync_api").expect
ROWS = "<table border=1><tr><th>Item<th>2023<tr><td>Cash<td>1<tr><td>Debt<td>2</table>"


def step(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def run_rule(page, folder, label, text):
    choose_folder(page, folder)
    click(page, "Write rules")
    page.get_by_label("Name").fill("one")
    page.get_by_label(label).first.fill(text)
    click(page, "Run on")
    expect(page.locator(".matrix")).to_be_visible()


def test_a_new_file_and_another_tab_show_by_themselves(page, server, tmp_path):
    run_rule(page, write_csv(tmp_path / "first" / "a.csv").parent, "The cells have all of", "Cash")
    write_csv(tmp_path / "first" / "b.csv")
    expect(page.locator(".stale")).to_contain_text("1 document still to be read")
    server.session.choose_folder(write_csv(tmp_path / "second" / "c.csv").parent)
    page.get_by_role("button", name="Download workbook").evaluate_all("buttons => buttons[0]?.click()")
    expect(page.get_by_role("alert")).to_contain_text("Another tab")
    expect(page.get_by_role("heading", name="Ready to run")).to_be_visible()
    assert server.session.exports.view() == {}


def test_a_download_comes_after_a_reload_and_its_listing_stays(page, server, example, tmp_path, monkeypatch):
    choose_folder(page, write_csv(tmp_path / "documents" / "a.csv").parent)
    with page.expect_file_chooser() as chooser:
        click(page, "Load a rules file")
    chooser.value.set_files(example / "rules.xlsx")
    click(page, "Run on")
    release, extract = Event(), tablesift.extract
    monkeypatch.setattr(tablesift, "extract", lambda *args, **more: release.wait(30) and extract(*args, **more))
    click(page, "Download workbook")
    expect(page.get_by_text("Writing the workbook")).to_be_visible()
    page.clock.install()
    page.reload()
    with page.expect_download() as started:
        release.set()
    assert started.value.suggested_filename == "tables.xlsx"
    page.clock.fast_forward(60_000)
    expect(page.get_by_role("link", name="noResult.txt")).to_be_visible()


def test_the_form_loses_nothing_that_was_typed_and_back_finds_its_item(page, server, tmp_path):
    for name, label in (("a", "Cash"), ("b", "Stock"), ("c", "Cash")):
        write_csv(tmp_path / "documents" / f"{name}.csv", label)
    run_rule(page, tmp_path / "documents", "The cells have all of", "Cash")
    click(page, "Review")
    expect(page.locator(".item.current")).to_contain_text("b.csv")
    click(page, "Edit the rule")
    page.get_by_label("The cells have all of").fill("Stock")
    expect(page.locator(".entry.current")).to_contain_text("1/3")
    page.go_back()
    expect(page.locator(".item").last).to_contain_class("current")

    step(page, "Rules")
    page.get_by_label("Takes").select_option("pages")
    page.get_by_label("The page has all of").fill("Debt")
    expect(page.locator(".entry.current")).not_to_contain_text("1/3")
    page.reload()
    page.get_by_label("Takes").select_option("tables")
    expect(page.locator(".entry.current")).to_contain_text("1/3")
    page.get_by_text("More conditions").click()
    page.get_by_label("Least share of numbers").fill("7")
    page.get_by_label("Your note").fill("Much thought")
    step(page, "Documents")
    step(page, "Rules")
    expect(page.get_by_label("Your note")).to_have_value("Much thought")
    expect(page.locator("form [role=status]")).to_contain_text("must be from 0 to 1")


def test_dropped_files_are_listed_and_kept_unless_the_user_agrees(page, tmp_path):
    (tmp_path / "upper" / "middle" / "lower").mkdir(parents=True)
    write_csv(tmp_path / "upper" / "middle" / "a.csv")
    expect(page.get_by_text("Drop files here")).to_be_visible()
    drop(page, {"notes.rar": "x"})
    expect(page.get_by_role("alert")).to_contain_text("notes.rar")
    drop(page, {"a.html": ROWS, "b.html": ROWS + "<p>More", "slides.pptx": "x"})
    expect(page.get_by_text("slides.pptx")).to_be_visible()
    click(page, "Remove b.html")
    expect(page.locator(".dropped .row")).to_have_text(["a.html"])

    click(page, "Browse")
    type_path(page, str(tmp_path / "upper")).press("Enter")
    page.get_by_role("button", name="middle").click()
    page.get_by_role("button", name="lower").dispatch_event("click", {"detail": 2})
    click(page, "Use this folder")
    expect(page.get_by_text("This discards the files")).to_be_visible()
    click(page, "Discard them")
    expect(page.locator(".chosen")).to_contain_text("middle")


def write_cut_table(path):
    """Its title is two lines above it, and a page break cuts its last row's label."""
    pdf = Canvas(str(path), A4)
    pdf.drawString(200, 250, "Cash flows")
    pdf.drawString(200, 225, "The following was prepared by the board.")
    first = [
        ("Item", "2023"),
        *((f"Receipts {name}", "1,100") for name in "ABCD"),
        ("Proceeds from the sale of", "2,500"),
    ]
    for top, rows in ((200, first), (790, [("old machines", ""), ("Interest", "300"), ("Taxes", "400")])):
        pdf.grid([200, 345, 400], [top - 25 * at for at in range(len(rows) + 1)])
        for at, (label, figure) in enumerate(rows):
            pdf.drawString(204, top - 25 * at - 17, label)
            pdf.drawRightString(396, top - 25 * at - 17, figure)
        pdf.showPage()
    pdf.save()


def test_review_shows_the_whole_page_the_matched_line_and_both_halves_of_a_cell(page, tmp_path):
    write_cut_table(tmp_path / "a.pdf")
    page.set_viewport_size({"width": 800, "height": 600})
    run_rule(page, tmp_path, "The title has any of", "Cash flows")
    for control in (page.get_by_role("button", name="Download workbook"), page.get_by_role("button", name="Quit")):
        expect(control).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 720})
    click(page, "Review")
    expect(page.locator(".remarks")).to_contain_text("Matched the line “Cash flows”")
    expect(page.locator(".remarks")).to_contain_text("A guess")
    expect(page.locator(".sheet.drawn").first).to_be_visible()
    assert page.locator(".sheet").first.bounding_box()["width"] < page.locator(".sheets").bounding_box()["width"]
    page.get_by_role("cell", name="Receipts D").click()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".grid .current")).to_contain_text("old machines")
    expect(page.locator(".sheet").first.locator("rect.current")).to_have_count(1)
    rest = page.locator(".sheet").nth(1).locator("rect.marked")
    expect(rest).to_have_count(1)
    assert (float(rest.get_attribute("x")), float(rest.get_attribute("y"))) == pytest.approx((203, 58), abs=4)

    page.get_by_role("searchbox").fill("Taxes")
    page.keyboard.press("Enter")
    expect(page.locator(".grid .marked.current")).to_have_text("Taxes")
    expect(page.locator(".review h3 .badge")).to_have_text("1")


def test_a_server_that_has_died_is_said_to_be_gone(browser, tmp_path):
    page = browser.new_page(locale="en-US")
    with Server(tmp_path) as server:
        page.goto(server.address)
        expect(page.get_by_text("Drop files here")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text("no longer running")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.close()
