import random
import zipfile

import pytest
from msoffcrypto.format.ooxml import OOXMLFile
from office import (
    SALES,
    archive,
    compound_file,
    doc,
    docx,
    html_table,
    open_document,
    raw_xlsx,
    rtf,
    text_file,
    word_cell,
    word_table,
    xlsb,
    xlsx,
)

import tablesift
from tablesift.core.errors import Status, UnreadableError
from tablesift.readers import limits


def refusal(path):
    with pytest.raises(UnreadableError) as caught:
        tablesift.read(path)
    return str(caught.value)


def test_a_password_opens_an_office_file(tmp_path):
    with xlsx(tmp_path / "plain.xlsx", SALES).open("rb") as plain, (tmp_path / "a.xlsx").open("wb") as locked:
        OOXMLFile(plain).encrypt("密码", locked)
    assert tablesift.read(tmp_path / "a.xlsx", password="密码")[0].to_rows() == SALES
    assert refusal(tmp_path / "a.xlsx") == "encrypted: protected by a password: give it with --password"
    with pytest.raises(UnreadableError, match="the password is wrong"):
        tablesift.read(tmp_path / "a.xlsx", password="guess")


def test_protected_files(tmp_path):
    assert refusal(compound_file(tmp_path / "a.xlsx", "EncryptedPackage")).startswith("encrypted")
    parts = {"content.xml": "?", "META-INF/manifest.xml": "<encryption-data/>"}
    assert refusal(archive(tmp_path / "a.odt", parts)).startswith("encrypted")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.docx", b"", "damaged: the file is empty"),
        ("a.xlsx", b"PK\x03\x04cut short", "damaged: not a readable Office file"),
        ("a.doc", bytes(range(256)), "damaged: its content is not that of a .doc file"),
        ("a.pdf", b"<html><body>Please log in", "damaged: a web page saved in place of the PDF"),
        ("a.pdf", b"\x89PNG\r\n", "damaged: a picture that is cut short"),
        ("a.pdf", b"GIF89a", "unsupported: a picture"),
    ],
)
def test_the_reason_names_the_cause(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    assert refusal(tmp_path / name).startswith(reason)


def test_other_office_files_are_unsupported(tmp_path):
    assert refusal(compound_file(tmp_path / "a.doc", "PowerPoint Document")).startswith("unsupported")
    assert refusal(archive(tmp_path / "a.xlsx", {"notes.txt": "x"})).startswith("unsupported")


def test_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_SIZE", limits.UNPACKED_SIZE._replace(most=1))
    assert refusal(raw_xlsx(tmp_path / "a.xlsx", " " * 2**21)) == "too large: over the limit of 1 MB unpacked"


def test_the_size_of_a_pdf(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PDF_SIZE", limits.PDF_SIZE._replace(most=1))
    assert "1 MB for a PDF" in refusal(text_file(tmp_path / "a.pdf", "%PDF-1.7" + " " * 2**21))


def test_repeats_spans_and_nesting_are_refused_before_they_are_laid_out(tmp_path):
    repeated = '<table:table-cell table:number-columns-repeated="99999999"><text:p>x</text:p></table:table-cell>'
    assert "16,384 columns" in refusal(open_document(tmp_path / "a.ods", "spreadsheet", [[repeated]]))
    wide = word_table([[word_cell("x", '<w:gridSpan w:val="999999999"/>')]])
    assert "16,384 columns" in refusal(docx(tmp_path / "a.docx", wide))
    assert "16,384 columns" in refusal(text_file(tmp_path / "a.html", html_table([["<td colspan=999>x</td>"] * 20])))
    nested = ""
    for _ in range(60):
        nested = word_table([[word_cell(nested)]])
    assert "50 tables" in refusal(docx(tmp_path / "b.docx", nested))
    assert "50 tables" in refusal(text_file(tmp_path / "b.html", "<table><tr><td>" * 60))
    assert "2,000 elements" in refusal(text_file(tmp_path / "c.html", "<div>" * 100_000))
    assert "2,000 elements" in refusal(text_file(tmp_path / "d.html", "<span>" * 100_000))


def test_entities_are_not_expanded(tmp_path):
    secret = text_file(tmp_path / "secret.txt", "secret")
    cells = '<c r="A1" t="str"><v>a&e;</v></c><c r="B1"><v>1</v></c>'
    sheet = f'<!DOCTYPE w [<!ENTITY e SYSTEM "{secret.as_uri()}">]><worksheet><row r="1">{cells}</row></worksheet>'
    assert "secret" not in str(tablesift.read(raw_xlsx(tmp_path / "a.xlsx", sheet))[0].to_rows())


def damage(data, rng):
    start = rng.randrange(len(data))
    inserted = rng.choice([b"", b"-", b"99999999999", b'"', b"<", rng.randbytes(3), data[start // 2 : start]])
    return data[:start] + inserted + data[start + rng.choice([0, 1, 8, 200]) :]


@pytest.mark.parametrize(
    "write",
    [
        lambda folder: xlsx(folder / "a.xlsx", SALES, lambda _, sheet: sheet.merge_range("A5:C5", "x")),
        lambda folder: xlsb(folder / "a.xlsb", [["a", "b"], [1, 0.5]]),
        lambda folder: open_document(folder / "a.ods", "spreadsheet", SALES),
        lambda folder: docx(folder / "a.docx", word_table([*SALES, [word_cell("x", '<w:gridSpan w:val="3"/>')]])),
        lambda folder: doc(folder / "a.doc", [("(", bytes.fromhex("096a0000b4f0"))], ["Symbol"], "cp1252"),
        lambda folder: rtf(folder / "a.rtf", SALES),
        lambda folder: text_file(folder / "a.html", html_table(SALES)),
    ],
)
def test_a_damaged_file_gives_tables_or_a_status(tmp_path, write):
    rng, path = random.Random(1), write(tmp_path)
    whole, parts = path.read_bytes(), {}
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as package:
            parts = {name: package.read(name) for name in package.namelist()}
    for _ in range(120):
        if parts and rng.random() < 0.8:
            name = rng.choice(list(parts))
            archive(path, parts | {name: damage(parts[name], rng)})
        else:
            path.write_bytes(damage(whole, rng))
        try:
            assert all(len(table.to_rows()) == table.n_rows for table in tablesift.read(path))
        except UnreadableError as error:
            assert error.status in (Status.DAMAGED, Status.UNSUPPORTED, Status.TOO_LARGE, Status.ENCRYPTED)
