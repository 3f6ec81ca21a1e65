import pytest

from tablesift.core.model import Cell, Draft, Reading
from tablesift.meaning.interpretation import interpret


def table(layout, **hints):
    """Rows part at `/` and cells at `|`; `<` continues the cell to the left and `^` the one above."""
    grid = [row.split("|") for row in layout.split(" / ")]
    cells = []
    for row, texts in enumerate(grid):
        for col, text in enumerate(texts):
            if text not in ("", "<", "^"):
                right, below = [*texts[col + 1 :], ""], [*(lower[col] for lower in grid[row + 1 :]), ""]
                rowspan, colspan = (
                    1 + next(i for i, t in enumerate(ts) if t != m) for ts, m in ((below, "^"), (right, "<"))
                )
                cells.append(Cell(row, col, rowspan, colspan, text))
    draft = Draft(id="t1", kind="native", n_rows=len(grid), n_cols=len(grid[0]), cells=cells, **hints)
    return next(interpret(Reading(drafts=[draft]), "a"))


@pytest.mark.parametrize(
    ("depth", "layout"),
    [
        (1, "项目|附注|期末余额 / 流动资产：|| / 货币资金|七、1|33,015.20"),
        (1, "|2019|2018 / Sales|1,200|900"),
        (1, "a|b|c / 1|2|3 / 4|5|6"),
        (1, "Age|5|10|15|20 / Height|110.5|138.2|170.0|176.3"),
        (1, "City|Sales|Cost / Oslo|withheld|15.2 / Rome|20.5|7.5 / Bern|3.5|8.1"),
        (1, "税种|计税依据 / 增值税|销售额 / 所得税|应纳税所得额"),
        (1, "单位名称|期末余额|账龄"),
        (2, "项目|期末余额|< / ^|金额|比例 / 甲|1.5|2.5"),
        (2, "项目|期末余额|< / |金额|比例"),
        (2, "Item|Sales|Share / |tonnes|% / Wheat|120|4.5 / Rye|80|3.0"),
        (2, "Наименование|Код|Сумма / 1|2|3 / Выручка|2110|500 / Расходы|2120|300"),
        (2, "Year|Quarter|<|<|< / ^|1|2|3|4 / Sales|5.5|6.5|7.5|8.5"),
        (2, "独立董事出席情况|<|< / 姓名|应参加次数|缺席次数 / 张三|5|0"),
        (3, "类别|期末|<|< / ^|账面余额|<|账面价值 / ^|金额|比例|^ / 甲|1.5|2.5|3.5"),
        (0, "母公司在职员工的数量（人）|482 / 在职员工的数量合计（人）|3,294"),
        (0, "股票简称|海翔药业|股票代码|002099 / 注册地址|台州市|邮政编码|318000"),
        (0, "境内会计师事务所名称|天健 / 境内会计师事务所报酬|170 / 签字会计师|张三"),
        (0, "Grade:|SNB22 / Use:|Bolts"),
        (0, "会计师事务所|名称|瑞华 / ^|办公地址|北京 / ^|签字会计师姓名|张三"),
        (0, "货币资金|55,321.10|保证金 / 应收票据|2,986.04|质押"),
    ],
)
def test_header_depth(depth, layout):
    assert table(layout).header_rows == depth


def test_markup_counts_but_cannot_cut_a_level_or_take_the_whole_table():
    assert table("a|b / c|d / e|f", header_rows=2).header_rows == 2
    assert table("|2024|< / |金额|比例 / 甲|1.5|2.5", header_rows=1).header_rows == 2
    assert table("Name|Count / a|1 / b|2", header_rows=3).header_rows == 1


def test_paths_leave_out_a_banner_and_the_numbering_of_columns():
    found = table("Отчёт|<|< / Статья|Сумма|< / ^|план|факт / 1|2|3 / Выручка|5.5|6.5 / Расходы|1.5|2.5")
    assert (found.header_rows, found.columns) == (4, (("Статья",), ("Сумма", "план"), ("Сумма", "факт")))


def test_a_frame_has_header_levels_and_numeric_columns():
    frame = table("地区|代码|2024|< / ^|^|人数|金额 / 华东|002099|3|(1,200.50) / ^|000008|4|-").to_pandas()
    assert list(frame.columns) == [("地区", ""), ("代码", ""), ("2024", "人数"), ("2024", "金额")]
    assert list(frame["地区"]) == ["华东", "华东"]
    assert list(frame["代码"]) == ["002099", "000008"]
    assert [str(dtype) for dtype in frame["2024"].dtypes] == ["int64", "float64"]
    assert frame["2024", "金额"].fillna(0).tolist() == [-1200.5, 0]


def test_a_frame_loses_no_word_and_has_no_spacers():
    frame = table("Name||Count / a||1 / || / b||secret").to_pandas()
    assert frame.to_dict("list") == {"Name": ["a", "b"], "Count": [1, "secret"]}
