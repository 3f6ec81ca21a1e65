"""What a user types to find a text: it matches as a regex or as literal text."""

import re
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from tablesift.core.errors import Status, UnreadableError
from tablesift.language.text import CJK, fold, squeeze
from tablesift.rules.literals import required_texts, without_redundant

SECONDS_A_SEARCH = 2
_SHORTEST_PHRASE = 12
"""So long a text matches whatever its spaces, which PDFs misplace ("Balance Shee t"), and never by chance."""

has_syntax = re.compile(r"[\\.^$*+?{\[|()]").search
_TOKEN = re.compile(
    r"(?P<set>\[\^?\]?(?:\\.|[^\]\\])*\])|(?P<space>\s+|\\[snt ])|\{\d*,?\d*\}|\\[!-~]|\\?(?P<plain>[^ -~]|\{)",
    re.DOTALL,
)
_SET_MEMBER = re.compile(r"\\[ -~]|\\?(?P<plain>[^ -~]|\[)", re.DOTALL)
# Folding drops the spaces beside Chinese text, so a space in a pattern may match nothing there.
_SPACE = f"(?: |(?<=[ {CJK}])|(?=[{CJK}]))"


class Pattern:
    def __init__(self, text: str) -> None:
        self.text = text
        self.flaw: str | None = None
        """Why it is no valid regex, if so; it is then literal text alone."""
        self._literal = fold(text)
        self._phrase = squeeze(text) if len(squeeze(text)) >= _SHORTEST_PHRASE else None
        self._regex: Any = None
        literals = frozenset({squeeze(text)})
        if has_syntax(text):
            literals |= self._compile()
        self.literals = tuple(sorted(without_redundant(literals) - {""}))
        """Squeezed texts, one of which is in every text that matches; empty when unknown."""

    def _compile(self) -> frozenset[str]:
        import regex

        source = _TOKEN.sub(_for_folded_text, self.text)
        try:
            required = required_texts(source)
            self._regex = regex.compile(source, regex.IGNORECASE | regex.VERSION0)
        except (re.error, regex.error, OverflowError, RecursionError, ValueError) as error:
            self.flaw = getattr(error, "msg", str(error))
            return frozenset()
        return required

    def found_in(self, folded: str) -> bool:
        if self._literal in folded:
            return True
        squeezed = folded.replace(" ", "")
        if self._phrase and self._phrase in squeezed:
            return True
        if self._regex is None or not self.may_be_in(squeezed):
            return False
        try:
            return self._regex.search(folded, timeout=SECONDS_A_SEARCH) is not None
        except TimeoutError:
            reason = f"the pattern {self.text} took over {SECONDS_A_SEARCH} s on one text; simplify it"
            raise UnreadableError(Status.TIMED_OUT, reason) from None

    def may_be_in(self, squeezed: str) -> bool:
        return not self.literals or any(map(squeezed.__contains__, self.literals))


pattern = lru_cache(maxsize=4096)(Pattern)


def _for_folded_text(token: re.Match[str]) -> str:
    if token["set"]:
        return "[" + _SET_MEMBER.sub(lambda member: _escaped(member) or member[0], token["set"][1:])
    if token["space"]:
        return _SPACE
    escaped = _escaped(token)
    return f"(?:{escaped})" if len(escaped) > 1 else escaped or token[0]


def _escaped(token: re.Match[str]) -> str:
    plain = normalize("NFKC", token["plain"] or "")
    return re.escape(plain.casefold() if len(plain.casefold()) > 1 else plain)
