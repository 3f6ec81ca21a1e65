"""A report's standard variables: printed in its statements, or worked out from those that are."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from tablesift.language.kinds import is_nil
from tablesift.panel.model import Datum, Figure
from tablesift.panel.statements.reading import Reading
from tablesift.standards.catalogue import KEY_FIGURES, Item, terms_of

_ROUNDS = 3
_MINORITY_ITEMS = ("minority_profit", "minority_equity")
_LOOSE = "its wording may mean something a little different"
_UNTIED = "no sum ties it to the rest of the statement"
_MUST_BE_TIED = (
    "revenue",
    "net_profit",
    "net_profit_parent",
    "total_assets",
    "total_liabilities",
    "total_equity",
    "operating_cash_flow",
)


def datum_of(rule: str, figures: Iterable[Figure]) -> Datum | None:
    """One figure, or the sum of several. A dash is 0."""
    known = [one for one in figures if one.value is not None or is_nil(one.text)]
    if not known:
        return None
    first = known[0]
    value = sum((one.value or Decimal(0) for one in known), Decimal(0))
    printed = " + ".join(one.printed_item for one in known), " + ".join(one.text for one in known)
    sources = tuple((rule, one.item, one.measure, one.period) for one in known)
    return Datum(value, *printed, first.page, all(one.is_proved for one in known), sources, unit=first.unit)


def read_variables(readings: Iterable[Reading], catalogue: Mapping[str, Item]) -> dict[str, Datum]:
    variables: dict[str, Datum] = {}
    for reading in readings:
        analysis = reading.analysis
        own: dict[str, Datum] = {}
        for name, rows in analysis.held.items():
            figures = [reading.figures[at, reading.own] for at in rows if (at, reading.own) in reading.figures]
            if catalogue[name].statement == reading.statement.kind and (datum := datum_of(reading.rule, figures)):
                own[name] = datum
                datum.doubts = (_LOOSE,) * analysis.is_loose(name)
        if reading.statement.kind != KEY_FIGURES:
            _doubt_untied(own, reading)
            _derive(own, reading, catalogue)
        variables = own | variables
    return variables


def _doubt_untied(own: dict[str, Datum], reading: Reading) -> None:
    proved = [datum.value for datum in own.values() if datum.is_proved]
    for name in _MUST_BE_TIED:
        if (datum := own.get(name)) and datum.value and datum.value not in proved:
            datum.doubts += (_UNTIED,)


def _derive(own: dict[str, Datum], reading: Reading, catalogue: Mapping[str, Item]) -> None:
    """Several times over, since one result may give the next. No formula is used that needs an unclear row."""
    held = reading.analysis.held
    unclear = {name for name in held.keys() - own.keys() if (held[name][0], reading.own) in reading.figures}
    if reading.analysis.mentions_minority and not held.keys() & _MINORITY_ITEMS:
        unclear.update(_MINORITY_ITEMS)
    wanted = [
        item for item in catalogue.values() if item.statement == reading.statement.kind and item.name not in unclear
    ]
    for item in wanted * _ROUNDS:
        for formula in item.derive:
            present = own.keys() | unclear
            terms = [(sign, name) for sign, name, optional in terms_of(formula) if not optional or name in present]
            if item.name not in own and all(name in own for _, name in terms) and _applies(item.name, terms, own):
                own[item.name] = _combined(terms, own)


def _applies(name: str, terms: list[tuple[int, str]], own: Mapping[str, Datum]) -> bool:
    """A bank's or a broker's revenue is already net of its costs; nor is a nil minority worked out from itself."""
    if name == "gross_profit":
        return "net_interest_income" not in own
    return name != "minority_profit" or not any(own[term].formula for _, term in terms)


def _combined(terms: list[tuple[int, str]], own: Mapping[str, Datum]) -> Datum:
    used = [own[name] for _, name in terms]
    values = ((own[name].value or Decimal(0)) * sign for sign, name in terms)
    return Datum(
        sum(values, Decimal(0)),
        "; ".join(one.label for one in used),
        "; ".join(one.text for one in used),
        used[0].page,
        all(one.is_proved for one in used),
        tuple(source for one in used for source in one.sources),
        " ".join(f"{'+' if sign > 0 else '-'} {name}" for sign, name in terms).removeprefix("+ "),
        tuple(dict.fromkeys(doubt for one in used for doubt in one.doubts)),
    )
