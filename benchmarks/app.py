"""Times the app in Chromium, from a click or a keystroke to the result on the screen.

python benchmarks/app.py FOLDER_OF_ANNUAL_REPORTS [DOCUMENTS]

With a number, the reports are copied under new names until there are so many, and every screen is opened.
"""

import json
import shutil
import sys
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from tablesift import Index
from tablesift.ui.server import Server

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Measured inside the page, since Playwright looks for a change ever more rarely.
UNTIL_NEW = """async (element, selector) => {
  const [old, start] = [new Set(document.querySelectorAll(selector)), performance.now()];
  if (element.href) element.click();
  else {
    element.value += "\\nx y z";
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const isOld = (one) => old.has(one);
  while ([...document.querySelectorAll(selector)].every(isOld)) await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


UNTIL_SHOWN = """async ([hash, selector]) => {
  const [old, start] = [new Set(document.querySelectorAll(selector)), performance.now()];
  location.hash = hash;
  const isOld = (one) => old.has(one);
  while ([...document.querySelectorAll(selector)].every(isOld)) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""
ROUNDS = 5


def multiply(reports, count, folder, memory):
    """Each report is read once, since an index takes a copy's tables from the original."""
    originals = sorted(shutil.copytree(reports, folder).glob("*.pdf"))
    Index(memory.index_of(str(folder))).update(folder)
    for number, report in zip(range(len(originals), count), cycle(originals), strict=False):
        shutil.copyfile(report, report.with_stem(f"{report.stem}_{number}"))
    return folder


def opening_screens(page, results):
    """Each for the first time, and then four times more."""
    item = next(item for item in results.items() if item.hit and item.status == "found")
    table = {"file": item.file, "id": item.hit.id}
    screens = {
        "documents": ("documents", {}, ".chosen"),
        "rules": ("rules", {}, ".findings .item"),
        "results": ("results", {}, ".matrix td"),
        "results with problems": ("results", {"problems": 1}, ".matrix th"),
        "review": ("review", {}, ".reading"),
        "review of a table": ("review", {"rule": item.rule, "focus": item.file}, ".sheet.drawn"),
        "search": ("review", {"list": "search", "words": "资产总计"}, ".grid"),
        "similar tables": ("review", {"list": "like", **table}, ".grid"),
        "dataset": ("dataset", {}, ".dataset td"),
        "figure": ("dataset", {"file": item.file, "variable": "total_assets"}, ".sheet.drawn"),
    }
    seconds = {name: [] for name in screens}
    for _ in range(ROUNDS):
        for name, (screen, values, selector) in screens.items():
            seconds[name].append(page.evaluate(UNTIL_SHOWN, [f"{screen}?{urlencode(values)}", selector]))
    lesson = "lesson?" + urlencode({"examples": json.dumps({"like": [[item.file, item.hit.id]]})})
    seconds["learning from a table"] = [page.evaluate(UNTIL_SHOWN, [lesson, ".found"])]
    return seconds


def opening_tables(page):
    cells = page.locator(".matrix td a:has(.good)")
    for at in range(0, cells.count(), 5):
        yield cells.nth(at).evaluate(UNTIL_NEW, ".sheet.drawn")
        page.go_back()


def changing_rules(page):
    page.get_by_role("link", name="Rules").click()
    page.wait_for_selector(".findings .item")
    for rule in page.locator(".editor .entry").all():
        rule.click()
        page.wait_for_timeout(500)
        yield page.get_by_label("The cells have none of").evaluate(UNTIL_NEW, ".findings .item")


if __name__ == "__main__":
    with TemporaryDirectory() as data, Server(Path(data)) as server, sync_playwright() as playwright:
        reports, count = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else None
        if count:
            reports = multiply(reports, count, Path(data, "reports").resolve(), server.session.memory)
        server.session.choose_folder(reports)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1366, "height": 700}, locale="en-US")
        page.goto(server.address)
        for name in ("Next", "Chinese annual reports", "Run on"):
            page.get_by_role("button", name=name).click()
        page.wait_for_selector(".matrix td", timeout=0)
        if count:
            times = opening_screens(page, server.session.results)
        else:
            times = {action.__name__: list(action(page)) for action in (opening_tables, changing_rules)}
        for name, seconds in times.items():
            print(f"{name}: median {median(seconds):.2f} s, worst {max(seconds):.2f} s, of {len(seconds)}")
