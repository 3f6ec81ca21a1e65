"""Whether a line and the next are in one row, judged by spacing, rulings, the order of drawing and the words."""

from itertools import compress, count, pairwise

from tablesift.language.text import is_wrapped_number
from tablesift.readers.paged.geometry.barriers import Barriers
from tablesift.readers.paged.geometry.page import Run
from tablesift.readers.paged.geometry.wrapping import can_wrap, first_word_share, is_total, wording_evidence
from tablesift.readers.paged.structure.columns import Columns, Piece, TableLine

# In font sizes.
_PLAIN_LEADING = 1.4
_LOOSE_LEADING = 1.65
_LOOSEST_LEADING = 2.0
_PADDING = 0.14
_OVERLAPPING = 0.88

_SURE = 9.0


def clash(upper: TableLine, lower: TableLine) -> bool:
    """Whether two lines cannot be one row: they have figures in one column, or each has a label and figures."""
    taken = {piece.first for piece in upper.pieces if piece.figure}
    if not taken:
        return False
    given = {piece.first for piece in lower.pieces if piece.figure}
    if len(lower.pieces) <= len(upper.pieces) and any(
        b.run.follows(a.run) and is_wrapped_number([a.run.text, b.run.text])
        for a in upper.pieces
        if lower.pieces[0].run.follows(a.run) or lower.pieces[0].run.is_drawn_before(a.run)
        for b in lower.pieces
        if a.first == b.first
    ):
        return False
    return bool(taken & given) or (
        bool(given - {0}) and taken != {0} and upper.pieces[0].first == 0 == lower.pieces[0].first
    )


def shared_pieces(upper: TableLine, lower: TableLine) -> list[tuple[Piece, Piece]]:
    return [(a, b) for a in upper.pieces for b in lower.pieces if a.first <= b.last and b.first <= a.last]


