"""Tables made without a reader, and small documents."""

import re

from tablesift.core.model import Cell, Document, PageText, Table

ROWS = (("Item", "2023"), ("Cash", "1,200.50"), ("Debt", "300"))


def make_table(rows=ROWS, **fields):
    cells = tuple(
        Cell(row, col, 1, 1, text, text.replace(",", "") if row and re.fullmatch(r"-?[\d,.]+", text) else None)
        for row, texts in enumerate(rows)
        for col, text in enumerate(texts)
        if text
    )
    defaults = {"file": "a.pdf", "id": "t1", "header_rows": 1, "columns": tuple((text,) for text in rows[0])}
    return Table(**{"n_rows": len(rows), "n_cols": len(rows[0]), "cells": cells} | defaults | fields)


def make_document(*tables, pages=(), file="a.pdf"):
    return Document(file=file, tables=tables, texts=tuple(PageText(*page) for page in enumerate(pages, 1)))


def write_csv(path, label="Cash"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"Item,2022,2023\n{label},1,2\nDebt,3,4\n", encoding="utf-8")
    return path
