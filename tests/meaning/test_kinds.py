import pytest

from tablesift.language.kinds import is_nil, is_period, is_total
from tablesift.readers.paged.geometry.phrases import is_amount, is_figure


@pytest.mark.parametrize("text", ["-", "——", "n/a", "N/A", "н/д", "无", "不适用", "Nil"])
def test_a_nil_is_one_in_a_cell_and_on_a_page(text):
    assert is_nil(text) and is_figure(text)


@pytest.mark.parametrize(
    "text",
    [
        "2021",
        "2021 год",
        "2021年度",
        "Q1 2021",
        "FY2021",
        "31.12.2021",
        "2021 ⁽¹⁾⁽²⁾",
        "12月31日",
        "113.12.31",
        "113年度",
        "FISCAL 2021",
    ],
)
def test_a_period_is_no_amount(text):
    assert is_period(text) and not is_amount(text)


@pytest.mark.parametrize(
    ("label", "expected"),
    [("小计", True), ("流动资产合计", True), ("Subtotal", True), ("Итого по разделу", True), ("Totally new", False)],
)
def test_totals(label, expected):
    assert is_total(label) == expected
