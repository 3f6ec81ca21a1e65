"""Reads .xls workbooks of Excel 2003 and earlier, and WPS's .et."""

from collections import Counter
from collections.abc import Callable, Iterator
from io import StringIO
from typing import Any, NamedTuple

import numpy as np
import xlrd

from tablesift.core.cells import CELLS_A_BLOCK
from tablesift.core.model import ReadOptions
from tablesift.language.cleaning import raised
from tablesift.readers.decoding import guess_encoding
from tablesift.readers.sheets.number_formats import BUILT_IN, Shower, shower
from tablesift.readers.sheets.sheet import BOLD_WEIGHT, Area, Sheet, SheetBuilder, cell_text, look_of
from tablesift.readers.sheets.store import keys_of
from tablesift.readers.sheets.xls.cells import Entries, sort_records
from tablesift.readers.sheets.xls.stream import Strings, workbook_stream
from tablesift.readers.symbol_fonts import as_drawn, is_symbol_font
from tablesift.readers.unlocking import unlock

_SOLID = _SUPERSCRIPT = 1
_WHITE = (9, 65)
_REGIONAL_DATES = (14, 22)
_FIRST_WITH_UNICODE = 80
_BYTES = "latin-1"
"""Under this encoding, xlrd hands over the bytes of an older workbook's texts as they are."""
_WESTERN, _UNICODE = 1252, 1200
_CODE_PAGES_OF_FONTS = {
    **{128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258},
    **{177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250},
}


class _Style(NamedTuple):
    show: Shower
    look: int
    font: int


def read_xls(data: bytes, options: ReadOptions) -> Iterator[Sheet]:
    try:
        book, strings = _open(data)
    except xlrd.XLRDError as error:
        if "encrypted" not in str(error):
            raise
        book, strings = _open(unlock(data, options.password))
    workbook = _Workbook(
        book, strings, str if book.biff_version >= _FIRST_WITH_UNICODE else _decoder(book, options.encoding)
    )
    yield from map(workbook.read_sheet, range(book.nsheets))


def _open(data: bytes) -> tuple[Any, Strings]:
    stream, strings = workbook_stream(data)
    book = xlrd.open_workbook(
        file_contents=stream,
        formatting_info=True,
        ragged_rows=True,
        on_demand=True,
        encoding_override=_BYTES,
        logfile=StringIO(),
    )
    return book, strings


def _decoder(book: Any, encoding: str | None) -> Callable[[str], str]:
    """For the texts of Excel 95 and earlier, which are bytes in the code page of the computer that wrote them."""
    from w3lib.encoding import to_unicode

    rows = (sheet.row_values(row) for sheet in book.sheets() for row in range(sheet.nrows))
    texts = {text for row in rows for text in row if type(text) is str}
    encoding = encoding or _stated_encoding(book) or guess_encoding("\n".join(sorted(texts)).encode(_BYTES))
    return lambda text: text if text.isascii() else to_unicode(text.encode(_BYTES), encoding)


def _stated_encoding(book: Any) -> str | None:
    """Many programs write no code page, or the Western one whatever the language, and mark the fonts instead."""
    page = None if book.codepage == _UNICODE else book.codepage
    of_fonts = Counter(filter(None, (_CODE_PAGES_OF_FONTS.get(font.character_set) for font in book.font_list)))
    if page in (None, _WESTERN) and of_fonts:
        page = of_fonts.most_common(1)[0][0]
    return page and xlrd.biffh.encoding_from_codepage.get(page, f"cp{page}")


