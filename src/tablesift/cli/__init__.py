"""The command line. A command is the module of its name, with `add_arguments(parser)` and `run(args) -> int`."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from tablesift.cli.streams import is_closed_pipe, set_up_streams

COMMANDS = {
    "extract": "take tables from documents, all of them or by rules",
    "panel": "line up the figures of many reports by company and year",
    "rules": "write a rules file to start from",
    "explain": "show why each rule took or passed over a table",
    "inspect": "show what was seen on a page of a PDF",
    "index": "read documents once into a file that answers many questions",
    "search": "find tables in an index, by words or by example",
    "ui": "open the app in a browser",
}
WRONG_CALL = 2
INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def build_parser(commands: Sequence[str]) -> argparse.ArgumentParser:
    """Only the given commands get their options, so that the others are never imported."""
    from tablesift import __version__

    parser = argparse.ArgumentParser(
        prog="tablesift",
        description="Finds the tables you need in PDF, Word, Excel and HTML documents and delivers them whole.",
    )
    parser.add_argument("--version", action="version", version=f"tablesift {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in commands:
            import_module(f"tablesift.cli.{name}").add_arguments(subparser)
            if name != "inspect":
                _add_language(subparser)
    return parser


def _add_language(parser: argparse.ArgumentParser) -> None:
    """To the command, or to each of its actions."""
    groups = [action for action in parser._actions if isinstance(action, argparse._SubParsersAction)]
    for command in [one for group in groups for one in group.choices.values()] or [parser]:
        command.add_argument("--language", choices=("en", "zh"), help="of titles, statuses and messages (default: en)")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    """Sources and words may also follow an option, which argparse alone refuses."""
    parser = build_parser(argv[:1])
    args, rest = parser.parse_known_args(argv)
    if rest:
        given = vars(args).get("words", vars(args).get("sources"))
        end = rest.index("--") if "--" in rest else len(rest)
        if given is None or any(text.startswith("--" if "words" in args else "-") for text in rest[:end]):
            parser.error(f"unrecognized arguments: {' '.join(rest)}")
        given += rest[:end] + rest[end + 1 :]
    return args


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv` it is the program itself, and treats the process as its own."""
    if argv is not None:
        return _main(argv, owns_process=False)
    # The cycle collector would search all that the imports make, many times over and once more at the exit.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = _main(sys.argv[1:], owns_process=True)
    gc.freeze()
    return status


def _main(argv: Sequence[str], owns_process: bool) -> int:
    set_up_streams()
    args = _parse(argv or ["--help"])
    from tablesift.core.messages import speaking

    args.forks = False
    with speaking(vars(args).get("language") or "en"):
        if "cluster" not in args or args.cluster:
            return _run(args)
        from tablesift.cli.options import names_pdf
        from tablesift.core.launch import ONE_THREAD, worker_ahead
        from tablesift.core.launch.fork import CAN_FORK

        if owns_process and CAN_FORK:
            args.forks = True
            os.environ.update(ONE_THREAD)
            return _run(args)
        with worker_ahead(names_pdf(args)):
            return _run(args)


def _run(args: argparse.Namespace) -> int:
    from tablesift.core.errors import TablesiftError
    from tablesift.core.messages import translate

    try:
        status = int(import_module(f"tablesift.cli.{args.command}").run(args))
        sys.stdout.flush()
        return status
    except (TablesiftError, OSError, MemoryError) as error:
        if is_closed_pipe(error):
            # Whoever read the output, such as `head`, has seen enough. Python would complain when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        reason = "out of memory" if isinstance(error, MemoryError) else str(error)
        print(f"tablesift: {translate(reason)}", file=sys.stderr)
        return WRONG_CALL
    except KeyboardInterrupt:
        resumes = args.command in ("extract", "panel", "index") and args.output
        advice = "; the same command continues from here" if resumes else ""
        print(f"tablesift: {translate(f'interrupted{advice}')}", file=sys.stderr)
        return INTERRUPTED
