"""What stands around the name of an item in a statement."""

ITEM_NUMBERING = (
    r"\((?:\d{1,2}|[一二三四五六七八九十]{1,3}|[a-z]|[ivx]+)\)[、.]?"
    r"|(?:\d{1,2}|[一二三四五六七八九十]{1,3})(?:[、)]|\.(?!\d))"
    r"|\d{1,2}(?:\.\d{1,2})+\.?(?= |[^\d%年个万亿元倍])|[ivx]+\.|[△▲*#☆•·]|[-–—](?=\D)"
)
OF_WHICH = "其中:?|(?:of which|including|в том числе|из них):?"
ITEM_SIGN = "(?:[加减減]|less|add|plus):"
ITEM_REMARK = (
    r"[^()]*(?:填列|表示|列示)[^()]*|或[^()]+|含[^()]+|[附]?[注註][^()]*|如有|参见[^()]*|全称"
    r"|notes? [\d, and]+|\d|[a-z]"
)
"""What stands in brackets after an item without changing it."""
OPPOSITE = (
    "净?(?:损失|亏损|收益|利润|减少|增加|使用|产生|所用|转回|计提|收入|支出|费用|抵免)(?:总额|额)?"
    "|loss(?:es)?|income|gains?|expenses?|benefit|deficit|(?:de|in)crease|used (?:in|for)|provided by"
)
"""The other sign's word, which is printed in brackets beside an item's own: 净(减少)/增加额."""
TOTAL = "(?:sub-?|grand )?totals?|итого|всего"
"""It opens its label."""
TOTAL_AFTER_NAME = "[合总總小] ?[计計]"
NIL = (
    r"\$?[-—–－−―]*|[/…xXхХ×无無]|\.{2,3}|不[适適]用|(?i:n/a|n\.a\.|nil|nan|null|н/д)"
    r"|NA|\((?:NA|X)\)|#(?:N/A|[A-Z/0]+!)"
)
"""As printed, not folded."""
SUBTRACTED = r"[减減](?: ?[:：]| )|less\b|minus\b|deduct\b|минус|за вычетом"
ADDED = r"加(?: ?[:：]| )|add\b|plus\b"
RESULT = (
    r"利[润潤]|溢利|[盈毛淨净]利|[亏虧][损損]|[净淨][额額值]|[余餘][额額]|[总總][额額值]|[总總](?:收入|成本|支出|[资資][产產]|[负負][债債])"
    r"|[净淨](?:收[入益]|增加|[减減]少|[资資][产產]|利|現金|流[入出])|[现現]金流[入出量]|[期年][末终終]|[价價]值|[损損]益$"
    r"|\b(?:net|gross|profit|loss|income|earnings|results?|balance|end(?:ing)?|closing|ebit(?:da)?|equity|total"
    r"|cash (?:\w+ )?(?:generated|provided|used|from))\b|прибыль|убыток|сальдо|баланс|остаток|результат|на конец"
)
"""In the label of a row that is often worked out from the rows above it, though it is not called a total."""
NOTE_MARK = r"[注註] ?\d*$(?<![附备備][注註])"
CHINESE_NUMERAL = "[一二三四五六七八九十]+"
