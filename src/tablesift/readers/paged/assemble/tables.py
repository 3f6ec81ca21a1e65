"""A chain of linked fragments, parted into tables."""

from collections.abc import Callable, Iterator

from tablesift.core.model import Draft
from tablesift.language.kinds import total_word
from tablesift.language.text import without_digits
from tablesift.meaning.captions import repeats_number
from tablesift.meaning.header_rows import is_title_word
from tablesift.readers.joining import append_part, repeated_rows
from tablesift.readers.paged.assemble.concatenation import as_draft, join_parts, repeated_header
from tablesift.readers.paged.assemble.links import Link, Part, last_label, no_if, place_of, yes_if
from tablesift.readers.paged.assemble.sideways import Blocks
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.phrases import is_amount
from tablesift.readers.paged.geometry.verdict import Verdict, decide

# In rows.
_LAST_ROWS = 3
_FEWEST_REPEATED_LABELS = 3
_REPEATED_LENGTH = 0.6
"""As a share of the first part's rows."""


def join_chain(parts: list[Part]) -> list[tuple[Draft, Part, Part]]:
    """Each table with its first and last part. Parts are joined downwards, and the blocks that they make sideways."""
    tables: list[tuple[Draft, Part, Part]] = []
    widened: set[int] = set()
    for block in _blocks(parts):
        first, link = block[0], block[0].link
        if place_of(first.body, first.fragment) < 0 or all(part.fragment.weak for part in block):
            continue
        draft = join_parts(block)
        if link and tables and tables[-1][2].fragment is link.tail:
            pair = Blocks(tables[-1][0], draft, link)
            if (verdict := pair.judge()).answer or link.direction == "right":
                link.outcome = Verdict("right" if verdict.answer else None, verdict.reason)
            if verdict.answer:
                pair.join()
                draft, first, _ = tables.pop()
                widened.add(id(draft))
        tables.append((draft, first, block[-1]))
    # A table that is both wide and long may be printed across, then down.
    for at in range(len(tables) - 1, 0, -1):
        (upper, first, _), (lower, start, last) = tables[at - 1 : at + 1]
        if {id(upper), id(lower)} <= widened and start.link and _is_next_band(upper, lower, first, start):
            append_part(upper, lower)
            start.link.outcome = Verdict("down", "the same blocks of columns come again with further rows")
            tables[at - 1 : at + 1] = [(upper, first, last)]
    return tables


def _is_next_band(upper: Draft, lower: Draft, first: Part, start: Part) -> bool:
    has_same_header = upper.n_cols == lower.n_cols and repeated_rows(upper, lower) == upper.header_rows
    return has_same_header and not _has_same_labels(first.fragment, start.fragment)


def _blocks(parts: list[Part]) -> Iterator[list[Part]]:
    """The runs of parts that go on downwards."""
    start = 0
    for i, part in enumerate(parts[1:], 1):
        link = part.link
        assert link
        if link.direction == "down":
            verdict = decide(_Sequel(parts[start].fragment, link), _TESTS, Verdict(True, ""))
            if verdict.answer:
                continue
            link.outcome = Verdict(None, verdict.reason)
        yield parts[start:i]
        start = i
    yield parts[start:]


class _Sequel:
    """A linked fragment, and the first fragment of the table that it may belong to."""

    def __init__(self, first: Fragment, link: Link) -> None:
        self.first, self.tail, self.head, self.link = first, link.tail, link.head, link
        self.repeats_header = repeated_header(as_draft(first), as_draft(self.head), self.head)[0] > 0

    def starts_again(self) -> bool:
        is_sure = self.link.exact or any(map(repeats_number, self.link.between))
        return self.repeats_header and not is_sure and _has_same_labels(self.first, self.head)

    def follows_total(self) -> bool:
        label = last_label(self.tail).replace(" ", "")
        return self.repeats_header and not (self.link.exact or self.link.confirmed) and total_word(label) == label

    def keeps_frame(self) -> bool | None:
        """One frame may hold several headers, but the same corner with other titles is another period's table."""
        if not self.link.exact:
            return None
        ours, theirs = self.first.cells[0], self.head.cells[0]
        is_titled = not any(is_amount(cell.text) for cell in self.first.first_row + self.head.first_row)
        return not (is_titled and ours.text == theirs.text and ours.col == theirs.col == 0)

    def has_own_header(self) -> bool:
        tail, head = self.tail, self.head
        last = tail.cells[-_LAST_ROWS * tail.n_cols :]
        numeric = {cell.col for cell in last if cell.col and is_amount(cell.text)}
        titles = [cell for cell in head.first_row if cell.col]
        # In a table of words any first row may have been taken for a header.
        is_titled = numeric or tail.n_cols != head.n_cols or any(is_title_word(cell.text) for cell in head.first_row)
        if head.header_rows and not head.gridded and (is_titled or head.kind == "three-line"):
            return True
        if tail.n_cols != head.n_cols:
            return bool(numeric) and len(titles) > 1 and not any(is_amount(cell.text) for cell in titles)
        if not numeric:
            return head.styled_rows > 0 and self.first.styled_rows > 0
        over = [cell for cell in titles for col in numeric if cell.col <= col < cell.col + cell.colspan]
        is_heading = len(head.first_row) == 1
        return not is_heading and 2 * len(over) >= len(numeric) and not any(is_amount(cell.text) for cell in over)


_TESTS: list[tuple[str, Callable[[_Sequel], bool | None]]] = [
    no_if("the same rows start again", _Sequel.starts_again),
    no_if("a total closes the first part, and a header opens the second", _Sequel.follows_total),
    yes_if("the header is repeated", lambda sequel: sequel.repeats_header),
    ("the same frame has other titles", _Sequel.keeps_frame),
    no_if("the second part has a header of its own", _Sequel.has_own_header),
]


def _has_same_labels(first: Fragment, head: Fragment) -> bool:
    """Whether their rows are about as many and open alike, but for dates and numbers."""
    ours, theirs = (
        [without_digits(cell.text) for cell in part.cells if not cell.col and cell.row >= (part.header_rows or 1)]
        for part in (first, head)
    )
    opening = ours[:_FEWEST_REPEATED_LABELS]
    if len(theirs) < _REPEATED_LENGTH * len(ours):
        return False
    return opening == theirs[:_FEWEST_REPEATED_LABELS] and len(set(opening)) == _FEWEST_REPEATED_LABELS
