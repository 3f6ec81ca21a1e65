"""One name for each item and column, however a report words it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from tablesift.language.kinds import numbering
from tablesift.language.text import fold, join_lines, squeeze
from tablesift.language.words.items import (
    CHINESE_NUMERAL,
    ITEM_NUMBERING,
    ITEM_REMARK,
    ITEM_SIGN,
    NOTE_MARK,
    OF_WHICH,
    OPPOSITE,
)
from tablesift.meaning.numbers import is_number
from tablesift.meaning.units import find_unit
from tablesift.panel.recipe import Alias, Parent
from tablesift.rules.match import any_found, may_be_found
from tablesift.rules.pattern import has_syntax

SEPARATOR = " / "
UNLABELLED = "(no label) after"
_MOST_NAMES = 16384

_NOTE_MARKS = re.compile(f"[¹²³⁰⁴-⁹①-⑳]+|⁽[^⁾]*⁾|{NOTE_MARK}|[*†]+$")
_OPENING = re.compile(f"(?:(?:{ITEM_NUMBERING}|{OF_WHICH}|{ITEM_SIGN}) ?)+", re.IGNORECASE)
_is_part = re.compile(OF_WHICH).match
_REMARK = re.compile(
    rf" ?\((?:{ITEM_REMARK})\)"
    rf"|/ ?\((?:{OPPOSITE})\)|\((?:{OPPOSITE})\) ?/| ?\((?:{OPPOSITE})\)",
    re.IGNORECASE,
)


@lru_cache(maxsize=16384)
def plain_name(label: str) -> str:
    """Without numbering, 其中：, 加：, 减：, units, note marks and hints on signs."""
    if (statement := find_unit(label)) and statement.text != label.strip():
        label = label.replace(statement.text, "")
    name = join_lines(normalize("NFKC", _NOTE_MARKS.sub("", label)).split())
    if opening := _OPENING.match(name):
        name = name[opening.end() :] or name
    return " ".join(_REMARK.sub("", name).split()).strip(":,/% ") or name


class Aliases:
    """The first regex that matches gives the name. A later text overrules it, so users can simply add to a preset."""

    def __init__(self, entries: Iterable[tuple[str, Sequence[str]]]) -> None:
        self._entries = [
            (
                name,
                {squeeze(form) for text in (name, *wordings) for form in (text, plain_name(text))},
                tuple(f"^(?:{text})$" for text in wordings if has_syntax(text)),
            )
            for name, wordings in entries
        ]
        self._texts = {text for _, texts, _ in self._entries for text in texts}
        self._patterns = tuple(pattern for *_, patterns in self._entries for pattern in patterns)
        self._alias = lru_cache(maxsize=_MOST_NAMES)(self._look_up)
        self.resolve = lru_cache(maxsize=_MOST_NAMES)(self._resolve)

    def _resolve(self, name: str) -> str:
        return self._alias(name) or _in_one_case(name)

    def knows(self, name: str) -> bool:
        return self._alias(name) is not None

    def _look_up(self, name: str) -> str | None:
        folded, forms, found = fold(name), {squeeze(name)}, None
        may_match = may_be_found(self._patterns, folded)
        for alias, texts, patterns in self._entries if may_match or forms <= self._texts else ():
            if not forms.isdisjoint(texts) or (may_match and found is None and any_found(patterns, folded)):
                found = alias
                forms.add(squeeze(alias))
        return found


def _in_one_case(name: str) -> str:
    """One report prints NET SALES and the next Net Sales."""
    return name.capitalize() if name.isascii() and " " in name and (name.isupper() or name.istitle()) else name


@lru_cache(maxsize=256)
def item_aliases(aliases: tuple[Alias, ...]) -> Aliases:
    return Aliases((alias.item, alias.also) for alias in aliases if alias.item)


@lru_cache(maxsize=256)
def column_aliases(aliases: tuple[Alias, ...]) -> Aliases:
    return Aliases((alias.column, alias.also) for alias in aliases if alias.column)


class Wording(NamedTuple):
    """A row of a table, or a caption."""

    label: str
    name: str
    is_heading: bool
    figures: tuple[str, ...] = ()


def distinct_names(lines: Sequence[Wording], parents: Sequence[Parent]) -> list[str]:
    """Each line's name, with its parent's in front where the rules ask for it or the name occurs twice.

    A line that only repeats an earlier one, figures and all, gets the empty name.
    """
    names = _with_declared_parents([line.name for line in lines], parents)
    first: dict[tuple[str, tuple[str, ...]], int] = {}
    for at, line in enumerate(lines):
        if first.setdefault((names[at], line.figures), at) != at and any(map(is_number, line.figures)):
            names[at] = ""
    counts = Counter([name for name, line in zip(names, lines, strict=True) if not line.is_heading])
    seen: Counter[str] = Counter()
    for at, line in enumerate(lines):
        if names[at] and not line.is_heading and counts[names[at]] > 1:
            if parent := _printed_parent(lines, at):
                names[at] = f"{parent}{SEPARATOR}{names[at]}"
            seen[names[at]] += 1
            if seen[names[at]] > 1:
                names[at] += f" ({seen[names[at]]})"
    return names


def _with_declared_parents(names: Sequence[str], parents: Sequence[Parent]) -> list[str]:
    qualified = list(names)
    present = set(names)
    for parent in (one for one in parents if not present.isdisjoint(one.item)):
        above = None
        for at, name in enumerate(names):
            if above and name in parent.item:
                qualified[at] = parent.name or f"{above}{SEPARATOR}{name}"
            if name in parent.under or name in parent.until:
                above = name if name in parent.under else None
    return qualified


_PARENT_REACH = 60


def _printed_parent(lines: Sequence[Wording], at: int) -> str | None:
    """The row above a 其中 row; else the nearest heading, or the nearest row that is numbered in another style."""
    label = fold(lines[at].label)
    for above in reversed(lines[max(0, at - _PARENT_REACH) : at]):
        other = fold(above.label)
        if above.name == lines[at].name or _is_part(other):
            continue
        if _is_part(label) or above.is_heading or _numbering(other) not in ("", _numbering(label)):
            return above.name
    return None


def _numbering(label: str) -> str:
    """The style alone: 1. and 2. give the same."""
    numbered = numbering(label)
    return re.sub(CHINESE_NUMERAL, "I", re.sub(r"\d+", "1", numbered[0])) if numbered else ""
