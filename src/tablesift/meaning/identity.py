"""Whose report a document is, and for which period: from its first pages, else from its file name."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Literal
from unicodedata import normalize

from msgspec import Struct

from tablesift.core.model import PageText
from tablesift.language.words.periods import MONTHS

ReportKind = Literal["annual", "summary", "half-year", "half-year summary", "Q1", "Q2", "Q3", "Q4", "quarterly"]


class Identity(Struct, frozen=True, kw_only=True):
    code: str | None = None
    """Six digits for a mainland listing; else a Hong Kong code (0700.HK) or a ticker."""
    name: str | None = None
    year: int | None = None
    """The fiscal year."""
    kind: ReportKind | None = None
    date: str | None = None
    """The date in the file name, as YYYY-MM-DD."""


_TITLE_PAGES = 3
_PROFILE_PAGES = 20
_PAGE_LENGTH = 3000
"""How much text counts as a page where the format has none."""

_CODE = r"(?:00[0-4]|30[0-2]|60[0135]|68[89]|900|200(?!(?<=200)[1-9](?:0\d|1[0-2]))|43\d|8[37]\d|920)\d{3}"
_YEAR = "(?:19|20)[0-9]{2}"
_ANY_YEAR = f"{_YEAR}|[一二][九〇○零OoΟО][〇○零OoΟО一二三四五六七八九]{{2}}"
_YEAR_ALONE = re.compile(rf"(?<!\d)(?:{_ANY_YEAR})(?!\d)")
_CHINESE_DIGITS = str.maketrans("〇○零OoΟО一二三四五六七八九", "0000000123456789")
_CHINESE_TITLE = re.compile(
    rf"(?<!\d)({_ANY_YEAR})[年_\-]*(?:年?度)?(?:A股|annualreport)?[_\-]*"
    r"(?:第?([一二三四1-4])季度?[报報]告?|(半年度?|中期)[报報]告?"
    r"|年?度[报報]告|年?(?<=[年度])[报報](?!告期)告?|(?:[审審][计計]|[财財][务務])[报報][告表])"
    r"[_\-(]*(摘要)?",
    re.IGNORECASE,
)
_ENGLISH_TITLE = re.compile(
    rf"for the (?:(quarterly) period|(?:fiscal )?year) ended:? (?:\d\d? )?(?:{MONTHS})\.? (?:\d\d? ?, ?)?({_YEAR})"
    rf"|({_YEAR}) (annual|semi-annual|interim) report|(annual|semi-annual|interim) report,? (?:for |of )?({_YEAR})"
    rf"|годовой отч[её]т.{{0,80}}?({_YEAR})",
    re.IGNORECASE,
)
ends_just_after_new_year = re.compile(r"\bjan(?:uary|\.)? [1-7],").search
"""A year of 52 or 53 weeks that ends on January 2, 2021 is the year 2020."""
_CODE_LABEL = r"(?:股票|[证證]券|公司|股份|股) ?代 ?[码碼号號]|[Ss]tock [Cc]ode"
_NAME_LABEL = "(?:股票|[证證]券|公司)[简簡][称稱]"
# The glossary comes before the company's profile, and gives the codes of other companies inside its sentences.
_CODES = (
    re.compile(
        rf"^[ (]*(?:{_NAME_LABEL}[^\n,，。]{{1,24}}?|A ?股?)?(?:{_CODE_LABEL})"
        rf"[^\d\n]{{0,12}}\n?(?:\d{{3,5}}\D{{1,12}})?"
        rf"({_CODE})(?!\d|[.A-Z]*(?:[,，。]|\)[^\n]))",
        re.MULTILINE,
    ),
    re.compile(rf"^ *(?:A ?股|人民币普通股)[^\d\n,，。]{{0,40}}({_CODE})(?!\d)", re.MULTILINE),
)
_MENTIONED_CODE = re.compile(rf"(?:{_CODE_LABEL})[^\d\n]{{0,12}}({_CODE})(?!\d)")
_HONG_KONG_CODE = re.compile(r"(?:股份代[号號]|[Ss]tock [Cc]ode)\W{0,4}(\d{1,5})(?!\d)")
_TICKER = re.compile(r"(?i:trading\s+symbol)[\s\S]{0,200}?\s([A-Z]{1,5})\s+(?:The )?(?i:nasdaq|new york stock|nyse)")
_SHORT_NAME = re.compile(
    rf"(?:^ *|\d{{6}}\s+)(?:A ?股)?{_NAME_LABEL}[ :]+(?!股票|[证證]券|[变變]更)"
    r"((?:\*?ST ?)?(?:\w (?=\w\b))*[\w*]{1,8}(?: ?[AB]\b)?)",
    re.MULTILINE,
)
_FULL_NAMES = (
    re.compile(r"^(.{2,80}?)\s*\n\(Exact name of [Rr]egistrant", re.MULTILINE),
    re.compile(r"(?i:Commission file (?:number|no)).*\n\s*([0-9A-Z].{1,78}?)\s*\n"),
    re.compile(r"^ *([\u4e00-\u9fffA-Z][\u4e00-\u9fffA-Z() ]{1,30}?有限公司)", re.MULTILINE),
)
_DATE_IN_NAME = re.compile(rf"(?<!\d)({_YEAR})(?:(\d\d)(\d\d)|[-_.年](\d\d?)[-_.月](\d\d?))(?!\d)")
_CODE_IN_NAME = re.compile(rf"(?:(?<![0-9a-z])|(?<=sh|sz|bj))({_CODE})(?![0-9a-z])", re.IGNORECASE)
_YEAR_IN_NAME = re.compile(rf"(?:(?<![0-9a-z])|(?<=fy))({_YEAR})(?![0-9a-z])", re.IGNORECASE)


def identify(file: str, texts: Sequence[PageText]) -> Identity:
    named = from_file_name(file)
    pages = _first_pages(texts)
    year, kind = next(filter(None, map(_read_title, pages[:_TITLE_PAGES])), (named.year, named.kind))
    code = _find(_CODES, pages) or named.code or _code_on_cover(pages[:_TITLE_PAGES])
    # Some A+H reports keep the company's profile for their last pages.
    if len(texts) > _PROFILE_PAGES and not (code or "").isdigit():
        code = _find(_CODES, _first_pages(texts[-_PROFILE_PAGES:])) or code
    name = _find((_SHORT_NAME,), pages) or _find(_FULL_NAMES, pages[:_TITLE_PAGES])
    return Identity(code=code, name=name and _tidy_name(name), year=year, kind=kind, date=named.date)


def code_and_date(file: str, texts: Sequence[PageText]) -> tuple[str | None, str | None]:
    """The six-digit code in the file name, else in the document, and the date in the file name."""
    named = from_file_name(file)
    return named.code or _find(_CODES, _first_pages(texts)), named.date


def from_file_name(file: str) -> Identity:
    """Only what the name holds unmistakably: one stock code, one real date, one year."""
    stem = normalize("NFKC", re.split(r"[/\\]", file)[-1].rsplit(".", 1)[0])
    dates = {day for found in _DATE_IN_NAME.finditer(stem) if (day := _real_date(found))}
    rest = _DATE_IN_NAME.sub(lambda found: " " if _real_date(found) else found[0], stem)
    years = set(map(int, _YEAR_IN_NAME.findall(rest)))
    year, kind = _read_title(rest) or (years.pop() if len(years) == 1 else None, None)
    return Identity(code=_only(set(_CODE_IN_NAME.findall(rest))), year=year, kind=kind, date=_only(dates))


def find_year(text: str) -> int | None:
    """The first year in the text, in Arabic or Chinese digits."""
    found = _YEAR_ALONE.search(text)
    return int(found[0].translate(_CHINESE_DIGITS)) if found else None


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


def _code_on_cover(pages: Sequence[str]) -> str | None:
    if code := _find((_MENTIONED_CODE,), pages[:1]):
        return code
    if digits := _find((_HONG_KONG_CODE,), pages):
        return f"{int(digits):04}.HK"
    return _find((_TICKER,), pages)


def _tidy_name(name: str) -> str:
    name = normalize("NFKC", name)
    return " ".join(name.split()) if name.isascii() else "".join(name.split())


def _read_title(page: str) -> tuple[int, ReportKind] | None:
    words = normalize("NFKC", page).split()
    if found := _CHINESE_TITLE.search("".join(words)) or _CHINESE_TITLE.search("_".join(words)):
        digits, quarter, half, summary = found.groups()
        kinds: tuple[ReportKind, ...] = ("Q1", "Q2", "Q3", "Q4")
        kind: ReportKind = "summary" if summary else "annual"
        if quarter:
            kind = kinds[int(quarter.translate(_CHINESE_DIGITS)) - 1]
        elif half:
            kind = "half-year summary" if summary else "half-year"
        return int(digits.translate(_CHINESE_DIGITS)), kind
    if found := _ENGLISH_TITLE.search(" ".join(words)):
        parts = sorted(part.lower() for part in found.groups() if part)
        period = parts[-1] if len(parts) > 1 else "annual"
        year = int(parts[0]) - bool(ends_just_after_new_year(found[0].lower()))
        return year, "annual" if period == "annual" else "quarterly" if period == "quarterly" else "half-year"
    return None
