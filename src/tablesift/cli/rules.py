import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tablesift.cli.options import add_batch_options, add_sources, batch_settings
from tablesift.core.messages import translate

if TYPE_CHECKING:
    from tablesift.learning.learn import Finding, Sighting

_LONGEST_TITLE = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", dest="action", required=True)
    new = actions.add_parser("new", help="write a commented template, or a copy of a preset")
    new.add_argument("file", metavar="FILE", help="ends in .xlsx or .toml")
    new.add_argument("--from", dest="source", metavar="PRESET", help="a preset or a rules file to copy")
    learn = actions.add_parser("learn", help="write a rule that takes the same table as an example from every document")
    add_sources(learn)
    learn.add_argument("--like", action="append", required=True, metavar="FILE#ID", help="the table that you want")
    learn.add_argument("--unlike", action="append", default=[], metavar="FILE#ID", help="a table not to be taken")
    learn.add_argument("-o", "--output", metavar="RULES", help="the rules file to write, .toml or .xlsx")
    learn.add_argument("--name", help="of the rule (default: the example's title)")
    learn.add_argument("--json", action="store_true", help="print a JSON line for each document")
    add_batch_options(learn, whole=True)


def run(args: argparse.Namespace) -> int:
    from tablesift.cli.report import say
    from tablesift.rules.save import new_rules

    if args.action == "learn":
        return _learn(args)
    new_rules(args.file, args.source)
    say(f"Wrote {args.file}. Edit it, then run: tablesift extract FOLDER --rules {args.file} -o tables.xlsx")
    return 0


def _learn(args: argparse.Namespace) -> int:
    from tablesift.cli.report import counted, say, summarise
    from tablesift.cli.streams import json_line
    from tablesift.core.views.text import printable
    from tablesift.index.learn import learn_rule
    from tablesift.rules.toml import format_toml

    with batch_settings(args) as settings:
        learned = learn_rule(args.sources, args.like, args.unlike, args.output, name=args.name, **settings)
    if args.json:
        print(*map(json_line, learned.documents), sep="\n")
    else:
        lines = [line for finding in learned.documents for line in _lines(finding)]
        print(*map(printable, [*lines, "", *format_toml(learned.rules).splitlines(), ""]), sep="\n", flush=True)
    status = summarise([finding.outcome for finding in learned.documents])
    if doubted := sum(bool(finding.taken and finding.taken.remark) for finding in learned.documents):
        say(f"Look at {counted(doubted, 'table')} marked “check”.")
    for example in learned.missed_examples:
        say(f"The rule does not take the example {example}: its words do not tell it from the tables beside it.")
    say("If a table is wrong or missing, learn again with it as a further --unlike or --like.")
    if args.output:
        say(f"Wrote {args.output}. Next: tablesift extract SOURCE --rules {args.output} -o tables.xlsx")
    return status


def _lines(finding: "Finding") -> Iterator[str]:
    if taken := finding.taken:
        yield f"{translate('check' if taken.remark else 'taken')}  {_describe(taken)}"
    elif not finding.outcome.failed:
        yield f"{translate('none'):7}{finding.outcome.file}"
        yield from (f"       {translate('near')}: {_describe(miss)}" for miss in finding.near_misses[:1])


def _describe(table: "Sighting") -> str:
    from tablesift.core.views.text import format_pages

    page = table.pages and translate(f"page {format_pages(table.pages)}")
    facts = [table.name, page or None, table.title and table.title[:_LONGEST_TITLE], translate(table.remark or "")]
    return " · ".join(filter(None, facts))
