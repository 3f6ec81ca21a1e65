"""Checks that records add up to their totals. The sums also show which rows are parts, and which are subtracted."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, groupby, pairwise, takewhile
from operator import attrgetter

from tablesift.panel.model import CheckResult, Datum, Record, RuleResult, Verdict
from tablesift.panel.records.reading import VALUE

CHECK = "the records add up to their total"
_MISFIT = "the records do not add up to the total: {}"
_LONGEST_RUN = 200
_MOST_TOTALS = 200
_ZERO = Decimal(0)


def check_totals(rule: str, records: Sequence[Record], fields: Collection[str]) -> Iterator[CheckResult]:
    """For one table, in the given fields or else in all. Where they do not add up, records and total are flagged."""
    rows = (one for one in records if one.kind != "total")
    additive = dict.fromkeys(title for one in rows for title, field in one.fields.items() if field.is_additive)
    titles = [title for title in additive if title in (fields or additive)]
    _mark_parts(records, titles[0] if titles else "")
    totals = [at for at, one in enumerate(records) if one.kind == "total"]
    for at in totals[:_MOST_TOTALS]:
        total = records[at]
        own = [title for title in titles if title in total.fields and total.fields[title].is_additive]
        for scope in _scopes(records, at, own) if own else ():
            if at and len({one.group for one in scope}) > 1:
                total.group = ""
            if not _can_add_up(scope, total, own[0]):
                _mark_surplus(scope, total, own[0])
            yield from (_check(rule, scope, total, title) for title in own)


def mark_details(records: Sequence[Record], earlier: Sequence[Record], caption: str) -> None:
    """A later table of one section and group may only itemise a row of an earlier one, named in its caption."""
    place = {(one.section, one.group) for one in records}
    wholes = [one for one in earlier if (one.section, one.group) in place]
    title = next((title for one in records for title, field in one.fields.items() if field.is_additive), "")
    added = _sum(records, title)
    is_named = any(one.kind == "record" and len(one.name) > 2 and one.name in caption for one in wholes)
    if is_named or (added and any(_amount(one, title) == added for one in wholes)):
        _mark([one for one in records if one.kind == "record"])


def _check(rule: str, scope: Sequence[Record], total: Record, title: str) -> CheckResult:
    if not _adds_up(scope, total, title) and _can_add_up(scope, total, title):
        for field in (one.fields[title] for one in scope if one.is_deduction and title in one.fields):
            field.number = field.number and -field.number
    holds = _adds_up(scope, total, title)
    for record in (*scope, total):
        record.flags += [_MISFIT.format(title)] * (not holds)
        record.is_proved |= holds and len(scope) > 1
    scale = total.fields[title].scale or 1
    return CheckResult(
        rule=rule,
        check=CHECK,
        verdict=Verdict.PASSED if holds else Verdict.FAILED,
        item=scope[0].group or total.name,
        measure=title,
        printed=_amount(total, title) * scale,
        expected=_sum(scope, title) * scale,
        page=total.page,
    )


def sum_of_records(result: RuleResult, name: str, title: str) -> Datum | None:
    """One field, added over the records that have this name or standard name."""
    named = [one for one in result.records if name in (one.name, one.standard)]
    wholes = [one for one in named if one.kind != "part"] or named
    pairs = [(one, field) for one in wholes if (field := one.fields.get(title or VALUE)) and field.number is not None]
    if not pairs:
        return None
    is_scaled = all(field.scale is not None for _, field in pairs)
    doubts = [*result.doubts, *(field.doubt for _, field in pairs if field.doubt), *["unknown scale"] * (not is_scaled)]
    doubts += [flag for one, _ in pairs for flag in one.flags if flag == _MISFIT.format(title or VALUE)]
    doubts += ["it adds up several totals"] * (sum(one.kind == "total" for one, _ in pairs) > 1)
    return Datum(
        sum((field.value or _ZERO for _, field in pairs), _ZERO) if is_scaled else None,
        " + ".join(one.name for one, _ in pairs),
        " + ".join(field.text for _, field in pairs),
        pairs[0][0].page,
        not doubts and all(one.is_proved for one, _ in pairs),
        (),
        doubts=tuple(doubts),
        unit=pairs[0][1].unit,
        is_corrected=bool(result.marks) or any(field.is_corrected for _, field in pairs),
    )


def _scopes(records: Sequence[Record], at: int, titles: Sequence[str]) -> list[list[Record]]:
    """The rows that a total covers. One at the top covers each group in turn."""
    total, above = records[at], records[:at]
    if not above:
        return [list(rows) for _, rows in groupby((one for one in records if one.kind != "total"), attrgetter("group"))]
    start = max((index + 1 for index, one in enumerate(above) if one.kind == "total"), default=0)
    rows = [one for one in above if one.kind != "total"]
    group = [one for one in rows if one.group == total.group]
    below = [one for one in records[at + 1 :] if one.kind != "total" and one.group == total.group]
    choices = [rows for rows in (list(above[start:]), group, rows, below) if rows]
    fitting = [rows for rows in choices if any(_can_add_up(rows, total, title) for title in titles)]
    return (fitting or choices)[:1]


def _amount(record: Record, title: str) -> Decimal:
    field = record.fields.get(title)
    return (field.number if field else None) or _ZERO


def _sum(scope: Sequence[Record], title: str) -> Decimal:
    return sum((_amount(one, title) for one in scope if one.kind == "record"), _ZERO)


def _adds_up(scope: Sequence[Record], total: Record, title: str, less: Decimal = _ZERO) -> bool:
    """Each figure may be rounded by half of its last digit."""
    printed = _amount(total, title)
    slack = Decimal(1).scaleb(int(printed.as_tuple().exponent)) * (len(scope) + 1) / 2
    return abs(_sum(scope, title) - less - printed) <= slack


def _can_add_up(scope: Sequence[Record], total: Record, title: str) -> bool:
    """As printed, or with the other sign for eliminations and deductions."""
    deductions = _sum([one for one in scope if one.is_deduction], title)
    return _adds_up(scope, total, title) or _adds_up(scope, total, title, 2 * deductions)


def _mark_parts(records: Sequence[Record], title: str) -> None:
    """Only the first of a list of parts says "of which". The list goes on until it adds up to the row above it."""
    for at, (parent, first) in enumerate(pairwise(records), 1):
        if parent.kind == "record" and first.kind == "part":
            _mark(_run(records, at, title, _amount(parent, title)))


def _mark_surplus(scope: Sequence[Record], total: Record, title: str) -> None:
    """Rows that are counted twice: runs that add up to the row above them, or one that follows a part."""
    runs: list[Record] = []
    at = 0
    while at < len(scope):
        run = _run(scope, at + 1, title, _amount(scope[at], title)) if scope[at].kind == "record" else []
        runs += run
        at += len(run) + 1
    surplus = _sum(scope, title) - _amount(total, title)
    after_parts = (_run(scope, at, title, surplus) for at, one in enumerate(scope, 1) if one.kind == "part")
    _mark(next((run for run in (runs, *after_parts) if run and _adds_up(scope, total, title, _sum(run, title))), []))


def _run(records: Sequence[Record], start: int, title: str, whole: Decimal) -> list[Record]:
    """The rows from `start` that add up to `whole`, if some do."""
    run = list(takewhile(lambda one: one.kind != "total", records[start : start + _LONGEST_RUN]))
    sums = list(accumulate(_amount(one, title) for one in run))
    return run[: sums.index(whole) + 1] if whole and whole in sums else []


def _mark(parts: Sequence[Record]) -> None:
    for part in parts:
        part.kind = "part"
