"""Small annual reports as HTML, for the panel's tests."""

from html import escape

FILLER = [[f"其他项目{letter}", "", ""] for letter in "甲乙丙丁戊己"]


def table(title, rows, unit="单位：元", header=True):
    """A row is a list of texts; a cell given as (text, columns) is merged."""

    def cell(content, tag):
        text, span = content if isinstance(content, tuple) else (content, 1)
        return f'<{tag} colspan="{span}">{escape(text)}</{tag}>'

    lines = ["".join(cell(one, "th" if at < header else "td") for one in row) for at, row in enumerate(rows)]
    return f"<h3>{title}</h3><p>{unit}</p><table border=1>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def balance_sheet(title="1、合并资产负债表", assets=("300.00", "250.00"), equity="所有者权益合计", more=(), **layout):
    rows = [["项目", "期末余额", "期初余额"], ["货币资金", *assets], *FILLER, *more, ["资产总计", *assets]]
    rows += [["负债合计", "100.00", "100.00"], [equity, "200.00", "150.00"]]
    return table(title, rows, **layout)


def income_statement(title="3、合并利润表", tax=("10", "5"), more=(), **layout):
    rows = [
        ["项目", "本期发生额", "上期发生额"],
        ["一、营业收入", "90", "80"],
        ["减：营业成本", "40", "40"],
        *FILLER,
        *more,
    ]
    rows += [["四、利润总额（亏损总额以“－”号填列）", "50", "40"], ["减：所得税费用", *tax], ["五、净利润", "40", "35"]]
    return table(title, [*rows, ["（一）基本每股收益", "0.12", "0.11"]], **layout)


def cash_flows(title="5、合并现金流量表", closing="30"):
    rows = [["项目", "本年数", "上年数"], ["销售商品、提供劳务收到的现金", "4", "4"], *FILLER]
    rows += [
        ["经营活动现金流入小计", "4", "4"],
        ["支付其他与经营活动有关的现金", "1", "2"],
        ["经营活动现金流出小计", "1", "2"],
        ["经营活动产生的现金流量净额", "3", "2"],
        ["投资活动产生的现金流量净额", "(13)", "13"],
    ]
    rows += [["现金及现金等价物净(减少)/增加额", "(10)", "15"], ["加：年初现金及现金等价物余额", "40", "25"]]
    return table(title, [*rows, ["六、年末现金及现金等价物余额", closing, "40"]])


def write_report(folder, *parts, code="600999", year=2020, title="年年度报告", name=None):
    path = folder / (name or f"report-{code}-{year}.html")
    cover = f"<p>公司代码：{code} 公司简称：示例股份</p><p>{year} {title}</p>"
    path.write_text(f'<!doctype html><meta charset="utf-8"><body>{cover}{"".join(parts)}', encoding="utf-8")
    return path
