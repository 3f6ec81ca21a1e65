"""One document's pages shared among the workers, so that they finish a run together."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from tablesift.batch.job import Job
from tablesift.batch.sources import Source
from tablesift.batch.workers import Pool
from tablesift.core import pulse
from tablesift.core.errors import TablesiftError, UnreadableError

T = TypeVar("T")

_FEWEST_PAGES_A_SHARE = 20
_SHARES_A_WORKER = 2
_SCANNED_PAGES_A_SHARE = 2
_SCANNED_SHARES_A_WORKER = 6
_PICTURES_ALONE = 2
"""As many as a worker recognises without asking for help. Most reports have a cover or two, and no more."""


class _ScannedError(TablesiftError):
    """A worker found that its document has pages to recognise, and left off so that they can be shared."""


class Sharing:
    def __init__(self, pool: Pool, job: Job, timeout: float) -> None:
        self._pool, self._job, self._timeout = pool, job, timeout

    def process(self, source: Source, share_text: bool, share_scans: bool) -> bytes:
        """The job's result, or its failure."""
        try:
            if share_scans and source.kind == "file" and not source.member:
                with suppress(_ScannedError):
                    return self._read(source, share_text, until_scanned=True)
                self._recognise(source)
            return self._read(source, share_text, until_scanned=False)
        except UnreadableError as error:
            return self._job.failure(source, error)

    def _read(self, source: Source, share_text: bool, until_scanned: bool) -> bytes:
        if share_text:
            # With no room in the temporary folder, one worker reads it all.
            with suppress(OSError), TemporaryDirectory(prefix="tablesift-", ignore_cleanup_errors=True) as folder:
                self._summarise(source, Path(folder), until_scanned)
                return self._call(partial(self._job.process, source, Path(folder)), until_scanned)
        return self._call(partial(self._job.process, source), until_scanned)

    def _summarise(self, source: Source, folder: Path, until_scanned: bool) -> None:
        pages = self._call(partial(self._job.count_pages, source))
        shares = min(self._pool.size * _SHARES_A_WORKER, pages // _FEWEST_PAGES_A_SHARE)
        if shares > 1:
            calls = [partial(self._job.summarise, source, slice(at, None, shares), folder) for at in range(shares)]
            for error in filter(None, self._call_all(calls, until_scanned)):
                raise error

    def _recognise(self, source: Source) -> None:
        pages = self._call(partial(self._job.find_scanned, source))
        shares = min(self._pool.size * _SCANNED_SHARES_A_WORKER, -(-len(pages) // _SCANNED_PAGES_A_SHARE))
        self._call_all(partial(self._job.recognise, source, pages[at::shares]) for at in range(shares))

    def _call(self, function: Callable[[], T], until_scanned: bool = False) -> T:
        return self._pool.call(partial(_until_scanned, function) if until_scanned else function, self._timeout)

    def _call_all(self, functions: Iterable[Callable[[], T]], until_scanned: bool = False) -> list[T]:
        with ThreadPoolExecutor(self._pool.size) as threads:
            return list(threads.map(partial(self._call, until_scanned=until_scanned), functions))


def _until_scanned(function: Callable[[], T]) -> T:
    pictures = count()

    def listen(is_new: bool) -> None:
        if is_new and next(pictures) >= _PICTURES_ALONE:
            raise _ScannedError

    with pulse.listening(listen):
        return function()
