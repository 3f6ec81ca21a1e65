"""What the tables hold, before any layout. This is the truth that the reader is held to."""

from dataclasses import dataclass, field


@dataclass
class Cell:
    row: int
    col: int
    text: str
    rowspan: int = 1
    colspan: int = 1
    indent: int = 0
    sign: str = ""
    """A currency sign, set apart at the left of the cell."""
    mark: str = ""
    """A raised note mark."""


@dataclass
class Content:
    columns: list[str]
    """Each is `label`, `text` (both may wrap), `word` or `figure`."""
    cells: list[Cell] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    """Each row is `header`, `section`, `item` or `total`."""
    caption: str | None = None

    @property
    def header_rows(self):
        return self.roles.count("header")

    def add(self, role, texts):
        cells = [Cell(len(self.roles), col, text) for col, text in enumerate(texts)]
        self.cells += cells
        self.roles.append(role)
        return cells

    def add_section(self, text):
        self.add("section", [text])[0].colspan = len(self.columns)


def add_header(content, traits, words, stubs, titles):
    """Up to three levels: a title over all columns but the stubs, titles over groups of them, and their own."""
    count, first = len(titles), len(stubs)
    levels = traits.pick("header levels", 1, 1, 1, 2, 2, 3) if count > 1 else 1
    group = next((size for size in (3, 2) if count % size == 0 and count > size), count)
    spans = ([count] if group == count else [count, group])[::-1][: levels - 1][::-1]
    names = iter(words.some("group", 6))
    content.cells += [Cell(0, col, text, rowspan=len(spans) + 1) for col, text in enumerate(stubs)]
    for row, span in enumerate(spans):
        content.cells += [Cell(row, first + at, next(names), colspan=span) for at in range(0, count, span)]
    content.cells += [Cell(len(spans), first + at, titles[at % (spans or [count])[-1]]) for at in range(count)]
    content.roles += ["header"] * (len(spans) + 1)


def statement(traits, words, rows, count):
    """Accounts: sections of items, whose totals add up."""
    random = traits.random
    notes = traits.chance("note column", 0.25)
    content = Content(["label", *["word"] * notes, *["figure"] * count])
    year = words.one("year")
    titles = [year.format(2023 - at) for at in range(count)]
    if traits.pick("titles", "years", "words") == "words":
        titles = words.some("measure", count)
    stub = "" if traits.chance("blank stub", 0.3) else words.one("stub")
    add_header(content, traits, words, [stub, *[words.one("note")] * notes], titles)

    sections = traits.pick("section rows", "none", "none", "flush", "indented", "indented")
    decimals, digits = random.choice((0, 0, 2)), random.randint(3, 8)
    nil, negative = traits.pick("nil", "-", "—", ""), traits.pick("negative", "({})", "-{}")
    dollars = words.language == "en" and traits.chance("$ column", 0.4)
    long_share = traits.pick("long labels", 0, 0.15, 0.15, 0.4)
    marks = traits.chance("note marks", 0.12)

    def add(role, label, note, values, signed):
        texts = [("{}" if v > 0 else negative).format(words.number(abs(v), decimals)) if v else nil for v in values]
        cells = content.add(role, [label, *[note] * notes, *texts])
        for cell in cells[-count:]:
            cell.sign = "$" if dollars and signed and cell.text else ""
        return cells[0]

    def amount(may_be_nil):
        if may_be_nil and random.random() < 0.12:
            return 0
        return random.randint(10, 10 ** random.randint(digits - 1, digits)) * random.choice((1, 1, 1, 1, 1, -1))

    labels = words.some("item", rows)
    for name in words.some("section", rows):
        size = len(labels) if sections == "none" else random.randint(2, 7)
        items, labels = labels[:size], labels[size:]
        if not items:
            break
        if sections != "none":
            content.add_section(name + traits.pick("section ends", "", "：" if words.language == "zh" else ":"))
        block = [[amount(col != at % count) for col in range(count)] for at in range(len(items))]
        for at, (label, values) in enumerate(zip(items, block, strict=True)):
            tail = words.one("tail") if random.random() < long_share else ""
            cell = add("item", label + tail, random.choice(("", str(random.randint(3, 30)))), values, at == 0)
            cell.indent = sections == "indented"
            cell.mark = random.choice("123") if marks and random.random() < 0.3 else ""
        if len(items) > 1 and traits.chance("totals", 0.75):
            add("total", words.one("total"), "", [sum(column) for column in zip(*block, strict=True)], True)
    return content


def results(traits, words, rows, count):
    """A journal's table: short labels, perhaps in groups, and figures of several shapes."""
    random = traits.random
    grouped = rows < 15 and traits.chance("row spans", 0.35)
    content = Content([*["word"] * grouped, "label", *["figure"] * count])
    add_header(content, traits, words, words.some("stub", 1 + grouped), words.some("statistic", count))
    shapes = [random.choice(("{}", "{}", "{}", "{}%", "{} ± {}", "{} ({})", "{}–{}")) for _ in range(count)]
    decimals = [random.randint(0, 3) for _ in range(count)]
    names, left = iter(words.some("name", rows)), 0
    for at, label in enumerate(words.some("sample", rows)):
        pairs = [[words.number(v, places) for v in sorted(random.sample(range(1, 999), 2))] for places in decimals]
        figures = [shape.format(*pair) for shape, pair in zip(shapes, pairs, strict=True)]
        first, *_ = content.add("item", [*[""] * grouped, label, *figures])
        if grouped and left:
            content.cells.remove(first)
        elif grouped:
            left = min(random.randint(2, 4), rows - at)
            first.text, first.rowspan = next(names), left
        left -= 1
    return content


def register(traits, words, rows, count):
    """Names with words, dates and sentences beside them, and few figures or none."""
    random = traits.random
    kinds = [random.choice(("word", "word", "text", "date", "figure")) for _ in range(min(count, 4))]
    numbered = traits.chance("numbered rows", 0.3)
    content = Content([*["word"] * numbered, "label", *("word" if kind == "date" else kind for kind in kinds)])
    number = {"en": "No.", "zh": "序号", "ru": "№"}[words.language]
    content.add("header", [*[number] * numbered, *words.some("field", len(kinds) + 1)])
    makers = {
        "word": lambda: words.one("word"),
        "text": lambda: words.phrase(random.randint(1, 2)),
        "date": lambda: f"{random.randint(2001, 2023)}-{random.randint(1, 12):02}-{random.randint(1, 28):02}",
        "figure": lambda: words.number(random.randint(1, 99999)),
    }
    for at, name in enumerate(words.some("name", rows), 1):
        content.add("item", [*[str(at)] * numbered, name, *(makers[kind]() for kind in kinds)])
    return content


def form(traits, words, rows, count):
    """Names of fields beside their values, one or two pairs a row, and no header."""
    pairs = 1 + (count > 2)
    content = Content(["word", "text"] * pairs)
    names = iter(words.some("field", rows * pairs))
    for _ in range(rows):
        values = [words.one("name"), words.one("word"), words.phrase(1), words.number(traits.random.randint(1, 99999))]
        content.add("item", [text for value in traits.random.sample(values, pairs) for text in (next(names), value)])
    return content


KINDS = {"form": form, "statement": statement, "results": results, "register": register}
