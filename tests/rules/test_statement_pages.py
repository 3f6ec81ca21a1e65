from hypothesis import given
from hypothesis import strategies as st

from tablesift.core.model import PageText
from tablesift.language.skeleton import line_ends, skeleton
from tablesift.language.sought import Sought
from tablesift.rules import RuleSet, clues_for, make_rule
from tablesift.standards.pages import statement_pages
from tests.properties.quick import quick


def rows(*labels):
    return "".join(f"\n{label} 12,345 67,890" for label in labels)


BALANCE = rows("Total current assets", "Total assets", "Total liabilities")
INCOME = rows("Gross profit", "Income before income taxes", "Basic", "Diluted")
FLOWS = rows("Net cash from operating activities", "Used in investing activities", "Used in financing activities")
SET = {
    20: "Consolidated Balance Sheets" + BALANCE,
    21: "Consolidated Statements of Operations" + INCOME,
    23: "Consolidated Statements of Cash Flows" + FLOWS,
}


def texts(pages):
    return tuple(PageText(number, pages.get(number, "Some prose.")) for number in range(1, 70))


def chosen(pages, **keys):
    (clue,) = clues_for(RuleSet((make_rule(name="r", statement="balance sheet", **keys),))).pages
    return clue.choose(texts(pages))


def test_beside_a_titled_set_notes_with_a_statements_words_are_not_read():
    assert chosen(SET | {5: INCOME, 40: BALANCE, 24: FLOWS}) == {20, 21, 23, 24}


def test_without_a_whole_titled_set_every_page_with_such_words_is_read():
    assert chosen(SET | {23: FLOWS, 5: INCOME, 40: BALANCE}) == {5, 20, 21, 23, 40}


def test_a_title_may_end_the_page_before_or_come_a_word_a_line():
    pages = SET | {19: "Consolidated Balance Sheets", 20: BALANCE, 23: "Statements\nof\nCash\nFlows" + FLOWS}
    assert chosen(pages | {40: BALANCE}) == {20, 21, 23}


def test_statements_whose_titles_are_no_text_are_read_beside_a_titled_exhibit():
    balance = BALANCE + rows("Retained earnings", "Total equity")
    income = INCOME + rows("Cost of sales", "Total revenue")
    assert chosen(SET | {5: balance, 6: income}) == {5, 6, 20, 21, 23}


def test_an_untitled_statement_is_read_where_it_would_complete_another_set():
    own = {50: SET[20], 51: SET[21], 53: FLOWS}
    assert chosen(SET | own) == {20, 21, 23, 50, 51, 53}


def test_an_untitled_page_before_a_titled_one_may_be_its_first_piece():
    assert chosen(SET | {19: BALANCE}) == {19, 20, 21, 23}


def test_a_lone_statement_in_the_notes_is_read_only_for_the_parent():
    pages = SET | {50: "Balance Sheet of the Company" + BALANCE}
    assert chosen(pages) == chosen(pages, entity="parent", standard="CAS") - {50} == {20, 21, 23}
    assert chosen(pages, entity="parent") == statement_pages(texts(pages)).wider == {20, 21, 23, 50}
    american = pages | {20: SET[20] + rows("Additional paid-in capital", "Total stockholders' equity")}
    assert 50 not in chosen(american, entity="parent", standard="CAS")


@quick(200)
@given(st.lists(st.text("资产负a.", min_size=1, max_size=4)), st.text("资产负债a."))
def test_texts_sought_at_once_are_those_that_the_page_holds(wanted, page):
    assert Sought(wanted).found_in(page) == {text for text in wanted if text in page}


LETTERS = "資产帳Ａé\u0301ßЙ …-\n\u3000\U00020000\ud800\0"


@quick(200)
@given(*[st.lists(st.sampled_from(LETTERS)).map("".join)] * 2)
def test_the_skeleton_of_a_text_is_made_of_those_of_its_parts(first, second):
    assert skeleton(first + second) == skeleton(first) + skeleton(second)
    assert line_ends(first)[-1] == len(skeleton(first))


def test_a_skeleton_has_one_form_for_what_reads_alike():
    assert skeleton("資產 負債\n表 Ｐaid-in Отчёт…") == "资产负债表paidinотчет..."
