"""Rewrites RTF so that its plain text is what Word shows: anydoc knows no fonts, superscripts, deletions or forms."""

import re
from typing import NamedTuple

from tablesift.language.cleaning import raised
from tablesift.readers.symbol_fonts import as_drawn, is_symbol_font
from tablesift.readers.word.fields import check_box, instructed_text

_NOT_TEXT = r"\*|fonttbl|stylesheet|colortbl|info|pict|listtext|pntext|footnote"
_marks = re.compile(
    rf"\\[\\{{}}]|(?P<brace>[{{}}])(?:\s*\\(?P<field>field\b|(?:\*\s*\\)?fldinst\b)|\s*\\(?P<aside>{_NOT_TEXT}))?"
    r"|\\(?P<word>f|uc|v|deleted|super|sub|nosupersub|plain|bin)(?![a-zA-Z])(?P<number>[0-9]{0,9}) ?"
).search
_tokens = re.compile(
    r"\\([a-zA-Z]+)(-?[0-9]{0,9}) ?|\\'([0-9a-fA-F]{2})|\\([\\{}])|\\.|[{}\r\n]|(.)", re.DOTALL
).finditer
_fonts = re.compile(r"\\f([0-9]+)(?:\\[a-z]+-?[0-9]* ?|\{\\\*[^{}]*\}| )*+([A-Za-z][A-Za-z0-9 ]*+)[;{]").findall
_FONT_TABLE = 2**18
_LONGEST_FIELD = 20_000
_ASIDES = re.compile(r"\{\\\*\\(?:formfield|datafield).*", re.DOTALL)
_settings = re.compile(r"\\(fftype|ffres|ffdefres)([0-9]{1,4})").findall
_entries = re.compile(r"\\ffl\b([^{}]*)").findall
_code_page = re.compile(r"\\ansicpg(125[0-8]|9(?:32|36|49|50))").search
_UNSET, _CHECK_BOX, _LIST = "25", "1", "2"


class _Look(NamedTuple):
    font: str | None = None
    """Only a symbol font."""
    hidden: bool = False
    deleted: bool = False
    raised: bool = False


_PLAIN = _Look()


class _Group(NamedTuple):
    look: _Look = _PLAIN
    fallback: int = 1
    """How many characters follow each Unicode one, for programs that do not know it."""
    is_aside: bool = False
    kind: str = ""
    start: int = 0


def as_shown(data: bytes) -> bytes:
    return _Rewriter(data.decode("latin-1")).rewritten().encode("latin-1")


class _Rewriter:
    def __init__(self, markup: str) -> None:
        self.markup = markup
        self.fonts = {key: name for key, name in _fonts(markup[:_FONT_TABLE]) if is_symbol_font(name)}
        self.encoding = f"cp{page[1]}" if (page := _code_page(markup[:_FONT_TABLE])) else "cp1252"
        self.groups = [_Group()]
        self.instruction = 0, 0
        """Where that of the latest field lies."""

    def rewritten(self) -> str:
        markup, pieces, at = self.markup, [], 0
        while mark := _marks(markup, at):
            group, end = self.groups[-1], mark.end()
            text = markup[at : mark.start()]
            pieces.append(text if group.is_aside or group.look == _PLAIN else self._restyled(text, group))
            if mark["word"] == "bin":
                end += int(mark["number"] or 0)
            is_unseen = not (mark["word"] or mark["brace"]) and (group.look.hidden or group.look.deleted)
            pieces += ("" if is_unseen else markup[mark.start() : end], self._follow(mark))
            at = end
        return "".join([*pieces, markup[at:]])

    def _follow(self, mark: re.Match[str]) -> str:
        """Takes in a brace or a setting. Gives what is to be added after it."""
        group = self.groups[-1]
        if mark["brace"] == "{":
            kind = (mark["field"] or "").rpartition("\\")[2]
            is_aside = group.is_aside or bool(mark["aside"]) or kind == "fldinst"
            self.groups.append(_Group(group.look, group.fallback, is_aside, kind, mark.end()))
        elif mark["brace"] and len(self.groups) > 1:
            self.groups.pop()
            if group.kind == "fldinst":
                self.instruction = group.start, mark.start()
            elif group.kind and not (group.is_aside or group.look.hidden or group.look.deleted):
                return _escaped(self._field_text(group.start, mark.start()))
        elif mark["word"] == "uc":
            self.groups[-1] = group._replace(fallback=int(mark["number"] or 1))
        elif mark["word"] and (look := self._look_after(group.look, mark["word"], mark["number"])) != group.look:
            self.groups[-1] = group._replace(look=look)
        return ""

    def _look_after(self, look: _Look, word: str, number: str) -> _Look:
        match word:
            case "plain":
                return _PLAIN
            case "f":
                return look._replace(font=self.fonts.get(number))
            case "v":
                return look._replace(hidden=number != "0")
            case "deleted":
                return look._replace(deleted=number != "0")
            case "super" | "sub" | "nosupersub":
                return look._replace(raised=word == "super" and number != "0")
        return look

    def _restyled(self, markup: str, group: _Group) -> str:
        look, pieces = group.look, []
        for piece, is_text in self._pieces(markup, group.fallback, "latin-1" if look.font else self.encoding):
            if not is_text:
                pieces.append(piece)
            elif not look.hidden and not look.deleted:
                shown = as_drawn(piece, look.font)
                pieces.append(_escaped(raised(shown) if look.raised else shown))
        return "".join(pieces)

    def _pieces(self, markup: str, fallback: int, encoding: str) -> list[tuple[str, bool]]:
        """Runs of decoded text, and the markup between them."""
        pieces: list[tuple[str, bool]] = []
        pending, skip = bytearray(), 0
        for token in _tokens(markup):
            word, number, code, escaped, plain = token.groups()
            if (code or escaped or plain) and skip:
                skip -= 1
            elif code or escaped or plain:
                pending.append(int(code, 16) if code else ord(escaped or plain))
            elif token[0] not in "\r\n":
                pieces.append((pending.decode(encoding, "replace"), True))
                pending, is_unicode = bytearray(), word == "u" and number.lstrip("-") != ""
                skip = fallback if is_unicode else 0
                pieces.append(
                    (chr(int(number) % 2**16), True) if is_unicode else (token[0].rstrip(" ") + " " * bool(word), False)
                )
        return [*pieces, (pending.decode(encoding, "replace"), True)]

    def _plain(self, markup: str) -> str:
        return "".join(
            piece for piece, is_text in self._pieces(markup, self.groups[-1].fallback, self.encoding) if is_text
        )

    def _field_text(self, start: int, end: int) -> str:
        """Of a field that stores no result."""
        first, last = self.instruction
        if first < start or end - start > _LONGEST_FIELD or self._plain(self.markup[last:end]).strip():
            return ""
        instruction = self.markup[first:last]
        form = {name: value for name, value in _settings(instruction) if value != _UNSET}
        choice = int(form.get("ffres") or form.get("ffdefres") or 0)
        if form.get("fftype") == _CHECK_BOX:
            return check_box(bool(choice))
        if form.get("fftype") == _LIST:
            return self._plain("".join(_entries(instruction)[choice : choice + 1])).strip()
        return instructed_text(self._plain(_ASIDES.sub("", instruction)))


def _escaped(text: str) -> str:
    units = memoryview(text.encode("utf-16", "surrogatepass")).cast("h")[1:]
    return text and "{\\uc0" + "".join(f"\\u{unit} " for unit in units) + "}"
