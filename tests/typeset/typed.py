"""Tables whose rulings are typed, in a font of one width."""


def type_table(book, content):
    """Draws a table that has no spans at the book's `y`."""
    count = len(content.columns)
    rows = [[cell.text for cell in content.cells[at : at + count]] for at in range(0, len(content.cells), count)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows = [
        [
            text.rjust(width) if kind == "figure" else text.ljust(width)
            for text, width, kind in zip(row, widths, content.columns, strict=True)
        ]
        for row in rows
    ]
    rulings = book.traits.pick("typed rulings", "box", "box", "dashes", "dashes by column")
    book.y += book.font.size
    pitch = book.font.size * book.traits.between("typed leading", 1.0, 1.6)
    if rulings == "box":
        lines = _boxed(book.font, rows, widths)
    else:
        gap = " " * book.traits.pick("typed gutter", 2, 3, 6)
        header, *body = (gap.join(row) for row in rows)
        ruling = "-" * len(header) if rulings == "dashes" else gap.join("-" * width for width in widths)
        lines = [[(0, line)] for line in (ruling, header, ruling, *body, ruling.replace("-", "="))]
    for line in lines:
        for x, text in line:
            book.text(book.left + x, book.y, text)
        book.y += pitch


def _boxed(font, rows, widths):
    """Each line as its pieces with their places. A box-drawing character is as wide as a Chinese one."""
    spans = [int(font.width(" " * width) / font.size) + 1 for width in widths]
    xs = [font.size * (sum(spans[:col]) + col) for col in range(len(spans) + 1)]

    def ruling(left, middle, right):
        return [(0, left + middle.join("─" * span for span in spans) + right)]

    lines = []
    for row in rows:
        lines.append(ruling(*"├┼┤") if lines else ruling(*"┌┬┐"))
        pieces = [piece for x, text in zip(xs, row, strict=False) for piece in ((x, "│"), (x + font.size, text))]
        lines.append([*pieces, (xs[-1], "│")])
    return [*lines, ruling(*"└┴┘")]
