import random

import pytest
from office import text_file, xlsx

import tablesift
from tablesift.readers.sheets.sheet import Area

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


def test_any_scatter_of_cells_gives_tables_that_match_their_ranges(tmp_path):
    rng = random.Random(7)
    texts = ["1", "25.5", "2020", "word", "Name:", "Table 1", "单位：元", "-", "Note: some long remark.", "合计"]
    for _ in range(300):
        blank, width = rng.random(), rng.randint(2, 9)
        grid = [[rng.choice(texts) * (rng.random() > blank) for _ in range(width)] for _ in range(rng.randint(1, 14))]
        taken = set()
        for table in tablesift.read(text_file(tmp_path / "a.tsv", "sep=\t\n" + "\n".join(map("\t".join, grid)))):
            area = Area.parse(table.range)
            assert table.header_rows <= table.n_rows == area.bottom - area.top
            for cell in table.cells:
                row, col = place = area.top + cell.row, area.left + cell.col
                assert cell.col < table.n_cols and grid[row][col] == cell.text and place not in taken
                taken.add(place)
