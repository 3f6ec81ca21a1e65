"""Whether the table that ends one page runs on to the next, judged by what lies between and by its columns."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, product, takewhile

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from tablesift.core.once import once
from tablesift.language.kinds import is_total
from tablesift.meaning.captions import (
    is_aside,
    is_continuation,
    is_letterhead,
    is_note,
    is_numbered_caption,
    is_statement_title,
    without_continuation,
)
from tablesift.meaning.sums import find_sums
from tablesift.meaning.units import find_unit, is_unit_line
from tablesift.readers.paged.assemble.links import Link, last_label, no_if, place_of, yes_if
from tablesift.readers.paged.assemble.page_cache import PageBody
from tablesift.readers.paged.geometry.fragment import Fragment, lines_until_table
from tablesift.readers.paged.geometry.lines import Line, group_lines
from tablesift.readers.paged.geometry.occupied import Occupied
from tablesift.readers.paged.geometry.phrases import is_figure
from tablesift.readers.paged.geometry.roles import has_figures, is_break, is_split
from tablesift.readers.paged.geometry.verdict import Verdict, decide
from tablesift.readers.paged.structure.aligned import Region, aligned_fragment

# In font sizes.
SAME_BORDER = 0.5
_NEAR_BORDER = 3.0
_ROW_PITCH = 3.2
_WRAP_PITCH = 1.6
_CLOSING_RULING = 1.5
_SAME_SIZE = 0.06
_FOOTNOTE_SIZE = 0.92
_FIRST_OUTDENT = 1.2
_OUTDENT = 2
_OVERHANG = 3
_STICKING_OUT = 2
# As shares of the page's height.
_BLANK_FOOT = 0.3
"""What may stay blank under a table that runs on unannounced."""
_BLANK_HEAD = 0.35
"""What may stay blank over a continuation."""
_FOOTNOTE_BAND = 0.85
_TOP_THIRD = 1 / 3
# As shares of the borders, and of the lines.
_SHARED_BORDERS = 0.6
_MOST_CROSSINGS = 0.15
# In lines, rows and columns.
MOST_STRAY_LINES = 14
FEW_LINES = 7
_END_LINES = 3
_FIRST_ROWS = 4
_FEW_COLUMNS = 3
# In characters.
_LONGEST_MARK = 40
_SAME_OPENING = 20
_SHORTEST_LETTERHEAD = 6

_is_numbered_heading = re.compile(r"[0-9]{1,2}\.? [^\W\d]").match


@mypyc_attr(native_class=False)
@dataclass
class Pair:
    """Two fragments and the lines between them. With no `head`, the table may go on in the `leading` lines alone."""

    before: PageBody
    tail: Fragment
    following: list[Line]
    after: PageBody
    head: Fragment | None
    leading: list[Line]

    def __post_init__(self) -> None:
        self.confirmed, self.strays = _read_leading(self.before, self.tail, self.leading)
        self.trailing = self._without_footnotes(self.following)
        self.is_grid = bool(self.tail.gridded and self.head and (self.head.gridded or self.strays or self.trailing))

    def link_down(self) -> Link | None:
        """None where loose lines make no fragment to link to."""
        verdict = decide(self, _TESTS, Verdict(False, "the first part stops well above the foot of its page"))
        if not verdict.answer:
            return self._link(self.head, verdict) if self.head else None
        assert self.second
        link = self._link(self.second, verdict)
        is_flush = self.is_grid and not self.leading and self.before is not self.after
        link.exact = is_flush and _borders_agree(self.tail, self.second)
        link.after_tail, link.before_head = self.trailing, self.opening_rows
        return link

    def link_right(self) -> Link | None:
        """Where no text of its own parts them. Only the two whole tables can tell more."""
        if not self.head or self.strays or self.trailing or self.head.view.turns != self.tail.view.turns:
            return None
        if not self.leading and self.head.n_rows != self.tail.n_rows:
            return None
        link = self._link(self.head, Verdict(True, "no text lies between them"))
        link.direction = "right"
        return link

    def _link(self, head: Fragment, verdict: Verdict[bool]) -> Link:
        between = [line.text for line in self.leading[: len(self.leading) - len(self.strays)]]
        return Link(self.before, self.tail, self.after, head, verdict, between, self.confirmed)

    def _without_footnotes(self, lines: list[Line]) -> list[Line]:
        if self.confirmed:
            return lines if len(lines) >= FEW_LINES or any(is_numbered_caption(line.text) for line in lines) else []
        if not lines or len(lines) > MOST_STRAY_LINES:
            return lines
        if len(lines) < FEW_LINES and not self.strays and not any(map(has_figures, lines)) and self.adds_up():
            return [] if self.tail.gridded else self.rows_among(lines, under_tail=True)
        repeated = {wording(item) for item in self.after.items[-_END_LINES:] if isinstance(item, Line)}
        lines = [line for line in lines if not _is_footnote(line, self.tail, self.before.page.view.height)]
        return [line for line in lines if not (wording(line) in repeated and is_break(line))]

    @once
    def _columns(self) -> Occupied:
        lines = group_lines(self.tail.runs)
        return Occupied([line for line in lines if has_figures(line)] or lines)

    def rows_among(self, lines: list[Line], under_tail: bool) -> list[Line]:
        """The first lines that are set like rows of the table."""
        size = self.tail.size
        base = max(run.base for run in self.tail.runs) if under_tail and self.tail.runs else lines[0].base
        for i, line in enumerate(lines):
            is_unlike = abs(line.size - size) >= _SAME_SIZE * size or line.right > self.tail.xs[-1] + _OVERHANG * size
            if is_unlike or line.base - base > _ROW_PITCH * size or not self._is_row(line, is_first=not i):
                return lines[:i]
            base = line.base
        return lines[:]

    def _is_row(self, line: Line, is_first: bool) -> bool:
        is_lone = len(line.runs) == 1
        if is_lone and is_aside(line.text) and not line.text[-1].isdigit():
            return False
        columns, outdent = self._columns, _FIRST_OUTDENT if is_first else _OUTDENT
        if line.left <= columns.lefts[0] - outdent * self.tail.size or columns.bridges(line):
            return False
        return not is_break(line) if line.left < columns.rights[0] else not is_lone or columns.is_flush(line)

    @once
    def opening_rows(self) -> list[Line]:
        """The loose lines after the break that are set like rows of the table."""
        rows = self.rows_among(self.strays, under_tail=False) if self.strays else []
        while not self.head and rows and not is_split(rows[-1]) and not _closes(self.after, self.tail, rows):
            rows.pop()
        return rows

    @once
    def second(self) -> Fragment | None:
        """The head, or one made of the loose lines."""
        if self.head or not self.opening_rows:
            return self.head
        return aligned_fragment(self.after.page, Region(self.opening_rows), self.tail.xs[1:-1])

    def adds_up(self) -> bool:
        """Whether a total after the break sums rows on both sides of it."""
        tail, head = self.tail, self.head
        if not head or head.n_cols != tail.n_cols or tail.weak or head.weak or ends_with_total(tail):
            return False
        body = [replace(c, row=c.row + tail.n_rows) for c in head.cells if c.row >= (head.header_rows or 0)]
        sums = find_sums(tail.cells + body, tail.header_rows or 0).sums
        plain = [found.parts for found in sums if not found.across and all(sign > 0 for _, sign in found.parts)]
        return any(parts[0][0] < tail.n_rows <= parts[-1][0] for parts in plain)

    def stand_side_by_side(self) -> bool:
        """Tables that start level on one page are two, unless the first runs down to the foot."""
        if self.before is not self.after or self.confirmed or not self.head:
            return False
        is_level = self.head.ys[0] > self.tail.ys[0] - _ROW_PITCH * self.tail.size
        is_tall = self.tail.ys[-1] - self.tail.ys[0] > _TOP_THIRD * self.tail.view.height
        return is_level and not (is_tall and self.fills_page())

    def opens_section(self) -> bool:
        """A numbered heading after a total is no row, however it is set."""
        if self.is_grid or self.confirmed or not self.second:
            return False
        first = (self.opening_rows or group_lines(self.second.runs))[0]
        is_closed = ends_with_total(self.tail) or not last_label(self.tail)
        return is_closed and not has_figures(first) and bool(_is_numbered_heading(first.text))

    def are_slight(self) -> bool:
        return bool(self.head and self.tail.weak and not self.tail.gridded and (self.head.weak or self.head.gridded))

    def starts_low(self) -> bool:
        is_first = self.before is not self.after and not self.leading
        return bool(self.head and is_first and self.head.ys[0] > _BLANK_HEAD * self.head.view.height)

    def has_text_after_tail(self) -> bool:
        if self.is_grid or not self.trailing:
            return bool(self.trailing)
        return len(self.rows_among(self.trailing, under_tail=True)) < len(self.trailing)

    def has_text_before_head(self) -> bool:
        if not self.head or not self.strays:
            return False
        if self.is_grid or self.head.header_rows or len(self.opening_rows) < len(self.strays):
            return True
        last = self.strays[-1]
        opens_with_words = not any(map(has_figures, group_lines(self.head.runs)[:_END_LINES]))
        is_title = (
            opens_with_words and last.left < self._columns.rights[0] and any(map(has_figures, _data_lines(self.tail)))
        )
        return is_title or self.head.ys[0] - last.base > _ROW_PITCH * self.tail.size

    def columns_differ(self) -> bool:
        tail, head = self.tail, self.head
        if not head:
            return False
        is_announced = tail.n_cols == head.n_cols and (self.confirmed or _titles(tail) == _titles(head))
        if not self.is_grid:
            if tail.n_cols == head.n_cols and not self.strays and not self.trailing:
                return not (is_announced or share_columns(tail, head) or _is_shifted(tail, head))
            return not share_columns(tail, head)
        if _borders_agree(tail, head):
            return False
        if tail.n_cols != head.n_cols or tail.weak or head.weak:
            return True
        shift = tail.xs[0] - head.xs[0]
        moves = [abs(a - b - shift) for a, b in zip(tail.xs, head.xs, strict=True)]
        # A browser sets the columns of each page's part anew, in the same frame.
        return not is_announced and max(moves) >= _NEAR_BORDER * tail.size and moves[-1] > SAME_BORDER * tail.size

    def repeats_header(self) -> bool:
        assert self.second
        titles = _titles(self.tail)
        is_repeated = not self.leading and len(titles) > 1 and titles == _titles(self.second)
        return is_repeated and not ends_with_total(self.tail)

    def fills_page(self) -> bool:
        """A table that stops well above the foot of its page has ended, unless its next row was too tall to fit."""
        assert self.second
        height = self.before.page.view.height
        bottom = self.trailing[-1].base if self.trailing else self.tail.ys[-1]
        tallest = max(b - a for a, b in pairwise(self.second.ys[: _FIRST_ROWS + 1]))
        return height - bottom < _BLANK_FOOT * height + tallest


_TESTS: list[tuple[str, Callable[[Pair], bool | None]]] = [
    no_if("they are turned differently", lambda pair: pair.head and pair.head.view.turns != pair.tail.view.turns),
    no_if("much text follows the first part", lambda pair: len(pair.following) > MOST_STRAY_LINES),
    no_if("a caption closes the first part", lambda pair: pair.head and pair.tail.caption_below),
    no_if("the first part is too slight to show its columns", Pair.are_slight),
    no_if("the second part starts far down its page", Pair.starts_low),
    no_if("text follows the first part", Pair.has_text_after_tail),
    no_if("text stands over the second part", Pair.has_text_before_head),
    no_if("no rows follow the break", lambda pair: not pair.second),
    no_if("a total closes the first part, and a heading opens the second", Pair.opens_section),
    no_if("they stand side by side", Pair.stand_side_by_side),
    no_if("their columns differ", Pair.columns_differ),
    yes_if("the caption is repeated", lambda pair: pair.confirmed),
    yes_if("the header is repeated", Pair.repeats_header),
    yes_if("the first part fills its page, and the columns agree", Pair.fills_page),
    yes_if("a total of the second part sums rows of the first", Pair.adds_up),
]


def title_over(before: PageBody, tail: Fragment) -> str | None:
    nearest = takewhile(lambda item: isinstance(item, Line), reversed(before.items[: place_of(before, tail)]))
    return next((wording(line) for line in lines_until_table(nearest) if not is_aside(line.text)), None)


def wording(line: Line) -> str:
    return without_continuation(line.text).replace(" ", "").casefold()


def ends_with_total(fragment: Fragment) -> bool:
    return any(cell.row == fragment.n_rows - 1 and is_total(cell.text) for cell in fragment.cells[-fragment.n_cols :])


def _is_footnote(line: Line, tail: Fragment, height: float) -> bool:
    text = line.text
    is_small_print = line.size < _FOOTNOTE_SIZE * tail.size and line.base > _FOOTNOTE_BAND * height
    is_mark = len(text) < _LONGEST_MARK and is_continuation(text)
    return is_mark or (is_small_print and text[0].isdigit() and not is_note(text))


def _read_leading(before: PageBody, tail: Fragment, leading: list[Line]) -> tuple[bool, list[Line]]:
    """Whether the lines that open the page repeat the table's caption, and those of them that repeat nothing."""
    if not leading:
        return False, []
    earlier = before.items[: place_of(before, tail)]
    title = title_over(before, tail)
    lines = [item for item in earlier if isinstance(item, Line) and item.base < tail.ys[0]]
    # Only a line that opens as one of these may repeat it, which spares most of them the work.
    initials = {line.runs[0].text[:1].casefold() for line in leading[:FEW_LINES]}
    known = {wording(line) for line in before.header + lines if line.runs[0].text[:1].casefold() in initials}
    opens_page = len(lines) < FEW_LINES and tail.ys[0] < _TOP_THIRD * before.page.view.height
    confirmed = False
    for i, line in enumerate(leading):
        key, marked, numbered = wording(line), is_continuation(line.text), is_numbered_caption(line.text)
        is_title = key == title or (numbered and any(other[:_SAME_OPENING] == key[:_SAME_OPENING] for other in known))
        if marked and is_statement_title(line.text):
            is_title = is_title or key in known or not lines
        is_early = i < min(_END_LINES, len(leading) - 1)
        is_known = key in known or (not lines and (is_aside(line.text) or is_letterhead(line.text)))
        is_name = is_early and is_known and len(key) >= _SHORTEST_LETTERHEAD and not is_aside(line.text)
        is_repeated = is_title and (numbered or (i < _END_LINES and opens_page))
        is_passed = marked or is_name or (confirmed and (is_known or is_unit_line(line.text)))
        if is_repeated or (marked and (not key or numbered or is_title)):
            confirmed = True
        elif not is_passed or _changes_unit(line, lines):
            return confirmed, leading[i:]
    return confirmed, []


