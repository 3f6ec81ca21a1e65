"""Scans in a batch and in an index."""

import sqlite3
from contextlib import closing
from threading import Event

import pytest
from scanner import scanned_report, slow_page

import tablesift
from tablesift.batch import StoppedError
from tablesift.batch.workers import Worker
from tablesift.index import update


@pytest.fixture
def report(tmp_path):
    (tmp_path / "reports").mkdir()
    return scanned_report(tmp_path / "reports", 5)


def pages_recognised(run, *arguments, **settings):
    seen = []
    run(*arguments, progress=seen.append, **settings)
    return seen[-1].recognised


def test_shared_pages_are_counted_once(report, tmp_path):
    alone, shared = tmp_path / "alone.jsonl", tmp_path / "shared.jsonl"
    assert pages_recognised(tablesift.extract, report, output=alone, jobs=1) == 5
    assert pages_recognised(tablesift.extract, report, output=shared, jobs=2) == 5
    assert alone.read_bytes() == shared.read_bytes() and len(alone.read_bytes().splitlines()) == 5
    assert sorted(path.name for path in tmp_path.iterdir()) == ["alone.jsonl", "reports", "shared.jsonl"]


def test_the_time_limit_starts_again_at_each_page():
    pages = []
    with closing(Worker(lambda: pages.append(None))) as worker:
        assert (worker.call(slow_page, timeout=2), len(pages)) == ("read", 1)


def test_a_resumed_run_goes_on_inside_the_document(report, tmp_path):
    output, cancel = tmp_path / "out.jsonl", Event()
    with pytest.raises(StoppedError):
        tablesift.extract(
            report, output=output, jobs=1, cancel=cancel, progress=lambda now: now.recognised > 2 and cancel.set()
        )
    assert pages_recognised(tablesift.extract, report, output=output, jobs=1) <= 3
    assert len(output.read_bytes().splitlines()) == 5


def test_an_index_keeps_recognised_pages_through_an_upgrade_until_it_forgets_them(report, tmp_path, monkeypatch):
    index = tablesift.Index(tmp_path / "library.db")
    assert pages_recognised(index.update, report.parent, ocr="off") == 0
    assert pages_recognised(index.update, jobs=1) == 5
    assert index.update(ocr="off").read == []
    monkeypatch.setattr(update, "fingerprint", lambda: "a later version")
    report.rename(report.with_name("renamed.pdf"))
    assert pages_recognised(index.update, jobs=1) == 0
    assert [document.outcome.tables for document in index.documents()] == [5]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["library.db", "reports"]
    with closing(sqlite3.connect(index.path)) as db:
        ((pages,),) = db.execute("SELECT pages FROM recognised")
    index.update(forget=report.parent)
    assert pages[100:140] not in index.path.read_bytes()
