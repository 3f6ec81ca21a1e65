"""Five-column rules, saved as five columns again: their form decides the workbook's layout, and noResult.txt."""

from pathlib import Path

from tablesift.core.errors import UsageError
from tablesift.core.model import Cell
from tablesift.language.words.rules import FIVE_TITLES
from tablesift.rules import RuleSet
from tablesift.rules.sheets import parse_sheets
from tablesift.writers.excel import TITLE_STYLE, open_workbook

SHEET = "rule"
_KEYS = ("caption", "not_caption", "contains", "not_contains", "page_text")
_WIDTH = 30


def five_columns(rules: RuleSet) -> list[list[str]] | None:
    """Each with its titles. None if they would not give these very rules back."""
    if rules.form != "five-column" or rules.extras:
        return None
    columns = [
        [*titles, *dict.fromkeys(text for rule in rules.rules for text in getattr(rule, key))]
        for key, *titles in zip(_KEYS, *FIVE_TITLES, strict=True)
    ]
    slots = sorted((row, col, text) for col, texts in enumerate(columns) for row, text in enumerate(texts))
    try:
        again = parse_sheets([(SHEET, [Cell(row, col, 1, 1, text) for row, col, text in slots])], SHEET)
    except UsageError:
        return None
    return columns if again.rules == rules.rules else None


def write_five_columns(columns: list[list[str]], path: Path) -> None:
    with open_workbook(path) as workbook:
        sheet, titles = workbook.add_worksheet(SHEET), len(FIVE_TITLES)
        sheet.set_column(0, len(columns) - 1, _WIDTH, workbook.add_format({"num_format": "@"}))
        for col, texts in enumerate(columns):
            sheet.write_column(0, col, texts[:titles], workbook.add_format(TITLE_STYLE))
            sheet.write_column(titles, col, texts[titles:])
