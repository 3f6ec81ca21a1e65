"""Options that several commands share."""

import argparse
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablesift.batch import Settings
    from tablesift.corrections import Corrections
    from tablesift.rules import RuleSet

_MOST_FORKS = 8
"""They are made before it is known how many are needed."""


def add_sources(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="+", metavar="SOURCE", help="a file, a folder, a ZIP archive, an http(s) URL or an index"
    )


def add_rules(parser: argparse.ArgumentParser, required: bool = False) -> None:
    parser.add_argument(
        "--rules",
        metavar="FILE|PRESET",
        required=required,
        help="a rules workbook, a TOML file, or a preset such as cn-annual-report",
    )


def add_rule_shorthands(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--caption", action="append", metavar="REGEX", help="take tables with such a title (any)")
    parser.add_argument("--contains", action="append", metavar="TEXT", help="take tables that hold this text (all)")


def add_corrections(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corrections", metavar="FILE", help="your own corrections, in a .xlsx or .csv file")


def add_batch_options(parser: argparse.ArgumentParser, whole: bool = False) -> None:
    """`whole` is for a command that always reads whole documents and whole tables."""
    reading = parser.add_argument_group("reading")
    if whole:
        parser.set_defaults(pages=None, no_stitch=False)
    else:
        reading.add_argument("--pages", metavar="1-5,9", help="only these pages of each PDF")
        reading.add_argument("--no-stitch", action="store_true", help="leave a table that crosses pages in pieces")
    reading.add_argument("--password", help="for encrypted PDFs, Office files and ZIP archives")
    reading.add_argument("--encoding", help="of CSV and HTML files, where the guess is wrong")
    add_ocr(reading)
    running = parser.add_argument_group("running")
    running.add_argument("--jobs", type=int, metavar="N", help="worker processes (default: one a core)")
    running.add_argument("--timeout", type=float, metavar="SECONDS", help="give up on a file after this (default: 300)")
    running.add_argument("--cluster", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")
    running.add_argument("--quiet", action="store_true", help="show no progress")


def add_ocr(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--ocr",
        choices=("auto", "off", "always"),
        default="auto",
        help="recognise scans and pictures (the default), nothing, or every page whatever text it has",
    )


def rules_from(args: argparse.Namespace) -> "RuleSet | None":
    """Loads `--rules` or its shorthands, and says which patterns are taken as plain text."""
    from tablesift.cli.report import say
    from tablesift.rules import choose_rules, notices

    rules = choose_rules(args.rules, vars(args).get("caption"), vars(args).get("contains"))
    for notice in notices(rules) if rules else ():
        say(f"Note: {notice}")
    return rules


def corrections_from(args: argparse.Namespace) -> "Corrections | None":
    if args.corrections is None:
        return None
    from tablesift.corrections import load_corrections

    return load_corrections(args.corrections)


@contextmanager
def batch_settings(args: argparse.Namespace) -> Iterator["Settings"]:
    """The keyword arguments of a library call, with a progress bar for as long as the block lasts."""
    from tablesift.cli.progress import showing_progress
    from tablesift.cli.report import say_left_out

    others: list[str] = []
    with _workers(args), showing_progress(args.quiet) as progress:
        yield {
            "pages": args.pages,
            "stitch": not args.no_stitch,
            "password": args.password,
            "encoding": args.encoding,
            "ocr": args.ocr,
            "jobs": args.jobs,
            "timeout": args.timeout,
            "cluster": args.cluster,
            "progress": progress,
            "left_out": others.extend,
        }
    say_left_out(others)


def names_pdf(args: argparse.Namespace) -> bool:
    return any(source.lower().endswith(".pdf") for source in args.sources)


def _workers(args: argparse.Namespace) -> AbstractContextManager[None]:
    """By now the command has loaded its modules and its rules, and has neither opened a file nor started a thread."""
    from tablesift.batch.settings import count_cores
    from tablesift.batch.workers import serve
    from tablesift.core.launch import workers_forked

    if not args.forks:
        return nullcontext()
    return workers_forked(serve, min(args.jobs or count_cores(), _MOST_FORKS), names_pdf(args))