def _changes_unit(line: Line, above: list[Line]) -> bool:
    """Whether a line states another unit than the one over the first part."""
    new = find_unit(line.text)
    old = new and next(filter(None, (find_unit(other.text) for other in reversed(above[-FEW_LINES:]))), None)
    return bool(new and old and new.unit.scale != old.unit.scale)


def _borders_agree(tail: Fragment, head: Fragment) -> bool:
    """On a shifted page too."""
    slack = SAME_BORDER * tail.size
    shift = tail.xs[0] - head.xs[0]
    # Word lets one row stick out, which gives its part a last column too narrow to be the table's.
    ends = [[x for x in part.xs[-2:] if part.xs[-1] - x < _STICKING_OUT * part.size] for part in (tail, head)]
    if all(abs(theirs + shift - ours) >= 2 * slack for ours, theirs in product(*ends)):
        return False
    fewer, more = sorted((tail.xs[1:-1], [x + shift for x in head.xs[1:-1]]), key=len)
    return sum(any(abs(x - other) < slack for other in more) for x in fewer) >= _SHARED_BORDERS * len(fewer)


def _is_shifted(tail: Fragment, head: Fragment) -> bool:
    """Whether they have the same columns at another place: on a facing page, or in the page's other column."""
    shift, slack = tail.xs[-1] - head.xs[-1], SAME_BORDER * tail.size
    if all(abs(a - b - shift) < slack for a, b in zip(tail.xs, head.xs, strict=True)):
        return True
    first, second = (Occupied(_data_lines(part)) for part in (tail, head))
    if not len(first.lefts) == len(second.lefts) == tail.n_cols:
        return False
    shift = first.lefts[0] - second.lefts[0]
    edges = zip(first.lefts, second.lefts, first.rights, second.rights, strict=True)
    return all(min(abs(a - b - shift), abs(c - d - shift)) < tail.size for a, b, c, d in edges)


