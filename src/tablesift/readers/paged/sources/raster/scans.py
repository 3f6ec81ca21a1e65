"""The pictures of one document, each recognised as far as it is asked for and no further."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tablesift.core import pulse
from tablesift.readers.paged.sources.raster.scan import Scan
from tablesift.readers.paged.sources.raster.store import ScanStore
from tablesift.readers.paged.sources.source import PagedFile, Picture

if TYPE_CHECKING:
    from tablesift.readers.paged.sources.raster.scanner import Scanner


class Scans:
    def __init__(self, file: PagedFile, store: ScanStore) -> None:
        self._file, self._store = file, store
        self._open: tuple[int, Scanner] | None = None

    @property
    def folder(self) -> str | None:
        """Where they are kept."""
        return str(self._store.folder) if self._store.folder else None

    def known(self, index: int) -> list[Scan]:
        return self._store.of_page(index)

    def of(self, index: int, picture: Picture) -> Scan:
        scans = self.known(index)
        same = (scan for scan in scans if (scan.picture.box, scan.picture.density) == (picture.box, picture.density))
        if not (scan := next(same, None)):
            scans.append(scan := self._scanner(index, picture, None).scan)
            self._store.save(index)
        return scan

    def read(self, index: int, scan: Scan, places: Iterable[int]) -> None:
        if unread := [at for at in places if scan.patches[at].words is None]:
            self._scanner(index, scan.picture, scan).read(unread)
            self._store.save(index)

    def study(self, index: int, scan: Scan, places: Iterable[int]) -> None:
        if fresh := [at for at in places if not scan.patches[at].is_studied]:
            self._scanner(index, scan.picture, scan).study(fresh)
            self._store.save(index)

    def _scanner(self, index: int, picture: Picture, known: Scan | None) -> "Scanner":
        if not self._open or self._open[0] != index or self._open[1].scan is not known:
            pulse.beat(known is None)
            from tablesift.readers.paged.sources.raster.scanner import Scanner

            self._open = None  # one picture in memory at a time
            self._open = index, Scanner(self._file, index, picture, known)
        return self._open[1]
