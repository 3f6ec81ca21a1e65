"""Finding and reading a rules file or a preset."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from tablesift import readers
from tablesift.core.errors import UnreadableError, UsageError
from tablesift.core.rules import EXTRA_SECTIONS, FACT, INCLUDE, RulesEntry, RuleSet
from tablesift.readers.decoding import decode, guess_encoding
from tablesift.rules.build import MOST_RULES, make_rule
from tablesift.rules.pattern import pattern

Rules = str | os.PathLike[str] | RuleSet
"""A rules file, the name of a preset, or rules already loaded."""

LARGEST_FILE = 10_000_000
_DEEPEST = 4
_MOST_INCLUDED = 10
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
    loaded = _load(path, name, ())
    if not loaded.rules and FACT not in loaded.extras:
        raise UsageError(f"{name} holds no rules")
    return replace(loaded, file=str(path))


def _load(path: Path, name: str, within: tuple[Path, ...]) -> RuleSet:
    """With what it includes put first. A rule of the same name takes the place of an included one."""
    if path.stat().st_size > LARGEST_FILE:
        raise UsageError(f"{name} is over {LARGEST_FILE // 10**6} MB, too large for a rules file")
    try:
        loaded = _parse(path)
    except UnreadableError as error:
        raise UsageError(f"cannot read the rules in {name}: {error.reason}") from None
    except OSError as error:
        raise UsageError(f"cannot read the rules in {name}: {error.strerror}") from None
    if INCLUDE not in loaded.extras:
        return loaded
    parts = list(_included(loaded.extras.pop(INCLUDE), (*within, path.resolve())))
    rules = {rule.name: rule for part in (*parts, loaded) for rule in part.rules}
    extras: dict[str, list[RulesEntry]] = {}
    for section in EXTRA_SECTIONS:
        entries = (entry for part in (*parts, loaded) for entry in part.extras.get(section, ()))
        # Two presets may include the same third.
        if once := list({(entry.where, repr(entry.values)): entry for entry in entries}.values()):
            extras[section] = once
    if len(rules) > MOST_RULES:
        raise UsageError(f"{name} holds over {MOST_RULES:,} rules with those that it includes")
    included = tuple(file for part in parts for file in part.included)
    return replace(loaded, rules=tuple(rules.values()), extras=extras, included=included)


def _included(entries: Sequence[RulesEntry], within: tuple[Path, ...]) -> Iterator[RuleSet]:
    named = [(name, entry.where) for entry in entries for names in entry.values.values() for name in names]
    for name, where in dict.fromkeys(named):
        own, preset = within[-1].parent / name, _PRESETS / f"{name}.toml"
        path = (own if own.is_file() else preset).resolve()
        if not path.is_file():
            raise UsageError(
                f"{where}: there is no file or preset “{name}” to include; the presets are {', '.join(presets())}"
            )
        if path in within:
            raise UsageError(f"{where}: {name} includes itself")
        if len(within) > _DEEPEST or len(named) > _MOST_INCLUDED:
            raise UsageError(f"{where}: a file may include {_MOST_INCLUDED} others, and those to a depth of {_DEEPEST}")
        part = _load(path, name, within)
        yield replace(part, included=(*part.included, str(path))) if own.is_file() else part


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

        data = path.read_bytes()
        rules = parse_toml(re.sub("\r\n?", "\n", text := decode(data)), path.name)
        if text.encode() in data or data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            return rules
        remark = f"{path.name} is not UTF-8, and was read as {guess_encoding(data)}. Save it as UTF-8 to be sure."
        return replace(rules, remarks=(remark,))
    from tablesift.rules.sheets import parse_sheets

    return parse_sheets(((sheet.name, sheet.cells) for sheet in readers.read_sheets(path)), path.name)
