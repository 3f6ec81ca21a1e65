"""Reads .xlsx and .xlsm workbooks."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from html import unescape
from itertools import repeat
from operator import itemgetter
from typing import TypeVar

import numpy as np

from tablesift.core.cells import CELLS_A_BLOCK, joined, parted
from tablesift.language.cleaning import raised
from tablesift.readers import limits
from tablesift.readers.package import Element, Package, Relation
from tablesift.readers.sheets.date_formats import plain_date
from tablesift.readers.sheets.number_formats import BUILT_IN, Shower, show_general, shower
from tablesift.readers.sheets.sheet import (
    Area,
    Sheet,
    SheetBuilder,
    are_tidy,
    cell_text,
    column_index,
    column_name,
    look_of,
)
from tablesift.readers.sheets.store import Texts
from tablesift.readers.symbol_fonts import as_drawn, is_symbol_font

_T = TypeVar("_T")
_Stored = tuple[str, str, str, str, str]
"""Column letters, row number, style, type and content."""

_BLOCK = 2**17
"""Small enough that what is made of it stays in the processor's cache."""
_LONGEST_REST = 2**22
_SHORTEST_CELL = len("<c><v>1</v></c>")
_PLAIN_CELL = re.compile(
    r'<c(?=[ >\n])(?! r="[A-Z0-9]++"(?: s="[0-9]++")?+/>)'
    r'(?: r="([A-Z]{1,3})([0-9]+)"(?: s="([0-9]+)")?(?: t="([a-zA-Z]+)")?'
    r'(?:>(?:<f(?: [^<>]*+)?(?:(?<=/)>|>[^<]*+</f>)(?!<v><))?(?:<v>|<is><t(?: xml:space="preserve")?>)'
    r"([^<]*+)(?:</v>|</t></is>)</c>| ?/>|></c>"
    r'|(?<="str")>(?:<f[^<>]*+>[^<]*+(?:</f>)?)?<v(?:/|></v)></c>)|)'
)
"""It passes over the commonest blank cells, and finds `_ANY_OTHER` for one that is written in another way."""
_ANY_OTHER = ("",) * 5
_PLAIN_STRING = re.compile(r'<si><t(?: xml:space="preserve")?>([^<]*+)</t>(?:<phoneticPr [^<>]*+>)?</si>')
_MERGE = re.compile(r"<mergeCell [^<>]*?ref=.([$A-Z0-9:]+)")
_ESCAPES = re.compile("(?:_x[0-9A-Fa-f]{4}_)+")
_SURROGATE_REFERENCE = re.compile("&#(5[5-7][0-9]{3});")
_OFF = ("0", "false")
_WHITE = ({"theme": "0"}, {"indexed": "9"}, {"indexed": "65"}, {"rgb": "FFFFFFFF"})


class _UnusualMarkupError(Exception):
    """The sheet is not written as spreadsheet programs write it."""


def read_xlsx(package: Package, main: str) -> Iterator[Sheet]:
    root, relations = package.tree(main), package.relations(main)
    workbook = _Workbook(package, relations, root.find("{*}workbookPr"))
    parts = {relation.id: relation.part for relation in relations if relation.kind == "worksheet"}
    workbook.check_size([part for part in parts.values() if part in package])
    workbook.read_strings()
    for entry in root.iterfind("{*}sheets/{*}sheet"):
        link = next(value for name, value in entry.items() if name.endswith("}id"))
        if part := parts.pop(link, None):
            yield workbook.read_sheet(entry.get("name"), part)


