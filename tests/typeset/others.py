"""What looks like a table and is none. Each function draws one such thing at the book's `y`."""

from itertools import pairwise


def prose(book):
    book.prose_to(min(book.bottom, book.y + 250))


def items(book):
    """A list with hanging markers."""
    marker = book.traits.pick("marker", "•", "–", "{}.", "({})", "[{}]", "3.{}")
    indent = book.font.width(marker.format(9)) + book.font.size * book.traits.between("marker gap", 0.5, 3)
    long = book.traits.chance("long items", 0.6)
    for number in range(1, book.random.randint(4, 9)):
        if book.y + book.pitch < book.bottom:
            book.text(book.left, book.y + book.pitch / 2 + 0.3 * book.font.size, marker.format(number))
            book.write(book.words.sentences(2) if long else book.words.phrase(1), first=indent, later=indent)


def contents(book):
    book.write({"en": "Contents", "zh": "目录", "ru": "Содержание"}[book.words.language], "centre", bold=True)
    page, size = 1, book.font.size
    numbered = book.traits.chance("numbered entries", 0.6)
    for number, title in enumerate(book.words.some("title", 5) + book.words.some("section", 5), 1):
        book.y += book.pitch
        page += book.random.randint(1, 14)
        x = book.left + 2.5 * size * numbered
        if numbered:
            book.text(book.left, book.y, f"{number}.")
        book.text(x, book.y, title)
        if book.traits.chance("leaders", 0.6):
            room = book.right - 2.5 * size - x - book.font.width(title)
            book.text(book.right - 2 * size, book.y, "." * int(room / book.font.width(".")), align="right")
        book.text(book.right, book.y, str(page), align="right")
    book.skip(1)


def formulas(book):
    """Numbered equations, aligned at their signs, some with fractions."""
    size, middle = book.font.size, book.left + (book.right - book.left) * 0.35
    for number in range(1, book.random.randint(4, 6)):
        a, b, c = book.random.sample("abkmnpqxyz", 3)
        book.skip(2.6)
        book.text(middle - size, book.y, f"{a}(t)", align="right")
        book.text(middle, book.y, "=")
        if book.random.random() < 0.5:
            book.text(middle + 4 * size, book.y - 0.7 * size, f"{b} + {number}", align="centre")
            book.line(middle + 2 * size, book.y - 0.3 * size, middle + 6 * size, book.y - 0.3 * size)
            book.text(middle + 4 * size, book.y + 0.7 * size, f"2{c}", align="centre")
        else:
            book.text(middle + 1.6 * size, book.y, f"0.{number}5 {b} + {c}")
        book.text(book.right, book.y, f"({number})", align="right")
    book.skip(2)


def chart(book):
    """Bars or a line, with axes, grid lines and figures."""
    traits, small = book.traits, book.font._replace(size=7)
    left, right, top = book.left + 30, min(book.right, book.left + 380), book.y + 12
    bottom, count = top + book.random.randint(90, 160), book.random.randint(4, 7)
    grid, step = traits.pick("grid lines", "none", "across", "both"), (right - left) / count
    for tick in range(6):
        y = bottom - tick * (bottom - top) / 5
        book.text(left - 5, y + 2, str(tick * 20), small, "right")
        book.line(left - 2, y, right if grid != "none" or not tick else left, y)
        if traits.chance("second axis", 0.3):
            book.text(right + 3, y + 2, f"{tick * 5}%", small)
    for at in range(count + 1 if grid == "both" else 1):
        book.line(left + at * step, top, left + at * step, bottom)
    values = [book.random.randint(15, 90) for _ in range(count)]
    points = [(left + (at + 0.5) * step, bottom - value * (bottom - top) / 100) for at, value in enumerate(values)]
    bars = traits.pick("plot", "bars", "line") == "bars"
    for at, (x, y) in enumerate(points):
        book.text(x, bottom + 11, str(2016 + at), small, "centre")
        if bars:
            book.fill(x - step / 4, y, x + step / 4, bottom, 0.4)
        if traits.chance("plotted values", 0.6):
            book.text(x, y - 4, str(values[at]), small, "centre")
    for start, end in [] if bars else pairwise(points):
        book.line(*start, *end, weight=1.5)
    book.y = bottom + 20
    book.write(book.words.one("figure").format(1) + book.words.one("title"), "centre")
    book.skip(1)


def framed_text(book):
    """A heading and a paragraph in a box."""
    left, right, top = book.left, book.right, book.y
    book.left, book.right, book.y = left + 6, right - 6, top + 4
    book.write(book.words.one("title"), bold=True)
    book.paragraph()
    book.left, book.right, book.y = left, right, book.y + 4
    for start, end in pairwise([(left, top), (right, top), (right, book.y), (left, book.y), (left, top)]):
        book.line(*start, *end)
    book.skip(1)


def diagram(book):
    """Boxes joined by lines, as in a chart of a group's companies."""
    small, step = book.font._replace(size=6), (book.right - book.left) / 3
    names = iter(book.words.some("name", 7))
    for level, places in enumerate(([1], [0, 1, 2], [0, 1, 2])):
        top = book.y + 10 + 50 * level
        for place in places:
            x = book.left + (place + 0.5) * step
            book.canvas.rect(x - 0.42 * step, book.height - top - 22, 0.84 * step, 22)
            book.text(x, top + 13, next(names), small, "centre")
            if level:
                book.line(x, top - (28 if level == 2 or place == 1 else 14), x, top)
                book.text(x + 3, top - 4, f"{book.random.randint(51, 100)}%", small)
    book.line(book.left + step / 2, book.y + 46, book.right - step / 2, book.y + 46)
    book.y += 145


OTHERS = {draw.__name__: draw for draw in (prose, items, contents, formulas, chart, framed_text, diagram)}
