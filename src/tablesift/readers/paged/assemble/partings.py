"""The page breaks that no table can cross, told from one page's layout and the other's text alone."""

from msgspec.structs import replace

from tablesift.language.text import search_key
from tablesift.meaning.captions import is_aside, is_continuation, is_letterhead, is_numbered_caption
from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.assemble.breaks import end_fragments
from tablesift.readers.paged.assemble.continuation import (
    FEW_LINES,
    MOST_STRAY_LINES,
    Pair,
    ends_with_total,
    title_over,
    wording,
)
from tablesift.readers.paged.assemble.page_cache import PageBody
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.roles import has_figures, is_break


def ends_for_good(before: PageBody, next_text: str) -> bool:
    """Whether `links_over_break` can hold for no next page that has this text."""
    ends = end_fragments(before.items[::-1])
    return all(_is_closed_by(before, tail, following[::-1], next_text) for tail, following in ends)


def opens_anew(after: PageBody, earlier_text: str) -> bool:
    """Whether `links_over_break` can hold, to one of its fragments, from no page that has this text."""
    return all(_is_parted_by(head, leading, earlier_text) for head, leading in end_fragments(after.items))


def _is_closed_by(before: PageBody, tail: Fragment, following: list[Line], next_text: str) -> bool:
    """Whether `Pair` must find that text follows the first part, judged without laying out the next page."""
    if not following or len(following) > MOST_STRAY_LINES:
        return bool(following)
    printed = search_key(next_text)
    if len(following) < FEW_LINES:
        may_add_up = not (tail.weak or ends_with_total(tail) or any(map(has_figures, following)))
        if may_add_up or _may_confirm(before, tail, next_text, printed):
            return False
    pair = Pair(before, tail, following, replace(before, items=[]), None, [])
    own = [line for line in pair.trailing if not (is_break(line) and search_key(wording(line)) in printed)]
    return bool(own) and (tail.gridded or (own[0] is following[0] and not pair.rows_among(own[:1], under_tail=True)))


def _is_parted_by(head: Fragment, leading: list[Line], earlier_text: str) -> bool:
    """Whether `Pair` must find that text stands over the second part, judged without laying out the page before."""
    if not leading or not (head.header_rows or head.gridded):
        return False
    printed = search_key(earlier_text)
    return any(
        len(line.runs) == 1
        and search_key(wording(line)) not in printed
        and not any(test(line.text) for test in (is_continuation, is_numbered_caption, is_aside, is_unit_line))
        and not (is_letterhead(line.text) or (has_figures(line) and not head.header_rows))
        for line in leading
    )


def _may_confirm(before: PageBody, tail: Fragment, text: str, printed: str) -> bool:
    """Whether a page with this text may repeat the table's caption, or be marked as continued."""
    lines = text.split("\n")
    if any(map(is_continuation, lines)) or any(map(is_numbered_caption, lines)):
        return True
    title = title_over(before, tail)
    return title is not None and search_key(title) in printed
