"""The server never passes old results off as current, hides no loss, and throws no work away unasked."""

import shutil
from io import BytesIO
from threading import Event

import pytest
from msoffcrypto.format.ooxml import OOXMLFile
from openpyxl import Workbook
from reportlab.pdfgen.canvas import Canvas
from tables import write_csv

import tablesift
from tablesift.core.errors import Status, UnreadableError
from tablesift.readers.unlocking import protected

CSV = b"Item,2022,2023\nCash,1,2\nDebt,3,4\n"


@pytest.fixture
def folder(tmp_path):
    for name, label in (("a", "Cash"), ("b", "Stock")):
        write_csv(tmp_path / "documents" / f"{name}.csv", label)
    return tmp_path / "documents"


def looked(app):
    app.session.collection._next_look = 0
    documents = app.get("state", look=1).json["documents"]
    return documents["unread"], documents["gone"]


def hold_until(monkeypatch, owner, name):
    """The call waits for the event that is returned, or for a cancel."""
    release, original = Event(), getattr(owner, name)

    def held(*args, **settings):
        while not (release.wait(0.01) or settings["cancel"].is_set()):
            pass
        return original(*args, **settings)

    monkeypatch.setattr(owner, name, held)
    return release


@pytest.mark.parametrize("reason", ["no documents in", "no such folder"])
def test_a_folder_that_was_emptied_or_renamed_has_no_results(app, folder, reason):
    app.run(folder)
    folder.rename(folder.with_name("elsewhere"))
    if reason == "no documents in":
        folder.mkdir()
    assert looked(app) == (0, 2)
    export = app.post("export/tables").json["started"]
    assert app.settled()["exports"][export]["error"]["reason"] == "no documents in"
    app.post("run", "")
    state = app.settled()
    assert (state["results"], state["run"]["error"]["reason"]) == (None, reason)


def test_downloads_name_what_is_unread_and_hold_nothing_outdated(app, folder):
    write_csv(folder / "gone.csv")
    app.run(folder)
    assert looked(app) == (0, 0)
    (folder / "gone.csv").unlink()
    write_csv(folder / "b.csv", "Another stock")
    write_csv(folder / "c.csv")
    assert looked(app) == (2, 1)
    files = [(row[0], row[1], row[4]) for row in app.sheets("tables")["files"][1:]]
    expected = [("a.csv", "ok", 1), ("b.csv", "not read", 0), ("c.csv", "not read", 0)]
    assert files == [(str(folder / name), *rest) for name, *rest in expected]
    app.save_rule(name="one", contains="Cash")
    app.settled()
    assert sum("not been read" in str(row) for row in app.sheets("panel")["coverage"]) == 2


def test_a_tab_is_not_answered_from_what_another_tab_chose(app, folder, tmp_path):
    app.save_rule(name="one", contains="Cash")
    first = app.run(folder)
    app.save_rule("one", name="one", contains="Stock")
    assert app.post("export/tables", revision=first["revision"]).json["reason"] == "other tab"
    edit = {"instead_of": "one", "fields": {"name": "one", "contains": "x"}}
    assert (
        app.post("rules/save", edit | {"was": first["rulebook"]["rules"][0]["values"]}).json["reason"] == "rule changed"
    )
    assert app.session.rulebook.find("one").contains == ("Stock",)
    app.run(write_csv(tmp_path / "other" / "c.csv").parent)
    assert app.post("export/tables", of=first["documents"]["key"]).json["reason"] == "other tab"


def test_a_download_outlives_the_next_and_a_change_of_folder(app, folder, tmp_path, monkeypatch):
    app.save_rule(name="one", contains="Cash")
    app.run(folder)
    release = hold_until(monkeypatch, tablesift, "extract")
    names = {kind: app.post(f"export/{kind}").json["started"] for kind in ("tables", "panel")}
    app.post("choose", str(write_csv(tmp_path / "other" / "c.csv").parent))
    release.set()
    app.settled()
    assert [app.get(f"download/{name}/{kind}.xlsx").data[:2] for kind, name in names.items()] == [b"PK", b"PK"]


def test_dropped_files_and_a_run_are_given_up_only_after_a_question(app, folder, monkeypatch):
    app.post("drop", CSV, name="a.csv")
    app.post("dropped")
    assert app.post("choose", str(folder)).json == {"reason": "discard dropped", "subject": "", "is_question": True}
    assert app.post("choose", str(folder), sure=1).json["documents"]["count"] == 2
    hold_until(monkeypatch, app.session.collection.index, "update")
    app.post("run", "")
    assert app.post("drop", CSV, name="a.csv").json["reason"] == "stop run"
    assert app.get("state").json["run"]["running"]
    assert app.post("drop", CSV, name="a.csv", sure=1).json["documents"]["dropped"]


def test_dropped_files_count_once_go_singly_and_keep_their_own_names(app):
    sent = [("a.csv", CSV), ("copy/a.csv", CSV), ("2023/b.csv", CSV + b"Stock,5,6\n")]
    assert [app.post("drop", data, name=name).json["is_new"] for name, data in sent] == [True, False, True]
    other, _ = names = app.post("dropped").json["documents"]["files"]
    assert [name.replace("\\", "/") for name in names] == ["2023/b.csv", "a.csv"]
    app.post("run", "")
    app.settled()
    assert [row[0] for row in app.sheets("tables")["files"][1:]] == names
    app.post("undrop", other)
    assert app.settled()["results"]["files"] == 1
    assert app.post("undrop", "a.csv").json["documents"] is None


