import pytest
from office import raw_xlsx

import tablesift
from tablesift.readers import limits
from tablesift.readers.sheets import delimited, xlsx


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", limits.CELLS._replace(most=60))


@pytest.mark.parametrize("text", ["1,2,3\n" * 21, "1\n" * 61, "1,,2,,3\r" * 21, "1;2\r\n" * 30 + "3"])
def test_a_csv_past_the_limit_is_refused_before_a_cell_is_made(tmp_path, monkeypatch, text):
    monkeypatch.delattr(delimited, "SheetBuilder")
    (tmp_path / "a.csv").write_bytes(text.encode())
    with pytest.raises(tablesift.UnreadableError, match="over the limit of 60 cells"):
        tablesift.read(tmp_path / "a.csv")


@pytest.mark.parametrize("line", ["1,2,3\n", "1,2,3,,,,,,\n", '"1,000,000","2,000,000","3,000,000"\n'])
def test_only_filled_cells_count(tmp_path, line):
    (tmp_path / "a.csv").write_text(line * 20)
    assert [len(table.cells) for table in tablesift.read(tmp_path / "a.csv")] == [60]


def sheet_of(rows, cell):
    cells = ("".join(cell.format(f"{col}{row}") for col in "ABC") for row in range(1, rows + 1))
    return f"<worksheet>{''.join(f'<row>{row}</row>' for row in cells)}</worksheet>"


@pytest.mark.parametrize("cell", ['<c r="{}"><v>1</v></c>', "<c><v>1</v></c>"])
def test_a_workbook_past_the_limit_is_refused_before_a_cell_is_made(tmp_path, monkeypatch, cell):
    assert len(tablesift.read(raw_xlsx(tmp_path / "a.xlsx", sheet_of(20, cell)))[0].cells) == 60
    monkeypatch.delattr(xlsx, "SheetBuilder")
    with pytest.raises(tablesift.UnreadableError, match="over the limit of 60 cells"):
        tablesift.read(raw_xlsx(tmp_path / "b.xlsx", sheet_of(21, cell)))


def test_blank_cells_of_a_workbook_do_not_count(tmp_path):
    path = raw_xlsx(tmp_path / "a.xlsx", sheet_of(20, '<c><v>1</v></c><c s="1"></c>'))
    assert sum(len(table.cells) for table in tablesift.read(path)) == 60
