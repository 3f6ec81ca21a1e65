"""Head counts by education, which each company divides in its own way, in bands that compare."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from msgspec.structs import replace

from tablesift.language.kinds import is_total
from tablesift.language.text import squeeze
from tablesift.language.words import records as words
from tablesift.panel.model import Figure, RuleResult

_LEVELS = [re.compile(level) for level in words.EDUCATION]
_LONGEST_LABEL = 20
_is_other = re.compile(words.OTHER_EDUCATION).fullmatch
_is_inclusive = re.compile(words.INCLUDING).search


def add_bands(result: RuleResult) -> None:
    """A band is left blank where a printed row lies partly in it."""
    for figure in result.figures:
        # A table of staff counts people where it says nothing else.
        if (
            figure.has_unknown_scale
            and not figure.unit
            and not figure.measure
            and figure.number == int(figure.number or 0)
        ):
            figure.scale, figure.unit, figure.currency = Decimal(1), "count", None
    counts = [one for one in result.figures if one.is_current and not one.measure and one.unit != "ratio"]
    rows, total = _education_rows(counts)
    if not rows:
        return
    spans = list(_spans([squeeze(row.printed_item) for row in rows]))
    amounts = [row.number or Decimal(0) for row in rows]
    doubts = [row.doubt for row in rows if row.doubt]
    if any(row.is_garbled for row in rows) or (total and total.number and total.number != sum(amounts)):
        doubts.append("the levels of education do not add up to their total")
    result.banded = [row.item for row in rows]
    for band, (low, high) in words.EDUCATION_BANDS.items():
        touching = [at for at, (first, last) in enumerate(spans) if first <= high and last >= low]
        is_split = any(spans[at][0] < low or spans[at][1] > high for at in touching)
        # Without a total, a level that has no row may just be left out.
        if not is_split and (touching or total):
            figure = replace(
                rows[touching[0] if touching else 0],
                item=band,
                printed_item=" + ".join(rows[at].printed_item for at in touching),
                text=" + ".join(rows[at].text for at in touching),
                number=sum((amounts[at] for at in touching), Decimal(0)),
                scale=Decimal(1),
                unit="count",
                currency=None,
                doubt="; ".join(doubts),
            )
            result.bands.append(figure)


def _education_rows(figures: Sequence[Figure]) -> tuple[list[Figure], Figure | None]:
    """The first run of them, and the total below it."""
    rows: list[Figure] = []
    for figure in figures:
        label = squeeze(figure.printed_item)
        if (_levels(label) and len(label) <= _LONGEST_LABEL) or (rows and _is_other(label)):
            rows.append(figure)
        elif len(rows) > 1:
            return rows, figure if is_total(label) else None
        else:
            rows.clear()
    return rows if len(rows) > 1 else [], None


def _levels(label: str) -> list[int]:
    return [level for level, pattern in enumerate(_LEVELS) if pattern.search(label)]


def _spans(labels: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The lowest and highest level of each row. 大专以下 includes 大专 unless that has a row, and 其他 is the rest."""
    for label in labels:
        others = [other for other in labels if other is not label]
        elsewhere = {level for other in others for level in _levels(other)}
        if not (levels := _levels(label)):
            is_covered = any(words.AND_BELOW in other for other in others)
            yield 0, 0 if is_covered else max(min(elsewhere, default=1) - 1, 0)
            continue
        low, high = levels[0], levels[-1]
        if words.AND_ABOVE in label:
            is_apart = any(low in _levels(one) and (words.AND_BELOW not in one or _is_inclusive(one)) for one in others)
            low, high = low + (is_apart and not _is_inclusive(label)), len(_LEVELS) - 1
        elif words.AND_BELOW in label:
            low, high = 0, max(high - (high in elsewhere and not _is_inclusive(label)), 0)
        yield min(low, high), high
