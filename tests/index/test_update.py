import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas
from tables import write_csv

import tablesift
from tablesift import Index, StoppedError, UsageError
from tablesift.storage.fingerprint import PACKAGE, fingerprint

A, B, C = (str(Path("docs", name)) for name in ("a.csv", "b.csv", "sub/c.csv"))


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    for name, label in ((A, "Apples"), (B, "Beans"), (C, "Corn")):
        write_csv(Path(name), label)


@pytest.fixture
def index(documents):
    index = Index(Path("library.db").resolve())
    assert index.update("docs", jobs=1).read == [A, B, C]
    return index


def labels(index):
    return {one.file: index.document(one.file).tables[0].to_rows()[1][0] for one in index.documents()}


def execute(index, statement):
    with closing(sqlite3.connect(index.path)) as db, db:
        db.execute(statement)


def test_only_new_and_changed_files_are_read_and_deleted_ones_are_forgotten(index):
    assert index.update("docs").read == []
    write_csv(Path(A), "Apricots")
    new = write_csv(Path("docs/aa.csv"), "Dates")
    shutil.rmtree("docs/sub")
    assert [one.changed for one in index.documents()] == [True, False, False]
    update = index.update("docs", jobs=1)
    assert (update.read, update.forgotten) == ([A, str(new)], [C])
    assert list(labels(index).values()) == ["Apricots", "Dates", "Beans"]
    assert [len(index.search(word)) for word in ("apples", "corn", "apricots", "debt")] == [0, 0, 1, 3]
    assert sorted(map(str, Path().iterdir())) == ["docs", "library.db"]


def test_a_file_that_was_touched_renamed_or_copied_is_not_read(index):
    os.utime(A, (1, 1))
    renamed, copy = Path(B).rename("docs/d.csv"), shutil.copy(A, Path("docs/e.csv"))
    assert index.update().read == []
    assert labels(index) == {A: "Apples", str(renamed): "Beans", str(copy): "Apples", C: "Corn"}
    assert index.search("beans")[0].table.file == str(renamed)


def test_a_folder_out_of_reach_is_kept_until_it_is_forgotten(index, command):
    before = labels(index)
    Path("docs").rename("away")
    status, _, said = command("index", "docs", "-o", index.path)
    assert status == 1 and "Kept 3 files" in said and '--forget "docs"' in said
    Path("docs").mkdir()  # As a drive that is not mounted leaves it.
    update = index.update()
    assert (update.unreachable, update.missing, labels(index)) == ([A, B, C], ["docs"], before)
    update = index.update("away", forget="docs")
    assert (update.read, update.forgotten, update.missing) == ([], [A, B, C], [])
    assert list(labels(index).values()) == list(before.values())


def test_a_subfolder_that_is_unmounted_or_cannot_be_listed_is_kept(index, monkeypatch):
    with monkeypatch.context() as mounted:
        mounted.setattr(os.path, "ismount", lambda path: Path(path).name == "sub")
        index.update()
    Path(C).rename("c.csv")
    assert index.update().unreachable == [C]

    Path("c.csv").rename(C)
    assert index.update().unreachable == []

    def refusing(lister, path):
        if str(path).endswith("sub"):
            raise PermissionError
        return lister(path)

    with monkeypatch.context() as closed:
        for name in ("scandir", "listdir"):
            closed.setattr(os, name, partial(refusing, getattr(os, name)))
        assert index.update(jobs=1).unreachable == [C]
    assert index.update().read == [] and list(labels(index)) == [A, B, C]


