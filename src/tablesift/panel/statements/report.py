"""What the rules that name a statement add to a document's report."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from tablesift.core.model import Document
from tablesift.core.rules import Rule
from tablesift.language.words.statements import GROUP_IN_TEXT
from tablesift.meaning.identity import Identity
from tablesift.panel.model import Coverage, Report, RuleResult, table_doubts
from tablesift.panel.recipe import Recipe
from tablesift.panel.statements.agreement import check_agreement
from tablesift.panel.statements.columns import Periods, date_report
from tablesift.panel.statements.printed import check_printed
from tablesift.panel.statements.reading import Reading
from tablesift.panel.statements.subtotals import check_subtotals
from tablesift.panel.statements.units import Units
from tablesift.panel.statements.variables import read_variables
from tablesift.panel.variables import Variables
from tablesift.standards.catalogue import CAS, IFRS, KEY_FIGURES, MAIN_STATEMENTS, US_GAAP
from tablesift.standards.rows import read_piece
from tablesift.standards.sets import pages_near, standard_of
from tablesift.standards.statements import Statement, language_of
from tablesift.standards.wordings import ENGLISH

_GROUP_IN_TEXT = re.compile(GROUP_IN_TEXT)
_PAGES_OF_NOTES = 8
_MOSTLY = 0.9
_DAYS_OF_A_MOVING_END = 7


def add_statements(
    report: Report, document: Document, rules: Sequence[Rule], recipes: Mapping[str, Recipe], variables: Variables
) -> None:
    """Sets the results of those rules that took a statement, and the identity, checks and variables that follow."""
    found: dict[Rule, Periods] = {}
    for rule in rules:
        if rule.statement and (pieces := [read_piece(table) for table in document.tables if rule.name in table.rules]):
            found[rule] = Periods(Statement(rule.statement, pieces), rule.entity)
    printed = [rule for rule in found if rule.statement != KEY_FIGURES]
    main = [rule for rule in printed if rule.entity != "parent"] or printed
    statements = [found[rule].statement for rule in main]
    standard = standard_of(statements, document.texts) if statements else CAS
    if statements:
        is_group = any(rule.entity != "parent" and found[rule].statement.entity in ("group", "both") for rule in main)
        is_group = is_group or (standard in (US_GAAP, IFRS) and _text_speaks_of_a_group(statements[0], document))
        identity = date_report(report.identity, [found[rule] for rule in main], standard, document.texts)
        report.identity = replace(identity, standard=standard, entity="group" if is_group else "company")

    units = {rule: Units(one.statement, one.own.place if one.own else 0, document.texts) for rule, one in found.items()}
    readings = {}
    for rule, periods in found.items():
        units[rule].settle([units[other] for other in printed if rule in printed], standard, document.texts)
        own = (periods, units[rule], report.identity, recipes[rule.name], variables.catalogue, variables.wordings)
        readings[rule] = Reading(rule.name, *own)
    for reading in readings.values():
        others = (other for other in readings.values() if other is not reading)
        is_exact = not any(found.rounded for other in others for found in other.analysis.sums.sums)
        report.checks += check_subtotals(reading, is_exact)
        report.checks += check_printed(reading, document.texts)
    main += [rule for rule in found if rule.statement == KEY_FIGURES]
    for chosen in (main, [rule for rule in found if rule not in main]):
        by_kind = {readings[rule].statement.kind: readings[rule] for rule in reversed(chosen)}
        report.checks += check_agreement(by_kind, standard)
    for rule, reading in readings.items():
        report.results[rule.name] = _result(reading, report.identity, is_alone=len(printed) == 1)
        if rule in printed and _is_only_one_found(rule, rules, printed):
            _doubt_lone(report.results[rule.name], document)
    report.variables |= read_variables([readings[rule] for rule in main], variables.catalogue)
    report.currency = next((units[rule].currency for rule in main if units[rule].currency), None)


def _is_only_one_found(rule: Rule, rules: Sequence[Rule], printed: Sequence[Rule]) -> bool:
    """Of several statements that the rules want of its entity."""
    peers = [one for one in rules if one.statement in MAIN_STATEMENTS and one.entity == rule.entity and one != rule]
    return bool(peers) and not any(one in printed for one in peers)


def _doubt_lone(result: RuleResult, document: Document) -> None:
    """Without the rest of its set, it may be a note's table that stands in for a statement on an unreadable page."""
    if any(1 < page < len(document.texts) for page in document.unreadable_pages):
        result.doubts.append("the rest of its set was not found, and some pages are unreadable")
        result.detail = "; ".join(result.doubts)


def _text_speaks_of_a_group(statement: Statement, document: Document) -> bool:
    """For statements whose titles do not say whose they are."""
    near = pages_near(document.texts, next(iter(statement.tables[0].pages), None), _PAGES_OF_NOTES)
    return statement.entity == "unstated" and len(_GROUP_IN_TEXT.findall(near)) > 1


def _is_of_another_year(periods: Periods, identity: Identity) -> bool:
    """A year may be named after its start, and a Chinese balance sheet after the day of its signing."""
    own = periods.own
    if own is None or not own.year or not identity.year:
        return False
    if own.end and identity.period_end and identity.standard != CAS:
        return abs(own.end - date.fromisoformat(identity.period_end)).days > _DAYS_OF_A_MOVING_END
    ends_in = int(identity.period_end[:4]) if identity.period_end else identity.year
    return own.year not in (identity.year, ends_in, identity.year + bool(own.end and own.end.month < 12))


def _result(reading: Reading, identity: Identity, is_alone: bool) -> RuleResult:
    statement, figures = reading.statement, [figure for figure in reading.figures.values() if figure.item]
    # Only English statements ever put the earliest year first.
    reasons = {
        "the statement is not whole": not reading.analysis.is_whole,
        "its columns name no period": reading.periods.is_guessed and language_of(statement.rows) == ENGLISH,
        "two columns seem to be for the report's period": reading.periods.has_rival and statement.kind != KEY_FIGURES,
        "its latest column is not for the report's period": _is_of_another_year(reading.periods, identity),
        "it has no title, and no other statement stands near it": is_alone
        and not statement.title
        and statement.kind != KEY_FIGURES,
    }
    amounts = [one.is_proved for one in figures if one.number and one.unit == (one.currency or "")]
    doubts = [*table_doubts(statement.tables, figures, sum(amounts) >= _MOSTLY * len(amounts)), *reading.doubts]
    doubts += [reason for reason, holds in reasons.items() if holds]
    pages = tuple(dict.fromkeys(page for table in statement.tables for page in table.pages))
    return RuleResult(Coverage.FOUND, "; ".join(doubts), pages, list(filter(None, reading.items)), figures, doubts)
