"""The words of each language that give a table its meaning.

Patterns are matched against folded text (see `text.fold`): lower case, half-width, no spaces next to Chinese.
"""

_AFTER_CURRENCY = "(?:(?<=[$€£])|(?<=[$€£] )|(?<=rmb|usd|eur|hkd|gbp)|(?<=(?:rmb|usd|eur|hkd|gbp) ))['’]?"
"""Only there is m a million and not a metre."""

MAGNITUDES: dict[str, int] = {
    **{f"[×x]? ?10\\^{power}(?!\\d)": 10**power for power in range(2, 10)},
    "万亿|萬億|trillions?|трлн|триллион[а-я]*": 10**12,
    "十亿|十億|billions?|bn|млрд|миллиард[а-я]*": 10**9,
    "亿|億|hundreds? (?:of )?millions?": 10**8,
    "千万|千萬|仟萬": 10**7,
    "百万|百萬|佰萬|millions?|mn|mln|млн|миллион[а-я]*": 10**6,
    f"{_AFTER_CURRENCY}mm?": 10**6,
    "十万|十萬": 10**5,
    "万|萬|tens? (?:of )?thousands?": 10**4,
    "[千仟](?![克米瓦卡伏焦])|thousands?|['’]000s?|000['’]?s|тыс(?:яч[а-я]*)?": 10**3,
    f"{_AFTER_CURRENCY}(?:k|000s?)": 10**3,
    "百(?=元)": 100,
}

SHARES_OF_A_WHOLE: dict[str, float] = {
    "%|[个個]?百分[点點比]|per ?cent(?:age)?(?: points?)?|p\\.p|п\\. ?п|процент[а-я]*": 0.01,
    "‰|промилле": 0.001,
    "[个個]?基[点點]|basis points?|bps": 0.0001,
}

CURRENCIES: dict[str, str] = {
    "港[元币幣]|hk\\$|hkd|hong kong dollars?": "HKD",
    "新?[台臺][币幣]|nt\\$|twd": "TWD",
    "新加坡元|s\\$|sgd|singapore dollars?": "SGD",
    "澳元|a\\$|aud|australian dollars?": "AUD",
    "加元|c\\$|cad|canadian dollars?": "CAD",
    "美[元金]|us ?\\$|\\$|usd|(?:u\\.?s\\.? )?dollars?|долл(?:ар[а-я]*)?(?:\\.? сша)?": "USD",
    "[欧歐]元|€|eur|euros?|евро": "EUR",
    "日[元圆圓]|jpy|(?:japanese )?yen": "JPY",
    "[韩韓][元圆圓]|krw|korean won": "KRW",
    "澳[门門][元币幣]": "MOP",
    "瑞士法郎|chf|swiss francs?": "CHF",
    "kzt|tenge|тенге": "KZT",
    "英[镑鎊]|£|gbp|pounds sterling": "GBP",
    "[卢盧]布|₽|rub|(?:russian )?ro?ubles?|руб(?:л[а-я]+)?": "RUB",
    "人民[币幣]|rmb|cny|renminbi|(?:chinese )?yuan|юан[а-я]+": "CNY",
}
PLAIN_MONEY = "[元圆圓]"
"""Yuan, unless a currency is named beside it (港币千元)."""
UNNAMED_CURRENCY = "¥"

SHARES = "股|shares?|акци[а-я]+"
MEASURES = (
    "人次?|名|[户戶]|家|[个個]|件|台|套|[辆輛]|架|艘|只|支|[张張]|份|次|[笔筆]|[项項]|[吨噸]|公斤|千克|克"
    "|(?:平方|立方)?(?:公里|千米|米)"
    "|[亩畝]|公[顷頃]|升|[千兆]?瓦[时時]?|度|箱|倍|天|小[时時]"
    "|persons?|people|employees|units?|tonnes?|tons?|kg|km|days|hours|times"
    r"|(?:(?<=\^\d)|(?<=\^\d ))(?:t|[hk]?m[23]?)"
    "|чел(?:овек)?|шт(?:ук)?|ед(?:иниц)?|тонн|т|кг|км|га|дней|раза?|(?:кв|куб)\\.? ?к?м|квт[·. -]?ч"
)

