"""Rules in a workbook: named rules with a key a column, or five lists in five columns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice

from tablesift.core.errors import UsageError
from tablesift.core.model import Cell
from tablesift.core.rules import EXTRA_SECTIONS, INCLUDE, RulesEntry, RuleSet
from tablesift.language.words.rules import FIVE_TITLES
from tablesift.rules.build import CONDITIONS, KEYS, as_key, as_texts, build_rules, unknown_key

Rows = dict[int, dict[int, str]]
"""The texts by row and column, blanks left out."""

_ROWS_SEARCHED_FOR_TITLES = 10
_LAST_TITLE_ROW = 1
_FIVE_KEYS = ("caption", "not_caption", "contains", "not_contains", "page_text")
_USUAL_TITLES = {title: key for titles in FIVE_TITLES for title, key in zip(titles, _FIVE_KEYS, strict=True)}


def parse_sheets(sheets: Iterable[tuple[str | None, Iterable[Cell]]], name: str) -> RuleSet:
    entries: defaultdict[str, list[RulesEntry]] = defaultdict(list)
    first = None
    for sheet, cells in sheets:
        rows = _rows(cells)
        where = f"{name}, sheet {sheet}" if sheet else name
        section = as_key(sheet or "")
        titles = _named_titles(rows)
        # Titles of any wording count only on the first sheet, and whatever the later sheets hold.
        opens_book = first is None and not entries and section not in EXTRA_SECTIONS
        is_titled = opens_book and _has_five_titles(rows) and (titles is None or titles > _LAST_TITLE_ROW)
        if is_titled or (_usual_titles(rows) and "rule" not in entries):
            first = rows, where
            break
        if section in EXTRA_SECTIONS:
            entries[section] += _entries(rows, _title_row(rows), where)
        elif titles is not None:
            for col, title in rows[titles].items():
                if as_key(title) not in KEYS:
                    raise unknown_key(_cell(where, titles, col), title, KEYS)
            entries["rule"] += _entries(rows, titles, where)
        elif rows and first is None:
            first = rows, where
    if "rule" in entries or INCLUDE in entries:
        return RuleSet(build_rules(entries.pop("rule", [])), dict(entries))
    if first is None:
        return RuleSet(())
    return RuleSet(build_rules(_five_column_entries(*first)), form="five-column", remarks=_doubts(*first))


def _rows(cells: Iterable[Cell]) -> Rows:
    rows: Rows = {}
    for cell in cells:
        for text in as_texts(cell.text):
            rows.setdefault(cell.row, {})[cell.col] = text
    return rows


def _leading(rows: Rows) -> Iterator[tuple[int, dict[int, str]]]:
    return islice(rows.items(), _ROWS_SEARCHED_FOR_TITLES)


def _title_row(rows: Rows) -> int:
    """Column titles, rather than a title above them."""
    return next((row for row, texts in _leading(rows) if len(texts) > 1), min(rows, default=0))


def _named_titles(rows: Rows) -> int | None:
    """The row that gives keys as column titles. The titles of five columns may happen to be keys too."""
    for row, texts in _leading(rows):
        titles = {col: as_key(text) for col, text in texts.items()}
        keys = [key for title in titles.values() for key in get_close_matches(title, KEYS, n=1, cutoff=0.75)]
        if "name" in keys and len(set(keys) - {"note"}) > 1:
            return row
        only_keys = set(titles.values()) <= set(KEYS) and len(set(keys)) == len(keys)
        if row < 2 and row == min(rows) and only_keys and set(keys) & set(CONDITIONS) and not _may_be_five(rows, row):
            return row
    return None


def _has_five_titles(rows: Rows) -> bool:
    return list(rows.get(_LAST_TITLE_ROW, ())) == list(range(len(_FIVE_KEYS))) and max(rows) > _LAST_TITLE_ROW


def _may_be_five(rows: Rows, row: int) -> bool:
    in_place = all(_FIVE_KEYS[col : col + 1] == (as_key(text),) for col, text in rows[row].items())
    return len(rows.get(1, ())) == len(_FIVE_KEYS) and (in_place or (row == 0 and len(rows[0]) == 1))


def _entries(rows: Rows, title_row: int, where: str) -> Iterator[RulesEntry]:
    """The lines of a cell, and the cells of columns with one title, make a list."""
    for row, texts in rows.items():
        if row <= title_row or texts == rows[title_row]:
            continue
        entry = RulesEntry(f"{where}, row {row + 1}", {}, {})
        for col, text in texts.items():
            if col not in rows[title_row]:
                raise UsageError(f"{_cell(where, row, col)}: “{text}” stands in a column that has no title")
            key = as_key(rows[title_row][col])
            entry.values[key] = entry.values.get(key, ()) + as_texts(text.splitlines())
            entry.places.setdefault(key, _cell(where, row, col))
        yield entry


def _usual_titles(rows: Rows) -> tuple[int, dict[str, int]] | None:
    """Their row, and each key's column: the usual titles show where the lists are, even if these were moved."""
    for row, texts in _leading(rows):
        known = {key: col for col, text in texts.items() if (key := _USUAL_TITLES.get(as_key(text)))}
        if len(known) >= 3:
            unclaimed = {key: col for col, key in enumerate(_FIVE_KEYS) if col not in known.values()}
            return row, unclaimed | known
    return None


def _doubts(rows: Rows, where: str) -> tuple[str, ...]:
    """Under the usual titles in row 1, row 2 may have been meant for rules."""
    usual, second = _usual_titles(rows), rows.get(_LAST_TITLE_ROW)
    if not usual or usual[0] or not second or _usual_titles({_LAST_TITLE_ROW: second}):
        return ()
    return (
        f"{where}: row 2 ({', '.join(second.values())}) is taken as titles. If it holds rules, insert a row on top.",
    )


def _five_column_entries(rows: Rows, where: str) -> Iterator[RulesEntry]:
    title_row, columns = _usual_titles(rows) or (_LAST_TITLE_ROW, {key: col for col, key in enumerate(_FIVE_KEYS)})
    last_title = max(title_row, _LAST_TITLE_ROW)
    lists = [texts for row, texts in rows.items() if row > last_title and texts != rows.get(title_row)]
    titles, not_titles, texts, not_texts, page_texts = (
        tuple(dict.fromkeys(text for texts in lists for col, text in texts.items() if col == columns.get(key)))
        for key in _FIVE_KEYS
    )
    if not (titles or texts or page_texts):
        raise UsageError(
            f"{where}: no rules. Five-column rules start in row 3 of column A, C or E;"
            " named rules need column titles such as name and caption"
        )
    rules: dict[str, dict[str, tuple[str, ...]]] = {
        title: {"caption": (title,), "not_caption": not_titles} for title in titles
    }
    for label, values in (
        ("in-table", {"contains": texts, "not_contains": not_texts}),
        ("in-page", {"page_text": page_texts}),
    ):
        if wanted := next(iter(values.values())):
            name = " + ".join(wanted)
            rules[f"{name} ({label})" if name in rules else name] = values
    return (RulesEntry(where, {"name": (name,), **values}) for name, values in rules.items())


def _cell(where: str, row: int, col: int) -> str:
    from xlsxwriter.utility import xl_rowcol_to_cell

    return f"{where}, cell {xl_rowcol_to_cell(row, col)}"
