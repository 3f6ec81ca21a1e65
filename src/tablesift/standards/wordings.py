"""Which items a row's label may name. Labels and wordings are compared as keys: their bare letters."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial

from tablesift.core.rules import StatementKind
from tablesift.language.characters import simplified
from tablesift.language.text import fold
from tablesift.language.words.items import ITEM_NUMBERING, ITEM_REMARK, ITEM_SIGN, OF_WHICH
from tablesift.language.words.statements import BARE_TOTAL, LOST_PUNCTUATION
from tablesift.standards.catalogue import items, read_data

CHINESE, ENGLISH, RUSSIAN = "chinese", "english", "russian"
_WORDS = {
    CHINESE: re.compile("[\u4e00-\u9fff]").findall,
    RUSSIAN: re.compile(r"[а-я]+|\b[iv]+\b").findall,
    ENGLISH: re.compile("[a-z]+").findall,
}
_IS_IN = {
    CHINESE: re.compile("[\u4e00-\u9fff]").search,
    # Only a pattern that opens with a plain class skips ahead quickly.
    RUSSIAN: re.compile("[а-я][а-я]{2}").search,
    ENGLISH: re.compile("[a-z][a-z]{2}").search,
}
_LONGEST_LABEL = 240
_RUSSIAN_STEM = 4
_MOST_REPEATS = 7
_PLURAL = re.compile("(?<=ss)es$|(?<=x)es$|(?<!s)s$")
_SYNTAX = re.compile(r"(\{\w+\}|[][()|*>])")
_AS_REGEX = {"(": "(?:", "[": "(?:", "]": ")?", "*": "[^>]*", ")": ")", "|": "|", ">": ">"}
_OPENING = re.compile(f"(?:(?:{ITEM_NUMBERING}|{OF_WHICH}|{ITEM_SIGN}|less\\b) ?)+")
_REMARK = re.compile(
    rf"\((?:{ITEM_REMARK})\)|\bnotes? \d.*|(?:附?注)?[一二三四五六七八九十]+[、.]?\(?[\d一二三四五六七八九十]+\)?$"
)
_BRACKETED = re.compile(r"\([^()]*(?:\)|$)")
_LOST_PUNCTUATION = re.compile(LOST_PUNCTUATION)
_is_bare_total = re.compile(rf"\W*(?:{BARE_TOTAL})?\W*").fullmatch

Keys = dict[str, list[str]]
"""By language: the letters in that language of each form of a text."""
Ranks = dict[str, int]
"""By item: the place of the matching wording in its list."""
LOOSE = 100
"""The rank of a wording marked ?, which may name something a little different."""


@lru_cache(maxsize=16384)
def plain(text: str) -> str:
    """Folded, in simplified characters."""
    return simplified(fold(text)).replace("ё", "е")


def languages_of(folded: str) -> list[str]:
    return [language for language, is_in in _IS_IN.items() if is_in(folded)]


@cache
def _fillers(language: str) -> frozenset[str]:
    return frozenset(read_data(language)["fillers"])


def _key(folded: str, language: str) -> str:
    fillers = _fillers(language)
    words = [word for word in _WORDS[language](folded.replace("’", "").replace("'", "")) if word not in fillers]
    if language == ENGLISH:
        return "".join([_singular(word) if word[-1] == "s" else word for word in words])
    return "".join([word[:_RUSSIAN_STEM] for word in words])


def _singular(word: str) -> str:
    return word[:-3] + "y" if word.endswith("ies") else _PLURAL.sub("", word)


@lru_cache(maxsize=16384)
def keys_of(label: str) -> Keys:
    """A label with its brackets and without, and after a heading that ran into it. A bare "Total" has no key."""
    text = plain(label[:_LONGEST_LABEL])
    if opening := _OPENING.match(text):
        text = text[opening.end() :]
    text = _REMARK.sub("", text)
    if _is_bare_total(text):
        return {}
    bare = _BRACKETED.sub(" ", text)
    last = bare.rstrip(": ").rpartition(":")[2]
    forms = dict.fromkeys((text, bare, last, _LOST_PUNCTUATION.sub("", bare)))
    keys: Keys = {}
    for language, key in dict.fromkeys((one, _key(form, one)) for form in forms for one in languages_of(form)):
        keys.setdefault(language, []).append(key)
    return keys


def as_regex(wording: str, language: str) -> str:
    """Raises `KeyError` for an unknown {name}."""

    def convert(token: str) -> str:
        if token.startswith("{"):
            words = (_key(plain(word), language) for word in read_data(language)["words"][token[1:-1]])
            return f"(?:{'|'.join(dict.fromkeys(words))}){{1,{_MOST_REPEATS}}}"
        return _AS_REGEX.get(token) or _key(plain(token), language)

    return "".join(map(convert, _SYNTAX.split(wording)))


class Wordings:
    """One item's wordings in one language."""

    def __init__(self, wordings: Sequence[str], language: str) -> None:
        self._language = language
        self._vetoes = [text[1:] if ">" in text else f"* > {text[1:]}" for text in wordings if text[0] == "!"]
        wanted = [text for text in wordings if text[0] != "!"]
        self._loose = {place for place, text in enumerate(wanted, 1) if text[0] == "?"}
        self.match_label = self._ranked(wanted, headed=False)
        self.match_headed = self._ranked(wanted, headed=True) if any(">" in text for text in wanted) else None

    def _ranked(self, wordings: Sequence[str], headed: bool) -> re.Pattern[str]:
        """The number of the group that matches is the wording's place."""
        groups = (as_regex(text, self._language) if (">" in text) == headed else "(?!)" for text in wordings)
        return re.compile("|".join(f"({group})" for group in groups) or "(?!)")

    def rank(self, match: re.Match[str]) -> int:
        return LOOSE if match.lastindex in self._loose else match.lastindex or 0

    @cached_property
    def _veto(self) -> re.Pattern[str]:
        return re.compile("|".join(as_regex(text, self._language) for text in self._vetoes) or "(?!)")

    def is_vetoed(self, pairs: Iterable[str]) -> bool:
        return bool(self._vetoes) and any(map(self._veto.fullmatch, pairs))


