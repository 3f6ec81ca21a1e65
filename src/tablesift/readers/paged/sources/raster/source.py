"""The `PageSource` that recognises what the source under it cannot read."""

from collections.abc import Callable

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import ReadOptions
from tablesift.meaning.sections import find_numbered
from tablesift.readers.paged.geometry.fragment import Fragment, Layout, tables_among
from tablesift.readers.paged.geometry.page import Page
from tablesift.readers.paged.sources.pdfium import PdfFile, TextLayer
from tablesift.readers.paged.sources.raster import glance
from tablesift.readers.paged.sources.raster.drawings import are_plainly_tables, is_drawing, is_mostly_drawn
from tablesift.readers.paged.sources.raster.insets import Insets
from tablesift.readers.paged.sources.raster.page import UNREAD, make_page, page_text, paste
from tablesift.readers.paged.sources.raster.scan import Role, Scan
from tablesift.readers.paged.sources.raster.scans import Scans
from tablesift.readers.paged.sources.source import PagedFile, Picture, SourcePage

_FINEST_DENSITY = 300 / 72
_WHOLE_PAGE = 0.5
"""The share of a page that pictures cover when their resolution is all that the page has."""
# In heights of a line.
_ABOVE_TABLE = 5.5
_BELOW_TABLE = 4.5

_NEIGHBOURS = 3
_SURE = 0.7
_FEWEST_CELLS = 6
_SAMPLE = 20


