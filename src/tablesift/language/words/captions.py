"""The lines around a table: captions, continuation marks, notes and tick boxes."""

TABLE_WORD = "[附续續图圖]?表格?|(?:supplementary |appendix )?(?:table|tab\\.)|exhibit|schedule|таблица|табл\\."
SENTENCE_AFTER_NUMBER = (
    "中(?:[的,可所给給列各]|[数數][据據])|[为為是的]|[和与與及][表图圖]|可[以见見知看得]|[给給]出"
    "|所[示列]|列[出示]|[显顯]示|表明|[说說]明了|反映|展示|[总總][结結]了|[汇匯][总總]了"
    "|(?:shows?|lists?|presents?|gives?|reports?|summari[sz]es|provides?|contains?|compares?|describes?|displays?"
    "|illustrates?|indicates?|sets|is|are|and|also|above|below|in|of|to|for|показыва\\w+|содержит|и)\\b"
)
CONTINUED = (
    "[续續](?:上?表|前表?|上?[页頁])?|[接承]上[表页頁]|[续續转轉接]下[页頁]"
    "|continued(?: on (?:the )?(?:next|following) page| from (?:the )?previous page)?"
    "|cont(?:['’]?d|\\.)|concluded|продолжение|окончание"
)
CONTINUED_TABLE = "[续續]上?表|[接承]上[表页頁]|(?:продолжение|окончание) +табл(?:ицы|\\.)?"

NOTE = (
    "(?:[附备備]?[注註][释釋]?|[说說]明|(?:[资資]料|[数數][据據])?[来來]源)[\\d一二三四五六七八九十]*[:、.(①]"
    "|[注註]\\d"
    "|(?:notes?|sources?|data source|abbreviations|примечани[яе]|источники?)(?: ?\\(?\\d+\\)?:| ?[:.–—-])"
    "|примечани[яе]$|notes?$"
)
TICK_BOX = "[□☐☑☒√✓✔■\ue000-\uf8ff] ?(?:不?[适適]用|是|否)"
NOT_APPLICABLE = "[□☐]?[适適]用[√✓✔☑☒■\ue000-\uf8ff]不[适適]用|^不[适適]用。?$"
APPLICABLE = "不?[适適]用"
CHINESE_TABLE = "表"
TABLE_WORD_INITIALS = "[附续續图圖表TtSsAaEeТт]"
CONTINUED_TRACE = "[续續]|[上下][表页頁]|on[tc]|ON[TC]|родолж|кончан|РОДОЛЖ|КОНЧАН"
"""The initials and the trace, as printed, are quick first tests: every table word and every mark has one."""
CONTINUED_UNBRACKETED = "[续續]"
"""A mark that opens so needs only a space before it."""
SAYS_WHEN = r"\d{4}|\d[月日]|[\w○]{4}年|表|审|審|\b(?:ended|ending|unaudited)\b|[a-z] \d"

YES_OR_NO = "[□☐☑☒√✓✔■\ue000-\uf8ff] ?[是否]"
"""A tick box that answers the question before it."""
QUESTION = "是否"
REPORTING_ENTITY = "(?:[编編][制製]|填[报報])[单單]位|(?:организация|единица измерения|форма по окуд)\\b"
"""It opens a line of a statement's letterhead."""
COMPANY = (
    r"(?:公司|集[团團])(?:及其?(?:子|附[属屬])公司)?$"
    r"|\b(?:inc|corp|corporation|company|co|ltd|limited|plc|llc|l\.?p|s\.?a|ag|n\.v|subsidiaries)\.?$"
    r"|^(?:п?ао|[оз]ао|ооо)\b"
)
STATEMENT_TITLE = (
    r"(?:[负負][债債]|利[润潤]|[损損收]益|流量|[变變][动動]|[状狀][况況])表(?:[续續]|\(.*\)|\d.*)?$"
    r"|^(?!(?:the|see|notes?|in|our|on|to|from) )(?:\S+ ){0,3}"
    r"(?:balance sheets?|statements? of|(?:income|cash flows?) statements?)\b"
    r"|^(?:бухгалтерский баланс|(?:\w+ )?отч[её]т об? )"
)
UNFINISHED_TITLE = r"\b(?:of|and|or|in|other|comprehensive|changes|cash|financial|(?:share|stock)holders['’]?)$"
"""A statement's title that ends so goes on in the next line."""
OTHER_ITEM = "其他"
"""It opens the item that closes a list."""
