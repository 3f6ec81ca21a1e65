"""Times the reading of spreadsheets, Word files and web pages beside pandas and python-docx at their defaults.

    pip install pandas python-docx xlwt
    python benchmarks/formats.py

Each figure is the least CPU time of several runs in a process that has already read one file. tablesift also finds
the table, its header and each number's value; the peers only return a grid. Peak memory follows, on Linux.
"""

import csv
import random
import subprocess
import sys
import time
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import pandas
import xlsxwriter
import xlwt
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import tablesift

COLUMNS = 10
RUNS_BY_CELLS = {200: 50, 200_000: 5}


def make_rows(cells):
    rng = random.Random(0)
    header = ["Item", *(f"Region {letter}" for letter in "ABCDEFGHI")]
    body = [[f"Item {n}", *(round(rng.uniform(0, 1e6), 2) for _ in header[1:])] for n in range(1, cells // COLUMNS)]
    return [header, *body]


def printed(value):
    return value if isinstance(value, str) else f"{value:,.2f}"


def write_xlsx(path, rows):
    with xlsxwriter.Workbook(path) as book:
        sheet, money = book.add_worksheet(), book.add_format({"num_format": "#,##0.00"})
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row, money)


def write_xls(path, rows):
    book = xlwt.Workbook()
    sheet, money = book.add_sheet("Sheet1"), xlwt.easyxf(num_format_str="#,##0.00")
    for index, row in enumerate(rows):
        for col, value in enumerate(row):
            sheet.write(index, col, value, money)
    book.save(path)


def write_docx(path, rows):
    document = docx.Document()
    document.add_paragraph("Table 1. Sales")
    table = document.add_table(0, COLUMNS)._tbl
    cell = '<w:tc><w:tcPr><w:tcW w:type="dxa" w:w="864"/></w:tcPr><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>'
    for row in rows:
        table.append(parse_xml(f"<w:tr {nsdecls('w')}>{''.join(cell.format(printed(value)) for value in row)}</w:tr>"))
    document.save(path)


def write_html(path, rows):
    lines = ("<tr>" + "".join(f"<td>{printed(value)}</td>" for value in row) + "</tr>\n" for row in rows)
    path.write_text(f"<!doctype html><p>Table 1. Sales</p><table>{''.join(lines)}</table>", encoding="utf-8")


def read_with_python_docx(path):
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in docx.Document(path).tables]


FORMATS = {
    "xlsx": (write_xlsx, "pandas.read_excel", pandas.read_excel),
    "xls": (write_xls, "pandas.read_excel", pandas.read_excel),
    "docx": (write_docx, "python-docx", read_with_python_docx),
    "html": (write_html, "pandas.read_html", pandas.read_html),
}


def cpu_time(read, path):
    start = time.process_time()
    read(path)
    return time.process_time() - start


def peak_memory(path):
    """In MB. The process reports its own, since the figure that a parent is given starts from the parent's size."""
    script = "import sys, tablesift; tablesift.read(sys.argv[1]); print(open('/proc/self/status').read())"
    status = subprocess.check_output([sys.executable, "-c", script, path], text=True)
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024


def measure_memory():
    with TemporaryDirectory() as folder:
        stray, large = Path(folder, "stray.xlsx"), Path(folder, "large.csv")
        with xlsxwriter.Workbook(stray) as book:
            sheet = book.add_worksheet()
            for index, row in enumerate(make_rows(200)):
                sheet.write_row(index, 0, row)
            sheet.write("XFD1048576", "x")
        with large.open("w", newline="") as stream:
            csv.writer(stream).writerows(make_rows(2_000_000))
        print(f"\n200 cells and a stray one at XFD1048576: {peak_memory(stray)} MB")
        print(f"A CSV of 2,000,000 cells: {peak_memory(large)} MB")


def measure_speed():
    warnings.simplefilter("ignore")
    print("| Format | Cells | tablesift, ms | Peer | Peer, ms | Times as fast |\n|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for suffix, (write, peer_name, peer) in FORMATS.items():
            for cells, runs in RUNS_BY_CELLS.items():
                path = Path(folder, f"{cells}.{suffix}")
                write(path, make_rows(cells))
                assert [len(table.cells) for table in tablesift.read(path)] == [cells]
                pairs = [(cpu_time(tablesift.read, path), cpu_time(peer, path)) for _ in range(runs)]
                ours, theirs = (min(times) * 1000 for times in zip(*pairs, strict=True))
                print(f"| {suffix} | {cells:,} | {ours:,.1f} | {peer_name} | {theirs:,.1f} | {theirs / ours:.1f} |")


if __name__ == "__main__":
    measure_speed()
    if sys.platform == "linux":
        measure_memory()
