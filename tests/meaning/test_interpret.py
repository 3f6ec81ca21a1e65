from interpreted import numbers, scales, table_of

from tablesift.core.model import Cell, Draft, Reading
from tablesift.meaning.interpretation import interpret


def test_the_record():
    rows = [["项目", "附注", "2019"], ["货币资金", "1", "(1,234.50)"], ["存货", "5.10", "-"]]
    table = table_of(rows, ["合并资产负债表", "单位：千元"], lines_below=("注：未经审计。",))
    assert (table.caption, table.unit, table.scale, table.currency) == ("合并资产负债表", "单位：千元", 1000, "CNY")
    assert table.notes == ("注：未经审计。",)
    assert numbers(table) == [("-1234.50", 1000)]


def test_no_stated_unit_gives_no_scale():
    table = table_of([["项目", "金额"], ["收入", "12"]], ["本年实现收入人民币3亿元。"])
    assert (table.scale, table.currency, numbers(table)) == (None, None, [("12", None)])


def test_each_number_takes_the_nearest_statement():
    rows = [
        ["项目", "本年", "增减(%)"],
        ["收入", "5", "1.5"],
        ["投入（百万元）", "6", "2.5"],
        ["基本每股收益", "0.7", "3.5"],
        ["员工人数", "80", "4.5%"],
        ["毛利率", "30", ""],
        ["补助", "2亿元", ""],
    ]
    scales = [scale for _, scale in numbers(table_of(rows, ["单位：千元"]))]
    assert scales == [1000, 0.01, 10**6, 0.01, 1, 0.01, 1, 0.01, None, 10**8]


def test_the_unit_may_stand_in_the_running_header_the_corner_or_under_the_titles():
    rows = [["", "2019", "2018"], ["收入", "5", "6"]]
    assert table_of(rows, running_header=("某公司", "人民币千元")).scale == 1000
    assert table_of(rows, ["单位：元"], running_header=("人民币千元",)).scale == 1
    assert table_of([["(Millions)", "2019", "2018"], rows[1]]).scale == 10**6
    assert table_of([rows[0], ["", "人民幣千元", "人民幣千元"], rows[1]], header_rows=2).scale == 1000


def test_shares_and_per_share_figures_under_their_headings():
    above = ["(In millions, except number of shares which are reflected in thousands and per share amounts)"]
    rows = [["", "2022"], ["Net income", "$ 99"], ["Earnings per share:", ""], ["Basic", "$ 6.15"]]
    rows += [["Shares used in computing earnings per share:", ""], ["Basic", "16,215"], ["Total assets", "7"]]
    table = table_of(rows, above)
    assert [scale for _, scale in numbers(table)] == [10**6, 1, 1000, 10**6]
    assert table.currency == "USD"


def test_a_header_inside_a_frame_gives_its_columns_their_units():
    rows = [["股东总数", "71", ""], ["股东名称", "比例（%）", "持股数量"], ["甲", "28.21", "900"]]
    assert numbers(table_of(rows, ["单位：万股"], header_rows=0)) == [("71", 1), ("28.21", 0.01), ("900", 10_000)]


def test_a_blank_item_passes_its_unit_to_no_other_row():
    rows = [["项目", "本年"], ["资本化的比重（%）", ""], ["投入", "5"]]
    assert numbers(table_of(rows, ["单位：万元"])) == [("5", 10_000)]


def test_the_decimal_mark_is_the_columns_then_the_tables_then_the_documents():
    def values(rows, text=""):
        return [value for value, _ in numbers(table_of(rows, text=text, header_rows=0))]

    assert values([["1,234"], ["1,5"]]) == ["1.234", "1.5"]
    assert values([["1,234"], ["2.50"], ["3.75"], ["1,5"]]) == ["1234", "2.50", "3.75"]
    assert values([["1,234", "0,5"]]) == ["1.234", "0.5"]
    assert values([["1,234"]]) == ["1234"]
    assert values([["1,234"]], "Выручка предприятия за отчётный год") == ["1.234"]
    assert values([["1.234"]], "Выручка предприятия за отчётный год") == ["1.234"]


def test_codes_are_no_numbers():
    assert numbers(table_of([["证券代码", "数量"], ["600038", "007"]])) == []


def test_a_stored_value_is_kept_and_scaled_by_its_text():
    cells = [Cell(0, 0, 1, 1, "2019", "2019"), Cell(1, 0, 1, 1, "12.5%", "12.4999")]
    draft = Draft(id="t1", kind="native", n_rows=2, n_cols=1, cells=cells, header_rows=1)
    assert numbers(next(interpret(Reading(drafts=[draft]), "a"))) == [("12.4999", 0.01)]


