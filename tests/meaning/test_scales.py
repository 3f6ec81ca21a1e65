"""Each number's own scale, where a table holds more than amounts of money."""

import pytest
from interpreted import numbers, scales, table_from, table_of

from tablesift.core.model import Cell, Draft, PageText, Reading
from tablesift.meaning.interpretation import interpret

MILLION = 10**6


def scale_of_row(label, unit, figure="1,200"):
    return scales(table_of([["", "2024"], [label, figure]], [unit]))[0]


def scale_of_column(title, unit=None, figure="1,200"):
    return scales(table_of([["", title], ["North", figure]], [unit] if unit else []))[0]


@pytest.mark.parametrize(
    ("title", "scale"),
    [
        ("股本人民幣百萬元", MILLION),
        ("投资额亿元", 10**8),
        ("借款人民幣千元（附註19）", 1000),
        ("Cost成本HK$’ million百萬港元", MILLION),
        ("股份數目千股", 1000),
        ("Capital In thousands", 1000),
        ("Shares (in thousands)", 1000),
        ("Shares (000’s)", 1000),
        ("代價（美元，百萬元）", MILLION),
        ("低于500万元", None),
        ("超过五千万元", None),
        ("吨标煤每万元", None),
    ],
)
def test_a_unit_that_ends_a_title(title, scale):
    assert scale_of_column(title) == scale


@pytest.mark.parametrize(
    ("above", "scale"),
    [
        ("（以百萬計，每股數據除外）", MILLION),
        ("（百萬元，除每股數據外）", MILLION),
        ("Amounts for both years are in millions and those in brackets are debits:", MILLION),
        ("The effect of a change in rates (in millions, pre-tax):", MILLION),
        ("(Amounts in millions and net of taxes)", MILLION),
        ("Billed volumes (gallons in millions) and their prices:", None),
        ("Our goods are in thousands of shops:", None),
        ("% Millions of yen", None),
    ],
)
def test_a_unit_among_other_words(above, scale):
    assert scale_of_row("North", above) == scale


def test_a_bare_magnitude_in_the_corner_is_the_tables():
    assert scales(table_of([["Net sales (Millions)", "2024"], ["North", "1,200"]])) == [MILLION]


def test_a_unit_row_in_the_body_outlasts_the_headings_below_it():
    rows = [["", "2024"], ["(In millions)", ""], ["Costs:", ""], ["Fuel", "1,200"]]
    rows += [["(In thousands)", ""], ["Fees:", ""], ["Audit", "300"]]
    table = table_of(rows)
    assert (table.unit, scales(table)) == ("(In millions)", [MILLION, 1000])


def test_a_row_of_units_in_the_body_reaches_its_first_column():
    rows = [["", "2024", "2023"], ["Basic", "10", "4"], ["", "$’000", "$’000"], ["Profit", "24,458", "12,085"]]
    assert scales(table_of(rows)) == [None, None, 1000, 1000]


@pytest.mark.parametrize(
    ("unit", "others"), [("(dollars in thousands)", 1000), ("(in thousands)", None), ("$’000", None)]
)
def test_a_unit_under_one_title_is_the_tables_only_in_its_general_form(unit, others):
    rows = [["", "Rent", "Costs", "Profit"], ["", "", unit, ""], ["North", "900", "500", "400"]]
    assert scales(table_of(rows, header_rows=2)) == [others, 1000, others]


def test_a_unit_that_spans_most_columns_is_the_tables():
    cells = [Cell(0, col, 1, 1, title) for col, title in enumerate(["Rent", "Costs", "Profit"], 1)]
    cells += [Cell(1, 2, 1, 2, "(in thousands)")]
    cells += [Cell(2, col, 1, 1, text) for col, text in enumerate(["North", "900", "500", "400"])]
    draft = Draft(id="t1", kind="native", cells=cells, n_rows=3, n_cols=4, header_rows=2)
    assert scales(next(interpret(Reading(drafts=[draft], texts=(PageText(1, ""),)), "a"))) == [1000] * 3


@pytest.mark.parametrize(
    ("label", "scale"),
    [
        ("Profit used in calculating basic earnings per share", 1000),
        ("Earnings for the purposes of basic and diluted earnings per share", 1000),
        ("用作計算每股基本及攤薄虧損之本公司擁有人應佔虧損", 1000),
        ("Dividends ($2.20 declared per common share)", 1000),
        ("Interim dividend of 5.5 HK cents (2020: 6.0 HK cents) per share", 1000),
        ("Basic earnings per share for the year", 1),
        ("基本每股收益⁽²⁾", 1),
        ("每股净资产（注1）", 1),
        ("Tax at the statutory rate of 30%", 1000),
        ("汇率上涨1%", 1000),
        ("0.00% - 0.99%", 1000),
        ("Costs as a percentage of sales", 0.01),
        ("Weighted-average remaining lease term (years)", 1),
        ("Obligation expected to be settled after 12 months", 1000),
        ("境内会计师事务所审计年限", 1),
        ("Number of stores at year end", 1),
        ("Sales per average square foot", None),
        ("Average loans outstanding", 1000),
    ],
)
def test_what_a_label_is_about(label, scale):
    assert scale_of_row(label, "(dollars in thousands)") == scale


