from decimal import Decimal

import pytest
from filings import table, write_report

NOTES = "<h1>第十节 财务报告</h1><h2>七、合并财务报表项目注释</h2>"


@pytest.fixture
def rules(tmp_path):
    def write(text="caption = '名单'"):
        (path := tmp_path / "rules.toml").write_text(f"[[rule]]\nname = 'r'\n{text}\n", encoding="utf-8")
        return path

    return write


def picked(panel, sheet, *titles):
    return [tuple(row[title] for title in titles) for row in panel.rows(sheet)]


def test_pay_of_both_exchanges_is_one_table(tmp_path, panel_of):
    shenzhen = [["姓名", "职务", "年龄", "从公司获得的税前报酬总额"], ["张 三", "董事长", "54", "260.79"]]
    shenzhen += [["李四", "董事", "42", "-"], ["王五", "监事", "40", "12"], ["合计", "--", "--", "272.79"]]
    shanghai = [
        ["姓名", "职务(注)", "任期起始日期", "年初持股数", "年末持股数", "报告期内从公司获得的税前报酬总额（万元）"]
    ]
    shanghai += [["赵六", "总经理", "2014年8月12日", "0", "3,200", "52.40"], ["钱七", "董事", "", "", "", "8"]]
    write_report(tmp_path, table("董事、监事和高级管理人员报酬情况", shenzhen, "单位：万元"), code="000999")
    write_report(tmp_path, table("董事、监事和高级管理人员持股变动及报酬情况", shanghai, "单位：股"))
    panel = panel_of()
    assert picked(panel, "董监高薪酬", "record", "kind", "职务", "年龄", "税前报酬", "持股数", "flags") == [
        ("张三", "record", "董事长", 54, 2_607_900, None, ""),
        ("李四", "record", "董事", 42, None, None, ""),
        ("王五", "record", "监事", 40, 120_000, None, ""),
        ("合计", "total", None, None, 2_727_900, None, ""),
        ("赵六", "record", "总经理", None, 524_000, 3200, ""),
        ("钱七", "record", "董事", None, 80_000, None, ""),
    ]
    frame = panel.to_pandas("董监高薪酬")
    assert frame["税前报酬"].dtype == "float64"
    assert "任期起始日期: 2014-08-12" in frame["other fields"][4]


def test_section_rows_and_inner_headers_become_the_group(tmp_path, panel_of):
    titles = ["营业收入", "营业成本", "毛利率（%）"]
    rows = [["分行业", *titles], ["医药", "600.10", "300", "50.00"], ["酒店", "", "", ""], ["商业", "400.25", "1", "9"]]
    rows += [["分部间抵销", "100.05", "", ""], ["合计", "900.30", "301", "66.5"]]
    rows += [[("主营业务分地区情况", 4)], ["分地区", *titles], ["国内", "900.30", "301", "66.5"]]
    write_report(tmp_path, table("主营业务分行业、分地区情况", rows, "单位：万元"))
    assert picked(panel_of(), "分部收入与成本", "group", "record", "营业收入", "毛利率", "flags") == [
        ("分行业", "医药", 6_001_000, Decimal("0.5"), ""),
        ("分行业", "酒店", None, None, ""),
        ("分行业", "商业", 4_002_500, Decimal("0.09"), ""),
        ("分行业", "分部间抵销", -1_000_500, None, ""),
        ("分行业", "合计", 9_003_000, Decimal("0.665"), ""),
        ("分地区", "国内", 9_003_000, Decimal("0.665"), ""),
    ]


@pytest.mark.parametrize("opening", ["其中：", ""])
def test_parts_are_told_from_records_by_the_sums(tmp_path, panel_of, opening):
    rows = [
        ["产生其他收益的来源", "本期发生额", "上期发生额"],
        ["政府补助", "121.50", "20"],
        [f"{opening}递延", "97.25", "20"],
    ]
    rows += [["直接计入", "24.25", ""], ["综合计划奖励", "3.10", ""], ["", "124.60", "20"]]
    write_report(tmp_path, NOTES, table("44、其他收益", rows))
    assert picked(panel_of(), "政府补助", "section", "kind", "金额 (prior)", "flags") == [
        ("其他收益", kind, prior, "")
        for kind, prior in (("record", 20), ("part", 20), ("part", None), ("record", None), ("total", 20))
    ]


def test_records_that_miss_their_total_are_flagged_and_so_is_their_variable(tmp_path, panel_of):
    rows = [["项目", "本期发生额"], ["广告费", "10.00"], ["业务宣传费", "5.50"], ["运费", "7.00"], ["合计", "29.50"]]
    write_report(tmp_path, NOTES, table("63、销售费用", rows))
    panel = panel_of()
    assert picked(panel, "dataset", "selling_advertising", "doubted") == [(Decimal("15.5"), "selling_advertising")]
    assert picked(panel, "checks", "result", "difference") == [("failed", 7)]


def test_segments_in_columns_are_turned_and_last_years_are_left_out(tmp_path, panel_of):
    def segments(year, revenue):
        rows = [
            [year, "零售", "批发", "合计"],
            ["营业收入", *revenue],
            ["净利润", "", "", "9"],
            ["总资产", "70", "5", "75"],
        ]
        return table("业务分部", rows, "单位：千元")

    write_report(tmp_path, NOTES, segments("2019年度", ["1", "2", "3"]), segments("2020年度", ["10", "20", "30"]))
    assert picked(panel_of(), "报告分部", "record", "营业收入", "资产总额", "flags") == [
        ("零售", 10_000, 70_000, ""),
        ("批发", 20_000, 5_000, ""),
        ("合计", 30_000, 75_000, ""),
    ]


