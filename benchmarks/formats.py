"""Times spreadsheets, Word files and web pages beside pandas and python-docx at their defaults.

    pip install pandas openpyxl pyarrow python-docx xlwt
    python benchmarks/formats.py [--large]

Each figure is the least CPU time of several runs in a process that has already read one file. tablesift also finds
the table, its header and each number's value; the peers only return a grid. With --large (Linux; several minutes),
whole processes convert two million cells instead, and their peak memory is given too.
"""

import csv
import random
import subprocess
import sys
import time
import warnings
from pathlib import Path
from string import ascii_lowercase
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
LARGE_CELLS = 2_000_000
LARGE_TABLES = {
    "Numbers, 10 columns": (10, False),
    "Words, 10 columns": (10, True),
    "Numbers, 2,000 columns": (2000, False),
}
ROW_A_CELL = """
import sys, pandas
cells = pandas.read_csv(sys.argv[1], dtype=str).stack().rename_axis(["row", "column"]).reset_index(name="text")
cells.assign(value=pandas.to_numeric(cells["text"], errors="coerce")).to_parquet(sys.argv[2], index=False)
"""
"""The layout of tablesift's Parquet, in four of its columns."""


def make_rows(cells, columns=COLUMNS, of_words=False):
    rng = random.Random(0)
    words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(3, 9))) for _ in range(5000)]

    def entry():
        return " ".join(rng.choices(words, k=2)) if of_words else round(rng.uniform(0, 1e6), 2)

    yield ["Item", *(f"Region {word}" for word in words[1:columns])]
    for number in range(1, cells // columns):
        yield [f"Item {number}", *(entry() for _ in range(1, columns))]


def printed(value):
    return value if isinstance(value, str) else f"{value:,.2f}"


def write_csv(path, rows):
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows(rows)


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


def cost(*arguments):
    """The CPU seconds of a Python process with its workers, and the MB of the largest of them.

    A small process starts it, since the peak of a child begins at the size of its parent.
    """
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", script, sys.executable, *arguments]).split()
    return float(seconds), int(kilobytes) // 1024


def measure_large():
    print("| Table | From | To | tablesift, s | MB | pandas, s | MB | Times as fast |\n" + "|---" * 8 + "|")
    with TemporaryDirectory() as folder:
        for name, shape in LARGE_TABLES.items():
            for suffix, write, reader in (("csv", write_csv, "read_csv"), ("xlsx", write_xlsx, "read_excel")):
                write(source := Path(folder, f"in.{suffix}"), make_rows(LARGE_CELLS, *shape))
                for target, writer in (("xlsx", "to_excel"), ("parquet", "to_parquet")):
                    ours = cost("-m", "tablesift", "extract", source, "-o", Path(folder, f"ours.{target}"))
                    script = f"import sys, pandas; pandas.{reader}(sys.argv[1]).{writer}(sys.argv[2], index=False)"
                    theirs = cost("-c", script, source, Path(folder, f"theirs.{target}"))
                    figures = f"{ours[0]:.1f} | {ours[1]} | {theirs[0]:.1f} | {theirs[1]} | {theirs[0] / ours[0]:.1f}"
                    print(f"| {name} | {suffix} | {target} | {figures} |", flush=True)
                if suffix == "csv":
                    seconds, peak = cost("-c", ROW_A_CELL, source, Path(folder, "theirs.parquet"))
                    print(f"| {name} | csv | parquet, a row a cell | | | {seconds:.1f} | {peak} | |", flush=True)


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
    measure_large() if "--large" in sys.argv else measure_speed()
