import argparse
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tablesift
from tablesift.cli import COMMANDS, build_parser
from tablesift.rules import Rule

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"))}


def commands(parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield command
                yield from commands(command)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    for command in (one for one in commands(build_parser([name])) if one.prog.split()[1] == name):
        text = "\n".join(page for page in PAGES.values() if command.prog in page)
        assert text, command.prog
        for action in command._actions[1:]:
            spellings = "|".join(action.option_strings)
            assert re.search(rf"(?<![\w-])({spellings})(?![\w-])", text), (command.prog, spellings)


def test_every_rule_key_and_library_name_is_documented():
    assert all(f"`{key}`" in PAGES[ROOT / "docs/rules.md"] for key in Rule.__struct_fields__)
    manual = "\n".join(PAGES.values())
    assert [name for name in tablesift.__all__ if not re.search(rf"[`.]{name}\b", manual)] == []
    assert all(getattr(tablesift, name) for name in tablesift.__all__)


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\(([\w./-]+)[#)]", text):
            assert (path.parent / target).exists(), (path.name, target)
    assert [
        path.name for path in ROOT.glob("docs/*.md") if f"(docs/{path.name})" not in PAGES[ROOT / "README.md"]
    ] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_help_imports_no_heavy_library(name):
    script = f"import sys, tablesift.cli; tablesift.cli.build_parser(['{name}']); print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not modules & {"numpy", "pypdfium2", "rich", "openpyxl", "xlsxwriter", "flask", "lxml"}