class Vocabulary:
    def __init__(self, wordings: dict[str, Sequence[str]], language: str) -> None:
        self._items = {name: Wordings(texts, language) for name, texts in wordings.items() if texts}
        self._labels = {name: one.match_label.fullmatch for name, one in self._items.items()}
        self._headed = {name: one.match_headed.fullmatch for name, one in self._items.items() if one.match_headed}
        self._by_label = lru_cache(maxsize=16384)(partial(self._ranks, self._labels))

    def _ranks(self, matchers: Mapping[str, Callable[[str], re.Match[str] | None]], key: str) -> list[tuple[str, int]]:
        return [(name, self._items[name].rank(match)) for name, matcher in matchers.items() if (match := matcher(key))]

    def match(self, keys: Sequence[str], headings: Sequence[str]) -> Ranks:
        pairs = [f"{heading}>{key}" for heading in headings or [""] for key in keys]
        found = [one for key in keys for one in self._by_label(key)]
        for pair in pairs if headings else ():
            found += self._ranks(self._headed, pair)
        return {name: rank for name, rank in sorted(found, reverse=True) if not self._items[name].is_vetoed(pairs)}


@cache
def _vocabulary(language: str, kind: StatementKind) -> Vocabulary:
    listed = read_data(language)["items"]
    return Vocabulary({name: texts for name, texts in listed.items() if items()[name].statement == kind}, language)


Extra = tuple[tuple[str, tuple[str, ...]], ...]
"""A user's own wordings, by item."""


@lru_cache(maxsize=64)
def _own_vocabulary(language: str, extra: Extra) -> Vocabulary:
    own = {name: [text for text in texts if languages_of(plain(text))[:1] == [language]] for name, texts in extra}
    return Vocabulary(dict(own), language)


@lru_cache(maxsize=32768)
def named_items(kind: StatementKind, label: str, headings: tuple[str, ...] = (), extra: Extra = ()) -> Ranks:
    """The items of one statement that a label may name. A user's wordings outrank the standard ones."""
    ranks: Ranks = {}
    for language, own in keys_of(label).items():
        context = [key for heading in headings for key in keys_of(heading).get(language, ())]
        ranks = _vocabulary(language, kind).match(own, context) | ranks
        if extra:
            ranks |= dict.fromkeys(_own_vocabulary(language, extra).match(own, context), 0)
    return ranks


def wording_flaw(wording: str) -> str | None:
    """Why a user's wording cannot be used."""
    languages = languages_of(plain(wording))
    if not languages:
        return f"“{wording}” has no Chinese, English or Russian word"
    try:
        re.compile(as_regex(wording.removeprefix("!"), languages[0]))
    except KeyError as error:
        return f"“{wording}” uses {{{error.args[0]}}}, which is no list of words in {languages[0]}.toml"
    except re.error:
        return f"the brackets of “{wording}” do not match"
    return None
