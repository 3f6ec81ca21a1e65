"""What one row looks like: column titles, data, or a heading within the body."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from tablesift.meaning.numbers import POINT, has_digit, is_number
from tablesift.model import Cell
from tablesift.text import squeeze

Sort = Literal["figure", "period", "blank", "word"]

_YEAR = "(?:19[0-9]{2}|20[0-6][0-9])"
_is_period = re.compile(
    rf"{_YEAR}(?:\.0)?(?: ?[-–/] ?[0-9]{{2,4}})?(?: ?年度?| ?г\.?)?[*¹²³⁴⁵⁾]*|{_YEAR}[-./年][0-9]{{1,2}}[-./月](?:[0-9]{{1,2}}日?)?"
    rf"|[0-9]{{1,2}}[-./][0-9]{{1,2}}[-./](?:{_YEAR}|[0-9]{{2}})"
).fullmatch
_is_rough_figure = re.compile(r"[-−+<>≤≥~$(\[]* ?[0-9.][-−–0-9.,:%±+/()\[\]*†~ ]*[a-zA-Z%]?").fullmatch
_BLANKS = frozenset(
    ("", "-", "--", "---", "—", "——", "–", "－", "−", "/", "…", "...", "..", "x", "X", "х", "Х", "×")
) | frozenset(("n/a", "N/A", "NA", "n.a.", "不适用", "无"))

_is_title_word = re.compile(
    r"(?:名称|姓名|名字|简称|代码|编号|序号|项目|类别|类型|种类|性质|内容|说明|情况|原因|备注|金额|余额|数量|人数|比例|日期|时间|期间|期限"
    r"|地址|地点|注册地|网址|邮箱|信箱|电话|传真|编码|职务|单位|方式|方法|依据|关系|来源|用途|标准|指标|事项|程序|描述|措施|影响|政策|寿命|年限"
    r"|范围|状态|结果|代表人|负责人|联系人|性别|年龄|行业|业务|场所|资本|税率|释义|含义|应对|目的)(?:\(.*\))?:?$"
    r"|(?:names?|titles?|descriptions?|types?|category|items?|values?|amounts?|dates?|address|status|notes?|comments?"
    r"|definitions?|meaning|remarks?|locations?|website|e-?mail|phone|fax|country|city|code|number|details|results?)\W*$"
    r"|^(?:наименование|название|описание|значение|показател|содержание|примечани|дата|адрес|телефон|тип|вид|сумма|код|фио)"
).search


@lru_cache(maxsize=4096)
def _sort_of_text(text: str) -> Sort:
    if text in _BLANKS:
        return "blank"
    if not has_digit(text):
        return "word"
    if _is_period(text):
        return "period"
    return "figure" if _is_rough_figure(text) or is_number(text) else "word"


def sort_of(cell: Cell) -> Sort:
    """A year or date is a period: it may as well head a column as fill one."""
    text = cell.text
    return "figure" if len(text) > 4 and text[4] != "." and POINT.is_plain(text) else _sort_of_text(text)


def is_title_word(text: str) -> bool:
    """Whether the text names a kind of thing (名称, Description, Дата) rather than a thing."""
    return len(text) < 60 and bool(_is_title_word(squeeze(text)))


def numbers_columns(row: Sequence[Cell]) -> bool:
    """The row 1 2 3 4, А 1 2 3 or (1) (2) (3) that closes a header."""
    numbers = [
        text for cell in row if (text := cell.text.strip("()（）")) not in ("А", "Б", "В", "A", "B", "甲", "乙", "栏次")
    ]
    return len(row) > 2 and len(numbers) > 1 and all(text == str(n) for n, text in enumerate(numbers, 1))


def has_figures(row: Sequence[Cell]) -> bool:
    """Whether figures, not titles, make up the row: a header may hold a few (5%, 0-14)."""
    sorts = [sort_of(cell) for cell in row]
    return sorts.count("figure") * 3 > len(sorts) - 1 - sorts.count("blank") and "figure" in sorts
