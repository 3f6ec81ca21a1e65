import csv
import json
import zipfile

import pytest
from msgspec.structs import replace
from tables import make_document, make_table

import tablesift
from tablesift import UsageError
from tablesift.batch.correcting import digest_of
from tablesift.cli import main
from tablesift.corrections import (
    Correction,
    Fit,
    Result,
    add_correction,
    correct_cell,
    correct_unit,
    load_corrections,
    pick_table,
    reject_table,
    remove_correction,
    select_corrected,
)
from tablesift.rules import RuleSet, make_rule

PAGE = """<meta charset=utf-8><p>Debts</p><p>(in thousands)</p>
<table><tr><th>Item<th>2023<th>2022<tr><td>Loans<td>1,200.50<td>300<tr><td>Bonds<td>300<td></table>
<p>Debts of the parent</p><table><tr><th>Item<th>2023<tr><td>Leases<td>77<tr><td>Other<td>5</table>
<p>Borrowings</p><table><tr><th>Item<th>2023<tr><td>Banks<td>910<tr><td>Owners<td>6</table>"""
DEBTS = RuleSet((make_rule(name="debts", caption="Debts", take="one"),))


@pytest.fixture
def report(tmp_path):
    (tmp_path / "in").mkdir()
    (path := tmp_path / "in" / "a.html").write_text(PAGE, encoding="utf-8")
    return path


def typed(tmp_path, text):
    (path := tmp_path / "typed.csv").write_text(text, encoding="utf-8")
    return path


def cell_at(table, row, col):
    return next(cell for cell in table.cells if (cell.row, cell.col) == (row, col))


@pytest.mark.parametrize("name", ["fixes.csv", "fixes.xlsx"])
def test_a_changed_cell_follows_its_document_to_a_new_name_an_archive_and_an_index(report, tmp_path, name):
    fixes = tmp_path / name
    add_correction(fixes, correct_cell(tablesift.read(report)[0], 1, 1, "1,280.50", digest=digest_of(report)))
    moved = report.rename(report.with_name("b.html"))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(moved, "c.html")
    assert main(["index", str(moved), "-o", str(tmp_path / "i.db"), "--quiet"]) == 0
    for source in (moved, tmp_path / "all.zip", tmp_path / "i.db"):
        cell = cell_at(tablesift.read(source, corrections=fixes)[0], 1, 1)
        assert (cell.text, cell.value, cell.scale, cell.corrected_from) == ("1,280.50", "1280.50", 1000, "1,200.50")


def test_a_typed_file_changes_fills_and_clears_cells(report, tmp_path):
    fixes = typed(
        tmp_path,
        "My corrections\n\nFile;Action;Row;Column;Was;Text;Notes\n"
        "A.html;;;;1200.5;(15);saved by Excel\na.html;;bonds;2022;;42\nin\\a.html;Clear;Loans;;300\n",
    )
    table = tablesift.read(report, corrections=fixes)[0]
    assert table.to_rows()[1:] == [["Loans", "(15)", ""], ["Bonds", "300", "42"]]
    assert [(cell.value, cell.scale) for cell in table.cells if cell.corrected_from is not None] == [
        ("-15", 1000),
        (None, None),
        ("42", 1000),
    ]


def test_a_corrected_unit_rescales_the_table(report, tmp_path):
    fixes = tmp_path / "fixes.csv"
    add_correction(fixes, correct_unit(tablesift.read(report)[0], "单位：万元", digest=digest_of(report)))
    table = tablesift.read(report, corrections=fixes)[0]
    assert (table.scale, cell_at(table, 1, 1).scale, table.corrected_unit) == (10_000, 10_000, True)


def test_a_rejection_settles_an_ambiguous_rule_and_a_pick_overrides_it(report, tmp_path):
    fixes, digest, tables = tmp_path / "fixes.csv", digest_of(report), tablesift.read(report)
    assert [table.ambiguous for table in tablesift.read(report, DEBTS)] == [("debts",)] * 2
    add_correction(fixes, reject_table(tables[1], "debts", digest=digest))
    assert [(table.id, table.ambiguous) for table in tablesift.read(report, DEBTS, corrections=fixes)] == [("t1", ())]
    assert len(tablesift.read(report, corrections=fixes)) == 3
    add_correction(fixes, pick_table(tables[2], "debts", digest=digest))
    assert main(["index", str(report), "-o", str(tmp_path / "i.db"), "--quiet"]) == 0
    for source in (report, tmp_path / "i.db"):
        taken = tablesift.read(source, DEBTS, corrections=fixes)
        assert [(table.id, table.rules, table.method) for table in taken] == [("t3", ("debts",), "picked")]
    add_correction(fixes, reject_table(tables[0], digest=digest))
    assert [table.id for table in tablesift.read(report, corrections=fixes)] == ["t2", "t3"]


