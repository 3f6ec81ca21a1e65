"""What the documents say, in three languages. Alternatives are parted by `|`."""

ENGLISH = {
    "item": "Cash|Inventories|Goodwill|Trade receivables|Prepaid expenses|Deferred tax|Lease liabilities|Borrowings|"
    "Interest paid|Share capital|Retained earnings|Provisions|Licence fees|Staff costs|Depreciation|Royalties|"
    "Investment property|Contract assets|Dividends received|Freight|Insurance|Bank charges|Raw materials|Grants",
    "tail": " held for sale in the ordinary course of business| due from related parties after more than one year|"
    " measured at fair value through profit or loss|, net of allowances for expected credit losses|"
    " arising on the purchase of Northfield Mills and its subsidiaries| attributable to owners of the Company",
    "section": "Current assets|Operating activities|Continuing operations|Overseas branches|Financing activities",
    "total": "Total",
    "stub": "Item|Description|Category",
    "note": "Note",
    "year": "{}|FY{}|31 December {}",
    "group": "Group|Company|Year ended 31 December|Domestic|Export markets|Before adjustment",
    "measure": "Amount|Cost|Opening balance|Additions|Disposals|Carrying amount|Fair value|Closing balance|Budget",
    "statistic": "Mean|Median|Score|Accuracy|Baseline|Week 12|Rate (%)|Estimate|Recall",
    "sample": "Age|Weight|Control|Placebo|Low dose|High dose|Model A|Model B|Smokers|Women|Men|Rural|Urban|Height",
    "field": "Name|Position|Region|Status|Duties|Remarks|Method|Address",
    "name": "Alder Works|Birch Trading|Cedar Marine|Dunmore|Elm Logistics|Fenwick|Garnet Foods|Harbour Steel|Ivy Labs",
    "word": "Director|Active|Closed|North|Leased|Owned|Pending|Yes|No|Retail|Wholesale|Secretary",
    "title": "Results by segment|Movements in reserves|Analysis of costs|Summary of balances|Outcomes at follow-up",
    "table": "Table {}. ",
    "figure": "Figure {}. ",
    "continued numbered": "{caption} (continued)",
    "continued title": "{caption} (continued)",
    "unit": "(in thousands of dollars)",
    "source": "Source: company records.",
    "footer": "Example Holdings",
    "header": "Example Holdings annual report",
    "clause": "the board reviewed the plan in the spring|sales rose by 12% to 4,310 units|costs were held level|"
    "a new plant was opened near the coast|demand for spare parts remained weak|no dividend was proposed|"
    "the samples were dried and weighed twice|prices fell in the second half of 2021|the lease runs for ten years|"
    "these estimates rest on past experience|management expects little change|two branches were merged",
}
CHINESE = {
    "item": "货币资金|存货|商誉|应收账款|预付款项|递延所得税资产|租赁负债|短期借款|利息支出|股本|未分配利润|预计负债|"
    "职工薪酬|折旧费|投资性房地产|合同资产|运输费|保险费|手续费|原材料|政府补助|在建工程|无形资产|应交税费",
    "tail": "中一年内到期且尚未办理结算手续的部分|按公允价值计量且其变动计入当期损益的金额|"
    "及其他长期资产收回的现金净额|（扣除已计提的减值准备后以净额列示）|中归属于母公司所有者的部分",
    "section": "流动资产|经营活动|持续经营业务|境外分支机构|筹资活动",
    "total": "合计",
    "stub": "项目|类别|科目名称",
    "note": "附注",
    "year": "{}年|{}年度|{}年12月31日",
    "group": "本集团|本公司|期末余额|期初余额|境内业务|调整前",
    "measure": "金额|账面余额|坏账准备|本期增加|本期减少|账面价值|公允价值|本期发生额|预算数",
    "statistic": "均值|中位数|得分|准确率|基线|标准差|比例(%)|估计值|召回率",
    "sample": "年龄|体重|对照组|试验组|低剂量|高剂量|模型一|模型二|吸烟者|女性|男性|农村|城市|身高",
    "field": "名称|职务|地区|状态|主要职责|备注|取得方式|注册地",
    "name": "青禾实业|白桦贸易|远杉航运|东岭|榆林物流|丰源|石榴食品|海港钢铁|常春藤研究所",
    "word": "董事|存续|注销|华北|租赁|自有|待定|是|否|零售|批发|董事会秘书",
    "title": "分部经营情况|储备变动情况|成本构成分析|主要科目余额|随访结果比较",
    "table": "表{} ",
    "figure": "图{} ",
    "continued numbered": "{caption}（续）",
    "continued title": "{caption}（续）",
    "unit": "单位：千元",
    "source": "资料来源：公司公告",
    "footer": "示例控股",
    "header": "示例控股股份有限公司年度报告",
    "clause": "董事会于春季审议了该项计划|销量增长12%至4,310台|成本保持稳定|沿海新厂已经投产|备件需求依然疲软|"
    "本年度不派发股利|样品经烘干后称量两次|2021年下半年价格有所回落|租赁期为十年|上述估计以历史经验为基础|"
    "管理层预计变化不大|两家分公司已经合并",
}
RUSSIAN = {
    "item": "Денежные средства|Запасы|Гудвил|Дебиторская задолженность|Авансы|Отложенный налог|Аренда|Займы|Проценты|"
    "Уставный капитал|Прибыль|Резервы|Лицензии|Оплата труда|Амортизация|Роялти|Недвижимость|Прочие активы|Дивиденды|"
    "Перевозки|Страхование|Услуги банков|Сырье|Субсидии",
    "tail": " со сроком погашения более двенадцати месяцев| по операциям со связанными сторонами|"
    " за вычетом резерва под ожидаемые убытки|, в части, приходящейся на акционеров Общества",
    "section": "Оборотные активы|Текущие операции|Основная деятельность|Зарубежные филиалы|Финансовые операции",
    "total": "Итого",
    "stub": "Показатель|Наименование|Статья",
    "note": "Прим.",
    "year": "{}|{} г.|На 31 декабря {} г.",
    "group": "Группа|Общество|За отчетный год|Россия|Экспорт|До пересчета",
    "measure": "Сумма|Затраты|На начало года|Поступило|Выбыло|Остаток|Оценка|На конец года|План",
    "statistic": "Среднее|Медиана|Балл|Точность|Исходно|Разброс|Доля, %|Оценка|Полнота",
    "sample": "Возраст|Масса|Контроль|Плацебо|Малая доза|Опыт|Модель А|Модель Б|Курящие|Женщины|Мужчины|"
    "Село|Город|Рост",
    "field": "Название|Должность|Регион|Статус|Обязанности|Примечание|Способ|Адрес",
    "name": "Ольха|Береза Торг|Кедр Флот|Дубрава|Вяз Транс|Фиалка|Гранат|Портовый завод|Плющ",
    "word": "Директор|Действует|Закрыт|Север|Аренда|Свой|В работе|Да|Нет|Розница|Опт|Секретарь",
    "title": "Результаты сегментов|Движение резервов|Состав затрат|Остатки по счетам|Исходы наблюдения",
    "table": "Таблица {} – ",
    "figure": "Рисунок {} – ",
    "continued numbered": "Продолжение таблицы 1",
    "continued title": "{caption} (продолжение)",
    "unit": "(тыс. руб.)",
    "source": "Источник: данные компании.",
    "footer": "АО Пример",
    "header": "Годовой отчет АО Пример",
    "clause": "совет рассмотрел план весной|продажи выросли на 12% до 4310 штук|затраты не изменились|"
    "на побережье открыт новый завод|спрос на запчасти оставался слабым|дивиденды не объявлялись|"
    "образцы сушили и взвешивали дважды|цены снизились в конце 2021 года|договор заключен на десять лет|"
    "оценки основаны на прошлом опыте|руководство не ждет перемен|два филиала были объединены",
}


class Words:
    def __init__(self, traits):
        self.language = traits.pick("language", "en", "en", "zh", "zh", "ru")
        self.lists = {"en": ENGLISH, "zh": CHINESE, "ru": RUSSIAN}[self.language]
        self.random = traits.random

    def one(self, topic):
        return self.random.choice(self.lists[topic].split("|"))

    def some(self, topic, count):
        """All different, as far as the list goes."""
        options = self.lists[topic].split("|")
        self.random.shuffle(options)
        return [options[at % len(options)] for at in range(count)]

    def phrase(self, clauses):
        text = ("，" if self.language == "zh" else ", ").join(self.some("clause", clauses))
        return text[0].upper() + text[1:]

    def sentences(self, count):
        stop = "。" if self.language == "zh" else ". "
        return "".join(self.phrase(self.random.randint(1, 3)) + stop for _ in range(count)).rstrip()

    def number(self, value, decimals=0):
        """`value` counts in units of the last digit."""
        text = f"{value / 10**decimals:,.{decimals}f}"
        return text.replace(",", "\xa0").replace(".", ",") if self.language == "ru" else text
