"""What a run may replace, and what it must leave."""

import os
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from office import xlsx
from tables import make_table, write_csv

import tablesift
from tablesift import UsageError, write_tables
from tablesift.core.atomic import replacing, replacing_all
from tablesift.core.mark import FOLDER_MARK


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder="."):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


def write_folder(*ids, label="Cash"):
    write_tables([make_table([["Item", "Sum"], [label, "1"]], id=name) for name in ids], "out", "csv")


@pytest.mark.parametrize("has_moved", [False, True])
def test_no_output_replaces_a_document_behind_an_index(command, tmp_path, monkeypatch, has_moved):
    (tmp_path / "home/docs").mkdir(parents=True)
    xlsx(tmp_path / "home/docs/budget.xlsx", [["Item", "Sum"], ["Cash", "1"], ["Debt", "2"]])
    tablesift.Index("home/lib.db").update(tmp_path / "home/docs")
    monkeypatch.chdir(shutil.move("home", "moved") if has_moved else "home")
    before = contents()
    for call in ("extract lib.db", "panel lib.db --rules us-10k", "search lib.db cash"):
        status, _, err = command(*call.split(), "-o", "docs/budget.xlsx")
        assert status == 2 and "is an input" in err
    stack = tablesift.Index("lib.db").stack("budget.xlsx")
    with pytest.raises(UsageError, match="is an input"):
        stack.write("docs/budget.xlsx")
    with pytest.raises(UsageError, match="is an input"):
        write_tables(tablesift.read("docs/budget.xlsx"), "docs/budget.xlsx")
    assert contents() == before


def test_no_output_replaces_the_archive_or_the_earlier_table_that_it_reads():
    write_folder("t1")
    with ZipFile("a.zip", "w") as archive:
        archive.write("out/a_t1.csv")
    os.link("a.zip", "same.xlsx")
    for source, output in (("out/a_t1.csv", "out"), ("a.zip", "same.xlsx")):
        with pytest.raises(UsageError, match="is an input"):
            tablesift.extract(source, output=output)


@pytest.mark.parametrize(
    ("call", "beside"),
    [
        ("extract in --rules rules.xlsx -o t.xlsx", "noResult.txt"),
        ("panel in --rules us-10k -o p.csv", "p.checks.csv"),
        ("panel in --rules us-10k -o p.parquet", "p.checks.parquet"),
    ],
)
def test_a_file_that_was_not_named_is_replaced_only_if_it_is_ours(command, example, call, beside):
    shutil.copy(example / "rules.xlsx", ".")
    write_csv(Path("in/a.csv"))
    assert [command(*call.split())[0] for _ in range(2)] == [0, 0]
    Path(beside).write_text("my notes")
    before = contents()
    status, _, err = command(*call.split())
    assert status == 2 and f"{beside}, which tablesift did not write" in err
    assert contents() == before


@pytest.mark.parametrize("call", ["extract in -o t.jsonl", "extract in -o out", "panel in --rules us-10k -o p.csv"])
def test_a_run_that_reads_nothing_keeps_the_earlier_output(command, call):
    source = write_csv(Path("in/a.csv"))
    command(*call.split())
    source.write_text("")
    before = contents()
    status, _, err = command(*call.split())
    assert status == 1 and "earlier output stays" in err and "Wrote" not in err
    assert contents() == before


def test_a_folder_holds_the_tables_of_one_run_and_all_that_is_the_users():
    write_folder("t1", "t2", "t3")
    Path("out/a_t3.csv").write_text("corrected")
    Path("out/a_t4.csv").write_text("mine")
    for _ in range(2):
        write_folder("t1", "t4", label="Stock")
        now = contents("out")
        assert now.keys() == {FOLDER_MARK, "a_t1.csv", "a_t3.csv", "a_t4.csv", "a_t4 (2).csv"}
        assert (now["a_t3.csv"], now["a_t4.csv"]) == (b"corrected", b"mine") and b"Stock" in now["a_t4 (2).csv"]


