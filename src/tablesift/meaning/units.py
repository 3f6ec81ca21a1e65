"""Statements of unit: a line of their own (单位：万元), or part of a caption, row label or column title."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from tablesift.language.text import fold
from tablesift.language.words import units as words

UnitKind = Literal["money", "percent", "shares", "per share", "count", "people", "ratio", "amount"]


class Unit(NamedTuple):
    kind: UnitKind
    """`amount` is a bare magnitude ("in millions"); `ratio` is a ratio that does not say whether it is in percent.

    `people` is what a label implies; its numbers are of the kind `count`.
    """
    scale: int | float | None
    currency: str | None = None
    share_scale: int | float | None = None
    """Where the statement makes an exception for numbers of shares."""


class Statement(NamedTuple):
    text: str
    unit: Unit


CENT = 0.01
UNSTATED = Unit("amount", None)
_LONGEST_UNIT = 160
_TOKENS: tuple[tuple[str, str, int | float | str | None], ...] = (
    *(("percent", pattern, scale) for pattern, scale in words.SHARES_OF_A_WHOLE.items()),
    *(("magnitude", pattern, scale) for pattern, scale in words.MAGNITUDES.items()),
    *(("currency", pattern, code) for pattern, code in words.CURRENCIES.items()),
    ("currency", words.UNNAMED_CURRENCY, None),
    ("cents", words.CENTS, None),
    ("yuan", words.PLAIN_MONEY, None),
    ("shares", words.SHARES, None),
    ("count", words.MEASURES, None),
    ("filler", f"{words.CURRENCY_LABEL}|{words.UNIT_FILLERS}", None),
)
_SIGNS = "$€£₽¥"


@cache
def _token_pattern() -> re.Pattern[str]:
    # A word of an alphabet must end where the token does.
    alternatives = "|".join(f"({pattern})" for _, pattern, _ in _TOKENS)
    return re.compile(f"(?:{alternatives})(?:(?<![a-zа-я])|(?![a-zа-я]))[ .]*")


@lru_cache(maxsize=4096)
def parse_unit(folded: str) -> Unit | None:
    """The unit that a folded text names, when it holds nothing else: 人民币千元, in millions, тыс. руб., 元/股."""
    text, _, denominator = folded.strip().partition("/")
    found: dict[str, int | float | str | None] = {}
    position = 0
    while position < len(text):
        token = _token_pattern().match(text, position)
        if token is None or token.lastindex is None:
            return None
        role, _, meaning = _TOKENS[token.lastindex - 1]
        found.setdefault(role, meaning)
        if role == "currency" and token[0].endswith(words.YUAN):
            found.setdefault("yuan", None)
        position = token.end()
    if len(denominator) > 12 or any(map(str.isdigit, denominator)):
        return None
    return _unit_of(found, per_share=denominator.strip() in words.A_SHARE)


def _unit_of(found: dict[str, int | float | str | None], per_share: bool) -> Unit | None:
    if isinstance(fraction := found.get("percent"), float):
        return None if "magnitude" in found else Unit("percent", fraction)
    if "cents" in found:
        code = found.get("currency")
        return Unit("per share" if per_share else "money", CENT, code if isinstance(code, str) else None)
    magnitude = found.get("magnitude")
    scale = magnitude if isinstance(magnitude, int) else None
    if "currency" in found or "yuan" in found:
        code = found.get("currency", "CNY")
        # A currency alone ($, 人民币) leaves the scale to a statement further out.
        scale = scale or (1 if "yuan" in found or per_share else None)
        return Unit("per share" if per_share else "money", scale, code if isinstance(code, str) else None)
    if "shares" in found:
        return Unit("amount", scale) if scale and "filler" in found else Unit("shares", scale or 1)
    if "count" in found:
        return Unit("count", scale or 1)
    return Unit("amount", scale) if scale else None


_may_state_unit = re.compile(words.MAY_STATE_UNIT).search
_LABEL = re.compile(f"({words.ORGANISATION_LABEL})|{words.UNIT_LABEL}")
_EXCEPTION = re.compile(f"[-–—,;( ]+(?:{words.EXCEPTION})")
_OPENING_EXCEPTION = re.compile(f"^{words.OPENING_EXCEPTION},?")
_BRACKETED = re.compile(r"[(（]([^()（）]+)(?:[)）]|$)")
_TRAILING = re.compile(rf"(?:[,，/] ?|\s(?={words.OPENS_A_UNIT}))([^,，/]+?)[:：]?$", re.IGNORECASE)
_CLAUSES = re.compile("[,;、。()]")
_SHARES_EXCEPTED = re.compile(words.SHARES_IN)
_OPENS_WITH_SHARES = re.compile(words.SHARES_IN + words.AFTER_CLAUSE)
_AWARDS_IN = re.compile(words.AWARDS_IN)
_are_shares_whole = re.compile(words.SHARES_EXCEPTED).search
_are_some_shares_whole = re.compile(words.SOME_SHARES_EXCEPTED).search
_is_bare_noun = re.compile(words.COUNTED_NOUN, re.IGNORECASE).fullmatch
_openings_of_unit = re.compile(f"{words.END_OF_PERIOD}|{words.BEFORE_A_MAGNITUDE}").finditer
_said_to_be_in = re.compile(words.SAID_TO_BE_IN, re.IGNORECASE).search
_LAST_BRACKET = re.compile(" ?[(（][^()（）]*[)）]$")
_LONGEST_TITLE = 70
_CURRENCY_LABEL = re.compile(words.CURRENCY_LABEL)
_RAISED_POWER = re.compile("(?<=10)(?=[²³⁴-⁹])")
_ZEROS = re.compile(r"(?<![\d,.])([1'’])((?:[, ]?0){2,9})(?![,.]?\d)s?" + words.ZEROS_WORDS)
_hints_at_scale = re.compile(f"[^/]*(?:{words.HINTS_AT_SCALE})").match


def _parse_statement(printed: str) -> Unit | None:
    """As `parse_unit`, allowing a label, brackets, exceptions and further units after the first."""
    text = _OPENING_EXCEPTION.sub(
        "", fold(_RAISED_POWER.sub("^", printed) if "10" in printed else printed).strip("()[]:。 ")
    )
    label = _LABEL.match(text)
    if label and label[1]:
        return None
    main = _EXCEPTION.split(text[label.end() :] if label else text, 1)[0]
    if shares_first := _OPENS_WITH_SHARES.match(main):
        shares, money = parse_unit(shares_first[1]), _parse_statement(main[shares_first.end() :])
        if shares and money and money.scale:
            return money._replace(share_scale=shares.scale)
    if (awards := _AWARDS_IN.fullmatch(main)) and (shares := parse_unit(awards[1])):
        return Unit("amount", None, share_scale=shares.scale)
    if "00" in main:
        main = _ZEROS.sub(lambda zeros: _as_power(zeros) if label or zeros[1] != "1" or zeros[4] else zeros[0], main)
    first, *others = _CLAUSES.split(_CURRENCY_LABEL.sub(",", main).strip("(, "))
    if label and first == "%" and others and parse_unit(others[0]):
        first = others.pop(0)
    unit = parse_unit(first)
    if unit is None:
        return _unlisted_unit(first) if label else None
    for other in filter(None, others):
        further = parse_unit(other)
        if further is None and not label:
            return None
        if (
            further
            and further.kind == "money"
            and unit.kind in ("shares", "count")
            and further.scale not in (None, unit.scale)
        ):
            # In 股、万元 the labels tell shares from money; in 吨、万元 nothing says which figure is which.
            return further._replace(share_scale=unit.scale) if unit.kind == "shares" else UNSTATED
        if further and (further.scale or 1) > 1 and _lacks_magnitude(first, unit, further):
            unit = unit._replace(scale=further.scale)
        elif further and further.currency and unit.kind in ("money", "amount"):
            unit = unit._replace(kind="money", currency=further.currency)
    if excepted := _SHARES_EXCEPTED.search(text):
        shares = parse_unit(excepted[1])
        unit = unit._replace(share_scale=shares and shares.scale)
    elif _are_shares_whole(text):
        unit = unit._replace(share_scale=1)
    elif unit.kind == "amount" and _are_some_shares_whole(text):
        unit = unit._replace(kind="money")  # which leaves the scale of shares open
    spelt_out = label or first.startswith(words.SPELT_OUT)
    return unit._replace(scale=1) if unit.scale is None and spelt_out else unit


def _lacks_magnitude(first: str, unit: Unit, further: Unit) -> bool:
    """Whether the first clause only names what the next one counts: Shares (in thousands), 美元，百萬元."""
    if further.kind == "amount":
        return unit.kind in ("money", "shares", "count") and unit.scale in (None, 1)
    return further.kind == "money" and _is_currency_name(first)


def _as_power(zeros: re.Match[str]) -> str:
    """10,000 and ’0,000 are 10^4; 100 million is 10^8."""
    return f"10^{zeros[2].count('0') + (6 if zeros[3] else 0)}"


def _is_currency_name(folded: str) -> bool:
    token = _token_pattern().fullmatch(folded)
    return bool(
        token and token.lastindex and _TOKENS[token.lastindex - 1][0] == "currency" and folded.endswith(words.YUAN)
    )


def _unlisted_unit(name: str) -> Unit | None:
    """After 单位： any short name is a measure (万标准箱, mg/l), unless it names an organisation."""
    name = name.strip()
    if not 0 < len(name) <= 8 or name.endswith(words.ORGANISATION_ENDINGS):
        return None
    magnitude = next(filter(None, (parse_unit(name[:length]) for length in (4, 3, 2, 1))), None)
    if magnitude and magnitude.kind == "amount":
        return Unit("count", magnitude.scale)
    # An unknown wording with money or a multiplier in it must not pass for a scale of 1.
    return UNSTATED if _hints_at_scale(name) else Unit("count", 1)


def is_unit_line(line: str) -> bool:
    """Whether the line states a unit and nothing else."""
    if not _may_state_unit(line) or words.BEFORE_UNIT_CODE in line:
        return False
    return _whole_unit(line.strip()) is not None and find_unit(line) is not None


@lru_cache(maxsize=1024)
def _whole_unit(line: str) -> Unit | None:
    is_likely = len(line) <= _LONGEST_UNIT and line not in _SIGNS and not _is_bare_noun(line)
    return _parse_statement(line) if is_likely else None


def magnitude_line(line: str) -> Unit | None:
    """The unit of a line that only says that amounts are in thousands, millions or the like."""
    unit = _whole_unit(line.strip()) if is_unit_line(line) else None
    return unit if unit and unit.kind in ("money", "amount") and (unit.scale or 1) > 1 else None


@lru_cache(maxsize=8192)
def find_unit(line: str) -> Statement | None:
    """The unit that a line states: as a whole, after 单位：, in brackets, or at its end after a comma or a date."""
    if not _may_state_unit(line):
        return None
    line = line.partition(words.BEFORE_UNIT_CODE)[0].strip()
    if unit := _whole_unit(line):
        # 美元 alone, as a row of a table in 千元, names a currency and says nothing of the scale.
        unit = unit._replace(scale=None) if _is_currency_name(fold(line)) else unit
        return None if line.endswith("。") and words.UNIT_WORD not in line else Statement(line, unit)
    tail = line[-_LONGEST_UNIT:]
    for bracketed in reversed(list(_BRACKETED.finditer(tail))):
        if not _is_about_a_figure(tail, bracketed) and (unit := _parse_statement(bracketed[1])):
            return Statement(bracketed[0], unit)
    for label in _PRINTED_LABEL.finditer(tail):
        is_bracketed = tail[: label.start()].endswith(("(", "（"))
        if not label[1] and not is_bracketed and (unit := _parse_statement(tail[label.start() :])):
            return Statement(tail[label.start() :], unit)
    if (trailing := _TRAILING.search(tail)) and (unit := _parse_statement(trailing[1])):
        is_denominator = trailing[0][0] == "/" and unit.kind in ("count", "shares") and unit.scale == 1
        return None if is_denominator else Statement(trailing[1], unit)
    return _at_the_end(line) if len(line) <= _LONGEST_TITLE else None


def _at_the_end(title: str) -> Statement | None:
    """2022 $’000, 二零二五年千港元, 股本人民幣百萬元."""
    title = _LAST_BRACKET.sub("", title)
    for opening in _openings_of_unit(title):
        unit = _parse_statement(rest := title[opening.end() :])
        if unit and (unit.kind == "money" or (unit.kind == "shares" and unit.scale != 1)):
            return Statement(rest, unit)
    return None


def find_unit_in_words(text: str) -> Statement | None:
    """A magnitude inside a sentence or a longer bracket: Amounts for both years are in millions and net of tax."""
    found = _said_to_be_in(text)
    unit = parse_unit(fold(found[1])) if found else None
    return Statement(found[1], unit) if found and unit else None


_PRINTED_LABEL = re.compile(_LABEL.pattern.replace(":)", "\\s*[:：])"), re.IGNORECASE)
_ends_with_amount = re.compile(r"[0-9][.,][0-9]+ ?$").search


def _is_about_a_figure(line: str, bracketed: re.Match[str]) -> bool:
    """In 境外资产 1,234.50（单位：元）, the unit is that one figure's."""
    return bool(_ends_with_amount(line, 0, bracketed.start()))
