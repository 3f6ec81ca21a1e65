import re

import msgspec
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

import tablesift
from tablesift import Cell, Table
from tablesift.core import cells
from tablesift.meaning.numbers import parse_number
from tablesift.writers import packed, parquet
from tablesift.writers.number_format import as_printed, by_shape

CELLS = (
    *(Cell(0, 0, 1, 1, "Item"), Cell(0, 1, 1, 2, "Year")),
    Cell(1, 0, 3, 1, "Cash", page=2, bbox=(1.0, 2.0, 3.5, 4.0)),
    *(Cell(1, 1, 1, 1, "1,200", "1200", 1000), Cell(1, 2, 1, 1, "5%", "5", 0.01, doubt="faint", confidence=0.5)),
    Cell(3, 2, 1, 1, "0", "0", corrected_from=""),
)
COLUMNS = (("Item",), ("Year", "a"), ("Year", "b"))
TABLE = Table(file="a.pdf", id="t1", n_rows=4, n_cols=3, header_rows=1, columns=COLUMNS, cells=CELLS)


@pytest.fixture(autouse=True, params=[1, 4, 100])
def blocks_of_any_size(request, monkeypatch):
    monkeypatch.setattr(cells, "CELLS_A_BLOCK", request.param)
    monkeypatch.setattr(parquet, "_CELLS_A_GROUP", request.param + 1)


def test_every_field_of_every_cell_arrives():
    sent = msgspec.msgpack.decode(msgspec.msgpack.encode(packed.pack(TABLE)), type=packed.PackedTable)
    assert tuple(cells.PackedCells(sent.blocks)) == CELLS
    assert sent.doubts == ["1 cell in doubt: faint", "1 cell corrected"]


def test_a_merge_reaches_across_blocks(tmp_path):
    tablesift.write_tables([TABLE], tmp_path / "out.xlsx")
    sheet = load_workbook(tmp_path / "out.xlsx")["tables-0"]
    assert sorted(map(str, sheet.merged_cells)) == ["F3:F5", "G2:H2"]
    rows = [("Item", "Year", None), ("Cash", 1200, 0.05), (None, None, None), (None, None, 0)]
    assert [row[5:] for row in sheet.values][1:] == rows


def test_each_cell_keeps_its_table_and_column_in_parquet(tmp_path):
    read_table = pytest.importorskip("pyarrow.parquet").read_table
    tablesift.write_tables([TABLE, msgspec.structs.replace(TABLE, id="t2", columns=())], tmp_path / "out.parquet")
    rows = [(row["id"], tuple(row["column"]), row["text"]) for row in read_table(tmp_path / "out.parquet").to_pylist()]
    assert rows == [("t1", COLUMNS[cell.col], cell.text) for cell in CELLS] + [("t2", (), cell.text) for cell in CELLS]


@given(
    st.sampled_from(["{}", "{}%", "({})", "${}", "{}注1", "{} 万元"]),
    st.one_of(st.floats(-1e11, 1e11).map(repr), st.decimals(-(10**6), 10**6, places=2).map("{:,}".format)),
)
@example("{}", "-0.00")
@example("{}%", "-0.0")
@settings(derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_number_is_written_by_its_shape_as_it_would_be_alone(frame, digits):
    text = frame.format(digits)
    number = parse_number(text)
    found = number and by_shape(re.sub("[1-9]", "0", text), re.sub("[1-9]", "0", number.value))
    if found and (spelt := found[1](text, number.value)):
        assert (float(spelt), found[0]) == as_printed(text, number.value)


def test_parquet_has_plain_columns_and_keeps_every_field(tmp_path):
    read_table = pytest.importorskip("pyarrow.parquet").read_table
    odd = msgspec.structs.replace(TABLE, section=("One", "Two"), cells=(Cell(0, 0, 1, 1, "a\0b"), *CELLS[1:]))
    tablesift.write_tables([odd], tmp_path / "out.parquet")
    found = read_table(tmp_path / "out.parquet")
    assert {str(found[name].type) for name in ("file", "caption", "doubt", "text")} == {"string"}
    for name in ("row", "col", "rowspan", "colspan", "text", "scale", "page", "doubt", "corrected_from"):
        assert found[name].to_pylist() == [getattr(cell, name) for cell in odd.cells]
    assert found["value"].to_pylist() == [None, None, None, 1200, 5, 0]
    assert found["section"].to_pylist() == [["One", "Two"]] * 6
