"""Writes small annual reports of made-up companies, and a five-column rules workbook for them.

python -m examples.reports FOLDER
"""

import random
import sys
from pathlib import Path

from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table
from xlsxwriter import Workbook

FONT = "STSong-Light"
pdfmetrics.registerFont(UnicodeCIDFont(FONT))
BODY = ParagraphStyle("body", fontName=FONT, fontSize=10, leading=18, wordWrap="CJK")
HEADING = ParagraphStyle("heading", BODY, fontSize=12, spaceBefore=14, spaceAfter=6)
CHAPTER = ParagraphStyle("chapter", BODY, fontSize=16, spaceBefore=20, spaceAfter=14, alignment=1)

COMPANIES = {"605999": ("示例机械", "元", 1), "302999": ("样本食品", "千元", 1000)}
YEARS = (2022, 2023)
RULES = (
    ("表头规则", "", "表格内容规则", "", "页面规则"),
    ("表头包含", "表头不包含", "表格包含", "表格不包含", "页面包含"),
    ("合并资产负债表", "母公司", "生产人员", "应付职工薪酬", "关键审计事项"),
    ("合并利润表", "", "技术人员", "", "审计意见"),
    ("合并现金流量表",),
)
SECTIONS = {
    "流动资产": "货币资金 交易性金融资产 应收票据 应收账款 预付款项 其他应收款 存货 合同资产 其他流动资产",
    "非流动资产": "长期股权投资 投资性房地产 固定资产 在建工程 使用权资产 无形资产 商誉 长期待摊费用 递延所得税资产",
    "流动负债": "短期借款 应付票据 应付账款 合同负债 应付职工薪酬 应交税费 其他应付款",
    "非流动负债": "长期借款 租赁负债 递延收益 递延所得税负债",
    "所有者权益": "股本 资本公积 盈余公积",
}


def amounts(seed, year, items, low=1, high=9):
    """A year's figures are the same in every report that prints them."""
    growth = 1.08 ** (year - YEARS[0])
    return {
        item: round(
            random.Random(seed + item).uniform(low, high) * growth * random.Random(f"{year}{item}").gauss(1e7, 4e5), -3
        )
        for item in items.split()
    }


def balance_sheet(seed, year):
    parts = {name: amounts(seed, year, items, high=9 if "资产" in name else 4) for name, items in SECTIONS.items()}
    totals = {name: sum(part.values()) for name, part in parts.items()}
    assets, debts = totals["流动资产"] + totals["非流动资产"], totals["流动负债"] + totals["非流动负债"]
    parts["所有者权益"]["未分配利润"] = assets - debts - totals["所有者权益"]
    after = {"非流动资产": {"资产总计": assets}, "非流动负债": {"负债合计": debts}}
    rows = {}
    for name, part in parts.items():
        rows |= {f"{name}：": None, **part, f"{name}合计": sum(part.values()), **after.get(name, {})}
    return rows | {"负债和所有者权益总计": assets}


def income_statement(seed, year):
    revenue = amounts(seed, year, "一、营业收入", 70, 90)
    costs = amounts(seed, year, "减：营业成本", 35, 45) | amounts(
        seed, year, "税金及附加 销售费用 管理费用 研发费用 财务费用", high=4
    )
    profit = sum(revenue.values()) - sum(costs.values())
    tax = round(profit / 4, -3)
    return (
        revenue
        | costs
        | {"二、营业利润": profit, "三、利润总额": profit, "减：所得税费用": tax, "四、净利润": profit - tax}
    )


def cash_flows(seed, year):
    closing, opening = (balance_sheet(seed, at)["货币资金"] for at in (year, year - 1))
    received = amounts(seed, year, "销售商品、提供劳务收到的现金", 70, 90)
    paid = amounts(seed, year, "购买商品、接受劳务支付的现金 支付给职工以及为职工支付的现金 支付的各项税费", 10, 22)
    operating = sum(received.values()) - sum(paid.values())
    (investing,) = amounts(seed, year, "投资").values()
    return (
        received
        | paid
        | {
            "经营活动产生的现金流量净额": operating,
            "投资活动产生的现金流量净额": -investing,
            "筹资活动产生的现金流量净额": closing - opening - operating + investing,
            "现金及现金等价物净增加额": closing - opening,
            "加：期初现金及现金等价物余额": opening,
            "期末现金及现金等价物余额": closing,
        }
    )


