"""Whether the table that ends one page runs on to the next, judged by what lies between and by its columns."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise

from tablesift.language.kinds import is_total
from tablesift.language.text import squeeze
from tablesift.meaning.captions import is_aside, is_continuation, is_note, is_numbered_caption, without_continuation
from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.assemble.links import Link, no_if, yes_if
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
_MOST_STRAY_LINES = 14
_FEW_LINES = 7
_END_LINES = 3
_FIRST_ROWS = 4
_FEW_COLUMNS = 3
# In characters.
_LONGEST_MARK = 40
_SAME_OPENING = 20
_SHORTEST_LETTERHEAD = 6


def try_page_break(before: PageBody, after: PageBody) -> Iterator[Link]:
    """The links that were tried from the foot of one page to the top of the next. Only the last may hold."""
    heads = [*_end_fragments(after.items), (None, list(lines_until_table(after.items[: 2 * _MOST_STRAY_LINES])))]
    for tail, trailing in _end_fragments(before.items[::-1]):
        for head, leading in heads:
            pair = _Pair(before, tail, trailing[::-1], after, head, leading)
            verdict = decide(pair, _TESTS, Verdict(False, "the first part stops well above the foot of its page"))
            if verdict.answer:
                yield pair.link(verdict)
                return
            if head:
                yield Link(before=before, tail=tail, after=after, head=head, verdict=verdict)


class _Pair:
    """Two fragments and the lines between them. With no `head`, the table may go on in the `leading` lines alone."""

    def __init__(
        self,
        before: PageBody,
        tail: Fragment,
        following: list[Line],
        after: PageBody,
        head: Fragment | None,
        leading: list[Line],
    ) -> None:
        self.before, self.tail, self.following = before, tail, following
        self.after, self.head, self.leading = after, head, leading
        self.confirmed, self.strays = _read_leading(before, tail, leading)
        self.trailing = self._without_footnotes(following)
        self.is_grid = bool(tail.gridded and head and (head.gridded or self.strays or self.trailing))

    def link(self, verdict: Verdict[bool]) -> Link:
        assert self.second
        return Link(
            before=self.before,
            tail=self.tail,
            after=self.after,
            head=self.second,
            verdict=verdict,
            confirmed=self.confirmed,
            exact=self.is_grid and not self.leading and _borders_agree(self.tail, self.second),
            after_tail=self.trailing,
            before_head=self.opening_rows,
        )

    def _without_footnotes(self, lines: list[Line]) -> list[Line]:
        if self.confirmed:
            return lines if len(lines) >= _FEW_LINES or any(is_numbered_caption(line.text) for line in lines) else []
        if not lines or len(lines) > _MOST_STRAY_LINES:
            return lines
        repeated = {_wording(item) for item in self.after.items[-_END_LINES:] if isinstance(item, Line)}
        return [
            line
            for line in lines
            if not _is_footnote(line, self.tail, self.before.page.view.height)
            and not (_wording(line) in repeated and is_break(line))
        ]

    @cached_property
    def _lines(self) -> list[Line]:
        return group_lines(self.tail.runs)

    @cached_property
    def _columns(self) -> Occupied:
        return Occupied([line for line in self._lines if has_figures(line)] or self._lines)

    @cached_property
    def opening_rows(self) -> list[Line]:
        """The loose lines after the break that are set like rows of the table."""
        rows = _fitting(self.strays, self._columns, self.tail, None) if self.strays else []
        while not self.head and rows and not is_split(rows[-1]) and not _closes(self.after, self.tail, rows):
            rows.pop()
        return rows

    @cached_property
    def second(self) -> Fragment | None:
        """The head, or one made of the loose lines."""
        if self.head or self.tail.weak or not self.opening_rows:
            return self.head
        return aligned_fragment(self.after.page, Region(self.opening_rows), self.tail.xs[1:-1])

    def are_slight(self) -> bool:
        return bool(self.head and self.tail.weak and not self.tail.gridded and (self.head.weak or self.head.gridded))

    def starts_low(self) -> bool:
        return bool(self.head and not self.leading and self.head.ys[0] > _BLANK_HEAD * self.head.view.height)

    def has_text_after_tail(self) -> bool:
        if self.is_grid or not self.trailing:
            return bool(self.trailing)
        return len(_fitting(self.trailing, self._columns, self.tail, self._lines[-1].base)) < len(self.trailing)

    def has_text_before_head(self) -> bool:
        if not self.head or not self.strays:
            return False
        if self.is_grid or len(self.opening_rows) < len(self.strays) or self.head.header_rows:
            return True
        last = self.strays[-1]
        opens_with_words = not any(map(has_figures, group_lines(self.head.runs)[:_END_LINES]))
        is_title = opens_with_words and any(map(has_figures, self._lines)) and last.left < self._columns.rights[0]
        return is_title or self.head.ys[0] - last.base > _ROW_PITCH * self.tail.size

    def columns_differ(self) -> bool:
        tail, head = self.tail, self.head
        if not head:
            return False
        is_announced = tail.n_cols == head.n_cols and (self.confirmed or _titles(tail) == _titles(head))
        if not self.is_grid:
            return not share_columns(tail, head) and not (is_announced and not self.strays and not self.trailing)
        if _borders_agree(tail, head):
            return False
        if tail.n_cols != head.n_cols or tail.weak or head.weak:
            return True
        shift = tail.xs[0] - head.xs[0]
        moves = [abs(a - b - shift) for a, b in zip(tail.xs, head.xs, strict=True)]
        return not is_announced and max(moves) >= _NEAR_BORDER * tail.size

    def repeats_header(self) -> bool:
        assert self.second
        titles = _titles(self.tail)
        is_repeated = not self.leading and len(titles) > 1 and titles == _titles(self.second)
        return is_repeated and not _ends_with_total(self.tail)

    def fills_page(self) -> bool:
        """A table that stops well above the foot of its page has ended, unless its next row was too tall to fit."""
        assert self.second
        height = self.before.page.view.height
        bottom = self.trailing[-1].base if self.trailing else self.tail.ys[-1]
        tallest = max(b - a for a, b in pairwise(self.second.ys[: _FIRST_ROWS + 1]))
        return height - bottom < _BLANK_FOOT * height + tallest


_TESTS: list[tuple[str, Callable[[_Pair], bool | None]]] = [
    no_if("they are turned differently", lambda pair: pair.head and pair.head.view.turns != pair.tail.view.turns),
    no_if("a grid does not go on as loose lines", lambda pair: pair.tail.gridded and not pair.head),
    no_if("much text follows the first part", lambda pair: len(pair.following) > _MOST_STRAY_LINES),
    no_if("a caption closes the first part", lambda pair: pair.head and pair.tail.caption_below),
    no_if("the first part is too slight to show its columns", _Pair.are_slight),
    no_if("the second part starts far down its page", _Pair.starts_low),
    no_if("text follows the first part", _Pair.has_text_after_tail),
    no_if("text stands over the second part", _Pair.has_text_before_head),
    no_if("no rows follow the break", lambda pair: not pair.second),
    no_if("their columns differ", _Pair.columns_differ),
    yes_if("the caption is repeated", lambda pair: pair.confirmed),
    yes_if("the header is repeated", _Pair.repeats_header),
    yes_if("the first part fills its page, and the columns agree", _Pair.fills_page),
]


def _end_fragments(items: list[Fragment | Line]) -> list[tuple[Fragment, list[Line]]]:
    """The first true fragment and any weak ones before it, each with the lines that precede it."""
    found = []
    lines: list[Line] = []
    for item in items:
        if isinstance(item, Line):
            lines.append(item)
            if len(lines) > 3 * _MOST_STRAY_LINES:
                break
        else:
            found.append((item, [line for line in lines if not item.ys[0] < line.base < item.ys[-1]]))
            if not item.weak:
                break
    return found


def _wording(line: Line) -> str:
    return squeeze(without_continuation(line.text))


def _title_of(body: PageBody, fragment: Fragment) -> str | None:
    at = next(i for i, item in enumerate(body.items) if item is fragment)
    for item in reversed(body.items[:at]):
        if isinstance(item, Fragment):
            break
        if not is_aside(item.text):
            return _wording(item)
    return None


def _ends_with_total(fragment: Fragment) -> bool:
    return any(cell.row == fragment.n_rows - 1 and is_total(cell.text) for cell in fragment.cells[-fragment.n_cols :])


def _is_footnote(line: Line, tail: Fragment, height: float) -> bool:
    text = line.text
    return (is_continuation(text) and len(text) < _LONGEST_MARK) or (
        line.size < _FOOTNOTE_SIZE * tail.size
        and line.base > _FOOTNOTE_BAND * height
        and not is_note(text)
        and text[0].isdigit()
    )


def _read_leading(before: PageBody, tail: Fragment, leading: list[Line]) -> tuple[bool, list[Line]]:
    """Whether the lines that open the page repeat the table's caption, and those of them that repeat nothing."""
    if not leading:
        return False, []
    title = _title_of(before, tail)
    lines = [item for item in before.items if isinstance(item, Line) and item.base < tail.ys[0]]
    known = {_wording(line) for line in before.header + lines}
    opens_page = len(lines) < _FEW_LINES and tail.ys[0] < _TOP_THIRD * before.page.view.height
    confirmed = False
    for i, line in enumerate(leading):
        key, marked, numbered = _wording(line), is_continuation(line.text), is_numbered_caption(line.text)
        is_title = key == title or (numbered and any(other[:_SAME_OPENING] == key[:_SAME_OPENING] for other in known))
        is_early = i < min(_END_LINES, len(leading) - 1)
        is_letterhead = is_early and key in known and len(key) >= _SHORTEST_LETTERHEAD and not is_aside(line.text)
        if (marked and (not key or numbered or is_title)) or (
            is_title and (numbered or (i < _END_LINES and opens_page))
        ):
            confirmed = True
        elif not (marked or is_letterhead or (confirmed and (key in known or is_unit_line(line.text)))):
            return confirmed, leading[i:]
    return confirmed, []


