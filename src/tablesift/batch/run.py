"""A batch: every document through one step in a worker, with the results in source order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import TypeVar, Unpack

from msgspec.structs import replace

from tablesift.batch.correcting import refuse_namesakes
from tablesift.batch.job import Job, decode_result
from tablesift.batch.journal import Journal
from tablesift.batch.settings import (
    SECONDS_A_FILE,
    Settings,
    check_settings,
    count_cores,
    read_options,
    report_left_out,
)
from tablesift.batch.sharing import Sharing
from tablesift.batch.sources import Source, Sources, StrPath, find_sources, nothing_to_read
from tablesift.batch.workers import LocalPool, Pool, StoppedError
from tablesift.core.atomic import refuse_inputs, work_folder
from tablesift.core.corrections import Corrections
from tablesift.core.errors import UsageError
from tablesift.core.outcome import Outcome, Progress
from tablesift.core.rules import RuleSet, Selection
from tablesift.core.scratch import blaming_temporary_folder

T = TypeVar("T")
Arrivals = SimpleQueue[tuple[int, Outcome] | BaseException | None]
"""A finished file, an error that ends the run, or word that OCR has taken up a page."""

_LAST_FILES_A_WORKER = 8
_BYTES_A_FILE = 50_000
"""What opening any file costs, as the size that takes as long to read."""


class Batch:
    def __init__(
        self,
        sources: Sources,
        rules: RuleSet | None = None,
        *,
        leave_out: Iterable[StrPath] = (),
        corrections: StrPath | Corrections | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        check_settings(settings)
        self.rules = rules
        self.options = read_options(settings)
        self._others: list[str] = []
        self.corrections = None
        if corrections is not None:
            from tablesift.corrections import load_corrections

            self.corrections = load_corrections(corrections)
        self._own_files = [Path(one.file) for one in (rules, self.corrections) if one and one.file]
        self.sources = find_sources(sources, [*leave_out, *self._own_files], self._others)
        """May be narrowed before the run."""
        if self.corrections:
            refuse_namesakes(self.corrections, self.sources)
        self._settings = settings
        self._timeout = settings.get("timeout") or SECONDS_A_FILE
        if any(source.kind == "index" for source in self.sources) and (self.options.pages or not self.options.stitch):
            raise UsageError("an index holds whole tables, so --pages and --no-stitch do not apply to it")

    def check(self, *outputs: Path) -> None:
        """Refuses a run that has nothing to read, or whose output would replace what it reads."""
        if not self.sources:
            raise nothing_to_read(self._others)
        refuse_inputs(outputs, self._inputs())

    def _inputs(self) -> Iterator[Path]:
        yield from self._own_files
        yield from (source.on_disk for source in self.sources if source.kind == "file")
        for index in {source.path for source in self.sources if source.kind == "index"}:
            from tablesift.storage.documents import source_files

            yield from source_files(index)

    def run(
        self,
        step: Callable[[Selection], T],
        result_type: type[T],
        resume: Path | None = None,
        ordered: bool = True,
        packed: bool = False,
    ) -> Iterator[tuple[Outcome, T]]:
        """Each file's outcome, with what `step` made of it; a file that cannot be read is an empty document.

        The step must be importable, and its result something that msgspec can encode. With `resume`, an output that is
        being written through `core.atomic.replacing_all`, results are kept until that output is in place.
        Results come in source order or, if not `ordered`, as soon as they are finished. A step that takes `packed`
        cells saves much memory on large sheets.
        """
        job = Job(self.options, self.rules, step, packed=packed, corrections=self.corrections)
        with closing(self._run(job, result_type, resume, ordered)) as results:
            yield from ((outcome, next(parts)) for outcome, parts in results)

    def run_in_parts(
        self, step: Callable[[Selection], T], result_type: type[T], resume: Path
    ) -> Iterator[tuple[Outcome, Iterator[T]]]:
        """As `run`, but the step gets a long document's tables some at a time, so that no process holds them all."""
        job = Job(self.options, self.rules, step, in_parts=True, packed=True, corrections=self.corrections)
        return self._run(job, result_type, resume, ordered=True)

    def _run(
        self, job: Job, result_type: type[T], resume: Path | None, ordered: bool
    ) -> Generator[tuple[Outcome, Iterator[T]], None, None]:
        if resume:
            self.check(resume)
        report_left_out(self._others, resume, self._settings)
        with ExitStack() as stack:
            if resume:
                (folder := work_folder(resume)).mkdir(exist_ok=True)
            else:
                with blaming_temporary_folder():
                    folder = Path(stack.enter_context(TemporaryDirectory(prefix="tablesift-")))
            journal = Journal(folder, job, is_temporary=not resume)
            done = {at for at, source in enumerate(self.sources) if resume and journal.finished(source)}
            waiting = [at for at in range(len(self.sources)) if at not in done]
            arrivals: Arrivals = SimpleQueue()
            workers = stack.enter_context(ExitStack())
            self._start(workers, arrivals, waiting, job, journal, folder)
            report = _Reporter(self.sources, done, self._settings.get("progress"))
            finished = list(done)
            for turn in range(len(self.sources)):
                # Unordered, a result goes out as soon as it is counted, so that a cancel cannot lose it.
                while ordered or turn >= len(finished):
                    is_ready = ordered and turn in done
                    if arrival := self._next(arrivals, report, wait=not is_ready):
                        done.add(arrival[0])
                        finished.append(arrival[0])
                        report.file_finished(*arrival)
                    elif is_ready:
                        break
                if len(done) == len(self.sources):
                    workers.close()  # Their memory is free while the last results are written.
                source = self.sources[turn if ordered else finished[turn]]
                result = decode_result(journal.path(source).read_bytes(), result_type)
                if not resume:
                    journal.path(source).unlink()
                yield result

    def _next(self, arrivals: Arrivals, report: "_Reporter", wait: bool) -> tuple[int, Outcome] | None:
        self._stop_if_cancelled()
        try:
            # Waking now and then lets a cancel through, and Ctrl-C on Windows.
            arrival = arrivals.get(wait, timeout=0.1)
        except Empty:
            return None
        if isinstance(arrival, BaseException):
            raise arrival
        if arrival is None:
            report.page_begun()
        return arrival

    def _stop_if_cancelled(self) -> None:
        if (cancel := self._settings.get("cancel")) and cancel.is_set():
            raise StoppedError("cancelled")

    def _start(
        self, stack: ExitStack, arrivals: Arrivals, waiting: list[int], job: Job, journal: Journal, folder: Path
    ) -> None:
        """A thread for each worker feeds it, so the workers go on while the caller writes."""
        pool = self._open_pool(partial(arrivals.put, None))
        threads = stack.enter_context(ThreadPoolExecutor(pool.size))
        stack.callback(pool.close)
        queue = _schedule(self.sources, waiting, pool.size)
        is_local = isinstance(pool, LocalPool)  # pages pass between workers through folders
        if is_local and not job.options.recognised:
            job = replace(job, options=replace(job.options, recognised=str(folder / "recognised")))
        sharing = Sharing(pool, job, self._timeout)

        def feed() -> None:
            try:
                for at, share_out in _drain(queue):
                    self._stop_if_cancelled()
                    source = self.sources[at]
                    is_late = pool.size > 1 and len(queue) < _LAST_FILES_A_WORKER * pool.size
                    result = sharing.process(source, share_out and is_local, is_late and is_local)
                    arrivals.put((at, journal.put(source, result)))
            except BaseException as error:
                arrivals.put(error)

        for _ in range(min(pool.size, len(waiting))):
            threads.submit(feed)

    def _open_pool(self, on_page: Callable[[], None]) -> Pool:
        if address := self._settings.get("cluster"):
            from tablesift.batch.cluster import ClusterPool

            return ClusterPool(address, self._settings.get("jobs"))
        return LocalPool(self._settings.get("jobs") or count_cores(), on_page)


