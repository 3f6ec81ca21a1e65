"""What users keep still opens whole.

`47a11e8.zip` is never rewritten. That commit made all of it in the folder `/tmp/example`: rules files of each form,
an index of `reports`, the app's data folder, and `expected.json` with what it read back from them.
"""

import json
import shutil
import time
from pathlib import Path
from zipfile import ZipFile

import msgspec
import pytest

import tablesift
from tablesift.ui.session import Session

ARCHIVE = Path(__file__).with_name("47a11e8.zip")
with ZipFile(ARCHIVE) as archive:
    EXPECTED = json.loads(archive.read("expected.json"))


@pytest.fixture
def kept(tmp_path, monkeypatch):
    shutil.unpack_archive(ARCHIVE, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path.resolve()


def assert_holds(now, then):
    """A record may have gained fields, and nothing else."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def as_data(rules):
    extras = {kind: [entry.values for entry in entries] for kind, entries in rules.extras.items()}
    return {"form": rules.form, "rules": msgspec.to_builtins(rules.rules), "extras": extras}


@pytest.mark.parametrize("name", EXPECTED["rules"])
def test_a_rules_file_keeps_every_rule_and_section(kept, name):
    assert_holds(as_data(tablesift.load_rules(name)), EXPECTED["rules"][name])


@pytest.mark.parametrize("source", ["index.db", "reports"])
@pytest.mark.parametrize("name", EXPECTED["taken"])
def test_rules_take_the_tables_that_they_took(kept, name, source):
    tables = tablesift.extract(source, name, jobs=1)
    assert [[Path(one.file).as_posix(), one.id, list(one.rules)] for one in tables] == EXPECTED["taken"][name]


@pytest.mark.parametrize("name", EXPECTED["rules"])
def test_a_rules_file_makes_a_panel(kept, name):
    panel = tablesift.build_panel("index.db", name, jobs=1)
    panel.write("panel.xlsx")
    assert any(panel.rows("coverage"))


def test_aliases_and_checks_still_apply(kept):
    panel = tablesift.build_panel("index.db", "named.xlsx", jobs=1)
    assert {"Cash", "所有者权益 / 股本"} <= {row["item"] for row in panel.rows()}
    assert {row["result"] for row in panel.rows("checks") if row["check"] == "Assets add up"} == {"passed"}


@pytest.mark.parametrize("pattern", ["index.db", "app/*.db"])
def test_an_index_gives_every_record_without_its_documents_and_stays_as_it_is(kept, pattern):
    shutil.rmtree("reports")
    path = next(kept.glob(pattern))
    written, index = path.read_bytes(), tablesift.Index(path)
    for stored, then in zip(index.documents(), EXPECTED["documents"].values(), strict=True):
        now = msgspec.json.encode(index.document(stored.file)).replace(b"/tmp/example/", b"")
        assert_holds(json.loads(now), then)
    assert path.read_bytes() == written


def test_an_index_is_searched_by_words_and_by_example(kept):
    index = tablesift.Index("index.db")
    assert {words: [hit.name for hit in index.search(words)] for words in EXPECTED["hits"]} == EXPECTED["hits"]
    group, parent = EXPECTED["hits"]["货币资金"]
    assert parent in [hit.name for hit in index.like(group)]


def test_an_index_that_moved_with_its_documents_is_brought_up_to_date(kept):
    index = tablesift.Index("index.db")
    assert all(stored.outdated for stored in index.documents())
    index.update(jobs=1)
    found = {Path(one.file).as_posix(): (one.outdated, one.outcome.tables) for one in index.documents()}
    assert found == {file: (False, len(then["tables"])) for file, then in EXPECTED["documents"].items()}
    assert [hit.table.to_rows()[2][0] for hit in index.search("Elm")] == ["Elm"]


def test_the_app_keeps_its_language_folders_rules_and_index(kept):
    session = Session(kept / "app", jobs=1)
    try:
        view = session.view()
        assert (view["language"], view["recent"]) == ("zh", ["/tmp/example/reports"])
        assert (session.rulebook.origin, session.rulebook.edited) == ("named.toml", True)
        assert_holds(as_data(session.rulebook.rules), EXPECTED["app rules"])

        # The folder is elsewhere in this test, and an index is named after its folder.
        session.memory.index_of(view["recent"][0]).rename(session.memory.index_of(str(kept / "reports")))
        session.choose_folder(kept / "reports")
        session.run()
        while (run := session.view()["run"])["running"]:
            time.sleep(0.02)
        assert run["error"] is None
        index = session.chosen().index
        assert len(index.documents()) == len(EXPECTED["documents"])
        taken = [table.id for one in index.select(session.rulebook.rules) for table in one.document.tables]
        assert taken == [table_id for _, table_id, _ in EXPECTED["taken"]["named.toml"]]
    finally:
        session.close()
