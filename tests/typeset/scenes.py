"""Whole documents: where the tables stand, and what stands around them."""

from itertools import accumulate
from math import fsum

from tests.typeset.book import Book
from tests.typeset.others import OTHERS
from tests.typeset.table import Table
from tests.typeset.traits import Traits
from tests.typeset.typed import type_table

CAPTIONS = ("numbered", "numbered", "title", "none")


def announce(book, table, captions=CAPTIONS):
    """Counts the table as true, and writes what stands above it."""
    book.tables.append(table)
    words, traits = book.words, book.traits
    kind = traits.pick("caption", *captions)
    title = words.lists["title"].split("|")[(len(table.content.cells) + len(book.tables)) % 5]
    if kind != "none":
        table.content.caption = title if kind == "title" else words.one("table").format(len(book.tables)) + title
    if kind in ("numbered", "title"):
        write_caption(book, table.content.caption)
        if traits.used["content"] == "statement" and traits.chance("unit line", 0.4):
            book.write(words.one("unit"), "right")
    book.skip(traits.between("space above", 0.3, 1.5))


def write_caption(book, text):
    book.write(text, book.traits.pick("caption at", "left", "centre"), book.traits.chance("bold caption", 0.6))


def finish(book, table):
    """Writes what stands below the table."""
    book.skip(book.traits.between("space below", 0.5, 2))
    if book.traits.used["caption"] == "below":
        write_caption(book, table.content.caption)
        book.skip(1)
    elif book.traits.chance("source line", 0.25):
        book.write(book.words.one("source"))
        book.skip(1)


