"""Measures how long it takes to learn a rule over a large index.

python benchmarks/learning.py SOURCE [--reports 1000] [--examples 10] [--keep big.db]

SOURCE is a folder of reports or their index. They are copied until there are enough, each copy with other figures and
with some of its labels, titles and captions exchanged. The examples are tables with a caption, drawn at random.
"""

import argparse
import random
import statistics
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from search import grow

import tablesift

FEWEST_ROWS = 3


def build(path, source, reports, scratch):
    small = tablesift.Index(source if source.is_file() else scratch / "small.db")
    if not source.is_file():
        small.update(source)
    documents = [small.document(stored.file) for stored in small.documents() if stored.outcome.tables]
    grow(path, documents, sum(len(document.tables) for document in islice(cycle(documents), reports)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("--reports", type=int, default=1000)
    parser.add_argument("--examples", type=int, default=10)
    parser.add_argument("--keep", type=Path, help="keep the large index here, and use it again")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        index = tablesift.Index(args.keep or Path(scratch, "big.db"))
        if not index.path.exists():
            build(index.path, args.source, args.reports, Path(scratch))
        stored = index.documents()
        print(f"{len(stored):,} reports, {sum(one.outcome.tables for one in stored):,} tables")
        chance, times = random.Random(1), []
        for document in chance.sample(stored, args.examples):
            tables = index.document(document.file).tables
            example = chance.choice([table for table in tables if table.caption and table.n_rows >= FEWEST_ROWS])
            start = time.process_time()
            learned = tablesift.learn_rule(index.path, example)
            times.append(time.process_time() - start)
            found = sum(finding.taken is not None for finding in learned.documents)
            print(f"{times[-1]:5.1f} s  taken from {found:5,}  {example.caption[:30]}", flush=True)
        print(f"median {statistics.median(times):.1f} s of CPU, slowest {max(times):.1f} s")


if __name__ == "__main__":
    main()
