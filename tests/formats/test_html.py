import pytest
from office import SALES, html_table, text_file

import tablesift

DATA = html_table(SALES)


@pytest.fixture
def read(tmp_path):
    return lambda markup, encoding="utf-8": tablesift.read(text_file(tmp_path / "a.html", markup, encoding))


def test_caption_headings_and_marked_header(read):
    head = "<thead><tr><td rowspan=2>City<td colspan=2>2024<tr><td>Sales<td>Cost</thead>"
    body = "<tfoot><tr><td>Total<td>1<td>2</tfoot><tbody><tr><td>Oslo<td>1<td>2"
    (table,) = read(f"<h1>Report</h1><h2>Old</h2><h2>Trade</h2><table><caption>By city</caption>{head}{body}</table>")
    assert (table.caption, table.section) == ("By city", ("Report", "Trade"))
    assert table.columns == (("City",), ("2024", "Sales"), ("2024", "Cost"))
    assert [row[0] for row in table.to_rows()[2:]] == ["Oslo", "Total"]


def test_only_what_a_reader_sees_is_text(read):
    cells = [
        '<span style="display: none">0009</span>9<sup><a href="#n1">[1]</a></sup>',
        '<span class="off">x</span>1<sup>2</sup><script>var a</script>',
        "one<br>two\n  <b>th</b>ree",
    ]
    (table,) = read("<style>.off{display:none} @media print{.b{display:none}}</style>" + html_table([SALES[0], cells]))
    assert table.to_rows()[1] == ["9", "1²", "one two three"]


def test_spans_past_the_edge_are_cut(read):
    (table,) = read(html_table([["<td colspan=99>Title</td>"], ["<td rowspan=99>a</td>", "1", "2"], ["3", "4"]]))
    assert (table.n_rows, table.n_cols, table.cells[0].colspan, table.cells[1].rowspan) == (3, 3, 3, 2)


def test_the_spacer_columns_of_a_filing_collapse(read):
    rows = [
        ["", "&nbsp;", "<td colspan=2>2021</td>", "", "", "<td colspan=2>2020</td>", ""],
        ["&nbsp;"],
        ["Net income", "", "$", "2,111", "", "", "$", "(2,208", ")"],
        ["Margin", "", "<td colspan=2>4.5</td>", "%", "", "", "3.1", "%"],
    ]
    (table,) = read(html_table(rows))
    assert table.to_rows() == [["", "2021", "2020"], ["Net income", "$2,111", "$(2,208)"], ["Margin", "4.5%", "3.1%"]]


def test_a_column_of_units_is_not_a_spacer(read):
    rows = [["Name", "Value", "Unit"], ["Growth", "4.5", "%"], ["Price", "3", "$"]]
    assert read(html_table(rows))[0].to_rows() == rows


LINKS = '<a href="/a">First page</a> · <a href="/b">Second page</a>'


@pytest.mark.parametrize(
    "layout",
    [
        html_table([["<h1>Site</h1>", "Welcome"], [LINKS, DATA]]),
        html_table([[html_table([[DATA]])]]),
        html_table([["<th>Group one</th>", LINKS], ["<th>Group two</th>", LINKS]]) + DATA,
        html_table([["•", "A point."], ["•", "Another point."]]) + DATA,
        html_table([["a", "b"], ["c", "d"]], "role=presentation") + DATA,
    ],
)
def test_layout_tables_are_dropped(read, layout):
    assert [table.to_rows() for table in read(layout)] == [SALES]


def test_a_title_in_a_layout_cell_is_the_caption(read):
    assert read(html_table([["表2 业绩"], [DATA]]))[0].caption == "表2 业绩"


def test_a_table_of_words_is_kept(read):
    rows = [["Term", "Meaning"], ["Ruling", "A drawn line"], ["Rule", "What selects tables"]]
    assert read(html_table(rows))[0].to_rows() == rows


def test_titles_down_the_side_are_no_header(read):
    assert read(html_table([["<th>Industry</th>", "Software"], ["<th>Founder</th>", "A. Lee"]]))[0].header_rows == 0


def test_gbk_labelled_gb2312(read):
    assert read('<meta charset="gb2312">' + DATA.replace("净利润", "朱镕基"), "gbk")[0].to_rows()[2][0] == "朱镕基"
