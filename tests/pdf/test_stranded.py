"""A table takes what lines up with it, and no more."""

from pdfs import HEADER, PROSE, ROWS, XS, numbered_rows


def test_a_column_beyond_the_rulings_is_kept(pdf):
    rows = [HEADER, *numbered_rows(5)]
    ys = pdf.rows(100, rows)
    for y in (ys[0], ys[1], ys[-1]):
        pdf.line(XS[0], y, XS[2], y)
    assert pdf.table().to_rows() == rows


def test_labels_left_of_a_grid_are_kept(pdf):
    rows = [["", "Opening", "Closing"], *numbered_rows(4)]
    ys = pdf.rows(100, rows)
    for y in ys:
        pdf.line(XS[1], y, XS[-1], y)
    for x in XS[1:]:
        pdf.line(x, ys[0], x, ys[-1])
    assert pdf.table().to_rows() == rows


def test_rows_between_and_under_boxed_groups_make_one_table(pdf):
    rows = [HEADER, *numbered_rows(7)]
    bottom = pdf.grid(100, rows[:3])
    bottom = pdf.rows(bottom + 6, rows[3:4])[-1]
    bottom = pdf.grid(bottom + 6, rows[4:7])
    pdf.rows(bottom + 6, rows[7:])
    assert pdf.table().to_rows() == rows


def test_a_row_after_a_wide_gap_is_kept_if_its_figures_are_in_line(pdf):
    xs = (60, 200, 280, 360, 440, 520)
    rows = [
        ["Item", "North", "South", "East", "West"],
        *([name, "1,100", "2,200", "3,300", "4,400"] for name in "ABCD"),
    ]
    pdf.rows(pdf.rows(100, rows[:4], xs)[-1] + 45, rows[4:], xs)
    assert pdf.table().to_rows() == rows


def test_periods_far_over_the_first_row_are_its_titles(pdf):
    pdf.rows(100, [["", "2024", "2023"]])
    pdf.rows(160, numbered_rows(4))
    assert pdf.table().columns == ((), ("2024",), ("2023",))


def test_group_titles_over_the_first_ruling_are_kept(pdf):
    xs = (60, 180, 260, 340, 420, 500)
    pdf.text(265, 94, "Standard", align="centre")
    pdf.text(425, 94, "Night", align="centre")
    rows = [["Region", "Unit rate", "Daily charge", "Unit rate", "Daily charge"]]
    ys = pdf.rows(100, rows + [[name, "26.19", "57.86", "19.62", "58.37"] for name in ("Coast", "Hills", "City")], xs)
    for y in ys[1:]:
        pdf.line(xs[0], y, xs[-1], y)
    assert pdf.table().columns[2:4] == (("Standard", "Daily charge"), ("Night", "Unit rate"))


def test_a_grid_takes_no_running_header_and_no_tick_box(pdf):
    pdf.text(496, 56, "某某股份有限公司年度报告", align="right")
    bottom = pdf.grid(64, numbered_rows(3))
    pdf.text(60, bottom + 20, "2、其他事项")
    pdf.rows(bottom + 26, [["适用", "不适用", ""]])
    assert pdf.table().to_rows() == numbered_rows(3)


def test_a_lead_in_or_a_numbered_heading_parts_tables_under_rulings_of_one_width(pdf):
    top = 100
    for between in ("Costs consist of the following:", "9. Other assets", ""):
        ys = pdf.rows(top, [["Item", "2024", "2023"], *numbered_rows(3)])
        for y in (ys[1], ys[-1]):
            pdf.line(XS[0], y, XS[-1], y)
        pdf.text(60, ys[-1] + 18, between or " ")
        top = ys[-1] + 26
    assert [table.n_rows for table in pdf.tables()] == [4, 4, 4]


def test_columns_of_prose_under_a_table_are_not_its_rows(pdf):
    xs = (60, 150, 220, 290, 360, 430, 500)
    rows = [["Item", *"ABCDE"], *([name, "10", "20", "30", "40", "50"] for name in ("Rain", "Heat", "Wind"))]
    bottom = pdf.three_line(100, rows, xs)
    for x in (60, 290):
        pdf.lines(x, bottom + 22, [PROSE[:46]] * 6, pitch=12)
    pdf.line(60, bottom + 92, 500, bottom + 92)
    assert pdf.table().to_rows() == rows


def test_fields_over_the_header_are_no_part_of_it(pdf):
    pdf.line(XS[0], 64, XS[-1], 64)
    for y in (78, 93):
        pdf.text(64, y, "Sample: tap water")
        pdf.text(300, y, "Taken: in May")
    pdf.three_line(100, ROWS)
    assert pdf.table().to_rows() == ROWS


def test_labels_with_codes_are_no_column_of_prose(pdf):
    label = "透过损益按公允价值衡量之金融资产及其他"
    for at in range(6):
        y = 100 + 40 * at
        pdf.text(44, y, f"11{at}0", size=9)
        pdf.lines(85, y, [label[at % 2 :][:15], label[:15]], pitch=20, size=9)
        pdf.text(240, y, "六(一)", size=9)
        pdf.text(400, y, f"{at + 1},246,154", size=9, align="right")
        pdf.text(530, y, f"{at + 1},645,910", size=9, align="right")
    table = pdf.table()
    assert [row[0] for row in table.to_rows() if row[-1]] == [f"11{at}0" for at in range(6)]


def test_a_boxed_row_that_is_mostly_words_does_not_cut_its_table(pdf):
    xs = (60, 160, 240, 320, 400, 500)
    rows = [["Plant", "Country", "Fuel", "Output", "Customer"]]
    rows += [[f"Works {name}", "Chile", "Wind", f"1,{n}00", "Various"] for n, name in enumerate("ABCDEFGH")]
    bottom = pdf.rows(100, rows[:4], xs)[-1]
    bottom = pdf.grid(bottom + 6, rows[4:6], xs)
    pdf.rows(bottom + 6, rows[6:], xs)
    assert pdf.table().to_rows() == rows


def test_a_heading_between_a_ruling_and_the_first_row_is_not_lost(pdf):
    pdf.line(XS[0], 100, XS[-1], 100)
    rows = [["Basic", "3.64", "1.63"], ["Diluted", "3.56", "1.60"], ["Adjusted", "3.90", "1.85"]]
    pdf.rows(100, [["Earnings per common share:", "", ""], *rows], padding=0)
    table = pdf.table()
    assert (table.lines_above[-1:], table.to_rows()) == (("Earnings per common share:",), rows)