@pytest.mark.parametrize("rate", ["—%", "2.1% - 4.5%", "LIBOR + 1.75%"])
def test_a_rate_in_words_says_nothing_of_the_amount_after_it(rate):
    assert scales(table_of([["", "Rate", "Amount"], ["Loans", rate, "1,200"]], ["(in millions)"])) == [MILLION]


@pytest.mark.parametrize(
    ("title", "unit", "scale"),
    [
        ("Total number of shares purchased", "(in millions, except shares, which are reflected in thousands)", 1000),
        ("Total number of shares purchased", "(dollars in millions)", None),
        ("SHARES", "(in millions)", MILLION),
        ("Units", "(in millions)", MILLION),
        ("Units", "(dollars in millions)", 1),
        ("Number", "£’000", 1),
        ("Shares", "(millions, except preferred shares)", None),
        ("Number of options", "(options in thousands)", 1000),
        ("Intrinsic value", "(options in thousands)", None),
        ("Weighted average exercise price of outstanding options", "(in thousands)", 1),
        ("Weighted-average grant date fair value", "(in millions)", 1),
        ("Square feet", "(dollars in thousands)", 1),
        ("Number of teachers", "(in thousands)", 1000),
        ("就业人数", "单位：万人", 10_000),
        ("就业人数", "单位：万元", 1),
        ("就业人数", None, 1),
        ("笔数", "单位：万元", 1),
        ("編號", "單位：新台幣仟元", 1),
        ("Number of customers", None, None),
    ],
)
def test_shares_and_counts_under_the_tables_unit(title, unit, scale):
    assert scale_of_column(title, unit) == scale


def test_a_bare_magnitude_leaves_a_count_beside_money_open():
    assert scales(table_of([["", "Sales", "Number of stores"], ["North", "$900", "45"]], ["(in millions)"])) == [
        MILLION,
        None,
    ]
    assert scale_of_row("Number of stores", "(in millions)") is None


def test_shares_do_not_take_their_columns_unit_of_money():
    rows = [["", "2024 $’000"], ["Profit", "24,458"], ["Weighted average number of shares", "243,041,599"]]
    assert scales(table_of(rows)) == [1000, None]


def test_a_unit_under_all_the_titles_keeps_its_exception_for_shares():
    rows = [["", "Shares", "Amount"], ["", *["(in thousands, except share data)"] * 2], ["Balance", "9,548,150", "10"]]
    assert scales(table_of(rows, header_rows=2)) == [1, 1000]


def test_few_shares_with_no_unit_are_not_taken_for_single_ones():
    label = "Weighted average shares outstanding"
    assert [scale_of_row(label, "", figure) for figure in ("181", "67,673,884")] == [None, 1]


def test_far_too_many_shares_are_not_in_the_thousands_of_a_bare_unit():
    label = "Weighted average shares outstanding"
    assert [scale_of_row(label, "(in thousands)", figure) for figure in ("116,762", "116,762,928")] == [1000, None]


@pytest.mark.parametrize(
    "exception",
    [
        "shares, which are in thousands",
        "shares, which are given in thousands",
        "share data, which is presented in thousands",
        "shares (in thousands)",
    ],
)
def test_an_exception_gives_shares_their_own_scale_however_many(exception):
    assert (
        scale_of_row("Weighted average shares outstanding", f"(in millions, except {exception})", "16,215,963") == 1000
    )


def test_the_two_rows_of_an_item_take_the_two_titles_of_their_column_in_turn():
    cells = [
        Cell(0, 0, 2, 1, "Company"),
        Cell(0, 1, 1, 1, "Stocks (shares)"),
        Cell(1, 1, 1, 1, "Value (millions of yen)"),
    ]
    cells += [Cell(2, 0, 2, 1, "North"), Cell(2, 1, 1, 1, "1,500,888"), Cell(3, 1, 1, 1, "2,351")]
    assert scales(table_from(cells, header_rows=2)) == [1, MILLION]


def test_years_in_any_column_or_row_are_not_in_millions():
    rows = [["", "Maturity", "Paid", "Debt"], ["Notes", "2059", "2019", "900"], ["", "", "2024", "2023"]]
    assert scales(table_of(rows, ["(in millions)"])) == [1, MILLION, MILLION, 1, 1]
    rows = [["项目", "余额", "其他"], ["甲", "2000", "1,200"], ["合计", "2000", "1,200"]]
    assert scales(table_of(rows, ["单位：万元"])) == [10_000] * 4