def fitting(book, rows, room, like=None):
    """A table of at most that many items that is no taller than `room`, if two items allow it."""
    while True:
        table = Table(book, rows, like)
        if rows <= 2 or fsum(band.height for band in table.bands) <= room:
            return table
        rows = max(2, rows * 2 // 3)


def place(book, share=1.0, captions=CAPTIONS, like=None):
    """A whole table, in at most that share of what is left of the page."""
    room = (book.bottom - book.y) * share - 6 * book.pitch
    table = fitting(book, book.traits.pick("rows", 2, 3, 5, 8, 8, 12, 20), room, like)
    announce(book, table, captions)
    table.draw(table.bands)
    finish(book, table)
    return table


def single(book):
    """One table between paragraphs."""
    if book.traits.chance("prose above", 0.7):
        book.paragraph()
        book.skip(0.5)
    place(book, captions=(*CAPTIONS, "numbered", "below"))
    if book.traits.chance("prose below", 0.7):
        book.paragraph()


def stacked(book):
    """Two tables, one under the other."""
    first = place(book, 0.45, captions=("numbered", "title"))
    if book.traits.chance("prose between", 0.3):
        book.paragraph()
    place(book, like=first if book.traits.chance("same header", 0.5) else None)


def columns(book):
    """Two columns of text, with a table in one, in each, or over both."""
    where = book.traits.pick("table in", "left", "right", "each", "both")
    if where == "both":
        place(book, 0.6)
    top = book.y
    for index, side in enumerate(("left", "right")):
        book.use_column(index, 2)
        book.y = top
        if where in (side, "each"):
            book.prose_to(top + book.random.choice((0, 0, 60, 130)))
            place(book, 0.7, captions=("numbered",))
        book.prose_to(min(book.bottom, max(book.y, top + 300) + 60))


def beside(book):
    """Two tables side by side, under prose that runs across the page."""
    book.paragraph()
    book.skip(1)
    top, foot = book.y, 0
    for index in range(2):
        book.use_column(index, 2)
        book.y = top
        place(book, 0.7, captions=("numbered",))
        foot = max(foot, book.y)
    book.use_column(0, 1)
    book.y = foot
    book.paragraph()


def snaking(book):
    """One table that runs on from the foot of the left column to the top of the right one."""
    book.use_column(0, 2)
    table = fitting(book, 15, (book.bottom - book.top) * 0.8)
    count = (len(table.bands) + table.header_rows) // 2
    count -= table.bands[count - 1].role == "section"
    book.prose_to(book.bottom - fsum(band.height for band in table.bands[:count]) - 4 * book.pitch)
    announce(book, table, ("numbered",))
    table.draw(table.bands[:count], closes=False)
    book.use_column(1, 2)
    book.y = book.top
    table.draw(table.bands[: table.header_rows] + table.bands[count:])
    finish(book, table)
    book.prose_to(book.bottom)


def forms(book):
    """A ruled form, as on the first pages of a report."""
    book.traits.fixed |= {"content": "form", "stretch": "all", "rows": book.random.randint(2, 4)}
    book.traits.pick("style", "grid", "grid", "open grid", "row rules")
    single(book)


def typed(book):
    """A table from a typewriter or a terminal, whose rulings are characters."""
    book.traits.fixed |= {"header levels": 1, "row spans": False, "long labels": 0, "$ column": False}
    book.traits.fixed |= {"note marks": False, "section rows": "none", "columns": book.random.randint(2, 3)}
    book.traits.pick("content", "statement", "results")
    book.font = book.font._replace(family="mono", size=8)
    book.paragraph()
    table = Table(book, book.random.randint(3, 12))
    announce(book, table)
    type_table(book, table.content)
    book.skip(1)
    book.paragraph()


def continued(book):
    """One table over two or more pages."""
    traits = book.traits
    at = traits.pick("break", "between rows", "between rows", "between rows", "in a row", "under the caption")
    if at == "in a row":
        traits.fixed |= {"content": "statement", "long labels": 0.4, "wrap at": 14, "stretch": "none"}
    table = Table(book, traits.pick("rows", 15, 15, 20, 30, 60))
    header, rest = table.bands[: table.header_rows], table.bands[table.header_rows :]
    lead = 2 * book.pitch + 1.5 * book.font.size
    ends = list(accumulate((band.height for band in rest), initial=fsum(band.height for band in header) + lead))
    fits = [count for count in range(1, len(rest)) if ends[count + 1] < book.bottom - book.top]
    wrapped = [count for count in fits if rest[count].role == "item" and len(rest[count].cells[0][1]) > 1]
    if at == "in a row" and wrapped:
        count = book.random.choice(wrapped)
        rest[count : count + 1] = table.cut(rest[count])
        count += 1
    else:
        count = book.random.choice([count for count in fits if rest[count - 1].role != "section"])
    first, rest = header + rest[:count], rest[count:]
    if at == "under the caption":
        book.prose_to(book.bottom - lead)
        announce(book, table, ("numbered",))
        book.turn_page()
        first, rest = _page_of(book, header, table.bands[table.header_rows :])
    else:
        book.prose_to(book.bottom - lead - fsum(band.height for band in first))
        announce(book, table, ("numbered", "numbered", "title"))
    table.draw(first, closes=not rest)
    while rest:
        book.turn_page()
        repeats = traits.pick("repeats", "nothing", "nothing", "header", "header", "caption and header")
        if repeats == "caption and header":
            form = book.words.one("continued " + traits.used["caption"])
            write_caption(book, form.format(caption=table.content.caption))
            book.skip(0.5)
        part, rest = _page_of(book, [] if repeats == "nothing" else header, rest)
        table.draw(part, opens=repeats != "nothing", closes=not rest)
    finish(book, table)
    book.paragraph()


def _page_of(book, header, bands):
    """The header with as many rows as the page has room for, and the other rows."""
    ends = accumulate(band.height for band in header + bands)
    count = sum(book.y + end <= book.bottom for end in ends) - len(header)
    return header + bands[:count], bands[count:]


def separate(book):
    """One table ends a page and another begins the next."""
    sign = book.traits.pick("parted by", "caption", "caption", "prose", "header")
    captions = ("numbered", "title") if sign == "caption" else ("none",)
    first = fitting(book, book.random.randint(3, 9), (book.bottom - book.top) / 2)
    book.prose_to(book.bottom - fsum(band.height for band in first.bands) - 2 * book.pitch - 1.5 * book.font.size)
    announce(book, first, captions)
    first.draw(first.bands)
    book.turn_page()
    if sign == "prose":
        book.paragraph()
    if sign == "header":
        other = "results" if book.traits.used["content"] == "statement" else "statement"
        book.traits.used["content"] = other
    place(book, captions=captions, like=None if sign == "header" else first)


def plain(book):
    """No table at all."""
    count = book.traits.pick("text columns", 1, 1, 2)
    for index in range(count):
        book.use_column(index, count)
        book.y = book.top
        book.prose_to(book.top + book.random.randint(0, 80))
        book.skip(1)
        OTHERS[book.traits.pick("no table", *OTHERS, "items", "chart")](book)
        book.paragraph()


def mixed(book):
    """A table right after something that is none."""
    OTHERS[book.traits.pick("no table", "items", "formulas", "chart", "framed_text")](book)
    book.skip(1)
    place(book, captions=("numbered", "title"))


SCENES = {single: 220, stacked: 40, columns: 50, beside: 12, forms: 12, typed: 12, mixed: 24, plain: 70}
SCENES |= {continued: 90, separate: 40, snaking: 6}
FIXED = {scene: {"paper": "A4"} for scene in (columns, beside, mixed, stacked)}
FIXED |= {snaking: {"paper": "A4", "row spans": False}, typed: {"language": "en", "style": "typed"}}
CASES = {f"{scene.__name__}-{number}": scene for scene, count in SCENES.items() for number in range(count)}


def typeset(case):
    """The book of that case, which holds its true tables and its traits, and the bytes of its PDF."""
    scene = CASES[case]
    book = Book(Traits(case, **FIXED.get(scene, {})))
    book.traits.used["scene"] = scene.__name__
    scene(book)
    return book, book.save()
