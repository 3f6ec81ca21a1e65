"""How texts are compared, and how wrapped lines become one text."""

import re
from collections.abc import Iterable
from unicodedata import normalize

CJK = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
"""A character class body: scripts that are written without spaces."""

_SPACE_BY_CJK = re.compile(f" (?:(?=[{CJK}])|(?<=[{CJK}] ))")
is_cjk = re.compile(f"[{CJK}]").match
_is_cut_number = re.compile(r"[-−(]?\d[\d,]*\.?\d?\n[\d,.]+[%)]?|-\n\d[\d,.]*%?|[-\d,.]+\n%").fullmatch
_is_whole_number = re.compile(r"[-−(]?(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+|\d+(?=%))[%)]?").fullmatch


def fold(text: str) -> str:
    """Without letter case, full-width forms, or spaces and line breaks next to Chinese text."""
    return _SPACE_BY_CJK.sub("", " ".join(normalize("NFKC", text).casefold().split()))


def squeeze(text: str) -> str:
    """As `fold`, with no spaces at all."""
    return "".join(normalize("NFKC", text).casefold().split())


def join_lines(lines: Iterable[str]) -> str:
    """Wrapped lines as one text: a space between words, none in Chinese, after a hyphen or inside a number."""
    joined = ""
    for line in lines:
        if joined and line and not _runs_on(joined, line):
            joined += " "
        joined += line
    return joined


def _runs_on(before: str, after: str) -> bool:
    if is_cjk(before[-1]) or is_cjk(after[0]):
        return True
    if before[-1] in "-/" and before[-2:-1].isalnum():
        return True
    return bool(_is_cut_number(f"{before}\n{after}") and (_is_whole_number(before + after) or before[-1] in ",."))
