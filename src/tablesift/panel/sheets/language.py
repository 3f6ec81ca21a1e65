"""The panel's sheets in the user's language."""

from collections.abc import Callable, Mapping
from functools import cache

from tablesift.core.messages import current_language, title, translate
from tablesift.panel.sheets import Row, Titles
from tablesift.standards.catalogue import items

_IN_OUR_WORDS = {"report", "flags", "proved", "check", "result", "detail", "details", "doubts", "derived as", "kind"}
_IN_OUR_WORDS |= {"correction", "reason", "action", "unit", "period"}
"""Any other column holds what a document or the user wrote."""


def sheet_title(name: str) -> str:
    return _with_remark(title(name))


def _with_remark(text: str) -> str:
    """tablesift adds its own words to a name in brackets."""
    return translate(text) if text.endswith(")") else text


def column_titles(titles: Titles, are_rules: bool) -> list[str]:
    """tablesift's own are in small letters, unlike most of the items that a wide sheet takes from documents."""
    return [_with_remark(title(text) if text.islower() or are_rules else text) for text in titles]


def row_translator(titles: Titles, are_statuses: bool) -> Callable[[Row], Row]:
    """With `are_statuses`, every column after the file's is in tablesift's words."""
    if current_language() == "en":
        return lambda row: row
    names = list(titles)
    by_name: dict[str, Callable[[str], str]] = {"rule": title, "label": label, "measure": _with_remark}
    by_name |= dict.fromkeys(_IN_OUR_WORDS, translate)
    ways = {at: by_name[name] for at, name in enumerate(names) if name in by_name}
    ways |= dict.fromkeys(range(names.index("file") + 1, len(names)) if are_statuses else (), translate)

    def translated(row: Row) -> Row:
        values = list(row)
        for at, way in ways.items():
            if isinstance(text := values[at], str):
                values[at] = way(text)
        return values

    return translated


def label(text: str) -> str:
    """Of a variable."""
    return text if current_language() == "en" else _chinese_labels().get(text) or translate(text)


@cache
def _chinese_labels() -> Mapping[str, str]:
    return {item.label[0]: item.label[1] for item in items().values() if len(item.label) > 1}
