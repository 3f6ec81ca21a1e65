"""The data that every stage shares. Readers make a `Draft`; `meaning` turns it into a `Table`."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tablesift.core.cells import Block, PackedCells
from tablesift.core.cells import Box as Box
from tablesift.core.cells import Cell as Cell
from tablesift.core.corrections import Fit
from tablesift.core.errors import Status

Kind = Literal["ruled", "three-line", "borderless", "native"]
Method = Literal["exact", "guess", "content-in-table", "picked"]
Ocr = Literal["auto", "off", "always"]
if TYPE_CHECKING:
    Cells = Sequence[Cell]
else:
    Cells = tuple[Cell, ...]  # What a record is decoded to.


class Table(Struct, frozen=True, kw_only=True):
    """A whole table. Its fields, in this order, are the JSON Lines record."""

    file: str
    id: str
    pages: tuple[int, ...] = ()
    sheet: str | None = None
    range: str | None = None
    kind: Kind = "native"
    caption: str | None = None
    section: tuple[str, ...] = ()
    lines_above: tuple[str, ...] = ()
    unit: str | None = None
    scale: int | float | None = None
    currency: str | None = None
    corrected_unit: bool = False
    """Whether the unit is the user's."""
    notes: tuple[str, ...] = ()
    confidence: float = 1.0
    incomplete: bool = False
    ocr: bool = False
    """Whether any of its text was recognised in a picture."""
    rules: tuple[str, ...] = ()
    method: Method | None = None
    ambiguous: tuple[str, ...] = ()
    """Those of `rules` that wanted one table and found several."""
    n_rows: int
    n_cols: int
    header_rows: int = 0
    columns: tuple[tuple[str, ...], ...] = ()
    cells: Cells
    """In row order, then column order. Empty cells may be left out. A tuple, or a large sheet's `PackedCells`."""

    def to_rows(self) -> list[list[str]]:
        """The texts as a grid; a merged cell's text stands in its first slot."""
        rows = [[""] * self.n_cols for _ in range(self.n_rows)]
        for cell in self.cells:
            rows[cell.row][cell.col] = cell.text
        return rows

    def to_pandas(self) -> Any:
        """A DataFrame whose columns are the header paths and whose numbers are numbers."""
        from tablesift.core.views.frame import to_frame

        return to_frame(self)

    def _repr_html_(self) -> str:
        from tablesift.core.views.html import table_html

        return table_html(self)


def unpacked(table: Table) -> Table:
    """With a tuple of cells, for code that goes over them many times or encodes them."""
    return replace(table, cells=tuple(table.cells)) if isinstance(table.cells, PackedCells) else table


class PageText(Struct, frozen=True, gc=False):
    """The text of one page; of the whole document, with no number, where a format has no pages."""

    number: int | None
    text: str


class Document(Struct, frozen=True, kw_only=True):
    file: str
    status: Status = Status.OK
    reason: str = ""
    tables: tuple[Table, ...] = ()
    texts: tuple[PageText, ...] = ()
    unreadable_pages: tuple[int, ...] = ()
    recognised: str | None = None
    """The folder that holds its recognised pages while a run lasts."""
    corrections: tuple[Fit, ...] = ()
    """What became of the user's corrections for it."""


class Draft(Struct, kw_only=True):
    """A grid and its surroundings as a reader found them, before any meaning is given to them."""

    id: str
    kind: Kind
    n_rows: int
    n_cols: int
    cells: list[Cell]
    """In row order, then column order. A `value` is set only where the format itself stores the number."""
    blocks: Sequence[Block] = ()
    """The further rows of a large table. `cells` then holds only the first rows, among which the header ends."""
    pages: tuple[int, ...] = ()
    sheet: str | None = None
    range: str | None = None
    caption: str | None = None
    """Set where markup or layout shows it (a caption element, a caption below); else sought in `lines_above`."""
    section: tuple[str, ...] = ()
    lines_above: tuple[str, ...] = ()
    """In reading order, back to the previous table or through the nearest heading, ten at most."""
    lines_below: tuple[str, ...] = ()
    """The first few lines or paragraphs that follow, where notes are sought."""
    running_header: tuple[str, ...] = ()
    """Lines repeated at the top of its first page, which may state the unit."""
    header_rows: int | None = None
    """Set where markup, a header ruling or repetition on later pages shows it."""
    styled_rows: int = 0
    """How many leading rows fill or bold type sets apart from the rest: a hint at the header."""
    confidence: float = 1.0
    incomplete: bool = False
    ocr: bool = False


class Reading(Struct, kw_only=True):
    """What a reader gives for one document."""

    drafts: Iterable[Draft]
    texts: tuple[PageText, ...] = ()
    unreadable_pages: tuple[int, ...] = ()
    remark: str = ""
    """What could not be read although the rest was. It becomes the document's `reason`."""
    recognised: str | None = None
    separator: str | None = None
    """Between the fields of delimited text."""


class ReadOptions(Struct, frozen=True, kw_only=True):
    pages: tuple[tuple[int, int], ...] | None = None
    """Inclusive, 1-based page ranges; None for all."""
    stitch: bool = True
    password: str | None = None
    encoding: str | None = None
    content_type: str | None = None
    """The header that a download was served with."""
    ocr: Ocr = "auto"
    prose: Literal["near tables", "wanted pages", "all"] = "near tables"
    """How much OCR reads besides tables and headings."""
    seeks_cells: bool = True
    """Whether a page may be wanted for the text of any cell, and not only for its titles and the labels of its rows."""
    recognised: str | None = None
    """A folder in which recognised pages are kept."""

    def includes(self, page: int) -> bool:
        return self.pages is None or any(first <= page <= last for first, last in self.pages)


class TitleClue(Struct, frozen=True):
    literals: tuple[str, ...]
    """Squeezed texts, at least one of which is in every line that `accepts` takes; empty when unknown."""
    accepts: Callable[[str], bool]
    """Whether a line, as printed, may be the title of a wanted table."""
    covers_section: bool = False
    """Whether every table under such a heading may be wanted too."""
    allows: Callable[[tuple[str, ...]], bool] | None = None
    """Whether a table with such a title may be wanted in a section, given by its headings."""


class PageClue(Struct, frozen=True):
    """Pages on which any table may be wanted. So may any in a format without pages."""

    choose: Callable[[Sequence[PageText]], Collection[int]]
    """Their numbers, from the texts of all."""
    is_likely: Callable[[str], bool]
    """A guess from one page's text."""


class Clues(Struct, frozen=True):
    """What every wanted table must show, so that a reader may skip the pages that cannot hold one."""

    titles: tuple[TitleClue, ...] = ()
    cell_texts: tuple[tuple[str, ...], ...] = ()
    """Groups of squeezed texts: a table may be wanted when its cells hold all the texts of one group."""
    pages: tuple[PageClue, ...] = ()
