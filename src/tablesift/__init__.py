"""Finds the tables you need in PDF, Word, Excel and HTML documents and delivers them whole.

Names are imported when first used, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tablesift.batch import StoppedError as StoppedError
    from tablesift.batch.correcting import digest_of as digest_of
    from tablesift.core.errors import Status as Status
    from tablesift.core.errors import TablesiftError as TablesiftError
    from tablesift.core.errors import UnreadableError as UnreadableError
    from tablesift.core.errors import UsageError as UsageError
    from tablesift.core.messages import speaking as speaking
    from tablesift.core.model import Cell as Cell
    from tablesift.core.model import Table as Table
    from tablesift.core.outcome import Outcome as Outcome
    from tablesift.core.outcome import Progress as Progress
    from tablesift.extraction import Extraction as Extraction
    from tablesift.extraction import extract as extract
    from tablesift.extraction import read as read
    from tablesift.index.learn import learn_rule as learn_rule
    from tablesift.index.library import Hit as Hit
    from tablesift.index.library import Index as Index
    from tablesift.learning.learn import Learned as Learned
    from tablesift.panel import Panel as Panel
    from tablesift.panel import build_panel as build_panel
    from tablesift.panel import explain as explain
    from tablesift.rules import RuleSet as RuleSet
    from tablesift.rules import load_rules as load_rules
    from tablesift.rules import make_rule as make_rule
    from tablesift.rules.save import new_rules as new_rules
    from tablesift.rules.save import save_rules as save_rules
    from tablesift.writers import write_tables as write_tables

__version__ = "0.1.0"

_EXPORTS = {
    "batch": ("StoppedError",),
    "batch.correcting": ("digest_of",),
    "extraction": ("Extraction", "extract", "read"),
    "index.learn": ("learn_rule",),
    "learning.learn": ("Learned",),
    "index.library": ("Hit", "Index"),
    "core.model": ("Cell", "Table"),
    "core.errors": ("Status", "TablesiftError", "UnreadableError", "UsageError"),
    "core.messages": ("speaking",),
    "core.outcome": ("Outcome", "Progress"),
    "panel": ("Panel", "build_panel", "explain"),
    "rules": ("RuleSet", "load_rules", "make_rule"),
    "rules.save": ("new_rules", "save_rules"),
    "writers": ("write_tables",),
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'tablesift' has no attribute {name!r}")
    return getattr(import_module(f"tablesift.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
