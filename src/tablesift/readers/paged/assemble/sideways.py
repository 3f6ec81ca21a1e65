"""A wide table whose further columns are printed as another block, on the next page or lower on the same one."""

from collections.abc import Callable

from msgspec.structs import replace

from tablesift.core.model import Cell, Draft
from tablesift.language.kinds import is_period
from tablesift.language.text import squeeze
from tablesift.meaning.captions import is_continuation, repeats_number
from tablesift.meaning.headers import column_paths, count_header_rows
from tablesift.meaning.numbers import has_digit
from tablesift.readers.joining import add_surroundings
from tablesift.readers.paged.assemble.links import Link, no_if, yes_if
from tablesift.readers.paged.geometry.phrases import is_amount
from tablesift.readers.paged.geometry.verdict import Verdict, decide

_FEWEST_UNMARKED_ROWS = 3
_FEWEST_UNMARKED_COLUMNS = 3
_SAME_ROW_BORDER = 1.0
"""In points."""


class _Block:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.depth = count_header_rows(draft)
        self.paths = column_paths(draft, self.depth)
        self.n_body_rows = draft.n_rows - self.depth

    def column(self, col: int) -> list[tuple[int, str]]:
        body = (cell for cell in self.draft.cells if cell.col == col and cell.row >= self.depth and cell.text)
        return [(cell.row - self.depth, squeeze(cell.text)) for cell in body]

    def lowered(self, depth: int) -> list[Cell]:
        """Its cells under a header of that depth."""
        extra = depth - self.depth
        return [
            replace(cell, row=cell.row + extra) if cell.row else replace(cell, rowspan=cell.rowspan + extra)
            for cell in self.draft.cells
        ]


class Blocks:
    """Two whole tables, of which the second may be the right-hand part of the first."""

    def __init__(self, left: Draft, right: Draft, link: Link) -> None:
        self.left, self.right, self.link = _Block(left), _Block(right), link
        self.labels = 0
        """How many of its first columns the second repeats."""
        while self.labels < min(left.n_cols, right.n_cols) - 1 and self._repeats(self.labels):
            self.labels += 1

    def judge(self) -> Verdict[bool]:
        return decide(self, _TESTS, Verdict(False, "nothing says that the second goes on from the first"))

    def join(self) -> None:
        """Makes the first draft the whole table."""
        draft, part = self.left.draft, self.right.draft
        depth, shift = max(self.left.depth, self.right.depth), draft.n_cols - self.labels
        added = [
            replace(cell, col=first + shift, colspan=cell.col + cell.colspan - first)
            for cell in self.right.lowered(depth)
            if (first := max(cell.col, self.labels)) < cell.col + cell.colspan
        ]
        draft.cells = sorted(self.left.lowered(depth) + added, key=lambda cell: (cell.row, cell.col))
        draft.n_rows, draft.n_cols, draft.header_rows = depth + self.left.n_body_rows, part.n_cols + shift, depth
        add_surroundings(draft, part)

    def _repeats(self, col: int) -> bool:
        texts = self.left.column(col)
        is_label = not col or self.left.paths[col] == self.right.paths[col]
        return bool(texts) and is_label and texts == self.right.column(col)

    def rows_differ(self) -> bool:
        if not self.left.depth or not self.right.depth or self.left.n_body_rows != self.right.n_body_rows:
            return True
        return not self.labels and not self.keep_level()

    def keep_level(self) -> bool:
        """A spreadsheet prints its further columns at the same heights of another page, often with no labels."""
        tail, head = self.link.tail, self.link.head
        if tail.page == head.page or not _FEWEST_UNMARKED_ROWS < tail.n_rows == head.n_rows:
            return False
        is_level = all(abs(a - b) < _SAME_ROW_BORDER for a, b in zip(tail.ys, head.ys, strict=True))
        return is_level and (self.labels > 0 or all(is_amount(text) for _, text in self.right.column(0)))

    def share_titles(self, levels: slice) -> bool:
        ours, theirs = (
            {tuple(map(squeeze, path[levels])) for path in block.paths[self.labels :] if path}
            for block in (self.left, self.right)
        )
        return not ours or not theirs or not ours.isdisjoint(theirs)

    def goes_on_overleaf(self) -> bool:
        """Within a page, authors put a bare mark over any related table, so there it is not enough."""
        return self.link.tail.page != self.link.head.page and any(map(is_continuation, self.link.between))

    def count_on(self) -> bool:
        """A run of years, months or numbers shows that the titles belong together."""
        titles = [path for block in (self.left, self.right) for path in block.paths[self.labels :]]
        is_run = all(len(path) == 1 and (is_period(path[0]) or has_digit(path[0])) for path in titles)
        is_large = (
            self.left.n_body_rows >= _FEWEST_UNMARKED_ROWS
            and self.left.draft.n_cols - self.labels >= _FEWEST_UNMARKED_COLUMNS
        )
        return is_run and is_large and self.left.paths[0] == self.right.paths[0]


_TESTS: list[tuple[str, Callable[[Blocks], bool | None]]] = [
    no_if("their rows differ", Blocks.rows_differ),
    no_if("they have a column in common", lambda blocks: blocks.share_titles(slice(None))),
    yes_if("the table's number is repeated over the same rows", lambda b: any(map(repeats_number, b.link.between))),
    no_if("it is the same table for another period or entity", lambda blocks: blocks.share_titles(slice(-1, None))),
    yes_if("the next page is marked as continued, and has the same rows", Blocks.goes_on_overleaf),
    yes_if("the rows stand level on both pages", lambda blocks: not blocks.link.between and blocks.keep_level()),
    yes_if("the same rows go on under further periods", Blocks.count_on),
]
