"""A large table is held in blocks. With the thresholds lowered, small files take that way and must read the same."""

import csv
import pickle
import tracemalloc
from contextlib import contextmanager

import msgspec
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

import tablesift
from tablesift import Cell, extraction
from tablesift.core.cells import Block, PackedCells
from tablesift.meaning import interpretation
from tablesift.readers import decoding
from tablesift.readers.sheets import delimited, store, tables

TITLES = ["Name", "Amount", "金额（万元）", "证券代码", "附注", "Share (%)"]
PLAIN = ["", "Ash", "Item 19", "7", "-250.75", "1,234", "1.234", "2019-03-11", "12.5%"]
RARE = ["-", "1,5", "(1,200)", "$5", "5万元", "收入（万元）", "Earnings per share:", "Basic", "1999千港元", "5×10^3"]
RARE += ["a\nb", " x ", "007", "\ufffd", "１２", "1 234,5", 'a"b', "-0.00", "指标(%)："]
TOP = [["Oak", "1", "2"]] * 20


@contextmanager
def in_blocks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables, "_MOST_LOOSE_CELLS", 0)
        patch.setattr(tables, "CELLS_A_BLOCK", 7)
        patch.setattr(store, "_CELLS_A_CHUNK", 5)
        patch.setattr(store, "_MOST_CHUNKS", 3)
        patch.setattr(delimited, "_LONGEST_PIECE", 11)
        patch.setattr(interpretation, "_MOST_UNPACKED_CELLS", 0)
        patch.setattr(extraction, "_MOST_UNPACKED_CELLS", 0)
        yield


def write(path, rows, separator=",", merges=()):
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
        return path
    with xlsxwriter.Workbook(path, {"strings_to_numbers": True}) as book:
        sheet, style = book.add_worksheet(), book.add_format({"num_format": "#,##0.0;(#,##0.0)"})
        for row in merges:
            sheet.merge_range(row, 1, row, 2, "")
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row, style if index % 2 else None)
    return path


@st.composite
def sheets(draw):
    texts = st.sampled_from(PLAIN + draw(st.lists(st.sampled_from(RARE), max_size=3)))
    body = draw(st.lists(st.lists(texts, min_size=1, max_size=3), min_size=5, max_size=25))
    return [draw(st.permutations(TITLES))[:3], *TOP, *body]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(sheets(), st.sampled_from(["csv", "xlsx"]), st.sampled_from(",;"), st.sets(st.integers(20, 40), max_size=2))
def test_blocks_give_the_same_records(tmp_path_factory, rows, suffix, separator, merges):
    path = write(tmp_path_factory.getbasetemp() / f"blocks.{suffix}", rows, separator, merges)
    expected = tablesift.read(path)
    with in_blocks():
        found = tablesift.read(path)
    assert isinstance(found[0].cells, PackedCells) and isinstance(expected[0].cells, tuple)
    assert found == expected


def test_a_heading_at_the_end_of_one_block_opens_a_table_in_the_next(tmp_path):
    for padding in range(7):
        rows = [["Name", "金额（万元）", "Count"], *TOP, *[["Elm", "1"]] * padding, ["Oak", "1", "2"], ["Fir"]]
        rows += [["Kind", "Place"], *[["Yew", "3", "4"]] * 3]
        path = write(tmp_path / "a.xlsx", rows, merges=[len(rows) - 4])
        with in_blocks():
            found = tablesift.read(path)
        assert found == tablesift.read(path)
        assert [cell.scale for cell in found[0].cells if cell.text == "3.0"][-1] is None


@pytest.mark.parametrize("output", ["out.jsonl", "out.html", "out.md", "out.parquet", "out.xlsx"])
def test_packed_cells_are_written_as_others_are(tmp_path, output):
    path = write(tmp_path / "a.csv", [TITLES[:3], *TOP, *zip(RARE, RARE[1:], RARE[2:], strict=False)])

    def written():
        tablesift.write_tables(tablesift.read(path), tmp_path / output)
        if output.endswith(".xlsx"):
            sheet = load_workbook(tmp_path / output)["tables-0"]
            return [(cell.value, cell.number_format, cell.fill.fgColor.rgb) for row in sheet for cell in row]
        if output.endswith(".parquet"):
            return pytest.importorskip("pyarrow.parquet").read_table(tmp_path / output).to_pylist()
        return (tmp_path / output).read_bytes()

    with in_blocks():
        found = written()
    assert found == written()


def test_packed_cells_act_as_a_tuple():
    cells = (Cell(0, 0, 1, 1, "a\0b"), Cell(0, 1, 2, 1, "", bbox=(1, 2, 3, 4)), Cell(1, 0, 1, 1, "5", "5", 1000))
    packed = PackedCells([Block.of(cells[:2]), Block.of(cells[2:])])
    assert packed == cells == pickle.loads(pickle.dumps(packed)) and hash(packed) == hash(cells)
    assert (len(packed), packed[-1], packed[1:], packed[::-1]) == (3, cells[-1], cells[1:], cells[::-1])
    assert packed != cells[:2]
    with pytest.raises(IndexError):
        packed[3]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_a_character_or_a_quoted_field_may_lie_across_the_pieces_of_a_file(tmp_path, monkeypatch, encoding):
    rows = [["公司名称", "营业收入"], *([f"示例股份有限公司\r\n第{n}号", f"{n},000"] for n in range(1, 40))]
    path = write(tmp_path / "a.csv", rows)
    path.write_bytes(path.read_bytes().decode().encode(encoding))
    monkeypatch.setattr(decoding, "_BYTES_A_PIECE", 301)
    with in_blocks():
        (table,) = tablesift.read(path)
    assert table.to_rows() == [[label.replace("\r\n", ""), figure] for label, figure in rows]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_large_table_takes_a_few_bytes_a_cell(tmp_path, suffix):
    rows = [[f"Town {n}" for n in range(10)], *([f"Item {n}", *[f"{n}.5"] * 9] for n in range(3000))]
    path = write(tmp_path / f"a.{suffix}", rows)
    (table,) = tablesift.read(path)
    assert msgspec.json.decode(msgspec.json.encode(table), type=tablesift.Table) == table
    assert tablesift.extract(path).tables == [table]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(extraction, "_MOST_UNPACKED_CELLS", 0)
        tracemalloc.start()
        packed = tablesift.read(path)
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert packed == [table]
    assert held < 40 * len(table.cells)
