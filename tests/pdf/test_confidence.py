from pdfs import HEADER, ROWS, numbered_rows

LEDGER = [HEADER, ["Cash", "1,137.21", "2,284.53"], ["Stock", "318.25", "945.07"], ["Loans", "771.64", "108.92"]]
TOTAL = ["Total", "2,227.10", "3,338.52"]


def test_sums_that_hold_raise_it_and_one_that_fails_puts_it_under_review(pdf):
    pdf.rows(100, [*LEDGER, TOTAL])
    pdf.rows(300, [*LEDGER, ["Other", "1,219.40", "5,301.77"]])
    pdf.rows(500, [*LEDGER, ["Total", "2,227.10", "3,838.52"]])
    proved, plain, failed = (table.confidence for table in pdf.tables())
    assert proved > plain > 0.9 > failed


def test_figures_with_no_titles_are_under_review(pdf):
    pdf.grid(100, numbered_rows(4))
    pdf.grid(300, ROWS)
    assert [table.confidence < 0.9 for table in pdf.tables()] == [True, False]


def test_amounts_where_the_labels_belong_are_under_review(pdf):
    pdf.grid(100, [row[1:] for row in (*LEDGER, TOTAL)])
    pdf.grid(300, [*LEDGER, TOTAL])
    assert [table.confidence < 0.9 for table in pdf.tables()] == [True, False]


def test_amounts_grouped_by_spaces_are_no_labels_either(pdf):
    rows = [[f"{n} 200", f"{n} 310", f"{n} 420"] for n in range(1, 5)]
    pdf.grid(100, [HEADER, *rows])
    assert pdf.table().confidence < 0.9


def test_two_figures_in_one_cell_are_under_review(pdf):
    pdf.grid(100, [HEADER, *numbered_rows(12), ["Other", "1,100.00\n2,200.00", "5.00"]])
    assert pdf.table().confidence < 0.9
