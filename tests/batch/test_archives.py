import os
import shutil
import zlib
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from office import xlsx

import tablesift
from tablesift import Status
from tablesift.batch import archives
from tablesift.batch.sources import find_sources

CSV = "Item,2022,2023\nCash,1,2\nDebt,3,4\n"


class Legacy(ZipInfo):
    """With its name in a code page, and no flag that says so."""

    def __init__(self, name, encoding):
        super().__init__(name)
        self.comment = name.encode(encoding)

    def _encodeFilenameFlags(self):
        return self.comment, self.flag_bits


def pack(path, members, method=ZIP_DEFLATED):
    Path(path).parent.mkdir(exist_ok=True)
    with ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def posix(name):
    return name.replace(os.sep, "/")


def statuses(*sources, **settings):
    return {posix(one.file): one.status for one in tablesift.extract(sources, jobs=1, **settings).files}


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_member_is_a_document_with_its_own_status():
    members = {"b/bad.pdf": "no", "a.csv": CSV, "c.pptx": "", "__MACOSX/a.csv": "", "b/~$a.docx": "", "d.zip": ""}
    pack("in/all.ZIP", members)
    pack("in/photos.zip", {})
    Path("in/cut.zip").write_bytes(Path("in/all.ZIP").read_bytes()[:60])
    others = []
    assert statuses("in", left_out=others.extend) == {
        "in/all.ZIP/a.csv": Status.OK,
        "in/all.ZIP/b/bad.pdf": Status.DAMAGED,
        "in/all.ZIP/d.zip": Status.UNSUPPORTED,
        "in/cut.zip": Status.DAMAGED,
    }
    assert list(map(posix, others)) == ["in/all.ZIP/c.pptx", "in/photos.zip"]
    assert statuses("in/photos.zip") == {"in/photos.zip": Status.UNSUPPORTED}
    assert tablesift.read("in/all.ZIP/a.csv")[0].to_rows()[1] == ["Cash", "1", "2"]
    Path("in/all.ZIP").unlink()  # Windows would refuse if it were still open.


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "gbk") for name in ("表.csv", "年报/平安银行2020.csv", "報告/財務.csv", "乗務員.csv")),
        ("Баланс 2020.csv", "cp866"),
        ("年报.csv", "utf-8"),
    ],
)
def test_names_as_windows_and_macos_write_them(name, encoding):
    pack("a.zip", {Legacy(name, encoding): CSV})
    assert posix(tablesift.read("a.zip")[0].file) == f"a.zip/{name}"


def test_names_lead_nowhere_and_are_distinct():
    pack("a.zip", {"../../x.csv": CSV, "/X.csv": CSV, "C:\\y.csv": CSV})
    assert [posix(source.file) for source in find_sources("a.zip")] == [
        "a.zip/C_/y.csv",
        "a.zip/X (2).csv",
        "a.zip/x.csv",
    ]


def test_a_workbook_under_the_wrong_name_is_one_document(tmp_path):
    xlsx(tmp_path / "a.zip", [["Item", "Sum"], ["Cash", "1"], ["Debt", "2"]])
    assert statuses("a.zip") == {"a.zip": Status.OK}


def test_limits(monkeypatch):
    pack("rare.zip", {"a.csv": CSV}, ZIP_BZIP2)
    pack("bomb.zip", {"a.csv": bytes(2_000_000)})
    pack("many.zip", {f"{n}.csv": CSV for n in range(4)})
    monkeypatch.setattr(archives, "_BYTES_NEVER_SUSPECT", 1_000_000)
    monkeypatch.setattr(archives, "MEMBERS", archives.MEMBERS._replace(most=3))
    assert statuses(".") == {
        "bomb.zip": Status.TOO_LARGE,
        "many.zip": Status.TOO_LARGE,
        "rare.zip/a.csv": Status.UNSUPPORTED,
    }


def encrypted(content, password):
    """By the ZIP format's traditional cipher, which `zipfile` only reads."""
    keys = [0x12345678, 0x23456789, 0x34567890]

    def mix(key, byte):
        return zlib.crc32(bytes([byte]), key ^ 0xFFFFFFFF) ^ 0xFFFFFFFF

    def absorb(byte):
        keys[0] = mix(keys[0], byte)
        keys[1] = ((keys[1] + keys[0] % 256) * 134775813 + 1) % 2**32
        keys[2] = mix(keys[2], keys[1] >> 24)

    for byte in password:
        absorb(byte)
    for byte in bytes(11) + bytes([zlib.crc32(content) >> 24]) + content:
        yield byte ^ ((keys[2] | 2) * ((keys[2] | 2) ^ 1) >> 8) % 256
        absorb(byte)


def test_a_password_opens_an_archive():
    with ZipFile("a.zip", "w") as archive:
        archive.writestr(entry := ZipInfo("a.csv"), bytes(encrypted(CSV.encode(), "密码".encode("gbk"))))
        entry.flag_bits, entry.CRC, entry.file_size = 1, zlib.crc32(CSV.encode()), len(CSV)
    for password in (None, "wrong"):
        with pytest.raises(tablesift.UnreadableError, match=r"encrypted: .*password"):
            tablesift.read("a.zip", password=password)
    assert tablesift.read("a.zip", password="密码")[0].n_rows == 3


def test_a_panel_knows_a_member_by_its_own_name(example):
    shutil.make_archive("reports", "zip", example / "reports")
    packed, plain = (tablesift.build_panel(where, "cn-annual-report") for where in ("reports.zip", example / "reports"))
    figures = [[(row["code"], row["value"]) for row in panel.rows()] for panel in (packed, plain)]
    assert figures[0] and figures[0] == figures[1]


@pytest.mark.parametrize("source", ["in", "in/a.zip"])
def test_an_index_follows_an_archive(source, tmp_path, monkeypatch):
    def update():
        done = tablesift.Index("lib.db").update(source, jobs=1)
        return [Path(name).name for name in done.read], [Path(name).name for name in done.forgotten]

    Path("home").mkdir()
    monkeypatch.chdir("home")
    pack("in/a.zip", {"a.csv": CSV, "b.csv": CSV + "Tax,5,6\n"})
    assert update() == (["a.csv", "b.csv"], [])
    assert update() == ([], [])
    pack("in/a.zip", {"c.csv": CSV + "Rent,7,8\n", "a.csv": CSV})
    os.utime("in/a.zip", (1e9, 1e9))
    assert update() == (["c.csv"], ["b.csv"])

    whole = Path("in/a.zip").read_bytes()
    Path("in/a.zip").write_bytes(whole[:50])
    assert update() == (["a.zip"], [])
    Path("in/a.zip").write_bytes(whole)
    assert update() == ([], ["a.zip"])
    assert [hit.table.n_rows for hit in tablesift.Index("lib.db").search("rent")] == [4]

    monkeypatch.chdir(shutil.copytree(tmp_path / "home", tmp_path / "copy"))
    assert tablesift.Index("lib.db").update().read == []
    assert {one.path.parents[2].name for one in tablesift.Index("lib.db").documents()} == {"copy"}
