"""Tries a frozen program as its users would: with a double click beside Demo.xlsx, and as the app.

python packaging/check.py dist/tablesift
"""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZipFile

from openpyxl import load_workbook
from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[1]


def check_double_click(program, folder):
    (folder / "rules.xlsx").rename(folder / "Demo.xlsx")
    (folder / "other.csv").write_text("项目,本年,上年\n利息收入,1,2\n利息支出,3,4\n", encoding="gb18030")
    with ZipFile(folder / "packed.zip", "w") as archive:
        archive.writestr("其他.html", "<table><tr><th>项目<th>本年<tr><td>利息<td>1</table>")
    subprocess.run([shutil.copy(program, folder)], cwd=folder, stdin=subprocess.DEVNULL, check=True)
    workbook = load_workbook(folder / "tables.xlsx")
    contents, *_, files = workbook.worksheets
    # A double click speaks the system's language.
    no_match, ok = ("无匹配", "成功") if files.title == "文件" else ("no match", "ok")
    assert [row[1] for row in files.values][1:] == [no_match, no_match, *4 * [ok]]
    assert contents.max_row == 1 + 4 * 4
    assert (folder / "noResult.txt").read_text("utf-8").splitlines()[1:] == [
        "other.csv",
        str(Path("packed.zip/其他.html")),
    ]


def check_scan(program, folder):
    rows = [["Item", "Opening"], ["Cash", "1,100.07"], ["Stock", "310.25"]]
    image = Image.new("L", (660, 240), 255)
    pen = ImageDraw.Draw(image)
    for row, texts in enumerate(rows):
        for col, text in enumerate(texts):
            left, top = 30 + 300 * col, 30 + 60 * row
            pen.rectangle((left, top, left + 300, top + 60), outline=0)
            pen.text((left + 20, top + 14), text, 0, font_size=28)
    image.save(folder / "扫描.png")
    subprocess.run([program, "extract", folder / "扫描.png", "-o", folder / "scan.jsonl"], check=True)
    cells = json.loads((folder / "scan.jsonl").read_bytes())["cells"]
    assert [cell["text"] for cell in cells] == [text for texts in rows for text in texts], cells


def check_app(program, folder):
    command = [program, "ui", folder / "reports", "--no-browser", "--data", folder / "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        address = app.stdout.readline().strip()
        origin = {"Origin": f"http://{urlsplit(address).netloc}"}

        def ask(path, body=None):
            request = Request(address + path, None if body is None else json.dumps(body).encode(), origin)
            with build_opener(ProxyHandler({})).open(request) as answer:
                return answer.read()

        try:
            assert b"import" in ask("static/app.js")
            ask("api/rules/preset", "cn-annual-report")
            ask("api/run", "")
            while (state := json.loads(ask("api/state")))["run"]["running"]:
                time.sleep(0.2)
            assert state["results"]["tables"] == 4 * 5, state
            hit = json.loads(ask("api/items?" + urlencode({"list": "search", "words": "生產人員"})))["items"][0]
            assert ask("api/picture?" + urlencode({"file": hit["file"], "page": 2})).startswith(b"\xff\xd8")
        finally:
            ask("api/quit", "")
    assert app.returncode == 0


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        subprocess.run([sys.executable, "-m", "examples.reports", scratch], cwd=ROOT, check=True)
        for check in (check_double_click, check_scan, check_app):
            check(Path(sys.argv[1]).resolve(), Path(scratch))
    print("The program works.")
