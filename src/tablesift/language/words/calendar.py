"""The names that spreadsheets show in dates, as printed, by language."""

MONTH_NAMES = {
    "en": "January February March April May June July August September October November December",
    "ru": "Январь Февраль Март Апрель Май Июнь Июль Август Сентябрь Октябрь Ноябрь Декабрь",
    "zh": "一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月",
}
MONTH_NAMES_AFTER_A_DAY = MONTH_NAMES | {
    "ru": "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"
}
WEEKDAYS = {
    "en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "ru": "понедельник вторник среда четверг пятница суббота воскресенье",
    "zh": "星期一 星期二 星期三 星期四 星期五 星期六 星期日",
}
SHORT_WEEKDAYS = {
    "en": "Mon Tue Wed Thu Fri Sat Sun",
    "ru": "Пн Вт Ср Чт Пт Сб Вс",
    "zh": "周一 周二 周三 周四 周五 周六 周日",
}
CHINESE_HALF_DAYS = "上午/下午"
CHINESE_DIGITS = "〇一二三四五六七八九"