def test_note_marks_and_line_codes_without_a_title_are_no_numbers():
    rows = [["", "", "2024", ""], ["1100", "Cash", "1,200", "(1)"], ["1170", "Debtors", "(2)", ""]]
    rows += [["1200", "Other", "30", "(2) (3)"]]
    assert numbers(table_of(rows, ["(in thousands)"])) == [("1200", 1000), ("-2", 1000), ("30", 1000)]
    rows[-1][0], rows[-1][1] = "1410", "Prepaid"
    assert numbers(table_of([*rows, ["1900", "Other", "", ""]], ["(in thousands)"]))[-1] == ("30", 1000)
    assert numbers(table_of([["", "Notes附註", "2024"], ["Cash", "12", "5"]])) == [("5", None)]


def test_two_decimals_among_whole_millions_have_no_scale():
    rows = [["", "2024"], ["Loss", "(3,547)"], ["Pensions", "(1,131)"], ["Pension adjustment", "(1.43)"]]
    rows += [["Floor space (in millions)", "7.91"]]
    assert scales(table_of(rows, ["(in millions)"])) == [MILLION, MILLION, None, MILLION]
    assert scales(table_of(rows[:4], ["单位：万元"])) == [10_000] * 3


def test_a_percent_sign_on_the_first_row_and_the_total_covers_the_rows_between():
    rows = [["", "Sales", "Change"], ["North", "$900", "8 %"], ["South", "500", "(20)"], ["East", "400", "3"]]
    assert scales(table_of([*rows, ["Total", "$1,800", "6 %"]], ["(in millions)"]))[1::2] == [0.01] * 4
    assert scales(table_of(rows, ["(in millions)"]))[1::2] == [0.01, None, None]
    rows = [["", "2024"], ["Share held", "32.4%"], ["Assets", "16,560"], ["Debts", "632"], ["Margin", "5.0%"]]
    assert scales(table_of(rows, ["(in thousands)"])) == [0.01, 1000, 1000, 0.01]


def test_between_percentages_the_parts_of_a_sum_are_percentages_and_multiples_are_not():
    rows = [["", "2024"], ["Statutory", "21.0 %"], ["State taxes", "3.6"], ["Credits", "(1.4)"], ["In all", "23.2 %"]]
    assert scales(table_of(rows)) == [0.01] * 4
    rows = [["", "2024"], ["毛利", "35.20%"], ["流动比率", "1.52"], ["Cover", "3.10"], ["Gearing", "1.10"]]
    assert scales(table_of([*rows, ["负债", "45.30%"]])) == [0.01, None, None, None, 0.01]


def test_the_effects_of_a_change_in_basis_points_are_amounts():
    rows = [["", "利率变更(基点)", "利率变更(基点)"], ["", "-50", "+50"], ["净利息收入", "1,835", "(1,835)"]]
    rows += [["占净利息收入（%）", "2.1", "(2.1)"]]
    assert scales(table_of(rows, ["单位：百万元"])) == [0.0001, 0.0001, MILLION, MILLION, 0.01, 0.01]


def test_changes_with_no_unit_of_their_own_are_not_in_the_unit_of_their_effects():
    rows = [["", "2024", "2024"], ["", "-100", "+100"], ["Income", "35", "(35)"]]
    assert scales(table_of(rows, ["(in millions)"])) == [None, None, MILLION, MILLION]


@pytest.mark.parametrize(("label", "scale"), [("同行业平均研发投入金额", 10_000), ("合计", 0.01)])
def test_an_amount_named_at_the_foot_does_not_take_its_columns_percent(label, scale):
    rows = [["公司", "投入", "占比（%）"], ["甲", "9,716.46", "2.77"]]
    cells = [Cell(r, c, 1, 1, text) for r, row in enumerate(rows) for c, text in enumerate(row)]
    cells += [Cell(2, 0, 1, 2, label), Cell(2, 2, 1, 1, "444.95")]
    assert scales(table_from(cells, ["单位：万元"])) == [10_000, 0.01, scale]


@pytest.mark.parametrize(
    ("figures", "scale"),
    [
        (["35,055", "311", "35,366"], None),
        (["560,000,000.00", "440,000,000.00"], None),
        (["1,563.94", "1,300.00", "12.50"], 0.01),
        (["1,250", "12", "7"], 0.01),
    ],
)
def test_figures_far_too_large_for_their_percent_title_have_no_scale(figures, scale):
    rows = [["项目", "增减（%）"], *(["甲", figure] for figure in figures)]
    assert scales(table_of(rows, ["单位：万元"])) == [scale] * len(figures)
