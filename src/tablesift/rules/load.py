"""Finding and reading a rules file or a preset."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from tablesift import readers
from tablesift.core.errors import UnreadableError, UsageError
from tablesift.core.rules import RuleSet
from tablesift.readers.decoding import decode
from tablesift.rules.build import make_rule
from tablesift.rules.pattern import pattern

Rules = str | os.PathLike[str] | RuleSet
"""A rules file, the name of a preset, or rules already loaded."""

LARGEST_FILE = 10_000_000
_PRESETS = Path(__file__).with_name("presets")


def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_PRESETS.glob("*.toml"))}


def load_rules(rules: Rules) -> RuleSet:
    if isinstance(rules, RuleSet):
        return rules
    name = os.fspath(rules)
    path = Path(name) if Path(name).is_file() else presets().get(name)
    if path is None:
        raise UsageError(f"there is no rules file or preset “{name}”; the presets are {', '.join(presets())}")
    if path.stat().st_size > LARGEST_FILE:
        raise UsageError(f"{name} is over {LARGEST_FILE // 10**6} MB, too large for a rules file")
    try:
        loaded = _parse(path)
    except UnreadableError as error:
        raise UsageError(f"cannot read the rules in {name}: {error.reason}") from None
    except OSError as error:
        raise UsageError(f"cannot read the rules in {name}: {error.strerror}") from None
    if not loaded.rules:
        raise UsageError(f"{name} holds no rules")
    return replace(loaded, file=str(path))


def choose_rules(
    rules: Rules | None, caption: str | Sequence[str] | None = None, contains: str | Sequence[str] | None = None
) -> RuleSet | None:
    """The rules of a call: a file, or one rule from `caption` and `contains`, or none."""
    if caption is None and contains is None:
        return None if rules is None else load_rules(rules)
    if rules is not None:
        raise UsageError("give either --rules, or --caption and --contains")
    return RuleSet((make_rule("--caption or --contains", caption=caption, contains=contains),), form="options")


def notices(rules: RuleSet) -> list[str]:
    """What the user should know about how the rules will be taken."""
    texts = dict.fromkeys(text for rule in rules.rules for text in rule.patterns)
    return [*rules.remarks] + [
        f"“{text}” is no valid regex ({flaw}), so it is matched as plain text."
        for text in texts
        if (flaw := pattern(text).flaw)
    ]


def _parse(path: Path) -> RuleSet:
    # Notepad adds .txt to the name that is typed.
    if path.suffix.lower() in (".toml", ".txt", ""):
        from tablesift.rules.toml import parse_toml

        return parse_toml(re.sub("\r\n?", "\n", decode(path.read_bytes())), path.name)
    from tablesift.rules.sheets import parse_sheets

    return parse_sheets(((sheet.name, sheet.cells) for sheet in readers.read_sheets(path)), path.name)
