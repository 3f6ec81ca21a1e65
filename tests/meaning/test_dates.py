import pytest

from tablesift.core.model import PageText
from tablesift.meaning.dates import find_day, find_months, find_year, in_arabic
from tablesift.meaning.identity import Identity, code_and_date, identify
from tablesift.panel.periods import read_columns


@pytest.mark.parametrize(
    ("title", "year", "day", "months"),
    [
        ("截至二零二五年三月三十一日止年度", 2025, (3, 31), 12),
        ("民國113年1月1日至12月31日", 2024, (12, 31), 12),
        ("一一二年度", 2023, None, 12),
        ("52 Weeks Ended August 29, 2021", 2021, (8, 29), 12),
        ("Nine months ended 30 September 2021¹", 2021, (9, 30), 9),
        ("2023年前三季度（1-9月）", 2023, None, 9),
        ("За январь - июнь 2024 г.", 2024, None, 6),
        ("На 31.12.2023", 2023, (12, 31), None),
        ("FY2020/21", 2021, None, None),
    ],
)
def test_periods(title, year, day, months):
    assert (find_year(title), find_day(title), find_months(title)) == (year, day, months)


def test_a_period_does_not_leak_into_the_measure():
    (column,) = read_columns([["2023年前三季度（1-9月）"]], Identity(year=2023, kind="Q3"))
    assert (column.period, column.measure) == ("2023Q3", "")
    (column,) = read_columns([["52 Weeks Ended August 29, 2021"]], Identity(year=2021))
    assert (column.period, column.measure) == ("2021", "")


def test_next_years_column_is_next_years():
    assert [column.period for column in read_columns([["2019"], ["2020"]], Identity(year=2019))] == ["2019", "2020"]


@pytest.mark.parametrize(("file", "codes"), [("a.pdf", "200999 000999"), ("900999.pdf", "900999 600998")])
def test_a_company_with_b_shares_has_the_code_of_its_a_shares(file, codes):
    texts = [PageText(1, f"股票代码：{codes}")]
    assert identify(file, texts).code == code_and_date(file, texts)[0] == codes[-6:]


@pytest.mark.parametrize(
    ("title", "expected"), [("113.12.31", "2024.12.31"), ("113.12", "113.12"), ("113.45.67", "113.45.67")]
)
def test_a_dotted_date_of_taiwan_counts_from_1912(title, expected):
    assert in_arabic(title) == expected
