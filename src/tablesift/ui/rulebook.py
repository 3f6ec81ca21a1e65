"""The rules that the user is working on."""

from collections.abc import Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablesift.batch import Source
from tablesift.core.errors import UsageError
from tablesift.core.mark import is_our_output
from tablesift.core.rules import FACT
from tablesift.panel.build import report_maker
from tablesift.panel.variables import read_variables
from tablesift.readers import read_sheets
from tablesift.rules import Rule, RulesEntry, RuleSet, load_rules, make_rule, presets
from tablesift.rules.build import MOST_RULES, rule_values
from tablesift.rules.pattern import pattern
from tablesift.rules.save import save_rules
from tablesift.ui.five_columns import SHEET, five_columns, write_five_columns
from tablesift.ui.lesson import IN_THE_APP
from tablesift.ui.refusal import Refusal


class Rulebook(Struct, frozen=True):
    rules: RuleSet | None = None
    """None takes every table."""
    origin: str = ""
    """The preset or the file that they came from."""
    edited: bool = False
    fingerprint: tuple[int, str] | None = None
    """The size and the hash of that file: a browser gives its content, and not its place."""
    saved: bool = False
    """Whether a file holds the edits."""

    @classmethod
    def from_preset(cls, name: str) -> "Rulebook":
        if name not in presets():
            raise Refusal("gone")
        return cls(replace(load_rules(presets()[name]), file=None), name)

    @classmethod
    def from_file(cls, path: Path) -> "Rulebook":
        if is_our_output(path) and not (path.suffix.lower() == ".xlsx" and _has_rules_sheet(path)):
            raise Refusal("results as rules", path.name)
        try:
            rules = load_rules(path)
        except UsageError as error:
            raise UsageError(str(error).replace(str(path), path.name)) from None  # The path is only that of a copy.
        report_maker(rules)  # A flawed check is refused now, and not in the middle of a run.
        return cls(replace(rules, file=None), path.name, fingerprint=(path.stat().st_size, _digest(path)))

    def renewed(self) -> "Rulebook":
        """A preset that was never edited follows the releases."""
        return self.from_preset(self.origin) if self.origin in presets() and not self.edited else self

    def is_read_from(self, source: Source) -> bool:
        size, digest = self.fingerprint or (None, "")
        return source.size == size and source.path.is_file() and _digest(source.path) == digest

    def find(self, name: str) -> Rule:
        for rule in self._set.rules:
            if rule.name == name:
                return rule
        raise Refusal("gone")

    def with_rule(self, rule: Rule, instead_of: str | None = None) -> "Rulebook":
        old = None if instead_of is None else self.find(instead_of)
        rules, extras = self._set.rules, self._set.extras
        if any(other.name == rule.name for other in rules if other is not old):
            raise Refusal("name taken", rule.name)
        if old is None:
            if len(rules) == MOST_RULES:
                raise Refusal("too many rules", f"{MOST_RULES:,}")
            return self._edited((*rules, rule), extras)
        renamed = {kind: [_renamed(entry, old.name, rule.name) for entry in extras[kind]] for kind in extras}
        return self._edited(tuple(rule if other is old else other for other in rules), renamed)

    def without(self, name: str) -> "Rulebook":
        gone = self.find(name)
        rules = tuple(rule for rule in self._set.rules if rule is not gone)
        return self._edited(rules, self._set.extras)

    def with_fact(self, fact: RulesEntry) -> "Rulebook":
        (name,) = fact.values["name"]
        if name in read_variables(self._set).labels:
            raise Refusal("variable taken", name)
        edited = self._with_facts([*self._set.extras.get(FACT, ()), fact])
        read_variables(edited._set)
        return edited

    def without_fact(self, name: str) -> "Rulebook":
        return self._with_facts([fact for fact in self._set.extras.get(FACT, ()) if fact.values["name"] != (name,)])

    def with_free_name(self, rule: Rule) -> Rule:
        taken = {other.name for other in self._set.rules}
        names = (rule.name if number == 1 else f"{rule.name} {number}" for number in count(1))
        return replace(rule, name=next(name for name in names if name not in taken))

    def write(self, path: Path) -> None:
        if columns := five_columns(self._set):
            write_five_columns(columns, path)
        else:
            save_rules(self._set, path)

    def view(self) -> dict[str, Any]:
        rules = [
            {
                "values": rule_values(rule),
                "shown": rule.name,
                "plain": [text for text in rule.patterns if pattern(text).flaw],
            }
            for rule in self._set.rules
        ]
        return {
            "origin": self.origin,
            "edited": self.edited and not self.saved,
            "remarks": self._set.remarks,
            "outgrown": self._set.form == "five-column" and not five_columns(self._set),
            "rules": rules,
            "facts": [fact.values for fact in self._set.extras.get(FACT, ()) if fact.where == IN_THE_APP],
        }

    @property
    def _set(self) -> RuleSet:
        return self.rules or RuleSet(())

    def _with_facts(self, facts: list[RulesEntry]) -> "Rulebook":
        extras = self._set.extras | {FACT: facts}
        return self._edited(self._set.rules, {kind: entries for kind, entries in extras.items() if entries})

    def _edited(self, rules: tuple[Rule, ...], extras: dict[str, list[RulesEntry]]) -> "Rulebook":
        if not rules and FACT not in extras:
            return Rulebook()
        return replace(self, rules=replace(self._set, rules=rules, extras=extras), edited=True, saved=False)


def rule_from_form(fields: Mapping[str, str]) -> Rule:
    """Each line of a field is a value."""
    return make_rule("rule", **{key: text.splitlines() for key, text in fields.items()})


def _renamed(entry: RulesEntry, old: str, new: str) -> RulesEntry:
    """Checks and aliases follow their rule."""
    names = tuple(new if name == old else name for name in entry.values.get("rule", ()))
    return replace(entry, values=entry.values | {"rule": names}) if names else entry


def _has_rules_sheet(path: Path) -> bool:
    """The rules that the app saves carry its mark too."""
    return next((sheet.name for sheet in read_sheets(path)), None) == SHEET


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
