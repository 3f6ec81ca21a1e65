"""What corrections do to a document, and to the tables that rules take from it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from tablesift.core.corrections import Correction, Corrections, Fit, Result
from tablesift.core.model import Cell, Document, Table
from tablesift.core.rules import RuleSet, Selection
from tablesift.core.slots import Grid
from tablesift.corrections.places import MisfitError, find_cell, find_table
from tablesift.language.text import fold
from tablesift.meaning.numbers import Notation, has_digit, likely_notations
from tablesift.meaning.units import Unit, find_unit, parse_unit
from tablesift.meaning.values import give_values
from tablesift.rules.match import select


def corrections_for(corrections: Corrections, file: str, digest: str) -> list[Fit]:
    """Those that name the document by its digest or, lacking one, by the end of its path.

    One that has the document's name and another digest is a misfit.
    """
    names = path_ends(file)
    fits = []
    for fix in corrections.entries:
        if fix.digest and fix.digest == digest:
            fits.append(Fit(fix))
        elif fix.file and path_ends(fix.file)[0] in names:
            is_another = bool(fix.digest and digest)
            fits.append(Fit(fix, Result.CHANGED, "a file of this name has other content") if is_another else Fit(fix))
    return fits


@lru_cache(maxsize=2**16)
def path_ends(file: str) -> tuple[str, ...]:
    """The ways to name a file, longest first: with all its folders, then with fewer."""
    parts = [part for part in fold(file).replace("\\", "/").split("/") if part not in ("", ".")]
    return tuple("/".join(parts[start:]) for start in range(len(parts) or 1))


def select_corrected(document: Document, rules: RuleSet | None, fits: Sequence[Fit]) -> Selection:
    """As `select`, after the corrections. The selection's document says what became of each."""
    work = _Work(document, {rule.name for rule in rules.rules if not rule.page_text} if rules else set())
    results = tuple(work.add(fit.correction) if fit.result is Result.APPLIED else fit for fit in fits)
    tables = {grid: work.corrected(grid) for grid in work.grids}
    kept = tuple(table for grid, table in tables.items() if "" not in work.rejected[grid])
    reason = "; ".join(filter(None, (document.reason, *(str(fit) for fit in results if fit.result is Result.MISFIT))))
    selection = select(replace(document, tables=kept, reason=reason, corrections=results), rules)
    taken = {table.id: table for table in selection.document.tables}
    for rule in rules.rules if rules else ():
        if rule.name in work.picked:
            chosen = [replace(tables[grid], rules=(rule.name,), method="picked") for grid in work.picked[rule.name]]
        elif any(rule.name in names for names in work.rejected.values()):
            others = tuple(table for grid, table in tables.items() if not work.rejected[grid] & {"", rule.name})
            chosen = list(select(replace(document, tables=others), RuleSet((rule,))).document.tables)
        else:
            continue
        taken = _with_choice(taken, rule.name, chosen)
    in_order = tuple(taken[table.id] for table in document.tables if table.id in taken)
    return replace(selection, document=replace(selection.document, tables=in_order))


def _with_choice(taken: Mapping[str, Table], rule: str, chosen: Sequence[Table]) -> dict[str, Table]:
    """The tables taken, with the chosen ones in place of those that the rule took by itself."""

    def without(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name != rule)

    tables = {
        id: replace(table, rules=without(table.rules), ambiguous=without(table.ambiguous))
        for id, table in taken.items()
        if without(table.rules)
    }
    for table in chosen:
        if other := tables.get(table.id):
            table = replace(table, rules=other.rules + table.rules, ambiguous=other.ambiguous + table.ambiguous)
        tables[table.id] = table
    return tables


