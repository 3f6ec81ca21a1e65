"""From the tables that rules took to figures lined up across companies and years, with checks on them."""

from tablesift.panel.build import Panel, build_panel
from tablesift.panel.facts.explaining import explain

__all__ = ["Panel", "build_panel", "explain"]