class _Workbook:
    def __init__(self, package: Package, relations: list[Relation], properties: Element | None) -> None:
        self.package = package
        from_1904 = properties is not None and properties.get("date1904", "0") not in _OFF
        self._strings_part, styles = package.related(relations, "sharedStrings"), package.related(relations, "styles")
        self.strings = Texts()
        self.later_runs: dict[str, int] = {}
        """For the shared texts with runs in fonts of their own, how many characters the runs have."""
        style_sheet = package.tree(styles) if styles else None
        self.styles = {} if style_sheet is None else _read_styles(style_sheet, from_1904)
        self.symbol_fonts = {} if style_sheet is None else _symbol_fonts(style_sheet)

    def check_size(self, parts: list[str]) -> None:
        """Counts the cells before any is kept, unless a quicker look shows that there cannot be too many."""
        most = limits.CELLS.most
        if sum(map(self.package.size, parts)) <= most * _SHORTEST_CELL:
            return
        filled = shared = at_most = 0
        for part in parts:
            with self.package.open(part) as stream:
                for block in iter(partial(stream.read, _BLOCK), b""):
                    # The border of a block may cut a tag.
                    at_most += block.count(b"c>") + 1
                    filled += block.count(b"</v></c>") - block.count(b"<v></v>") - 2
                    shared += block.count(b' t="s"')
                    limits.CELLS.check(filled - shared)
        if at_most > most:
            shows = self._through_strings(lambda batches: b"".join(bytes(map(bool, batch)) for batch in batches))
            limits.CELLS.check(0 if 0 in shows else filled)
            cells = 0
            for part in parts:
                cells, _ = self._through(part, partial(_count, cells, shows))

    def read_strings(self) -> None:
        def keep(batches: Iterable[list[str]]) -> Texts:
            strings = Texts()
            for batch in batches:
                strings.extend(joined(batch))
            return strings

        self.strings = self._through_strings(keep)

    def _through_strings(self, use: Callable[[Iterable[list[str]]], _T]) -> _T:
        """What `use` makes of the shared texts."""
        if not self._strings_part:
            return use([])
        try:
            return use(_scan_strings(self.package, self._strings_part))
        except _UnusualMarkupError:
            return use(_parse_strings(self.package, self._strings_part, self.later_runs))

    def _through(self, part: str, use: Callable[[Iterable[list[_Stored]]], _T]) -> tuple[_T, list[str]]:
        """What `use` makes of a sheet's stored cells, and the sheet's merged ranges."""
        merges: list[str] = []
        try:
            return use(_scan(self.package, part, merges)), merges
        except (_UnusualMarkupError, UnicodeDecodeError):
            merges.clear()
            return use(_parse(self.package, part, merges)), merges

    def read_sheet(self, name: str, part: str) -> Sheet:
        builder, merges = self._through(part, self._build)
        sheet = builder.finish(name, map(Area.parse, merges))
        for relation in self.package.relations(part):
            if relation.kind == "table" and relation.part in self.package:
                table = self.package.tree(relation.part)
                sheet.defined[Area.parse(table.get("ref"))] = int(table.get("headerRowCount", 1))
        return sheet

    def _build(self, batches: Iterable[list[_Stored]]) -> SheetBuilder:
        sheet = SheetBuilder()
        looks = {style: look for style, (_, look) in self.styles.items() if look}
        for batch in batches:
            if cells := list(filter(itemgetter(4), batch)):
                letters, numbers, styles, kinds, contents = zip(*cells, strict=True)
                row_of = {number: int(number) - 1 for number in set(numbers)}
                rows = np.fromiter(map(row_of.__getitem__, numbers), np.int32, len(cells))
                cols = np.fromiter(map(column_index, letters), np.int32, len(cells))
                own = np.fromiter(map(looks.get, styles, repeat(0)), np.int32, len(cells)) if looks else None
                sheet.extend(rows, cols, *self._show(styles, kinds, contents), own)
        return sheet

    def _show(
        self, styles: Sequence[str], kinds: Sequence[str], contents: Sequence[str]
    ) -> tuple[list[str], list[str | None]]:
        """The texts and the values of these cells."""
        shared = np.array(
            [int(content) for content, kind in zip(contents, kinds, strict=True) if kind == "s"], np.int64
        )
        next_shared = iter(parted(self.strings.at(shared))).__next__
        find_style, plain, symbol_fonts = self.styles.get, (show_general, 0), self.symbol_fonts
        texts: list[str] = []
        values: list[str | None] = []
        for style, kind, content in zip(styles, kinds, contents, strict=True):
            if kind == "s":
                text, value = next_shared(), None
            elif (not kind or kind == "n") and (len(content) < 16 or not content.isdigit()):
                text, value = find_style(style, plain)[0](float(content))
            else:
                text, value = _show_rarer(kind, content), None
            if value is None and style in symbol_fonts:
                # Only the first run of a text is in the cell's own font.
                end = len(text) - self.later_runs.get(text, 0)
                text = as_drawn(text[:end], symbol_fonts[style]) + text[end:]
            texts.append(text)
            values.append(value)
        return texts, values


