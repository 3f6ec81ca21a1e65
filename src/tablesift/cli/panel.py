import argparse

from tablesift.cli.options import (
    add_batch_options,
    add_corrections,
    add_rules,
    add_sources,
    batch_settings,
    corrections_from,
    rules_from,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sources(parser)
    add_rules(parser, required=True)
    add_corrections(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        required=True,
        help="a .xlsx workbook; a .csv or .parquet file for the long sheet with the other sheets beside it;"
        " or a .dta file for the dataset",
    )
    add_batch_options(parser)


def run(args: argparse.Namespace) -> int:
    from tablesift.cli.report import counted, say, say_corrections, say_found, say_written, summarise
    from tablesift.panel import build_panel
    from tablesift.panel.model import Coverage
    from tablesift.panel.recipe import unknown_rules

    rules = rules_from(args)
    assert rules is not None
    if unknown := unknown_rules(rules):
        say(f"Note: there is no rule {', '.join(unknown)}, so the checks and aliases for it are not used.")
    corrections = corrections_from(args)
    with batch_settings(args) as settings:
        panel = build_panel(args.sources, rules, args.output, corrections=corrections, **settings)
    status = summarise(panel.files)
    say_found(panel.files, rules)
    if rules.fact_wordings:
        found = ", ".join(f"{name} {count:,}" for name, count in panel.facts.items()) or "none"
        say(f"Files with each fact: {found}.")
    say_corrections(panel.corrections)
    if panel.verdicts:
        say(f"Checks: {', '.join(f'{count:,} {verdict}' for verdict, count in panel.verdicts.most_common())}.")
    if ambiguous := panel.coverage[Coverage.AMBIGUOUS]:
        say(f"Left out: {counted(ambiguous, 'ambiguous result')}; see “coverage”.")
    if panel.unknown_scales:
        say(f"No unit is stated for {counted(panel.unknown_scales, 'figure')}; see the flags in “long”.")
    beside = "" if args.output.lower().endswith((".xlsx", ".dta")) else ", with the other sheets beside it"
    say_written(args.output + beside, panel.kept_earlier)
    return status