def grid(rows, widths):
    style = [
        ("FONT", (0, 0), (-1, -1), FONT, 9),
        ("GRID", (0, 0), (-1, -1), 0.5, colors.black),
        ("BACKGROUND", (0, 0), (-1, 0), colors.lightgrey),
        ("ALIGN", (1, 1), (-1, -1), "RIGHT"),
        ("ALIGN", (0, 0), (-1, 0), "CENTER"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    return Table(rows, widths, 21, style, repeatRows=1)


def statement(title, figures, seed, code, year):
    name, unit, scale = COMPANIES[code]
    this, last = figures(seed, year), figures(seed, year - 1)
    period = "{}年12月31日" if figures is balance_sheet else "{}年度"
    printed = "{:,.2f}" if scale == 1 else "{:,.0f}"
    rows = [["项目", period.format(year), period.format(year - 1)]]
    rows += [
        [item, *("" if at[item] is None else printed.format(at[item] / scale) for at in (this, last))] for item in this
    ]
    lines = (f"编制单位：{name}股份有限公司", f"单位：{unit} 币种：人民币")
    return [Paragraph(title, HEADING), *(Paragraph(line, BODY) for line in lines), grid(rows, (200, 120, 120))]


def story(code, year):
    name = COMPANIES[code][0]
    staff = {
        item: int(count / 1e5)
        for item, count in amounts(code, year, "生产人员 销售人员 技术人员 财务人员 行政人员").items()
    }
    staff_rows = [[item, f"{count:,}"] for item, count in (staff | {"合计": sum(staff.values())}).items()]
    return [
        Paragraph(f"公司代码：{code} 公司简称：{name}", BODY),
        Spacer(0, 180),
        Paragraph(f"{name}股份有限公司", CHAPTER),
        Paragraph(f"{year}年年度报告", CHAPTER),
        Paragraph("本报告由程序生成，公司和数字均为虚构。", ParagraphStyle("centred", BODY, alignment=1)),
        PageBreak(),
        Paragraph("第一节 公司治理", CHAPTER),
        Paragraph("一、员工情况", HEADING),
        Paragraph("1、专业构成", HEADING),
        grid([["专业构成类别", "专业构成人数"], *staff_rows], (220, 220)),
        Paragraph("第二节 财务报告", CHAPTER),
        Paragraph("一、审计报告", HEADING),
        Paragraph("审计意见：财务报表在所有重大方面公允反映了公司的财务状况、经营成果和现金流量。", BODY),
        Paragraph("关键审计事项：收入确认。", BODY),
        Paragraph("二、财务报表", HEADING),
        *statement("1、合并资产负债表", balance_sheet, code, code, year),
        *statement("2、母公司资产负债表", balance_sheet, f"parent{code}", code, year),
        *statement("3、合并利润表", income_statement, code, code, year),
        *statement("4、合并现金流量表", cash_flows, code, code, year),
    ]


def write_report(path, code, year):
    def furnish(canvas, document):
        canvas.setFont(FONT, 9)
        canvas.drawRightString(A4[0] - 72, A4[1] - 45, f"{COMPANIES[code][0]}股份有限公司{year}年年度报告")
        canvas.drawCentredString(A4[0] / 2, 40, str(document.page))

    SimpleDocTemplate(str(path), pagesize=A4, invariant=True).build(story(code, year), onLaterPages=furnish)


def write_example(folder):
    (folder / "reports").mkdir(parents=True, exist_ok=True)
    for code in COMPANIES:
        for year in YEARS:
            write_report(folder / "reports" / f"{code}_{year + 1}0428.pdf", code, year)
    with Workbook(folder / "rules.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.set_column(0, 4, 18)
        for row, texts in enumerate(RULES):
            sheet.write_row(row, 0, texts)


if __name__ == "__main__":
    write_example(Path(sys.argv[1]))
    print(f"Wrote {len(COMPANIES) * len(YEARS)} reports and a rules workbook to {sys.argv[1]}")
