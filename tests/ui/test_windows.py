"""What only Windows, or Wine, can show: drive letters, and files that cannot be deleted while they are open."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from threading import Timer

import pytest
from tables import write_csv

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="for Windows")


@pytest.fixture
def folder(tmp_path):
    return write_csv(tmp_path / "年报" / "a.csv").parent


def test_a_folder_is_one_however_its_drive_is_typed(app, folder):
    root = app.get("folders", path=folder.anchor).json
    assert (root["parent"], root["places"][folder.anchor]) == (None, folder.anchor)
    assert app.get("folders", path=folder.drive).json["path"] == folder.anchor
    for typed in (f'"{folder}"', folder.drive.lower() + folder.as_posix()[2:] + "/"):
        state = app.run(typed)
        assert (state["recent"], state["results"]["tables"]) == ([str(folder)], 1)
    assert app.get("rows", name=folder.drive).json["total"] == 0
    unused = next(f"{letter}:\\" for letter in "QRSTUV" if not Path(f"{letter}:\\").exists())
    assert app.post("choose", unused).json["reason"] == "no such folder"


def test_an_output_that_is_held_open_is_named_and_costs_nothing_else(start_app, tmp_path):
    app = start_app()
    app.post("drop", "项目,期末余额\n货币资金,1\n".encode(), name="a.csv")
    app.post("rules/preset", "financial-statements")
    app.post("run", "")
    dropped = app.settled()["documents"]["path"]

    def correct(text):
        return app.post("figure", {"action": "value", "text": text}, file="a.csv", variable="cash")

    correct("5")
    with app.session.memory.corrections_file.open("rb"):
        assert "close it" in correct("6").json["subject"]
    assert app.get("figure", file="a.csv", variable="cash").json["value"] == "5"
    assert correct("6").status_code == 200

    app.download("tables")
    (workbook,) = (tmp_path / ".data").rglob("tables.xlsx")
    with workbook.open("rb"):
        assert app.download("tables").startswith(b"PK")
        assert app.post("forget", dropped).json["documents"] is None
    app.session.close()
    assert not workbook.exists()


def test_forget_waits_for_an_open_index_and_else_says_so(app, folder):
    app.run(folder)
    index = app.session.collection.index.path
    with closing(sqlite3.connect(index, check_same_thread=False)) as db:
        db.execute("SELECT * FROM documents").fetchall()
        assert app.post("forget", str(folder)).json["reason"] == "in use"
        assert app.get("state").json["recent"] == [str(folder)]
        Timer(0.2, db.close).start()
        assert app.post("forget", str(folder)).json["recent"] == []
    assert not list(index.parent.glob(f"*{index.stem}*"))
