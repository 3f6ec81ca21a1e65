import random

import pytest
from collage import compose, invented
from office import text_file, xlsx

import tablesift
from tablesift.meaning.headers import count_header_rows
from tablesift.readers.sheets.tables import read_tables

SMALL = [["City", "Sales", "Cost"], ["Oslo", 10, 4], ["Rome", 20, 7], ["Bern", 30, 9]]


@pytest.fixture
def read(tmp_path):
    return lambda rows, decorate=None: tablesift.read(xlsx(tmp_path / "a.xlsx", rows, decorate))


def ranges(tables):
    return [table.range for table in tables]


def test_title_unit_and_notes_lie_outside_the_range(read):
    rows = [["", "销售情况表"], ["", "编制单位：甲公司", "", "单位：万元"], [], *(["", *row] for row in SMALL)]
    (table,) = read([*rows, ["", "注：未经审计。"], ["", "负责人：", "", "制表人："]])
    assert (table.id, table.caption, table.scale) == ("Sheet1!B4:D7", "销售情况表", 10000)
    assert table.notes[0] == "注：未经审计。"


def test_spacer_rows_columns_and_section_rows_do_not_cut_a_table(read):
    rows = [
        ["City", "", "Sales", "", "Cost"],
        [],
        ["North"],
        ["Oslo", "", 10, "", 4],
        [],
        ["South"],
        ["Rome", "", 2, "", 7],
    ]
    (table,) = read(rows)
    assert (table.range, table.header_rows) == ("A1:E7", 1)


def test_stacked_tables_share_out_the_lines_between_them(read):
    first, second = read([*SMALL, ["Source: survey."], [], ["Table 2. Staff"], ["Team", "Men", "Women"], ["A", 1, 2]])
    assert ranges([first, second]) == ["A1:C4", "A8:C9"]
    assert (first.notes, second.caption, second.lines_above) == (
        ("Source: survey.",),
        "Table 2. Staff",
        ("Table 2. Staff",),
    )


def test_tables_side_by_side_keep_their_own_titles(read):
    tables = read([["Spring", "", "", "", "Autumn"], *([*row, "", *row] for row in SMALL)])
    assert [(table.range, table.caption) for table in tables] == [("A2:C5", "Spring"), ("E2:G5", "Autumn")]


def test_a_total_above_the_header_and_a_form_below_are_not_the_table(read):
    rows = [
        ["", "", "", "Total", 60],
        *([*row, *row[1:]] for row in SMALL),
        [],
        [],
        ["Made by:", "Ann"],
        ["For:", "Bo"],
    ]
    assert ranges(read(rows)) == ["A2:E5"]


def test_words_in_place_of_figures_do_not_start_a_table(read):
    rows = [*SMALL, [], ["Riga", "see text", "see note"], ["Kyiv", "see text", "see note"]]
    assert ranges(read(rows)) == ["A1:C7"]


def test_typed_rulings_and_a_headnote_are_neither_table_nor_caption(read):
    (table,) = read([["Trade"], [], ["[Provisional]"], ["---"] * 3, *SMALL, ["---"] * 3])
    assert (table.range, table.caption) == ("A5:C8", "Trade")


def test_a_last_row_with_only_its_label_is_kept(read):
    assert ranges(read([*SMALL, ["Riga"]])) == ["A1:C5"]


@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576", "XFD1"])
def test_a_stray_cell_changes_nothing(read, place):
    (table,) = read(SMALL, lambda _, sheet: sheet.write(place, "x"))
    assert (table.range, table.notes) == ("A1:C4", ())


def test_a_sheet_that_is_only_formatted_or_only_a_cover_gives_nothing(read):
    assert read([], lambda book, sheet: sheet.write_blank("C3", None, book.add_format({"bold": True}))) == []
    assert read([["Exported from the ledger"], ["For internal use"]]) == []


def test_merged_cells_make_header_levels(read):
    def decorate(_, sheet):
        sheet.merge_range("A1:A2", "City")
        sheet.merge_range("B1:C1", "2024")

    (table,) = read([[], ["", "Sales", "Cost"], *SMALL[1:]], decorate)
    assert table.columns == (("City",), ("2024", "Sales"), ("2024", "Cost"))


def test_defined_tables_are_taken_as_defined(read):
    def decorate(_, sheet):
        sheet.add_table("A1:B9", {"columns": [{"header": "a"}, {"header": "b"}], "data": [[1, 2]]})
        sheet.add_table("C1:D2", {"header_row": False, "data": [["x", "y"], ["z", "w"]]})

    assert [(table.range, table.header_rows) for table in read([], decorate)] == [("A1:B2", 1), ("C1:D2", 0)]


def test_group_titles_without_merges_reach_over_their_columns(tmp_path):
    (table,) = tablesift.read(text_file(tmp_path / "a.csv", "City,2024,,2023,\n,Sales,Cost,Sales,Cost\nOslo,1,2,3,4\n"))
    assert table.columns[1:] == (("2024", "Sales"), ("2024", "Cost"), ("2023", "Sales"), ("2023", "Cost"))


def typed(text):
    """Rows from lines of cells parted by bars."""
    return [line.strip().split("|") for line in text.strip("\n").splitlines()]


