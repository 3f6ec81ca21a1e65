"""Magnitudes, currencies, measures, and the ways to state a unit."""

_CODES = "rmb|cny|usd|eur|hkd|gbp|chf|aud|cad|sgd|nzd|jpy|sek|nok|dkk|zar|rub|inr|myr|twd"
_AFTER_CURRENCY = f"(?:(?<=[$€£¥])|(?<=[$€£¥] )|(?<={_CODES})|(?<=(?:{_CODES}) ))['’‘`]?"
"""Only there is m a million and not a metre."""

MAGNITUDES: dict[str, int] = {
    **{f"[×x]? ?10\\^{power}(?!\\d)": 10**power for power in range(2, 10)},
    "万亿|萬億|trillions?|трлн|триллион[а-я]*": 10**12,
    "十亿|十億|billions?|bn|млрд|миллиард[а-я]*": 10**9,
    "亿|億|hundreds? (?:of )?millions?": 10**8,
    "千万|千萬|仟萬|crores?": 10**7,
    "百万|百萬|佰萬|millions?|mn|mln|млн|миллион[а-я]*": 10**6,
    f"{_AFTER_CURRENCY}mm?": 10**6,
    "十万|十萬|lakhs?": 10**5,
    "万|萬|tens? (?:of )?thousands?": 10**4,
    "[千仟](?![克米瓦卡伏焦])|thousands?|['’‘`]000s?|000['’]?s|тыс(?:яч[а-я]*)?": 10**3,
    f"{_AFTER_CURRENCY}(?:k|000s?)": 10**3,
    "百(?=元)": 100,
}

SHARES_OF_A_WHOLE: dict[str, float] = {
    "%|[个個]?百分[点點比]|per ?cent(?:age)?(?: points?)?|p\\.p|п\\. ?п|процент[а-я]*": 0.01,
    "‰|промилле": 0.001,
    "[个個]?基[点點]|basis points?|bps": 0.0001,
}

CURRENCIES: dict[str, str] = {
    "港[元币幣]|港(?=仙)|hk ?\\$|hk(?= ?cent)|hkd|hong kong dollars?": "HKD",
    "新?[台臺][币幣]|nt\\$|twd": "TWD",
    "新加坡元|s\\$|sgd|singapore dollars?": "SGD",
    "nz\\$|nzd|new zealand dollars?": "NZD",
    "myr|rm(?!b)|ringgit(?: malaysia)?|令吉": "MYR",
    "₹|inr|(?:indian )?rupees?": "INR",
    "zar|(?:south african )?rand": "ZAR",
    "sek": "SEK",
    "nok": "NOK",
    "dkk": "DKK",
    "澳元|au?\\$|aud|australian dollars?": "AUD",
    "加元|c\\$|cad|canadian dollars?": "CAD",
    "美[元金]|美(?=[分仙])|us(?= ?cent)|us ?\\$|\\$|usd|(?:u\\.?s\\.? |united states )?dollars?|долл"
    "(?:ар[а-я]*)?(?:\\.? сша)?": "USD",
    "[欧歐]元|€|eur|euros?|евро": "EUR",
    "日[元圆圓]|jpy|(?:japanese )?yen": "JPY",
    "[韩韓][元圆圓]|krw|korean won": "KRW",
    "澳[门門][元币幣]": "MOP",
    "瑞士法郎|chf|swiss francs?": "CHF",
    "kzt|tenge|тенге": "KZT",
    "英[镑鎊]|£|gbp|(?:pounds )?sterling": "GBP",
    "[卢盧]布|₽|rub|(?:russian )?ro?ubles?|руб(?:л[а-я]+)?": "RUB",
    "人民[币幣]|rmb|cny|renminbi|(?:chinese )?yuan|юан[а-я]+": "CNY",
}
MINOR_UNIT = r"\b(?:cents?|pence|sen|fen)\b|[¢仙]|[币幣台臺]分|\((?:分|p|c)\)|\bкоп"
"""Anywhere in a label."""
CENTS = r"cents?|pence|¢|仙|(?<=[币幣美港])分|коп(?:еек|ейки)?"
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
    "均?以|[为為]?[单單]位:?|列[示报報]|表示|(?<=[股元千万萬])[计計]|(?:所有)?金[额額]|折合|(?<=元)整"
    "|all|amounts?|figures|expressed|stated|are|in|of|and|в|российских"
)
"""Words that may stand in a statement of unit without changing it."""
EXCEPTION = (
    "[^,;(]{1,16}除外|除[^,;(]{2,16}外\\)?$|未[经經][审審][计計核]|unaudited\\)?$|except|unless"
    "|кроме|за исключением|если не"
)
OPENING_EXCEPTION = "除[^,()]{2,24}(?:,|外)"

