"""Dates, and the words for a report's periods."""

MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?"
)
BEFORE_YEAR = "FY ?|Fiscal |FISCAL "
YEAR_WORD = "年度?|г\\.?|год"
PART_OF_YEAR = "q[1-4]|fy"
DATE_WORDS = (
    "[〇○零一二三四五六七八九十]+(?=[年月日])|年度?|月份?|日期?|截[至止]|止期[间間]|[止至于於]|[编編][制製]"
    "|[会會][企合商][\\d年]+表|[审審][计計][类類]型:未?[经經][审審][计計]|未[经經][审審][计計核]"
    f"|\\b(?:{MONTHS}|for|the|fiscal|years?|months|quarters?|periods?|three|six|nine|twelve|ended|ending|as|at|of|and|unaudited"
    "|январ|феврал|март|апрел|ма[йя]|ию[нл]|август|сентябр|октябр|ноябр|декабр|по состоянию|на|за|года?|гг?)[ьяа]?\\b"
)

DATE_PARTS = r"年[初末]|\bfy|(?<!\b[qh])(?<!第)[\d〇○零]+(?![qh]\b)|[-—–~./]"

CHANGE_COLUMN = "增减|增減|变动|變動|变化|同比|增幅|change|изменени"
YEAR_TO_DATE = "(?:本?年初|期初)[至到]本?(?:报告)?期?期末"
OPENING = (
    "(?:本?报告|本)?[期年]初|上年[年度期]?末|上期期?末"
    "|(?:at )?(?:the )?(?:opening|beginning)(?: of (?:the )?(?:year|period))?"
    "|на начало(?: \\w+)?"
)
PRIOR_YEAR_TO_DATE = f"上年{YEAR_TO_DATE}"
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
INTERIM = {"H1": "上?半年度?", "Q1": "第?[一1]季度", "Q3": "前[三3]季度?"}
"""What an interim report calls its own part of the year."""
YEAR_END = "12月31日|年末|dec(?:ember|\\.)? 31|31 dec|31 декабря|12[-./]31|31[./]12"
NEW_YEARS_DAY = (
    r"(?<!\d)0?1月0?1日(?![至到—~-])|年初|[-./]0?1[-./]0?1$"
    r"|(?<![\d./])0?1(?: января| jan|[./]0?1[./]\d{4})(?!.*(?:\b(?:по|to)\b|[-–—] ?\d))"
)
RESTATED = "[经經已]?(?:重述|重列|追溯调整|调整)[后後]|[经經已]?重[述列]|(?:as )?(?:restated|adjusted)"
AMOUNT = "(?:累计)?(?:[余餘]额|餘額|金[额額]|发生额|[数數])|amounts?|balances?"
"""Column titles that add nothing to a period: 期末余额, 本期发生额."""

CHINESE_DIGITS = dict(zip("〇○零oοо一二三四五六七八九", "000000123456789", strict=True))
TEN = "十"
CHINESE_YEAR = "[一二][九〇○零oοо][〇○零oοо一二三四五六七八九]{2}|一[〇○零一二][〇○零一二三四五六七八九](?=年)"
CHINESE_MONTH_OR_DAY = "(?:[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])(?=[月日]|[个個]月)"
_DOTTED_DAY = r"[./](?:0?[1-9]|1[0-2])[./](?:[0-2]?\d|3[01])(?![\d.])"
ROC_YEAR = rf"民[国國](\d{{2,3}})(?=年)|(?<![\d.,])(1[0-2]\d)(?=年(?:度|底|\d\d?月|第.季|[上前]|$)|{_DOTTED_DAY})"
"""Taiwan counts years from 1912."""
ROC_PERIOD = rf"1[0-2][0-9](?: ?年 ?度|{_DOTTED_DAY})"
CHINESE_DAY = "(?:[0-9]{2,4} ?年 ?)?[0-9]{1,2} ?月 ?[0-9]{1,2} ?日"
DAY_MARK = "日"
FISCAL_YEAR = r"(?<![a-z])fy ?['’]?(YEARS)(?![-./]?\d)|(?<!\d)(YEARS)[财財]政?年度?"
FISCAL_YEAR_MENTION = r"\bfiscal (?:year )?((?:19|20)\d\d)\b"
MONTH_MARK = "月"
_RUSSIAN_MONTHS = "январ|феврал|март|апрел|ма[йя]|июн|июл|август|сентябр|октябр|ноябр|декабр"
MONTH_NAMES = tuple(
    f"{english}|{russian}[а-я]*" for english, russian in zip(MONTHS.split("|"), _RUSSIAN_MONTHS.split("|"), strict=True)
)
MONTH_RANGE = r"(?<![\d.-])(\d\d?)(?:月(?:0?1日)?)?[-–—~至到]+(?:\d{4}年)?(\d\d?)月|(NAMED) ?(?:[-–—]|to|по) ?(NAMED)"
LENGTHS = {
    r"(?:twelve|12) months|5[23].weeks|12[个個]月": 12,
    r"(?:nine|9).months|(?:3[69]|40).weeks|thirty-nine|前[三3]季|9[个個]月|(?:девять|9) месяцев": 9,
    r"(?:six|6).months|2[4678].weeks|twenty-six|half.year|半年|6[个個]月|(?:шесть|6) месяцев|полугодие": 6,
    r"(?:three|3).months|1[2346].weeks|thirteen|quarter|第?[一二三四1-4]季|3[个個]月|(?:три|3) месяца|квартал": 3,
    r"years? end|止年度|\d年度|за \d{4} г": 12,
}
"""Months, by what a period is called. The first that is found counts."""
LENGTH_OF_YEAR = r"\(?5[23].weeks?\)?|fifty-t\w+ weeks"
