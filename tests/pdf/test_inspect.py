import json

from pdfs import ROWS
from PIL import Image

from tablesift.readers.paged.inspection import inspect_page


def test_json_has_joined_rulings_and_the_three_lines(pdf, command, tmp_path):
    pdf.text(60, 92, "Table 1. Balances")
    ys = pdf.rows(100, ROWS)
    for y in (ys[0], ys[1], ys[-1]):
        pdf.box(60, y - 0.25, 300, y + 0.25)
        pdf.box(300, y - 0.25, 500, y + 0.25)
    pdf.turn_page()
    assert command("inspect", pdf.save(), "--page", 1, "-o", tmp_path / "seen.json")[0] == 0
    seen = json.loads((tmp_path / "seen.json").read_text(encoding="utf-8"))
    assert seen["rulings"] == [[60, y, 500, y] for y in (100, 118, 172)]
    assert seen["tables"][0]["three_line"] == {"top": 100, "header": 118, "bottom": 172}
    assert (seen["tables"][0]["caption"], seen["furniture"][-1]["text"]) == ("Table 1. Balances", "1")


def test_the_picture_marks_the_header(pdf, command, tmp_path):
    pdf.grid(100, ROWS)
    assert command("inspect", pdf.save(), "-o", tmp_path / "seen.png")[0] == 0
    with Image.open(tmp_path / "seen.png") as picture:
        header, body = picture.getpixel((400, 218)), picture.getpixel((400, 254))
    assert header[0] > header[2] and body[2] > body[0]


def test_a_page_that_is_not_there(pdf, command, tmp_path):
    pdf.grid(100, ROWS)
    status, _, message = command("inspect", pdf.save(), "--page", 3, "-o", tmp_path / "seen.png")
    assert (status, "no page 3" in message, (tmp_path / "seen.png").exists()) == (2, True, False)


def test_it_says_why_a_region_is_no_table_and_why_lines_are_one_row(pdf):
    pdf.rows(
        100, [[title, str(page)] for page, title in enumerate(["Preface", "Aims", "Method", "Results", "Index"], 3)]
    )
    pdf.three_line(
        400, [ROWS[0], ["Cash held at banks and in the tills\nof the shops", "5.00", "6.00"], *ROWS[2:]], valign=1
    )
    seen = inspect_page(pdf.save(), 1)
    assert [region["reason"] for region in seen["rejected"]] == ["it is a list of contents"]
    (table,) = seen["tables"]
    assert table["header_reason"] == "a ruling closes its titles"
    assert [line["joined"] for line in table["lines"]] == [True, False, False]
    assert table["lines"][-1]["reason"] == "both lines have figures"
