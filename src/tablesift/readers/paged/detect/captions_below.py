"""Captions that stand under their table, as in many papers."""

from tablesift.language.text import join_lines
from tablesift.meaning.captions import is_aside, is_note, is_numbered_caption
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line

# In font sizes.
_DISTANCE = 3.0
_LEADING = 1.5
_MOST_NOTE_LINES = 4
_FOOT = 0.7
_ABOVE_TABLE = 1.5
"""The share of a page's height at which its foot begins."""

# Shares and ratios.
_NOTE_TYPE = 0.95

Items = list[Fragment | Line]


def take_captions_below(items: Items) -> Items:
    """Move each numbered caption into the table above it, if that has none and no table below has a better claim."""
    for i, table in enumerate(items):
        if isinstance(table, Fragment) and not table.weak and (found := _caption_after(items, i)):
            start, lines, distance = found
            is_claimed = _heads_next(items, start + len(lines), lines, distance, table.view.height)
            if not is_claimed and not _has_caption_above(items[:i]):
                table.caption_below = join_lines(line.text for line in lines)
                del items[start : start + len(lines)]
    return items


def _caption_after(items: Items, at: int) -> tuple[int, list[Line], float] | None:
    """The place and the lines of a caption that follows a table or its notes, and the space above it."""
    table = items[at]
    assert isinstance(table, Fragment)
    bottom = table.ys[-1]
    for start, first in enumerate(items[at + 1 : at + 2 + _MOST_NOTE_LINES], at + 1):
        if not isinstance(first, Line) or not -first.size < first.top - bottom < _DISTANCE * first.size:
            return None
        if is_numbered_caption(first.text):
            lines = [first]
            for line in items[start + 1 :]:
                if not isinstance(line, Line) or not 0 < line.base - lines[-1].base < _LEADING * first.size:
                    break
                lines.append(line)
            return start, lines, first.top - bottom
        if first.size > _NOTE_TYPE * table.size and not is_note(first.text):
            return None
        bottom = first.bottom
    return None


def _has_caption_above(items: Items) -> bool:
    for item in reversed(items[-7:]):
        if isinstance(item, Fragment):
            if not item.weak:
                return False
        elif is_numbered_caption(item.text):
            return True
    return False


def _heads_next(items: Items, after: int, caption: list[Line], distance: float, page_height: float) -> bool:
    last = caption[-1]
    following = items[after : after + 2]
    if is_aside(last.text) or (following and isinstance(following[0], Line) and is_aside(following[0].text)):
        return True
    if following and isinstance(following[0], Fragment):
        if following[0].weak and following[0].ys[0] - last.bottom > distance:
            return False
        reach = distance if _caption_after(items, after) else max(2 * distance, _ABOVE_TABLE * last.size)
        return 0 < following[0].ys[0] - last.bottom < reach
    # At the foot of a page it may head the next one's table; only English captions are commonly below.
    return len(following) < 2 and last.base > _FOOT * page_height and not caption[0].text[0].isascii()
