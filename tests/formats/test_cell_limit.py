import pytest

import tablesift
from tablesift.readers import limits
from tablesift.readers.sheets import delimited


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", limits.CELLS._replace(most=60))


@pytest.mark.parametrize("text", ["1,2,3\n" * 21, "1\n" * 61, "1,,2,,3\r" * 21, "1;2\r\n" * 30 + "3"])
def test_a_csv_past_the_limit_is_refused_before_a_cell_is_made(tmp_path, monkeypatch, text):
    monkeypatch.delattr(delimited, "Cell")
    (tmp_path / "a.csv").write_bytes(text.encode())
    with pytest.raises(tablesift.UnreadableError, match="over the limit of 60 cells"):
        tablesift.read(tmp_path / "a.csv")


@pytest.mark.parametrize("line", ["1,2,3\n", "1,2,3,,,,,,\n", '"1,000,000","2,000,000","3,000,000"\n'])
def test_only_filled_cells_count(tmp_path, line):
    (tmp_path / "a.csv").write_text(line * 20)
    assert [len(table.cells) for table in tablesift.read(tmp_path / "a.csv")] == [60]