def test_clear_forget_and_the_next_start_after_a_kill_leave_no_copies(start_app, folder, tmp_path):
    def left():
        return {path.name for path in (tmp_path / ".data").rglob("*.*") if path.suffix != ".lock"} - {"app.json"}

    app = start_app()
    app.post("drop", CSV, name="a.csv")
    app.post("run", "")
    dropped = app.settled()["documents"]["path"]
    app.download("tables")
    assert {"a.csv", "tables.xlsx"} <= left()
    killed = shutil.copytree(app.session.collection.path.parents[1], tmp_path / ".data/temporary/killed")
    start_app()
    assert (killed.exists(), app.session.collection.path.exists()) == (False, True)
    app.post("forget", dropped)
    assert left() == set()
    app.run(folder)
    app.download("tables")
    app.post("forget", str(folder))
    assert left() == set()


def test_a_damaged_index_leads_to_a_button_and_not_to_a_command(app, folder):
    app.run(folder)
    index = app.session.collection.index.path
    index.write_bytes(index.read_bytes()[:4096] + b"\xff" * 50_000)
    assert app.get("items", list="search", words="Cash").json["reason"] == "damaged index"
    app.post("run", "")
    assert app.settled()["run"]["error"]["reason"] == "damaged index"
    app.post("run", "", afresh=1)
    assert app.settled()["results"]["tables"] == 2


def test_rules_files_say_what_the_command_line_says_and_come_back_as_they_were(app, folder, example):
    book = Workbook()
    for row in (["表头包含", "表头不包含", "表格包含", "表格不包含", "页面包含"], ["利润表"], ["资产负债表"]):
        book.active.append(row)
    book.save(data := BytesIO())
    (remark,) = app.post("rules/file", data.getvalue(), name="one.xlsx").json["rulebook"]["remarks"]
    assert remark.startswith("one.xlsx, sheet Sheet: row 2 (利润表) is taken as titles")

    app.post("rules/file", (example / "rules.xlsx").read_bytes(), name="Demo.xlsx")
    rules = app.session.rulebook.rules
    app.post("rules/file", app.download("rules"), name="again.xlsx")
    assert (app.session.rulebook.rules, rules.form) == (rules, "five-column")
    app.run(folder)
    assert app.post("rules/file", app.download("tables"), name="tables.xlsx").json["reason"] == "results as rules"

    rulebook = app.save_rule(name="big", min_cells="9").json["rulebook"]
    assert (rulebook["edited"], rulebook["outgrown"]) == (True, True)
    saved = app.download("rules")
    assert not app.settled()["rulebook"]["edited"]
    assert app.post("rules/file", saved, name="named.xlsx").json["rulebook"]["rules"] == rulebook["rules"]


def test_each_document_keeps_its_password_and_a_hopeless_one_asks_for_none(app, tmp_path, monkeypatch):
    for name in ("first", "second"):
        locked = Canvas(str(tmp_path / f"{name}.pdf"), encrypt=name)
        locked.drawString(100, 700, "No tables here.")
        locked.save()
    book = Workbook()
    for row in CSV.decode().splitlines():
        book.active.append(row.split(","))
    book.save(plain := BytesIO())
    with (tmp_path / "book.xlsx").open("wb") as locked:
        OOXMLFile(plain).encrypt("book", locked)
    app.run(tmp_path)
    assert app.get("outcome", file=tmp_path / "first.pdf").json["takes_password"]
    for password in ("first", "book", "second"):
        app.post("run", password)
        app.settled()
    assert app.get("outcome", file=tmp_path / "book.xlsx").json["outcome"]["tables"] == 1
    for name in ("first", "second"):
        assert app.get("picture", file=tmp_path / f"{name}.pdf", page=1).data.startswith(b"\xff\xd8")

    def unopenable(*_):
        raise UnreadableError(Status.ENCRYPTED, protected().reason)

    monkeypatch.setattr("tablesift.ui.results.select_source", unopenable)
    app.post("run", "")
    app.settled()
    assert not app.get("outcome", file=tmp_path / "first.pdf").json["takes_password"]


def test_lists_are_counted_filtered_by_what_they_show_and_lead_with_misses(app, folder):
    (folder / "many.html").write_text(
        130 * "<p>Next</p><table border=1><tr><th>A<th>B<tr><td>Cash<td>1<tr><td>y<td>2</table>"
    )
    app.save_rule(name="one", contains="Cash")
    app.run(folder)
    finds = app.get("items", list="finds", rule="one").json
    assert (finds["total"], finds["more"], finds["items"][0]["kind"]) == (132, True, "miss")
    assert [app.get("rows", name=name).json["total"] for name in ("documents", "many")] == [0, 1]
    assert app.get("items", list="search", words="cash").json["total"] == 131
    assert app.get("table", file=folder / "many.html", id="t1", words="cash").json["marked"] == [[1, 0]]


def test_in_chinese_reasons_errors_explanations_and_downloads_are_chinese(app, folder):
    (folder / "empty.pdf").touch()
    app.save_rule(name="one", contains="Cash\nDebt")
    app.run(folder)
    zh = {"language": "zh"}
    assert app.get("outcome", file=folder / "empty.pdf", **zh).json["outcome"]["reason"] == "文件为空"
    explained = app.get("explain", file=folder / "b.csv", rule="one", **zh).json["explanation"]["rules"][0]
    assert explained["passed_over"][0]["failures"][0]["reason"] == "表内没有“Cash”"
    refusal = app.post("rules/file", b"[[rule]]\ncaptoin = 'x'", name="my.toml", **zh).json
    assert (refusal["reason"], refusal["subject"]) == (
        "failed",
        "my.toml，第 2 行：未知的键“captoin”；是否想写“caption”？",
    )
    assert list(app.sheets("tables", **zh)) == ["目录", "one", "文件"]
    assert list(app.sheets("tables")) == ["contents", "one", "files"]
