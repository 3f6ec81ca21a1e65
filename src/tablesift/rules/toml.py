"""Named rules in TOML: `[[rule]]` tables, and tables of the extra sections."""

import re
import tomllib
from collections import defaultdict

import tomli_w

from tablesift.core.errors import UsageError
from tablesift.core.rules import EXTRA_SECTIONS, INCLUDE, RulesEntry, RuleSet
from tablesift.rules.build import as_key, as_texts, build_rules, rule_values, unknown_key

_SECTIONS = ("rule", *EXTRA_SECTIONS)
_HEADER = re.compile(r"""\s*\[\[?\s*["']?([^\]"'.]+?)["']?\s*(?:\..*)?\]\]?\s*(?:#.*)?""")
_KEY = re.compile(r"""\s*["']?([^"'=#]+?)["']?\s*=""")
_HINTS = {
    "Unescaped": "Write a regex in single quotes: '\\d+'.",
    "Invalid value": "Put texts in straight quotes: 'text' or \"text\".",
}


def parse_toml(text: str, name: str) -> RuleSet:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = next((f" {hint}" for start, hint in _HINTS.items() if str(error).startswith(start)), "")
        raise UsageError(f"{name} is not valid TOML: {error}.{hint}") from None
    lines = _key_lines(text)
    sections = {}
    for section, tables in document.items():
        found = lines[section]
        where = f"{name}, line {found[0]['']}" if found else name
        if section == INCLUDE and (
            isinstance(tables, str) or (isinstance(tables, list) and dict not in map(type, tables))
        ):
            tables = [{"rules": tables}]
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise UsageError(f"{where}: “{section}” is out of place; start each rule with a line [[rule]]")
        if section not in _SECTIONS:
            raise unknown_key(where, section, _SECTIONS)
        sections[section] = [
            _entry(table, name, found[number] if number < len(found) else {}) for number, table in enumerate(tables)
        ]
    return RuleSet(build_rules(sections.pop("rule", [])), sections)


def format_toml(rules: RuleSet) -> str:
    tables = [("rule", rule_values(rule)) for rule in rules.rules]
    tables += [(section, entry.values) for section, entries in rules.extras.items() for entry in entries]
    # Table by table, since short ones would be written inline, where users could not add a key on a line of its own.
    return "\n".join(
        f"[[{section}]]\n"
        + tomli_w.dumps({key: texts[0] if len(texts) == 1 else texts for key, texts in values.items()})
        for section, values in tables
    )


def _entry(table: dict[str, object], name: str, lines: dict[str, int]) -> RulesEntry:
    places = {as_key(key): f"{name}, line {number}" for key, number in lines.items()}
    entry = RulesEntry(places.pop("", name), {}, places)
    for title, value in table.items():
        key, items = as_key(title), value if isinstance(value, list) else [value]
        if key == INCLUDE:
            raise UsageError(f"{entry.place_of(key)}: include must stand at the top, above the first [[rule]]")
        if any(isinstance(item, list | dict) for item in items):
            raise UsageError(f"{entry.place_of(key)}: {key} takes one value or a list of values")
        if any(isinstance(item, str) and re.search("[\b\f]", item) for item in items):
            raise UsageError(f"{entry.place_of(key)}: TOML took a backslash as its own. {_HINTS['Unescaped']}")
        entry.values[key] = entry.values.get(key, ()) + as_texts(value)
    return entry


def _key_lines(text: str) -> defaultdict[str, list[dict[str, int]]]:
    """For each table of each section, the line of each key, and its own under "". The parser keeps no lines."""
    sections = defaultdict(list)
    table: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        line = " ".join(line[:200].split())
        if header := _HEADER.fullmatch(line):
            sections[header[1]].append(table := {"": number})
        elif key := _KEY.match(line):
            table.setdefault(key[1], number)
    return sections