def test_a_folder_whose_mark_has_only_names():
    write_folder("t1", "t2", "t3")
    outside = write_csv(Path("mine.csv"))
    Path("out", FOLDER_MARK).write_text("../mine.csv\na_t1.csv\na_t2.csv\na_t3.csv")
    os.utime("out/a_t3.csv", (4e9, 4e9))
    write_folder("t1")
    assert contents("out").keys() == {FOLDER_MARK, "a_t1.csv", "a_t3.csv"} and outside.exists()


def lock(monkeypatch, name):
    """As Windows treats a file that was opened in Excel during the run."""
    really_replace = Path.replace

    def replace(source, target):
        if name in (source.name, Path(target).name):
            raise PermissionError(13, "Permission denied")
        return really_replace(source, target)

    monkeypatch.setattr(Path, "replace", replace)


@pytest.mark.parametrize("locked", ["a_t2.csv", "a_t4.csv"])
def test_a_locked_file_is_named_and_the_folder_stays_as_it_was(monkeypatch, locked):
    write_folder("t1", "t2", "t3")
    before = contents("out")
    lock(monkeypatch, locked)
    with pytest.raises(UsageError, match=rf"{locked}.*open in Excel"):
        write_folder("t1", "t2", "t4", label="Stock")
    assert contents("out") == before


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_file_that_is_really_open():
    write_folder("t1", "t2")
    with Path("out/a_t2.csv").open(), pytest.raises(UsageError, match=r"a_t2\.csv"):
        write_folder("t1", "t2", label="Stock")
    assert b"Cash" in Path("out/a_t1.csv").read_bytes()


def test_files_beside_a_locked_output_stay_as_they_were(monkeypatch):
    Path("noResult.txt").write_text("2024-01-01 10:00:00\n")
    before = contents()
    lock(monkeypatch, "t.xlsx")
    with pytest.raises(UsageError, match=r"t\.xlsx"), replacing_all(Path("t.xlsx"), [Path("noResult.txt")]) as drafts:
        for draft in drafts.values():
            draft.write_text("new")
    assert contents() == before


def test_a_second_run_to_the_same_output_is_refused(command):
    source = write_csv(Path("a.csv"))
    with replacing(Path("t.jsonl")) as draft:
        draft.write_text("first")
        status, _, err = command("extract", source, "-o", "t.jsonl")
        assert status == 2 and "another run is writing t.jsonl" in err
    assert contents().keys() == {"a.csv", "t.jsonl"} and Path("t.jsonl").read_text() == "first"


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.parametrize("call", ["extract . -o x.xlsx", "extract . -o x", "index . -o x", "rules new x.xlsx"])
def test_an_output_on_a_loop_of_links(command, call):
    write_csv(Path("a.csv"))
    for name in ("x", "x.xlsx"):
        Path(name).symlink_to(name)
    status, _, err = command(*call.split())
    assert status == 2 and "tablesift: cannot" in err


def test_an_output_close_to_the_longest_path_of_windows(tmp_path):
    folder = tmp_path / ("x" * max(1, 245 - len(str(tmp_path))))
    folder.mkdir()
    tablesift.extract(write_csv(Path("a.csv")), output=folder / "t.xlsx")
    assert [path.name for path in folder.iterdir()] == ["t.xlsx"]


def test_no_owner_only_folder_passes_its_rights_on_under_windows(monkeypatch):
    monkeypatch.delattr("tempfile.mkdtemp")
    write_folder("t1")
    Path("plain").mkdir()
    assert Path("out").stat().st_mode == Path("plain").stat().st_mode


def test_a_second_update_of_an_index_is_refused(command):
    source, second = write_csv(Path("a.csv")), []
    tablesift.Index("lib.db").update(source, progress=lambda _: second.append(command("index", "-o", "lib.db")))
    assert second and all(status == 2 and "another run" in err for status, _, err in second)
    assert contents().keys() == {"a.csv", "lib.db"}
