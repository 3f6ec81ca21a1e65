import pytest

from tablesift.meaning.labels import label_unit, own_unit
from tablesift.meaning.units import find_unit, is_unit_line


@pytest.mark.parametrize(
    ("line", "scale", "currency"),
    [
        ("单位： 元", 1, "CNY"),
        ("单位：万元 币种：人民币", 10_000, "CNY"),
        ("单位：千元 币种：美元", 1000, "USD"),
        ("单位：元 币种人民币", 1, "CNY"),
        ("单位：百万元人民币", 10**6, "CNY"),
        ("金额单位：人民币亿元", 10**8, "CNY"),
        ("（货币单位：人民币百万元）", 10**6, "CNY"),
        ("(除特别注明外，金额单位均为人民币百万元)", 10**6, "CNY"),
        ("(除特别注明外，货币单位均以人民币百万元列示)", 10**6, "CNY"),
        ("（人民币百万元，百分比除外）", 10**6, "CNY"),
        ("人民币千元", 1000, "CNY"),
        ("港幣千元", 1000, "HKD"),
        ("單位：新台幣仟元", 1000, "TWD"),
        ("单位：万股", 10_000, None),
        ("单位：股 币种：人民币", 1, None),
        ("单位：万标准箱", 10_000, None),
        ("单位：千克", 1, None),
        ("（单位：%）", 0.01, None),
        ("RMB’000", 1000, "CNY"),
        ("(in thousands)", 1000, None),
        ("(Dollars in millions, except per share amounts)", 10**6, "USD"),
        ("(In thousands of U.S. dollars)", 1000, "USD"),
        ("RMB’000s", 1000, "CNY"),
        ("Unit: RMB’0,000", 10_000, "CNY"),
        ("Unit: 10,000 yuan", 10_000, "CNY"),
        ("Unit: RMB 100 million", 10**8, "CNY"),
        ("Unit: ten thousand yuan", 10_000, "CNY"),
        ("Unit: 1,000 tons", 1000, None),
        ("US$m", 10**6, "USD"),
        ("($000)", 1000, "USD"),
        ("(in millions; unaudited)", 10**6, None),
        ("(In thousands of Russian roubles)", 1000, "RUB"),
        ("人民币千元（未经审计）", 1000, "CNY"),
        ("(除另有标明外，所有金额均以人民币千元列示)", 1000, "CNY"),
        ("币种：人民币 单位：万元", 10_000, "CNY"),
        ("单位：10⁴m³", 10_000, None),
        ("单位：mg/100g", 1, None),
        ("单位：%，万元", 10_000, "CNY"),
        ("单位：股、万元", 10_000, "CNY"),
        ("单位：吨，万元", None, None),
        ("Unit: kUSD", None, None),
        ("(тыс. кв. м)", 1000, None),
        ("тыс. руб.", 1000, "RUB"),
        ("(в миллионах российских рублей)", 10**6, "RUB"),
        ("Единица измерения: млн руб.", 10**6, "RUB"),
    ],
)
def test_unit_lines(line, scale, currency):
    unit = find_unit(line).unit
    assert (unit.scale, unit.currency) == (scale, currency)
    assert is_unit_line(line)


@pytest.mark.parametrize(
    ("line", "text", "scale"),
    [
        ("编制单位：某某股份有限公司 单位:万元 币种:人民币", "单位:万元 币种:人民币", 10_000),
        ("2019年12月31日 人民币千元", "人民币千元", 1000),
        ("财务附注中报表的单位为：元", "单位为：元", 1),
        ("Net sales were as follows (in millions):", "(in millions)", 10**6),
        ("Таблица 1 – Выручка, тыс. руб.", "тыс. руб.", 1000),
        ("产值/万元", "万元", 10_000),
        ("产量/10⁴t", "10⁴t", 10_000),
        ("Output (10,000 yuan)", "(10,000 yuan)", 10_000),
    ],
)
def test_a_unit_inside_other_text(line, text, scale):
    statement = find_unit(line)
    assert (statement.text, statement.unit.scale) == (text, scale)
    assert not is_unit_line(line)


@pytest.mark.parametrize(
    "line",
    [
        "编制单位：万科股份有限公司",
        "单位：千山区统计局",
        "共支付顾问费人民币300万元。",
        "其中：境外资产 1,234.50（单位：元 币种：人民币），占总资产的比例为 3%。",
        "Revenue rose by $3 million",
        "1 年以内（含 1 年）",
        "$",
        "$100 million",
        "Notes ($1,000)",
        "Length (m)",
    ],
)
def test_what_states_no_unit(line):
    assert find_unit(line) is None


def test_shares_keep_their_own_unit_beside_money():
    table = find_unit("单位：股、万元").unit
    assert [own_unit([label_unit(title)], table).scale for title in ("持股数量", "投资金额")] == [1, 10_000]


@pytest.mark.parametrize(
    "label", ["Income tax at statutory rate", "Доля в прибыли ассоциированных компаний", "Доля меньшинства"]
)
def test_an_amount_that_is_named_like_a_ratio_takes_the_tables_scale(label):
    assert own_unit([label_unit(label)], find_unit("(in millions)").unit).scale == 10**6


@pytest.mark.parametrize("label", ["利息保障倍数", "应收账款周转天数", "期限（月）", "成立年份", "Full-time employees"])
def test_a_count_ignores_the_tables_unit(label):
    assert own_unit([label_unit(label)], find_unit("单位：万元").unit).scale == 1


@pytest.mark.parametrize(
    ("title", "scale", "currency"),
    [
        ("2022 $’000", 1000, "USD"),
        ("2021¹ HK$’000 (restated)", 1000, "HKD"),
        ("CHF000", 1000, "CHF"),
        ("2023 £m", 10**6, "GBP"),
        ("二零二五年千港元", 1000, "HKD"),
        ("Earnings per share (HK cents)", 0.01, "HKD"),
        ("Pence", 0.01, None),
    ],
)
def test_a_unit_in_a_title(title, scale, currency):
    unit = find_unit(title).unit
    assert (unit.scale, unit.currency) == (scale, currency)


@pytest.mark.parametrize(
    ("line", "scale"),
    [
        ("(amounts in thousands, except shares and per share amounts)", 1),
        ("(In millions, except share and per share data)", 1),
        ("(In millions, except per share data)", None),
        ("(In millions, except number of shares which are reflected in thousands)", 1000),
    ],
)
def test_shares_follow_the_exception(line, scale):
    assert find_unit(line).unit.share_scale == scale


def test_the_code_of_a_unit_is_no_part_of_it():
    assert find_unit("Единица измерения: в тыс. рублей по ОКЕИ 384").unit.scale == 1000


@pytest.mark.parametrize(
    ("line", "scale", "share_scale"),
    [
        ("(shares in thousands, amounts in millions)", 10**6, 10**3),
        ("(SHARES IN MILLIONS, DOLLARS IN BILLIONS)", 10**9, 10**6),
        ("(Share amounts in thousands and dollars in millions)", 10**6, 10**3),
        ("(amounts in millions, except share amounts in thousands)", 10**6, 10**3),
        ("(dollars and shares in millions)", 10**6, 10**6),
        ("(In millions - except per share amounts)", 10**6, None),
        ("(millions, except preferred shares)", 10**6, None),
    ],
)
def test_shares_and_money_may_be_named_in_either_order(line, scale, share_scale):
    unit = find_unit(line).unit
    assert (unit.scale, unit.share_scale) == (scale, share_scale)
