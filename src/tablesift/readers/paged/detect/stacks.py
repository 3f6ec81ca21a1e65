"""Tables held between horizontal rulings of one extent: three-line tables and their kin."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise, starmap, takewhile

from tablesift.core.model import Box
from tablesift.language.kinds import YEAR, numbering
from tablesift.meaning.captions import is_aside, is_numbered_caption
from tablesift.meaning.units import is_unit_line
from tablesift.readers.paged.detect.flow import grow_down
from tablesift.readers.paged.detect.titles_above import grow_up
from tablesift.readers.paged.geometry.lines import Line, group_lines
from tablesift.readers.paged.geometry.occupied import Occupied
from tablesift.readers.paged.geometry.page import Page, Ruling, Run
from tablesift.readers.paged.geometry.phrases import is_amount, is_figure, phrase_lines
from tablesift.readers.paged.geometry.roles import (
    ends_sentence,
    has_colon,
    has_figures,
    is_break,
    is_fields,
    is_header,
    is_split,
)
from tablesift.readers.paged.geometry.rulings import join_pieces
from tablesift.readers.paged.structure.aligned import Region

# In font sizes.
_SHORTEST = 4.0
_SAME_END = 0.7
_OVERHANG = 1.5
_WIDEST_BLANK = 2.6
_TABLE_PITCH = 2.6
_EMPTY_ROW = 2
_SNUG_MARGINS = 1.9
_ROWS_BELOW = 5
_LEVEL = 0.2
_HEADING_PITCH = 2.3
_ROW_UNDER_RULING = 1.3
_BODY_UNDER_HEADER = 2.5
_TITLES_OVER_RULING = 1.5
_TWO_LINES = 2.6
_TALLEST_HEADER = 9

# In points.
_DOUBLE_RULING = 6.5
_ON_RULING = 1.5

# Shares and ratios.
_ACROSS = 0.8
_WIDEST_INNER_BLANK = 1.5
_HEADING_TYPE = 1.08
_BEGUN_ROWS = 0.5
_LEVEL_LINES = 0.5
_LEVEL_FIGURES = 0.65
_UNLABELLED_ROWS = 0.6

# Counts.
_MOST_LINES_A_ROW = 12
_MOST_HEADER_LINES = 7
_FEWEST_PROSE_LINES = 4
_FEWEST_STAGGERED_LINES = 3
_SAMPLED_ROWS = 4

_has_year = re.compile(YEAR).search


class _Band(Enum):
    """What lies between two rulings."""

    THIN = 0
    HEADING = 1
    ROWS = 2
    OUTSIDE = 3
    STAGGERED = 4
    """Texts side by side that share no baseline, as the cells of a row do that are centred in its height."""


def group_by_extent(rulings: list[Ruling], fills: list[Box], size: float) -> list[list[Ruling]]:
    """The widest first, so that the short rulings inside a table are not taken for one."""
    groups: list[list[Ruling]] = []
    for ruling in rulings:
        if ruling.end - ruling.start > _SHORTEST * size:
            for group in groups:
                if _have_one_extent(group[0], ruling, size):
                    group.append(ruling)
                    break
            else:
                groups.append([ruling])
    tall = [box for box in fills if _TWO_LINES * size < box[3] - box[1] < _TALLEST_HEADER * size]
    stacks = [_with_shaded_tops(group, tall, size) if tall else group for group in groups if len(group) > 1]
    return sorted(stacks, key=lambda stack: stack[0].start - stack[0].end)


def _have_one_extent(one: Ruling, other: Ruling, size: float) -> bool:
    return abs(one.start - other.start) < _SAME_END * size and abs(one.end - other.end) < _SAME_END * size


def _with_shaded_tops(stack: list[Ruling], fills: list[Box], size: float) -> list[Ruling]:
    """A header's band of colour rests on a ruling and is as wide. Its top bounds the table as a ruling would."""
    rulings: list[Ruling] = []
    for ruling in stack:
        tops = [Ruling(top, left, right) for left, top, right, foot in fills if abs(foot - ruling.at) < _ON_RULING]
        free = [top for top in join_pieces(tops) if not rulings or top.at > rulings[-1].at + _WIDEST_BLANK * size]
        rulings += [top for top in free if _have_one_extent(top, ruling, size)][:1]
        rulings.append(ruling)
    return rulings


