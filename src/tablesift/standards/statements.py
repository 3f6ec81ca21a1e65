"""The tables of a document that read as statements, each joined from its pieces and weighed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Literal

from tablesift.core.model import Table
from tablesift.core.rules import StatementKind
from tablesift.language.kinds import is_total
from tablesift.language.text import squeeze
from tablesift.language.words import statements as words
from tablesift.language.words.labels import PER_SHARE
from tablesift.standards.catalogue import (
    BALANCE_SHEET,
    CASH_FLOWS,
    INCOME,
    KEY_FIGURES,
    MAIN_STATEMENTS,
    item_of_code,
    items,
    read_data,
    standards,
)
from tablesift.standards.pages import is_groups_title, is_other_title, may_be_title, phrases
from tablesift.standards.rows import Piece, Row, read_piece
from tablesift.standards.wordings import Extra, Ranks, keys_of, languages_of, named_items, plain

Entity = Literal["group", "parent", "both", "unstated"]

_PARTS: dict[StatementKind, tuple[str, ...]] = {
    BALANCE_SHEET: (
        "total_assets current_assets noncurrent_assets",
        "total_liabilities current_liabilities total_liabilities_equity",
        "total_equity net_assets equity_parent total_liabilities_equity",
        "share_capital capital_reserve retained_earnings total_liabilities_equity",
    ),
    INCOME: (
        "revenue total_operating_revenue net_interest_income admin_expenses sga_expenses operating_expenses",
        "profit_before_tax operating_profit income_tax",
        "net_profit net_profit_parent continuing_profit",
    ),
    CASH_FLOWS: ("operating_cash_flow", "investing_cash_flow financing_cash_flow", "net_change_in_cash cash_end"),
    KEY_FIGURES: ("net_profit_recurring",),
}
"""A whole statement has one item of each group."""
_USUAL_ROWS = {BALANCE_SHEET: 16, INCOME: 8, CASH_FLOWS: 14, KEY_FIGURES: 4}
_MOST_ROWS = 400
_MOST_COLUMNS = 4
# The weights of the evidence.
_WHOLE, _LONG, _TITLED = 4.0, 2.0, 3.0
_OTHER_TITLE, _OTHER_SECTION, _CHANGES, _BRIDGE, _WIDE, _QUARTER = 5.0, 1.5, 2.5, 4.5, 1.0, 2.2

_is_other_section = re.compile(words.NOT_PRIMARY_SECTION).search
_is_change = re.compile(words.CHANGE_COLUMN).search
_is_bridge = re.compile(words.BRIDGE_COLUMN).search
_is_for_the_quarter = re.compile(words.QUARTER_TITLE).search
_is_parents = re.compile(words.PARENT_TITLE).search
_column_owners = re.compile(f"({words.GROUP_COLUMN})|{words.PARENT_COLUMN}").finditer
_is_minority = re.compile(words.MINORITY).search
_is_per_share = re.compile(f"{PER_SHARE}|{words.BASIC}|{words.DILUTED}").search


@lru_cache(maxsize=4096)
def owner_of(path: tuple[str, ...]) -> Entity:
    """The last word decides: 某某银行集团 is the group's column, and 某某集团股份有限公司 the parent's."""
    found = list(_column_owners(plain(" ".join(path))))
    return "unstated" if not found else "group" if found[-1][1] else "parent"


def with_headings(rows: Iterable[Row], kind: StatementKind) -> Iterator[tuple[Row, tuple[str, ...]]]:
    """Each row with the headings that it stands under; where there is none, with the row above it."""
    headings: tuple[str, ...] = ()
    previous: tuple[str, ...] | None = None
    for row in rows:
        if not row.cells:
            if _is_heading(kind, row.label):
                headings = (*headings[-2:], row.label) if previous is None else (row.label,)
                previous = None
            yield row, ()
            continue
        ran_in, closes, as_heading = _as_context(row.label)
        headings = ran_in or headings
        yield row, headings or previous or ()
        headings, previous = () if closes else headings, as_heading


@lru_cache(maxsize=16384)
def _is_heading(kind: StatementKind, label: str) -> bool:
    """Of a row without figures. A form prints the items that it has no figures for."""
    named = named_items(kind, label)
    return label.endswith((":", "：")) or not named or any(items()[name].total for name in named)


@lru_cache(maxsize=16384)
def _as_context(label: str) -> tuple[tuple[str, ...], bool, tuple[str, ...]]:
    """The heading that ran into a label, whether the label closes a heading's rows, and what it is to the next row."""
    ran_in, colon, rest = label.replace("：", ":").rpartition(":")
    heading = (ran_in,) if colon and rest and len(ran_in) > 4 else ()
    return heading, not keys_of(label) or is_total(label), () if is_total(label) else (label,)


