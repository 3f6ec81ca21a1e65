"""Writing rules files: a template, a copy of a preset, or rules made in a program."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import fill
from typing import Any

from tablesift.model import UsageError
from tablesift.rules.build import KEYS, rule_values
from tablesift.rules.load import Rules, load_rules
from tablesift.rules.model import Rule, RuleSet
from tablesift.writers.atomic import replacing

_INTRODUCTION = (
    "A rule takes a table when all of its conditions hold. Matching ignores letter case, full-width forms and spaces"
    " in Chinese text. A pattern matches as a regex or as plain text."
)
_MEANINGS = {
    "name": "Names the rule, and its sheet in the output.",
    "caption": "Patterns: a title line above the table matches any of them.",
    "not_caption": "Patterns: that title line matches none of them.",
    "section": "Patterns: any is found in the headings that the table stands under.",
    "not_section": "Patterns: none is found in those headings.",
    "contains": "Texts: all of them occur in the table's cells.",
    "not_contains": "Texts: none of them occurs in its cells.",
    "headers": "Column titles that the table's header resembles.",
    "min_cells": "The table has at least this many cells.",
    "min_numeric": "At least this share of the cells below its header are numbers, such as 0.5.",
    "page_text": "Patterns: all are found on a page. Such a rule takes pages, and has no other condition.",
    "take": "Of the tables that match in a document: all (the default), first, or one (several are marked ambiguous).",
    "note": "Your own remark.",
}
_TEMPLATE = RuleSet(
    (
        Rule(
            name="Balance sheet",
            caption=("合并资产负债表", "consolidated balance sheets?"),
            not_caption=("母公司",),
            take="first",
            note="An example: by its title.",
        ),
        Rule(name="Staff", contains=("生产人员", "技术人员"), note="An example: by its cells."),
        Rule(name="Audit matters", page_text=("关键审计事项",), note="An example: whole pages."),
    )
)


def new_rules(file: str | os.PathLike[str], source: Rules | None = None) -> None:
    """Writes a template, or a copy of the given rules, as .toml or .xlsx. Never replaces a file."""
    if Path(file).exists():
        raise UsageError(f"{file} already exists; choose another name")
    rules = _TEMPLATE if source is None else load_rules(source)
    # Copying keeps the comments.
    if not isinstance(source, RuleSet) and rules.file and Path(rules.file).suffix == Path(file).suffix == ".toml":
        with replacing(Path(file)) as draft:
            draft.write_bytes(Path(rules.file).read_bytes())
    else:
        save_rules(rules, file)


def save_rules(rules: RuleSet, file: str | os.PathLike[str]) -> None:
    write = {".toml": _write_toml, ".xlsx": _write_workbook}.get(Path(file).suffix.lower())
    if write is None:
        raise UsageError(f"the name of a rules file must end in .xlsx or .toml, which {file} does not")
    with replacing(Path(file)) as draft:
        write(rules, draft)


def _write_toml(rules: RuleSet, path: Path) -> None:
    from tablesift.rules.toml import format_toml

    guide = [fill(f"{_INTRODUCTION} Give one value or a [list], and put regexes in 'single quotes'.", 110), ""]
    guide += [f"{key:13} {_MEANINGS[key]}" for key in KEYS]
    comments = "".join(f"# {line}".rstrip() + "\n" for line in "\n".join(guide).splitlines())
    path.write_text(f"{comments}\n{format_toml(rules)}", encoding="utf-8")


def _write_workbook(rules: RuleSet, path: Path) -> None:
    from tablesift.writers.excel import open_workbook

    with open_workbook(path) as workbook:
        _add_sheet(workbook, "rule", KEYS, [rule_values(rule) for rule in rules.rules])
        for section, entries in rules.extras.items():
            keys = list(dict.fromkeys(key for entry in entries for key in entry.values))
            _add_sheet(workbook, section, keys, [entry.values for entry in entries])
        guide = workbook.add_worksheet("help")
        guide.set_column(0, 0, 130, workbook.add_format({"text_wrap": True}))
        lines = [_INTRODUCTION, "One rule a row. For several values, start a new line in the cell with Alt+Enter.", ""]
        guide.write_column(0, 0, lines + [f"{key}: {_MEANINGS[key]}" for key in KEYS])


def _add_sheet(workbook: Any, name: str, keys: Sequence[str], rows: Sequence[Mapping[str, Sequence[str]]]) -> None:
    from tablesift.writers.excel import TITLE_STYLE
    from tablesift.writers.text import width

    sheet = workbook.add_worksheet(name)
    # As text, so that Excel leaves 002099 and 1-2 as they are typed.
    typed = workbook.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
    sheet.write_row(0, 0, keys, workbook.add_format(TITLE_STYLE))
    sheet.freeze_panes(1, 1)
    for col, key in enumerate(keys):
        widest = max(width(text) for values in [{key: [key]}, *rows] for text in values.get(key, ()))
        sheet.set_column(col, col, min(widest + 3, 50), typed)
    for row, values in enumerate(rows, 1):
        sheet.write_row(row, 0, ["\n".join(values.get(key, ())) for key in keys], typed)
