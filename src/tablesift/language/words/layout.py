"""Words that tell how printed lines belong together. These are patterns for text as printed, not folded."""

CHINESE_NUMERAL = "[一二三四五六七八九十]{1,3}"
BULLETS = "•‧·●○◆◇■□▪▫►▶➢\ue000-\uf8ff"
TICKS = "✓✔√✗✘"
CROSSES = "xXхХ×"
ITEM_PREFIX = "(?:其中|[加减減])[:：]"
NOTE_PREFIX = r"注\d*[:：]"
DEDUCTION = r"(?:Less|Add)\b"
ONE_CHARACTER_ANSWERS = "是否无男女有指"
"""Unlike the letters of a spaced-out word, each of these fills a cell."""
SPREAD_TITLES = r"金[额額]|[项項]目|附[注註]|年度|[合小总總][计計]|[资資][产產]|\d{2,4} ?年"
"""Their characters may be spread over the whole width of a column."""

HANGING_END = (
    "[的及和与與或之对从为以在]"
    r"|\b(?:of|and|or|the|an?|to|for|from|in|on|by|with|at|as|per|и|или|в|на|по|от|с|для|к|за|из)"
)
"""No label ends with one of these."""
NO_OPENING = "的|(?:有限|责任)*公司$"
LEAD_IN_END = r"(?:如下|以下|下表|列示|包括)[^，。]{0,6}[:：]$|(?:follow(?:s|ing)|below)\b.{0,40}:$"

PAGE_WORD = r"page|p\.|стр\.?|страница|第"
PAGE_WORD_AFTER = "页"
PAGE_OF = "of|из|共"
CHAPTER = "第.{1,3}[章节節条]"
CHART_WORD = r"Fig(?:ure|\.)|FIG(?:URE|\.)|Chart|[图圖]|Рис(?:унок|\.)"
PROGRAM_STATEMENT = (
    r"(?:for|foreach|while|if)\b.*(?:do|then)\b|(?:end(?: ?(?:for|if|while))?|else|repeat|do);?$|return\b|until\b"
    "|(?:Input|Output|Require|Ensure|输入|输出)[:：]"
)

RUSSIAN_AFTER_HYPHEN = (
    "то|либо|нибудь|во|за|под|январь|февраль|март|апрель|май|ию[нл]ь|август|(?:сент|окт|но)ябрь|декабрь"
)
"""A hyphen before one of these is no break in a word."""
