"""Measures the index: its speed on a folder of reports, its speed at scale, and the quality of `--like`.

python benchmarks/search.py speed FOLDER [--rules cn-annual-report]
python benchmarks/search.py scale FOLDER [--tables 100000] [--keep big.db]
python benchmarks/search.py panel FOLDER [--reports 5000] [--output panel.csv] [--keep big.db]    (Linux)
python benchmarks/search.py matching FOLDER    (with truth.json: {"file name": {"class": "..."}})
"""

import argparse
import json
import math
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

import tablesift
from tablesift.core.model import Document
from tablesift.core.outcome import outcome_of
from tablesift.index.entry import make_entry, put_document
from tablesift.index.ranking import HITS
from tablesift.meaning.identity import identify
from tablesift.rules import Selection
from tablesift.similarity.shape import header_paths, row_labels
from tablesift.similarity.terms import terms
from tablesift.storage.catalogue import Place, Version
from tablesift.storage.database import pack, transaction, writing

QUESTIONS = 60
COMMONEST = 10


def cpu_seconds(*arguments):
    """Of a command and its workers."""
    before = os.times()
    command = [sys.executable, "-m", "tablesift", *map(str, arguments), "--jobs", "1", "--quiet"]
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def speed(args, scratch):
    out, index, small = scratch / "out.jsonl", scratch / "library.db", scratch / "small.csv"
    small.write_text("Item,2023\nCash,1\n", encoding="utf-8")
    tablesift.Index(scratch / "small.db").update(small)
    commands = {
        "extract all tables": ("extract", args.folder, "-o", out),
        "index": ("index", args.folder, "-o", index),
        "index again": ("index", args.folder, "-o", index),
        "rules over the documents": ("extract", args.folder, "--rules", args.rules, "-o", out),
        "rules over the index": ("extract", index, "--rules", args.rules, "-o", out),
        "start-up": ("extract", scratch / "small.db", "--rules", args.rules, "-o", out),
    }
    best = dict.fromkeys(commands, math.inf)
    for _ in range(args.repeat):
        index.unlink(missing_ok=True)
        for name, command in commands.items():
            best[name] = min(best[name], cpu_seconds(*command))
    for name, seconds in best.items():
        print(f"{name:28}{seconds:7.2f} s of CPU")
    over_documents, over_index = (best[f"rules over the {what}"] - best["start-up"] for what in ("documents", "index"))
    print(f"indexing takes {best['index'] / best['extract all tables']:.2f} times as long as extracting")
    print(f"rules are {over_documents / over_index:.0f} times as fast over the index, start-up aside")
    print(f"the index has {index.stat().st_size / 1e6:.1f} MB")


def varied(table, pool, chance):
    """With other figures, and some labels and titles from other tables, so that hardly two copies are alike."""
    digits = str.maketrans("0123456789", "".join(chance.sample("0123456789", 10)))
    cells, columns = [], [list(path) for path in table.columns]
    for cell in table.cells:
        if cell.value is not None:
            cell = replace(cell, text=cell.text.translate(digits), value=cell.value.translate(digits))
        elif chance.random() < (0.05 if cell.row < table.header_rows else 0.15):
            text = chance.choice(pool)
            if cell.row < table.header_rows:
                for path in columns[cell.col : cell.col + cell.colspan]:
                    path[:] = [text if title == cell.text else title for title in path]
            cell = replace(cell, text=text)
        cells.append(cell)
    caption = chance.choice(pool) if chance.random() < 0.15 else table.caption
    return replace(table, cells=tuple(cells), columns=tuple(map(tuple, columns)), caption=caption)


def grow(path, documents, count):
    chance = random.Random(1)
    pool = [label for document in documents for table in document.tables for label in row_labels(table)]
    with writing(path) as db:
        position = 0
        while count > 0:
            tables = tuple(varied(table, pool, chance) for table in documents[position % len(documents)].tables[:count])
            file = f"{position}.pdf"
            selection = Selection(Document(file=file, tables=tables))
            place = Place(file, position, file.encode(), b"", b"", b"")
            with transaction(db):
                put_document(db, place, Version(0, 0, None, ""), None, outcome_of(selection), make_entry(selection))
            position, count = position + 1, count - len(tables)


def report(name, ask, questions):
    times = []
    for question in questions:
        start = time.process_time()
        ask(question)
        times.append(1000 * (time.process_time() - start))
    print(f"{name:38}median {statistics.median(times):4.0f} ms of CPU, slowest {max(times):4.0f} ms")


