"""What a .docx paragraph's style adds to it: a heading level, and a number that Word counts by itself."""

import re
from functools import cached_property
from typing import NamedTuple

from tablesift.readers.numerals import numeral
from tablesift.readers.package import Element, Package
from tablesift.readers.symbol_fonts import is_symbol_font

OFF = ("0", "false", "off")
PARAGRAPH_SETTINGS = ("outlineLvl", "numId", "ilvl", "pStyle")
_LEVELS = 9
_heading_name = re.compile(r"heading ([1-9])", re.IGNORECASE).fullmatch
_PLACEHOLDER = re.compile("%([1-9])")


class _Settings(NamedTuple):
    outline: str | None = None
    list_id: str | None = None
    list_level: str | None = None

    def over(self, inherited: "_Settings") -> "_Settings":
        return _Settings(*(own or other for own, other in zip(self, inherited, strict=True)))


class _Level(NamedTuple):
    start: int
    style: str
    template: str


class _List(NamedTuple):
    levels: dict[int, _Level]
    counts: dict[int, int]
    """Shared by the lists of one definition, which number on from one another."""
    restarts: dict[int, int]


class Styles:
    """Its parts are read when first needed: many documents never need them, and they can outweigh the body."""

    def __init__(self, package: Package, main: str, w: str) -> None:
        self._package, self._main, self._w = package, main, w
        self._settled: dict[str | None, _Settings] = {None: _Settings()}
        self._text_settings: dict[str | None, list[Element]] = {None: []}

    def text_settings(self, name: str | None) -> list[Element]:
        """Those of a style that hide its text, raise it, or draw it in a symbol font."""
        if name not in self._text_settings:
            self._text_settings[name] = []
            if (style := self._styles.get(name)) is not None:
                w = self._w
                settings = {setting.tag: setting for setting in self.text_settings(self._value(style, "basedOn"))}
                settings |= {setting.tag: setting for setting in style.iterfind(f"{w}rPr/*")}
                self._text_settings[name] = [
                    setting
                    for tag, setting in settings.items()
                    if tag in (f"{w}vanish", f"{w}vertAlign") or is_symbol_font(setting.get(f"{w}ascii"))
                ]
        return self._text_settings[name]

    def is_for_prompts(self, name: str | None) -> bool:
        return (self._value(self._styles.get(name), "name") or "").lower() == "placeholder text"

    def resolve(self, own: dict[str, str | None]) -> tuple[str, int | None]:
        """The paragraph's number, which this call counts, and its heading level."""
        settings = self._style(own.get("pStyle"))
        if len(own) > 1 or "pStyle" not in own:
            settings = _Settings(*map(own.get, PARAGRAPH_SETTINGS[:3])).over(settings)
        level = int(settings.outline or _LEVELS) + 1
        number = (
            self._count(settings.list_id or "", int(settings.list_level or 0))
            if settings.list_id not in (None, "0")
            else ""
        )
        return number, level if level <= _LEVELS else None

    def _value(self, parent: Element | None, name: str) -> str | None:
        found = None if parent is None else next(parent.iter(self._w + name), None)
        return None if found is None else found.get(f"{self._w}val")

    def _settings(self, properties: Element | None) -> _Settings:
        return _Settings(*(self._value(properties, name) for name in PARAGRAPH_SETTINGS[:3]))

    def _style(self, name: str | None) -> _Settings:
        if name not in self._settled:
            # Set first, so that styles based on each other end.
            self._settled[name] = _Settings()
            if (style := self._styles.get(name)) is not None:
                own = self._settings(style.find(f"{self._w}pPr"))
                if heading := _heading_name(self._value(style, "name") or ""):
                    own = own._replace(outline=str(int(heading[1]) - 1))
                self._settled[name] = own.over(self._style(self._value(style, "basedOn")))
        return self._settled[name]

    def _part(self, kind: str) -> list[Element]:
        part = self._package.related(self._package.relations(self._main), kind)
        return list(self._package.tree(part)) if part else []

    @cached_property
    def _styles(self) -> dict[str | None, Element]:
        return {style.get(f"{self._w}styleId"): style for style in self._part("styles")}

    @cached_property
    def _lists(self) -> dict[str, _List]:
        w, entries = self._w, self._part("numbering")
        definitions = {
            entry.get(f"{w}abstractNumId"): _List(self._levels(entry), {}, {})
            for entry in entries
            if entry.tag == f"{w}abstractNum"
        }
        lists = {}
        for entry in entries:
            if entry.tag == f"{w}num" and (definition := definitions.get(self._value(entry, "abstractNumId"))):
                restarts = {
                    int(start.getparent().get(f"{w}ilvl")): int(start.get(f"{w}val"))
                    for start in entry.iter(f"{w}startOverride")
                }
                lists[entry.get(f"{w}numId")] = _List(
                    definition.levels | self._levels(entry), definition.counts, restarts
                )
        return lists

    def _levels(self, entry: Element) -> dict[int, _Level]:
        return {
            int(level.get(f"{self._w}ilvl", 0)): _Level(
                int(self._value(level, "start") or 0),
                self._value(level, "numFmt") or "decimal",
                (self._value(level, "lvlText") or "") + " " * (self._value(level, "suff") != "nothing"),
            )
            for level in entry.iter(f"{self._w}lvl")
        }

    def _count(self, list_id: str, depth: int) -> str:
        found = self._lists.get(list_id)
        if found is None or depth not in found.levels or found.levels[depth].style == "bullet":
            return ""
        levels, counts, restarts = found
        counts[depth] = restarts.pop(depth, counts.get(depth, levels[depth].start - 1) + 1)
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)

        def written(placeholder: re.Match[str]) -> str:
            level = levels.get(index := int(placeholder[1]) - 1)
            return numeral(counts.get(index, level.start), level.style) if level else ""

        return _PLACEHOLDER.sub(written, levels[depth].template)
