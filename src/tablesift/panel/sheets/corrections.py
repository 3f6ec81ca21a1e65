"""The user's corrections to the dataset's variables, and the sheet that says what became of every correction."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from tablesift.core.corrections import Correction, Fit, Result
from tablesift.facts.model import quantity_of
from tablesift.panel.model import Datum, Report
from tablesift.panel.sheets import REPORT_TITLES, Row, Titles, identity_of
from tablesift.panel.variables import Variables


def values_set(fits: Sequence[Fit], variables: Variables) -> dict[str, Decimal | None]:
    """The figures that the user gives to variables; None for one that is cleared."""
    fixes = (fit.correction for fit in fits if fit.result is Result.UNUSED)
    return {
        fix.variable: value
        for fix in fixes
        if fix.variable in variables.labels and fix.variable not in variables.in_words
        if (value := quantity_of(fix.text)) is not None or not fix.text
    }


def correct_variables(report: Report, fits: Sequence[Fit], variables: Variables, read: Mapping[str, Datum]) -> None:
    """The user's value replaces what was `read`, with its doubts. The report keeps what became of each correction."""
    read = dict(read)
    for fit in fits:
        fix = fit.correction
        if fit.result is Result.UNUSED and fix.variable in variables.labels:
            fit = _set(report, fix, read.get(fix.variable), fix.variable in variables.in_words)
        report.corrections.append(fit)


def _set(report: Report, fix: Correction, old: Datum | None, is_in_words: bool) -> Fit:
    value = None if is_in_words else quantity_of(fix.text)
    if fix.text and not is_in_words and value is None:
        return Fit(fix, Result.MISFIT, f"“{fix.text}” is no number with a point for decimals")
    old = old or Datum(None, "", "", None, False, ())
    words = fix.text if is_in_words else ""
    is_same = (value, words) == (old.value, old.words)
    now = report.variables.get(fix.variable, old)
    is_checked = not is_same and now.value == value
    report.variables[fix.variable] = Datum(
        value,
        old.label,
        old.text,
        fix.page or old.page,
        now.is_proved and now.value == value,
        now.sources if is_checked else (),
        f"{'confirmed' if is_same else 'set'} in {fix.where}",
        words=words,
        unit=old.unit,
        is_corrected=not is_same,
    )
    return Fit(fix)


class CorrectionsSheet:
    def __init__(self) -> None:
        self._keys = ("action", "rule", "variable", "row", "column", "was", "text", "unit", "note")
        self.titles: Titles = (
            REPORT_TITLES
            | dict.fromkeys(("correction", "result", "reason", *self._keys), str)
            | {"file": str, "page": int}
        )

    def rows(self, report: Report) -> Iterator[Row]:
        for fit in report.corrections:
            fix = fit.correction
            asked = (getattr(fix, key) for key in self._keys)
            yield *identity_of(report), fix.where, fit.result.value, fit.reason, *asked, report.file, fix.page
