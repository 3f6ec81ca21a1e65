import pytest
from office import SALES, doc, docx, html_table, paragraph, rtf, word_cell, word_table, xlsx

import tablesift
from tablesift.core.errors import UnreadableError
from tablesift.core.model import ReadOptions
from tablesift.readers import read_document

STYLES = "".join(
    f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{settings}</w:style>'
    for key, name, settings in [
        ("up", "Mark", '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'),
        ("note", "Note mark", '<w:basedOn w:val="up"/>'),
        ("gone", "Hidden", "<w:rPr><w:vanish/></w:rPr>"),
        ("a3", "Placeholder Text", ""),
    ]
)


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def symbol(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def field(instruction, form="", result=""):
    start = f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{form}</w:ffData></w:fldChar></w:r>'
    middle = f'<w:r><w:instrText>{instruction}</w:instrText><w:fldChar w:fldCharType="separate"/></w:r>'
    return f'{start}{middle}{run(result)}<w:r><w:fldChar w:fldCharType="end"/></w:r>'


def math(name, **parts):
    def written(part):
        return part if part[0] == "<" else f"<m:r><m:t>{part}</m:t></m:r>"

    return (
        f"<m:{name}>" + "".join(f"<m:{key}>{written(part)}</m:{key}>" for key, part in parts.items()) + f"</m:{name}>"
    )


def control(settings, content):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


MENU = '<w:ddList>{}<w:listEntry w:val="Low"/><w:listEntry w:val="High"/></w:ddList>'
THREE_QUARTERS = math("f", num="3", den="4")
SHOWN = {
    "12×40": run("12") + symbol("Symbol", "F0B4") + run("40"),
    "☑☐☒✓": "".join(
        symbol(*pair)
        for pair in [("Wingdings 2", "0052"), ("Wingdings 2", "F0A3"), ("Wingdings", "F0FD"), ("Wingdings", "F0FC")]
    ),
    "≤5μm": symbol("Symbol", "F0A3") + run("5") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("m"),
    "±2": run("\uf0b1", '<w:rFonts w:hAnsi="Symbol"/>') + run("2", '<w:rFonts w:cs="Symbol"/>'),
    "1\ufffd2": run("1") + symbol("Unknown Signs", "F041") + run("2"),
    "3/4": f"<m:oMath>{THREE_QUARTERS}</m:oMath>",
    "1 3/4": f"{run('1')}<m:oMath>{THREE_QUARTERS}</m:oMath>",
    "2 3/4": f"<m:oMath><m:r><m:t>2</m:t></m:r>{THREE_QUARTERS}</m:oMath>",
    "(a+b)/10³": f"<m:oMath>{math('f', num='a+b', den=math('sSup', e='10', sup='3'))}</m:oMath>",
    "√(x₁-y)": f"<m:oMath>{math('rad', e=math('sSub', e='x', sub='1') + '<m:r><m:t>-y</m:t></m:r>')}</m:oMath>",
    "(5)": f"<m:oMath>{math('d', e='5')}</m:oMath>",
    "☒☐☒": "".join(
        field("FORMCHECKBOX", f"<w:checkBox>{state}</w:checkBox>")
        for state in ("<w:checked/>", '<w:default w:val="1"/><w:checked w:val="0"/>', '<w:default w:val="1"/>')
    ),
    "HighLow": field("FORMDROPDOWN", MENU.format('<w:result w:val="1"/>')) + field("FORMDROPDOWN", MENU.format("")),
    "Low": field("FORMDROPDOWN", MENU.format(""), "Low"),
    "42": field("=SUM(ABOVE)", result="42"),
    "5/8": field(r"eq \f(5,8)"),
    "☑②": field(r"eq \o\ac(□,√)") + field(r"eq \o\ac(○,2)"),
    "45°": run("45") + field(r'SYMBOL 176 \f "Symbol" \s 10'),
    "120¹": run("120") + run("1", '<w:rStyle w:val="note"/>'),
    "79": run("7") + run("8", '<w:rStyle w:val="gone"/>') + run("9", '<w:rStyle w:val="gone"/><w:vanish w:val="0"/>'),
    "1\u03360\u033612": run("10", "<w:strike/>") + run("12"),
    "10": run("10", "<w:strike/>"),
    "": control("<w:showingPlcHdr/>", run("Choose an item.", '<w:rStyle w:val="a3"/>')),
    "typed": control("", run("typed", '<w:rStyle w:val="a3"/>')),
    "1234": f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('12')}</w:p><w:p>{run('34')}",
    "here": f"<w:moveFrom>{run('there')}</w:moveFrom><w:moveTo>{run('here')}</w:moveTo>",
}


@pytest.mark.parametrize("text", SHOWN, ids=ascii)
def test_a_cell_reads_as_word_shows_it(tmp_path, text):
    rows = [["Name", "Entry"], ["a", word_cell(f"<w:p>{SHOWN[text]}</w:p>")]]
    (table,) = tablesift.read(docx(tmp_path / "a.docx", word_table(rows), styles=STYLES))
    assert table.to_rows()[1] == ["a", text]