def test_a_table_of_names_is_known_by_itself_and_near_titles_share_a_column(tmp_path, panel_of, rules):
    for code, title in (
        ("600001", "Total compensation"),
        ("600002", "Total compensation"),
        ("600003", "Total compensations"),
    ):
        rows = [["Name", "Position", title], [f"A {code}", "Chair", "12"], [f"B {code}", "Director", "n/a"]]
        write_report(tmp_path, table("名单", rows, "(in thousands of dollars)"), code=code)
    rows = picked(panel_of(rules()), "r", "Position", "total compensation", "currency", "flags")
    assert rows[:2] == [("Chair", 12_000, "USD", ""), ("Director", None, "", "")]
    assert rows[4] == ("Chair", 12_000, "USD", "“total compensations” is put under “total compensation”")


def test_rows_that_companies_share_are_items_and_the_rule_may_say_otherwise(tmp_path, panel_of, rules):
    for code in ("600001", "600002", "600003"):
        write_report(tmp_path, table("名单", [["项目", "金额"], ["甲项", "1"], ["乙项", "2"]]), code=code)
    assert picked(panel_of(rules()), "r", "甲项") == [(1,)] * 3
    told = rules("caption = '名单'\n[[layout]]\nrows = 'records'")
    assert picked(panel_of(told), "r", "record", "value") == [("甲项", 1), ("乙项", 2)] * 3
    for code in ("600001", "600002", "600003"):
        write_report(tmp_path, table("名单", [["项目", "金额"], [f"甲{code}", "1"], [f"乙{code}", "2"]]), code=code)
    assert picked(panel_of(rules()), "r", "value") == [(1,), (2,)] * 3


def test_a_name_merged_over_several_posts_is_one_record(tmp_path, panel_of, rules):
    write_report(
        tmp_path,
        "<h3>名单</h3><p>单位：万元</p><table border=1><tr><th>姓名<th>职务<th>报酬"
        "<tr><td rowspan=2>张三<td>董事<td rowspan=2>10<tr><td>总经理<tr><td>李四<td>监事<td>"
        "<tr><td><td>主席<td>2<tr><td><td>顾问<td>3<tr><td>12.5号<td>监事<td>1</table>",
    )
    assert picked(panel_of(rules()), "r", "record", "职务", "报酬") == [
        ("张三", "董事; 总经理", 100_000),
        ("李四", "监事; 主席", 20_000),
        ("李四", "顾问", 30_000),
        ("12.5号", "监事", 10_000),
    ]


@pytest.mark.parametrize(
    ("levels", "bands"),
    [
        (["博士", "硕士研究生", "大学本科", "专科", "高中及以下"], (3, 4, 8, 16, 7)),
        (["研究生以上", "本科", "大专及大专以下"], (1, 2, None, None, 3)),
        (["本科及以上", "大专", "其他"], (None, None, 2, 4, 1)),
        (["硕士级以上学历", "本科", "大专", "大专业以下"], (1, 2, 4, 8, 3)),
        (["本科以上", "本科以下"], (None, None, None, None, 1)),
    ],
)
def test_education_falls_into_bands(tmp_path, panel_of, levels, bands):
    rows = [["教育程度类别", "数量（人）"], *([level, str(2**at)] for at, level in enumerate(levels))]
    write_report(tmp_path, table("员工情况", [*rows, ["合计", str(2 ** len(levels) - 1)]], ""))
    (row,) = panel_of().rows("员工情况")
    names = ("硕士及以上", "本科", "大专", "大专以下", "本科及以上")
    assert tuple(map(row.get, names)) == bands
    assert not row.keys() & set(levels) - set(names)


@pytest.mark.parametrize("titles", [("Name", "Age", "Position"), ("Ф.И.О.", "Возраст", "Должность")])
def test_an_age_is_a_count_whatever_the_tables_unit(tmp_path, panel_of, rules, titles):
    write_report(tmp_path, table("名单", [titles, ["A", "56", "Chair"], ["B", "41", "Clerk"]], "(in thousands)"))
    assert picked(panel_of(rules()), "r", "record", titles[1].lower(), "flags") == [("A", 56, ""), ("B", 41, "")]


@pytest.mark.parametrize(("whole", "second"), [("政府补助", "1.00"), ("财政拨款", "24.25")])
def test_a_table_that_itemises_a_row_is_not_counted_again(tmp_path, panel_of, whole, second):
    titles = ["项目", "本期发生额"]
    details = table("", [titles, ["甲补贴", "97.25"], ["乙补贴", second]]).replace(
        "<h3></h3>", "<p>计入其他收益的政府补助：</p>"
    )
    write_report(tmp_path, NOTES, table("44、其他收益", [titles, [whole, "121.50"], ["手续费", "3.00"]]), details)
    assert [kind for (kind,) in picked(panel_of(), "政府补助", "kind")] == ["record", "record", "part", "part"]


def test_a_banks_pay_is_its_total(tmp_path, panel_of):
    titles = ["姓名", "已支付薪酬（税前）（1）", "社会保险的单位缴存部分（2）", "税前合计总薪酬（3）=（1）+（2）"]
    rows = [titles, ["张三", "60.00", "20.00", "80.00"], ["李四", "30.00", "5.00", "35.00"]]
    write_report(tmp_path, table("董事、监事和高级管理人员年度薪酬情况", rows, "单位：万元"))
    assert picked(panel_of(), "董监高薪酬", "税前报酬", "flags") == [(800_000, ""), (350_000, "")]
