"""A report's row of the dataset, small enough to keep for thousands."""

import sys
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from tablesift.core.corrections import Result
from tablesift.meaning.identity import Identity
from tablesift.panel.model import Datum, Report
from tablesift.panel.sheets.dataset import corrected_in, doubts_of

Standing = Literal["doubted", "checked", "proved", "unproved"]
"""`checked` is confirmed or corrected by the user."""


class DatasetRow(Struct, frozen=True):
    identity: Identity
    currency: str | None
    values: dict[str, tuple[str, Standing]]
    """A variable that is missing is left out."""


def dataset_row(report: Report) -> DatasetRow:
    doubts = doubts_of(report)
    by_name = {fit.correction.variable for fit in report.corrections if fit.result is Result.APPLIED}
    checked = corrected_in(report) | by_name

    def standing(name: str, datum: Datum) -> Standing:
        if doubts[name]:
            return "doubted"
        return "checked" if name in checked else "proved" if datum.is_proved else "unproved"

    values = {sys.intern(name): (written(datum), standing(name, datum)) for name, datum in report.variables.items()}
    return DatasetRow(report.identity, report.currency, values)


def written(datum: Datum) -> str:
    """As a corrections file takes it."""
    return datum.words or ("" if datum.value is None else format(Decimal(datum.value).normalize(), "f"))


def tally(rows: Iterable[DatasetRow]) -> tuple[Counter[str], Counter[str]]:
    """How many rows have each variable, and how many figures have each standing."""
    variables: Counter[str] = Counter()
    standings: Counter[str] = Counter()
    for row in rows:
        variables.update(row.values.keys())
        standings.update([standing for _, standing in row.values.values()])
    return variables, standings
