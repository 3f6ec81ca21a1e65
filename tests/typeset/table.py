"""A table measured to fit a column of the page, and drawn in one of the styles that publishers use."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import fsum

from tests.typeset.book import ALIGNS
from tests.typeset.content import KINDS, Cell
from tests.typeset.fonts import find_words

GRIDS = ("grid", "open grid", "filled cells")
STYLES = (*GRIDS, "grid", "row rules", "column rules", "banded", *["three-line", "borderless", "underlined"] * 2)
VALIGNS = {"top": 0, "middle": 0.5, "bottom": 1}


@dataclass
class Band:
    """A row, or the part of a row that is on one page: its cells, each with its lines."""

    role: str
    cells: list[tuple[Cell, list[str]]]
    height: float
    space: float = 0.0
    """How much of the height is a blank above the text."""


class Table:
    def __init__(self, book, rows, like=None):
        """`rows` counts the items. A table that is `like` another has its header and its columns."""
        self.book, self.traits = book, book.traits
        traits, size = book.traits, book.font.size
        self.style = traits.pick("style", *STYLES)
        self.leading = size * traits.between("leading", 1.05, 1.45)
        self.padding = size * traits.between("row padding", 0.1 if self.style in GRIDS else 0, 1.2)
        self.inset = size * traits.between("gutter", 0.4 if self.style in GRIDS else 0.8, 3) / 2
        self.hang = size * traits.pick("hanging", 0, 0, 1)
        make = KINDS[traits.pick("content", "statement", "statement", "statement", "results", "results", "register")]
        count = like.count if like else traits.pick("columns", 1, 2, 2, 2, 3, 4, 4, 6, 8)
        for self.count in range(count, 0, -1):
            self.content = make(traits, book.words, rows, self.count)
            if like and like.content.columns == self.content.columns and like.content.header_rows == self.header_rows:
                header = [cell for cell in like.content.cells if cell.row < self.header_rows]
                self.content.cells[: len(header)] = header
            if self._fit(book.right - book.left):
                break
        else:
            # Too wide even with one column of figures: the publisher takes smaller type.
            book.font = book.font._replace(size=size * 0.9)
            self.__init__(book, rows, like)
            return
        self.bands = self._bands()

    @property
    def header_rows(self):
        return self.content.header_rows

    def font(self, cell):
        role = self.content.roles[cell.row]
        return self.book.font._replace(bold=role != "item" and self.traits.chance("bold", 0.5))

    def _extent(self, cell, text):
        """The width that a cell needs for one line of that text."""
        extras = cell.indent + 1.2 * bool(cell.sign) + 0.5 * bool(cell.mark)
        return self.font(cell).width(text) + extras * self.book.font.size + 2 * self.inset

    def _fit(self, room):
        """Sets the borders of the columns, unless the table is too wide."""
        size, kinds = self.book.font.size, self.content.columns
        least, most = [0.0] * len(kinds), [0.0] * len(kinds)
        for cell in self.content.cells:
            if cell.colspan > 1 and cell.row >= self.header_rows:
                continue
            whole = self._extent(cell, cell.text)
            narrowest = whole
            if cell.row < self.header_rows or kinds[cell.col] in ("label", "text"):
                word = max((self._extent(cell, word) for word in find_words(cell.text)), default=0) + self.hang
                narrowest = min(whole, max(word, 2 * self.inset + size * (4 if cell.row < self.header_rows else 9)))
                if cell.row < self.header_rows and self.traits.chance("narrow titles", 0.5):
                    whole = narrowest
            for col in range(cell.col, cell.col + cell.colspan):
                least[col] = max(least[col], narrowest / cell.colspan)
                most[col] = max(most[col], min(whole / cell.colspan, size * self.traits.between("wrap at", 13, 34)))
        if fsum(least) > room:
            return False
        most = list(map(max, least, most))
        share = min(1, (room - fsum(least)) / (fsum(most) - fsum(least) or 1))
        widths = [low + share * (high - low) for low, high in zip(least, most, strict=True)]
        spare, stretch = room - fsum(widths), self.traits.pick("stretch", "none", "all", "all", "labels")
        if stretch == "all":
            widths = [width + spare / len(widths) for width in widths]
        elif stretch == "labels":
            widths[kinds.index("label")] += spare
        self.xs = [round(x, 2) for x in accumulate(widths, initial=(room - fsum(widths)) / 2)]
        return True

    def _hang(self, cell):
        return self.hang if cell.row >= self.header_rows and self.content.columns[cell.col] == "label" else 0

    def _bands(self):
        bands = [Band(role, [], self.leading + self.padding) for role in self.content.roles]
        for cell in sorted(self.content.cells, key=lambda cell: cell.rowspan):
            room = self.xs[cell.col + cell.colspan] - self.xs[cell.col] - self._extent(cell, "") + 0.05
            lines = self.font(cell).wrap(cell.text, room, later=self._hang(cell))
            bands[cell.row].cells.append((cell, lines))
            spanned = bands[cell.row : cell.row + cell.rowspan]
            spanned[-1].height += max(0, self.height(len(lines)) - fsum(band.height for band in spanned))
        for before, band in pairwise(bands):
            band.cells.sort(key=lambda pair: pair[0].col)
            if band.role == "section" and before.role != "header" and self.style not in GRIDS:
                band.space = self.leading * self.traits.pick("space over sections", 0, 0.5, 1)
                band.height += band.space
        return bands

    def height(self, lines):
        return lines * self.leading + self.padding

    def cut(self, band):
        """A row of several lines as two: its first line, and the rest."""
        depth = max(len(lines) for _, lines in band.cells)
        low = self.traits.pick("valign", *VALIGNS) == "bottom"
        parts = [(cell, lines, int(len(lines) == depth or not low)) for cell, lines in band.cells]
        return (
            Band(band.role, [(cell, lines[:at]) for cell, lines, at in parts], self.height(1)),
            Band(band.role, [(cell, lines[at:]) for cell, lines, at in parts], self.height(depth - 1)),
        )

    def draw(self, bands, opens=True, closes=True):
        """Draws those rows at the book's `y`. A part that `opens` or `closes` the table always has that border."""
        book = self.book
        xs = [book.left + x for x in self.xs]
        ys = list(accumulate((band.height for band in bands), initial=book.y))
        boxes = [
            (cell, lines, band, (xs[cell.col], ys[at], xs[cell.col + cell.colspan], ys[at + cell.rowspan]))
            for at, band in enumerate(bands)
            for cell, lines in band.cells
        ]
        closed = (opens and closes) or self.traits.chance("borders at breaks", 0.6)
        self._shade(bands, boxes, xs, ys)
        self._rule(bands, boxes, xs, ys, [ys[0]] * (opens or closed) + [ys[-1]] * (closes or closed))
        texts = [text for box in boxes for text in self._texts(*box)]
        order = self.traits.pick("drawn by", "cell", "cell", "line", "column")
        if order != "cell":
            texts.sort(key=lambda text: (round(text[2], 1), text[1]) if order == "line" else text[0])
        for _, *text in texts:
            book.text(*text)
        book.y = ys[-1]

    def _texts(self, cell, lines, band, box):
        """Each line of a cell as its column, x, baseline, text and font."""
        left, top, right, bottom = box
        font, kind, pick = self.font(cell), self.content.columns[cell.col], self.traits.pick
        align = pick("figures", "right", "right", "right", "centre", "left") if kind == "figure" else "left"
        valign = pick("valign", *VALIGNS)
        if band.role == "header":
            valign = pick("header valign", "bottom", "bottom", "middle", "top")
            if cell.colspan > 1 or (kind != "label" and self.traits.chance("centred titles", 0.4)):
                align = "centre"
        elif valign == "bottom" and (cell.rowspan > 1 or "text" in self.content.columns):
            valign = "top"
        left, right = left + self.inset + cell.indent * font.size, right - self.inset
        y = top + band.space + (self.padding + self.leading) / 2 + 0.3 * font.size
        y += VALIGNS[valign] * (bottom - top - band.space - self.height(len(lines)))
        if cell.sign and lines:
            yield cell.col, left, y, cell.sign, font
            left += 1.2 * font.size
        for at, line in enumerate(lines):
            x = left + self._hang(cell) * bool(at) + ALIGNS[align] * (right - left - font.width(line))
            if (
                align == "right"
                and band.role != "header"
                and line.endswith(")")
                and self.traits.chance("hanging brackets", 0.5)
            ):
                x += min(font.width(")"), 0.8 * self.inset)
            if line:
                yield cell.col, x, y, line, font
            if (
                kind == "label"
                and band.role == "item"
                and at == len(lines) - 1
                and valign == "bottom"
                and self._has_leaders()
            ):
                dots = "." * int((right - x - font.width(line) - font.size) / font.width("."))
                if len(dots) > 3:
                    yield cell.col, right - font.width(dots), y, dots, font
            if cell.mark and cell.text.endswith(line) and at == len(lines) - 1:
                small = font._replace(size=0.65 * font.size)
                yield cell.col, x + font.width(line), y - 0.35 * font.size, cell.mark, small
            y += self.leading

    def _has_leaders(self):
        is_open = self.style in ("borderless", "underlined") and self.traits.used["content"] == "statement"
        return is_open and self.traits.chance("dot leaders", 0.4)

    def _shade(self, bands, boxes, xs, ys):
        if self.style == "filled cells":
            for _, _, band, (left, top, right, bottom) in boxes:
                self.book.fill(left + 0.5, top + 0.5, right - 0.5, bottom - 0.5, 0.7 if band.role == "header" else 0.9)
        elif self.style == "banded":
            body = [at for at, band in enumerate(bands) if band.role != "header"]
            edges = xs if self.traits.pick("bands", "whole", "by cell") == "by cell" else (xs[0], xs[-1])
            for at in body[::2]:
                for left, right in pairwise(edges):
                    self.book.fill(left, ys[at] + bands[at].space, right, ys[at + 1], 0.88)
        elif self.style != "underlined" and self.traits.chance("shaded header", 0.25):
            for _, _, band, box in boxes:
                if band.role == "header":
                    self.book.fill(*box, 0.8)

    def _rule(self, bands, boxes, xs, ys, ends):
        style, depth = self.style, sum(band.role == "header" for band in bands)
        across, down = {}, {}
        for cell, _, band, (left, top, right, bottom) in boxes:
            titled = band.role == "header" and cell.text
            if style in ("grid", "open grid", "row rules") or (style == "column rules" and titled):
                across.setdefault(bottom, []).append((left, right))
            elif (style == "three-line" and titled and cell.colspan > 1) or (
                style in ("underlined", "banded") and titled and cell.col
            ):
                across.setdefault(bottom, []).append((left + self.inset / 2, right - self.inset / 2))
            elif style == "underlined" and band.role == "total" and self.content.columns[cell.col] == "figure":
                for y in (top, bottom, bottom + 1.2):
                    across.setdefault(y, []).append((left + self.inset / 2, right - self.inset / 2))
            if style in ("grid", "open grid", "column rules"):
                for x in (left, right):
                    if style != "open grid" or xs[0] < x < xs[-1]:
                        down.setdefault(x, set()).add((top, bottom))
        if style in ("grid", "open grid", "row rules", "column rules", "three-line"):
            across.pop(ys[-1], None)
            across |= {y: list(pairwise(xs)) for y in [*ends, *[ys[depth]] * bool(depth)]}
        if style in ("column rules", "three-line") and self.traits.chance("ruled groups", 0.4):
            starts = [at for at, band in enumerate(bands) if at and band.role in ("section", "total")]
            across |= {ys[at]: list(pairwise(xs)) for at in starts}
        for y, pieces in across.items():
            for left, right in self._strokes(pieces):
                self._stroke(left, y, right, y)
        for x, pieces in down.items():
            for top, bottom in self._strokes(pieces):
                self._stroke(x, top, x, bottom)

    def _strokes(self, pieces):
        strokes = []
        for start, end in sorted(pieces):
            if strokes and strokes[-1][1] == start and self.traits.pick("rulings", "whole", "by cell") == "whole":
                start, _ = strokes.pop()
            strokes.append((start, end))
        return strokes

    def _stroke(self, x0, y0, x1, y1):
        pen = self.traits.pick(
            "pen", "stroke", "stroke", "stroke", "rectangle", "rectangle", "dashed", "short", "double"
        )
        weight = self.traits.between("weight", 0.25, 1.1)
        if pen == "rectangle":
            self.book.fill(x0 - weight / 2, y0 - weight / 2, x1 + weight / 2, y1 + weight / 2, 0)
        elif pen == "double":
            for shift in (-0.7, 0.7):
                self.book.line(x0 + shift, y0 + shift, x1 + shift, y1 + shift, 0.4)
        elif pen == "short":
            dx, dy = (weight, 0) if y0 == y1 else (0, weight)
            self.book.line(x0 + dx, y0 + dy, x1 - dx, y1 - dy, weight)
        else:
            self.book.line(x0, y0, x1, y1, weight, (2, 1) if pen == "dashed" else ())
