"""A line cut into phrases: stretches of text that surely lie in one cell."""

import re
from itertools import pairwise
from typing import Final

from tablesift.language.kinds import is_nil, is_period
from tablesift.language.text import is_cjk
from tablesift.language.words.layout import (
    BULLETS,
    CHINESE_NUMERAL,
    ITEM_PREFIX,
    NOTE_PREFIX,
    ONE_CHARACTER_ANSWERS,
    SPREAD_TITLES,
    TICKS,
)
from tablesift.language.words.periods import CHINESE_DAY, DAY_MARK
from tablesift.meaning.numbers import is_number
from tablesift.readers.paged.geometry.lines import Line, fuse, group_lines
from tablesift.readers.paged.geometry.page import Glyphs, Run

# In font sizes.
_WORD_SPACE = 0.64
_STRETCHED_SPACE = 1.4
_SPACE_BETWEEN_FIGURES = 0.36
_AFTER_MARKER = 2.6
_RANGE_SPACE = 0.45
_AFTER_DOLLAR = 30
_AFTER_SIGN = 9
_BEFORE_TAIL = 1.5
_BEFORE_PERCENT = 3.0
_SPACE_AFTER_FIGURE = 0.15
_SPREAD_KNOWN_TITLE = 9.0
_SPREAD_LABEL = 4.2
_SPREAD_TITLE = 2.2
_SAME_SPACE = 0.06

# Shares and ratios.
_AROUND_RANGE = 1.5
_EVEN_SPACES = 0.7

# Counts.
_PARTS_OF_A_DATE = 6

is_marker = re.compile(
    rf"[{BULLETS}✓☑√*]"
    rf"|[(（]?(?:\d{{1,2}}|[a-zA-Zа-я]|[ivx]{{1,4}}|{CHINESE_NUMERAL})[)）][.、]?"
    rf"|(?:\d{{1,2}}|[a-zA-Z]|[IVXivx]{{1,4}}|{CHINESE_NUMERAL})[.、．]"
    rf"|\[[\w+]{{1,9}}\]|[①-⑳]|{ITEM_PREFIX}|{NOTE_PREFIX}"
).fullmatch
is_title_mark = re.compile(r"(?:\([1-9]\) ?)+|3[01]|1").fullmatch
"""A figure that may be a wrapped title's last line: the mark of a note, or the day of a date."""
_is_plain_figure = re.compile(r"[-−–+(<>~≈$]{0,2} ?\d[\d,.]*%?(?: ?\))?[%*†‡]*").fullmatch
_is_tick = re.compile(f"[{TICKS}]").fullmatch
_has_early_digit = re.compile(r"(?![^\W\d]{5})\D{0,16}+\d").match
_is_measurement = re.compile(
    r"[-−–+(<>~≈≤≥$]{0,2} ?(?:\d{1,3}(?: \d{3})+(?= \()|\d*\.?\d[\d,.]*)(?:[eE][-−+]?\d+)?[%*∗†‡]* ?"
    r"(?:[kKMBGx×]|m?s|[±(/\[+−↑↓][-−–+±\d.,%*()\[\]/↑↓ ]+|(?:(?<= )[-–—~～] |(?<=%)[-–—~～])\d[\d,.]*%?)?"
).fullmatch
_find_figure_pair = re.compile(r"[\d%)–—-] [-−–—($]?[\d.–—$]|[^\W\d] \$? ?\(?\d+[.,]\d|\d [-–—]$").search
_find_next_sign = re.compile(r"(?<=[\d)%–—-]) ?(?:\$ ?\(?|\( ?\$?)$").search
_is_spaced_bracket = re.compile(r"\$? ?\( ?\$? ?[\d,.]+%? ?\)%?").fullmatch
_is_in_thousands = re.compile(r"\(?\D{0,4}[$€£¥'’]['’]?000s?\)?").fullmatch
_is_day = re.compile(CHINESE_DAY).fullmatch
_is_spread_title = re.compile(SPREAD_TITLES).fullmatch
_find_leader = re.compile(r" ?(?:[.·…_] ?){4,}|…{2,}").search
_CURRENCY_SIGNS = frozenset(["$", "€", "£", "¥", "￥", "US$", "HK$", "$(", "$ (", "($", "("])
_SIGNS = frozenset("$×…")
"""Alone in a cell these are nil, but on a line they belong to the text beside them."""
_BULLETS = frozenset("•‧·▪\uf0b7")
_DASHES = frozenset("-–—~～")
_FIGURE_ENDS = "0123456789%"
_TAILS = frozenset(["%", ")", ")%", "%)", "）"])

