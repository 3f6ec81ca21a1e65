import argparse
import sys
from pathlib import Path

import msgspec

from tablesift.batch.sources import find_sources
from tablesift.model import ReadOptions, UnreadableError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--no-stitch", action="store_true")
    parser.add_argument("--pages")
    parser.add_argument("--password")
    parser.add_argument("--jobs", type=int)


def run(args: argparse.Namespace) -> int:
    from tablesift.readers import read_document

    pages = args.pages and tuple((int(p.split("-")[0]), int(p.split("-")[-1])) for p in args.pages.split(","))
    options = ReadOptions(pages=pages, stitch=not args.no_stitch, password=args.password)
    failed = False
    with args.output.open("wb") as output:
        for path in find_sources(args.sources):
            try:
                output.write(msgspec.json.Encoder().encode_lines(read_document(path, options).tables))
            except UnreadableError as error:
                print(f"{path}: {error}", file=sys.stderr)
                failed = True
    return int(failed)