def _count(cells: int, shows: bytes, batches: Iterable[list[_Stored]]) -> int:
    """`shows` tells of each shared text whether it is not empty."""
    for batch in batches:
        cells += sum(1 for _, _, _, kind, content in batch if content and (kind != "s" or shows[int(content)]))
        limits.CELLS.check(cells)
    return cells


def _show_rarer(kind: str, content: str) -> str:
    """Also an identifier of more digits than a float keeps."""
    if kind == "b":
        return "FALSE" if content in _OFF else "TRUE"
    if kind == "d":
        return plain_date(content)
    return _clean(content)


def _scan(package: Package, part: str, merges: list[str]) -> Iterator[list[_Stored]]:
    """The cells by one pattern, four times as fast as an XML parser; gives up unless it accounts for every cell."""
    rest = b""
    with package.open(part) as stream:
        while block := stream.read(_BLOCK):
            rest += block
            end = max(rest.rfind(b"</row>"), rest.rfind(b"<c "), 0)
            markup, rest = rest[:end].decode(), rest[end:]
            cells = _PLAIN_CELL.findall(markup)
            # One character is found far faster than a text that opens with the commonest.
            if len(rest) > _LONGEST_REST or _ANY_OTHER in cells or ("!" in markup and "<!" in markup):
                raise _UnusualMarkupError
            if "&" in markup:
                cells = [(*cell[:4], _unescape(cell[4])) if "&" in cell[4] else cell for cell in cells]
            yield cells
    tail = rest.decode()
    if "</worksheet>" not in tail or "<c " in tail:
        raise _UnusualMarkupError
    merges += _MERGE.findall(tail)


def _parse(package: Package, part: str, merges: list[str]) -> Iterator[list[_Stored]]:
    row = 0
    batch: list[_Stored] = []
    for element in package.elements(part, "{*}row", "{*}mergeCell"):
        if element.tag.endswith("mergeCell"):
            merges.append(element.get("ref"))
            continue
        row, col = int(float(element.get("r") or row + 1)), -1
        for cell in element.iterchildren("{*}c"):
            letters = cell.get("r", "").rstrip("0123456789") or column_name(col + 1)
            col = column_index(letters)
            batch.append((letters, str(row), cell.get("s", ""), *_content(cell)))
        if len(batch) >= CELLS_A_BLOCK:
            yield batch
            batch = []
    yield batch


def _content(cell: Element) -> tuple[str, str]:
    kind = cell.get("t", "")
    if (inline := cell.find("{*}is")) is not None:
        return "str", "".join(_rich_text(inline))
    if (content := cell.findtext("{*}v")) or kind == "str":
        return kind, content or ""
    # A formula that no spreadsheet program has worked out yet is shown, not lost.
    formula = cell.findtext("{*}f")
    return "str", f"={formula}" if formula else ""