def match_rows(rows: Sequence[Row], kind: StatementKind, extra: Extra = ()) -> dict[Row, Ranks]:
    """The items that each row may hold. A known line code leaves no choice."""
    codes = item_of_code(language_of(rows)) if any(map(attrgetter("code"), rows)) else {}
    return {
        row: _coded(codes[row.code], kind) if row.code in codes else named_items(kind, row.label, headings, extra)
        for row, headings in with_headings(rows, kind)
    }


def _coded(name: str, kind: StatementKind) -> Ranks:
    return {name: 0} if items()[name].statement == kind else {}


def language_of(rows: Sequence[Row]) -> str:
    counts = Counter(language for row in rows for language in languages_of(plain(row.label))[:1])
    return max(counts, key=counts.__getitem__, default="")


def title_of(table: Table, kind: StatementKind) -> str | None:
    """The nearest line that names the statement, folded, with the line before it if that only says whose it is."""
    header = [cell.text for cell in table.cells[:8] if cell.row <= table.header_rows and cell.value is None]
    lines = [table.caption or "", *reversed(table.lines_above), *header[:3], table.sheet or ""]
    for line in map(plain, lines):
        if _is_title(line, kind):
            return line
    return None


@lru_cache(maxsize=4096)
def _is_title(folded: str, kind: StatementKind) -> bool:
    tight = squeeze(folded)
    titles = (title for language in languages_of(folded) for title in phrases(language, "titles", kind))
    return any(title in tight for title in titles) and may_be_title(folded)


def _heads_parents(line: str) -> bool:
    folded = plain(line)
    headings = (text for language in languages_of(folded) for text in read_data(language).get("parents", ()))
    return any(text in folded for text in headings) and may_be_title(folded)


