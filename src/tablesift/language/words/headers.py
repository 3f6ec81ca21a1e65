"""Words that tell a column's title from an entry in it."""

TITLE_ENDING = (
    "(?:名称|姓名|名字|简称|代码|编号|序号|项目|类别|类型|种类|性质|内容|说明|情况|原因|备注|金额|余额|数量|人数|比例|日期|时间|期间|期限"
    "|地址|地点|注册地|网址|邮箱|信箱|电话|传真|编码|职务|单位|方式|方法|依据|关系|来源|用途|标准|指标|事项|程序|描述|措施|影响|政策|寿命|年限"
    r"|范围|状态|结果|代表人|负责人|联系人|性别|年龄|行业|业务|场所|资本|税率|释义|含义|应对|目的)(?:\(.*\))?:?$"
    "|(?:names?|titles?|descriptions?|types?|category|items?|values?|amounts?|dates?|address|status|notes?|comments?"
    r"|definitions?|meaning|remarks?|locations?|website|e-?mail|phone|fax|country|city|code|number|details|results?)\W*$"
)
TITLE_OPENING = (
    "наименование|название|описание|значение|показател|содержание|примечани|дата|адрес|телефон|тип|вид|сумма|код|фио"
)
"""Both name a kind of thing rather than a thing, and are for text without its spaces."""

ANSWER = r"(?:公司|合伙[)）]|。|\b(?:Inc|Ltd|LLC)\.?)$|https?://|www\.|\w@\w"
"""What fills in a form, as printed."""

PLACEHOLDER = (
    "tb[acd]|pending|unknown|missing|withheld|suppressed|confidential|none|n\\.?d\\.?|n\\.?a|no data|[?†‡*]+"
    "|not (?:yet )?(?:available|applicable|reported|known|disclosed)|see (?:text|notes?|above|below)"
    "|待定|待[确確][认認]|未知|不[详詳]|[暂暫][无無缺]|未披露|保密|缺失|нет данных|неизвестно|уточняется"
)
"""Stands for a figure that is not known."""

COLUMN_LETTERS = ("А", "Б", "В", "A", "B", "甲", "乙", "栏次")
"""They mark the columns of labels in a row that numbers the others. As printed."""

ROW_LEAD_IN = "其中|[加减]："
"""Opens a row's label with a colon, and so is no field of a form. As printed."""
