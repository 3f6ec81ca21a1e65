"""How a report names its company and its period. Patterns for printed text, where <code> and <year> are filled in."""

from tablesift.language.words.periods import MONTHS

CHINESE_TITLE = (
    r"(?<!\d)(<year>)[年_\-]*(?:年?度)?(?:A股|annualreport)?[_\-]*"
    r"(?:第?([一二三四1-4])季度?[报報]告?|(半年度?|中期)[报報]告?"
    r"|年?度[报報]告|年?(?<=[年度])[报報](?!告期)告?|(?:[审審][计計]|[财財][务務])[报報][告表])"
    r"[_\-(]*(摘要)?"
)
"""Without spaces. Its groups are the year, the quarter, the half and the word for a summary."""
OTHER_TITLE = (
    rf"for the (?:quarterly period|(?:fiscal |financial )?year) ended:? (?:\d\d? )?(?:{MONTHS})\.? "
    r"(?:\d\d? ?, ?)?<year>"
    r"|<year> (?:annual|semi-annual|interim) report|(?:annual|semi-annual|interim) report(?: (?:and"
    r"|&) accounts)?,? (?:for |of )?<year>"
    r"|годовой отч[её]т.{0,80}?<year>"
)
QUARTERLY = "quarterly"
HALF_YEARLY = "semi-annual|interim"
JUST_AFTER_NEW_YEAR = r"\bjan(?:uary|\.)? [1-7],"
DATE_IN_NAME = r"(?<!\d)(<year>)(?:(\d\d)(\d\d)|[-_.年](\d\d?)[-_.月](\d\d?))(?!\d)"

_CODE_LABEL = r"(?:股票|[证證]券|公司|股份|股) ?代 ?[码碼号號]|[Ss]tock [Cc]ode"
_NAME_LABEL = "(?:股票|[证證]券|公司)[简簡][称稱]"
CODES = (
    rf"^[ (]*(?:{_NAME_LABEL}[^\n,，。]{{1,24}}?|A ?股?)?(?:{_CODE_LABEL})"
    r"[^\d\n]{0,12}\n?(?:\d{3,5}\D{1,12})?(<code>)(?!\d|[.A-Z]*(?:[,，。]|\)[^\n]))",
    r"^ *(?:A ?股|人民币普通股)[^\d\n,，。]{0,40}(<code>)(?!\d)",
)
"""Not inside a sentence: the glossary comes before the company's profile, and gives the codes of other companies."""
MENTIONED_CODE = rf"(?:{_CODE_LABEL})[^\d\n]{{0,12}}(<code>)(?!\d)"
A_CODE = r"(?<![\d,.])(60[0135]\d{3}|00[01]\d{3})(?![\d,.]\d)"
HONG_KONG_CODE = r"(?:股份代[号號]|股票代[號碼]|股份[編编][號号]|(?i:stock code))\W{0,4}(\d{1,5})(?!\d)"
TAIWAN_CODE = r"股票代[號碼]\W{0,4}(\d{4})(?!\d)(?![\s\S]*(?:開曼|百慕|香港|註冊成立))"
TICKERS = (
    r"(?i:trading\s+symbol)[\s\S]{0,260}?\s[“\"]?(?!NYSE|LLC)([A-Z]{1,5}(?:\.[AB])?)[”\"]?\s+(?:The )?"
    r"(?i:nasdaq|new york stock|nyse)",
    r"under\s+the\s+(?:ticker\s+|trading\s+)?symbol:?\s+[“\"‘']?([A-Z]{1,5})\b",
)
SHORT_NAME = (
    rf"(?:^ *|\d{{6}}\s+)(?:A ?股)?{_NAME_LABEL}[ :]+(?!股票|[证證]券|[变變]更)"
    r"((?:\*?ST ?)?(?:\w (?=\w\b))*[\w*]{1,8}(?: ?[AB]\b)?)"
)
REGISTRANT = r"exact\s+name\s+of\s+(?:the\s+)?(?:registrant|small business|issuer)"
FILE_NUMBER = r"file\s+(?:number|no)\W*\d+\W\d+"
SEC_FORM = r"(form\s+(?:10-[kq]|20-f))"
_FORMS = (
    r"Limited|Ltd\.?|plc|p\.l\.c\.|Inc\.?|Incorporated|Corporation|Corp\.?|Company|Co\.|SA|S\.A\.|AG|SE|N\.V\."
    r"|ASA|AB|Berhad|L\.P\.|LLC"
)
COMPANIES = (
    r"(?:^|(?<=[ \d:：]))([\u4e00-\u9fffA-Z][\u4e00-\u9fffA-Z()（）]{1,24}?有限公司)",
    rf"(?:^|(?<=[|•·\d] ))[ ]*((?:(?:[0-9]?[A-Z]|e[A-Z])[\w&.’'+-]*,? (?:(?:&|and|of|de) )?){{1,6}}"
    rf"(?i:{_FORMS}))(?![\w’'])",
    r"((?:[ПОЗН]?АО|ООО|(?i:(?:публичное |открытое )?акционерное общество)) [^«\"\n]{0,12}[«\"][^»\"\n]{2,60}[»\"])",
)
NO_NAME = (
    r"^[\W\d_]*$|\)$|commission|file (?:number|no)|transition|\bform\b|table of contents|^or$|\b(?:state"
    r"|jurisdiction|delaware)\b|fiscal year"
)
THIRD_PARTY = (
    "交易|[结結]算|[会會][计計][师師]|[证證]券登[记記]|^(?:本|股份|有限)|^(?:the|our|a|this) (?:company|corporation)$"
    r"|documents|exchange|clearing|registr|computershare|audit|kpmg|deloitte|pricewater|ernst|\bcpa\b|аудит"
)
