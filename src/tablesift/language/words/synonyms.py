"""Words that mean the same or the opposite in a title, and those that mean nothing there. Chinese is simplified."""

SYNONYMS = (
    "报酬 薪酬 酬金 薪金 酬劳",
    "员工 职工 雇员 职员",
    "高级管理人员 高管人员 高级管理层 高管",
    "董事监事高级管理人员 董监高",
    "学历 教育程度 文化程度",
    "研发 研究开发 研究与开发 研究及开发",
    "费用 开支",
    "利润 溢利 盈利",
    "现金流量 现金流",
    "所有者 拥有人",
    "子公司 附属公司",
    "关联 关连",
    "借款 借贷",
    "补助 补贴",
    "股利 股息",
    "税费 税金 税项",
    "账款 款项",
    "变动 变化",
    "主要 重要 重大",
    "调节 对账",
    "公允 公平",
    "前五 前5名 前五名 前五大 前5大",
    "前十 前10名 前十名 前十大 前10大",
    "compensation remuneration emoluments",
    "employee staff personnel workforce",
    "revenue sales turnover",
    "earnings profit",
    "expense cost charge",
    "stockholder shareholder",
    "stock share",
    "debt borrowings",
    "tax taxation",
    "repurchase buyback purchase",
    "change movement activity rollforward",
    "вознаграждение оплата",
    "работник сотрудник персонал",
    "расход затрата",
    "кредит заем",
)
"""Not patterns. The first of each group stands for the others."""

OPPOSITES = (
    "应收 应付 预收 预付",
    "短期 长期",
    "收入 支出 成本",
    "收到 支付",
    "资产 负债",
    "客户 供应商",
    "增加 减少",
    "流入 流出",
    "境内 境外",
    "采购 销售",
    "购买 出售",
    "出租 承租",
    "经营 投资 筹资",
    "receivable payable",
    "short long",
    "assets liabilities",
    "customers suppliers",
    "domestic foreign",
    "lessee lessor",
    "operating investing financing",
    "дебиторская кредиторская",
    "краткосрочные долгосрочные",
    "доходы расходы",
    "активы обязательства",
    "выданные полученные",
)
"""Not patterns. Two titles that differ in just such a word name different tables."""
NEGATION = "非 不 未 无 外 non not un не"
"""Not a pattern: a title with one of these added names another table, as 非流动资产 and 营业外收入 do."""

FILLER = (
    "情况表?|明细表?|分类|类别|列示|列表|披露|如下表?(?:所示)?|下表|具体|详情|说明|一览表?|分析|构成|组成|资料|信息"
    "|(?:本?报告期|本期|本年度?)[内末]?|截至|^本?公司|本集团|本行|[的之及和与按]|以及"
    r"|\b(?:follow(?:s|ing)?|tables?|below|above|summar\w+|presents?|presented|shows?|sets? (?:forth|out)|provides?"
    r"|consist(?:s|ed)?|compris\w+|components?|composition|details?|analysis|information|is|are|was|were|as|a|to|our"
    r"|part [ivx]+|its|we|with|from|that|this|these|which|during|except"
    r"|company'?s?|group'?s?|notes?|years?|ended|fiscal|millions?|thousands?"
    r"|таблиц\w+|ниже|следующ\w+|представлен\w*|приведен\w*|состав|структура|расшифровка|сведения|информация|об?|в)\b"
)
"""In folded text: what a title or a lead-in says of any table."""
QUESTION = "^是否|^其他说明|^其中|^其他:?$"
"""A line above a table that does not name it."""
JOINING = "以及|[、及和与的]"
"""Where a title may be cut into the phrases of a rule."""

ENTITY = "母公司|合并"
PARENT_HEADING = (
    "母公司的?(?:财务|会计|报表|资产|利润|现金|所有者权益变动|股东权益变动)"
    "|^(?:本?公司|本行|银行)(?:财务报表|资产负债表|利润表|现金流量表)"
    r"|^(?:notes to the )?(?:parent(?: company| entity)?|company) (?:only |condensed )?"
    "(?:financial|balance|statement|information)"
    "|information of (?:the )?(?:parent|registrant)"
)
GROUP_HEADING = "合并|consolidated"
PARENT_TITLES = "本公司 本行 母公司 公司 company parent bank"
GROUP_TITLES = "本集团 集团 合并 group consolidated"
"""Not patterns: column titles that say whose figures they are."""
