"""Runs grouped into lines, and lines into text."""

from math import inf
from operator import attrgetter

from tablesift.language.cleaning import raised
from tablesift.language.text import is_cjk, join_lines
from tablesift.readers.paged.geometry.page import Run, Stretch

# In font sizes.
_SAME_BASELINE = 0.3
_WORD_SPACE = 0.17
_CHINESE_WORD_SPACE = 0.45
_LINE_MIDDLE = 0.3
_LEVEL = 0.45
_NEARLY_LEVEL = 0.75
_INDEX_SHIFT = 0.65
_INDEX_REACH = 0.4
_RAISED = 0.2

# Shares and ratios.
_FURTHER = 1.3
_LARGER_TYPE = 1.05
_SMALLER_TYPE = 0.88

# Counts.
_LONGEST_INDEX = 3

by_left = attrgetter("left")
by_base = attrgetter("base")


class Line(Stretch):
    def __init__(self, left: float, right: float, base: float, size: float, runs: list[Run]) -> None:
        self.left, self.right, self.base, self.size = left, right, base, size
        self.runs = runs
        """From left to right."""

    def __reduce__(self) -> tuple[object, ...]:
        return Line, (self.left, self.right, self.base, self.size, self.runs)

    @property
    def middle(self) -> float:
        return self.base - _LINE_MIDDLE * self.size

    @property
    def text(self) -> str:
        return self.runs[0].text if len(self.runs) == 1 else line_text(self.runs)


def make_line(runs: list[Run]) -> Line:
    main = runs[0]
    if len(runs) == 1:
        return Line(main.left, main.right, main.base, main.size, runs)
    runs.sort(key=by_left)
    right = main.right
    for run in runs:
        if run.right > right:
            right = run.right
        if run.size > main.size * _LARGER_TYPE:
            main = run
    return Line(runs[0].left, right, main.base, main.size, runs)


def group_lines(runs: list[Run]) -> list[Line]:
    """Lines from top to bottom."""
    groups: list[list[Run]] = []
    limit = float("-inf")
    for run in sorted(runs, key=by_base):
        if run.base > limit:
            groups.append([run])
            limit = run.base + _SAME_BASELINE * run.size
        else:
            groups[-1].append(run)
            # A raised mark that opens the line does not set its baseline.
            if len(groups[-1]) == 2 and len(groups[-1][0].text) <= _LONGEST_INDEX:
                limit = run.base + _SAME_BASELINE * run.size
    lines: list[Line] = []
    for line in map(make_line, groups):
        if (
            lines
            and line.base - lines[-1].base < _INDEX_SHIFT * max(line.size, lines[-1].size)
            and _hangs_on(lines[-1], line)
        ):
            line = make_line(lines.pop().runs + line.runs)
        lines.append(line)
    return lines


def levelled(lines: list[Line]) -> list[Line]:
    """Labels may be set a little higher or lower than their figures; the two are then one line."""
    kept = lines[:1]
    for before, upper, lower, after in zip([None, *lines], lines, lines[1:], [*lines[2:], None], strict=False):
        step = lower.base - upper.base
        is_level = step < _LEVEL * lower.size
        if not is_level and step < _NEARLY_LEVEL * lower.size:
            # Unlike the lines of a label that is centred on its figures.
            others = (upper.base - before.base if before else inf), (after.base - lower.base if after else inf)
            is_level = min(others) > _FURTHER * step and (upper.right < lower.left or lower.right < upper.left)
        if is_level and not any(a.left < b.right and b.left < a.right for a in kept[-1].runs for b in lower.runs):
            kept[-1] = make_line(kept[-1].runs + lower.runs)
        else:
            kept.append(lower)
    return kept


def _hangs_on(first: Line, second: Line) -> bool:
    """Whether one line is only indices, accents or symbols that touch the text of the other."""
    small, large = sorted((first, second), key=lambda line: sum(run.size * len(run.text) for run in line.runs))
    reach = _INDEX_REACH * large.size
    return all(
        (run.size < _SMALLER_TYPE * large.size or (len(run.text) == 1 and not run.text.isalnum()))
        and any(run.left < other.right + reach and run.right > other.left - reach for other in large.runs)
        for run in small.runs
    )


def line_text(runs: list[Run]) -> str:
    text, last = runs[0].text, runs[0]
    for run in runs[1:]:
        gap = (run.left - last.right) / max(run.size, last.size)
        before, after = is_cjk(text[-1]), is_cjk(run.text)
        if before and after and len(last.text) == 1 == len(run.text):
            gap = 0.0  # characters spread to fill a width
        if gap > (_CHINESE_WORD_SPACE if before or after else _WORD_SPACE):
            text += " "
        is_raised = run.size < _SMALLER_TYPE * last.size and run.base < last.base - _RAISED * last.size
        text += raised(run.text) if is_raised else run.text
        last = run
    return text


def block_text(runs: list[Run]) -> str:
    """The text of a cell, with its wrapped lines rejoined."""
    if len(runs) == 1:
        return runs[0].text
    return join_lines([line.text for line in group_lines(runs)])


def fuse(runs: list[Run]) -> Run:
    """Neighbours on a line as one run."""
    if len(runs) == 1:
        return runs[0]
    line = make_line(runs)
    first, stop = min(runs, key=attrgetter("start")), max(run.stop for run in runs)
    sideways = any(run.sideways for run in runs)
    return Run(line.left, line.right, line.base, line.size, line.text, first.start, stop, first.drawn, sideways)
