"""Sums within a table, and last year's figures against last year's report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal

from msgspec.structs import replace

from tablesift.panel.model import CheckResult, Figure, Report, RuleResult, Verdict
from tablesift.panel.names import item_aliases, plain_name
from tablesift.panel.recipe import Check, Recipe

_ZERO = Decimal(0)
_FEWEST_PERCENTAGES = 3


def check_sums(rule: str, result: RuleResult, recipe: Recipe) -> Iterator[CheckResult]:
    columns: defaultdict[tuple[str, str], dict[str, Figure]] = defaultdict(dict)
    for figure in result.figures:
        if figure.number is not None and figure.unit != "ratio":
            columns[figure.period, figure.measure][figure.item] = figure
    for declared in recipe.checks:
        if declared.part:
            yield from _check_percentages(rule, declared, result)
        if not declared.total:
            continue
        check = _with_aligned_names(declared, recipe)
        blank = CheckResult(rule=rule, check=declared.title, verdict=Verdict.NOT_CHECKED, item=check.total)
        needed = [item for item in (check.total, *check.add, *check.subtract) if item not in check.optional]
        totalled = [figures for figures in columns.values() if check.total in figures]
        if missing := [item for item in needed if item not in result.items]:
            yield replace(blank, detail=f"the table has no row {', '.join(missing)}")
        elif not totalled:
            yield replace(blank, detail=f"{check.total} is blank")
        else:
            yield from (_check_sum(check, figures, blank) for figures in totalled)


def _check_percentages(rule: str, check: Check, result: RuleResult) -> Iterator[CheckResult]:
    """Each row's part, over its percentage, must give the same whole as most rows do."""
    parts = {one.item: one for one in result.figures if one.measure == check.part and one.value}
    shares = [one for one in result.figures if one.measure == check.percentage and one.number and one.item in parts]
    if len(shares) < _FEWEST_PERCENTAGES:
        return
    pairs = [(_amount(parts[one.item]), one.number or _ZERO, last_digit(one), one) for one in shares]

    def misfits(whole: Decimal, slack: Decimal) -> list[int]:
        return [
            at for at, (part, share, step, _) in enumerate(pairs) if abs(part / whole - share) > step + share * slack
        ]

    # The whole is known only as well as the percentage that gives it.
    whole, slack = min(
        ((part / share, step / share) for part, share, step, _ in pairs[:3]), key=lambda one: len(misfits(*one))
    )
    blank = CheckResult(
        rule=rule, check=check.title, verdict=Verdict.PASSED, period=shares[0].period, page=shares[0].page
    )
    wrong = misfits(whole, slack)
    if len(wrong) * 2 > len(pairs):
        yield replace(blank, verdict=Verdict.NOT_CHECKED, detail="the percentages are of different wholes")
        return
    for part, _, _, one in map(pairs.__getitem__, wrong):
        expected = round(part / whole * (one.scale or 1), 6)
        failed = replace(blank, verdict=Verdict.FAILED, item=one.item, measure=one.measure, page=one.page)
        yield replace(
            failed, printed=_amount(one), expected=expected, terms=(one.item,), warning=f"failed: {check.title}"
        )
    if not wrong:
        yield replace(blank, detail=f"{len(pairs)} rows agree")


def _with_aligned_names(check: Check, recipe: Recipe) -> Check:
    """A check may name an item in any of its wordings."""
    aliases = item_aliases(recipe.aliases)

    def aligned(*items: str) -> tuple[str, ...]:
        return tuple(aliases.resolve(plain_name(item)) for item in items)

    (total,) = aligned(check.total)
    return replace(
        check,
        total=total,
        add=aligned(*check.add),
        subtract=aligned(*check.subtract),
        optional=aligned(*check.optional),
    )


def _check_sum(check: Check, figures: Mapping[str, Figure], blank: CheckResult) -> CheckResult:
    total = figures[check.total]
    terms = [figures[item] for item in (check.total, *check.add, *check.subtract) if item in figures]
    result = replace(blank, period=total.period, measure=total.measure, page=total.page)
    if len({(figure.scale is None, figure.currency) for figure in terms}) > 1:
        return replace(result, detail="its figures are not all in one known unit")
    added = sum((_amount(figures[item]) for item in check.add if item in figures), _ZERO)
    taken = sum((_amount(figures[item]) for item in check.subtract if item in figures), _ZERO)
    result = replace(result, verdict=Verdict.PASSED, printed=_amount(total), expected=added - taken)
    slack = sum(map(rounding, terms), _ZERO)
    if (difference := abs(_amount(total) - added + taken)) <= slack:
        return replace(result, detail="differs by rounding" if difference else "")
    if taken and abs(_amount(total) - added - taken) <= slack:
        warning = "deductions are printed as negative numbers"
        return replace(result, expected=added + taken, detail=warning, warning=warning, terms=check.subtract)
    doubted = tuple(figure.item for figure in terms)
    return replace(result, verdict=Verdict.FAILED, terms=doubted, warning=f"failed: {result.check}")


def _amount(figure: Figure) -> Decimal:
    return (figure.number or _ZERO) * (figure.scale or 1)


def rounding(figure: Figure) -> Decimal:
    """How far rounding to thousands or millions may have moved a figure. One printed in base units is exact."""
    if figure.number is None or not figure.scale or figure.scale <= 1:
        return _ZERO
    return last_digit(figure) / 2 * figure.scale


def last_digit(figure: Figure) -> Decimal:
    """What one unit of its last printed digit is worth, unscaled."""
    return Decimal(1).scaleb(int((figure.number or _ZERO).as_tuple().exponent))


def check_restatement(rule: str, check: Check, report: Report, previous: Report) -> Iterator[CheckResult]:
    """Each figure that this report prints for the previous report's period, against what that report printed."""
    earlier = previous.results[rule]
    current = {(one.item, one.measure, one.period): one for one in earlier.figures if one.is_current}
    columns = {(measure, period) for _, measure, period in current}
    listed = set(earlier.items)
    agreeing = 0
    for figure in report.results[rule].figures:
        old = current.get((figure.item, figure.measure, figure.period))
        is_comparable = (figure.measure, figure.period) in columns and figure.item in listed
        if figure.is_current or not is_comparable or not _is_known(figure):
            continue
        if old and (not _is_known(old) or len({old.currency, figure.currency} - {None}) > 1):
            continue
        if abs(_amount(figure) - (_amount(old) if old else 0)) <= _restating_slack(figure, old):
            agreeing += 1
            continue
        yield CheckResult(
            rule=rule,
            check=check.title,
            verdict=Verdict.RESTATED,
            item=figure.item,
            measure=figure.measure,
            period=figure.period,
            printed=figure.value,
            expected=old.value if old else None,
            detail=f"{previous.file} has {old.text if old else 'a blank'}",
            page=figure.page,
            terms=(figure.item,),
            warning=Verdict.RESTATED.value,
        )
    if agreeing:
        detail = f"{agreeing} figures agree with {previous.file}"
        yield CheckResult(rule=rule, check=check.title, verdict=Verdict.PASSED, detail=detail)


def _is_known(figure: Figure) -> bool:
    return not (figure.is_text or figure.is_garbled or figure.has_unknown_scale)


def _restating_slack(new: Figure, old: Figure | None) -> Decimal:
    """Only a change of unit, say from 元 to 千元, excuses a difference."""
    return max(rounding(new), rounding(old)) if old and old.scale != new.scale else _ZERO
