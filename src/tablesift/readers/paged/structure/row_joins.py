"""Whether a line and the next are in one row, judged by spacing, rulings, the order of drawing and the words."""

from itertools import compress, count, pairwise
from typing import NamedTuple

from tablesift.language.kinds import is_total, numbering
from tablesift.language.text import is_wrapped_number
from tablesift.readers.paged.geometry.barriers import Barriers
from tablesift.readers.paged.geometry.page import Run
from tablesift.readers.paged.geometry.verdict import Verdict
from tablesift.readers.paged.geometry.wrapping import can_wrap, first_word_share, opens_item, wording_evidence
from tablesift.readers.paged.structure.columns import Columns
from tablesift.readers.paged.structure.table_line import (
    Piece,
    TableLine,
    are_glosses,
    clash,
    ends_cut_numbers,
    shared_pieces,
)

# In font sizes.
_PLAIN_LEADING = 1.4
_LOOSE_LEADING = 1.65
_LOOSEST_LEADING = 2.0
_PADDING = 0.14
_OVERLAPPING = 0.88
_LEAST_ROW_PITCH = 0.9
_UNEVEN_LEADING = 0.25
_PADDED_ROWS = 1.45
_SOLID_LEADING = 1.0
_SHORT_LABELS = 10
_LONG_LABEL = 14
_SPARE_ROOM = 3
_SAME_INDENT = 0.4

# Counts.
_MANY_RULED_ROWS = 5

# Weights of evidence.
_SURE = 9.0
_IN_RULED_ROW = 2.5
_IN_RULED_ROW_OF_FIGURES = 5.0
_FAR_APART = 4.0
_LOOSELY_SET = 1.0
_KNOWN_LEADING = 3.0
_OVER_KNOWN_LEADING = 0.8
_LABEL_OVER_FIGURES = 1.2
_DRAWN_BACK = 2.5
_UNRELATED = 1.0
_DRAWN_IN_TURN = 4.0
_OUT_OF_TURN = 2.0
_NO_WRAP = 0.9
_NEW_LABEL_AND_CELLS = 1.5
_NEW_CELLS = 0.3
_FRESH_START = 2.5
_LABEL_UNDER_ROW = 0.7
_ROW_UNDER_ROW = 2.0
_BACK_IN_STUB = 4.0
_UNLABELLED_FIGURES = 1.5
_UNLABELLED_WORDS = 1.0
_HEADING = 3.0
_LISTED = 1.0
_CAPITAL = 2.1
_ONLY_LONG_LABEL = 0.1
_WRAPPED_NUMBER = 1.0
_AFTER_HYPHEN = 3.0
_OTHER_KIND = 2.5
_ROOM_TO_SPARE = 1.6
_CANNOT_WRAP = 1.0
_OUTDENTED = 1.5
_SAME_START = 0.4
_HANGING_INDENT = 1.2

# Shares and ratios.
_RULED_OFF = 0.6
_CROWDED_BANDS = 0.15
_BLANK_LINE = 1.8
_DRAWN_BY_COLUMN = 0.5
_AS_WIDE = 0.85
_PITCH_STEP = 1.2
_BY_FILLED_SHARE = ((0.93, 0.8), (0.8, 0.1), (0.6, -1.0), (float("-inf"), -2.8))
"""How much of its column a line and the next word would fill, with the weight that this gives to a wrap."""


class _Pair(NamedTuple):
    at: int
    upper: TableLine
    lower: TableLine
    pitch: float
    shared: list[tuple[Piece, Piece]]


