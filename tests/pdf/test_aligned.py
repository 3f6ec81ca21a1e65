import pytest
from pdfs import HEADER, HEIGHT, PROSE, ROWS, Pdf, numbered_rows, spans

from tablesift.language.text import join_lines

WRAPPED = [
    HEADER,
    ["Cash", "10.00", "20.00"],
    ["Gains on the disposal of buildings and\nother assets held for a long time", "30.00", "40.00"],
    ["Stock", "50.00", "60.00"],
    ["Total", "90.00", "120.00"],
]


def rejoined(rows):
    return [[join_lines(cell.split("\n")) for cell in row] for row in rows]


def test_five_tables_from_fifteen_rulings(pdf):
    for i in range(5):
        pdf.text(60, 92 + 125 * i, f"Table {i + 1}. Balances")
        pdf.three_line(100 + 125 * i, ROWS)
    assert [(table.caption, table.kind, table.to_rows()) for table in pdf.tables()] == [
        (f"Table {i + 1}. Balances", "three-line", ROWS) for i in range(5)
    ]


def test_a_borderless_table_between_paragraphs(pdf):
    pdf.lines(60, 80, [PROSE] * 3)
    bottom = pdf.rows(125, ROWS)[-1]
    pdf.lines(60, bottom + 20, [PROSE] * 3)
    table = pdf.table()
    assert (table.kind, table.to_rows()) == ("borderless", ROWS)


@pytest.mark.parametrize("valign", [0, 0.5, 1])
@pytest.mark.parametrize("padding", [0, 6])
def test_a_wrapped_label_is_one_row_however_it_is_aligned(pdf, valign, padding):
    pdf.rows(100, WRAPPED, padding=padding, valign=valign)
    assert pdf.table().to_rows() == rejoined(WRAPPED)


def test_a_centred_first_row_keeps_its_label_and_header(pdf):
    rows = [HEADER, WRAPPED[2], *WRAPPED[3:]]
    pdf.rows(100, rows, valign=0.5)
    assert pdf.table().to_rows() == rejoined(rows)


def test_section_rows_and_underlined_totals_in_chinese_accounts(pdf):
    rows = [
        ["资产", "2015年", "2014年"],
        ["流动资产", "", ""],
        ["货币资金", "28,025,008", "18,115,874"],
        ["处置固定资产、无形资产和其他长期\n资产收回的现金净额", "(183,682)", "-"],
        ["资产总计", "120,893,897", "106,214,196"],
    ]
    pdf.text(280, 80, "人民币千元", align="centre")
    ys = pdf.rows(100, rows, padding=0, valign=1)
    for y in ys[1], ys[-2], ys[-1]:
        pdf.line(300, y, 500, y)
    table = pdf.table()
    assert (table.to_rows(), table.scale, table.cells[-5].value) == (rejoined(rows), 1000, "-183682")


@pytest.mark.parametrize("short_rulings", [True, False])
def test_spanning_titles_by_short_rulings_or_by_centring(pdf, short_rulings):
    xs = (60, 180, 240, 300, 360, 420)
    pdf.text(64, 121, "Model")
    for left, title in ((180, "Train"), (300, "Test")):
        pdf.text(left + 70, 112, title, align="centre")
        if short_rulings:
            pdf.line(left + 20, 117, left + 118, 117)
    ys = pdf.rows(118, [["", "Top", "Mean", "Top", "Mean"], *[[name, *["81.25"] * 4] for name in ("One", "Two")]], xs)
    for y in (100, ys[1], ys[-1]):
        pdf.line(60, y, 420, y)
    table = pdf.table()
    assert spans(table) == {"Model": (2, 1), "Train": (1, 2), "Test": (1, 2)}
    assert table.columns[1:3] == (("Train", "Top"), ("Train", "Mean"))


