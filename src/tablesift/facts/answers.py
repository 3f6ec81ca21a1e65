"""The values that running text gives: a figure with its unit, or a ticked box. Texts are `comparable`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from tablesift.facts.prose import BREAK
from tablesift.language.kinds import YEAR
from tablesift.language.text import fold
from tablesift.language.words import facts as words
from tablesift.language.words.periods import MONTH_NAMES
from tablesift.language.words.units import CURRENCIES, UNNAMED_CURRENCY
from tablesift.meaning.numbers import POINT, SPACED_COMMA, Notation, parse_number
from tablesift.meaning.units import Unit, find_unit, parse_unit

_LONGEST_UNIT = 32
_LONGEST_OPTION = 40
_BRACKETS = r"[(（](?![\d,. ]{3,}[)）])(?:[^()（）]|[(（][^()（）]{0,20}[)）]){1,60}[)）]"
_LINK = re.compile(rf"(?:\s++|[:：=]|[—–-](?=\s)|{_BRACKETS}|[¹²³⁰⁴-⁹*]|(?P<bound>{words.BOUND_BEFORE})|{words.LINKS})")
_LAST_BRACKETS = re.compile(rf"(?:(?:{_BRACKETS}|,[^,\d]{{1,20}})[\s:：]*)+$")
_UNIT_TEXT = re.compile(rf"\s*(?P<bound>{words.BOUND_AFTER})?[^\d,，;；:：()（）。、{BREAK}]{{0,{_LONGEST_UNIT}}}")
_UNIT_ENDS = re.compile(r"[a-zа-я]+|[^\s.]")
_is_open_ended = re.compile(rf"\s*(?:{words.OPEN_END}|[-–—~至到]\s*\d)").match
_goes_on_as_date = re.compile(rf"\s*(?:{words.AFTER_DATE}|(?:{'|'.join(MONTH_NAMES)})\b)").match
_goes_on_as_year = re.compile(rf"\s*(?:{words.AFTER_YEAR})").match
_ends_with_month = re.compile(rf"\b(?:{'|'.join(MONTH_NAMES)})\.?\s*$").search
_opens_next_figure = re.compile(r"[$€£¥￥]\s*\(?\d").match
_is_year = re.compile(YEAR).fullmatch

_TICK = rf"[{words.TICKED}]|{words.TYPED_TICK}"
_BOX = rf"(?:(?P<tick>{_TICK})|[{words.UNTICKED}]|{words.TYPED_BOX})"
_ANSWER = rf"(?P<no>{words.NO})|(?P<yes>{words.YES})"
_box_at = re.compile(rf"\s*{_BOX}").match
_last_box = re.compile(rf"{_BOX}\s*$").search
_ANY_BOX = rf"(?:{_TICK}|[{words.UNTICKED}]|{words.TYPED_BOX})"
_next_boxes = re.compile(rf"(?:{words.YES})\s*{_ANY_BOX}\s*(?:{words.NO})\s*{_ANY_BOX}|{_ANY_BOX}").search
_answer_at = re.compile(rf"\s*(?:{_ANSWER})").match
_BEFORE_BOXES = re.compile(rf"(?:\s++|[:：?？.。]|{_BRACKETS})*")
_OPTION = re.compile(rf"{_BOX} *(?P<text>(?:(?!{_TICK})[^\n{BREAK}{words.UNTICKED}\[]){{1,{_LONGEST_OPTION}}})")
_ends_clause = re.compile(rf"[ ]*(?:$|[\n{BREAK}。.，,;；(（])").match


class Quantity(NamedTuple):
    start: int
    digits_end: int
    end: int
    number: Decimal
    unit: Unit | None
    is_bound: bool = False
    """Whether the words around it make it a limit or a range: more than 300, 300 余人."""
    has_open_scale: bool = False
    """Whether it has no unit, or only a currency before it, so that a unit stated elsewhere may apply."""


@cache
def _figure(is_spaced: bool) -> re.Pattern[str]:
    spaced = r"\d{1,3}(?:\s\d{3})+(?!\d)(?:[.,]\d+)?|" if is_spaced else ""
    return re.compile(
        rf"(?<![\w.,](?<![^\x00-ԯ]))(?P<minus>[-−])?(?:(?P<currency>{'|'.join(CURRENCIES)}|{UNNAMED_CURRENCY}|￥)\s*)?"
        r"(?P<minus2>[-−])?(?P<open>\()?"
        rf"(?P<digits>{spaced}\d(?:\d|[.,]\n?(?=\d)|\n(?=[.,]\d)|，(?=\d{{3}}(?!\d)))*+)(?(open)\))"
    )


def read_quantity(text: str, at: int, notation: Notation) -> Quantity | None:
    """The figure that starts there, unless it is part of a date."""
    found = _figure(notation.mark == ",").match(text, at)
    return found and _quantity(text, found, notation)


def quantities(text: str, start: int, end: int, notation: Notation) -> Iterator[Quantity]:
    """Those that start in the span, but for bare years."""
    for found in _figure(notation.mark == ",").finditer(text, start, end + _LONGEST_UNIT):
        quantity = _quantity(text, found, notation) if found.start() < end else None
        if quantity and (quantity.unit or not _is_year(found["digits"])):
            yield quantity


def _quantity(text: str, found: re.Match[str], notation: Notation) -> Quantity | None:
    digits, end = found["digits"].replace("\n", " " if notation.mark == "," else ""), found.end()
    number = parse_number(digits, notation) or (parse_number(digits, POINT) if notation is SPACED_COMMA else None)
    if number is None or _goes_on_as_date(text, end) or (_is_year(digits) and _goes_on_as_year(text, end)):
        return None
    if len(digits) <= 2 and _ends_with_month(text, max(found.start() - 12, 0), found.start()):
        return None
    unit, unit_end, is_bound = _unit_after(text, end, found["currency"] or "")
    has_open_scale = unit is None or (unit.scale is None and unit_end == end)
    if unit and unit.scale is None:
        unit = unit._replace(scale=1)
    value = Decimal(number.value) * (-1 if found["minus"] or found["minus2"] or found["open"] else 1)
    # In 1亿2000万 the first part is not the figure.
    is_bound = is_bound or bool(_is_open_ended(text, unit_end)) or text[unit_end : unit_end + 1].isdigit()
    return Quantity(found.start(), end, unit_end, value, unit, is_bound, has_open_scale)


def _unit_after(text: str, at: int, currency: str) -> tuple[Unit | None, int, bool]:
    """The fullest unit that the next words give, and where the fewest that give it end."""
    unit, end = parse_unit(fold(currency)) if currency else None, at
    following = _UNIT_TEXT.match(text, at)
    if following is None or BREAK in following[0]:
        return unit, end, False
    start = following.end("bound") if following["bound"] else at
    for stop in _UNIT_ENDS.finditer(text, start, following.end()):
        longer = parse_unit(fold(f"{currency} {text[start : stop.end()]}"))
        if _opens_next_figure(text, stop.start()):
            break
        # A lone 万 that opens the next line is more likely the start of a name.
        if longer and longer != unit and not (longer.kind == "amount" and "\n" in text[at : stop.end()]):
            unit, end = longer, stop.end()
    return unit, end, bool(following["bound"])


def skip_links(text: str, at: int) -> tuple[int, bool]:
    """Past the brackets, colons and linking words after a name; and whether they make the value a limit."""
    is_bound = False
    while link := _LINK.match(text, at):
        at, is_bound = link.end(), is_bound or bool(link["bound"])
    return at, is_bound


def unit_before(printed: str, at: int) -> Unit | None:
    """The one that a name states after itself: 报酬（万元）, Revenue, $ million."""
    stated = _LAST_BRACKETS.search(printed, max(at - 2 * _LONGEST_UNIT, 0), at)
    statement = find_unit("".join(stated[0].splitlines()).strip(" :：")) if stated else None
    return statement.unit if statement else None


class Choice(NamedTuple):
    start: int
    end: int
    is_yes: bool | None
    """None where the boxes do not settle it."""


def read_choice(text: str, at: int, *, bare: bool) -> Choice | None:
    """Boxes before or after their words, a box alone or, if `bare`, a plain yes or no."""
    skipped = _BEFORE_BOXES.match(text, at)
    start = at = skipped.end() if skipped else at
    is_box_first = _box_at(text, at) is not None
    options: dict[bool, bool | None] = {}
    while len(options) < 2:
        box = _box_at(text, at) if is_box_first else None
        answer = _answer_at(text, box.end() if box else at)
        if answer is None or bool(answer["yes"]) in options:
            break
        box = box if is_box_first else _box_at(text, answer.end())
        options[bool(answer["yes"])] = box and bool(box["tick"])
        at = max(answer.end(), box.end() if box else 0)
    if not options:
        box = _box_at(text, start)
        return box and Choice(start, box.end(), bool(box["tick"]))
    if all(state is None for state in options.values()):
        return Choice(start, at, *options) if bare and len(options) == 1 and _ends_clause(text, at) else None
    # A font may give its tick no character, so that the ticked option is the one without a box.
    ticked = [is_yes for is_yes, state in options.items() if state] or [
        is_yes for is_yes, state in options.items() if state is None
    ]
    return Choice(start, at, ticked[0] if len(ticked) == 1 else None)


def next_choice(text: str, start: int, end: int) -> Choice | None:
    found = _next_boxes(text, start, end)
    return found and read_choice(text, found.start(), bare=False)


def box_before(text: str, at: int) -> Choice | None:
    box = _last_box(text, max(at - 8, 0), at)
    return box and Choice(box.start(), box.end(), bool(box["tick"]))


def ticked_options(text: str, at: int) -> list[tuple[int, int]] | None:
    """Where the words after each ticked box are, in a list of options; None if no such list starts there."""
    options = []
    while option := _OPTION.match(text, at):
        options.append(option)
        at = option.end() + (text[option.end() : option.end() + 1] in ("\n", BREAK))
    return [option.span("text") for option in options if option["tick"]] if options else None


def is_link(word: str) -> bool:
    return _LINK.fullmatch(word) is not None
