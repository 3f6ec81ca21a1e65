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
