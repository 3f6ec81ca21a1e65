"""Small PDFs drawn to show one trait each. Positions are in points from the top left of the page."""

from itertools import pairwise

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

import tablesift

WIDTH, HEIGHT = 595, 842
XS = (60, 260, 380, 500)
HEADER = ["Item", "Opening", "Closing"]
ROWS = [HEADER, ["Cash", "1,100.00", "2,200.50"], ["Stock", "310.25", "(45.00)"], ["Total", "1,410.25", "2,155.50"]]
PROSE = "The company kept its accounts in the usual way and reports on them in the pages that follow"

pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))


def numbered_rows(count, start=1):
    return [[f"Account {n}", f"{n},000.00", f"{n},500.00"] for n in range(start, start + count)]


class Pdf:
    def __init__(self, path, **options):
        self.path = path
        self.canvas = Canvas(str(path), (WIDTH, HEIGHT), **options)

    def text(self, x, y, text, size=10, align="left", bold=False):
        font = ("Helvetica-Bold" if bold else "Helvetica") if text.isascii() else "STSong-Light"
        self.canvas.setFont(font, size)
        draw = {"left": "drawString", "right": "drawRightString", "centre": "drawCentredString"}[align]
        getattr(self.canvas, draw)(x, HEIGHT - y, text)

    def lines(self, x, y, texts, pitch=14, **style):
        for i, text in enumerate(texts):
            self.text(x, y + i * pitch, text, **style)

    def line(self, x0, y0, x1, y1):
        self.canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)

    def box(self, left, top, right, bottom, grey=0.0):
        self.canvas.saveState()
        self.canvas.setFillGray(grey)
        self.canvas.rect(left, HEIGHT - bottom, right - left, bottom - top, stroke=0, fill=1)
        self.canvas.restoreState()

    def rows(self, top, rows, xs=XS, padding=6, valign=0.0):
        """Cell by cell, labels left and the rest right; "\\n" wraps a cell. Gives the borders of the rows."""
        ys = [top]
        for row in rows:
            depth = max(cell.count("\n") for cell in row)
            for col, cell in enumerate(row):
                x, align = (xs[col + 1] - 4, "right") if col else (xs[0] + 4, "left")
                y = ys[-1] + padding / 2 + 9.5 + 12 * valign * (depth - cell.count("\n"))
                self.lines(x, y, filter(None, cell.split("\n")), pitch=12, align=align)
            ys.append(ys[-1] + 12 * (depth + 1) + padding)
        return ys

    def grid(self, top, rows, xs=XS, rule=None, sides=True, ends=(True, True)):
        rule, ys = rule or self.line, self.rows(top, rows, xs)
        for y in ys[not ends[0] : len(ys) - (not ends[1])]:
            for left, right in pairwise(xs):
                rule(left, y, right, y)
        for x in xs if sides else xs[1:-1]:
            rule(x, ys[0], x, ys[-1])
        return ys[-1]

    def three_line(self, top, rows, xs=XS, header_rows=1, **layout):
        ys = self.rows(top, rows, xs, **layout)
        for y in (ys[0], ys[header_rows], ys[-1]):
            self.line(xs[0], y, xs[-1], y)
        return ys[-1]

    def furniture(self, header="Example Holdings annual report"):
        self.text(WIDTH / 2, 40, header, size=8, align="centre")
        self.text(WIDTH / 2, 815, str(self.canvas.getPageNumber()), size=8, align="centre")

    def turn_page(self):
        self.furniture()
        self.canvas.showPage()

    def save(self):
        self.canvas.save()
        return self.path

    def tables(self, **options):
        return list(tablesift.read(self.save(), **options))

    def table(self):
        (table,) = self.tables()
        return table


def spans(table):
    return {cell.text: (cell.rowspan, cell.colspan) for cell in table.cells if cell.rowspan * cell.colspan > 1}