def _weight(source: Source) -> int:
    return source.size + _BYTES_A_FILE


def _schedule(sources: list[Source], waiting: list[int], workers: int) -> deque[tuple[int, bool]]:
    """The order of work, and for each file whether to share its pages out, so that the workers finish together.

    Most files go in source order, so that the output is written as the run goes; the last ones go largest first.
    A PDF is shared if the other workers would run out of files before it is read.
    """
    if workers > 1:
        tail = -workers * _LAST_FILES_A_WORKER
        waiting = waiting[:tail] + sorted(waiting[tail:], key=lambda at: -sources[at].size)
    queue: deque[tuple[int, bool]] = deque()
    later = 0
    for at in reversed(waiting):
        source = sources[at]
        queue.appendleft((at, source.path.suffix.lower() == ".pdf" and source.size * (workers - 1) > later))
        later += _weight(source)
    return queue


def _drain(queue: deque[T]) -> Iterator[T]:
    """Safe when other threads drain the same queue."""
    while True:
        try:
            yield queue.popleft()
        except IndexError:
            return


class _Reporter:
    """Reports the start as it is made."""

    def __init__(self, sources: list[Source], done: set[int], tell: Callable[[Progress], None] | None) -> None:
        self._sources, self._done, self._tell = sources, done, tell or (lambda _: None)
        self._resumed, self._pages = len(done), 0
        self._whole = sum(map(_weight, sources)) or 1
        self._weight = sum(_weight(sources[at]) for at in done)
        self._report(None)

    def file_finished(self, at: int, outcome: Outcome) -> None:
        self._weight += _weight(self._sources[at])
        self._report(outcome)

    def page_begun(self) -> None:
        self._pages += 1
        self._report(None)

    def _report(self, latest: Outcome | None) -> None:
        share = self._weight / self._whole
        self._tell(Progress(len(self._done), len(self._sources), share, latest, self._resumed, self._pages))
