"""Dates, and the words for a report's periods."""

MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?"
)
YEAR_WORD = "年度?|г\\.?|год"
PART_OF_YEAR = "q[1-4]|fy"
DATE_WORDS = (
    "[〇○零一二三四五六七八九十]+(?=[年月日])|年度?|月份?|日期?|截[至止]|止期[间間]|[止至于於]|[编編][制製]"
    "|[会會][企合商][\\d年]+表|[审審][计計][类類]型:未?[经經][审審][计計]|未[经經][审審][计計核]"
    f"|\\b(?:{MONTHS}|for|the|fiscal|years?|months|quarters?|periods?|three|six|nine|twelve|ended|ending|as|at|of|and|unaudited"
    "|январ|феврал|март|апрел|ма[йя]|ию[нл]|август|сентябр|октябр|ноябр|декабр|по состоянию|на|за|года?|гг?)[ьяа]?\\b"
)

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
