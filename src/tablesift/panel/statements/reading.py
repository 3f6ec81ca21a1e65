"""One statement's figures, each with its item, its period, its sign and whether it is proved."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from msgspec.structs import replace

from tablesift.core.model import Cell
from tablesift.meaning.identity import Identity
from tablesift.meaning.labels import label_unit
from tablesift.panel.blocks import is_figure
from tablesift.panel.model import CheckResult, Figure, Verdict, describe_unit, exact_scale
from tablesift.panel.names import SEPARATOR, UNLABELLED, Wording, distinct_names, item_aliases, plain_name
from tablesift.panel.recipe import Recipe
from tablesift.panel.statements.columns import Periods
from tablesift.panel.statements.units import Units
from tablesift.standards.analysis import Analysis
from tablesift.standards.catalogue import CAS, KEY_FIGURES, Item
from tablesift.standards.signs import is_only_loss, is_turned_against_its_words, row_signs
from tablesift.standards.wordings import Extra, keys_of

_SHORTEST_FORM = 20
_SCALES_OF_SHARES = (Decimal(1), Decimal(1000), Decimal(10**6))


class Reading:
    def __init__(
        self,
        rule: str,
        periods: Periods,
        units: Units,
        identity: Identity,
        recipe: Recipe,
        catalogue: Mapping[str, Item],
        extra: Extra,
    ) -> None:
        self.rule = rule
        self.periods = periods
        self.units = units
        self.statement = periods.statement
        self.columns = periods.columns(identity)
        self.own = periods.own.place if periods.own else 0
        summed = [one.place for one in periods.headings if not one.is_aside or one is periods.own]
        self.analysis = Analysis(self.statement, summed, catalogue, extra)
        self._headings = {one.place: one for one in periods.headings}
        self._proved = self.analysis.sums.proved
        self._signs = row_signs(self.analysis)
        self._is_chinese = identity.standard == CAS
        self.items = self._names(recipe)
        """Each row's aligned name; empty for one that only repeats another."""
        self.figures = dict(self._figures())
        """By row and column."""
        self._settle_shares()
        self.doubts: list[str] = []
        """Reasons to distrust all of its figures, which the checks add."""
        if is_turned_against_its_words(self.analysis, self._signs):
            self.doubts.append("its sums hold only with signs turned: a minus may be lost")

    def figure_of(self, name: str, column: int | None = None) -> Figure | None:
        at = self.analysis.row_of(name)
        return None if at is None else self.figures.get((at, self.own if column is None else column))

    def result(
        self, check: str, figure: Figure, verdict: Verdict, expected: Decimal | None, detail: str = ""
    ) -> CheckResult:
        result = CheckResult(rule=self.rule, check=check, verdict=verdict, printed=figure.value, expected=expected)
        return replace(
            result, item=figure.item, measure=figure.measure, period=figure.period, page=figure.page, detail=detail
        )

    def failed(
        self, check: str, figure: Figure, suspects: Iterable[Figure], expected: Decimal | None, detail: str = ""
    ) -> CheckResult:
        result = self.result(check, figure, Verdict.FAILED, expected, detail)
        return replace(result, terms=tuple(dict.fromkeys(one.item for one in suspects)), warning=f"failed: {check}")

    def _settle_shares(self) -> None:
        """ "In thousands" often leaves out "except shares". Profit over earnings a share tells their unit."""
        earnings, shares = self.figure_of("eps_basic"), self.figure_of("shares_basic")
        profit = self.figure_of("net_profit_parent") or self.figure_of("net_profit")
        if not (earnings and earnings.value and shares and shares.number and profit and profit.value):
            return
        implied = profit.value / earnings.value / shares.number
        for scale in _SCALES_OF_SHARES:
            for figure in self.figures.values() if scale / 2 < implied < scale * 2 else ():
                if figure.unit == "shares":
                    figure.scale = scale

    def _names(self, recipe: Recipe) -> list[str]:
        aliases, rows = item_aliases(recipe.aliases), self.statement.rows
        is_form = len(rows) > _SHORTEST_FORM and sum(not row.cells for row in rows) * 4 > len(rows)
        lines: list[Wording] = []
        above = "the header"
        for at, row in enumerate(rows):
            printed = plain_name(row.label)
            name = self._standard_name(at) if row.cells else None
            name = aliases.resolve(name if name and not aliases.knows(printed) else printed)
            above = name or above
            is_heading = not row.cells and (not is_form or row.label.endswith((":", "：")))
            texts = tuple([cell.text for cell in row.cells.values()])
            lines.append(Wording(row.label, name or f"{UNLABELLED} {above}", is_heading, texts))
        held = self.analysis.names
        return [
            name or (lines[at].name if at in held else "")
            for at, name in enumerate(distinct_names(lines, recipe.parents))
        ]

    def _standard_name(self, at: int) -> str | None:
        """Chinese standards fix the wording; elsewhere an item's one row takes its English name."""
        name = self.analysis.names.get(at)
        if name is None or len(self.analysis.held[name]) > 1:
            return None
        label = self.analysis.catalogue[name].label
        if self._is_chinese:
            return None if keys_of(self.statement.rows[at].label) else label[-1]
        return label[0]

    def _figures(self) -> Iterator[tuple[tuple[int, int], Figure]]:
        titles = [SEPARATOR.join(path) for path in self.statement.pieces[0].paths]
        for at, row in enumerate(self.statement.rows):
            for place, column in self.columns.items():
                if (cell := row.cells.get(place)) is None or not is_figure(cell):
                    continue
                scale, unit, currency = self._unit(at, cell, place)
                figure = Figure(
                    self.items[at],
                    row.label,
                    titles[place],
                    column.measure,
                    column.period,
                    column.is_current,
                    cell.text,
                    self._signed(at, cell),
                    scale,
                    unit,
                    currency,
                    cell.page,
                    variable="" if column.measure else self.analysis.names.get(at, ""),
                    is_proved=(at, place + 1) in self._proved,
                    doubt=cell.doubt or "",
                    is_corrected=cell.is_corrected,
                )
                yield (at, place), figure

    def _signed(self, at: int, cell: Cell) -> Decimal | None:
        if cell.value is None:
            return None
        number = Decimal(cell.value)
        sign = self._signs.get(at, 1)
        if (share := self.analysis.per_share.get(at)) and share.names and not share.is_count:
            sign = -1 if number > 0 and is_only_loss(share.wording) and self._made_a_loss(at, cell) else 1
        return abs(number) if sign == 0 or not number else -number if sign < 0 else number

    def _made_a_loss(self, at: int, cell: Cell) -> bool:
        place = next(place for place, one in self.statement.rows[at].cells.items() if one is cell)
        for name in ("net_profit_parent", "net_profit"):
            if (row := self.analysis.row_of(name)) is not None and (
                profit := self.statement.rows[row].cells.get(place)
            ):
                return (self._signed(row, profit) or 0) < 0
        return False

    def _unit(self, at: int, cell: Cell, place: int) -> tuple[Decimal | None, str, str | None]:
        row, currency = self.statement.rows[at], self.units.currency or ""
        if cell.value is None:
            return None, "", None
        heading = self._headings[place]
        if heading.has_unknown_unit:
            return None, "", ""
        is_aside = heading.is_aside and place != self.own
        stated = label_unit(row.label)
        is_ratio = "%" in cell.text or (stated and stated.kind in ("percent", "ratio"))
        is_ratio = is_ratio and (at, place + 1) not in self._proved
        if (
            is_aside
            or is_ratio
            or (self.statement.kind == KEY_FIGURES and cell.scale and at not in self.analysis.per_share)
        ):
            return exact_scale(cell.scale), *describe_unit(self.units.of_cell(row, cell))
        if share := self.analysis.per_share.get(at):
            scale, own = self.units.of_share_row(share, cell), self.units.of_cell(row, cell)
            currency = own.currency if own and own.currency not in (None, "USD") else currency
            return (scale, "shares", None) if share.is_count else (scale, f"{currency}/share", currency)
        return self.units.scale, currency, currency
