import argparse
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablesift.core.model import Table
    from tablesift.index.library import Hit, Index

_PREVIEW_ROWS = 4
_MOST_PAIRS_SHOWN = 20
_MOST_DOCUMENTS_LISTED = 20
_NOTHING_FOUND = "Found no table."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("index", metavar="INDEX", help="a file made by tablesift index")
    parser.add_argument("words", nargs="*", metavar="WORDS", help="a table must hold them all")
    parser.add_argument(
        "--like", action="append", default=[], metavar="FILE[#ID]", help="an example table, in the index or outside it"
    )
    parser.add_argument("--stack", action="store_true", help="with --like and -o: that table of each document, as one")
    parser.add_argument("--unlike", action="append", default=[], metavar="FILE#ID", help="a table not to be stacked")
    parser.add_argument("--limit", type=int, metavar="N", help="the best N tables (default: 20, and all with -o)")
    parser.add_argument("--per-file", type=int, metavar="N", help="only the best N tables of each document")
    parser.add_argument(
        "--min-score",
        type=float,
        metavar="S",
        help="with --like, from 0 to 1 (default: 0.25 to export without --limit)",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON line for each hit")
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="export the tables, as extract would; a stack also as .csv"
    )
    parser.add_argument("--format", metavar="F", help="of the files in a folder: xlsx (default), csv or txt")


def run(args: argparse.Namespace) -> int:
    from tablesift.index.library import Index
    from tablesift.index.ranking import HITS

    words = " ".join(args.words)
    _check(args, words)
    index = Index(args.index)
    if args.stack:
        _stack(args, index, words)
        return 0
    example = index.example(args.like[0]) if args.like else None
    if args.output is not None:
        _export(args, index, words, example)
        return 0

    from tablesift.cli.report import say
    from tablesift.cli.streams import json_line

    limit = HITS if args.limit is None else args.limit
    choice = {"limit": limit, "per_file": args.per_file, "min_score": args.min_score}
    hits = index.like(example, words, **choice) if example else index.search(words, **choice)
    for rank, hit in enumerate(hits, 1):
        print(json_line(hit) if args.json else "\n".join(_lines(rank, hit, words, example)))
    if not hits:
        say(_NOTHING_FOUND)
    elif len(hits) == limit:
        say(f"These are the best {limit:,}; --limit shows more, and -o exports all.")
    return 0


def _check(args: argparse.Namespace, words: str) -> None:
    from tablesift.core.errors import UsageError

    faults = {
        "give words to search for, or an example with --like": not args.like and not args.words,
        "--stack needs an example with --like and an output with -o": args.stack and not (args.like and args.output),
        "--min-score needs an example with --like": args.min_score is not None and not args.like,
        "--unlike and a second --like need --stack": not args.stack and (args.unlike or args.like[1:]),
        "--format needs a folder as the output, and no --stack": args.format and (args.stack or args.output is None),
        "--json prints the hits, so it takes no -o": args.json and args.output is not None,
    }
    for message, is_wrong in faults.items():
        if is_wrong:
            raise UsageError(message)


def _export(args: argparse.Namespace, index: "Index", words: str, example: "Table | None") -> None:
    from tablesift.cli.report import say

    choice = {"limit": args.limit, "per_file": args.per_file, "min_score": args.min_score}
    _say_found(index.export(args.output, words, example, format=args.format, **choice))
    say(f"Wrote {args.output}")


def _stack(args: argparse.Namespace, index: "Index", words: str) -> None:
    from tablesift.cli.report import counted, say
    from tablesift.index.stack import account_file

    choice = {"limit": args.limit, "per_file": args.per_file, "min_score": args.min_score}
    stack = index.stack(args.like, words, unlike=args.unlike, output=args.output, **choice)
    remarkable = [account for account in stack.documents if account.remark or not account.match]
    for account in remarkable[:_MOST_DOCUMENTS_LISTED]:
        say(": ".join(filter(None, (account.file, account.status, account.remark))))
    _say_found(stack.sources)
    if without := {account.file for account in stack.documents} - {file for file, _ in stack.sources}:
        say(f"{counted(len(without), 'file')} gave none.")
    say(f"Wrote {args.output}; {account_file(args.output) or 'its sheet “documents”'} accounts for every file.")


def _say_found(sources: list[tuple[str, str]]) -> None:
    from tablesift.cli.report import counted, say

    files = counted(len({file for file, _ in sources}), "file")
    say(f"{counted(len(sources), 'table')} from {files}." if sources else _NOTHING_FOUND)


def _lines(rank: int, hit: "Hit", words: str, example: "Table | None") -> Iterator[str]:
    from tablesift.core.messages import translate
    from tablesift.core.views.text import format_pages, printable
    from tablesift.similarity.shape import header_paths
    from tablesift.writers.preview import preview

    facts = [f"page {format_pages(hit.table.pages)}"] if hit.table.pages else []
    facts += [f"{hit.table.n_rows:,} × {hit.table.n_cols}", f"score {hit.score:.2f}"]
    if hit.likeness:
        parts = {"header": hit.likeness.header, "row labels": hit.likeness.labels, "caption": hit.likeness.caption}
        facts += [f"{part} {share:.2f}" for part, share in parts.items() if share is not None]
    else:
        facts.append(f"found in {hit.found_in}")
    yield printable(f"{rank}. {hit.name} · {' · '.join(map(translate, facts))}")
    if hit.table.section:
        yield printable(f"   {' › '.join(hit.table.section[-3:])}")
    if example:
        own, other = header_paths(example), header_paths(hit.table)
        pairs = [
            f"{' / '.join(own[pair.example]) or pair.example + 1} ← {' / '.join(other[pair.column]) or pair.column + 1}"
            for pair in hit.columns[:_MOST_PAIRS_SHOWN]
        ]
        answered = translate(f"{len(hit.columns)} of {example.n_cols} columns answered")
        yield printable(f"   {answered}: {'; '.join(pairs)}".rstrip(": "))
    yield from (f"   {line}" for line in preview(_excerpt(hit, words), _PREVIEW_ROWS).splitlines()[1:])
    yield ""


def _excerpt(hit: "Hit", words: str) -> "Table":
    """Where the words are in the cells, the header with the first rows that hold them."""
    from msgspec.structs import replace

    from tablesift.index.words import rows_holding

    table = hit.table
    holding = list(islice(rows_holding(table, words), _PREVIEW_ROWS)) if hit.found_in == "cells" else []
    if not holding:
        return table
    rows = {row: at for at, row in enumerate([*range(table.header_rows), *holding])}
    cells = tuple(replace(cell, row=rows[cell.row]) for cell in table.cells if cell.row in rows)
    return replace(table, n_rows=len(rows), cells=cells)
