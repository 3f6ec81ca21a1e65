"""The frozen program: what a double click does."""

import locale
import os
import sys
from collections.abc import Sequence
from contextlib import chdir, suppress
from itertools import count
from pathlib import Path

from tablesift import cli
from tablesift.batch import workers
from tablesift.core.launch import WORKER_FLAG
from tablesift.core.mark import NO_RESULT, is_our_output
from tablesift.core.messages import Language

RULES = "Demo.xlsx"
OUTPUT = Path("tables.xlsx")


def main(arguments: Sequence[str]) -> int:
    if list(arguments) == [WORKER_FLAG]:
        workers.serve()
        return 0
    if len(arguments) == 1 and arguments[0] not in cli.COMMANDS and Path(arguments[0]).exists():
        return _stay_if_failed(cli.main(["ui", *arguments]))  # It was dragged onto the program.
    if arguments:
        return cli.main(arguments)
    # Finder starts a program in the home folder, and not in the program's own.
    for folder in (Path.cwd(), Path(sys.argv[0]).absolute().parent):
        if rules := _rules_in(folder):
            with chdir(folder):
                return _extract(rules)
    return _stay_if_failed(cli.main(["ui"]))


def _rules_in(folder: Path) -> str | None:
    with suppress(OSError):
        return next((path.name for path in folder.iterdir() if path.name.casefold() == RULES.casefold()), None)
    return None


def _extract(rules: str) -> int:
    print(f"正在按 {rules} 提取表格 / Taking tables by {rules}: {Path.cwd()}", file=sys.stderr)
    for output in (OUTPUT, Path(NO_RESULT)):
        _set_aside_if_foreign(output)
    status = cli.main(["extract", os.curdir, "--rules", rules, "-o", str(OUTPUT), "--language", _system_language()])
    _stay()
    return status


def _system_language() -> Language:
    if sys.platform == "win32":
        from ctypes import windll

        name = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    else:
        # Finder opens a program in Terminal, which sets LANG from the system's settings.
        name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "zh" if name.startswith("zh") else "en"


def _set_aside_if_foreign(output: Path) -> None:
    """Another program's file of that name must be neither read as a document nor lost."""
    if output.is_file() and not is_our_output(output):
        backup = next(path for number in count(1) if not (path := Path(f"{output}.{number}.bak")).exists())
        with suppress(OSError):  # If Excel has it open, the run says that it cannot be written.
            output.rename(backup)
            print(f"原有的 {output} 已改名 / The earlier {output} was renamed: {backup}", file=sys.stderr)


def _stay_if_failed(status: int) -> int:
    if status:
        _stay()
    return status


def _stay() -> None:
    """The window that a double click opens closes with the program."""
    if sys.stdin and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input("按回车键关闭 / Press Enter to close ")
