"""How headings are numbered. These are patterns for text as printed, not folded."""

CHINESE_DIGITS = "一二三四五六七八九"
CHINESE_TEN = "十"

_CHINESE = f"[{CHINESE_DIGITS}{CHINESE_TEN}]{{1,3}}"
HEADING_STYLES = {
    "chapter": rf"第 ?(?P<chapter>{_CHINESE}|\d{{1,2}}) ?(?:章|部分)",
    "part": r"(?:PART|Part|CHAPTER|Chapter|ГЛАВА|Глава|РАЗДЕЛ|Раздел) (?P<part>[IVX]{1,4}|\d{1,2})\b(?![,.]\d|,)",
    "section": rf"第 ?(?P<section>{_CHINESE}|\d{{1,2}}) ?[节節]",
    "item": r"(?:ITEM|Item) (?P<item>\d{1,2})[A-C]?\.",
    "note": r"(?:NOTE|Note) (?P<note>\d{1,2})(?:\.| [-–—]) ",
    "han": rf"(?P<han>{_CHINESE}) ?[、．.]",
    "han_bracket": rf"[(（] ?(?P<han_bracket>{_CHINESE}) ?[)）]",
    "third": r"\d{1,2}\.\d{1,2}\.(?P<third>\d{1,2})\.? ?(?=[A-ZА-Я\u4e00-\u9fff])",
    "second": r"\d{1,2}\.(?P<second>\d{1,2})\.? ?(?=[A-ZА-Я\u4e00-\u9fff])(?![亿万元倍个年股])",
    "comma": r"(?P<comma>\d{1,3}) ?、",
    "dot": r"(?P<dot>\d{1,2}) ?[.．] *(?=[A-ZА-Я\u4e00-\u9fff])",
    "bracket": r"[(（] ?(?P<bracket>\d{1,2}) ?[)）]",
    "half_bracket": r"(?P<half_bracket>\d{1,2})[)）]",
    "bare": r"(?P<bare>\d{1,2}) +(?=[A-ZА-Я][A-ZА-Яa-zа-я]{2}"
    r"|(?![年月日个人名家项次元万亿股号至])[\u4e00-\u9fff]\S{1,15} ?[\r\n])",
}
"""Each style's group holds the number."""
HEADING_INITIALS = rf"[\d(（第{CHINESE_DIGITS}{CHINESE_TEN}PCINГР]"
