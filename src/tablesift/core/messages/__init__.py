"""tablesift's own texts in the user's language.

The program, its indexes and its rules know only English. A text is looked up in a catalogue where it leaves the
program, so a message that is made of several, or has names and numbers in it, is known by its pattern.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from tablesift.core.errors import UsageError

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_HOLES = {"": r"(?:(?![:;] | · ).)*?", "*": ".*?", "n": r"[-\d.,% ]+?", "m": ".+?", "w": "[a-z][a-z ]+"}
_HOLE = re.compile(r"\{([*nmw]?)\}")
_SEPARATOR = re.compile(r"([:;,] | · |\n)")
_IN_CHINESE = {": ": "：", "; ": "；", ", ": "，"}
_MOST_PIECES_A_MESSAGE = 12
"""Unless it ends the text, as one with a long list does."""
_LONGEST_TEXT = 5000
_language: ContextVar[Language] = ContextVar("language", default="en")


class _Pattern(NamedTuple):
    regex: str
    literal: str
    """Its longest fixed part."""
    holes: list[str]
    translation: str


class _Catalogue(NamedTuple):
    titles: dict[str, str]
    fixed: dict[str, str]
    patterns: list[_Pattern]
    """The most particular first."""


def current_language() -> Language:
    return _language.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Outputs that this thread writes within the block have their titles, statuses and remarks in that language."""
    if language not in LANGUAGES:
        raise UsageError(f"the language is “{language}”, but must be one of {', '.join(LANGUAGES)}")
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def title(text: str) -> str:
    """The name of a sheet, a column or a preset's rule. Any other text stays as it is."""
    return text if (language := _language.get()) == "en" else _catalogue(language).titles.get(text, text)


def translate(text: str) -> str:
    """A status or a message, or several in a row. What the catalogue does not know stays as it is."""
    language = _language.get()
    return text if language == "en" or not 0 < len(text) <= _LONGEST_TEXT else _translate(text, language)


@lru_cache(maxsize=4096)
def _translate(text: str, language: Language) -> str:
    """From the left, the longest run of pieces that is one message."""
    patterns = [pattern for pattern in _catalogue(language).patterns if pattern.literal in text]
    pieces, done, start, was_known = _SEPARATOR.split(text), "", 0, False
    while start < len(pieces):
        shorter = range(min(len(pieces), start + 2 * _MOST_PIECES_A_MESSAGE - 1), start, -2)
        for end in dict.fromkeys((len(pieces), *shorter)):
            if known := _whole("".join(pieces[start:end]), patterns, language):
                break
        # Between two unknown pieces, a comma may be part of a name.
        separator = pieces[start - 1] if start else ""
        done += (_IN_CHINESE.get(separator, separator) if known or was_known else separator) + (known or pieces[start])
        start, was_known = end + 1, bool(known)
    return done


def _whole(text: str, patterns: list[_Pattern], language: Language) -> str | None:
    fixed, bare = _catalogue(language).fixed, text.lstrip(" ")
    indent = text[: len(text) - len(bare)]
    if bare in fixed:
        return indent + fixed[bare]
    for pattern in patterns:
        if pattern.literal in bare and (found := re.fullmatch(pattern.regex, bare)):
            filled = list(zip(pattern.holes, found.groups(), strict=True))
            if all(part in fixed for hole, part in filled if hole == "w"):
                parts = (_translate(part, language) if hole in ("m", "w") else part for hole, part in filled)
                return indent + pattern.translation.format(*parts)
    return None


@cache
def _catalogue(language: Language) -> _Catalogue:
    titles, messages = (_entries(f"{language}.{part}.txt") for part in ("titles", "messages"))
    patterns = []
    for english in sorted(filter(_HOLE.search, messages), key=lambda text: -len(_HOLE.sub("", text))):
        literals, holes = (parts := _HOLE.split(english))[::2], parts[1::2]
        groups = [
            f"({_HOLES['*' if before.endswith('“') and not hole else hole]})"
            for before, hole in zip(literals, holes, strict=False)
        ]
        regex = "".join(re.escape(literal) + group for literal, group in zip(literals, [*groups, ""], strict=True))
        patterns.append(_Pattern(regex, max(literals, key=len), holes, messages.pop(english)))
    return _Catalogue(titles, messages, patterns)


def _entries(name: str) -> dict[str, str]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return dict(line.split(" => ") for line in lines if " => " in line and not line.startswith("# "))
