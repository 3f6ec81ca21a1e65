import random

from hypothesis import given, settings
from hypothesis import strategies as st

from tablesift.core.model import Cell
from tablesift.meaning.sums import find_sums


def sums_of(text, **options):
    rows = [line.strip().split("|") for line in text.strip().splitlines()]
    cells = [Cell(r, c, 1, 1, text) for r, row in enumerate(rows) for c, text in enumerate(row)]
    return find_sums(cells, **options)


def parts(found, across=False):
    return {one.total: dict(one.parts) for one in found.sums if one.across == across}


NESTED = """
    Cash|1,204|987
    Receivables|3,551|—
    Stock|742|1,613
    |5,497|2,600
    Plant|8,113|7,954
    Less: depreciation|2,371|1,906
    Total assets|11,239|8,648
"""


def test_nested_and_unlabelled_totals_with_nils():
    found = sums_of(NESTED)
    assert parts(found) == {3: {0: 1, 1: 1, 2: 1}, 6: {3: 1, 4: 1, 5: -1}}
    assert len(found.proved) == 14
    assert not found.failures
    assert not found.unexplained


def test_a_wrong_subtotal_is_the_one_cell_that_explains_two_failures():
    (failure,) = sums_of(NESTED.replace("5,497", "5,997")).failures
    assert failure.suspects == {(3, 1): 5497}


def test_a_lost_row_leaves_its_total_unexplained():
    assert sums_of(NESTED.replace("Plant|8,113|7,954", "Plant||")).unexplained == (6,)


def test_running_subtotals_and_rounding():
    found = sums_of("""
        Revenue|$ 91,245|$ 83,117
        Cost of sales|52,871|47,302
        Gross profit|38,374|35,815
        Selling|9,113|8,754
        Interest|(1,207)|(1,466)
        Operating profit|28,055|25,595
    """)
    assert parts(found) == {2: {0: 1, 1: -1}, 5: {2: 1, 3: -1, 4: 1}}
    assert found.sums[-1].rounded == (1,)


def test_totals_above_their_parts_and_of_which_rows():
    text = """
        一、营业总收入|9,731,204.55|8,120,977.31
        二、营业总成本|7,355,102.13|6,401,228.96
        其中：营业成本|6,912,004.02|6,011,873.45
        财务费用|443,098.11|389,355.51
        其中：利息费用|501,227.84|412,906.17
        利息收入|61,335.29|30,118.72
        加：其他收益|120,553.87|98,104.26
        三、营业利润|2,496,656.29|1,817,852.61
    """
    assert parts(sums_of(text, thorough=True)) == {1: {2: 1, 3: 1}, 7: {0: 1, 1: -1, 6: 1}}


def test_a_sum_across_and_a_sum_down_point_at_one_cell():
    text = """
        Item|Opening|Added|Used|Closing
        Leave|4,117|2,903|1,756|5,264
        Bonus|9,382|6,471|7,085|8,708
        Other|1,549|3,318|2,627|2,240
        Total|15,048|12,692|11,468|16,272
    """
    found = sums_of(text, header_rows=1)
    assert parts(found, across=True) == {4: {1: 1, 2: 1, 3: -1}}
    assert [failure.suspects for failure in found.failures] == [{(2, 4): 8768}]


def test_prices_and_changes_need_not_add_up():
    found = sums_of("A|12,417|3.51|12.5%\nB|30,962|4.87|-3.1%\nTotal|43,379|4.48|0.9%")
    assert parts(found) == {2: {0: 1, 1: 1}}
    assert not found.failures


def test_decimal_commas():
    assert parts(sums_of("А|1 204,5\nБ|87,25\nИтого|1 291,75")) == {2: {0: 1, 1: 1}}


def test_random_figures_rarely_add_up():
    rng = random.Random(1)
    tables = ["\n".join(f"Item|{rng.randint(1, 9999)}|{rng.randint(1, 9999)}" for _ in range(20)) for _ in range(200)]
    assert sum(bool(sums_of(table).sums) for table in tables) <= 2


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 12))
def test_an_altered_figure_is_among_the_suspects(seed, count):
    rng = random.Random(seed)
    rows = [[rng.randint(10**5, 10**8) for _ in range(2)] for _ in range(count)]
    rows.append([sum(column) for column in zip(*rows, strict=True)])
    row = rng.randrange(count)
    right = rows[row][0]
    rows[row][0] += 300
    text = "\n".join(f"{'Total' if at == count else 'Item'}|{a}|{b}" for at, (a, b) in enumerate(rows))
    (failure,) = sums_of(text).failures
    assert failure.suspects[row, 1] == right
