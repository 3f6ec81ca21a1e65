"""The state of the app: the chosen documents and rules, their results, and the work under way."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from threading import Event, RLock, Thread
from typing import Any

from msgspec.structs import replace

from tablesift.batch import Settings, StoppedError
from tablesift.core.errors import TablesiftError
from tablesift.rules import RuleSet, presets
from tablesift.ui.collection import Collection
from tablesift.ui.memory import Memory
from tablesift.ui.pictures import Pictures
from tablesift.ui.refusal import Refusal
from tablesift.ui.results import Results
from tablesift.ui.rulebook import Rulebook
from tablesift.ui.tasks import Task

_SECONDS_FOR_AN_ANSWER = 1.0
"""Rules that are applied within this time come back with their results, and no progress bar shows."""


class Session:
    def __init__(self, folder: Path, jobs: int | None = None) -> None:
        self.memory = Memory(folder)
        self.pictures = Pictures()
        self.collection: Collection | None = None
        self.results: Results | None = None
        self.quit = Event()
        self.downloads: Path | None = None
        """The folder of the latest export."""
        self._jobs = jobs
        self._scratch = TemporaryDirectory(prefix="tablesift-", ignore_cleanup_errors=True)
        self._lock = RLock()
        self._run: Task | None = None
        self._export: Task | None = None
        self._revision = 0

    @property
    def rulebook(self) -> Rulebook:
        return self.memory.kept.rulebook or Rulebook()

    def chosen(self) -> Collection:
        if self.collection is None:
            raise Refusal("no documents")
        return self.collection

    def found(self) -> Results:
        if self.results is None:
            raise Refusal("gone")
        return self.results

    def new_folder(self) -> Path:
        """Removed when the app closes."""
        return Path(mkdtemp(dir=self._scratch.name)).resolve()

    def choose_folder(self, path: Path) -> None:
        collection = Collection(path, self.memory.index_of(str(path)))
        if not collection.sources:
            raise Refusal("no documents in", str(path))
        if collection.sources[0].kind == "index":
            raise Refusal("an index", str(path))
        self._choose(collection)

    def folder_for_drops(self) -> Path:
        """What is dropped joins what was dropped before."""
        with self._lock:
            if not (self.collection and self.collection.dropped):
                home = self.new_folder()
                (home / "dropped").mkdir()
                self._choose(Collection(home / "dropped", home / "index.db", dropped=True))
            return self.chosen().path

    def forget(self, source: str) -> None:
        with self._lock:
            if self.collection and str(self.collection.path) == source:
                self._choose(None)
            self.memory.forget(source)

    def change_rules(self, change: Callable[[Rulebook], Rulebook]) -> None:
        with self._lock:
            self.memory.kept.rulebook = change(self.rulebook)
            self.memory.save()
            # A run that is still reading takes the rules as they are when it is done.
            if self.results:
                self._stop()
                self.results = Results(self.results.index, self._rules(), self.results)
                self._start("match", self.results.fill)
        self._wait_briefly()

    def run(self, password: str | None = None) -> None:
        """Reads what is new or changed, then applies the rules."""
        with self._lock:
            collection = self.chosen()
            self._stop()
            collection.password = password or collection.password
            if not collection.dropped:
                self.memory.remember(str(collection.path))
            self.results = None
            self._start("read", partial(self._read, collection))

    def cancel(self) -> None:
        """After a cancelled reading, the files that were finished get their results."""
        with self._lock:
            was_reading = self.results is None and self._run is not None
            self._stop()
            if was_reading and self.results is None and self.chosen().documents:
                self.results = Results(self.chosen().index.path, self._rules())
                self._start("match", self.results.fill)
        self._wait_briefly()

    def export(self, kind: str, write: Callable[[Path, Settings], object]) -> None:
        """`write` gets the folder that the page then downloads from."""
        with self._lock:
            self.cancel_export()
            self.downloads = self.new_folder()
            self._export = Task(kind, partial(write, self.downloads), self._jobs)

    def cancel_export(self) -> None:
        with self._lock:
            if self._export:
                self._export.stop()
            self._export = self.downloads = None

    def view(self) -> dict[str, Any]:
        # The task is looked at before the results, and again if it handed over, so that it never seems to have ended
        # without them.
        task = self._run
        run = task and task.view()
        if task is not self._run:
            return self.view()
        kept, collection, results = self.memory.kept, self.collection, self.results
        return {
            "language": kept.language,
            "recent": kept.recent,
            "presets": list(presets()),
            "documents": collection and collection.view(),
            "rulebook": kept.rulebook and kept.rulebook.view(),
            "run": run,
            "export": (export := self._export) and export.view(),
            "results": results and results.summary,
            "revision": self._revision,
        }

    def close(self) -> None:
        with self._lock:
            self._choose(None)
            self.pictures.close()
            self._scratch.cleanup()

    def _choose(self, collection: Collection | None) -> None:
        with self._lock:
            self._stop()
            self.cancel_export()
            self.collection, self.results, self._run = collection, None, None

    def _rules(self) -> RuleSet | None:
        """With their file, if it lies among the documents, so that it is not taken for one."""
        rulebook = self.rulebook
        own = next(filter(rulebook.is_read_from, self.chosen().sources), None)
        return replace(rulebook.rules, file=str(own.path)) if rulebook.rules and own else rulebook.rules

    def _read(self, collection: Collection, settings: Settings) -> None:
        Thread(target=self._warm_up, daemon=True).start()
        settings["password"] = collection.password
        try:
            collection.index.update(collection.path, **settings)
        finally:
            collection.take_stock()
        # Whoever holds the lock may be waiting for this task to stop.
        while not self._lock.acquire(timeout=0.05):
            if (cancel := settings["cancel"]) and cancel.is_set():
                raise StoppedError("cancelled")
        try:
            self.results = Results(collection.index.path, self._rules())
            self._start("match", self.results.fill)
        finally:
            self._lock.release()

    def _warm_up(self) -> None:
        with suppress(TablesiftError):
            self.pictures.warm_up()

    def _start(self, kind: str, work: Callable[[Settings], object]) -> None:
        self._revision += 1
        self._run = Task(kind, work, self._jobs)

    def _stop(self) -> None:
        if self._run:
            self._run.stop()

    def _wait_briefly(self) -> None:
        if (task := self._run) and task.kind == "match":
            task.wait(_SECONDS_FOR_AN_ANSWER)
