import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from tables import write_csv

import tablesift

needs_modes = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX rights")


@pytest.fixture
def index(tmp_path):
    write_csv(tmp_path / "open/a.csv")
    (tmp_path / "zebra").mkdir()
    (tmp_path / "zebra/quagga.csv").write_text("Xylophon,2022,2023\nOkapi,987654321,2\nDebt,3,4\n")
    index = tablesift.Index(tmp_path / "lib.db")
    index.update([tmp_path / "open", tmp_path / "zebra"], jobs=1)
    return index


def traces(index):
    held = b"".join(path.read_bytes() for path in index.path.parent.glob("lib.db*")).lower()
    return [word for word in (b"ylophon", b"kapi", b"87654321", b"quagga") if word in held]


def test_nothing_of_a_forgotten_source_stays_in_the_file(index, tmp_path):
    assert len(traces(index)) == 4
    with closing(sqlite3.connect(index.path)) as db:  # Free pages, as version 0.1 left them.
        db.executescript("PRAGMA secure_delete = OFF; CREATE TABLE old AS SELECT 'okapi'; DROP TABLE old")
    index.update(forget=tmp_path / "zebra")
    assert traces(index) == [] and b"zebra" not in index.path.read_bytes()
    assert len(index.search("cash")) == 1


def test_nor_of_a_deleted_document(index, tmp_path):
    write_csv(tmp_path / "zebra/other.csv")
    (tmp_path / "zebra/quagga.csv").unlink()
    index.update()
    assert traces(index) == []


@needs_modes
def test_a_new_index_is_its_owners_alone(index):
    assert stat.S_IMODE(index.path.stat().st_mode) == 0o600


@needs_modes
@pytest.mark.parametrize(
    ("file", "folder", "password", "left"),
    [(0o644, 0o755, None, 0o644), (0o640, 0o755, None, 0o640), (0o644, 0o700, None, 0o600), (0o644, 0o755, "x", 0o600)],
)
def test_a_shared_index_loses_the_rights_that_a_document_denies(index, tmp_path, file, folder, password, left):
    modes = {"lib.db": 0o644, "open": 0o755, "open/a.csv": 0o644, "zebra": folder, "zebra/quagga.csv": file}
    for name, mode in modes.items():
        (tmp_path / name).chmod(mode)
    index.update(password=password)
    assert stat.S_IMODE(index.path.stat().st_mode) == left
