import pytest
from msgspec.structs import replace
from statements import statement, write

from tablesift import load_rules
from tablesift.core.model import PageText, ReadOptions
from tablesift.panel.build import report_maker
from tablesift.readers import read_document
from tablesift.rules import select

ROWS = [
    ("Revenue", "9,231|8,114"),
    ("Cost of sales", "(5,809)|(5,162)"),
    ("Gross profit", "3,422|2,952"),
    ("Selling expenses", "(1,017)|(1,003)"),
    ("Administrative expenses", "(1,148)|(1,071)"),
    ("Profit before tax", "1,257|878"),
    ("Income taxes", "(314)|(219)"),
    ("Profit for the year", "943|659"),
]
SWAPPED = [*ROWS[:3], (ROWS[4][0], ROWS[3][1]), (ROWS[3][0], ROWS[4][1]), *ROWS[5:]]


def report_of(tmp_path, rows):
    """The table has these rows, and its page those of `ROWS`."""
    text = "\n".join(["|2022|2021", *map("|".join, rows)])
    write(tmp_path, statement("Consolidated Income Statement", text, "(In thousands of euros)"))
    document = read_document(next(tmp_path.glob("*.html")), ReadOptions())
    lines = ["Consolidated Income Statement", "2022 2021", *(" ".join(row).replace("|", " ") for row in ROWS), "57"]
    tables = tuple(replace(table, pages=(1,)) for table in document.tables)
    rules = load_rules("financial-statements")
    return report_maker(rules)(select(replace(document, tables=tables, texts=(PageText(1, "\n".join(lines)),)), rules))


@pytest.mark.parametrize(("rows", "lost"), [(ROWS, []), (ROWS[:2] + ROWS[3:], ["Gross profit 3,422 2,952"])])
def test_a_lost_subtotal_is_seen_in_the_text_of_the_page(tmp_path, rows, lost):
    report = report_of(tmp_path, rows)
    assert [check.detail.partition(": ")[2] for check in report.checks if check.verdict == "failed"] == lost
    assert not report.results["Income statement"].doubts


def test_labels_that_slip_between_plain_items_are_doubted(tmp_path):
    assert report_of(tmp_path, SWAPPED).results["Income statement"].doubts == ["its labels may have slipped by a row"]
