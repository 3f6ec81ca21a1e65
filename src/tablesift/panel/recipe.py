"""The sections of a rules file that only the panel reads: layouts, aliases, parents, checks and variables."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct, structs

from tablesift.core.errors import UsageError
from tablesift.core.rules import RulesEntry, RuleSet
from tablesift.language.text import fold
from tablesift.rules.build import unknown_key

PREVIOUS_REPORT = "previous report"
MAIN_FIGURE = "-"
"""The alias of a column that holds a table's main figure."""


class Section(Struct, frozen=True, kw_only=True):
    rule: tuple[str, ...] = ()
    """The rules that it applies to; all, if none is named."""

    def flaw(self) -> str | None:
        return None


class Layout(Section, frozen=True, kw_only=True):
    own_columns: tuple[str, ...] = ()
    other_columns: tuple[str, ...] = ()
    ranked_by: tuple[str, ...] = ()
    rank: str = "#{}"
    unlabelled: tuple[str, ...] = ()

    def flaw(self) -> str | None:
        return None if "{}" in self.rank else "rank needs {} where the number goes"


class Alias(Section, frozen=True, kw_only=True):
    item: str = ""
    column: str = ""
    also: tuple[str, ...] = ()

    def flaw(self) -> str | None:
        if bool(self.item) == bool(self.column) or not self.also:
            return "an alias needs either item or column, and the other wordings in also"
        return None


class Parent(Section, frozen=True, kw_only=True):
    item: tuple[str, ...] = ()
    under: tuple[str, ...] = ()
    until: tuple[str, ...] = ()
    name: str = ""

    def flaw(self) -> str | None:
        return None if self.item and self.under else "a parent needs item and under"


class Check(Section, frozen=True, kw_only=True):
    name: str = ""
    total: str = ""
    add: tuple[str, ...] = ()
    subtract: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    against: str = ""
    part: str = ""
    percentage: str = ""

    def flaw(self) -> str | None:
        if self.part or self.percentage:
            is_alone = self.part and self.percentage and not (self.total or self.against)
            return None if is_alone else "part and percentage go together, in a check without a total"
        if self.against and (fold(self.against) != PREVIOUS_REPORT or self.total):
            return f"against must be “{PREVIOUS_REPORT}”, in a check without a total"
        if not self.against and not (self.total and self.add):
            return f"a check needs total and add, or against = “{PREVIOUS_REPORT}”"
        if stray := set(self.optional) - {*self.add, *self.subtract}:
            return f"“{min(stray)}” is optional, but is neither added nor subtracted"
        return None

    @property
    def title(self) -> str:
        formula = " - ".join([" + ".join(self.add), *self.subtract])
        if self.part:
            return self.name or f"{self.percentage} agrees with {self.part}"
        return self.name or self.against or f"{self.total} = {formula}"


class Variable(Section, frozen=True, kw_only=True):
    """A column of the dataset: a row of a statement, by its wordings, or an item of a rule's table."""

    name: str = ""
    label: str = ""
    statement: str = ""
    also: tuple[str, ...] = ()
    sign: str = ""
    item: str = ""
    column: str = ""

    def flaw(self) -> str | None:
        if not self.name or bool(self.also) == bool(self.item):
            return "a variable needs a name, and either its wordings in also, or an item"
        return None


class Recipe(Struct, frozen=True):
    """How one rule's tables enter the panel."""

    layout: Layout
    aliases: tuple[Alias, ...]
    parents: tuple[Parent, ...]
    checks: tuple[Check, ...]


S = TypeVar("S", bound=Section)


def read_recipes(rules: RuleSet) -> dict[str, Recipe]:
    """A recipe for each rule, in the rules' order."""
    names = [rule.name for rule in rules.rules]

    def read(section: str, kind: type[S]) -> list[S]:
        return [build_section(entry, kind) for entry in rules.extras.get(section, ())]

    layouts, aliases = read("layout", Layout), read("alias", Alias)
    parents, checks = read("parent", Parent), read("check", Check)
    return {
        name: Recipe(_merged(_for(name, layouts)), _for(name, aliases), _for(name, parents), _for(name, checks))
        for name in names
    }


def _for(rule: str, sections: Iterable[S]) -> tuple[S, ...]:
    return tuple(section for section in sections if not section.rule or rule in section.rule)


def _merged(layouts: Iterable[Layout]) -> Layout:
    unset = Layout()
    given = (structs.asdict(layout).items() for layout in layouts)
    return Layout(**{key: value for keys in given for key, value in keys if value != getattr(unset, key)})


def build_section(entry: RulesEntry, kind: type[S]) -> S:
    unset = kind()
    fields: dict[str, Any] = {}
    for key, texts in entry.values.items():
        if key not in kind.__struct_fields__:
            raise unknown_key(entry.place_of(key), key, kind.__struct_fields__)
        takes_one = isinstance(getattr(unset, key), str)
        if takes_one and len(texts) > 1:
            raise UsageError(f"{entry.place_of(key)}: {key} takes one value")
        if texts:
            fields[key] = texts[0] if takes_one else texts
    section = kind(**fields)
    if flaw := section.flaw():
        raise UsageError(f"{entry.where}: {flaw}")
    return section


def unknown_rules(rules: RuleSet) -> list[str]:
    """The names that sections refer to although no rule has them: no error, as users delete rules from presets."""
    named = (name for entries in rules.extras.values() for entry in entries for name in entry.values.get("rule", ()))
    known = {rule.name for rule in rules.rules}
    return [name for name in dict.fromkeys(named) if name not in known]