MAY_STATE_UNIT = (
    r"[单單]位[\s:：为為是均]|[元币幣仙%％‰$€£₽¢]|[(（/]\s?[^\d一二三四五六七八九]|000|illion|housand|ILLION|HOUSAND"
    r"|[Uu]nit|RMB|руб|тыс|млн|млрд|изм|процент|10[\^²³⁴-⁹]|^[股人吨噸]$"
    r"|[万萬千亿億][股人吨噸]$|(?i:cents|pence)$|[A-Z]{3} ?m?$"
)
"""As printed: a quick test that spares most lines the longer search."""
OPENS_A_UNIT = "人民[币幣]|in |в "
"""As printed, after a space at the end of a line."""
SPELT_OUT = ("in ", "в ", "руб")
"""A currency alone that opens so is in single units."""
SPELT_OUT_IN_BRACKETS = r"\((?:\S+ ){0,4}(?:thousands|[mb]illions|в (?:тыс|мил|млн|млрд))"
"""As printed: a statement that is about a whole table wherever it stands."""
A_SHARE = ("股", "每股", "share")
YUAN = "元"
UNIT_WORD = "位"
BEFORE_UNIT_CODE = " по ОКЕИ"
"""A Russian form prints the code of its unit on the same line."""
HINTS_AT_SCALE = "10|00|[万萬亿億$€£₽¥]|rmb|usd|eur|тыс|млн|млрд"
ORGANISATION_ENDINGS = tuple("司局院厂部处所学行心会室")
SHARES_IN = (
    r"(?:number of )?shares?(?: data| amounts)?(?:,? which)?(?: (?:are|is)(?: \w+)?| \w+ed| shown)?,? \(?in "
    "(thousands|millions)"
)
AWARDS_IN = r"(?:number of )?(?:options|awards|rsus|psus)(?: and \w+)? in (thousands|millions)"
AFTER_CLAUSE = "(?:[,;] ?(?:and )?| and )"
SHARES_EXCEPTED = (
    r"(?:except|excluding).*?(?<!per )(?<!per-)(?<!per common )(?<!per ordinary )(?<!preferred )"
    r"\bshares?\b(?! price| par)"
)
SOME_SHARES_EXCEPTED = r"(?:except|excluding).*preferred shares"
COUNTED_NOUN = "shares?|units?"
"""Alone in a title, it says what is counted, and leaves the scale to the table."""
SAID_TO_BE_IN = (
    r"(?:(?:\b(?:are|is|presented|stated|expressed|shown|reported|amounts|figures)|\)) |\()"
    r"(in (?:thousands|[mb]illions)(?: of (?:u\.?s\.? )?(?:dollars|euros?))?)\b(?! of)"
)
"""As printed. A magnitude after another noun, as in (gallons in millions), is about some of the figures only."""
ZEROS_WORDS = "( million)?(?=( yuan)?)"
END_OF_PERIOD = (
    r"(?:(?:19|20)\d\d[¹²³*]?|[年月日](?!元)度?|(?i:restated|unaudited|audited)\)?|[审審][核计計][)）]|重[列述][)）]) ?"
)
"""As printed: what a column's title has before its unit."""
BEFORE_A_MAGNITUDE = (
    r" (?=(?:[A-Z]{0,2}[$€£]|[A-Z]{3})(?:['’]?000|m$| ?million))"
    r"|(?<![\d/每数數几幾余餘多上近一二两兩三四五六七八九十百佰千仟万萬])(?<!\d )"
    r"(?=(?:人民[币幣]|港[币幣]|新[台臺][币幣])?[百佰千仟万萬亿億])"
)
"""As printed: where a title's last words may be a unit, and are not part of a number."""