def test_a_typed_correction_is_placed_among_all_tables_whatever_the_rules_skip(report, tmp_path):
    assert main(["index", str(report), "-o", str(tmp_path / "i.db"), "--quiet"]) == 0
    fixes = typed(tmp_path, "file,action,row,rule\na.html,reject,Item,banks\n")
    banks = RuleSet((make_rule(name="banks", contains="Banks"),))
    with pytest.warns(UserWarning, match="3 tables fit it"):
        assert len(tablesift.read(tmp_path / "i.db", banks, corrections=fixes)) == 1


def placed(rows, first_row, **fields):
    table = make_table(rows, pages=(4,), **fields)
    boxes = ((cell.col * 50, (cell.row + first_row) * 10) for cell in table.cells)
    cells = (replace(cell, page=4, bbox=(x, y, x + 49, y + 9)) for cell, (x, y) in zip(table.cells, boxes, strict=True))
    return replace(table, cells=tuple(cells))


@pytest.mark.parametrize(
    ("read_now", "first_row", "result", "text"),
    [
        ("180", 0, Result.APPLIED, "130"),
        ("180", 30, Result.APPLIED, "130"),
        ("130", 0, Result.APPLIED, "130"),
        ("999", 0, Result.MISFIT, "999"),
    ],
)
def test_a_correction_survives_another_reading_of_its_table(read_now, first_row, result, text):
    fix = correct_cell(placed([("Item", "2023"), ("Cash", "180")], 1), 1, 1, "130", digest="")
    label = "Cash" if first_row else "Cash at bank"
    now = placed([("Item", "2023"), ("Stock", "180"), (label, read_now)], first_row, id="t7")
    document = select_corrected(make_document(now), None, [Fit(fix)]).document
    assert (document.corrections[0].result, document.tables[0].to_rows()[1:]) == (
        result,
        [["Stock", "180"], [label, text]],
    )


def test_every_correction_is_accounted_for(report, tmp_path, capsys):
    fixes = typed(
        tmp_path,
        "file,row,was,text,digest\na.html,Loans,300,301\na.html,,300,1\na.html,,888,1\nz.pdf,,1,2\n"
        f"a.html,,77,78,sha256:{'0' * 64}\na.html,,910,9l0\n",
    )
    output = tmp_path / "out.jsonl"
    assert main(["extract", str(report.parent), "--corrections", str(fixes), "-o", str(output), "--quiet"]) == 0
    said = capsys.readouterr().err
    for words in (
        "1 of 6 applied",
        "row 3 no longer fits: 2 cells fit it",
        "row 4 no longer fits: there is no cell with text “888”",
        "row 5 is not used: its document is not among those read",
        "row 6 is for another file",
        "row 7 no longer fits: “9l0” cannot be read as a number",
    ):
        assert words in said
    records = map(json.loads, output.read_text(encoding="utf-8").splitlines())
    assert [cell["text"] for record in records for cell in record["cells"] if cell["corrected_from"]] == ["301"]


def test_a_name_that_two_documents_have_is_refused(report, tmp_path):
    (tmp_path / "in" / "2022").mkdir()
    (tmp_path / "in" / "2022" / "a.html").write_text(PAGE, encoding="utf-8")
    with pytest.raises(UsageError, match="2 documents are named"):
        tablesift.extract(report.parent, corrections=typed(tmp_path, "file,was,text\na.html,77,78\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version,file,text,shade\n2,a.pdf,1,red\n", "version 2"),
        ("file,was,txet\na.pdf,1,2\n", "did you mean “text”"),
        ("file,was,text\na.pdf,1,200,1,300\n", "quotation marks"),
        ("file,page,was,text\na.pdf,iv,1,2\n", "row 2: page is “iv”"),
        ("file,action,page\na.pdf,pick,3\n", "needs the rule"),
        ("file,was,text\na.pdf,1,\n", "needs the right text"),
        ("file,page,unit\na.pdf,1,lots\n", "no known unit"),
        ("Item,2023\nCash,1\n", "no corrections file"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(UsageError, match=message):
        load_corrections(typed(tmp_path, text))


@pytest.mark.parametrize("name", ["fixes.csv", "fixes.xlsx"])
def test_the_file_keeps_texts_and_one_correction_a_place(tmp_path, name):
    fixes = tmp_path / name
    fix = Correction(file="a.pdf", page=3, was="=SUM(A1)", text="-1,200.50", row="007", cell=(0, 0), point=(1.5, 20))
    add_correction(fixes, replace(fix, text="5"))
    add_correction(fixes, fix)
    assert [replace(one, where="") for one in load_corrections(fixes).entries] == [fix]
    if name.endswith("csv"):
        assert "'=SUM(A1)" in list(csv.reader(fixes.read_text(encoding="utf-8").splitlines()))[1]
    remove_correction(fixes, fix)
    assert load_corrections(fixes).entries == ()
