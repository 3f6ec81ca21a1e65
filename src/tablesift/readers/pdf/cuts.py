"""Whether a page break fell inside a row."""

from tablesift.model import Cell, Draft
from tablesift.readers.pdf.fragment import Fragment
from tablesift.readers.pdf.lines import Line, group_lines
from tablesift.readers.pdf.page import split_by_box
from tablesift.readers.pdf.phrases import is_figure
from tablesift.readers.pdf.wrapping import first_word_share, wording_evidence
from tablesift.text import is_wrapped_number


def is_cut(tail: Fragment, head: Fragment, draft: Draft, part: Draft, skip: int) -> bool:
    """`draft` ends with `tail`; `part` is `head` on the same columns, and its first `skip` rows are header."""
    last = draft.n_rows - 1
    uppers = [cell for cell in draft.cells[-3 * draft.n_cols :] if cell.row + cell.rowspan > last]
    lowers = [cell for cell in part.cells[: (skip + 1) * part.n_cols] if cell.row == skip]
    if not uppers or not lowers:
        return False
    pairs = [(a, b) for a in uppers for b in lowers if a.col < b.col + b.colspan and b.col < a.col + a.colspan]
    if tail.gridded and any((a.col, a.colspan) != (b.col, b.colspan) for a, b in pairs):
        return False
    evidence = []
    for upper, lower in pairs:
        fills = _fills_cell(tail, upper, head, lower)
        if is_figure(lower.text) or is_figure(upper.text):
            is_sign = upper.text == "-" and sum(is_figure(cell.text) for cell in lowers) == 1 and len(lowers) < 3
            if not ((fills or is_sign) and is_wrapped_number([upper.text, lower.text])):
                return False
            evidence.append(3.0)
        else:
            evidence.append((1.0 if fills else -2.5) + wording_evidence(upper.text, lower.text))
    above, below = (any(is_figure(cell.text) for cell in cells if cell.col) for cells in (uppers, lowers))
    if above and below:
        return max(evidence, default=0) >= 3 and min(evidence) > 0
    is_labelled = lowers[0].col == 0
    if not pairs:
        # A label at the foot of one page, and its figures at the top of the next; or the other way round.
        return not (above and below) and (above or below or not is_labelled)
    if tail.gridded and tail.open_bottom and head.open_top and not _rules_between_rows_missing(tail):
        return min(evidence) > -3
    if not is_labelled and not below:
        return max(evidence) > (-2.6 if tail.gridded else 0) or min(evidence) > -2.6
    if not above and not below and len(lowers) == len(uppers) == draft.n_cols > 1:
        return sum(evidence) >= 0.9 * len(evidence)
    return min(evidence) > 0.5 or (above != below and len(evidence) > 1 and sum(evidence) > -2 and max(evidence) > 0.5)


def _rules_between_rows_missing(tail: Fragment) -> bool:
    return tail.open_top and tail.n_rows > 1


def _cell_lines(fragment: Fragment, cell: Cell, row: int) -> tuple[list[Line], float, float]:
    """The lines that a cell has in a row of a fragment, and the cell's sides."""
    assert cell.bbox
    left, _, right, _ = cell.bbox
    if fragment.view.turns:
        first = min(cell.col, fragment.n_cols - 1)
        left, right = fragment.xs[first], fragment.xs[min(first + cell.colspan, fragment.n_cols)]
    top, bottom = fragment.ys[max(0, row + 1 - cell.rowspan)], fragment.ys[row + 1]
    return group_lines(split_by_box(fragment.runs, (left, top, right, bottom))[0]), left, right


def _fills_cell(tail: Fragment, upper: Cell, head: Fragment, lower: Cell) -> bool:
    """Whether the first word after the break would not have fitted on the line before it."""
    lines, left, right = _cell_lines(tail, upper, tail.n_rows - 1)
    if not lines:
        return False
    line = lines[-1]
    word = first_word_share(lower.text) * len(lower.text) * (line.right - line.left) / len(line.text)
    column = [run for part in (tail, head) for run in part.runs if run.left >= left - 1 and run.right <= right + 1]
    column = column or line.runs
    if not tail.gridded:
        return line.right + word > max(run.right for run in column)
    padding = min(min(run.left - left, right - run.right) for run in column)
    padding = min(padding, 0.7 * line.size)
    is_centred = abs(line.left + line.right - left - right) < 0.3 * line.size
    return line.right + word - (line.left - left - padding) * (is_centred or is_figure(lower.text)) > right - padding