_WORDS: Final = 0
_PERIOD: Final = 1
_AMOUNT: Final = 2
_MOST_REMEMBERED: Final = 8192
_sorts: Final[dict[str, int]] = {}


def is_figure(text: str) -> bool:
    """A number, a measurement such as 1.2 ± 0.3 or 3 – 5, or the dash that stands for none."""
    return _sort_of(text) != _WORDS


def is_amount(text: str) -> bool:
    """A figure that is no year."""
    return _sort_of(text) == _AMOUNT


def _sort_of(text: str) -> int:
    # Each text is asked about many times, and compiled code reads a dict faster than it calls `lru_cache`.
    if (sort := _sorts.get(text)) is None:
        if len(_sorts) >= _MOST_REMEMBERED:
            _sorts.clear()
        sort = _sorts[text] = _WORDS if not _reads_as_figure(text) else _PERIOD if is_period(text) else _AMOUNT
    return sort


def _reads_as_figure(text: str) -> bool:
    if not _has_early_digit(text):
        return bool(_is_tick(text) or is_nil(text)) and text not in _SIGNS
    return not _is_in_thousands(text) and bool(_is_plain_figure(text) or _is_measurement(text) or is_number(text))


def split_phrases(line: Line, glyphs: Glyphs) -> list[Run]:
    runs = line.runs
    text = runs[0].text if len(runs) == 1 else "|".join([run.text for run in runs])
    if " " in text or "…" in text or ".." in text:
        runs = [part for run in runs for piece in _without_leaders(run, glyphs) for part in _apart(piece, glyphs)]
    if "(|" in text or "$|" in text:
        runs = [part for run in runs for part in _without_next_sign(run, glyphs)]
    if ".|.|.|." in text or "·|·|·|·" in text:
        runs = [run for run in runs if run.text not in (".", "·")]
    if len(runs) < 2:
        return runs
    gaps = [(b.left - a.right) / line.size for a, b in pairwise(runs)]
    if _is_justified(runs, gaps):
        return [fuse(runs)]
    groups = [[runs[0]]]
    for run, gap in zip(runs[1:], gaps, strict=True):
        if _belongs(groups[-1], run, gap, len(groups) == 1):
            groups[-1].append(run)
        else:
            groups.append([run])
    phrases = [group[0] if len(group) == 1 else _fuse_signs(group) for group in groups]
    if DAY_MARK in text:
        phrases = _with_dates(phrases)
    return _with_ranges(phrases) if len(phrases) > 2 and min(gaps) < _RANGE_SPACE else phrases


def _with_dates(phrases: list[Run]) -> list[Run]:
    """A date that is spread over its column, as in Taiwan's statements, is one title and holds no figures."""
    joined: list[Run] = []
    for phrase in phrases:
        joined.append(phrase)
        if phrase.text[-1] != DAY_MARK or is_period(phrase.text):
            continue
        for count in range(min(_PARTS_OF_A_DATE, len(joined)), 1, -1):
            parts = joined[-count:]
            is_close = all(b.left - a.right < _SPREAD_LABEL * a.size for a, b in pairwise(parts))
            if is_close and _is_day(text := "".join([part.text for part in parts])):
                joined[-count:] = [fuse(parts)]
                joined[-1].text = text.replace(" ", "")
                break
    return joined


def _with_ranges(phrases: list[Run]) -> list[Run]:
    """A dash close between two figures, with more room on both sides of them, makes a range and is no nil."""
    for i in range(len(phrases) - 3, -1, -1):
        low, dash, *rest = phrases[i : i + 4]
        if dash.text in _DASHES and rest and low.text[-1] in _FIGURE_ENDS and rest[0].text[0].isdigit():
            inner = max(dash.left - low.right, rest[0].left - dash.right)
            outer = [b.left - a.right for a, b in (*pairwise(phrases[max(0, i - 1) : i + 1]), *pairwise(rest))]
            if inner < _RANGE_SPACE * dash.size and all(gap > _AROUND_RANGE * inner for gap in outer):
                phrases[i : i + 3] = [fuse(phrases[i : i + 3])]
    return phrases


def _fuse_signs(group: list[Run]) -> Run:
    phrase = fuse(group)
    if (group[0].text in _CURRENCY_SIGNS or group[-1].text in _TAILS) and len(group) < 4:
        phrase.text = "".join(run.text for run in group)
    if _is_spaced_bracket(phrase.text):
        phrase.text = phrase.text.replace(" ", "")
    if group[0].text == "(":
        # It may touch the column before, so the gutter is after it.
        phrase.left = max(phrase.left, group[1].left - _WORD_SPACE * phrase.size)
    return phrase


