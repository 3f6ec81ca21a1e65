"""Row labels and column titles that say what their numbers are."""

PER_SHARE = "每(?:10|十)?股|per[ -](?:\\w+ ){0,3}share|\\beps\\b|на (?:одну |1 )?(?:\\w+ )?акцию"
LIKE_PER_SHARE = r"per (?:common |preferred )?unit\b|exercise price$"
PRICE_OF_A_SHARE = r"\d (?:par value )?per (?:\w+ )?(?:share|unit)|per share: ?\$\d|每股.{0,6}\d|\bnumerator\b"
"""In "Dividends ($5.44 per share)" and under "EPS numerator" the figures are totals."""
SHARE_COUNT = (
    "股份?的?(?:加[权權]平均)?[总總]?[数數]"
    "|^(?:(?:basic |diluted )?(?:weighted.)?average|number of|(?:basic |diluted |common )?shares)\\b.*"
    "(?:shares|used|outstanding)"
    "|^shares(?:$| of \\w+ stock \\w+$)|denominator$|^denominator for (?:basic|dilut)"
)
HEAD_COUNT = (
    "人[数數]|(?:人[员員]|[员員职職]工)的?(?:[总總]?[数數]量?)(?:合[计計])?$|[户戶][数數]|股[东東][总總][数數]"
    "|^序[号號]$|^排名$|倍[数數]$|[周週][转轉][天次][数數]$|(?:成立|[设設]立|出生)年份$"
    r"|(?:期限|年限|[寿壽]命)\((?:年|[个個]?月)\)$|^(?:total|average|full.time(?: equivalent)?) employees$"
    "|^年[龄齡份度]$|[汇匯]率$|headcount|number of (?:employees|staff)|^(?:no\\.?|#|rank|year|no п/п|год)$|численность"
    r"|^(?:age|возраст|(?:\w+ )*(?:director|officer|held) since)$"
)
RATIO = (
    "(?:比例|[占佔]比|比重|(?<![汇匯])率|增幅|百分比)$|[占佔].*比[例重]"
    "|\\b(?:ratio|rate|yield)$|^ratio of |^доля|удельный вес|темп (?:при)?роста"
)
AMOUNT_NAMED_AS_RATIO = (
    "\\btax\\w* .*\\bat .*rate$|^effect of|^доля (?:в (?:\\w+ )?(?:прибыл|убыт)|меньшинства|неконтролирующ)"
)
PERCENT_TITLE = "%$|^%|^(?:as a )?percent(?:age)?\\b|\\b(?:percent|percentage)$|\\bв (?:%|процентах)"
IMPLYING = (
    "[%％#№股数數量率比幅序排年月]|sh|emp|eps|per|ra[tn]|count|num|weigh|^no|^year"
    "|^age|denom|yield|price|since|возр|акци|числ|дол|уд|темп|проц|^год"
)
"""A part of every wording from PER_SHARE to here, which spares most labels the longer search."""
PART_OF_SHARE_FIGURE = (
    "basic|dilut(?:ed|ive)|continuing|discontinued|基本|稀[释釋]|[摊攤]薄|持[续續]|[终終]止|базов|разводн"
)
"""Rows that only make sense under a heading such as "Earnings per share:"."""
GROUP_HEADING = "指[标標]|比率|能力|[结結][构構]|ratios|indicators|показатели|[:：]$"

NOTE_COLUMN = (
    "(?:[合母公司并併]*附[注註]|[注註][释釋]?|notes?|пояснени[яе]|прим(?:\\.|ечани[яе]))"
    "[一二三四五六七八九十\\d()、 编編号號]*"
)
CODE_COLUMN = (
    ".{0,8}(?:代[码碼]|[编編][码碼]|[证證]件?[号號][码碼]?|[电電][话話]|[邮郵][编編])|行次"
    "|(?:\\w+ )?code|код(?: \\w+)?|инн"
)

ORDINAL_COLUMN = "序号|序號|排名|no\\.?|#|rank|no ?п/п"

RISE = "增加|增[长長]|上升|提高|提升"
FALL = "[减減]少|下降|降低"
