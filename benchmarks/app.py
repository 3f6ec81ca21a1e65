"""Times the app in Chromium, from a click or a keystroke to the result on the screen.

python benchmarks/app.py FOLDER_OF_ANNUAL_REPORTS
"""

import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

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
        server.session.choose_folder(Path(sys.argv[1]).resolve())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1366, "height": 700}, locale="en-US")
        page.goto(server.address)
        for name in ("Next", "Chinese annual reports", "Run on"):
            page.get_by_role("button", name=name).click()
        page.wait_for_selector(".matrix td", timeout=0)
        for action in (opening_tables, changing_rules):
            seconds = list(action(page))
            print(f"{action.__name__}: median {median(seconds):.2f} s, worst {max(seconds):.2f} s, of {len(seconds)}")
