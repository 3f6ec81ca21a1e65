"""The text of a cell or paragraph, from the characters that a file stores."""

import re

from tablesift.language.text import join_lines

_BREAK_BETWEEN_NUMBERS = re.compile(r"(?:(?<=\d)|(?<=^-))\n(?=[-\d])")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\x00-\x08]")
_SUPERSCRIPTS = str.maketrans("0123456789()+-−abcdef", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁺⁻⁻ᵃᵇᶜᵈᵉᶠ")
_is_mark = re.compile(r"[-−+\d(),.* ]+|\(?[a-f](?:,[a-f])*\)?").fullmatch


def split_lines(text: str) -> list[str]:
    """The lines that are not blank, with single spaces."""
    lines = (" ".join(line.split()) for line in _INVISIBLE.sub("", text).splitlines())
    return [line for line in lines if line]


def one_line(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text.strip()
    # A break that the author typed never cuts a number in two, as wrapping may.
    return join_lines(_BREAK_BETWEEN_NUMBERS.sub(" ", "\n".join(split_lines(text))).split("\n"))


def raised(text: str) -> str:
    """A note mark or power in superscript characters, so that it does not run into the number before it."""
    return text.translate(_SUPERSCRIPTS) if _is_mark(text) else text
