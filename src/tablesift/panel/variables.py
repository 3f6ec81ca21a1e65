"""The dataset's columns: the standard items, and those that a rules file adds with [[variable]] and [[fact]]."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.errors import UsageError
from tablesift.core.rules import FACT, RulesEntry, RuleSet
from tablesift.panel.model import CORRECTED
from tablesift.panel.recipe import Fact, Variable, build_section
from tablesift.rules.build import statement_kind
from tablesift.standards.catalogue import Item, items
from tablesift.standards.wordings import Extra, wording_flaw

IDENTITY = ("code", "name", "fiscal_year", "report", "period_end", "months", "standard", "entity", "currency", "file")
DOUBTED = "doubted"
_is_name = re.compile("[a-z][a-z0-9_]{0,31}").fullmatch


class Variables(NamedTuple):
    catalogue: dict[str, Item]
    """The items of the statements."""
    wordings: Extra
    from_rules: tuple[Variable, ...]
    """Those that are an item of some rule's table."""
    labels: dict[str, str]
    """The dataset's variables, in order."""
    facts: tuple[Fact, ...] = ()

    @property
    def in_words(self) -> set[str]:
        return {fact.name for fact in self.facts if fact.asks_for == "text"}


def read_variables(rules: RuleSet) -> Variables:
    has_statements = any(rule.statement for rule in rules.rules)
    catalogue = dict(items()) if has_statements else {}
    wordings: dict[str, tuple[str, ...]] = {}
    from_rules = []
    for entry in rules.extras.get("variable", ()):
        variable = build_section(entry, Variable)
        name = _checked(variable.name, entry)
        try:
            if variable.item:
                from_rules.append(variable)
            elif has_statements:
                catalogue[name] = _item(variable, catalogue.get(name))
                wordings[name] = (*wordings.get(name, ()), *variable.also)
        except ValueError as error:
            raise UsageError(f"{entry.where}: {error}") from None
    labels = {name: item.label[0] for name, item in catalogue.items() if not item.hidden}
    labels |= {one.name: one.label or labels.get(one.name, one.item) for one in from_rules}
    # A fact of the same name takes the place of an included one.
    read = ((build_section(entry, Fact), entry) for entry in rules.extras.get(FACT, ()))
    facts = {_checked(fact.name, entry): fact for fact, entry in read}
    labels |= {name: one.label or labels.get(name, (*one.says, *one.maybe)[0]) for name, one in facts.items()}
    return Variables(catalogue, tuple(wordings.items()), tuple(from_rules), labels, tuple(facts.values()))


def _checked(name: str, entry: RulesEntry) -> str:
    if not _is_name(name) or name in (*IDENTITY, DOUBTED, CORRECTED):
        raise UsageError(f"{entry.where}: “{name}” is no free name of up to 32 small ASCII letters, digits and _")
    return name


def _item(variable: Variable, known: Item | None) -> Item:
    if flaw := next(filter(None, map(wording_flaw, variable.also)), None):
        raise ValueError(flaw)
    if variable.sign not in ("", "size", "cost"):
        raise ValueError(f"sign is “{variable.sign}”, but must be size or cost")
    if known is None:
        if not variable.statement:
            raise ValueError(f"{variable.name} is no standard item, so it needs its statement")
        known = Item(name=variable.name, statement=statement_kind(variable.statement), label=variable.also[:1])
    return replace(
        known,
        label=(variable.label,) if variable.label else known.label,
        sign=variable.sign or known.sign,
        hidden=False,
    )