def _belongs(group: list[Run], run: Run, gap: float, opens_line: bool) -> bool:
    before, after = group[-1].text, run.text
    if before in _CURRENCY_SIGNS:
        is_more_sign = after in _CURRENCY_SIGNS and {before, after} == {"(", "$"}
        return (is_more_sign or is_figure(after)) and gap < (_AFTER_DOLLAR if "$" in before else _AFTER_SIGN)
    if after == "%" and gap < _BEFORE_PERCENT and is_amount(before):
        return True
    if after in _TAILS and gap < _BEFORE_TAIL:
        return is_figure(before) or gap < _WORD_SPACE
    if (after in _CURRENCY_SIGNS and is_figure(before)) or (before == after and len(after) > 2):
        return False
    if gap < _WORD_SPACE:
        is_space = gap < (_SPACE_AFTER_FIGURE if is_figure(before) else _SPACE_BETWEEN_FIGURES)
        return is_space or not (is_figure(after) or after in _CURRENCY_SIGNS) or before[-1] in "±=×<>,"
    if len(after) == 1 and _is_spread_title(before + after):
        return gap < _SPREAD_KNOWN_TITLE
    if len(before) == 1 == len(after) and is_cjk(before) and is_cjk(after):
        return (
            gap < _SPREAD_LABEL
            and (opens_line or gap < _SPREAD_TITLE)
            and not {before, after} & {*ONE_CHARACTER_ANSWERS, "－", "—", "％"}
        )
    may_be_listed = opens_line or (before in _BULLETS and after[:2].isalpha() and len(after) > 2)
    return (
        may_be_listed and len(group) == 1 and gap < _AFTER_MARKER and bool(is_marker(before)) and not is_figure(after)
    )


def _is_justified(runs: list[Run], gaps: list[float]) -> bool:
    """Whether the gaps are word spaces stretched alike to fill a line."""
    if len(runs) < 4 or max(gaps) > _STRETCHED_SPACE or 2 * len({run.text for run in runs}) <= len(runs):
        return False
    usual = sorted(gaps)[len(gaps) // 2]
    alike = sum(abs(gap - usual) < _SAME_SPACE for gap in gaps)
    return (
        alike > _EVEN_SPACES * len(gaps)
        and sum(run.text[0].islower() or is_cjk(run.text) for run in runs) > len(runs) / 2
    )


def _without_leaders(run: Run, glyphs: Glyphs) -> list[Run]:
    text = run.text
    may_have_leader = ".." in text or ". . " in text or "·" in text or "…" in text or "_" in text
    if run.sideways or not may_have_leader or not (leader := _find_leader(text)):
        return [run]
    stretches = (run.start, run.start + leader.start()), (run.start + leader.end(), run.stop)
    return [glyphs.part(run, start, stop) for start, stop in stretches if start < stop]


def _without_next_sign(run: Run, glyphs: Glyphs) -> list[Run]:
    """The bracket or currency sign that opens a cell may stand closer to the figure before it than to its own."""
    sign = None if run.sideways or run.text[-1] not in "($" else _find_next_sign(run.text)
    if sign is None or not glyphs.text.startswith(run.text, run.start):
        return [run]
    cut = run.start + sign.start()
    return [glyphs.part(run, run.start, cut), glyphs.part(run, cut, run.stop)]


def _apart(run: Run, glyphs: Glyphs) -> list[Run]:
    """Figures of close columns that came as one run."""
    start, _, last = run.text.rpartition(" ")
    if not start or run.sideways or not (last == "$" or is_figure(last)):
        return [run]
    if not _find_figure_pair(run.text) or is_figure(run.text):
        return [run]
    words = glyphs.words(run)
    first = len(words)
    while first and (is_figure(words[first - 1].text) or words[first - 1].text == "$"):
        first -= 1
    cuts = [run.start]
    for i in range(max(first, 1), len(words)):
        before, word = words[i - 1], words[i]
        is_wide = word.left - before.right > _SPACE_BETWEEN_FIGURES * run.size
        is_digit_group = before.text[-1].isdigit() and word.text[:3].isdigit()
        is_one = is_digit_group or (is_title_mark(word.text) and is_period(before.text))
        if is_wide or (i > first and len(words) - first > 2 and not is_one):
            cuts.append(word.start)
    return [glyphs.part(run, start, stop) for start, stop in pairwise([*cuts, run.stop])]


def phrase_lines(runs: list[Run], glyphs: Glyphs) -> list[Line]:
    """Lines whose runs are phrases."""
    lines = group_lines(runs)
    for line in lines:
        line.runs = split_phrases(line, glyphs)
    return [line for line in lines if line.runs]
