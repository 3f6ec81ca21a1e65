"""What searching and comparing tables need to know of words. Chinese is simplified, and ё is е."""

SMALL = "an and at by for in of on the во для за и из на по"
"""Not a pattern: the words that a search ignores."""
PLAIN_TITLES = (
    "项目 科目 附注 期末余额 期初余额 期末数 期初数 本期发生额 上期发生额 本期金额 上期金额 本期数 上期数 上期同期"
    " 年 月 日 年度 合计 人民币 元 万元 千元 本集团 本公司 item note amount total current prior previous year ended"
    " december june march september показатель наименование код пояснения сумма всего итого год г декабря"
)
"""Not a pattern: titles made of these words head tables on any subject."""
TURNING = (
    "非,不,未,无,外,率,比,增,减,净,均 non not no without excluding growth change rate ratio share margin per net"
    " average не без кроме рост прирост изменение доля темп чистая средняя"
)
"""Not a pattern: one of these makes another quantity of a title, as 营业外收入 of 营业收入, or revenue growth."""

TABLE_NUMBER = r"(?:附?表|table|tab\.|exhibit|таблица|табл\.) ?№? ?[a-z]?[\d.-]+"
CHAPTER_NUMBER = "第.{1,3}[节章]"
SAME_MEANING = (
    ("年(?=[初末])|(?<=[本上])年度?", "期"),
    (r"余额|(?:(?<=期[初末])|(?<=[本上]期))(?:发生额|数\b)", "金额"),
)
"""Wordings, each with what stands for it, in the order in which they are replaced: 年末数 becomes 期末金额."""

POSSESSIVE = r"(?<=[a-z])['’]s\b"
CASE_ENDING = "(?<=...)(?:[аяыи]м?[их]|[аяыиое]м|[ое](?:го|му|в)|[аеиоуыюяйь])$"
FLEETING_VOWEL = "(?<=..[^аеиоуыэюя])[ео](?=[клнц]$)"
IRREGULAR_STEMS = {"заем": "займ", "лет": "год"} | dict.fromkeys(("день", "дня", "дни", "дне", "дню"), "дн")