def outlines(tables):
    return [(table.range, table.header_rows) for table in tables]


@pytest.mark.parametrize(
    ("between", "second"), [([], "A5:C8"), ([["Staff"]], "A6:C9"), ([[]], "A6:C9"), ([[], ["Staff"], []], "A8:C11")]
)
def test_a_header_of_two_levels_opens_a_table(read, between, second):
    staff = typed("Team|Men|Women\n|full time|part time\nSales|1|2\nStores|3|4")
    assert outlines(read([*SMALL, *between, *staff])) == [("A1:C4", 1), (second, 2)]


@pytest.mark.parametrize("marks", ["1|2|3|4", "1/15|1/16|1/17|1/18", "0-14|15-24|25-64|65+"])
def test_figures_that_mark_columns_off_are_a_header(read, marks):
    body = "Oslo|5.5|2.5|7.5|1.5\nRome|6.5|1.5|3.5|2.5"
    assert outlines(read(typed(f"East|{marks}\n{body}\n\nWest|{marks}\n{body}"))) == [("A1:E3", 1), ("A5:E7", 1)]


def test_other_columns_after_a_gap_are_another_table_even_without_a_header(read):
    rates = typed("Heat rate|gas|9,000\nLosses|line|2%\nFuel|oil|1.5%")
    assert ranges(read([*SMALL, *[[]] * 5, *rates])) == ["A1:C4", "A10:C12"]


@pytest.mark.parametrize(
    "more",
    [
        "City|Sales|Cost\nRiga|5|6\nKyiv|7|8",
        "|Subtotal|20\n\nRiga|5|6\nKyiv|7|8",
        "\n\nHeadcount|FTE|FTE\nRiga|5|6\nKyiv|7|8",
        "Other cities\nRiga|†|‡\nKyiv|7|8\nLima|5|6",
        "Riga|pending|withheld\nKyiv|7|8\nLima|5|6",
    ],
)
def test_page_headers_subtotals_units_and_fillers_do_not_cut_a_table(read, more):
    rows = [*SMALL, *(line.split("|") for line in more.splitlines())]
    assert outlines(read(rows)) == [(f"A1:C{len(rows)}", 1)]


def test_a_new_header_is_found_after_many_spaced_rows(read):
    spaced = [row for number in range(40) for row in ([f"Shop {number}", 5, 6], [])]
    assert ranges(read([SMALL[0], *spaced, *typed("Team|Men|Women\nSales|1|2\nStores|3|4")])) == ["A1:C80", "A82:C84"]


def test_figures_stay_with_labels_that_need_several_columns(read):
    assert ranges(read([[label, *[""] * 5, *figures] for label, *figures in SMALL])) == ["A1:H4"]


def test_a_gap_in_one_table_does_not_cut_its_neighbour(read):
    rows = """
        City|Sales||Team|Men|Women
        Oslo|10||Sales|1|2
        Rome|20||Stores|3|4

        Bern|30||Fuel|Tons|Price
        Riga|40||Gas|5|6
        Kyiv|50||Oil|7|8
    """
    assert ranges(read(typed(rows.rstrip()))) == ["A1:B7", "D1:F3", "D5:F7"]


def test_titles_typed_a_word_to_a_row_are_one_header(read):
    (table,) = read(typed("|||Last|Next\n|Home||known|of\nName|town|Age|job|kin\n" + "Ann|Oslo|31|Cook|Bo\n" * 3))
    assert table.header_rows == 3
    assert table.columns[2] == ("Age",)


def test_the_title_of_the_labels_may_hang_below_the_others(read):
    (table,) = read([["", "Sales", "Cost"], ["City"], [], *SMALL[1:]])
    assert table.columns == (("City",), ("Sales",), ("Cost",))


def test_fillers_in_the_first_record_are_not_titles(tmp_path):
    text = "City,Orders,Amount\nOslo,pending,TBD\nRome,5,1.5\nBern,18,7.5\n"
    assert outlines(tablesift.read(text_file(tmp_path / "a.csv", text))) == [("A1:C4", 1)]


@pytest.mark.parametrize(("titles", "expected"), [("City,Count", ["A1:E3"]), ("Name,Amount", ["A1:B3", "D1:E3"])])
def test_an_empty_column_parts_a_csv_only_if_the_titles_repeat(tmp_path, titles, expected):
    text = f"Name,Amount,,{titles}\nAnn,1,,Rome,2\nBo,2,,Oslo,3\n"
    assert ranges(tablesift.read(text_file(tmp_path / "a.csv", text))) == expected


def test_most_tables_of_sheets_composed_at_random_are_found_exactly():
    rng = random.Random(7)
    known = found = exact = headed = 0
    for _ in range(250):
        _, piece = compose(rng, lambda kind: invented(rng, kind))
        truth = {str(area): depth for area, depth in piece.tables}
        drafts = read_tables([piece.sheet()]).drafts
        known, found = known + len(truth), found + len(drafts)
        exact += sum(draft.range in truth for draft in drafts)
        headed += sum(truth.get(draft.range) == count_header_rows(draft) for draft in drafts)
    assert 2 * exact / (known + found) > 0.94
    assert headed / exact > 0.95