class Judge:
    """Scores the join of each line with the next: above zero, they are one row."""

    def __init__(
        self, lines: list[TableLine], columns: Columns, barriers: Barriers, leading_limit: float | None
    ) -> None:
        self._lines, self._columns, self._barriers = lines, columns, barriers
        pairs = list(pairwise(lines))
        self._pitches = [(b.base - a.base) / max(a.size, b.size) for a, b in pairs]
        self._clashes = [clash(a, b) for a, b in pairs]
        self._ruled = [barriers.share(a, b) > _RULED_OFF for a, b in pairs]
        self._whole_labels = {line.pieces[0].run.text for line in compress(lines[1:], self._clashes)}
        self._in_turn = [_continues_a_cell(a, b) for a, b in pairs]
        # Where whole columns are drawn in turn, the order says nothing of cells.
        if sum(compress(self._in_turn, self._clashes)) > _DRAWN_BY_COLUMN * sum(self._clashes):
            self._in_turn = [False] * len(pairs)
        self._is_drawn_by_cell = sum(self._in_turn) > 1
        self._ruled_rows = sum(self._ruled)
        self._rules_every_row = self._count_ruled_rows()
        self.leading_limit = leading_limit or self._find_leading_limit()

    def _count_ruled_rows(self) -> bool:
        """Whether rulings part the rows, not only groups of them."""
        walls = [-1, *compress(count(), self._ruled), len(self._ruled)]
        bands = [range(above + 1, below) for above, below in pairwise(walls)]
        return len(bands) > 1 and sum(any(map(self._are_both_rows, band)) for band in bands) <= _CROWDED_BANDS * len(
            bands
        )

    def _are_both_rows(self, i: int) -> bool:
        if self._clashes[i]:
            return True
        if len(shared := shared_pieces(self._lines[i], self._lines[i + 1])) < 2:
            return False
        is_fresh = not self._in_turn[i] and any(_starts_afresh(a.run, b.run) for a, b in shared)
        return is_fresh or not any(_runs_on(a.run, b.run) for a, b in shared)

    def _find_leading_limit(self) -> float | None:
        """The pitch below which two lines are in one cell, where rows are set further apart than wrapped lines."""
        apart = sorted(
            p for p, clashing in zip(self._pitches, self._clashes, strict=True) if clashing and p > _LEAST_ROW_PITCH
        )
        free = sorted(
            pitch
            for pitch, clashing, ruled in zip(self._pitches, self._clashes, self._ruled, strict=True)
            if not clashing and not ruled
        )
        if apart:
            limit = min(apart[len(apart) // 5] - _PADDING, _LOOSEST_LEADING)
            wraps = [pitch for pitch in free if _OVERLAPPING < pitch < limit]
            if wraps and apart[len(apart) // 5] > _BLANK_LINE * wraps[0]:
                return None  # those rows are parted by blank lines, not by padding
            if wraps:
                return min(limit, wraps[len(wraps) // 2] + _UNEVEN_LEADING)
            return limit if limit > _PADDED_ROWS and free and free[0] < 1 else None
        pitches = [pitch for pitch in free if pitch > _SOLID_LEADING]
        return next(
            (
                a + _PADDING
                for a, b in pairwise(pitches[: -1 if len(pitches) > 4 else None])
                if b - a > _PITCH_STEP * _PADDING and a < _LOOSEST_LEADING
            ),
            None,
        )

    def score(self, i: int) -> Verdict[float]:
        """The first sure sign; else the sum of the evidence, named after its weightiest part."""
        if self._clashes[i]:
            return Verdict(-_SURE, "both lines have figures")
        if self._ruled[i]:
            return Verdict(-_SURE, "a ruling parts them")
        upper, lower = self._lines[i : i + 2]
        pair = _Pair(i, upper, lower, self._pitches[i], shared_pieces(upper, lower))
        if sure := self._sure_sign(pair):
            return sure
        tests = _TESTS if pair.shared else _TESTS_WITH_NO_SHARED_COLUMN
        weights = [(test(self, pair), name) for name, test in tests]
        total = sum([weight for weight, _ in weights])
        return Verdict(total, (max if total > 0 else min)(weights)[1])

    def _sure_sign(self, pair: _Pair) -> Verdict[float] | None:
        if any(self._barriers.part(a.run, b.run) for a, b in pair.shared):
            return Verdict(-_SURE, "a short ruling parts them")
        if len(pair.shared) > 1 and any(a.run.text == b.run.text and len(a.run.text) > 3 for a, b in pair.shared):
            return Verdict(-_SURE, "a text is repeated")
        if are_glosses(pair.upper, pair.lower):
            return Verdict(_SURE, "brackets end the cells above them")
        if ends_cut_numbers(pair.upper, pair.lower):
            return Verdict(_SURE, "its digits end the numbers above them")
        if all(line.pieces[0].first == 0 and numbering(line.pieces[0].run.text) for line in (pair.upper, pair.lower)):
            return Verdict(-_SURE, "both labels are numbered")
        if not pair.shared and pair.pitch < _OVERLAPPING:
            return Verdict(_SURE - pair.pitch, "they stand side by side")
        if pair.pitch > _LOOSEST_LEADING and len(pair.lower.pieces) > 1 and pair.lower.pieces[0].first == 0:
            return Verdict(-_SURE, "a new label follows a blank")
        return None

    def by_rulings(self, pair: _Pair) -> float:
        if not self._rules_every_row:
            return 0.0
        is_label = pair.upper.pieces[-1].last == 0 and self._ruled_rows > _MANY_RULED_ROWS
        return _IN_RULED_ROW_OF_FIGURES if is_label else _IN_RULED_ROW

    def by_spacing(self, pair: _Pair) -> float:
        if pair.pitch > _LOOSEST_LEADING:
            return -_FAR_APART
        if self.leading_limit is None:
            return -_LOOSELY_SET if pair.pitch > _LOOSE_LEADING else 0.0
        if pair.pitch < self.leading_limit:
            return _KNOWN_LEADING
        return -_KNOWN_LEADING if pair.pitch > _PLAIN_LEADING else -_OVER_KNOWN_LEADING

    def by_free_columns(self, pair: _Pair) -> float:
        upper = pair.upper.pieces
        if upper[-1].last == 0 and upper[0].run.text[-1] not in ":：":
            return _LABEL_OVER_FIGURES
        return _DRAWN_BACK if _drawn_back(pair.upper, pair.lower) else -_UNRELATED

    def by_columns(self, pair: _Pair) -> float:
        upper, lower, shared = pair.upper, pair.lower, pair.shared
        in_stub = shared[0][0].first == 0
        if self._in_turn[pair.at]:
            return _DRAWN_IN_TURN
        is_close = any(self._clashes) and pair.pitch < (self.leading_limit or 0)
        if len(shared) > 1 and is_close and lower.pieces[0].run.drawn is None:
            return 0.0  # on a scan, only their spacing shows that several cells wrap at once
        if len(shared) > 1:
            is_fresh = any(self._wrap_evidence(a, b) < -_NO_WRAP or _starts_afresh(a.run, b.run) for a, b in shared)
            return -(_NEW_LABEL_AND_CELLS if in_stub else _NEW_CELLS) - _FRESH_START * is_fresh
        if in_stub and len(upper.pieces) > 1:
            return -_LABEL_UNDER_ROW if len(lower.pieces) == 1 else -_ROW_UNDER_ROW
        if self._returns_to_stub(upper, lower):
            return -_BACK_IN_STUB
        if lower.pieces[0].first > 0:
            return -_UNLABELLED_FIGURES if any(piece.figure for piece in lower.pieces) else _UNLABELLED_WORDS
        return 0.0

    def by_drawing_order(self, pair: _Pair) -> float:
        is_out_of_turn = self._is_drawn_by_cell and not any(b.run.follows(a.run) for a, b in pair.shared)
        return -_OUT_OF_TURN if is_out_of_turn else 0.0

    def by_wrapping(self, pair: _Pair) -> float:
        return sum([self._wrap_evidence(a, b) for a, b in pair.shared]) / len(pair.shared)

    def by_other_labels(self, pair: _Pair) -> float:
        is_heading = len(pair.upper.pieces) == 1 and (self._is_summed_up(pair.at) or self._is_known_label(pair.lower))
        return -_HEADING if is_heading else 0.0

    def by_indent(self, pair: _Pair) -> float:
        upper, lower = pair.shared[0]
        return self._indent_evidence(pair.at) if upper.first == 0 == lower.first else 0.0

    def _returns_to_stub(self, upper: TableLine, lower: TableLine) -> bool:
        """Where rows open with their label, the next label ends the wrapped cells of the row before."""
        opening, label = self._lines[0].pieces, lower.pieces[0]
        is_set_at_top = opening[0].first == 0 and any(piece.first == upper.pieces[0].first for piece in opening)
        return is_set_at_top and label.first < upper.pieces[0].first and label.run.follows(upper.pieces[-1].run)

    def _wrap_evidence(self, upper: Piece, lower: Piece) -> float:
        a, b = upper.run, lower.run
        if is_wrapped_number([a.text, b.text]):
            return _WRAPPED_NUMBER
        if b.follows(a) and a.text[-1] in "-–," and a.text[-2:-1].isalnum() and not upper.figure:
            return _AFTER_HYPHEN  # the rest of a text may be a figure, such as a year
        if upper.figure != lower.figure or (lower.first < upper.first or lower.last > upper.last):
            return -_OTHER_KIND
        left, right = self._columns.lefts[upper.first], self._columns.rights[upper.last]
        next_word = (b.right - b.left) * first_word_share(b.text)
        reach = a.right - (left if upper.first == 0 else a.left) + next_word
        filled = reach / (right - left + 1e-9)
        width = next(weight for share, weight in _BY_FILLED_SHARE if filled > share)
        if (
            upper.first == 0
            and right - left < _SHORT_LABELS * a.size
            and self._columns.lefts[1] - right > _SPARE_ROOM * a.size
        ):
            width -= _ROOM_TO_SPARE  # the labels are short and have room to spare
        if not can_wrap(a.text) or upper.last > upper.first:
            width = min(width, -_CANNOT_WRAP)
        # The items of a list inside a cell are no rows, unless the rows themselves are such items.
        is_listed = upper.first > 0 and (b.follows(a) or a.text[-1] in ";；") and opens_item(b.text)
        if is_listed:
            return _LISTED
        wording = wording_evidence(a.text, b.text)
        if upper.first == 0 and not wording:
            return min(width, self._width_in_stub(a)) - _CAPITAL * _opens_sentence_case(a.text, b.text)
        return width + wording

    def _width_in_stub(self, label: Run) -> float:
        """The one longest label fills its column whether it wraps or not, since it sets the column's width."""
        left = self._columns.lefts[0]
        labels = (line.pieces[0].run for line in self._lines if line.pieces[0].last == 0)
        has_peer = any(other is not label and other.right - left > _AS_WIDE * (label.right - left) for other in labels)
        return _SURE if has_peer or label.right - left > _LONG_LABEL * label.size else _ONLY_LONG_LABEL

    def _is_summed_up(self, i: int) -> bool:
        """Whether a later row totals what the line names, which makes the line a heading."""
        name = self._lines[i].pieces[0].run.text.casefold()
        later = (line.pieces[0].run.text for line in self._lines[i + 2 : i + 30])
        return any(is_total(text) and name in text.casefold() for text in later)

    def _is_known_label(self, line: TableLine) -> bool:
        """Whether another row has the line's first text as its whole label."""
        return line.pieces[0].first == 0 and line.pieces[0].run.text in self._whole_labels

    def _indent_evidence(self, i: int) -> float:
        """A wrapped label hangs in and the next one stands out again; items under a heading all stand in."""
        upper, lower = self._lines[i].pieces[0].run, self._lines[i + 1].pieces[0].run
        slack = _SAME_INDENT * upper.size
        if lower.left < upper.left - slack:
            return -_OUTDENTED
        if lower.left < upper.left + slack:
            return -_SAME_START
        own, *later = self._lines[i + 1 : i + 4]
        indents = [line.pieces[0].run.left - lower.left for line in later]
        if not later or abs(indents[0]) >= slack:
            return _HANGING_INDENT
        # The next item may itself wrap, with its figures on the line that hangs in.
        is_item = clash(own, later[0]) or (indents[-1] > slack and clash(own, later[-1]))
        return -_HANGING_INDENT if is_item else _HANGING_INDENT


_ALWAYS = (("rulings part every row", Judge.by_rulings), ("their spacing", Judge.by_spacing))
_TESTS_WITH_NO_SHARED_COLUMN = (*_ALWAYS, ("they fill different columns", Judge.by_free_columns))
_TESTS = (
    *_ALWAYS,
    ("the columns that both fill", Judge.by_columns),
    ("the order of drawing", Judge.by_drawing_order),
    ("their words and widths", Judge.by_wrapping),
    ("the table's other labels", Judge.by_other_labels),
    ("their indents", Judge.by_indent),
)


def _continues_a_cell(upper: TableLine, lower: TableLine) -> bool:
    """Whether a text is drawn right after the one above it, where drawing line by line would not put it."""
    last, first = upper.pieces[-1], lower.pieces[0]
    return any(b.run.follows(a.run) and (a is not last or b is not first) for a, b in shared_pieces(upper, lower))


def _starts_afresh(upper: Run, lower: Run) -> bool:
    """Whether the upper text is too short to have wrapped or ends a sentence, or both are lone words or codes."""
    if not can_wrap(upper.text) or (upper.text[-1] == "." and lower.text[0].isupper()):
        return True
    texts = upper.text + lower.text
    return texts.isascii() and " " not in texts and upper.text[-1] not in "-,/"


def _opens_sentence_case(upper: str, lower: str) -> bool:
    """Whether a capital opens the lower label, though the upper does not capitalise its words or is too short to."""
    words = upper.split()
    return lower[:2].istitle() and lower[1:2].islower() and (len(words) < 3 or not words[-1].istitle())


def _runs_on(upper: Run, lower: Run) -> bool:
    return lower.follows(upper) or (can_wrap(upper.text) and wording_evidence(upper.text, lower.text) > 0)


def _drawn_back(upper: TableLine, lower: TableLine) -> bool:
    """Whether the lower line holds a cell that is drawn before a cell to its right on the upper line."""
    return lower.pieces[0].first < upper.pieces[0].first and lower.pieces[0].run.is_drawn_before(upper.pieces[0].run)
