"""How texts are compared, and how wrapped lines become one text."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from tablesift.language.words.layout import RUSSIAN_AFTER_HYPHEN

CJK = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
"""A character class body: scripts that are written without spaces."""

_WORD_LENGTH = 12
"""In characters: as much of a hyphenated word as is looked at."""
_MOST_NUMBER_LINES = 15

_SPACE_BY_CJK = re.compile(f" (?:(?=[{CJK}])|(?<=[{CJK}] ))")
_DIGITS = re.compile(r"[\d ]+")
_find_han_variant = re.compile("[\u2e80-\u2fdf\u3038-\u33ff\uf900-\ufaff\U0001f200-\U0002fa1f]").search
_opens_with_cjk = re.compile(f"[{CJK}]").match
# Russian is hyphenated freely in narrow cells; a hyphen stays where it likely joins a compound, a particle or months.
_is_broken_word = re.compile(rf"[А-яё][а-яё](?<![а-я]{{4}}[нк]о)-\n(?!(?:{RUSSIAN_AFTER_HYPHEN})\b)[а-яё]").search
_is_cut_number = re.compile(
    r"[-−]? ?\(?(?: ?\d){1,3}(?: ?,(?: ?\d){3})+(?: ?\.(?: ?\d)+)? ?[%)]?"  # grouped digits show where they end
    r"|[-−] \d[\d. ]*%?|[-−(]?\d+(?: \.(?: ?\d)+|\. \d+|\.\d \d|\.\d+(?= %)|(?= %)) ?[%)]?"
).fullmatch


def is_cjk(text: str) -> bool:
    """By its first character."""
    return text >= CJK[0] and _opens_with_cjk(text) is not None


def plain_forms(text: str) -> str:
    """Without letter case or full-width forms. This is NFKC, several times as fast on Chinese."""
    return text.lower() if text.isascii() else normalize("NFC", normalize("NFKD", text)).casefold()


def fold(text: str) -> str:
    """Without letter case, full-width forms, or spaces and line breaks next to Chinese text."""
    spaced = " ".join(plain_forms(text).split())
    return spaced if spaced.isascii() else _SPACE_BY_CJK.sub("", spaced)


def squeeze(text: str) -> str:
    """As `fold`, with no spaces at all."""
    return "".join(plain_forms(text).split())


def searchable(text: str, han_only: bool = False) -> str:
    """The form in which a wanted text and a page's text are compared before the page is laid out.

    It has plain forms and no hyphens, since laying out drops some. `han_only` promises that only Chinese characters
    are sought, which spares most pages the work.
    """
    if han_only and not _find_han_variant(text):
        return text
    return plain_forms(text).replace("-", "").replace("\u00ad", "").replace("\u2010", "").replace("\u2212", "")


def search_key(text: str) -> str:
    """What stays of a text however it is spaced, raised or hyphenated."""
    return "".join(searchable(text).split())


def without_digits(text: str) -> str:
    """Without spaces too: what labels that differ only in a date or a number have in common."""
    return _DIGITS.sub("", text)


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def join_lines(lines: Iterable[str]) -> str:
    """Wrapped lines as one text: a space between words, none in Chinese, after a hyphen or inside a number."""
    lines = [line for line in lines if line]
    if is_wrapped_number(lines):
        return "".join(lines)
    joined = ""
    for line in lines:
        if joined[-1:] == "-" and _is_broken_word(f"{joined[-_WORD_LENGTH:]}\n{line[:_WORD_LENGTH]}"):
            joined = joined[:-1] + line
            continue
        joined += line if not joined or _runs_on(joined, line) else " " + line
    return joined


def is_wrapped_number(lines: list[str]) -> bool:
    """Whether the lines are pieces of one number, and not numbers each."""
    return (
        1 < len(lines) <= _MOST_NUMBER_LINES
        and not any(" " in line for line in lines)
        and bool(_is_cut_number(" ".join(lines)))
    )


def _runs_on(before: str, after: str) -> bool:
    return is_cjk(before[-1]) or is_cjk(after) or (before[-1] in "-/" and before[-2:-1].isalnum())
