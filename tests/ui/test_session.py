import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from filings import balance_sheet
from tables import write_csv

import tablesift.ui
from tablesift.ui import results


def cells(app):
    return [[cell["status"] for cell in row["cells"]] for row in app.get("rows").json["rows"]]


@pytest.fixture
def folder(tmp_path):
    for name, label in (("a", "Cash"), ("b", "Stock")):
        write_csv(tmp_path / "documents" / f"{name}.csv", label)
    return tmp_path / "documents"


@pytest.mark.parametrize("files_worth_workers", [1, 100])
def test_results_follow_each_change_of_a_rule(app, folder, monkeypatch, files_worth_workers):
    monkeypatch.setattr(results, "_FILES_WORTH_WORKERS", files_worth_workers)
    app.save_rule(name="one", contains="Cash")
    app.run(folder)
    assert cells(app) == [["found"], ["not found"]]
    app.save_rule(name="two", contains="Debt")
    app.save_rule("one", name="first", contains="Stock")
    assert app.settled()["results"]["tables"] == 2
    assert cells(app) == [["not found", "found"], ["found", "found"]]
    app.post("rules/delete", "two")
    app.settled()
    assert cells(app) == [["not found"], ["found"]]
    assert [Path(row["outcome"]["file"]).name for row in app.get("rows", problems=1).json["rows"]] == ["a.csv"]


def test_a_renamed_rule_keeps_its_checks(app, tmp_path):
    (tmp_path / "a.html").write_text(balance_sheet(assets=("301.00", "250.00")), encoding="utf-8")
    app.post("rules/preset", "cn-annual-report")
    app.save_rule("合并资产负债表", name="BS", statement="balance sheet")
    app.run(tmp_path)
    first = app.get("items").json["items"][0]
    assert (first["rule"], first["status"]) == ("BS", "failed check")


def test_bad_input_is_refused_with_its_cause_and_changes_nothing(app, folder, tmp_path):
    app.save_rule(name="one", contains="Cash")
    before = app.run(folder)
    (tmp_path / "empty").mkdir()
    assert app.post("choose", str(tmp_path / "empty")).json["reason"] == "no documents in"
    assert app.post("choose", "~nobody/\0").json["reason"] == "no such folder"
    assert app.get("folders", path=folder / "a.csv").json["reason"] == "cannot open folder"
    assert app.save_rule(name="one", contains="x").json["reason"] == "name taken"
    assert "no condition" in app.save_rule("one", name="one").json["subject"]
    assert "“caption”" in app.post("rules/file", b"[[rule]]\ncaptoin = 'x'", name="my.toml").json["subject"]
    assert "rules.xlsx" in (refusal := app.post("rules/file", b"PK\3\4", name="rules.xlsx").json["subject"])
    assert "tablesift-" not in refusal
    assert app.post("language", "xx").status_code == 400
    assert app.settled() == before


def test_rules_language_and_folders_outlive_the_app_until_forgotten(start_app, folder, tmp_path):
    first = start_app()
    first.post("language", "zh")
    first.save_rule(name="one", contains="Cash\n 002099 ")
    first.run(folder)
    second = start_app()
    state = second.get("state").json
    assert (state["language"], state["recent"]) == ("zh", [str(folder)])
    assert state["rulebook"]["rules"][0]["values"] == {"name": ["one"], "contains": ["Cash", "002099"]}
    assert second.post("forget", str(folder)).json["recent"] == []
    assert [path.name for path in (tmp_path / ".data").glob("*.*")] == ["app.json"]
    assert len(list(folder.iterdir())) == 2


def test_the_first_format_of_what_is_kept_still_opens(start_app, tmp_path):
    (tmp_path / ".data").mkdir()
    rules = '{"rules": [{"name": "one", "caption": ["x"]}], "extras": {}, "form": "named", "file": null}'
    (tmp_path / ".data/app.json").write_text(f'{{"rulebook": {{"rules": {rules}, "origin": "", "edited": true}}}}')
    assert start_app().session.rulebook.find("one").caption == ("x",)
    (tmp_path / ".data/app.json").write_text("{cut sho")
    assert start_app().get("state").json["rulebook"] is None
    assert (tmp_path / ".data/app.unreadable.json").read_text() == "{cut sho"


def test_files_dropped_after_a_run_are_counted_as_unread(app):
    app.post("drop", b"Item,2022,2023\nCash,1,2\nDebt,3,4\n", name="a.csv")
    app.post("run", "")
    assert app.settled()["documents"]["unread"] == 0
    app.post("drop", b"Item,2023\nCash,1\n", name="b.csv")
    assert app.post("dropped").json["documents"]["unread"] == 1


def test_long_lists_and_tables_come_in_parts(app, tmp_path):
    (tmp_path / "long.csv").write_text("Item,2023\n" + "".join(f"Row {row},{row}\n" for row in range(3000)))
    (tmp_path / "many.html").write_text(
        130 * "<p>Next</p><table border=1><tr><th>A<th>B<tr><td>x<td>1<tr><td>y<td>2</table>"
    )
    app.run(tmp_path)
    first = app.get("items").json
    assert (len(first["items"]), first["more"]) == (100, True)
    last = app.get("items", focus=tmp_path / "many.html", focus_id="t130").json
    assert (last["start"], last["at"], last["more"]) == (100, 130, False)
    named = {"file": tmp_path / "long.csv", "id": first["items"][0]["hit"]["id"]}
    assert len(app.get("table", **named).json["table"]["cells"]) == 5000
    assert app.get("table", **named, rows=5000).json["rows"] == 3001


def test_every_text_is_there_in_both_languages():
    package = Path(tablesift.ui.__file__).parent
    find_keys = re.compile(r'^  "?([^ ":][^":]*)"?:', re.MULTILINE).findall
    en, zh = (set(find_keys((package / f"static/words/{name}.js").read_text("utf-8"))) for name in ("en", "zh"))
    code = "".join(path.read_text("utf-8") for suffix in ("js", "py") for path in package.rglob(f"*.{suffix}"))
    used = set(re.findall(r'\bt\("(.+?)"', code))
    used |= {f"error.{reason}" for reason in re.findall(r'Refusal\((?:\{ reason: )?"(.+?)"', code)}
    used |= {f"key.{key}" for key in tablesift.rules.Rule.__struct_fields__}
    used |= {f"preset.{name}" for name in tablesift.rules.presets()}
    used |= {f"status.{status}" for status in results._URGENCY}
    used |= {f"file.{status}" for status in tablesift.Status if status not in ("ok", "no match")}
    used |= {f"question.{reason}" for reason in re.findall(r'Question\("(.+?)"', code)}
    assert en == zh
    assert used - en == set()


def test_a_dropped_archive_gives_its_documents_and_their_pages(app, example):
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.write(min(example.glob("reports/*.pdf")), "年报/a.pdf")
        archive.writestr("slides.pptx", "")
    app.post("drop", packed.getvalue(), name="reports.zip")
    documents = app.post("dropped", ["notes.rar"]).json["documents"]
    assert (documents["count"], documents["left_out"]) == (1, {"count": 2, "names": ["notes.rar", "slides.pptx"]})
    app.post("run", "")
    assert app.settled()["documents"]["unread"] == 0
    item = app.get("items").json["items"][0]
    assert Path(item["file"]).parts == ("reports.zip", "年报", "a.pdf")
    assert app.get("table", file=item["file"], id=item["hit"]["id"]).json["source"]["pages"] > 1
    assert app.get("picture", file=item["file"], page=2).data.startswith(b"\xff\xd8")
