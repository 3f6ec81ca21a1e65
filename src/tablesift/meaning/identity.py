"""Whose report a document is, and for which period: from its first pages, else from its file name."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Literal
from unicodedata import normalize

from msgspec import Struct

from tablesift.core.model import PageText
from tablesift.language.text import is_cjk, squeeze
from tablesift.language.words import identity as words
from tablesift.language.words.periods import CHINESE_DIGITS
from tablesift.meaning.dates import find_year, in_arabic

ReportKind = Literal["annual", "summary", "half-year", "half-year summary", "Q1", "Q2", "Q3", "Q4", "quarterly"]


class Identity(Struct, frozen=True, kw_only=True):
    code: str | None = None
    """Six digits for a mainland listing; else a code in Hong Kong (0700.HK) or Taiwan (2330.TW), or a ticker."""
    name: str | None = None
    year: int | None = None
    """The fiscal year."""
    kind: ReportKind | None = None
    date: str | None = None
    """The date in the file name, as YYYY-MM-DD."""
    period_end: str | None = None
    """This and the rest are known from the statements."""
    standard: str | None = None
    entity: Literal["group", "company"] | None = None

    @property
    def months(self) -> int:
        """How much of the year the report covers."""
        return {"Q1": 3, "Q2": 6, "half-year": 6, "half-year summary": 6, "Q3": 9}.get(self.kind or "", 12)


_TITLE_PAGES = 3
_PAGES_WITH_A_CODE = 6
_PROFILE_PAGES = 20
_PAGES_WITH_A_TICKER = 70
_PAGES_WITH_A_NAME = 40
_EDGE = 200
_PAGE_LENGTH = 3000
"""How much text counts as a page where the format has none."""

_CODE = r"(?:00[0-4]|30[0-2]|60[0135]|68[89]|900|200(?!(?<=200)[1-9](?:0\d|1[0-2]))|43\d|8[37]\d|920)\d{3}"
_B_SHARES = ("200", "900")
_YEAR = "(?:19|20)[0-9]{2}"
_LONGEST_NAME = 80


def _compile(pattern: str, flags: int = re.MULTILINE) -> re.Pattern[str]:
    return re.compile(pattern.replace("<code>", _CODE).replace("<year>", _YEAR), flags)


_CHINESE_TITLE = _compile(words.CHINESE_TITLE, re.IGNORECASE)
_OTHER_TITLE = _compile(words.OTHER_TITLE, re.IGNORECASE)
ends_just_after_new_year = re.compile(words.JUST_AFTER_NEW_YEAR).search
"""A year of 52 or 53 weeks that ends on January 2, 2021 is the year 2020."""
_CODES = tuple(map(_compile, words.CODES))
_MENTIONED_CODE = _compile(words.MENTIONED_CODE)
_A_CODE = _compile(words.A_CODE)
_HONG_KONG_CODE = _compile(words.HONG_KONG_CODE)
_TAIWAN_CODE = _compile(words.TAIWAN_CODE)
_TICKERS = tuple(map(_compile, words.TICKERS))
_SHORT_NAME = _compile(words.SHORT_NAME)
_REGISTRANT = _compile(words.REGISTRANT, re.IGNORECASE)
_FILE_NUMBER = _compile(words.FILE_NUMBER, re.IGNORECASE)
_SEC_FORM = _compile(words.SEC_FORM, re.IGNORECASE)
_COMPANIES = tuple(map(_compile, words.COMPANIES))
_is_no_name = _compile(words.NO_NAME, re.IGNORECASE).search
_is_a_third_party = _compile(words.THIRD_PARTY, re.IGNORECASE).search
_DATE_IN_NAME = _compile(words.DATE_IN_NAME)
_CODE_IN_NAME = re.compile(rf"(?:(?<![0-9a-z])|(?<=sh|sz|bj))({_CODE})(?![0-9a-z])", re.IGNORECASE)
_YEAR_IN_NAME = re.compile(rf"(?:(?<![0-9a-z])|(?<=fy))({_YEAR})(?![0-9a-z])", re.IGNORECASE)


def identify(file: str, texts: Sequence[PageText]) -> Identity:
    named = from_file_name(file)
    pages = _first_pages(texts)
    year, kind = next(filter(None, map(_read_title, pages[:_TITLE_PAGES])), (named.year, named.kind))
    code = _mainland_code(named, pages, texts) or _other_code(pages, texts)
    name = _find((_SHORT_NAME,), pages) or _registrant(pages[:_TITLE_PAGES]) or _commonest_company(texts, _EDGE)
    name = name or _commonest_company(texts[:_PROFILE_PAGES], _PAGE_LENGTH)
    return Identity(code=code, name=name and _tidy_name(name), year=year, kind=kind, date=named.date)


def code_and_date(file: str, texts: Sequence[PageText]) -> tuple[str | None, str | None]:
    """The six-digit code, as `identify` gives it, and the date in the file name."""
    named = from_file_name(file)
    return _mainland_code(named, _first_pages(texts), texts), named.date


def _mainland_code(named: Identity, pages: Sequence[str], texts: Sequence[PageText]) -> str | None:
    """The document's own, else the file name's. A company with A and B shares has the code of its A shares."""
    code = _find(_CODES, pages) or named.code or _find((_MENTIONED_CODE,), pages[:1])
    # Some A+H reports keep the company's profile for their last pages.
    if code is None and len(texts) > _PROFILE_PAGES:
        code = _find(_CODES, _first_pages(texts[-_PROFILE_PAGES:]))
    if code is None or not code.startswith(_B_SHARES):
        return code
    twins = [f"000{code[3:]}"] if code[0] == "2" else []
    printed = (found for page in pages if code in page for found in _A_CODE.findall(page))
    known = (one for one in (*twins, named.code) if one and any(one in page for page in pages))
    return next((one for one in (*known, *printed) if not one.startswith(_B_SHARES)), code)


def _other_code(pages: Sequence[str], texts: Sequence[PageText]) -> str | None:
    if digits := _find((_TAIWAN_CODE,), pages[:1]):
        return f"{digits}.TW"
    last = [page.text for page in texts[_PAGES_WITH_A_CODE:][-_PAGES_WITH_A_CODE:]]
    if digits := _find((_HONG_KONG_CODE,), [*pages[:_PAGES_WITH_A_CODE], *last]):
        return f"{int(digits):04}.HK"
    if ticker := _find(_TICKERS[:1], pages[:_TITLE_PAGES]):
        return ticker
    # Before 2019 a 10-K gave its ticker only in Item 5.
    return (
        _find(_TICKERS[1:], [page.text for page in texts[:_PAGES_WITH_A_TICKER]])
        if _find([_SEC_FORM], pages[:_PAGES_WITH_A_CODE])
        else None
    )


def _registrant(pages: Sequence[str]) -> str | None:
    """The name over "(Exact name of registrant …)". Where a cover shows only a logo there, None."""
    for page in pages:
        if found := _REGISTRANT.search(page):
            above = _FILE_NUMBER.split(page[: found.start()])[-1][-_EDGE:].replace("_", "\n").splitlines()
            names = [name for line in above if not _is_no_name(name := line.strip(" (\r"))]
            if whole := [name for name in names[-3:] if _COMPANIES[1].search(name) and len(name) <= _LONGEST_NAME]:
                return whole[0]
            # Small capitals and odd spaces come as lines of their own.
            name = re.sub(r"\b([A-Z]) (?=[A-Z]{2})", r"\1", " ".join(names))
            return name if 0 < len(name) <= _LONGEST_NAME else None
    return None


def _commonest_company(texts: Sequence[PageText], edge: int) -> str | None:
    """A report names its company on its cover and at the edges of its pages, and others only here and there."""
    counts: Counter[str] = Counter()
    printed: dict[str, str] = {}
    for at, page in enumerate(texts[:_PAGES_WITH_A_NAME]):
        text = page.text if at < _TITLE_PAGES else f"{page.text[:edge]}\n\n{page.text[edge:][-edge:]}"
        for name in dict.fromkeys(name for pattern in _COMPANIES for name in pattern.findall(text[: 2 * _PAGE_LENGTH])):
            if not _is_a_third_party(name):
                counts[key := squeeze(name)] += 1 + (at < _TITLE_PAGES) + (at == 0)
                printed.setdefault(key, name)
    best = counts.most_common(1)
    return printed[best[0][0]] if best and best[0][1] > 1 else None


def from_file_name(file: str) -> Identity:
    """Only what the name holds unmistakably: one stock code, one real date, one year."""
    stem = normalize("NFKC", re.split(r"[/\\]", file)[-1].rsplit(".", 1)[0])
    dates = {day for found in _DATE_IN_NAME.finditer(stem) if (day := _real_date(found))}
    rest = _DATE_IN_NAME.sub(lambda found: " " if _real_date(found) else found[0], stem)
    years = set(map(int, _YEAR_IN_NAME.findall(rest)))
    year, kind = _read_title(rest) or (years.pop() if len(years) == 1 else None, None)
    return Identity(code=_only(set(_CODE_IN_NAME.findall(rest))), year=year, kind=kind, date=_only(dates))


def _only(found: set[str]) -> str | None:
    return found.pop() if len(found) == 1 else None


def _real_date(found: re.Match[str]) -> str | None:
    try:
        return date(*map(int, filter(None, found.groups()))).isoformat()
    except ValueError:
        return None


def _first_pages(texts: Sequence[PageText]) -> list[str]:
    pages = [page.text for page in texts[:_PROFILE_PAGES] if page.text]
    if len(texts) == 1:
        pages = [texts[0].text[index * _PAGE_LENGTH : (index + 1) * _PAGE_LENGTH] for index in range(_PROFILE_PAGES)]
    # Cheaper than full normalisation, which would cost more than all the searches together.
    return [
        page.replace("：", ":").replace("（", "(").replace("）", ")").replace("\r\n", "\n").replace("\t", " ")
        for page in pages
    ]


def _find(patterns: Sequence[re.Pattern[str]], pages: Sequence[str]) -> str | None:
    for page in pages:
        for pattern in patterns:
            if found := pattern.search(page):
                return found[1]
    return None


def _tidy_name(name: str) -> str:
    return ("" if any(map(is_cjk, name)) else " ").join(normalize("NFKC", name).split())


def _read_title(page: str) -> tuple[int, ReportKind] | None:
    parts = normalize("NFKC", page).split()
    if found := _CHINESE_TITLE.search(in_arabic("".join(parts))) or _CHINESE_TITLE.search(in_arabic("_".join(parts))):
        digits, quarter, half, summary = found.groups()
        kinds: tuple[ReportKind, ...] = ("Q1", "Q2", "Q3", "Q4")
        kind: ReportKind = "summary" if summary else "annual"
        if quarter:
            kind = kinds[int(quarter.translate(str.maketrans(CHINESE_DIGITS))) - 1]
        elif half:
            kind = "half-year summary" if summary else "half-year"
        return int(digits), kind
    if found := _OTHER_TITLE.search(" ".join(parts)):
        title = found[0].lower()
        year = (find_year(title) or 0) - bool(ends_just_after_new_year(title))
        if re.search(words.QUARTERLY, title):
            return year, "quarterly"
        return year, "half-year" if re.search(words.HALF_YEARLY, title) else "annual"
    return None
