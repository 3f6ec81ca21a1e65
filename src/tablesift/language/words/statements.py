"""What surrounds financial statements. Patterns for folded text in simplified characters.

The names of the statements and of their items are data of `tablesift.standards`.
"""

GROUP_TITLE = (
    r"合并|综合(?!收益表|损益表|收益报表)|集团(?=资产|财务状况|利润|损益|现金)|(?<!un)(?<!non-)consolidated"
    r"|\bgroup (?=stat|bal|inc|cash)|консолидир"
)
PARENT_TITLE = (
    r"母公司|个体|个别|(?<!有限)(?:公司|本行|银行)(?=的?(?:资产|财务状况|利润|损益|现金|[及和与]合并))"
    r"|\bparent\b|(?:^|and |[-–—(] ?)(?:the )?(?:company|bank)\b|separate|stand-?alone|(?:un|non-)consolidated"
    r"|of the company$"
)
GROUP_OR_COMPREHENSIVE = "综合"
"""Hong Kong's word for consolidated is the mainland's and Taiwan's for comprehensive."""
GROUP_COLUMN = r"合并|集团|\bgroup\b|consolidated"
PARENT_COLUMN = r"公司|本行|银行|\b(?:company|parent|bank)\b"
NO_TITLE = (
    r"附注[为乃系是]|组成部分|accompanying|notes? (?:to|on)|conjunction|[。;]$|[a-z]{3}\.$|表日|\b(?:in|on|to"
    r"|from|within) (?:the|our) "
)
NOT_PRIMARY_TITLE = (
    "摘要|概要|分析|变动|补充|分部|备考|调节|主要|项目|影响|注释|五年"
    r"|summar|selected|highlight|pro.?forma|segment|consolidating|reconcil|quarterly|\bdata\b|information"
    r"|impact|effect|five.year"
)
NOT_PRIMARY_SECTION = (
    "讨论|董事会报告|会计政策|首次执行|项目注释|报表附注|补充资料|discussion and analysis|selected financial"
    "|^notes to|financial review"
)
CHANGE_COLUMN = "变动|增减|增长|同比|比重|占比|change|variance|increase|изменени"
BRIDGE_COLUMN = (
    "调整数|调整金额|影响|差异|抵销|重分类|(?<!fair value )adjustment|elimination|guarantor|reclassif|effect|impact"
)
"""A table that leads from one statement to another: an old standard's to a new one's, or the parts' to the group's."""
TOTAL_COLUMN = r"[合总]计|总额|\b(?:total|statutory|reported)\b"
QUARTER_TITLE = "本报告期"
"""Until 2021 a third quarter's report had statements for the quarter and for the year to date."""
GROUP_IN_TEXT = "consolidated financial statements|consolidated statements|综合财务报表"
SUPERSEDED_COLUMN = r"调整前|重述前|重列前|previously|before restate"
SHARE_COLUMN = r"^[%％]$|[(]%[)]|比例|比重|占比|% of|percent"
NOTE_REFERENCE = (
    r"(?:附?注释?)?[一二三四五六七八九十]+(?:[、.]?\(?[\d一二三四五六七八九十]+\)?)*|notes? ?\d.*|\d{1,2}"
    r"(?:\.\d{1,2})?(?: ?\(\w{1,3}\))*"
)
BETWEEN_NOTES = "[,、及/ ]+"
BARE_TOTAL = "合计|总计|小计|总额|(?:sub)?total|итого|всего"
LOST_PUNCTUATION = "^[一二三四五六七八九十]?[加减]?"
"""Old PDFs lose the marks after 一、 and 减：."""

MINORITY = r"少数股东|非控[股制]|non-? ?controlling|minority (?:interest|share)|неконтролирующ"
LOSS = r"亏损|损失|净损|\b(?:loss|losses|deficit)\b|убыт"
GAIN = r"利润|溢利|盈|收益|收入|利益|净利|\b(?:profits?|income(?! tax)|earnings|gains?)\b|прибыл|доход"
EXPENSE = r"成本|费用|开支|支出|税金|损失|\b(?:costs?|expenses?|charges?)\b|расход|себестоимость"
OUTFLOW = r"使用|所用|流出|减少|减|\b(?:used|less|decrease|outflows?)\b|использ|уменьш"
PAYMENT = "支付|偿还|偿付|购建|流出小计|платеж"
LOSS_IS_NEGATIVE = r"损失以.{1,3}号"

BASIC = "基本|basic|базов"
DILUTED = "稀释|摊薄|dilut|разводн"
CONTINUING = "持续|继续营业|continuing|продолжа"
DISCONTINUED = "终止|停业|discontinu|прекращ"
OTHER_PER_SHARE = (
    r"股[息利]|净资产|现金流|扣除非经常|扣非|经调整|dividend|distribution|book value|net asset|adjusted"
    r"|underlying|headline|pro.?forma"
    r"|cumulative effect|preferred|comprehensive|par value|дивиденд"
)
SHARES_USED = r"加权平均.*股|股数|weighted|average.*shares|shares (?:used|outstanding)|number of .*shares|средневзвешен"

PRESENTED_IN = (
    r"(?:presented|expressed|stated|reported) in (?:thousands of |millions of )?([a-z. ]{3,24}?(?:dollars?"
    r"|euros?|yen|francs|sterling|renminbi))"
    r"|([a-z]+(?: [a-z]+)? dollars?),? which is (?:also )?the (?:\S+ ){0,5}presentation"
)
DOLLAR_OF_THE_STANDARD = {
    "australian accounting standards": "AUD",
    "new zealand equivalents": "NZD",
    "singapore financial reporting": "SGD",
    "canadian generally accepted auditing": "CAD",
}
"""Whose dollar a bare $ is."""
US_DOLLAR = r"us ?\$|usd|美[元金]|(?:u\.?s\.?|united states) dollar"
MAGNITUDE = "thousand|illion|000s|['’]000|[千仟万亿]元|тыс|млн"
REVENUE = r"revenue|sales|turnover|fees|rental|收入|收益|营业额"
NO_REVENUE = r"cost|expense|interest|deferred|gain|成本|利息|其他收[入益]"
BANKS_REVENUE = "operating income"
UNIT_EXCEPTION = r"except|除外|除每股"
WITH_MINOR_UNIT = r"[^\d(-]{0,4}([(-]?)[^\d(-]{0,4}(\d+(?:\.\d+)?)\)? ?(?:p|c|分|仙|(?:\w+ )?cents?|pence)\)?"
"""A figure such as 12.5p, which is a number only in a statement."""
