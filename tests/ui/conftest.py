import json
import os
import shutil
import time
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tablesift.ui.server import Server, create_app
from tablesift.ui.session import Session


class App:
    """The app's requests, made without a browser or a socket."""

    def __init__(self, folder):
        self.session = Session(folder, jobs=1)
        self.client = create_app(self.session, "token").test_client()

    def get(self, path, /, **values):
        return self.client.get(f"/token/api/{path}", query_string=values, buffered=True)

    def post(self, path, body=None, **values):
        data = body if isinstance(body, bytes) else json.dumps(body)
        return self.client.post(
            f"/token/api/{path}", data=data, query_string=values, headers={"Origin": "http://localhost"}
        )

    def save_rule(self, instead_of=None, **fields):
        return self.post("rules/save", {"instead_of": instead_of, "fields": fields})

    def settled(self):
        while True:
            state = self.get("state").json
            if not any(task and task["running"] for task in (state["run"], *state["exports"].values())):
                return state
            time.sleep(0.02)

    def download(self, kind, **values):
        name = self.post(f"export/{kind}", **values).json["started"]
        assert self.settled()["exports"][name]["error"] is None
        return self.get(f"download/{name}/{kind}.xlsx").data

    def sheets(self, kind, **values):
        return {sheet.title: list(sheet.values) for sheet in load_workbook(BytesIO(self.download(kind, **values)))}

    def run(self, folder):
        self.post("choose", str(folder))
        self.post("run", "")
        return self.settled()


@pytest.fixture
def start_app(tmp_path):
    """Each call is a new start by the same user."""
    started = []

    def start():
        started.append(App(tmp_path / ".data"))
        return started[-1]

    yield start
    for app in started:
        app.session.close()


@pytest.fixture
def app(start_app):
    return start_app()


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import expect, sync_playwright

    from benchmarks.app import FLAGS

    expect.set_options(timeout=15_000)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS + ["--no-sandbox"] * is_root)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / ".data", jobs=1) as running:
        yield running


@pytest.fixture
def page(browser, server):
    """Every test also shows that no script fails and that nothing is asked of another address."""
    page = browser.new_page(viewport={"width": 1366, "height": 700}, locale="en-US")
    page.set_default_timeout(15_000)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(server.address) or faults.append(request.url))
    page.goto(server.address)
    yield page
    page.close()
    assert faults == []
