import argparse

from tablesift.cli.options import add_batch_options, batch_settings

_MOST_SOURCES_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="*", metavar="SOURCE", help="a file, a folder or an http(s) URL to add to those it has"
    )
    parser.add_argument("-o", "--output", metavar="INDEX", required=True, help="the index, such as library.db")
    parser.add_argument(
        "--forget", action="append", default=[], metavar="SOURCE", help="take a source and its documents out"
    )
    add_batch_options(parser, whole=True)


def run(args: argparse.Namespace) -> int:
    from tablesift.cli.report import counted, say, summarise
    from tablesift.index.library import Index

    with batch_settings(args) as settings:
        update = Index(args.output).update(args.sources, forget=args.forget, **settings)
    status = summarise(update.files)
    for source in update.missing[:_MOST_SOURCES_LISTED]:
        say(f'Cannot see anything in {source}. If it is gone for good, add: --forget "{source}"')
    if update.unreachable:
        say(f"Kept {counted(len(update.unreachable), 'file')} that cannot be reached, such as {update.unreachable[0]}.")
    unchanged = len(update.files) - len(update.read) - len(update.unreachable)
    say(f"{args.output}: {len(update.read):,} read, {unchanged:,} unchanged, {len(update.forgotten):,} forgotten.")
    return int(status or not set(args.sources).isdisjoint(update.missing))
