import pytest
from office import SALES, docx, html_table, text_file, word_table, xlsx

import tablesift
from tablesift.core.model import ReadOptions
from tablesift.readers import read_document


@pytest.fixture
def read(tmp_path):
    def read_bytes(content, name="a.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_document(tmp_path / name, ReadOptions())

    return read_bytes


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("日期;收盘", "gbk"),
        ("Stkcd;万科A", "gbk"),
        ("項目;金額", "big5"),
        ("Дата;Курс", "cp1251"),
        ("Café;Größe", "cp1252"),
        *(("a;金额", wide) for wide in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_the_encoding_of_many_numbers_under_a_short_header(read, header, encoding):
    document = read((header + "\n1000;323,28" * 300).encode(encoding))
    assert (document.tables[0].to_rows()[0], document.reason) == (header.split(";"), "")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_cut_character_spoils_only_itself_and_is_reported(read, encoding):
    rows = [["项目", "金额"], ["其他收入", "5"], ["净利润", "7"]]
    page = f'<meta charset="{encoding}">{html_table(rows)}'.encode(encoding)
    document = read(page.replace("入".encode(encoding), "入".encode(encoding)[:-1]), "a.html")
    (table,) = document.tables
    assert [row[0] for row in table.to_rows()] == ["项目", "其他收\ufffd", "净利润"]
    assert [cell.row for cell in table.cells if cell.doubt] == [1]
    assert document.reason.startswith("1 character could not be decoded")


def test_a_page_saved_again_as_utf8_under_its_old_declaration(read):
    assert read('<meta charset="gb2312">' + html_table(SALES), "a.html").tables[0].to_rows() == SALES


def test_markup_in_a_field_declares_nothing(read):
    text = "Страница,Разметка\nГлавная,<meta charset=gbk>\n"
    assert read(text.encode("cp1251")).tables[0].to_rows()[0] == ["Страница", "Разметка"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-32", "gbk", "cp1251"])
def test_the_encoding_of_a_rules_file(tmp_path, encoding):
    name = "Бухгалтерский баланс" if encoding == "cp1251" else "合并资产负债表"
    path = text_file(tmp_path / "rules.toml", f"[[rule]]\nname = '{name}'\ncaption = 'x'\n", encoding)
    assert tablesift.load_rules(path).rules[0].name == name


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (['"Acme,1,2', "Bolt,3,4", "Cole,5,6"], ['"Acme', "Bolt", "Cole"]),
        (['"Acme,1,2', "Bolt,3,4", '"Cole, Inc",5,6'], ['"Acme', "Bolt", "Cole, Inc"]),
        (["Acme,1,2", '",3,4', '",5,6'], ["Acme", '"', '"']),
        (['"Acme,1,2', "Bolt,3,4", 'Pipe 3",5,6'], ['"Acme', "Bolt", 'Pipe 3"']),
        (["Acme,1,2", "Bolt,3,4", '"Cole,5,6'], ["Acme", "Bolt", '"Cole']),
    ],
)
def test_a_stray_quotation_mark_swallows_no_rows(read, lines, names):
    document = read("\n".join(["Name,In,Out", *lines]))
    assert document.tables[0].to_rows()[1:] == [
        [name, str(n), str(n + 1)] for name, n in zip(names, (1, 3, 5), strict=True)
    ]
    assert document.reason.startswith("a stray quotation mark was read as text, in line")


@pytest.mark.parametrize("field", ['"12 Main St\nLeeds, West, UK"', '"say ""a""\n\nb" ', '"one\n"two" three"'])
def test_a_field_of_several_lines_stays_one(read, field):
    document = read(f"Name,Count,Address\nAcme,1,{field}\nBolt,2,Oslo\n")
    assert (document.tables[0].n_rows, document.reason) == (3, "")


@pytest.mark.parametrize(
    ("rows", "value"),
    [
        ("Kiel;246.601", None),
        ("Kiel;12,567 €", None),
        ('Москва,"12,567"', None),
        ("Москва;12,567;1.234", None),
        ("Kiel;246.601\nBonn;1.330.000", "246601"),
        ("Kiel;246.601\nBonn;0.125", "246.601"),
        ("Kiel;246.601;3,5", "246601"),
        ("Kiel;246.601;3.5", "246.601"),
        ("Kiel;246.601\n" + "Bonn;7\n" * 4000 + "Ulm;1,5", "246601"),
        ('Москва,"12,567"\nТверь,"3,5"', "12.567"),
        ('Москва,"12,567"\nТверь,"1,200,300"', "12567"),
        ("Москва;12,567", "12.567"),
        ("Oslo,246.601", "246.601"),
        ('Oslo,"12,567"', "12567"),
        ("北京;246.601", None),
        ("北京\t246.601", "246.601"),
        ("Köln\t246.601", None),
    ],
    ids=lambda case: ascii(case)[:40],
)
def test_a_number_with_two_readings_needs_evidence(read, rows, value):
    separator = next(mark for mark in ";\t," if mark in rows)
    cells = read(f"City{separator}Count\n{rows}\n").tables[0].cells
    cell = next(cell for cell in cells if (cell.row, cell.col) == (1, 1))
    assert cell.value == value
    assert ("decimals or thousands" in (cell.doubt or "")) == (value is None)


def test_the_files_of_wps_are_taken_from_folders(tmp_path):
    xlsx(tmp_path / "a.et", SALES)
    docx(tmp_path / "b.wps", word_table(SALES))
    assert [table.to_rows() for table in tablesift.extract(tmp_path)] == [SALES, SALES]
