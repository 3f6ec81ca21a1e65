import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tablesift.cli.options import (
    add_batch_options,
    add_rule_shorthands,
    add_rules,
    add_sources,
    batch_settings,
    rules_from,
)
from tablesift.core.messages import title, translate

if TYPE_CHECKING:
    from tablesift.rules.explain import Explanation, FactExplanation, Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sources(parser)
    add_rules(parser)
    add_rule_shorthands(parser)
    parser.add_argument("--json", action="store_true", help="print a JSON line for each file")
    add_batch_options(parser)


def run(args: argparse.Namespace) -> int:
    from tablesift.cli.streams import json_line
    from tablesift.core.errors import UsageError
    from tablesift.core.views.text import printable
    from tablesift.panel.facts.explaining import explain

    if not (rules := rules_from(args)):
        raise UsageError("there is nothing to explain without --rules, --caption or --contains")
    failed = False
    with batch_settings(args) as settings:
        for explanation in explain(args.sources, rules, **settings):
            failed |= explanation.outcome.failed
            lines = [json_line(explanation)] if args.json else map(printable, _lines(explanation))
            print(*lines, sep="\n", flush=True)
    return int(failed)


def _lines(explanation: "Explanation") -> Iterator[str]:
    from tablesift.core.views.text import format_pages

    outcome = explanation.outcome
    yield f"{outcome.file}: {translate(f'{outcome.status}: {outcome.reason}')}" if outcome.failed else outcome.file
    if outcome.reason and not outcome.failed:
        yield f"  {translate(outcome.reason)}"
    if outcome.unreadable_pages:
        yield translate(f"  No readable text on page {format_pages(outcome.unreadable_pages)}.")
    for rule in explanation.rules:
        yield ""
        remark = ": ambiguous, since it wants one table" if rule.ambiguous else "" if rule.taken else ": nothing taken"
        yield f"  {title(rule.rule)}{translate(remark)}"
        for verdict in rule.taken:
            yield f"    {translate('taken'):13}{_describe(verdict)}"
        for verdict in rule.passed_over:
            yield f"    {translate('passed over'):13}{_describe(verdict)}"
            yield from (f"{'':19}{failure.condition}: {translate(failure.reason)}" for failure in verdict.failures)
        for mention in rule.mentions:
            place = translate(f"page {mention.number} · ") if mention.number else ""
            yield f"    {translate('no table at'):13}{place}{mention.text[:80]}"
    for fact in explanation.facts:
        yield ""
        yield from _fact_lines(fact)
    yield ""


def _fact_lines(fact: "FactExplanation") -> Iterator[str]:
    def at(page: int | None, text: str) -> str:
        return translate(f"page {page} · ") + text if page else text

    yield f"  {fact.fact}{translate(': nothing taken')}" if fact.value is None else f"  {fact.fact} = {fact.value}"
    if fact.sentence:
        yield f"    {translate('taken'):13}{at(fact.page, fact.sentence)}"
    yield from (f"    {translate('doubted'):13}{translate(doubt)}" for doubt in fact.doubts)
    yield from (f"    {translate('no value at'):13}{at(mention.number, mention.text)}" for mention in fact.mentions)


def _describe(verdict: "Verdict") -> str:
    from tablesift.core.views.text import format_pages

    facts = [
        verdict.id,
        translate(f"page {format_pages(verdict.pages)}") if verdict.pages else None,
        verdict.title and verdict.title[:80],
        verdict.size and "{} × {}".format(*verdict.size),
        verdict.method and translate(verdict.method),
    ]
    return " · ".join(filter(None, facts)) or translate("the document's text")
