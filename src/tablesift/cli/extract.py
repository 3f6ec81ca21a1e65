import argparse

from tablesift.cli.options import add_batch_options, add_rules, add_sources, batch_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sources(parser)
    add_rules(parser)
    parser.add_argument("--caption", action="append", metavar="REGEX", help="take tables with such a title (any)")
    parser.add_argument("--contains", action="append", metavar="TEXT", help="take tables that hold this text (all)")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="a .xlsx, .jsonl, .parquet, .html or .md file, or a folder for a file a table (default: a preview)",
    )
    parser.add_argument("--format", metavar="F", help="of the files in a folder: xlsx (default), csv or txt")
    parser.add_argument("--sheet-rows", type=int, metavar="N", help="start a new sheet after this many (default: 5000)")
    add_batch_options(parser)


def run(args: argparse.Namespace) -> int:
    from tablesift.cli.report import announce, say, summarise
    from tablesift.extraction import extract, previews
    from tablesift.rules import choose_rules

    if rules := choose_rules(args.rules, args.caption, args.contains):
        announce(rules)
    with batch_settings(args) as settings:
        if args.output is None and args.format is None:
            outcomes = []
            for outcome, text in previews(args.sources, rules, **settings):
                outcomes.append(outcome)
                print(text, end="", flush=True)
        else:
            outcomes = extract(
                args.sources, rules, args.output, format=args.format, sheet_rows=args.sheet_rows, **settings
            ).files
    status = summarise(outcomes, rules)
    if args.output is not None:
        if args.output.lower().endswith((".jsonl", ".parquet")) and any(outcome.pages for outcome in outcomes):
            say("Note: this format holds tables only. For the pages, write .xlsx, .html, .md or a folder.")
        say(f"Wrote {args.output}")
    return status