def _borders_agree(tail: Fragment, head: Fragment) -> bool:
    """On a shifted page too."""
    slack = SAME_BORDER * tail.size
    shift = tail.xs[0] - head.xs[0]
    if abs(head.xs[-1] + shift - tail.xs[-1]) >= 2 * slack:
        return False
    fewer, more = sorted((tail.xs[1:-1], [x + shift for x in head.xs[1:-1]]), key=len)
    return sum(any(abs(x - other) < slack for other in more) for x in fewer) >= _SHARED_BORDERS * len(fewer)


def _titles(fragment: Fragment) -> list[str]:
    return [cell.text for cell in fragment.first_row]


def _closes(after: PageBody, tail: Fragment, lines: list[Line]) -> bool:
    """Whether lone lines are the rest of a row: they hang under it, or the table's last ruling follows them."""
    last = lines[-1]
    if len(lines) > 1 and last.base - lines[-2].base < _WRAP_PITCH * last.size and any(map(is_split, lines)):
        return True
    if last.left > tail.xs[1] - last.size:
        ends = [
            cell
            for cell in tail.cells[-tail.n_cols :]
            if tail.xs[cell.col] < last.left + 1 < tail.xs[cell.col + cell.colspan]
        ]
        return any(is_figure(cell.text) == is_figure(last.text) for cell in ends[-1:])
    return any(
        0 < ruling.at - last.base < _CLOSING_RULING * last.size
        and abs(ruling.start - tail.xs[0]) + abs(ruling.end - tail.xs[-1]) < last.size
        for ruling in after.page.drawing.horizontals
    )


