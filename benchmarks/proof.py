"""How much of the statements is proved, and how many seeded faults the checks catch.

python benchmarks/proof.py FOLDER [--trials 500] [--seed 1]

Each trial takes a statement that passes its checks, and alters one digit of an amount, drops a row of amounts, or moves
the labels of 3 to 25 rows by one. It is caught if a check fails, a doubt arises or the statement is no longer taken.
The faults are a reader's: they change the table, and leave the page's text as it is.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from tablesift import load_rules
from tablesift.core.model import ReadOptions
from tablesift.panel.build import report_maker
from tablesift.panel.model import Verdict
from tablesift.readers import read_document
from tablesift.rules import clues_for, select
from tablesift.standards.rows import read_piece

RULES = load_rules("financial-statements")
STATEMENTS = ("Balance sheet", "Income statement", "Cash flow statement")
make_report = report_maker(RULES)


def is_amount(figure):
    return figure.number and figure.currency is not None and not figure.unit.endswith("/share")


def alarms(report, rule):
    result = report.results[rule]
    found = {check.verdict for check in report.checks if check.rule == rule} - {Verdict.PASSED}
    is_doubted = any(one.doubts for one in report.variables.values() if one.sources[0][0] == rule)
    return found | ({"doubt"} if is_doubted or result.doubts or not result.figures else set())


def alter_digit(rng, rows, at):
    old = rng.choice([cell for cell in rows[at].cells.values() if cell.value])
    place = rng.choice([found.start() for found in re.finditer(r"\d", old.text)])
    digit = rng.choice([one for one in "0123456789" if one != old.text[place]])
    text = old.text[:place] + digit + old.text[place + 1 :]
    digits = iter(re.findall(r"\d", text))
    new = replace(old, text=text, value=re.sub(r"\d", lambda found: next(digits, found[0]), old.value))
    return [new if cell is old else cell for cell in rows[at].table.cells]


def drop_row(rng, rows, at):
    return [cell for cell in rows[at].table.cells if cell.row != rows[at].index]


def shift_labels(rng, rows, at):
    table = rows[at].table
    own = [row for row in rows if row.table is table]
    length = rng.randint(3, 25)
    run = own[max(0, min(own.index(rows[at]), len(own) - length)) :][:length]
    labels = dict(zip((row.index for row in run), ["", *(row.label for row in run)], strict=False))
    left = {row.index: min(cell.col for cell in row.cells.values()) for row in run}
    first = max(table.cells, key=lambda cell: bool(cell.text) and any(cell.text == row.label for row in own))
    kept = [cell for cell in table.cells if cell.row not in labels or cell.col >= left[cell.row]]
    moved = [replace(first, row=row, rowspan=1, colspan=1, text=text) for row, text in labels.items()]
    return sorted(kept + moved, key=lambda cell: (cell.row, cell.col))


def trial(rng, document, report, rule, fault):
    amounts = {(one.printed_item, one.text) for one in report.results[rule].figures if is_amount(one)}
    rows = [row for table in document.tables if rule in table.rules for row in read_piece(table).rows]
    rows = [row for row in rows if any((row.label, cell.text) in amounts for cell in row.cells.values())]
    at = rng.randrange(len(rows))
    faulty = replace(rows[at].table, cells=tuple(fault(rng, rows, at)))
    tables = tuple(faulty if table is rows[at].table else table for table in document.tables)
    after = make_report(select(replace(document, tables=tables), RULES))
    is_wrong = any(one.value != report.variables.get(name, one).value for name, one in after.variables.items())
    return alarms(after, rule), is_wrong, rows[at].label


def measure(documents, trials, seed, show_misses=False):
    clean, amounts = [], []
    for document in documents:
        selection = select(document, RULES)
        report = make_report(selection)
        amounts += [one.is_proved for rule in STATEMENTS for one in report.results[rule].figures if is_amount(one)]
        clean += [(selection.document, report, rule) for rule in STATEMENTS if not alarms(report, rule)]
    print(f"{sum(amounts):,} of {len(amounts):,} amounts proved ({sum(amounts) / len(amounts):.1%})")
    rng, tried, caught = random.Random(seed), Counter(), Counter()
    silent = 0
    for number in range(trials):
        fault = (alter_digit, drop_row, shift_labels)[number % 3]
        document, report, rule = rng.choice(clean)
        raised, is_wrong, label = trial(rng, document, report, rule, fault)
        tried[fault.__name__] += 1
        caught[fault.__name__] += bool(raised)
        silent += is_wrong and not raised
        if show_misses and not raised:
            print(fault.__name__, Path(document.file).name, rule, label, "(wrong value)" * is_wrong)
    each = ", ".join(f"{name} {caught[name]}/{count}" for name, count in tried.items())
    print(f"{caught.total()} of {trials} faults in {len(clean)} statements caught: {each}")
    print(f"{silent} of the others gave a variable a wrong value")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    paths = sorted(args.folder.rglob("*.pdf"))
    measure(
        (read_document(path, ReadOptions(), clues_for(RULES)) for path in paths), args.trials, args.seed, args.misses
    )


if __name__ == "__main__":
    main()
