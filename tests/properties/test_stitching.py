from hypothesis import given
from hypothesis import strategies as st
from pdfs import HEADER, Pdf, numbered_rows

from tests.properties.quick import quick

ROW_HEIGHT = 18
FOOT = 770


@quick(25)
@given(st.booleans(), st.booleans(), st.integers(90, 700), st.lists(st.integers(3, 60), min_size=2, max_size=4))
def test_wherever_the_breaks_fall_the_tables_are_the_same(tmp_path, ruled, repeats_header, top, lengths):
    pdf, wanted = Pdf(tmp_path / "flow.pdf"), []
    draw = pdf.grid if ruled else pdf.rows
    for number, length in enumerate(lengths, 1):
        if top > FOOT - 5 * ROW_HEIGHT:
            pdf.turn_page()
            top = 90
        caption, rows = f"Table {number}. Balances", [HEADER, *numbered_rows(length, 100 * number)]
        wanted.append((caption, rows))
        pdf.text(60, top, caption)
        top += 8
        while (room := (FOOT - top) // ROW_HEIGHT) < len(rows):
            draw(top, rows[:room])
            pdf.turn_page()
            top, rows = 76, [HEADER] * repeats_header + rows[room:]
        draw(top, rows)
        top += ROW_HEIGHT * len(rows) + 30
    pdf.turn_page()
    assert [(table.caption, table.to_rows()) for table in pdf.tables()] == wanted
