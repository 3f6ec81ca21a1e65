"""Reads a case, and says what the reader got right. `right.txt` holds what it is known to get right."""

from functools import cache
from itertools import permutations, zip_longest
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import tablesift
from benchmarks.scoring import FIELDS, relations, score_document
from tests.typeset.scenes import typeset
from tests.typeset.table import GRIDS

RECORD = Path(__file__).with_name("right.txt")
RAISED = str.maketrans("123", "¹²³")


class Verdict(NamedTuple):
    traits: dict
    f1: float
    """By the relations of neighbouring cells, so that a table that is nearly right counts for nearly one."""
    faults: dict
    """For `tables` (their number), `cells`, `headers` (their depth) and `captions`: the first fault, or None."""

    @property
    def right(self):
        return [aspect for aspect, fault in self.faults.items() if fault is None]


def judge(case, folder):
    book, data = typeset(case)
    path = folder / f"{case}.pdf"
    path.write_bytes(data)
    return compare(book, tablesift.read(path))


def compare(book, found):
    true = [true_cells(table) for table in book.tables]
    got = [[tuple(getattr(cell, field) for field in FIELDS) for cell in table.cells if cell.text] for table in found]
    f1 = score_document(true, list(map(relations, got)))[0] if true else float(not got)
    same = len(true) == len(got)
    faults = {"tables": None if same else f"{len(got)} tables, not {len(true)}"}
    if true:
        # Tables that stand side by side may come in either order.
        order = max(permutations(range(len(got))), key=lambda order: _shared(true, got, order)) if same else ()
        pairs = list(zip(book.tables, order, strict=False))
        checks = {
            "cells": (_cell_fault(table, got[at]) for table, at in pairs),
            "headers": (_differ(table.header_rows, found[at].header_rows) for table, at in pairs),
            "captions": (_differ(table.content.caption, found[at].caption) for table, at in pairs),
        }
        if not any(table.content.caption for table in book.tables):
            del checks["captions"]
        faults |= {aspect: faults["tables"] or next(filter(None, each), None) for aspect, each in checks.items()}
        # In a wrong grid, a header has the right depth only by luck.
        faults["headers"] = faults["cells"] or faults["headers"]
    return Verdict(book.traits.used, f1, faults)


def true_cells(table):
    return [
        (cell.row, cell.col, cell.rowspan, cell.colspan, cell.sign + cell.text + cell.mark.translate(RAISED))
        for cell in sorted(table.content.cells, key=lambda cell: (cell.row, cell.col))
        if cell.text
    ]


def _shared(true, got, order):
    pairs = zip(true, (got[at] for at in order), strict=True)
    return sum(len({cell[-1] for cell in first} & {cell[-1] for cell in second}) for first, second in pairs)


def _differ(true, got):
    return None if true == got else f"{got!r}, not {true!r}"


def _plain(text):
    return text.replace("\xa0", " ").replace("$ ", "$")


def _cell_fault(table, cells):
    """Where no border shows how far a section row or a cell of several rows reaches, any part of its place will do."""
    true = true_cells(table)
    owners = {(row + down, col): (row, col) for row, col, rowspan, *_ in true for down in range(rowspan)}
    cells = sorted(cells, key=lambda cell: owners.get(cell[:2], cell[:2]))
    for wanted, got in zip_longest(true, cells):
        if not wanted or not got or _plain(wanted[4]) != _plain(got[4]):
            return _differ(wanted, got)
        row, col, rowspan, colspan, _ = wanted
        inside = row <= got[0] <= row + rowspan - got[2] and col == got[1] and got[3] <= colspan
        is_open_section = table.content.roles[row] == "section" and table.style not in ("grid", "filled cells")
        unmarked = is_open_section or (rowspan > 1 and table.style not in GRIDS)
        if wanted[:4] != got[:4] and not (unmarked and inside):
            return _differ(wanted, got)
    return None


def score(verdicts):
    """The share of the cases that are right in everything, and their mean F1."""
    return mean(not any(verdict.faults.values()) for verdict in verdicts), mean(verdict.f1 for verdict in verdicts)


@cache
def recorded():
    lines = map(str.split, RECORD.read_text(encoding="utf-8").splitlines())
    return {case: aspects for case, *aspects in lines}


def record(verdicts):
    lines = (" ".join([case, *verdict.right]) + "\n" for case, verdict in verdicts.items())
    RECORD.write_text("".join(lines), encoding="utf-8", newline="\n")


def losses(verdicts):
    """What the record has as right and is now wrong, a line each."""
    known = recorded()
    return [
        f"{case} {aspect}: {fault}"
        for case, verdict in verdicts.items()
        for aspect, fault in verdict.faults.items()
        if fault and aspect in known.get(case, ())
    ]