class Recognising:
    def __init__(
        self,
        file: PagedFile,
        text_layer: TextLayer | None,
        scans: Scans,
        options: ReadOptions,
        lay_out: Callable[[list[Page]], Layout],
    ) -> None:
        """Where the tables of a page are decides which of its prose is worth recognising, hence `lay_out`."""
        self.page_count = file.page_count
        self._file, self._text_layer, self._scans = file, text_layer, scans
        self._options, self._lay_out = options, lay_out
        self._insets = Insets(file) if isinstance(file, PdfFile) else None

    def read(self, index: int, wants_geometry: Callable[[str], bool]) -> SourcePage:
        layer = None if self._options.ocr == "always" else self._text_layer
        try:
            page = layer.read(index, wants_geometry) if layer else None
        except UnreadableError as refusal:
            if refusal.status != Status.NO_TEXT_LAYER or not self._is_needed(index):
                raise
            page = None
        if page is None:
            if not self._is_needed(index):
                return SourcePage()
            return self._read_cover(index) if self._is_cover(index) else self._read_scan(index, wants_geometry)
        for picture in page.pictures:
            if self._insets and self._insets.may_show_table(index, picture, page.views[0].runs):
                self._read_inset(index, page, picture)
        return page

    def _is_cover(self, index: int) -> bool:
        """The first or the last page of a document that is no scan, in colour and with no table."""
        if self.page_count < 3 or 0 < index < self.page_count - 1 or self.needs_ocr(self.page_count // 2):
            return False
        return glance.is_artwork(self._file.render(index, glance.DENSITY))

    def _read_cover(self, index: int) -> SourcePage:
        """Its words are read for a search, or to tell whose report it is."""
        prose = self._options.prose
        if not self._options.includes(index + 1) or prose == "near tables" or (index and prose != "all"):
            return SourcePage()
        try:
            scan = self._scans.of(index, self._whole_page(index))
            self._scans.read(index, scan, everything := range(len(scan.patches)))
        except UnreadableError:
            return SourcePage()
        return SourcePage(whole_text=page_text(scan, everything), is_recognised=True)

    def _is_needed(self, index: int) -> bool:
        """A running header is known by the pages around, even if they were not asked for."""
        return any(self._options.includes(index + 1 + step) for step in range(-_NEIGHBOURS, _NEIGHBOURS + 1))

    def needs_ocr(self, index: int) -> bool:
        if self._options.ocr == "always" or not self._text_layer:
            return True
        try:
            self._text_layer.read(index, lambda _: False)
        except UnreadableError as refusal:
            return refusal.status == Status.NO_TEXT_LAYER
        return False

    def _read_scan(self, index: int, wants_geometry: Callable[[str], bool]) -> SourcePage:
        scan = self._scans.of(index, self._whole_page(index))
        if scan.is_illegible:
            raise UnreadableError(
                Status.NO_TEXT_LAYER, "OCR cannot read it: it is too coarse, handwritten, or in another script"
            )
        telling = (Role.LABEL, Role.ENTRY) if self._options.seeks_cells else (Role.LABEL,)
        labels = [at for at, patch in enumerate(scan.patches) if patch.role in telling]
        self._scans.read(index, scan, labels)
        if self._is_garbled(index, scan, labels):
            raise UnreadableError(Status.NO_TEXT_LAYER, "its glyphs name no characters, and OCR finds no text in them")
        text = page_text(scan, labels, stand_ins=True)
        page, read = SourcePage(text, find_numbered(text), is_recognised=True), labels
        if scan.patches and wants_geometry(text):
            page.layout, read = self._lay_out_scan(index, scan)
        if (self._options.prose == "all" and self._options.includes(index + 1)) or (
            self._options.prose == "wanted pages" and page.layout
        ):
            self._scans.read(index, scan, read := list(range(len(scan.patches))))
        page.whole_text = page_text(scan, read)
        return page

    def _is_garbled(self, index: int, scan: Scan, labels: list[int]) -> bool:
        """Type that is drawn from a font is sharp, so OCR is unsure of it only if the font is missing or broken."""
        if self._options.ocr == "always" or not self._text_layer:
            return False
        sure = [word.confidence > _SURE for at in labels for word in scan.patches[at].words or ()]
        return (not scan.patches or sum(sure) < len(sure) / 3) and not self._text_layer.pictures(index)

    def _whole_page(self, index: int) -> Picture:
        width, height = self._file.size(index)
        if not self._text_layer:
            return Picture((0.0, 0.0, width, height), 1.0)
        pictures = self._text_layer.pictures(index)
        areas = [(right - left) * (bottom - top) for left, top, right, bottom in (picture.box for picture in pictures)]
        density = _FINEST_DENSITY
        if sum(areas) > _WHOLE_PAGE * width * height:
            # A scan may be stored as a coarse ground with the sharp print over it.
            large = [picture for picture, area in zip(pictures, areas, strict=True) if area > 0.02 * max(areas)]
            density = max(picture.density for picture in large)
        return Picture((0.0, 0.0, width, height), density)

    def _lay_out_scan(self, index: int, scan: Scan) -> tuple[Layout, list[int]]:
        """With the indexes of the patches that it took: all but the prose that is far from any table."""
        read = {at for at, patch in enumerate(scan.patches) if patch.role != Role.PROSE}
        while True:
            self._scans.read(index, scan, sorted(read))
            layout = self._lay_out([make_page(scan, index + 1, read)])
            near = {at for item in layout.items if isinstance(item, Fragment) for at in _near(scan, item)}
            if near <= read:
                break
            read |= near
        for table in tables_among(layout.items):
            if is_drawing(scan, table):
                layout.page.reject(table.box, "much of what it holds is no text")
                layout.items = [item for item in layout.items if item is not table]
        layout.items = [item for item in layout.items if isinstance(item, Fragment) or UNREAD not in item.text]
        return layout, sorted(read)

    def _read_inset(self, index: int, page: SourcePage, picture: Picture) -> None:
        """A picture in a page of text counts only if it shows a table."""
        scan = self._scans.of(index, picture)
        if len(scan.patches) < _FEWEST_CELLS:
            return
        self._scans.read(index, scan, sample := range(0, len(scan.patches), len(scan.patches) // _SAMPLE + 1))
        if len(scan.patches) > 4 * _SAMPLE and is_mostly_drawn([scan.patches[at] for at in sample]):
            return
        tables = tables_among(self._lay_out_scan(index, scan)[0].items)
        if are_plainly_tables(scan, tables):
            self._scans.read(index, scan, everything := range(len(scan.patches)))
            inset = make_page(scan, index + 1, everything)
            a, b, *_ = scan.view.warp
            if a > abs(b):
                paste(page.views[0], inset, scan)
            else:
                page.views.append(inset)
            page.is_recognised = True
            page.whole_text = f"{page.whole_text or page.text}\n{page_text(scan, everything)}"


def _near(scan: Scan, table: Fragment) -> list[int]:
    """The patches in a table, and those that may be its caption, its unit or its notes."""
    left, top, right, bottom = table.box
    if not table.weak:
        top, bottom = top - _ABOVE_TABLE * scan.height, bottom + _BELOW_TABLE * scan.height
    boxes = (patch.box for patch in scan.patches)
    return [at for at, box in enumerate(boxes) if box[0] < right and box[2] > left and box[1] < bottom and box[3] > top]
