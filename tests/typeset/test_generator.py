"""The net is only as good as its truth and its judge."""

from collections import Counter

import pypdfium2
import pytest
from msgspec.structs import replace

from tablesift.core.model import Cell, Table
from tests.typeset.judge import compare, true_cells
from tests.typeset.scenes import CASES, typeset


def test_a_case_is_the_same_every_time():
    assert typeset("continued-0")[1] == typeset("continued-0")[1]


@pytest.mark.parametrize("case", list(CASES)[::12])
def test_the_pages_print_all_that_is_true(case):
    book, data = typeset(case)
    printed = Counter("".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(data)))
    contents = [table.content for table in book.tables]
    texts = [cell.text for content in contents for cell in content.cells] + [each.caption or "" for each in contents]
    assert Counter(filter(str.isalnum, "".join(texts))) <= printed


def test_the_judge_takes_the_truth_and_nothing_less():
    book, _ = typeset("single-0")
    (true,) = book.tables
    cells = tuple(Cell(*cell) for cell in true_cells(true))
    table = Table(file="", id="", n_rows=0, n_cols=0, cells=cells)
    table = replace(table, header_rows=true.header_rows, caption=true.content.caption)

    def faults(*tables):
        return [aspect for aspect, fault in compare(book, tables).faults.items() if fault]

    assert faults(table) == []
    assert faults(replace(table, header_rows=9)) == ["headers"]
    assert faults(replace(table, cells=cells[:-1])) == ["cells", "headers"]
    for change in ({"text": "7"}, {"col": 20}, {"row": 99}, {"colspan": 2}):
        assert faults(replace(table, cells=(*cells[:-1], replace(cells[-1], **change)))) == ["cells", "headers"]
    assert "tables" in faults() and "tables" in faults(table, table)
