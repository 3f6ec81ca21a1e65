import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    new = actions.add_parser("new", help="write a commented template, or a copy of a preset")
    new.add_argument("file", metavar="FILE", help="ends in .xlsx or .toml")
    new.add_argument("--from", dest="source", metavar="PRESET", help="a preset or a rules file to copy")


def run(args: argparse.Namespace) -> int:
    from tablesift.cli.report import say
    from tablesift.rules.save import new_rules

    new_rules(args.file, args.source)
    say(f"Wrote {args.file}. Edit it, then run: tablesift extract FOLDER --rules {args.file} -o tables.xlsx")
    return 0
