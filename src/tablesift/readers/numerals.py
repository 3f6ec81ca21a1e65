"""The numbers of numbered paragraphs, in the styles that Word names."""

_ALPHABETS = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    **dict.fromkeys(("decimalEnclosedCircle", "decimalEnclosedCircleChinese"), "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
}
_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_CHINESE = ("", *"一二三四五六七八九")


def numeral(number: int, style: str) -> str:
    """Plain digits serve for the styles and sizes not known here."""
    if style == "none":
        return ""
    if 0 < number <= len(alphabet := _ALPHABETS.get(style, "")):
        return alphabet[number - 1]
    tens, ones = divmod(number, 10)
    if 0 < number < 100 and style.endswith("Roman"):
        roman = _ROMAN_TENS[tens] + _ROMAN_ONES[ones]
        return roman.lower() if style == "lowerRoman" else roman
    if 0 < number < 100 and "Counting" in style:
        return (_CHINESE[tens] if tens > 1 else "") + ("十" if tens else "") + _CHINESE[ones]
    return f"{number:02}" if style == "decimalZero" else str(number)
