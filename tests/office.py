"""Small workbooks, Word files and pages for the readers' tests."""

import struct
import zipfile
from itertools import accumulate
from xml.sax.saxutils import escape

import xlsxwriter

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PREFIXES = " ".join(f'xmlns:{name}="{name}"' for name in ("mc", "m", "r", "o"))
SALES = [["项目", "2024年", "2023年"], ["营业收入", "1,234.50", "1,100.00"], ["净利润", "-20.25", "35.10"]]


def archive(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return path


def relations(**targets):
    links = "".join(f'<Relationship Id="{kind}" Type="x/{kind}" Target="{part}"/>' for kind, part in targets.items())
    return f"<Relationships>{links}</Relationships>"


def xlsx(path, rows, decorate=None):
    """A cell is a value, or a value and its number format."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(rows):
            for col, cell in enumerate(cells):
                value, code = cell if isinstance(cell, tuple) else (cell, None)
                sheet.write(row, col, value, code and book.add_format({"num_format": code}))
        if decorate:
            decorate(book, sheet)
    return path


def raw_xlsx(path, sheet):
    book = '<workbook xmlns:r="r"><sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>'
    parts = {"_rels/.rels": relations(officeDocument="xl/workbook.xml"), "xl/workbook.xml": book, "xl/s.xml": sheet}
    return archive(path, parts | {"xl/_rels/workbook.xml.rels": relations(worksheet="/xl/s.xml")})


def xlsb(path, rows):
    """Whole numbers are stored short, and fractions shown as percentages."""

    def record(kind, body=b""):
        return (bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])) + bytes([len(body)]) + body

    def text(string):
        return struct.pack("<I", len(string)) + string.encode("utf-16-le")

    def cell(col, value):
        if isinstance(value, str):
            return record(6, struct.pack("<II", col, 0) + text(value))
        if isinstance(value, int):
            return record(2, struct.pack("<IIi", col, 0, value << 2 | 2))
        return record(5, struct.pack("<IId", col, 1, value))

    sheet = b"".join(
        record(0, struct.pack("<I", row)) + b"".join(cell(*pair) for pair in enumerate(cells))
        for row, cells in enumerate(rows)
    )
    styles = record(43, bytes(8)) + record(617) + record(47, bytes(8)) + record(47, struct.pack("<4H", 0, 10, 0, 0))
    parts = {
        "_rels/.rels": relations(officeDocument="xl/workbook.bin"),
        "xl/_rels/workbook.bin.rels": relations(worksheet="s.bin", styles="styles.bin"),
        "xl/workbook.bin": record(156, bytes(8) + text("worksheet") + text("S")),
    }
    return archive(path, parts | {"xl/s.bin": sheet, "xl/styles.bin": styles})


def old_xls(path, rows, encoding, code_page=None, character_set=0):
    """The records of an Excel 95 workbook, whose texts are bytes."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def label(row, col, text):
        return record(0x204, struct.pack("<4H", row, col, 0, len(text)) + text)

    head = record(0x809, struct.pack("<4H", 0x500, 5, 0, 0))
    head += record(0x42, struct.pack("<H", code_page)) if code_page else b""
    head += record(0x31, struct.pack("<5H4B", 200, 0, 0x7FFF, 400, 0, 0, 0, character_set, 0) + b"\x05Arial")
    head += record(0xE0, bytes(16))
    head += record(0x85, struct.pack("<IH", len(head) + 16, 0) + b"\x01S") + record(0x0A)
    cells = (label(row, col, text.encode(encoding)) for row, line in enumerate(rows) for col, text in enumerate(line))
    path.write_bytes(head + record(0x809, struct.pack("<4H", 0x500, 16, 0, 0)) + b"".join(cells) + record(0x0A))
    return path


def open_document(path, kind, rows):
    """`kind` is `text` or `spreadsheet`; a cell is its text, or its markup."""
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    lines = ("".join(text if text[:1] == "<" else cell.format(text) for text in row) for row in rows)
    table = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    body = f'<office:{kind}><table:table table:name="S">{table}</table:table></office:{kind}>'
    content = f"<office:document-content {names}><office:body>{body}</office:body></office:document-content>"
    return archive(path, {"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def rtf(path, rows):
    def line(row):
        edges = "".join(f"\\cellx{2000 * (col + 1)}" for col in range(len(row)))
        cells = "".join(
            "\\intbl " + "".join(f"\\u{ord(c) - 65536 * (ord(c) > 32767)}?" for c in t) + "\\cell" for t in row
        )
        return f"\\trowd{edges}\\pard{cells}\\row\n"

    path.write_text("{\\rtf1\\ansi " + "".join(map(line, rows)) + "}", encoding="ascii")
    return path


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def word_cell(content, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if content[:1] == '<' else paragraph(content)}</w:tc>"


def word_table(rows):
    """A cell is its text, or its markup."""
    lines = ("".join(cell if cell[:1] == "<" else word_cell(cell) for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{line}</w:tr>" for line in lines) + "</w:tbl>"


def docx(path, *body, styles="", numbering="", **embedded):
    """`embedded` gives the name and content of further parts, by the id that the body knows them by."""
    targets = {link: name for link, (name, _) in embedded.items()}
    parts = {
        "_rels/.rels": relations(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": relations(styles="styles.xml", numbering="numbering.xml", **targets),
        "word/document.xml": f'<w:document xmlns:w="{W}" {PREFIXES}><w:body>{"".join(body)}</w:body></w:document>',
        "word/styles.xml": f'<w:styles xmlns:w="{W}">{styles}</w:styles>',
        "word/numbering.xml": f'<w:numbering xmlns:w="{W}">{numbering}</w:numbering>',
    }
    return archive(path, parts | {f"word/{name}": content for name, content in embedded.values()})


def html_table(rows, attributes=""):
    """A cell is its content, or its markup."""
    lines = ("".join(cell if cell[:3] in ("<td", "<th") else f"<td>{cell}</td>" for cell in row) for row in rows)
    return f"<table {attributes}>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def text_file(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def compound_file(path, stream_name, content=b"", second=None):
    """An OLE file with one stream, and perhaps the name and content of a second. Together they hold up to 60 KB."""

    def entry(name, kind, left=-1, child=-1, start=-2, size=0):
        encoded = (name + "\0").encode("utf-16-le")
        links = struct.pack("<HBBiii", len(encoded), kind, 1, left, -1, child)
        return encoded.ljust(64, b"\0") + links + bytes(36) + struct.pack("<iQ", start, size)

    chain, directory, sectors = [-3, -2], entry("Root Entry", 5, child=1), b""
    for name, stream in filter(None, [(stream_name, content), second]):
        count = -(-len(stream) // 4096) * 8
        left = 2 if second and name == stream_name else -1
        directory += entry(name, 2, left, start=len(chain) if count else -2, size=count * 512)
        chain += [*range(len(chain) + 1, len(chain) + count), -2][:count]
        sectors += stream.ljust(count * 512, b"\0")
    layout = struct.pack("<5H6x5I4i", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0)
    header = (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16) + layout + bytes(4)).ljust(512, b"\xff")
    links = struct.pack(f"<{len(chain)}i", *chain).ljust(512, b"\xff")
    path.write_bytes(header + links + directory.ljust(512, b"\0") + sectors)
    return path


def doc(path, runs, fonts, encoding, language=0x409):
    """A Word 97 file of one paragraph. A run is its text and the bytes of its settings."""
    runs = [(text.encode(encoding), settings) for text, settings in [*runs, ("\r", b"")]]
    length = len(b"".join(text for text, _ in runs).decode(encoding))
    places = list(accumulate((len(text) for text, _ in runs), initial=1024))
    page = struct.pack(f"<{len(places)}I", *places) + bytes(range(64, 64 + 8 * len(runs), 8))
    page = page.ljust(128, b"\0") + b"".join((bytes([len(own)]) + own).ljust(16, b"\0") for _, own in runs)
    names = (bytes(39) + (name + "\0").encode("utf-16-le") for name in fonts)
    parts = {
        0xFA: struct.pack("<3I", places[0], places[-1], 3),
        0x112: struct.pack("<HH", len(fonts), 0) + b"".join(bytes([len(name)]) + name for name in names),
        0x1A2: struct.pack("<B3IHIH", 2, 16, 0, length, 0, 1024 if encoding == "utf-16-le" else 2048 | 1 << 30, 0),
    }
    head, table = bytearray(1024), b""
    struct.pack_into("<6H", head, 0, 0xA5EC, 0xC1, 0, language, 0, 0x1204)
    for place, number in {0x20: 14, 0x3E: 22, 0x4C: length, 0x98: 93}.items():
        struct.pack_into("<H", head, place, number)
    for place, part in parts.items():
        struct.pack_into("<II", head, place, len(table), len(part))
        table += part
    stream = bytes(head) + b"".join(text for text, _ in runs).ljust(512, b"\0") + page.ljust(511, b"\0")
    return compound_file(path, "WordDocument", stream + bytes([len(runs)]), ("1Table", table))
