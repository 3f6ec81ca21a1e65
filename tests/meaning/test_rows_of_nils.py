from office import html_table, text_file

import tablesift


def test_a_row_of_dashes_does_not_end_a_heading(tmp_path):
    rows = [
        ["", "2023", "2022"],
        ["Net income", "300", "250"],
        ["Earnings per share:", "", ""],
        ["Discontinued operations", "—", "—"],
        ["Diluted", "1.20", "1.05"],
    ]
    (table,) = tablesift.read(text_file(tmp_path / "a.html", "<p>(In millions)</p>" + html_table(rows)))
    assert [cell.scale for cell in table.cells if cell.value] == [10**6, 10**6, 1, 1]
