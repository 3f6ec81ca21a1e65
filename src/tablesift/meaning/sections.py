"""Section paths from numbered headings in plain text, where no markup tells a heading from a row or a list item."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from tablesift.language.text import squeeze
from tablesift.language.words.sections import CHINESE_DIGITS, CHINESE_TEN, HEADING_INITIALS, HEADING_STYLES
from tablesift.meaning.captions import without_continuation

_RANKS = {"chapter": 0, "part": 0, "section": 1, "item": 1, "han": 2, "note": 2}
_RESTARTING = frozenset(HEADING_STYLES) - {"bare", "dot", "half_bracket", "bracket"}
"""Styles plain enough to be a heading even out of turn."""
_LOWEST_RANK = 3
_DEEPEST = 14
"""In open levels."""
# As shares of the height of the type.
_SAME_HEIGHT = 0.06
_PLAINER_HEIGHT = 0.92
_NEAR = 70
"""In characters."""
_LONGEST_HEADING = 170
"""In bytes of UTF-8, which gives Chinese a third of the characters."""

_find_numbered = re.compile(rf"\n *(?={HEADING_INITIALS})(?:{'|'.join(HEADING_STYLES.values())})[^\r\n]*").finditer
_has_amount = re.compile(r"\d,\d{3}|\d\.\d\d\b| [-–\d]+ *\r?$", re.MULTILINE).search
_find_amounts = re.compile(r"[,.]\d\d[^\u4e00-\u9fffa-zа-я]+?[,.]\d\d[\d)]*\s").search
_is_contents_entry = re.compile(r"[.…·]{3}").search
_is_sentence = re.compile(r"[。；;]|[，,：:、] *$|[a-zа-я]\. +\S.*\. ").search
_find_word = re.compile(r"[^\W\d]{2}").search
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]


class Numbered(Struct):
    """A line that opens with a number: a heading, a row of a table or an item of a list."""

    style: str
    number: int
    text: str
    title_at: int
    """Where its first word stands in the text that it was found in."""
    is_title: bool
    has_amount: bool
    among_figures: bool
    height: float = 0.0
    heavy: bool = False
    """The look of its type, where the format tells."""
    in_table: bool = False

    def looks_like(self, other: "Numbered") -> bool:
        return self.heavy == other.heavy and abs(self.height - other.height) <= _SAME_HEIGHT * self.height

    @property
    def rank(self) -> int:
        return _RANKS.get(self.style, _LOWEST_RANK)


def find_numbered(text: str) -> list[Numbered]:
    text = f"\n{text}\n"
    lines = []
    for found in _find_numbered(text):
        style = str(found.lastgroup)
        start, end = found.end(style), found.end()
        word = _find_word(
            text, found.start() if style == "part" else start + 2 * (style in ("chapter", "section")), end
        )
        if word and not _is_contents_entry(text, start, end):
            has_amount = bool(_has_amount(text, start, end))
            is_title = (
                not has_amount
                and len(text[start:end].encode()) < _LONGEST_HEADING
                and not _is_sentence(text, start, end)
            )
            near = bool(_find_amounts(text, max(0, found.start() - _NEAR), end + 2 * _NEAR))
            line = " ".join(found[0].split())
            lines.append(Numbered(style, _to_number(found[style]), line, word.start() - 1, is_title, has_amount, near))
    return lines


class Outline:
    """Follows a document's numbering; that of rows and list items too, so that they are taken for no heading."""

    def __init__(self) -> None:
        self._open: list[Numbered] = []
        self.path: tuple[str, ...] = ()

    def read(self, text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each heading in the next stretch of text, with the path that starts at it."""
        return self.follow(find_numbered(text))

    def follow(self, lines: Iterable[Numbered]) -> Iterator[tuple[str, tuple[str, ...]]]:
        for line in lines:
            printed = line.text
            line.text = without_continuation(printed)
            if (is_heading := self._take(line)) or not line.in_table:
                self.path = tuple(heading.text for heading in self._shown())
            if is_heading:
                yield printed, self.path

    def _take(self, line: Numbered) -> bool:
        """Whether the line is a heading."""
        if line.style == "bare" and line.height and not line.heavy and line.text.isascii() and not line.text.isupper():
            return False
        peers = [i for i in range(len(self._open) - 1, -1, -1) if self._open[i].style == line.style]
        for i in peers:
            if self._open[i].number == line.number and squeeze(self._open[i].text) == squeeze(line.text):
                return _is_shown(self._open[i])  # repeated at the top of a page
        at = None if line.number == 1 else self._predecessor(line, peers)
        if at is not None:
            before = self._open[at]
            line.in_table = before.in_table and (
                line.among_figures or _is_row_like(line, before) or (at > min(peers) and line.looks_like(before))
            )
            del self._open[at:]
        elif line.number > 1 and (not line.is_title or line.style not in _RESTARTING):
            return False
        else:
            line.in_table = self._opens_rows(line)
        if _is_shown(line) and line.rank < _RANKS["han"]:
            self._open = [outer for outer in self._open if outer.rank < line.rank]
        self._open.append(line)
        if len(self._open) > _DEEPEST:
            kept = set(map(id, [*self._shown(), line]))
            del self._open[next((i for i, outer in enumerate(self._open) if id(outer) not in kept), _DEEPEST // 2)]
        return _is_shown(line)

    def _predecessor(self, line: Numbered, peers: list[int]) -> int | None:
        """The open line that this one follows: one of its look, just before it in number if there is such."""
        alike = [i for i in peers if self._open[i].looks_like(line)]
        for candidates, steps in ((alike, (1,)), (peers, (1,)), (alike, (2, 3))):
            for i in candidates:
                if line.number - self._open[i].number in steps and (i in alike or line.is_title):
                    return i
        return next(
            (i for i in alike if line.is_title and line.style in _RESTARTING and _is_shown(self._open[i])), None
        )

    def _opens_rows(self, line: Numbered) -> bool:
        """Whether a new run of numbers belongs to a table."""
        if line.has_amount:
            return True
        if self._open and self._open[-1].in_table and _is_row_like(line, self._open[-1]):
            return True
        if not self._open or not line.among_figures:
            return False
        if self._open[-1].in_table and not _is_plainer(self._open[-1], line):
            return True
        # Numbering that starts again inside its own kind, in plainer type, is that of rows.
        return any(
            outer.style == line.style and (not line.is_title or _is_plainer(line, outer)) for outer in self._shown()
        )

    def _shown(self) -> list[Numbered]:
        """Numbering that starts again takes the place of the earlier heading of its style."""
        path: list[Numbered] = []
        for line in filter(_is_shown, self._open):
            for i, outer in enumerate(path):
                is_inside = _is_plainer(line, outer) and (i == 0 or line.rank == _LOWEST_RANK)
                if (outer.style == line.style or outer.rank > line.rank) and not is_inside:
                    del path[i:]
                    break
            path.append(line)
        return path


def _is_shown(line: Numbered) -> bool:
    return line.is_title and not line.in_table


def _is_row_like(line: Numbered, row: Numbered) -> bool:
    return bool(line.height) and line.rank == _LOWEST_RANK and not line.heavy and line.looks_like(row)


def _is_plainer(line: Numbered, other: Numbered) -> bool:
    return line.heavy < other.heavy or (line.heavy == other.heavy and line.height < _PLAINER_HEIGHT * other.height)


def _to_number(numeral: str) -> int:
    if numeral.isdigit():
        return int(numeral)
    if numeral.isascii():
        return _ROMAN.index(numeral) + 1 if numeral in _ROMAN else 0
    tens, ten, units = numeral.rpartition(CHINESE_TEN)
    return (CHINESE_DIGITS.find(tens) + 1) * 10 * bool(ten) + (CHINESE_DIGITS.find(units) + 1) * bool(units)
