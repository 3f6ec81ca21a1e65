"""Rules say which tables and pages are wanted. Every kind of rules file is read into the same named rules."""

from tablesift.core.rules import PageHit, Rule, RulesEntry, RuleSet, Selection
from tablesift.rules.build import make_rule
from tablesift.rules.load import Rules, choose_rules, load_rules, notices, presets
from tablesift.rules.match import clues_for, select

__all__ = [
    "PageHit",
    "Rule",
    "RuleSet",
    "Rules",
    "RulesEntry",
    "Selection",
    "choose_rules",
    "clues_for",
    "load_rules",
    "make_rule",
    "notices",
    "presets",
    "select",
]
