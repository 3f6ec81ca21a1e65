import msgspec
import pytest
from openpyxl import load_workbook

import tablesift
from tablesift import Cell, Table
from tablesift.core import cells
from tablesift.writers import packed, parquet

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