def scale(args, scratch):
    small = tablesift.Index(scratch / "small.db")
    documents = [small.document(outcome.file) for outcome in small.update(args.folder).files]
    index = tablesift.Index(args.keep or scratch / "big.db")
    if not index.path.exists():
        grow(index.path, documents, args.tables)
    print(f"{sum(one.outcome.tables for one in index.documents()):,} tables, {index.path.stat().st_size / 1e6:.0f} MB")

    chance = random.Random(2)
    tables = [table for document in documents for table in document.tables]
    captions = [table.caption for table in tables if table.caption]
    titles = [title for table in tables for path in table.columns for title in path]
    labels = [label[:30] for table in tables for label in row_labels(table)]
    index.like(tables[0])
    report("search for a caption", index.search, chance.sample(captions, QUESTIONS))
    report("search for a row label", index.search, chance.sample(labels, QUESTIONS))
    for name, texts in (("titles", titles), ("labels", labels), ("characters", "".join(titles + labels))):
        report(f"search for the commonest {name}", index.search, dict(Counter(texts).most_common(COMMONEST)))
    examples = chance.sample(tables, QUESTIONS)
    report("like", index.like, examples)

    # A search that shows a few hits scores a shortlist; one that asks for all of them scores every table.
    kept = []
    for example in examples[: QUESTIONS // 3]:
        shown = [hit.score for hit in index.like(example)]
        best = [hit.score for hit in index.like(example, limit=None, min_score=shown[-1] if shown else None)[:HITS]]
        kept.append((Counter(shown) & Counter(best)).total() / len(best) if best else 1)
    print(f"the shortlist holds {statistics.mean(kept):.1%} of the {HITS} best tables")


def copy_reports(small, path, count):
    """Each round of copies has stock codes of its own, so that none is a duplicate. None can be searched."""
    documents = [small.document(stored.file) for stored in small.documents()]
    entries = [replace(make_entry(Selection(document)), terms=pack([])) for document in documents]
    codes = [identify(document.file, document.texts).code or "none" for document in documents]
    with writing(path) as db:
        for position in range(count):
            turn, at = divmod(position, len(documents))
            code, file = str(600000 + (turn * len(documents) + codes.index(codes[at])) % 2000), f"{position}.pdf"
            texts = [
                replace(page, text=page.text.replace(codes[at], code) + " " * turn) for page in documents[at].texts
            ]
            place, outcome = Place(file, position, file.encode(), b"", b"", b""), outcome_of(Selection(documents[at]))
            with transaction(db):
                put_document(db, place, Version(0, 0, None, ""), None, outcome, replace(entries[at], texts=pack(texts)))


def panel(args, scratch):
    index = tablesift.Index(args.keep or scratch / "big.db")
    if not index.path.exists():
        small = tablesift.Index(scratch / "small.db")
        small.update(args.folder)
        copy_reports(small, index.path, args.reports)
    count, start = len(index.documents()), time.perf_counter()
    command = ["panel", index.path, "--rules", args.rules, "-o", scratch / args.output, "--jobs", "2", "--quiet"]
    with subprocess.Popen([sys.executable, "-m", "tablesift", *command]) as run:
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit("the panel failed")
    elapsed, seconds = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    written = sum(path.stat().st_size for path in scratch.glob(f"{Path(args.output).stem}.*"))
    print(f"{count:,} reports: {elapsed:.0f} s with two workers, {1000 * seconds / count:.0f} ms of CPU a report")
    print(f"the largest process took {usage.ru_maxrss // 1024} MB, and the output has {written / 1e6:.0f} MB")


def average_precision(ranking, relevant):
    places = [place for place, name in enumerate(ranking, 1) if name in relevant]
    return sum(found / place for found, place in enumerate(places, 1)) / len(relevant)


def bm25_scores(query, bags, k1=1.2, b=0.75):
    mean = statistics.mean(bag.total() for bag in bags.values())
    counts = Counter(word for bag in bags.values() for word in bag)
    rarity = {word: math.log(1 + (len(bags) - counts[word] + 0.5) / (counts[word] + 0.5)) for word in query}
    return {
        name: sum(
            rarity[word] * bag[word] * (k1 + 1) / (bag[word] + k1 * (1 - b + b * bag.total() / mean)) for word in query
        )
        for name, bag in bags.items()
    }


def matching(args, scratch):
    """Each file's largest table is the example once. All the others are ranked, and ties fall by a seeded shuffle."""
    truth = json.loads((args.folder / "truth.json").read_text(encoding="utf-8"))
    index = tablesift.Index(scratch / "library.db")
    documents = [index.document(outcome.file) for outcome in index.update(args.folder).files]
    tables = {
        Path(one.file).name: max(one.tables, key=lambda table: len(table.cells)) for one in documents if one.tables
    }
    headers = dict.fromkeys(truth, "")
    headers |= {
        name: " ".join(title for path in header_paths(table) for title in path) for name, table in tables.items()
    }
    words = {name: Counter(re.findall(r"\w+", header.lower())) for name, header in headers.items()}
    stems = {name: Counter(terms(header)) for name, header in headers.items()}

    def like(name, part):
        hits = index.like(tables[name], limit=None, per_file=1, min_score=0) if name in tables else []
        return {Path(hit.table.file).name: getattr(hit.likeness, part) or 0 for hit in hits}

    methods = {
        "--like": lambda name: like(name, "score"),
        "its header share alone": lambda name: like(name, "header"),
        "BM25 over header words": lambda name: bm25_scores(words[name], words),
        "BM25 over header stems": lambda name: bm25_scores(stems[name], stems),
    }
    names = random.Random(3).sample(sorted(truth), len(truth))
    for method, score in methods.items():
        precisions = []
        for name in names:
            others = [other for other in names if other != name]
            if relevant := {other for other in others if truth[other]["class"] == truth[name]["class"]}:
                scores = score(name)
                precisions.append(average_precision(sorted(others, key=lambda one: -scores.get(one, 0)), relevant))
        print(f"{method:28}mean average precision {statistics.mean(precisions):.3f} over {len(precisions)} examples")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    measures = {"speed": speed, "scale": scale, "panel": panel, "matching": matching}
    parser.add_argument("measure", choices=measures)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rules", default="cn-annual-report")
    parser.add_argument("--repeat", type=int, default=3, help="speed: the best of so many runs")
    parser.add_argument("--tables", type=int, default=100_000)
    parser.add_argument("--reports", type=int, default=5000)
    parser.add_argument("--output", default="panel.csv", help="panel: a name that tells the format")
    parser.add_argument(
        "--keep", type=Path, help="scale, panel: keep the large index here, or use the one that is here"
    )
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measures[args.measure](args, Path(scratch))


if __name__ == "__main__":
    main()