class _Work:
    """Gathers what the corrections ask for. Each is placed in the document as it was read."""

    def __init__(self, document: Document, rules: set[str]) -> None:
        self.grids = [Grid(table) for table in document.tables]
        self.rejected: defaultdict[Grid, set[str]] = defaultdict(set)
        """The rules that must not take each table; an empty name stands for all."""
        self.picked: dict[str, list[Grid]] = {}
        self._rules = rules
        self._notations = likely_notations(document.texts)
        self._cells: defaultdict[Grid, dict[tuple[int, int], Cell]] = defaultdict(dict)
        self._units: dict[Grid, str] = {}

    def add(self, fix: Correction) -> Fit:
        if fix.variable:
            return Fit(fix, Result.UNUSED, "only a panel with that variable uses it")
        if fix.rule and fix.rule not in self._rules and fix.action in ("reject", "pick"):
            return Fit(fix, Result.UNUSED, f"this run has no rule “{fix.rule}”")
        try:
            if fix.is_for_table:
                self._add_for_table(fix, find_table(self.grids, fix))
            else:
                self._add_for_cell(fix, *find_cell(self.grids, fix))
        except MisfitError as error:
            return Fit(fix, Result.MISFIT, str(error))
        return Fit(fix)

    def _add_for_table(self, fix: Correction, grid: Grid) -> None:
        if fix.unit:
            self._units[grid] = fix.unit
        if fix.action in ("reject", "pick") and fix.rule in self.picked:
            self.picked[fix.rule] = [other for other in self.picked[fix.rule] if other is not grid]
        if fix.action == "reject":
            self.rejected[grid].add(fix.rule)
        elif fix.action == "pick":
            self.picked.setdefault(fix.rule, []).append(grid)

    def _add_for_cell(self, fix: Correction, grid: Grid, cell: Cell) -> None:
        text = cell.text if fix.action == "confirm" else fix.text
        value = cell.value if text == cell.text else None
        new = replace(cell, text=text, value=value, scale=None, doubt=None, confidence=None, corrected_from=cell.text)
        if cell.value is not None and has_digit(text) and value is None:
            trial = _revalued(grid.table, {(cell.row, cell.col): new}, self._notations)
            if not any(one.value for one in trial.cells if (one.row, one.col) == (cell.row, cell.col)):
                raise MisfitError(f"“{text}” cannot be read as a number")
        self._cells[grid][cell.row, cell.col] = new

    def corrected(self, grid: Grid) -> Table:
        table = grid.table
        if (stated := self._units.get(grid)) and (unit := stated_unit(stated)):
            table = replace(table, unit=stated, scale=unit.scale, currency=unit.currency or table.currency)
            table = replace(table, corrected_unit=True)
        elif grid not in self._cells:
            return table
        return _revalued(table, self._cells.get(grid, {}), self._notations)


def stated_unit(text: str) -> Unit | None:
    statement = find_unit(text)
    unit = statement.unit if statement else parse_unit(fold(text))
    return unit if unit and unit.scale else None


def _revalued(table: Table, changed: Mapping[tuple[int, int], Cell], notations: Sequence[Notation]) -> Table:
    """With the changed cells, and with every scale found again, since a label or a title may state one."""
    by_place = {(cell.row, cell.col): cell for cell in table.cells} | dict(changed)
    cells = sorted(by_place.values(), key=attrgetter("row", "col"))
    header = [cell for cell in cells if cell.row < table.header_rows]
    columns = list(table.columns or [()] * table.n_cols)
    for cell in changed.values():
        for col in range(cell.col, cell.col + cell.colspan) if cell.row < table.header_rows else ():
            titles = [cell.text if title == cell.corrected_from else title for title in columns[col]]
            columns[col] = tuple(filter(None, titles if cell.corrected_from else [*titles, cell.text]))
    unit = stated_unit(table.unit or "")
    before = cells[len(header) :]
    body = [replace(cell, scale=None) for cell in before]
    give_values(body, columns, unit and unit._replace(currency=table.currency), notations)
    # A value that was withheld as doubtful stays so.
    body = [new if old.value or (old.row, old.col) in changed else old for old, new in zip(before, body, strict=True)]
    return replace(table, columns=tuple(columns) if table.columns else (), cells=(*header, *body))
