"""What stands between a fact's name and its value, and around the value. For lower-case text."""

LINKS = (
    "的|之?(?:比[例重]|百分比)|合[计計]|[总總][计計]|共[计計]?|[约約]|[为為]|[达達]到?|是(?!否)|有|[计計]"
    r"|\b(?:was|were|is|are|of|at|to|approximately|about|around|roughly|total(?:l?ed|s|l?ing)?|amount(?:ed|s|ing)?"
    r"|stood|reached|equal(?:l?ed|s)?|a|an|aggregate|состав[а-я]+|равн[а-я]+|равен|достиг[а-я]*|около|примерно|порядка"
    r"|приблизительно|в размере|в сумме)\b"
)
VERB = (
    r"[为為达達是:：]|\b(?:was|were|is|are|total(?:l?ed|s)|amount(?:ed|s)|stood|reached"
    r"|состав[а-я]+|равн[а-я]+|равен)\b"
)
"""Those links that make a figure the sentence's point."""
BOUND_BEFORE = (
    "[不未]?超[过過]|不足|不[低高少多]于|[高低大小]于|逾|近|至少"
    r"|\b(?:over|under|(?:not? )?(?:more|less|fewer) than|at least|up to|nearly|almost|in excess of"
    r"|(?:не )?(?:более|менее)|свыше|почти)\b"
)
BOUND_AFTER = "[余餘多](?=[万萬亿億元人名家户个])"
OPEN_END = r"以[上下内]|左右|or (?:more|less)\b"
CHANGE = (
    "(?:增[加长長]|[减減]少|上升|下降|提高|降低)了?[约約]?"
    r"|\b(?:by|(?:in|de)creased?(?: of)?|up|down|grew|rose|fell|(?:вырос|снизи|увеличи|уменьши|сократи)[а-я]* на)"
)
"""Directly before a figure that is a change, and no level."""
SEVERAL = r"分[别別]|\brespectively\b|\bсоответственно\b"
LAST_YEAR = r"(?<![较較比与與])[上去]年(?!.*本[年期])|^(?:in the )?(?:prior|previous|last) year|^в прошлом году"
AFTER_DATE = r"[月日]|年(?=\s*\d+\s*月)|[-/.]\d|(?:st|nd|rd|th)\b"
AFTER_YEAR = r"年|г\b|год"

TICKED = "√✓✔☑☒■●⊠✅🗹þ\uf052\uf0fe\uf0fd\uf0fc\uf078\uf050\uf053\uf054"
UNTICKED = "□☐○◻❑¨\uf0a3\uf0a8\uf06f\uf071"
"""Both with the codes that Wingdings gives such boxes."""
TYPED_TICK = r"\[ ?[x√✓vх] ?\]"
TYPED_BOX = r"\[[ _]{0,3}\]"
YES = r"是(?!否)|[适適]用|有|(?:yes|applicable|да|применимо|имеется)\b"
NO = r"否|不[适適]用|[无無]|(?:no|not applicable|n/a|нет|не ?применимо|не имеется)\b"

ENDS_CLAUSE = r"[，]|,\s|其中|\b(?:while|whereas|but|which|including|compared|versus|а|но|включая|в том числе)\b"
JOINS = r"并且?|而|以及|\b(?:and|и)\b"
"""They join two clauses, or only two names."""
ENDS_SUBJECT = r"[占佔]|\b(?:includ(?:es?|ed)|ha(?:s|ve|d)|входит|включа[ею]т)\b"
"""Like a verb: the words after it name something else."""
ENDS_NOUN = r"(?<!-time )\b(?:and|и)\b|\b(?:with|for|in|to|from|that|с|для|в)\b"
NO_SUBJECT = (
    r"[其该該共已则仅也]|本?(?:报告|報告)?[期年][内末度底]?|全年|[当本]年|截至|累[计計]|[金总總][额額]|[\d月日]"
    r"|\b(?:it|they|this|and|as|on|in|for|the|total|fiscal|years?|ended|only|also|now|в|на|за|год[а-я]*|г|он[аио]?)\b"
)
"""With links and the names of months: all that a clause may hold if it still speaks of the same thing."""

STATES_MAGNITUDE = (
    r"\bin (thousands|millions|billions)\b"
    r"(?!\sof\s(?![a-z.\s]{0,20}(?:dollar|euro|pound|franc|yen|yuan|r[ou]+ble|renminbi|rmb|usd|us\$|\$)))"
    r"|\((?:[a-z]{0,3}[$€£]|[a-z]{3})? ?(thousands|millions|['’]000|000s)\b"
    r"|(?:[单單]位|金[额額]均|均以)[^。，\d\s]{0,9}?\s?(百[万萬]|[千仟万萬亿億]|)元"
    r"|\bв (тыс|млн|млрд|миллион|миллиард)[а-я]*\.?\s(?:[а-я]+\s)?(?:руб|долл|евро|тенге)"
)
"""One group holds the magnitude, or nothing for single units."""
FOR_ALL_AMOUNTS = (
    r"(?:unless|except)\s(?:\w+\s){0,2}(?:otherwise|noted|indicated|stated)|\ball\s(?:\w+\s){0,2}(?:amounts|figures)"
    r"|\b(?:dollar|monetary)\samounts\s(?:\w+\s){0,5}are\b|除[^，。]{0,8}[注註说說指]明|если\sне\s(?:указано|оговорено)"
    r"|\bвсе\sсуммы"
)
FOR_THE_DOCUMENT = (
    r"\bthis\s(?:\w+\s)?(?:report|document|form)|本(?:年度)?[报報]告(?!期)|\b(?:настоящем|данном)\sотчете"
)
FOR_A_TABLE = r"\btab(?:les?|ular)\b|as\sfollows|[下本上]表|如下|таблиц"
TITLE_OF_PROSE = r"notes to (?:\w+ ){0,4}statements|management.s discussion|[报報]表附[注註]|(?:примечания|пояснения) к"
"""A unit under such a title is that of the whole section."""
OPENS_A_PART = r"item \d{1,2}[a-c]?\.|part [ivx]+\b(?!,)|exhibit \d|signatures\b|第.{1,3}[节節章]|раздел [\divx]"
SPELT_MAGNITUDE = r"\d\s?(?:thousand|million|billion|mn?\b|bn\b|百[万萬]|[千仟万萬亿億]|тыс|млн|млрд)"
PER_SHARE = r"\b(?:per|a|each)[\s-](?:\w+\s){0,2}(?:share|unit)\b|每股|\bна\s(?:\w+\s){0,2}акцию"
PRICE = r"\b(?:per|each|price|par value)\b|每|[单單][价價]|\bцен[аеыу]\b"
