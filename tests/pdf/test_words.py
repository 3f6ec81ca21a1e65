"""Tables of words, where no figures show the rows."""

import pytest
from pdfs import PROSE, ROWS, numbered_rows

from tablesift.language.text import join_lines

XS = (60, 200, 300, 500)


def draw(pdf, rows, top=100, rulings=(0, 1, -1), xs=XS):
    """Cell by cell and set to the left, with no more room between rows than between lines, as TeX does."""
    ys = [top]
    for at, row in enumerate(rows):
        y = ys[-1] + 3 * (at in rulings)
        for x, cell in zip(xs, row, strict=False):
            pdf.lines(x + 4, y + 9.5, filter(None, cell.split("\n")), pitch=12.4)
        ys.append(y + 12.4 * (1 + max(cell.count("\n") for cell in row)))
    for at in rulings:
        pdf.line(xs[0], ys[at] + 1, xs[-1], ys[at] + 1)
    return [[join_lines(cell.split("\n")) for cell in row] for row in rows]


def test_the_next_label_ends_a_wrapped_description(pdf):
    text = "takes a formula and the data, and gives\nwhat is needed for fitting the model and"
    rows = draw(
        pdf, [["Module", "Call", "Job"], *[[f"{name} module", name.lower(), text] for name in ("Read", "Fit", "Show")]]
    )
    assert pdf.table().to_rows() == rows


def test_room_at_the_rulings_says_nothing_of_the_rows(pdf):
    names = [
        "Generalized Pareto",
        "Inverse gamma",
        "Single parameter",
        "Transformed beta",
        "Inverse Weibull",
        "Log gamma",
    ]
    body = [["Family" * (at % 3 == 0), name, name.lower().replace(" ", "_")] for at, name in enumerate(names)]
    rows = draw(pdf, [["Family", "Name", "Root"], *body], rulings=(0, 1, 4, -1))
    assert pdf.table().to_rows() == rows


def test_titles_over_the_first_ruling_are_the_header(pdf):
    body = [["Print", "Text", "Shows it"], ["Plot", "Image", "Draws it"], ["Save", "File", "Keeps it"]]
    rows = draw(pdf, [["Function", "Result", "Description"], *body], rulings=(1, -1))
    table = pdf.table()
    assert (table.to_rows(), table.header_rows) == (rows, 1)


def test_a_year_that_wraps_is_the_rest_of_its_text(pdf):
    posts = "Vice President and General Manager,\n2014"
    rows = draw(pdf, [["Name", "Age", "Posts"], *[[name, "50", posts] for name in ("First", "Second", "Third")]])
    assert pdf.table().to_rows() == rows


def test_ticks_part_rows_as_figures_do(pdf):
    pdf.lines(60, 100, ["董事", "执行董事甲先生", "执行董事乙女士", "执行董事丙先生"], pitch=15)
    pdf.lines(400, 100, ["参与培训", *"√√√"], pitch=15)
    assert [row[1] for row in pdf.table().to_rows()] == ["参与培训", *"√√√"]


def test_two_rows_of_words_under_underlined_titles(pdf):
    rows = [["Name", "Relation"], ["North Ltd", "Holds shares"], ["South Ltd", "Names a director"]]
    for n, row in enumerate(rows):
        for x, text in zip((60, 260), row, strict=True):
            pdf.text(x, 100 + 22 * n, text)
    pdf.line(60, 104, 240, 104)
    pdf.line(260, 104, 400, 104)
    assert pdf.table().to_rows() == rows


def test_a_caption_with_curly_quotes_at_the_foot_of_a_page(pdf):
    bottom = pdf.three_line(680, ROWS)
    pdf.canvas.drawString(60, 842 - bottom - 18, "Table 8: Methods of the ‘model’ class.")
    assert pdf.table().caption == "Table 8: Methods of the ‘model’ class."


def test_a_caption_under_notes_in_the_size_of_the_table(pdf):
    bottom = pdf.three_line(100, ROWS)
    pdf.lines(60, bottom + 14, ["* Not significant.", "Table 1: Balances.", "", PROSE, PROSE], pitch=18)
    assert pdf.table().caption == "Table 1: Balances."


def test_a_numbered_running_header_below_the_margin_stays_out_of_a_table(pdf):
    rows = [ROWS[0], *numbered_rows(6)]
    for number in range(1, 9):
        pdf.text(64, 84, "Models of balances")
        pdf.text(496, 84, str(number), align="right")
        if number in (4, 5):
            pdf.rows(690 if number == 4 else 130, rows[:4] if number == 4 else rows[4:])
        else:
            pdf.text(60, 130, f"{PROSE} {'so ' * number}")
        pdf.canvas.showPage()
    assert pdf.table().to_rows() == rows


@pytest.mark.parametrize(("top", "caption"), [(680, "Table 8: 软件包列表"), (300, "表 8 软件包列表")])
def test_a_caption_that_ends_the_page_is_that_of_the_table_above(pdf, top, caption):
    pdf.text(60, pdf.three_line(top, ROWS) + 18, caption)
    assert pdf.table().caption.replace(" ", "") == caption.replace(" ", "")


def test_a_framed_line_further_down_does_not_take_the_caption(pdf):
    bottom = pdf.grid(100, ROWS)
    pdf.text(60, bottom + 22, "Table 1: Balances")
    pdf.grid(bottom + 44, [["Keep these figures"]], (60, 500))
    assert pdf.table().caption == "Table 1: Balances"


def test_a_caption_centred_over_the_figures_is_no_title_of_theirs(pdf):
    pdf.text(380, 96, "Table 3. Balances", align="centre")
    pdf.rows(100, ROWS)
    table = pdf.table()
    assert (table.caption, table.to_rows()) == ("Table 3. Balances", ROWS)
