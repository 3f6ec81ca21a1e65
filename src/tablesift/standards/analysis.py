"""What the rows of one statement are: which standard item each holds, how they add up, and what their signs mean."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import takewhile

from tablesift.core.model import Cell
from tablesift.language.kinds import is_nil, is_total
from tablesift.language.words import statements as words
from tablesift.meaning.sums import Sum, find_sums
from tablesift.meaning.sums.lines import ITEM, hint
from tablesift.standards.catalogue import BALANCE_SHEET, CASH_FLOWS, INCOME, KEY_FIGURES, MAIN_STATEMENTS, Item
from tablesift.standards.earnings import ShareRow, share_rows
from tablesift.standards.statements import Statement, match_rows
from tablesift.standards.wordings import LOOSE, Extra, Ranks, keys_of, named_items, plain

_is_minority = re.compile(words.MINORITY).search
_NEEDED = {
    BALANCE_SHEET: (
        {"total_assets", "current_assets"},
        {"total_equity", "equity_parent", "net_assets", "total_liabilities_equity"},
    ),
    INCOME: ({"net_profit", "net_profit_parent", "continuing_profit"},),
    CASH_FLOWS: ({"operating_cash_flow"}, {"net_change_in_cash", "cash_end", "financing_cash_flow"}),
    KEY_FIGURES: (),
}
_OFTEN_IN_PARTS = ("revenue", "cost_of_revenue", "inventory", "fixed_assets")
_LIABILITIES = ("accounts_payable", "current_liabilities", "total_liabilities", "total_equity", "share_capital")


def _is_of_other_term(total: Ranks, heading: Ranks) -> bool:
    """Such as a total called current liabilities of the rows under "Non-current liabilities"."""
    return any(f"non{name}" in heading for name in total) or any(f"non{name}" in total for name in heading)


def _is_revenue(label: str) -> bool:
    return bool(re.search(words.REVENUE, plain(label))) and not re.search(words.NO_REVENUE, plain(label))


class Analysis:
    """Rows are named by their number in the statement, and columns by their place among the columns of amounts."""

    def __init__(
        self, statement: Statement, columns: Sequence[int], catalogue: Mapping[str, Item], extra: Extra = ()
    ) -> None:
        self.statement = statement
        self.rows = statement.rows
        self.catalogue = catalogue
        self._columns = columns
        self.per_share: dict[int, ShareRow] = {}
        if statement.kind in (INCOME, KEY_FIGURES):
            found = ((self.rows.index(one.row), one) for one in share_rows(self.rows))
            self.per_share = {at: one for at, one in found if not named_items(KEY_FIGURES, one.row.label)}
        self._ranks = [dict(ranks) for ranks in match_rows(self.rows, statement.kind, extra).values()]
        if statement.kind == KEY_FIGURES:
            for ranks, row in zip(self._ranks, self.rows, strict=True):
                for kind in MAIN_STATEMENTS:
                    ranks |= named_items(kind, row.label)
        for at, one in self.per_share.items():
            own = {name: 0 for name, rank in self._ranks[at].items() if not rank and catalogue[name].unit != "money"}
            self._ranks[at] = dict.fromkeys(one.names, one.rank + 1) | own
        self.parts: dict[int, Sum] = {}
        """By total: the sum of the rows above it, else of those below."""
        self.held = self._assign()
        """The rows that hold each item: one, unless the item `adds`."""
        totals = [at for name, rows in self.held.items() if catalogue[name].total for at in rows]
        cells = self._cells() if statement.kind != KEY_FIGURES else ()
        self.sums = find_sums(cells, thorough=True, totals=totals, across=False)
        self.parts = {found.total: found for found in self.sums.sums}
        self._from_above = {one.total: one for one in reversed(self.sums.sums) if one.parts[-1][0] < one.total}
        self._name_totals()
        self.held = self._assign()
        if statement.kind == BALANCE_SHEET:
            self._part_owners("total_equity", "equity_parent", "minority_equity")
        elif statement.kind == INCOME:
            self._find_revenue()
            self._find_net_profit()
        elif statement.kind == CASH_FLOWS:
            self._find_operating_flow()

    def row_of(self, name: str) -> int | None:
        return self.held[name][0] if name in self.held else None

    def may_be_total(self, at: int) -> bool:
        names = [self.names[at]] if at in self.names else self._ranks[at]
        return any(self.catalogue[name].total for name in names)

    def is_loose(self, name: str) -> bool:
        return any(self._ranks[at].get(name) == LOOSE for at in self.held[name])

    @cached_property
    def names(self) -> dict[int, str]:
        """The item of each row that holds one."""
        return {at: name for name, rows in reversed(self.held.items()) for at in rows}

    @property
    def mentions_minority(self) -> bool:
        """Whether some amount is the minority's, whether or not it was recognised."""
        return any(row.has_figures and _is_minority(plain(row.label)) for row in self.rows)

    @property
    def is_whole(self) -> bool:
        """Whether it has the totals that such a statement cannot lack, with or without labels."""
        return all(self.held.keys() & group for group in _NEEDED[self.statement.kind])

    def is_misnamed_total(self, at: int) -> bool:
        """Whether several rows above add up to a row that is named as a plain item."""
        found, label = self._sum_above(at), self.rows[at].label
        is_item = not self.catalogue[self.names[at]].total if at in self.names else hint(label).rank == ITEM
        return bool(found and len(found.parts) > 1 and label and is_item and not is_total(label))

    def _cells(self) -> Iterator[Cell]:
        for at, row in enumerate(self.rows):
            if at not in self.per_share and row.cells:
                yield Cell(at, 0, 1, 1, row.label)
                for column in self._columns:
                    if (cell := row.cells.get(column)) and (cell.value is not None or is_nil(cell.text)):
                        yield Cell(at, column + 1, 1, 1, cell.text, cell.value)

    def _assign(self) -> dict[str, list[int]]:
        """Each item takes the row with its best wording, the first of equals. A row holds one item of money."""
        held: dict[str, list[int]] = {}
        taken: set[int] = set()
        candidates: dict[str, list[tuple[bool, int, int]]] = {}
        for at, ranks in enumerate(self._ranks):
            row = self.rows[at]
            if ranks and not row.cells.keys().isdisjoint(self._columns):
                for name, rank in ranks.items():
                    candidates.setdefault(name, []).append((not row.has_figures, rank, at))
        for name in filter(candidates.__contains__, self.catalogue):
            item = self.catalogue[name]
            start = next((held[other][0] for other in item.after if other in held), -1) if item.after else -1
            free = sorted([one for one in candidates[name] if one[2] not in taken and one[2] > start])
            if free:
                held[name] = self._separate([at for *_, at in free]) if item.adds else [free[0][2]]
                taken.update(held[name] if item.unit == "money" else ())
        return held

    def _separate(self, rows: list[int]) -> list[int]:
        """Without rows that repeat another of them, or are its parts."""
        inner = {part for at in rows if at in self.parts for part, _ in self.parts[at].parts}
        figures = {tuple(cell.text.strip("($) ") for cell in self.rows[at].cells.values()): at for at in reversed(rows)}
        return sorted(set(figures.values()) - inner) or rows[:1]

    def leaves(self, at: int) -> list[int]:
        """The rows above that a row is made of, in order; or the row itself."""
        found = self._sum_above(at)
        return [leaf for part, _ in found.parts for leaf in self.leaves(part)] if found else [at]

    def _sum_above(self, at: int) -> Sum | None:
        return self._from_above.get(at)

    def _name_totals(self) -> None:
        """A total without a label is named by the heading over its first part; a second one by the heading before."""
        used: set[int] = set()
        unnamed = []
        for at, row in enumerate(self.rows):
            if not row.cells or not (found := self._sum_above(at)):
                continue
            heading = self.leaves(at)[0] - 1
            while heading in used:
                heading -= 1
            is_headed = heading >= 0 and not self.rows[heading].cells
            if is_headed and (len(found.parts) > 1 or not keys_of(row.label)):
                used.add(heading)
            if is_headed and len(found.parts) > 1 and _is_of_other_term(self._ranks[at], self._ranks[heading]):
                self._ranks[at] = dict.fromkeys(self._ranks[at], LOOSE)
            if not keys_of(row.label):
                self._ranks[at] = self._ranks[at] or (self._of_heading(heading) if is_headed else {})
                unnamed += [] if self._ranks[at] else [at]
        if self.statement.kind == BALANCE_SHEET and unnamed:
            self._name_sides(unnamed)

    def _of_heading(self, heading: int) -> Ranks:
        """A printed total outranks it; but it outranks "Net sales", which is then only one of its parts."""
        named = self._ranks[heading]
        return {
            name: 0 if name in _OFTEN_IN_PARTS else LOOSE - 1
            for name in named
            if self.catalogue[name].total or name in _OFTEN_IN_PARTS
        }

    def _name_sides(self, unnamed: Sequence[int]) -> None:
        """The two sides of a balance sheet are equal, and the assets come before any liability."""
        first_claim = min((at for at, ranks in enumerate(self._ranks) if ranks.keys() & _LIABILITIES), default=0)
        amounts = [[cell.value for cell in row.cells.values()] for row in self.rows]
        assets = max((at for at, row in enumerate(self.rows[:first_claim]) if row.cells), default=0)
        for at in range(first_claim, len(self.rows)):
            if amounts[at] == amounts[assets] and {at, assets} & set(unnamed):
                self._ranks[assets] = self._ranks[assets] or {"total_assets": 0}
                self._ranks[at] = self._ranks[at] or {"total_liabilities_equity": 0}

    def _part_owners(self, whole: str, parent: str, minority: str) -> None:
        """An "equity" that the minority's share follows, and is no part of, is only the parent's."""
        total, share = self.row_of(whole), self.row_of(minority)
        if total is None or share is None or not self.rows[share].has_figures or share in self.leaves(total):
            return
        if (found := self.parts.get(total)) and share in dict(found.parts):
            return
        if share > total or found:
            self.held[parent] = self.held.pop(whole)
            pair = {total, *self.held[minority]}
            if both := next((one for one in self.sums.sums if {part for part, _ in one.parts} == pair), None):
                self.held[whole] = [both.total]

    def _find_revenue(self) -> None:
        """It is the first amount, or the total of the first few, if their labels speak of revenue."""
        filled = [at for at, row in enumerate(self.rows) if row.has_figures]
        taken = {at for name, rows in self.held.items() if name != "revenue" for at in rows}
        operating, revenue = self.row_of("operating_profit"), self.row_of("revenue")
        if revenue is None and operating is not None and words.BANKS_REVENUE in plain(self.rows[operating].label):
            # Banks under IFRS, and translations of Chinese statements, call their revenue so.
            if "net_interest_income" in self.held or operating == filled[0]:
                self.held["revenue"] = self.held.pop("operating_profit")
            return
        opening = list(takewhile(lambda at: at not in taken and _is_revenue(self.rows[at].label), filled))
        is_part = revenue is None or (revenue in opening and revenue not in self.parts)
        if not opening or not is_part or "net_interest_income" in self.held or "total_operating_revenue" in self.held:
            return
        totals = [at for at in filled[1 : len(opening) + 1] if self._sum_above(at) and at not in taken]
        if whole := [
            at
            for at in totals
            if self.leaves(at)[0] == opening[0] and (revenue is None or not keys_of(self.rows[at].label))
        ]:
            self.held["revenue"] = whole[-1:]
        elif revenue is None and len(opening) == 1:
            self.held["revenue"] = opening

    def _find_net_profit(self) -> None:
        """Net profit comes after tax and before the minority's share, whatever the report calls it."""
        profit, tax, minority = map(self.row_of, ("net_profit", "income_tax", "minority_profit"))
        if profit is not None and minority is not None and minority < profit and self.rows[minority].has_figures:
            if minority in self.leaves(profit):
                self.held["net_profit_parent"] = self.held.pop("net_profit")
                before = [at for at in range((tax or 0) + 1, minority) if self._sum_above(at)]
                if before and tax is not None:
                    self.held["net_profit"] = before[-1:]
        elif profit is None and tax is not None and "discontinued_profit" not in self.held:
            after = next((at for at in range(tax + 1, len(self.rows)) if self.rows[at].cells), None)
            is_free = after not in {at for rows in self.held.values() for at in rows}
            if after is not None and is_free and self._sum_above(after) and not self._goes_on(after):
                self.held["net_profit"] = [after]

    def _find_operating_flow(self) -> None:
        """It is what the flows of investing and financing are added to, whatever the report calls it."""
        others = {self.row_of("investing_cash_flow"), self.row_of("financing_cash_flow")} - {None}
        for found in self.sums.sums:
            parts = [part for part, _ in found.parts]
            is_free = all(parts[0] not in rows for rows in self.held.values())
            if others and others == set(parts[1 : len(others) + 1]) and parts[0] in self.parts and is_free:
                self.held["operating_cash_flow"] = parts[:1]

    def _goes_on(self, at: int) -> bool:
        """Whether a later profit is made from this row and from something other than the minority's share."""
        skipped = {at, *self.held.get("minority_profit", ())}
        totals = self.held.get("net_profit_parent", ())
        return any(total in self.parts and not dict(self.parts[total].parts).keys() <= skipped for total in totals)
