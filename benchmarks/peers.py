"""The peers at their default settings, each giving the cells of every table of a PDF.

python -m benchmarks.peers PEER OUT.jsonl PDF...
"""

import json
import re
import sys
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path

from benchmarks.scoring import FIELDS


def pdfplumber(path):
    import pdfplumber

    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            for table in page.find_tables():
                rows = zip(table.rows, table.extract(), strict=True)
                yield from_boxes(
                    [pair for row, texts in rows for pair in zip(row.cells, texts, strict=True) if pair[0]]
                )
            page.close()


def tablers(path):
    import tablers

    with tablers.Document(path) as document:
        for page in document.pages():
            for table in tablers.find_tables(page, extract_text=True):
                yield from_boxes([(cell.bbox, cell.text) for cell in table.cells])


def pymupdf_layout(path):
    """With the two options that give it its best scores."""
    import pymupdf
    import pymupdf.layout

    for page in pymupdf.open(path):
        for table in page.find_tables(union=True, refine=True).tables:
            yield from_html(table.to_html())


def pdf_inspector(path):
    import pdf_inspector

    for page in pdf_inspector.extract_pages_markdown(path).pages:
        for block in re.findall(r"(?:^\|.*\|\n?)+", page.markdown, re.MULTILINE):
            lines = [line for line in block.splitlines() if not re.fullmatch(r"[|: -]*-[|: -]*", line)]
            yield from_rows(re.sub(r"</?\w+>|\*\*", "", line)[1:-1].split("|") for line in lines)


def liteparse(path):
    import liteparse

    parser = liteparse.LiteParse(ocr_enabled=False, extract_blocks=True, quiet=True, num_workers=1)
    for page in parser.parse(path).pages:
        for block in page.blocks or []:
            if block.rows:
                rows = [block.header, *block.rows] if block.header else block.rows
                yield from_rows([cell.text for cell in row] for row in rows)


def img2table(path):
    """For scans, with the recogniser that tablesift uses."""
    from img2table.document import PDF

    document = PDF(path, detect_rotation=True, pdf_text_extraction=False)
    for tables in document.extract_tables(ocr=_rapidocr(), borderless_tables=True).values():
        yield from (from_html(table.html.replace("<br>", " ")) for table in tables)


@cache
def _rapidocr():
    from img2table.ocr import RapidOCR
    from rapidocr import LangRec

    return RapidOCR({"Rec.lang_type": LangRec.CH, "EngineConfig.onnxruntime.intra_op_num_threads": 1})


def from_rows(rows):
    return [(row, col, 1, 1, text or "") for row, texts in enumerate(rows) for col, text in enumerate(texts)]


def from_boxes(boxed_texts):
    boxed_texts = [([round(edge, 1) for edge in box], text or "") for box, text in boxed_texts]
    cols, rows = (
        {edge: place for place, edge in enumerate(sorted({edge for box, _ in boxed_texts for edge in box[axis::2]}))}
        for axis in (0, 1)
    )
    return [
        (rows[top], cols[left], max(1, rows[bottom] - rows[top]), max(1, cols[right] - cols[left]), text)
        for (left, top, right, bottom), text in boxed_texts
    ]


def from_html(html):
    from lxml.html import fromstring

    cells, taken = [], set()
    for row, line in enumerate(fromstring(html).iter("tr")):
        col = 0
        for cell in line:
            while (row, col) in taken:
                col += 1
            rowspan, colspan = (int(cell.get(name) or 1) for name in ("rowspan", "colspan"))
            taken.update(product(range(row, row + rowspan), range(col, col + colspan)))
            cells.append((row, col, rowspan, colspan, cell.text_content()))
    return cells


PEERS = {
    "tablers": ("tablers", tablers),
    "liteparse": ("liteparse", liteparse),
    "pdf-inspector": ("pdf-inspector", pdf_inspector),
    "pdfplumber": ("pdfplumber", pdfplumber),
    "pymupdf-layout": ("pymupdf", pymupdf_layout),
}
"""Each with the name of its package."""

if __name__ == "__main__":
    _, name, output, *paths = sys.argv
    with Path(output).open("w", encoding="utf-8") as lines:
        for path in paths:
            # A peer's failure on one file counts as no more tables in it.
            with suppress(Exception):
                for cells in (img2table if name == "img2table" else PEERS[name][1])(path):
                    record = {"file": path, "cells": [dict(zip(FIELDS, cell, strict=True)) for cell in cells]}
                    print(json.dumps(record, ensure_ascii=False), file=lines)