class Judge:
    """Scores the join of each line with the next: above zero, they are one row."""

    def __init__(
        self, tiers: list[TableLine], columns: Columns, barriers: Barriers, leading_limit: float | None
    ) -> None:
        self._tiers, self._columns, self._barriers = tiers, columns, barriers
        pairs = list(pairwise(tiers))
        self._pitches = [(b.line.base - a.line.base) / max(a.line.size, b.line.size) for a, b in pairs]
        self._clashes = [clash(a, b) for a, b in pairs]
        self._ruled = [barriers.share(a.line, b.line) > 0.6 for a, b in pairs]
        self._whole_labels = {tier.pieces[0].run.text for tier in compress(tiers[1:], self._clashes)}
        self._in_turn = [_continues_a_cell(a, b) for a, b in pairs]
        self._is_drawn_by_cell = sum(self._in_turn) > 1
        self._rules_every_row = self._count_ruled_rows()
        self.leading_limit = leading_limit or self._find_leading_limit()

    def _count_ruled_rows(self) -> bool:
        """Whether rulings part the rows, not only groups of them."""
        walls = [-1, *compress(count(), self._ruled), len(self._ruled)]
        bands = [range(above + 1, below) for above, below in pairwise(walls)]
        return len(bands) > 1 and sum(any(map(self._are_both_rows, band)) for band in bands) <= 0.15 * len(bands)

    def _are_both_rows(self, i: int) -> bool:
        if self._clashes[i]:
            return True
        if len(shared := shared_pieces(self._tiers[i], self._tiers[i + 1])) < 2:
            return False
        is_fresh = not self._in_turn[i] and any(_starts_afresh(a.run, b.run) for a, b in shared)
        return is_fresh or not any(_runs_on(a.run, b.run) for a, b in shared)

    def _find_leading_limit(self) -> float | None:
        """The pitch below which two lines are in one cell, where rows are set further apart than wrapped lines."""
        apart = sorted(p for p, clashing in zip(self._pitches, self._clashes, strict=True) if clashing and p > 0.9)
        free = sorted(
            pitch
            for pitch, clashing, ruled in zip(self._pitches, self._clashes, self._ruled, strict=True)
            if not clashing and not ruled
        )
        if apart:
            limit = min(apart[len(apart) // 5] - _PADDING, _LOOSEST_LEADING)
            wraps = [pitch for pitch in free if _OVERLAPPING < pitch < limit]
            if wraps and apart[len(apart) // 5] > 1.8 * wraps[0]:
                return None  # those rows are parted by blank lines, not by padding
            if wraps:
                return min(limit, wraps[len(wraps) // 2] + 0.25)
            return limit if limit > 1.45 and free and free[0] < 1 else None
        pitches = [pitch for pitch in free if pitch > 1.0]
        return next(
            (
                a + _PADDING
                for a, b in pairwise(pitches[: -1 if len(pitches) > 4 else None])
                if b - a > 1.2 * _PADDING and a < _LOOSEST_LEADING
            ),
            None,
        )

    def score(self, i: int) -> float:
        if self._clashes[i] or self._ruled[i]:
            return -_SURE
        upper, lower, pitch = self._tiers[i], self._tiers[i + 1], self._pitches[i]
        shared = shared_pieces(upper, lower)
        if any(self._barriers.part(a.run, b.run) for a, b in shared):
            return -_SURE
        if len(shared) > 1 and any(a.run.text == b.run.text and len(a.run.text) > 3 for a, b in shared):
            return -_SURE
        if not shared and pitch < _OVERLAPPING:
            return _SURE
        if pitch > _LOOSEST_LEADING and len(lower.pieces) > 1 and lower.pieces[0].first == 0:
            return -_SURE
        score = 2.5 if self._rules_every_row else 0.0
        if pitch > _LOOSEST_LEADING:
            score -= 4
        elif self.leading_limit is not None:
            score += 3 if pitch < self.leading_limit else -3 if pitch > _PLAIN_LEADING else -0.8
        elif pitch > _LOOSE_LEADING:
            score -= 1
        if not shared:
            is_label_over_figures = upper.pieces[-1].last == 0 and upper.pieces[0].run.text[-1] not in ":："
            return score + (1.2 if is_label_over_figures else 2.5 if _drawn_back(upper, lower) else -1)
        if self._in_turn[i]:
            score += 4
        elif len(shared) > 1:
            score -= 1.5 if shared[0][0].first == 0 else 0.3  # every column starts afresh
            score -= 2.5 * any(self._wrap_evidence(a, b) < -0.9 or _starts_afresh(a.run, b.run) for a, b in shared)
        elif shared[0][0].first == 0 and len(upper.pieces) > 1:
            score -= 0.7 if len(lower.pieces) == 1 else 2
        elif self._returns_to_stub(upper, lower):
            score -= 4
        elif lower.pieces[0].first > 0:
            score += -1.5 if any(piece.figure for piece in lower.pieces) else 1
        score -= 2 * (self._is_drawn_by_cell and not any(b.run.follows(a.run) for a, b in shared))
        evidence = [self._wrap_evidence(a, b) for a, b in shared]
        score += sum(evidence) / len(evidence)
        if len(upper.pieces) == 1 and (self._is_summed_up(i) or self._is_known_label(lower)):
            score -= 3
        return score + (self._indent_evidence(i) if shared[0][0].first == 0 == shared[0][1].first else 0)

    def _returns_to_stub(self, upper: TableLine, lower: TableLine) -> bool:
        """Where rows open with their label, the next label ends the wrapped cells of the row before."""
        opening, label = self._tiers[0].pieces, lower.pieces[0]
        is_set_at_top = opening[0].first == 0 and any(piece.first == upper.pieces[0].first for piece in opening)
        return is_set_at_top and label.first < upper.pieces[0].first and label.run.follows(upper.pieces[-1].run)

    def _wrap_evidence(self, upper: Piece, lower: Piece) -> float:
        a, b = upper.run, lower.run
        if is_wrapped_number([a.text, b.text]):
            return 1.0
        if b.follows(a) and a.text[-1] in "-–," and a.text[-2:-1].isalnum() and not upper.figure:
            return 3.0  # the rest of a text may be a figure, such as a year
        if upper.figure != lower.figure or (lower.first < upper.first or lower.last > upper.last):
            return -2.5
        left, right = self._columns.lefts[upper.first], self._columns.rights[upper.last]
        next_word = (b.right - b.left) * first_word_share(b.text)
        reach = a.right - (left if upper.first == 0 else a.left) + next_word
        filled = reach / (right - left + 1e-9)
        width = 0.8 if filled > 0.93 else 0.1 if filled > 0.8 else -1.0 if filled > 0.6 else -2.8
        if upper.first == 0 and right - left < 10 * a.size and self._columns.lefts[1] - right > 3 * a.size:
            width -= 1.6  # the labels are short and have room to spare
        if not can_wrap(a.text) or upper.last > upper.first:
            width = min(width, -1.0)
        return width + wording_evidence(a.text, b.text)

    def _is_summed_up(self, i: int) -> bool:
        """Whether a later row totals what the line names, which makes the line a heading."""
        name = self._tiers[i].pieces[0].run.text.casefold()
        later = (tier.pieces[0].run.text for tier in self._tiers[i + 2 : i + 30])
        return any(is_total(text) and name in text.casefold() for text in later)

    def _is_known_label(self, tier: TableLine) -> bool:
        """Whether another row has the line's first text as its whole label."""
        return tier.pieces[0].first == 0 and tier.pieces[0].run.text in self._whole_labels

    def _indent_evidence(self, i: int) -> float:
        """A wrapped label hangs in and the next one stands out again; items under a heading all stand in."""
        upper, lower = self._tiers[i].pieces[0].run, self._tiers[i + 1].pieces[0].run
        slack = 0.4 * upper.size
        if lower.left < upper.left - slack:
            return -1.5
        if lower.left < upper.left + slack:
            return -0.4
        own, *later = self._tiers[i + 1 : i + 4]
        indents = [tier.pieces[0].run.left - lower.left for tier in later]
        if not later or abs(indents[0]) >= slack:
            return 1.2
        # The next item may itself wrap, with its figures on the line that hangs in.
        is_item = clash(own, later[0]) or (indents[-1] > slack and clash(own, later[-1]))
        return -1.2 if is_item else 1.2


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


def _runs_on(upper: Run, lower: Run) -> bool:
    return lower.follows(upper) or (can_wrap(upper.text) and wording_evidence(upper.text, lower.text) > 0)


def _drawn_back(upper: TableLine, lower: TableLine) -> bool:
    """Whether the lower line holds a cell that is drawn before a cell to its right on the upper line."""
    return lower.pieces[0].first < upper.pieces[0].first and lower.pieces[0].run.is_drawn_before(upper.pieces[0].run)
