"""Running headers, footers and page numbers, told from the text of the pages nearby."""

import re
from collections.abc import Callable

from tablesift.meaning.captions import is_numbered_caption
from tablesift.readers.pdf.fragment import Fragment, Layout
from tablesift.readers.pdf.lines import Line

REACH = 4
"""How many pages on each side are compared."""
_REPEATS = 3
_EDGE_LINES = 8
# As shares of the page's height.
MARGIN = 0.085
_TOP_BAND = 0.25
_BOTTOM_BAND = 0.15

_drop_counters = re.compile(r"(?<![\d,.])\d{1,3}(?![\d,.年])|(?<![\d,.])(?!19|20)\d{4}(?![\d,.])|\s+").sub
_is_page_number = re.compile(
    r"[-–—·•|(\[ ]*(?:(?:page|p\.|стр\.?|страница|第) ?)?(?:(?:[a-z]|\d{1,2}-\d{1,2})-)?(?:\d{1,4}|[ivx]{1,5})(?: ?页)?"
    r"(?:[ ,，/]*(?:/|of|из|共) ?\d{1,4} ?页?)?[-–—·•|)\] ]*",
    re.IGNORECASE,
).fullmatch

Edges = tuple[list[str], list[str]]
"""The keys of a page's first lines, and of its last lines from the end backwards."""


def page_edges(text: str) -> Edges:
    first, last = text.split("\n", _EDGE_LINES)[:_EDGE_LINES], text.rsplit("\n", _EDGE_LINES // 2)[:0:-1]
    return [_key(line) for line in first], [_key(line) for line in last]


def _key(text: str) -> str:
    return _drop_counters("", text[:160])


def set_furniture_aside(
    layout: Layout, index: int, count: int, edges: Callable[[int], Edges]
) -> tuple[list[Fragment | Line], list[Line], list[Line]]:
    """A page's own items, its running header and its footer."""
    height = layout.page.view.height
    near = [i for i in range(max(0, index - REACH), min(count, index + REACH + 1)) if i != index]
    needed = max(1, min(_REPEATS, len(near) // 2))

    def is_furniture(line: Line, in_margin: bool) -> bool:
        if _is_page_number(line.text):
            return in_margin or line.base > height / 2
        if in_margin:
            keys = [key for run in line.runs if (key := _key(run.text))]
            pages = ["\n".join(["", *edges(i)[0], *edges(i)[1], ""]) for i in near]
            repeats = [sum((key if len(key) > 5 else f"\n{key}\n") in page for page in pages) for key in keys]
            is_running = (
                max(repeats, default=0) >= needed
                or any(_is_page_number(run.text) for run in line.runs[:: max(1, len(line.runs) - 1)])
                and len(line.runs) == 2
                and abs(line.base / height - 0.5) > 0.44
            )
            return is_running and not is_numbered_caption(line.text)
        key = _key(line.text)
        places = [(end, at) for end in (0, 1) for at, own in enumerate(edges(index)[end]) if own == key]
        same = [i for i in near if any(edges(i)[end][at : at + 1] == [key] for end, at in places)]
        # Where a title that is repeated over a long table first appears, it is still a title.
        return (
            len(same) >= needed and (same[0] < index or line.base > height / 2) and not is_numbered_caption(line.text)
        )

    lines = sorted((item for item in layout.items if isinstance(item, Line)), key=lambda line: line.base)
    tables = [item for item in layout.items if isinstance(item, Fragment) and not item.weak]
    top = min([_TOP_BAND * height] + [table.ys[0] for table in tables])
    bottom = max([(1 - _BOTTOM_BAND) * height] + [table.ys[-1] for table in tables])
    header, footer, misses = [], [], 0
    for line in lines:
        if line.base > top or misses > 1:
            break
        if is_furniture(line, line.base < MARGIN * height):
            header.append(line)
        else:
            misses += 1
    for line in reversed(lines):
        in_margin = line.base > (1 - MARGIN) * height
        is_last_number = line is lines[-1] and line.base > max([0.7 * height] + [table.ys[-1] for table in tables])
        if (line.base < bottom and not (is_last_number and _is_page_number(line.text))) or not is_furniture(
            line, in_margin
        ):
            if not in_margin:
                break
        else:
            footer.append(line)
    furniture = header + footer
    return [item for item in layout.items if not _is_among(item, furniture)], header, footer


def _is_among(item: Fragment | Line, furniture: list[Line]) -> bool:
    if isinstance(item, Line):
        return any(item is line for line in furniture)
    return item.weak and any(item.ys[0] < line.base - 0.3 * line.size < item.ys[-1] for line in furniture)
