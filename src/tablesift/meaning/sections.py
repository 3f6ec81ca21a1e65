"""Section paths from numbered headings in plain text, where no markup tells a heading from a row or a list item."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tablesift.meaning.captions import without_continuation
from tablesift.text import squeeze

_CHINESE = "[一二三四五六七八九十]{1,3}"
_STYLES = {
    "chapter": rf"第 ?(?P<chapter>{_CHINESE}|\d{{1,2}}) ?(?:章|部分)",
    "part": r"(?:PART|Part|CHAPTER|Chapter|ГЛАВА|Глава|РАЗДЕЛ|Раздел) (?P<part>[IVX]{1,4}|\d{1,2})\b(?![,.]\d|,)",
    "section": rf"第 ?(?P<section>{_CHINESE}|\d{{1,2}}) ?[节節]",
    "item": r"(?:ITEM|Item) (?P<item>\d{1,2})[A-C]?\.",
    "note": r"(?:NOTE|Note) (?P<note>\d{1,2})(?:\.| [-–—]) ",
    "han": rf"(?P<han>{_CHINESE}) ?[、．.]",
    "han_bracket": rf"[(（] ?(?P<han_bracket>{_CHINESE}) ?[)）]",
    "third": r"\d{1,2}\.\d{1,2}\.(?P<third>\d{1,2})\.? ?(?=[A-ZА-Я\u4e00-\u9fff])",
    "second": r"\d{1,2}\.(?P<second>\d{1,2})\.? ?(?=[A-ZА-Я\u4e00-\u9fff])(?![亿万元倍个年股])",
    "comma": r"(?P<comma>\d{1,3}) ?、",
    "dot": r"(?P<dot>\d{1,2}) ?[.．] ?(?=[A-ZА-Я\u4e00-\u9fff])",
    "bracket": r"[(（] ?(?P<bracket>\d{1,2}) ?[)）]",
    "half_bracket": r"(?P<half_bracket>\d{1,2})[)）]",
    "bare": r"(?P<bare>\d{1,2}) +(?=[A-ZА-Я][A-ZА-Яa-zа-я]{2}|(?![年月日个人名家项次元万亿股号至])[\u4e00-\u9fff])",
}
_RANKS = {"chapter": 0, "part": 0, "section": 1, "item": 1, "han": 2, "note": 2}
_LOWEST_RANK = 3
_DEEPEST = 14
_LONGEST_HEADING = 110
"""In bytes of UTF-8, which gives Chinese a third of the characters."""

_find_numbered = re.compile(
    rf"\n *(?=[\d(（第一二三四五六七八九十PCINГР])(?:{'|'.join(_STYLES.values())})[^\n]*"
).finditer
_has_amount = re.compile(r"\d,\d{3}|\d\.\d\d\b| [-–\d]+ *$").search
_is_contents_entry = re.compile(r"[.…·]{3}").search
_is_sentence = re.compile(r"[。；;]|[，,：:、] *$|[a-zа-я]\. +\S.*\. ").search
_has_word = re.compile(r"[^\W\d]{2}").search
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]


class _Entry(Struct):
    style: str
    number: int
    text: str
    shown: bool
    in_table: bool


class Outline:
    """Follows a document's numbering. Numbered rows and list items are followed too, so that they mislead no heading."""

    def __init__(self) -> None:
        self._open: list[_Entry] = []
        self.path: tuple[str, ...] = ()

    def read(self, text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each heading in the next stretch of text, with the path that starts at it."""
        text = f"\n{text}\n"
        for found in _find_numbered(text):
            style, line = str(found.lastgroup), " ".join(found[0].split())
            title = text[found.end(style) : found.end()]
            if _is_contents_entry(line) or not _has_word(title.lstrip(" 章节節部分")):
                continue
            if self._take(style, _to_number(found[style]), line, title, text, found):
                self.path = self._shown_path()
                yield line, self.path

    def _take(self, style: str, number: int, line: str, title: str, text: str, found: re.Match[str]) -> bool:
        has_amount = bool(_has_amount(title))
        shown = not has_amount and len(title.encode()) < _LONGEST_HEADING and not _is_sentence(title)
        line = without_continuation(line)
        peers = [i for i, entry in enumerate(self._open) if entry.style == style][::-1]
        if any(self._open[i].number == number and squeeze(self._open[i].text) == squeeze(line) for i in peers):
            return shown  # repeated at the top of a page
        at = next((i for step in (1, 2, 3) for i in peers if self._open[i].number + step == number), None)
        if number == 1:
            at = None
        elif at is None:
            if not shown or style in ("bare", "dot", "half_bracket", "bracket"):
                return False
            at = next((i for i in peers if self._open[i].shown), None)
        if at is None:
            in_table = has_amount or (not shown and bool(peers))
            in_table |= any(entry.in_table for entry in self._open[-1:]) and _is_among_figures(text, found)
        else:
            in_table = self._open[at].in_table and (has_amount or len(peers) > 1 or _is_among_figures(text, found))
            del self._open[at:]
        shown = shown and not in_table
        if shown and _RANKS.get(style, _LOWEST_RANK) < 2:
            self._open = [entry for entry in self._open if _RANKS.get(entry.style, _LOWEST_RANK) < _RANKS[style]]
        self._open.append(_Entry(style, number, line, shown, in_table))
        if len(self._open) > _DEEPEST:
            del self._open[_DEEPEST // 2]
        return shown

    def _shown_path(self) -> tuple[str, ...]:
        """Numbering that starts again takes the place of the earlier heading of its style."""
        path: list[_Entry] = []
        for entry in self._open:
            if entry.shown:
                rank = _RANKS.get(entry.style, _LOWEST_RANK)
                for i, outer in enumerate(path):
                    if outer.style == entry.style or _RANKS.get(outer.style, _LOWEST_RANK) > rank:
                        del path[i:]
                        break
                path.append(entry)
        return tuple(entry.text for entry in path)


def _is_among_figures(text: str, found: re.Match[str]) -> bool:
    before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
    return bool(_has_amount(before) or _has_amount(text[found.end() + 1 : text.find("\n", found.end() + 1)]))


def _to_number(numeral: str) -> int:
    if numeral.isdigit():
        return int(numeral)
    if numeral.isascii():
        return _ROMAN.index(numeral) + 1 if numeral in _ROMAN else 0
    tens, ten, units = numeral.rpartition("十")
    return ("一二三四五六七八九".find(tens) + 1) * 10 * bool(ten) + ("一二三四五六七八九".find(units) + 1) * bool(units)