def test_a_label_centred_on_its_group_spans_it_and_one_at_the_top_does_not(tmp_path):
    for name, ys, wanted in (("centred", (139.5, 175.5), (2, 1)), ("top", (130.5, 166.5), None)):
        pdf = Pdf(tmp_path / f"{name}.pdf")
        pdf.three_line(100, [["Group", "Size", "Score"], *[["", f"{n}0", f"{n}.5"] for n in range(1, 5)]])
        for y, label in zip(ys, ("Small", "Large"), strict=True):
            pdf.text(64, y, label)
        assert spans(pdf.table()).get("Large") == wanted


def test_signs_set_apart_and_dot_leaders(pdf):
    rows = [
        HEADER,
        ["Cash " + "." * 40, "1,100", "12.5"],
        ["Stock " + ". " * 20, "310", "7.0"],
        ["Total", "1,410", "19.5"],
    ]
    for y in pdf.rows(100, rows)[1:-1]:
        pdf.text(310, y + 12.5, "$")
        pdf.text(503, y + 12.5, "%")
    assert pdf.table().to_rows()[1:3] == [["Cash", "$1,100", "12.5%"], ["Stock", "$310", "7.0%"]]


def test_shaded_bands_and_a_section_row_under_the_header(pdf):
    rows = [["", "2022", "2021"], ["Net sales:", "", ""], *numbered_rows(4)]
    for top in (136, 172):
        pdf.box(60, top, 500, top + 18, grey=0.9)
    pdf.rows(100, rows)
    table = pdf.table()
    assert (table.to_rows(), table.header_rows) == (rows, 1)


def test_only_vertical_rulings(pdf):
    ys = pdf.rows(100, ROWS)
    for x in (260, 380):
        pdf.line(x, ys[0], x, ys[-1])
    assert pdf.table().to_rows() == ROWS


def test_rulings_under_the_labels_alone_do_not_cut_the_figures_off(pdf):
    rows = [HEADER, *numbered_rows(4)]
    ys = pdf.rows(100, rows)
    for y in (ys[1], ys[-1]):
        pdf.line(60, y, 250, y)
    assert pdf.table().to_rows() == rows


def test_tables_side_by_side_take_their_own_captions(pdf):
    for number, xs in enumerate([(50, 130, 200, 270), (320, 400, 470, 540)], 1):
        pdf.text(xs[0], 92, f"Table {number}. Balances")
        pdf.three_line(100, ROWS, xs)
    assert [(table.caption, table.to_rows()) for table in pdf.tables()] == [
        ("Table 1. Balances", ROWS),
        ("Table 2. Balances", ROWS),
    ]


def test_a_borderless_table_in_one_column_of_two(pdf):
    column = "the text of this column runs on and on down the page"
    pdf.lines(55, 100, [column] * 20)
    pdf.lines(305, 100, [column] * 5)
    pdf.rows(180, ROWS, (305, 390, 465, 540))
    pdf.lines(305, 290, [column] * 5)
    assert pdf.table().to_rows() == ROWS


def test_captions_below(pdf):
    for i in range(2):
        bottom = pdf.three_line(100 + 130 * i, ROWS)
        pdf.text(60, bottom + 16, f"Table {i + 1}: Balances")
    assert [table.caption for table in pdf.tables()] == ["Table 1: Balances", "Table 2: Balances"]


def test_numbered_headings_stay_out_of_a_table(pdf):
    for y, number in ((90, "3.1"), (200, "3.2")):
        pdf.text(30, y, number)
        pdf.text(64, y, "Loans")
    pdf.rows(100, ROWS)
    table = pdf.table()
    assert (table.to_rows(), table.section) == (ROWS, ("3.1 Loans",))


def contents(pdf):
    pdf.rows(100, [[f"Chapter on the subject {name}", str(4 * n)] for n, name in enumerate("ABCDEF", 1)])


def bullets(pdf):
    for n in range(1, 7):
        pdf.text(60, 100 + 14 * n, f"[{n}]")
        pdf.text(110, 100 + 14 * n, PROSE[:60])


def formulas(pdf):
    pdf.rows(100, [[f"y = {n} x + b", "", f"({n})"] for n in range(1, 5)])


