import csv
import io
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from tablesift.panel.csv_lines import line_maker
from tablesift.writers.folder import csv_text


@given(st.lists(st.tuples(st.text(' ,"\r\n=-1a中'), st.none() | st.integers())))
def test_the_lines_are_those_of_the_csv_module(rows):
    expected = io.StringIO(newline="")
    csv.writer(expected).writerows((csv_text(text), number) for text, number in rows)
    assert line_maker({"text": str, "page": int})(rows) == expected.getvalue()


def test_figures_have_no_exponent_and_no_spare_zeros():
    rows = [("a", Decimal("1.50")), ("b", Decimal("2E+3")), ("c", Decimal("-10.00")), ("d", None)]
    assert line_maker({"item": str, "value": Decimal})(rows) == "a,1.5\r\nb,2000\r\nc,-10\r\nd,\r\n"
