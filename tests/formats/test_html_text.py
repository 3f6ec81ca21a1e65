import pytest
from office import html_table, text_file

import tablesift


@pytest.fixture
def read(tmp_path):
    return lambda markup, name="a.html": tablesift.read(text_file(tmp_path / name, markup))


def page(cell, css=""):
    rows = [["<th>Name</th>", "<th>Entry</th>", "<th>Count</th>"], ["a", cell, "5"], ["b", "c", "6"]]
    return f"<!doctype html><style>{css}</style>{html_table(rows, 'id=t')}"


@pytest.mark.parametrize(
    ("css", "text"),
    [
        ("#t td span.k{display:none}", "41"),
        ("/* } */ td>[data-key] , a:nonsense(1) {color:red; DISPLAY : none !important}", "41"),
        ("@import url(x.css); @media screen and (min-width: 40em) { .k { display: none } }", "41"),
        (".k{display:none} @media (max-width:600px){.k{display:inline}}", "41"),
        ("td .k{display:none} .k{display:inline}", "41"),
        (".k{display:none!important} #t .k{display:inline}", "41"),
        ("b:after{content:'}'} .k{visibility:hidden}", "41"),
        (".k{position:absolute;left:-9999px}", "41"),
        (".k{position:absolute;clip:rect(0, 0, 0, 0)}", "41"),
        (".k{font-size:0}", "41"),
        (".k{opacity:0}", "41"),
        (".k{display:none} #t .k{display:inline}", "741"),
        (".k{display:none} .k{display:inline}", "741"),
        ("@media print{.k{display:none}} @media (width <= 600px){.k{display:none}}", "741"),
        ("@keyframes in{from{opacity:0}} .other .k{display:none} .k{opacity:0.5}", "741"),
        (".k{display:block}", "7 41"),
        (".k::before{content:'\\2212'}", "−741"),
        (".k{vertical-align:super}", "⁷41"),
    ],
)
def test_the_pages_own_styles(read, css, text):
    assert read(page('<span class="k" data-key>7</span>41', css))[0].to_rows()[1] == ["a", text, "5"]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<td style="visibility:hidden">9</td>', ""),
        ('<img src="y.png" alt="Yes">', "Yes"),
        ('<img alt="Flag of Norway"> Norway', "Norway"),
        ('<img alt="spacer.gif">', ""),
        ('<img alt="A ship" width="200">', ""),
        ('<span style="display:none"><img alt="No"></span>', ""),
        ("<svg><title>Yes</title></svg>", "Yes"),
        ('<i class="tick" title="Yes"></i><span class="sr-only">Yes</span>', "Yes"),
        ('<span class="sr-only">Count: </span>3', "3"),
        ('<font face="Wingdings">þ <font face="Arial">Yes</font> o</font>', "☑ Yes ☐"),
        ("12<span style=\"font-family:'Symbol',serif\">´</span>40", "12×40"),
        ("<input type=checkbox checked><input type=checkbox>", "☑ ☐"),
        ('<input value="1,200"><input type=hidden value=9><input type=password value=x>', "1,200"),
        ("<select><option>Low<option selected>High</select>", "High"),
        ("<del>10</del>12", "1\u03360\u033612"),
    ],
)
def test_a_cell_reads_as_a_browser_shows_it(read, cell, text):
    assert read(page(cell))[0].to_rows()[1] == ["a", text, "5"]


def test_the_style_sheets_of_a_single_file_page(read):
    parts = [("html", page("<b>7</b>41")), ("css", "td b{display:none}")]
    body = "".join(f"--x\nContent-Type: text/{kind}\n\n{content}\n" for kind, content in parts)
    archive = f"MIME-Version: 1.0\nContent-Type: multipart/related; boundary=x\n\n{body}--x--"
    assert read(archive, "a.mht")[0].to_rows()[1][1] == "41"


FILING = """
The results were as follows.  They have not been audited, and may change.

Table 1. Results
(In thousands)
                                 Year ended June 30,
                                  2024        2023
                                --------    --------
Revenue:
  Goods ....................    $  1,280    $  1,100
  Services .................         215          --

Net loss ...................         (41)        (35)
                                ========    ========

Depot        Loads
North quay      41
Mill lane        7
"""


def test_tables_in_fixed_width_text(read):
    results, depots = read(f"<pre>{FILING}</pre>")
    assert results.to_rows() == [
        ["", "Year ended June 30,", ""],
        ["", "2024", "2023"],
        ["Revenue:", "", ""],
        ["Goods", "$1,280", "$1,100"],
        ["Services", "215", "--"],
        ["Net loss", "(41)", "(35)"],
    ]
    assert (results.caption, results.scale, results.header_rows) == ("Table 1. Results", 1000, 2)
    assert depots.to_rows() == [["Depot", "Loads"], ["North quay", "41"], ["Mill lane", "7"]]


@pytest.mark.parametrize(
    "text",
    [
        "项目          本期    上期\n营业收入      1234    1100\n其他                    35",
        "┌──┬──┬──┐\n│项目│本期│上期│\n├──┼──┼──┤\n│营业收入│1234│1100│\n│其他│ │35│\n└──┴──┴──┘",
        "项目 | 本期 | 上期\n---|---|---\n营业收入 | 1234 | 1100\n其他 | | 35",
    ],
    ids=["spaces", "boxes", "bars"],
)
def test_wide_characters_and_typed_borders(read, text):
    rows = [["项目", "本期", "上期"], ["营业收入", "1234", "1100"], ["其他", "", "35"]]
    assert [table.to_rows() for table in read(f"<pre>{text}</pre>")] == [rows]


@pytest.mark.parametrize(
    "text",
    [
        "x = load()    # read it\ny = clean(x)  # tidy it\nsave(y)       # keep it",
        "The company  had  12  shops in  1998 and\nopened   3  more  in the  spring,  with\n"
        "40  people  in each  of  them.",
    ],
    ids=["code", "justified"],
)
def test_other_fixed_width_text_is_no_table(read, text):
    assert read(f"<pre>{text}</pre>") == []
