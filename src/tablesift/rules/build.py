"""From entries, as any kind of rules file gives them, to checked rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, cast, get_args

from tablesift.core.errors import UsageError
from tablesift.core.rules import Rule, RulesEntry, StatementKind, Take
from tablesift.language.text import fold
from tablesift.language.words.rules import ENTITIES, REMARK, STANDARDS, STATEMENTS

KEYS = Rule.__struct_fields__
CONDITIONS = tuple(key for key in KEYS if key not in ("name", "entity", "standard", "take", "note"))
MOST_RULES = 1000
LONGEST_VALUE = 5000
_IS_REMARK = re.compile(REMARK).fullmatch


def as_key(title: str) -> str:
    """`Not caption` and `not-caption` are `not_caption`."""
    key = re.sub(r"[ -]", "_", fold(title))
    return "note" if _IS_REMARK(key) else key


def as_texts(value: object) -> tuple[str, ...]:
    """One value or a list, as trimmed texts without the blank ones."""
    values = value if isinstance(value, list | tuple) else [value]
    texts = (re.sub("[\u200b\ufeff]", "", str(item)).strip() for item in values if item is not None)
    return tuple(filter(None, texts))


def unknown_key(where: str, key: str, known: Sequence[str]) -> UsageError:
    close = get_close_matches(key, known, n=1)
    advice = f"did you mean “{close[0]}”?" if close else f"the keys are {', '.join(known)}"
    return UsageError(f"{where}: unknown key “{key}”; {advice}")


def make_rule(where: str = "rule", /, **keys: object) -> Rule:
    """A checked rule from the keys of a rules file, each with one value or a list."""
    return _build_rule(RulesEntry(where, {key: as_texts(value) for key, value in keys.items()}))


def build_rules(entries: Iterable[RulesEntry]) -> tuple[Rule, ...]:
    rules: dict[str, Rule] = {}
    for entry in entries:
        rule = _build_rule(entry)
        if rule.name in rules:
            raise UsageError(f"{entry.place_of('name')}: there is already a rule named “{rule.name}”")
        if len(rules) == MOST_RULES:
            raise UsageError(f"{entry.where}: a file may hold at most {MOST_RULES:,} rules")
        rules[rule.name] = rule
    return tuple(rules.values())


def rule_values(rule: Rule) -> dict[str, tuple[str, ...]]:
    """The reverse of building: the keys that the rule sets."""
    unset = Rule(name="")
    return {key: as_texts(getattr(rule, key)) for key in KEYS if getattr(rule, key) != getattr(unset, key)}


def _build_rule(entry: RulesEntry) -> Rule:
    fields: dict[str, Any] = {}
    for key, texts in entry.values.items():
        if key not in KEYS:
            raise unknown_key(entry.place_of(key), key, KEYS)
        if texts:
            try:
                fields[key] = _field(key, texts)
            except ValueError as error:
                raise UsageError(f"{entry.place_of(key)}: {key} {error}") from None
    conditions = [key for key in CONDITIONS if key in fields]
    if not conditions:
        raise UsageError(f"{entry.where}: the rule has no condition; give it one of {', '.join(CONDITIONS)}")
    if "page_text" in conditions and len(conditions) > 1:
        raise UsageError(f"{entry.place_of('page_text')}: page_text selects pages, so it needs a rule of its own")
    if "statement" in fields:
        fields["take"] = "one"
    elif stray := {"entity", "standard"} & fields.keys():
        raise UsageError(f"{entry.place_of(min(stray))}: {min(stray)} needs a statement, such as “balance sheet”")
    if fields.get("min_signs", 0) > (count := len(fields.get("signs", ()))):
        raise UsageError(f"{entry.place_of('min_signs')}: min_signs is more than the rule's {count} signs")
    fields.setdefault("name", _default_name(entry.values, conditions[0]))
    return Rule(**fields)


def _one_of(text: str, choices: Mapping[str, Sequence[str]]) -> str:
    for name, others in choices.items():
        if as_key(text) in map(as_key, (name, *others)):
            return name
    *first, last = choices
    raise ValueError(f"is “{text}”, but must be {', '.join(first)} or {last}")


def statement_kind(text: str) -> StatementKind:
    try:
        return cast(StatementKind, _one_of(text, STATEMENTS))
    except ValueError as error:
        raise ValueError(f"statement {error}") from None


def _default_name(values: Mapping[str, tuple[str, ...]], key: str) -> str:
    name = " + ".join(values[key])
    return f"{key} {name}" if key.startswith(("not_", "min_")) else name


def _field(key: str, texts: tuple[str, ...]) -> object:
    if max(map(len, texts)) > LONGEST_VALUE:
        raise ValueError(f"is longer than {LONGEST_VALUE:,} characters")
    text = " ".join(texts)
    if key in ("name", "note"):
        return text
    if key == "statement":
        return _one_of(text, STATEMENTS)
    if key == "entity":
        return _one_of(text, ENTITIES)
    if key == "standard":
        return tuple(_one_of(one, STANDARDS) for one in texts)
    if key == "take":
        if fold(text) not in get_args(Take):
            raise ValueError(f"is “{text}”, but must be all, first or one")
        return fold(text)
    if key in ("min_cells", "min_signs"):
        if not (count := re.fullmatch(r"(\d{1,9})(?:[.,]00?)?", fold(text))):
            raise ValueError(f"is “{text}”, but must be a whole number")
        return int(count[1])
    if key == "min_numeric":
        number = re.fullmatch(r"((?:\d*[.,])?\d+(?:e[-+]?\d+)?) ?(%?)", fold(text))
        if not number or (share := float(number[1].replace(",", ".")) / (100 if number[2] else 1)) > 1:
            raise ValueError(f"is “{text}”, but must be a share, such as 0.5 or 50%")
        return share
    return texts
