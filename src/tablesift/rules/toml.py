"""Named rules in TOML: `[[rule]]` tables, and tables of the extra sections."""

import json
import re
import tomllib
from collections import defaultdict

from tablesift.model import UsageError
from tablesift.rules.build import as_key, as_texts, build_rules, rule_values, unknown_key
from tablesift.rules.model import EXTRA_SECTIONS, Entry, RuleSet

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
    return "\n".join(
        f"[[{section}]]\n" + "".join(f"{_bare(key)} = {_value(texts)}\n" for key, texts in values.items())
        for section, values in tables
    )


def _entry(table: dict[str, object], name: str, lines: dict[str, int]) -> Entry:
    places = {as_key(key): f"{name}, line {number}" for key, number in lines.items()}
    entry = Entry(places.pop("", name), {}, places)
    for title, value in table.items():
        key, items = as_key(title), value if isinstance(value, list) else [value]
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


def _bare(key: str) -> str:
    return key if re.fullmatch(r"\w+", key, re.ASCII) else _quoted(key)


def _value(texts: tuple[str, ...]) -> str:
    return _quoted(texts[0]) if len(texts) == 1 else f"[{', '.join(map(_quoted, texts))}]"


def _quoted(text: str) -> str:
    if "'" not in text and text.isprintable():
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
