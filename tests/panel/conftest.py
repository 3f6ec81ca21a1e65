import pytest

from tablesift import load_rules
from tablesift.core.model import ReadOptions
from tablesift.core.outcome import outcome_of
from tablesift.panel import Panel
from tablesift.panel.build import report_maker
from tablesift.readers import read_document
from tablesift.rules import select


@pytest.fixture
def panel_of(tmp_path):
    """The panel of the reports written to `tmp_path`, made without worker processes."""

    def build(rules="cn-annual-report"):
        rules = load_rules(rules)
        selections = [select(read_document(path, ReadOptions()), rules) for path in sorted(tmp_path.glob("*.html"))]
        panel = Panel(rules)
        panel.fill((outcome_of(selection), report_maker(rules)(selection)) for selection in selections)
        return panel

    return build
