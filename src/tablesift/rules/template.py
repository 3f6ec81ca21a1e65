"""What a new rules file holds, with its guidance in English and Chinese."""

from tablesift.core.rules import Rule, RuleSet

TEMPLATE = RuleSet(
    (
        Rule(
            name="Balance sheet",
            caption=("合并资产负债表", "consolidated balance sheets?"),
            not_caption=("母公司",),
            note="An example: by its title.",
        ),
        Rule(name="Staff", contains=("生产人员", "技术人员"), note="An example: by its cells."),
        Rule(name="Audit matters", page_text=("关键审计事项",), note="An example: whole pages."),
    )
)

INTRODUCTION = (
    ("A rule takes a table when all of its conditions hold.", "一条规则的所有条件都满足时，才提取该表格。"),
    (
        "Letter case, full-width forms and spaces in Chinese text are ignored.",
        "不区分大小写、全角半角，不计汉字间的空格。",
    ),
    ("A pattern matches as a regex or as plain text.", "关键词可以是普通文字，也可以是正则表达式。"),
)
IN_TOML = (
    "Give one value or a [list]. Put regexes in 'single quotes'.",
    "可填一个值或一个 [列表]。正则表达式请用单引号。",
)
IN_A_WORKBOOK = (
    "One rule a row. For several values, start a new line in the cell with Alt+Enter.",
    "每行一条规则。要填多个值，请在单元格内按 Alt+Enter 换行。",
)
MEANINGS = {
    "name": ("Names the rule, and its sheet in the output.", "规则名称，也是结果中工作表的名称。"),
    "caption": ("Patterns: a title line above the table matches any of them.", "表格上方的标题含任一关键词。"),
    "not_caption": ("Patterns: that title line matches none of them.", "该标题不含这些关键词。"),
    "title": (
        "Patterns: any is found in a title line or in a heading above.",
        "表格标题或所在章节的标题含任一关键词。",
    ),
    "section": ("Patterns: any is found in the headings that the table stands under.", "所在章节的标题含任一关键词。"),
    "not_section": ("Patterns: none is found in those headings.", "所在章节的标题不含这些关键词。"),
    "contains": ("Texts: all of them occur in the table's cells.", "表格内含有全部这些文字。"),
    "not_contains": ("Texts: none of them occurs in its cells.", "表格内不含这些文字。"),
    "headers": ("Column titles that the table's header resembles.", "表头与这些列名相似。"),
    "signs": (
        "Texts: of several matches, those that show the most of them in titles, headings or cells are kept.",
        "特征文字：有多个匹配时，保留标题、章节或表格内含这些文字最多的。",
    ),
    "min_signs": ("It shows at least this many of the signs.", "至少含有这么多条特征文字。"),
    "min_cells": ("The table has at least this many cells.", "单元格数量的下限。"),
    "min_numeric": (
        "At least this share of the cells below its header are numbers: 0.5.",
        "数字单元格占比的下限，如 0.5。",
    ),
    "page_text": (
        "Patterns: all are found on a page. The rule then takes pages.",
        "页面含全部关键词时输出整页文字，须单独成一条规则。",
    ),
    "statement": (
        "A statement, known by its rows: balance sheet, income statement, cash flow statement or key figures.",
        "按行项目识别的报表：资产负债表、利润表、现金流量表或主要会计数据。",
    ),
    "entity": (
        "Whose statement: group or parent. With none, the group's, or the company's where there is no group.",
        "报表主体：合并或母公司。不填则取合并报表，没有合并报表时取公司报表。",
    ),
    "standard": (
        "The statement is under one of these: CAS, US GAAP, IFRS, RAS.",
        "报表所用准则：CAS、US GAAP、IFRS 或 RAS。",
    ),
    "take": (
        "Of a document's matches: all (the default), first, or one (several are marked ambiguous).",
        "一份文档有多个匹配时：all 全部（默认），first 第一个，one 标为不确定。",
    ),
    "note": ("Your own remark.", "备注。"),
}
