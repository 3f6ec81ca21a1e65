"""Tables whose rows are people, segments or projects; and levels of education. For folded text."""

NAME_COLUMN = (
    r"[^项項]*(?:姓名|名[称稱]|名字)|(?:[补補]助|工程|研[发發])[项項]目(?:名[称稱])?|股[东東]|客[户戶]|供[应應]商|.*被投[资資][单單]位"
    r"|(?:.* )?names?(?: (?:of|and) .*)?|directors?|subsidiar(?:y|ies)|shareholders?|segments?"
    r"|ф\.? ?и\.? ?о\.?|фамилия.*|акционер.*|наименование (?:организации|общества|компании|акционера|юридического).*"
)
GROUPING = (
    r"(?:主[营營][业業][务務])?(?:分(?![部子公配红紅期摊攤销銷析])|按(?!性[质質]|[项項]目)).{2,14}|(?:行[业業]|[产產]品|地[区區]|[业業][务務])(?:分[部布类類]|名[称稱])?"
    r"|(?:.* )?by [a-z ]+|по [а-я]+[ая]м(?: .*)?"
)
"""A heading under which the same whole is broken down anew."""
REMARK_ROW = r"[注註]\d*[:.、]|[说說]明|[备備][注註]|notes?\b|примечани"
REMARK_COLUMN = r"[说說]明|[备備附][注註].*|.*原因|notes?|remarks?|comments?|примечани[ея]|[单單]位|units?|ед.* изм.*"
ELIMINATION = "抵[销消銷]|eliminat|исключени"
PRINTED_DATE = r"((?:19|20)\d\d)[年./-](\d\d?)(?:月|[月./-](\d\d?)日?)?"

EDUCATION = (
    "初中|小学|高中|中专|中技|技校|职高|中职|中等|技工学校",
    "大专|专科|高职",
    "本科|学士|^大学(?!专|大专)",
    "硕士|(?<!博士)研究生|mba",
    "博士",
)
"""From the lowest level up."""
AND_ABOVE, AND_BELOW, INCLUDING = "以上", "以下", "[及含和]"
OTHER_EDUCATION = "其[他它](?:学历|人员)?"
EDUCATION_BANDS = {"硕士及以上": (3, 4), "本科": (2, 2), "大专": (1, 1), "大专以下": (0, 0), "本科及以上": (2, 4)}
"""The lowest and the highest level of each."""
