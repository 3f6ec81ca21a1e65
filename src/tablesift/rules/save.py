"""Writing rules files: a template, a copy of a preset, or rules made in a program."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tablesift.core.atomic import replacing
from tablesift.core.errors import UsageError
from tablesift.core.rules import RuleSet
from tablesift.rules.build import KEYS, rule_values
from tablesift.rules.load import Rules, load_rules
from tablesift.rules.template import IN_A_WORKBOOK, IN_TOML, INTRODUCTION, MEANINGS, TEMPLATE

_WIDEST_COLUMN = 50


def new_rules(file: str | os.PathLike[str], source: Rules | None = None) -> None:
    """Writes a template, or a copy of the given rules, as .toml or .xlsx. Never replaces a file."""
    check_new_rules(file)
    rules = TEMPLATE if source is None else load_rules(source)
    # Copying keeps the comments.
    is_file = not isinstance(source, RuleSet) and not rules.included
    if is_file and rules.file and Path(rules.file).suffix == Path(file).suffix == ".toml":
        with replacing(Path(file)) as draft:
            draft.write_bytes(Path(rules.file).read_bytes())
    else:
        save_rules(rules, file)


def check_new_rules(file: str | os.PathLike[str]) -> None:
    """A rules file that is there may hold the user's own work."""
    if Path(file).exists():
        raise UsageError(f"{file} already exists; choose another name")
    _writer_of(file)


def save_rules(rules: RuleSet, file: str | os.PathLike[str]) -> None:
    write = _writer_of(file)
    with replacing(Path(file)) as draft:
        write(rules, draft)


def _writer_of(file: str | os.PathLike[str]) -> Callable[[RuleSet, Path], None]:
    write = {".toml": _write_toml, ".xlsx": _write_workbook}.get(Path(file).suffix.lower())
    if write is None:
        raise UsageError(f"the name of a rules file must end in .xlsx or .toml, which {file} does not")
    return write


def _write_toml(rules: RuleSet, path: Path) -> None:
    from tablesift.rules.toml import format_toml

    guide = [*(line for lines in (*INTRODUCTION, IN_TOML) for line in lines), ""]
    guide += [f"{label:13} {line}" for key in KEYS for label, line in zip((key, ""), MEANINGS[key], strict=True)]
    comments = "".join(f"# {line}".rstrip() + "\n" for line in guide)
    path.write_text(f"{comments}\n{format_toml(rules)}", encoding="utf-8")


def _write_workbook(rules: RuleSet, path: Path) -> None:
    from tablesift.writers.excel import open_workbook

    with open_workbook(path) as workbook:
        _add_sheet(workbook, "rule", KEYS, [rule_values(rule) for rule in rules.rules])
        for section, entries in rules.extras.items():
            keys = list(dict.fromkeys(key for entry in entries for key in entry.values))
            _add_sheet(workbook, section, keys, [entry.values for entry in entries])
        guide = workbook.add_worksheet("help")
        guide.set_column(0, 0, 14)
        guide.set_column(1, 2, 85)
        rows = [("", *lines) for lines in (*INTRODUCTION, IN_A_WORKBOOK)] + [(key, *MEANINGS[key]) for key in KEYS]
        for row, texts in enumerate(rows):
            guide.write_row(row, 0, texts)


def _add_sheet(workbook: Any, name: str, keys: Sequence[str], rows: Sequence[Mapping[str, Sequence[str]]]) -> None:
    from tablesift.core.views.text import width
    from tablesift.writers.excel import TITLE_STYLE, count_lines, row_height

    sheet = workbook.add_worksheet(name)
    # As text, so that Excel leaves 002099 and 1-2 as they are typed.
    typed = workbook.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
    sheet.write_row(0, 0, keys, workbook.add_format(TITLE_STYLE))
    sheet.freeze_panes(1, 1)
    for col, key in enumerate(keys):
        widest = max(width(text) for values in [{key: [key]}, *rows] for text in values.get(key, ()))
        sheet.set_column(col, col, min(widest + 3, _WIDEST_COLUMN), typed)
    for row, values in enumerate(rows, 1):
        lines = (count_lines("\n".join(texts), _WIDEST_COLUMN) for texts in values.values())
        sheet.set_row(row, row_height(max(lines, default=1)))
        sheet.write_row(row, 0, ["\n".join(values.get(key, ())) for key in keys], typed)