def stack_regions(page: Page, stack: list[Ruling], loose: list[Run], claimed: list[Box]) -> Iterator[Region]:
    left, right = min(ruling.start for ruling in stack), max(ruling.end for ruling in stack)
    runs = [run for run in loose if run.right > left and run.left < right]
    if len({run.left // 8 for run in runs if stack[0].at < run.base < stack[-1].at}) < 2 or _is_blocked(stack, claimed):
        return
    lines = phrase_lines(runs, page.glyphs)
    taken = [line.left < left - _OVERHANG * line.size or line.right > right + _OVERHANG * line.size for line in lines]
    middles = sorted([line.middle for line in lines])
    cuts = [bisect_left(middles, ruling.at) for ruling in stack]
    bands = []
    for (upper, start), (lower, stop) in pairwise(zip(stack, cuts, strict=True)):
        blocked = any(taken[start:stop]) or _is_blocked([upper, lower], claimed)
        bands.append(_Band.OUTSIDE if blocked else _classify(lines[start:stop], upper, lower))
    for i, band in enumerate(bands):
        if band is _Band.STAGGERED:
            bands[i] = _Band.ROWS if _Band.ROWS in bands[max(0, i - 1) : i + 2] else _Band.OUTSIDE
    for i in range(1, len(bands) - 1):
        # An empty first row does not part the header from the body.
        if cuts[i] == cuts[i + 1] and bands[i - 1] is bands[i + 1] is _Band.ROWS:
            header, row = lines[cuts[i - 1] : cuts[i]], lines[cuts[i]]
            is_data = any(map(has_figures, lines[cuts[i] : cuts[i + 2]][:3]))
            if stack[i + 1].at - stack[i].at < _EMPTY_ROW * row.size and is_data and not any(map(has_figures, header)):
                bands[i] = _Band.THIN
    tables = list(_tables(bands, lines, cuts))
    for first, last in tables:
        taken[cuts[first] : cuts[last]] = [True] * (cuts[last] - cuts[first])
    for first, last in tables:
        start, stop = cuts[first], cuts[last]
        frame = (left, stack[first].at, right, stack[last].at)
        region = _extend(page, lines, start, stop, taken, frame)
        if not is_partial(loose, region.lines, frame):
            yield region


def _is_blocked(stack: list[Ruling], claimed: list[Box]) -> bool:
    """Whether another table stands in every band between the rulings."""
    return all(
        any(
            box[0] < upper.end and box[2] > upper.start and box[1] < lower.at - 2 and box[3] > upper.at + 2
            for box in claimed
        )
        for upper, lower in pairwise(stack)
    )


def _classify(lines: list[Line], upper: Ruling, lower: Ruling) -> _Band:
    if not lines:
        return _Band.THIN if lower.at - upper.at < _DOUBLE_RULING else _Band.OUTSIDE
    size = lines[0].size
    margins = lines[0].top - upper.at, lower.at - lines[-1].bottom
    if max(margins) > _WIDEST_BLANK * size or any(is_numbered_caption(line.text) for line in lines):
        return _Band.OUTSIDE
    split = [line for line in lines if is_split(line)]
    if not split:
        if _FEWEST_STAGGERED_LINES <= len(lines) < _MOST_LINES_A_ROW and any(starmap(_stands_beside, pairwise(lines))):
            return _Band.STAGGERED
        is_snug = len(lines) < 4 and sum(margins) < _SNUG_MARGINS * size and not is_unit_line(lines[-1].text)
        return _Band.HEADING if is_snug else _Band.OUTSIDE
    leads_in = not any(map(has_figures, lines)) and any(
        len(line.runs) == 1 and ends_sentence(line.text) for line in lines
    )
    if all(map(is_fields, split)) or (leads_in and lines[-1] is split[0] is not lines[0]):
        return _Band.OUTSIDE
    occupied = Occupied(split)
    across = [
        line for line in lines if len(line.runs) == 1 and line.right - line.left > _ACROSS * (upper.end - upper.start)
    ]
    prose = [line for line in across if occupied.bridges(line)]
    if len(prose) > 1 or any(
        is_break(line) and line.left < occupied.rights[0] and occupied.bridges(line) for line in lines
    ):
        return _Band.OUTSIDE
    if any(b.top - a.bottom > _WIDEST_INNER_BLANK * _WIDEST_BLANK * size for a, b in pairwise(lines)):
        return _Band.OUTSIDE
    if _ends_in_next_header(lines):
        return _Band.OUTSIDE
    return _Band.ROWS if len(split) > 1 or len(lines) < _MOST_LINES_A_ROW else _Band.OUTSIDE


def _stands_beside(upper: Line, lower: Line) -> bool:
    return lower.top < upper.bottom and max(lower.left - upper.right, upper.left - lower.right) > upper.size


def _ends_in_next_header(lines: list[Line]) -> bool:
    """Where only headers are ruled off, the ruling after a table's rows is the one under the next table's titles."""
    last_row = max((i for i, line in enumerate(lines) if has_figures(line)), default=len(lines))
    rest = lines[last_row:]
    if len(rest) < 2 or not is_split(rest[-1]):
        return False
    figures = [run.right for run in rest[0].runs[1:] if is_figure(run.text)]
    return is_header(rest[-1], figures) and any(b.base - a.base > _TABLE_PITCH * b.size for a, b in pairwise(rest))


def _tables(bands: list[_Band], lines: list[Line], cuts: list[int]) -> Iterator[tuple[int, int]]:
    """The first and last ruling of each table."""
    first, last, has_data = 0, None, False
    for i, band in enumerate([*bands, _Band.OUTSIDE]):
        own = lines[cuts[i] : cuts[i + 1]] if band is _Band.ROWS else []
        if last is not None and has_data and own and _is_prose_under(own, lines[cuts[first] : cuts[last]]):
            band = _Band.OUTSIDE
        if band is _Band.ROWS:
            numeric = any(map(has_figures, own))
            if last is not None and has_data and _opens_table(lines, cuts[first], cuts[last], cuts[i], cuts[i + 1]):
                yield first, last
                first = i
            last, has_data = i + 1, numeric
        elif band is _Band.OUTSIDE:
            if last is not None:
                yield first, last
            first, last, has_data = i + 1, None, False
        elif band is _Band.HEADING and last is None and is_break(lines[cuts[i]]):
            first = i + 1


def _opens_table(lines: list[Line], first: int, end: int, start: int, stop: int) -> bool:
    """Whether the band from `start` to `stop` opens another table than the rows from `first` to `end`."""
    band = lines[start:stop]
    titles = (run for line in takewhile(lambda line: not has_figures(line), band[1:]) for run in line.runs)
    if len(band[0].runs) == 1 and sum(run.left > band[0].right and bool(_has_year(run.text)) for run in titles) > 1:
        return True  # a heading, and periods under it
    is_data = any(has_figures(line) or is_amount(line.text) for line in band)
    if is_data or not any(map(has_figures, lines[stop : stop + 3])):
        return False
    return _stands_off(lines, end, start) or _has_other_columns(lines[first:end], lines[stop:])


def _is_prose_under(band: list[Line], table: list[Line]) -> bool:
    """Columns of text under a table have gaps too, but run across the table's own."""
    if len(band) < _FEWEST_PROSE_LINES or any(map(has_figures, band)):
        return False
    occupied = Occupied([line for line in table if has_figures(line)])
    return sum(occupied.bridges(line) > 1 for line in band) > _ACROSS * len(band)


def _has_other_columns(table: list[Line], following: list[Line]) -> bool:
    """Whether the next rows have clearly more or fewer columns than the last ones of the table."""
    above, below = ([line for line in lines if has_figures(line)][:_SAMPLED_ROWS] for lines in (table[::-1], following))
    return abs(len(Occupied(above).lefts) - len(Occupied(below).lefts)) > 2


def _stands_off(lines: list[Line], end: int, band: int) -> bool:
    """Whether a new header, with any heading before it, is set apart from the rows above, so that it starts a table."""
    first, header = lines[end], next(filter(is_split, lines[band:]), lines[band])
    gap = max(b.base - a.base for a, b in pairwise(lines[end - 1 : band + 1]))
    is_announced = len(first.runs) == 1 and bool(numbering(first.text) or _has_year(header.text))
    return is_announced or first.size > _HEADING_TYPE * header.size or gap > _TABLE_PITCH * header.size


def is_partial(loose: list[Run], lines: list[Line], frame: Box) -> bool:
    """Rulings over and under some titles or figures, as in accounts, do not bound their table."""
    size, left, right = lines[0].size, frame[0], frame[2]
    top, bottom = lines[0].top, lines[-1].bottom
    beside = [
        run for run in loose if top < run.base < bottom + _ROWS_BELOW * size and (run.right < left or run.left > right)
    ]
    if not beside:
        return False
    # Where the text before a row's first cell is drawn just before it, the row began there.
    rows = [line for line in lines if any(is_amount(run.text) for run in line.runs)]
    before = [run for run in beside if run.right < left]
    begun = sum(any(row.runs[0].follows(run) and abs(run.base - row.base) < size for run in before) for row in rows)
    if begun >= max(1, _BEGUN_ROWS * len(rows)):
        return True
    if not any(map(has_figures, lines)):
        figures = [run for run in beside if run.left > right and is_figure(run.text)]
        if sum(
            any(abs(run.base - line.base) < _LEVEL * size for run in figures) for line in lines
        ) > _LEVEL_LINES * len(lines):
            return True
    bases = {round(run.base) + step for run in beside for step in range(-int(size / 3), int(size / 3) + 1)}
    if not any(map(has_figures, lines)) and len(lines) < _MOST_HEADER_LINES:
        below = [run for run in loose if bottom < run.base < bottom + _ROWS_BELOW * size and left < run.centre < right]
        lines = [*lines, *group_lines([run for run in below if is_figure(run.text)])]
    numeric = [line for line in lines if is_figure(line.runs[0].text)]
    level = sum(round(line.base) in bases for line in numeric)
    return level > _LEVEL_FIGURES * len(numeric) and len(numeric) > _UNLABELLED_ROWS * sum(map(has_figures, lines))


def _count_headings(lines: list[Line], frame: Box) -> int:
    """The first lines, where they only follow the table before and stand off from this one."""
    if lines[0].top - frame[1] <= lines[0].size:
        return 0
    count = 0
    for i, (line, below) in enumerate(pairwise(lines[:-1]), 1):
        if len(line.runs) > 1:
            break
        if below.base - line.base > _HEADING_PITCH * line.size or (
            line.left < frame[0] + line.size and below.left > line.right
        ):
            count = i
    return count


def _is_title_row(line: Line, occupied: Occupied) -> bool:
    """Whether a line over a table of words has a title for each of its columns, the first perhaps aside."""
    is_other_text = is_break(line) or is_aside(line.text) or has_colon(line)
    fits = len(line.runs) >= len(occupied.lefts) - 1 and occupied.admits(line) and not occupied.bridges(line)
    return fits and not is_other_text and not any(is_figure(run.text) for run in line.runs)


def _extend(page: Page, lines: list[Line], start: int, stop: int, taken: list[bool], frame: Box) -> Region:
    """Take in a header above the first ruling, and rows below the last."""
    above = lines[start - 1] if start and not taken[start - 1] else None
    is_under_titles = above and is_split(above) and not has_figures(above) and frame[1] - above.bottom < above.size
    if not is_under_titles:
        start += _count_headings(lines[start:stop], frame)
    own = lines[start:stop]
    data = [line for line in own if has_figures(line)]
    occupied = Occupied(own if len(data) < 3 else data + [line for line in own if len(line.runs) == 1])
    lead = tail = 0
    if not data and (first := next(filter(has_figures, lines[stop : stop + 5]), None)):
        occupied.add(first)
    if (
        stop < len(lines)
        and lines[stop].top - frame[3] < (_ROW_UNDER_RULING if data else _BODY_UNDER_HEADER) * lines[stop].size
    ):
        end, loose = grow_down(lines, stop, occupied, taken, bool(data))
        added = lines[stop : end - loose]
        if any(map(has_figures, added)) or (
            not data and len(own) < _MOST_HEADER_LINES and sum(map(is_split, added)) > 1
        ):
            stop, tail = end, loose
    if (
        start
        and has_figures(next(filter(is_split, own), own[0]))
        and frame[1] - lines[start - 1].bottom < _TITLES_OVER_RULING * own[0].size
    ):
        while start and not taken[start - 1] and has_figures(lines[start - 1]) and occupied.admits(lines[start - 1]):
            start -= 1
            if not start or lines[start].base - lines[start - 1].base > _WIDEST_BLANK * own[0].size:
                break
        begin, loose = grow_up(lines, start, occupied, taken, page.drawing.horizontals)
        titles = [
            line for line in lines[begin:start] if is_split(line) or (occupied.is_flush(line) and not has_colon(line))
        ]
        if titles:
            start, lead = begin, loose
    elif above and is_under_titles and not data and _is_title_row(above, occupied):
        start -= 1
    taken[start + lead : stop - tail] = [True] * (stop - tail - start - lead)
    return Region(lines[start:stop], frame, lead, tail)
