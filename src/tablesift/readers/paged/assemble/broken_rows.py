"""Whether a page break fell inside a row."""

from tablesift.core.model import Cell, Draft
from tablesift.readers.joining import number_in_pieces, share_a_column
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line, group_lines
from tablesift.readers.paged.geometry.page import split_by_box
from tablesift.readers.paged.geometry.phrases import is_figure, is_marker
from tablesift.readers.paged.geometry.wrapping import first_word_share, wording_evidence

_ROOM_LEFT = 2.6
"""In font sizes: a cell with more room under its text has ended."""
_CERTAIN = 3.0
_NEVER = float("-inf")


def is_cut(tail: Fragment, head: Fragment, draft: Draft, part: Draft, skip: int) -> bool:
    """`draft` ends with `tail`; `part` is `head` on the same columns, and its first `skip` rows are header."""
    uppers = [cell for cell in draft.cells[-3 * draft.n_cols :] if cell.row + cell.rowspan == draft.n_rows]
    lowers = [cell for cell in part.cells[: (skip + 1) * part.n_cols] if cell.row == skip]
    if not uppers or not lowers:
        return False
    pairs = [(a, b) for a in uppers for b in lowers if share_a_column(a, b)]
    above, below = (any(is_figure(cell.text) for cell in cells if cell.col) for cells in (uppers, lowers))
    is_labelled = lowers[0].col == 0
    if not pairs:
        # A label at the foot of one page, and its figures at the top of the next; or the other way round.
        return above != below or not (above or is_labelled)
    if draft.n_rows == 1 and len(lowers) == len(uppers) and sum(len(b.text) - len(a.text) for a, b in pairs) > 0:
        return False  # the first row under a header
    is_sign = sum(is_figure(cell.text) for cell in lowers) == 1 and len(lowers) < 3
    evidence = []
    for upper, lower in pairs:
        evidence.append(_runs_over(tail, upper, head, lower, is_sign))
        if evidence[-1] == _NEVER:
            return False
    if above and below:
        return max(evidence) >= _CERTAIN and min(evidence) > 0
    if tail.gridded and tail.open_bottom and head.open_top and not (tail.open_top and tail.n_rows > 1):
        return min(evidence) > -3  # the ruling under the row is missing on both pages
    if not is_labelled and not below:
        # Nothing but the rest of a row has no label, unless the label spans several rows.
        return min(evidence) > 0 or (max(evidence) > -2.6 and (len(pairs) == 1 or sum(evidence) > -len(evidence)))
    if not above and not below and len(lowers) == len(uppers) == draft.n_cols > 1:
        return sum(evidence) >= 0.9 * len(evidence)
    if above and len(lowers) == 1 and len(lowers[0].text) == 1:
        return evidence[0] > 0  # one character is no row
    return min(evidence) > 0.5 or (above != below and len(evidence) > 1 and sum(evidence) > -2 and max(evidence) > 0.5)


def _runs_over(tail: Fragment, upper: Cell, head: Fragment, lower: Cell, may_be_sign: bool) -> float:
    """Above zero where `lower` seems to be the rest of `upper`."""
    if upper.text == lower.text or (tail.gridded and (upper.col, upper.colspan) != (lower.col, lower.colspan)):
        return _NEVER
    is_numeric = is_figure(upper.text) and (is_figure(lower.text) or not lower.text[0].isalpha())
    is_one_number = bool(number_in_pieces(upper, lower))
    if is_numeric and not is_one_number:
        return _NEVER
    lines, left, right = _last_row_lines(tail, upper)
    if not lines or tail.ys[-1] - lines[-1].bottom > _ROOM_LEFT * lines[-1].size:
        return _NEVER
    fills = _fills_line(lines[-1], left, right, tail, head, lower.text)
    if is_one_number:
        return _CERTAIN if fills or (upper.text == "-" and may_be_sign) else _NEVER
    if upper.text.isdigit() or (is_figure(lower.text) and not is_marker(lower.text)):
        ends_in_digits = not is_figure(upper.text) and any(map(str.isdigit, upper.text[-6:]))
        return 1.0 if fills and ends_in_digits and tail.n_rows > 2 else _NEVER
    wording = wording_evidence(upper.text, lower.text)
    if not upper.col and _is_outdented(lines[-1], head, lower):
        return _NEVER
    if upper.col and len(lines) > 1:
        return max(wording, 0) + (1.0 if fills else 0.1)  # a long text may break between its paragraphs
    return wording + (1.0 if fills else -2.5)


def _is_outdented(line: Line, head: Fragment, lower: Cell) -> bool:
    """Whether the next label is indented, but less than the line before: a wrapped line would start at the margin."""
    labels = [run for run in head.runs if run.left < head.xs[1]]
    own = next((run for run in labels if lower.text.startswith(run.text)), None)
    slack = 0.6 * line.size
    is_centred = own and abs(own.centre - (line.left + line.right) / 2) < 0.2 * line.size
    return bool(
        own
        and not is_centred
        and min([head.xs[0] + slack, *[run.left for run in labels]]) + slack < own.left < line.left - slack
    )


def _last_row_lines(fragment: Fragment, cell: Cell) -> tuple[list[Line], float, float]:
    """The lines of a cell that ends in a fragment's last row, and the cell's sides."""
    assert cell.bbox
    left, _, right, _ = cell.bbox
    if fragment.view.turns:
        first = min(cell.col, fragment.n_cols - 1)
        left, right = fragment.xs[first], fragment.xs[min(first + cell.colspan, fragment.n_cols)]
    top = fragment.ys[max(0, fragment.n_rows - cell.rowspan)]
    return group_lines(split_by_box(fragment.runs, (left, top, right, fragment.ys[-1]))[0]), left, right


def _fills_line(line: Line, left: float, right: float, tail: Fragment, head: Fragment, rest: str) -> bool:
    """Whether the first word of the rest would not have fitted on the line, in a cell with those sides."""
    word = first_word_share(rest) * len(rest) * (line.right - line.left) / len(line.text)
    column = [run for run in tail.runs + head.runs if run.left >= left - 1 and run.right <= right + 1] or line.runs
    first, last = min([run.left for run in column]), max([run.right for run in column])
    if not tail.gridded:
        return line.right + word > last
    padding = min(first - left, right - last, 0.7 * line.size)
    is_centred = abs(line.left + line.right - left - right) < 0.3 * line.size and line.left > first + 0.3 * line.size
    return line.right + word - (line.left - left - padding) * (is_centred or is_figure(rest)) > right - padding
