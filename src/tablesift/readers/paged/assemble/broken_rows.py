"""Whether a page break fell inside a row."""

from collections.abc import Callable

from mypy_extensions import mypyc_attr

from tablesift.core.model import Cell, Draft
from tablesift.core.once import once
from tablesift.language.text import is_cjk, without_digits
from tablesift.language.words.captions import OTHER_ITEM
from tablesift.readers.joining import number_in_pieces, share_a_column
from tablesift.readers.paged.assemble.links import no_if, yes_if
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line, group_lines
from tablesift.readers.paged.geometry.page import split_by_box
from tablesift.readers.paged.geometry.phrases import is_figure, is_marker
from tablesift.readers.paged.geometry.verdict import Verdict, decide
from tablesift.readers.paged.geometry.wrapping import first_word_share, wording_evidence

# In font sizes.
_ROOM_LEFT = 2.6
"""A cell with more room under its text has ended."""
_INDENT = 0.6
_SAME_CENTRE = 0.2
_CENTRED = 0.3
_WIDEST_PADDING = 0.7
# Evidence that a text is the rest of another, on the scale of `wording_evidence`.
_CERTAIN = 3.0
_FULL_LINE = 1.0
_STRONG = 0.9
_LIKELY = 0.5
_PARAGRAPH_END = 0.1
_DOUBTFUL = -2.0
_SHORT_LINE = -2.5
_UNLIKELY = -2.6
_NEVER = float("-inf")

# In rows.
_LAST_ROWS = 3
_NEAR_ROWS = 60
# In characters.
_LAST_CHARACTERS = 6
_CHINESE_WORD = 2
_LONGEST_UNIT = 4


def judge_cut(tail: Fragment, head: Fragment, draft: Draft, part: Draft, skip: int) -> Verdict[bool]:
    """`draft` ends with `tail`; `part` is `head` on the same columns, and its first `skip` rows are header."""
    return decide(_Rows(tail, head, draft, part, skip), _TESTS, Verdict(False, "no text runs over the break"))


@mypyc_attr(native_class=False)
class _Rows:
    """The last row before a break and the first one after it."""

    def __init__(self, tail: Fragment, head: Fragment, draft: Draft, part: Draft, skip: int) -> None:
        self.tail, self.head, self.draft, self.part = tail, head, draft, part
        last_cells = draft.cells[-_LAST_ROWS * draft.n_cols :]
        self.uppers = [cell for cell in last_cells if cell.row + cell.rowspan == draft.n_rows]
        self.lowers = [cell for cell in part.cells[: (skip + 1) * part.n_cols] if cell.row == skip]
        self.pairs = [(a, b) for a in self.uppers for b in self.lowers if share_a_column(a, b)]
        self.figures_above, self.figures_below = (
            any(is_figure(cell.text) for cell in cells if cell.col) for cells in (self.uppers, self.lowers)
        )
        self.is_labelled = bool(self.lowers) and self.lowers[0].col == 0

    @once
    def evidence(self) -> list[float]:
        """For each column that both rows fill, until one rules a cut out."""
        may_be_sign = sum(is_figure(cell.text) for cell in self.lowers) == 1 and len(self.lowers) <= 2
        found = []
        for upper, lower in self.pairs:
            found.append(_runs_over(self.tail, upper, self.head, lower, may_be_sign))
            if found[-1] == _NEVER:
                break
        return found

    def fill_other_columns(self) -> bool | None:
        """A label at the foot of one page, and its figures at the top of the next; or the other way round."""
        if self.pairs:
            return None
        if self.figures_above and self.is_labelled and not self.tail.gridded:
            return False  # a total with no label, then a heading
        return self.figures_above != self.figures_below or not (self.figures_above or self.is_labelled)

    def is_first_under_header(self) -> bool:
        is_longer = sum(len(lower.text) - len(upper.text) for upper, lower in self.pairs) > 0
        return self.draft.n_rows == 1 and len(self.lowers) == len(self.uppers) and is_longer

    def have_whole_labels(self) -> bool:
        """A label may fill its line by chance. It is whole if it ends, and the next opens, as the other labels do."""
        upper, lower = self.pairs[0]
        if upper.col or lower.col or wording_evidence(upper.text, lower.text) > 0:
            return False
        if lower.text.startswith(upper.text) and len(upper.text) > _CHINESE_WORD:
            return True
        if self.figures_above and self.figures_below:
            return False
        if without_digits(upper.text) == without_digits(lower.text) != "":
            return True  # 2 to 3 years, then 3 to 4 years
        if not is_cjk(upper.text[-1]):
            return lower.text[0].isupper() and upper.text[1:].islower()
        cells = self.draft.cells[-_NEAR_ROWS * self.draft.n_cols :] + self.part.cells
        labels = [cell.text for cell in cells if not cell.col and cell is not upper]
        ends = any(label.endswith(upper.text[-_CHINESE_WORD:]) for label in labels)
        opens = sum(label.startswith(lower.text[:_CHINESE_WORD]) for label in labels) > 1
        if self.figures_below:
            return ends or opens  # word processors keep a cut row's figures with its first line
        is_sibling = lower.text.endswith(upper.text[-_CHINESE_WORD:]) or lower.text.startswith(OTHER_ITEM)
        return ends and is_sibling and len(self.pairs) == 1

    def share_figures(self) -> bool | None:
        if not (self.figures_above and self.figures_below):
            return None
        return max(self.evidence) >= _CERTAIN and min(self.evidence) > 0

    def lack_ruling(self) -> bool | None:
        tail = self.tail
        is_open = tail.gridded and tail.open_bottom and self.head.open_top and not (tail.open_top and tail.n_rows > 1)
        return min(self.evidence) > -_CERTAIN if is_open else None

    def lack_label(self) -> bool | None:
        """Nothing but the rest of a row has no label, unless the label spans several rows."""
        if self.is_labelled or self.figures_below:
            return None
        found = self.evidence
        return min(found) > 0 or (max(found) > _UNLIKELY and (len(found) == 1 or sum(found) > -len(found)))

    def are_all_words(self) -> bool | None:
        if (
            self.figures_above
            or self.figures_below
            or not len(self.lowers) == len(self.uppers) == self.draft.n_cols > 1
        ):
            return None
        return sum(self.evidence) >= _STRONG * len(self.evidence)

    def leave_one_character(self) -> bool | None:
        is_lone = self.figures_above and len(self.lowers) == 1 and len(self.lowers[0].text) == 1
        return self.evidence[0] > 0 if is_lone else None

    def run_over(self) -> bool:
        found = self.evidence
        is_one_sided = self.figures_above != self.figures_below and len(found) > 1
        return min(found) > _LIKELY or (is_one_sided and sum(found) > _DOUBTFUL and max(found) > _LIKELY)