class _Workbook:
    def __init__(self, book: Any, strings: Strings, decoded: Callable[[str], str]) -> None:
        self.book, self.strings, self.decoded, self.stream = book, strings, decoded, book.mem
        self.fonts = dict(enumerate(book.font_list))
        self.symbol_fonts = {index for index, font in self.fonts.items() if is_symbol_font(font.name)}
        self.styles = [self._style(style) for style in book.xf_list]

    def read_sheet(self, index: int) -> Sheet:
        book, sheet = self.book, SheetBuilder()
        if book.biff_version >= _FIRST_WITH_UNICODE:
            # xlrd is left with the rest of the sheet's records.
            numbers, texts, book.mem = sort_records(self.stream, book._sh_abs_posn[index])
            book._sh_abs_posn[index] = 0
            self._add_common_cells(sheet, numbers, texts)
        stored = book.sheet_by_index(index)
        for row in range(stored.nrows):
            for col, content in enumerate(stored.row_values(row)):
                if content != "":
                    show, look, font = self.styles[stored.cell_xf_index(row, col)]
                    shown = show(content) if type(content) is float else (self._text(stored, row, col, font), None)
                    sheet.add(row, col, shown, look)
        book.unload_sheet(index)
        merged = (Area(top, left, bottom, right) for top, bottom, left, right in stored.merged_cells)
        return sheet.finish(self.decoded(stored.name), merged)

    def _add_common_cells(self, sheet: SheetBuilder, numbers: Entries, texts: Entries) -> None:
        cells = np.concatenate([numbers, texts.astype(numbers.dtype)])
        order = keys_of(cells["row"], cells["col"]).argsort(kind="stable")
        showers, shared = [style.show for style in self.styles], self._shared_text
        looks = np.array([style.look for style in self.styles])
        for start in range(0, len(order), CELLS_A_BLOCK):
            some = cells[picks := order[start : start + CELLS_A_BLOCK]]
            stored = zip(some["style"].tolist(), some["content"].tolist(), (picks < len(numbers)).tolist(), strict=True)
            shown = [
                showers[style](content) if is_number else (shared(int(content), style), None)
                for style, content, is_number in stored
            ]
            texts_shown, values = zip(*shown, strict=True)
            sheet.extend(some["row"], some["col"], texts_shown, values, looks[some["style"]])

    def _shared_text(self, index: int, style: int) -> str:
        text, font = self.strings.texts[index], self.styles[style].font
        if index in self.strings.runs or font in self.symbol_fonts:
            return self._in_fonts(text, font, self.strings.runs.get(index))
        return cell_text(text)

    def _style(self, style: Any) -> _Style:
        key, fill, font = style.format_key, style.background, self.fonts.get(style.font_index)
        stored = self.book.format_map.get(key)
        code = stored.format_str if stored and key not in _REGIONAL_DATES else None
        colour = fill.pattern_colour_index if fill.fill_pattern == _SOLID else _WHITE[0]
        look = look_of(0 if colour in _WHITE else colour + 1, font is not None and font.weight >= BOLD_WEIGHT)
        show = shower(self.decoded(code) if code else BUILT_IN.get(key, "General"), self.book.datemode == 1)
        return _Style(show, look, style.font_index)

    def _text(self, stored: Any, row: int, col: int, font: int) -> str:
        kind, content = stored.cell_type(row, col), stored.cell_value(row, col)
        if kind == xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if content else "FALSE"
        if kind == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(content, "#N/A"))
        return self._in_fonts(content, font, stored.rich_text_runlist_map.get((row, col)))

    def _in_fonts(self, content: str, font: int, runs: list[tuple[int, int]] | None) -> str:
        """Each run is where it starts and its font. What comes before them is in the cell's `font`."""
        if not runs:
            return cell_text(self._run(content, font, in_line=False))
        ends = [*(start for start, _ in runs), len(content)]
        pieces = zip([(0, font), *runs], ends, strict=True)
        return cell_text("".join(self._run(content[start:end], own, in_line=True) for (start, own), end in pieces))

    def _run(self, text: str, index: int, in_line: bool) -> str:
        font = self.fonts.get(index)
        if font and index in self.symbol_fonts:
            return as_drawn(text, font.name)
        text = self.decoded(text)
        return raised(text) if in_line and font and font.escapement == _SUPERSCRIPT else text
