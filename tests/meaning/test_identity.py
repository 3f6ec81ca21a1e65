import pytest

from tablesift.core.model import PageText
from tablesift.meaning.identity import code_and_date, identify


def pages(*texts):
    return [PageText(number, text) for number, text in enumerate(texts, 1)]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (
            ["示例股份有限公司\n2019 年年度报告\n2020 年 01 月", "股票简称 示例股份 股票代码 002999"],
            "002999 示例股份 2019 annual",
        ),
        (["2015 年年度报告\n公司代码：600999 公司简称：*ST 示例"], "600999 *ST示例 2015 annual"),
        (["二○一五年年度报告全文", "股票简称：示例\n股票代码：763\n股票代码：000999"], "000999 示例 2015 annual"),
        (["示例股份有限公司 2021 年年度报告摘要\n证券代码：300999"], "300999 示例股份有限公司 2021 summary"),
        (["证券代码：000999 证券简称：示 例 A 公告编号：2025-1\n2025 年第三季度报告"], "000999 示例A 2025 Q3"),
        (["示例股份有限公司\n2022 年半年度报告"], "None 示例股份有限公司 2022 half-year"),
        (["", "2018年报\n股票简称 股票代码\nA股 上海证券交易所 示例 601999"], "601999 None 2018 annual"),
        (["2025\nANNUAL REPORT\n年度報告\n示例有限公司\n股份代號 : 999"], "0999.HK 示例有限公司 2025 annual"),
        (
            ["For the fiscal year ended January 2, 2021\nExample Inc.\n(Exact name of Registrant as specified)"],
            "None Example Inc. 2020 annual",
        ),
    ],
)
def test_identity_from_the_first_pages(texts, expected):
    identity = identify("a.pdf", pages(*texts))
    assert f"{identity.code} {identity.name} {identity.year} {identity.kind}" == expected


def test_other_companies_in_the_glossary_are_passed_over():
    glossary = "甲公司 指 甲股份有限公司（股票简称：甲股份，股票代码：600111）"
    glossary += "\n乙公司 指 乙股份有限公司，\n证券代码：837156，系子公司"
    identity = identify("a.pdf", pages("2020 年年度报告", glossary, "股票简称 示例股份 股票代码 002999"))
    assert (identity.code, identity.name) == ("002999", "示例股份")


def test_a_profile_on_the_last_pages():
    assert identify("a.pdf", pages("股份代號：2318", *["正文"] * 50, "A股 示例 601999")).code == "601999"


def test_the_file_name_is_a_fallback():
    named = identify("600999_2018.pdf", [])
    assert (named.code, named.year) == ("600999", 2018)
    printed = identify("600999_2018.pdf", pages("2019 年年度报告\n公司代码：600888"))
    assert (printed.code, printed.year) == ("600888", 2019)
    assert identify("20200123_002099.pdf", []).year is None


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("603668_20230428_4V10.pdf", ("603668", "2023-04-28")),
        ("in\\600000\\20200123_002099.pdf", ("002099", "2020-01-23")),
        ("2020-01-23__某公司__002099__某__2019年__年度报告.pdf", ("002099", "2020-01-23")),
        ("SH600999.pdf", ("600999", None)),
        ("1209162828.PDF", (None, None)),
        ("sales_202001.xlsx", (None, None)),
        ("600001_600002_20231399.pdf", (None, None)),
    ],
)
def test_code_and_date_in_a_file_name(file, expected):
    assert code_and_date(file, []) == expected
