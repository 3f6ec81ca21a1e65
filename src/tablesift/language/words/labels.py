"""Row labels and column titles that say what their numbers are."""

PER_SHARE = "每(?:10|十)?股|per[ -](?:\\w+ ){0,3}share|\\beps\\b|на (?:одну |1 )?(?:\\w+ )?акцию"
LIKE_PER_SHARE = (
    r"per (?:common |preferred )?unit\b|exercise price(?:$| of )|weighted.average grant.date fair values?$"
    "|元/股$|行[权權使][价價]格?$"
)
PRICE_OF_A_SHARE = (
    r"(?:\d |[$€£]\d[\d.,]*\)? (?:\w+ ){0,2})(?:par value )?per (?:\w+ )?(?:share|unit)|per share: ?\$\d"
    r"|\d ?(?:hk |us )?(?:cents?|pence|p)\b.*per (?:\w+ )?share"
    r"|每股.{0,6}\d(?:\.\d|[港美]?[元仙分股])|\bnumerator\b"
)
"""In "Dividends ($5.44 per share)" and under "EPS numerator" the figures are totals."""
PURPOSE = (
    r" (?:for|in|from) (?:the )?(?:purposes? of|c(?:alculat|omput)(?:ing|ion)).*"
    r"| (?<=used )(?:in|to|for) .*| for (?:basic|diluted) .*|[计計]算.{0,12}每股.{0,12}?(?:的|之|所用)"
)
"""What a figure serves for: "Profit used in calculating earnings per share" is no figure per share."""
NOTE_MARK = r" ?\((?:\d\d?|[a-z]|(?:附?[注註]|notes? ?)\w{0,3})\)$|\*+$"
SHARE_COUNT = (
    "股份?的?(?:加[权權]平均)?[总總]?[数數]"
    "|^(?!.*\\b(?:price|value|term|life|rate|balance|amount|debt|loans|borrowings)\\b)"
    "(?:(?:basic |diluted )?(?:weighted.)?average|(?:basic |diluted |common )?shares)\\b.*(?:shares|used|outstanding)"
    "|^(?:total |maximum )?(?:number|no\\.) of\\b.*(?:shares|options|units|awards|warrants|securities|outstanding)"
    "|^股份$|^shares(?:$| of \\w+ stock \\w+$)|denominator$|^denominator for (?:basic|dilut)"
)
NEVER_SCALED = (
    "^[序编編][号號]$|^排名$|倍[数數]$|[周週][转轉][天次][数數]$|(?:成立|[设設]立|出生)年份$|^年[龄齡份度]$|[汇匯]率$"
    r"|(?:期限|[寿壽]命)\((?:年|[个個]?月)\)$|年限(?:\(年\))?$|^(?:no\.?|#|rank|year|no п/п|год)$"
    r"|^(?:age|возраст|(?:\w+ )*(?:director|officer|held) since)$"
    r"|(?:^life|average|useful|expected|depreciable)\b.*(?:(?:\(|\bin )(?:years|months)\)?|[ -](?:life|lives)|l term)$"
)
"""Ranks, years, durations, multiples and exchange rates."""
HEAD_COUNT = (
    "人[数數]|(?:人[员員]|[员員职職]工)的?(?:[总總]?[数數]量?)(?:合[计計])?$|[户戶][数數]|股[东東][总總][数數]"
    r"|^(?:total|average|full.time(?: equivalent)?) employees$|headcount|number of (?:employees|staff)|численность"
)
OTHER_COUNT = (
    r"^(?=(?:total |average )?(?:number|no\.|#) of )|square (?:f[eo]+t(?:age)?|met[er]+s)$"
    "|^(?:units|number(?: held)?)$|[笔筆家个個次][数數]$"
)
RATIO = (
    "(?:比例|[占佔]比|比重|(?<![汇匯])率|增幅|百分比)$|[占佔].*比[例重]"
    "|\\b(?:ratio|rate|yield)$|^ratio of |^доля|удельный вес|темп (?:при)?роста"
    r"|\bper (?:\w+ ){0,2}(?:square|tonne|ton|barrel|boe|ounce|[mk]wh|employee|customer|user)\b"
)
AMOUNT_NAMED_AS_RATIO = (
    "\\btax\\w* .*\\bat .*rate$|^effect of|^доля (?:в (?:\\w+ )?(?:прибыл|убыт)|меньшинства|неконтролирующ)"
)
PERCENT_TITLE = r"%$|^%|^percent(?:age)?\b|\bas ?a ?(?:%|percent)|\b(?:percent|percentage)$|\bв (?:%|процентах)"
NAMES_A_RATE = r"(?<![\d/])\d{1,3}(?:[.,]\d+)? ?%$|^[-–—] ?%$|^% ?\d"
"""The figures of "Tax at 25%", and those after a cell with a range of rates or a nil rate, are amounts."""
IMPLYING = (
    "[%％#№股数數量率比幅序編编排年月]|sh|emp|eps|per|ra[tn]|count|num|weigh|^no|year|unit|month|li[fv]e|term|square|价|價"
    "|^age|denom|yield|price|since|возр|акци|числ|дол|уд|темп|проц|^год"
)
"""A part of every wording from PER_SHARE to here, which spares most labels the longer search."""
NAMES_AN_AMOUNT = r"[额額]$|\bamount$|^сумма"
PART_OF_SHARE_FIGURE = (
    "basic|dilut(?:ed|ive)|continuing|discontinued|基本|稀[释釋]|[摊攤]薄|持[续續]|[终終]止|базов|разводн"
)
"""Rows that only make sense under a heading such as "Earnings per share:"."""
GROUP_HEADING = "指[标標]|比率|能力|[结結][构構]|ratios|indicators|показатели|[:：]$"

NOTE_COLUMN = (
    "(?:(?:notes?)?[合母公司并併]*附[注註](?:notes?)?|[注註][释釋]?|(?:foot)?notes?(?: ref(?:erences?|\\.)?)?"
    "|пояснени[яе]|прим(?:\\.|ечани[яе]))"
    "[一二三四五六七八九十\\d()、 编編号號]*"
)
CODE_COLUMN = (
    ".{0,8}(?:代[码碼]|[编編][码碼]|[证證]件?[号號][码碼]?|[电電][话話]|[邮郵][编編])|行次"
    "|(?:\\w+ )?code|код(?: \\w+)?|инн"
)

YEAR_COLUMN = "year|matur|expir|due|built|acquired|年份|年度$|到期|год|срок"
"""Only where all the numbers under it are years."""

ORDINAL_COLUMN = "序号|序號|排名|no\\.?|#|rank|no ?п/п"

RISE = "增加|增[长長]|上升|提高|提升"
FALL = "[减減]少|下降|降低"
