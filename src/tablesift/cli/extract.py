import argparse

from tablesift.cli.options import (
    add_batch_options,
    add_corrections,
    add_rule_shorthands,
    add_rules,
    add_sources,
    batch_settings,
    corrections_from,
    rules_from,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sources(parser)
    add_rules(parser)
    add_rule_shorthands(parser)
    add_corrections(parser)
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
    from tablesift.batch.correcting import tally
    from tablesift.cli.report import say, say_corrections, say_written, summarise
    from tablesift.extraction import extract, previews

    rules, corrections = rules_from(args), corrections_from(args)
    kept_earlier = False
    with batch_settings(args) as settings:
        if args.output is None and args.format is None:
            outcomes = []
            for outcome, text in previews(args.sources, rules, corrections, **settings):
                outcomes.append(outcome)
                print(text, end="", flush=True)
        else:
            result = extract(
                args.sources,
                rules,
                args.output,
                format=args.format,
                sheet_rows=args.sheet_rows,
                corrections=corrections,
                **settings,
            )
            outcomes, kept_earlier = result.files, result.kept_earlier
    status = summarise(outcomes, rules)
    say_corrections(tally(corrections, outcomes))
    if args.output is not None:
        if args.output.lower().endswith((".jsonl", ".parquet")) and any(outcome.pages for outcome in outcomes):
            say("Note: this format holds tables only. For the pages, write .xlsx, .html, .md or a folder.")
        say_written(args.output, kept_earlier)
    return status