_TESTS: list[tuple[str, Callable[[_Rows], bool | None]]] = [
    no_if("one of the rows is blank", lambda rows: not rows.uppers or not rows.lowers),
    ("the rows fill different columns", _Rows.fill_other_columns),
    no_if("it is the first row under the header", _Rows.is_first_under_header),
    no_if("a cell is whole before the break", lambda rows: _NEVER in rows.evidence),
    no_if("both labels are whole", _Rows.have_whole_labels),
    ("both rows have figures, which must be pieces of one", _Rows.share_figures),
    ("the ruling between the rows is missing on both pages", _Rows.lack_ruling),
    ("the second row has neither label nor figures", _Rows.lack_label),
    ("both rows are full of words, which must all run over", _Rows.are_all_words),
    ("one character is no row", _Rows.leave_one_character),
    yes_if("text runs over the break", _Rows.run_over),
]


def _runs_over(tail: Fragment, upper: Cell, head: Fragment, lower: Cell, may_be_sign: bool) -> float:
    """Above zero where `lower` seems to be the rest of `upper`."""
    if upper.text == lower.text or (tail.gridded and (upper.col, upper.colspan) != (lower.col, lower.colspan)):
        return _NEVER
    is_text_below = lower.text[0].isalpha() and not ("," in upper.text and len(lower.text) > _LONGEST_UNIT)
    is_numeric = is_figure(upper.text) and (is_figure(lower.text) or not is_text_below)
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
        ends_in_digits = not is_figure(upper.text) and any(map(str.isdigit, upper.text[-_LAST_CHARACTERS:]))
        return _FULL_LINE if fills and ends_in_digits and tail.n_rows > 2 else _NEVER
    wording = wording_evidence(upper.text, lower.text)
    if _open_brackets(upper.text) > 0 > _open_brackets(lower.text):
        return _STRONG + _FULL_LINE
    if not upper.col and _starts_anew(lines, head, lower, tail.xs[-1] - head.xs[-1] if tail.gridded else 0):
        return _NEVER
    if upper.col and len(lines) > 1:
        return max(wording, 0) + (_FULL_LINE if fills else _PARAGRAPH_END)
    return wording + (_FULL_LINE if fills else _SHORT_LINE)


def _open_brackets(text: str) -> int:
    return text.count("(") + text.count("（") - text.count(")") - text.count("）")


def _starts_anew(lines: list[Line], head: Fragment, lower: Cell, shift: float) -> bool:
    """Whether the next label is indented as no wrapped line of the label before would be."""
    line = lines[-1]
    labels = [run for run in head.runs if run.left < head.xs[1]]
    own = next((run for run in labels if lower.text.startswith(run.text)), None)
    slack = _INDENT * line.size
    if not own or abs(own.centre + shift - (line.left + line.right) / 2) < _SAME_CENTRE * line.size:
        return False
    if own.left <= min([head.xs[0] + slack, *[run.left for run in labels]]) + slack:
        return False
    return own.left + shift < line.left - slack or (len(lines) > 1 and own.left + shift > line.left + slack)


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
    padding = min(first - left, right - last, _WIDEST_PADDING * line.size)
    slack = _CENTRED * line.size
    is_centred = abs(line.left + line.right - left - right) < slack and line.left > first + slack
    return line.right + word - (line.left - left - padding) * (is_centred or is_figure(rest)) > right - padding