UNIT_LABEL = (
    "(?:金[额額]|[货貨][币幣]|[计計]量|[数數]量)?[单單]位(?:均?[为為是以]:?|:)"
    "|units? ?:|ед(?:иница|иницы|\\.) ?изм[а-я.]* ?:?"
)
ORGANISATION_LABEL = (
    "(?:(?:[编編][制製报報]|填[报報表制]|申[报報]|制表|[审審][计計]|建[设設]|施工)[单單]位(?:名[称稱])?"
    "|^[单單]位名[称稱](?=:))"
)
CURRENCY_LABEL = "[币幣][种種别別]:?"
UNIT_FILLERS = (
    "均?以|[为為]?[单單]位:?|列[示报報]|表示|(?:所有)?金[额額]|折合|(?<=元)整"
    "|all|amounts?|figures|expressed|stated|are|in|of|and|в|российских"
)
"""Words that may stand in a statement of unit without changing it."""
EXCEPTION = "[^,;(]{1,16}除外|未[经經][审審][计計核]|unaudited\\)?$|except|unless|кроме|за исключением|если не"
OPENING_EXCEPTION = "除[^,()]{2,24}(?:,|外)"

PER_SHARE = "每(?:10|十)?股|per[ -](?:\\w+ ){0,3}share|\\beps\\b|на (?:одну |1 )?(?:\\w+ )?акцию"
PRICE_OF_A_SHARE = r"\d (?:par value )?per (?:\w+ )?share|每股.{0,6}\d"
"""In "Dividends ($5.44 per share)" the figures are totals."""
SHARE_COUNT = (
    "股份?的?[总總]?[数數]"
    "|^(?:weighted.average|number of|(?:basic |diluted |common )?shares)\\b.*(?:shares|used|outstanding)"
)
HEAD_COUNT = (
    "人[数數]|(?:人[员員]|[员員职職]工)的?(?:[总總]?[数數]量?)(?:合[计計])?$|[户戶][数數]|股[东東][总總][数數]"
    "|^序[号號]$|^排名$|倍[数數]$|[周週][转轉][天次][数數]$|(?:成立|[设設]立|出生)年份$"
    r"|(?:期限|年限|[寿壽]命)\((?:年|[个個]?月)\)$|^(?:total|average|full.time(?: equivalent)?) employees$"
    "|^年[龄齡份度]$|[汇匯]率$|headcount|number of (?:employees|staff)|^(?:no\\.?|#|rank|year|no п/п|год)$|численность"
)
RATIO = (
    "(?:比例|[占佔]比|比重|(?<![汇匯])率|增幅|百分比)$|[占佔].*比[例重]"
    "|\\b(?:ratio|rate)$|^доля|удельный вес|темп (?:при)?роста"
)
AMOUNT_NAMED_AS_RATIO = (
    "\\btax\\w* .*\\bat .*rate$|^effect of|^доля (?:в (?:\\w+ )?(?:прибыл|убыт)|меньшинства|неконтролирующ)"
)
PERCENT_TITLE = "%$|^%|^(?:as a )?percent(?:age)?\\b|\\b(?:percent|percentage)$|\\bв (?:%|процентах)"
IMPLYING = (
    "[%％#№股数數量率比幅序排年月]|sh|emp|eps|per|ra[tn]|count|num|weigh|^no|^year|акци|числ|дол|уд|темп|проц|^год"
)
"""A part of every wording from PER_SHARE to here, which spares most labels the longer search."""
PART_OF_SHARE_FIGURE = "basic|diluted|continuing|discontinued|基本|稀[释釋]|[摊攤]薄|持[续續]|[终終]止|базов|разводн"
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

TABLE_WORD = "[附续續]?表格?|(?:supplementary |appendix )?(?:table|tab\\.)|exhibit|schedule|таблица|табл\\."
SENTENCE_AFTER_NUMBER = (
    "中(?:[的,可所给給列各]|[数數][据據])|[为為是的]|[和与與及][表图圖]|可[以见見知看得]|[给給]出"
    "|所[示列]|列[出示]|[显顯]示|表明|[说說]明了|反映|展示|[总總][结結]了|[汇匯][总總]了"
    "|(?:shows?|lists?|presents?|gives?|reports?|summari[sz]es|provides?|contains?|compares?|describes?|displays?"
    "|illustrates?|indicates?|sets|is|are|and|also|above|below|in|of|to|for|показыва\\w+|содержит|и)\\b"
)
CONTINUED = (
    "[续續](?:上?表|前表?|上?[页頁])?|[接承]上[表页頁]|continued|cont(?:['’]?d|\\.)|concluded|продолжение|окончание"
)
CONTINUED_TABLE = "[续續]上?表|[接承]上[表页頁]|(?:продолжение|окончание) +табл(?:ицы|\\.)?"

NOTE = (
    "(?:[附备備]?[注註][释釋]?|[说說]明|(?:[资資]料|[数數][据據])?[来來]源)[\\d一二三四五六七八九十]*[:、.(①]"
    "|[注註]\\d"
    "|(?:notes?|sources?|data source|abbreviations|примечани[яе]|источники?)(?: ?\\(?\\d+\\)?:| ?[:.–—-])"
    "|примечани[яе]$|notes?$"
)

MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?"
)
DATE_WORDS = (
    "[〇○零一二三四五六七八九十]+(?=[年月日])|年度?|月份?|日期?|截[至止]|止期[间間]|[止至于於]|[编編][制製]"
    "|[会會][企合商][\\d年]+表|[审審][计計][类類]型:未?[经經][审審][计計]|未[经經][审審][计計核]"
    f"|\\b(?:{MONTHS}|for|the|fiscal|years?|months|quarters?|periods?|three|six|nine|twelve|ended|ending|as|at|of|and|unaudited"
    "|январ|феврал|март|апрел|ма[йя]|ию[нл]|август|сентябр|октябр|ноябр|декабр|по состоянию|на|за|года?|гг?)[ьяа]?\\b"
)
TICK_BOX = "[□☐☑☒√✓✔■\ue000-\uf8ff] ?(?:不?[适適]用|是|否)"

# The wording of statements, which the panel strips from items and resolves to periods.
ITEM_NUMBERING = (
    r"\((?:\d{1,2}|[一二三四五六七八九十]{1,3}|[a-z]|[ivx]+)\)[、.]?"
    r"|(?:\d{1,2}|[一二三四五六七八九十]{1,3})(?:[、)]|\.(?!\d))"
    r"|\d{1,2}(?:\.\d{1,2})+\.?(?= |[^\d%年个万亿元倍])|[ivx]+\.|[△▲*#☆•·]|[-–—](?=\D)"
)
OF_WHICH = "其中:?|(?:of which|including|в том числе|из них):?"
ITEM_SIGN = "(?:[加减減]|less|add|plus):"
ITEM_REMARK = (
    r"[^()]*(?:填列|表示|列示)[^()]*|或[^()]+|含[^()]+|[附]?[注註][^()]*|如有|参见[^()]*|全称"
    r"|notes? [\d, and]+|\d|[a-z]"
)
"""What stands in brackets after an item without changing it."""
OPPOSITE = (
    "净?(?:损失|亏损|收益|利润|减少|增加|使用|产生|所用|转回|计提|收入|支出|费用|抵免)(?:总额|额)?"
    "|loss(?:es)?|income|gains?|expenses?|benefit|deficit|(?:de|in)crease|used (?:in|for)|provided by"
)
"""The other sign's word, which is printed in brackets beside an item's own: 净(减少)/增加额."""
TOTAL = "[合总總小][计計]|total|итого|всего"

CHANGE_COLUMN = "增减|增減|变动|變動|变化|同比|增幅|change|изменени"
YEAR_TO_DATE = "(?:本?年初|期初)[至到]本?(?:报告)?期末"
OPENING = (
    "(?:本|报告)?[期年]初|上年[年度期]?末|上期期?末"
    "|(?:at )?(?:the )?(?:opening|beginning)(?: of (?:the )?(?:year|period))?"
    "|на начало(?: \\w+)?"
)
PRIOR_OPENING = "上[年期][年期]?初"
PRIOR = (
    "[上去]年度?同期|[上去]年度?|上期|(?:prior|previous|last) (?:year|period)"
    "|(?:за )?(?:предыдущ|прошл)\\w+ (?:год|период)\\w*"
)
CURRENT = (
    "(?:本?报告|本[年期]?)?[期年]末|本?报告期内?|本年度?|本期|current (?:year|period)"
    "|(?:at )?(?:the )?(?:closing|end of (?:the )?(?:year|period))|на конец(?: \\w+)?"
    "|(?:за )?отч[её]тн\\w+ (?:год|период)\\w*"
)
WHOLE_YEAR = "(?:\\d|[上去])年度(?!.*[同半季月])"
INTERIM = {"H1": "上?半年度?", "Q1": "第[一1]季度"}
"""What an interim report calls its own part of the year."""
YEAR_END = "12月31日|年末|dec(?:ember|\\.)? 31|31 dec|31 декабря|12[-./]31|31[./]12"
NEW_YEARS_DAY = (
    r"(?<!\d)0?1月0?1日(?![至到—~-])|年初|[-./]0?1[-./]0?1$"
    r"|(?<![\d./])0?1(?: января| jan|[./]0?1[./]\d{4})(?!.*(?:\b(?:по|to)\b|[-–—] ?\d))"
)
RESTATED = "[经經已]?(?:重述|重列|追溯调整|调整)[后後]|[经經已]?重[述列]|(?:as )?(?:restated|adjusted)"
AMOUNT = "(?:累计)?(?:[余餘]额|餘額|金[额額]|发生额|[数數])|amounts?|balances?"
"""Column titles that add nothing to a period: 期末余额, 本期发生额."""
NOT_APPLICABLE = "[□☐]?[适適]用[√✓✔☑☒■\ue000-\uf8ff]不[适適]用|^不[适適]用。?$"
