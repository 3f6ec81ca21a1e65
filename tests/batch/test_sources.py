import os
import sys

import pytest
from tables import make_table, write_csv

from tablesift import UsageError, write_tables
from tablesift.batch.sources import find_sources


def names(*sources, **options):
    return [source.file.replace(os.sep, "/") for source in find_sources(sources, **options)]


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_folder_gives_its_documents_only(tmp_path):
    for name in ("b/a.PDF", "a.csv", "c.json", "c.txt", "~$a.xlsx", "._a.pdf", ".git/a.csv", "rules.xlsx"):
        write_csv(tmp_path / name)
    for output in ("out.xlsx", "out.html", "out"):
        write_tables([make_table()], output)
    write_tables([make_table()], "b", "csv")
    write_csv(tmp_path / "out/mine.csv")
    assert names(".", leave_out=["rules.xlsx"]) == ["a.csv", "b/a.PDF", "out/mine.csv"]


def test_order_is_kept_and_no_file_is_read_twice(tmp_path):
    for name in ("a.csv", "b.csv", "c[1].txt"):
        write_csv(tmp_path / name)
    assert names("c[1].txt", "b.csv", "*.csv", tmp_path) == ["c[1].txt", "b.csv", "a.csv"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, and any bytes in a name")
def test_links_and_odd_names(tmp_path):
    write_csv(tmp_path / "in" / os.fsdecode(b"\xb1\xed.csv"))
    (tmp_path / "in/loop").symlink_to(tmp_path / "in")
    (tmp_path / "in/gone.pdf").symlink_to("nowhere")
    (tmp_path / "in/same.pdf").symlink_to("nowhere")
    assert names("in") == ["in/gone.pdf", "in/same.pdf", r"in/\udcb1\udced.csv"]


@pytest.mark.parametrize("name", ["nothing.pdf", "*.pdf", ""])
def test_a_missing_source_is_a_wrong_call(name):
    with pytest.raises(UsageError, match="no file or folder"):
        names(name)


def test_the_folders_of_windows_are_not_searched(tmp_path):
    for name in ("$RECYCLE.BIN/S-1-5/$R1.csv", "System Volume Information/a.csv", "$ reports/a.csv"):
        write_csv(tmp_path / name)
    assert names(".") == ["$ reports/a.csv"]


def test_brackets_beside_a_wildcard_are_part_of_the_name(tmp_path):
    for name in ("年报[2024]/a.csv", "年报[2024]/[甲]b.csv", "年报2/c.csv"):
        write_csv(tmp_path / name)
    assert names("年报[2024]/*.csv") == ["年报[2024]/[甲]b.csv", "年报[2024]/a.csv"]
    assert names("*[2024]/[甲]*") == ["年报[2024]/[甲]b.csv"]
    assert names("年报[2024]/[a-c]*.csv") == ["年报[2024]/a.csv"]
    assert len(names(tmp_path / "年报[2024]" / "*.csv")) == 2


@pytest.mark.parametrize("call", ["extract . -o t.jsonl", "index . -o t.db", "panel . --rules us-10k -o t.csv"])
def test_files_of_other_types_are_counted_and_named(command, tmp_path, call):
    for name in ("a.csv", "b.pptx", "c.PPTX", "d.rar", "Thumbs.db", ".hidden"):
        write_csv(tmp_path / name)
    for _ in range(2):  # The first run's output is not among them.
        status, _, err = command(*call.split(), "--quiet")
        assert status == 0
        assert "Left out 3 files of other types:\n  .pptx (2): b.pptx, c.PPTX\n  .rar (1): d.rar\n" in err
