"""Reads the paragraphs and tables of a .docx body."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from tablesift.core.model import Cell
from tablesift.language.cleaning import one_line
from tablesift.readers import limits
from tablesift.readers.flow import Block, Paragraph
from tablesift.readers.grids import count_styled, new_draft, settle
from tablesift.readers.package import Element, Package
from tablesift.readers.word.styles import OFF, PARAGRAPH_SETTINGS, Styles
from tablesift.readers.word.visible import keep_visible

_TABLE_SETTINGS = ("gridSpan", "vMerge", "hMerge", "gridBefore", "tblHeader")
_NO_FILL = (None, "auto", "FFFFFF", "ffffff")

ReadPart = Callable[[Package, str], list[Block]]


def read_docx(package: Package, main: str, read_embedded: ReadPart) -> list[Block]:
    root = package.tree(main)
    w = root.tag.removesuffix("document")
    body = root.find(f"{w}body")
    return [] if body is None else _Body(body, w, package, main, read_embedded).blocks(body, 0)


def _settings(body: Element, w: str, *names: str) -> dict[Element, dict[str, str | None]]:
    """These settings by their paragraph, cell or row. One pass is far quicker than a search in each."""
    found: dict[Element, dict[str, str | None]] = {}
    for setting in body.iter(*(w + name for name in names)):
        properties = setting.getparent()
        owner = (properties.getparent() if properties.tag.endswith("numPr") else properties).getparent()
        found.setdefault(owner, {})[setting.tag[len(w) :]] = setting.get(f"{w}val")
    return found


class _Body:
    def __init__(self, body: Element, w: str, package: Package, main: str, read_embedded: ReadPart) -> None:
        self.w, self.package, self.main, self.read_embedded = w, package, main, read_embedded
        self.styles = Styles(package, main, w)
        keep_visible(body, w, self.styles)
        self.settings = _settings(body, w, *PARAGRAPH_SETTINGS, *_TABLE_SETTINGS)
        self.n_cells, self._text_tag = 0, f"{w}t"

    def blocks(self, container: Element, depth: int) -> list[Block]:
        blocks: list[Block] = []
        for child in container:
            if (tag := child.tag).endswith("}p"):
                text = "".join([run.text or "" for run in child.iter(self._text_tag)])
                number, level = self.styles.resolve(self.settings[child]) if child in self.settings else ("", None)
                blocks.append(Paragraph(one_line(number + text), level))
            elif tag.endswith("}tbl"):
                blocks += self._table(child, depth + 1)
            elif tag.endswith("}altChunk") or (not tag.endswith("Pr") and _shows_workbook(child)):
                link = next((value for name, value in child.items() if name.endswith("}id")), "")
                blocks += self.read_embedded(self.package, self._parts.get(link, link))
        return blocks

    @cached_property
    def _parts(self) -> dict[str, str]:
        return {relation.id: relation.part for relation in self.package.relations(self.main)}

    def _table(self, table: Element, depth: int) -> list[Block]:
        limits.NESTING.check(depth)
        rows = table.findall(f"{self.w}tr")
        cells: list[Cell] = []
        inner: list[Block] = []
        above: dict[int, int] = {}
        for row, element in enumerate(rows):
            above = self._add_row(element, row, cells, above, inner, depth)
        self.n_cells += len(cells)
        limits.CELLS.check(self.n_cells)
        draft = new_draft(cells, len(rows), max((cell.col + cell.colspan for cell in cells), default=0))
        draft.header_rows = next((i for i, row in enumerate(rows) if not self._repeats(row)), 0) or None
        if not draft.header_rows:
            draft.styled_rows = count_styled(rows, self._stands_out)
        settle(draft)
        return [draft, *inner]

    def _add_row(
        self, element: Element, row: int, cells: list[Cell], above: dict[int, int], inner: list[Block], depth: int
    ) -> dict[int, int]:
        """`above` and the result give, by column, the index of each cell that the next row may continue."""
        w = self.w
        col = max(int(self.settings.get(element, {}).get("gridBefore") or 0), 0)
        here: dict[int, int] = {}
        for stored in element.iterchildren(f"{w}tc"):
            width, merge = self._merging(stored)
            blocks = self.blocks(stored, depth)
            lines = [block.text for block in blocks if isinstance(block, Paragraph)]
            if len(lines) < len(blocks):
                inner.append(blocks)
            text = lines[0] if len(lines) == 1 else one_line("\n".join(lines))
            if merge == "vMerge" and col in above and cells[above[col]].colspan == width:
                here[col] = above[col]
                cells[here[col]] = _grown(cells[here[col]], 1, 0, text)
            elif merge == "hMerge" and cells and cells[-1].row == row and cells[-1].col + cells[-1].colspan == col:
                cells[-1] = _grown(cells[-1], 0, width, text)
            else:
                here[col] = len(cells)
                cells.append(Cell(row, col, 1, width, text))
            col += width
        return here

    def _merging(self, cell: Element) -> tuple[int, str]:
        """The cell's width in columns, and which kind of merge it continues, if any."""
        if not (settings := self.settings.get(cell)):
            return 1, ""
        merge = next((kind for kind in ("vMerge", "hMerge") if settings.get(kind, "restart") != "restart"), "")
        return max(int(settings.get("gridSpan") or 1), 1), merge

    def _repeats(self, row: Element) -> bool:
        return self.settings.get(row, {}).get("tblHeader", "0") not in OFF

    def _is_bold(self, run: Element) -> bool:
        return any(bold.get(f"{self.w}val") not in OFF for bold in run.iter(f"{self.w}b"))

    def _stands_out(self, row: Element) -> bool:
        w = self.w
        fills = [shading.get(f"{w}fill") for shading in row.iterfind(f"{w}tc/{w}tcPr/{w}shd")]
        if sum(fill not in _NO_FILL for fill in fills) == len(row.findall(f"{w}tc")):
            return True
        return all(self._is_bold(text.getparent()) for text in row.iter(f"{w}t") if (text.text or "").strip())


def _shows_workbook(element: Element) -> bool:
    """An embedded Excel sheet that is drawn as its cells, not as an icon."""
    is_workbook = element.get("ProgID", "").startswith(("Excel.Sheet", "ET.Workbook"))
    return bool(is_workbook and element.get("Type") == "Embed" and element.get("DrawAspect") != "Icon")


def _grown(cell: Cell, rows: int, cols: int, covered_text: str) -> Cell:
    return replace(cell, rowspan=cell.rowspan + rows, colspan=cell.colspan + cols, text=cell.text or covered_text)