def _scan_strings(package: Package, part: str) -> Iterator[list[str]]:
    """As `_scan`, for the shared texts."""
    rest = b""
    with package.open(part) as stream:
        while block := stream.read(_BLOCK):
            items, end, rest = (rest + block).rpartition(b"</si>")
            markup = (items + end).decode(errors="replace")
            texts = _PLAIN_STRING.findall(markup)
            is_lost = len(rest) > _LONGEST_REST or len(rest) == stream.tell()
            if is_lost or len(texts) != markup.count("<si") or "<!" in markup:
                raise _UnusualMarkupError
            together = joined(texts)
            is_clean = are_tidy(together) and b"&" not in together and b"_x" not in together
            yield texts if is_clean else [_clean(_unescape(text) if "&" in text else text) for text in texts]
    if b"<si" in rest:
        raise _UnusualMarkupError


def _parse_strings(package: Package, part: str, later_runs: dict[str, int]) -> Iterator[list[str]]:
    texts = []
    for item in package.elements(part, "{*}si"):
        lead, rest = _rich_text(item)
        texts.append(text := _clean(lead + rest))
        if rest:
            later_runs[text] = len(text) - len(_clean(lead))
        if len(texts) == CELLS_A_BLOCK:
            yield texts
            texts = []
    yield texts


def _rich_text(item: Element) -> tuple[str, str]:
    """What is in the cell's own font, and the runs from the first that has another."""
    lead = rest = ""
    for child in item:
        if child.tag.endswith("}t"):
            lead += child.text or ""
        elif child.tag.endswith("}r"):
            run, font = child.findtext("{*}t") or "", child.find("{*}rPr/{*}rFont")
            if child.find("{*}rPr/{*}vertAlign[@val='superscript']") is not None:
                run = raised(run)
            if font is None and not rest:
                lead += run
            else:
                rest += run if font is None else as_drawn(run, font.get("val"))
    return lead, rest


def _clean(text: str) -> str:
    return cell_text(_ESCAPES.sub(_spelt_out, text) if "_x" in text else text)


def _spelt_out(escapes: re.Match[str]) -> str:
    """They spell UTF-16, in which a rare character takes two."""
    return bytes.fromhex(escapes[0].replace("_x", "").replace("_", "")).decode("utf-16-be", "replace")


def _unescape(text: str) -> str:
    """Some programs write the two halves of a rare character as references, which XML does not allow."""
    if "&#5" in text:
        text = _SURROGATE_REFERENCE.sub(lambda half: f"_x{int(half[1]):04X}_", text)
    return unescape(text)


def _read_styles(root: Element, from_1904: bool) -> dict[str, tuple[Shower, int]]:
    codes = BUILT_IN | {
        int(entry.get("numFmtId")): entry.get("formatCode") or "General"
        for entry in root.iterfind("{*}numFmts/{*}numFmt")
    }
    bold = {
        str(index)
        for index, font in enumerate(root.iterfind("{*}fonts/{*}font"))
        if any(weight.get("val") not in _OFF for weight in font.iterchildren("{*}b"))
    }
    fills = {str(index): index + 1 for index, fill in enumerate(root.iterfind("{*}fills/{*}fill")) if _shows(fill)}
    styles = {
        str(index): (
            shower(codes.get(int(style.get("numFmtId", 0)), "General"), from_1904),
            look_of(fills.get(style.get("fillId"), 0), style.get("fontId") in bold),
        )
        for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf"))
    }
    return styles | {"": styles["0"]} if styles else styles


def _symbol_fonts(root: Element) -> dict[str, str]:
    """By the styles that have one."""
    names = (font.find("{*}name") for font in root.iterfind("{*}fonts/{*}font"))
    fonts = {str(index): name.get("val") for index, name in enumerate(names) if name is not None}
    if not any(map(is_symbol_font, fonts.values())):
        return {}
    used = (fonts.get(style.get("fontId"), "") for style in root.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): font for index, font in enumerate(used) if is_symbol_font(font)}


def _shows(fill: Element) -> bool:
    colour = fill.find("{*}patternFill[@patternType='solid']/{*}fgColor")
    return colour is not None and dict(colour.attrib) not in _WHITE
