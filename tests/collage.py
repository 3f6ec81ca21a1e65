"""Composes sheets at random from known tables, as people lay them out: stacked, side by side, with titles and notes."""

import random
from typing import NamedTuple

from msgspec.structs import replace

from tablesift.core.model import Cell
from tablesift.meaning.numbers import is_number
from tablesift.readers.sheets.sheet import Area, SheetBuilder

TITLES = ["Summary by region", "Open positions", "WEST DESK", "Table 3. Output", "二、分部情况", "Отчёт за квартал"]
NOTES = ["Source: the ledger.", "Note: figures are rounded.", "* Provisional", "注：未经审计。"]
SECTIONS = ["North", "Other items", "Second half", "其他地区"]
GROUPS = ["This year", "Forecast", "本期"]
KEYS = {"Trading desk": "Desk {}", "Date": "2023-05-{:02}", "Hour": "{}", "项目": "产品{}", "Филиал": "Цех {}"}
MEASURES = {
    "Net sales": lambda rng: f"{rng.randint(3000, 900_000):,}",
    "Price per ton": lambda rng: f"${rng.uniform(1, 90):.2f}",
    "Share": lambda rng: f"{rng.random():.1%}",
    "Change on last year": lambda rng: rng.choice(["-", "(12.5)", "3.1", "40.2", "7.7"]),
    "Staff": lambda rng: str(rng.randint(1, 400)),
    "期末余额": lambda rng: f"{rng.uniform(1, 9e6):,.2f}",
    "Сумма": lambda rng: str(rng.randint(3000, 90_000)),
    "Status": lambda rng: rng.choice(["open", "closed", "on hold"]),
    "Due date": lambda rng: f"2024-0{rng.randint(1, 9)}-15",
}


class Piece(NamedTuple):
    """Cells with their looks, placed from the piece's corner, and the tables among them with their header rows."""

    cells: list[tuple[Cell, int]]
    tables: list[tuple[Area, int]]

    @property
    def height(self):
        return max(cell.row + cell.rowspan for cell, _ in self.cells)

    @property
    def width(self):
        return max(cell.col + cell.colspan for cell, _ in self.cells)

    def moved(self, down, across):
        cells = [(replace(cell, row=cell.row + down, col=cell.col + across), look) for cell, look in self.cells]
        shift = (down, across) * 2
        return Piece(cells, [(Area(*map(sum, zip(area, shift, strict=True))), depth) for area, depth in self.tables])

    def joined(self, other):
        return Piece(self.cells + other.cells, self.tables + other.tables)

    def sheet(self):
        sheet = SheetBuilder()
        for cell, look in self.cells:
            sheet.add(cell.row, cell.col, (cell.text, cell.value), look)
        areas = [Area(one.row, one.col, one.row + one.rowspan, one.col + one.colspan) for one, _ in self.cells]
        return sheet.finish("Sheet1", areas)


def table(cells, header_rows):
    piece = Piece(cells, [])
    return Piece(cells, [(Area(0, 0, piece.height, piece.width), header_rows)])


def invented(rng, kind):
    """A table whose header and columns follow from `kind`, and whose entries from `rng`."""
    design = random.Random(kind)
    titles = [design.choice(list(KEYS)), *design.sample(list(MEASURES), design.randint(1, 6))]
    is_grouped, look = len(titles) > 3 and design.random() < 0.3, design.choice([0, 1, 4])
    cells = [(Cell(0, 1, 1, len(titles) - 1, design.choice(GROUPS)), look)] * is_grouped
    cells += [(Cell(int(is_grouped), col, 1, 1, title), look) for col, title in enumerate(titles)]
    for number in range(1, rng.randint(4, 15)):
        entries = [KEYS[titles[0]].format(number), *(MEASURES[title](rng) for title in titles[1:])]
        cells += [(Cell(number + is_grouped, col, 1, 1, text), 0) for col, text in enumerate(entries)]
    return table(cells, 1 + is_grouped)


def line(text, look=0):
    return Piece([(Cell(0, 0, 1, 1, text), look)], [])


