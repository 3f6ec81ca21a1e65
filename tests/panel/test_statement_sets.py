from decimal import Decimal

import pytest
from msgspec.structs import replace
from statements import US_BALANCE, US_COVER, US_FLOWS, US_INCOME, statement, us_statements, write

from tablesift import load_rules
from tablesift.core.model import ReadOptions
from tablesift.panel.build import report_maker
from tablesift.readers import read_document
from tablesift.rules import Rule, RuleSet, select
from tablesift.standards.catalogue import MAIN_STATEMENTS
from tablesift.standards.pages import cues_on

THOUSANDS = "(In thousands)"


def test_a_page_whose_text_comes_a_letter_a_line_is_read():
    page = "Total current assets 1,204 987 Total assets 5,497 2,600 Total liabilities 3,551 742"
    assert cues_on("\n".join(page)) == {"balance sheet": 4}


def test_the_parents_whole_set_in_the_notes_loses_to_part_of_the_groups(tmp_path, panel_of):
    def parents(title, text):
        lines = [line for line in text.splitlines() if "oncontrolling" not in line]
        return statement(title, "\n".join(lines).replace("8,041", "1,041"), THOUSANDS)

    notes = "".join(statement("Note", "Item|2021|2020\nFees|1|2") for _ in range(30))
    own = map(
        parents, ("Balance Sheets", "Income Statements", "Statements of Cash Flows"), (US_BALANCE, US_INCOME, US_FLOWS)
    )
    group = statement("Consolidated Balance Sheets", US_BALANCE, THOUSANDS)
    write(tmp_path, group, statement("Consolidated Statements of Cash Flows", US_FLOWS, THOUSANDS), notes, *own)
    (row,) = panel_of("financial-statements").rows("dataset")
    assert (row["entity"], row["cash"], row["revenue"]) == ("group", 8_041_000, None)


def test_a_translation_beside_the_reports_own_column_is_left_out(tmp_path, panel_of):
    text = """
        |2022二零二二年|2022二零二二年|2021二零二一年
        Revenue|1,128,914|9,231,449|995,940
        Cost of sales|(710,462)|(5,809,649)|(643,563)
        Profit before tax|418,452|3,421,800|352,377
        Income taxes|(104,860)|(857,470)|(93,937)
        Profit for the year|313,592|2,564,330|258,440
        Basic earnings per share|266.73|2.18|189.38
    """
    write(tmp_path, statement("Consolidated Statement of Profit or Loss", text, "Millions of yen"))
    (row,) = panel_of("financial-statements").rows("dataset")
    assert (row["fiscal_year"], row["revenue"], row["eps_basic"]) == (2022, 1_128_914 * 10**6, Decimal("266.73"))
    assert row["doubted"] == ""


def test_a_lost_minus_turns_no_other_sign_in_silence(tmp_path, panel_of):
    text = """
        |2022
        Revenue|9,231
        Cost of sales|5,809
        Selling expenses|2,017
        Administrative expenses|2,148
        Operating profit|743
        Interest expense|(314)
        Profit before tax|(1,057)
        Income taxes|(21)
        Profit for the year|(1,078)
    """
    write(tmp_path, statement("Consolidated Income Statement", text, THOUSANDS))
    (row,) = panel_of("financial-statements").rows("dataset")
    assert {"revenue", "operating_profit"} <= set(row["doubted"].split())


def test_a_lone_statement_is_doubted_where_pages_are_unreadable(tmp_path):
    write(tmp_path, statement("Consolidated Income Statement", US_INCOME, THOUSANDS))
    rules, read = load_rules("financial-statements"), read_document(next(tmp_path.glob("*.html")), ReadOptions())
    for unreadable in ((), (2,)):
        document = replace(read, texts=read.texts * 3, unreadable_pages=unreadable)
        assert bool(report_maker(rules)(select(document, rules)).results["Income statement"].doubts) is bool(unreadable)


def parents_statements(folder, *parts):
    """The kinds that rules for the parent take from a 10-K that has these parts after the group's statements."""
    notes = "".join(statement("Note", "Item|2021|2020\nFees|1|2") for _ in range(10))
    write(folder, US_COVER, us_statements(), notes, *parts)
    rules = RuleSet(tuple(Rule(name=kind, statement=kind, entity="parent") for kind in MAIN_STATEMENTS))
    tables = select(read_document(folder / "report.html", ReadOptions()), rules).document.tables
    return [name for table in tables for name in table.rules]


def unowned(title, text):
    return statement(title, "\n".join(line for line in text.splitlines() if "oncontrolling" not in line), THOUSANDS)


BALANCE, INCOME = unowned("Balance Sheets", US_BALANCE), unowned("Statements of Operations", US_INCOME)
TAXES = """
    |2021|2020
    Income before income taxes|1,204|987
    Provision for income taxes|301|246
    Operating income|1,350|1,011
"""


@pytest.mark.parametrize(
    "part",
    [
        unowned("Financial Position", US_BALANCE),
        f"<h2>Note 7. Investments</h2><p>The Company owns 40% of a venture, as follows:</p>{BALANCE}{INCOME}",
        unowned("The Company's statement of income includes:", TAXES),
    ],
)
def test_a_notes_table_is_not_the_parents_statement(tmp_path, part):
    assert parents_statements(tmp_path, part) == []


@pytest.mark.parametrize("heading", ["Note 20. Parent Company Information", "Financial Information of Registrant"])
def test_a_heading_says_that_the_statements_under_it_are_the_parents(tmp_path, heading):
    assert parents_statements(tmp_path, f"<h1>{heading}</h1>", BALANCE, INCOME) == list(MAIN_STATEMENTS[:2])


def test_a_second_whole_set_is_the_parents(tmp_path):
    flows = unowned("Statements of Cash Flows", US_FLOWS)
    assert parents_statements(tmp_path, BALANCE, INCOME, flows) == list(MAIN_STATEMENTS)
