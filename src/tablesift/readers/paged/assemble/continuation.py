"""Whether the table that ends one page runs on to the next, judged by what lies between and by its columns."""

from itertools import pairwise

from msgspec import Struct

from tablesift.language.kinds import is_total
from tablesift.language.text import squeeze
from tablesift.meaning.captions import is_aside, is_continuation, is_note, is_numbered_caption, without_continuation
from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.assemble.page_cache import PageBody
from tablesift.readers.paged.geometry.fragment import Fragment, lines_until_table
from tablesift.readers.paged.geometry.lines import Line, group_lines
from tablesift.readers.paged.geometry.occupied import Occupied
from tablesift.readers.paged.geometry.phrases import is_figure
from tablesift.readers.paged.geometry.roles import has_figures, is_break, is_split
from tablesift.readers.paged.structure.aligned import Region, aligned_fragment

# In font sizes.
SAME_BORDER = 0.5
_NEAR_BORDER = 3.0
_ROW_PITCH = 3.2
_BLANK_FOOT = 0.3
"""The share of a page that may stay blank under a table that runs on unannounced."""
_BLANK_HEAD = 0.35
"""The share of a page that may stay blank over a continuation."""
_MOST_STRAY_LINES = 14


class Link(Struct):
    tail: Fragment
    head: Fragment
    confirmed: bool
    """The table's own caption is repeated."""
    exact: bool
    """Nothing lies between, and drawn borders agree."""
    after_tail: list[Line] = []
    before_head: list[Line] = []
    """Lines that belong to the table, though too little of it stood near them to show that."""


def find_link(before: PageBody, after: PageBody) -> Link | None:
    heads = [*_end_fragments(after.items), (None, list(lines_until_table(after.items[: 2 * _MOST_STRAY_LINES])))]
    for tail, trailing in _end_fragments(before.items[::-1]):
        trailing = trailing[::-1]
        title = _title_of(before, tail)
        for head, leading in heads:
            if link := _try_link(before, after, tail, trailing, title, head, leading):
                return link
    return None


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


def _try_link(
    before: PageBody,
    after: PageBody,
    tail: Fragment,
    trailing: list[Line],
    title: str | None,
    head: Fragment | None,
    leading: list[Line],
) -> Link | None:
    if (
        (head and head.view.turns != tail.view.turns)
        or (tail.gridded and not head)
        or len(trailing) > _MOST_STRAY_LINES
    ):
        return None
    if head and (tail.caption_below or (tail.weak and not tail.gridded and (head.weak or head.gridded))):
        return None
    if head and not leading and head.ys[0] > _BLANK_HEAD * head.view.height:
        return None
    confirmed, strays = _read_leading(before, tail, title, leading)
    is_announced = len(strays) < len(leading)
    if confirmed:
        trailing = (
            [] if len(trailing) < 7 and not any(is_numbered_caption(line.text) for line in trailing) else trailing
        )
    elif trailing:
        repeated = {_wording(item) for item in after.items[-3:] if isinstance(item, Line)}
        height = before.page.view.height
        trailing = [
            line
            for line in trailing
            if not _is_footnote(line, tail, height) and not (_wording(line) in repeated and is_break(line))
        ]
    if tail.gridded and head and (head.gridded or strays or trailing):
        if strays or trailing or not (fit := _borders_fit(tail, head, confirmed)):
            return None
        link = Link(tail, head, confirmed, fit == 2 and not is_announced)
    elif not (found := _link_aligned(after, tail, trailing, head, strays, confirmed)):
        return None
    else:
        link = found
    repeats_header = not leading and len(_titles(tail)) > 1 and _titles(tail) == _titles(link.head)
    return link if confirmed or (repeats_header and not _ends_with_total(tail)) or _fills_page(before, link) else None


def _ends_with_total(fragment: Fragment) -> bool:
    return any(cell.row == fragment.n_rows - 1 and is_total(cell.text) for cell in fragment.cells[-fragment.n_cols :])


def _is_footnote(line: Line, tail: Fragment, height: float) -> bool:
    text = line.text
    return (is_continuation(text) and len(text) < 40) or (
        line.size < 0.92 * tail.size and line.base > 0.85 * height and not is_note(text) and text[0].isdigit()
    )


def _read_leading(before: PageBody, tail: Fragment, title: str | None, leading: list[Line]) -> tuple[bool, list[Line]]:
    """Whether the lines that open the page repeat the table's caption, and those of them that repeat nothing."""
    if not leading:
        return False, []
    lines = [item for item in before.items if isinstance(item, Line) and item.base < tail.ys[0]]
    known = {_wording(line) for line in before.header + lines}
    opens_page = len(lines) < 7 and tail.ys[0] < before.page.view.height / 3
    confirmed = False
    for i, line in enumerate(leading):
        key, marked, numbered = _wording(line), is_continuation(line.text), is_numbered_caption(line.text)
        is_title = key == title or (numbered and any(other[:20] == key[:20] for other in known))
        is_letterhead = key in known and i < min(3, len(leading) - 1) and len(key) > 5 and not is_aside(line.text)
        if (marked and (not key or numbered or is_title)) or (is_title and (numbered or (i < 3 and opens_page))):
            confirmed = True
        elif not (marked or is_letterhead or (confirmed and (key in known or is_unit_line(line.text)))):
            return confirmed, leading[i:]
    return confirmed, []


