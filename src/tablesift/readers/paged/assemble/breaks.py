"""The places where a table may be interrupted, and the fragments and lines on either side of each."""

from collections.abc import Iterator
from itertools import pairwise

from tablesift.meaning.captions import is_continuation, is_numbered_caption
from tablesift.readers.paged.assemble.continuation import MOST_STRAY_LINES, Pair
from tablesift.readers.paged.assemble.furniture import Items
from tablesift.readers.paged.assemble.links import Link
from tablesift.readers.paged.assemble.page_cache import PageBody
from tablesift.readers.paged.geometry.fragment import Fragment, lines_until_table
from tablesift.readers.paged.geometry.lines import Line, by_base, make_line

_MOST_LINES = 3 * MOST_STRAY_LINES


def links_over_break(before: PageBody, after: PageBody) -> Iterator[Link]:
    """The links that were tried from the foot of one page to the top of the next. Only the last may hold."""
    heads = [*end_fragments(after.items), (None, list(lines_until_table(after.items[: 2 * MOST_STRAY_LINES])))]
    whole = None
    for tail, following in end_fragments(before.items[::-1]):
        for head, leading in heads:
            if not head and (tail.gridded or tail.weak):
                continue  # neither goes on as loose lines
            pair = Pair(before, tail, following[::-1], after, head, leading)
            if link := pair.link_down():
                yield link
                if link.verdict.answer:
                    return
            whole = pair if head and not head.weak and not tail.weak else whole
    if whole and (link := whole.link_right()):
        yield link


def links_within_page(body: PageBody) -> Iterator[Link]:
    """From each table to the next: at the top of the page's next column, or under it with further columns."""
    fragments = [(at, item) for at, item in enumerate(body.items) if isinstance(item, Fragment)]
    for (start, tail), (stop, head) in pairwise((at, item) for at, item in fragments if item.gridded or not item.weak):
        if tail.view != head.view:
            continue
        link = None
        if head.xs[0] > tail.xs[-1] - tail.size and head.ys[0] < tail.ys[-1]:
            lines = sorted([item for item in body.items if isinstance(item, Line)], key=by_base)
            under = _in_column([line for line in lines if line.base > tail.ys[-1]], tail, head)
            over = _in_column([line for line in lines[::-1] if line.base < head.ys[0]], head, tail)[::-1]
            link = Pair(body, tail, under, body, head, over).link_down()
        elif head.ys[0] > tail.ys[0] and not (tail.weak or head.weak):
            between = list(lines_until_table(body.items[start + 1 : stop]))
            if not between or is_continuation(between[0].text) or is_numbered_caption(between[0].text):
                link = Pair(body, tail, [], body, head, between).link_right()
        if link:
            yield link


def _in_column(lines: list[Line], own: Fragment, other: Fragment) -> list[Line]:
    """What the lines have over or under one fragment, until a text crosses to the other."""
    gutter = (max(own.xs[0], other.xs[0]) + min(own.xs[-1], other.xs[-1])) / 2
    found = []
    for line in lines:
        if any(run.left < gutter - run.size and gutter + run.size < run.right for run in line.runs):
            break
        if runs := [run for run in line.runs if run.left < own.xs[-1] and run.right > own.xs[0]]:
            found.append(make_line(runs))
    return found


def end_fragments(items: Items) -> list[tuple[Fragment, list[Line]]]:
    """The first true fragment and any weak ones before it, each with the lines that precede it."""
    found = []
    lines: list[Line] = []
    for item in items:
        if isinstance(item, Line):
            lines.append(item)
            if len(lines) > _MOST_LINES:
                break
        else:
            found.append((item, [line for line in lines if not item.ys[0] < line.base < item.ys[-1]]))
            if not item.weak:
                break
    return found