def test_sources_add_up_and_are_found_from_any_working_folder(index, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = write_csv(Path(A), "Other")
    write_csv(Path("work", B), "Barley")
    index.update("docs", jobs=1)
    assert labels(index) == {A: "Apples", B: "Barley", C: "Corn", str(other.resolve()): "Other"}
    assert index.update(forget="docs").forgotten == [str(other.resolve())]
    with pytest.raises(UsageError, match="no source of the index"):
        index.update(forget=Path("work", B))


@pytest.mark.parametrize("is_absolute", [False, True])
def test_documents_that_are_copied_with_their_index_are_followed(index, tmp_path, monkeypatch, is_absolute):
    index.update(Path("docs").resolve() if is_absolute else "docs")
    monkeypatch.chdir(shutil.copytree(tmp_path / "work", tmp_path / "copy"))
    copy = Index("library.db")
    assert copy.update().read == []
    assert [one.path for one in copy.documents()] == [Path(name).resolve() for name in (A, B, C)]
    assert copy.update("docs").read == [] and list(labels(copy)) == [A, B, C]


def test_an_index_that_is_moved_alone_keeps_its_sources(index, tmp_path):
    write_csv(tmp_path / "docs" / "unrelated.csv")
    moved = Index(index.path.rename(tmp_path / "library.db"))
    assert moved.update().read == [] and list(labels(moved)) == [A, B, C]


def test_an_encoding_for_one_file_of_a_folder_is_remembered(index):
    assert index.update(B, encoding="latin-1").read == [B]
    assert [one.version.encoding for one in index.documents()] == [None, "latin-1", None]
    assert index.update().read == []


def test_a_name_that_is_no_valid_unicode(index):
    try:
        odd = write_csv(Path("docs", "\udcb1\udca8", "\udcb1.csv"), "Odd")
    except (OSError, UnicodeError):
        pytest.skip("this file system takes no such name")
    (file,) = index.update().read
    assert labels(index)[file] == "Odd" and index.update().read == []
    odd.unlink()
    assert index.update().forgotten == [file]


def test_documents_of_an_older_extractor_are_read_again(index):
    execute(index, "UPDATE documents SET extractor = 'older' WHERE position = 1")
    assert [one.outdated for one in index.documents()] == [False, True, False]
    assert index.update().read == [B]
    assert not any(one.outdated for one in index.documents())


@pytest.mark.parametrize(("file", "matters"), [("readers/paged/detect/layout.py", True), ("cli/extract.py", False)])
def test_the_fingerprint_follows_the_code_that_reads(file, matters):
    package = shutil.copytree(PACKAGE, Path("package"), ignore=shutil.ignore_patterns("__pycache__"))
    before = fingerprint.__wrapped__(package)
    with (package / file).open("a") as code:
        code.write("CHANGED = True\n")
    assert (fingerprint.__wrapped__(package) != before) == matters


def test_compiled_modules_leave_the_fingerprint_alone():
    package = shutil.copytree(PACKAGE, Path("package"), ignore=shutil.ignore_patterns("__pycache__", "*.so", "*.pyd"))
    before = fingerprint.__wrapped__(package)
    for name in ("fit.cpython-311-x86_64-linux-gnu.so", "fit.cp311-win_amd64.pyd"):
        (package / "meaning" / "sums" / name).write_bytes(b"compiled")
    assert fingerprint.__wrapped__(package) == before


def test_a_password_is_asked_for_once_and_never_stored():
    locked = Canvas("locked.pdf", encrypt="open sesame")
    locked.drawString(72, 700, "A page of text that only a password opens.")
    locked.save()
    index = Index("library.db")
    assert index.update("locked.pdf").files[0].status == "encrypted"
    assert index.update().read == []
    assert not index.update(password="open sesame").files[0].failed
    assert b"sesame" not in index.path.read_bytes()
    execute(index, "UPDATE documents SET extractor = 'older'")
    assert index.update().files[0].status == "encrypted"
    assert "only a password" in index.document("locked.pdf").texts[0].text


def test_a_url_is_read_when_named_and_kept_when_it_fails():
    index = Index("library.db")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory="docs")) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a.csv"
        assert index.update(url).read == [url]
        Path(A).unlink()
        assert index.update().read == []
        assert "404" in index.update(url).files[0].reason
        server.shutdown()
    assert labels(index) == {url: "Apples"}


KILLED = """
import os, tablesift
from tablesift.index import entry
post_terms, calls = entry._post_terms, []
def post_and_die(*arguments):
    post_terms(*arguments)
    calls.append(1)
    if len(calls) == 3:
        os._exit(9)
entry._post_terms = post_and_die
tablesift.Index("library.db").update("docs", jobs=1)
"""


def test_an_index_killed_while_it_writes_completes_on_the_next_run(tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED], env=os.environ | {"TMPDIR": str(tmp_path)}).returncode == 9
    index = Index("library.db")
    held = list(labels(index))
    assert held == [A, B][: len(held)] and len(index.search("debt")) == len(held)
    assert held + index.update("docs", jobs=1).read == [A, B, C]
    assert tablesift.extract(index.path, jobs=1) == tablesift.extract("docs", jobs=1)
    assert len(index.search("debt")) == 3


def test_it_is_read_while_written_and_a_cancel_keeps_what_is_done(index):
    write_csv(Path("docs/d.csv"), "Dates")
    cancel, seen = threading.Event(), []

    def look(progress):
        script = "import tablesift; print(len(tablesift.Index('library.db').search('debt')))"
        seen.append(int(subprocess.check_output([sys.executable, "-c", script])))
        cancel.set()

    Path(B).unlink()
    with pytest.raises(StoppedError):
        index.update(progress=look, cancel=cancel)
    assert seen == [2] and list(labels(index)) == [A, C]
    assert index.update().read == [str(Path("docs/d.csv"))]


def test_a_newer_index_is_refused_and_left_alone(index, command):
    execute(index, "PRAGMA user_version = 99")
    before = index.path.read_bytes()
    for call in (("index", "docs", "-o", index.path), ("search", index.path, "debt"), ("extract", index.path)):
        status, _, said = command(*call)
        assert status == 2 and "newer tablesift (index format 99" in said
    assert index.path.read_bytes() == before


def test_other_files_are_never_overwritten(command):
    execute(Index("other.db"), "CREATE TABLE theirs (a)")
    Path("notes.txt").write_text("x")
    for name in ("other.db", "notes.txt", A):
        before = Path(name).read_bytes()
        assert command("index", "docs", "-o", name)[0] == command("search", name, "debt")[0] == 2
        assert Path(name).read_bytes() == before


def test_a_wrong_call_makes_no_index(command):
    assert "no file or folder “dcos”" in command("index", "dcos", "-o", "new.db")[2]
    assert "there is no index" in command("search", "new.db", "debt")[2]
    assert "there is no folder" in command("index", "docs", "-o", "nowhere/new.db")[2]
    assert list(Path().iterdir()) == [Path("docs")]


def test_a_damaged_index_says_so(index, command):
    index.path.write_bytes(index.path.read_bytes()[:9000])
    status, _, said = command("search", index.path, "debt")
    assert status == 2 and "is damaged" in said
