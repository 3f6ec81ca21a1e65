"""What users type in rules files besides the English keys and values. Plain texts, but for `REMARK`."""

REMARK = "(note|remark|comment)s?|备注|说明|примечани[ея]|комментарий"
FIVE_TITLES = (
    ("表头包含", "表头不包含", "表格包含", "表格不包含", "页面包含"),
    ("in_header", "not_in_header", "in_table", "not_in_table", "in_page"),
)
STATEMENTS = {
    "balance sheet": ("资产负债表", "баланс", "бухгалтерский баланс"),
    "income statement": ("利润表", "损益表", "отчет о финансовых результатах"),
    "cash flow statement": ("cash flows", "cash flow", "现金流量表", "отчет о движении денежных средств"),
    "key figures": ("主要会计数据",),
}
ENTITIES = {"group": ("consolidated", "合并", "集团"), "parent": ("company", "母公司", "公司")}
STANDARDS = {
    "CAS": ("中国准则", "企业会计准则"),
    "US GAAP": ("美国准则",),
    "IFRS": ("国际准则", "МСФО"),
    "RAS": ("РСБУ",),
}