def _fills_page(before: PageBody, link: Link) -> bool:
    """A table that stops well above the foot of its page has ended, unless its next row was too tall to fit."""
    height = before.page.view.height
    bottom = link.after_tail[-1].base if link.after_tail else link.tail.ys[-1]
    ys = link.head.ys[:5]
    return height - bottom < _BLANK_FOOT * height + max(b - a for a, b in pairwise(ys))


def _borders_fit(tail: Fragment, head: Fragment, confirmed: bool) -> int:
    """2 where the borders agree, on a shifted page too; 1 where the columns are only as many and alike; else 0."""
    slack = SAME_BORDER * tail.size
    shift = tail.xs[0] - head.xs[0]
    if abs(head.xs[-1] + shift - tail.xs[-1]) < 2 * slack:
        fewer, more = sorted((tail.xs[1:-1], [x + shift for x in head.xs[1:-1]]), key=len)
        if sum(any(abs(x - other) < slack for other in more) for x in fewer) >= 0.6 * len(fewer):
            return 2
    if tail.n_cols != head.n_cols or tail.weak or head.weak:
        return 0
    is_near = all(abs(a - b - shift) < _NEAR_BORDER * tail.size for a, b in zip(tail.xs, head.xs, strict=True))
    return int(confirmed or is_near or _titles(tail) == _titles(head))


def _titles(fragment: Fragment) -> list[str]:
    return [cell.text for cell in fragment.first_row]


def _link_aligned(
    after: PageBody, tail: Fragment, trailing: list[Line], head: Fragment | None, strays: list[Line], confirmed: bool
) -> Link | None:
    own = group_lines(tail.runs)
    occupied = Occupied([line for line in own if has_figures(line)] or own)
    if len(_fitting(trailing, occupied, tail, own[-1].base)) < len(trailing):
        return None
    fitting = _fitting(strays, occupied, tail, None)
    if head is None:
        while fitting and not is_split(fitting[-1]) and not _closes(after, tail, fitting):
            fitting.pop()
        head = aligned_fragment(after.page, Region(fitting), tail.xs[1:-1]) if fitting and not tail.weak else None
        return Link(tail, head, confirmed, False, trailing, fitting) if head else None
    if len(fitting) < len(strays):
        return None
    if fitting:
        opens_with_words = not any(map(has_figures, group_lines(head.runs)[:3])) and any(map(has_figures, own))
        is_title = opens_with_words and fitting[-1].left < occupied.rights[0]
        if head.header_rows or is_title or head.ys[0] - fitting[-1].base > _ROW_PITCH * tail.size:
            return None
    is_set_anew = not strays and not trailing and tail.n_cols == head.n_cols
    if share_columns(tail, head) or (is_set_anew and (confirmed or _titles(tail) == _titles(head))):
        return Link(tail, head, confirmed, False, trailing, fitting)
    return None


def _closes(after: PageBody, tail: Fragment, lines: list[Line]) -> bool:
    """Whether lone lines are the rest of a row: they hang under it, or the table's last ruling follows them."""
    last = lines[-1]
    if len(lines) > 1 and last.base - lines[-2].base < 1.6 * last.size and any(map(is_split, lines)):
        return True
    if last.left > tail.xs[1] - last.size:
        ends = [
            cell
            for cell in tail.cells[-tail.n_cols :]
            if tail.xs[cell.col] < last.left + 1 < tail.xs[cell.col + cell.colspan]
        ]
        return any(is_figure(cell.text) == is_figure(last.text) for cell in ends[-1:])
    return any(
        0 < ruling.at - last.base < 1.5 * last.size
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
    return crossings <= 0.15 * (len(own) + len(lines)) and extra <= (len(both.lefts) > 3)


def _fitting(lines: list[Line], occupied: Occupied, tail: Fragment, base: float | None) -> list[Line]:
    """The first lines that are set like rows of the table."""
    for i, line in enumerate(lines):
        is_far = base is not None and line.base - base > _ROW_PITCH * tail.size
        in_first_column = line.left < occupied.rights[0]
        is_alike = (
            abs(line.size - tail.size) < 0.06 * tail.size
            and line.left > occupied.lefts[0] - (2 if i else 1.2) * tail.size
        )
        if is_far or not is_alike or occupied.bridges(line) or line.right > tail.xs[-1] + 3 * tail.size:
            return lines[:i]
        if (in_first_column and is_break(line)) or (
            len(line.runs) == 1 and is_aside(line.text) and not line.text[-1].isdigit()
        ):
            return lines[:i]
        if len(line.runs) == 1 and not in_first_column and not occupied.is_flush(line):
            return lines[:i]
        base = line.base
    return lines[:]
