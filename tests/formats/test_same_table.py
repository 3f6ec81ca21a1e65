import quopri

import pytest
import xlwt
from office import SALES, docx, html_table, open_document, rtf, text_file, word_table, xlsx

import tablesift

STORED = [
    SALES[0],
    ["营业收入", (1234.5, "#,##0.00"), (1100, "#,##0.00")],
    ["净利润", (-20.25, "0.00"), (35.1, "0.00")],
]


def xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for row, cells in enumerate(STORED):
        for col, cell in enumerate(cells):
            value, code = cell if isinstance(cell, tuple) else (cell, "General")
            sheet.write(row, col, value, xlwt.easyxf(num_format_str=code))
    book.save(path)
    return path


def xml2003(path):
    cell = '<Cell><Data ss:Type="String">{}</Data></Cell>'
    rows = "".join(f"<Row>{''.join(map(cell.format, row))}</Row>" for row in SALES)
    rows = rows.replace('<Cell><Data ss:Type="String">1,234.50', '<Cell ss:StyleID="s"><Data ss:Type="Number">1234.5')
    name = "urn:schemas-microsoft-com:office:spreadsheet"
    styles = '<Styles><Style ss:ID="s"><NumberFormat ss:Format="Standard"/></Style></Styles>'
    sheet = f'<Worksheet ss:Name="S"><Table>{rows}</Table></Worksheet>'
    return text_file(path, f'<Workbook xmlns="{name}" xmlns:ss="{name}">{styles}{sheet}</Workbook>')


def web_archive(path):
    page = quopri.encodestring(html_table(SALES).encode()).decode()
    part = f"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n{page}"
    return text_file(path, f'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n{part}\n--b--\n')


WRITERS = {
    "xml": xml2003,
    "mht": web_archive,
    "xlsx": lambda path: xlsx(path, STORED),
    "xls": xls,
    "ods": lambda path: open_document(path, "spreadsheet", SALES),
    "tsv": lambda path: text_file(path, "\n".join("\t".join(row) for row in SALES)),
    "docx": lambda path: docx(path, word_table(SALES)),
    "odt": lambda path: open_document(path, "text", SALES),
    "rtf": lambda path: rtf(path, SALES),
    "html": lambda path: text_file(path, html_table(SALES)),
}


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("is_misnamed", [False, True])
def test_every_format_gives_the_same_table_whatever_its_extension(tmp_path, kind, is_misnamed):
    suffix = ("doc" if kind == "xls" else "xls") if is_misnamed else kind
    (table,) = tablesift.read(WRITERS[kind](tmp_path / f"a.{suffix}"))
    assert table.to_rows() == SALES
    assert table.columns == (("项目",), ("2024年",), ("2023年",))
    assert [cell.value for cell in table.cells if cell.value] == ["1234.50", "1100.00", "-20.25", "35.10"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1251"])
@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ","), ("\t", ","), ("|", ".")])
@pytest.mark.parametrize("title", ["", "Выручка по городам, отчёт\r\n\r\n"])
def test_a_csv_as_people_save_it(tmp_path, encoding, separator, mark, title):
    text = "Город_Выручка_Прибыль\r\nМосква_1234.5_15.25\r\nКазань_987.25_80.1\r\n"
    path = text_file(tmp_path / "a.csv", title + text.replace(".", mark).replace("_", separator), encoding)
    (table,) = tablesift.read(path)
    assert table.columns == (("Город",), ("Выручка",), ("Прибыль",))
    assert [cell.value for cell in table.cells if cell.value] == ["1234.5", "15.25", "987.25", "80.1"]
    assert (table.caption or "").startswith(title[:18]) and table.sheet is None


def test_a_given_encoding_overrides_the_guess(tmp_path):
    path = text_file(tmp_path / "a.csv", "Год,Итог\n1,2\n", "cp866")
    assert tablesift.read(path, encoding="cp866")[0].to_rows()[0] == ["Год", "Итог"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('sep=;\ncode;name\n="002099";a,b\n', [["code", "name"], ["002099", "a,b"]]),
        ("id,tags\n1,a;b\n2,c;d\n", [["id", "tags"], ["1", "a;b"], ["2", "c;d"]]),
        ('"x","a;b"\n"y","c;d"\n', [["x", "a;b"], ["y", "c;d"]]),
        (
            "name\nAnn\nBo\nCy\nDee\nLee,Jr\n",
            [["name", ""], ["Ann", ""], ["Bo", ""], ["Cy", ""], ["Dee", ""], ["Lee", "Jr"]],
        ),
        ("amount\n1,5\n22,25\n3\n", [["amount"], ["1,5"], ["22,25"], ["3"]]),
        ('a,b\r"x\ny",2\r', [["a", "b"], ["x y", "2"]]),
        ("q1,q2,q3\nyes,no,no\nyes,yes,yes\n", [["q1", "q2", "q3"], ["yes", "no", "no"], ["yes", "yes", "yes"]]),
    ],
)
def test_csv_habits(tmp_path, text, rows):
    assert [table.to_rows() for table in tablesift.read(text_file(tmp_path / "a.csv", text))] == [rows]