def _data_lines(fragment: Fragment) -> list[Line]:
    lines = [line for line in group_lines(fragment.runs) if is_split(line)]
    return [line for line in lines if has_figures(line)] or lines


def _titles(fragment: Fragment) -> list[str]:
    return [cell.text for cell in fragment.first_row]


def _closes(after: PageBody, tail: Fragment, lines: list[Line]) -> bool:
    """Whether lone lines are the rest of a row: they hang under it, or the table's last ruling follows them."""
    last = lines[-1]
    if len(lines) > 1 and last.base - lines[-2].base < _WRAP_PITCH * last.size and any(map(is_split, lines)):
        return True
    if last.left > tail.xs[1] - last.size:
        over = [c for c in tail.cells[-tail.n_cols :] if tail.xs[c.col] < last.left + 1 < tail.xs[c.col + c.colspan]]
        return bool(over) and is_figure(over[-1].text) == is_figure(last.text)
    return any(
        0 < ruling.at - last.base < _CLOSING_RULING * last.size
        and abs(ruling.start - tail.xs[0]) + abs(ruling.end - tail.xs[-1]) < last.size
        for ruling in after.page.drawing.horizontals
    )


def share_columns(tail: Fragment, head: Fragment) -> bool:
    """Whether the rows of two aligned fragments can stand under each other as they are printed."""
    own, lines = _data_lines(tail), _data_lines(head)
    if not own or not lines:
        return False
    first, second = Occupied(own), Occupied(lines)
    crossings = sum(first.bridges(line) > 0 for line in lines) + sum(second.bridges(line) > 0 for line in own)
    both = Occupied(own + lines)
    extra = len(both.lefts) - max(len(first.lefts), len(second.lefts))
    may_add_column = len(both.lefts) > _FEW_COLUMNS
    return crossings <= _MOST_CROSSINGS * (len(own) + len(lines)) and extra <= may_add_column