class Statement:
    def __init__(self, kind: StatementKind, pieces: Sequence[Piece], place: int = 0) -> None:
        self.kind = kind
        self.pieces = pieces
        self.place = pieces[0].table.pages[0] if pieces[0].table.pages else place
        """Its first page; or its number among the tables, where there are no pages."""
        self.rows = [row for piece in pieces for row in piece.rows]

    @cached_property
    def title(self) -> str | None:
        return title_of(self.pieces[0].table, self.kind)

    @property
    def tables(self) -> list[Table]:
        return [piece.table for piece in self.pieces]

    @cached_property
    def _matched(self) -> dict[Row, Ranks]:
        return match_rows(self.rows, self.kind)

    @cached_property
    def named(self) -> set[str]:
        """The items of its rows with figures; in a balance sheet also of its headings, whose totals may lack labels."""
        matched = self._matched.items()
        return {
            name
            for row, ranks in matched
            for name in ranks
            if row.cells or (self.kind == BALANCE_SHEET and items()[name].total)
        }

    @cached_property
    def printed_totals(self) -> set[str]:
        matched = self._matched.items()
        return {name for row, ranks in matched if row.cells for name in list(ranks)[-1:] if items()[name].total}

    @cached_property
    def wholeness(self) -> float:
        parts = _PARTS[self.kind]
        return sum(not self.named.isdisjoint(part.split()) for part in parts) / len(parts)

    @cached_property
    def score(self) -> float:
        """How surely it is one of the report's own statements, and no summary, note or analysis."""
        first = self.pieces[0]
        filled = sum(row.has_figures for row in self.rows)
        score = _WHOLE * self.wholeness + _LONG * min(filled / _USUAL_ROWS[self.kind], 1)
        if self.title:
            score += -_OTHER_TITLE + _TITLED if is_other_title(self.title) else _TITLED
        titles = [plain(title) for path in first.table.columns[1:] for title in path]
        score -= _CHANGES * any(map(_is_change, titles)) + _BRIDGE * any(map(_is_bridge, titles))
        score -= _QUARTER * bool(_is_for_the_quarter(self.title or ""))
        score -= _OTHER_SECTION * self.is_in_other_section
        return score - _WIDE * (len(first.paths) > _MOST_COLUMNS * (2 if self.entity == "both" else 1))

    @property
    def is_in_other_section(self) -> bool:
        """In the notes or the management's review."""
        return any(_is_other_section(plain(heading)) for heading in self.pieces[0].table.section)

    @property
    def is_called_parents(self) -> bool:
        """By its title or columns, or by a heading or a line above it."""
        table = self.pieces[0].table
        return self.entity == "parent" or any(map(_heads_parents, (*table.section, *table.lines_above)))

    @cached_property
    def entity(self) -> Entity:
        owners = {owner_of(path) for path in self.pieces[0].paths} - {"unstated"}
        title = self.title or ""
        if len(owners) > 1:
            return "both"
        if is_groups_title(title):
            return "group"
        if _is_parents(title):
            return "parent"
        if owners:
            return owners.pop()
        has_minority = any(row.has_figures and _is_minority(plain(row.label)) for row in self.rows)
        return "group" if has_minority else "unstated"

    @cached_property
    def marks(self) -> Counter[str]:
        """How many marks of each standard its labels have."""
        labels = "\n".join([plain(row.label) for row in self.rows])
        return Counter({name: sum(map(labels.__contains__, one.marks)) for name, one in standards().items()})


def find_statements(tables: Sequence[Table]) -> list[Statement]:
    """In reading order, with summaries and notes that only look like statements."""
    statements: list[Statement] = []
    for place, table in enumerate(tables):
        piece = read_piece(table) if table.n_rows <= _MOST_ROWS else Piece(table, [], [])
        if not any(row.has_figures for row in piece.rows):
            continue
        as_kind = {kind: Statement(kind, [piece], place) for kind in MAIN_STATEMENTS}
        alone = max(as_kind.values(), key=_evidence)
        last = statements[-1] if statements else None
        if last and _goes_on(last, as_kind[last.kind], alone):
            statements[-1] = Statement(last.kind, [*last.pieces, piece], last.place)
        elif _evidence(alone) >= 2:
            statements.append(alone)
    return statements


def _evidence(statement: Statement) -> float:
    return len(statement.named) + (2 * statement.wholeness + 1.5 * bool(statement.title) if statement.named else 0)


def _goes_on(statement: Statement, following: Statement, alone: Statement) -> bool:
    """Whether a table is the next piece of a statement. `alone` is what it would be by itself."""
    last, piece = statement.pieces[-1], following.pieces[0]
    gap = following.place - (last.table.pages[-1] if last.table.pages else statement.place + len(statement.pieces) - 1)
    if gap > 1 or len(piece.paths) != len(statement.pieces[0].paths):
        return False
    if alone.kind != statement.kind and _evidence(alone) > max(_evidence(following), 3):
        return False
    if following.title and statement.title and following.entity not in (statement.entity, "unstated"):
        return False
    if len(repeated := statement.printed_totals & following.printed_totals) > (statement.kind == BALANCE_SHEET):
        return False
    if statement.kind == INCOME and {"net_profit", "net_profit_parent"} & statement.named:
        labels = [plain(text) for text in (piece.table.caption or "", *(row.label for row in piece.rows))]
        is_tail = any(map(_is_per_share, labels)) or {"minority_profit", "comprehensive_income"} & following.named
        return bool(is_tail) and "revenue" not in following.named
    if "total_liabilities_equity" in statement.printed_totals - repeated or "cash_end" in statement.printed_totals:
        return False
    if len(statement.named & following.named) * 2 > len(following.named) > 3:
        return False
    return bool(following.named) or (not gap and not any(piece.paths))