def loosened(rng, piece):
    """Still one table, with blank rows and section labels inside it."""
    cells, ((_, depth),) = piece
    if any(cell.rowspan > 1 for cell, _ in cells) or piece.height < depth + 5:
        return piece
    for at in sorted(rng.sample(range(depth, piece.height - 1), rng.randint(1, 3)), reverse=True):
        blanks, labels = rng.choice([(1, 0), (1, 0), (2, 0), (1, 1), (0, 1)])
        cells = [(replace(cell, row=cell.row + (blanks + labels) * (cell.row >= at)), look) for cell, look in cells]
        cells += line(rng.choice(SECTIONS)).moved(at + blanks, 0).cells * labels
    return table(cells, depth)


def spread(rng, piece):
    """Still one table, with room for long labels, or with blank columns among the others."""
    cells, ((_, depth),) = piece
    if any(cell.colspan > 1 for cell, _ in cells):
        return piece
    gaps = rng.choice(
        [[1] * rng.randint(1, 5), [rng.randrange(1, piece.width)], range(1, piece.width, rng.randint(1, 3))]
    )
    return table(
        [(replace(cell, col=cell.col + sum(cell.col >= at for at in gaps)), look) for cell, look in cells], depth
    )


def wrapped(rng, piece):
    """With each title typed a word or two to a row, ending on the header's last."""
    cells, ((_, depth),) = piece
    if depth > 1 or any(cell.colspan * cell.rowspan > 1 for cell, _ in cells):
        return piece
    most = rng.randint(1, 3)
    titles = [(cell, cell.text.split(None, most), look) for cell, look in cells if cell.row == 0]
    depth = max(len(words) for _, words, _ in titles)
    header = [
        (replace(cell, row=row, text=word), look)
        for cell, words, look in titles
        for row, word in enumerate(words, depth - len(words))
    ]
    down = depth - 1 + rng.choice([0, 0, 1])
    return table(header + [(replace(cell, row=cell.row + down), look) for cell, look in cells if cell.row], depth)


def totalled(rng, piece):
    """With a total a little below, in some of the columns of figures."""
    cells, ((_, depth),) = piece
    row = piece.height + rng.randint(0, 2)
    sums = [cell for cell, _ in cells if cell.row == piece.height - 1 and cell.col and is_number(cell.text)]
    if not sums:
        return piece
    label = [Cell(row, 0, 1, 1, "Total")] * (len(sums) < 2 or rng.random() < 0.7)
    look = rng.randint(0, 1)
    return table(cells + [(replace(cell, row=row), look) for cell in label + sums[-rng.randint(2, 20) :]], depth)


def dressed(rng, piece):
    for change in (wrapped, loosened, spread, totalled):
        if rng.random() < 0.25:
            piece = change(rng, piece)
    if rng.random() < 0.15:
        piece = piece.joined(line(rng.choice(NOTES)).moved(piece.height + rng.randint(0, 1), 0))
    if rng.random() < 0.5:
        piece = line(rng.choice(TITLES), rng.randint(0, 1)).joined(piece.moved(rng.choice([1, 1, 2]), 0))
    return piece


def stacked(rng, upper, lower):
    return upper.joined(lower.moved(upper.height + rng.choice([0, 1, 1, 1, 1, 2, 2, 3, 5]), rng.choice([0] * 5 + [1])))


def beside(rng, left, right):
    level = left.tables[0][0].top - right.tables[0][0].top + rng.choice([0] * 5 + [1, 3])
    return left.moved(max(-level, 0), 0).joined(right.moved(max(level, 0), left.width + rng.choice([1, 1, 1, 2, 3])))


def compose(rng, pick):
    """The name of a layout, and a sheet in it. `pick(kind)` gives a table; those of one kind have the same header."""
    kind = rng.random()
    is_series = rng.random() < 0.35

    def one():
        return dressed(rng, pick(kind if is_series else rng.random()))

    layouts = {
        "single": lambda: dressed(rng, pick(kind)),
        "stacked": lambda: stacked(rng, stacked(rng, one(), one()), one()),
        "beside": lambda: beside(rng, one(), one()),
        "grid": lambda: stacked(rng, beside(rng, one(), one()), beside(rng, one(), one())),
        "sidebar": lambda: beside(rng, one(), stacked(rng, one(), one())),
    }
    (name,) = rng.choices(list(layouts), [3, 3, 2, 1, 1])
    return name, layouts[name]()