def test_tracked_cells_and_hidden_rows(tmp_path):
    hidden = word_cell(f"<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{run('x', '<w:vanish/>')}</w:p>")
    rows = [
        [word_cell("a", '<w:cellMerge w:vMerge="rest"/>'), word_cell("old", "<w:cellDel/>"), "b"],
        [word_cell("", '<w:cellMerge w:vMerge="cont"/>'), word_cell("c", "<w:cellIns/>")],
        [hidden, hidden],
        ["<w:trPr><w:del/></w:trPr>", "old", "old"],
        ["d", "e"],
    ]
    (table,) = tablesift.read(docx(tmp_path / "a.docx", word_table(rows)))
    assert (table.to_rows(), table.cells[0].rowspan) == ([["a", "b"], ["", "c"], ["d", "e"]], 2)


CHUNK = '<w:altChunk r:id="inner"/>'
SHEET = '<w:p><w:r><w:object><o:OLEObject Type="Embed" ProgID="Excel.Sheet.12" r:id="inner"/></w:object></w:r></w:p>'
EMBEDDED = {
    "docx": lambda path: docx(path, word_table(SALES)).read_bytes(),
    "rtf": lambda path: rtf(path, SALES).read_bytes(),
    "xlsx": lambda path: xlsx(path, SALES).read_bytes(),
    "html": lambda _: html_table(SALES).encode(),
    "mht": lambda _: f"MIME-Version: 1.0\nContent-Type: text/html; charset=gbk\n\n{html_table(SALES)}".encode("gbk"),
}


@pytest.mark.parametrize("kind", EMBEDDED)
def test_an_embedded_file_is_read_in_its_place(tmp_path, kind):
    inner = f"inner.{kind}", EMBEDDED[kind](tmp_path / "inner")
    body = paragraph("表1 业绩"), SHEET if kind == "xlsx" else CHUNK, word_table([["a", "b"], ["c", "d"]])
    first, second = tablesift.read(docx(tmp_path / "a.docx", *body, inner=inner))
    assert (first.caption, first.to_rows(), second.id) == ("表1 业绩", SALES, "t2")


def test_a_damaged_embedded_file_costs_only_itself(tmp_path):
    path = docx(tmp_path / "a.docx", CHUNK, word_table(SALES), inner=("inner.docx", b"PK\x03\x04"))
    document = read_document(path, ReadOptions())
    assert len(document.tables) == 1 and document.reason.startswith("an embedded file was left out")


def test_embedding_has_a_limit(tmp_path):
    path = docx(tmp_path / "a.docx", word_table(SALES))
    for _ in range(11):
        docx(path, CHUNK, inner=("inner.docx", path.read_bytes()))
    with pytest.raises(UnreadableError, match="10 documents inside one another"):
        tablesift.read(path)


def rtf_field(instruction, result=""):
    return rf"{{\field{{\*\fldinst {instruction}}}{{\fldrslt {result}}}}}"


SHOWN_IN_RTF = {
    "12×40": r"12{\f1\'b4}40",
    "8×25": r"8\f1\u-3916\'b4\f0 25",
    "☑yes ☐no": r"{\f2 R}yes {\f2\'a3}no",
    "45°": "45" + rtf_field(r'SYMBOL 176 \\f "Symbol" \\s 10'),
    "3/4": rtf_field(r"eq \\f(3,4)"),
    "42": rtf_field("=SUM(ABOVE)", "42"),
    "☒": rtf_field(r"FORMCHECKBOX {\*\formfield{\fftype1\ffres25\ffdefres1}}"),
    "High": rtf_field(r"FORMDROPDOWN {\*\formfield{\fftype2\ffres1{\*\ffl Low}{\*\ffl High}}}"),
    "1⁴5": r"1{\deleted 2}\v 3\{\v0{\super\b 4}5",
    "7год": r"7{\super\'e3\'ee\'e4}",
}


@pytest.mark.parametrize("text", SHOWN_IN_RTF, ids=ascii)
def test_rtf_reads_as_word_shows_it(tmp_path, text):
    fonts = r"{\fonttbl{\f0 Arial;}{\f1\fcharset2{\*\panose 05}Symbol;}{\f2\fnil\fcharset2 Wingdings 2;}}"
    rows = (rf"\trowd\cellx2000\cellx4000\pard\intbl a\cell {cell}\cell\row " for cell in (SHOWN_IN_RTF[text], "b"))
    (tmp_path / "a.rtf").write_text(rf"{{\rtf1\ansi\ansicpg1251{fonts}{''.join(rows)}}}", encoding="ascii")
    assert tablesift.read(tmp_path / "a.rtf")[0].to_rows() == [["a", text], ["a", "b"]]


@pytest.mark.parametrize("language", [0x409, 0x419, 0x804])
@pytest.mark.parametrize("encoding", ["utf-16-le", "cp1252"])
def test_doc_reads_as_word_shows_it(tmp_path, encoding, language):
    times, boxes = bytes.fromhex("096a 0100 b4f0"), bytes.fromhex("4f4a 0200")
    deleted, hidden, above = map(bytes.fromhex, ("0008 01", "3c08 81", "482a 01"))
    runs = [
        ("12", b""),
        ("(", times),
        ("4", b""),
        ("99", deleted),
        ("8", hidden),
        ("0", b""),
        ("4", above),
        (" R", boxes),
    ]
    path = doc(tmp_path / "a.wps", runs, ["Arial", "Symbol", "Wingdings 2"], encoding, language)
    assert read_document(path, ReadOptions()).texts[0].text == "12×40⁴ ☑"
