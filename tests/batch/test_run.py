import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import msgspec
import pytest
from reportlab.pdfgen.canvas import Canvas
from steps import misbehave
from tables import write_csv

import tablesift
from tablesift import Status
from tablesift.batch import Batch, Source
from tablesift.batch import run as running
from tablesift.batch.job import _CELLS_A_PART
from tablesift.core.atomic import replacing
from tablesift.core.spool import Spool
from tablesift.rules import Selection


def test_a_hang_a_crash_or_a_fault_costs_no_other_file(tmp_path):
    paths = [write_csv(tmp_path / f"{name}.csv") for name in ("hang", "crash", "fault", "noisy", "good")]
    results = list(Batch(paths, jobs=2, timeout=3).run(misbehave, str))
    assert [(outcome.status, value) for outcome, value in results] == [
        (Status.TIMED_OUT, ""),
        (Status.DAMAGED, ""),
        (Status.DAMAGED, ""),
        (Status.OK, "noisy"),
        (Status.OK, "good"),
    ]
    assert "exit code 70" in results[1][0].reason
    assert "surprise" in results[2][0].reason


def test_every_bad_file_gets_its_status(tmp_path, example):
    locked = Canvas(str(tmp_path / "locked.pdf"), encrypt="secret")
    locked.drawString(100, 700, "Nothing but prose.")
    locked.save()
    (tmp_path / "cut.pdf").write_bytes(next((example / "reports").iterdir()).read_bytes()[:300])
    (tmp_path / "empty.pdf").touch()
    write_csv(tmp_path / "good.csv")
    files = tablesift.extract(tmp_path).files
    assert [outcome.status for outcome in files] == [Status.DAMAGED, Status.DAMAGED, Status.OK, Status.ENCRYPTED]
    assert all(outcome.reason for outcome in files if outcome.failed)
    assert tablesift.extract(tmp_path / "locked.pdf", password="secret").files[0].status is Status.NO_MATCH
    with pytest.raises(tablesift.UnreadableError):
        tablesift.read(tmp_path / "locked.pdf")


def test_a_pdf_shared_among_workers_gives_the_same_tables(example, monkeypatch):
    monkeypatch.setattr("tablesift.batch.sharing._FEWEST_PAGES_A_SHARE", 1)
    report = min((example / "reports").iterdir())
    assert tablesift.extract(report, jobs=2).tables == tablesift.read(report)
    rules = example / "rules.xlsx"
    assert tablesift.extract(report, rules, jobs=2).tables == tablesift.read(report, rules)


def test_the_last_files_go_largest_first_and_those_that_would_outlast_the_rest_are_shared(tmp_path):
    sources = [Source(str(size), tmp_path / "a.pdf", size * 10**6) for size in (2, 4, 3)]
    assert list(running._schedule(sources, [0, 1, 2], 2)) == [(1, False), (2, True), (0, True)]
    assert list(running._schedule(sources, [0, 1, 2], 1)) == [(0, False), (1, False), (2, False)]


def test_progress_and_cancel(tmp_path):
    paths = [write_csv(tmp_path / f"{name}.csv") for name in ("a", "hang")]
    cancel, seen = threading.Event(), []

    def progress(report):
        seen.append((report.done, report.total))
        if report.done:
            cancel.set()

    with pytest.raises(tablesift.StoppedError):
        list(Batch(paths, jobs=1, progress=progress, cancel=cancel).run(misbehave, str))
    assert seen == [(0, 2), (1, 2)]


KILLED_RUN = """
import os, tablesift
tablesift.extract("in", output="out.jsonl", contains="debt", jobs=1, progress=lambda at: at.done == 3 and os._exit(9))
"""


def test_a_killed_run_resumes_unless_a_file_or_the_rules_changed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "abcde":
        write_csv(tmp_path / "in" / f"{name}.csv")
    (tmp_path / "out.jsonl").write_text("earlier")
    assert subprocess.run([sys.executable, "-c", KILLED_RUN]).returncode == 9
    assert (tmp_path / "out.jsonl").read_text() == "earlier"

    def finished_before(**options):
        cancel, seen = threading.Event(), []
        cancel.set()
        with pytest.raises(tablesift.StoppedError):
            tablesift.extract("in", output="out.jsonl", progress=seen.append, cancel=cancel, **options)
        return seen[0].resumed

    assert finished_before(contains="cash") == 0
    finished = finished_before(contains="debt")
    assert finished >= 3
    write_csv(tmp_path / "in/a.csv", label="Changed")
    assert finished_before(contains="debt") == finished - 1

    for output in ("out.jsonl", "unbroken.jsonl"):
        tablesift.extract("in", output=output, contains="debt")
    assert (tmp_path / "out.jsonl").read_bytes() == (tmp_path / "unbroken.jsonl").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out.jsonl", "unbroken.jsonl"]


