"""The sections of a rules file that only the panel reads: layouts, aliases, parents, checks, variables and facts."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, TypeVar, cast, get_args

from msgspec import Struct, structs

from tablesift.core.errors import UsageError
from tablesift.core.rules import FACT, RulesEntry, RuleSet
from tablesift.facts.model import Kind, kind_of_sample, quantity_of
from tablesift.facts.wording import wording
from tablesift.language.text import fold
from tablesift.rules.build import unknown_key

PREVIOUS_REPORT = "previous report"
ITEMS, RECORDS, FIELDS = "items", "records", "fields"
"""What the rows of a table may be. Where they are fields, the columns are the records."""
EDUCATION = "education"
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
    rows: str = ""
    fields: tuple[str, ...] = ()
    bands: str = ""

    def flaw(self) -> str | None:
        if self.rows not in ("", ITEMS, RECORDS, FIELDS):
            return f"rows is “{self.rows}”, but must be {ITEMS}, {RECORDS} or {FIELDS}"
        if self.bands not in ("", EDUCATION):
            return f"bands is “{self.bands}”, but must be {EDUCATION}"
        return None if "{}" in self.rank else "rank needs {} where the number goes"


class Alias(Section, frozen=True, kw_only=True, cache_hash=True):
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


class Fact(Section, frozen=True, kw_only=True):
    """A column of the dataset, by the words around its value."""

    name: str = ""
    label: str = ""
    says: tuple[str, ...] = ()
    maybe: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    kind: str = ""
    column: tuple[str, ...] = ()
    least: str = ""
    most: str = ""
    take: str = ""
    note: str = ""

    def flaw(self) -> str | None:
        if not self.name or not (self.says or self.maybe):
            return "a fact needs a name, and in says the words around its value"
        if self.rule:
            return "a fact belongs to no rule"
        if self.kind not in ("", *get_args(Kind)):
            return f"kind is “{self.kind}”, but must be one of {', '.join(get_args(Kind))}"
        if self.take not in ("", "first", "one"):
            return f"take is “{self.take}”, but must be first or one"
        if wrong := [text for text in (self.least, self.most) if text and quantity_of(text) is None]:
            return f"“{wrong[0]}” is no number"
        if wrong := [text for text in self.unless if wording(text).tail or not wording(text).head]:
            return f"“{wrong[0]}” is in unless, which takes words without {{}}"
        return next(filter(None, (wording(text).flaw for text in (*self.says, *self.maybe, *self.unless))), None)

    @property
    def asks_for(self) -> Kind:
        """Where no kind is given, that of the example between the braces."""
        return cast(Kind, self.kind) or kind_of_sample(wording((*self.says, *self.maybe)[0]).sample)

    @property
    def limits(self) -> tuple[Decimal | None, Decimal | None]:
        return quantity_of(self.least), quantity_of(self.most)


class Recipe(Struct, frozen=True):
    """How one rule's tables enter the panel."""

    layout: Layout
    aliases: tuple[Alias, ...]
    parents: tuple[Parent, ...]
    checks: tuple[Check, ...]


S = TypeVar("S", bound=Section)


def read_recipes(rules: RuleSet) -> dict[str, Recipe]:
    """A recipe for each rule, in the rules' order; and for each fact, whose answers may have aliases."""
    names = [*(rule.name for rule in rules.rules), *_fact_names(rules)]

    def read(section: str, kind: type[S]) -> list[S]:
        return [build_section(entry, kind) for entry in rules.extras.get(section, ())]

    layouts, aliases = read("layout", Layout), read("alias", Alias)
    parents, checks = read("parent", Parent), read("check", Check)
    return {
        name: Recipe(_merged(_for(name, layouts)), _for(name, aliases), _for(name, parents), _for(name, checks))
        for name in names
    }


def _fact_names(rules: RuleSet) -> list[str]:
    return [name for entry in rules.extras.get(FACT, ()) for name in entry.values.get("name", ())]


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
    known = {*(rule.name for rule in rules.rules), *_fact_names(rules)}
    return [name for name in dict.fromkeys(named) if name not in known]
