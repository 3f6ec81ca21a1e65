"""Why each rule took what it did from a document, and what each fact found there."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Unpack

from msgspec.structs import replace

from tablesift.batch import Batch, Settings, Sources
from tablesift.meaning.identity import identify
from tablesift.panel.facts.finding import Finder
from tablesift.panel.recipe import Fact, Recipe, read_recipes
from tablesift.panel.variables import read_variables
from tablesift.rules import Rules, RuleSet, Selection, load_rules
from tablesift.rules.explain import Explanation, FactExplanation, explain_document


def explain(sources: Sources, rules: Rules, **settings: Unpack[Settings]) -> Iterator[Explanation]:
    """For each file: the tables that each rule took and the nearest that it passed over, and each fact's place."""
    loaded = load_rules(rules)
    facts, recipes = (read_variables(loaded).facts, read_recipes(loaded)) if loaded.fact_wordings else ((), {})
    # The batch gets no rules, because the near misses are on pages that rules would skip.
    batch = Batch(sources, leave_out=[loaded.file] if loaded.file else [], **settings)
    batch.check()
    return (explanation for _, explanation in batch.run(partial(_explain, loaded, facts, recipes), Explanation))


def _explain(rules: RuleSet, facts: Sequence[Fact], recipes: Mapping[str, Recipe], selection: Selection) -> Explanation:
    document = selection.document
    explanation = explain_document(document, rules)
    if explanation.outcome.failed or not facts:
        return explanation
    finder = Finder(document, document.tables, facts, identify(document.file, document.texts))
    return replace(explanation, facts=tuple(_explain_fact(finder, fact, recipes[fact.name]) for fact in facts))


def _explain_fact(finder: Finder, fact: Fact, recipe: Recipe) -> FactExplanation:
    if (found := finder.find(fact, recipe)) is None:
        return FactExplanation(fact.name, mentions=finder.mentions(fact))
    value = found.words or (None if found.value is None else f"{found.value.normalize():f}")
    return FactExplanation(fact.name, value, found.page, found.label, found.doubts)
