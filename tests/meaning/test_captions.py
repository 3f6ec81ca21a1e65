import pytest

from tablesift.meaning.captions import (
    find_caption,
    find_notes,
    is_aside,
    is_continuation,
    is_numbered_caption,
    without_continuation,
)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "编制单位：某某股份有限公司",
            "2019 年 12 月 31 日",
            "2019年1—12月",
            "二○一五年度",
            "2019年 单位：元",
            "2019-12-31",
        ),
        *("单位名称：某某公司", "审计类型：未经审计", "2019年1月1日至2019年6月30日止期间"),
        *("√ 适用 □ 不适用", "\uf052适用 □不适用", "Years ended December 31", "(Unaudited)", "на 31 декабря 2020 г."),
    ],
)
def test_asides(line):
    assert is_aside(line)


@pytest.mark.parametrize(
    "line", ["1、合并资产负债表", "2019年主要指标", "12", "1年以内", "1年", "The", "Годовой план", ""]
)
def test_what_is_no_aside(line):
    assert not is_aside(line)


@pytest.mark.parametrize(
    "line",
    [
        "表1 中国人口",
        "表 2-3 参数",
        "附表一",
        "图表 28：在运机组",
        "Table 1. Costs",
        "Table 2 Reports filed",
        "TABLE IV",
        "Таблица А.1 – План",
    ],
)
def test_numbered_captions(line):
    assert is_numbered_caption(line)


@pytest.mark.parametrize(
    "line",
    [
        *("表1中的数据来自年鉴", "表 2 给出了结果，可以看到", "表3所示。", "表一致通过", "Table 2 reports the results"),
        *("Table 3, which", "Table of Contents", "Tables 1 and 2", "Таблица 1 показывает рост", "Table a motion"),
    ],
)
def test_sentences_that_open_like_a_caption(line):
    assert not is_numbered_caption(line)


@pytest.mark.parametrize(
    ("line", "rest"),
    [
        ("合并资产负债表（续）", "合并资产负债表"),
        ("合并资产负债表 - 续", "合并资产负债表"),
        ("续表 3", ""),
        ("Table 1 (continued)", "Table 1"),
        ("Table 1. Continued", "Table 1"),
        ("Продолжение таблицы 2.1", ""),
        ("Окончание табл. 4", ""),
    ],
)
def test_continuations(line, rest):
    assert is_continuation(line)
    assert without_continuation(line) == rest


@pytest.mark.parametrize("line", ["办理手续", "持续经营", "Growth continued", "Discontinued operations"])
def test_what_is_no_continuation(line):
    assert not is_continuation(line)


@pytest.mark.parametrize(
    ("lines", "caption"),
    [
        (["1、合并资产负债表", "编制单位：某公司", "2019年12月31日", "单位：元"], "1、合并资产负债表"),
        (["4. 应收账款", "应收账款并不计息。", "账龄分析如下："], "账龄分析如下："),
        (["Таблица 1", "Выручка по годам", "тыс. руб."], "Таблица 1 Выручка по годам"),
        (["表1 参数", "Table 1 Parameters"], "表1 参数 Table 1 Parameters"),
        (["Table 1. Costs", "The figures are audited."], "Table 1. Costs"),
        (["2、薪酬政策", "公司与员工签订劳动合同。"], None),
        (["Рассчитаем ёмкость", "выходного фильтра по формуле (3.10)"], None),
        (
            ["表1-6中国期刊简表（用于测试跨页表宽低", "于表题的情况）"],
            "表1-6中国期刊简表（用于测试跨页表宽低于表题的情况）",
        ),
        (["13、其他流动资产", "是否已执行新收入准则", "□ 是 √ 否", "单位： 元"], "13、其他流动资产"),
        (["六、主要会计数据", "公司是否需追溯调整 □是 √否"], "六、主要会计数据"),
        (["（3）销售收入是否大于劳务收入", "√ 是 □ 否"], "（3）销售收入是否大于劳务收入"),
        (["Selected Data", "Example Holdings Inc.", "(In millions)"], "Selected Data"),
        (["Example Holdings Limited"], "Example Holdings Limited"),
        (["子公司情况如下：", "北京示例有限公司"], "北京示例有限公司"),
        (["Бухгалтерский баланс", "на 30 сентября 2025 г.", "Организация ПАО «Пример»"], "Бухгалтерский баланс"),
        (["Consolidated Balance Sheets", "2021 2020", "ASSETS"], "Consolidated Balance Sheets"),
        (["STATEMENTS OF COMPREHENSIVE", "INCOME"], "STATEMENTS OF COMPREHENSIVE INCOME"),
        (["42 综合现金流量表（续）", "(c) 债务净额调节"], "(c) 债务净额调节"),
        (["The above Statement of Cash Flows should be read with", "Dividends"], "Dividends"),
        ([], None),
    ],
)
def test_the_caption_among_the_lines_above(lines, caption):
    assert find_caption(lines) == caption


def test_notes_are_rejoined_and_end_where_other_text_begins():
    first = "注1：本公司对单项金额重大的应收账款单独进行测试后未计提坏账准备，因此纳入按信用风"
    assert find_notes([first, "险特征组合。", "资料来源：年鉴。", "5、研发投入"]) == (
        f"{first}险特征组合。",
        "资料来源：年鉴。",
    )
    assert find_notes(["______", "1) Оценка."]) == ("1) Оценка.",)
    assert find_notes(["Other text.", "Note: not this table's."]) == ()