def test_labels_that_only_mention_a_unit_leave_the_tables_scale():
    rows = [["", "原币", "折算汇率"], ["美元", "5", "6.5"], ["Dividends declared ($5.44 per share)", "7", ""]]
    assert numbers(table_of(rows, ["人民币千元"])) == [("5", 1000), ("6.5", 1), ("7", 1000)]


def test_the_next_table_in_a_frame_does_not_keep_the_units_of_the_one_before():
    texts = [(0, 0, 1, "名称"), (0, 1, 1, "比例(%)"), (0, 2, 1, "性质"), (1, 0, 1, "甲"), (1, 1, 1, "5")]
    texts += [(2, 0, 3, "另一张表"), (3, 0, 1, "名称"), (3, 1, 2, "期末"), (4, 0, 1, "甲"), (4, 1, 2, "900")]
    cells = [Cell(row, col, 1, span, text) for row, col, span, text in texts]
    draft = Draft(id="t1", kind="native", n_rows=5, n_cols=3, cells=cells, header_rows=1, lines_above=("单位：股",))
    assert numbers(next(interpret(Reading(drafts=[draft]), "a"))) == [("5", 0.01), ("900", 1)]


def test_stored_numbers_outlast_a_change_of_decimal_mark():
    cells = [Cell(0, 0, 1, 1, "1,234"), Cell(1, 0, 1, 1, "2,500", "2500.4"), Cell(2, 0, 1, 1, "1,5")]
    draft = Draft(id="t1", kind="native", cells=cells, n_rows=3, n_cols=1, header_rows=0)
    assert [cell.value for cell in next(interpret(Reading(drafts=[draft]), "a")).cells] == ["1.234", "2500.4", "1.5"]


def test_a_unit_among_the_words_of_the_corner_is_the_tables_unless_figures_stand_under_it():
    assert scales(table_of([["Sales by region (in millions)", "2024"], ["North", "1,200"]])) == [10**6]
    assert scales(table_of([["Sales (in millions)", "Stores"], ["1,200", "45"]])) == [10**6, None]


def test_a_unit_further_back_in_the_lead_in_is_the_tables():
    above = ["The table shows the debt in default (in millions) at the year's end. Because of", "this, it is current:"]
    assert scales(table_of([["Plant", "Debt"], ["North", "201"]], above)) == [10**6]


def test_a_unit_under_all_the_titles_leaves_out_shares_of_a_whole_and_prices():
    titles = ["Loans", "Balance", "Percent of loans", "Average yield", "Per share amount", "Rate"]
    rows = [titles, ["", *["(In thousands)"] * 5], ["Homes", "1,200", "76.08", "2.48", "2.64", "854"]]
    assert scales(table_of(rows, header_rows=2)) == [1000, 0.01, None, 1, 1000]


def test_a_reconciliation_of_earnings_per_share_keeps_income_shares_and_the_result_apart():
    rows = [["", "Income", "Shares", "Per share"], ["Diluted earnings per share", "22,414", "5,601", "4.00"]]
    assert scales(table_of(rows, ["(shares in thousands, amounts in millions)"])) == [10**6, 10**3, 1]


def test_the_numerator_and_the_denominator_of_earnings_per_share_are_totals():
    rows = [["", "2024"], ["EPS numerator", ""], ["Continuing operations", "22,414"], ["Denominator:", ""]]
    rows += [["Effect of dilutive securities", "107"], ["Dividends declared, per share: $1.46", "(8,174)"]]
    assert scales(table_of(rows, ["(in millions, except shares in thousands)"])) == [10**6, 10**3, 10**6]


def test_figures_per_unit_prices_and_ratios_do_not_take_the_tables_scale():
    rows = [["", "2024"], ["Distributions per common unit", "3.85"], ["Average exercise price", "21.81"]]
    rows += [["Ratio of earnings to fixed charges", "2.53"]]
    assert scales(table_of(rows, ["(in thousands)"])) == [1, 1, None]


def test_an_exception_for_earnings_per_share_in_a_title_is_not_the_columns_unit():
    rows = [
        ["項目", "113年度", "(除每股盈餘為新台幣元外) 112年度"],
        ["營業收入", "6,554", "2,011"],
        ["基本每股盈餘", "42.27", "21.44"],
    ]
    assert scales(table_of(rows, ["單位：新台幣仟元"])) == [1000, 1000, 1, 1]


def test_years_that_label_the_rows_are_not_in_millions():
    rows = [["(in millions)", "Payments"], ["2025", "1,200"], ["2026", "2019"], ["Thereafter", "300"]]
    assert scales(table_of(rows)) == [1, 10**6, 1, 10**6, 10**6]
    assert scales(table_of([["Due", "Paid"], ["2019", "5"], ["745", "6"]], ["(in millions)"])) == [10**6] * 4
