"""The pictures of one document, each recognised as far as it is asked for and no further."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tablesift.core import pulse
from tablesift.readers.paged.sources.raster.scan import Scan
from tablesift.readers.paged.sources.raster.store import ScanStore
from tablesift.readers.paged.sources.source import PagedFile, Picture

if TYPE_CHECKING:
    from tablesift.readers.paged.sources.raster.scanner import Scanner

_KEPT_BYTES = 64 << 20


class Scans:
    def __init__(self, file: PagedFile, store: ScanStore) -> None:
        self._file, self._store = file, store
        self._scanners: list[tuple[Scanner, int]] = []
        """With their sizes; the one in use is last. A page that was skimmed may be wanted whole much later."""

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
        scanners = self._scanners
        if scanners and scanners[-1][0].scan is known:
            return scanners[-1][0]
        pulse.beat(known is None)
        if scanners:
            scanners[-1][0].rest()
        if kept := next((pair for pair in scanners if pair[0].scan is known), None):
            scanners.remove(kept)
        else:
            from tablesift.readers.paged.sources.raster.scanner import Scanner

            while sum(size for _, size in scanners) > _KEPT_BYTES:
                del scanners[0]
            kept = (scanner := Scanner(self._file, index, picture, known)), scanner.size
        scanners.append(kept)
        return kept[0]