def share_columns(tail: Fragment, head: Fragment) -> bool:
    """Whether the rows of two aligned fragments can stand under each other as they are printed."""
    own, lines = [[line for line in group_lines(part.runs) if is_split(line)] for part in (tail, head)]
    own, lines = [[line for line in part if has_figures(line)] or part for part in (own, lines)]
    if not own or not lines:
        return False
    first, second = Occupied(own), Occupied(lines)
    crossings = sum(first.bridges(line) > 0 for line in lines) + sum(second.bridges(line) > 0 for line in own)
    both = Occupied(own + lines)
    extra = len(both.lefts) - max(len(first.lefts), len(second.lefts))
    may_add_column = len(both.lefts) > _FEW_COLUMNS
    return crossings <= _MOST_CROSSINGS * (len(own) + len(lines)) and extra <= may_add_column


def _fitting(lines: list[Line], occupied: Occupied, tail: Fragment, base: float | None) -> list[Line]:
    """The first lines that are set like rows of the table."""
    for i, line in enumerate(lines):
        is_far = base is not None and line.base - base > _ROW_PITCH * tail.size
        in_first_column = line.left < occupied.rights[0]
        is_alike = (
            abs(line.size - tail.size) < _SAME_SIZE * tail.size
            and line.left > occupied.lefts[0] - (_OUTDENT if i else _FIRST_OUTDENT) * tail.size
        )
        if is_far or not is_alike or occupied.bridges(line) or line.right > tail.xs[-1] + _OVERHANG * tail.size:
            return lines[:i]
        if (in_first_column and is_break(line)) or (
            len(line.runs) == 1 and is_aside(line.text) and not line.text[-1].isdigit()
        ):
            return lines[:i]
        if len(line.runs) == 1 and not in_first_column and not occupied.is_flush(line):
            return lines[:i]
        base = line.base
    return lines[:]
