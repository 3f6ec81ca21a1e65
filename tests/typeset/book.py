"""Pages with margins, text columns and running lines. Positions are in points from the top left."""

from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from tests.typeset.fonts import Font
from tests.typeset.words import Words

PAPERS = {"A4": (595, 842), "letter": (612, 792), "landscape": (842, 595), "turned": (842, 595)}
ALIGNS = {"left": 0, "centre": 0.5, "right": 1}


class Book:
    """`left`, `right` and `y` say where the next thing goes. `tables` gathers the truth."""

    def __init__(self, traits):
        self.traits, self.random, self.words = traits, traits.random, Words(traits)
        paper = traits.pick("paper", *["A4"] * 8, *["letter"] * 4, "landscape", "turned")
        self.width, self.height = PAPERS[paper]
        self.turned = paper == "turned"
        family = traits.pick("font", *["vera"] if self.words.language == "ru" else ["sans", "serif"] * 4 + ["mono"])
        self.font = Font(family, traits.pick("size", 7, 8, 9, 9, 10, 10.5, 12) * (0.875 if family == "vera" else 1))
        self.pitch = self.font.size * traits.between("prose leading", 1.15, 1.9)
        self.margin = self.random.randint(40, 80)
        self.top, self.bottom = self.random.randint(62, 90), self.height - self.random.randint(60, 85)
        self.tables = []
        self.output = BytesIO()
        self.canvas = Canvas(self.output, pageCompression=0, invariant=True)
        self._open_page()

    def _open_page(self):
        self.canvas.setPageSize((self.height, self.width) if self.turned else (self.width, self.height))
        if self.turned:
            self.canvas.transform(0, 1, -1, 0, self.height, 0)
        self.use_column(0, 1)
        self.y = self.top
        running = self.traits.pick("running lines", "none", "number", "both", "both", "ruled", "ruled")
        small, page = self.font._replace(size=8), self.canvas.getPageNumber()
        if running in ("both", "ruled"):
            self.text(self.left, self.top - 26, self.words.lists["header"], small)
            self.text(self.right, self.top - 26, "2023", small, "right")
        if running == "ruled" and self.traits.chance("footer", 0.5):
            self.line(self.left, self.bottom + 18, self.right, self.bottom + 18)
            self.text(self.left, self.bottom + 30, self.words.lists["footer"], small)
        if running == "ruled":
            self.line(self.left, self.top - 21, self.right, self.top - 21)
        if running != "none":
            number = self.traits.pick("page number", "{}", "- {} -", "{} / 90").format(page)
            outer = (self.right, "right") if page % 2 or running == "ruled" else (self.left, "left")
            x, align = outer if self.traits.chance("outer page number", 0.3) else (self.width / 2, "centre")
            self.text(x, self.bottom + 30, number, small, align)
        self._decorate(self.traits.pick("decoration", *["none"] * 12, "frame", "watermark", "tab"))

    def _decorate(self, decoration):
        if decoration == "frame":
            self.canvas.rect(20, 14, self.width - 40, self.height - 28)
        elif decoration != "none":
            self.canvas.saveState()
            if decoration == "watermark":
                self.canvas.translate(self.width / 4, self.height / 2)
                self.canvas.setFillGray(0.85)
            else:
                self.fill(self.width - 26, 100, self.width, 260, 0.85)
                self.canvas.translate(self.width - 16, self.height - 110)
            self.canvas.rotate(35 if decoration == "watermark" else -90)
            font = self.font._replace(size=40 if decoration == "watermark" else 8)
            self.text(0, self.height, self.words.lists["footer"], font)
            self.canvas.restoreState()

    def turn_page(self):
        self.canvas.showPage()
        self._open_page()

    def use_column(self, index, count):
        gutter = self.traits.between("text gutter", 12, 36) if count > 1 else 0
        step = (self.width - 2 * self.margin + gutter) / count
        self.left = self.margin + index * step
        self.right = self.left + step - gutter

    def text(self, x, y, text, font=None, align="left", width=None):
        """One line on the baseline `y`, justified if a `width` is given."""
        font = font or self.font
        x -= ALIGNS[align] * font.width(text)
        if width and " " in text:
            spare = (width - font.width(text)) / text.count(" ")
            for word in text.split(" "):
                self.text(x, y, word, font)
                x += font.width(word + " ") + spare
            return
        pen = self.canvas.beginText(x, self.height - y)
        for name, piece in font.pieces(text.replace("\xa0", " ")):
            pen.setFont(name, font.size)
            pen.textOut(piece)
        self.canvas.drawText(pen)
        if font.bold and self.traits.chance("overprinted bold", 0.1):
            self.canvas.saveState()
            self.canvas.translate(0.03 * font.size, 0)
            self.canvas.drawText(pen)
            self.canvas.restoreState()

    def line(self, x0, y0, x1, y1, weight=0.5, dash=()):
        self.canvas.setLineWidth(weight)
        self.canvas.setDash(list(dash))
        self.canvas.line(x0, self.height - y0, x1, self.height - y1)

    def fill(self, left, top, right, bottom, grey):
        self.canvas.setFillGray(grey)
        self.canvas.rect(left, self.height - bottom, right - left, bottom - top, stroke=0, fill=1)
        self.canvas.setFillGray(0)

    def write(self, text, align="left", bold=False, first=0.0, later=0.0, justified=False, until=None):
        """A paragraph at `y`, which moves on. Lines that would pass `until`, or the foot of the page, are left out."""
        font, width = self.font._replace(bold=bold), self.right - self.left
        lines = font.wrap(text, width, first, later)
        for at, line in enumerate(lines):
            if self.y + self.pitch > (until or self.bottom) + 0.01:
                break
            indent = later if at else first
            x = self.left + indent + ALIGNS[align] * (width - indent)
            full = width - indent if justified and at < len(lines) - 1 else None
            self.text(x, self.y + self.pitch / 2 + 0.3 * font.size, line, font, align, full)
            self.y += self.pitch

    def paragraph(self, until=None):
        first = self.traits.pick("paragraphs", "indented", "spaced") == "indented"
        text, justified = self.words.sentences(self.random.randint(2, 4)), self.traits.chance("justified", 0.3)
        self.write(text, first=2 * self.font.size * first, justified=justified, until=until)
        self.y += 0 if first else self.pitch / 2

    def prose_to(self, y):
        while self.y + self.pitch <= y:
            self.paragraph(until=y)
        self.y = y

    def skip(self, lines):
        self.y += lines * self.font.size

    def save(self):
        self.canvas.showPage()
        self.canvas.save()
        return self.output.getvalue()
