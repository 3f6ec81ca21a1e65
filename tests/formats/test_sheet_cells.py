import random

import pytest
import xlwt
from office import open_document, raw_xlsx, xlsb, xlsx

import tablesift
from tablesift.readers import read_sheets
from tablesift.readers.sheets.number_formats import shower


@pytest.mark.parametrize(
    ("code", "number", "text", "value"),
    [
        ("General", 0.1 + 0.2, "0.3", "0.3"),
        ("General", 1.5e-7, "0.00000015", "0.00000015"),
        ("General", 1.1e17, "110000000000000000", None),
        ("0.0%", 0.075, "7.5%", "7.5"),
        ("0%", 0.12345, "12%", "12.345"),
        ("0.00", 2.675, "2.68", "2.675"),
        ("0.##", 2.5, "2.5", "2.5"),
        ("000000", 2099, "002099", None),
        ("000-0000", 5551234, "555-1234", None),
        ("#,##0;(#,##0)", -183682, "(183,682)", "-183682"),
        ("0.0;[Red]0.0", -2, "-2.0", "-2.0"),
        ('_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)', 0, "$-", None),
        ("#,##0,", 1234567, "1,235", "1234.567"),
        ("[$€-407] #,##0.00", 5, "€ 5.00", "5.00"),
        ('0.00"元"', 5, "5.00元", "5.00"),
        ('[>=100]"many";0', 250, "many", None),
        ("0.00E+00", 12345, "1.23E+04", "12345"),
        ("# ?/?", 1.5, "1 1/2", "1.5"),
        ("@", 12, "12", "12"),
        ('yyyy"年"m"月"d"日"', 45366, "2024年3月15日", None),
        ("dd.mm.yyyy h:mm", 45366.75, "15.03.2024 18:00", None),
        ("[$-419]d mmmm yyyy", 45366, "15 марта 2024", None),
        ("h:mm AM/PM", 0.5, "12:00 PM", None),
        ("[h]:mm:ss", 1.5, "36:00:00", None),
        ("yyyy-mm-dd", 1, "1900-01-01", None),
    ],
)
def test_a_number_reads_as_it_is_shown(code, number, text, value):
    assert shower(code)(float(number)) == (text, value)


def test_any_format_shows_any_number():
    rng = random.Random(4)
    pieces = [*'0#?.,%;/ @"\\_*[]-eEymdhs12', "E+", "[>5]", "[h]", "AM/PM", "General", "[$-419]"]
    for _ in range(3000):
        show = shower("".join(rng.choices(pieces, k=rng.randint(0, 9))))
        text, value = show(rng.choice([0.0, -1.5, 0.004, 45366.2, 9e20, 1e300, float("nan")]))
        assert isinstance(text, str) and (value is None or float(value) == float(value))


def texts(path):
    return [(cell.row, cell.col, cell.text) for cell in read_sheets(path)[0].cells]


def test_a_percentage_has_its_true_quantity(tmp_path):
    (table,) = tablesift.read(xlsx(tmp_path / "a.xlsx", [["Name", "Share"], ["A & B", (0.125, "0.0%")]]))
    assert [(cell.text, cell.value, cell.scale) for cell in table.cells[2:]] == [
        ("A & B", None, None),
        ("12.5%", "12.5", 0.01),
    ]


def test_a_superscript_does_not_join_the_number(tmp_path):
    def decorate(book, sheet):
        sheet.write_rich_string(0, 0, "120", book.add_format({"font_script": 1}), "1)")

    assert texts(xlsx(tmp_path / "a.xlsx", [], decorate)) == [(0, 0, "120¹⁾")]


@pytest.mark.parametrize(
    "row",
    [
        '<row r="2"><c r="A2" t="inlineStr"><is><t>a&amp;b</t></is></c><c r="B2"><f>1+6</f><v>7</v></c></row>',
        '<row r="2"><c t="inlineStr"><is><r><t>a&amp;</t></r><r><t>b</t></r></is></c><c><v>7</v></c></row>',
        "<row r='2'>\n<c t='str' r='A2'>\n<v><![CDATA[a&b]]></v></c><!-- <c r='C2'/> --><c r='B2'><v>7</v></c></row>",
    ],
)
def test_any_valid_spelling_of_a_sheet(tmp_path, row):
    sheet = f'<worksheet xmlns="m"><sheetData>{row}</sheetData></worksheet>'
    assert texts(raw_xlsx(tmp_path / "a.xlsx", sheet)) == [(1, 0, "a&b"), (1, 1, "7")]


def test_an_uncalculated_formula_and_a_long_identifier_are_kept(tmp_path):
    cells = '<c r="A1"><f>SUM(B1:B2)</f><v></v></c><c r="B1"><v>110101199003071234</v></c>'
    path = raw_xlsx(tmp_path / "a.xlsx", f'<worksheet><sheetData><row r="1">{cells}</row></sheetData></worksheet>')
    assert texts(path) == [(0, 0, "=SUM(B1:B2)"), (0, 1, "110101199003071234")]


def test_each_kind_of_xls_cell(tmp_path):
    book = xlwt.Workbook()
    row = book.add_sheet("S").row(0)
    row.write(0, 2099, xlwt.easyxf("font: bold on", "000000"))
    row.write(1, True)
    row.set_cell_error(2, "#DIV/0!")
    row.write(4, " a ")
    book.save(tmp_path / "a.xls")
    (sheet,) = read_sheets(tmp_path / "a.xls")
    assert [(cell.col, cell.text) for cell in sheet.cells] == [(0, "002099"), (1, "TRUE"), (2, "#DIV/0!"), (4, "a")]
    assert list(sheet.looks) == [(0, 0)]


def test_xlsb(tmp_path):
    (table,) = tablesift.read(xlsb(tmp_path / "a.xlsb", [["Name", "Count", "Share"], ["甲", -3, 0.125]]))
    assert (table.id, table.to_rows()[1]) == ("S!A1:C2", ["甲", "-3", "12.50%"])


def test_ods_repeats_merges_and_percentages(tmp_path):
    merged = '<table:table-cell table:number-columns-spanned="2"><text:p>Share</text:p></table:table-cell>'
    share = (
        '<table:table-cell table:number-columns-repeated="2" office:value-type="percentage" office:value="0.125">'
        "<text:p>12,5%</text:p></table:table-cell>"
    )
    (sheet,) = read_sheets(open_document(tmp_path / "a.ods", "spreadsheet", [[merged], [share]]))
    assert [(cell.colspan, cell.value) for cell in sheet.cells] == [(2, None), (1, "12.5"), (1, "12.5")]