def test_urls(tmp_path):
    write_csv(tmp_path / "a.csv")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        urls = [f"http://127.0.0.1:{server.server_port}/{name}" for name in ("a.csv", "gone.html")]
        result = tablesift.extract(urls)
        server.shutdown()
    assert [(table.file, table.to_rows()[1]) for table in result] == [(urls[0], ["Cash", "1", "2"])]
    assert result.files[1].failed and "404" in result.files[1].reason


def test_a_misspelt_setting_is_refused(tmp_path):
    with pytest.raises(TypeError, match="job"):
        tablesift.extract(tmp_path, job=2)


@pytest.mark.parametrize("take", ["all", "first", "one"])
def test_a_document_that_is_written_in_parts_comes_out_whole(tmp_path, take):
    rows = "".join(f"<tr><td>Item {n}<td>{n}<td>{n}.5" for n in range(_CELLS_A_PART // 5))
    page = tmp_path / "long.html"
    page.write_text("".join(f"<h2>Stock {n}</h2><table><tr><th>Item<th>In<th>Out{rows}</table>" for n in range(5)))
    rules = tmp_path / "rules.toml"
    rules.write_text(
        f'[[rule]]\nname = "stock"\ncaption = "Stock [^1]"\ntake = "{take}"\n'
        '[[rule]]\nname = "text"\npage_text = "Stock"'
    )
    (outcome,) = tablesift.extract(page, rules, tmp_path / "out.jsonl").files
    expected = tablesift.read(page, rules)
    assert msgspec.json.Decoder(tablesift.Table).decode_lines((tmp_path / "out.jsonl").read_bytes()) == expected
    assert outcome.found == {"stock": 1 if take == "first" else 4, "text": 1}
    assert (outcome.tables, outcome.pages) == (len(expected), 1)


def test_no_part_holds_much_more_than_its_share_of_cells(tmp_path):
    table = "Item,In,Out\n" + "Cash,1,2\n" * (_CELLS_A_PART // 5)
    (tmp_path / "long.csv").write_text("\n\n\n".join(f"Table {n}\n{table}" for n in range(5)))
    ((_, parts),) = Batch(tmp_path / "long.csv").run_in_parts(Selection.without_texts, Selection, tmp_path / "out")
    assert [len(part.document.tables) for part in parts] == [2, 2, 1]


def test_a_cancel_loses_no_unordered_result_that_progress_has_counted(tmp_path):
    paths = [write_csv(tmp_path / f"{name}.csv") for name in "abc"]
    cancel, results = threading.Event(), []
    batch = Batch(paths, jobs=1, cancel=cancel, progress=lambda now: now.done == 2 and cancel.set())
    with pytest.raises(tablesift.StoppedError):
        results.extend(name for _, name in batch.run(misbehave, str, ordered=False))
    assert results == ["a", "b"]


def test_a_lack_of_memory_or_of_room_is_not_called_damage(tmp_path):
    names = ["full", "greedy"] + ["killed"] * (sys.platform != "win32")
    outcomes = [outcome for outcome, _ in Batch([write_csv(tmp_path / f"{n}.csv") for n in names]).run(misbehave, str)]
    assert {outcome.status for outcome in outcomes} == {Status.TOO_LARGE}
    assert "temporary folder" in outcomes[0].reason and all("memory" in one.reason for one in outcomes[1:])


def test_loading_a_library_does_not_count_towards_the_timeout(tmp_path, monkeypatch):
    (tmp_path / "slow_library.py").write_text("import time; time.sleep(2.2)")
    monkeypatch.syspath_prepend(tmp_path)
    ((outcome, _),) = Batch(write_csv(tmp_path / "importing.csv"), timeout=2).run(misbehave, str)
    assert outcome.status is Status.OK


def test_a_full_temporary_folder_is_named_and_not_the_output(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no room"))
    with pytest.raises(tablesift.UsageError, match=r"temporary folder .*no room"), replacing(tmp_path / "out.csv"):
        Spool(bytes).put(bytes(3_000_000))
    with pytest.raises(tablesift.UsageError, match="temporary folder"):
        tablesift.extract(write_csv(tmp_path / "a.csv"))


def test_a_pdf_is_read_by_one_worker_when_the_temporary_folder_is_full(example, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no room"))
    (outcome,) = tablesift.extract(min((example / "reports").iterdir()), output=tmp_path / "t.jsonl", jobs=2).files
    assert outcome.status is Status.OK
