import struct

import pytest
import xlwt
from office import old_xls, open_document, raw_xlsx, text_file, xlsb, xlsx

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
        (r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", 45366, "2024-03-15", None),
        ("[$-x-systime]h:mm:ss AM/PM", 0.75, "18:00:00", None),
        ('上午/下午h"时"mm"分"', 0.75, "下午6时00分", None),
        ("[$-804]AM/PM h:mm", 0.25, "上午 6:00", None),
        ('[DBNum1][$-804]yyyy"年"m"月"d"日"', 45366, "二〇二四年三月十五日", None),
        ("[$-804]mmmm dddd aaa", 45366, "三月 星期五 五", None),
        ("[$-404]e/m/d", 45366, "113/3/15", None),
        ("[$-419]ddd", 45366, "Пт", None),
        ("yyyy-mm-dd", 1, "1900-01-01", None),
    ],
)
def test_a_number_reads_as_it_is_shown(code, number, text, value):
    assert shower(code)(float(number)) == (text, value)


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
    assert [cell.col for cell in sheet.cells if sheet.cells.look_of(cell)] == [0]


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


@pytest.mark.parametrize(
    ("text", "encoding", "code_page", "character_set"),
    [
        ("Год", "cp1251", None, 204),
        ("Год", "cp1251", 1252, 204),
        ("Год", "cp1251", 1251, 0),
        ("Наименование товара", "cp1251", None, 0),
        ("朱镕基", "gbk", 936, 134),
        ("€ Größe", "cp1252", 1252, 0),
    ],
)
def test_the_code_page_of_excel_95(tmp_path, text, encoding, code_page, character_set):
    assert texts(old_xls(tmp_path / "a.xls", [[text]], encoding, code_page, character_set)) == [(0, 0, text)]


@pytest.mark.parametrize("stated", [0, 2, 4, 9000])
def test_a_wrong_count_of_strings(tmp_path, stated):
    stored = ["a", "资" * 9000, "b" * 9000, "c"]
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for col, text in enumerate(stored):
        sheet.write(0, col, text)
    book.save(path := tmp_path / "a.xls")
    counts = struct.pack("<2i", 4, 4)
    path.write_bytes(path.read_bytes().replace(counts + b"\x01\0\0a", struct.pack("<2i", 4, stated) + b"\x01\0\0a"))
    assert (counts + b"\x01\0\0a" in path.read_bytes()) == (stated == 4)
    assert [text for _, _, text in texts(path)] == stored


@pytest.mark.parametrize("stored", ["_xD842__xDFB7_祥", "&#55362;&#57271;祥"])
def test_a_rare_character_in_two_halves(tmp_path, stored):
    sheet = f'<worksheet><row r="1"><c r="A1" t="str"><v>{stored}</v></c></row></worksheet>'
    assert texts(raw_xlsx(tmp_path / "a.xlsx", sheet)) == [(0, 0, "𠮷祥")]


def test_excel_2003_xml_that_declares_gb2312_and_holds_gbk(tmp_path):
    names = " ".join(f'xmlns{prefix}="urn:schemas-microsoft-com:office:spreadsheet"' for prefix in ("", ":ss"))
    sheet = '<Worksheet><Table><Row><Cell><Data ss:Type="String">朱镕基</Data></Cell></Row></Table></Worksheet>'
    markup = f'<?xml version="1.0" encoding="gb2312"?><Workbook {names}>{sheet}</Workbook>'
    assert texts(text_file(tmp_path / "a.xls", markup, "gbk")) == [(0, 0, "朱镕基")]


@pytest.mark.parametrize(
    ("merges", "spans"),
    [
        (["A1:B1", "A1:B1"], [(1, 2), (1, 1), (1, 1)]),
        (["A1:B1", "A1:B2"], [(2, 2), (1, 1)]),
        (["C1:C2", "A2:C2"], [(1, 1), (2, 1), (1, 1)]),
        (["A1:C1", "C1:D1"], [(1, 1), (1, 1), (1, 1)]),
    ],
)
def test_merges_that_overlap(tmp_path, merges, spans):
    rows = '<row r="1"><c r="A1"><v>1</v></c><c r="C1"><v>2</v></c></row><row r="2"><c r="A2"><v>3</v></c></row>'
    listed = "".join(f'<mergeCell ref="{area}"/>' for area in merges)
    (sheet,) = read_sheets(raw_xlsx(tmp_path / "a.xlsx", f"<worksheet>{rows}{listed}</worksheet>"))
    assert [(cell.rowspan, cell.colspan) for cell in sheet.cells] == spans


def test_symbol_fonts_in_cells_and_runs(tmp_path):
    def decorate(book, sheet):
        boxes, plain = book.add_format({"font_name": "Wingdings 2"}), book.add_format({"font_name": "Arial"})
        sheet.write(0, 0, "R", boxes)
        sheet.write_rich_string(0, 1, "£", plain, "No ", boxes, "R", plain, "Yes", boxes)

    old = xlwt.Workbook()
    sheet, boxes = old.add_sheet("S"), xlwt.easyxf("font: name Wingdings 2")
    sheet.write(0, 0, "R", boxes)
    sheet.write_rich_text(0, 1, [("£", boxes.font), ("No ", xlwt.Font()), ("R", boxes.font), ("Yes", xlwt.Font())])
    old.save(tmp_path / "a.xls")
    for path in (xlsx(tmp_path / "a.xlsx", [], decorate), tmp_path / "a.xls"):
        assert texts(path) == [(0, 0, "☑"), (0, 1, "☐No ☑Yes")]


def test_the_numbers_of_an_xls_sheet_in_each_of_their_stored_forms(tmp_path):
    """Whole numbers and hundredths are stored short, neighbours in one record, and others as full floats."""
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    rows = [[7, -3, 0.25, -12.34], [1 / 3, "word", 2**40, 5], [None, 1.5]]
    for row, values in enumerate(rows):
        for col, value in enumerate(values):
            sheet.write(row, col, value)
    book.save(tmp_path / "a.xls")
    shown = [["7", "-3", "0.25", "-12.34"], ["0.333333333333333", "word", "1099511627776", "5"], ["", "1.5"]]
    expected = [(row, col, text) for row, line in enumerate(shown) for col, text in enumerate(line) if text]
    assert texts(tmp_path / "a.xls") == expected


def test_shared_texts_of_an_xls_file_that_run_across_its_records(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    words = [f"{'名称' if n % 3 else 'Name'}{n}" * (n % 50 + 1) for n in range(600)]
    for row, word in enumerate(words):
        sheet.write(row, 0, word)
    book.save(tmp_path / "a.xls")
    assert [text for _, _, text in texts(tmp_path / "a.xls")] == words


def test_of_two_cells_at_one_place_the_later_stays(tmp_path):
    cells = '<c r="B1"><v>1</v></c><c r="A1"><v>2</v></c><c r="B1"><v>3</v></c>'
    path = raw_xlsx(tmp_path / "a.xlsx", f"<worksheet><row>{cells}</row></worksheet>")
    assert texts(path) == [(0, 0, "2"), (0, 1, "3")]
