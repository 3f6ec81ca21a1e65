import pytest

from tablesift.core.model import PageText
from tablesift.meaning.numbers import COMMA, POINT, SPACED_COMMA, is_number, likely_notations, parse_number


@pytest.mark.parametrize(
    ("text", "value", "scale"),
    [
        ("1,556,575,372.45", "1556575372.45", None),
        ("(183,682)", "-183682", None),
        ("（183,682）", "-183682", None),
        ("－１，２３４．５", "-1234.5", None),
        ("−5.0", "-5.0", None),
        ("+211,638,389", "211638389", None),
        (".5", "0.5", None),
        ("1'234.5", "1234.5", None),
        ("$ (1,234)", "-1234", None),
        ("-$12", "-12", None),
        ("人民币0.77", "0.77", None),
        ("人民币0.77元", "0.77", 1),
        ("35.43%注1", "35.43", 0.01),
        ("35.43%（附註2）", "35.43", 0.01),
        ("(31.90%)注 1", "-31.90", 0.01),
        ("(5.2)%", "-5.2", 0.01),
        ("3‰", "3", 0.001),
        ("减少 0.5 个百分点", "-0.5", 0.01),
        ("上升1.62个百分点", "1.62", 0.01),
        ("1.2万元", "1.2", 10_000),
        ("$3.4 billion", "3.4", 10**9),
        ("486,258 户", "486258", 1),
        ("1,234¹", "1234", None),
        ("12.5¹)", "12.5", None),
        ("(12.5¹)", "-12.5", None),
        ("0.91∗∗", "0.91", None),
        ("20345.75-", "-20345.75", None),
        ("0.91**", "0.91", None),
        ("12.5 (a)", "12.5", None),
        ("1.2E-05", "0.000012", None),
        ("1.5×10³", "1500", None),
    ],
)
def test_value_and_own_scale(text, value, scale):
    number = parse_number(text)
    assert (number.value, number.unit and number.unit.scale) == (value, scale)
    assert is_number(text)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "-",
            "—",
            "007",
            "002099",
            "110101199003070011",
            "1-2",
            "— $139,500",
            "2019年",
            "2019-12-31",
            "31.12.2019",
            "1 至 2 年",
        ),
        *(
            "1.",
            "12-",
            "1、",
            "12 (3.4)",
            "1.2.3",
            "1,23,4",
            "5 in",
            "A1",
            "1e5",
            "10⁻³",
            "3/4",
            "(12",
            "12)",
            "--5",
            "²",
        ),
    ],
)
def test_what_is_no_number(text):
    assert not is_number(text)


def test_each_notation_reads_its_own_forms():
    assert parse_number("1 234,5", SPACED_COMMA).value == "1234.5"
    assert parse_number("1.234,5", COMMA).value == "1234.5"
    assert parse_number("1,5", POINT) is None
    assert parse_number("1.234", SPACED_COMMA) is None
    assert parse_number("12 тыс. руб.", SPACED_COMMA).unit.scale == 1000


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Выручка выросла, см. раздел 2.1 и рисунок 3.4 от 01.02.2024", SPACED_COMMA),
        ("Der Umsatz stieg um 3,5 % auf 1.234,56 Euro.", COMMA),
        ("Revenue rose 3.5% to 1,234.56 [1,2].", POINT),
        ("", POINT),
    ],
)
def test_the_documents_notation(text, first):
    assert likely_notations([PageText(1, text)])[0] is first