def listing(pdf):
    steps = ["Input: a list", "for each item do", "if it is new then", "end", "return the list"]
    pdf.three_line(100, [[str(n), step] for n, step in enumerate(steps, 1)], (60, 90, 250))


def chart(pdf):
    pdf.canvas.grid(range(100, 401, 75), [HEIGHT - y for y in range(100, 301, 50)])
    pdf.lines(75, 103, ["80", "60", "40", "20", "0"], pitch=50)
    pdf.lines(410, 103, ["8%", "6%", "4%", "2%", "0%"], pitch=50)
    pdf.canvas.bezier(100, HEIGHT - 290, 200, HEIGHT - 100, 300, HEIGHT - 300, 400, HEIGHT - 110)
    pdf.text(190, 180, "54")
    pdf.text(340, 230, "31")


def framed_page(pdf):
    pdf.canvas.grid([20, 400, 575], [20, 60])
    pdf.canvas.rect(20, 20, 555, 802)
    pdf.lines(60, 100, [PROSE] * 9)
    pdf.text(40, 805, "Sheet")
    pdf.text(420, 805, "7")


def two_columns(pdf):
    for x in (55, 305):
        pdf.lines(x, 100, ["the text of this column runs on and on down the page"] * 12)


@pytest.mark.parametrize("draw", [contents, bullets, formulas, listing, chart, framed_page, two_columns])
def test_what_only_looks_like_a_table_is_none(pdf, draw):
    draw(pdf)
    assert pdf.tables() == []


def test_a_guess_has_less_confidence_than_a_grid(pdf):
    rows = [ROWS[0], *numbered_rows(2)]
    pdf.grid(100, rows)
    pdf.three_line(250, rows)
    pdf.rows(400, rows)
    ruled, three_line, borderless = (table.confidence for table in pdf.tables())
    assert ruled > three_line > borderless


def test_a_heading_that_a_later_row_totals_is_no_part_of_the_next_label(pdf):
    rows = [
        ["", "年初", "年末"],
        ["有限售条件的流通股份", "", ""],
        ["", "7,226", "6,771"],
        ["有限售条件的流通股份合计", "7,226", "6,771"],
    ]
    pdf.text(74, pdf.rows(100, rows, (60, 190, 250, 310), padding=0)[2] + 9.5, "高管股份")
    assert [row[0] for row in pdf.table().to_rows()] == [
        "",
        "有限售条件的流通股份",
        "高管股份",
        "有限售条件的流通股份合计",
    ]


def test_the_title_of_a_lone_column_of_figures_above_the_first_ruling(pdf):
    rows = [["", "Software"], *[row[:2] for row in numbered_rows(4)]]
    ys = pdf.rows(100, rows)
    for y in (ys[1], ys[-1]):
        pdf.line(60, y, 380, y)
    assert pdf.table().to_rows() == rows


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["Преимуще-", "ства"], "Преимущества"),
        (["научно-", "технический"], "научно-технический"),
        (["Кол-", "во"], "Кол-во"),
        (["январь-", "сентябрь"], "январь-сентябрь"),
        (["long-", "term"], "long-term"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(lines, text):
    assert join_lines(lines) == text


def test_the_header_ruling_counts_where_the_figures_have_no_title(pdf):
    pdf.three_line(100, [["Model", "Parameter", ""], *[[f"Kind {name}", "slope", "0.25"] for name in "ABCD"]])
    assert pdf.table().header_rows == 1


def test_a_row_with_a_lone_cross_does_not_cut_a_table_of_words(pdf):
    rows = [["No.", "Description", "Filed here", "Form", "Filed on"]]
    rows += [[f"4.0{n}", f"Indenture for the notes of series {n}", "", "8-K", f"7/2{n}/2015"] for n in range(1, 6)]
    rows += [["4.06", "Description of the securities", "X", "", ""]]
    for at, row in enumerate(rows):
        for x, text in zip((40, 100, 340, 420, 490), row, strict=True):
            pdf.text(x, 100 + 18 * at, text)
    assert [[cell.text for cell in pdf.table().cells if cell.row == 6 and cell.text]] == [rows[6][:3]]
