"""Small reports under each standard, as HTML. A statement is typed as lines of cells parted by |."""

from filings import table


def statement(title, text, unit=""):
    return table(title, [line.strip().split("|") for line in text.strip().splitlines()], unit)


def write(folder, *parts, name="report.html"):
    (folder / name).write_text(f'<!doctype html><meta charset="utf-8"><body>{"".join(parts)}', encoding="utf-8")


US_COVER = """<p>FORM 10-K</p><p>For the fiscal year ended January 29, 2022</p><p>Commission File No. 1-23456</p>
<p>______ EXAMPLE STORES, INC.</p><p>(Exact name of registrant as specified in its charter)</p>
<p>Our stock trades under the symbol “EXS”.</p>"""
US_BALANCE = """
    |January 29, 2022|January 30, 2021
    ASSETS||
    Current assets:||
    Cash and cash equivalents|$8,041|$16,803
    Merchandise inventories|12,667|9,234
    |20,708|26,037
    Property and equipment, net|9,172|7,885
    Goodwill|7,973|1,591
    |$37,853|$35,513
    LIABILITIES AND STOCKHOLDERS’ EQUITY||
    Current liabilities:||
    Accounts payable|$5,962|$4,027
    Accrued liabilities|5,611|5,604
    Total current liabilities|11,573|9,631
    Long-term debt|4,519|8,116
    Common stock, $0.01 par value per share|772|779
    Retained earnings|21,475|17,131
    Less: Treasury stock|883|519
    Total stockholders’ equity|21,364|17,391
    Noncontrolling interests|397|375
    Total equity|21,761|17,766
    |$37,853|$35,513
"""
US_INCOME = """
    |2021 (52 Weeks)|2020 (53 Weeks)
    Net sales|$88,583|$74,481
    Membership fees|1,204|1,093
    Total revenues|89,787|75,574
    Cost of sales|(58,781)|(53,652)
    Selling, general and administrative expenses|(18,517)|(15,873)
    Income before income taxes|12,489|6,049
    Income tax (expense) benefit|(3,482)|171
    Net income including noncontrolling interests|9,007|6,220
    Net income attributable to noncontrolling interests|(722)|(574)
    Net income attributable to Example Stores|$8,285|$5,646
    Earnings per share:||
    Basic:||
    Continuing operations|$3.99|$2.68
    Discontinued operations|(0.08)|—
    Net income|$3.91|$2.68
    Weighted average shares outstanding:||
    Basic|2,118,926|2,106,716
"""
US_FLOWS = """
    |2021|2020
    Net income including noncontrolling interests|$9,007|$6,220
    Depreciation and amortization|1,974|1,762
    Changes in inventories|(3,433)|2,851
    Cash provided by operations|7,548|10,833
    Capital expenditures|(3,261)|(1,593)
    Acquisitions, net of cash acquired|(6,382)|(417)
    Net cash used in investing activities|(9,643)|(2,010)
    Repayments of long-term debt|(3,597)|(1,208)
    Dividends paid|(3,070)|(2,114)
    Net cash used in financing activities|(6,667)|(3,322)
    Net increase (decrease) in cash and cash equivalents|(8,762)|5,501
    Cash and cash equivalents at beginning of year|16,803|11,302
    Cash and cash equivalents at end of year|$8,041|$16,803
"""


def us_statements(balance=US_BALANCE, income=US_INCOME, flows=US_FLOWS):
    unit = "(In thousands, except per share data)"
    return (
        statement("Consolidated Balance Sheets", balance, unit)
        + statement("Consolidated Statements of Earnings", income, unit)
        + statement("Consolidated Statements of Cash Flows", flows, unit)
    )


HONG_KONG = statement(
    "綜合損益及其他全面收益表",
    """
    |附註|二零二一年千港元|二零二零年千港元
    收益|5|223,076|303,912
    銷售成本||(202,198)|(267,884)
    毛利||20,878|36,028
    行政開支||(45,731)|(25,103)
    除稅前（虧損）╱溢利|7|(24,853)|10,925
    所得稅抵免╱（開支）|10|1,007|(732)
    年內（虧損）╱溢利||(23,846)|10,193
    以下人士應佔：|||
    本公司擁有人||(21,267)|10,299
    非控股權益||(2,579)|(106)
    每股（虧損）╱盈利|||
    基本及攤薄（港仙）|11|(2.66)|1.29
    """,
    "截至二零二一年九月三十日止年度",
) + statement(
    "綜合財務狀況表",
    """
    |附註|二零二一年千港元|二零二零年千港元
    非流動資產|||
    物業、廠房及設備|14|6,484|3,788
    使用權資產|15|6,205|8,940
    ||12,689|12,728
    流動資產|||
    貿易及其他應收款項|18|127,803|43,295
    銀行結餘及現金|21|105,911|132,076
    ||233,714|175,371
    流動負債|||
    貿易及其他應付款項|25|59,173|40,438
    銀行借款|26|7,762|4,334
    ||66,935|44,772
    流動資產淨值||166,779|130,599
    資產淨值||179,468|143,327
    股本|22|8,000|8,000
    儲備||171,468|135,327
    權益總額||179,468|143,327
    """,
    "於二零二一年九月三十日",
)

TAIWAN = statement(
    "個體綜合損益表",
    """
    代碼|項目|113年度金額|%|112年度金額|%
    4000|營業收入淨額|$4,832,437|100|$4,125,903|100
    5000|營業成本|(4,211,508)|(87)|(3,718,664)|(90)
    5900|營業毛利|620,929|13|407,239|10
    6200|管理費用|(238,115)|(5)|(197,342)|(5)
    7900|稅前淨利|382,814|8|209,897|5
    7950|所得稅費用|(68,876)|(2)|(50,615)|(1)
    8200|本期淨利|$313,938|6|$159,282|4
    9750|基本每股盈餘|$4.27||$2.14|
    """,
    "單位：新台幣仟元",
)

BRITAIN = statement(
    "Consolidated income statement",
    """
    |Note|2022/23 Underlying £m|2022/23 Exceptional £m|2022/23 Total £m|2021/22 Total £m
    Revenue|2|1,284.6|12.3|1,296.9|1,102.4
    Operating costs|3|(1,021.9)|(48.7)|(1,070.6)|(931.7)
    Profit before taxation||262.7|(36.4)|226.3|170.7
    Taxation|6|(51.2)|7.1|(44.1)|(35.8)
    Profit for the year||211.5|(29.3)|182.2|134.9
    Basic earnings per share|8|14.5p||12.5p|9.3p
    """,
    "for the year ended 31 March 2023",
)

RUSSIA = statement(
    "Отчет о финансовых результатах",
    """
    Пояснения|Наименование показателя|Код|За январь - сентябрь 2024 г.|За январь - сентябрь 2023 г.
    11|Выручка|2110|15 826 573|12 417 902
    |Себестоимость продаж|2120|(13 904 118)|(11 058 331)
    |Валовая прибыль (убыток)|2100|1 922 455|1 359 571
    12|Управленческие расходы|2220|(2 206 437)|(1 013 640)
    |Прибыль (убыток) до налогообложения|2300|(283 982)|345 931
    |Налог на прибыль|2410|56 796|(69 186)
    |Чистая прибыль (убыток)|2400|(227 186)|276 745
    """,
    "Единица измерения: тыс. руб.",
)
