"""The main path in Firefox, which Playwright cannot drive in Debian's build; so by WebDriver BiDi."""

import json
import shutil
import subprocess
import time
from itertools import count

import pytest
from openpyxl import load_workbook

connect = pytest.importorskip("websockets.sync.client").connect
PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(PROGRAM is None, reason="Firefox is not on PATH")
SECONDS = 90
ENTER = "\ue007"
FIND = """([selector, text]) => {
    const found = [...document.querySelectorAll(selector)].find((one) => one.textContent.includes(text));
    found?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = found?.getBoundingClientRect();
    return box?.width ? JSON.stringify([box.x + box.width / 2, box.y + box.height / 2]) : "null";
}"""


def eventually(attempt):
    end = time.monotonic() + SECONDS
    while not (result := attempt()):
        assert time.monotonic() < end
        time.sleep(0.1)
    return result


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers = socket, count(1)
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(SECONDS))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, address):
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def find(self, selector, text=""):
        """Waits for the element, and gives its middle."""
        script = {"expression": f"({FIND})({json.dumps([selector, text])})", "awaitPromise": False}
        return eventually(
            lambda: json.loads(self._ask("script.evaluate", target={"context": self._tab}, **script)["result"]["value"])
        )

    def click(self, selector, text=""):
        x, y = map(round, self.find(selector, text))
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    def type(self, text):
        self._act("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _act(self, kind, actions):
        self._ask("input.performActions", context=self._tab, actions=[{"type": kind, "id": kind, "actions": actions}])


@pytest.fixture
def firefox(tmp_path):
    (profile := tmp_path / "profile").mkdir()
    settings = {
        "browser.download.dir": str(tmp_path),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "intl.accept_languages": "en",
        # No name is looked up, so Firefox's own services stay unasked.
        "network.dns.disabled": True,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.proxy.type": 0,
    }
    (profile / "user.js").write_text("".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in settings.items()))
    command = [PROGRAM, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        place = profile / "WebDriverBiDiServer.json"
        port = json.loads(eventually(lambda: place.exists() and place.read_text()))["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait()


def test_from_a_folder_to_a_corrected_dataset(firefox, server, example, tmp_path):
    server.session.choose_folder(example / "reports")
    firefox.open(server.address)
    for name in ("Next", "Chinese annual reports", "Run on"):
        firefox.click("button", name)
    firefox.click(".matrix td a")
    firefox.click(".grid td", "资产总计")
    firefox.find(".sheet.drawn rect.current")
    firefox.click("nav a", "Dataset")
    firefox.click("td.proved a")
    firefox.find(".sum", "This sum holds")
    firefox.type(f"7.00{ENTER}")
    firefox.find("button", "Undo")
    firefox.click("nav a", "Dataset")
    firefox.click("button", "Download dataset")
    workbook = tmp_path / "panel.xlsx"
    eventually(lambda: workbook.exists() and workbook.stat().st_size and not list(tmp_path.glob("*.part")))
    assert [row for row in load_workbook(workbook)["corrections"].values if {"applied", "7.00"} <= set(row)]
